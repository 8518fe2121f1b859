//! What the store knows against a log that verifies. Nothing here is stored.

use super::{Environment, Player, PlayerError, Storage};
use crate::game::Outcome;
use crate::referee::{Evidence, Fork, Match, Placing};

/// Why a valid log does not tell how its game stands.
#[derive(Debug, Clone)]
pub(crate) enum Doubt {
    /// Another branch stands. Playing on this one would fail like this.
    OtherBranch(PlayerError),
    /// It is on the branch that stands, but there is another that nothing explains.
    Disputed(Fork),
    /// The game has a result that the log does not show.
    Ended(Outcome),
}

impl<S: Storage, E: Environment> Player<S, E> {
    /// Every branch and rider that is known of a game, which may have been forgotten.
    pub(crate) async fn evidence_of(&self, id: &str) -> Result<Option<Evidence>, PlayerError> {
        Ok(self.stored_or_forgotten(id).await?.map(|record| record.evidence))
    }

    pub(crate) async fn doubt_about(&self, game: &Match) -> Result<Option<Doubt>, PlayerError> {
        let Some(mut record) = self.stored_or_forgotten(&game.log().id()).await? else { return Ok(None) };
        record.take([game], &self.public_keys().await?, self.now());
        let arrival = record.arrival(game);
        if !matches!(arrival.placing, Placing::Same | Placing::Older) {
            return Ok(record.obstacle(&arrival).map(Doubt::OtherBranch));
        }
        let unshown_result = record.verdict.outcome.filter(|outcome| game.outcome() != Some(*outcome));
        Ok(record.verdict.dispute.map(Doubt::Disputed).or(unshown_result.map(Doubt::Ended)))
    }

    async fn stored_or_forgotten(&self, id: &str) -> Result<Option<super::record::GameRecord>, PlayerError> {
        match self.load_record(id).await?.1 {
            None => Ok(self.forgotten_records(id).await?.pop()),
            stored => Ok(stored),
        }
    }
}
