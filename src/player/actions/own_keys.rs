//! Making this player's first key, and taking on others.

use crate::log::{PublicKey, SecretKey};
use crate::player::base::error::PlayerError;
use crate::player::base::files::{KEY, OLD_KEYS};
use crate::player::base::keys::{key_text, parse_keys};
use crate::player::base::notice::Notice;
use crate::player::base::player::{Environment, Player};
use crate::player::base::storage::Storage;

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
    /// A first key, not stored yet. Where one has been lost, a new one would hide the loss, so there is none.
    pub(crate) async fn unstored_first_key(&self) -> Result<SecretKey, PlayerError> {
        let has_had_a_key = !self.storage.names(OLD_KEYS).await?.is_empty() || self.has_signed().await?;
        // Another run may have made the key, and signed with it, since this one looked.
        if has_had_a_key && self.storage.read(KEY).await?.is_none() {
            return Err(self.key_missing());
        }
        Ok(SecretKey::from_bytes(self.random()?))
    }

    /// `None` if another run has stored one first.
    pub(crate) async fn store_first_key(&self, key: &SecretKey) -> Result<Option<Notice>, PlayerError> {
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
    #[doc(hidden)]
    pub async fn own_key(&self) -> Result<(PublicKey, Option<Notice>), PlayerError> {
        self.own_secret_key().await.map(|(key, notice)| (key.public(), notice))
    }

    /// The private key for new games, as a line of text for [`Self::import_key`].
    pub(crate) async fn export_key(&self) -> Result<String, PlayerError> {
        Ok(key_text(&self.own_secret_key().await?.0))
    }

    /// Makes the private key in this text the one for new games. The key that it replaces is kept, and so are any
    /// further keys in the text. A player who has no name here gets the one that comes with it.
    pub async fn import_key(&self, text: &[u8]) -> Result<KeyImport, PlayerError> {
        let keys = parse_keys(text);
        let (key, further) = keys.split_first().ok_or(PlayerError::NotAKey)?;
        self.start_doubting().await?;
        let mut games_signed_elsewhere = self.mark_games_of_arriving_key(key.public()).await?;
        let earlier_kept_in = self.set_key(key).await?;
        games_signed_elsewhere += self.keep_beside(further).await?;
        self.take_name_beside_key(text).await?;
        Ok(KeyImport { key: key.public(), earlier_kept_in, games_signed_elsewhere })
    }

    /// Keeps the keys that are new here, to play their games. Returns how many stored games they have signed elsewhere.
    pub(crate) async fn keep_beside(&self, keys: &[SecretKey]) -> Result<usize, PlayerError> {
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
    pub(crate) async fn make_new_key(&self) -> Result<KeyImport, PlayerError> {
        let key = SecretKey::from_bytes(self.random()?);
        Ok(KeyImport {
            key: key.public(),
            earlier_kept_in: self.set_key(&key).await?,
            games_signed_elsewhere: 0,
        })
    }

    /// Games that were stored before their key came looked like other people's, and pbm 1.0.0 noted nothing of them.
    pub(crate) async fn mark_games_of_arriving_key(&self, key: PublicKey) -> Result<usize, PlayerError> {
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
