//! Where cells lie. A piece fits a square of 100 units round its cell's centre.

use std::f64::consts::TAU;

use crate::notation::Cell;
use crate::scene::{Layout, Scene};

pub const SQUARE: f64 = 100.0;
/// From a hexagon's centre to a corner, and to the middle of an edge.
pub const HEXAGON: (f64, f64) = (66.0, 57.0);
pub const RING_WIDTH: f64 = 94.0;
/// The margin of a grid, which holds its coordinates.
pub const RULER: f64 = 68.0;
/// The gap between the first ring and the fixtures outside it, which holds the slot numbers.
const SLOT_NUMBERS: f64 = 68.0;

/// The rectangle that holds a board with its coordinates.
#[derive(Debug, Clone, Copy)]
pub struct Bounds {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
}

pub fn bounds(layout: Layout) -> Bounds {
    let (rows, columns) = layout.size();
    let [rows, columns] = [rows, columns].map(f64::from);
    let centred = |width: f64, top, height| Bounds { left: -width / 2.0, top, width, height };
    match layout {
        Layout::Grid { .. } => Bounds {
            left: -RULER,
            top: -RULER,
            width: columns * SQUARE + 2.0 * RULER,
            height: rows * SQUARE + 2.0 * RULER,
        },
        Layout::Hexagon { .. } => centred(
            (1.5 * columns + 0.5) * HEXAGON.0 + 48.0,
            -HEXAGON.1 - 14.0,
            2.0 * rows * HEXAGON.1 + 48.0,
        ),
        Layout::Rings { .. } => {
            let reach = radius(layout, 0) + SQUARE / 2.0 + 6.0;
            centred(2.0 * reach, -reach, 2.0 * reach)
        }
    }
}

/// As [`bounds`], less the blank sides of a small grid, which a phone has no room for.
pub fn close_bounds(layout: Layout) -> Bounds {
    let area = bounds(layout);
    match layout {
        Layout::Grid { .. } if !is_map(layout) => {
            Bounds { left: area.left + 14.0, width: area.width - 62.0, ..area }
        }
        _ => area,
    }
}

/// A part of a map, of a size that can be read on a phone, with these two cells near its middle.
pub fn bounds_around(plane: Plane, cells: [Cell; 2]) -> Bounds {
    const CELLS: [f64; 2] = [9.0, 8.0];
    let [one, other] = cells.map(|cell| plane.centre(cell));
    let (rows, columns) = plane.layout.size();
    let start = |middle: f64, shown: f64, all: u8| {
        SQUARE * (middle / SQUARE - shown / 2.0).round().min(f64::from(all) - shown).max(0.0)
    };
    Bounds {
        left: start(one.0.midpoint(other.0), CELLS[0], columns),
        top: start(one.1.midpoint(other.1), CELLS[1], rows),
        width: CELLS[0] * SQUARE,
        height: CELLS[1] * SQUARE,
    }
}

/// Whether a grid is too large to take in at once, so that the page scrolls it.
pub fn is_map(layout: Layout) -> bool {
    matches!(layout, Layout::Grid { rows, columns } if rows.max(columns) > 12)
}

/// A board as it lies before its viewer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Plane {
    pub layout: Layout,
    /// Turned by half, as the other side sees it.
    pub flipped: bool,
}

impl Plane {
    pub fn of(scene: &Scene) -> Self {
        Self { layout: scene.layout, flipped: scene.flipped }
    }

    fn place_of(self, cell: Cell) -> Cell {
        if self.flipped { self.layout.opposite(cell) } else { cell }
    }

    /// Rings are centred on the origin. The cell may be off the board.
    pub fn centre(self, cell: Cell) -> (f64, f64) {
        let place = self.place_of(cell);
        let [row, column] = [place.row, place.column].map(f64::from);
        match self.layout {
            Layout::Grid { .. } => ((column - 0.5) * SQUARE, (row - 0.5) * SQUARE),
            Layout::Hexagon { .. } => ((column - row) * 1.5 * HEXAGON.0, (row + column - 2.0) * HEXAGON.1),
            Layout::Rings { .. } => polar(radius(self.layout, cell.row), self.bearing(cell.column.into())),
        }
    }

    /// How far a fixture is turned, in degrees, so that it faces the same way at every slot of a ring.
    pub fn tilt(self, cell: Cell) -> f64 {
        if matches!(self.layout, Layout::Rings { .. }) { self.bearing(cell.column.into()) } else { 0.0 }
    }

    /// Degrees clockwise from the top. `slot` may lie between two slots.
    pub fn bearing(self, slot: f64) -> f64 {
        let first = self.place_of(Cell::new(1, 1)).column;
        (slot + f64::from(first) - 2.0) * slot_angle(self.layout)
    }
}

/// To the middle of a ring. The last ring is long enough for a piece in every slot.
pub fn radius(layout: Layout, row: u8) -> f64 {
    let (rings, slots) = layout.size();
    let innermost = (f64::from(slots) * 106.0 / TAU).max(2.0 * RING_WIDTH);
    let gap = if row == 0 { SLOT_NUMBERS } else { 0.0 };
    innermost + (f64::from(rings) - f64::from(row)) * RING_WIDTH + gap
}

/// The degrees from one slot of a ring to the next.
pub fn slot_angle(layout: Layout) -> f64 {
    360.0 / f64::from(layout.size().1.max(1))
}

pub fn polar(radius: f64, bearing: f64) -> (f64, f64) {
    let (sine, cosine) = bearing.to_radians().sin_cos();
    (radius * sine, -radius * cosine)
}
