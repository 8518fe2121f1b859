//! Take-backs: a fork that both players sign.

use super::standing::{Arrival, Standing, keep_promises};
use super::visit::{Purpose, Visit};
use super::{Environment, MoveSource, Notice, OpenGame, Player, PlayerError, Storage, TurnRequest};
use crate::log::{DiceKind, Mode, Relation, Seat};
use crate::notation::Entry;
use crate::referee::{Comparison, Match};
use crate::transport::Delivery;

/// Why a take-back cannot be asked for, or agreed to.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what it is")]
pub enum TakebackError {
    #[error("A take-back is for a game between two players who have both taken their seats.")]
    NoOpponent,
    #[error("Nothing in a finished game is taken back.")]
    GameOver,
    #[error("You have played no turn that could be taken back.")]
    NoTurn,
    #[error("The entry that takes a seat is never taken back.")]
    TakesSeat,
    #[error(
        "With sealed dice a turn cannot be taken back once it has been answered, because the answer gives rolls away."
    )]
    RollsGivenAway,
    #[error("A take-back of this turn has been asked for already, and a turn has only one.")]
    AskedBefore,
    #[error("Your opponent's take-back has to be decided first.")]
    TheirsComesFirst,
    #[error("This machine lacks the log that your last turn answered, so give that one.")]
    LogMissing,
    #[error("A take-back puts another move in place of your last, {0}.")]
    NotAnotherMove(Entry),
    #[error("The game has no room for a further take-back: its riders would pass the limit of 16 KiB.")]
    NoRoom,
    #[error("Your opponent has not asked for a take-back here.")]
    NotAsked,
    #[error("You have answered a later turn since, so it is too late to agree.")]
    AnsweredLater,
}

/// A take-back that has been asked for, and not decided.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct OpenTakeback {
    /// The number of the turn.
    pub turn: usize,
    /// The move that was played.
    pub old: Entry,
    /// The move that is to replace it.
    pub new: Entry,
    /// Whether this player asks for it.
    pub is_mine: bool,
    /// Whether this player can agree to it.
    pub may_agree: bool,
    /// The branch with the new move. It displays as the request.
    pub request: Match,
    /// The game as it stands without it, unless this machine has never seen the old move.
    pub old_branch: Option<Match>,
}

impl<S: Storage, E: Environment> Player<S, E> {
    /// Signs another move in place of this player's last turn. The result is the request, to send. The stored game
    /// stays as it is until the opponent agrees.
    pub async fn ask_takeback(
        &self,
        delivery: &Delivery,
        source: &MoveSource,
    ) -> Result<OpenGame, PlayerError> {
        let (visit, ()) = self
            .visit(delivery, Purpose::TakePart, |visit| {
                visit.refuse_fork()?;
                let base = visit.replaceable_turn(Some(&delivery.game))?;
                let entry = base.log().entries().len() + 1;
                let new = self.chosen_entry(&base, visit, &TurnRequest::new(source.clone()))?;
                let request = match visit.own_request_at(entry) {
                    Some(asked) if asked.log().entry(entry - 1).as_ref() == Some(&new) => asked.clone(),
                    _ if visit.has_takeback_of(entry) => return Err(TakebackError::AskedBefore.into()),
                    _ => self.sign_request(visit, &base, &new)?,
                };
                visit.is_repeat = visit.own_request_at(entry).is_some();
                visit.record.keep_request(request.clone());
                visit.note_signed(request.log().last_seat());
                visit.arrival = Arrival {
                    game: request,
                    standing: Standing::Request { entry },
                    kept_promises: Vec::new(),
                };
                if visit.record.game.view(None).dice_pending() {
                    visit.notices.push(Notice::RollIsKnown);
                }
                Ok(())
            })
            .await?;
        Ok(OpenGame::stored(visit))
    }

    fn sign_request(&self, visit: &Visit, base: &Match, new: &Entry) -> Result<Match, PlayerError> {
        let key = visit.signing_key();
        let entry = base.log().entries().len() + 1;
        let old = visit.record.game.log().entry(entry - 1).expect("the turn is stored, and verified");
        let mut request = base.draft_entry(&key, new)?.sign(self.random()?);
        if !request.can_replace(entry, &old) {
            return Err(TakebackError::NotAnotherMove(old).into());
        }
        request.sign_request(&key, old);
        if request.riders_fit() { Ok(request) } else { Err(TakebackError::NoRoom.into()) }
    }

    /// Agrees to the opponent's take-back. The result is the new branch, which carries the consent from now on.
    pub async fn agree_takeback(&self, delivery: &Delivery) -> Result<OpenGame, PlayerError> {
        let (visit, ()) = self
            .visit(delivery, Purpose::TakePart, |visit| {
                visit.refuse_fork()?;
                let seat = visit.seat().ok_or(visit.record.game.seating().no_seat())?;
                let Some((mut request, entry)) = visit.request_at_hand() else {
                    return visit.consent_again(seat);
                };
                visit.check_may_agree(&request, entry)?;
                request.adopt_riders(&visit.record.game);
                request.sign_consent(&visit.signing_key(), entry);
                let kept_promises = keep_promises(&mut request);
                visit.record.advance_to(request, visit.now);
                visit.note_signed(seat);
                visit.tell_of_promises(kept_promises);
                Ok(())
            })
            .await?;
        Ok(OpenGame::stored(visit))
    }
}

impl Visit {
    /// Each request that the record keeps, with the entry that it would replace.
    fn requests(&self) -> impl DoubleEndedIterator<Item = (&Match, usize)> {
        self.record.requests.iter().filter_map(|request| match request.compare(&self.record.game) {
            Comparison::Requests { entry } => Some((request, entry)),
            _ => None,
        })
    }

