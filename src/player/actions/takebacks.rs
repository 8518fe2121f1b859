//! Take-backs: a fork that both players sign, or against the bot a game that goes back.

use std::collections::BTreeSet;

use super::open_game::OpenGame;
use super::transaction::{Purpose, Transaction};
use super::turns::{MoveSource, Plan, PlanKind, TurnRequest};
use crate::game::{Phase, Position};
use crate::log::{DiceKind, Log, Mode, Relation, Seat, Takeback};
use crate::notation::{Entry, Order};
use crate::player::base::error::{PlayerError, TakebackError};
use crate::player::base::notice::Notice;
use crate::player::base::player::{Environment, Player};
use crate::player::base::storage::Storage;
use crate::player::record::requests::Request;
use crate::referee::{MOST_REFUSED_REQUESTS, Match, Placing};
use crate::transport::Delivery;

impl<S: Storage, E: Environment> Player<S, E> {
    /// Signs another move in place of this player's last turn. The result is the request, to send. The stored game
    /// stays as it is until the opponent agrees. A move that has been asked for before gives that request again, however
    /// long ago. The bot is not asked, and answers the new move at once.
    #[doc(hidden)]
    pub async fn ask_takeback(
        &self,
        delivery: &Delivery,
        source: &MoveSource,
    ) -> Result<OpenGame, PlayerError> {
        let (transaction, ()) = self
            .transact(delivery, Purpose::TakePart, |transaction| {
                transaction.refuse_fork()?;
                if transaction.record.game.log().header.mode == Mode::Bot {
                    return self.replace_against_bot(transaction, source);
                }
                let asked = self.request_for_last_turn(transaction, &delivery.game, source);
                let request =
                    asked.or_else(|refusal| transaction.earlier_request_for(source).ok_or(refusal))?;
                transaction.is_repeat = transaction.record.evidence.holds(request.log());
                transaction.must_send = true;
                if !transaction.is_repeat {
                    transaction.record.evidence.add(&request);
                    transaction.record.reinstate(request.log());
                    transaction.record.judge_again();
                    transaction.note_signed(request.log().last_seat());
                }
                transaction.arrival = transaction.record.arrival(&request);
                if transaction.record.game.view(None).dice_pending()
                    && transaction.record.open_requests().next().is_some()
                {
                    transaction.notices.push(Notice::RollIsKnown);
                }
                Ok(())
            })
            .await?;
        Ok(OpenGame::stored(transaction))
    }

    /// Against the bot, goes back to before this player's last move. Such a game counts in no standings, so a player
    /// who goes back for other dice gains nothing on anyone.
    pub(crate) async fn rewind(&self, delivery: &Delivery) -> Result<OpenGame, PlayerError> {
        let (transaction, ()) = self.transact(delivery, Purpose::TakePart, Transaction::rewind).await?;
        Ok(OpenGame::stored(transaction))
    }

    fn replace_against_bot(
        &self,
        transaction: &mut Transaction,
        source: &MoveSource,
    ) -> Result<(), PlayerError> {
        transaction.rewind()?;
        let (base, request) = (transaction.record.game.clone(), TurnRequest::new(source.clone()));
        let entry = self.chosen_entry(&base, transaction, &request)?;
        self.sign(transaction, Plan { base, entry, kind: PlanKind::Next }, &[], request.thinking)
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
        request.retain_choices(|_| false);
        if !request.can_replace(entry, &old) {
            return Err(TakebackError::NotAnotherMove(base.in_words(&old)).into());
        }
        if request.is_complete() {
            return Err(TakebackError::EndsGame.into());
        }
        let record = &transaction.record;
        let own_requests: BTreeSet<usize> =
            record.other_branches().filter_map(|it| record.own_request_in(it)).collect();
        if own_requests.len() >= MOST_REFUSED_REQUESTS {
            return Err(TakebackError::TooMany.into());
        }
        request.sign_request(&key, old.clone());
        transaction.record.check_open(&Request { branch: &request, entry, old })?;
        if request.riders_fit() { Ok(request) } else { Err(TakebackError::NoRoom.into()) }
    }

