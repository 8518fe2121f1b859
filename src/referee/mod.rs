//! A log together with its game: start one, verify one, look at it and add a turn.
//!
//! Nothing here reads a clock, a file or the system's randomness. The caller supplies keys, seeds and salts,
//! and keeps the newest log of each game so that it never signs two turns at one point. [`player`](crate::player)
//! does that for one person.
//!
//! ```
//! use pbm::log::SecretKey;
//! use pbm::referee::{Invitation, Match};
//!
//! let (ann, bob) = (SecretKey::from_bytes([1; 32]), SecretKey::from_bytes([2; 32]));
//! let game = Match::start(&Invitation::new(&pbm::games::WINDMILLS, [3; 8]), &ann, [4; 16])?;
//! let message = game.play(&ann, "b2", [5; 16])?.to_string();
//!
//! let reply = Match::verify(&message)?.play(&bob, "d5", [6; 16])?;
//! assert_eq!(reply.view(None).state()["board"]["D5"], "moon");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod choices;
mod claims;
mod comparison;
mod draft;
mod evidence;
mod film;
mod fork;
mod invitation;
mod lines;
mod names;
mod outcome;
mod packing;
mod replay;
mod riders;
mod seats;
mod state;
mod trial;
mod verdict;
mod view;

use std::fmt;

pub(crate) use choices::MOST_REFUSED_REQUESTS;
pub(crate) use claims::{ClaimChecker, Difference};
pub use comparison::Comparison;
pub use draft::Draft;
pub(crate) use evidence::Evidence;
pub use fork::{Fork, ForkKind};
pub use invitation::Invitation;
pub use lines::LineError;
pub(crate) use lines::Promises;
use outcome::Ruling;
pub use replay::Awaits;
pub(crate) use replay::Record;
use replay::{Recording, Replay};
use riders::Riders;
pub(crate) use seats::Seating;
pub(crate) use state::EntryFacts;
pub use trial::Trial;
pub(crate) use verdict::{Fate, Insider, Placing, Verdict, worth};
use view::Moment;
pub use view::View;

use crate::game::{IllegalMove, Rules, SetupError};
use crate::log::{Body, Digit, Envelope, Log, LogError, Salt, Seat, SecretKey, Takeback};
use crate::notation::excerpt;

/// A longer log is packed, so that it fits a chat message of 2,000 characters with a few words beside it.
const LONGEST_READABLE: usize = 1900;

/// Why an entry cannot be added.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The move breaks a rule.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    /// The other side, which is named, moves next.
    #[error("It is {0}'s turn, not yours.")]
    NotYourTurn(&'static str),
    /// The key holds no seat, and cannot take one.
    #[error("You are not a player in this game: {0}.")]
    NotYourSeat(&'static str),
    /// The game has ended, in the way given.
    #[error("The game is over. {0} Start a new one.")]
    GameOver(String),
}

impl Refusal {
    /// The class of failure, as `--json` names it.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Illegal(_) => "illegal-move",
            Self::NotYourTurn(_) => "not-your-turn",
            Self::NotYourSeat(_) => "not-your-seat",
            Self::GameOver(_) => "game-over",
        }
    }
}

/// A game whose signatures, dice and moves have all been checked.
///
/// It displays as the text to send: the log and its riders, readable up to 1,900 characters in all, and packed
/// beyond that.
#[derive(Debug, Clone)]
pub struct Match {
    log: Log,
    replay: Replay,
    /// The ranks of every order, where unpacking has already found them.
    ranks: Option<Vec<Digit>>,
    riders: Riders,
    ruling: Ruling,
}

impl Match {
    fn new(log: Log, replay: Replay) -> Self {
        Self { log, replay, ranks: None, riders: Riders::default(), ruling: Ruling::None }
    }

    /// Starts a game and signs its invitation.
    pub fn start(invitation: &Invitation, key: &SecretKey, salt: Salt) -> Result<Self, SetupError> {
        let header = invitation.header(key.public(), salt)?;
        let replay = Replay::start(invitation.rules, &header, Recording::ALL)?;
        Ok(Self::new(Log::invite(header, key), replay))
    }

    /// Checks a log of one of pbm's games, in either spelling. For a log within other text, or with riders,
    /// see [`transport::find`](crate::transport::find).
    pub fn verify(text: &str) -> Result<Self, LogError> {
        Self::verify_among(text, crate::games::ALL)
    }

