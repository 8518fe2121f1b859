//! Storing the games of a mailbox, or of another store.

use crate::game::Rules;
use crate::log::PublicKey;
use crate::player::base::error::{PlayerError, UnreadableGame};
use crate::player::base::player::{Environment, Player};
use crate::player::base::storage::Storage;
use crate::player::record::GameRecord;
use crate::player::status::summary::Summaries;
use crate::referee::{Evidence, Match, Placing};
use crate::transport::{Branch, Thread};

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
pub enum Finding<'a> {
    /// Logs, in their order of precedence.
    Logs(&'a [Branch]),
    /// A whole record, and whether it is to come back if the game has been forgotten.
    Record { record: &'a GameRecord, place: &'a str, brings_back: bool },
    /// A record that was forgotten elsewhere, of a game that is stored here.
    Forgotten(&'a GameRecord),
}

impl Finding<'_> {
    /// Whether the game has gone further than all these logs and the earlier record, as only a promise can take it.
    fn lacks_last_entry_of(&self, game: &Match, earlier: Option<&GameRecord>) -> bool {
        let Self::Logs(branches) = self else { return false };
        let was_known = earlier.is_some_and(|earlier| earlier.evidence.holds(game.log()));
        !was_known && !branches.iter().flat_map(Branch::logs).any(|log| log.log().holds(game.log()))
    }

    fn place(&self) -> &str {
        match self {
            Self::Logs(branches) => &branches[0].place,
            Self::Record { place, .. } => place,
            Self::Forgotten(_) => "a forgotten game",
        }
    }

    fn game(&self) -> &Match {
        match self {
            Self::Logs(branches) => &branches[0].game,
            Self::Record { record, .. } | Self::Forgotten(record) => &record.game,
        }
    }
}

/// One game's record while it takes in a finding.
struct Merger<'a> {
    record: GameRecord,
    keys: &'a [PublicKey],
    now: u64,
    conflicts: Vec<ImportConflict>,
}

impl Merger<'_> {
    fn take_logs(&mut self, branches: &[Branch]) {
        self.record.take(branches.iter().flat_map(Branch::logs), self.keys, sent_at(&branches[0], self.now));
        for branch in branches {
            if self.check_log(&branch.game, &branch.place) {
                self.record.thread =
                    Thread::to_keep(self.record.thread.as_ref(), branch.thread.as_ref(), &self.record.game);
            }
        }
    }

    /// Reports a log that does not fit. Tells whether it belongs to the game at all.
    fn check_log(&mut self, game: &Match, place: &str) -> bool {
        let arrival = self.record.arrival(game);
        let obstacle = self.record.obstacle(&arrival);
        if let Some(
            error @ (PlayerError::Fork { .. }
            | PlayerError::SeatTaken { .. }
            | PlayerError::TakebackUndecided { .. }
            | PlayerError::TakebackInDoubt { .. }),
        ) = obstacle
        {
            self.conflicts.push(ImportConflict { place: place.to_owned(), error });
        }
        !matches!(arrival.placing, Placing::Forks(_))
    }

    /// Reports a dispute that no log has been reported for, as when the new one stands and the stored one does not.
    fn check_dispute(&mut self, place: &str) {
        let is_reported = self.conflicts.iter().any(|it| matches!(it.error, PlayerError::Fork { .. }));
        if let Some(fork) = self.record.verdict.dispute.clone().filter(|_| !is_reported) {
            let error = PlayerError::Fork { id: self.record.game.log().short_id(), fork: Box::new(fork) };
            self.conflicts.push(ImportConflict { place: place.to_owned(), error });
        }
    }

    fn take_record(&mut self, other: &GameRecord, place: &str) {
        if other.is_answer_to_replaced_turn(self.record.game.log())
            || self.record.has_replaced(other.game.log())
        {
            return self.record.remember(std::slice::from_ref(other), self.keys);
        }
        if other.has_replaced(self.record.game.log()) {
            let replaced = self.record.game.log().clone();
            self.record.evidence.add(&other.game);
            self.record.evidence.remove(&replaced);
            self.record.switch_to(other.game.clone(), other.updated);
        }
        let heard_of_before = self.record.open_requests.clone();
        self.record.take([&other.game].into_iter().chain(other.other_branches()), self.keys, other.updated);
        self.record
            .open_requests
            .retain(|entry| heard_of_before.contains(entry) || other.open_requests.contains(entry));
        if !self.check_log(&other.game, place) {
            return;
        }
        let record = &mut self.record;
        if record.game.log().head() == other.game.log().head() && record.answered.is_none() {
            record.answered = other.answered.clone();
            record.replaced = other.replaced.clone();
            record.answered_before = other.answered_before.clone().or(record.answered_before.take());
        }
        record.level = record.level.or(other.level);
        record.thread = Thread::to_keep(record.thread.as_ref(), other.thread.as_ref(), &record.game);
    }
}

