//! New games: starting one, and accepting one.

use super::record::GameRecord;
use super::visit::Purpose;
use super::{Environment, OpenGame, Player, PlayerError, Storage, Thinking, TurnRequest, Unsent};
use crate::log::{Seat, SecretKey};
use crate::notation::Entry;
use crate::referee::{Awaits, Invitation, Match};
use crate::transport::Delivery;

impl<S: Storage, E: Environment> Player<S, E> {
    /// Signs and stores a new game. If the bot moves first, its turn is in it.
    pub async fn start(&self, invitation: &Invitation, thinking: Thinking) -> Result<OpenGame, PlayerError> {
        // Terms that are refused must leave no key behind.
        invitation.check()?;
        let (key, key_made) = self.own_secret_key().await?;
        let mut started = self.start_with(&key, invitation, thinking).await?;
        started.visit.notices.extend(key_made);
        Ok(started)
    }

    pub(crate) async fn start_with(
        &self,
        key: &SecretKey,
        invitation: &Invitation,
        thinking: Thinking,
    ) -> Result<OpenGame, PlayerError> {
        let game = self.with_bots_reply(Match::start(invitation, key, self.random()?)?, key, thinking)?;
        let (visit, ()) = self
            .visit(&game.clone().into(), Purpose::TakePart, |visit| {
                visit.record =
                    GameRecord { level: thinking.level, ..GameRecord::first(game.clone(), visit.now) };
                visit.record.note_signature_of(Seat::Creator);
                visit.must_send = !game.is_turn_of(Some(key.public()));
                visit.stock.signed = Some(Unsent::Invitation);
                Ok(())
            })
            .await?;
        Ok(OpenGame::stored(visit))
    }

    /// Accepts an invitation. Where the game needs the entry `join` it signs that, and otherwise it only stores the log.
    pub async fn join(&self, delivery: &Delivery) -> Result<OpenGame, PlayerError> {
        if matches!(delivery.game.view(None).awaits(), Some((Awaits::Join, _))) {
            return self.play(delivery, &TurnRequest::entry(Entry::Join)).await;
        }
        let (visit, ()) = self
            .visit(delivery, Purpose::TakePart, |visit| {
                let seating = visit.arrival.game.seating();
                let seat = seating.seat_for(Some(visit.signing_key().public())).ok_or(seating.no_seat())?;
                visit.warn_if_signed_elsewhere(seat);
                visit.obstacle().map_or(Ok(()), Err)
            })
            .await?;
        Ok(OpenGame::stored(visit))
    }
}