    /// Checks a log of one of these games.
    pub fn verify_among(text: &str, games: &[&'static Rules]) -> Result<Self, LogError> {
        let envelope = Envelope::parse(text)?;
        let start = || {
            let name = &envelope.header.game;
            let rules = games.iter().find(|rules| rules.name == name);
            let rules = rules.ok_or_else(|| LogError::Newer(format!("the game \"{}\"", excerpt(name))))?;
            Replay::start(rules, &envelope.header, Recording::last_round_of(envelope.count()))
                .map_err(|error| LogError::IllegalSetup(error.0))
        };
        let game = match &envelope.body {
            Body::Readable(entries) => {
                let log = envelope.readable_log(entries)?;
                log.check_signatures()?;
                let replay = start()?.through(&log, entries.len())?;
                Self::new(log, replay)
            }
            Body::Packed { ranks, .. } => {
                // The signatures can be checked only after unpacking, so until then a fault counts as damage.
                let replay = start().map_err(|error| match error {
                    LogError::IllegalSetup(_) => {
                        LogError::Altered("its options or its signatures are not valid")
                    }
                    other => other,
                })?;
                let game = packing::unpack(&envelope, ranks, replay)?;
                game.log.check_signatures()?;
                game
            }
        };
        if game.log.key_of(Seat::Guest) == game.log.key_of(Seat::Creator) {
            return Err(LogError::IllegalSetup("One key plays both sides of a two-player game.".to_owned()));
        }
        Ok(game)
    }

    /// The log.
    pub fn log(&self) -> &Log {
        &self.log
    }

    /// Which game this is.
    pub fn rules(&self) -> &'static Rules {
        self.replay.position.rules()
    }

    /// A move of this game as a person should read it.
    pub(crate) fn in_words(&self, canonical: &dyn fmt::Display) -> String {
        self.replay.position.in_words(canonical)
    }

    /// The log in its packed spelling, without riders.
    pub fn packed(&self) -> String {
        packing::pack(self)
    }

    /// The log without its riders, in the spelling that the text to send has.
    pub(crate) fn plain_text(&self) -> String {
        let readable = self.log.to_string();
        if readable.len() + self.rider_text().len() <= LONGEST_READABLE { readable } else { self.packed() }
    }

    /// The game as pbm 1.0.0 sees it.
    pub(crate) fn without_riders(&self) -> Self {
        Self { riders: Riders::default(), ruling: Ruling::None, ..self.clone() }
    }

    /// The game as it stands. Given the key whose turn it is, the view includes the pending roll, which is
    /// secret until that player's entry publishes it.
    pub fn view(&self, key: Option<&SecretKey>) -> View<'_> {
        self.present(self.replay.clone(), key)
    }

    /// Completes a replay of every entry with what is no entry: the roll that `key` can see, or a resignation.
    fn present(&self, mut replay: Replay, key: Option<&SecretKey>) -> View<'_> {
        let roller = key.filter(|key| replay.dice_pending() && self.is_turn_of(Some(key.public())));
        replay.settle(&self.log, roller.and_then(|key| self.log.next_link(key)).as_ref());
        replay.position.resign_out_of_turn(&self.resigned_sides());
        View { game: self, replay, moment: Moment::Present }
    }

    /// The game as it stood once this many turns had been played and their dice rolled.
    pub fn view_at(&self, turns: usize) -> Option<View<'_>> {
        if turns > self.log.turns() {
            return None;
        }
        let entries = self.log.entries().len().min(turns + usize::from(self.replay.opens_with_join));
        let mut replay = self.replayed(entries, Recording::last_round_of(entries));
        replay.settle(&self.log, self.log.link_of(entries));
        Some(View { game: self, replay, moment: Moment::Past })
    }

    /// The game that a claim is about. Where a move is only asked for, that has the move which was played instead.
    pub(crate) fn view_that_counts<'a>(&'a self, asked_about: View<'a>) -> View<'a> {
        let is_reached = |it: &&Takeback| asked_about.position().turns() >= self.log.turns_within(it.entry);
        let Some(Takeback { entry, old, .. }) = self.only_asked_for().filter(is_reached) else {
            return asked_about;
        };
        let mut before = self.replayed(entry - 1, Recording::last_round_of(*entry));
        before.settle(&self.log, self.log.link_of(entry - 1));
        let mut after = before.clone();
        // Only the asker vouches for the old move.
        let is_plausible = after.enter(&self.log.header, old).is_ok() && after.awaits().is_some();
        let mut replay = if is_plausible { after } else { before };
        replay.position.resign_out_of_turn(&self.resigned_sides());
        View { game: self, replay, moment: Moment::Past }
    }

    /// What each entry did, from the opening on.
    pub(crate) fn history(&self) -> Vec<Record> {
        self.history_for(None)
    }

    /// As [`Self::history`], with the pending roll if `key` can see it.
    pub(crate) fn history_for(&self, key: Option<&SecretKey>) -> Vec<Record> {
        let replay = self.replayed(self.log.entries().len(), Recording::ALL);
        let mut records = self.present(replay, key).replay.records;
        for record in &mut records {
            if let Some(takeback) = self.takeback_at(record.number) {
                let state = if takeback.consent.is_some() { "agreed" } else { "asked for" };
                record.story.notes.insert(0, format!("a take-back, {state}: in place of {}", takeback.old));
            }
        }
        records
    }

    fn replayed(&self, entries: usize, recording: Recording) -> Replay {
        let start =
            Replay::start(self.rules(), &self.log.header, recording).expect("the header has been checked");
        start.through(&self.log, entries).expect("the entries have been checked")
    }
}

impl fmt::Display for Match {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.plain_text(), self.rider_text())
    }
}
