//! Opening a message on a board, where a person wants the game that they can play, and not another branch of it.

use super::{Environment, News, Notice, OpenGame, Player, PlayerError, State, Storage};
use crate::referee::{ForkKind, Placing};
use crate::transport::Delivery;

impl<S: Storage, E: Environment> Player<S, E> {
    /// As [`Self::open`], but gives the stored game where its status tells more than the log that came could: for
    /// another answer to an invitation, another branch of this player's own, or an old log of a game that was put away.
    pub async fn open_current(&self, delivery: &Delivery) -> Result<OpenGame, PlayerError> {
        let opened = self.open(delivery).await;
        let obstacle = match &opened {
            Ok(game) => game.visit.obstacle(),
            Err(error) => Some(error.clone()),
        };
        let is_brought_back = opened.as_ref().is_ok_and(|game| {
            !game.visit.was_known
                && game.visit.is_worth_listing()
                && game.visit.arrival.placing == Placing::Older
        });
        if !is_brought_back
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
            _ if is_brought_back => Some(Notice::BroughtBack),
            (_, Some(PlayerError::Fork { fork, .. })) if fork.cause == ForkKind::SecondAnswer => {
                Some(Notice::AnotherAnswer)
            }
            // The other branch could not be shown, since that would roll dice.
            _ if is_disputed && opened.is_err() => None,
            _ => return opened,
        };
        // The status says why nothing can be played.
        current
            .visit
            .notices
            .retain(|told| !matches!(told, Notice::CannotBePlayed(PlayerError::SeatTaken { .. })));
        current.visit.notices.extend(notice);
        Ok(current)
    }

    /// As [`Self::stored`], also for a game that has been put away. To open that brings it back.
    pub async fn recall(&self, id: &str) -> Result<Delivery, PlayerError> {
        match self.stored(id).await {
            Err(missing @ PlayerError::NoSuchGame(_)) if super::record::is_id(id) => {
                Ok(self.forgotten_records(id).await?.pop().ok_or(missing)?.game.into())
            }
            stored => stored,
        }
    }
}
