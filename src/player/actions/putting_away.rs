//! Moving a game aside, and what it still counts for there.

use super::open_game::OpenGame;
use super::transaction::Purpose;
use crate::log::DiceKind;
use crate::notation::excerpt;
use crate::player::base::error::PlayerError;
use crate::player::base::player::{Environment, Player};
use crate::player::base::storage::Storage;
use crate::player::record::storing::{is_id, record_name};
use crate::transport::Delivery;

/// A game that has been moved aside.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Forgotten {
    /// The name in the storage that its record now has.
    pub name: String,
    /// Whether going on from another branch could mean rolls that both players know.
    pub may_have_sealed_dice: bool,
}

impl<S: Storage, E: Environment> Player<S, E> {
    /// Moves a game's record aside, whether or not it can be read. Nothing is deleted.
    pub async fn forget(&self, id: &str) -> Result<Forgotten, PlayerError> {
        let stored_name = record_name(id);
        loop {
            let bytes = if is_id(id) { self.storage.read(&stored_name).await? } else { None };
            let bytes = bytes.ok_or_else(|| PlayerError::NoSuchGame(excerpt(id.get(..8).unwrap_or(id))))?;
            let name = self.keep_put_away(id, &bytes).await?;
            if self.storage.replace(&stored_name, Some(&bytes), None).await? {
                let record = self.parse_record(id, &bytes).ok();
                let may_have_sealed_dice =
                    record.is_none_or(|record| record.game.log().header.dice == DiceKind::Sealed);
                return Ok(Forgotten { name, may_have_sealed_dice });
            }
        }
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
