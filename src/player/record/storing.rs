//! Reading and writing records, listed or put away.

use super::GameRecord;
use crate::log::PublicKey;
use crate::player::base::error::{Damage, DamagedItem, PlayerError};
use crate::player::base::files::{GAMES, PUT_AWAY};
use crate::player::base::player::{Environment, Player};
use crate::player::base::storage::Storage;
use crate::referee::Placing;
use crate::transport::Delivery;

pub fn record_name(id: &str) -> String {
    format!("{GAMES}/{id}.json")
}

pub fn is_id(text: &str) -> bool {
    text.len() == 64 && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

impl<S: Storage, E: Environment> Player<S, E> {
    /// The id of every stored game, sorted.
    pub async fn game_ids(&self) -> Result<Vec<String>, PlayerError> {
        let id_of = |name: &String| name.strip_suffix(".json").filter(|id| is_id(id)).map(str::to_owned);
        let mut ids: Vec<String> = self.storage.names(GAMES).await?.iter().filter_map(id_of).collect();
        ids.sort_unstable();
        Ok(ids)
    }

    /// The id of the one stored game that starts with these hex digits.
    pub async fn find_game(&self, start: &str) -> Result<String, PlayerError> {
        let start = start.to_ascii_lowercase();
        let mut ids = self.game_ids().await?;
        ids.retain(|id| id.starts_with(&start));
        match &ids[..] {
            [] => Err(PlayerError::NoSuchGame(crate::notation::excerpt(&start))),
            [id] => Ok(id.clone()),
            _ => Err(PlayerError::Ambiguous {
                start,
                candidates: ids.iter().map(|id| id[..12].to_owned()).collect(),
            }),
        }
    }

    pub(crate) fn parse_record(&self, id: &str, bytes: &[u8]) -> Result<GameRecord, PlayerError> {
        let is_its_own = |record: GameRecord| match record.game.log().id() == id {
            true => Ok(record),
            false => Err(Damage::Log("it is another game's")),
        };
        let record = GameRecord::from_bytes(bytes, &self.games).and_then(is_its_own);
        record.map_err(|damage| self.damaged(&record_name(id), DamagedItem::Game(id.to_owned()), damage))
    }

    /// A game's record, with the bytes that a write must find unchanged.
    pub(crate) async fn load_record(
        &self,
        id: &str,
    ) -> Result<(Option<Vec<u8>>, Option<GameRecord>), PlayerError> {
        let bytes = self.storage.read(&record_name(id)).await?;
        let record = bytes.as_deref().map(|bytes| self.parse_record(id, bytes)).transpose()?;
        Ok((bytes, record))
    }

    /// False if another run has written since `loaded` was read. The caller then starts again.
    pub(crate) async fn save_record(
        &self,
        loaded: Option<&[u8]>,
        record: &GameRecord,
    ) -> Result<bool, PlayerError> {
        let bytes = record.to_bytes();
        if loaded == Some(&bytes) {
            return Ok(true);
        }
        Ok(self.storage.replace(&record_name(&record.game.log().id()), loaded, Some(&bytes)).await?)
    }

    /// Whether any game, stored or forgotten, shows that this machine has signed.
    pub(crate) async fn has_signed(&self) -> Result<bool, PlayerError> {
        for folder in [GAMES, PUT_AWAY] {
            for name in self.storage.names(folder).await? {
                let bytes = self.storage.read(&format!("{folder}/{name}")).await?;
                if bytes.is_some_and(|bytes| GameRecord::shows_signing(&bytes)) {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    pub(crate) async fn keep_put_away(&self, id: &str, bytes: &[u8]) -> Result<String, PlayerError> {
        self.keep_aside(&format!("{PUT_AWAY}/{id}"), ".json", bytes).await
    }

    pub(crate) async fn put_away_ids(&self) -> Result<Vec<String>, PlayerError> {
        let id_of = |name: &String| name.get(..64).filter(|id| is_id(id)).map(str::to_owned);
        Ok(self.storage.names(PUT_AWAY).await?.iter().filter_map(id_of).collect())
    }

    /// The records of a game that have been moved aside and can be read, in the order of that.
    pub(crate) async fn put_away_records(&self, id: &str) -> Result<Vec<GameRecord>, PlayerError> {
        let mut names = self.storage.names(PUT_AWAY).await?;
        names.retain(|name| name.starts_with(id));
        names.sort_by_key(|name| (name.len(), name.clone()));
        let mut records = Vec::new();
        for name in names {
            let bytes = self.storage.read(&format!("{PUT_AWAY}/{name}")).await?;
            records.extend(bytes.and_then(|bytes| self.parse_record(id, &bytes).ok()));
        }
        Ok(records)
    }

    /// The record to start from for a game that is not stored: the forgotten one at its newest, or else a new one.
    ///
    /// To forget a game and paste another branch of it is how two players leave a fork behind. A result stays, though.
    pub(crate) async fn revived_record(
        &self,
        delivery: &Delivery,
        keys: &[PublicKey],
    ) -> Result<GameRecord, PlayerError> {
        let now = self.now();
        let forgotten = self.put_away_records(&delivery.game.log().id()).await?;
        let Some(mut record) = forgotten.last().cloned() else {
            return Ok(GameRecord::first(delivery.game.clone(), now));
        };
        record.remember(&forgotten, keys);
        record.take(delivery.logs(), keys, now);
        let forks = matches!(record.arrival(&delivery.game).placing, Placing::Forks(_));
        let would_lose_my_seat =
            record.my_seat.is_some() && keys.iter().all(|key| delivery.game.seat_of(*key).is_none());
        if forks && record.verdict.outcome.is_none() && !would_lose_my_seat {
            record.switch_to(delivery.game.clone(), now);
        }
        Ok(record)
    }

    pub(crate) async fn all_game_ids(&self) -> Result<Vec<String>, PlayerError> {
        Ok([self.game_ids().await?, self.put_away_ids().await?].concat())
    }
}
