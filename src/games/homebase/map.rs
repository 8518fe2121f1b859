//! The maps. Each is two text files, whose letters `docs/rules/homebase.md` explains.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::OnceLock;

use super::units::{Kind, Unit};
use crate::notation::Cell;
use crate::scene::{Ground, Layout, Side};

macro_rules! files {
    ($folder:literal, $name:literal) => {
        (
            include_str!(concat!($folder, $name, ".terrain.txt")),
            include_str!(concat!($folder, $name, ".units.txt")),
        )
    };
}
macro_rules! maps {
    ($($name:literal),*) => {
        pub const NAMES: &[&str] = &[$($name),*];
        /// The classic rules' maps.
        pub static LARGE: Atlas = Atlas::of([$(files!("maps/", $name)),*]);
        /// The postal rules' maps.
        pub static SMALL: Atlas = Atlas::of([$(files!("maps/postal/", $name)),*]);
    };
}
maps!("plains", "rivers", "passes");

/// A map for each of the [`NAMES`], which is parsed when it is first played.
pub struct Atlas {
    /// The terrain and the units.
    pub files: [(&'static str, &'static str); NAMES.len()],
    parsed: [OnceLock<Box<Map>>; NAMES.len()],
}

impl Atlas {
    const fn of(files: [(&'static str, &'static str); NAMES.len()]) -> Self {
        Self { files, parsed: [const { OnceLock::new() }; NAMES.len()] }
    }

    pub fn named(&self, name: &str) -> &Map {
        let number = NAMES.iter().position(|known| *known == name).expect("the option lists the maps' names");
        let (terrain, units) = self.files[number];
        self.parsed[number].get_or_init(|| Box::new(Map::parse(terrain, units)))
    }
}

/// Tables are indexed by `STRIDE * row + column`, which leaves an impassable border round the map.
const STRIDE: usize = 32;
pub const CELLS: usize = STRIDE * STRIDE;
/// The cost of a cell that cannot be entered. No unit has this much movement.
pub const IMPASSABLE: u8 = 100;
/// The movement that it takes to enter a cell. Water and mountains cannot be entered.
pub const COSTS: &[(Ground, u8)] = &[(Ground::Grass, 1), (Ground::Forest, 2), (Ground::Hill, 3)];

fn cost_of(ground: Ground) -> u8 {
    COSTS.iter().find(|(listed, _)| *listed == ground).map_or(IMPASSABLE, |&(_, cost)| cost)
}

#[inline]
pub fn index(cell: Cell) -> usize {
    STRIDE * usize::from(cell.row) + usize::from(cell.column)
}

#[inline]
pub fn cell_at(index: usize) -> Cell {
    Cell::new((index / STRIDE) as u8, (index % STRIDE) as u8)
}

/// Above, left, right and below.
#[inline]
pub fn beside(index: usize) -> [usize; 4] {
    [index - STRIDE, index - 1, index + 1, index + STRIDE]
}

pub struct Map {
    pub layout: Layout,
    pub bases: [Cell; 2],
    pub units: Vec<Unit>,
    pub costs: [u8; CELLS],
    /// For the bot, which works them out when it first needs them.
    pub flanking_prices: [OnceLock<Vec<u16>>; 2],
    ground: [Ground; CELLS],
    ways: [OnceLock<Vec<u16>>; 2],
}

fn letters(file: &str) -> impl Iterator<Item = (Cell, u8)> {
    (1..).zip(file.lines()).flat_map(|(row, line)| {
        (1..).zip(line.bytes()).map(move |(column, letter)| (Cell::new(row, column), letter))
    })
}

fn side_of(letter: u8) -> Side {
    if letter.is_ascii_uppercase() { Side::First } else { Side::Second }
}

impl Map {
    pub fn parse(terrain: &str, units: &str) -> Self {
        let mut ground = [Ground::Water; CELLS];
        let mut bases = [Cell::default(); 2];
        let mut last = Cell::default();
        for (cell, letter) in letters(terrain) {
            ground[index(cell)] = match letter {
                b'%' => Ground::Forest,
                b'^' => Ground::Hill,
                b'~' => Ground::Water,
                b'#' => Ground::Mountain,
                _ => Ground::Grass,
            };
            if letter.eq_ignore_ascii_case(&b'H') {
                bases[side_of(letter).index()] = cell;
            }
            last = cell;
        }
        assert!(usize::from(last.row.max(last.column)) < STRIDE - 1, "a map needs room for its border");
        let units = letters(units)
            .filter_map(|(cell, letter)| Some(Unit::new(side_of(letter), Kind::of_letter(letter)?, cell)));
        Self {
            layout: Layout::Grid { rows: last.row, columns: last.column },
            bases,
            units: units.collect(),
            costs: ground.map(cost_of),
            flanking_prices: Default::default(),
            ground,
            ways: Default::default(),
        }
    }

    pub fn ground(&self, cell: Cell) -> Ground {
        self.ground[index(cell)]
    }

    pub fn cost(&self, cell: Cell) -> u8 {
        self.costs[index(cell)]
    }

    /// From each cell, the cost of the cheapest way to a side's base, by terrain alone.
    pub fn way_to_base(&self, side: Side) -> &[u16] {
        self.ways[side.index()].get_or_init(|| self.ways_to(self.bases[side.index()], |_| false))
    }

    /// The same from one cell.
    pub fn distance_to_base(&self, from: Cell, side: Side) -> u16 {
        self.way_to_base(side)[index(from)]
    }

    /// From each cell, the cost of the cheapest way onto `goal` that crosses no barred cell, or `u16::MAX`.
    pub fn ways_to(&self, goal: Cell, is_barred: impl Fn(usize) -> bool) -> Vec<u16> {
        self.priced_ways_to(goal, |at| self.costs[at].into(), is_barred)
    }

    /// As [`Self::ways_to`], with another price for entering each cell.
    pub fn priced_ways_to(
        &self,
        goal: Cell,
        price: impl Fn(usize) -> u16,
        is_barred: impl Fn(usize) -> bool,
    ) -> Vec<u16> {
        let mut costs = vec![u16::MAX; CELLS];
        let mut queue = BinaryHeap::from([Reverse((0, index(goal)))]);
        while let Some(Reverse((cost, at))) = queue.pop() {
            for from in beside(at) {
                let through = cost + price(at);
                if self.costs[from] != IMPASSABLE && through < costs[from] && !is_barred(from) {
                    costs[from] = through;
                    queue.push(Reverse((through, from)));
                }
            }
        }
        costs[index(goal)] = 0;
        costs
    }
}
