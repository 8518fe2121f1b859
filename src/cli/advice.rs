//! The commands that a player may want to run next.

use serde::Serialize;

use super::context::{Context, Message};
use crate::game::{Phase, Position, Side, Story};
use crate::log::Mode;
use crate::notation::{Order, Turn};
use crate::player::{Contacts, News, OpenGame, State, Status, Step, Unsent};
use crate::referee::{Awaits, View};

/// A player has followed the advice that comes with each turn once they have played so many.
const TURNS_TO_LEARN: usize = 10;

/// Whom advice is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reader {
    /// A file or a program, which always gets the same.
    Pipe,
    Newcomer,
    /// Someone who knows by now how a turn goes.
    Regular,
}

impl Reader {
    /// Turns against the bot teach nothing about messages, so they do not count for a game with a friend.
    pub async fn at_terminal(opened: &OpenGame, context: &Context) -> Self {
        let is_enough = |turns_of_both: usize| turns_of_both / 2 >= TURNS_TO_LEARN;
        if opened.has_seat() && is_enough(opened.game().log().turns()) {
            return Self::Regular;
        }
        let games = context.player.list_all().await.map(|listing| listing.games).unwrap_or_default();
        let teaches = |mode| mode == Mode::TwoPlayer || opened.mode() != Mode::TwoPlayer;
        let mine = games.iter().filter(|game| game.side.is_some() && teaches(game.mode));
        // A single turn may be the one that came with an invitation.
        if is_enough(mine.map(|game| game.turns / 2 * 2).sum()) { Self::Regular } else { Self::Newcomer }
    }
}

/// What to type for this log. Its id stands for it only while it is the newest stored one.
pub fn log_argument(opened: &OpenGame) -> String {
    if opened.is_newest_stored() { opened.game().log().short_id() } else { "<log>".to_owned() }
}

fn told(news: &News, contacts: &Contacts) -> String {
    news.sentence(|key| contacts.describe(key))
}

/// The `status` key.
#[derive(Serialize)]
pub struct StatusFacts {
    state: &'static str,
    label: String,
    message: Option<String>,
    news: Vec<Message>,
    steps: Vec<&'static str>,
}

pub fn status_facts(status: &Status, contacts: &Contacts) -> StatusFacts {
    StatusFacts {
        state: status.state.kind(),
        label: status.label(),
        message: status.sentence(),
        news: status.news.iter().map(|it| Message { kind: it.kind(), message: told(it, contacts) }).collect(),
        steps: status.steps.iter().map(Step::kind).collect(),
    }
}

/// The game's status, with the command for each step.
pub fn next_steps(opened: &OpenGame, view: &View, contacts: &Contacts, reader: Reader) -> String {
    let status = opened.status();
    let news = opened.news().map(|news| told(news, contacts));
    let sentences = news.chain(status.sentence()).map(|text| match reader {
        Reader::Pipe => textwrap::fill(&text, super::report::WIDTH),
        _ => text,
    });
    let commands = status.steps.iter().filter_map(|step| command_for(step, opened, view, reader));
    sentences.chain(commands).map(|line| line + "\n").collect()
}

/// What else there is to do.
pub fn tip(opened: &OpenGame, view: &View, reader: Reader) -> String {
    let log = log_argument(opened);
    let extra = match (opened.due(), view.awaits()) {
        (_, None) if view.outcome().is_some() => Some(format!(
            "To see the mistakes: pbm review {log}\nTo watch it again: pbm show {log} --out replay.html"
        )),
        (Some(Awaits::Turn), _) if reader != Reader::Regular => Some(format!(
            "To list the legal moves: pbm moves {log}\nTo read the rules: pbm rules {}",
            view.game().rules().name()
        )),
        _ => None,
    };
    extra.map(|line| line + "\n").unwrap_or_default()
}

fn command_for(step: &Step, opened: &OpenGame, view: &View, reader: Reader) -> Option<String> {
    let log = log_argument(opened);
    let id = opened.game().log().short_id();
    Some(match step {
        Step::Amend | Step::OpenReply if reader == Reader::Regular => return None,
        Step::OpenReply if reader == Reader::Newcomer => {
            "When the next message comes, paste it into: pbm show -".to_owned()
        }
        Step::Send if opened.status().state == State::Unsent(Unsent::Request) => {
            format!("To print the request: pbm takeback {id} {}", opened.takeback()?.new)
        }
        Step::Send => format!("To send it: pbm export {log}"),
        Step::Amend => format!("To change it first: pbm apply {log} --amend <move>"),
        Step::Move => match (opened.due()?, view.awaits()?) {
            (Awaits::Join, _) => format!("To accept the invitation: pbm join {log}"),
            (Awaits::Reveal, _) => {
                format!("To show your friend the roll that ended the game: pbm apply {log} reveal")
            }
            (Awaits::Turn, (_, side)) => your_move(view, side, &log, reader),
        },
        Step::Decline => format!("To decline: pbm forget {id}"),
        Step::AcceptDraw => format!("To take the draw: pbm apply {log} accept"),
        Step::Agree => format!("To agree: pbm takeback {id} --agree"),
        Step::Refuse if opened.takeback()?.old_branch?.is_turn_of(opened.me()) => {
            format!("To refuse, make your move in the game as it was: pbm apply {id} <move>")
        }
        Step::Refuse => format!("To refuse, send your last move again: pbm export {id}"),
        Step::OpenReply => "When the next message comes: pbm show <log>".to_owned(),
        Step::Rematch => format!("To play again: pbm rematch {log}"),
        Step::Follow => format!("To go on from that move: pbm join {id}"),
        Step::InviteAgain(_) => {
            "To start a game with the one who was too late: pbm rematch <their log>".to_owned()
        }
        Step::Open(other) => format!("To open the game that counts: pbm show {}", &other[..8]),
        Step::PutAway => format!("To put this game away: pbm forget {id}"),
        // The first would follow every move, and a notice has told of the second.
        Step::SendAgain | Step::Resign => return None,
    })
}

fn your_move(view: &View, side: Side, log: &str, reader: Reader) -> String {
    let turn = example_turn(view.position());
    let example = if reader == Reader::Pipe { turn.to_string() } else { view.position().in_words(&turn) };
    let example = example.replace('+', " ");
    format!("Your move, as {}. For example: pbm apply {log} {example}", view.game().rules().side_name(side))
}

/// A legal turn, to show how one is written.
pub fn example_turn(position: &Position) -> Turn {
    let mut position = position.clone();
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
    turn
}
