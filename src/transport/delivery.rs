//! One paste or file, which should hold one game.

use std::io::Read;
use std::mem::discriminant;

use super::checker::ReadingPurpose;
use super::damage::{Age, age};
use super::error::Fault;
use super::gather::{Gathered, Gatherer};
use super::passage::Origin;
use super::reports::Report;
use super::scan::LOG_END;
use super::{Branch, FindError, FoundStatement, MAX_PASTE_BYTES, ReceiveError, Thread, Warning, read_into};
use crate::game::Rules;
use crate::log::LogError;
use crate::notation::{counted, cut_short};
use crate::referee::{Evidence, Match, Placing};

/// More of one kind would only hide the game.
const MOST_WARNINGS_OF_A_KIND: usize = 3;

/// The game that a paste or a file holds.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Delivery {
    /// Its newest whole log, with the riders of every copy. Beside a take-back that is only asked for, it is the old
    /// branch.
    pub game: Match,
    /// The new branch of a take-back that is only asked for, if the old branch came too.
    pub request: Option<Match>,
    /// The mail that it came in.
    pub thread: Option<Thread>,
    /// Tell the player each of these.
    pub warnings: Vec<Warning>,
    /// Every branch that came and does not stand.
    pub(crate) others: Vec<Match>,
    /// The entry at which they fork, if nothing explains that.
    pub(crate) fork: Option<usize>,
    /// The texts of leagues that came with it.
    pub(crate) statements: Vec<FoundStatement>,
}

impl Delivery {
    pub(crate) fn logs(&self) -> impl Iterator<Item = &Match> {
        [&self.game].into_iter().chain(&self.request).chain(&self.others)
    }

    pub(crate) fn has_lost_rider(&self) -> bool {
        self.warnings.iter().any(|warning| matches!(warning, Warning::Rider(_)))
    }

    pub(crate) fn without_fork(self) -> Result<Self, FindError> {
        let may_be_request = |other: &Match| other.parts_without_request(&self.game);
        match self.fork {
            None => Ok(self),
            Some(_) if self.has_lost_rider() && self.others.iter().any(may_be_request) => {
                Err(LogError::CutOff("the end of one of its copies is missing").into())
            }
            Some(entry) => Err(FindError::Forked(entry)),
        }
    }
}

impl From<Match> for Delivery {
    fn from(game: Match) -> Self {
        Self {
            game,
            request: None,
            thread: None,
            warnings: Vec::new(),
            others: Vec::new(),
            fork: None,
            statements: Vec::new(),
        }
    }
}

/// The game that a text holds.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Found {
    /// Its newest whole log.
    pub game: Match,
    /// Set if the text also holds a damaged log that might be newer. Tell the user.
    pub doubt: Option<LogError>,
}

