//! Take-backs: a fork that both players sign.

use super::open_game::OpenGame;
use super::transaction::{Purpose, Transaction};
use super::turns::{MoveSource, TurnRequest};
use crate::game::Outcome;
use crate::log::{DiceKind, Mode, Relation, Seat};
use crate::notation::Entry;
use crate::player::base::error::{PlayerError, TakebackError};
use crate::player::base::notice::Notice;
use crate::player::base::player::{Environment, Player};
use crate::player::base::storage::Storage;
use crate::player::record::merge::Request;
use crate::referee::{Match, Placing};
use crate::transport::Delivery;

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
    /// stays as it is until the opponent agrees. A move that has been asked for before gives that request again, however
    /// long ago.
    pub async fn ask_takeback(
        &self,
        delivery: &Delivery,
        source: &MoveSource,
    ) -> Result<OpenGame, PlayerError> {
        let (transaction, ()) = self
            .transact(delivery, Purpose::TakePart, |transaction| {
                transaction.refuse_fork()?;
                let asked = self.request_for_last_turn(transaction, &delivery.game, source);
                let request =
                    asked.or_else(|refusal| transaction.earlier_request_for(source).ok_or(refusal))?;
                transaction.is_repeat = transaction.record.evidence.holds(request.log());
                transaction.must_send = true;
                if !transaction.is_repeat {
                    transaction.record.evidence.add(&request);
                    transaction.record.judge_again();
                    transaction.record.open_requests.insert(request.log().entries().len());
                    transaction.note_signed(request.log().last_seat());
                }
                transaction.arrival = transaction.record.arrival(&request);
                if transaction.record.game.view(None).dice_pending() && transaction.open_takeback().is_some()
                {
                    transaction.notices.push(Notice::RollIsKnown);
                }
                Ok(())
            })
            .await?;
        Ok(OpenGame::stored(transaction))
    }

    fn request_for_last_turn(
        &self,
        transaction: &Transaction,
        given: &Match,
        source: &MoveSource,
    ) -> Result<Match, PlayerError> {
        let base = transaction.replaceable_turn(Some(given))?;
        let entry = base.log().entries().len() + 1;
        let new = self.chosen_entry(&base, transaction, &TurnRequest::new(source.clone()))?;
        match transaction.request_at(entry) {
            Some(asked) if asked.log().entry(entry - 1).as_ref() == Some(&new) => Ok(asked.clone()),
            _ if transaction.has_takeback_of(entry) => Err(TakebackError::AskedBefore.into()),
            _ => self.sign_request(transaction, &base, &new),
        }
    }

    fn sign_request(
        &self,
        transaction: &Transaction,
        base: &Match,
        new: &Entry,
    ) -> Result<Match, PlayerError> {
        let key = transaction.signing_key();
        let entry = base.log().entries().len() + 1;
        let old = transaction.record.game.log().entry(entry - 1).expect("the turn is stored, and verified");
        let mut request = base.draft_entry(&key, new)?.sign(self.random()?);
        if !request.can_replace(entry, &old) {
            return Err(TakebackError::NotAnotherMove(old).into());
        }
        if request.outcome() == Some(Outcome::Won(request.log().side_of(request.log().last_seat().other()))) {
            return Err(TakebackError::Loses.into());
        }
        request.sign_request(&key, old);
        if request.riders_fit() { Ok(request) } else { Err(TakebackError::NoRoom.into()) }
    }

    /// Agrees to the opponent's take-back. The result is the new branch, which carries the consent from now on.
    pub async fn agree_takeback(&self, delivery: &Delivery) -> Result<OpenGame, PlayerError> {
        let (transaction, ()) = self
            .transact(delivery, Purpose::TakePart, |transaction| {
                transaction.refuse_fork()?;
                let seat = transaction.seat().ok_or(transaction.record.game.seating().no_seat())?;
                let Some((mut request, entry)) =
                    transaction.request_at_hand().or_else(|| transaction.request_played_on())
                else {
                    return transaction.consent_again(seat);
                };
                transaction.check_may_agree(&request, entry)?;
                let old = transaction.entry_to_replace(&request, entry).ok_or(TakebackError::NotAsked)?;
                request.sign_consent(&transaction.signing_key(), entry, &old);
                if !request.has_room_for_riders() {
                    return Err(TakebackError::NoRoom.into());
                }
                if request.log().head() != transaction.record.game.log().head() {
                    transaction.record.close_last_turn();
                }
                transaction.record.judge_holding(request.clone());
                transaction.note_signed(seat);
                transaction.tell_of_promises(transaction.record.arrival(&request).kept_promises);
                Ok(())
            })
            .await?;
        Ok(OpenGame::stored(transaction))
    }
}

impl Transaction {
    fn request_at(&self, entry: usize) -> Option<&Match> {
        self.record.requests().find(|request| request.entry == entry).map(|request| request.branch)
    }

