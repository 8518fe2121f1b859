//! The text board. It is plain ASCII within 72 columns, so that it survives mail.

use std::collections::BTreeSet;

use crate::notation::Cell;
use crate::scene::{Colour, Ground, Layout, Look, Mark, Scene, Side};

const WIDTH: usize = 72;
/// A grid with more columns than this is a map, which gets one character a cell so that it fits a chat message.
const MOST_WIDE_COLUMNS: u8 = 12;
/// A map has a gap after so many columns, to count by.
const COLUMNS_A_GROUP: usize = 5;
/// A side with more pieces than this has them counted, and not listed.
const LONGEST_ROSTER: usize = 12;
const DIM: &str = "2";
const BOLD: &str = "1";
const MARKED: &str = "1;33";
const REVERSED: &str = "7";

/// The board in plain ASCII, with its legend, panels and caption.
pub fn text(scene: &Scene) -> String {
    Writer { scene, coloured: false, out: String::new() }.finish()
}

/// As [`text`], with a terminal's colours.
pub fn coloured_text(scene: &Scene) -> String {
    Writer { scene, coloured: true, out: String::new() }.finish()
}

fn ground_symbol(ground: Ground) -> &'static str {
    match ground {
        Ground::Plain | Ground::Special | Ground::Grass => ".",
        Ground::Forest => "%",
        Ground::Hill => "^",
        Ground::Water => "~",
        Ground::Mountain => "#",
    }
}

fn ground_style(ground: Ground) -> &'static str {
    match ground {
        Ground::Forest => "32",
        Ground::Hill => "33",
        Ground::Water => "36",
        _ => DIM,
    }
}

fn style(look: &Look) -> &'static str {
    match look.colour {
        Colour::White => BOLD,
        Colour::Red => "1;31",
        Colour::Green => "1;32",
        Colour::Gold => "1;33",
        Colour::Blue => "1;94",
        Colour::Purple | Colour::Black => "1;35",
        Colour::Silver => "1;36",
    }
}

struct Writer<'a> {
    scene: &'a Scene,
    coloured: bool,
    out: String,
}

