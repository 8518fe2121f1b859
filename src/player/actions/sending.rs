//! Whether what a player has signed has left their hands. Until it has, both players wait.

use super::listing::Listing;
use super::open_game::OpenGame;
use super::transaction::{Purpose, Transaction};
use super::turns::{MoveSource, TurnRequest};
use crate::log::Mode;
use crate::notation::Entry;
use crate::player::base::error::PlayerError;
use crate::player::base::extras::{GameExtras, Message, Unsent};
use crate::player::base::notice::Notice;
use crate::player::base::player::{Environment, Player};
use crate::player::base::storage::Storage;
use crate::player::record::head_of;
use crate::player::record::requests::Request;
use crate::player::status::Step;
use crate::referee::{Match, Placing};
use crate::transport::Delivery;

impl Message {
    fn new(kind: Unsent, game: &Match) -> Self {
        Self { kind, head: head_of(game), is_sent: false, may_have_left: false }
    }

    fn is_in(&self, game: &Match) -> bool {
        match self.kind {
            // A rider goes with whichever log is the newest.
            Unsent::Resignation if game.resigners().next().is_some() => true,
            _ => self.head == head_of(game),
        }
    }

    /// Takes the place of the message before it.
    pub fn follow(&self, last: &mut Option<Self>) {
        let is_same_log = |last: &&Self| last.head == self.head;
        let is_covered = last.as_ref().filter(is_same_log).is_some_and(|last| match self.kind {
            // They go with a turn that still waits to be sent.
            Unsent::Lines => !last.is_sent,
            kind => kind == last.kind,
        });
        if !is_covered {
            *last = Some(self.clone());
        }
    }
}

impl Transaction {
    /// What this transaction has made for the opponent.
    fn message(&self) -> Option<Message> {
        let game = &self.arrival.game;
        let log = game.log();
        if !self.must_send || log.header.mode != Mode::TwoPlayer {
            return None;
        }
        let seat = self.seat()?;
        let last_entry = log.last_index_of(seat).and_then(|index| log.entry(index));
        let has_resigned = last_entry == Some(Entry::Resign) || game.resigners().any(|it| it == seat);
        let kind = match self.signed {
            None if self.is_repeat => return None,
            _ if matches!(self.arrival.placing, Placing::Request { .. }) => Unsent::Request,
            _ if has_resigned => Unsent::Resignation,
            signed => signed.unwrap_or(Unsent::PromisedAnswer),
        };
        Some(Message::new(kind, game))
    }
}

/// What it changes to hand this log over.
fn sending(log: &Match) -> impl Fn(&mut GameExtras) {
    move |extras| extras.message.iter_mut().filter(|it| it.is_in(log)).for_each(|it| it.is_sent = true)
}

impl OpenGame {
    /// The game as it will stand after [`Player::note_printed`], for the words that go with the log.
    pub(crate) fn once_printed(&self) -> Self {
        let mut extras = self.transaction.extras.clone();
        sending(self.game())(&mut extras);
        self.with_extras(extras)
    }
}

impl<S: Storage, E: Environment> Player<S, E> {
    /// Ends a transaction whose record is stored. What is signed must be given out, so no fault in the extras stops that:
    /// the game then only looks sent.
    pub(crate) async fn note_message(&self, transaction: &mut Transaction) {
        let id = transaction.record.game.log().id();
        let mut extras = self.extras(&id).await.unwrap_or_default();
        if let Some(message) = transaction.message() {
            message.follow(&mut extras.message);
            let _ = self.change_extras(&id, |extras| message.follow(&mut extras.message)).await;
        }
        transaction.extras = extras;
        transaction.related = self.games_related_to(&transaction.record).await.unwrap_or_default();
    }

    /// For an import that has played a promised answer, which no message holds yet. As in
    /// [`Self::note_message`], no fault in the extras fails the import.
    pub(crate) async fn note_promised_answer(&self, game: &Match) {
        let message = Message::new(Unsent::PromisedAnswer, game);
        let _ = self.change_extras(&game.log().id(), |extras| message.follow(&mut extras.message)).await;
    }

    /// Notes that this game's [message](OpenGame::message) has been handed over: printed, copied or shared. Returns
    /// the game with its new status.
    pub async fn note_sent(&self, game: &OpenGame) -> Result<OpenGame, PlayerError> {
        self.change_extras_of(game, sending(&game.message())).await
    }

    /// As [`Self::note_sent`], where the log in view was handed over even though a request is open.
    pub(crate) async fn note_printed(&self, game: &OpenGame) -> Result<OpenGame, PlayerError> {
        self.change_extras_of(game, sending(game.game())).await
    }

