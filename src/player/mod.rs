//! One person's keys, games and contacts, over a [`Storage`]. What may be signed, and what may be shown, is decided
//! here and nowhere else.
//!
//! A log cannot say whether it is the newest. So a [`Player`] compares each log with the one that it has stored, and
//! writes before it answers. A signed log and a roll that is still secret come only inside an [`OpenGame`], and the
//! only way to one is to await the write.
//!
//! ```
//! # use std::time::Duration;
//! use pbm::player::{Environment, MemoryStorage, Player, Thinking, TurnRequest};
//! use pbm::referee::Invitation;
//!
//! # struct System;
//! # impl Environment for System {
//! #     fn now(&self) -> Duration { Duration::ZERO }
//! #     fn fill_random(&self, bytes: &mut [u8]) -> Result<(), String> { Ok(bytes.fill(7)) }
//! # }
//! # pollster::block_on(async {
//! let ann = Player::new(MemoryStorage::default(), System, pbm::games::ALL);
//! let invitation = Invitation::new(&pbm::games::WINDMILLS, ann.fresh_seed()?);
//! let started = ann.start(&invitation, Thinking::default()).await?;
//! let played = ann.play(&started.delivery(), &TurnRequest::typed("b2")).await?;
//! println!("Send this: {}", played.game());
//!
//! // A second turn at the same point is refused.
//! assert!(ann.play(&started.delivery(), &TurnRequest::typed("b3")).await.is_err());
//! # Ok::<(), pbm::player::PlayerError>(())
//! # }).unwrap();
//! ```

mod backup;
mod contacts;
mod covering;
mod current;
mod error;
mod extras;
mod forgetting;
mod handover;
mod import;
mod keys;
mod kinship;
mod listing;
mod lookup;
mod memory;
mod names;
mod notebook;
mod notice;
mod open_game;
mod opponents;
mod people;
mod record;
mod record_file;
mod rematches;
mod resigning;
mod row;
mod scores;
mod seat;
mod secrecy;
mod standing;
mod starting;
mod status;
mod storage;
mod strays;
mod summary;
mod takebacks;
mod thinking;
mod turns;
mod verifying;
mod visit;

use std::time::Duration;

pub use backup::RestoreReport;
pub use contacts::{Contact, Contacts};
pub use error::{Damage, DamagedItem, PlayerError};
pub(crate) use extras::KeptOrders;
pub use forgetting::Forgotten;
pub use import::{Change, ImportConflict, ImportReport, ImportedGame};
pub use keys::KeyImport;
pub use listing::{GameSummary, Listing, Stage, UnreadableGame};
pub use memory::MemoryStorage;
pub use notebook::{Notebook, TriedLine};
pub use notice::Notice;
pub use open_game::OpenGame;
pub use scores::{Rivalry, Tally};
pub use seat::{SeatOffer, SeatPlace};
pub(crate) use secrecy::{loses_a_private_key, without_private_keys};
pub use status::{Blame, Ending, Group, News, Replacement, State, Status, Step, Unsent};
pub use storage::{Storage, StorageError};
pub(crate) use storage::{from_json, to_json};
pub use takebacks::{OpenTakeback, TakebackError};
pub use thinking::{Effort, Thinking};
pub use turns::{MoveSource, Rehearsal, TurnRequest};
pub(crate) use verifying::{Doubt, Verification};

use crate::game::Rules;

/// Its items are never changed, and each name ends with `-`, a number and `.json`.
pub(crate) const LEAGUES: &str = "leagues";
/// The folders of a storage.
pub(crate) const FOLDERS: [&str; 5] =
    [keys::OLD_KEYS, record::GAMES, forgetting::FORGOTTEN, extras::EXTRAS, LEAGUES];

/// The clock and the randomness that the library lacks.
pub trait Environment {
    /// The time since 1970. It dates games and ends the bot's thinking, and never decides a game.
    fn now(&self) -> Duration;

    /// Fills `bytes` from a source that is fit for keys, or says why it cannot.
    fn fill_random(&self, bytes: &mut [u8]) -> Result<(), String>;
}

/// One person, on one machine.
#[derive(Debug)]
pub struct Player<S, E> {
    storage: S,
    environment: E,
    games: Vec<&'static Rules>,
}

impl<S: Storage, E: Environment> Player<S, E> {
    /// A player of these games, such as [`games::ALL`](crate::games::ALL). Nothing is read or written yet.
    pub fn new(storage: S, environment: E, games: &[&'static Rules]) -> Self {
        Self { storage, environment, games: games.to_vec() }
    }

    /// The games that this player knows.
    pub fn games(&self) -> &[&'static Rules] {
        &self.games
    }

    /// Where the keys and games are kept.
    pub fn storage(&self) -> &S {
        &self.storage
    }

    /// A seed for the dice of a new game.
    pub fn fresh_seed(&self) -> Result<[u8; 8], PlayerError> {
        self.random()
    }

    pub(crate) fn random<const N: usize>(&self) -> Result<[u8; N], PlayerError> {
        let mut bytes = [0; N];
        self.environment.fill_random(&mut bytes).map_err(PlayerError::NoRandomness)?;
        Ok(bytes)
    }

    /// In seconds since 1970.
    pub(crate) fn now(&self) -> u64 {
        self.environment.now().as_secs()
    }
}
