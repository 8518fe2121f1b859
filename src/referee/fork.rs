//! Where two logs of a game part, and why.

use std::fmt;

use super::Match;
use crate::log::PublicKey;
use crate::notation::excerpt;

/// Why two logs differ.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ForkKind {
    /// The creator signed two invitations under one id.
    Invitation,
    /// Two answers to one invitation, which is no one's fault.
    SecondAnswer,
    /// The host has played on with two guests of one invitation.
    SecondGame,
    /// One key signed two entries at one point.
    SignedTwice,
    /// One log holds another answer than the one that the other's riders promise.
    BrokenPromise,
    /// A take-back was agreed to after the old branch had gone too far for that.
    LateConsent,
    /// A take-back was agreed to, and each player ended another branch before they knew of the other's ending.
    CrossedEndings,
}

/// Where two logs of one game part. It displays as a clause that names both moves.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fork {
    /// Why they differ.
    pub cause: ForkKind,
    /// The first entry that differs, counted from 1. It is 0 if the invitations do.
    pub entry: usize,
    /// The key that signed both, where that is a fault.
    pub signer: Option<PublicKey>,
    pub(crate) turn: usize,
    pub(crate) texts: [String; 2],
}

impl Fork {
    /// Where nothing explains why two logs part at this entry.
    pub(super) fn between(one: &Match, other: &Match, entry: usize) -> Self {
        let author = |game: &Match| game.log.author_of(entry.checked_sub(1)?);
        let signer = author(one).filter(|_| author(one) == author(other));
        let cause = match signer {
            _ if entry == 0 => ForkKind::Invitation,
            None => ForkKind::SecondAnswer,
            Some(_) => ForkKind::SignedTwice,
        };
        Self { signer, ..Self::blameless(cause, one, other, entry) }
    }

    pub(super) fn by_the_host(self, game: &Match) -> Self {
        Self { cause: ForkKind::SecondGame, signer: Some(game.log.header.creator), ..self }
    }

    pub(super) fn blameless(cause: ForkKind, one: &Match, other: &Match, entry: usize) -> Self {
        let text = |game: &Match| {
            entry.checked_sub(1).map(|index| excerpt(&game.in_words(&game.log.entries()[index])))
        };
        let texts = [one, other].map(|game| text(game).unwrap_or_default());
        Self { cause, entry, signer: None, turn: one.log.turns_within(entry), texts }
    }

    pub(super) fn broken_promise(game: &Match, entry: usize, promised: &str) -> Self {
        Self {
            cause: ForkKind::BrokenPromise,
            entry,
            signer: game.log.author_of(entry - 1),
            turn: game.log.turns_within(entry),
            texts: [&game.log.entries()[entry - 1], promised].map(|it| excerpt(&game.in_words(&it))),
        }
    }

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
        if self.cause == ForkKind::SecondGame {
            return f.write_str("the inviter has played the invitation against two different opponents");
        }
        match self.turn {
            0 => f.write_str("the answer to the invitation")?,
            turn => write!(f, "turn {turn}")?,
        }
        let [one, other] = &self.texts;
        match self.cause {
            ForkKind::BrokenPromise => {
                write!(f, " is {one}, although the same player had signed {other} as a conditional move")
            }
            _ => write!(f, " is {one} in one and {other} in the other"),
        }
    }
}
