//! Storing the games of a mailbox, or of another store.

use std::borrow::Cow;

use crate::game::Rules;
use crate::log::PublicKey;
use crate::player::base::error::{PlayerError, UnreadableGame};
use crate::player::base::player::{Environment, Player};
use crate::player::base::storage::Storage;
use crate::player::record::GameRecord;
use crate::player::record::merge::Incoming;
use crate::player::status::summary::Summaries;
use crate::referee::Match;
use crate::transport::Branch;

/// What an import has done to one game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change {
    /// It was not stored before.
    New,
    /// It has gained turns or riders.
    Updated,
    /// The store had it all.
    Unchanged,
    /// It has been forgotten, and nothing newer came.
    LeftAside,
}

/// One game of an import.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct ImportedGame {
    /// Its id.
    pub id: String,
    /// Which game it is.
    pub rules: &'static Rules,
    /// How many turns the store now has.
    pub turns: usize,
    /// What became of it.
    pub change: Change,
    /// Whether it has brought turns of this player's that were signed on another machine.
    pub brings_own_turns: bool,
}

/// A valid log that was not made the stored one: a fork, a second answer, or a take-back that is only asked for.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct ImportConflict {
    /// Where it was found, in words that are safe to print.
    pub place: String,
    /// What playing on it would fail with.
    pub error: PlayerError,
}

/// What an import has done.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct ImportReport {
    /// Each game that was found.
    pub games: Vec<ImportedGame>,
    /// The logs that do not fit their game.
    pub conflicts: Vec<ImportConflict>,
    /// The games whose record could not be read or written. Such a record is left as it is.
    pub failures: Vec<UnreadableGame>,
}

/// What has been found of one game.
pub struct Finding<'a> {
    pub incoming: Incoming<'a>,
    /// The logs to report if they do not fit, each with where it was found.
    pub places: Vec<(&'a Match, &'a str)>,
    /// Whether a game that has been put away comes back even if this is no news.
    pub brings_back: bool,
}

impl<'a> Finding<'a> {
    pub fn record(record: &'a GameRecord, place: &'a str) -> Self {
        Self { incoming: Incoming::record(record), places: vec![(&record.game, place)], brings_back: false }
    }

    /// What does not fit the record that has taken this in. A dispute is reported once, when it arises.
    fn conflicts_in(&self, record: &GameRecord, was_disputed: bool) -> Vec<ImportConflict> {
        let conflict = |&(log, place): &(&Match, &str)| {
            let is_amended = self.incoming.record.is_some() && record.has_replaced(log.log());
            match record.obstacle(&record.arrival(log)).filter(|_| !is_amended)? {
                error @ (PlayerError::Fork { .. }
                | PlayerError::SeatTaken { .. }
                | PlayerError::TakebackUndecided { .. }
                | PlayerError::TakebackInDoubt { .. }) => {
                    Some(ImportConflict { place: place.to_owned(), error })
                }
                _ => None,
            }
        };
        let mut conflicts: Vec<ImportConflict> = self.places.iter().filter_map(conflict).collect();
        let is_reported =
            was_disputed || conflicts.iter().any(|it| matches!(it.error, PlayerError::Fork { .. }));
        if let Some((fork, (_, place))) =
            record.verdict.dispute.clone().zip(self.places.first()).filter(|_| !is_reported)
        {
            let error = PlayerError::Fork { id: record.game.log().short_id(), fork: Box::new(fork) };
            conflicts.push(ImportConflict { place: (*place).to_owned(), error });
        }
        conflicts
    }
}

impl<S: Storage, E: Environment> Player<S, E> {
    /// Stores the newest log of each game, whoever plays it. `games` is what a
    /// [`Collection`](crate::transport::Collection) has found. Where a game forks, both branches are kept.
    pub async fn import(&self, games: &[Vec<Branch>]) -> Result<ImportReport, PlayerError> {
        self.hear_names(games.iter().flatten().flat_map(|branch| branch.game.names())).await;
        let mut usable = Vec::new();
        for branches in games {
            usable.push(self.without_cut_requests(branches).await);
        }
        let findings = usable.iter().filter(|branches| !branches.is_empty());
        let finding = |branches| Finding {
            incoming: Incoming::mailbox(branches, self.now()),
            places: branches.iter().map(|it: &Branch| (&it.game, it.place.as_str())).collect(),
            brings_back: false,
        };
        self.import_findings(findings.map(Cow::as_ref).map(finding)).await
    }

