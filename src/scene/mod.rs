//! A board as plain data. Games describe scenes, and every picture, page and screen is drawn from them.
//!
//! ```
//! use pbm::notation::Cell;
//! use pbm::scene::{Colour, Figure, Layout, Look, Scene};
//!
//! static STONE: Look = Look::new("stone", "O", Figure::Disc, Colour::White);
//! static LEGEND: [&Look; 1] = [&STONE];
//!
//! let mut scene = Scene::new(Layout::Grid { rows: 3, columns: 3 }, &LEGEND);
//! scene.put(Cell::new(2, 2), &STONE);
//! assert!(pbm::render::text(&scene).contains("O stone"));
//! ```

mod animation;
mod film;
mod layout;
mod look;

use std::collections::BTreeMap;

pub use animation::Animation;
pub use film::{Action, Film};
pub(crate) use film::{Ending, Footage, Reel};
pub(crate) use layout::Ground;
pub use layout::Layout;
pub use look::{Colour, Figure, Look};

use crate::notation::Cell;

/// One of the two sides.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    /// The side that moves first.
    First,
    /// The other side.
    Second,
}

impl Side {
    /// The first side, then the second.
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// The opponent.
    pub const fn other(self) -> Self {
        Self::BOTH[1 - self.index()]
    }

    /// 0 for the first side and 1 for the second.
    pub const fn index(self) -> usize {
        self as usize
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Piece {
    pub cell: Cell,
    pub look: &'static Look,
}

/// What the last move did to a cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mark {
    Left,
    Arrived,
    Taken,
    /// The ring that holds this cell was turned.
    Turned {
        clockwise: bool,
    },
}

/// What the arrow keys do on a board that is played.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Controls {
    /// They move a cursor that picks cells.
    Cursor,
    /// They choose a ring and turn it.
    Dial,
    /// They slide a marker along the bottom row.
    Slider,
    /// They walk the chosen unit.
    March,
}

/// What a listed piece can do, for the roster beside the board.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Strength {
    pub movement: u8,
    pub combat: u8,
}

/// How a game for one player runs against the clock.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Pace {
    /// From 1 up. A higher level leaves less time.
    pub level: u32,
    /// False until the player has settled in, as by placing a marker.
    pub has_begun: bool,
    /// The options that suit the timed game, in place of their defaults.
    pub options: &'static [(&'static str, &'static str)],
}

/// Everything there is to see in one position.
#[derive(Debug, Clone, PartialEq)]
pub struct Scene {
    pub(crate) layout: Layout,
    pub(crate) controls: Controls,
    pub(crate) legend: &'static [&'static Look],
    /// One for each cell of the layout's bounding grid, in reading order. Empty where all are plain.
    pub(crate) ground: Vec<Ground>,
    /// The movement that it takes to enter each kind of ground. A kind that is not listed is impassable.
    pub(crate) costs: &'static [(Ground, u8)],
    pub(crate) pieces: Vec<Piece>,
    /// Things that are seen but are not part of a state's `board`: markers, launchers, baskets and bases.
    pub(crate) fixtures: Vec<Piece>,
    pub(crate) strengths: BTreeMap<Cell, Strength>,
    pub(crate) marks: BTreeMap<Cell, Mark>,
    /// Those that have been ordered, and wait for their dice.
    pub(crate) attacks: Vec<Attack>,
    pub(crate) panels: Vec<Panel>,
    pub(crate) title: String,
    pub(crate) caption: Vec<String>,
    /// Present in a game that can be timed.
    pub(crate) pace: Option<Pace>,
    /// Whether the board is drawn half a turn round. Cells keep their names.
    pub(crate) flipped: bool,
}

/// A line of text beside the board, about one side or about the whole game.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Panel {
    /// The piece that stands for the side.
    pub emblem: Option<&'static Look>,
    pub text: String,
    /// The same in parts, for a side's bar.
    pub score: Option<Score>,
    /// Whether it only says what a board that is played draws.
    pub is_drawn: bool,
}

