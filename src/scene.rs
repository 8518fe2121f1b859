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

use std::collections::BTreeMap;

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

/// Which cells a board has, and where they lie.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// Squares, with A1 at the top left.
    Grid {
        /// How many rows.
        rows: u8,
        /// How many columns.
        columns: u8,
    },
    /// A hexagon of hexagons, with A1 at the top.
    Hexagon {
        /// How many cells lie along each edge.
        edge: u8,
    },
    /// Rings from the outside in, with slots clockwise from the top. Fixtures may also stand in row 0, outside
    /// the first ring, and in the row inside the last.
    Rings {
        /// How many rings.
        rings: u8,
        /// How many slots each has.
        slots: u8,
    },
}

impl Layout {
    /// The last row and the last column.
    pub(crate) fn size(self) -> (u8, u8) {
        match self {
            Self::Grid { rows, columns } | Self::Rings { rings: rows, slots: columns } => (rows, columns),
            Self::Hexagon { edge } => (2 * edge - 1, 2 * edge - 1),
        }
    }

    /// Whether the board has this cell.
    pub fn contains(self, cell: Cell) -> bool {
        let (rows, columns) = self.size();
        let cut_off = matches!(self, Self::Hexagon { edge } if cell.row.abs_diff(cell.column) >= edge);
        (1..=rows).contains(&cell.row) && (1..=columns).contains(&cell.column) && !cut_off
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let (rows, columns) = self.size();
        (1..=rows)
            .flat_map(move |row| (1..=columns).map(move |column| Cell::new(row, column)))
            .filter(move |&cell| self.contains(cell))
    }
}

/// What a cell is made of.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Ground {
    Plain,
    /// A cell that the rules single out, such as the row that crowns a piece.
    Special,
    Grass,
    Forest,
    Hill,
    Water,
    Mountain,
}

/// The shape that a piece is drawn with.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is what its name says")]
pub enum Figure {
    Disc,
    Crown,
    DoubleCrown,
    Sun,
    Moon,
    Knight,
    Hole,
    Marble,
    Launcher,
    LoadedLauncher,
    Basket,
    /// A tile that shows the look's symbol.
    Label,
    Marker,
    Scout,
    Soldier,
    Golem,
    Garrison,
    Base,
}

/// The colour that a piece is drawn in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is what its name says")]
pub enum Colour {
    White,
    Black,
    Red,
    Blue,
    Gold,
    Silver,
    Green,
    Purple,
}

/// One kind of piece, and how to show it.
#[derive(Debug, PartialEq, Eq)]
pub struct Look {
    pub(crate) name: &'static str,
    pub(crate) symbol: &'static str,
    pub(crate) figure: Figure,
    pub(crate) colour: Colour,
    pub(crate) side: Option<Side>,
    pub(crate) meaning: &'static str,
}

impl Look {
    /// `name` stands for the piece in a state's `board`. `symbol` is one to three ASCII characters for the text
    /// board.
    pub const fn new(name: &'static str, symbol: &'static str, figure: Figure, colour: Colour) -> Self {
        Self { name, symbol, figure, colour, side: None, meaning: name }
    }

    /// Gives the piece to a side. Pictures then tell the sides apart by shape as well as colour.
    pub const fn of(mut self, side: Side) -> Self {
        self.side = Some(side);
        self
    }

    /// What the legend says of the piece, in place of its name.
    pub const fn meaning(mut self, meaning: &'static str) -> Self {
        self.meaning = meaning;
        self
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

/// What the arrow keys do on the full-screen board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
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

/// Everything there is to see in one position.
#[derive(Debug, Clone, PartialEq)]
pub struct Scene {
    pub(crate) layout: Layout,
    pub(crate) controls: Controls,
    pub(crate) legend: &'static [&'static Look],
    /// One for each cell of the layout's bounding grid, in reading order. Empty where all are plain.
    pub(crate) ground: Vec<Ground>,
    pub(crate) pieces: Vec<Piece>,
    /// Things that are seen but are not part of a state's `board`: markers, launchers, baskets and bases.
    pub(crate) fixtures: Vec<Piece>,
    pub(crate) strengths: BTreeMap<Cell, Strength>,
    pub(crate) marks: BTreeMap<Cell, Mark>,
    pub(crate) panels: Vec<Panel>,
    pub(crate) title: String,
    pub(crate) caption: Vec<String>,
}

/// A line of text beside the board, about one side or about the whole game.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Panel {
    /// The piece that stands for the side.
    pub emblem: Option<&'static Look>,
    pub text: String,
}

