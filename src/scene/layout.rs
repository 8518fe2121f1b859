use crate::notation::Cell;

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

    /// Where half a turn of the board takes a cell. Rings with an odd number of slots have no such turn, and stay.
    pub(crate) fn opposite(self, cell: Cell) -> Cell {
        let (rows, columns) = self.size();
        let half = columns / 2;
        match self {
            Self::Rings { .. } if columns % 2 == 1 => cell,
            Self::Rings { .. } if cell.column > half => Cell::new(cell.row, cell.column - half),
            Self::Rings { .. } => Cell::new(cell.row, cell.column + half),
            _ => {
                let mirrored = |index: u8, last: u8| last.saturating_add(1).saturating_sub(index);
                Cell::new(mirrored(cell.row, rows), mirrored(cell.column, columns))
            }
        }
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

impl Ground {
    /// Whether it is part of a map's landscape, and not a plain board's cell.
    pub fn is_terrain(self) -> bool {
        !matches!(self, Self::Plain | Self::Special)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Plain | Self::Special | Self::Grass => "plain",
            Self::Forest => "forest",
            Self::Hill => "hill",
            Self::Water => "water",
            Self::Mountain => "mountain",
        }
    }
}
