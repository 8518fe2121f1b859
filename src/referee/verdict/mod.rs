//! Which branch of a game stands, and which result counts. `docs/format.md` has the rules, and nothing else in pbm
//! decides it.
//!
//! The branches form a tree. Each place where they part is ruled on once, from the tips towards the start: in
//! [`takeback`] if a request explains it, and in [`fork`] if nothing does.

mod branch;
mod fork;
mod guests;
mod judge;
mod takeback;

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

use branch::Branch;
use guests::OtherGuests;
pub(crate) use judge::{Fate, Insider, worth};
use judge::{Fates, Judge};
use takeback::Request;

use super::outcome::Ruling;
use super::{Evidence, Fork, ForkKind, Match};
use crate::log::{Hash, Log, PublicKey, Seat};

/// What the evidence of a game comes to, beside the log that stands. That log has [the result](Match::outcome).
#[derive(Debug, Clone, Default)]
pub(crate) struct Verdict {
    /// A fork that nothing explains.
    pub dispute: Option<Fork>,
    pub other_guests: OtherGuests,
    fates: Fates,
}

/// How a log stands to the one that stands.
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

    /// `standing` is the log that came with this verdict, and `log` is part of its evidence.
    pub fn place(&self, log: &Match, standing: &Match) -> Placing {
        let entries = log.log.entries().len();
        let is_twin = |entry: usize| entry == entries && log.log.repeats_seat_entry_of(&standing.log, entry);
        let Some(entry) = log.log.parting_from(&standing.log).filter(|&entry| !is_twin(entry)) else {
            return match entries.cmp(&standing.log.entries().len()) {
                Ordering::Less => Placing::Older,
                Ordering::Equal => Placing::Same,
                Ordering::Greater => Placing::PastTheEnd,
            };
        };
        let as_request = self.fate_of(&log.log, &standing.log, entry);
        match as_request.or_else(|| self.fate_of(&standing.log, &log.log, entry)) {
            Some(Fate::Disputed(cause)) => Placing::Forks(Fork::blameless(cause, log, standing, entry)),
            Some(fate) if as_request.is_some() => Placing::Request { entry, fate },
            Some(_) => Placing::TakenBack { entry },
            None => {
                let fork = Fork::between(log, standing, entry);
                let has_begun =
                    self.other_guests.games.iter().any(|it| Some(it.0) == log.log.key_of(Seat::Guest));
                let is_second_game = self.dispute.as_ref().is_some_and(|it| it.cause == ForkKind::SecondGame);
                Placing::Forks(if has_begun && is_second_game { fork.by_the_host(log) } else { fork })
            }
        }
    }

    /// Any dispute, and then each fork between one of these logs and the one that stands.
    pub fn forks_among<'a>(
        &'a self,
        logs: impl IntoIterator<Item = &'a Match> + 'a,
        standing: &'a Match,
    ) -> impl Iterator<Item = Fork> + 'a {
        let fork = |log| match self.place(log, standing) {
            Placing::Forks(fork) => Some(fork),
            _ => None,
        };
        self.dispute.clone().into_iter().chain(logs.into_iter().filter_map(fork))
    }

    /// Has a log of the evidence show no ending that does not count.
    pub fn apply_to(&self, log: &mut Match, standing: &Match) {
        let guest = log.log.key_of(Seat::Guest);
        let result_with_guest =
            self.other_guests.games.iter().find(|it| Some(it.0) == guest).and_then(|it| it.1);
        log.ruling = match log.log.head() == standing.log.head() {
            true => standing.ruling,
            false => {
                Ruling::EndingCounts(result_with_guest.is_some() && result_with_guest == log.outcome_if(true))
            }
        };
    }
}

impl Evidence {
    /// The log that stands, with its riders and its result, and the verdict. With no insider it is the same for everyone.
    ///
    /// # Panics
    /// If there is no log.
    pub fn judge(&self, insider: Option<Insider>) -> (Match, Verdict) {
        let mut judge = Judge { evidence: self, insider, fates: Fates::new() };
        let (branch, other_guests) = judge.rule_on_all();
        let mut standing =
            Match { ruling: Ruling::EndingCounts(branch.counts), ..self.with_riders(branch.tip) };
        if let Some(Insider { seat, held, result }) = insider
            && worth(standing.outcome(), held.log.side_of(seat)) < worth(result, held.log.side_of(seat))
        {
            let counts = held.outcome_if(true) == result;
            standing = Match { ruling: Ruling::EndingCounts(counts), ..self.with_riders(held) };
        }
        if other_guests.has_lost_seat {
            standing.ruling = Ruling::NoGame;
        }
        (standing, Verdict { dispute: branch.dispute, other_guests, fates: judge.fates })
    }
}

impl<'a> Judge<'a> {
    fn rule_on_all(&mut self) -> (Branch<'a>, OtherGuests) {
        let tips = self.evidence.tips();
        let guests: BTreeSet<PublicKey> = tips.iter().filter_map(|tip| tip.log.key_of(Seat::Guest)).collect();
        if guests.len() < 2 {
            return (self.rule_on(tips.iter().collect()), OtherGuests::default());
        }
        let game_with = |guest| {
            self.rule_on(tips.iter().filter(|tip| tip.log.key_of(Seat::Guest) == Some(guest)).collect())
        };
        let games = guests.into_iter().map(game_with).collect();
        self.rule_on_guests(games)
    }

    /// Rules on the first place where these tips part, once all later ones have been ruled on.
    fn rule_on(&mut self, tips: Vec<&'a Match>) -> Branch<'a> {
        let tip = tips[0];
        let Some(entry) = tips.iter().filter_map(|other| other.log.parting_from(&tip.log)).min() else {
            let counts = tip.ending_counts_given(|seat| self.chosen_through(seat, tip));
            return self.rule_on_promises(Branch { tip, counts, dispute: None, tips });
        };
        let mut by_entry = BTreeMap::<&Hash, Vec<&Match>>::new();
        for &tip in &tips {
            by_entry.entry(tip.log.head_at(entry).expect("no tip holds another")).or_default().push(tip);
        }
        let branches: Vec<Branch> = by_entry.into_values().map(|tips| self.rule_on(tips)).collect();
        let request =
            if let [one, other] = &branches[..] { Request::between(one, other, entry) } else { None };
        let standing = match request {
            Some(request) => request.rule(self),
            None => self.rule_on_fork(&branches, entry),
        };
        Branch { tips, ..self.with_any_ending_beside(standing, &branches, entry) }
    }
}
