//! The result that counts. Everything that shows or scores a game asks [`Match::outcome`].

use super::Match;
use crate::game::{Outcome, Side};
use crate::log::{MOST_ANSWERS, Seat, Takeback};

/// What the other logs of its game have shown about one.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Ruling {
    /// It has not been judged beside any.
    #[default]
    None,
    /// Whether an ending in its entries counts. A resignation out of turn always does.
    EndingCounts(bool),
    /// Its guest did not get the seat.
    NoGame,
}

impl Match {
    pub(crate) fn outcome(&self) -> Option<Outcome> {
        if self.ruling == Ruling::NoGame { None } else { self.outcome_if(self.ending_counts()) }
    }

    pub(crate) fn outcome_if(&self, ending_counts: bool) -> Option<Outcome> {
        match self.resigned_sides_if(ending_counts)[..] {
            [] => self.replay.position.outcome().filter(|_| ending_counts && self.is_complete()),
            [side] => Some(Outcome::Won(side.other())),
            _ => Some(Outcome::Draw),
        }
    }

    /// Whether its entries have ended the game, whatever its riders say.
    pub(crate) fn is_complete(&self) -> bool {
        self.replay.awaits().is_none()
    }

    /// Whether it stops, and yet has no result.
    pub(crate) fn is_unsettled(&self) -> bool {
        self.to_move().is_none() && self.outcome().is_none()
    }

    /// The sides whose resignation out of turn decides the game.
    pub(crate) fn resigned_sides(&self) -> Vec<Side> {
        self.resigned_sides_if(self.ending_counts())
    }

    /// An ending that the opponent signed comes first.
    fn resigned_sides_if(&self, ending_counts: bool) -> Vec<Side> {
        let decides = |seat: &Seat| !(ending_counts && self.is_complete()) || *seat == self.log.last_seat();
        self.resigners().filter(decides).map(|seat| self.log.side_of(seat)).collect()
    }

    fn ending_counts(&self) -> bool {
        match self.ruling {
            Ruling::EndingCounts(counts) => counts,
            _ => self.ending_counts_given(|seat| self.chosen_through(seat)),
        }
    }

    /// A move that is only asked for ends no game, unless the asker loses it: no one needs to agree to a win.
    pub(super) fn ending_counts_given(&self, chosen_through: impl Fn(Seat) -> usize) -> bool {
        let is_lost_by =
            |seat: Seat| self.replay.position.outcome() == Some(Outcome::Won(self.log.side_of(seat).other()));
        self.unaccepted_takebacks(chosen_through).all(|it| is_lost_by(self.log.seat_of(it.entry - 1)))
    }

    fn unaccepted_takebacks(
        &self,
        chosen_through: impl Fn(Seat) -> usize,
    ) -> impl Iterator<Item = &Takeback> {
        self.takebacks().filter(move |Takeback { entry, consent, .. }| {
            consent.is_none()
                && !self.shows_acceptance(*entry, chosen_through(self.log.seat_of(entry - 1).other()))
        })
    }

    /// The first move of this log that is only asked for, unless the game has ended in spite of that.
    pub(crate) fn only_asked_for(&self) -> Option<&Takeback> {
        let has_ended = self.is_complete() && self.ending_counts();
        self.unaccepted_takebacks(|seat| self.chosen_through(seat)).next().filter(|_| !has_ended)
    }

    /// Whether the decider, who has chosen this log up to that entry, has gone along with its entry with no consent.
    pub(super) fn shows_acceptance(&self, entry: usize, chosen_through: usize) -> bool {
        let has_chosen_its_ending = self.is_complete() && chosen_through == self.log.entries().len();
        chosen_through > entry
            || has_chosen_its_ending
            || self.has_surely_played_after(self.log.seat_of(entry - 1).other(), entry)
    }

    /// Whether this seat has signed more after an entry than a conditional move could account for.
    pub(super) fn has_surely_played_after(&self, seat: Seat, entry: usize) -> bool {
        let own = || (entry..self.log.entries().len()).filter(|&index| self.log.seat_of(index) == seat);
        own().nth(MOST_ANSWERS).is_some() || own().any(|index| !self.could_be_promised(index))
    }
}
