//! One side of a place where logs part, and what its signatures prove.

use crate::game::Outcome;
use crate::log::Seat;
use crate::referee::{Fork, Match};

/// All that goes on from one entry.
#[derive(Debug, Clone)]
pub(super) struct Branch<'a> {
    /// Of its tips, the one that stands.
    pub tip: &'a Match,
    /// Whether an ending in that tip's entries counts.
    pub counts: bool,
    /// A fork on the way to that tip. One in a branch that does not stand accuses no one, since a player's export
    /// explains only their own branch.
    pub dispute: Option<Fork>,
    pub tips: Vec<&'a Match>,
}

impl Branch<'_> {
    pub fn entries(&self) -> usize {
        self.tip.log.entries().len()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.tip.outcome_if(self.counts)
    }

    /// Its result, if its own entries have brought that about, and not just a resignation that holds on any branch.
    pub fn ending(&self) -> Option<Outcome> {
        self.outcome().filter(|_| self.counts && self.tip.is_complete())
    }

    pub(crate) fn is_won_by(&self, seat: Seat) -> bool {
        self.ending() == Some(Outcome::Won(self.tip.log.side_of(seat)))
    }

    pub(crate) fn is_ended_by(&self, seat: Seat) -> bool {
        self.ending().is_some() && self.tip.log.last_seat() == seat
    }

    /// Whether this seat has signed its own loss. An honest player never promises or asks for one, so it was played.
    pub(crate) fn is_given_up_by(&self, seat: Seat) -> bool {
        self.is_ended_by(seat) && self.is_won_by(seat.other())
    }

    pub(crate) fn has_entry_after(&self, seat: Seat, entry: usize) -> bool {
        self.tips.iter().any(|tip| tip.log.has_entry_after(seat, entry))
    }

    pub(crate) fn has_surely_played_after(&self, seat: Seat, entry: usize) -> bool {
        self.tips.iter().any(|tip| tip.has_surely_played_after(seat, entry))
    }

    /// Whether the opponent has agreed to this branch's entry in place of any other.
    pub(crate) fn has_consent(&self, entry: usize) -> bool {
        self.tips.iter().any(|tip| tip.takebacks_at(entry).any(|takeback| takeback.consent.is_some()))
    }

    pub(crate) fn says_it_stays(&self, seat: Seat, entry: usize) -> bool {
        self.tips.iter().any(|tip| tip.says_it_stays(seat, entry))
    }

    /// Whether the signer of this branch's entry has called it a request for the place of the other's.
    pub(crate) fn asks_to_replace(&self, old: &Self, entry: usize) -> bool {
        let Some(index) = entry.checked_sub(1) else { return false };
        let Some(replaced) = old.tip.log.entry(index) else { return false };
        let names_it = |tip: &&Match| tip.takebacks_at(entry).any(|takeback| takeback.old == replaced);
        let is_explained =
            old.says_it_stays(old.tip.log.seat_of(index), entry) && self.tip.can_replace(entry, &replaced);
        // A finished game has no move left to take back.
        let had_ended = old.entries() == entry && old.tip.is_complete();
        !had_ended && (is_explained || self.tips.iter().any(names_it))
    }

    /// Of several forks it keeps the first that names a player.
    pub(crate) fn disputed_by(mut self, fork: Fork) -> Self {
        let precedence = |fork: &Fork| (fork.signer.is_none(), fork.entry);
        self.dispute = self.dispute.into_iter().chain([fork]).min_by_key(precedence);
        self
    }
}
