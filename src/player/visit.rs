//! The one way from a log to what may be done with it: load its record, meet it, act, store, and only then answer.

use super::handover::Stock;
use super::record::GameRecord;
use super::standing::Arrival;
use super::{Environment, Notice, OpenGame, Player, PlayerError, Storage};
use crate::log::{Seat, SecretKey};
use crate::referee::{Match, Placing};
use crate::transport::{Delivery, Thread};

/// One dealing with one game. Nothing in it is stored yet.
#[derive(Clone)]
pub(super) struct Visit {
    pub record: GameRecord,
    /// Whether this machine had the game before.
    pub was_known: bool,
    pub arrival: Arrival,
    /// A request for a take-back that came beside its old branch.
    pub request: Option<Arrival>,
    /// The key that holds a seat, or else the one for new games.
    pub key: Option<SecretKey>,
    pub notices: Vec<Notice>,
    pub now: u64,
    /// What is being answered had been signed before.
    pub is_repeat: bool,
    /// The game holds something of this player's that the opponent lacks.
    pub must_send: bool,
    pub stock: Stock,
}

/// What a visit is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// The game is stored if it [is worth listing](Visit::is_worth_listing).
    Look,
    /// The game is stored only if what is shown depends on that. A player with no key gets one that is thrown away.
    Rehearse,
    /// The game is stored, and a player with no key gets one.
    TakePart,
}

impl Visit {
    /// The seat that this player has signed for, or is invited to.
    pub fn seat(&self) -> Option<Seat> {
        self.record.game.seat_of(self.key.as_ref()?.public())
    }

    /// Whether this player has a seat, could take one, or has chosen to keep the game.
    pub fn is_worth_listing(&self) -> bool {
        self.seat().is_some() || self.record.game.seating().has_open_seat() || self.was_known
    }

    /// The key of a visit whose purpose gives it one.
    pub fn signing_key(&self) -> SecretKey {
        self.key.clone().expect("only a look can lack a key")
    }

    /// Whether this player's key would settle a roll of the log that arrived.
    pub fn would_roll(&self) -> bool {
        let game = &self.arrival.game;
        let has_seat = |key: &&SecretKey| game.seat_of(key.public()).is_some();
        let mover = self.key.as_ref().filter(has_seat).filter(|key| game.is_turn_of(Some(key.public())));
        mover.is_some() && game.view(None).dice_pending()
    }

    /// Whether what was seen is stored even if nothing is done with it. A refusal's words could tell of a secret roll,
    /// or of an answer that rules out amending.
    fn must_outlast_a_refusal(&self) -> bool {
        self.seat().is_some() && (self.was_known || self.would_roll())
    }

    pub fn obstacle(&self) -> Option<PlayerError> {
        self.record.obstacle(&self.arrival)
    }

    /// Fails for a log that forks from the stored one, and for an answer that did not get the seat.
    pub fn refuse_fork(&self) -> Result<(), PlayerError> {
        match self.obstacle() {
            Some(fork @ (PlayerError::Fork { .. } | PlayerError::SeatTaken { .. })) => Err(fork),
            _ => Ok(()),
        }
    }

    /// From here on, the visit is about the stored log.
    pub fn turn_to_newest(&mut self) {
        self.arrival.game = self.record.game.clone();
        self.arrival.placing = Placing::Same;
    }

    /// Notes that this player has signed something for `seat`, which the stored game now holds.
    pub fn note_signed(&mut self, seat: Seat) {
        self.warn_if_signed_elsewhere(seat);
        self.record.note_signature_of(seat);
        self.record.updated = self.now;
        self.must_send = true;
        self.turn_to_newest();
    }

    pub fn warn_if_signed_elsewhere(&mut self, seat: Seat) {
        if self.record.signed_elsewhere.contains(&seat) {
            self.notices.push(Notice::SignedElsewhere);
        }
    }

    /// Tells of the answers that promises have just added to the log that arrived.
    pub fn tell_of_promises(&mut self, kept: Vec<(Seat, crate::notation::Entry)>) {
        let Some(my_seat) = self.seat().filter(|_| !kept.is_empty()) else { return };
        let has_ended = self.arrival.game.to_move().is_none();
        for (seat, answer) in kept {
            self.must_send |= seat == my_seat || has_ended;
            self.notices.push(if seat == my_seat {
                Notice::MyPromiseKept(answer)
            } else {
                Notice::TheirPromiseKept(answer)
            });
        }
        if has_ended {
            self.notices.push(Notice::EndedByPromise);
        }
    }
}

