//! The hexagon as a set of bits: a cell is bit `11 * (row - 1) + column - 1`.
//!
//! A step that wraps round the end of a row lands on a corner that the hexagon lacks, so masking with
//! [`BOARD`] after each single step is enough.

use crate::notation::Cell;
use crate::scene::{Layout, Side};

pub const LAYOUT: Layout = Layout::Hexagon { edge: 6 };
pub const BOARD: u128 = block(1, 11);
/// Row A and column 1, then row K and column 11: where each side's men are crowned.
pub const FAR_EDGE: [u128; 2] = [BOARD & !block(2, 11), BOARD & !block(1, 10)];
/// The three directions towards A1, which are white's forward, then the three towards K11.
pub const DIRECTIONS: [i32; 6] = [-12, -11, -1, 1, 11, 12];

/// The cells whose row and column both lie from `first` to `last`.
pub const fn block(first: u32, last: u32) -> u128 {
    let (mut cells, mut index) = (0, 0);
    while index < 121 {
        let (row, column): (u32, u32) = (index / 11 + 1, index % 11 + 1);
        if first <= row && row <= last && first <= column && column <= last && row.abs_diff(column) <= 5 {
            cells |= 1 << index;
        }
        index += 1;
    }
    cells
}

pub fn forward(side: Side) -> &'static [i32] {
    &DIRECTIONS[3 * side.index()..][..3]
}

#[inline]
pub fn shift(cells: u128, direction: i32) -> u128 {
    BOARD & if direction > 0 { cells << direction } else { cells >> -direction }
}

/// Empty for a cell that is off the board.
#[inline]
pub fn bit(cell: Cell) -> u128 {
    if LAYOUT.contains(cell) { 1 << (11 * (cell.row - 1) + cell.column - 1) } else { 0 }
}

#[inline]
pub fn cell_at(index: u32) -> Cell {
    Cell::new((index / 11 + 1) as u8, (index % 11 + 1) as u8)
}

/// How many steps lie between two cells.
pub fn distance(from: Cell, to: Cell) -> i32 {
    let (rows, columns) =
        (i32::from(to.row) - i32::from(from.row), i32::from(to.column) - i32::from(from.column));
    rows.abs().max(columns.abs()).max((rows - columns).abs())
}

/// The cells strictly between two that lie on one line, or `None` if they do not.
pub fn between(from: Cell, to: Cell) -> Option<impl Iterator<Item = Cell> + Clone> {
    let (rows, columns) = (to.row as i8 - from.row as i8, to.column as i8 - from.column as i8);
    (rows == 0 || columns == 0 || rows == columns).then(|| {
        (1..rows.abs().max(columns.abs())).map(move |n| from.offset(n * rows.signum(), n * columns.signum()))
    })
}
