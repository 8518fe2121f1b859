//! What is kept of one game, and where.

use std::collections::BTreeSet;

use super::{Damage, DamagedItem, Environment, Player, PlayerError, Storage};
use crate::bot::Level;
use crate::log::{Mode, Seat};
use crate::referee::{Evidence, Match, Verdict};
use crate::transport::Thread;

pub(super) const GAMES: &str = "games";

/// The log that stands in one game, and what goes with it.
#[derive(Debug, Clone)]
pub(super) struct GameRecord {
    /// With every rider that has been seen or signed.
    pub game: Match,
    /// Every branch that has been seen or signed, that one too.
    pub evidence: Evidence,
    /// On that evidence, from this player's standpoint.
    pub verdict: Verdict,
    /// It may be out of date until the record has taken in a log, since a key can come later.
    pub my_seat: Option<Seat>,
    /// The entries whose take-back has been asked for since the stored log last changed.
    pub open_requests: BTreeSet<usize>,
    /// The log that this machine answered, while that answer is the newest. Amending starts from it.
    pub answered: Option<String>,
    /// What `answered` last was. A take-back starts from it, since a later log lacks the signature that it needs.
    pub answered_before: Option<String>,
    /// The turns that amending has replaced, until an answer settles which one was sent.
    pub replaced: Vec<String>,
    /// The seats that this machine has ever signed for.
    pub signed_here: BTreeSet<Seat>,
    /// The seats whose newest signature was not made on this machine.
    pub signed_elsewhere: BTreeSet<Seat>,
    /// When the newest entry came, in seconds since 1970.
    pub updated: u64,
    pub thread: Option<Thread>,
    pub level: Option<Level>,
}

impl GameRecord {
    /// The record of a game that this machine has not seen before. It has no verdict until it takes in its logs.
    pub fn first(game: Match, now: u64) -> Self {
        let has_signed = |seat: &Seat| game.log().key_of(*seat).is_some();
        Self {
            signed_elsewhere: Seat::BOTH.into_iter().filter(has_signed).collect(),
            evidence: Evidence::of([&game]),
            game,
            verdict: Verdict::default(),
            my_seat: None,
            open_requests: BTreeSet::new(),
            answered: None,
            answered_before: None,
            replaced: Vec::new(),
            signed_here: BTreeSet::new(),
            updated: now,
            thread: None,
            level: None,
        }
    }

    pub fn note_signature_of(&mut self, seat: Seat) {
        self.signed_here.insert(seat);
        self.signed_elsewhere.remove(&seat);
    }

    /// Forgets what only served the turn that was newest until now.
    pub fn close_last_turn(&mut self) {
        let answered = self.answered.take().filter(|_| self.game.log().header.mode == Mode::TwoPlayer);
        self.answered_before = answered.or(self.answered_before.take());
        self.replaced.clear();
    }
}

pub(super) fn record_name(id: &str) -> String {
    format!("{GAMES}/{id}.json")
}

pub(super) fn is_id(text: &str) -> bool {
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

    pub(super) fn parse_record(&self, id: &str, bytes: &[u8]) -> Result<GameRecord, PlayerError> {
        let is_its_own = |record: GameRecord| match record.game.log().id() == id {
            true => Ok(record),
            false => Err(Damage::Log("it is another game's")),
        };
        let record = GameRecord::from_bytes(bytes, &self.games).and_then(is_its_own);
        record.map_err(|damage| self.damaged(&record_name(id), DamagedItem::Game(id.to_owned()), damage))
    }

    /// A game's record, with the bytes that a write must find unchanged.
    pub(super) async fn load_record(
        &self,
        id: &str,
    ) -> Result<(Option<Vec<u8>>, Option<GameRecord>), PlayerError> {
        let bytes = self.storage.read(&record_name(id)).await?;
        let record = bytes.as_deref().map(|bytes| self.parse_record(id, bytes)).transpose()?;
        Ok((bytes, record))
    }

    /// False if another run has written since `loaded` was read. The caller then starts again.
    pub(super) async fn save_record(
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
    pub(super) async fn has_signed(&self) -> Result<bool, PlayerError> {
        for folder in [GAMES, super::forgetting::FORGOTTEN] {
            for name in self.storage.names(folder).await? {
                let bytes = self.storage.read(&format!("{folder}/{name}")).await?;
                if bytes.is_some_and(|bytes| GameRecord::shows_signing(&bytes)) {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}
