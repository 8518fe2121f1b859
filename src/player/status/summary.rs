//! What a list needs of each game, kept so that thousands need not be verified again each time.
//!
//! A summary is found by the hash of its record's bytes, so a record that has changed in any way is verified anew.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::facts::Facts;
use crate::game::{Outcome, Side};
use crate::log::{DiceKind, Mode, PublicKey, Seat};
use crate::player::base::files::digest;
use crate::player::base::player::{Environment, Player};
use crate::player::base::storage::Storage;
use crate::player::record::{GameRecord, head_of};
use crate::referee::Seating;

const SUMMARIES: &str = "summaries";
/// To verify fewer games than this takes no time worth a write.
const LEAST_NEWS_TO_SAVE: usize = 50;

const MODES: [Mode; 4] = [Mode::TwoPlayer, Mode::Solo, Mode::Hotseat, Mode::Bot];
const DICE: [DiceKind; 3] = [DiceKind::None, DiceKind::Open, DiceKind::Sealed];
const OUTCOMES: [Outcome; 4] =
    [Outcome::Won(Side::First), Outcome::Won(Side::Second), Outcome::Draw, Outcome::Finished];

/// One game, as it is to anyone. Modes, dice, sides and outcomes are indexes into the lists of them.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Summary {
    pub id: String,
    pub game: String,
    /// The game's name with its options.
    pub game_field: String,
    pub seed: [u8; 8],
    pub head: String,
    pub entries: usize,
    pub turns: usize,
    pub updated: u64,
    pub draw_offered: bool,
    pub has_signed: bool,
    pub facts: Facts,
    /// Where each seat's mails have come from.
    #[serde(default)]
    pub addresses: [Option<String>; 2],
    /// When each seat's mail came, for the seat that sent the newest.
    pub mail_dates: [Option<u64>; 2],
    dice: usize,
    mode: usize,
    creator_side: usize,
    creator: String,
    invited: Option<String>,
    guest: Option<String>,
    to_move: Option<usize>,
    outcome: Option<usize>,
    /// Where the host has played the invitation with other guests too.
    other_results: Vec<(String, usize)>,
}

impl Summary {
    pub fn of(record: &GameRecord) -> Self {
        let game = &record.game;
        let log = game.log();
        let seating = game.seating();
        let view = game.view(None);
        let outcome = game.outcome();
        let index_of = |outcome| OUTCOMES.iter().position(|each| Some(*each) == outcome);
        let other_game = |&(guest, outcome): &(PublicKey, _)| Some((guest.to_string(), index_of(outcome)?));
        Self {
            id: log.id(),
            game: game.rules().name().to_owned(),
            game_field: log.header.game_field(),
            seed: log.header.seed,
            head: head_of(game),
            entries: log.entries().len(),
            turns: log.turns(),
            updated: record.updated,
            draw_offered: view.position().draw_offered(),
            has_signed: record.has_signed(),
            addresses: Seat::BOTH.map(|seat| Some(record.thread.as_ref()?.address_of(seat, log)?.to_owned())),
            mail_dates: Seat::BOTH.map(|seat| {
                let mail = record.thread.as_ref()?;
                mail.date()
                    .filter(|_| mail.address_of(seat, log).is_some_and(|address| mail.is_from(address)))
            }),
            facts: Facts::of(record),
            dice: log.header.dice as usize,
            mode: seating.mode as usize,
            creator_side: seating.creator_side.index(),
            creator: seating.creator.to_string(),
            invited: seating.invited.map(|key| key.to_string()),
            guest: seating.guest.map(|key| key.to_string()),
            to_move: game.to_move().map(Side::index),
            outcome: index_of(outcome),
            other_results: record.verdict.other_guests.games.iter().filter_map(other_game).collect(),
        }
    }

    pub fn seating(&self) -> Option<Seating> {
        Some(Seating {
            mode: *MODES.get(self.mode)?,
            creator_side: self.creator_side(),
            creator: PublicKey::unchecked(&self.creator)?,
            invited: self.invited.as_deref().and_then(PublicKey::unchecked),
            guest: self.guest.as_deref().and_then(PublicKey::unchecked),
        })
    }

    pub fn creator_side(&self) -> Side {
        if self.creator_side == Side::First.index() { Side::First } else { Side::Second }
    }

    pub fn dice(&self) -> Option<DiceKind> {
        DICE.get(self.dice).copied()
    }

    /// Whether the other seat is kept for a key that has not taken it.
    pub fn is_open_to_invited(&self) -> bool {
        self.invited.is_some() && self.guest.is_none()
    }

    pub fn to_move(&self) -> Option<Side> {
        Side::BOTH.get(self.to_move?).copied()
    }

    pub fn other_results(&self) -> Vec<(PublicKey, Outcome)> {
        let result = |(guest, outcome): &(String, usize)| {
            Some((PublicKey::unchecked(guest)?, *OUTCOMES.get(*outcome)?))
        };
        self.other_results.iter().filter_map(result).collect()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        OUTCOMES.get(self.outcome?).copied()
    }
}

/// By the digest of each record.
#[derive(Debug, Default)]
pub struct Summaries(pub BTreeMap<String, Summary>);

impl Summaries {
    pub fn note(&mut self, record: &GameRecord) {
        self.0.insert(digest(&record.to_bytes()), Summary::of(record));
    }

    /// Another release may sum a game up differently, so the checksum covers the version.
    fn checksum(json: &[u8]) -> String {
        digest(&[env!("CARGO_PKG_VERSION").as_bytes(), json].concat())
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (checksum, json) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n')?);
        (checksum == Self::checksum(json).as_bytes()).then(|| serde_json::from_slice(json).ok().map(Self))?
    }

    fn to_bytes(&self) -> Vec<u8> {
        let json = [&b"\n"[..], &serde_json::to_vec(&self.0).expect("every key is a string")].concat();
        [Self::checksum(&json).into_bytes(), json].concat()
    }
}

/// Summaries only save time. If they cannot be read or written, the records are verified again and nothing is lost.
impl<S: Storage, E: Environment> Player<S, E> {
    pub(crate) async fn saved_summaries(&self) -> Summaries {
        let bytes = self.storage.read(SUMMARIES).await.unwrap_or_default();
        bytes.and_then(|bytes| Summaries::from_bytes(&bytes)).unwrap_or_default()
    }

    /// Saves these in place of all others, if `new` of them make that worth while.
    pub(crate) async fn save_summaries(&self, summaries: &Summaries, new: usize) {
        if new >= LEAST_NEWS_TO_SAVE {
            let earlier = self.storage.read(SUMMARIES).await.unwrap_or_default();
            let _ = self.storage.replace(SUMMARIES, earlier.as_deref(), Some(&summaries.to_bytes())).await;
        }
    }

    pub(crate) async fn add_summaries(&self, added: Summaries) {
        if added.0.len() >= LEAST_NEWS_TO_SAVE {
            let mut summaries = self.saved_summaries().await;
            let known = summaries.0.len();
            summaries.0.extend(added.0);
            self.save_summaries(&summaries, summaries.0.len() - known).await;
        }
    }
}
