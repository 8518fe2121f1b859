//! A game in a player's words: the board, what has happened and what to do next.

use std::fmt::Write;

use anyhow::Result;

use super::desk::Desk;
use super::output::Output;
use super::signing::Signed;
use crate::game::{Phase, Rules, Side, Story};
use crate::log::{Mode, PublicKey, Seat};
use crate::notation::{Order, Turn};
use crate::referee::{Awaits, Match, Record, View};
use crate::render;

const CHAT_LIMIT: usize = 2000;
const WIDTH: usize = 72;

#[derive(Debug, Clone, Copy, Default, clap::Args)]
pub struct Spelling {
    /// Print the log packed, however short it is
    #[arg(long, conflicts_with = "readable")]
    packed: bool,
    /// Print the log with readable moves, however long it is
    #[arg(long)]
    readable: bool,
}

impl Spelling {
    pub fn text(self, game: &Match) -> String {
        match self {
            Self { packed: true, .. } => game.packed(),
            Self { readable: true, .. } => game.log().to_string(),
            _ => game.to_string(),
        }
    }

    /// Prints the log alone, or the state with the log in it. Warns if a chat may not take it.
    pub fn print(self, view: &View, output: Output) -> Result<()> {
        let text = self.text(view.game());
        if text.len() > CHAT_LIMIT && !self.readable {
            let length = text.len();
            output.warn(&format!("Even packed, the log has {length} characters, and some chats take only 2,000. Send it as a file or by mail."));
        }
        let state = || {
            let mut state = view.state();
            state["log"] = text.clone().into();
            state
        };
        output.report(state, || format!("{text}\n"))
    }
}

/// An entry with what it did, as lines.
pub fn record_lines(record: &Record, rules: &Rules) -> String {
    let wrap = |text: &str, first| {
        textwrap::fill(
            text,
            textwrap::Options::new(WIDTH)
                .initial_indent(first)
                .subsequent_indent("      ")
                .word_splitter(textwrap::WordSplitter::NoHyphenation),
        )
    };
    let notes = record.story.notes.iter().map(|note| wrap(note, "    ") + "\n");
    // A long turn may break after any of its orders.
    let heading = wrap(&record.heading(rules).replace('+', "+ "), "").replace("+ ", "+");
    std::iter::once(heading + "\n").chain(notes).collect()
}

/// The title, the board, the last round and the status.
pub fn board(view: &View, coloured: bool) -> String {
    let (game, mut scene) = (view.game(), view.scene());
    scene.title = format!("{}, game {}, code {}", scene.title, game.log().short_id(), view.code());
    scene.caption.clear();
    let mut text = if coloured { render::coloured_text(&scene) } else { render::text(&scene) };
    text.push('\n');
    let is_news = |record: &&Record| {
        record.number > 0
            && (record.turn.is_some() || !record.story.notes.is_empty() || view.awaits().is_some())
    };
    text.extend(view.recent().iter().filter(is_news).map(|record| record_lines(record, game.rules())));
    text + &textwrap::fill(&view.status(), WIDTH) + "\n"
}

/// Who holds a side, in a few words.
pub fn player(game: &Match, side: Side, me: Option<PublicKey>, desk: &Desk) -> String {
    let (log, header) = (game.log(), &game.log().header);
    match (log.key_of(log.seat_playing(side)), header.invited) {
        _ if header.mode == Mode::Bot && side != header.creator_side => "the bot".to_owned(),
        (Some(key), _) if Some(key) == me => "you".to_owned(),
        (Some(key), _) => desk.describe(key),
        (None, Some(key)) if Some(key) == me => "an open seat, kept for you".to_owned(),
        (None, Some(key)) => format!("an open seat, kept for {}", desk.describe(key)),
        (None, None) => "an open seat".to_owned(),
    }
}

pub fn players(game: &Match, me: Option<PublicKey>, desk: &Desk) -> String {
    let sides = game.log().header.played_sides();
    let seats: Vec<String> = sides
        .iter()
        .map(|&side| format!("{}: {}", game.rules().side_name(side), player(game, side, me, desk)))
        .collect();
    std::iter::once(format!("Players - {}", seats.join("; ")))
        .chain(game.one_key_notice())
        .map(|line| line + "\n")
        .collect()
}

/// A legal turn, to show how one is written.
fn example_turn(view: &View) -> Option<String> {
    let (mut position, mut turn) = (view.position().clone(), Turn::default());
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

/// The commands to run next. `log` is what to type for the log.
fn next_steps(view: &View, me: Option<PublicKey>, log: &str) -> String {
    let game = view.game();
    let Some((awaits, side)) = view.awaits() else {
        return format!("Watch it again: pbm show {log} --out replay.html\n");
    };
    let is_mine = game.is_turn_of(me);
    let seat = me.and_then(|key| game.seat_of(key));
    let mut text = String::new();
    match awaits {
        Awaits::Join if is_mine => text = format!("To accept the invitation: pbm join {log}\n"),
        Awaits::Reveal if is_mine => {
            text = format!("Publish the roll that ended the game: pbm apply {log} reveal\n")
        }
        _ if is_mine => {
            let (example, name) = (example_turn(view).unwrap_or_default(), game.rules().side_name(side));
            let _ = writeln!(text, "Your move, as {name}. For example: pbm apply {log} {example}");
            if view.position().draw_offered() {
                let _ = writeln!(text, "To take the draw: pbm apply {log} accept");
            }
            let _ =
                writeln!(text, "Stuck? pbm moves {log} | pbm rules {} | pbm play {log}", game.rules().name);
        }
        _ if seat == Some(Seat::Guest) && game.log().entries().is_empty()
            || seat.is_none() && game.has_open_seat() =>
        {
            text = "Your friend moves first. When their next log comes: pbm show <log>\n".to_owned();
        }
        _ if seat.is_some() => text = "When the reply comes: pbm show <log>\n".to_owned(),
        _ => {}
    }
    text
}

/// The board, the players and the advice. The game's id is offered for the log only if this log `is_stored`.
pub fn full(view: &View, me: Option<PublicKey>, is_stored: bool, desk: &Desk, coloured: bool) -> String {
    let log = if is_stored { view.game().log().short_id() } else { "<log>".to_owned() };
    let advice = if view.is_present() { next_steps(view, me, &log) } else { String::new() };
    format!("{}{}\n{advice}", board(view, coloured), players(view.game(), me, desk))
}

/// What `new`, `join` and `apply` print.
pub fn print_signed(signed: &Signed, spelling: Spelling, desk: &Desk, output: Output) -> Result<()> {
    let (game, me) = (&signed.game, signed.key.public());
    let view = game.view(None);
    if !output.json {
        let send = match game.log().header.mode {
            _ if signed.is_repeat => "You have signed this before. Here is the same log again:",
            Mode::TwoPlayer if game.may_enter(me).is_ok() => {
                "Once you have moved, send your friend the new log. So far it is:"
            }
            Mode::TwoPlayer => "Send this log to your friend:",
            _ => "The log so far:",
        };
        output.advise(
            &(full(&view, Some(me), true, desk, super::output::wants_colour(&std::io::stderr()))
                .trim_end()
                .to_owned()
                + "\n"
                + send),
        );
    }
    output.warn_all(&signed.warnings);
    spelling.print(&view, output)
}
