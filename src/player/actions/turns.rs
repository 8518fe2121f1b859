//! Signing a turn: the next one, the same one again, or another in place of one that was not sent.

use super::open_game::OpenGame;
use super::thinking::Thinking;
use super::transaction::{Purpose, Transaction};
use crate::bot::Role;
use crate::log::{Log, Mode, Relation, Seat, SecretKey, hash};
use crate::notation::{Entry, excerpt};
use crate::player::base::error::PlayerError;
use crate::player::base::extras::Unsent;
use crate::player::base::notice::Notice;
use crate::player::base::player::{Environment, Player};
use crate::player::base::storage::Storage;
use crate::referee::{Match, Placing, Refusal, View};
use crate::transport::Delivery;

/// Where a player's entry comes from.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoveSource {
    /// They typed it.
    Typed(String),
    /// They made it on a board.
    Entry(Entry),
    /// The bot chooses for them.
    Bot,
}

/// The turn that a player asks for.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct TurnRequest {
    /// The entry.
    pub source: MoveSource,
    /// Whether it replaces their last turn, which they have not sent.
    pub amend: bool,
    /// Conditional moves, each as typed: the opponent's move, a comma, the answer, and so on.
    pub lines: Vec<String>,
    /// For the bot, whether it chooses or replies.
    pub thinking: Thinking,
}

impl TurnRequest {
    /// The next turn, with no lines.
    pub fn new(source: MoveSource) -> Self {
        Self { source, amend: false, lines: Vec::new(), thinking: Thinking::default() }
    }

    /// The next turn, as a person typed it.
    pub fn typed(text: &str) -> Self {
        Self::new(MoveSource::Typed(text.to_owned()))
    }

    /// The next turn, as a board has put it together.
    pub fn entry(entry: Entry) -> Self {
        Self::new(MoveSource::Entry(entry))
    }
}

/// What a turn would lead to. Nothing has been signed.
pub struct Rehearsal {
    key: SecretKey,
    plan: Plan,
    lines: Vec<Vec<Entry>>,
    notices: Vec<Notice>,
}

impl Rehearsal {
    /// The game as it would stand.
    pub fn view(&self) -> View<'_> {
        self.plan.base.draft_entry(&self.key, &self.plan.entry).expect("the entry has been checked").view()
    }

    /// The conditional lines that would go with the turn, as [`Match::lines`] gives them.
    pub fn lines(&self) -> &[Vec<Entry>] {
        &self.lines
    }

    /// Whether just this has been signed before.
    #[doc(hidden)]
    pub fn is_repeat(&self) -> bool {
        self.plan.kind == PlanKind::Repeat
    }

    /// What to tell the player.
    pub fn notices(&self) -> &[Notice] {
        &self.notices
    }
}

/// A legal entry that this player may sign, and the log that it answers.
#[derive(Clone)]
pub struct Plan {
    pub base: Match,
    pub entry: Entry,
    pub kind: PlanKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PlanKind {
    Next,
    Amend,
    Repeat,
}

impl<S: Storage, E: Environment> Player<S, E> {
    /// Checks, signs and stores a turn, with its lines. The bot's reply, or an answer that was promised, is in the result.
    pub async fn play(&self, delivery: &Delivery, request: &TurnRequest) -> Result<OpenGame, PlayerError> {
        let (transaction, ()) = self
            .transact(delivery, Purpose::TakePart, |transaction| {
                let plan = self.plan(transaction, &delivery.game, request)?;
                transaction.record.level = request.thinking.level.or(transaction.record.level);
                self.sign(transaction, plan, &request.lines, request.thinking)
            })
            .await?;
        Ok(OpenGame::stored(transaction))
    }

