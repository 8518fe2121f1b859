//! Putting a game away, which only tidies the list.

use crate::notation::excerpt;
use crate::player::base::error::PlayerError;
use crate::player::base::player::{Environment, Player};
use crate::player::base::storage::Storage;
use crate::player::record::storing::{is_id, record_name};

/// A game that has been moved aside.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Forgotten {
    /// The name in the storage that its record now has.
    pub name: String,
}

impl<S: Storage, E: Environment> Player<S, E> {
    /// Whether this game has been put away, and has not come back since.
    pub async fn is_put_away(&self, id: &str) -> Result<bool, PlayerError> {
        let is_listed = is_id(id) && self.storage.read(&record_name(id)).await?.is_some();
        Ok(!is_listed && self.put_away_ids().await?.iter().any(|away| away == id))
    }

    /// Moves a game's record aside, whether or not it can be read. Nothing is deleted.
    pub async fn forget(&self, id: &str) -> Result<Forgotten, PlayerError> {
        let stored_name = record_name(id);
        loop {
            let bytes = if is_id(id) { self.storage.read(&stored_name).await? } else { None };
            let bytes = bytes.ok_or_else(|| PlayerError::NoSuchGame(excerpt(id.get(..8).unwrap_or(id))))?;
            let name = self.keep_put_away(id, &bytes).await?;
            if self.storage.replace(&stored_name, Some(&bytes), None).await? {
                return Ok(Forgotten { name });
            }
        }
    }
}
