//! The cells of each layout.

use super::{DIM, MARKED, REVERSED, Writer, ground_style, ground_symbol, style};
use crate::notation::Cell;
use crate::scene::{Look, Mark};

/// A map has a gap after so many columns, to count by.
const COLUMNS_A_GROUP: usize = 5;

impl Writer<'_> {
    /// What stands on a cell, in brackets if it has just arrived and otherwise in `plain`.
    fn token(&self, cell: Cell, plain: [&str; 2]) -> (&'static str, String) {
        match (self.scene.piece_at(cell), self.scene.marks.get(&cell)) {
            (Some(look), Some(Mark::Arrived)) => (style(look), format!("[{}]", look.symbol)),
            (Some(look), _) => (style(look), format!("{}{}{}", plain[0], look.symbol, plain[1])),
            (None, Some(Mark::Left)) => (MARKED, "*".to_owned()),
            (None, Some(Mark::Taken)) => (MARKED, "x".to_owned()),
            (None, Some(Mark::Arrived)) => (MARKED, "[.]".to_owned()),
            (None, _) => (DIM, ".".to_owned()),
        }
    }

    /// The rows, from the top of the page down.
    fn rows(&self) -> Vec<u8> {
        (1..=self.scene.layout.size().0).map(|row| self.scene.place_of(Cell::new(row, 1)).row).collect()
    }

    /// The columns, from left to right.
    fn columns(&self) -> Vec<u8> {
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

    pub(super) fn grid(&mut self) {
        self.column_numbers(3, 5);
        for row in self.rows() {
            self.centre(DIM, &Cell::row_name(row), 3);
            self.cell_line(row, 5);
            self.centre(DIM, &Cell::row_name(row), 3);
            self.end_line();
            if self.scene.fixtures.iter().any(|fixture| fixture.cell.row == row) {
                self.fixture_line("   ", row, 5);
            }
        }
    }

    /// The rings are cut open at the top and laid flat, so that holes which line up stand in one column.
    pub(super) fn rings(&mut self) {
        let rings = self.scene.layout.size().0;
        self.column_numbers(5, 4);
        self.fixture_line("     ", 0, 4);
        for ring in 1..=rings {
            let arrow = match self.scene.marks.get(&Cell::new(ring, 1)) {
                Some(Mark::Turned { clockwise: true }) => ">>",
                Some(Mark::Turned { clockwise: false }) => "<<",
                _ => "  ",
            };
            self.centre(DIM, &Cell::row_name(ring), 2);
            self.centre(MARKED, arrow, 3);
            self.cell_line(ring, 4);
            self.end_line();
        }
        self.fixture_line("     ", rings + 1, 4);
        self.end_line();
        self.paint(DIM, "The rings are laid flat: clockwise is to the right, and marbles fall down.");
        self.end_line();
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

    fn map_cell(&mut self, cell: Cell) {
        let scene = self.scene;
        let ground = scene.ground_at(cell);
        match (scene.piece_at(cell).or_else(|| scene.fixtures_at(cell).next()), scene.marks.get(&cell)) {
            (Some(look), Some(Mark::Arrived)) => {
                self.paint(&format!("{};{REVERSED}", style(look)), look.symbol)
            }
            (Some(look), _) => self.paint(style(look), look.symbol),
            (None, Some(Mark::Left)) => self.paint(MARKED, "*"),
            (None, Some(Mark::Taken)) => self.paint(MARKED, "x"),
            (None, _) => self.paint(ground_style(ground), ground_symbol(ground)),
        }
    }

    pub(super) fn map(&mut self) {
        self.map_ruler();
        for row in self.rows() {
            self.paint(DIM, &format!("{:>2}", Cell::row_name(row)));
            for group in self.columns().chunks(COLUMNS_A_GROUP) {
                self.pad(1);
                group.iter().for_each(|&column| self.map_cell(Cell::new(row, column)));
            }
            self.end_line();
        }
    }
}
