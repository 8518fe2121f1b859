//! A column of wrapped text beside a board.

use ratatui::style::Style;

use super::canvas::{Area, Canvas, cut, padded, width_of, wrap};
use super::command::Command;
use super::palette::FAINT;

pub type Span = (String, Style);

/// Splits an area between a board and its column.
pub fn beside_board(area: Area) -> (Area, Area) {
    let width = (28 + (area.width - 80) / 4).clamp(20, 44);
    let board = Area { width: area.width - width, ..area };
    (board, Area::new(board.right() + 1, area.y, width - 1, area.height))
}

pub struct Column {
    area: Area,
    lines: Vec<(Vec<Span>, Option<Command>)>,
}

impl Column {
    pub fn new(area: Area) -> Self {
        Self { area, lines: Vec::new() }
    }

    fn push(&mut self, spans: Vec<Span>) {
        self.lines.push((spans, None));
    }

    pub fn gap(&mut self) {
        if self.lines.last().is_some_and(|(spans, _)| !spans.is_empty()) {
            self.push(Vec::new());
        }
    }

    pub fn say(&mut self, text: &str, style: Style) {
        self.brief(text, style, usize::MAX);
    }

    /// As [`Self::say`], if all of it stays in sight.
    pub fn say_if_room(&mut self, text: &str, style: Style) {
        if self.lines.len() + wrap(text, self.area.width).len() <= self.area.height.max(0) as usize {
            self.say(text, style);
        }
    }

    /// As [`Self::say`], cut short after so many lines.
    pub fn brief(&mut self, text: &str, style: Style, most_lines: usize) {
        self.hang((String::new(), style), text, style, most_lines);
    }

    /// As [`Self::say`], with the style across the whole column.
    pub fn band(&mut self, text: &str, style: Style) {
        for line in wrap(text, self.area.width - 2) {
            self.push(vec![(format!(" {}", padded(&line, self.area.width - 1)), style)]);
        }
    }

    pub fn entry(&mut self, badge: Span, text: &str, style: Style) {
        self.hang(badge, text, style, usize::MAX);
    }

    fn hang(&mut self, mut lead: Span, text: &str, style: Style, most_lines: usize) {
        let gap = if lead.0.is_empty() { "" } else { " " };
        let room = self.area.width - width_of(&lead.0) - width_of(gap);
        let mut lines = if text.is_empty() { Vec::new() } else { wrap(text, room) };
        if lines.len() > most_lines {
            lines.truncate(most_lines);
            let last = &mut lines[most_lines - 1];
            *last = cut(last, room - 1) + "…";
        }
        for line in lines {
            let blank = (" ".repeat(width_of(&lead.0) as usize), style);
            self.push(vec![std::mem::replace(&mut lead, blank), (format!("{gap}{line}"), style)]);
        }
    }

    /// A line that can be clicked.
    pub fn item(&mut self, text: &str, style: Style, command: Command) {
        self.lines.push((vec![(format!(" {}", padded(text, self.area.width - 2)), style)], Some(command)));
    }

    /// Small print below an [item](Self::item).
    pub fn detail(&mut self, text: &str, command: Command) {
        for line in wrap(text, self.area.width - 3).into_iter().filter(|line| !line.is_empty()) {
            self.item(&format!("  {line}"), FAINT, command);
        }
    }

    /// Badges with their meanings, several to a line.
    pub fn flow(&mut self, entries: Vec<(Span, String)>) {
        let mut used = self.area.width;
        for (badge, meaning) in entries {
            let width = width_of(&badge.0) + width_of(&meaning) + 1;
            if used + width > self.area.width {
                self.push(Vec::new());
                used = 0;
            }
            if let Some((spans, _)) = self.lines.last_mut() {
                spans.extend([badge, (format!(" {meaning} "), FAINT)]);
            }
            used += width + 1;
        }
    }

    /// If the lines so far do not all fit, makes the last one in sight a way to the others.
    pub fn end_overflow_with(&mut self, text: &str, command: Command) {
        let height = self.area.height.max(1) as usize;
        if self.lines.len() > height {
            self.lines[height - 1] = (vec![(text.to_owned(), FAINT)], Some(command));
        }
    }

    /// Returns the line below the last.
    pub fn draw(&self, canvas: &mut Canvas) -> i32 {
        canvas.within(self.area, |canvas| {
            for (y, (spans, command)) in (self.area.y..).zip(&self.lines) {
                spans.iter().fold(self.area.x, |x, (text, style)| canvas.text(x, y, text, *style));
                if let Some(command) = command {
                    canvas.on_click(Area { y, height: 1, ..self.area }, *command);
                }
            }
        });
        self.area.y + self.lines.len() as i32
    }
}
