//! What a verdict is made from: the signatures, and what a player knows of their own game.

use std::collections::BTreeMap;

use super::branch::Branch;
use crate::game::{Outcome, Side};
use crate::log::{Hash, Seat};
use crate::referee::{Evidence, ForkKind, Match};

/// A player of the game. They count as having signed their choice of branch, as their next message will.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Insider<'a> {
    pub seat: Seat,
    /// The log that has stood for them until now.
    pub held: &'a Match,
    /// The result that it has had for them. Only a better one can take its place.
    pub result: Option<Outcome>,
}

/// What has become of a request for a take-back.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fate {
    /// Nothing shows that the decider has taken it up, so the old branch stands.
    Asked,
    /// The decider's answers to it may be conditional moves that the asker has put there.
    Undecided,
    /// The decider has taken it up, and the new branch stands.
    Agreed,
    /// The old branch had ended, and stands.
    Overtaken,
    /// The consent came too late, or two endings have crossed.
    Disputed(ForkKind),
}

/// By the head of a request's entry, and the head of the entry that it would replace.
pub(super) type Fates = BTreeMap<(Hash, Hash), Fate>;

/// The higher, the better for this side. No result at all comes last.
pub(crate) fn worth(outcome: Option<Outcome>, side: Side) -> u8 {
    match outcome {
        None => 0,
        Some(Outcome::Won(winner)) if winner != side => 1,
        Some(Outcome::Draw | Outcome::Finished) => 2,
        Some(Outcome::Won(_)) => 3,
    }
}

/// A verdict in the making.
pub(super) struct Judge<'a> {
    pub evidence: &'a Evidence,
    pub insider: Option<Insider<'a>>,
    pub fates: Fates,
}

impl Judge<'_> {
    pub fn is_insider(&self, seat: Seat) -> bool {
        self.insider.is_some_and(|insider| insider.seat == seat)
    }

    /// Up to which entry this seat has said that it plays this log.
    pub fn chosen_through(&self, seat: Seat, tip: &Match) -> usize {
        let known =
            self.insider.filter(|insider| insider.seat == seat).map(|Insider { held, result, .. }| {
                held.entries_played_by(seat, result.is_some()).min(held.log.entries_shared_with(&tip.log))
            });
        tip.chosen_through(seat).max(known.unwrap_or(0))
    }

    /// Whether this log's ending counts. A player must reckon with its being shown without the rider that makes it the
    /// opponent's request.
    pub fn could_count(&self, tip: &Match) -> bool {
        tip.ending_counts_given(
            |seat| if self.is_insider(seat) { usize::MAX } else { tip.chosen_through(seat) },
        )
    }

    /// Whether this seat has said that it plays this branch, at least up to that entry.
    pub fn has_chosen(&self, seat: Seat, branch: &Branch, entry: usize) -> bool {
        branch.tips.iter().any(|tip| self.chosen_through(seat, tip) >= entry.max(1))
    }

    pub fn has_chosen_ending(&self, seat: Seat, branch: &Branch) -> bool {
        branch.ending().is_some() && self.chosen_through(seat, branch.tip) == branch.entries()
    }

    /// Whether this seat has a later entry in the branch that no known line accounts for.
    pub fn has_answered(&self, seat: Seat, branch: &Branch, entry: usize) -> bool {
        branch.tips.iter().any(|tip| self.evidence.promises().has_free_entry_after(&tip.log, seat, entry))
    }
}
