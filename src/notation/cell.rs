use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::NotationError;

/// A place on a board: a row letter, then a column number. Cells sort in reading order. In JSON it is its name.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS), ts(type = "string"))]
pub struct Cell {
    /// A is 1, Z is 26 and AA is 27.
    pub row: u8,
    /// The first column is 1.
    pub column: u8,
}

impl Cell {
    /// The cell at a row and a column, both counted from 1.
    pub const fn new(row: u8, column: u8) -> Self {
        Self { row, column }
    }

    pub(crate) fn row_name(row: u8) -> String {
        let letter = |index: u8| char::from(b'A' + index);
        match row {
            0 => String::new(),
            1..=26 => letter(row - 1).to_string(),
            _ => [letter((row - 1) / 26 - 1), letter((row - 1) % 26)].iter().collect(),
        }
    }

    /// The cell so many rows and columns away. It may be off the board.
    pub(crate) fn offset(self, rows: i8, columns: i8) -> Self {
        Self::new(self.row.saturating_add_signed(rows), self.column.saturating_add_signed(columns))
    }

    /// Above, left, right and below, which is reading order. Some may be off the board.
    pub(crate) fn neighbours(self) -> [Self; 4] {
        [self.offset(-1, 0), self.offset(0, -1), self.offset(0, 1), self.offset(1, 0)]
    }

    pub(crate) fn steps_to(self, other: Self) -> u32 {
        u32::from(self.row.abs_diff(other.row)) + u32::from(self.column.abs_diff(other.column))
    }

    /// Takes one canonical cell off the front of `text`.
    #[inline]
    pub(super) fn take(text: &mut &[u8]) -> Option<Self> {
        let mut row = 0u8;
        while let [letter @ b'A'..=b'Z', rest @ ..] = *text {
            row = row.checked_mul(26)?.checked_add(letter - b'A' + 1)?;
            *text = rest;
        }
        if row == 0 || !matches!(text.first(), Some(b'1'..=b'9')) {
            return None;
        }
        let mut column = 0u8;
        while let [digit @ b'0'..=b'9', rest @ ..] = *text {
            column = column.checked_mul(10)?.checked_add(digit - b'0')?;
            *text = rest;
        }
        Some(Self { row, column })
    }
}

/// Reads a cell in any letter case.
impl FromStr for Cell {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let upper = text.to_ascii_uppercase();
        let mut rest = upper.as_bytes();
        Self::take(&mut rest).filter(|_| rest.is_empty()).ok_or_else(|| {
            NotationError::new(text, "is not a cell: write the row letter, then the column, like C2")
        })
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", Self::row_name(self.row), self.column)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Cell {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
