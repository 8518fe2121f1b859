//! The one way from a log to what may be done with it: load its record, meet it, act, store, and only then answer.

use crate::log::{Mode, Seat, SecretKey};
use crate::player::base::error::PlayerError;
use crate::player::base::extras::{GameExtras, Unsent};
use crate::player::base::notice::Notice;
use crate::player::base::player::{Environment, Player};
use crate::player::base::storage::Storage;
use crate::player::people::names::is_a_first_message;
use crate::player::record::GameRecord;
use crate::player::record::merge::Incoming;
use crate::player::record::placing::Arrival;
use crate::player::record::requests::Request;
use crate::player::status::related::RelatedGames;
use crate::referee::{Match, Placing};
use crate::transport::Delivery;

/// One dealing with one game. Nothing in it is stored yet.
#[derive(Clone)]
pub struct Transaction {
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
    /// What has been signed, where the game alone does not show that.
    pub signed: Option<Unsent>,
    pub extras: GameExtras,
    pub related: RelatedGames,
    /// What the opponent calls themselves. A name that this player has given them is private.
    pub addressee: Option<String>,
    /// Whether the key has been copied since this machine last played a turn of the game.
    pub may_be_played_elsewhere: bool,
}

/// What a transaction is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// The game is stored if it [is worth listing](Transaction::is_worth_listing).
    Look,
    /// The game is stored only if what is shown depends on that. A player with no key gets one that is thrown away.
    Rehearse,
    /// The game is stored, and a player with no key gets one.
    TakePart,
}

impl Transaction {
    /// The seat that this player has signed for, or is invited to.
    pub fn seat(&self) -> Option<Seat> {
        self.record.game.seat_of(self.key.as_ref()?.public())
    }

    /// Whether this player has a seat, could take one, needs the game for a league's table, or has chosen to keep it.
    pub fn is_worth_listing(&self) -> bool {
        let is_wanted = self.was_known || self.related.is_in_league;
        self.seat().is_some() || self.record.game.seating().has_open_seat() || is_wanted
    }

