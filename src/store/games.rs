use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{FORMAT, Lock, Store, StoreError, create_folder, failed_to, read_json};
use crate::log::{Log, LogError};
use crate::referee::Match;
use crate::transport::reply::Thread;

/// The newest accepted log of one game, and what goes with it.
#[derive(Debug, Clone)]
pub struct StoredGame {
    pub log: Log,
    /// The log that this machine answered, while that answer is the newest. `--amend` starts from it.
    pub answered: Option<String>,
    /// The turns that `--amend` has replaced, until an answer settles which one was sent.
    pub replaced: Vec<String>,
    /// When the newest entry came, in seconds since 1970.
    pub updated: u64,
    pub thread: Option<Thread>,
}

#[derive(Serialize, Deserialize)]
struct GameFile {
    format: u32,
    log: String,
    answered: Option<String>,
    replaced: Vec<String>,
    updated: u64,
    thread: Option<Thread>,
}

impl StoredGame {
    /// The record for a log that takes over from `earlier`.
    pub fn succeeding(earlier: Option<Self>, log: &Log, now: u64) -> Self {
        Self {
            log: log.clone(),
            answered: None,
            replaced: Vec::new(),
            updated: now,
            thread: earlier.and_then(|earlier| earlier.thread),
        }
    }

    /// Takes the thread of a mail, unless it already has that of one with as new a log. Tells whether it did.
    pub fn note_thread(&mut self, thread: Option<&Thread>) -> bool {
        let newer = thread.filter(|new| self.thread.as_ref().is_none_or(|old| old.entries < new.entries));
        newer.map(|thread| self.thread = Some(thread.clone())).is_some()
    }
}

fn remedy(id: &str) -> String {
    format!("Run pbm forget {} to move it aside, then paste the game's newest log.", &id[..8])
}

impl Store {
    fn game_path(&self, id: &str) -> PathBuf {
        self.home.join("games").join(format!("{id}.json"))
    }

    pub fn game_ids(&self) -> Result<Vec<String>, StoreError> {
        let mut ids = self.names_in("games", ".json")?;
        ids.retain(|id| id.len() == 64 && id.bytes().all(|byte| byte.is_ascii_hexdigit()));
        Ok(ids)
    }

    pub fn has_game(&self, id: &str) -> bool {
        self.game_path(id).exists()
    }

    pub fn damaged_game(&self, id: &str, error: &LogError) -> StoreError {
        let cause = format!("its log does not verify ({})", error.kind());
        StoreError::Damaged { path: self.game_path(id), cause, remedy: remedy(id) }
    }

    /// The record of a game. Its log is parsed, but not verified again.
    pub fn game(&self, id: &str) -> Result<Option<StoredGame>, StoreError> {
        let Some(GameFile { log, answered, replaced, updated, thread, .. }) =
            read_json(&self.game_path(id), &remedy(id))?
        else {
            return Ok(None);
        };
        let log = log.parse().and_then(|log: Log| {
            if log.id() == id { Ok(log) } else { Err(LogError::Altered("its id differs")) }
        });
        Ok(Some(StoredGame {
            log: log.map_err(|error| self.damaged_game(id, &error))?,
            answered,
            replaced,
            updated,
            thread,
        }))
    }

    /// The record of a game, with its log verified.
    pub fn verified_game(&self, id: &str) -> Result<Option<(StoredGame, Match)>, StoreError> {
        let Some(stored) = self.game(id)? else { return Ok(None) };
        let game = Match::verify(&stored.log.to_string()).map_err(|error| self.damaged_game(id, &error))?;
        Ok(Some((stored, game)))
    }
}

impl Lock<'_> {
    pub fn save_game(&self, game: StoredGame) -> Result<(), StoreError> {
        let StoredGame { log, answered, replaced, updated, thread } = game;
        let file = GameFile { format: FORMAT, log: log.to_string(), answered, replaced, updated, thread };
        self.write_json(&self.store.game_path(&log.id()), &file)
    }

    /// Moves a game's file aside, readable or not, and returns where it is now.
    pub fn forget_game(&self, id: &str) -> Result<PathBuf, StoreError> {
        let (from, to) = (self.store.game_path(id), self.unused_path("forgotten", id, ".json"));
        create_folder(&self.store.home.join("forgotten"))?;
        std::fs::rename(&from, &to).map_err(failed_to("move", &from))?;
        Ok(to)
    }
}
