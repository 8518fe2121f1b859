//! A game in a player's words: the board, the players and what has happened.

use super::advice::{self, Reader};
use crate::game::{Position, Rules, Side};
use crate::log::{Mode, PublicKey};
use crate::notation::Entry;
use crate::player::{Contacts, OpenGame};
use crate::referee::{Match, Record, View};
use crate::render;
use crate::scene::Scene;

pub const WIDTH: usize = 72;

/// How a game is written in text.
#[derive(Debug, Clone, Copy, Default)]
pub struct Style {
    pub coloured: bool,
    pub flipped: bool,
    /// Whether turns are spelled as the log has them, for a program, and not in words.
    pub as_logged: bool,
    /// Whether sentences stand in place of the board.
    pub listed: bool,
}

impl Style {
    pub fn for_stream(stream: &impl anstream::stream::RawStream) -> Self {
        Self {
            coloured: super::output::wants_colour(stream),
            as_logged: !stream.is_terminal(),
            ..Self::default()
        }
    }

    /// For a board on standard output, as the flags ask for it. Sentences are for a person, through a pipe too.
    pub fn asked_for(flags: &super::picture::PictureFlags) -> Self {
        let (plain, listed) = (Self::for_stream(&std::io::stdout()), flags.is_listed());
        Self { flipped: flags.flip, listed, as_logged: plain.as_logged && !listed, ..plain }
    }

    /// An order, a turn or an entry.
    pub fn spell(self, turn: &dyn std::fmt::Display, position: &Position) -> String {
        if self.as_logged { turn.to_string() } else { position.in_words(turn) }
    }

    /// An entry with what it did, as lines.
    pub fn record_lines(self, record: &Record, rules: &Rules) -> String {
        match self.as_logged {
            true => lines_under(&record.heading_with(&record.entry, rules), record.story.notes.iter()),
            false => record_lines(record, rules),
        }
    }
}

/// An entry in words with what it did, as lines.
pub fn record_lines(record: &Record, rules: &Rules) -> String {
    lines_under(&record.heading(rules), record.notes())
}

fn lines_under<'a>(heading: &str, notes: impl Iterator<Item = &'a String>) -> String {
    let wrap = |text: &str, first| {
        textwrap::fill(
            text,
            textwrap::Options::new(WIDTH)
                .initial_indent(first)
                .subsequent_indent("      ")
                .word_splitter(textwrap::WordSplitter::NoHyphenation),
        )
    };
    // A long turn may break after any of its orders.
    let heading = wrap(&heading.replace('+', "+ "), "").replace("+ ", "+");
    std::iter::once(heading + "\n").chain(notes.map(|note| wrap(note, "    ") + "\n")).collect()
}

/// The view's scene, with the game's id and code in its title and with no caption.
pub fn scene_of(view: &View, style: Style) -> Scene {
    let mut scene = if style.flipped { view.scene().flipped() } else { view.scene() };
    scene.title = format!("{}, game {}, code {}", scene.title, view.game().log().short_id(), view.code());
    scene.caption.clear();
    scene
}

/// The entries of the last round that are worth telling.
pub fn news_in<'a>(view: &'a View) -> impl DoubleEndedIterator<Item = &'a Record> {
    let goes_on = view.awaits().is_some();
    view.recent().iter().filter(move |record| {
        record.number > 0 && (record.turn.is_some() || !record.story.notes.is_empty() || goes_on)
    })
}

/// The title, the board, the last round, the status and any conditional moves.
pub fn board(view: &View, style: Style) -> String {
    let scene = scene_of(view, style);
    let position = if style.listed { listed(&scene) } else { render::painted_text(&scene, style.coloured) };
    let history: String =
        news_in(view).map(|record| style.record_lines(record, view.game().rules())).collect();
    let status = textwrap::fill(&view.status(), WIDTH);
    format!("{position}\n{history}{status}\n{}", open_conditional_moves(view, style))
}

fn listed(scene: &Scene) -> String {
    let panels: String = scene.panels.iter().map(|panel| format!("{}.\n", panel.text)).collect();
    format!("{}.\n\n{}\n\n{panels}", scene.title, render::sentences(scene).join("\n"))
}

/// The lines that ride on a log and can still be played.
pub fn open_conditional_moves(view: &View, style: Style) -> String {
    let are_open = view.is_present() && view.awaits().is_some();
    if are_open { signed_lines(view, style) } else { String::new() }
}

/// The lines that ride on a log, or nothing if it has none.
pub fn conditional_moves(game: &Match) -> String {
    signed_lines(&game.view(None), Style::for_stream(&std::io::stdout()))
}

fn signed_lines(view: &View, style: Style) -> String {
    let game = view.game();
    let lines = game.lines();
    if lines.is_empty() {
        return String::new();
    }
    let side = game.rules().side_name(game.log().side_of(game.log().last_seat()));
    format!("Conditional moves, signed by {side}:\n{}", listed_lines(&lines, view.position(), style))
}

/// Each conditional line on a line of its own.
pub fn listed_lines(lines: &[Vec<Entry>], position: &Position, style: Style) -> String {
    let exchange = |[theirs, answer]: &[Entry; 2]| {
        format!("if {} then {}", style.spell(theirs, position), style.spell(answer, position))
    };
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
        (None, Some(key)) if Some(key) == me => "you, once you accept".to_owned(),
        (None, Some(key)) => format!("{}, once they accept", contacts.describe(key)),
        (None, None) => "whoever answers first".to_owned(),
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
    let mut text = board(view, style) + &players(view.game(), opened.me(), contacts) + "\n";
    if view.is_present() {
        let reader = if style.as_logged { Reader::Pipe } else { Reader::Newcomer };
        text += &(advice::next_steps(opened, view, contacts, reader) + &advice::tip(opened, view, reader));
    }
    text
}
