//! Text that covers the screen and scrolls: the rules, the history, the standings or a message.

use std::time::Duration;

use crossterm::event::KeyCode;
use ratatui::style::Style;

use super::canvas::{Area, Canvas, padded, width_of, wrap};
use super::column::Span;
use super::command::Command;
use super::key_bar::{Binding, KeyBar};
use super::palette::{ADVICE, FAINT, HEADING, PLAIN, STRONG};
use crate::game::Rules;
use crate::session::{Clearance, Direction, Gate, HistoryLine, Press};

const WIDEST: i32 = 78;
/// From this heading on, a game's page tells how its dice are drawn and its state is written.
const FOR_IMPLEMENTERS: &str = "\n## Dice\n";

/// A paragraph. Its first line starts with `lead`, and the others with as many spaces.
struct Block {
    lead: &'static str,
    span: Span,
}

pub struct Reading {
    blocks: Vec<Block>,
    /// The first line in sight.
    top: i32,
    /// How many lines were in sight when it was last drawn.
    height: i32,
    /// For a message, which keys that were typed ahead must not close unread.
    gate: Option<Gate>,
    /// How many of its paragraphs a digit chooses.
    choices: u8,
}

fn block(lead: &'static str, text: &str, style: Style) -> Block {
    Block { lead, span: (text.to_owned(), style) }
}

/// As much of Markdown as the rules use: headings, lists, tables and indented examples.
fn blocks_of(markdown: &str) -> Vec<Block> {
    let mut blocks = Vec::<Block>::new();
    let mut is_open = false;
    for source in markdown.lines() {
        let line = source.replace("**", "").replace('`', "");
        let was_open = std::mem::take(&mut is_open);
        match line.chars().next() {
            None => blocks.push(block("", "", PLAIN)),
            Some('#') => blocks.push(block("", line.trim_start_matches(['#', ' ']), HEADING)),
            Some('|') if line.starts_with("|-") => {
                blocks.push(block(
                    "",
                    &line.trim_matches('|').replace('|', "┼").replace(['-', ':'], "─"),
                    FAINT,
                ));
            }
            Some('|') => {
                let in_line = |cell: &str| padded(&cell.replace('`', ""), width_of(cell));
                let cells: Vec<_> = source.trim_matches('|').split('|').map(in_line).collect();
                blocks.push(block("", &cells.join("│"), PLAIN));
            }
            _ if line.starts_with("    ") && !was_open => blocks.push(block("", &line, ADVICE)),
            _ => {
                is_open = true;
                match (line.strip_prefix("- "), blocks.last_mut().filter(|_| was_open)) {
                    (Some(item), _) => blocks.push(block("• ", item, PLAIN)),
                    (None, Some(paragraph)) => paragraph.span.0.extend([" ", line.trim()]),
                    (None, None) => blocks.push(block("", &line, PLAIN)),
                }
            }
        }
    }
    blocks
}

impl Reading {
    pub fn rules(rules: &Rules) -> Self {
        let for_players = rules.page().split(FOR_IMPLEMENTERS).next().unwrap_or_default();
        Self { blocks: blocks_of(for_players), top: 0, height: 0, gate: None, choices: 0 }
    }

    /// Opens at its end, with the newest turns.
    pub fn history(history: &[HistoryLine]) -> Self {
        let mut blocks = vec![block("", "History", HEADING)];
        for line in history {
            blocks.push(block("", &line.heading, STRONG));
            blocks.extend(line.notes.iter().map(|note| block("  · ", note, PLAIN)));
        }
        Self { blocks, top: i32::MAX / 2, height: 0, gate: None, choices: 0 }
    }

    pub fn message(title: &str, paragraphs: &[String]) -> Self {
        let paragraphs = paragraphs.iter().flat_map(|text| [block("", "", PLAIN), block("", text, PLAIN)]);
        let heading = [block("", "", PLAIN), block("", title, HEADING)];
        Self {
            blocks: heading.into_iter().chain(paragraphs).collect(),
            top: 0,
            height: 0,
            gate: Some(Gate::new()),
            choices: 0,
        }
    }

