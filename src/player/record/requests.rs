//! Requests for take-backs, and the one definition of one that is open.

use super::GameRecord;
use crate::log::{Choice, DiceKind, Seat, SecretKey};
use crate::notation::Entry;
use crate::player::base::error::TakebackError;
use crate::referee::{Match, Placing};

/// A take-back that has been asked for, and does not stand.
#[derive(Debug, Clone)]
pub struct Request<'a> {
    /// With the new move. It is the stored log itself if this machine has never seen the old one.
    pub branch: &'a Match,
    /// The entry that it would replace, counted from 1.
    pub entry: usize,
    pub old: Entry,
}

impl Request<'_> {
    pub fn asker(&self) -> Seat {
        self.branch.log().seat_of(self.entry - 1)
    }
}

impl GameRecord {
    /// Every request to replace an entry of the stored log, by rising entry. A refused one is kept for good.
    pub fn requests(&self) -> impl DoubleEndedIterator<Item = Request<'_>> {
        let beside = |branch| match self.verdict.place(branch, &self.game) {
            Placing::Request { entry, .. } => {
                Some(Request { branch, entry, old: self.game.log().entry(entry - 1)? })
            }
            _ => None,
        };
        let mut requests: Vec<Request> = self.other_branches().filter_map(beside).collect();
        requests.sort_by_key(|request| request.entry);
        let itself = self.game.undecided_takeback().filter(|_| self.game.outcome().is_none());
        requests.extend(itself.map(|it| Request {
            branch: &self.game,
            entry: it.entry,
            old: it.old.clone(),
        }));
        requests.into_iter()
    }

    /// The request's old move as it was played, unless this machine knows it only from the request.
    pub fn old_branch_of(&self, request: &Request) -> Option<&Match> {
        Some(&self.game).filter(|game| game.log().head() != request.branch.log().head())
    }

    /// A request is open while its decider can agree to it. Otherwise this says why they cannot.
    pub fn check_open(&self, request: &Request) -> Result<(), TakebackError> {
        let (game, entry) = (&self.game, request.entry);
        let answers = game.log().entries().len() - entry;
        let names_old_move = request.branch.takeback_at(entry).is_some_and(|it| it.old == request.old);
        let is_beside = self.old_branch_of(request).is_some();
        let faults = [
            (game.outcome().is_some() || (is_beside && game.to_move().is_none()), TakebackError::GameOver),
            (self.is_refused(request), TakebackError::Refused),
            (answers > 0 && game.log().header.dice == DiceKind::Sealed, TakebackError::RollsGivenAway),
            (answers > 1, TakebackError::PlayedOn),
            (is_beside && game.takeback_at(entry).is_some(), TakebackError::AskedBefore),
            (
                request.branch.is_complete() && request.branch.log().entries().len() == entry,
                TakebackError::EndsGame,
            ),
            (game.has_promises_beyond(entry, &request.old), TakebackError::Promised),
            (!names_old_move, TakebackError::NotAsked),
        ];
        faults.into_iter().find(|(applies, _)| *applies).map_or(Ok(()), |(_, fault)| Err(fault))
    }

    pub fn open_requests(&self) -> impl DoubleEndedIterator<Item = Request<'_>> {
        self.requests().filter(|request| self.check_open(request).is_ok())
    }

    /// Whether only a request could keep this log from being a new fork. If it has lost a rider on the way, that may
    /// have been the request, so it proves nothing against its sender and is not taken in.
    pub fn needs_request_for(&self, log: &Match) -> bool {
        let shared_with = |other: &Match| log.log().entries_shared_with(other.log());
        log.parts_without_request(&self.game)
            && self.other_branches().all(|known| shared_with(known) <= shared_with(&self.game))
    }

    pub fn is_refused(&self, request: &Request) -> bool {
        self.refused == Some(request.entry) || self.game.says_it_stays(request.asker().other(), request.entry)
    }

    /// The entry of the stored log that this player has asked to replace with that branch, whatever came of it.
    pub fn own_request_in(&self, branch: &Match) -> Option<usize> {
        let entry = branch.takeback_at(branch.log().parting_from(self.game.log())?)?.entry;
        (self.my_seat == Some(branch.log().seat_of(entry - 1))).then_some(entry)
    }

    /// The stored log as this player sends it. Where a judge could be shown another version, it says which they play.
    pub fn signed_for_sending(&self, key: &SecretKey) -> Match {
        let mut game = self.game.clone();
        let log = self.game.log();
        let Some(seat) = game.seat_of(key.public()) else { return game };
        let is_with_this_guest = |branch: &Match| branch.log().key_of(Seat::Guest) == log.key_of(Seat::Guest);
        let is_contested = self.verdict.dispute.is_some()
            || game.takebacks().next().is_some()
            || self.other_branches().any(is_with_this_guest);
        // What the opponent has only asked for is theirs to explain, but their newest choice may bear on the verdict.
        let is_needed = |it: &Choice| {
            !it.stays || log.seat_of(it.entry - 1) == seat || it.entry == self.game.chosen_through(it.seat)
        };
        game.retain_choices(|it| it.seat == seat || is_contested && is_needed(it));
        if is_contested || game.has_promises_by(seat) {
            let entry = game.entries_played_by(seat, game.outcome().is_some());
            game.sign_choice(key, Choice { seat, entry, stays: false });
        }
        let own_requests = self.other_branches().filter_map(|branch| self.own_request_in(branch));
        let refused = self
            .requests()
            .filter(|it| it.asker() != seat && self.is_refused(it))
            .map(|it| it.entry)
            .next_back();
        for entry in own_requests.chain(refused) {
            game.sign_choice(key, Choice { seat, entry, stays: true });
        }
        game.set_refusal(refused);
        game
    }
}
