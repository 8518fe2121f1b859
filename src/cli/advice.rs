//! The commands that a player may want to run next.

use crate::game::{Phase, Side, Story};
use crate::log::{Mode, Seat};
use crate::notation::{Order, Turn};
use crate::player::{OpenGame, OpenTakeback};
use crate::referee::{Awaits, View};

/// What to type for this log. Its id stands for it only while it is the newest stored one.
pub fn log_argument(opened: &OpenGame) -> String {
    if opened.is_newest_stored() { opened.game().log().short_id() } else { "<log>".to_owned() }
}

pub fn next_steps(opened: &OpenGame, view: &View) -> String {
    let log = log_argument(opened);
    let takeback = opened.takeback().map(|takeback| about_takeback(&takeback, opened)).unwrap_or_default();
    let step = match (view.awaits(), opened.due()) {
        (None, _) => after_the_end(opened, &log),
        (_, Some(Awaits::Join)) => format!("To accept the invitation: pbm join {log}\n"),
        (Some((Awaits::Reveal, _)), Some(_)) => {
            format!("Publish the roll that ended the game: pbm apply {log} reveal\n")
        }
        (Some((_, side)), Some(_)) => your_move(view, side, &log),
        (Some(_), None) if view.game().is_turn_of(opened.me()) => String::new(),
        (Some(_), None) => while_waiting(opened).to_owned(),
    };
    takeback + &step
}

fn after_the_end(opened: &OpenGame, log: &str) -> String {
    let can_play_again =
        opened.has_seat() && (opened.mode() != Mode::TwoPlayer || opened.opponent().is_some());
    let again = if can_play_again { format!("Play again: pbm rematch {log}\n") } else { String::new() };
    format!("{again}Watch it again: pbm show {log} --out replay.html\n")
}

fn your_move(view: &View, side: Side, log: &str) -> String {
    let rules = view.game().rules();
    let example = example_turn(view).unwrap_or_default();
    let mut text =
        format!("Your move, as {}. For example: pbm apply {log} {example}\n", rules.side_name(side));
    if view.position().draw_offered() {
        text += &format!("To take the draw: pbm apply {log} accept\n");
    }
    text + &format!("Stuck? pbm moves {log} | pbm rules {} | pbm play {log}\n", rules.name())
}

fn while_waiting(opened: &OpenGame) -> &'static str {
    let game = opened.game();
    match opened.me().and_then(|key| game.seat_of(key)) {
        None if !game.has_open_seat() => "",
        Some(Seat::Creator) => "When the reply comes: pbm show <log>\n",
        Some(Seat::Guest) if !game.log().entries().is_empty() => "When the reply comes: pbm show <log>\n",
        _ => "Your friend moves first. When their next log comes: pbm show <log>\n",
    }
}

fn about_takeback(takeback: &OpenTakeback, opened: &OpenGame) -> String {
    let OpenTakeback { turn, old, new, .. } = takeback;
    let id = opened.game().log().short_id();
    let wish = format!("to take back turn {turn}: {new} in place of {old}.");
    if takeback.is_mine {
        return format!("You ask {wish}\nUntil your opponent agrees, the game stands as it was.\n");
    }
    if !opened.has_seat() {
        return format!("A player asks {wish}\n");
    }
    let agree = match takeback.may_agree {
        true => format!("To agree: pbm takeback {id} --agree\n"),
        false => "It is too late to agree.\n".to_owned(),
    };
    let refuse = match &takeback.old_branch {
        Some(old) if old.is_turn_of(opened.me()) => format!("answer the old move: pbm apply {id} <move>"),
        Some(_) => format!("send your answer again: pbm export {id}"),
        None => "answer their earlier message, or ask for it again.".to_owned(),
    };
    format!("Your opponent asks {wish}\n{agree}To refuse, {refuse}\n")
}

/// A legal turn, to show how one is written.
fn example_turn(view: &View) -> Option<String> {
    let mut position = view.position().clone();
    let mut turn = Turn::default();
    while turn.orders.is_empty() || (turn.orders.len() < 2 && matches!(position.phase(), Phase::MidTurn(_))) {
        let first = position.choices_after(&[]);
        let order = match first.steps.get(first.steps.len() / 2) {
            Some(step) => crate::game::Orders::starting_at(position.game(), step.cell).pop(),
            None => first.words.last().map(|&word| Order::Word(word)),
        };
        let Some(order) = order else { break };
        position.give(&order, &mut Story::unheard());
        turn.orders.push(order);
    }
    (!turn.orders.is_empty()).then(|| turn.to_string().replace('+', " "))
}