impl Scene {
    /// An empty board. The legend lists the pieces that the text board explains.
    pub fn new(layout: Layout, legend: &'static [&'static Look]) -> Self {
        Self {
            layout,
            controls: Controls::Cursor,
            legend,
            ground: Vec::new(),
            pieces: Vec::new(),
            fixtures: Vec::new(),
            strengths: BTreeMap::new(),
            marks: BTreeMap::new(),
            panels: Vec::new(),
            title: String::new(),
            caption: Vec::new(),
        }
    }

    /// Puts a piece on a cell.
    pub fn put(&mut self, cell: Cell, look: &'static Look) {
        self.pieces.push(Piece { cell, look });
    }

    /// Adds a line beside the board, such as a side's score, with the piece that stands for that side.
    pub fn panel(&mut self, emblem: Option<&'static Look>, text: String) {
        self.panels.push(Panel { emblem, text });
    }

    pub(crate) fn fix(&mut self, cell: Cell, look: &'static Look) {
        self.fixtures.push(Piece { cell, look });
    }

    pub(crate) fn lay_ground(&mut self, ground: impl Fn(Cell) -> Ground) {
        let (rows, columns) = self.layout.size();
        self.ground = Layout::Grid { rows, columns }.cells().map(ground).collect();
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

impl Ground {
    pub fn name(self) -> &'static str {
        match self {
            Self::Plain | Self::Special | Self::Grass => "plain",
            Self::Forest => "forest",
            Self::Hill => "hill",
            Self::Water => "water",
            Self::Mountain => "mountain",
        }
    }

    /// The movement that it takes to enter, unless it is impassable.
    pub fn cost(self) -> Option<u8> {
        match self {
            Self::Plain | Self::Special | Self::Grass => Some(1),
            Self::Forest => Some(2),
            Self::Hill => Some(3),
            Self::Water | Self::Mountain => None,
        }
    }
}

/// One thing that happens on the board. It marks the last move and animates the replay.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// A piece goes along these cells.
    Step(Vec<Cell>),
    /// A piece leaps along these cells.
    Jump(Vec<Cell>),
    /// A side's marker goes along these cells.
    Slide(Side, Vec<Cell>),
    /// A piece arrives from off the board.
    Appear(Cell),
    /// A piece leaves the board.
    Remove(Cell),
    /// Several pieces fall at once, each from the first cell to the second.
    Fall(Vec<(Cell, Cell)>),
    /// A ring turns by one slot.
    Turn {
        /// Its row.
        ring: u8,
        /// Which way.
        clockwise: bool,
    },
    /// Two pieces fight. A `Remove` follows.
    Combat {
        /// The attacker's cell, then the defender's.
        cells: [Cell; 2],
        /// What each adds to its die.
        values: [u8; 2],
        /// Each throw of their two dice. All but the last were ties.
        throws: Vec<[u8; 2]>,
    },
}

/// A whole game as it looked, for the replay page.
#[derive(Debug, Clone)]
pub struct Film {
    pub(crate) opening: Scene,
    pub(crate) reels: Vec<Reel>,
    /// How the game ended, if it has.
    pub(crate) ending: Option<Ending>,
}

/// One entry of a film.
#[derive(Debug, Clone)]
pub(crate) struct Reel {
    pub heading: String,
    pub notes: Vec<String>,
    /// Each action, with the scene once it is done.
    pub beats: Vec<(Action, Scene)>,
    pub last: Scene,
}

#[derive(Debug, Clone)]
pub(crate) struct Ending {
    pub headline: String,
    pub reason: String,
    /// For the person who made the film: whether they won. `None` for a draw.
    pub won: Option<bool>,
}
