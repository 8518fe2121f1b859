//! Laying out a report in a terminal's window, so that nothing scrolls away and no board wraps.

use std::io::IsTerminal;

use textwrap::core::display_width;

use crate::game::Side;
use crate::render::{GLUE, TerminalScene, sentences, width_of};

/// Between the board and the text beside it.
const GAP: usize = 2;
const NARROWEST_BESIDE: usize = 26;
/// Fewer rows of a map would show nothing of use.
const FEWEST_MAP_ROWS: usize = 7;

#[derive(Debug, Clone, Copy)]
pub struct Window {
    pub columns: usize,
    pub rows: usize,
}

impl Window {
    /// `None` unless the stream is a terminal. One that does not tell its size is taken for the usual one.
    pub fn of(stream: &impl IsTerminal) -> Option<Self> {
        let size = || crossterm::terminal::size().ok().filter(|&(columns, rows)| columns > 0 && rows > 0);
        let (columns, rows) = stream.is_terminal().then(size)?.unwrap_or((80, 24));
        Some(Self { columns: columns.into(), rows: rows.into() })
    }

    /// Breaks each line that is too long between its words, and never within a command or a log.
    fn wrap(self, text: &str) -> String {
        let options = textwrap::Options::new(self.columns)
            .break_words(false)
            .word_separator(textwrap::WordSeparator::AsciiSpace)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        let wrap = |line: &str| match display_width(line) > self.columns {
            true => textwrap::fill(with_whole_commands(line).trim_end(), &options).replace(GLUE, " "),
            false => line.to_owned(),
        };
        text.lines().map(wrap).collect::<Vec<_>>().join("\n")
    }

    /// How many rows this text takes, once it is wrapped.
    pub fn rows_of(self, text: &str) -> usize {
        self.wrap(text).lines().map(|line| display_width(line).div_ceil(self.columns).max(1)).sum()
    }

    /// How many rows are left above the prompt, once this text is on the screen.
    pub fn rows_beside(self, text: &str) -> usize {
        self.rows.saturating_sub(1 + self.rows_of(text))
    }
}

/// The text [wrapped](Window::wrap) for a stream that is a terminal, and as it is for any other.
pub fn wrapped_for(stream: &impl IsTerminal, text: &str) -> String {
    Window::of(stream).map_or_else(|| text.to_owned(), |window| window.wrap(text))
}

/// The parts of a report, in the order that they are read. Those up to the last move may stand beside the board.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Panels,
    Players,
    Legend,
    EarlierMove,
    LastMove,
    Status,
    ConditionalMoves,
    League,
    Notebook,
    Steps,
    Tip,
}

/// A report that is too tall has these shortened, one after another.
const LEAST_NEEDED_FIRST: [Part; 9] = [
    Part::Tip,
    Part::Legend,
    Part::Players,
    Part::Notebook,
    Part::EarlierMove,
    Part::ConditionalMoves,
    Part::LastMove,
    Part::League,
    Part::Panels,
];
/// So many of them can go without a word, since they tell nothing that has happened.
const DISPENSABLE: usize = 3;

/// Lines of any length. They break at spaces, and at [`GLUE`] only if they must.
pub struct Section {
    pub part: Part,
    pub text: String,
    /// What is left of it once it is shortened.
    pub short: String,
}

impl Section {
    pub fn new(part: Part, text: String) -> Self {
        Self { part, text, short: String::new() }
    }
}

pub struct Report<'a> {
    pub title: String,
    pub scene: TerminalScene<'a>,
    /// Whose pieces to show, on a map where nothing has just happened.
    pub side: Option<Side>,
    pub sections: Vec<Section>,
    /// How to see what has been left out.
    pub way_to_the_rest: String,
}

pub fn wrapped(text: &str, width: usize) -> Vec<String> {
    let options = textwrap::Options::new(width)
        .subsequent_indent("  ")
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    let loosened = |word: &str| match display_width(word) + 2 > width {
        true => word.replace(GLUE, " "),
        false => word.to_owned(),
    };
    let wrap = |line: &str| {
        let line = line.split(' ').map(loosened).collect::<Vec<_>>().join(" ");
        textwrap::wrap(&line, &options).iter().map(|line| line.replace(GLUE, " ")).collect::<Vec<_>>()
    };
    text.lines().flat_map(wrap).collect()
}

/// The board, or the position in words where the window is too narrow for it.
pub fn board_or_sentences(scene: TerminalScene) -> String {
    scene.board().unwrap_or_else(|| {
        let text = format!("This window is too narrow for the board.\n{}", sentences(scene.scene).join(" "));
        wrapped(&text, scene.columns).join("\n") + "\n"
    })
}

