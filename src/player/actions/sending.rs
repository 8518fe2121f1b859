//! Whether what a player has signed has left their hands. Until it has, both players wait.

use super::open_game::OpenGame;
use super::transaction::Transaction;
use super::turns::{MoveSource, TurnRequest};
use crate::log::Mode;
use crate::notation::Entry;
use crate::player::base::error::PlayerError;
use crate::player::base::extras::{GameExtras, Message, Unsent};
use crate::player::base::notice::Notice;
use crate::player::base::player::{Environment, Player};
use crate::player::base::storage::Storage;
use crate::player::record::head_of;
use crate::player::status::Step;
use crate::player::status::facts::OpenRequest;
use crate::referee::{Match, Placing};
use crate::transport::Delivery;

impl Message {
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
        Some(Message { kind, head: head_of(game), is_sent: false })
    }

    /// The head of this player's open request, if the log that has come says that it is turned down.
    fn refusal_in(&self, arrived: &Match) -> Option<String> {
        let entry = arrived.refusal()?;
        let request = OpenRequest::of(&self.record)?;
        let is_mine = self.seat() == Some(request.asker);
        (is_mine && request.entry == entry && self.arrival.is_newest()).then_some(request.head)
    }

    /// Has the game say so, if this player has turned a take-back down and has no move with which to show that.
    pub(crate) fn add_own_refusal(&mut self) {
        let is_refused_by_me = |request: &OpenRequest| {
            self.seat() == Some(request.asker.other()) && self.extras.refused.as_ref() == Some(&request.head)
        };
        let refused = OpenRequest::of(&self.record).filter(is_refused_by_me);
        let is_answered =
            |entry: &usize| self.arrival.is_newest() && *entry < self.arrival.game.log().entries().len();
        self.arrival.game.set_refusal(refused.map(|request| request.entry).filter(is_answered));
    }
}

impl OpenGame {
    /// What it changes to hand this log over.
    fn sending<'a>(&self, log: &'a Match) -> impl Fn(&mut GameExtras) + 'a {
        // To send one's answer again is to refuse a take-back of the move that it answers.
        let is_refusal =
            self.status().offers(&Step::Refuse) && self.is_newest_stored() && self.due().is_none();
        let refused =
            if is_refusal { self.takeback().map(|takeback| head_of(&takeback.request)) } else { None };
        move |extras| {
            if let Some(message) = extras.message.as_mut().filter(|message| message.is_in(log)) {
                message.is_sent = true;
            }
            extras.refused = refused.clone().or(extras.refused.take());
        }
    }

    /// The game as it will stand after [`Player::note_printed`], for the words that go with the log.
    pub(crate) fn once_printed(&self) -> Self {
        let mut extras = self.transaction.extras.clone();
        self.sending(self.game())(&mut extras);
        self.with_extras(extras)
    }
}

impl<S: Storage, E: Environment> Player<S, E> {
    /// Ends a transaction whose record is stored. What is signed must be given out, so no fault in the extras stops that:
    /// the game then only looks sent.
    pub(crate) async fn note_message(&self, arrived: &Match, transaction: &mut Transaction) {
        let id = transaction.record.game.log().id();
        let mut extras = self.extras(&id).await.unwrap_or_default();
        let (message, refused) = (transaction.message(), transaction.refusal_in(arrived));
        let change = |extras: &mut GameExtras| {
            message.iter().for_each(|message| message.follow(&mut extras.message));
            extras.refused = refused.clone().or(extras.refused.take());
        };
        if message.is_some() || refused.is_some() {
            change(&mut extras);
            let _ = self.change_extras(&id, change).await;
        }
        transaction.extras = extras;
        transaction.related = self.games_related_to(&transaction.record).await.unwrap_or_default();
    }

    /// For an import that has played a promised answer, which no message holds yet. As in
    /// [`Self::note_message`], no fault in the extras fails the import.
    pub(crate) async fn note_promised_answer(&self, game: &Match) {
        let message = Message { kind: Unsent::PromisedAnswer, head: head_of(game), is_sent: false };
        let _ = self.change_extras(&game.log().id(), |extras| message.follow(&mut extras.message)).await;
    }

    /// Notes that this game's [message](OpenGame::message) has been handed over: printed, copied or shared. Returns
    /// the game with its new status.
    pub async fn note_sent(&self, game: &OpenGame) -> Result<OpenGame, PlayerError> {
        self.change_extras_of(game, game.sending(&game.message())).await
    }

    /// As [`Self::note_sent`], where the log in view was handed over even though a request is open.
    pub(crate) async fn note_printed(&self, game: &OpenGame) -> Result<OpenGame, PlayerError> {
        self.change_extras_of(game, game.sending(game.game())).await
    }

    /// Turns the opponent's take-back down. It signs nothing. The result is the game as it was, to play on or to send.
    pub async fn refuse_takeback(&self, delivery: &Delivery) -> Result<OpenGame, PlayerError> {
        let game = self.open(&self.stored(&delivery.game.log().id()).await?).await?;
        let Some(takeback) = game.takeback().filter(|it| !it.is_mine && it.old_branch.is_some()) else {
            return Ok(game);
        };
        let refusal = Message { kind: Unsent::Refusal, head: head_of(game.game()), is_sent: false };
        self.change_extras_of(&game, |extras| {
            extras.refused = Some(head_of(&takeback.request));
            refusal.follow(&mut extras.message);
        })
        .await
    }

    /// Puts another move in place of this player's last. If that was never handed over, this amends it, and otherwise
    /// it [asks the opponent](Self::ask_takeback). It is for a program that [notes what it sends](Self::note_sent).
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
