//! A game in a player's words: the board, the players and what has happened.

use super::advice;
use crate::game::{Rules, Side};
use crate::log::{Mode, PublicKey};
use crate::notation::Entry;
use crate::player::{Contacts, OpenGame};
use crate::referee::{Match, Record, View};
use crate::render;

pub const WIDTH: usize = 72;

/// How a board is drawn in text.
#[derive(Debug, Clone, Copy, Default)]
pub struct Style {
    pub coloured: bool,
    pub flipped: bool,
}

impl Style {
    pub fn for_stream(stream: &impl anstream::stream::RawStream) -> Self {
        Self { coloured: super::output::wants_colour(stream), flipped: false }
    }
}

/// The parts of a report on a game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Title,
    Board,
    Legend,
    Panels,
    History,
    Status,
    Players,
    Steps,
    Tip,
    League,
    Notebook,
}

pub fn joined(parts: &[(Part, String)]) -> String {
    parts.iter().map(|(_, text)| text.as_str()).collect()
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
    let notes = record.notes().map(|note| wrap(note, "    ") + "\n");
    // A long turn may break after any of its orders.
    let heading = wrap(&record.heading(rules).replace('+', "+ "), "").replace("+ ", "+");
    std::iter::once(heading + "\n").chain(notes).collect()
}

/// The title, the board, the last round, the status and any conditional moves.
pub fn board(view: &View, style: Style) -> String {
    joined(&board_parts(view, style))
}

fn board_parts(view: &View, style: Style) -> Vec<(Part, String)> {
    let game = view.game();
    let mut scene = if style.flipped { view.scene().flipped() } else { view.scene() };
    scene.title = format!("{}, game {}, code {}", scene.title, game.log().short_id(), view.code());
    scene.caption.clear();
    let [title, board, legend, panels] = render::text_parts(&scene, style.coloured);
    let is_news = |record: &&Record| {
        record.number > 0
            && (record.turn.is_some() || !record.story.notes.is_empty() || view.awaits().is_some())
    };
    let history: String =
        view.recent().iter().filter(is_news).map(|record| record_lines(record, game.rules())).collect();
    let mut status = textwrap::fill(&view.status(), WIDTH) + "\n";
    if view.is_present() && view.awaits().is_some() {
        status += &conditional_moves(game);
    }
    vec![
        (Part::Title, title),
        (Part::Board, board),
        (Part::Legend, legend),
        (Part::Panels, panels),
        (Part::History, format!("\n{history}")),
        (Part::Status, status),
    ]
}

/// The lines that ride on a log, or nothing if it has none.
pub fn conditional_moves(game: &Match) -> String {
    let lines = game.lines();
    if lines.is_empty() {
        return String::new();
    }
    let side = game.rules().side_name(game.log().side_of(game.log().last_seat()));
    format!("Conditional moves, signed by {side}:\n{}", listed_lines(&lines))
}

/// Each conditional line on a line of its own.
pub fn listed_lines(lines: &[Vec<Entry>]) -> String {
    let exchange = |[theirs, answer]: &[Entry; 2]| format!("if {theirs} then {answer}");
    let line = |line: &Vec<Entry>| {
        format!("  {}\n", line.as_chunks().0.iter().map(exchange).collect::<Vec<_>>().join("; "))
    };
    lines.iter().map(line).collect()
}

/// Who holds a side, in a few words.
pub fn player(game: &Match, side: Side, me: Option<PublicKey>, contacts: &Contacts) -> String {
    let header = &game.log().header;
    match (game.seating().key_playing(side), header.invited) {
        _ if header.mode == Mode::Bot && side != header.creator_side => "the bot".to_owned(),
        (Some(key), _) if Some(key) == me => "you".to_owned(),
        (Some(key), _) => contacts.describe(key),
        (None, Some(key)) if Some(key) == me => "an open seat, kept for you".to_owned(),
        (None, Some(key)) => format!("an open seat, kept for {}", contacts.describe(key)),
        (None, None) => "an open seat".to_owned(),
    }
}

pub fn players(game: &Match, me: Option<PublicKey>, contacts: &Contacts) -> String {
    let seat =
        |&side: &Side| format!("{}: {}", game.rules().side_name(side), player(game, side, me, contacts));
    let seats: Vec<String> = game.log().header.played_sides().iter().map(seat).collect();
    let notice = game.one_key_notice().map(|notice| notice + "\n").unwrap_or_default();
    format!("Players - {}\n{notice}", seats.join("; "))
}

/// The board, the players and what to do next.
pub fn full(opened: &OpenGame, view: &View, contacts: &Contacts, style: Style) -> String {
    joined(&full_parts(opened, view, contacts, style))
}

pub fn full_parts(opened: &OpenGame, view: &View, contacts: &Contacts, style: Style) -> Vec<(Part, String)> {
    let mut parts = board_parts(view, style);
    parts.push((Part::Players, players(view.game(), opened.me(), contacts) + "\n"));
    if view.is_present() {
        parts.extend([
            (Part::Steps, advice::next_steps(opened, view, contacts)),
            (Part::Tip, advice::tip(opened, view)),
        ]);
    }
    parts
}