    /// Agrees to the opponent's take-back. The result is the new branch, which carries the consent from now on.
    #[doc(hidden)]
    pub async fn agree_takeback(&self, delivery: &Delivery) -> Result<OpenGame, PlayerError> {
        let (transaction, ()) = self
            .transact(delivery, Purpose::TakePart, |transaction| {
                transaction.refuse_fork()?;
                let seat = transaction.seat().ok_or(transaction.record.game.seating().no_seat())?;
                let Some(asked) = transaction.request_at_hand() else {
                    return transaction.consent_again(seat);
                };
                if asked.asker() == seat {
                    return Err(TakebackError::NotAsked.into());
                }
                transaction.record.check_open(&asked)?;
                let Request { entry, old, .. } = asked;
                let mut request = transaction.record.evidence.with_riders(asked.branch);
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

impl Position {
    /// Whether the side to move has nothing to decide.
    pub(crate) fn leaves_only_a_pass(&self) -> bool {
        let choices = self.choices_after(&[]);
        let is_pass = |&word: &_| Order::Word(word) == Order::word("pass");
        matches!(self.phase(), Phase::Turn(_))
            && !self.draw_offered()
            && choices.steps.is_empty()
            && choices.words.iter().all(is_pass)
    }
}

impl OpenGame {
    /// Whether [`Player::rewind`] would take a move back.
    pub(crate) fn may_rewind(&self) -> bool {
        self.transaction.last_turn_against_bot().is_ok()
    }
}

impl Transaction {
    /// The index of this player's last turn, in a game against the bot that can go back.
    fn last_turn_against_bot(&self) -> Result<usize, PlayerError> {
        let game = &self.record.game;
        let log = game.log();
        if log.header.mode != Mode::Bot {
            return Err(TakebackError::NoOpponent.into());
        }
        self.seat().ok_or(game.seating().no_seat())?;
        self.obstacle().map_or(Ok(()), Err)?;
        game.to_move().ok_or(TakebackError::GameOver)?;
        let is_mine = |index: &usize| index % 2 == log.header.creator_side.index();
        Ok((0..log.entries().len()).rfind(is_mine).ok_or(TakebackError::NoTurn)?)
    }

    fn rewind(&mut self) -> Result<(), PlayerError> {
        let mut kept = self.last_turn_against_bot()?;
        let game = &self.record.game;
        // There would be nothing to do but to pass again.
        while kept >= 2 && game.view_at(kept).is_some_and(|view| view.position().leaves_only_a_pass()) {
            kept -= 2;
        }
        // A log keeps only its newest signature, so the earlier one is signed afresh. It comes out as it was.
        let (key, header) = (self.signing_key(), &game.log().header);
        let mut log = Log::invite(header.clone(), &key);
        game.log().entries()[..kept].iter().for_each(|entry| log.sign_unchecked(entry, &key, header.salt));
        let earlier =
            Match::verify_among(&log.to_string(), &[game.rules()]).expect("it is part of a verified log");
        self.record.switch_to(earlier, self.now);
        self.note_signed(Seat::Creator);
        Ok(())
    }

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
            return Err(PlayerError::Promised { id: log.short_id(), answer: game.in_words(answer) });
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

    /// Agreeing twice gives the game again, as it now stands.
    fn consent_again(&mut self, seat: Seat) -> Result<(), PlayerError> {
        let log = self.arrival.game.log();
        // A request that was played on needs no consent: this player's choice of branch goes with the game.
        let is_theirs = |it: &Takeback| log.seat_of(it.entry - 1) != seat;
        let is_taken_up = |it: &Takeback| it.entry == log.entries().len() || it.consent.is_none();
        let has_agreed = self.arrival.game.takebacks().any(|it| is_theirs(it) && is_taken_up(it));
        if !has_agreed || matches!(self.arrival.placing, Placing::TakenBack { .. }) {
            return Err(TakebackError::NotAsked.into());
        }
        self.is_repeat = true;
        self.turn_to_newest();
        Ok(())
    }
}