fn sent_at(branch: &Branch, now: u64) -> u64 {
    branch.thread.as_ref().and_then(Thread::date).map_or(now, |date| date.min(now))
}

impl<S: Storage, E: Environment> Player<S, E> {
    /// Stores the newest log of each game, whoever plays it. `games` is what a
    /// [`Collection`](crate::transport::Collection) has found. Where a game forks, both branches are kept.
    pub async fn import(&self, games: &[Vec<Branch>]) -> Result<ImportReport, PlayerError> {
        self.hear_names(games.iter().flatten().flat_map(|branch| branch.game.names())).await;
        let findings = games.iter().filter(|branches| !branches.is_empty());
        self.import_findings(findings.map(|branches| Finding::Logs(branches))).await
    }

    /// Takes in a game's record whole, such as one that was forgotten. `None` if `bytes` are no record.
    pub async fn import_record(
        &self,
        place: &str,
        bytes: &[u8],
    ) -> Result<Option<ImportReport>, PlayerError> {
        let Ok(record) = GameRecord::from_bytes(bytes, &self.games) else { return Ok(None) };
        self.import_findings([Finding::Record { record: &record, place, brings_back: true }]).await.map(Some)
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
                Err(error) => report.failures.push(UnreadableGame { id: finding.game().log().id(), error }),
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
        let game = finding.game();
        let id = game.log().id();
        loop {
            let (loaded, stored) = self.load_record(&id).await?;
            let forgotten = if stored.is_none() { self.put_away_records(&id).await? } else { Vec::new() };
            let brings_back = matches!(finding, Finding::Record { brings_back: true, .. });
            let aside = forgotten.last().filter(|_| !brings_back);
            let earlier = stored.as_ref().or(aside);
            let record = earlier.cloned().unwrap_or_else(|| self.first_record(finding, &forgotten));
            let was_disputed = record.verdict.dispute.is_some();
            let mut merger = Merger { record, keys, now: self.now(), conflicts: Vec::new() };
            merger.record.remember(&forgotten, keys);
            match finding {
                Finding::Logs(branches) => merger.take_logs(branches),
                Finding::Record { record, place, .. } => merger.take_record(record, place),
                Finding::Forgotten(record) => merger.record.remember(std::slice::from_ref(record), keys),
            }
            if !was_disputed {
                merger.check_dispute(finding.place());
            }

            let Merger { record, mut conflicts, .. } = merger;
            let change = match earlier.map(|earlier| earlier.news() == record.news()) {
                Some(true) if aside.is_some() => Change::LeftAside,
                Some(true) => Change::Unchanged,
                Some(false) if aside.is_none() => Change::Updated,
                _ => Change::New,
            };
            if change == Change::LeftAside {
                conflicts.clear();
            } else if self.save_record(loaded.as_deref(), &record).await? {
                summaries.note(&record.to_bytes(), &record);
            } else {
                continue;
            }
            if change != Change::Unchanged && finding.lacks_last_entry_of(&record.game, earlier) {
                self.note_promised_answer(&record.game).await;
            }
            let is_elsewhere = record.my_seat.is_some_and(|seat| record.signed_elsewhere.contains(&seat));
            let has_news = matches!(change, Change::New | Change::Updated);
            let brings_own_turns = has_news && is_elsewhere && record.game.to_move().is_some();
            let turns = record.game.log().turns();
            return Ok((
                ImportedGame { id, rules: game.rules(), turns, change, brings_own_turns },
                conflicts,
            ));
        }
    }

    fn first_record(&self, finding: &Finding, forgotten: &[GameRecord]) -> GameRecord {
        match finding {
            Finding::Logs(branches) => {
                // Of a fork's branches a player starts from the longest. Of a take-back's, from the one that stands.
                let longest = &branches[0].game;
                let (standing, verdict) = Evidence::of(branches.iter().flat_map(Branch::logs)).judge(None);
                let forks = matches!(verdict.place(longest, &standing), Placing::Forks(_));
                GameRecord::first(
                    if forks { longest.clone() } else { standing },
                    sent_at(&branches[0], self.now()),
                )
            }
            Finding::Record { record, .. } | Finding::Forgotten(record) => {
                let is_from_here = forgotten.iter().any(|own| own.to_bytes() == record.to_bytes());
                // A copy may be older than what its player has signed since.
                if is_from_here {
                    (*record).clone()
                } else {
                    let first = GameRecord::first(record.game.clone(), record.updated);
                    GameRecord { verdict: record.verdict.clone(), ..first }
                }
            }
        }
    }
}

impl GameRecord {
    /// All that a player would want to hear of if it changed.
    fn news(&self) -> impl PartialEq + use<> {
        let open_requests = self.requests().filter(|request| request.is_open).map(|request| request.entry);
        let riders = self.game.signed_rider_text();
        (self.game.log().head(), riders, open_requests.collect::<Vec<_>>(), self.verdict.dispute.is_some())
    }
}
