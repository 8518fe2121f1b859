//! Where a player's things are kept.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Damage, DamagedItem, Environment, Player, PlayerError};

/// Named items of bytes, such as files. A name is a word, or a folder, `/` and a word; `docs/store.md` lists them.
#[allow(async_fn_in_trait, reason = "a browser's futures are not Send, so none is asked to be")]
pub trait Storage {
    /// An item, or `None` if there is none of that name.
    async fn read(&self, name: &str) -> Result<Option<Vec<u8>>, StorageError>;

    /// The names within a folder, without the folder and in any order.
    async fn names(&self, folder: &str) -> Result<Vec<String>, StorageError>;

    /// Replaces an item whole, if it is still `expected`, and tells whether it was. `None` stands for no item.
    ///
    /// No other writer may come between the comparison and the write, and the write must be lasting before this
    /// is done. After an error the item is what it was.
    async fn replace(
        &self,
        name: &str,
        expected: Option<&[u8]>,
        new: Option<&[u8]>,
    ) -> Result<bool, StorageError>;

    /// Where a person finds an item, in words that are safe to print.
    fn place_of(&self, name: &str) -> String {
        name.to_owned()
    }
}

/// A storage cannot be read or written.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct StorageError(String);

impl StorageError {
    /// The message is shown to the player, so it should name the cause and the way out.
    pub fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }
}

/// Reads JSON whose `format` is at most `newest_format`.
pub(crate) fn from_json<T: DeserializeOwned>(bytes: &[u8], newest_format: u32) -> Result<T, Damage> {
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

pub(crate) fn to_json(value: &impl Serialize) -> Vec<u8> {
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