/// How a side stands: "white", 3, "of 10 points", "heading for A1".
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
pub(crate) struct Score {
    pub name: &'static str,
    pub amount: i64,
    pub unit: String,
    pub detail: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
pub(crate) struct Attack {
    pub from: Cell,
    pub to: Cell,
    /// The attacker's chance.
    pub percent: u8,
}

impl Scene {
    /// An empty board. The legend lists the pieces that the text board explains.
    pub fn new(layout: Layout, legend: &'static [&'static Look]) -> Self {
        Self {
            layout,
            controls: Controls::Cursor,
            legend,
            ground: Vec::new(),
            costs: &[],
            pieces: Vec::new(),
            fixtures: Vec::new(),
            strengths: BTreeMap::new(),
            marks: BTreeMap::new(),
            attacks: Vec::new(),
            panels: Vec::new(),
            title: String::new(),
            caption: Vec::new(),
            pace: None,
            flipped: false,
        }
    }

    /// The same board, seen from the other side.
    pub fn flipped(self) -> Self {
        Self { flipped: !self.flipped, ..self }
    }

    /// Where a cell is drawn, as the cell that lies there on a board that is not flipped. It also gives the cell
    /// that is drawn at a place.
    pub(crate) fn place_of(&self, cell: Cell) -> Cell {
        if self.flipped { self.layout.opposite(cell) } else { cell }
    }

    /// The movement that it takes to enter this ground, unless it is impassable.
    pub(crate) fn cost_of(&self, ground: Ground) -> Option<u8> {
        self.costs.iter().find(|(listed, _)| *listed == ground).map(|&(_, cost)| cost)
    }

    /// Puts a piece on a cell.
    pub fn put(&mut self, cell: Cell, look: &'static Look) {
        self.pieces.push(Piece { cell, look });
    }

    /// Adds a line beside the board, such as a side's score, with the piece that stands for that side.
    pub fn panel(&mut self, emblem: Option<&'static Look>, text: String) {
        self.panels.push(Panel { emblem, text, score: None, is_drawn: false });
    }

    pub(crate) fn score(&mut self, emblem: &'static Look, text: String, score: Score) {
        self.panels.push(Panel { emblem: Some(emblem), text, score: Some(score), is_drawn: false });
    }

    /// Adds a line for the boards that cannot draw what it says.
    pub(crate) fn spell_out(&mut self, text: String) {
        self.panels.push(Panel { emblem: None, text, score: None, is_drawn: true });
    }

    pub(crate) fn fix(&mut self, cell: Cell, look: &'static Look) {
        self.fixtures.push(Piece { cell, look });
    }

    pub(crate) fn lay_ground(&mut self, ground: impl Fn(Cell) -> Ground) {
        let (rows, columns) = self.layout.size();
        self.ground = Layout::Grid { rows, columns }.cells().map(ground).collect();
    }

    pub(crate) fn has_terrain(&self) -> bool {
        self.ground.iter().any(|ground| ground.is_terrain())
    }

    pub(crate) fn ground_at(&self, cell: Cell) -> Ground {
        let index =
            usize::from(cell.row - 1) * usize::from(self.layout.size().1) + usize::from(cell.column - 1);
        self.ground.get(index).copied().unwrap_or(Ground::Plain)
    }

    pub(crate) fn piece_at(&self, cell: Cell) -> Option<&'static Look> {
        self.pieces.iter().find(|piece| piece.cell == cell).map(|piece| piece.look)
    }

    pub(crate) fn fixtures_at(&self, cell: Cell) -> impl Iterator<Item = &'static Look> {
        self.fixtures.iter().filter(move |piece| piece.cell == cell).map(|piece| piece.look)
    }

    /// Marks the cells that an action touched.
    pub(crate) fn mark(&mut self, action: &Action) {
        match action {
            Action::Step(path) | Action::Jump(path) | Action::Slide(_, path) => {
                self.marks.extend(path.first().map(|&cell| (cell, Mark::Left)));
                self.marks.extend(path.last().map(|&cell| (cell, Mark::Arrived)));
            }
            Action::Appear(cell) => self.marks.extend([(*cell, Mark::Arrived)]),
            Action::Remove(cell) if self.layout.contains(*cell) => self.marks.extend([(*cell, Mark::Taken)]),
            Action::Turn { ring, clockwise } => {
                self.marks.insert(Cell::new(*ring, 1), Mark::Turned { clockwise: *clockwise });
            }
            Action::Remove(_) | Action::Fall(_) | Action::Combat { .. } => {}
        }
    }
}