    /// This player's newest request for this move, which the record keeps for good. It may be on any branch.
    fn earlier_request_for(&self, source: &MoveSource) -> Option<Match> {
        let is_that_move = |branch: &Match, entry: usize| match source {
            MoveSource::Typed(text) => text.trim().eq_ignore_ascii_case(&branch.log().entries()[entry - 1]),
            MoveSource::Entry(new) => branch.log().entry(entry - 1).as_ref() == Some(new),
            MoveSource::Bot => false,
        };
        let own_request = |branch: &'_ Match| {
            let unagreed = branch.takebacks().filter(|takeback| takeback.consent.is_none());
            let mut entries = unagreed.map(|takeback| takeback.entry);
            entries.find(|&entry| {
                self.seat() == Some(branch.log().seat_of(entry - 1)) && is_that_move(branch, entry)
            })
        };
        let own_requests =
            self.record.other_branches().filter_map(|branch| Some((own_request(branch)?, branch)));
        own_requests.max_by_key(|(entry, _)| *entry).map(|(_, branch)| branch.clone())
    }

    /// Whether a take-back of this entry has been asked for, or has put it there.
    pub(crate) fn has_takeback_of(&self, entry: usize) -> bool {
        self.record.game.takeback_at(entry).is_some() || self.request_at(entry).is_some()
    }

    /// The log that this player's last turn answered, if they may ask to take that turn back.
    pub(crate) fn takeback_base(&self) -> Result<Match, PlayerError> {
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

    /// The request that this transaction is about: the one that arrived, or else the newest that could still be agreed to.
    fn request_at_hand(&self) -> Option<(Match, usize)> {
        let arrived =
            [&self.arrival].into_iter().chain(&self.request).find_map(|arrival| match arrival.placing {
                Placing::Request { entry, .. } => Some((&arrival.game, entry)),
                _ => None,
            });
        let stored = &self.record.game;
        let undecided = stored.undecided_takeback().map(|asked| (stored, asked.entry));
        let precedence = |request: &Request| (request.is_open, self.seat() != Some(request.asker()));
        let in_time = self.record.requests().filter(|request| stored.may_agree_to_takeback_of(request.entry));
        let kept = in_time.max_by_key(precedence).map(|request| (request.branch, request.entry));
        let (request, entry) = arrived.or(undecided).or(kept)?;
        Some((self.record.evidence.with_riders(request), entry))
    }

    /// A request that this player has answered without a consent. A judge may need one to believe that.
    fn request_played_on(&self) -> Option<(Match, usize)> {
        let game = &self.record.game;
        let unagreed = game.takebacks().filter(|takeback| takeback.consent.is_none());
        let theirs = unagreed.filter(|takeback| self.seat() != Some(game.log().seat_of(takeback.entry - 1)));
        theirs.last().map(|takeback| (game.clone(), takeback.entry))
    }

    /// The old move, which only the request names if this machine has not seen it.
    fn entry_to_replace(&self, request: &Match, entry: usize) -> Option<Entry> {
        let stored = self.record.game.log();
        match stored.parting_from(request.log()) {
            Some(_) => stored.entry(entry - 1),
            None => request.takeback_at(entry).map(|takeback| takeback.old.clone()),
        }
    }

    fn check_may_agree(&self, request: &Match, entry: usize) -> Result<(), TakebackError> {
        let game = &self.record.game;
        if self.seat() != Some(request.log().seat_of(entry - 1).other()) {
            return Err(TakebackError::NotAsked);
        }
        let is_resigned = game.resigners().next().is_some();
        if game.log().holds(request.log()) {
            return if is_resigned { Err(TakebackError::GameOver) } else { Ok(()) };
        }
        let is_in_time = game.may_agree_to_takeback_of(entry);
        if game.to_move().is_none() {
            Err(TakebackError::GameOver)
        } else if !is_in_time && game.log().header.dice == DiceKind::Sealed {
            Err(TakebackError::RollsGivenAway)
        } else if !is_in_time {
            Err(TakebackError::AnsweredLater)
        } else if game.takeback_at(entry).is_some() {
            Err(TakebackError::AskedBefore)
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
            || matches!(self.arrival.placing, Placing::TakenBack { .. })
        {
            return Err(TakebackError::NotAsked.into());
        }
        self.is_repeat = true;
        self.turn_to_newest();
        Ok(())
    }

    pub(crate) fn open_takeback(&self) -> Option<OpenTakeback> {
        let (request, entry) = self.request_at_hand()?;
        let stored = &self.record.game;
        let is_in_view = matches!(self.arrival.placing, Placing::Request { .. });
        let is_stored_itself = stored.log().head() == request.log().head();
        let is_open = match is_stored_itself {
            true => self.record.verdict.outcome.is_none(),
            false => self.record.requests().any(|request| request.entry == entry && request.is_open),
        };
        if !(is_in_view || is_open) {
            return None;
        }
        Some(OpenTakeback {
            turn: request.log().turns_within(entry),
            old: self.entry_to_replace(&request, entry)?,
            new: request.log().entry(entry - 1)?,
            is_mine: self.seat() == Some(request.log().seat_of(entry - 1)),
            may_agree: self.check_may_agree(&request, entry).is_ok(),
            old_branch: (!is_stored_itself).then(|| stored.clone()),
            request,
        })
    }
}
