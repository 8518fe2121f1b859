//! Reading and writing records, listed or put away.

use std::cmp::Reverse;

use super::merge::Incoming;
use super::{GameRecord, head_of};
use crate::player::base::error::{Damage, DamagedItem, PlayerError};
use crate::player::base::extras::GameExtras;
use crate::player::base::files::{GAMES, PUT_AWAY};
use crate::player::base::player::{Environment, Player};
use crate::player::base::storage::Storage;

pub fn record_name(id: &str) -> String {
    format!("{GAMES}/{id}.json")
}

pub fn is_id(text: &str) -> bool {
    text.len() == 64 && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

impl<S: Storage, E: Environment> Player<S, E> {
    /// The id of every stored game, sorted.
    #[doc(hidden)]
    pub async fn game_ids(&self) -> Result<Vec<String>, PlayerError> {
        let id_of = |name: &String| name.strip_suffix(".json").filter(|id| is_id(id)).map(str::to_owned);
        let mut ids: Vec<String> = self.storage.names(GAMES).await?.iter().filter_map(id_of).collect();
        ids.sort_unstable();
        Ok(ids)
    }

    /// The id of the one stored game that starts with these hex digits.
    pub(crate) async fn find_game(&self, start: &str) -> Result<String, PlayerError> {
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

    pub(crate) async fn parse_record(&self, id: &str, bytes: &[u8]) -> Result<GameRecord, PlayerError> {
        let is_its_own = |record: GameRecord| match record.game.log().id() == id {
            true => Ok(record),
            false => Err(Damage::Log("it is another game's")),
        };
        let record = GameRecord::from_bytes(bytes, &self.games).and_then(is_its_own);
        let mut record = record
            .map_err(|damage| self.damaged(&record_name(id), DamagedItem::Game(id.to_owned()), damage))?;
        self.take_over_extras(id, &mut record).await;
        Ok(record)
    }

    /// pbm 1.2.0 kept a refusal, and a copy of the mailing list, beside the record.
    async fn take_over_extras(&self, id: &str, record: &mut GameRecord) {
        if record.thread.is_none() && record.open_requests().next().is_none() {
            return;
        }
        let GameExtras { refused, list, .. } = self.extras(id).await.unwrap_or_default();
        let request = record.open_requests().find(|request| Some(head_of(request.branch)) == refused);
        record.refused = request.map(|request| request.entry).or(record.refused);
        if let Some(thread) = &mut record.thread {
            thread.list = thread.list.take().or(list.filter(|list| thread.was_sent_to(list)));
        }
    }

    /// A game's record, with the bytes that a write must find unchanged.
    pub(crate) async fn load_record(
        &self,
        id: &str,
    ) -> Result<(Option<Vec<u8>>, Option<GameRecord>), PlayerError> {
        let bytes = self.storage.read(&record_name(id)).await?;
        let Some(bytes) = bytes else { return Ok((None, None)) };
        let record = self.parse_record(id, &bytes).await?;
        Ok((Some(bytes), Some(record)))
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

    /// All that can be read of a game that has been put away, perhaps several times.
    pub(crate) async fn put_away_record(&self, id: &str) -> Result<Option<GameRecord>, PlayerError> {
        let mut names = self.storage.names(PUT_AWAY).await?;
        names.retain(|name| name.starts_with(id));
        names.sort_by_key(|name| Reverse((name.len(), name.clone())));
        let mut newest: Option<GameRecord> = None;
        for name in names {
            let bytes = self.storage.read(&format!("{PUT_AWAY}/{name}")).await?.unwrap_or_default();
            match (self.parse_record(id, &bytes).await, &mut newest) {
                (Ok(older), Some(newest)) => {
                    newest.merge(&Incoming::record(&older), &self.public_keys().await?)
                }
                (Ok(record), None) => newest = Some(record),
                (Err(_), _) => {}
            }
        }
        Ok(newest)
    }

    pub(crate) async fn stored_or_put_away(&self, id: &str) -> Result<Option<GameRecord>, PlayerError> {
        match self.load_record(id).await?.1 {
            None => self.put_away_record(id).await,
            stored => Ok(stored),
        }
    }

    pub(crate) async fn all_game_ids(&self) -> Result<Vec<String>, PlayerError> {
        Ok([self.game_ids().await?, self.put_away_ids().await?].concat())
    }
}
