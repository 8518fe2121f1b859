use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::{Value, json};
use walkdir::WalkDir;

use crate::cli::desk::{Desk, now};
use crate::cli::failure::{Failure, Status};
use crate::cli::harvest::{Branch, Harvest};
use crate::cli::input::{cannot_read, each_message};
use crate::cli::output::Output;
use crate::cli::signing::{parting, unseen_entry_warning};
use crate::log::{LogError, Relation, SecretKey};
use crate::notation::counted;
use crate::store::{Standing, StoredGame, shown};

const MOST_LINES_SHOWN: usize = 25;

#[derive(clap::Args)]
pub struct Arguments {
    /// .eml files, mbox files, Maildir folders, or chat exports in text or JSON
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
}

pub fn run(arguments: Arguments, desk: &Desk, output: Output) -> Result<()> {
    let (mut harvest, mut failures) = (Harvest::default(), Vec::new());
    let progress = std::io::stderr().is_terminal();
    for root in &arguments.files {
        for file in files_under(root) {
            let read = file.and_then(|path| {
                each_message(&path, output, &mut |message| {
                    harvest.read(&shown(&path), &message);
                    if progress && harvest.messages % 50 == 0 {
                        let _ = write!(std::io::stderr(), "\rRead {} messages", harvest.messages);
                    }
                })
            });
            failures.extend(read.err().map(Failure::of));
        }
    }
    if progress {
        let _ = write!(std::io::stderr(), "\r{:40}\r", "");
    }

    let (mut games, keys) = (Vec::new(), desk.keys()?);
    for branches in std::mem::take(&mut harvest.games).into_values() {
        match keep_newest(branches, &keys, &mut harvest, desk) {
            Ok(game) => games.push(game),
            Err(error) => failures.push(Failure::of(error)),
        }
    }
    if games.iter().any(|game| game.holds_unseen_turn) {
        output.warn(
            "These messages hold turns of yours that this machine had not seen, so pbm cannot tell whether they are \
             the newest. Import your sent mail too, and play each game from one machine.",
        );
    }
    let report = json!({
        "messages": harvest.messages,
        "games": games.iter().map(|game| json!({"id": game.id, "game": game.name, "turns": game.turns, "change": game.change})).collect::<Value>(),
        "problems": harvest.problems.iter().map(|problem| json!({"where": problem.place, "kind": problem.kind, "message": problem.message})).collect::<Value>(),
    });
    if games.is_empty() && failures.is_empty() {
        failures.push(Failure::new(
            Status::BadLog,
            LogError::NotFound.kind(),
            "No whole log was found, so nothing was stored.",
        ));
    }
    let Some(last) = failures.pop() else { return output.report(|| report, || summary(&games, &harvest)) };
    output.advise(&summary(&games, &harvest));
    failures.iter().for_each(|failure| output.warn(&failure.message));
    Err(Failure { details: report.as_object().cloned().unwrap_or_default(), ..last }.into())
}

/// The file itself, or every file in a folder. A Maildir's `tmp` holds mail that is still being written.
fn files_under(root: &Path) -> Box<dyn Iterator<Item = Result<PathBuf>> + '_> {
    if !root.is_dir() {
        return Box::new(std::iter::once(Ok(root.to_owned())));
    }
    let is_unfinished = |entry: &walkdir::DirEntry| {
        entry.depth() > 0 && entry.file_name() == "tmp" && entry.path().with_file_name("cur").is_dir()
    };
    Box::new(
        WalkDir::new(root)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(move |entry| !is_unfinished(entry))
            .filter_map(move |entry| match entry {
                Ok(entry) => entry.path().is_file().then(|| Ok(entry.into_path())),
                Err(error) => Some(Err(cannot_read(
                    error.path().unwrap_or(root),
                    &error.io_error().map_or(String::new(), ToString::to_string),
                ))),
            }),
    )
}

struct Imported {
    id: String,
    name: &'static str,
    turns: usize,
    change: &'static str,
    holds_unseen_turn: bool,
}

/// Stores the longest branch that the stored log allows, and reports the others as forks.
fn keep_newest(
    mut branches: Vec<Branch>,
    keys: &[SecretKey],
    harvest: &mut Harvest,
    desk: &Desk,
) -> Result<Imported> {
    branches.sort_by_cached_key(Branch::precedence);
    let (id, name) = (branches[0].log.id(), branches[0].game);
    let store = desk.store()?;
    let lock = store.lock()?;
    let stored = store.game(&id)?;
    let news = branches
        .iter()
        .map(|branch| (branch, Standing::of(&branch.log, stored.as_ref())))
        .find(|(_, standing)| matches!(standing, Standing::Newer { .. }));
    let change = if news.is_none() {
        "unchanged"
    } else if stored.is_none() {
        "new"
    } else {
        "updated"
    };
    let holds_unseen_turn = news.is_some_and(|(branch, standing)| {
        keys.iter().any(|key| unseen_entry_warning(&branch.log, standing, Some(key.public())).is_some())
    });
    let mut record = match (news, stored) {
        (None, Some(stored)) => stored,
        (news, stored) => {
            let branch = news.map_or(&branches[0], |(branch, _)| branch);
            StoredGame::succeeding(stored, &branch.log, branch.date().map_or(now(), |date| date.min(now())))
        }
    };
    let mut is_changed = news.is_some();
    for branch in &branches {
        match branch.log.relation_to(&record.log) {
            Relation::Forks { entry, .. } => {
                let kind =
                    if entry > 0 && branch.log.takes_seat(entry - 1) { "second-answer" } else { "fork" };
                let (game, parting) = (record.log.short_id(), parting(&branch.log, &record.log, entry));
                harvest.complain(
                    branch.place.clone(),
                    kind,
                    format!("This log forks from the one kept for game {game}: {parting}."),
                );
            }
            _ => is_changed |= record.note_thread(branch.thread.as_ref()),
        }
    }
    let turns = record.log.turns();
    if is_changed {
        lock.save_game(record)?;
    }
    Ok(Imported { id, name, turns, change, holds_unseen_turn })
}

fn summary(games: &[Imported], harvest: &Harvest) -> String {
    let some_of = |lines: Vec<String>| {
        let more = lines
            .len()
            .checked_sub(MOST_LINES_SHOWN + 1)
            .map(|more| format!("  and {} more; --json lists them\n", more + 1));
        lines.into_iter().take(MOST_LINES_SHOWN).chain(more).collect::<String>()
    };
    let game_lines = games.iter().map(|game| {
        format!("  {}  {:<12}  {}, {}\n", &game.id[..8], game.name, counted(game.turns, "turn"), game.change)
    });
    let mut text = format!(
        "Read {}, and found {}.\n",
        counted(harvest.messages, "message"),
        counted(games.len(), "game")
    );
    text += &some_of(game_lines.collect());
    if !harvest.problems.is_empty() {
        text += &format!("{}:\n", counted(harvest.problems.len(), "problem"));
        text += &some_of(
            harvest
                .problems
                .iter()
                .map(|problem| format!("  {}: {}\n", problem.place, problem.message))
                .collect(),
        );
    }
    text
}
