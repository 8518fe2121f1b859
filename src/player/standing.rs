//! How a log stands to the stored one of its game, and what the record makes of it.

use super::PlayerError;
use super::record::GameRecord;
use crate::log::{Log, Relation, Seat};
use crate::notation::Entry;
use crate::referee::{Comparison, Fork, Match};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Standing {
    /// It brought news, and is now the stored log.
    Newer,
    Same,
    Older,
    /// It is the branch that a take-back of this entry left behind.
    TakenBack {
        entry: usize,
    },
    /// It asks for a take-back of this entry, and has no consent.
    Request {
        entry: usize,
    },
    Forks(Fork),
}

impl Standing {
    pub fn is_newest(&self) -> bool {
        matches!(self, Self::Newer | Self::Same)
    }
}

/// A log, once the record has met it.
#[derive(Debug, Clone)]
pub(super) struct Arrival {
    /// With every rider that the record knows, and the answers that they promise.
    pub game: Match,
    pub standing: Standing,
    /// The answers that were added to it, each with the seat that promised it.
    pub kept_promises: Vec<(Seat, Entry)>,
}

/// Adds each answer that was promised to the last move, and returns them.
pub(super) fn keep_promises(game: &mut Match) -> Vec<(Seat, Entry)> {
    let mut kept = Vec::new();
    // A promise does not decide a take-back.
    while let Some(answered) = game.with_promised_answer().filter(|_| game.undecided_takeback().is_none()) {
        kept.extend(
            game.promise_for(game.log().entries().len())
                .map(|answer| (answered.log().last_seat(), answer.clone())),
        );
        *game = answered;
    }
    kept
}

impl GameRecord {
    /// Compares a log with this record, and takes from it what is new. `my_seat` is this player's, if they have one.
    ///
    /// Riders are kept whatever the standing, since they hold on any branch.
    pub fn meet(&mut self, arriving: &Match, my_seat: Option<Seat>, now: u64) -> Arrival {
        let mut game = arriving.clone();
        for known in self.requests.iter().chain([&self.game]) {
            game.adopt_riders(known);
        }
        self.game.adopt_riders(&game);
        let kept_promises = keep_promises(&mut game);
        keep_promises(&mut self.game);

        let standing = self.standing_of(&game, my_seat);
        match standing {
            Standing::Newer => self.advance_to(game.clone(), now),
            Standing::Request { .. } => self.keep_request(game.clone()),
            _ => {}
        }
        self.drop_settled_requests();
        Arrival { game, standing, kept_promises }
    }

    fn standing_of(&self, game: &Match, my_seat: Option<Seat>) -> Standing {
        match game.compare(&self.game) {
            Comparison::Same => Standing::Same,
            Comparison::Older => Standing::Older,
            Comparison::Extends | Comparison::Replaces { .. } => Standing::Newer,
            Comparison::Replaced { entry } => Standing::TakenBack { entry },
            Comparison::Requests { entry } => {
                let is_my_request = my_seat == Some(game.log().seat_of(entry - 1));
                let is_played_on =
                    is_played_on(game, entry, is_my_request) && self.game.can_still_be_replaced_at(entry);
                if is_played_on { Standing::Newer } else { Standing::Request { entry } }
            }
            Comparison::Requested { entry } if is_played_on(&self.game, entry, my_seat.is_some()) => {
                Standing::TakenBack { entry }
            }
            Comparison::Requested { .. } => Standing::Newer,
            Comparison::Forks(_) if self.is_answer_to_replaced_turn(game.log()) => Standing::Newer,
            Comparison::Forks(fork) => Standing::Forks(fork),
            Comparison::Unrelated => unreachable!("a record is found by its game's id"),
        }
    }

    fn replaced_logs(&self) -> impl Iterator<Item = Log> {
        self.replaced.iter().flat_map(|text| text.parse())
    }

    pub fn is_answer_to_replaced_turn(&self, log: &Log) -> bool {
        self.replaced_logs().any(|replaced| log.relation_to(&replaced) == Relation::Extends)
    }

    pub fn has_replaced(&self, log: &Log) -> bool {
        self.replaced_logs().any(|replaced| log.relation_to(&replaced) == Relation::Same)
    }

    /// Makes a log that came from elsewhere the stored one.
    pub fn advance_to(&mut self, game: Match, now: u64) {
        let log = game.log();
        let own_branches = self.requests.iter().chain([&self.game]).map(|branch| branch.log().clone());
        let shared = own_branches.chain(self.replaced_logs()).map(|known| shared_entries(log, &known));
        let news = shared.max().unwrap_or(0)..log.entries().len();
        let unpromised = news.filter(|&index| game.promise_for(index).is_none());
        self.signed_elsewhere.extend(unpromised.map(|index| log.seat_of(index)));

        self.close_last_turn();
        self.updated = now;
        let earlier = std::mem::replace(&mut self.game, game);
        // It is dropped again unless it turns out to have been a request.
        self.keep_request(earlier);
    }

    pub fn keep_request(&mut self, request: Match) {
        let is_known =
            |known: &Match| matches!(known.compare(&request), Comparison::Same | Comparison::Extends);
        if !self.requests.iter().any(is_known) {
            self.requests.push(request);
        }
    }

    /// Keeps only the requests that a consent could still follow.
    pub fn drop_settled_requests(&mut self) {
        let game = &self.game;
        self.requests.retain(|request| {
            matches!(request.compare(game), Comparison::Requests { entry } if game.can_still_be_replaced_at(entry))
        });
    }

    /// Why nothing can be played on a log that has arrived, if that is so.
    pub fn obstacle(&self, arrival: &Arrival) -> Option<PlayerError> {
        let log = arrival.game.log();
        let id = log.short_id();
        let undecided = |entry: usize| PlayerError::TakebackUndecided {
            id: log.short_id(),
            turn: log.turns_within(entry),
            old: arrival.game.takeback_at(entry).map(|takeback| takeback.old.to_string()).unwrap_or_default(),
            new: log.entries()[entry - 1].clone(),
        };
        match &arrival.standing {
            Standing::Newer | Standing::Same => {
                arrival.game.undecided_takeback().map(|asked| undecided(asked.entry))
            }
            Standing::Older => {
                Some(PlayerError::Stale { id, turns: log.turns(), newest: self.game.log().turns() })
            }
            Standing::TakenBack { entry } => {
                Some(PlayerError::TakenBack { id, turn: log.turns_within(*entry) })
            }
            Standing::Request { entry } => Some(undecided(*entry)),
            Standing::Forks(fork) => Some(PlayerError::Fork { id, fork: Box::new(fork.clone()) }),
        }
    }
}

/// Whether the opponent has gone on from a take-back that has no consent, as they do if they never saw the request.
///
/// The asker could fake that for a while with the opponent's conditional moves. So it counts at once only for someone
/// who `would_know` of such a fake, and for others once the branch is longer than any line.
fn is_played_on(request: &Match, entry: usize, would_know: bool) -> bool {
    if would_know { request.log().entries().len() > entry } else { !request.can_still_be_replaced_at(entry) }
}

/// How many entries two logs of one game have in common.
fn shared_entries(one: &Log, other: &Log) -> usize {
    match one.relation_to(other) {
        Relation::Forks { entry, .. } => entry.saturating_sub(1),
        _ => one.entries().len().min(other.entries().len()),
    }
}