impl Report<'_> {
    /// The report within so many rows, with its board. If no way fits, the shortest.
    pub fn with_board(&self, rows: usize) -> String {
        let (board, all) = (board_or_sentences(self.scene), LEAST_NEEDED_FIRST.len());
        let shortened = || (0..=all).find_map(|shortened| self.within(rows, &board, shortened, false));
        // The board needs no shortening of what has happened, if it is a map of which a good part fits.
        (0..=DISPENSABLE)
            .find_map(|shortened| self.within(rows, &board, shortened, false))
            .or_else(|| self.with_part_of_map(rows, 1..=DISPENSABLE, rows / 2))
            .or_else(shortened)
            .or_else(|| self.with_part_of_map(rows, DISPENSABLE + 1..=all, rows / 2))
            .or_else(|| self.with_part_of_map(rows, all..=all, 0))
            .unwrap_or_else(|| {
                let part = self.scene.part_of_map(FEWEST_MAP_ROWS, self.side);
                let layouts = self.layouts(part.as_ref().unwrap_or(&board), all, true);
                joined(&layouts.min_by_key(Vec::len).unwrap_or_default())
            })
    }

    /// As [`Self::with_board`], but the board is left out before anything that has happened is.
    pub fn with_board_if_room(&self, rows: usize) -> String {
        let whole = |board: String| (0..=DISPENSABLE).find_map(|it| self.within(rows, &board, it, false));
        let without = |shortened| self.within(rows, "", shortened, true);
        (self.scene.board().and_then(whole))
            .or_else(|| self.with_part_of_map(rows, DISPENSABLE..=DISPENSABLE, 0))
            .or_else(|| (DISPENSABLE..=LEAST_NEEDED_FIRST.len()).find_map(without))
            .unwrap_or_else(|| joined(&self.layouts("", DISPENSABLE, true).next().unwrap_or_default()))
    }

    fn with_part_of_map(
        &self,
        rows: usize,
        shortenings: std::ops::RangeInclusive<usize>,
        fewest: usize,
    ) -> Option<String> {
        let counts = fewest.max(FEWEST_MAP_ROWS)..rows.min(self.scene.scene.layout.size().0.into());
        let parts: Vec<String> =
            counts.rev().filter_map(|it| self.scene.part_of_map(it, self.side)).collect();
        shortenings.into_iter().find_map(|it| parts.iter().find_map(|part| self.within(rows, part, it, true)))
    }

    fn within(&self, rows: usize, board: &str, shortened: usize, lacks_board: bool) -> Option<String> {
        self.layouts(board, shortened, lacks_board).find(|lines| lines.len() <= rows).map(|it| joined(&it))
    }

    /// Each way to arrange the report with its first `shortened` least needed parts shortened, the most pleasant first.
    fn layouts(&self, board: &str, shortened: usize, lacks_board: bool) -> impl Iterator<Item = Vec<String>> {
        let is_short = |section: &Section| LEAST_NEEDED_FIRST[..shortened].contains(&section.part);
        let mut texts: Vec<(Part, &str)> = self
            .sections
            .iter()
            .map(|it| (it.part, if is_short(it) { &*it.short } else { &*it.text }))
            .collect();
        if lacks_board || shortened > DISPENSABLE {
            texts.push((Part::Tip, &self.way_to_the_rest));
        }
        texts.sort_by_key(|(part, _)| *part);
        let columns = self.scene.columns;
        let indent = width_of(board) + GAP;
        let room = columns.checked_sub(indent).filter(|&room| room >= NARROWEST_BESIDE && !board.is_empty());
        let last_beside = [Some(Part::Legend), Some(Part::Players), Some(Part::LastMove), None];
        let ways = [true, false].into_iter().flat_map(move |is_airy| last_beside.map(|last| (is_airy, last)));
        ways.filter(move |(_, last)| last.is_none() || room.is_some()).map(move |(is_airy, last)| {
            let lines_of = |is_beside: bool, width: usize| -> Vec<String> {
                let chosen = texts.iter().filter(|(part, _)| (Some(*part) <= last) == is_beside);
                let mut lines = Vec::new();
                for (part, text) in chosen.filter(|(_, text)| !text.is_empty()) {
                    if is_airy
                        && !lines.is_empty()
                        && [Part::Legend, Part::EarlierMove, Part::Status].contains(part)
                    {
                        lines.push(String::new());
                    }
                    lines.extend(wrapped(text, width));
                }
                lines
            };
            let gap = || is_airy.then(String::new);
            let mut lines = wrapped(&self.title, columns);
            if !board.is_empty() {
                lines.extend(gap());
                lines.extend(side_by_side(board, indent, &lines_of(true, room.unwrap_or(columns))));
            }
            lines.extend(gap());
            lines.extend(lines_of(false, columns));
            lines
        })
    }
}

fn side_by_side(board: &str, indent: usize, beside: &[String]) -> Vec<String> {
    let board: Vec<&str> = board.lines().collect();
    let line = |index: usize| {
        let left = board.get(index).copied().unwrap_or_default();
        match beside.get(index).filter(|right| !right.is_empty()) {
            Some(right) => format!("{left}{}{right}", " ".repeat(indent - display_width(left))),
            None => left.to_owned(),
        }
    };
    (0..board.len().max(beside.len())).map(line).collect()
}

fn joined(lines: &[String]) -> String {
    lines.join("\n") + "\n"
}

/// Keeps each command on one line, so that it can be copied. A command follows a colon, and runs to the end of its line.
pub fn with_whole_commands(text: &str) -> String {
    let glued = |line: &str| match line.split_once(": pbm ") {
        Some((words, command)) => format!("{words}: pbm{GLUE}{}\n", command.replace(' ', GLUE)),
        None => format!("{line}\n"),
    };
    text.lines().map(glued).collect()
}
