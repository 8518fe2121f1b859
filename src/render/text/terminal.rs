//! The text board in parts, for a window of a known size.

use std::ops::Range;

use textwrap::core::display_width;

use super::{DIM, MARKED, RINGS_EXPLAINED, Writer, is_map};
use crate::notation::Cell;
use crate::scene::{Layout, Mark, Scene, Side};

/// A space at which a line should not break.
pub const GLUE: &str = "\u{a0}";
/// A window with fewer rows has no room for an upright hexagon and all that goes with it.
const ROWS_FOR_AN_UPRIGHT_HEXAGON: usize = 40;

/// A scene, to be drawn in a window.
#[derive(Clone, Copy)]
pub struct TerminalScene<'a> {
    pub scene: &'a Scene,
    pub coloured: bool,
    pub columns: usize,
    pub rows: usize,
}

pub fn width_of(text: &str) -> usize {
    text.lines().map(display_width).max().unwrap_or(0)
}

impl<'a> TerminalScene<'a> {
    fn written(self, write: impl FnOnce(&mut Writer<'a>)) -> String {
        let mut writer = Writer { width: usize::MAX, space: GLUE, ..Writer::new(self.scene, self.coloured) };
        write(&mut writer);
        writer.out
    }

    fn first_that_fits(self, mut boards: impl Iterator<Item = String>) -> Option<String> {
        boards.find(|board| width_of(board) <= self.columns)
    }

    fn has_flat_hexagon(self) -> bool {
        let is_upright = |edge| {
            self.rows >= ROWS_FOR_AN_UPRIGHT_HEXAGON
                && width_of(&self.written(|writer| writer.hexagon(edge))) <= self.columns
        };
        matches!(self.scene.layout, Layout::Hexagon { edge } if !is_upright(edge))
    }

    /// The whole board, unless the window is too narrow for every way to draw it.
    pub fn board(self) -> Option<String> {
        let usual = match self.scene.layout {
            Layout::Grid { rows, .. } if is_map(self.scene) => return self.map(0..rows.into()),
            Layout::Hexagon { edge } if self.has_flat_hexagon() => {
                let flat = |has_names| self.written(|writer| writer.flat_hexagon(edge, has_names));
                return self.first_that_fits([true, false].into_iter().map(flat));
            }
            Layout::Hexagon { edge } => return Some(self.written(|writer| writer.hexagon(edge))),
            Layout::Grid { .. } => self.written(Writer::board),
            Layout::Rings { .. } => self.written(|writer| writer.rings(4)),
        };
        let narrower = [4, 3].into_iter().filter(|&width| width >= self.widest_token()).map(|width| {
            self.written(|writer| match self.scene.layout {
                Layout::Rings { .. } => writer.rings(width),
                _ => writer.grid(width),
            })
        });
        let is_on_terrain = self.scene.has_terrain();
        let as_map = is_on_terrain.then(|| self.map(0..self.scene.layout.size().0.into())).flatten();
        self.first_that_fits(std::iter::once(usual).chain(narrower).chain(as_map))
    }

    fn widest_token(self) -> usize {
        let writer = Writer::new(self.scene, false);
        self.scene.layout.cells().map(|cell| writer.token(cell, ["", ""]).1.len()).max().unwrap_or(0)
    }

    fn map(self, lines: Range<usize>) -> Option<String> {
        let with_margin = |names_arrivals| self.written(|writer| writer.map(lines.clone(), names_arrivals));
        self.first_that_fits([true, false].into_iter().map(with_margin))
    }

    /// So many rows of a map that has more: those where most has just happened, or else those with most of `side`'s pieces.
    pub fn part_of_map(self, count: usize, side: Option<Side>) -> Option<String> {
        let scene = self.scene;
        let spare = usize::from(scene.layout.size().0).checked_sub(count).filter(|_| is_map(scene))?;
        let weight_of = |mark: &Mark| match mark {
            Mark::Taken => 4,
            Mark::Arrived => 2,
            _ => 1,
        };
        let interest = |first: usize| {
            let is_shown =
                |cell: Cell| (first..first + count).contains(&usize::from(scene.place_of(cell).row - 1));
            let marks = scene.marks.iter().filter(|(cell, _)| is_shown(**cell));
            let pieces = scene.pieces.iter().filter(|it| it.look.side == side && is_shown(it.cell));
            (marks.map(|(_, mark)| weight_of(mark)).sum::<usize>(), pieces.count())
        };
        let most = (0..=spare).map(interest).max()?;
        let best: Vec<usize> = (0..=spare).filter(|&first| interest(first) == most).collect();
        let first = best[best.len() / 2];
        self.map(first..first + count)
    }

    /// Lines of any length, for the caller to wrap. [`GLUE`] keeps a sign with its meaning.
    pub fn legend(self) -> String {
        let how_to_read = match self.scene.layout {
            Layout::Rings { .. } => format!("{RINGS_EXPLAINED}\n"),
            Layout::Hexagon { edge } if self.has_flat_hexagon() => {
                match width_of(&self.written(|writer| writer.flat_hexagon(edge, true))) <= self.columns {
                    true => "A piece covers its cell's name.\n".to_owned(),
                    false => "A row's first and last cell are named beside it.\n".to_owned(),
                }
            }
            _ => String::new(),
        };
        self.written(Writer::legend) + &how_to_read
    }

    /// As [`Self::legend`].
    pub fn panels(self) -> String {
        self.written(Writer::panels)
    }
}

impl Writer<'_> {
    /// The hexagon turned by a twelfth, so that each row lies on one line. Without names in its cells it is half as wide.
    fn flat_hexagon(&mut self, edge: u8, has_names: bool) {
        let pitch = if has_names { 4 } else { 2 };
        for (line, row) in (1u8..).zip(self.rows()) {
            let cells = self.columns().into_iter().map(|column| Cell::new(row, column));
            let cells: Vec<Cell> = cells.filter(|&cell| self.scene.layout.contains(cell)).collect();
            self.pad(pitch / 2 * usize::from(line.abs_diff(edge)));
            if has_names {
                self.paint(DIM, &format!("{:<3}", Cell::row_name(row)));
            } else {
                self.paint(DIM, &format!("{:<4}", cells[0].to_string()));
            }
            for &cell in &cells {
                let (style, token) = match (self.token(cell, ["(", ")"]), self.scene.piece_at(cell)) {
                    ((style, _), Some(look)) if !has_names => (style, look.symbol.to_owned()),
                    ((DIM, _), None) if has_names => (DIM, cell.to_string()),
                    ((_, mark), None) if has_names => (MARKED, format!("{mark}{cell}")),
                    (token, _) => token,
                };
                self.paint(style, &token);
                self.pad(pitch.saturating_sub(token.len()));
            }
            if !has_names {
                self.paint(DIM, &format!(" {}", cells[cells.len() - 1]));
            }
            self.end_line();
        }
    }
}