    /// Leaves out each branch that has lost a rider, and forks unless that was a request.
    async fn without_cut_requests<'a>(&self, branches: &'a [Branch]) -> Cow<'a, [Branch]> {
        let Some(damaged) = branches.iter().find(|branch| branch.has_lost_rider) else {
            return branches.into();
        };
        let record = self.stored_or_put_away(&damaged.game.log().id()).await.unwrap_or_default();
        let needs_request = |log: &Match| {
            record.as_ref().is_some_and(|record| record.needs_request_for(log))
                || branches
                    .iter()
                    .any(|whole| !whole.has_lost_rider && log.parts_without_request(&whole.game))
        };
        branches.iter().filter(|it| !(it.has_lost_rider && needs_request(&it.game))).cloned().collect()
    }

    /// Takes in a game's record whole, such as one that was forgotten. `None` if `bytes` are no record.
    #[doc(hidden)]
    pub async fn import_record(
        &self,
        place: &str,
        bytes: &[u8],
    ) -> Result<Option<ImportReport>, PlayerError> {
        let Ok(record) = GameRecord::from_bytes(bytes, &self.games) else { return Ok(None) };
        self.import_findings([Finding { brings_back: true, ..Finding::record(&record, place) }])
            .await
            .map(Some)
    }

    pub(crate) async fn import_findings(
        &self,
        findings: impl IntoIterator<Item = Finding<'_>>,
    ) -> Result<ImportReport, PlayerError> {
        let keys = self.public_keys().await?;
        let mut summaries = Summaries::default();
        let mut report = ImportReport::default();
        for finding in findings {
            match self.import_one(&finding, &keys, &mut summaries).await {
                Ok((game, conflicts)) => {
                    report.games.push(game);
                    report.conflicts.extend(conflicts);
                }
                Err(error) => {
                    report.failures.push(UnreadableGame { id: finding.incoming.logs[0].log().id(), error })
                }
            }
        }
        self.add_summaries(summaries).await;
        Ok(report)
    }

    async fn import_one(
        &self,
        finding: &Finding<'_>,
        keys: &[PublicKey],
        summaries: &mut Summaries,
    ) -> Result<(ImportedGame, Vec<ImportConflict>), PlayerError> {
        let incoming = &finding.incoming;
        let id = incoming.logs[0].log().id();
        loop {
            let (loaded, stored) = self.load_record(&id).await?;
            let is_listed = stored.is_some();
            let earlier = if is_listed { stored } else { self.put_away_record(&id).await? };
            let mut record = earlier.clone().unwrap_or_else(|| incoming.first_record());
            let was_disputed =
                incoming.record.into_iter().chain([&record]).any(|it| it.verdict.dispute.is_some());
            record.merge(incoming, keys);

            let is_news = earlier.as_ref().is_none_or(|earlier| earlier.news() != record.news());
            let change = match (is_listed, is_news) {
                (true, true) => Change::Updated,
                (true, false) => Change::Unchanged,
                (false, false) if !finding.brings_back => Change::LeftAside,
                (false, _) => Change::New,
            };
            let mut conflicts = Vec::new();
            if change != Change::LeftAside {
                if !self.save_record(loaded.as_deref(), &record).await? {
                    continue;
                }
                summaries.note(&record);
                conflicts = finding.conflicts_in(&record, was_disputed);
            }
            // Only a promise can take the game further than all that has come.
            let game = &record.game;
            let was_known = earlier.is_some_and(|earlier| earlier.evidence.holds(game.log()));
            if is_news && !was_known && !incoming.logs.iter().any(|log| log.log().holds(game.log())) {
                self.note_promised_answer(game).await;
            }
            let is_elsewhere = record.my_seat.is_some_and(|seat| record.signed_elsewhere.contains(&seat));
            let brings_own_turns = is_news && is_elsewhere && game.to_move().is_some();
            let (rules, turns) = (game.rules(), game.log().turns());
            return Ok((ImportedGame { id, rules, turns, change, brings_own_turns }, conflicts));
        }
    }
}

impl GameRecord {
    /// All that a player would want to hear of if it changed.
    fn news(&self) -> impl PartialEq + use<> {
        let open_requests: Vec<usize> = self.open_requests().map(|request| request.entry).collect();
        let results = (self.game.outcome(), self.verdict.other_guests.games.clone());
        (
            self.game.log().head(),
            self.game.signed_rider_text(),
            open_requests,
            self.verdict.dispute.is_some(),
            results,
        )
    }
}
