//! Moving a game aside, and what it still counts for there.

use super::record::{GameRecord, is_id, record_name};
use super::visit::Purpose;
use super::{Environment, OpenGame, Player, PlayerError, Storage};
use crate::log::{DiceKind, PublicKey};
use crate::notation::excerpt;
use crate::referee::{Comparison, Match, Placing};
use crate::transport::Delivery;

pub(super) const FORGOTTEN: &str = "forgotten";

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
            let name = self.keep_forgotten(id, &bytes).await?;
            if self.storage.replace(&stored_name, Some(&bytes), None).await? {
                let record = self.parse_record(id, &bytes).ok();
                let may_have_sealed_dice =
                    record.is_none_or(|record| record.game.log().header.dice == DiceKind::Sealed);
                return Ok(Forgotten { name, may_have_sealed_dice });
            }
        }
    }

    pub(super) async fn keep_forgotten(&self, id: &str, bytes: &[u8]) -> Result<String, PlayerError> {
        self.keep_aside(&format!("{FORGOTTEN}/{id}"), ".json", bytes).await
    }

    pub(super) async fn forgotten_ids(&self) -> Result<Vec<String>, PlayerError> {
        let id_of = |name: &String| name.get(..64).filter(|id| is_id(id)).map(str::to_owned);
        Ok(self.storage.names(FORGOTTEN).await?.iter().filter_map(id_of).collect())
    }

    /// The records of a game that have been moved aside and can be read, in the order of that.
    pub(super) async fn forgotten_records(&self, id: &str) -> Result<Vec<GameRecord>, PlayerError> {
        let mut names = self.storage.names(FORGOTTEN).await?;
        names.retain(|name| name.starts_with(id));
        names.sort_by_key(|name| (name.len(), name.clone()));
        let mut records = Vec::new();
        for name in names {
            let bytes = self.storage.read(&format!("{FORGOTTEN}/{name}")).await?;
            records.extend(bytes.and_then(|bytes| self.parse_record(id, &bytes).ok()));
        }
        Ok(records)
    }

    /// The record to start from for a game that is not stored: the forgotten one at its newest, or else a new one.
    ///
    /// To forget a game and paste another branch of it is how two players leave a fork behind. A result stays, though.
    pub(super) async fn revived_record(
        &self,
        delivery: &Delivery,
        keys: &[PublicKey],
    ) -> Result<GameRecord, PlayerError> {
        let now = self.now();
        let forgotten = self.forgotten_records(&delivery.game.log().id()).await?;
        let Some(mut record) = forgotten.last().cloned() else {
            return Ok(GameRecord::first(delivery.game.clone(), now));
        };
        record.remember(&forgotten, keys);
        record.take(delivery.logs(), keys, now);
        let forks = matches!(record.arrival(&delivery.game).placing, Placing::Forks(_));
        let would_lose_my_seat =
            record.my_seat.is_some() && keys.iter().all(|key| delivery.game.seat_of(*key).is_none());
        if forks && record.verdict.outcome.is_none() && !would_lose_my_seat {
            record.switch_to(delivery.game.clone(), now);
        }
        Ok(record)
    }

    /// Goes on from the branch that the opponent has answered, where this player has signed two entries at one point, as
    /// on two devices. It signs nothing.
    pub async fn follow(&self, delivery: &Delivery) -> Result<OpenGame, PlayerError> {
        let (visit, ()) = self
            .visit(delivery, Purpose::TakePart, |visit| {
                let (branch, _) =
                    visit.record.branch_answered_elsewhere().ok_or(PlayerError::NothingToFollow)?;
                visit.record.switch_to(branch.clone(), visit.now);
                visit.turn_to_newest();
                Ok(())
            })
            .await?;
        Ok(OpenGame::stored(visit))
    }
}

impl GameRecord {
    /// Takes on what forgotten records of the game hold. A rider stands whichever branch the players have gone on from,
    /// but a fork that they have left behind stays there.
    pub(super) fn remember(&mut self, others: &[Self], keys: &[PublicKey]) {
        for other in others {
            let logs = || other.other_branches().chain([&other.game]);
            logs().for_each(|log| self.game.adopt_riders(log));
            let fits = |log: &&Match| !matches!(log.compare(&self.game), Comparison::Forks(_));
            let fitting: Vec<&Match> = logs().filter(fits).collect();
            self.take(fitting, keys, other.updated);
        }
    }
}
