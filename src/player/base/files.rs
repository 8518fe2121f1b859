//! The names of what is stored, and the form that all of it shares.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::error::{Damage, DamagedItem, PlayerError};
use super::player::{Environment, Player};
use super::storage::Storage;
use crate::log::hash;

pub const KEY: &str = "key";
pub const CONTACTS: &str = "contacts.json";
pub const SETTINGS: &str = "settings.json";
/// No backup holds it, and none is restored to it.
pub const MACHINE: &str = "machine.json";
pub const OLD_KEYS: &str = "old-keys";
pub const GAMES: &str = "games";
pub const PUT_AWAY: &str = "forgotten";
pub const EXTRAS: &str = "extras";
/// Its items are never changed, and each name ends with `-`, a number and `.json`.
pub const LEAGUES: &str = "leagues";
pub const FOLDERS: [&str; 5] = [OLD_KEYS, GAMES, PUT_AWAY, EXTRAS, LEAGUES];

pub fn digest(bytes: &[u8]) -> String {
    hex::encode(&hash("pbm checksum", &[bytes])[..16])
}

/// Reads JSON whose `format` is at most `newest_format`.
pub fn from_json<T: DeserializeOwned>(bytes: &[u8], newest_format: u32) -> Result<T, Damage> {
    #[derive(Deserialize)]
    struct Versioned {
        format: u32,
    }
    let garbled = |error: serde_json::Error| Damage::Garbled { line: error.line() };
    if serde_json::from_slice::<Versioned>(bytes).map_err(garbled)?.format > newest_format {
        return Err(Damage::Newer);
    }
    serde_json::from_slice(bytes).map_err(garbled)
}

pub fn to_json(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = serde_json::to_vec_pretty(value).expect("every key is a string");
    bytes.push(b'\n');
    bytes
}

impl<S: Storage, E: Environment> Player<S, E> {
    pub(crate) fn damaged(&self, name: &str, item: DamagedItem, damage: Damage) -> PlayerError {
        PlayerError::Damaged { place: self.storage.place_of(name), item, damage }
    }

    /// Keeps `bytes` as `<stem>-<number><suffix>`, with the first number that is free or holds just them already.
    pub(crate) async fn keep_aside(
        &self,
        stem: &str,
        suffix: &str,
        bytes: &[u8],
    ) -> Result<String, PlayerError> {
        let mut number = 1;
        loop {
            let name = format!("{stem}-{number}{suffix}");
            match self.storage.read(&name).await? {
                Some(kept) if kept == bytes => return Ok(name),
                Some(_) => number += 1,
                None if self.storage.replace(&name, None, Some(bytes)).await? => return Ok(name),
                None => {}
            }
        }
    }
}
