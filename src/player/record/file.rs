//! A game's record as JSON. `docs/files.md` describes the file.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::GameRecord;
use crate::bot::Level;
use crate::game::Rules;
use crate::log::{LogError, RIDER_START, Seat};
use crate::player::base::error::Damage;
use crate::player::base::files::{digest, from_json, to_json};
use crate::referee::{Evidence, Match, Promises, Verdict};
use crate::transport::Thread;

/// pbm writes this one, and reads it and all before it.
const FORMAT: u32 = 4;

#[derive(Serialize, Deserialize)]
struct GameFile {
    format: u32,
    #[serde(flatten)]
    signed: Signed,
    updated: u64,
    thread: Option<Thread>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    level: Option<Level>,
    /// All that format 2 may have for a checksum.
    #[serde(default, skip_serializing)]
    promises_checksum: Option<String>,
    /// Of `signed`. A signature proves itself, but nothing else would show that one has gone.
    #[serde(default)]
    checksum: Option<String>,
    #[serde(flatten)]
    unknown: BTreeMap<String, serde_json::Value>,
}

/// All that decides what stands, and what may be signed.
#[derive(Serialize, Deserialize)]
struct Signed {
    log: String,
    answered: Option<String>,
    replaced: Vec<String>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    riders: String,
    #[serde(default, skip_serializing_if = "Promises::is_empty")]
    promises: Promises,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    answered_before: Option<String>,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    signed_here: BTreeSet<Seat>,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    signed_elsewhere: BTreeSet<Seat>,
    /// Format 2 calls them requests, and has only those that are open.
    #[serde(default, alias = "requests", skip_serializing_if = "Vec::is_empty")]
    branches: Vec<BranchFile>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    standpoint: Option<Standpoint>,
}

#[derive(Serialize, Deserialize)]
struct BranchFile {
    log: String,
    riders: String,
}

/// What the player knows beyond the signatures.
#[derive(Serialize, Deserialize)]
struct Standpoint {
    seat: Option<Seat>,
    has_result: bool,
    /// Format 3 has these in place of `refused`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    open_requests: Option<BTreeSet<usize>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    refused: Option<usize>,
}

impl GameFile {
    fn is_whole(&self) -> bool {
        let Signed { riders, promises, branches, .. } = &self.signed;
        let Some(checksum) = &self.checksum else {
            // pbm 1.0.0 and 1.1.0 wrote none. But they wrote no other key either, and no format 2 without cause.
            let is_plain = riders.is_empty() && promises.is_empty() && branches.is_empty();
            return self.unknown.is_empty()
                && self.format == if is_plain { 1 } else { 2 }
                && self.promises_checksum == (!promises.is_empty()).then(|| digest(&to_json(promises)));
        };
        *checksum == digest(&to_json(&self.signed))
    }
}

fn verified(log: &str, riders: &str, games: &[&'static Rules]) -> Result<Match, Damage> {
    let mut game = Match::verify_among(log, games).map_err(|error| match error {
        LogError::Newer(_) => Damage::Newer,
        other => Damage::Log(other.kind()),
    })?;
    // One at a time, because a record gathers the riders of many messages, and the limit is that of one.
    for rider in riders.split(RIDER_START).skip(1) {
        game.attach(&format!("{RIDER_START}{rider}"));
    }
    if riders_of(&game) == riders { Ok(game) } else { Err(Damage::Log("a signature in it is wrong")) }
}

fn riders_of(game: &Match) -> String {
    game.lasting_riders().collect()
}

/// pbm 1.0.0 noted no seats, but it kept the log that it had answered.
fn shows_signing(signed_here: &BTreeSet<Seat>, answered: [&Option<String>; 2]) -> bool {
    !signed_here.is_empty() || answered.iter().any(|log| log.is_some())
}

impl GameRecord {
    /// Whether a record, even one whose log is damaged, shows that its machine has signed.
    pub fn shows_signing(bytes: &[u8]) -> bool {
        from_json(bytes, FORMAT).is_ok_and(|GameFile { signed, .. }| {
            shows_signing(&signed.signed_here, [&signed.answered, &signed.answered_before])
        })
    }

    pub fn has_signed(&self) -> bool {
        shows_signing(&self.signed_here, [&self.answered, &self.answered_before])
    }

    /// Reads a record, and verifies its logs and riders.
    pub fn from_bytes(bytes: &[u8], games: &[&'static Rules]) -> Result<Self, Damage> {
        let file: GameFile = from_json(bytes, FORMAT)?;
        let mut game = verified(&file.signed.log, &file.signed.riders, games)?;
        if !file.is_whole() {
            return Err(Damage::Checksum);
        }
        let GameFile { signed, updated, thread, level, .. } = file;
        game.adopt_promises(&signed.promises);
        let mut evidence = Evidence::of([&game]);
        for branch in &signed.branches {
            let branch = verified(&branch.log, &branch.riders, games)?;
            if branch.log().id_bytes() != game.log().id_bytes() {
                return Err(Damage::Log("it holds part of another game"));
            }
            evidence.add(&branch);
        }
        let Standpoint { seat, has_result, open_requests, refused } =
            signed.standpoint.unwrap_or(Standpoint {
                seat: signed.signed_here.first().copied(),
                has_result: game.outcome().is_some(),
                open_requests: None,
                refused: None,
            });
        let mut record = Self {
            game: game.clone(),
            evidence,
            verdict: Verdict::default(),
            my_seat: seat,
            refused,
            answered: signed.answered,
            answered_before: signed.answered_before,
            replaced: signed.replaced,
            signed_here: signed.signed_here,
            signed_elsewhere: signed.signed_elsewhere,
            updated,
            thread,
            level,
        };
        record.adopt_verdict(&game, game.outcome_if(true).filter(|_| has_result));
        if let Some(open) = open_requests {
            let closed = record.open_requests().map(|it| it.entry).rfind(|entry| !open.contains(entry));
            record.refused = closed;
        }
        Ok(record)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let branch = |game: &Match| BranchFile { log: game.log().to_string(), riders: riders_of(game) };
        let has_result = self.game.outcome().is_some();
        let standpoint =
            Standpoint { seat: self.my_seat, has_result, open_requests: None, refused: self.refused };
        let signed = Signed {
            log: self.game.log().to_string(),
            answered: self.answered.clone(),
            replaced: self.replaced.clone(),
            riders: riders_of(&self.game),
            promises: self.game.promises().clone(),
            answered_before: self.answered_before.clone(),
            signed_here: self.signed_here.clone(),
            signed_elsewhere: self.signed_elsewhere.clone(),
            branches: self.other_branches().map(branch).collect(),
            standpoint: Some(standpoint),
        };
        to_json(&GameFile {
            format: FORMAT,
            updated: self.updated,
            thread: self.thread.clone(),
            level: self.level,
            promises_checksum: None,
            checksum: Some(digest(&to_json(&signed))),
            signed,
            unknown: BTreeMap::new(),
        })
    }
}
