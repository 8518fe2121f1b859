//! The rules for a fork that no request explains. It never helps its *signer*: the other player's choice decides.

use super::branch::Branch;
use super::judge::{Judge, worth};
use super::takeback::Request;
use crate::game::Outcome;
use crate::log::{Log, Seat};
use crate::referee::{Fork, Match};

impl<'a> Judge<'a> {
    pub fn rule_on_fork(&self, branches: &[Branch<'a>], entry: usize) -> Branch<'a> {
        let log = &branches[0].tip.log;
        let signer = entry.checked_sub(1).map_or(Seat::Creator, |index| log.seat_of(index));
        let other = signer.other();
        let is_replaced = |old: &&Branch| {
            branches
                .iter()
                .filter_map(|new| Request::between(old, new, entry))
                .any(|it| it.replaces(old, self))
        };
        let mut remaining: Vec<&Branch> = branches.iter().filter(|branch| !is_replaced(branch)).collect();
        // Take-backs that go round in a circle replace nothing.
        if remaining.is_empty() {
            remaining.extend(branches);
        }

        let is_chosen = |branch: &Branch| self.has_chosen(other, branch, entry) || branch.has_consent(entry);
        let is_answered = |branch: &Branch| self.has_answered(other, branch, entry);
        let has_choice = remaining.iter().any(|branch| is_chosen(branch));
        let played = remaining.iter().filter(|branch| is_chosen(branch) || is_answered(branch)).count();
        let are_all_asked_for = remaining.len() > 1 && remaining.iter().all(|it| !it.counts);
        let as_it_counts = |branch: &&Branch<'a>| {
            let is_played_elsewhere = played > usize::from(is_chosen(branch) || is_answered(branch));
            // Where every version has ended, the other player has no game left that the fork could cost them.
            match remaining.iter().all(|it| it.tip.is_complete()) && played == 0 {
                true => {
                    let is_reckoned_with =
                        are_all_asked_for && branch.dispute.is_none() && self.could_count(branch.tip);
                    Branch { counts: branch.counts || is_reckoned_with, ..(*branch).clone() }
                }
                false => self.despite_fork((*branch).clone(), other, entry, is_played_elsewhere),
            }
        };
        let precedence = |branch: &Branch| {
            (
                branch.is_given_up_by(signer),
                branch.is_won_by(other) && !has_choice,
                is_chosen(branch),
                branch.has_surely_played_after(other, entry),
                worth(branch.outcome(), log.side_of(other)),
                is_answered(branch),
                !branch.tip.is_complete(),
                branch.entries(),
            )
        };
        let mut standing = remaining.iter().map(as_it_counts).max_by_key(precedence).expect("there is one");

        let is_one_move = |branch: &Branch| branch.tip.log.repeats_seat_entry_of(log, entry);
        let are_twins = branches.iter().all(is_one_move) && played <= 1;
        if are_twins {
            return standing;
        }
        // Where no result hangs on it, a player stays with the branch that they have.
        if let Some(insider) =
            self.insider.filter(|it| standing.outcome().is_none() && !it.held.is_complete())
        {
            let held =
                remaining.iter().find(|it| it.tip.log.head_at(entry) == insider.held.log.head_at(entry));
            standing = held.map(as_it_counts).unwrap_or(standing);
        }
        let rival = branches.iter().find(|it| !std::ptr::eq(it.tip, standing.tip)).expect("there are two");
        let fork = Fork::between(standing.tip, rival.tip, entry);
        standing.disputed_by(fork)
    }

    /// A promised answer is as good as an entry, so another one in its place is a fork.
    pub fn rule_on_promises(&self, mut branch: Branch<'a>) -> Branch<'a> {
        let (tip, log) = (branch.tip, &branch.tip.log);
        for (index, played) in log.entries().iter().enumerate() {
            // Anyone can copy the signature of a take-back's other move into a line.
            let is_explained = |answer: &str| {
                tip.says_it_stays(log.seat_of(index), index + 1)
                    || self.evidence.tips().iter().any(|tip| tip.swaps(log, index, answer))
            };
            let promised = self.evidence.promises().answers_for(log, index).map(|it| it.answer.to_string());
            if let Some(answer) =
                promised.filter(|answer| answer != played).find(|answer| !is_explained(answer))
            {
                let fork = Fork::broken_promise(tip, index + 1, &answer);
                branch =
                    self.despite_fork(branch, log.seat_of(index).other(), index + 1, false).disputed_by(fork);
            }
        }
        branch
    }

    /// An ending counts if it is the other player's win, or in the branch that they play. So does a draw, unless they
    /// have played on elsewhere.
    fn despite_fork(
        &self,
        branch: Branch<'a>,
        other: Seat,
        entry: usize,
        is_played_elsewhere: bool,
    ) -> Branch<'a> {
        let counts = branch.is_won_by(other)
            || self.has_chosen(other, &branch, entry)
            || branch.has_consent(entry)
            || branch.has_surely_played_after(other, entry)
            || (branch.ending() == Some(Outcome::Draw) && !is_played_elsewhere);
        Branch { counts: branch.counts && counts, ..branch }
    }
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
