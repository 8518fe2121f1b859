//! What is kept of one game, and how it is written. `docs/store.md` describes the file.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::storage::{from_json, to_json};
use super::{Damage, DamagedItem, Environment, Player, PlayerError, Storage};
use crate::bot::Level;
use crate::game::Rules;
use crate::log::{LogError, Mode, Seat};
use crate::referee::{Match, Promises};
use crate::transport::Thread;

pub(super) const GAMES: &str = "games";
/// pbm 1.0.0 reads this format, and drops the keys that it does not know.
const PLAIN_FORMAT: u32 = 1;
/// A record with signatures that must never be dropped has this format, which pbm 1.0.0 refuses.
const RIDER_FORMAT: u32 = 2;

/// The newest accepted log of one game, and what goes with it.
#[derive(Debug, Clone)]
pub(super) struct GameRecord {
    /// With every rider that has been seen or signed.
    pub game: Match,
    /// The log that this machine answered, while that answer is the newest. Amending starts from it.
    pub answered: Option<String>,
    /// What `answered` last was. A take-back starts from it, since a later log lacks the signature that it needs.
    pub answered_before: Option<String>,
    /// The turns that amending has replaced, until an answer settles which one was sent.
    pub replaced: Vec<String>,
    /// The other branches of take-backs that have been asked for, and could still be agreed to.
    pub requests: Vec<Match>,
    /// The seats that this machine has ever signed for.
    pub signed_here: BTreeSet<Seat>,
    /// The seats whose newest signature was not made on this machine.
    pub signed_elsewhere: BTreeSet<Seat>,
    /// When the newest entry came, in seconds since 1970.
    pub updated: u64,
    pub thread: Option<Thread>,
    pub level: Option<Level>,
}

#[derive(Serialize, Deserialize)]
struct GameFile {
    format: u32,
    log: String,
    answered: Option<String>,
    replaced: Vec<String>,
    updated: u64,
    thread: Option<Thread>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    riders: String,
    #[serde(default, skip_serializing_if = "Promises::is_empty")]
    promises: Promises,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    requests: Vec<RequestFile>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    answered_before: Option<String>,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    signed_here: BTreeSet<Seat>,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    signed_elsewhere: BTreeSet<Seat>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    level: Option<Level>,
    /// The log and the riders prove themselves. This is for the promises, which lie off the log.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    promises_checksum: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct RequestFile {
    log: String,
    riders: String,
}

/// pbm 1.0.0 noted no seats, but it kept the log that it had answered.
fn shows_signing(signed_here: &BTreeSet<Seat>, answered: [&Option<String>; 2]) -> bool {
    !signed_here.is_empty() || answered.iter().any(|log| log.is_some())
}

fn checksum_of(promises: &Promises) -> Option<String> {
    (!promises.is_empty()).then(|| super::summary::digest(&to_json(promises)))
}

fn verified(log: &str, riders: &str, games: &[&'static Rules]) -> Result<Match, Damage> {
    let mut game = Match::verify_among(log, games).map_err(|error| match error {
        LogError::Newer(_) => Damage::Newer,
        other => Damage::Log(other.kind()),
    })?;
    if game.attach(riders).is_empty() { Ok(game) } else { Err(Damage::Log("its riders are altered")) }
}

impl GameRecord {
    /// The record of a game that this machine has not seen before.
    pub fn first(game: Match, now: u64) -> Self {
        let has_signed = |seat: &Seat| game.log().key_of(*seat).is_some();
        Self {
            signed_elsewhere: Seat::BOTH.into_iter().filter(has_signed).collect(),
            game,
            answered: None,
            answered_before: None,
            replaced: Vec::new(),
            requests: Vec::new(),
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

    /// Whether a record, even one whose log is damaged, shows that its machine has signed.
    pub fn shows_signing(bytes: &[u8]) -> bool {
        from_json::<GameFile>(bytes, RIDER_FORMAT)
            .is_ok_and(|file| shows_signing(&file.signed_here, [&file.answered, &file.answered_before]))
    }

    pub fn has_signed(&self) -> bool {
        shows_signing(&self.signed_here, [&self.answered, &self.answered_before])
    }

    /// Reads a record, and verifies its log and riders.
    pub fn from_bytes(bytes: &[u8], games: &[&'static Rules]) -> Result<Self, Damage> {
        let file: GameFile = from_json(bytes, RIDER_FORMAT)?;
        if file.promises_checksum != checksum_of(&file.promises) {
            return Err(Damage::Checksum);
        }
        let mut game = verified(&file.log, &file.riders, games)?;
        game.adopt_promises(&file.promises);
        let requests = file.requests.iter().map(|request| verified(&request.log, &request.riders, games));
        Ok(Self {
            game,
            requests: requests.collect::<Result<_, _>>()?,
            answered: file.answered,
            answered_before: file.answered_before,
            replaced: file.replaced,
            signed_here: file.signed_here,
            signed_elsewhere: file.signed_elsewhere,
            updated: file.updated,
            thread: file.thread,
            level: file.level,
        })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let request =
            |game: &Match| RequestFile { log: game.log().to_string(), riders: game.lasting_rider_text() };
        let riders = self.game.lasting_rider_text();
        let promises = self.game.promises().clone();
        let is_plain = riders.is_empty() && promises.is_empty() && self.requests.is_empty();
        to_json(&GameFile {
            format: if is_plain { PLAIN_FORMAT } else { RIDER_FORMAT },
            log: self.game.log().to_string(),
            answered: self.answered.clone(),
            replaced: self.replaced.clone(),
            updated: self.updated,
            thread: self.thread.clone(),
            riders,
            promises_checksum: checksum_of(&promises),
            promises,
            requests: self.requests.iter().map(request).collect(),
            answered_before: self.answered_before.clone(),
            signed_here: self.signed_here.clone(),
            signed_elsewhere: self.signed_elsewhere.clone(),
            level: self.level,
        })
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
