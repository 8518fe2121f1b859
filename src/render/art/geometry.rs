//! Where cells lie. A piece fits a square of 100 units round its cell's centre.

use std::f64::consts::TAU;

use crate::notation::Cell;
use crate::scene::Layout;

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
    let (rows, columns) = (f64::from(rows), f64::from(columns));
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

/// Rings are centred on the origin. The cell may be off the board.
pub fn centre(layout: Layout, cell: Cell) -> (f64, f64) {
    let (row, column) = (f64::from(cell.row), f64::from(cell.column));
    match layout {
        Layout::Grid { .. } => ((column - 0.5) * SQUARE, (row - 0.5) * SQUARE),
        Layout::Hexagon { .. } => ((column - row) * 1.5 * HEXAGON.0, (row + column - 2.0) * HEXAGON.1),
        Layout::Rings { .. } => polar(radius(layout, cell.row), bearing(layout, column)),
    }
}

/// How far a fixture is turned, in degrees, so that it faces the same way at every slot of a ring.
pub fn tilt(layout: Layout, cell: Cell) -> f64 {
    if matches!(layout, Layout::Rings { .. }) { bearing(layout, cell.column.into()) } else { 0.0 }
}

/// To the middle of a ring. The last ring is long enough for a piece in every slot.
pub fn radius(layout: Layout, row: u8) -> f64 {
    let (rings, slots) = layout.size();
    let innermost = (f64::from(slots) * 106.0 / TAU).max(2.0 * RING_WIDTH);
    let gap = if row == 0 { SLOT_NUMBERS } else { 0.0 };
    innermost + (f64::from(rings) - f64::from(row)) * RING_WIDTH + gap
}

/// Degrees clockwise from the top. `slot` may lie between two slots.
pub fn bearing(layout: Layout, slot: f64) -> f64 {
    (slot - 1.0) * 360.0 / f64::from(layout.size().1.max(1))
}

pub fn polar(radius: f64, bearing: f64) -> (f64, f64) {
    let (sine, cosine) = bearing.to_radians().sin_cos();
    (radius * sine, -radius * cosine)
}
