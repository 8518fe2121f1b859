//! Cells in JSON, by the names that players know.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};

use crate::notation::Cell;

pub fn serialize<S: Serializer>(cell: &Cell, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(cell)
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Cell, D::Error> {
    String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
}

pub fn optional<S: Serializer>(cell: &Option<Cell>, serializer: S) -> Result<S::Ok, S::Error> {
    match cell {
        Some(cell) => serialize(cell, serializer),
        None => serializer.serialize_none(),
    }
}

pub fn list<S: Serializer>(cells: &[Cell], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(cells.iter().map(Cell::to_string))
}
