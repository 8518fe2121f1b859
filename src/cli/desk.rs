//! This machine's player: their store, keys and contacts, and the clock and randomness that the library lacks.

use std::cell::OnceCell;
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result};

use crate::game::Side;
use crate::log::{Mode, PublicKey, SecretKey};
use crate::referee::Match;
use crate::store::{Contacts, Store, StoredGame};

pub struct Desk {
    store: Option<Store>,
    contacts: OnceCell<Contacts>,
}

pub fn random<const N: usize>() -> Result<[u8; N]> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).context("Cannot read the system's randomness")?;
    Ok(bytes)
}

/// In seconds since 1970.
pub fn now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_secs())
}

#[derive(serde::Serialize)]
pub struct Unreadable {
    id: String,
    pub message: String,
}

/// A stored game, and this player's place in it.
pub struct Shelved {
    pub stored: StoredGame,
    pub game: Match,
    /// The key that holds a seat, or else the one that would take an open seat.
    pub key: Option<PublicKey>,
}

impl Shelved {
    pub fn is_my_turn(&self) -> bool {
        self.game.is_turn_of(self.key)
    }

    pub fn my_side(&self) -> Option<Side> {
        self.game.side_of(self.key)
    }

    /// The other player's key, once it has signed.
    pub fn opponent(&self) -> Option<PublicKey> {
        let log = self.game.log();
        log.key_of(log.seat_playing(self.my_side()?.other())).filter(|_| log.header.mode == Mode::TwoPlayer)
    }
}

impl Desk {
    pub fn new() -> Self {
        let chosen = std::env::var_os("PBM_HOME").filter(|home| !home.is_empty());
        let home = chosen.map(Into::into).or_else(|| Some(dirs::data_dir()?.join("pbm")));
        Self { store: home.map(Store::at), contacts: OnceCell::new() }
    }

    pub fn store(&self) -> Result<&Store> {
        self.store
            .as_ref()
            .context("This system has no data directory. Set PBM_HOME to a folder for your key and games.")
    }

    /// The key for new games, made and stored on first use.
    pub fn own_key(&self) -> Result<SecretKey> {
        let store = self.store()?;
        if let Some(key) = store.key()? {
            return Ok(key);
        }
        let lock = store.lock()?;
        if let Some(made_meanwhile) = store.key()? {
            return Ok(made_meanwhile);
        }
        let key = SecretKey::from_bytes(random()?);
        lock.set_key(&key)?;
        Ok(key)
    }

    /// Every key of this player, the one for new games first.
    pub fn keys(&self) -> Result<Vec<SecretKey>> {
        let store = self.store()?;
        Ok(store.key()?.into_iter().chain(store.old_keys()?).collect())
    }

    /// The key that holds a seat in this game, or else the one for new games.
    pub fn key_for(&self, game: &Match) -> Result<Option<SecretKey>> {
        Ok(key_among(&self.keys()?, game).cloned())
    }

    /// The names are a courtesy, so a report goes on without them if their file cannot be read.
    pub fn name_of(&self, key: PublicKey) -> Option<String> {
        self.contacts
            .get_or_init(|| self.store.as_ref().and_then(|store| store.contacts().ok()).unwrap_or_default())
            .name_of(key)
    }

    /// A contact's name, or else the start of the key.
    pub fn describe(&self, key: PublicKey) -> String {
        self.name_of(key).unwrap_or_else(|| format!("key {}", key.short()))
    }

    /// Calls `visit` with each stored game. Returns the id and the error of each that cannot be read.
    pub fn each_game(&self, mut visit: impl FnMut(Shelved)) -> Result<Vec<Unreadable>> {
        let (store, keys, mut unreadable) = (self.store()?, self.keys()?, Vec::new());
        for id in store.game_ids()? {
            match store.verified_game(&id) {
                Ok(Some((stored, game))) => {
                    visit(Shelved { key: key_among(&keys, &game).map(SecretKey::public), stored, game })
                }
                Ok(None) => {}
                Err(error) => unreadable.push(Unreadable { id, message: error.to_string() }),
            }
        }
        Ok(unreadable)
    }
}

fn key_among<'a>(keys: &'a [SecretKey], game: &Match) -> Option<&'a SecretKey> {
    let seated = || keys.iter().filter(|key| game.seat_of(key.public()).is_some());
    seated().find(|key| game.may_enter(key.public()).is_ok()).or(seated().next()).or(keys.first())
}
