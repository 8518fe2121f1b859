//! All that is known to have been signed in one game. It is a set: the order in which logs are added leaves no trace.

use super::outcome::Ruling;
use super::{Match, Promises};
use crate::log::Log;

/// The tip of each branch of one game, with every rider that any of its logs has carried.
#[derive(Debug, Clone, Default)]
pub(crate) struct Evidence {
    /// By their heads. None holds another.
    tips: Vec<Match>,
    /// These bear on every branch, so they are kept once.
    promises: Promises,
}

impl Evidence {
    /// The logs must be of one game.
    pub fn of<'a>(logs: impl IntoIterator<Item = &'a Match>) -> Self {
        let mut evidence = Self::default();
        logs.into_iter().for_each(|log| evidence.add(log));
        evidence
    }

    pub fn add(&mut self, log: &Match) {
        let mut new = Match { ruling: Ruling::None, ..log.clone() };
        self.promises.adopt(&std::mem::take(&mut new.riders.promises));
        self.tips.iter().for_each(|tip| new.adopt_riders(tip));
        self.tips.iter_mut().for_each(|tip| tip.adopt_riders(&new));
        if !self.holds(&new.log) {
            self.tips.retain(|tip| !new.log.holds(&tip.log));
            let place = self.tips.partition_point(|tip| tip.log.head() < new.log.head());
            self.tips.insert(place, new);
        }
    }

    pub fn absorb(&mut self, other: &Self) {
        self.promises.adopt(&other.promises);
        other.tips.iter().for_each(|tip| self.add(tip));
    }

    /// Drops the branch that ends with this log.
    pub fn remove(&mut self, log: &Log) {
        self.tips.retain(|tip| tip.log.head() != log.head());
    }

    /// Whether a branch holds all of this log.
    pub fn holds(&self, log: &Log) -> bool {
        self.tips.iter().any(|tip| tip.log.holds(log))
    }

    /// They lack their lines, which [`Self::with_riders`] adds.
    pub fn tips(&self) -> &[Match] {
        &self.tips
    }

    pub fn promises(&self) -> &Promises {
        &self.promises
    }

    /// A log with every known rider that bears on it.
    pub fn with_riders(&self, log: &Match) -> Match {
        let mut game = log.clone();
        self.tips.iter().for_each(|tip| game.adopt_riders(tip));
        game.adopt_promises(&self.promises);
        game
    }
}