    /// Checks a turn as [`Self::play`] would, and signs nothing.
    #[doc(hidden)]
    pub async fn rehearse(
        &self,
        delivery: &Delivery,
        request: &TurnRequest,
    ) -> Result<Rehearsal, PlayerError> {
        let (transaction, (plan, lines)) = self
            .transact(delivery, Purpose::Rehearse, |transaction| {
                let plan = self.plan(transaction, &delivery.game, request)?;
                // Lines can be judged only on a signed log, which goes no further than this.
                let lines =
                    self.signed_with_lines(&plan, &transaction.signing_key(), &request.lines)?.lines();
                transaction.warn_if_signed_elsewhere(plan.seat());
                Ok((plan, lines))
            })
            .await?;
        Ok(Rehearsal { key: transaction.signing_key(), plan, lines, notices: transaction.notices })
    }

    /// Adds conditional lines to the move that this player made last. Each is as in [`TurnRequest::lines`].
    pub async fn promise(&self, delivery: &Delivery, lines: &[String]) -> Result<OpenGame, PlayerError> {
        let (transaction, ()) = self
            .transact(delivery, Purpose::TakePart, |transaction| {
                let seat = transaction.check_may_promise()?;
                let key = transaction.signing_key();
                lines.iter().try_for_each(|line| transaction.record.game.promise(&key, line))?;
                transaction.record.judge_again();
                transaction.note_signed(seat);
                transaction.signed = Some(Unsent::Lines);
                Ok(())
            })
            .await?;
        Ok(OpenGame::stored(transaction))
    }

    /// Works out what a request comes to. `given` is the log as it came.
    fn plan(
        &self,
        transaction: &mut Transaction,
        given: &Match,
        request: &TurnRequest,
    ) -> Result<Plan, PlayerError> {
        transaction.refuse_fork()?;
        let key = transaction.signing_key();
        if request.amend {
            let base = transaction.amendable(given)?;
            transaction.notices.push(Notice::Amended);
            return Ok(Plan {
                entry: self.chosen_entry(&base, transaction, request)?,
                base,
                kind: PlanKind::Amend,
            });
        }
        if transaction.has_answered(given) {
            let game = &transaction.record.game;
            if !request.lines.is_empty() && game.resigners().any(|seat| transaction.seat() == Some(seat)) {
                return Err(PlayerError::Resigned { id: game.log().short_id() });
            }
            return transaction.repeat(given, &request.source);
        }
        if let Some(obstacle) = transaction.obstacle().or_else(|| transaction.unnoticed_request()) {
            return Err(obstacle);
        }
        let game = &transaction.record.game;
        if transaction.seat().is_some_and(|seat| transaction.owes_resignation(seat)) {
            let base = game.without_riders();
            return match request.source.entry_on(&base, &key) {
                Some(Ok(Entry::Resign)) => Ok(Plan { base, entry: Entry::Resign, kind: PlanKind::Next }),
                _ => Err(PlayerError::Resigned { id: game.log().short_id() }),
            };
        }
        Ok(Plan {
            entry: self.chosen_entry(game, transaction, request)?,
            base: game.clone(),
            kind: PlanKind::Next,
        })
    }

    pub(crate) fn chosen_entry(
        &self,
        base: &Match,
        transaction: &Transaction,
        request: &TurnRequest,
    ) -> Result<Entry, PlayerError> {
        let key = transaction.signing_key();
        base.may_enter(key.public())?;
        if let Some(answer) = base.promise_for(base.log().entries().len()) {
            return Err(PlayerError::Promised { id: base.log().short_id(), answer: base.in_words(answer) });
        }
        if let Some(entry) = request.source.entry_on(base, &key) {
            return Ok(entry?);
        }
        // In a game against the bot, the level that is remembered is the opponent's.
        let remembered = transaction.record.level.filter(|_| base.log().header.mode != Mode::Bot);
        let thinking = Thinking { level: request.thinking.level.or(remembered), ..request.thinking };
        self.bots_choice(&base.view(Some(&key)), thinking, Role::Adviser)
    }

