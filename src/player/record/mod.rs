//! What is kept of one game: the messages seen, what this player signed, and what is only local.

pub mod file;
pub mod merge;
pub mod placing;
pub mod requests;
pub mod storing;

use std::collections::BTreeSet;

use crate::bot::Level;
use crate::game::Outcome;
use crate::log::{Log, Mode, Seat};
use crate::referee::{Evidence, Insider, Match, Verdict};
use crate::transport::Thread;

/// The log that stands in one game, and what goes with it.
#[derive(Debug, Clone)]
pub struct GameRecord {
    /// With every rider that has been seen or signed, and the result that counts.
    pub game: Match,
    /// Every branch that has been seen or signed, that one too.
    pub evidence: Evidence,
    /// On that evidence, from this player's standpoint.
    pub verdict: Verdict,
    /// It may be out of date until the record has taken in a log, since a key can come later.
    pub my_seat: Option<Seat>,
    /// The last entry whose take-back this player has refused, or has been told so with no signature.
    pub refused: Option<usize>,
    /// The log that this machine answered, while that answer is the newest. Amending starts from it.
    pub answered: Option<String>,
    /// What `answered` last was. A take-back starts from it, since a later log lacks the signature that it needs.
    pub answered_before: Option<String>,
    /// The turns that amending has replaced. A backup or a draft that still has one must not bring it back.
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
            refused: None,
            answered: None,
            answered_before: None,
            replaced: Vec::new(),
            signed_here: BTreeSet::new(),
            updated: now,
            thread: None,
            level: None,
        }
    }

    /// Has the referee judge the evidence, for a player who holds this log and has had this result of it.
    pub fn adopt_verdict(&mut self, held: &Match, result: Option<Outcome>) {
        // With the riders that it will have when it is next read, so that the verdict is the same then.
        let held = &self.evidence.with_riders(held);
        (self.game, self.verdict) =
            self.evidence.judge(self.my_seat.map(|seat| Insider { seat, held, result }));
    }

    /// The tip of each branch that does not stand: forks, other answers, and both kinds of a take-back's losers.
    pub fn other_branches(&self) -> impl DoubleEndedIterator<Item = &Match> {
        self.evidence.tips().iter().filter(|tip| tip.log().head() != self.game.log().head())
    }

    pub fn note_signature_of(&mut self, seat: Seat) {
        self.my_seat = Some(seat);
        self.signed_here.insert(seat);
        self.signed_elsewhere.remove(&seat);
    }

    /// A turn that is signed once more is no longer one that amending has replaced.
    pub fn reinstate(&mut self, log: &Log) {
        self.replaced.retain(|text| text.parse::<Log>().is_ok_and(|replaced| !replaced.holds(log)));
    }

    /// Forgets what only served the turn that was newest until now.
    pub fn close_last_turn(&mut self) {
        let answered = self.answered.take().filter(|_| self.game.log().header.mode == Mode::TwoPlayer);
        self.answered_before = answered.or(self.answered_before.take());
    }
}

/// What tells a log from every other, its riders aside.
pub fn head_of(game: &Match) -> String {
    hex::encode(&game.log().head()[..16])
}
