//! What an import or a restore has found, in words and as JSON.

use anyhow::Result;
use serde::Serialize;

use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::league::Remark;
use crate::notation::counted;
use crate::player::{Change, ImportReport, ImportedGame};

const MOST_LINES_SHOWN: usize = 25;

#[derive(Serialize)]
pub struct ProblemReport {
    #[serde(rename = "where")]
    pub place: String,
    pub kind: &'static str,
    pub message: String,
}

#[derive(Serialize)]
struct FindingsFacts<'a, T> {
    #[serde(flatten)]
    facts: T,
    games: Vec<GameFacts<'a>>,
    league_news: &'a [String],
    problems: &'a [ProblemReport],
}

#[derive(Serialize)]
struct GameFacts<'a> {
    id: &'a str,
    game: &'static str,
    turns: usize,
    change: &'static str,
    forgotten: bool,
}

#[derive(Default)]
pub struct Findings {
    /// How many were read.
    pub messages: usize,
    pub games: Vec<ImportedGame>,
    /// A sentence on each league, ruling and sign-up that was taken in.
    pub league_news: Vec<String>,
    pub problems: Vec<ProblemReport>,
    /// These make the command fail, once all that could be stored has been.
    pub failures: Vec<Failure>,
}

impl Findings {
    pub fn add(&mut self, report: ImportReport) {
        self.games.extend(report.games);
        // Of several records of one game, the last says how it stands, and the first to change it what happened.
        self.games.sort_by(|one, other| one.id.cmp(&other.id));
        self.games.dedup_by(|later, earlier| {
            let is_same_game = later.id == earlier.id;
            if is_same_game && matches!(earlier.change, Change::Unchanged | Change::LeftAside) {
                std::mem::swap(later, earlier);
            } else if is_same_game {
                earlier.turns = later.turns;
            }
            is_same_game
        });
        self.problems.extend(report.conflicts.into_iter().map(|conflict| ProblemReport {
            place: conflict.place,
            kind: conflict.error.kind(),
            message: conflict.error.to_string(),
        }));
        self.failures.extend(report.failures.iter().map(|game| Failure::of_player(&game.error)));
    }

    pub fn add_remarks(&mut self, remarks: Vec<Remark>) {
        for Remark { place, problem, message } in remarks {
            match problem {
                Some(kind) => self.problems.push(ProblemReport { place, kind, message }),
                None => self.league_news.push(message),
            }
        }
    }

    pub fn game_count(&self) -> usize {
        self.games.len()
    }

    /// `facts` are the command's own keys.
    pub fn print(mut self, heading: &str, facts: impl Serialize, context: &Context) -> Result<()> {
        let output = context.output;
        if self.games.iter().any(|game| game.brings_own_turns) {
            output.warn(
                "This holds turns that you played on another machine, and you may have played later ones there. \
                 Before you move, open the last log that you sent in each game, or give your sent mail to pbm \
                 import. Play each game on one machine.",
            );
        }
        let games = self.games.iter().map(game_facts).collect();
        let facts = FindingsFacts { facts, games, league_news: &self.league_news, problems: &self.problems };
        let summary = format!("{heading}\n{}", self.lines());
        let Some(last) = self.failures.pop() else { return output.report(|| facts, || summary) };
        output.advise(&summary);
        self.failures.iter().for_each(|failure| output.warn(&failure.message));
        Err(Failure { details: serde_json::from_value(serde_json::to_value(facts)?)?, ..last }.into())
    }

    fn lines(&self) -> String {
        let game_line = |game: &ImportedGame| {
            let change = match game.change {
                Change::LeftAside => "still put away",
                change => change_name(change),
            };
            format!(
                "  {}  {:<13}  {}, {change}\n",
                &game.id[..8],
                game.rules.name(),
                counted(game.turns, "turn")
            )
        };
        let mut text = first_of(self.games.iter().map(game_line));
        text += &first_of(self.league_news.iter().map(|news| format!("  {news}\n")));
        if !self.problems.is_empty() {
            text += &format!("{}:\n", counted(self.problems.len(), "problem"));
            text += &first_of(self.problems.iter().map(|it| format!("  {}: {}\n", it.place, it.message)));
        }
        text
    }
}

fn first_of(lines: impl ExactSizeIterator<Item = String>) -> String {
    let left_out = lines.len().saturating_sub(MOST_LINES_SHOWN);
    let rest = (left_out > 0).then(|| format!("  and {left_out} more; --json lists them\n"));
    lines.take(MOST_LINES_SHOWN).chain(rest).collect()
}

fn change_name(change: Change) -> &'static str {
    match change {
        Change::New => "new",
        Change::Updated => "updated",
        Change::Unchanged | Change::LeftAside => "unchanged",
    }
}

fn game_facts(game: &ImportedGame) -> GameFacts<'_> {
    GameFacts {
        id: &game.id,
        game: game.rules.name(),
        turns: game.turns,
        change: change_name(game.change),
        forgotten: game.change == Change::LeftAside,
    }
}
