//! How a cell looks on every kind of board.

use ratatui::style::{Color, Style};

use super::figures;
use crate::notation::Cell;
use crate::scene::{Mark, Scene};
use crate::session::{Highlights, Input};
use crate::tui::canvas::Canvas;
use crate::tui::command::Command;
use crate::tui::palette::{self, AMBER, FAINT, INK, WHITE, YELLOW};

pub struct Board<'a> {
    pub scene: &'a Scene,
    pub highlights: &'a Highlights,
}

pub fn pointing_at(cell: Cell) -> Command {
    Command::Play(Input::Cell(cell))
}

impl Board<'_> {
    pub(super) fn is_destination(&self, cell: Cell) -> bool {
        self.highlights.lit.contains(&cell)
    }

    pub(super) fn is_chosen(&self, cell: Cell) -> bool {
        self.highlights.chosen.contains(&cell)
    }

    pub(super) fn has_cursor(&self, cell: Cell) -> bool {
        self.highlights.cursor == Some(cell)
    }

    /// The colour that the move under way, or else the last one, gives a cell.
    pub(super) fn tint(&self, cell: Cell) -> Option<Color> {
        match self.scene.marks.get(&cell) {
            _ if self.is_destination(cell) => Some(YELLOW),
            _ if self.is_chosen(cell) => Some(Color::Indexed(35)),
            _ if self.highlights.must_capture && self.highlights.pickable.contains(&cell) => Some(AMBER),
            Some(Mark::Taken) => Some(Color::Indexed(131)),
            Some(Mark::Left | Mark::Arrived) => Some(Color::Indexed(67)),
            _ => None,
        }
    }

    /// What an empty cell shows, so that nothing is told by colour alone.
    pub(super) fn vacancy(&self, cell: Cell, coloured: bool) -> Option<(&'static str, Style)> {
        match self.scene.marks.get(&cell) {
            _ if self.is_destination(cell) => Some(("*", Style::new().fg(INK).bold())),
            Some(Mark::Taken) => Some(("x", Style::new().fg(WHITE))),
            _ if coloured => None,
            Some(Mark::Left) => Some(("-", FAINT)),
            _ => Some(("·", FAINT)),
        }
    }

    /// Draws a cell's contents in the three characters round `x`.
    pub(super) fn draw_token(&self, canvas: &mut Canvas, x: i32, y: i32, cell: Cell) {
        let piece = self.scene.piece_at(cell);
        let flanks = match self.scene.marks.get(&cell) {
            _ if self.has_cursor(cell) => Some("[ ]"),
            _ if canvas.coloured || piece.is_none() => None,
            _ if self.is_destination(cell) => Some("* *"),
            _ if self.is_chosen(cell) => Some("( )"),
            _ if self.highlights.faded.contains(&cell) => Some("x x"),
            _ if self.highlights.must_capture && self.highlights.pickable.contains(&cell) => Some("! !"),
            Some(Mark::Arrived) => Some("' '"),
            _ => None,
        };
        if let Some(flanks) = flanks {
            let colour = if self.is_destination(cell) { INK } else { palette::WHITE };
            canvas.label(x, y, flanks, Style::new().fg(colour).bold());
        }
        match (piece, self.vacancy(cell, canvas.coloured)) {
            (Some(look), _) => figures::draw_small(canvas, x, y, look, flanks.is_none()),
            (None, Some((sign, style))) => canvas.label(x, y, sign, style),
            (None, None) => {}
        }
    }
}
