//! The text board. It is plain ASCII within 72 columns, so that it survives mail.

use std::collections::BTreeSet;

use crate::notation::Cell;
use crate::scene::{Colour, Ground, Layout, Look, Mark, Scene};

const WIDTH: usize = 72;
/// A grid with more columns than this gets two characters a cell.
const MOST_WIDE_COLUMNS: u8 = 12;
const DIM: &str = "2";
const BOLD: &str = "1";
const MARKED: &str = "1;33";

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

    fn column_numbers(&mut self, margin: usize, width: usize) {
        self.pad(margin);
        for column in 1..=self.scene.layout.size().1 {
            self.centre(DIM, &column.to_string(), width);
        }
        self.end_line();
    }

    fn fixture_line(&mut self, label: &str, row: u8, width: usize) {
        self.paint(DIM, label);
        for column in 1..=self.scene.layout.size().1 {
            let looks: Vec<&Look> = self.scene.fixtures_at(Cell::new(row, column)).collect();
            let symbols: String = looks.iter().map(|look| look.symbol).collect();
            self.centre(looks.first().map_or("", |look| style(look)), &symbols, width);
        }
        self.end_line();
    }

    fn cell_line(&mut self, row: u8, width: usize) {
        for column in 1..=self.scene.layout.size().1 {
            let (style, token) = self.token(Cell::new(row, column), ["", ""]);
            self.centre(style, &token, width);
        }
    }

    fn grid(&mut self) {
        self.column_numbers(3, 5);
        for row in 1..=self.scene.layout.size().0 {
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
            for cell in
                (1..line).map(|column| Cell::new(line - column, column)).filter(|&cell| layout.contains(cell))
            {
                let place = PITCH * usize::from(cell.column + edge - 1 - cell.row);
                let ((style, token), name) = (self.token(cell, ["(", ")"]), cell.to_string());
                self.pad(place.saturating_sub(used));
                self.centre(style, &token, 3);
                self.paint(DIM, &name);
                used = place + token.len().max(3) + name.len();
            }
            self.end_line();
        }
    }

    fn map_ruler(&mut self) {
        for digit in [|column: u8| (column >= 10).then_some(column / 10), |column| Some(column % 10)] {
            let digits = (1..=self.scene.layout.size().1)
                .flat_map(|column| [digit(column).map_or(' ', |n| char::from(b'0' + n)), ' ']);
            self.pad(3);
            self.paint(DIM, digits.collect::<String>().trim_end());
            self.end_line();
        }
    }

    fn map(&mut self) {
        let (scene, (rows, columns)) = (self.scene, self.scene.layout.size());
        self.map_ruler();
        for row in 1..=rows {
            self.paint(DIM, &format!("{:>2} ", Cell::row_name(row)));
            for cell in (1..=columns).map(|column| Cell::new(row, column)) {
                match scene.piece_at(cell).or_else(|| scene.fixtures_at(cell).next()) {
                    Some(look) => self.paint(style(look), look.symbol),
                    None => {
                        self.paint(ground_style(scene.ground_at(cell)), ground_symbol(scene.ground_at(cell)))
                    }
                }
                match scene.marks.get(&cell) {
                    Some(Mark::Arrived) => self.paint(MARKED, "<"),
                    Some(Mark::Left) => self.paint(MARKED, "*"),
                    Some(Mark::Taken) => self.paint(MARKED, "x"),
                    _ => self.pad(1),
                }
            }
            self.paint(DIM, &Cell::row_name(row));
            self.end_line();
        }
        self.map_ruler();
    }

    fn legend(&mut self) {
        let scene = self.scene;
        let entry = |look: &&Look| (style(look), format!("{} {}", look.symbol, look.meaning));
        // A side whose pieces take up much of a line gets a line of its own.
        for looks in scene.legend.chunk_by(|one, next| one.side == next.side || scene.legend.len() < 8) {
            self.flow(looks.iter().map(entry), "   ");
        }
        let grounds: BTreeSet<Ground> =
            scene.ground.iter().copied().filter(|ground| *ground >= Ground::Grass).collect();
        let terrain = grounds.into_iter().map(|ground| {
            let cost = ground.cost().map_or(String::new(), |cost| format!(" costs {cost}"));
            (ground_style(ground), format!("{} {}{cost}", ground_symbol(ground), ground.name()))
        });
        self.flow(terrain, "  ");
        let is_map = scene.layout.size().1 > MOST_WIDE_COLUMNS;
        let marks = scene.marks.values().map(|mark| match mark {
            Mark::Arrived if is_map => "< just arrived",
            Mark::Arrived => "[ ] just arrived",
            Mark::Left => "* just left",
            Mark::Taken => "x just taken",
            Mark::Turned { clockwise: true } => ">> just turned",
            Mark::Turned { clockwise: false } => "<< just turned",
        });
        self.flow(marks.collect::<BTreeSet<_>>().into_iter().map(|mark| (MARKED, mark.to_owned())), "   ");
    }

    /// One line for each kind of piece that has strengths, with the cells that it stands on.
    fn roster(&mut self, side: crate::scene::Side) {
        let scene = self.scene;
        for look in scene.legend.iter().filter(|look| look.side == Some(side)) {
            let units: Vec<_> =
                scene.strengths.iter().filter(|(cell, _)| scene.piece_at(**cell) == Some(look)).collect();
            let Some((_, strength)) = units.first() else { continue };
            let kind = look.name.rsplit('-').next().unwrap_or(look.name);
            let heading = format!(
                "  {} {kind:<8} movement {}, combat {}:",
                look.symbol, strength.movement, strength.combat
            );
            self.flow(
                std::iter::once(heading)
                    .chain(units.iter().map(|(cell, _)| cell.to_string()))
                    .map(|text| ("", text)),
                " ",
            );
        }
    }
}
