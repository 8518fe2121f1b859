//! What a list needs of each game, kept so that thousands need not be verified again each time.
//!
//! A summary is found by the hash of its record's bytes, so a record that has changed in any way is verified anew.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::record::GameRecord;
use super::rematches::rematch_terms;
use super::{Environment, Player, Replacement, Storage};
use crate::game::{Outcome, Side};
use crate::log::{DiceKind, Mode, PublicKey, Seat, hash};
use crate::notation::Entry;
use crate::referee::{Match, Seating};

const SUMMARIES: &str = "summaries";
/// To verify fewer games than this takes no time worth a write.
const LEAST_NEWS_TO_SAVE: usize = 50;

const MODES: [Mode; 4] = [Mode::TwoPlayer, Mode::Solo, Mode::Hotseat, Mode::Bot];
const DICE: [DiceKind; 3] = [DiceKind::None, DiceKind::Open, DiceKind::Sealed];
const OUTCOMES: [Outcome; 4] =
    [Outcome::Won(Side::First), Outcome::Won(Side::Second), Outcome::Draw, Outcome::Finished];

pub(super) fn digest(bytes: &[u8]) -> String {
    hex::encode(&hash("pbm checksum", &[bytes])[..16])
}

/// What tells a log from every other, its riders aside.
pub(super) fn head_of(game: &Match) -> String {
    hex::encode(&game.log().head()[..16])
}

/// A take-back that waits for a decision.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct OpenRequest {
    pub asker: Seat,
    pub moves: Replacement,
    pub head: String,
    /// Whether this machine has the game without it.
    pub has_old_branch: bool,
}

/// What the take-back of this entry, counted from 1, changes on its own branch.
fn replacement_at(branch: &Match, entry: usize) -> Option<Replacement> {
    let old = branch.takeback_at(entry)?.old.to_string();
    Some(Replacement {
        turn: branch.log().turns_within(entry),
        old,
        new: branch.log().entries()[entry - 1].clone(),
    })
}

fn open_request(record: &GameRecord) -> Option<OpenRequest> {
    let game = &record.game;
    let stored_itself = game.undecided_takeback().filter(|_| record.verdict.outcome.is_none());
    let kept =
        record.requests().rfind(|request| request.is_open).map(|request| (request.branch, request.entry));
    let (request, entry) = stored_itself.map(|asked| (game, asked.entry)).or(kept)?;
    Some(OpenRequest {
        asker: game.log().seat_of(entry - 1),
        moves: replacement_at(request, entry)?,
        head: head_of(request),
        has_old_branch: stored_itself.is_none(),
    })
}

/// The take-back that has been agreed to since its asker last moved, with that asker.
fn agreed_takeback(game: &Match) -> Option<(Seat, Replacement)> {
    let entries = game.log().entries().len();
    let is_agreed = |entry: &usize| game.takeback_at(*entry).is_some_and(|it| it.consent.is_some());
    let entry = [entries, entries.saturating_sub(1)].into_iter().find(is_agreed)?;
    Some((game.log().seat_of(entry - 1), replacement_at(game, entry)?))
}

/// The seat whose offer of a draw the last entry has passed over.
fn declined_offer(game: &Match) -> Option<Seat> {
    let offer = game.log().entries().len().checked_sub(2)?;
    let is_declined = game.log().entry(offer)?.offers_draw() && game.to_move().is_some();
    is_declined.then(|| game.log().seat_of(offer))
}

fn ends_with_free_move(game: &Match) -> bool {
    let Some(last) = game.log().entries().len().checked_sub(1) else { return false };
    let is_bound = game.promise_for(last).is_some() || game.takeback_at(last + 1).is_some();
    matches!(game.log().entry(last), Some(Entry::Turn(_))) && !is_bound && game.to_move().is_some()
}