    /// Notes that the log in view may reach the opponent, though it does not count as sent. From now on it is replaced
    /// only with their consent.
    pub(crate) async fn note_may_have_left(&self, game: &OpenGame) -> Result<OpenGame, PlayerError> {
        let is_leaving = |message: &&mut Message| !message.is_sent && message.is_in(game.game());
        let change = |extras: &mut GameExtras| {
            extras.message.iter_mut().filter(is_leaving).for_each(|it| it.may_have_left = true)
        };
        self.change_extras_of(game, change).await
    }

    /// Whether a game that was unsent when it was opened has been sent since, or its turn replaced, as by another run.
    pub(crate) async fn is_overtaken(&self, game: &OpenGame) -> Result<bool, PlayerError> {
        let waits = |extras: &GameExtras| {
            extras.message.as_ref().is_some_and(|message| !message.is_sent && message.is_in(game.game()))
        };
        Ok(waits(&game.transaction.extras) && !waits(&self.extras(&game.game().log().id()).await?))
    }

    /// The game with its [message](OpenGame::message) in view, which for a take-back is not the game as it stands.
    pub(crate) async fn with_message_in_view(&self, game: OpenGame) -> Result<OpenGame, PlayerError> {
        let message = game.message();
        if message.log() == game.game().log() { Ok(game) } else { self.open(&message.into()).await }
    }

    /// The message of each listed game that is not sent yet, the oldest first.
    pub(crate) async fn unsent_in(&self, listing: &Listing) -> Result<Vec<OpenGame>, PlayerError> {
        let mut unsent = Vec::new();
        for summary in listing.oldest_first(|game| game.status.offers(&Step::Send)) {
            let game = self.open(&self.stored(&summary.id).await?).await?;
            if game.status().offers(&Step::Send) {
                unsent.push(self.with_message_in_view(game).await?);
            }
        }
        Ok(unsent)
    }

    /// Has this game's mails go to this address from now on.
    pub(crate) async fn remember_recipient(&self, game: &OpenGame, address: &str) -> Result<(), PlayerError> {
        self.change_extras(&game.game().log().id(), |extras| extras.to = Some(address.to_owned())).await
    }

    /// The address that was last [remembered](Self::remember_recipient) for this game.
    pub(crate) async fn recipient(&self, game: &OpenGame) -> Result<Option<String>, PlayerError> {
        Ok(self.extras(&game.game().log().id()).await?.to)
    }

    /// Turns the opponent's take-back down for good. The result is the game as it was, to play on or to send.
    #[doc(hidden)]
    pub async fn refuse_takeback(&self, delivery: &Delivery) -> Result<OpenGame, PlayerError> {
        let stored = self.stored(&delivery.game.log().id()).await?;
        let (transaction, ()) = self
            .transact(&stored, Purpose::TakePart, |transaction| {
                let record = &transaction.record;
                let can_be_refused = |it: &Request| {
                    transaction.seat() == Some(it.asker().other()) && record.old_branch_of(it).is_some()
                };
                if let Some(entry) = transaction.request_at_hand().filter(can_be_refused).map(|it| it.entry) {
                    transaction.record.refused = Some(entry);
                    transaction.must_send =
                        !transaction.record.game.is_turn_of(Some(transaction.signing_key().public()));
                    transaction.signed = Some(Unsent::Refusal);
                }
                Ok(())
            })
            .await?;
        Ok(OpenGame::stored(transaction))
    }

    /// Opens a game in order to send it again. To send one's answer again is to refuse a take-back of the move that it
    /// answers.
    pub(crate) async fn open_to_send(&self, delivery: &Delivery) -> Result<OpenGame, PlayerError> {
        let game = self.open(delivery).await?;
        let is_refusal =
            game.status().offers(&Step::Refuse) && game.is_newest_stored() && game.due().is_none();
        if is_refusal { self.refuse_takeback(delivery).await } else { Ok(game) }
    }

    /// Puts another move in place of this player's last. If that was never handed over, this amends it, and otherwise
    /// it [asks the opponent](Self::ask_takeback). It is for a program that [notes what it sends](Self::note_sent).
    #[doc(hidden)]
    pub async fn take_back(&self, delivery: &Delivery, source: &MoveSource) -> Result<OpenGame, PlayerError> {
        let shown = self.open(delivery).await?;
        if !shown.status().offers(&Step::Amend) {
            return self.ask_takeback(delivery, source).await;
        }
        let mut amended =
            self.play(delivery, &TurnRequest { amend: true, ..TurnRequest::new(source.clone()) }).await?;
        // That warns of a turn that may have been sent.
        amended.transaction.notices.retain(|notice| *notice != Notice::Amended);
        Ok(amended)
    }

    async fn change_extras_of(
        &self,
        game: &OpenGame,
        change: impl Fn(&mut GameExtras),
    ) -> Result<OpenGame, PlayerError> {
        let mut extras = game.transaction.extras.clone();
        change(&mut extras);
        if extras != game.transaction.extras {
            self.change_extras(&game.game().log().id(), change).await?;
        }
        Ok(game.with_extras(extras))
    }
}
