//! Which branch of a game stands, and which result counts. `docs/format.md` has this as a table, and nothing else in
//! pbm decides it.
//!
//! The branches form a tree. Each place where they part is ruled on once, from the tips towards the start: in
//! [`takeback`] if a request explains it, and in [`fork`] if nothing does.

mod branch;
mod fork;
mod takeback;

use std::collections::{BTreeMap, BTreeSet};

use branch::Branch;
pub(crate) use takeback::Fate;

use super::{Evidence, Fork, Match};
use crate::game::{Outcome, Side};
use crate::log::{Hash, Log, PublicKey, Seat};

/// A player of the game, who knows more than a judge: which branch they have been playing.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Insider<'a> {
    pub seat: Seat,
    /// The log that has stood for them until now.
    pub held: &'a Match,
    /// Whether its result has counted for them. If so it is final: only a better one can take its place.
    pub has_result: bool,
}

/// What the evidence of a game comes to, beside the branch that stands.
#[derive(Debug, Clone, Default)]
pub(crate) struct Verdict {
    /// The result that counts. A branch can stand with an ending that does not.
    pub outcome: Option<Outcome>,
    /// A fork that nothing explains. Of several, the first that names a player.
    pub dispute: Option<Fork>,
    /// For a guest whom the host has never answered: the one who got the seat.
    pub seat_taken_by: Option<PublicKey>,
    /// By the head of each branch's first own entry, and the head of the entry that it would replace.
    fates: BTreeMap<(Hash, Hash), Fate>,
}

/// How a log stands to the branch that stands.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Placing {
    Same,
    Older,
    /// It goes on from a result that is final.
    PastTheEnd,
    /// It is the branch that a take-back of this entry left behind.
    TakenBack {
        entry: usize,
    },
    /// It is the new branch of a take-back that does not stand.
    Request {
        entry: usize,
        fate: Fate,
    },
    Forks(Fork),
}

impl Verdict {
    /// What became of the request that `new` should take the place of `old`, which part at this entry.
    pub fn fate_of(&self, new: &Log, old: &Log, entry: usize) -> Option<Fate> {
        self.fates.get(&(*new.head_at(entry)?, *old.head_at(entry)?)).copied()
    }

    /// `standing` is the branch that came with this verdict, and `log` is part of its evidence.
    pub fn place(&self, log: &Match, standing: &Match) -> Placing {
        let Some(entry) = log.log.parting_from(&standing.log) else {
            return match log.log.entries().len().cmp(&standing.log.entries().len()) {
                std::cmp::Ordering::Less => Placing::Older,
                std::cmp::Ordering::Equal => Placing::Same,
                std::cmp::Ordering::Greater => Placing::PastTheEnd,
            };
        };
        let as_request = self.fate_of(&log.log, &standing.log, entry);
        let fate = as_request.or_else(|| self.fate_of(&standing.log, &log.log, entry));
        match fate {
            None => Placing::Forks(Fork::between(log, standing, entry)),
            Some(Fate::Disputed(cause)) => Placing::Forks(Fork::blameless(cause, log, standing, entry)),
            Some(fate) if as_request.is_some() => Placing::Request { entry, fate },
            Some(_) => Placing::TakenBack { entry },
        }
    }

    /// Each fork between one of these logs and the branch that stands, and then any other dispute.
    pub fn forks_among<'a>(
        &'a self,
        logs: impl IntoIterator<Item = &'a Match> + 'a,
        standing: &'a Match,
    ) -> impl Iterator<Item = Fork> + 'a {
        let fork = |log| match self.place(log, standing) {
            Placing::Forks(fork) => Some(fork),
            _ => None,
        };
        logs.into_iter().filter_map(fork).chain(self.dispute.clone())
    }

    fn note_dispute(&mut self, fork: Fork) {
        let precedence = |fork: &Fork| (fork.signer.is_none(), fork.entry);
        if self.dispute.as_ref().is_none_or(|known| precedence(&fork) < precedence(known)) {
            self.dispute = Some(fork);
        }
    }
}

