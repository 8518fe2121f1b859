//! Where a log that has come stands to the stored one, and whether it can be played on.

use super::GameRecord;
use super::requests::Request;
use crate::log::{DiceKind, Log, Seat};
use crate::notation::Entry;
use crate::player::base::error::PlayerError;
use crate::referee::{Fate, ForkKind, Match, Placing, Refusal};

/// A log, once the record has taken it in.
#[derive(Debug, Clone)]
pub struct Arrival {
    /// With every rider that the record knows, and the answers that they promise.
    pub game: Match,
    pub placing: Placing,
    /// The answers that were added to it, each with the seat that promised it.
    pub kept_promises: Vec<(Seat, Entry)>,
}

impl Arrival {
    pub fn is_newest(&self) -> bool {
        self.placing == Placing::Same
    }
}

impl GameRecord {
    pub fn arrival(&self, log: &Match) -> Arrival {
        let mut game = self.evidence.with_riders(log);
        let mut kept_promises = Vec::new();
        let is_played = |answered: &Match| self.my_seat.is_some() && self.game.log().holds(answered.log());
        while let Some(answered) = game.with_promised_answer().filter(is_played) {
            let last = answered.log().entries().len() - 1;
            kept_promises
                .extend(answered.log().entry(last).map(|answer| (answered.log().last_seat(), answer)));
            game = self.evidence.with_riders(&answered);
        }
        let placing = self.verdict.place(&game, &self.game);
        if placing == Placing::Same && game.log().head() != self.game.log().head() {
            game = self.game.clone();
        }
        self.verdict.apply_to(&mut game, &self.game);
        Arrival { placing, game, kept_promises }
    }

    /// The request that a log is, or goes on from.
    pub fn request_in(&self, arrival: &Arrival) -> Option<Request<'_>> {
        let is_it = |it: &Request| arrival.game.log().head_at(it.entry) == it.branch.log().head_at(it.entry);
        self.requests().find(is_it)
    }

    /// Where this player has signed two entries, and the opponent plays on from the one that is not stored: that branch,
    /// and the entry's number.
    pub fn branch_answered_elsewhere(&self) -> Option<(&Match, usize)> {
        let seat = self.my_seat.filter(|_| self.game.outcome().is_none())?;
        let log = self.game.log();
        let answered_fork = |branch| {
            let Placing::Forks(fork) = self.verdict.place(branch, &self.game) else { return None };
            let index = fork.entry.checked_sub(1)?;
            let is_mine = log.seat_of(index) == seat && branch.log().author_of(index) == log.author_of(index);
            let is_answered =
                |log: &Log| self.evidence.promises().has_free_entry_after(log, seat.other(), fork.entry);
            // An earlier release agrees in spite of its conditional moves, and cannot come back to the old branch.
            let has_left = fork.cause == ForkKind::LateConsent
                && self.game.chosen_through(seat.other()) == 0
                && !self.evidence.promises().has_free_entry_after(log, seat.other(), fork.entry + 1)
                && log.header.dice != DiceKind::Sealed;
            (is_mine && (has_left || is_answered(branch.log()) && !is_answered(log)))
                .then_some((branch, fork.entry))
        };
        self.other_branches().filter_map(answered_fork).max_by_key(|(branch, _)| branch.log().entries().len())
    }

    /// Why nothing can be played on a log that has arrived, if that is so.
    pub fn obstacle(&self, arrival: &Arrival) -> Option<PlayerError> {
        let log = arrival.game.log();
        let id = log.short_id();
        if self.verdict.other_guests.has_lost_seat {
            return Some(PlayerError::SeatTaken { id });
        }
        Some(match arrival.placing {
            Placing::Older => PlayerError::Stale { id, turns: log.turns(), newest: self.game.log().turns() },
            Placing::PastTheEnd => Refusal::GameOver(self.game.view(None).status()).into(),
            Placing::TakenBack { entry } => PlayerError::TakenBack { id, turn: log.turns_within(entry) },
            Placing::Forks(ref fork) => PlayerError::Fork { id, fork: Box::new(fork.clone()) },
            Placing::Request { entry, fate: Fate::Undecided } => {
                PlayerError::TakebackInDoubt { id, turn: log.turns_within(entry) }
            }
            Placing::Same | Placing::Request { .. } => {
                let request = self.request_in(arrival)?;
                let (turn, new) =
                    (log.turns_within(request.entry), self.game.in_words(&log.entries()[request.entry - 1]));
                match self.check_open(&request) {
                    Ok(()) => PlayerError::TakebackUndecided {
                        id,
                        turn,
                        old: self.game.in_words(&request.old),
                        new,
                    },
                    Err(reason) => PlayerError::TakebackLapsed { id, turn, reason },
                }
            }
        })
    }
}
