//! The key for new games, and the older ones that still play theirs.

use super::error::{Damage, DamagedItem, PlayerError};
use super::files::{KEY, OLD_KEYS};
use super::player::{Environment, Player};
use super::storage::Storage;
use crate::log::{PublicKey, SecretKey};
use crate::transport::{SECRET_START, signs_of_a_secret};

/// Each key that is taken on is tried against every stored game.
const MOST_KEYS_IN_A_TEXT: usize = 64;

/// A private key as it is stored and exported. The public half follows as a check against damage.
pub fn key_text(key: &SecretKey) -> String {
    format!("{SECRET_START}{}-{}\n", hex::encode(key.to_bytes()), key.public().short())
}

/// Reads each [`key_text`] that is whole, also when it has been wrapped or quoted, or stands in a link or among other text.
pub fn parse_keys(text: &[u8]) -> Vec<SecretKey> {
    let compact: String = signs_of_a_secret(text).map(char::from).collect();
    let whole_key = |rest: &str| {
        let key = SecretKey::from_bytes(hex::FromHex::from_hex(rest.get(..64)?).ok()?);
        rest[64..].strip_prefix('-')?.starts_with(&key.public().short()).then_some(key)
    };
    compact.split(SECRET_START).skip(1).take(MOST_KEYS_IN_A_TEXT).filter_map(whole_key).collect()
}

pub fn parse_key(text: &[u8]) -> Option<SecretKey> {
    parse_keys(text).into_iter().next()
}

/// Every key of a player.
#[derive(Debug)]
pub struct Keys {
    /// For new games.
    pub current: Option<SecretKey>,
    old: Vec<SecretKey>,
}

impl Keys {
    /// The current one first.
    pub fn all(&self) -> impl Iterator<Item = &SecretKey> {
        self.current.iter().chain(&self.old)
    }

    pub fn public(&self) -> Vec<PublicKey> {
        self.all().map(SecretKey::public).collect()
    }

    pub fn secret_of(&self, public: PublicKey) -> Option<SecretKey> {
        self.all().find(|key| key.public() == public).cloned()
    }
}

impl<S: Storage, E: Environment> Player<S, E> {
    pub(crate) async fn keys(&self) -> Result<Keys, PlayerError> {
        let parsed =
            |text: Vec<u8>| parse_key(&text).ok_or_else(|| self.damaged(KEY, DamagedItem::Key, Damage::Key));
        let current = self.storage.read(KEY).await?.map(parsed).transpose()?;
        Ok(Keys { current, old: self.old_keys().await? })
    }

    async fn old_keys(&self) -> Result<Vec<SecretKey>, PlayerError> {
        let mut names = self.storage.names(OLD_KEYS).await?;
        names.sort_unstable();
        let mut keys = Vec::new();
        for name in names {
            // A damaged key that an import replaced is kept here too.
            keys.extend(
                self.storage.read(&format!("{OLD_KEYS}/{name}")).await?.and_then(|text| parse_key(&text)),
            );
        }
        Ok(keys)
    }

    /// Every public key of this player, the one for new games first. It makes none.
    pub async fn public_keys(&self) -> Result<Vec<PublicKey>, PlayerError> {
        Ok(self.keys().await?.public())
    }

    pub(crate) async fn secret_key_of(&self, key: PublicKey) -> Result<Option<SecretKey>, PlayerError> {
        Ok(self.keys().await?.secret_of(key))
    }

    pub(crate) fn key_missing(&self) -> PlayerError {
        PlayerError::KeyMissing { place: self.storage.place_of(KEY) }
    }

    /// The key for new games, unless it is missing or damaged.
    pub(crate) async fn usable_key(&self) -> Result<Option<PublicKey>, PlayerError> {
        Ok(self.storage.read(KEY).await?.and_then(|text| parse_key(&text)).map(|key| key.public()))
    }

    /// Returns where the key that it replaces is now kept.
    pub(crate) async fn set_key(&self, key: &SecretKey) -> Result<Option<String>, PlayerError> {
        loop {
            let earlier = self.storage.read(KEY).await?;
            let kept_in = match &earlier {
                Some(text) if parse_key(text).is_some_and(|old| old.public() == key.public()) => {
                    return Ok(None);
                }
                Some(text) => Some(self.keep_old_key(text).await?),
                None => None,
            };
            if self.storage.replace(KEY, earlier.as_deref(), Some(key_text(key).as_bytes())).await? {
                return Ok(kept_in);
            }
        }
    }

    pub(crate) async fn keep_old_key(&self, text: &[u8]) -> Result<String, PlayerError> {
        Ok(self.storage.place_of(&self.keep_aside(&format!("{OLD_KEYS}/key"), "", text).await?))
    }
}
