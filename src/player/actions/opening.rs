//! Opening a message or a stored game, which signs no turn.

use super::open_game::OpenGame;
use super::transaction::{Purpose, Transaction};
use crate::log::SecretKey;
use crate::player::base::error::PlayerError;
use crate::player::base::notice::Notice;
use crate::player::base::player::{Environment, Player};
use crate::player::base::storage::Storage;
use crate::player::record::GameRecord;
use crate::player::record::storing::is_id;
use crate::player::status::{News, State};
use crate::referee::ForkKind;
use crate::transport::Delivery;

impl<S: Storage, E: Environment> Player<S, E> {
    /// Compares a log with the store, and stores it if this player has a seat, could take one, or has the game already.
    /// It signs nothing, and makes no key.
    ///
    /// A log that cannot be played on is opened with a notice that says why, and without its secret roll. Where the
    /// player would miss that roll, it is an error instead.
    pub async fn open(&self, delivery: &Delivery) -> Result<OpenGame, PlayerError> {
        let looked = self.transact(delivery, Purpose::Look, |transaction| self.look(transaction)).await;
        let error = match looked {
            Ok((transaction, ())) => return Ok(OpenGame::after(transaction)),
            Err(error @ PlayerError::EndIsLost) => return Err(error),
            Err(error) => error,
        };
        let record = GameRecord::first(delivery.game.clone(), self.now());
        let key = self.key_for(&delivery.game).await.unwrap_or_default();
        let transaction =
            self.begin_transaction(&delivery.game.clone().into(), Some(record), key, Purpose::Look).await?;
        if transaction.would_roll() { Err(error) } else { Ok(OpenGame::unstored(transaction, error)) }
    }

    fn look(&self, transaction: &mut Transaction) -> Result<(), PlayerError> {
        if transaction.would_roll() {
            transaction.refuse_fork()?;
        }
        let is_told_by_status =
            |error: &_| matches!(error, PlayerError::TakebackUndecided { .. } | PlayerError::Closed(_));
        let obstacle = transaction.obstacle().filter(|error| !is_told_by_status(error));
        let game = &transaction.record.game;
        let me = transaction.key.as_ref().map(SecretKey::public);
        match (obstacle, transaction.seat()) {
            (Some(error), _) => transaction.notices.push(Notice::CannotBePlayed(error)),
            (None, None) if me.is_none() && transaction.record.has_signed() => {
                transaction.notices.push(Notice::CannotBePlayed(self.key_missing()));
            }
            (None, Some(seat)) if game.is_turn_of(me) => transaction.warn_if_signed_elsewhere(seat),
            (None, Some(seat)) if transaction.owes_resignation(seat) => {
                transaction.notices.push(Notice::ResignationUnseen)
            }
            _ => {}
        }
        Ok(())
    }

    /// The stored game with this id, to open or to play on.
    pub async fn stored(&self, id: &str) -> Result<Delivery, PlayerError> {
        let missing = || PlayerError::NoSuchGame(crate::notation::excerpt(id));
        if !is_id(id) {
            return Err(missing());
        }
        self.take_in_strays_of(id).await?;
        Ok(self.load_record(id).await?.1.ok_or_else(missing)?.game.into())
    }

    /// As [`Self::open`], but where the log that came is not the game that this player has, it gives that game with a
    /// notice. So a screen never shows a board on which nothing can be played any more.
    #[doc(hidden)]
    pub async fn open_current(&self, delivery: &Delivery) -> Result<OpenGame, PlayerError> {
        let opened = self.open(delivery).await;
        let obstacle = match &opened {
            Ok(game) => game.transaction.obstacle(),
            Err(error) => Some(error.clone()),
        };
        let is_superseded = opened.as_ref().is_ok_and(|game| game.status().state == State::Superseded);
        if !is_superseded
            && !matches!(obstacle, Some(PlayerError::Fork { .. } | PlayerError::SeatTaken { .. }))
        {
            return opened;
        }
        let Ok(stored) = self.stored(&delivery.game.log().id()).await else { return opened };
        let mut current = self.open(&stored).await?;
        let status = current.status();
        let is_disputed = status.news.iter().any(|news| matches!(news, News::Disputed { .. }));
        let notice = match (&status.state, obstacle) {
            (State::SeatTaken | State::OwnFork(_), _) => None,
            (_, Some(PlayerError::Fork { fork, .. })) if fork.cause == ForkKind::SecondAnswer => {
                Some(Notice::AnotherAnswer)
            }
            (_, Some(PlayerError::Fork { .. })) => (!is_disputed).then_some(Notice::OtherVersion),
            (_, Some(PlayerError::TakebackLapsed { .. })) => Some(Notice::ClosedRequest),
            (_, Some(PlayerError::TakebackInDoubt { .. })) => Some(Notice::OtherVersion),
            _ if opened.is_ok_and(|game| !game.transaction.was_known) => Some(Notice::BroughtBack),
            _ => Some(Notice::OldMessage),
        };
        // The status says why nothing can be played.
        current
            .transaction
            .notices
            .retain(|told| !matches!(told, Notice::CannotBePlayed(PlayerError::SeatTaken { .. })));
        current.transaction.notices.extend(notice);
        Ok(current)
    }

    /// The stored game, if it has changed since this was opened, as in another tab.
    pub(crate) async fn if_changed(&self, shown: &OpenGame) -> Option<OpenGame> {
        let stored = self.stored(&shown.game().log().id()).await.ok()?;
        let now = self.open(&stored).await.ok().filter(OpenGame::is_newest_stored)?;
        let gist = |open: &OpenGame| {
            let (game, status) = (&open.transaction.record.game, open.status());
            let doubt = open.doubt_before_signing();
            (game.log().head(), game.signed_rider_text(), status.state.clone(), status.news.clone(), doubt)
        };
        (gist(&now) != gist(shown)).then_some(now)
    }

    /// As [`Self::stored`], also for a game that has been put away. To open that brings it back.
    pub async fn recall(&self, id: &str) -> Result<Delivery, PlayerError> {
        match self.stored(id).await {
            Err(missing @ PlayerError::NoSuchGame(_)) if is_id(id) => {
                Ok(self.put_away_record(id).await?.ok_or(missing)?.game.into())
            }
            stored => stored,
        }
    }
}
