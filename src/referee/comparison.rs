//! How two logs of a game stand to each other, which is the verdict on those two alone.

use super::{Evidence, Fork, Match, Placing};
use crate::log::Relation;

/// How one verified log, with its riders, stands to another.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Comparison {
    /// They belong to different games.
    Unrelated,
    /// They hold the same entries.
    Same,
    /// This one holds all of the other, and more.
    Extends,
    /// The other holds all of this one, and more.
    Older,
    /// This branch takes the place of the other: the opponent has consented, or has played on it.
    Replaces {
        /// Where the branches part, counted from 1.
        entry: usize,
    },
    /// The other branch takes the place of this one.
    Replaced {
        /// Where the branches part, counted from 1.
        entry: usize,
    },
    /// This branch asks to take the place of the other, which stands: there is no consent, or it had ended.
    Requests {
        /// Where the branches part, counted from 1.
        entry: usize,
    },
    /// The other branch asks to take the place of this one, which stands.
    Requested {
        /// Where the branches part, counted from 1.
        entry: usize,
    },
    /// They differ, and nothing explains it.
    Forks(Fork),
}

impl Match {
    /// How this log stands to `other`, in the light of the riders of both.
    #[doc(hidden)]
    pub fn compare(&self, other: &Self) -> Comparison {
        match self.log.relation_to(&other.log) {
            Relation::Unrelated => return Comparison::Unrelated,
            Relation::Same => return Comparison::Same,
            _ => {}
        }
        let (standing, verdict) = Evidence::of([self, other]).judge(None);
        let stands = standing.log.head() == self.log.head();
        match (verdict.place(self, other), verdict.dispute) {
            (Placing::Forks(fork), _) | (_, Some(fork)) => Comparison::Forks(fork),
            (Placing::Request { entry, .. }, _) if stands => Comparison::Replaces { entry },
            (Placing::Request { entry, .. }, _) => Comparison::Requests { entry },
            (Placing::TakenBack { entry }, _) if stands => Comparison::Requested { entry },
            (Placing::TakenBack { entry }, _) => Comparison::Replaced { entry },
            _ if stands => Comparison::Extends,
            _ => Comparison::Older,
        }
    }
}
