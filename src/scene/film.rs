use std::fmt::Debug;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use super::{Scene, Side};
use crate::notation::Cell;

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
    /// The board before the first turn, once it has been dealt.
    pub(crate) opening: Scene,
    /// Who is to move then.
    pub(crate) status: String,
    pub(crate) footage: Arc<dyn Footage>,
    /// How the game ended, if it has.
    pub(crate) ending: Option<Ending>,
}

impl Film {
    /// The same game, seen from the other side.
    pub fn flipped(self) -> Self {
        Self { opening: self.opening.flipped(), ..self }
    }

    pub(crate) fn reels(&self) -> impl Iterator<Item = Reel> {
        self.footage.reels()
    }
}

/// Makes each turn's scenes when they are asked for. Those of a long war would fill hundreds of megabytes.
pub(crate) trait Footage: Debug + Send + Sync + RefUnwindSafe {
    fn reels(&self) -> Box<dyn Iterator<Item = Reel> + '_>;
}

/// One turn of a film.
#[derive(Debug, Clone)]
pub(crate) struct Reel {
    pub heading: String,
    pub notes: Vec<String>,
    /// Who is to move after it.
    pub status: String,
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