    fn signed_with_lines(
        &self,
        plan: &Plan,
        key: &SecretKey,
        lines: &[String],
    ) -> Result<Match, PlayerError> {
        // A guest's salt need not be secret. With this one, the same first move on two devices is the same log.
        let salt = hash("pbm guest salt", &[plan.base.log().id_bytes(), &key.public().to_bytes()]);
        let mut game =
            plan.base.draft_entry(key, &plan.entry)?.sign(*salt.first_chunk().expect("a hash is longer"));
        lines.iter().try_for_each(|line| game.promise(key, line))?;
        Ok(game)
    }

    pub(crate) fn sign(
        &self,
        transaction: &mut Transaction,
        plan: Plan,
        lines: &[String],
        thinking: Thinking,
    ) -> Result<(), PlayerError> {
        let key = transaction.signing_key();
        let mut game = self.signed_with_lines(&plan, &key, lines)?;
        let record = &mut transaction.record;
        game.adopt_riders(&record.game);
        if plan.kind == PlanKind::Repeat {
            // The entry stays as it was signed. Only its lines can be new.
            let riders_before = record.game.signed_rider_text();
            record.game.adopt_riders(&game);
            transaction.signed = (record.game.signed_rider_text() != riders_before).then_some(Unsent::Lines);
            record.judge_again();
            transaction.is_repeat = true;
            transaction.must_send = true;
            transaction.turn_to_newest();
            return Ok(());
        }
        let game = self.with_bots_reply(game, &key, Thinking { level: record.level, ..thinking })?;
        if plan.kind == PlanKind::Amend {
            record.evidence.add(&game);
            record.evidence.remove(record.game.log());
            record.replaced.push(record.game.log().to_string());
        } else {
            // To answer the old move, knowing of the request, is to refuse it.
            let refused = record.open_requests().find(|it| it.entry == plan.base.log().entries().len());
            record.refused = refused.map(|request| request.entry).or(record.refused);
        }
        record.judge_holding(game.clone());
        record.reinstate(game.log());
        let kept_promises = record.arrival(&game).kept_promises;
        record.answered = Some(plan.base.log().to_string());
        record.answered_before = None;
        transaction.note_signed(plan.seat());
        transaction.signed = Some(Unsent::Turn);
        transaction.tell_of_promises(kept_promises);
        Ok(())
    }
}

impl Plan {
    fn seat(&self) -> Seat {
        let log = self.base.log();
        if self.entry == Entry::Join { Seat::Guest } else { log.seat_of(log.entries().len()) }
    }
}

impl MoveSource {
    /// The legal entry that this stands for, unless the choice is the bot's.
    fn entry_on(&self, base: &Match, key: &SecretKey) -> Option<Result<Entry, Refusal>> {
        let draft = match self {
            Self::Typed(text) => base.draft(key, text),
            Self::Entry(entry) => base.draft_entry(key, entry),
            Self::Bot => return None,
        };
        Some(draft.map(|draft| draft.as_entry().clone()))
    }
}

impl Transaction {
    fn is_last_answered(&self, log: &Log) -> bool {
        let answered = self.record.answered.as_ref().and_then(|text| text.parse().ok());
        answered.is_some_and(|answered| log.relation_to(&answered) == Relation::Same)
    }

    /// Whether this player's newest word in the game is their answer to `given`.
    fn has_answered(&self, given: &Match) -> bool {
        let me = self.signing_key().public();
        let stored = self.record.game.log();
        let index = given.log().entries().len();
        if index >= stored.entries().len() || stored.author_of(index) != Some(me) {
            return false;
        }
        match self.arrival.placing {
            Placing::Older => stored.entries().len() == index + 1 || self.is_last_answered(given.log()),
            // The answer had been promised, and was added when the log arrived.
            Placing::Same => !self.record.game.is_turn_of(Some(me)),
            _ => false,
        }
    }

