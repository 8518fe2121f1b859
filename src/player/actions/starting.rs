//! New games: starting one, and accepting one.

use super::open_game::OpenGame;
use super::thinking::Thinking;
use super::transaction::Purpose;
use super::turns::TurnRequest;
use crate::log::{Salt, Seat, SecretKey};
use crate::notation::Entry;
use crate::player::base::error::PlayerError;
use crate::player::base::extras::Unsent;
use crate::player::base::player::{Environment, Player};
use crate::player::base::storage::Storage;
use crate::player::record::GameRecord;
use crate::referee::{Awaits, Invitation, Match};
use crate::transport::Delivery;

impl<S: Storage, E: Environment> Player<S, E> {
    /// Signs and stores a new game. If the bot moves first, its turn is in it.
    pub async fn start(&self, invitation: &Invitation, thinking: Thinking) -> Result<OpenGame, PlayerError> {
        // Terms that are refused must leave no key behind.
        invitation.check()?;
        let (key, key_made) = self.own_secret_key().await?;
        let mut started = self.start_with(&key, invitation, thinking).await?;
        started.transaction.notices.extend(key_made);
        Ok(started)
    }

    pub(crate) async fn start_with(
        &self,
        key: &SecretKey,
        invitation: &Invitation,
        thinking: Thinking,
    ) -> Result<OpenGame, PlayerError> {
        self.start_salted(key, invitation, self.random()?, thinking).await
    }

    /// The same terms and salt are the same game. If that is here already, it is given as it stands.
    pub(crate) async fn start_salted(
        &self,
        key: &SecretKey,
        invitation: &Invitation,
        salt: Salt,
        thinking: Thinking,
    ) -> Result<OpenGame, PlayerError> {
        let game = self.with_bots_reply(Match::start(invitation, key, salt)?, key, thinking)?;
        let (transaction, ()) = self
            .transact(&game.clone().into(), Purpose::TakePart, |transaction| {
                if transaction.was_known {
                    transaction.turn_to_newest();
                    return Ok(());
                }
                transaction.record =
                    GameRecord { level: thinking.level, ..GameRecord::first(game.clone(), transaction.now) };
                transaction.record.note_signature_of(Seat::Creator);
                transaction.must_send = !game.is_turn_of(Some(key.public()));
                transaction.signed = Some(Unsent::Invitation);
                Ok(())
            })
            .await?;
        Ok(OpenGame::stored(transaction))
    }

    /// Accepts an invitation. Where the game needs the entry `join` it signs that, and otherwise it only stores the log.
    pub async fn join(&self, delivery: &Delivery) -> Result<OpenGame, PlayerError> {
        if matches!(delivery.game.view(None).awaits(), Some((Awaits::Join, _))) {
            return self.play(delivery, &TurnRequest::entry(Entry::Join)).await;
        }
        let (transaction, ()) = self
            .transact(delivery, Purpose::TakePart, |transaction| {
                let seating = transaction.arrival.game.seating();
                let seat =
                    seating.seat_for(Some(transaction.signing_key().public())).ok_or(seating.no_seat())?;
                transaction.warn_if_signed_elsewhere(seat);
                transaction.obstacle().map_or(Ok(()), Err)
            })
            .await?;
        Ok(OpenGame::stored(transaction))
    }

    /// Goes on from the branch that the opponent has answered, where this player has signed two entries at one point, as
    /// on two devices. It signs nothing.
    pub async fn follow(&self, delivery: &Delivery) -> Result<OpenGame, PlayerError> {
        let (transaction, ()) = self
            .transact(delivery, Purpose::TakePart, |transaction| {
                let (branch, _) =
                    transaction.record.branch_answered_elsewhere().ok_or(PlayerError::NothingToFollow)?;
                transaction.record.switch_to(branch.clone(), transaction.now);
                transaction.turn_to_newest();
                Ok(())
            })
            .await?;
        Ok(OpenGame::stored(transaction))
    }
}
