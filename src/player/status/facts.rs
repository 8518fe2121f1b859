//! What a record shows that bears on a status, whoever asks. It is kept in the game's summary.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Replacement;
use super::origin::rematch_terms;
use crate::log::{PublicKey, Seat};
use crate::notation::Entry;
use crate::player::record::requests::Request;
use crate::player::record::{GameRecord, head_of};
use crate::referee::{ForkKind, Match};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Facts {
    pub requests: Vec<OpenRequest>,
    /// The take-back that has been agreed to since its asker last moved, with that asker.
    pub agreed: Option<(Seat, Replacement)>,
    /// The seat whose request has closed since they last moved, and whether it was refused.
    pub closed_request: Option<(Seat, bool)>,
    /// The seat that has asked for the stored log's last move, in place of one that has never come.
    pub owes_old_move: Option<Seat>,
    /// The seat whose offer of a draw the last entry has passed over.
    pub declined_offer_of: Option<Seat>,
    /// The seat whose resignation the opponent has played on past.
    pub owes_resignation: Option<Seat>,
    pub signed_elsewhere: BTreeSet<Seat>,
    /// Whether the last entry is a move that nothing else holds in its place.
    pub ends_with_free_move: bool,
    /// The seats that can start a rematch, once the game is over.
    pub may_rematch: Vec<Seat>,
    /// Whether a guest has taken an open seat, and the host has signed nothing since.
    pub awaits_host: bool,
    /// Whether the host has answered another guest in place of this record's.
    pub is_seat_taken: bool,
    other_guests: BTreeSet<String>,
    /// The player's move here is the old one, and the one that the opponent has answered is the new one.
    pub own_fork: Option<Replacement>,
    pub dispute: Option<Dispute>,
}

/// A take-back that waits for a decision.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct OpenRequest {
    pub asker: Seat,
    pub moves: Replacement,
    pub head: String,
    /// Whether this machine has the game without it.
    pub has_old_branch: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Dispute {
    /// Who signed both sides of it, where that is a fault.
    pub signer: Option<Seat>,
    pub is_crossed: bool,
    /// A clause that names both entries.
    pub fork: String,
    /// The turn that has two moves, if that is how they differ.
    pub turn: Option<usize>,
}

impl Facts {
    pub fn of(record: &GameRecord) -> Self {
        let game = &record.game;
        let log = game.log();
        let may_rematch =
            |seat: &Seat| game.outcome().is_some() && rematch_terms(game, *seat, [0; 8]).is_ok();
        let guests = record.other_branches().filter_map(|branch| branch.log().key_of(Seat::Guest));
        let other_guests = guests.filter(|guest| log.key_of(Seat::Guest) != Some(*guest));
        let dispute = record.verdict.dispute.as_ref().map(|fork| Dispute {
            signer: fork.signer.and_then(|key| game.seat_of(key)),
            is_crossed: fork.cause == ForkKind::CrossedEndings,
            fork: fork.to_string(),
            turn: matches!(fork.cause, ForkKind::SignedTwice | ForkKind::BrokenPromise)
                .then_some(fork.turn)
                .filter(|&turn| turn > 0),
        });
        Self {
            requests: record.open_requests().map(|request| OpenRequest::of(&request, record)).collect(),
            agreed: agreed_takeback(game),
            closed_request: closed_request(record),
            owes_old_move: record
                .requests()
                .find(|it| record.old_branch_of(it).is_none())
                .map(|it| it.asker()),
            declined_offer_of: declined_offer(game),
            owes_resignation: Seat::BOTH.into_iter().find(|seat| game.owes_resignation(*seat)),
            signed_elsewhere: record.signed_elsewhere.clone(),
            ends_with_free_move: ends_with_free_move(game),
            may_rematch: Seat::BOTH.into_iter().filter(may_rematch).collect(),
            awaits_host: awaits_host(game),
            is_seat_taken: record.verdict.other_guests.has_lost_seat,
            other_guests: other_guests.map(|key| key.to_string()).collect(),
            own_fork: record
                .branch_answered_elsewhere()
                .map(|(branch, entry)| replacement(branch, entry, &log.entries()[entry - 1])),
            dispute,
        }
    }

    /// Who else has answered the invitation.
    pub fn other_guests(&self) -> impl Iterator<Item = PublicKey> {
        self.other_guests.iter().filter_map(|key| PublicKey::unchecked(key))
    }
}

impl OpenRequest {
    fn of(request: &Request, record: &GameRecord) -> Self {
        Self {
            asker: request.asker(),
            moves: replacement(request.branch, request.entry, &request.old),
            head: head_of(request.branch),
            has_old_branch: record.old_branch_of(request).is_some(),
        }
    }
}

/// This entry of a game, counted from 1, in place of `old`.
fn replacement(game: &Match, entry: usize, old: &impl std::fmt::Display) -> Replacement {
    let log = game.log();
    Replacement {
        turn: log.turns_within(entry),
        old: game.in_words(old),
        new: game.in_words(&log.entries()[entry - 1]),
    }
}

fn agreed_takeback(game: &Match) -> Option<(Seat, Replacement)> {
    let agreed = game.newly_agreed_takeback()?;
    Some((game.log().seat_of(agreed.entry - 1), replacement(game, agreed.entry, &agreed.old)))
}

fn closed_request(record: &GameRecord) -> Option<(Seat, bool)> {
    let is_recent = |request: &Request| request.entry + 1 >= record.game.log().entries().len();
    let closed = record.requests().filter(is_recent).rfind(|request| record.check_open(request).is_err())?;
    record.game.outcome().is_none().then(|| (closed.asker(), record.is_refused(&closed)))
}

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

fn awaits_host(game: &Match) -> bool {
    let log = game.log();
    let ends_with_answer = log.entries().len().checked_sub(1).is_some_and(|last| log.takes_seat(last));
    ends_with_answer && log.header.invited.is_none() && game.resigners().all(|seat| seat != Seat::Creator)
}