    /// The stored answer to `given`, if that is what is asked for again.
    fn repeat(&self, given: &Match, source: &MoveSource) -> Result<Plan, PlayerError> {
        let stored = &self.record.game;
        let index = given.log().entries().len();
        let entry = stored.log().entry(index).expect("the entry is stored, and verified");
        let mut base = given.without_riders();
        base.adopt_promises(stored.promises());
        if source.entry_on(&base, &self.signing_key()).is_none_or(|asked| asked.as_ref() == Ok(&entry)) {
            return Ok(Plan { base, entry, kind: PlanKind::Repeat });
        }
        let id = stored.log().short_id();
        Err(if stored.promise_for(index).is_some() {
            PlayerError::Promised { id, answer: stored.in_words(&entry) }
        } else {
            let answer = excerpt(&stored.in_words(&entry));
            PlayerError::AlreadyAnswered {
                id,
                turns: given.log().turns(),
                newest: stored.log().turns(),
                answer,
            }
        })
    }

    /// An answer to the old branch would refuse a take-back, so it is not taken from a message that asks for one.
    fn unnoticed_request(&self) -> Option<PlayerError> {
        let request = self.request.as_ref()?;
        let entries = self.record.game.log().entries().len();
        let is_for_last_entry = matches!(request.placing, Placing::Request { entry, .. } if entry == entries);
        if is_for_last_entry { self.record.obstacle(request) } else { None }
    }

    /// The log that this player's last turn answered.
    fn amendable(&self, given: &Match) -> Result<Match, PlayerError> {
        if !self.was_known {
            return Err(PlayerError::NothingToAmend("you have played no turn of this game on this machine"));
        }
        let stored = &self.record.game;
        let log = stored.log();
        let too_late = PlayerError::TooLateToAmend { id: log.short_id() };
        let last_turn = self.seat().and_then(|seat| log.last_index_of(seat));
        let Some(last_turn) = last_turn else {
            return Err(PlayerError::NothingToAmend("you have played none yet"));
        };
        if let Some(answer) = stored.promise_for(last_turn) {
            return Err(PlayerError::Promised { id: log.short_id(), answer: stored.in_words(answer) });
        }
        let is_bots = log.header.mode == Mode::Bot && last_turn % 2 != log.header.creator_side.index();
        if is_bots || self.has_takeback_of(last_turn + 1) {
            return Err(too_late);
        }
        let is_unanswered = last_turn + 1 == log.entries().len();
        let mut base = match (&self.arrival.placing, &self.record.answered) {
            (Placing::Older, answered)
                if given.log().entries().len() == last_turn && (is_unanswered || answered.is_some()) =>
            {
                given.clone()
            }
            (Placing::Same, Some(answered)) => self.earlier_log(answered).ok_or(too_late)?,
            (Placing::Same, None) if is_unanswered => {
                return Err(PlayerError::NothingToAmend(
                    "pbm needs the log that you answered, so give that one",
                ));
            }
            _ => return Err(too_late),
        };
        base.adopt_riders(stored);
        Ok(base)
    }

    /// A log that the record keeps beside its newest, if it verifies and leads to that one.
    pub(crate) fn earlier_log(&self, text: &str) -> Option<Match> {
        let stored = &self.record.game;
        let earlier = Match::verify_among(text, &[stored.rules()]).ok()?;
        (stored.log().relation_to(earlier.log()) == Relation::Extends).then_some(earlier)
    }

    /// This player's seat, if they moved last and may add lines to that move.
    pub(crate) fn check_may_promise(&self) -> Result<Seat, PlayerError> {
        if let Some(obstacle) = self.obstacle() {
            return Err(obstacle);
        }
        let game = &self.record.game;
        game.takes_lines()?;
        let seat = self.seat().ok_or(game.seating().no_seat())?;
        match game.to_move() {
            None => Err(Refusal::GameOver(game.view(None).status()).into()),
            Some(_) if game.log().last_seat() != seat => Err(crate::referee::LineError::MoveFirst.into()),
            Some(_) => Ok(seat),
        }
    }
}
