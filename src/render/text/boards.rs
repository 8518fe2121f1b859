//! The cells of each layout.

use std::ops::Range;

use super::{DIM, MARKED, REVERSED, Writer, ground_style, ground_symbol, style};
use crate::notation::Cell;
use crate::scene::{Look, Mark};

/// A map has a gap after so many columns, to count by.
const COLUMNS_A_GROUP: usize = 5;
/// The margin of a map names so many of a row's arrivals.
const MOST_ARRIVALS_NAMED: usize = 3;

impl Writer<'_> {
    /// What stands on a cell, in brackets if it has just arrived and otherwise in `plain`.
    pub(super) fn token(&self, cell: Cell, plain: [&str; 2]) -> (&'static str, String) {
        match (self.scene.piece_at(cell), self.scene.marks.get(&cell)) {
            (Some(look), Some(Mark::Arrived)) => (style(look), format!("[{}]", look.symbol)),
            (Some(look), _) => (style(look), format!("{}{}{}", plain[0], look.symbol, plain[1])),
            (None, _) if self.scene.has_terrain() => {
                let (style, symbol) = self.terrain_sign(cell);
                (style, symbol.to_owned())
            }
            (None, Some(Mark::Left)) => (MARKED, "*".to_owned()),
            (None, Some(Mark::Taken)) => (MARKED, "x".to_owned()),
            (None, Some(Mark::Arrived)) => (MARKED, "[.]".to_owned()),
            (None, _) => (DIM, ".".to_owned()),
        }
    }

    /// The rows, from the top of the page down.
    pub(super) fn rows(&self) -> Vec<u8> {
        (1..=self.scene.layout.size().0).map(|row| self.scene.place_of(Cell::new(row, 1)).row).collect()
    }

    /// The columns, from left to right.
    pub(super) fn columns(&self) -> Vec<u8> {
        let columns = 1..=self.scene.layout.size().1;
        columns.map(|column| self.scene.place_of(Cell::new(1, column)).column).collect()
    }

    fn column_numbers(&mut self, margin: usize, width: usize) {
        self.pad(margin);
        for column in self.columns() {
            self.centre(DIM, &column.to_string(), width);
        }
        self.end_line();
    }

    fn fixture_line(&mut self, label: &str, row: u8, width: usize) {
        self.paint(DIM, label);
        for column in self.columns() {
            let looks: Vec<&Look> = self.scene.fixtures_at(Cell::new(row, column)).collect();
            let symbols: String = looks.iter().map(|look| look.symbol).collect();
            self.centre(looks.first().map_or("", |look| style(look)), &symbols, width);
        }
        self.end_line();
    }

    fn cell_line(&mut self, row: u8, width: usize) {
        for column in self.columns() {
            let (style, token) = self.token(Cell::new(row, column), ["", ""]);
            self.centre(style, &token, width);
        }
    }

    pub(super) fn grid(&mut self, width: usize) {
        self.column_numbers(3, width);
        for row in self.rows() {
            self.centre(DIM, &Cell::row_name(row), 3);
            self.cell_line(row, width);
            // Narrow cells are there to save room.
            if width > 4 {
                self.centre(DIM, &Cell::row_name(row), 3);
            }
            self.end_line();
            if !self.scene.has_terrain() && self.scene.fixtures.iter().any(|fixture| fixture.cell.row == row)
            {
                self.fixture_line("   ", row, width);
            }
        }
    }

    /// The rings are cut open at the top and laid flat, so that holes which line up stand in one column.
    pub(super) fn rings(&mut self, width: usize) {
        let rings = self.scene.layout.size().0;
        self.column_numbers(5, width);
        self.fixture_line("     ", 0, width);
        for ring in 1..=rings {
            let arrow = match self.scene.marks.get(&Cell::new(ring, 1)) {
                Some(Mark::Turned { clockwise: true }) => ">>",
                Some(Mark::Turned { clockwise: false }) => "<<",
                _ => "  ",
            };
            self.centre(DIM, &Cell::row_name(ring), 2);
            self.centre(MARKED, arrow, 3);
            self.cell_line(ring, width);
            self.end_line();
        }
        self.fixture_line("     ", rings + 1, width);
    }

    /// Rows and columns both run slantwise here, so every cell carries its own name.
    pub(super) fn hexagon(&mut self, edge: u8) {
        const PITCH: usize = 6;
        let layout = self.scene.layout;
        for line in 2..=2 * layout.size().0 {
            let mut used = 0;
            let places = (1..line).map(|column| Cell::new(line - column, column));
            for place in places.filter(|&place| layout.contains(place)) {
                let indent = PITCH * usize::from(place.column + edge - 1 - place.row);
                let cell = self.scene.place_of(place);
                let (style, token) = self.token(cell, ["(", ")"]);
                let name = cell.to_string();
                // An empty cell's sign stands right beside its name, and so cannot be taken for a neighbour's.
                self.pad(indent.saturating_sub(used) + 3usize.saturating_sub(token.len()));
                self.paint(style, &token);
                self.paint(DIM, &name);
                used = indent + token.len().max(3) + name.len();
            }
            self.end_line();
        }
    }

    /// The number of each group's first column, over that column.
    fn map_ruler(&mut self) {
        self.pad(3);
        for group in self.columns().chunks(COLUMNS_A_GROUP) {
            self.paint(DIM, &format!("{:<COLUMNS_A_GROUP$}", group[0]));
            self.pad(1);
        }
        self.end_line();
    }

    /// What a cell of terrain shows while no piece stands on it.
    fn terrain_sign(&self, cell: Cell) -> (&'static str, &'static str) {
        let ground = self.scene.ground_at(cell);
        match (self.scene.fixtures_at(cell).next(), self.scene.marks.get(&cell)) {
            (Some(look), _) => (style(look), look.symbol),
            (None, Some(Mark::Left)) => (MARKED, "*"),
            (None, Some(Mark::Taken)) => (MARKED, "x"),
            (None, _) => (ground_style(ground), ground_symbol(ground)),
        }
    }

    fn has_arrival(&self, cell: Cell) -> bool {
        self.scene.marks.get(&cell) == Some(&Mark::Arrived) && self.scene.piece_at(cell).is_some()
    }

    fn map_cell(&mut self, cell: Cell) {
        match self.scene.piece_at(cell) {
            Some(look) if self.has_arrival(cell) => {
                self.paint(&format!("{};{REVERSED}", style(look)), look.symbol)
            }
            Some(look) => self.paint(style(look), look.symbol),
            None => {
                let (style, symbol) = self.terrain_sign(cell);
                self.paint(style, symbol);
            }
        }
    }

    /// A cell has no room for brackets, and colour does not survive mail, so the margin gives the columns.
    fn map_arrivals(&mut self, row: u8) {
        let arrivals = self.columns().into_iter().filter(|&column| self.has_arrival(Cell::new(row, column)));
        let mut numbers: Vec<String> = arrivals.map(|column| column.to_string()).collect();
        if numbers.len() > MOST_ARRIVALS_NAMED {
            numbers.truncate(MOST_ARRIVALS_NAMED - 1);
            numbers.push("...".to_owned());
        }
        if !numbers.is_empty() {
            self.paint(MARKED, &format!(" <{}", numbers.join(",")));
        }
    }

    /// These of a map's lines, counted from the top of the page.
    pub(super) fn map(&mut self, lines: Range<usize>, names_arrivals: bool) {
        self.map_ruler();
        for &row in &self.rows()[lines] {
            self.paint(DIM, &format!("{:>2}", Cell::row_name(row)));
            for group in self.columns().chunks(COLUMNS_A_GROUP) {
                self.pad(1);
                group.iter().for_each(|&column| self.map_cell(Cell::new(row, column)));
            }
            if names_arrivals {
                self.map_arrivals(row);
            }
            self.end_line();
        }
    }
}
