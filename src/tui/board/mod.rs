//! A scene drawn in characters, as large as its area allows.

mod figures;
mod grid;
mod hexagon;
mod map;
mod rings;

pub use figures::badge;
pub use map::Camera;
use ratatui::style::{Color, Style};

use super::canvas::{Area, Canvas, wrap};
use super::column::Span;
use super::command::Command;
use super::palette::{self, ALERT, AMBER, FAINT, INK, WHITE, YELLOW};
use crate::notation::Cell;
use crate::scene::{Ground, Layout, Mark, Scene};
use crate::session::{Highlights, Input};

/// A grid with more rows or columns than this is a map, which scrolls.
const LARGEST_BOARD: u8 = 12;

pub struct Board<'a> {
    pub scene: &'a Scene,
    pub highlights: &'a Highlights,
}

pub fn is_map(layout: Layout) -> bool {
    matches!(layout, Layout::Grid { rows, columns } if rows.max(columns) > LARGEST_BOARD)
}

fn pointing_at(cell: Cell) -> Command {
    Command::Play(Input::Cell(cell))
}

/// Each kind of piece and of terrain, with what it means.
pub fn legend(scene: &Scene, coloured: bool) -> Vec<(Span, String)> {
    // Two armies have the same kinds, so one side's will do.
    let looks =
        scene.legend.iter().filter(|look| scene.strengths.is_empty() || look.side == scene.legend[0].side);
    let mut entries: Vec<_> = looks.map(|look| (badge(look, coloured), look.meaning.to_owned())).collect();
    for ground in [Ground::Forest, Ground::Hill, Ground::Water, Ground::Mountain] {
        if scene.ground.contains(&ground) {
            let cost = scene.cost_of(ground).map_or(String::new(), |cost| format!(" costs {cost}"));
            entries.push((map::terrain_badge(ground), format!("{}{cost}", ground.name())));
        }
    }
    entries
}

impl Board<'_> {
    pub fn draw(&self, canvas: &mut Canvas, area: Area, camera: &mut Camera) {
        canvas.within(area, |canvas| {
            let drawn = match self.scene.layout {
                layout if is_map(layout) => map::draw(self, canvas, camera),
                Layout::Grid { .. } => grid::draw(self, canvas),
                Layout::Hexagon { edge } => hexagon::draw(self, canvas, edge),
                Layout::Rings { rings, slots } => rings::draw(self, canvas, rings, slots),
            };
            if drawn.is_none() {
                let advice =
                    wrap("The board does not fit. Make the window 80 by 24 or larger.", area.width - 2);
                for (y, line) in (area.y..).zip(advice) {
                    canvas.text(area.x + 1, y, &line, ALERT);
                }
            }
        });
    }

    /// As [`Self::draw`], but a map is shrunk until all of it shows.
    pub fn draw_whole(&self, canvas: &mut Canvas, area: Area) {
        if is_map(self.scene.layout) && canvas.coloured {
            canvas.within(area, |canvas| map::overview(self.scene, canvas));
        } else {
            self.draw(canvas, area, &mut Camera::default());
        }
    }

    fn is_destination(&self, cell: Cell) -> bool {
        self.highlights.lit.contains(&cell)
    }

    fn is_chosen(&self, cell: Cell) -> bool {
        self.highlights.chosen.contains(&cell)
    }

    fn has_cursor(&self, cell: Cell) -> bool {
        self.highlights.cursor == Some(cell)
    }

    /// The colour that the move under way, or else the last one, gives a cell.
    fn tint(&self, cell: Cell) -> Option<Color> {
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
    fn vacancy(&self, cell: Cell, coloured: bool) -> Option<(&'static str, Style)> {
        match self.scene.marks.get(&cell) {
            _ if self.is_destination(cell) => Some(("*", Style::new().fg(INK).bold())),
            Some(Mark::Taken) => Some(("x", Style::new().fg(WHITE))),
            _ if coloured => None,
            Some(Mark::Left) => Some(("-", FAINT)),
            _ => Some(("·", FAINT)),
        }
    }

    /// Draws a cell's contents in the three characters round `x`.
    fn draw_token(&self, canvas: &mut Canvas, x: i32, y: i32, cell: Cell) {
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
