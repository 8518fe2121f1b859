//! The rules for a fork that no request explains.

use super::branch::Branch;
use super::takeback::Fate;
use super::{Judge, worth};
use crate::game::Outcome;
use crate::log::{Log, Seat};
use crate::referee::{Fork, Match};

impl<'a> Judge<'a> {
    /// A fork never helps its signer. An ending counts only if it is the other player's win, or if they played on in
    /// that branch, and of several the one that is best for them.
    pub(super) fn rule_on_fork(&mut self, branches: Vec<Branch<'a>>, entry: usize) -> Branch<'a> {
        self.verdict.note_dispute(Fork::between(branches[0].tip, branches[1].tip, entry));
        let log = &branches[0].tip.log;
        let victim = entry.checked_sub(1).map_or(Seat::Creator, |index| log.seat_of(index)).other();
        let side = log.side_of(victim);

        let as_it_counts = |branch: &Branch<'a>| Branch {
            outcome: self.outcome_despite_fork(branch, victim, entry),
            ..branch.clone()
        };
        let precedence = |branch: &Branch| {
            let is_held = self.holder_of(branch, entry).is_some();
            (
                worth(branch.outcome, side),
                is_held,
                self.is_taken_up_by(victim, branch, entry),
                !branch.tip.is_complete(),
                branch.entries(),
            )
        };
        let is_replaced = |old: &Branch| {
            let replaces = |new: &Branch| {
                new.asks_to_replace(old, entry) && self.fate_of(old, new, entry) == Fate::Agreed
            };
            branches.iter().any(replaces)
        };
        // Take-backs that go round in a circle replace nothing.
        let remaining = branches.iter().filter(|branch| !is_replaced(branch));
        let best = remaining.map(as_it_counts).max_by_key(precedence);
        best.or_else(|| branches.iter().map(as_it_counts).max_by_key(precedence))
            .expect("a fork has branches")
    }

    /// A promised answer is as good as an entry, so another one in its place is a fork.
    pub(super) fn rule_on_promises(&mut self, mut branch: Branch<'a>) -> Branch<'a> {
        let log = &branch.tip.log;
        for (index, played) in log.entries().iter().enumerate() {
            // Anyone can copy the signature of a take-back's other move into a line.
            let is_explained =
                |answer: &str| self.evidence.tips().iter().any(|tip| tip.swaps(log, index, answer));
            let promised = self.evidence.promises().answers_for(log, index).map(|it| it.answer.to_string());
            let broken = promised.filter(|answer| answer != played).find(|answer| !is_explained(answer));
            if let Some(answer) = broken {
                self.verdict.note_dispute(Fork::broken_promise(branch.tip, index + 1, &answer));
                branch.outcome = self.outcome_despite_fork(&branch, log.seat_of(index).other(), index + 1);
            }
        }
        branch
    }

    fn outcome_despite_fork(&self, branch: &Branch, victim: Seat, entry: usize) -> Option<Outcome> {
        // No ending is worse for them than their resignation.
        let has_resigned = branch.tip.resigners().any(|seat| seat == victim);
        let counts = branch.is_won_by(victim) || has_resigned || self.is_taken_up_by(victim, branch, entry);
        if counts { branch.outcome } else { None }
    }

    fn is_taken_up_by(&self, victim: Seat, branch: &Branch, entry: usize) -> bool {
        branch.has_consent(entry)
            || self.has_played_on(victim, branch, entry)
            || self.holder_of(branch, entry) == Some(victim)
    }

    /// Each of `games` is with another guest. A player stays in their own.
    pub(super) fn choose_among_guests(&mut self, games: Vec<Branch<'a>>) -> Branch<'a> {
        let guest_of = |game: &Branch| game.tip.log.key_of(Seat::Guest);
        let own_guest = self.insider.and_then(|insider| insider.held.log.key_of(Seat::Guest));
        let precedence = |game: &&Branch| {
            let is_own = own_guest.is_some() && guest_of(game) == own_guest;
            (is_own, is_answered_by_host(game), game.outcome.is_some(), game.entries())
        };
        let mut chosen = games.iter().max_by_key(precedence).expect("there are several").clone();
        let is_for_a_judge = own_guest.is_none();
        if is_for_a_judge && !is_answered_by_host(&chosen) && !chosen.is_won_by(Seat::Creator) {
            chosen.outcome = None;
        }
        for other in &games {
            let Some(entry) = other.tip.log.parting_from(&chosen.tip.log) else { continue };
            let fork = Fork::between(chosen.tip, other.tip, entry);
            let is_a_second_game = is_answered_by_host(other) && is_answered_by_host(&chosen);
            if fork.signer.is_some() || is_a_second_game {
                self.verdict.note_dispute(fork);
            }
            if is_a_second_game && is_for_a_judge && other.outcome.is_some() && chosen.outcome.is_some() {
                return Branch { outcome: None, ..chosen };
            }
            let is_guest = self.insider.is_some_and(|insider| insider.seat == Seat::Guest);
            if is_guest && is_answered_by_host(other) && !is_answered_by_host(&chosen) {
                self.verdict.seat_taken_by = guest_of(other);
            }
        }
        chosen
    }
}

/// Whether the creator has signed anything that names this game's guest.
fn is_answered_by_host(game: &Branch) -> bool {
    let log = &game.tip.log;
    let seat_taking_entry = if log.takes_seat(0) { 1 } else { 2 };
    game.has_entry_after(Seat::Creator, seat_taking_entry)
        || game.tip.resigners().any(|it| it == Seat::Creator)
}

impl Match {
    /// Whether this log carries a request that puts `answer` in place of an entry of `log`, or that entry in its place.
    fn swaps(&self, log: &Log, index: usize, answer: &str) -> bool {
        let played = log.entries()[index].as_str();
        let is_swap = |old: String| {
            let moves = [self.log.entries()[index].as_str(), &old];
            moves == [played, answer] || moves == [answer, played]
        };
        self.log.head_at(index) == log.head_at(index)
            && self.takebacks_at(index + 1).any(|takeback| is_swap(takeback.old.to_string()))
    }
}