impl<S: Storage, E: Environment> Player<S, E> {
    /// Meets a log with its record, lets `act` work on that, and stores the outcome before anything is returned.
    ///
    /// If `act` refuses, its work is thrown away. If another run writes meanwhile, all starts again.
    pub(super) async fn visit<T>(
        &self,
        delivery: &Delivery,
        purpose: Purpose,
        act: impl Fn(&mut Visit) -> Result<T, PlayerError>,
    ) -> Result<(Visit, T), PlayerError> {
        let of_strays = self.take_in_strays_of(&delivery.game.log().id()).await?;
        loop {
            let (loaded, stored) = self.load_record(&delivery.game.log().id()).await?;
            let known_entries = stored.as_ref().map(|record| record.game.log().entries().len());
            let known_key = self.key_for(&delivery.game).await?;
            let first_key = match known_key {
                None if purpose != Purpose::Look => Some(self.unstored_first_key().await?),
                _ => None,
            };
            let met = self.begin_visit(delivery, stored, known_key.or(first_key.clone()), purpose).await?;
            let mut visit = met.clone();
            let result = act(&mut visit);

            let to_store = match (purpose, &result) {
                (Purpose::TakePart, Ok(_)) => Some(&visit.record),
                (Purpose::Look, Ok(_)) => met.is_worth_listing().then_some(&met.record),
                _ => met.must_outlast_a_refusal().then_some(&met.record),
            };
            let mut key_made = None;
            if let Some(record) = to_store {
                if let Some(key) = &first_key {
                    key_made = self.store_first_key(key).await?;
                    if key_made.is_none() {
                        continue;
                    }
                }
                if !self.save_record(loaded.as_deref(), record).await? {
                    continue;
                }
            }
            visit.notices.extend(key_made);
            visit.notices.extend(of_strays);
            let value = result?;
            if purpose != Purpose::Rehearse {
                self.exchange_names(&delivery.game, known_entries, &mut visit).await;
                self.take_stock(&delivery.game, &mut visit).await;
            }
            return Ok((visit, value));
        }
    }

    /// The key that holds a seat in this game, or else the one for new games.
    pub(super) async fn key_for(&self, game: &Match) -> Result<Option<SecretKey>, PlayerError> {
        let keys = self.keys().await?;
        let seated = game.seating().choose_seated_key(&keys.public(), game.to_move());
        Ok(seated.and_then(|key| keys.secret_of(key)).or(keys.current))
    }

    async fn begin_visit(
        &self,
        delivery: &Delivery,
        stored: Option<GameRecord>,
        key: Option<SecretKey>,
        purpose: Purpose,
    ) -> Result<Visit, PlayerError> {
        let now = self.now();
        let keys = Vec::from_iter(key.as_ref().map(SecretKey::public));
        let was_known = stored.is_some();
        let mut record = match stored {
            Some(record) => record,
            None => self.revived_record(delivery, &keys).await?,
        };
        let earlier = record.game.clone();
        record.take(delivery.logs(), &keys, now);
        let mut arrival = record.arrival(&delivery.game);
        // A line that comes late, on an older log, can answer the move that has been made since.
        let since = record.arrival(&earlier);
        let has_answer =
            arrival.placing == Placing::Older && since.is_newest() && !since.kept_promises.is_empty();
        if has_answer && purpose == Purpose::Look {
            arrival = since;
        }
        let request = delivery.request.as_ref().map(|request| record.arrival(request));
        if !matches!(arrival.placing, Placing::Forks(_)) {
            record.thread = Thread::to_keep(record.thread.as_ref(), delivery.thread.as_ref(), &record.game);
        }
        // The record may know of a consent, or an answer, that makes the request the game.
        let (arrival, request) = match request {
            Some(request) if request.is_newest() => (request, None),
            request => (arrival, request),
        };
        let kept_promises = arrival.kept_promises.clone();
        let mut visit = Visit {
            record,
            was_known,
            arrival,
            request,
            key,
            notices: Vec::new(),
            now,
            is_repeat: false,
            must_send: false,
            stock: Stock::default(),
        };
        if visit.arrival.is_newest() {
            visit.tell_of_promises(kept_promises);
        }
        Ok(visit)
    }

    /// Compares a log with the store, and stores it if this player has a seat, could take one, or has the game already.
    /// It signs nothing, and makes no key.
    ///
    /// A log that cannot be played on is opened with a notice that says why, and without its secret roll. Where the
    /// player would miss that roll, it is an error instead.
    pub async fn open(&self, delivery: &Delivery) -> Result<OpenGame, PlayerError> {
        let looked = self.visit(delivery, Purpose::Look, |visit| self.look(visit)).await;
        let error = match looked {
            Ok((visit, ())) => return Ok(OpenGame::after(visit)),
            Err(error) => error,
        };
        let record = GameRecord::first(delivery.game.clone(), self.now());
        let key = self.key_for(&delivery.game).await.unwrap_or_default();
        let visit = self.begin_visit(&delivery.game.clone().into(), Some(record), key, Purpose::Look).await?;
        if visit.would_roll() { Err(error) } else { Ok(OpenGame::unstored(visit, error)) }
    }

    fn look(&self, visit: &mut Visit) -> Result<(), PlayerError> {
        if visit.would_roll() {
            visit.refuse_fork()?;
        }
        let obstacle =
            visit.obstacle().filter(|error| !matches!(error, PlayerError::TakebackUndecided { .. }));
        let game = &visit.record.game;
        let me = visit.key.as_ref().map(SecretKey::public);
        match (obstacle, visit.seat()) {
            (Some(error), _) => visit.notices.push(Notice::CannotBePlayed(error)),
            (None, None) if me.is_none() && visit.record.has_signed() => {
                visit.notices.push(Notice::CannotBePlayed(self.key_missing()));
            }
            (None, Some(seat)) if game.is_turn_of(me) => visit.warn_if_signed_elsewhere(seat),
            (None, Some(seat)) if visit.owes_resignation(seat) => {
                visit.notices.push(Notice::ResignationUnseen)
            }
            _ => {}
        }
        Ok(())
    }

    /// The stored game with this id, to open or to play on.
    pub async fn stored(&self, id: &str) -> Result<Delivery, PlayerError> {
        let missing = || PlayerError::NoSuchGame(crate::notation::excerpt(id));
        if !super::record::is_id(id) {
            return Err(missing());
        }
        self.take_in_strays_of(id).await?;
        Ok(self.load_record(id).await?.1.ok_or_else(missing)?.game.into())
    }
}
