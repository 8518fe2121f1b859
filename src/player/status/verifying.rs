//! What some logs of a game come to, for anyone who is shown them. Nothing here is stored.

use std::collections::BTreeSet;

use crate::game::Outcome;
use crate::player::base::error::PlayerError;
use crate::player::base::player::{Environment, Player};
use crate::player::base::storage::Storage;
use crate::player::record::GameRecord;
use crate::player::record::merge::Incoming;
use crate::referee::{Evidence, Fork, Match, Placing, Verdict};
use crate::transport::Delivery;

/// The judgement of some messages of one game.
#[derive(Debug, Clone)]
pub struct Verification {
    /// The log that stands, with the riders of all.
    pub game: Match,
    pub verdict: Verdict,
    /// Where the logs part, if nothing explains that.
    pub fork: Option<Fork>,
    /// Each way in which a message goes on from there.
    pub versions: Vec<Version>,
    /// The stored request that explains what would look like a fork without it.
    pub explanation: Option<Match>,
    pub doubt: Option<Doubt>,
}

/// One side of a fork.
#[derive(Debug, Clone)]
pub struct Version {
    /// Which of the messages has it.
    pub message: usize,
    pub log: Match,
    /// Whether the other player has played on from it.
    pub is_answered: bool,
}

/// What the store knows against a log that verifies.
#[derive(Debug, Clone)]
pub enum Doubt {
    /// Another branch stands. Playing on this one would fail like this.
    OtherBranch(PlayerError),
    /// It is on the branch that stands, but there is another that nothing explains.
    Disputed(Fork),
    /// The game has a result that the log does not show.
    Ended(Outcome),
}

impl Verification {
    fn of(given: &[&Match], evidence: &Evidence) -> Self {
        let (game, verdict) = evidence.judge(None);
        let fork = verdict.forks_among(given.iter().copied(), &game).next();
        Self { game, verdict, fork, versions: Vec::new(), explanation: None, doubt: None }
    }

    fn note_versions(&mut self, messages: &[&Delivery], evidence: &Evidence) {
        let Some(entry) = self.fork.as_ref().map(|fork| fork.entry).filter(|&entry| entry > 0) else {
            return;
        };
        for (message, delivery) in messages.iter().enumerate() {
            let is_on_the_way =
                |log: &&Match| log.log().head_at(entry - 1) == self.game.log().head_at(entry - 1);
            let mut heads = BTreeSet::new();
            for log in delivery.logs().filter(is_on_the_way) {
                if log.log().head_at(entry).is_some_and(|head| heads.insert(*head)) {
                    let other = log.log().seat_of(entry - 1).other();
                    let is_answered = evidence.promises().has_free_entry_after(log.log(), other, entry);
                    let mut log = evidence.with_riders(log);
                    self.verdict.apply_to(&mut log, &self.game);
                    self.versions.push(Version { message, log, is_answered });
                }
            }
        }
    }

    /// No one is named for a take-back that this machine knows of.
    fn explained_by(self, stored: &Evidence, given: &[&Match], mut evidence: Evidence) -> Self {
        let Some(entry) = self.fork.as_ref().map(|fork| fork.entry) else { return self };
        evidence.absorb(stored);
        let mut informed = Self::of(given, &evidence);
        if informed.verdict.forks_among(given.iter().copied(), &informed.game).any(|it| it.entry == entry) {
            return self;
        }
        informed.explanation = evidence.tips().iter().find(|tip| tip.takeback_at(entry).is_some()).cloned();
        let on_its_branch = given.iter().filter(|log| informed.game.log().holds(log.log()));
        if let Some(newest) = on_its_branch.max_by_key(|log| log.log().entries().len()) {
            informed.game = evidence.with_riders(newest);
        }
        informed
    }
}

impl<S: Storage, E: Environment> Player<S, E> {
    /// Judges messages of one game, of which there is at least one.
    pub(crate) async fn verify(&self, messages: &[&Delivery]) -> Verification {
        let given: Vec<&Match> = messages.iter().flat_map(|message| message.logs()).collect();
        let evidence = Evidence::of(given.iter().copied());
        let mut verification = Verification::of(&given, &evidence);
        // A store that cannot be read knows nothing against the logs, and verifying must work without one.
        if let Ok(Some(record)) = self.stored_or_put_away(&verification.game.log().id()).await {
            verification = verification.explained_by(&record.evidence, &given, evidence.clone());
            if verification.fork.is_none() {
                verification.doubt = self.doubt_about(&mut verification.game, record).await;
            }
        }
        verification.note_versions(messages, &evidence);
        verification
    }

    /// Every branch and rider that is known of a game, which may have been put away.
    pub(crate) async fn evidence_of(&self, id: &str) -> Result<Option<Evidence>, PlayerError> {
        Ok(self.stored_or_put_away(id).await?.map(|record| record.evidence))
    }

    async fn doubt_about(&self, game: &mut Match, mut record: GameRecord) -> Option<Doubt> {
        record.merge(&Incoming::message(&game.clone().into(), self.now()), &self.public_keys().await.ok()?);
        let arrival = record.arrival(game);
        if !matches!(arrival.placing, Placing::Same | Placing::Older) {
            record.verdict.apply_to(game, &record.game);
            return record.obstacle(&arrival).map(Doubt::OtherBranch);
        }
        let unshown_result = record.game.outcome().filter(|outcome| game.outcome() != Some(*outcome));
        record.verdict.dispute.map(Doubt::Disputed).or(unshown_result.map(Doubt::Ended))
    }
}