    /// The key of a transaction whose purpose gives it one.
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
        self.record.obstacle(&self.arrival).or(self.refuse_closed().err())
    }

    pub fn refuse_closed(&self) -> Result<(), PlayerError> {
        self.related.closure.as_ref().map_or(Ok(()), |closure| Err(PlayerError::Closed(closure.to_string())))
    }

    /// Fails for a log that forks from the stored one, and for an answer that did not get the seat.
    pub fn refuse_fork(&self) -> Result<(), PlayerError> {
        match self.obstacle() {
            Some(fork @ (PlayerError::Fork { .. } | PlayerError::SeatTaken { .. })) => Err(fork),
            _ => Ok(()),
        }
    }

    /// The request that arrived, or else one that is open, with the opponent's first.
    pub fn request_at_hand(&self) -> Option<Request<'_>> {
        let mut arrivals = [&self.arrival].into_iter().chain(&self.request);
        let open = || self.record.open_requests().max_by_key(|request| self.seat() != Some(request.asker()));
        arrivals.find_map(|arrival| self.record.request_in(arrival)).or_else(open)
    }

    /// From here on, the transaction is about the stored log.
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
            let answer = self.record.game.in_words(&answer);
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
    pub(crate) async fn transact<T>(
        &self,
        delivery: &Delivery,
        purpose: Purpose,
        act: impl Fn(&mut Transaction) -> Result<T, PlayerError>,
    ) -> Result<(Box<Transaction>, T), PlayerError> {
        let of_strays = self.take_in_strays_of(&delivery.game.log().id()).await?;
        loop {
            let (loaded, stored) = self.load_record(&delivery.game.log().id()).await?;
            let known_entries = stored.as_ref().map(|record| record.game.log().entries().len());
            let known_key = self.key_for(&delivery.game).await?;
            let first_key = match known_key {
                None if purpose != Purpose::Look => Some(self.unstored_first_key().await?),
                _ => None,
            };
            let met =
                self.begin_transaction(delivery, stored, known_key.or(first_key.clone()), purpose).await?;
            let mut transaction = met.clone();
            let may_act = if purpose == Purpose::Look { Ok(()) } else { met.refuse_closed() };
            let result = may_act.and_then(|()| act(&mut transaction));

            let to_store = match (purpose, &result) {
                (Purpose::TakePart, Ok(_)) => Some(&transaction.record),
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
            transaction.notices.extend(key_made);
            transaction.notices.extend(of_strays);
            let value = result?;
            if purpose != Purpose::Rehearse {
                self.exchange_names(&delivery.game, known_entries, &mut transaction).await;
                self.note_message(&mut transaction).await;
                self.note_where_played(&mut transaction).await;
            }
            return Ok((transaction, value));
        }
    }

    /// Notes the names that `arrived` with a transaction, and puts this player's own on the game that it gives back.
    ///
    /// Anyone can pass an old message on with another name. So a name changes only with a turn against this player that
    /// goes beyond the `known_entries`.
    pub(crate) async fn exchange_names(
        &self,
        arrived: &Match,
        known_entries: Option<usize>,
        transaction: &mut Transaction,
    ) {
        let has_seat = transaction.seat().is_some();
        let is_news = known_entries.is_none_or(|known| known < arrived.log().entries().len());
        let may_rename = if has_seat && is_news { arrived.last_signer() } else { None };
        self.note_names(arrived.names().collect(), may_rename).await;

        transaction.record.game.set_name(None);
        let game = &mut transaction.arrival.game;
        let Some(me) = transaction.key.as_ref().map(SecretKey::public).filter(|_| has_seat) else { return };
        let settings = self.settings().await.unwrap_or_default();
        game.set_name(settings.own_name().filter(|_| is_a_first_message(game, me)));
        transaction.addressee =
            game.seating().correspondent_of(Some(me)).and_then(|key| settings.name_sent_by(key));
    }

    /// The record to start from for a game that is not on the list.
    async fn unlisted_record(&self, incoming: &Incoming<'_>) -> Result<GameRecord, PlayerError> {
        let given = incoming.logs[0].log();
        // Nobody else has a stake in an unfinished game with one key, so its player may go on from any version.
        let may_start_again = |record: &GameRecord| {
            given.header.mode != Mode::TwoPlayer
                && record.game.outcome().is_none()
                && given.parting_from(record.game.log()).is_some()
        };
        let put_away = self.put_away_record(&given.id()).await?;
        Ok(put_away.filter(|record| !may_start_again(record)).unwrap_or_else(|| incoming.first_record()))
    }

    /// The key that holds a seat in this game, or else the one for new games.
    pub(crate) async fn key_for(&self, game: &Match) -> Result<Option<SecretKey>, PlayerError> {
        let keys = self.keys().await?;
        let seated = game.seating().choose_seated_key(&keys.public(), game.to_move());
        Ok(seated.and_then(|key| keys.secret_of(key)).or(keys.current))
    }

    pub(crate) async fn begin_transaction(
        &self,
        delivery: &Delivery,
        stored: Option<GameRecord>,
        key: Option<SecretKey>,
        purpose: Purpose,
    ) -> Result<Box<Transaction>, PlayerError> {
        let now = self.now();
        let keys = Vec::from_iter(key.as_ref().map(SecretKey::public));
        let was_known = stored.is_some();
        let incoming = Incoming::message(delivery, now);
        let mut record = match stored {
            Some(record) => record,
            None => self.unlisted_record(&incoming).await?,
        };
        if delivery.has_lost_rider() && delivery.logs().any(|log| record.needs_request_for(log)) {
            return Err(PlayerError::EndIsLost);
        }
        let earlier = record.game.clone();
        record.merge(&incoming, &keys);
        let mut arrival = record.arrival(&delivery.game);
        // A line that comes late, on an older log, can answer the move that has been made since.
        let since = record.arrival(&earlier);
        let has_answer =
            arrival.placing == Placing::Older && since.is_newest() && !since.kept_promises.is_empty();
        if has_answer && purpose == Purpose::Look {
            arrival = since;
        }
        let request = delivery.request.as_ref().map(|request| record.arrival(request));
        // The record may know of a consent, or an answer, that makes the request the game.
        let (arrival, request) = match request {
            Some(request) if request.is_newest() => (request, None),
            request => (arrival, request),
        };
        let kept_promises = arrival.kept_promises.clone();
        let related = self.pairing_of(&record).await.unwrap_or_default();
        let mut transaction = Transaction {
            record,
            was_known,
            arrival,
            request,
            key,
            notices: Vec::new(),
            now,
            is_repeat: false,
            must_send: false,
            signed: None,
            extras: GameExtras::default(),
            related,
            addressee: None,
            may_be_played_elsewhere: false,
        };
        if transaction.arrival.is_newest() {
            transaction.tell_of_promises(kept_promises);
        }
        Ok(Box::new(transaction))
    }
}
