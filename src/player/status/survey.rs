//! The summary of every stored game.

use std::collections::BTreeMap;

use super::summary::{Summaries, Summary};
use crate::game::Rules;
use crate::player::base::error::{PlayerError, UnreadableGame};
use crate::player::base::files::{PUT_AWAY, digest};
use crate::player::base::player::{Environment, Player};
use crate::player::base::storage::Storage;
use crate::player::record::storing::record_name;

/// Reads records as summaries, and verifies only those that it has not seen before.
#[derive(Default)]
pub struct Survey {
    saved: Summaries,
    current: Summaries,
    newly_verified: usize,
    pub stored: Vec<Summary>,
    /// By id.
    pub put_away: BTreeMap<String, Summary>,
    pub unreadable: Vec<UnreadableGame>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    Stored,
    PutAwayToo,
}

impl<S: Storage, E: Environment> Player<S, E> {
    pub(crate) async fn stored_summaries(&self) -> Result<Vec<Summary>, PlayerError> {
        Ok(self.survey(Reach::Stored).await?.stored)
    }

    pub(crate) async fn survey(&self, reach: Reach) -> Result<Survey, PlayerError> {
        let mut survey = Survey { saved: self.saved_summaries().await, ..Survey::default() };
        let ids = self.game_ids().await?;
        for id in &ids {
            match self.summary_of(id, &record_name(id), &mut survey).await {
                Ok(summary) => survey.stored.extend(summary),
                Err(error) => survey.unreadable.push(UnreadableGame { id: id.clone(), error }),
            }
        }
        if reach == Reach::PutAwayToo {
            self.survey_put_away(&ids, &mut survey).await?;
        }
        self.save_summaries(&survey.current, survey.newly_verified).await;
        Ok(survey)
    }

    /// Of several records of one game it takes the furthest. A damaged one was put away to be out of the way.
    async fn survey_put_away(&self, stored_ids: &[String], survey: &mut Survey) -> Result<(), PlayerError> {
        let progress = |summary: &Summary| (summary.outcome().is_some(), summary.entries);
        for name in self.storage.names(PUT_AWAY).await? {
            let id = name.get(..64).unwrap_or_default().to_owned();
            if stored_ids.binary_search(&id).is_err()
                && let Ok(Some(summary)) = self.summary_of(&id, &format!("{PUT_AWAY}/{name}"), survey).await
                && survey.put_away.get(&id).is_none_or(|known| progress(known) < progress(&summary))
            {
                survey.put_away.insert(id, summary);
            }
        }
        Ok(())
    }

    /// `None` if another run has just moved the record.
    async fn summary_of(
        &self,
        id: &str,
        name: &str,
        survey: &mut Survey,
    ) -> Result<Option<Summary>, PlayerError> {
        let Some(bytes) = self.storage.read(name).await? else { return Ok(None) };
        let digest = digest(&bytes);
        let summary = match survey.saved.0.remove(&digest) {
            Some(known) if known.id == id && self.rules_of(&known).is_some() => known,
            _ => {
                survey.newly_verified += 1;
                Summary::of(&self.parse_record(id, &bytes).await?)
            }
        };
        survey.current.0.insert(digest, summary.clone());
        Ok(Some(summary))
    }

    pub(crate) fn rules_of(&self, summary: &Summary) -> Option<&'static Rules> {
        self.games.iter().copied().find(|rules| rules.name() == summary.game)
    }
}