impl Writer<'_> {
    fn finish(mut self) -> String {
        let scene = self.scene;
        if !scene.title.is_empty() {
            self.paint(BOLD, &scene.title);
            self.end_line();
            self.end_line();
        }
        match scene.layout {
            Layout::Grid { columns, .. } if columns > MOST_WIDE_COLUMNS => self.map(),
            Layout::Grid { .. } => self.grid(),
            Layout::Hexagon { edge } => self.hexagon(edge),
            Layout::Rings { .. } => self.rings(),
        }
        self.end_line();
        self.legend();
        self.end_line();
        for panel in &scene.panels {
            self.flow(
                panel.text.split(' ').map(|word| (panel.emblem.map_or("", style), word.to_owned())),
                " ",
            );
            if let Some(side) = panel.emblem.and_then(|look| look.side) {
                self.roster(side);
            }
        }
        for line in &scene.caption {
            self.flow(line.split_inclusive([' ', '+']).map(|word| ("", word.to_owned())), "");
        }
        self.out
    }

    fn paint(&mut self, style: &str, text: &str) {
        if self.coloured && !style.is_empty() {
            self.out.extend(["\x1b[", style, "m", text, "\x1b[0m"]);
        } else {
            self.out.push_str(text);
        }
    }

    fn pad(&mut self, width: usize) {
        self.out.extend(std::iter::repeat_n(' ', width));
    }

    fn end_line(&mut self) {
        self.out.truncate(self.out.trim_end_matches(' ').len());
        self.out.push('\n');
    }

    /// Writes the items with `gap` between them, on as many lines as they need.
    fn flow<'s>(&mut self, items: impl IntoIterator<Item = (&'s str, String)>, gap: &str) {
        let mut used = 0;
        for (style, text) in items {
            if used > 0 && used + text.len() > WIDTH {
                self.end_line();
                self.pad(2);
                used = 2;
            }
            self.paint(style, &text);
            self.out.push_str(gap);
            used += text.len() + gap.len();
        }
        if used > 0 {
            self.end_line();
        }
    }

    /// Writes `text` in the middle of `width` columns.
    fn centre(&mut self, style: &str, text: &str, width: usize) {
        let spare = width.saturating_sub(text.len());
        self.pad(spare / 2);
        self.paint(style, text);
        self.pad(spare - spare / 2);
    }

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

    fn grid(&mut self) {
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
    fn rings(&mut self) {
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
    fn hexagon(&mut self, edge: u8) {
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

    fn map(&mut self) {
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

    /// Each kind of piece. Where pieces have strengths, one entry serves the same kind of both sides.
    fn pieces_legend(&mut self) {
        let scene = self.scene;
        if scene.strengths.is_empty() {
            let entry = |look: &&Look| (style(look), format!("{} {}", look.symbol, look.meaning));
            // A side whose pieces take up much of a line gets a line of its own.
            for looks in scene.legend.chunk_by(|one, next| one.side == next.side || scene.legend.len() < 8) {
                self.flow(looks.iter().map(entry), "   ");
            }
            return;
        }
        let entry = |look: &&Look| {
            let is_alike = |other: &Look| other.figure == look.figure;
            let symbols: String =
                scene.legend.iter().filter(|other| is_alike(other)).map(|other| other.symbol).collect();
            let mut units = scene.strengths.iter();
            let unit = units.find(|(cell, _)| scene.piece_at(**cell).is_some_and(is_alike));
            let strength = unit
                .map_or(String::new(), |(_, it)| format!(": movement {}, combat {}", it.movement, it.combat));
            ("", format!("{symbols} {}{strength}", look.kind()))
        };
        let kinds = scene.legend.iter().filter(|look| look.side != Some(Side::Second));
        self.flow(kinds.map(entry), "  ");
    }

    fn legend(&mut self) {
        let scene = self.scene;
        self.pieces_legend();
        let grounds: BTreeSet<Ground> =
            scene.ground.iter().copied().filter(|ground| *ground >= Ground::Grass).collect();
        let terrain = grounds.into_iter().map(|ground| {
            let cost = scene.cost_of(ground).map_or(String::new(), |cost| format!(" costs {cost}"));
            (ground_style(ground), format!("{} {}{cost}", ground_symbol(ground), ground.name()))
        });
        self.flow(terrain, "  ");
        let is_map = matches!(scene.layout, Layout::Grid { columns, .. } if columns > MOST_WIDE_COLUMNS);
        let marks = scene.marks.values().filter_map(|mark| match mark {
            Mark::Arrived if is_map => None,
            Mark::Arrived => Some("[ ] just arrived"),
            Mark::Left => Some("* just left"),
            Mark::Taken => Some("x just taken"),
            Mark::Turned { clockwise: true } => Some(">> just turned"),
            Mark::Turned { clockwise: false } => Some("<< just turned"),
        });
        self.flow(marks.collect::<BTreeSet<_>>().into_iter().map(|mark| (MARKED, mark.to_owned())), "   ");
    }

    /// A side's pieces that can move, kind by kind, with the cells that they stand on.
    fn roster(&mut self, side: Side) {
        let scene = self.scene;
        let mobile = scene.strengths.iter().filter(|(_, strength)| strength.movement > 0);
        let units: Vec<(Cell, &Look)> = mobile
            .filter_map(|(&cell, _)| Some((cell, scene.piece_at(cell)?)))
            .filter(|(_, look)| look.side == Some(side))
            .collect();
        let mut kinds = Vec::new();
        for &look in scene.legend {
            let cells: Vec<String> =
                units.iter().filter(|(_, unit)| *unit == look).map(|(cell, _)| cell.to_string()).collect();
            match cells.len() {
                0 => {}
                count if units.len() > LONGEST_ROSTER => kinds.push(format!("  {}: {count}", look.symbol)),
                _ => kinds.push(format!("  {}: {}", look.symbol, cells.join(" "))),
            }
        }
        self.flow(kinds.into_iter().map(|kind| ("", kind)), "");
    }
}

#[cfg(test)]
mod tests;
