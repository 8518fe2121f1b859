//! A key that is in two places. Neither knows what the other has signed, so each asks before its next turn in a game.
//! That turn shows where the game is played, until the key is copied again or a turn from the other place comes.

use std::collections::BTreeSet;

use super::transaction::Transaction;
use crate::log::Mode;
use crate::player::base::error::PlayerError;
use crate::player::base::extras::Unsent;
use crate::player::base::player::{Environment, Player};
use crate::player::base::storage::Storage;

impl Transaction {
    /// Whether it has made something that no other machine could have made first. Any of them can start a league's game.
    fn settles_where_it_is_played(&self) -> bool {
        match self.signed {
            Some(Unsent::Turn) => true,
            Some(Unsent::Invitation) => !self.related.is_in_league,
            _ => false,
        }
    }
}

impl<S: Storage, E: Environment> Player<S, E> {
    /// Notes that a key or a backup has been handed over. A store that cannot be written is one to rescue the key
    /// from, so that is no failure.
    pub async fn note_key_copied(&self) {
        let _ = self.start_doubting().await;
    }

    /// For a key that comes or goes. Settings that are damaged must not keep a key out.
    pub(crate) async fn start_doubting(&self) -> Result<(), PlayerError> {
        let none_yet = || Some(BTreeSet::new());
        match self.change_machine_settings(|it| it.played_since_key_was_copied = none_yet()).await {
            Err(PlayerError::Damaged { .. }) => Ok(()),
            other => other,
        }
    }

    async fn may_be_played_elsewhere(&self, transaction: &Transaction) -> bool {
        let log = transaction.record.game.log();
        if log.header.mode != Mode::TwoPlayer || transaction.key.is_none() {
            return false;
        }
        let played = self.machine_settings().await.unwrap_or_default().played_since_key_was_copied;
        played.is_some_and(|played| !played.contains(&log.id()))
    }

    /// Ends a transaction whose record is stored. If this cannot be stored too, the player is only asked again.
    pub(crate) async fn note_where_played(&self, transaction: &mut Transaction) {
        transaction.may_be_played_elsewhere = self.may_be_played_elsewhere(transaction).await;
        if transaction.may_be_played_elsewhere && transaction.settles_where_it_is_played() {
            transaction.may_be_played_elsewhere = false;
            let id = transaction.record.game.log().id();
            let noted = self.change_machine_settings(|settings| {
                settings.played_since_key_was_copied.get_or_insert_default().insert(id.clone());
            });
            let _ = noted.await;
        }
    }
}
