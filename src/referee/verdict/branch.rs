//! One side of a fork, and what its signatures prove.

use crate::game::Outcome;
use crate::log::{MOST_ANSWERS, Seat};
use crate::referee::Match;

/// All that goes on from one entry of a fork.
#[derive(Debug, Clone)]
pub(super) struct Branch<'a> {
    /// Of its tips, the one that stands.
    pub tip: &'a Match,
    /// That tip's result, if it counts.
    pub outcome: Option<Outcome>,
    pub tips: Vec<&'a Match>,
}

impl<'a> Branch<'a> {
    /// A move that is only asked for ends no game, unless it loses it: no one needs to agree to a win.
    pub fn alone(tip: &'a Match) -> Self {
        let decider = tip.log.side_of(tip.log.last_seat().other());
        let counts = |outcome: &Outcome| {
            tip.undecided_takeback().is_none()
                || *outcome == Outcome::Won(decider)
                || tip.resigners().next().is_some()
        };
        Self { tip, outcome: tip.outcome().filter(counts), tips: vec![tip] }
    }

    pub fn entries(&self) -> usize {
        self.tip.log.entries().len()
    }

    /// Its result, if its own entries have brought that about, and not just a resignation that holds on any branch.
    pub fn own_ending(&self) -> Option<Outcome> {
        self.outcome.filter(|_| self.tip.is_complete())
    }

    pub fn is_won_by(&self, seat: Seat) -> bool {
        self.outcome == Some(Outcome::Won(self.tip.log.side_of(seat)))
    }

    pub fn has_entry_after(&self, seat: Seat, entry: usize) -> bool {
        self.tips.iter().any(|tip| tip.log.has_entry_after(seat, entry))
    }

    /// Whether this seat has signed more after an entry than its conditional moves could account for.
    pub fn has_surely_played_after(&self, seat: Seat, entry: usize) -> bool {
        self.tips.iter().any(|tip| {
            let own = || (entry..tip.log.entries().len()).filter(|&index| tip.log.seat_of(index) == seat);
            own().nth(MOST_ANSWERS).is_some() || own().any(|index| !tip.could_be_promised(index))
        })
    }

    /// Whether the opponent has agreed to this branch's entry in place of any other.
    pub fn has_consent(&self, entry: usize) -> bool {
        self.tips.iter().any(|tip| tip.takebacks_at(entry).any(|takeback| takeback.consent.is_some()))
    }

    /// Whether this branch's entry asks for the place of the other's.
    pub fn asks_to_replace(&self, old: &Self, entry: usize) -> bool {
        let replaced = entry.checked_sub(1).and_then(|index| old.tip.log.entry(index));
        let asks = |tip: &&Match| tip.takebacks_at(entry).any(|it| Some(&it.old) == replaced.as_ref());
        self.tips.iter().any(asks)
    }
}