    fn own_request_at(&self, entry: usize) -> Option<&Match> {
        self.requests().find(|(_, asked)| *asked == entry).map(|(request, _)| request)
    }

    /// Whether a take-back of this entry has been asked for, or has put it there.
    pub(super) fn has_takeback_of(&self, entry: usize) -> bool {
        self.record.game.takeback_at(entry).is_some() || self.own_request_at(entry).is_some()
    }

    /// The log that this player's last turn answered, if they may ask to take that turn back.
    pub(super) fn takeback_base(&self) -> Result<Match, PlayerError> {
        let base = self.replaceable_turn(None)?;
        if self.has_takeback_of(base.log().entries().len() + 1) {
            Err(TakebackError::AskedBefore.into())
        } else {
            Ok(base)
        }
    }

    /// As [`Self::takeback_base`], whatever has been asked for at that turn.
    fn replaceable_turn(&self, given: Option<&Match>) -> Result<Match, PlayerError> {
        let game = &self.record.game;
        let log = game.log();
        if log.header.mode != Mode::TwoPlayer || log.key_of(Seat::Guest).is_none() {
            return Err(TakebackError::NoOpponent.into());
        }
        let seat = self.seat().ok_or(game.seating().no_seat())?;
        let index = log.last_index_of(seat).ok_or(TakebackError::NoTurn)?;
        let is_answered = index + 1 < log.entries().len();
        let faults = [
            (game.to_move().is_none(), TakebackError::GameOver),
            (log.takes_seat(index), TakebackError::TakesSeat),
            (is_answered && log.header.dice == DiceKind::Sealed, TakebackError::RollsGivenAway),
            (is_answered && game.undecided_takeback().is_some(), TakebackError::TheirsComesFirst),
        ];
        if let Some((_, fault)) = faults.into_iter().find(|(applies, _)| *applies) {
            return Err(fault.into());
        }
        if let Some(answer) = game.promise_for(index) {
            return Err(PlayerError::Promised { id: log.short_id(), answer: answer.clone() });
        }
        let is_base = |earlier: &Match| {
            earlier.log().entries().len() == index && log.relation_to(earlier.log()) == Relation::Extends
        };
        // A log from before that turn would have the player mean an earlier one.
        let is_too_old = given.is_some_and(|given| given.log().entries().len() < index);
        if let Some(stale) = self.obstacle().filter(|_| is_too_old) {
            return Err(stale);
        }
        let kept = self
            .record
            .answered
            .iter()
            .chain(&self.record.answered_before)
            .filter_map(|text| self.earlier_log(text));
        let mut base =
            given.cloned().into_iter().chain(kept).find(is_base).ok_or(TakebackError::LogMissing)?;
        base.adopt_riders(game);
        Ok(base)
    }

    /// The request that this visit is about: the one that arrived, or else the newest that the record keeps.
    fn request_at_hand(&self) -> Option<(Match, usize)> {
        let arrived =
            [&self.arrival].into_iter().chain(&self.request).find_map(|arrival| match arrival.standing {
                Standing::Request { entry } => Some((&arrival.game, entry)),
                _ => None,
            });
        let stored = &self.record.game;
        let undecided = stored.undecided_takeback().map(|asked| (stored, asked.entry));
        let is_theirs =
            |(request, entry): &(&Match, usize)| self.seat() != Some(request.log().seat_of(entry - 1));
        let kept = self.requests().rfind(is_theirs).or(self.requests().next_back());
        arrived.or(undecided).or(kept).map(|(request, entry)| (request.clone(), entry))
    }

    fn check_may_agree(&self, request: &Match, entry: usize) -> Result<(), TakebackError> {
        let game = &self.record.game;
        if self.seat() != Some(request.log().seat_of(entry - 1).other()) {
            return Err(TakebackError::NotAsked);
        }
        let knows_old_branch = game.undecided_takeback().is_none_or(|asked| asked.entry != entry);
        let entries_since = game.log().entries().len() - entry;
        if game.resigners().next().is_some() || (knows_old_branch && game.to_move().is_none()) {
            Err(TakebackError::GameOver)
        } else if entries_since > 0 && game.log().header.dice == DiceKind::Sealed {
            Err(TakebackError::RollsGivenAway)
        } else if entries_since > 2 {
            Err(TakebackError::AnsweredLater)
        } else {
            Ok(())
        }
    }

    /// Agreeing twice gives the game again, as it now stands.
    fn consent_again(&mut self, seat: Seat) -> Result<(), PlayerError> {
        let log = self.arrival.game.log();
        let agreed = self.arrival.game.takeback_at(log.entries().len()).filter(|it| it.consent.is_some());
        if agreed.is_none()
            || log.last_seat() == seat
            || matches!(self.arrival.standing, Standing::TakenBack { .. })
        {
            return Err(TakebackError::NotAsked.into());
        }
        self.is_repeat = true;
        self.turn_to_newest();
        Ok(())
    }

    pub(super) fn open_takeback(&self) -> Option<OpenTakeback> {
        let (request, entry) = self.request_at_hand()?;
        let stored = &self.record.game;
        let is_in_view = matches!(self.arrival.standing, Standing::Request { .. });
        let is_stored_itself = stored.log().head() == request.log().head();
        if !(is_in_view || is_stored_itself || stored.is_open_to_takeback_of(entry)) {
            return None;
        }
        Some(OpenTakeback {
            turn: request.log().turns_within(entry),
            old: request.takeback_at(entry)?.old.clone(),
            new: request.log().entry(entry - 1)?,
            is_mine: self.seat() == Some(request.log().seat_of(entry - 1)),
            may_agree: self.check_may_agree(&request, entry).is_ok(),
            old_branch: (!is_stored_itself).then(|| stored.clone()),
            request,
        })
    }
}
