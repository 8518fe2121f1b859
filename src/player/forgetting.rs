//! Moving a game aside, and what it still counts for there.

use super::record::{GameRecord, is_id, record_name};
use super::{Environment, Player, PlayerError, Storage};
use crate::log::{DiceKind, Seat};
use crate::notation::excerpt;
use crate::referee::Match;

pub(super) const FORGOTTEN: &str = "forgotten";

/// A game that has been moved aside.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Forgotten {
    /// The name in the storage that its record now has.
    pub name: String,
    /// Whether going on from another branch could mean rolls that both players know.
    pub may_have_sealed_dice: bool,
}

impl<S: Storage, E: Environment> Player<S, E> {
    /// Moves a game's record aside, whether or not it can be read. Nothing is deleted.
    pub async fn forget(&self, id: &str) -> Result<Forgotten, PlayerError> {
        let stored_name = record_name(id);
        loop {
            let bytes = if is_id(id) { self.storage.read(&stored_name).await? } else { None };
            let bytes = bytes.ok_or_else(|| PlayerError::NoSuchGame(excerpt(id.get(..8).unwrap_or(id))))?;
            let name = self.keep_forgotten(id, &bytes).await?;
            if self.storage.replace(&stored_name, Some(&bytes), None).await? {
                let record = self.parse_record(id, &bytes).ok();
                let may_have_sealed_dice =
                    record.is_none_or(|record| record.game.log().header.dice == DiceKind::Sealed);
                return Ok(Forgotten { name, may_have_sealed_dice });
            }
        }
    }

    pub(super) async fn keep_forgotten(&self, id: &str, bytes: &[u8]) -> Result<String, PlayerError> {
        self.keep_aside(&format!("{FORGOTTEN}/{id}"), ".json", bytes).await
    }

    pub(super) async fn forgotten_ids(&self) -> Result<Vec<String>, PlayerError> {
        let id_of = |name: &String| name.get(..64).filter(|id| is_id(id)).map(str::to_owned);
        Ok(self.storage.names(FORGOTTEN).await?.iter().filter_map(id_of).collect())
    }

    /// The records of a game that have been moved aside and can be read, in the order of that.
    pub(super) async fn forgotten_records(&self, id: &str) -> Result<Vec<GameRecord>, PlayerError> {
        let mut names = self.storage.names(FORGOTTEN).await?;
        names.retain(|name| name.starts_with(id));
        names.sort_by_key(|name| (name.len(), name.clone()));
        let mut records = Vec::new();
        for name in names {
            let bytes = self.storage.read(&format!("{FORGOTTEN}/{name}")).await?;
            records.extend(bytes.and_then(|bytes| self.parse_record(id, &bytes).ok()));
        }
        Ok(records)
    }

    /// The record to start from for a game that is not stored: a forgotten one that `game` goes on from, or a new one.
    pub(super) async fn revived_record(
        &self,
        game: &Match,
        my_seat: Option<Seat>,
    ) -> Result<GameRecord, PlayerError> {
        let forgotten = self.forgotten_records(&game.log().id()).await?;
        let leads_here = |record: &&GameRecord| (*record).clone().meet(game, my_seat, 0).standing.is_newest();
        let record = forgotten.iter().rfind(leads_here).cloned();
        let mut record = record.unwrap_or_else(|| GameRecord::first(game.clone(), self.now()));
        record.remember(&forgotten);
        Ok(record)
    }
}

impl GameRecord {
    /// Takes on the riders of other records of the game. A signature stands, whichever branch the players go on from.
    pub(super) fn remember(&mut self, others: &[Self]) {
        for other in others {
            self.game.adopt_riders(&other.game);
        }
    }
}