    /// Paragraphs, and then moves that can each be seen on the board by its digit.
    pub fn choice(title: &str, paragraphs: &[String], moves: &[String]) -> Self {
        const LEADS: [&str; 9] = ["1  ", "2  ", "3  ", "4  ", "5  ", "6  ", "7  ", "8  ", "9  "];
        let mut reading = Self { gate: None, ..Self::message(title, paragraphs) };
        for (lead, text) in LEADS.into_iter().zip(moves) {
            reading.blocks.extend([block("", "", PLAIN), block(lead, text, PLAIN)]);
            reading.choices += 1;
        }
        reading
    }

    /// Lines that are laid out in columns. The first names them.
    pub fn table(title: &str, lines: &[String]) -> Self {
        let mut reading = Self::message(title, &[]);
        reading.blocks.push(block("", "", PLAIN));
        let styles = std::iter::once(FAINT).chain(std::iter::repeat(PLAIN));
        reading.blocks.extend(lines.iter().zip(styles).map(|(line, style)| block("", line, style)));
        reading
    }

    pub fn shown(&mut self, at: Duration) {
        if let Some(gate) = &mut self.gate {
            gate.shown(gate.serial(), at);
        }
    }

    pub fn is_closed_by(&mut self, press: Press) -> bool {
        self.gate.as_mut().is_none_or(|gate| gate.admit(press) != Clearance::Nothing)
    }

    pub fn keys(&self) -> KeyBar {
        let back = [KeyCode::Enter, KeyCode::Char('q'), KeyCode::Char('?'), KeyCode::Char('h')]
            .into_iter()
            .fold(Binding::new(KeyCode::Esc, "go back", Command::Back), |back, key| {
                back.also(key, Command::Back)
            });
        let keys = vec![
            back,
            Binding::arrows(&[Direction::Up, Direction::Down], "scroll", Command::Arrow),
            Binding::new(KeyCode::Char(' '), "next page", Command::TurnPage(Direction::Down))
                .also(KeyCode::PageDown, Command::TurnPage(Direction::Down)),
            Binding::letter('b', "page before", Command::TurnPage(Direction::Up))
                .also(KeyCode::PageUp, Command::TurnPage(Direction::Up)),
        ];
        let choice = |index: u8| {
            let label = if index + 1 == self.choices { "see the better move" } else { "" };
            Binding::letter(char::from(b'1' + index), label, Command::Item(index.into()))
        };
        KeyBar([(0..self.choices).map(choice).collect(), keys])
    }

    pub fn act(&mut self, command: Command) {
        let (direction, lines) = match command {
            Command::Arrow(direction) => (direction, 1),
            Command::Scroll(direction) => (direction, 3),
            Command::TurnPage(direction) => (direction, self.height - 1),
            _ => return,
        };
        self.top += lines * i32::from(direction.offset().0);
    }

    pub fn draw(&mut self, canvas: &mut Canvas, area: Area) {
        let place = area.centred(WIDEST.min(area.width - 2), area.height);
        let mut lines = Vec::new();
        for Block { lead, span: (text, style) } in &self.blocks {
            for (index, line) in wrap(text, place.width - width_of(lead)).into_iter().enumerate() {
                let start = if index == 0 { lead } else { "" };
                lines.push((padded(start, width_of(lead)) + &line, *style));
            }
        }
        let hidden = (lines.len() as i32 - place.height).max(0);
        self.top = self.top.clamp(0, hidden);
        self.height = place.height;
        for (y, (line, style)) in (place.y..place.bottom()).zip(lines.iter().skip(self.top as usize)) {
            canvas.text(place.x, y, line, *style);
        }
        if hidden > 0 {
            canvas.text(area.right() - 1, area.y + (area.height - 1) * self.top / hidden, "█", FAINT);
        }
    }
}