/// Finds and verifies the newest log of one of `games` in a paste or a file. `known_length` lets a file that is past
/// the limit be refused unread.
///
/// Without the feature `unwrap`, everything is read as plain text.
pub fn receive(
    source: impl Read,
    known_length: Option<u64>,
    games: &[&'static Rules],
) -> Result<Delivery, ReceiveError> {
    Ok(receive_with_forks(source, known_length, games)?.without_fork()?)
}

/// As [`receive`], for a judge, who wants the branches of a fork too.
pub(crate) fn receive_with_forks(
    source: impl Read,
    known_length: Option<u64>,
    games: &[&'static Rules],
) -> Result<Delivery, ReceiveError> {
    let mut gatherer = Gatherer::new(games, ReadingPurpose::Paste);
    read_into(&mut gatherer, source, known_length)?;
    let gathered = gatherer.finish();
    let first_skipped = gathered.reports.iter().find_map(|report| match &report.fault {
        Fault::Skipped(skipped) => Some(skipped.clone()),
        _ => None,
    });
    delivery_of(gathered).map_err(|error| match (error, first_skipped) {
        (FindError::Log(LogError::NotFound), Some(skipped)) => ReceiveError::Skipped(skipped),
        (error, _) => error.into(),
    })
}

/// Finds and verifies the newest log of one of pbm's games in plain text, which may be in any encoding that keeps
/// ASCII as it is. [`receive`] reads files too, and tells more.
pub fn find(text: &[u8]) -> Result<Found, FindError> {
    if text.len() > MAX_PASTE_BYTES {
        return Err(FindError::TooLarge);
    }
    let mut gatherer = Gatherer::new(crate::games::ALL, ReadingPurpose::Paste);
    gatherer.read(text, Origin::default());
    let gathered = gatherer.finish();
    let delivery = delivery_of(gathered)?.without_fork()?;
    let doubt = delivery.warnings.into_iter().find_map(|warning| match warning {
        Warning::DamagedLog(error) => Some(error),
        Warning::Skipped(_) => Some(LogError::CutOff("its end is missing")),
        Warning::OnlyQuoted | Warning::Rider(_) | Warning::Secret => None,
    });
    Ok(Found { game: delivery.game, doubt })
}

const MOST_GAMES_NAMED: usize = 8;

fn delivery_of(gathered: Gathered) -> Result<Delivery, FindError> {
    let mut games = gathered.games;
    if gathered.is_overwhelmed && games.len() < MOST_GAMES_NAMED {
        return Err(FindError::TooManyLogs);
    }
    if games.len() > 1 {
        return Err(several_games(&games, gathered.is_overwhelmed));
    }
    let Some(branches) = games.pop() else {
        let holds_league = !gathered.statements.is_empty()
            || gathered.reports.iter().any(|report| matches!(report.fault, Fault::Statement(_)));
        return Err(match best_cause(gathered.reports) {
            FindError::Log(LogError::NotFound) if holds_league => FindError::League,
            cause => cause,
        });
    };
    let mut delivery = one_of(branches);
    delivery.statements = gathered.statements;
    delivery.warnings = warnings_beside(&delivery, gathered.reports)?;
    Ok(delivery)
}

fn several_games(games: &[Vec<Branch>], has_unread_logs: bool) -> FindError {
    let line = |branches: &Vec<Branch>| {
        let game = &branches[0].game;
        format!("{} {}, {}", game.log().short_id(), game.rules().name(), counted(game.log().turns(), "turn"))
    };
    let mut lines = cut_short(games.iter().map(line), MOST_GAMES_NAMED);
    lines.extend(has_unread_logs.then(|| "and further logs, too many to check at once".to_owned()));
    FindError::SeveralGames(lines)
}

/// Why there is no game. A log with both its ends says more than a fragment.
fn best_cause(mut reports: Vec<Report>) -> FindError {
    if reports.iter().any(|report| report.fault == Fault::Secret) {
        return FindError::Secret;
    }
    reports.sort_by_key(|report| !(report.text.starts_with("pbm") && report.text.ends_with(LOG_END)));
    let cause = reports.into_iter().find_map(|report| match report.fault {
        Fault::Log(error) => Some(error),
        _ => None,
    });
    cause.unwrap_or(LogError::NotFound).into()
}

/// The branch that stands, the newest that asks to take its place, and the rest.
fn one_of(branches: Vec<Branch>) -> Delivery {
    let logs = || branches.iter().flat_map(Branch::logs);
    let (game, verdict) = Evidence::of(logs()).judge(None);
    let fork = verdict.forks_among(logs(), &game).next().map(|fork| fork.entry);
    let is_standing = |log: &Match| log.log().head() == game.log().head();
    let asked_entry = |branch: &&Branch| match verdict.place(&branch.game, &game) {
        Placing::Request { entry, .. } => Some(entry),
        _ => None,
    };
    let request = branches.iter().filter(|branch| asked_entry(branch).is_some()).max_by_key(asked_entry);
    let standing = branches.iter().find(|branch| is_standing(&branch.game));
    Delivery {
        thread: standing.into_iter().chain(request).find_map(|branch| branch.thread.clone()),
        request: request.map(|branch| branch.game.clone()),
        others: logs().filter(|log| !is_standing(log)).cloned().collect(),
        fork,
        ..game.into()
    }
}

fn has_agreed_takeback(game: &Match) -> bool {
    game.takebacks().any(|takeback| takeback.consent.is_some())
}

fn warnings_beside(delivery: &Delivery, reports: Vec<Report>) -> Result<Vec<Warning>, FindError> {
    let log = delivery.game.log();
    let whole_text = if reports.is_empty() { String::new() } else { log.to_string() };
    let mut warnings = Vec::new();
    for report in reports {
        let warning = match report.fault {
            Fault::Log(error) => match age(&report.text, log, &whole_text) {
                // A cut-off copy of a branch that was taken back may well be the longer one.
                Age::Newer if !has_agreed_takeback(&delivery.game) => {
                    return Err(FindError::NewestDamaged(error));
                }
                Age::Newer | Age::Unknown => Warning::DamagedLog(error),
                Age::NotNewer => continue,
            },
            Fault::Rider(error) => Warning::Rider(error),
            // It comes last, and these have said already that a newer log may be missing.
            Fault::OnlyQuoted
                if warnings.iter().any(|it| matches!(it, Warning::DamagedLog(_) | Warning::Skipped(_))) =>
            {
                continue;
            }
            Fault::OnlyQuoted => Warning::OnlyQuoted,
            Fault::Statement(_) => continue,
            Fault::Skipped(skipped) => Warning::Skipped(skipped),
            Fault::Secret => Warning::Secret,
        };
        let most = if matches!(warning, Warning::DamagedLog(_)) { 1 } else { MOST_WARNINGS_OF_A_KIND };
        let of_its_kind = warnings.iter().filter(|known| discriminant(*known) == discriminant(&warning));
        if of_its_kind.count() < most && !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }
    Ok(warnings)
}
