//! How two logs of a game stand to each other. Every verdict of fork, second answer or take-back is given here.

use std::fmt;

use super::Match;
use crate::log::{DiceKind, MOST_ANSWERS, PublicKey, Relation};
use crate::notation::excerpt;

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
    /// Both players agreed that this branch takes the place of the other.
    Replaces {
        /// Where the branches part, counted from 1.
        entry: usize,
    },
    /// Both players agreed that the other branch takes the place of this one.
    Replaced {
        /// Where the branches part, counted from 1.
        entry: usize,
    },
    /// This branch asks to take the place of the other, and has no consent.
    Requests {
        /// Where the branches part, counted from 1.
        entry: usize,
    },
    /// The other branch asks to take the place of this one, and has no consent.
    Requested {
        /// Where the branches part, counted from 1.
        entry: usize,
    },
    /// They differ, and nothing explains it.
    Forks(Fork),
}

/// Why two logs differ.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ForkKind {
    /// The creator signed two invitations under one id.
    Invitation,
    /// Two answers to one invitation, which is no one's fault.
    SecondAnswer,
    /// One key signed two entries at one point.
    SignedTwice,
    /// One log holds another answer than the one that the other's riders promise.
    BrokenPromise,
    /// A take-back was agreed to after the old branch had gone too far for that.
    LateConsent,
}

/// Where two logs of one game part. It displays as a clause that names both entries.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fork {
    /// Why they differ.
    pub cause: ForkKind,
    /// The first entry that differs, counted from 1. It is 0 if the invitations do.
    pub entry: usize,
    /// The key that signed both, where that is a fault.
    pub signer: Option<PublicKey>,
    turn: usize,
    texts: [String; 2],
}

impl Fork {
    /// The class of failure, as `--json` names it.
    pub fn kind(&self) -> &'static str {
        if self.cause == ForkKind::SecondAnswer { "second-answer" } else { "fork" }
    }
}

impl fmt::Display for Fork {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.cause == ForkKind::Invitation {
            return f.write_str("their invitations differ");
        }
        write!(f, "entry {}", self.entry)?;
        if self.turn != self.entry && self.turn != 0 {
            write!(f, " (turn {})", self.turn)?;
        }
        let [one, other] = &self.texts;
        match self.cause {
            ForkKind::BrokenPromise => write!(f, " is {one}, where a conditional move promised {other}"),
            _ => write!(f, " is {one} in one and {other} in the other"),
        }
    }
}

impl Match {
    /// How this log stands to `other`, in the light of the riders of both.
    pub fn compare(&self, other: &Self) -> Comparison {
        match self.log.relation_to(&other.log) {
            Relation::Unrelated => Comparison::Unrelated,
            Relation::Same => Comparison::Same,
            Relation::Extends => self.broken_promise_of(other).map_or(Comparison::Extends, Comparison::Forks),
            Relation::Older => other.broken_promise_of(self).map_or(Comparison::Older, Comparison::Forks),
            Relation::Forks { entry, signer } => self.compare_branches(other, entry, signer),
        }
    }

    fn compare_branches(&self, other: &Self, entry: usize, signer: Option<PublicKey>) -> Comparison {
        let fork = |cause, signer| {
            let text = |game: &Self| entry.checked_sub(1).map(|index| excerpt(&game.log.entries()[index]));
            let texts = [self, other].map(|game| text(game).unwrap_or_default());
            Comparison::Forks(Fork { cause, entry, signer, turn: self.log.turns_within(entry), texts })
        };
        if entry == 0 {
            return fork(ForkKind::Invitation, None);
        }
        if signer.is_none() {
            return fork(ForkKind::SecondAnswer, None);
        }
        let is_agreed = |new: &Self, old: &Self| {
            let takeback =
                new.takeback_at(entry).filter(|it| old.log.entry(entry - 1).as_ref() == Some(&it.old));
            takeback.map(|takeback| takeback.consent.is_some())
        };
        match (is_agreed(self, other), is_agreed(other, self)) {
            (Some(true), None | Some(false)) if other.can_still_be_replaced_at(entry) => {
                Comparison::Replaces { entry }
            }
            (None | Some(false), Some(true)) if self.can_still_be_replaced_at(entry) => {
                Comparison::Replaced { entry }
            }
            (Some(true), _) | (_, Some(true)) => fork(ForkKind::LateConsent, None),
            (Some(false), None) => Comparison::Requests { entry },
            (None, Some(false)) => Comparison::Requested { entry },
            _ => fork(ForkKind::SignedTwice, signer),
        }
    }

    /// Whether an honest opponent can have consented to a take-back of this entry, given how far this old branch
    /// has gone. Without a bound they could keep a request, and consent once they were losing.
    pub(crate) fn can_still_be_replaced_at(&self, entry: usize) -> bool {
        // Their answer, a whole line that it carried, and the asker's move after that.
        let most_entries_after =
            if self.log.header.dice == DiceKind::Sealed { 0 } else { 2 * MOST_ANSWERS + 2 };
        self.log.entries().len() <= entry + most_entries_after
    }

    /// The first entry that this log adds to `earlier` against a promise that `earlier` carries.
    fn broken_promise_of(&self, earlier: &Self) -> Option<Fork> {
        (earlier.log.entries().len()..self.log.entries().len()).find_map(|index| {
            let promised = earlier.riders.promises.for_entry(&self.log, index)?.answer.to_string();
            let played = &self.log.entries()[index];
            (*played != promised).then(|| Fork {
                cause: ForkKind::BrokenPromise,
                entry: index + 1,
                signer: self.log.author_of(index),
                turn: self.log.turns_within(index + 1),
                texts: [excerpt(played), excerpt(&promised)],
            })
        })
    }
}
