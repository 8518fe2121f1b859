//! What is kept of one game: the messages seen, what this player signed, and what is only local.

pub mod file;
pub mod merge;
pub mod storing;

use std::collections::BTreeSet;

use crate::bot::Level;
use crate::log::{Mode, Seat};
use crate::referee::{Evidence, Match, Verdict};
use crate::transport::Thread;

/// The log that stands in one game, and what goes with it.
#[derive(Debug, Clone)]
pub struct GameRecord {
    /// With every rider that has been seen or signed.
    pub game: Match,
    /// Every branch that has been seen or signed, that one too.
    pub evidence: Evidence,
    /// On that evidence, from this player's standpoint.
    pub verdict: Verdict,
    /// It may be out of date until the record has taken in a log, since a key can come later.
    pub my_seat: Option<Seat>,
    /// The entries whose take-back has been asked for since the stored log last changed.
    pub open_requests: BTreeSet<usize>,
    /// The log that this machine answered, while that answer is the newest. Amending starts from it.
    pub answered: Option<String>,
    /// What `answered` last was. A take-back starts from it, since a later log lacks the signature that it needs.
    pub answered_before: Option<String>,
    /// The turns that amending has replaced, until an answer settles which one was sent.
    pub replaced: Vec<String>,
    /// The seats that this machine has ever signed for.
    pub signed_here: BTreeSet<Seat>,
    /// The seats whose newest signature was not made on this machine.
    pub signed_elsewhere: BTreeSet<Seat>,
    /// When the newest entry came, in seconds since 1970.
    pub updated: u64,
    pub thread: Option<Thread>,
    pub level: Option<Level>,
}

impl GameRecord {
    /// The record of a game that this machine has not seen before. It has no verdict until it takes in its logs.
    pub fn first(game: Match, now: u64) -> Self {
        let has_signed = |seat: &Seat| game.log().key_of(*seat).is_some();
        Self {
            signed_elsewhere: Seat::BOTH.into_iter().filter(has_signed).collect(),
            evidence: Evidence::of([&game]),
            game,
            verdict: Verdict::default(),
            my_seat: None,
            open_requests: BTreeSet::new(),
            answered: None,
            answered_before: None,
            replaced: Vec::new(),
            signed_here: BTreeSet::new(),
            updated: now,
            thread: None,
            level: None,
        }
    }

    pub fn note_signature_of(&mut self, seat: Seat) {
        self.signed_here.insert(seat);
        self.signed_elsewhere.remove(&seat);
    }

    /// Forgets what only served the turn that was newest until now.
    pub fn close_last_turn(&mut self) {
        let answered = self.answered.take().filter(|_| self.game.log().header.mode == Mode::TwoPlayer);
        self.answered_before = answered.or(self.answered_before.take());
        self.replaced.clear();
    }
}

/// What tells a log from every other, its riders aside.
pub fn head_of(game: &Match) -> String {
    hex::encode(&game.log().head()[..16])
}
