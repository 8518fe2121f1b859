//! A move, and the ways to write it.

use std::fmt;

use super::{RINGS, cell};
use crate::notation::{Cell, Path};

/// The slots that a ring's top can go to.
const CLOCKWISE: u8 = 5;
const COUNTER_CLOCKWISE: u8 = 13;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct QuarterTurn {
    pub ring: usize,
    pub clockwise: bool,
}

impl QuarterTurn {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..RINGS).flat_map(|ring| [true, false].map(|clockwise| Self { ring, clockwise }))
    }

    pub fn of(path: &Path) -> Self {
        Self { ring: usize::from(path.start().row - 1), clockwise: path.end().column == CLOCKWISE }
    }

    /// Reads a ring and a direction in either order, such as "Bcw", "b ccw" or "clockwise b".
    pub fn typed(phrase: &str) -> Option<Self> {
        // Only the capital and the small letters tell ring C clockwise from a direction with no ring.
        if phrase.eq_ignore_ascii_case("ccw") && phrase != "Ccw" {
            return None;
        }
        let phrase = phrase.to_ascii_lowercase();
        let words: Vec<&str> = phrase.split(' ').collect();
        let (ring, direction) = match words[..] {
            [word] if word.ends_with("cw") => {
                word.split_at_checked(1).map(|(ring, way)| (ring, way.to_owned()))?
            }
            [ring, ref direction @ ..] | [ref direction @ .., ring] if ring.len() == 1 => {
                (ring, direction.concat())
            }
            _ => return None,
        };
        let clockwise = match direction.as_str() {
            "cw" | "clockwise" => true,
            "ccw" | "counterclockwise" | "anticlockwise" => false,
            _ => return None,
        };
        Some(Self { ring: "abcd".find(ring)?, clockwise })
    }

    /// From the ring's top to where that goes.
    pub fn path(self) -> Path {
        let top_goes_to = if self.clockwise { CLOCKWISE } else { COUNTER_CLOCKWISE };
        Path::at(cell(self.ring, 1)).to(cell(self.ring, top_goes_to))
    }

    pub fn reversed(self) -> Self {
        Self { clockwise: !self.clockwise, ..self }
    }
}

impl fmt::Display for QuarterTurn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let way = if self.clockwise { "clockwise" } else { "counter-clockwise" };
        write!(f, "ring {} {way}", Cell::row_name(self.ring as u8 + 1))
    }
}
