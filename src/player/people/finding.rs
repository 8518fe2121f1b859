//! Which key a person means by what they type.

use std::collections::BTreeSet;

use crate::log::PublicKey;
use crate::notation::excerpt;
use crate::player::base::error::PlayerError;
use crate::player::base::notice::Notice;
use crate::player::base::player::{Environment, Player};
use crate::player::base::storage::Storage;

/// Fewer hex digits than this are not taken for the start of a key.
const SHORTEST_KEY: usize = 8;

impl<S: Storage, E: Environment> Player<S, E> {
    /// The key that a whole key, a contact's name or the start of a known key stands for. About half of all mistyped
    /// keys are valid ones, so a key that is new to this machine comes with a notice.
    #[doc(hidden)]
    pub async fn find_player(&self, typed: &str) -> Result<(PublicKey, Option<Notice>), PlayerError> {
        let typed = typed.trim();
        let digits = typed.to_ascii_lowercase().trim_start_matches("key ").to_owned();
        let whole_key = digits.parse::<PublicKey>().ok();
        if whole_key.is_none()
            && let Some(key) = self.contacts().await?.key_called(typed)
        {
            return Ok((key, None));
        }
        let unknown = || PlayerError::NoSuchPlayer(excerpt(typed));
        if digits.len() < SHORTEST_KEY {
            return Err(unknown());
        }
        if self.keys().await?.all().any(|key| digits.contains(&hex::encode(key.to_bytes()))) {
            return Err(PlayerError::PrivateKeyIsNoPlayer);
        }
        if let Some(id) = self.all_game_ids().await?.iter().find(|id| id.starts_with(&digits)) {
            return Err(PlayerError::GameIsNoPlayer(id[..SHORTEST_KEY].to_owned()));
        }
        let seen = self.keys_seen().await?;
        let matches: Vec<PublicKey> =
            seen.into_iter().filter(|key| key.to_string().starts_with(&digits)).collect();
        match (&matches[..], whole_key) {
            ([key], _) => Ok((*key, None)),
            ([], Some(key)) => Ok((key, Some(Notice::UnknownKey(key)))),
            ([], None) => Err(unknown()),
            _ => Err(PlayerError::Ambiguous {
                start: digits,
                candidates: matches.iter().map(PublicKey::to_string).collect(),
            }),
        }
    }

    /// This player's own keys, those of the contacts and those that have signed a stored game.
    async fn keys_seen(&self) -> Result<BTreeSet<PublicKey>, PlayerError> {
        let mut keys: BTreeSet<PublicKey> = self.public_keys().await?.into_iter().collect();
        keys.extend(self.contacts().await.unwrap_or_default().known_keys());
        let seatings = self.stored_summaries().await?.into_iter().filter_map(|game| game.seating());
        keys.extend(seatings.flat_map(|seating| [Some(seating.creator), seating.guest]).flatten());
        Ok(keys)
    }
}
