//! A log together with its game: start one, verify one, look at it and add a turn.
//!
//! Nothing here reads a clock, a file or the system's randomness. The caller supplies keys, seeds and salts,
//! and keeps the newest log of each game so that it never signs two turns at one point.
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

mod invitation;
mod packing;
mod replay;
mod state;
mod view;

use std::fmt;

pub use invitation::Invitation;
pub(crate) use replay::Record;
use replay::{Replay, Telling};
pub use view::{Awaits, View};

use crate::game::{IllegalMove, Rules, SetupError, Side};
use crate::log::{Body, Digit, Envelope, Link, Log, LogError, PublicKey, Salt, Seat, SecretKey};
use crate::notation::excerpt;
use crate::scene::Film;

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
    #[error("It is {0}'s turn, not yours. Send this log to your opponent, and answer their reply.")]
    NotYourTurn(&'static str),
    /// The key holds no seat, and cannot take one.
    #[error("You have no seat in this game: {0}. If it is yours, bring your key here with pbm id --import.")]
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
/// It displays as the text to send: readable up to 1,900 characters, and packed beyond that.
#[derive(Debug, Clone)]
pub struct Match {
    log: Log,
    replay: Replay,
    /// The ranks of every order, where unpacking has already found them.
    ranks: Option<Vec<Digit>>,
}

impl Match {
    /// Starts a game and signs its invitation.
    pub fn start(invitation: &Invitation, key: &SecretKey, salt: Salt) -> Result<Self, SetupError> {
        let header = invitation.header(key.public(), salt)?;
        let replay = Replay::start(invitation.rules, &header, Telling::From(0))?;
        Ok(Self { log: Log::invite(header, key), replay, ranks: None })
    }

    /// Checks a log of one of pbm's games, in either spelling. For a log within other text, see
    /// [`transport::find`](crate::transport::find).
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
            Replay::start(rules, &envelope.header, Telling::last_round_of(envelope.count()))
                .map_err(|error| LogError::IllegalSetup(error.0))
        };
        let game = match &envelope.body {
            Body::Readable(entries) => {
                let log = envelope.readable_log(entries)?;
                log.check_signatures()?;
                Self { replay: start()?.through(&log, entries.len())?, log, ranks: None }
            }
            Body::Packed { ranks, .. } => {
                // The signatures can be checked only after unpacking, so until then a fault counts as damage.
                let replay = start().map_err(|error| match error {
                    LogError::IllegalSetup(_) => LogError::Altered("its options or its seal are not valid"),
                    other => other,
                })?;
                let game = packing::unpack(&envelope, ranks, replay)?;
                game.log.check_signatures()?;
                game
            }
        };
        if game.log.key_of(Seat::Guest) == game.log.key_of(Seat::Creator) {
            return Err(LogError::IllegalSetup("One key holds both seats of a two-player game.".to_owned()));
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

    /// The log in its packed spelling.
    pub fn packed(&self) -> String {
        packing::pack(self)
    }

    /// The game as it stands. Given the key whose turn it is, the view includes the pending roll, which is
    /// secret until that player's entry publishes it.
    pub fn view(&self, key: Option<&SecretKey>) -> View<'_> {
        View::new(self, self.rolled_for(self.replay.clone(), key).0)
    }

    /// The game as it stood once this many turns had been played and their dice rolled.
    pub fn view_at(&self, turns: usize) -> Option<View<'_>> {
        let entries = (turns <= self.log.turns())
            .then(|| self.log.entries().len().min(turns + usize::from(self.replay.opens_with_join)))?;
        let mut replay = self.replayed(entries, Telling::last_round_of(entries));
        replay.settle(&self.log, self.log.link_of(entries));
        Some(View::of_the_past(self, replay))
    }

    /// The whole game, for [`render::html`](crate::render::html). The ending is told from `viewer`'s side. It
    /// holds no pending roll, because it is made to be shared.
    pub fn film(&self, viewer: Option<PublicKey>) -> Film {
        let entries = self.log.entries().len();
        View::new(self, self.replayed(entries, Telling::Film)).into_film(viewer)
    }

    /// What each entry did, from the opening on.
    pub(crate) fn history(&self) -> Vec<Record> {
        self.replayed(self.log.entries().len(), Telling::From(0)).records
    }

    fn replayed(&self, entries: usize, telling: Telling) -> Replay {
        let start =
            Replay::start(self.rules(), &self.log.header, telling).expect("the header has been checked");
        start.through(&self.log, entries).expect("the entries have been checked")
    }

    /// Settles the pending roll if `key` can, and returns the link that did so.
    fn rolled_for(&self, mut replay: Replay, key: Option<&SecretKey>) -> (Replay, Option<Link>) {
        let link = key
            .filter(|key| replay.dice_pending() && self.may_enter(key.public()).is_ok())
            .and_then(|key| self.log.next_link(key));
        replay.settle(&self.log, link.as_ref());
        (replay, link)
    }

    /// The seat that this key has signed for, or is invited to.
    pub(crate) fn seat_of(&self, key: PublicKey) -> Option<Seat> {
        match self.log.key_of(Seat::Guest).or(self.log.header.invited) {
            _ if key == self.log.header.creator => Some(Seat::Creator),
            Some(guest) if guest == key => Some(Seat::Guest),
            _ => None,
        }
    }

    /// Whether anyone may still take the other seat.
    pub(crate) fn has_open_seat(&self) -> bool {
        let header = &self.log.header;
        header.mode == crate::log::Mode::TwoPlayer
            && header.invited.is_none()
            && self.log.key_of(Seat::Guest).is_none()
    }

    /// The side that someone with this key, or with none yet, plays or could still take.
    pub(crate) fn side_of(&self, key: Option<PublicKey>) -> Option<Side> {
        let creator_side = self.log.header.creator_side;
        match key.and_then(|key| self.seat_of(key)) {
            Some(Seat::Creator) => Some(creator_side),
            Some(Seat::Guest) => Some(creator_side.other()),
            None => self.has_open_seat().then(|| creator_side.other()),
        }
    }

    pub(crate) fn why_no_seat(&self) -> &'static str {
        match (self.log.key_of(Seat::Guest), self.log.header.invited) {
            (Some(_), _) => "two other keys hold them",
            (None, Some(_)) => "it invites another key",
            (None, None) => "one other key plays all of it",
        }
    }

    /// Whether someone with this key, or with none yet, makes the next entry.
    pub(crate) fn is_turn_of(&self, key: Option<PublicKey>) -> bool {
        let awaits_guest = || {
            self.replay
                .awaited(&self.log.header)
                .is_some_and(|(_, side)| self.log.seat_playing(side) == Seat::Guest)
        };
        key.map_or_else(|| self.has_open_seat() && awaits_guest(), |key| self.may_enter(key).is_ok())
    }

    /// Whether this key may make the next entry.
    pub(crate) fn may_enter(&self, key: PublicKey) -> Result<(), Refusal> {
        let Some((_, side)) = self.replay.awaited(&self.log.header) else {
            return Err(Refusal::GameOver(self.view(None).status()));
        };
        let seat = match self.seat_of(key) {
            Some(seat) => seat,
            None if self.has_open_seat() => Seat::Guest,
            None => return Err(Refusal::NotYourSeat(self.why_no_seat())),
        };
        if seat == self.log.seat_playing(side) {
            Ok(())
        } else {
            Err(Refusal::NotYourTurn(self.rules().side_name(side)))
        }
    }

    /// Checks an entry as a person types it, and signs nothing yet.
    pub fn draft<'a>(&'a self, key: &'a SecretKey, typed: &str) -> Result<Draft<'a>, Refusal> {
        self.may_enter(key.public())?;
        let (before, link) = self.rolled_for(self.replay.clone(), Some(key));
        let link = link.or_else(|| self.log.next_link(key));
        if link.is_some_and(|link| !self.log.link_follows(&link)) {
            let message = "Another program sealed your dice in this game, so only it can go on.";
            return Err(IllegalMove(message.to_owned()).into());
        }
        let entry = before.resolve(typed)?;
        let mut after = before.clone();
        after.enter(&self.log.header, &entry)?;
        Ok(Draft { game: self, key, entry, link, before, after })
    }

    /// Checks, appends and signs an entry. `salt` is used only if the entry takes a seat.
    pub fn play(&self, key: &SecretKey, typed: &str, salt: Salt) -> Result<Self, Refusal> {
        Ok(self.draft(key, typed)?.sign(salt))
    }
}

impl fmt::Display for Match {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let readable = self.log.to_string();
        f.write_str(&if readable.len() <= LONGEST_READABLE { readable } else { self.packed() })
    }
}

/// A legal entry that is not signed yet.
pub struct Draft<'a> {
    game: &'a Match,
    key: &'a SecretKey,
    entry: String,
    link: Option<Link>,
    before: Replay,
    after: Replay,
}

/// Leaves out the link, which is secret until the entry is signed.
impl fmt::Debug for Draft<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Draft({})", self.entry)
    }
}

impl Draft<'_> {
    /// The entry in its canonical spelling.
    pub fn entry(&self) -> &str {
        &self.entry
    }

    /// The game as it would stand.
    pub fn view(&self) -> View<'_> {
        View::unsigned(self.game, self.after.clone())
    }

    /// The game with the entry appended and signed. `salt` is used only if the entry takes a seat.
    pub fn sign(self, salt: Salt) -> Match {
        let mut log = self.game.log.clone();
        log.append(&self.entry, self.key, salt, self.link);
        let mut ranks = self.game.ranks.clone();
        if let Some(ranks) = &mut ranks {
            packing::rank_entry(&self.before.position, &self.entry, ranks);
        }
        Match { log, replay: self.after, ranks }
    }
}
