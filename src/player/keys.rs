//! The key for new games, and the older ones that still play theirs.

use super::{Damage, DamagedItem, Environment, Notice, Player, PlayerError, Storage};
use crate::log::{PublicKey, SecretKey};
use crate::transport::{SECRET_START, signs_of_a_secret};

pub(super) const KEY: &str = "key";
pub(super) const OLD_KEYS: &str = "old-keys";
/// Each key that is taken on is tried against every stored game.
const MOST_KEYS_IN_A_TEXT: usize = 64;

/// A private key as it is stored and exported. The public half follows as a check against damage.
pub(super) fn key_text(key: &SecretKey) -> String {
    format!("{SECRET_START}{}-{}\n", hex::encode(key.to_bytes()), key.public().short())
}

/// Reads each [`key_text`] that is whole, also when it has been wrapped or quoted, or stands in a link or among other text.
pub(super) fn parse_keys(text: &[u8]) -> Vec<SecretKey> {
    let compact: String = signs_of_a_secret(text).map(char::from).collect();
    let whole_key = |rest: &str| {
        let key = SecretKey::from_bytes(hex::FromHex::from_hex(rest.get(..64)?).ok()?);
        rest[64..].strip_prefix('-')?.starts_with(&key.public().short()).then_some(key)
    };
    compact.split(SECRET_START).skip(1).take(MOST_KEYS_IN_A_TEXT).filter_map(whole_key).collect()
}

pub(super) fn parse_key(text: &[u8]) -> Option<SecretKey> {
    parse_keys(text).into_iter().next()
}

/// Every key of a player.
#[derive(Debug)]
pub(super) struct Keys {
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

/// What taking on a key has done.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct KeyImport {
    /// The key for new games from now on.
    pub key: PublicKey,
    /// Where the key that it replaces is kept, if there was one.
    pub earlier_kept_in: Option<String>,
    /// How many stored games that go on hold turns which this key signed elsewhere.
    pub games_signed_elsewhere: usize,
}

impl<S: Storage, E: Environment> Player<S, E> {
    pub(super) async fn keys(&self) -> Result<Keys, PlayerError> {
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

    pub(super) fn key_missing(&self) -> PlayerError {
        PlayerError::KeyMissing { place: self.storage.place_of(KEY) }
    }

    /// A first key, not stored yet. Where one has been lost, a new one would hide the loss, so there is none.
    pub(super) async fn unstored_first_key(&self) -> Result<SecretKey, PlayerError> {
        let has_had_a_key = !self.storage.names(OLD_KEYS).await?.is_empty() || self.has_signed().await?;
        // Another run may have made the key, and signed with it, since this one looked.
        if has_had_a_key && self.storage.read(KEY).await?.is_none() {
            return Err(self.key_missing());
        }
        Ok(SecretKey::from_bytes(self.random()?))
    }

    /// `None` if another run has stored one first.
    pub(super) async fn store_first_key(&self, key: &SecretKey) -> Result<Option<Notice>, PlayerError> {
        let is_stored = self.storage.replace(KEY, None, Some(key_text(key).as_bytes())).await?;
        Ok(is_stored.then(|| Notice::KeyMade { place: self.storage.place_of(KEY) }))
    }

    /// The key for new games, made on first use. The notice says so then.
    pub(crate) async fn own_secret_key(&self) -> Result<(SecretKey, Option<Notice>), PlayerError> {
        loop {
            if let Some(key) = self.keys().await?.current {
                return Ok((key, None));
            }
            let key = self.unstored_first_key().await?;
            if let Some(notice) = self.store_first_key(&key).await? {
                return Ok((key, Some(notice)));
            }
        }
    }

    /// The public key for new games, made on first use. The notice says so then.
    pub async fn own_key(&self) -> Result<(PublicKey, Option<Notice>), PlayerError> {
        self.own_secret_key().await.map(|(key, notice)| (key.public(), notice))
    }

    /// The private key for new games, as a line of text for [`Self::import_key`].
    pub async fn export_key(&self) -> Result<String, PlayerError> {
        Ok(key_text(&self.own_secret_key().await?.0))
    }

    /// Makes the private key in this text the one for new games. The key that it replaces is kept, and so are any
    /// further keys in the text.
    pub async fn import_key(&self, text: &[u8]) -> Result<KeyImport, PlayerError> {
        let keys = parse_keys(text);
        let (key, further) = keys.split_first().ok_or(PlayerError::NotAKey)?;
        let mut games_signed_elsewhere = self.mark_games_of_arriving_key(key.public()).await?;
        let earlier_kept_in = self.set_key(key).await?;
        games_signed_elsewhere += self.keep_beside(further).await?;
        Ok(KeyImport { key: key.public(), earlier_kept_in, games_signed_elsewhere })
    }

    /// The key for new games, unless it is missing or damaged.
    pub(super) async fn usable_key(&self) -> Result<Option<PublicKey>, PlayerError> {
        Ok(self.storage.read(KEY).await?.and_then(|text| parse_key(&text)).map(|key| key.public()))
    }

    /// Keeps the keys that are new here, to play their games. Returns how many stored games they have signed elsewhere.
    pub(super) async fn keep_beside(&self, keys: &[SecretKey]) -> Result<usize, PlayerError> {
        let mut games_signed_elsewhere = 0;
        for key in keys {
            if !self.public_keys().await?.contains(&key.public()) {
                games_signed_elsewhere += self.mark_games_of_arriving_key(key.public()).await?;
                self.keep_old_key(key_text(key).as_bytes()).await?;
            }
        }
        Ok(games_signed_elsewhere)
    }

    /// Makes a fresh key for new games, even where one has been lost. The key that it replaces is kept.
    pub async fn make_new_key(&self) -> Result<KeyImport, PlayerError> {
        let key = SecretKey::from_bytes(self.random()?);
        Ok(KeyImport {
            key: key.public(),
            earlier_kept_in: self.set_key(&key).await?,
            games_signed_elsewhere: 0,
        })
    }

    /// Returns where the key that it replaces is now kept.
    pub(super) async fn set_key(&self, key: &SecretKey) -> Result<Option<String>, PlayerError> {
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

    async fn keep_old_key(&self, text: &[u8]) -> Result<String, PlayerError> {
        Ok(self.storage.place_of(&self.keep_aside(&format!("{OLD_KEYS}/key"), "", text).await?))
    }

    /// Games that were stored before their key came looked like other people's, and pbm 1.0.0 noted nothing of them.
    pub(super) async fn mark_games_of_arriving_key(&self, key: PublicKey) -> Result<usize, PlayerError> {
        let known = self.keys().await.map(|keys| keys.public()).unwrap_or_default();
        if known.contains(&key) {
            return Ok(0);
        }
        let mut count = 0;
        for id in self.game_ids().await? {
            loop {
                let Ok((bytes, Some(mut record))) = self.load_record(&id).await else { break };
                let seat = record.game.seat_of(key).filter(|&seat| record.game.log().key_of(seat).is_some());
                let Some(seat) = seat.filter(|seat| !record.signed_here.contains(seat)) else { break };
                record.signed_elsewhere.insert(seat);
                if self.save_record(bytes.as_deref(), &record).await? {
                    count += usize::from(record.game.to_move().is_some());
                    break;
                }
            }
        }
        Ok(count)
    }
}
