//! Helpers for the games' tests.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::game::{Orders, Outcome, Phase, Position, Side};
use crate::log::Stream;
use crate::notation::Cell;

pub const FIRST_WINS: Option<Outcome> = Some(Outcome::Won(Side::First));
pub const SECOND_WINS: Option<Outcome> = Some(Outcome::Won(Side::Second));
pub const DRAW: Option<Outcome> = Some(Outcome::Draw);

pub fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

/// The cells of a list such as "A1 B2".
pub fn cells(names: &str) -> impl Iterator<Item = Cell> {
    names.split_whitespace().map(cell)
}

/// The real dice of a seed.
pub fn stream(seed: u64) -> Stream {
    Stream::open(&seed.to_be_bytes(), 1)
}

/// Fails unless `count` is within four standard deviations of what `chance` gives in so many trials.
#[track_caller]
pub fn assert_likely(count: u32, trials: u32, chance: f64) {
    let expected = f64::from(trials) * chance;
    let slack = 4.0 * (expected * (1.0 - chance)).sqrt();
    assert!((f64::from(count) - expected).abs() <= slack, "{count} of {trials}, and {expected} expected");
}

/// Questions and moves, in the words of the notation.
pub trait Probe {
    /// Plays turns that are parted by spaces.
    fn after(self, turns: &str) -> Self;
    /// Rolls, and checks that the game makes just these draws, each given as (bound, result).
    fn rolled(self, draws: &[(u32, u32)]) -> Self;
    /// Every legal order, parted by spaces.
    fn legal(&self) -> String;
    fn legal_from(&self, from: &str) -> String;
    /// What stands on a cell, or "empty".
    fn at(&self, name: &str) -> &'static str;
    /// The cells that hold this kind of piece, parted by spaces.
    fn holding(&self, piece: &str) -> String;
    fn fact(&self, key: &str) -> Value;
    /// Checks that the turn is refused, both from a log and as typed, with a message that holds `reason`.
    fn refuses(&self, turn: &str, reason: &str);
}

fn spaced<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}

impl Probe for Position {
    #[track_caller]
    fn after(mut self, turns: &str) -> Self {
        for turn in turns.split_whitespace() {
            self.play(turn).unwrap();
        }
        self
    }

    #[track_caller]
    fn rolled(mut self, draws: &[(u32, u32)]) -> Self {
        assert_eq!(self.phase(), Phase::Dice);
        let mut made = Vec::new();
        self.roll(&mut |bound| {
            let (_, result) = *draws.get(made.len()).expect("the game draws more often than scripted");
            made.push((bound, result));
            result
        });
        assert_eq!(made, draws);
        self
    }

    fn legal(&self) -> String {
        spaced(self.orders())
    }

    fn legal_from(&self, from: &str) -> String {
        spaced(Orders::starting_at(self.game(), cell(from)))
    }

    fn at(&self, name: &str) -> &'static str {
        self.scene().piece_at(cell(name)).map_or("empty", |look| look.name)
    }

    fn holding(&self, piece: &str) -> String {
        let board: BTreeMap<_, _> = self.scene().pieces.iter().map(|it| (it.cell, it.look.name)).collect();
        spaced(board.into_iter().filter(|(_, name)| *name == piece).map(|(cell, _)| cell))
    }

    fn fact(&self, key: &str) -> Value {
        self.game().facts().into_iter().find(|(name, _)| *name == key).unwrap().1
    }

    #[track_caller]
    fn refuses(&self, turn: &str, reason: &str) {
        for refusal in [self.clone().play(turn).unwrap_err(), self.resolve(turn).unwrap_err()] {
            assert!(refusal.to_string().contains(reason), "{turn} is refused with: {refusal}");
        }
    }
}