/// One game, as it is to anyone. Modes, dice, sides and outcomes are indexes into the lists of them.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Summary {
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
    pub declined_offer_of: Option<Seat>,
    pub has_signed: bool,
    pub signed_elsewhere: BTreeSet<Seat>,
    pub request: Option<OpenRequest>,
    pub agreed: Option<(Seat, Replacement)>,
    /// The seat whose resignation the opponent has played on past.
    pub owes_resignation: Option<Seat>,
    /// Whether the last entry is a move that nothing else holds in its place.
    pub ends_with_free_move: bool,
    /// The seats that can start a rematch, once the game is over.
    pub may_rematch: Vec<Seat>,
    dice: usize,
    mode: usize,
    creator_side: usize,
    creator: String,
    invited: Option<String>,
    guest: Option<String>,
    to_move: Option<usize>,
    outcome: Option<usize>,
    /// By the verdict of a judge, which is the same on every machine that has the same messages.
    judged_outcome: Option<usize>,
    pub is_judged_disputed: bool,
}

impl Summary {
    pub fn of(record: &GameRecord) -> Self {
        let game = &record.game;
        let log = game.log();
        let seating = game.seating();
        let view = game.view(None);
        let request = open_request(record);
        let outcome = record.verdict.outcome;
        let (_, judged) = record.evidence.judge(None);
        let may_rematch = |seat: &Seat| outcome.is_some() && rematch_terms(game, *seat, [0; 8]).is_ok();
        let owes_resignation =
            |seat: &Seat| game.resigners().eq([*seat]) && game.without_riders().is_turn_of(log.key_of(*seat));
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
            declined_offer_of: declined_offer(game),
            has_signed: record.has_signed(),
            signed_elsewhere: record.signed_elsewhere.clone(),
            request,
            agreed: agreed_takeback(game),
            owes_resignation: Seat::BOTH.into_iter().find(owes_resignation),
            ends_with_free_move: ends_with_free_move(game),
            may_rematch: Seat::BOTH.into_iter().filter(may_rematch).collect(),
            dice: log.header.dice as usize,
            mode: seating.mode as usize,
            creator_side: seating.creator_side.index(),
            creator: seating.creator.to_string(),
            invited: seating.invited.map(|key| key.to_string()),
            guest: seating.guest.map(|key| key.to_string()),
            to_move: game.to_move().map(Side::index),
            outcome: OUTCOMES.iter().position(|each| Some(*each) == outcome),
            judged_outcome: OUTCOMES.iter().position(|each| Some(*each) == judged.outcome),
            is_judged_disputed: judged.dispute.is_some(),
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

    pub fn judged_outcome(&self) -> Option<Outcome> {
        OUTCOMES.get(self.judged_outcome?).copied()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        OUTCOMES.get(self.outcome?).copied()
    }
}

/// By the digest of each record.
#[derive(Debug, Default)]
pub(super) struct Summaries(pub BTreeMap<String, Summary>);

impl Summaries {
    pub fn note(&mut self, bytes: &[u8], record: &GameRecord) {
        self.0.insert(digest(bytes), Summary::of(record));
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
    pub(super) async fn saved_summaries(&self) -> Summaries {
        let bytes = self.storage.read(SUMMARIES).await.unwrap_or_default();
        bytes.and_then(|bytes| Summaries::from_bytes(&bytes)).unwrap_or_default()
    }

    /// Saves these in place of all others, if `new` of them make that worth while.
    pub(super) async fn save_summaries(&self, summaries: &Summaries, new: usize) {
        if new >= LEAST_NEWS_TO_SAVE {
            let earlier = self.storage.read(SUMMARIES).await.unwrap_or_default();
            let _ = self.storage.replace(SUMMARIES, earlier.as_deref(), Some(&summaries.to_bytes())).await;
        }
    }

    pub(super) async fn add_summaries(&self, added: Summaries) {
        if added.0.len() >= LEAST_NEWS_TO_SAVE {
            let mut summaries = self.saved_summaries().await;
            let known = summaries.0.len();
            summaries.0.extend(added.0);
            self.save_summaries(&summaries, summaries.0.len() - known).await;
        }
    }
}
