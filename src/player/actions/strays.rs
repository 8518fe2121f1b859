//! The copy of a record that a folder synchroniser leaves beside it when two machines have both written.
//!
//! It may hold a turn that the other machine has signed, so it is taken in like a log that has arrived. Each
//! synchroniser names it in its own way, but all keep the record's name within that.

use memchr::memmem;

use super::import::Finding;
use crate::player::base::error::{Damage, DamagedItem, PlayerError, UnreadableGame};
use crate::player::base::files::{GAMES, digest};
use crate::player::base::notice::Notice;
use crate::player::base::player::{Environment, Player};
use crate::player::base::storage::Storage;
use crate::player::record::GameRecord;
use crate::player::record::storing::is_id;

/// The game that a file among the records is about, unless it is that game's own record.
fn game_of_stray(name: &str) -> Option<&str> {
    let id = name.split(|sign: char| !sign.is_ascii_hexdigit()).find(|digits| is_id(digits))?;
    (name.strip_suffix(".json") != Some(id)).then_some(id)
}

impl<S: Storage, E: Environment> Player<S, E> {
    /// Call this before a game's record is read for anything that may be signed or shown.
    pub(crate) async fn take_in_strays_of(&self, id: &str) -> Result<Vec<Notice>, PlayerError> {
        let mut notices = Vec::new();
        for name in self.storage.names(GAMES).await? {
            if name.contains(id) && game_of_stray(&name) == Some(id) {
                notices.extend(self.take_in_stray(id, &name).await?);
            }
        }
        Ok(notices)
    }

    /// Returns the games whose stray could not be taken in.
    pub(crate) async fn take_in_all_strays(&self) -> Result<Vec<UnreadableGame>, PlayerError> {
        let mut failures = Vec::new();
        for name in self.storage.names(GAMES).await? {
            if let Some(id) = game_of_stray(&name)
                && let Err(error) = self.take_in_stray(id, &name).await
            {
                failures.push(UnreadableGame { id: id.to_owned(), error });
            }
        }
        Ok(failures)
    }

    /// The file is the synchroniser's, so it is left where it is. One that fits arrives only once, or it would bring back
    /// a turn that has been amended since. One that does not fit gives a notice each time.
    async fn take_in_stray(&self, id: &str, name: &str) -> Result<Option<Notice>, PlayerError> {
        let name = format!("{GAMES}/{name}");
        let Some(bytes) = self.storage.read(&name).await? else { return Ok(None) };
        let mark = digest(&bytes);
        let holds_log = memmem::find(&bytes, b"pbm1/").is_some();
        if !holds_log || self.extras(id).await.unwrap_or_default().strays.contains(&mark) {
            return Ok(None);
        }
        let damaged = |damage: Damage| self.damaged(&name, DamagedItem::Stray, damage);
        let record = GameRecord::from_bytes(&bytes, &self.games).map_err(damaged)?;
        let place = self.storage.place_of(&name);
        let mut report = self.import_findings([Finding::record(&record, &place)]).await?;
        if let Some(failure) = report.failures.pop() {
            return Err(failure.error);
        }
        if let Some(conflict) =
            report.conflicts.iter().find(|it| matches!(it.error, PlayerError::Fork { .. }))
        {
            return Ok(Some(Notice::StrayRecord { place, conflict: conflict.error.clone() }));
        }
        self.change_extras(id, |extras| extras.strays.extend([mark.clone()])).await?;
        Ok(None)
    }
}