/// The higher, the better for this side. No result at all comes last.
fn worth(outcome: Option<Outcome>, side: Side) -> u8 {
    match outcome {
        None => 0,
        Some(Outcome::Won(winner)) if winner != side => 1,
        Some(Outcome::Draw | Outcome::Finished) => 2,
        Some(Outcome::Won(_)) => 3,
    }
}

impl Evidence {
    /// The branch that stands, with its riders, and the verdict. With no insider it is the same for everyone.
    ///
    /// # Panics
    /// If there is no log.
    pub fn judge(&self, insider: Option<Insider>) -> (Match, Verdict) {
        let mut judge = Judge { evidence: self, insider, verdict: Verdict::default() };
        let branch = judge.choose_guest();
        let mut verdict = Verdict { outcome: branch.outcome, ..judge.verdict };
        let mut standing = self.with_riders(branch.tip);
        if let Some(insider) = insider.filter(|insider| insider.has_result) {
            let held = self.with_riders(insider.held);
            let side = held.log.side_of(insider.seat);
            if worth(verdict.outcome, side) < worth(held.outcome(), side) {
                verdict.outcome = held.outcome();
                standing = held;
            }
        }
        if verdict.seat_taken_by.is_some() {
            verdict.outcome = None;
        }
        (standing, verdict)
    }
}

/// A verdict in the making.
struct Judge<'a> {
    evidence: &'a Evidence,
    insider: Option<Insider<'a>>,
    verdict: Verdict,
}

impl<'a> Judge<'a> {
    /// Anyone can answer an open invitation. The game is with the guest whom the host has answered.
    fn choose_guest(&mut self) -> Branch<'a> {
        let tips = self.evidence.tips();
        let guests: BTreeSet<PublicKey> = tips.iter().filter_map(|tip| tip.log.key_of(Seat::Guest)).collect();
        if guests.len() < 2 {
            return self.resolve(tips.iter().collect());
        }
        let game_with = |guest| {
            let is_theirs = |tip: &&Match| tip.log.key_of(Seat::Guest).is_none_or(|key| key == guest);
            self.resolve(tips.iter().filter(is_theirs).collect())
        };
        let games: Vec<Branch> = guests.into_iter().map(game_with).collect();
        self.choose_among_guests(games)
    }

    /// Rules on the first place where these tips part, once all later ones have been ruled on.
    fn resolve(&mut self, tips: Vec<&'a Match>) -> Branch<'a> {
        let first = tips[0];
        let Some(entry) = tips.iter().filter_map(|tip| tip.log.parting_from(&first.log)).min() else {
            return self.rule_on_promises(Branch::alone(first));
        };
        let mut by_entry = BTreeMap::<&Hash, Vec<&Match>>::new();
        for &tip in &tips {
            by_entry.entry(tip.log.head_at(entry).expect("no tip holds another")).or_default().push(tip);
        }
        let branches: Vec<Branch> = by_entry.into_values().map(|tips| self.resolve(tips)).collect();
        let ruled = self.rule_on_takeback(&branches, entry);
        Branch { tips, ..ruled.unwrap_or_else(|| self.rule_on_fork(branches, entry)) }
    }

    /// The insider's seat, if they have been playing this branch of those that part at `entry`.
    fn holder_of(&self, branch: &Branch, entry: usize) -> Option<Seat> {
        let insider = self.insider?;
        (insider.held.log.head_at(entry) == branch.tip.log.head_at(entry)).then_some(insider.seat)
    }

    /// Whether this seat has gone on along a branch by its own choice. The other could fake that for a while from its
    /// conditional moves. But a player knows what they have played, and what they have not faked.
    fn has_played_on(&self, seat: Seat, branch: &Branch, entry: usize) -> bool {
        let is_known = self.insider.is_some_and(|insider| match insider.seat == seat {
            true => self.holder_of(branch, entry).is_some() && insider.held.log.has_entry_after(seat, entry),
            false => branch.has_entry_after(seat, entry),
        });
        is_known || branch.has_surely_played_after(seat, entry)
    }
}
