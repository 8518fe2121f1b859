mod findings;

use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
pub use findings::Findings;
use findings::ProblemReport;
use serde::Serialize;
use walkdir::WalkDir;

use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::source::{Source, cannot_read, failed_in};
use crate::log::LogError;
use crate::notation::counted;
use crate::store::shown;
use crate::transport::{Collection, decoded};

/// A game's record from a store is never longer.
const LONGEST_RECORD: u64 = 16 << 20;

#[derive(clap::Args)]
pub struct Arguments {
    /// .eml files, mbox files, Maildir folders, chat exports, or games that pbm forget has moved aside
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
}

#[derive(Serialize)]
struct Facts {
    messages: usize,
    leagues: Vec<String>,
}

struct Import<'a> {
    context: &'a Context,
    collection: Collection,
    findings: Findings,
    records: usize,
}

pub async fn run(arguments: Arguments, context: &Context) -> Result<()> {
    let mut import = Import::new(context);
    import.read_all(arguments.files.iter().flat_map(|root| files_under(root))).await;
    let Stored { mut findings, leagues, nothing_stored } = import.store().await?;
    if findings.failures.is_empty() {
        findings.failures.extend(nothing_stored);
    }
    let messages = findings.messages;
    let heading = format!(
        "Read {}, and found {}.",
        counted(messages, "message"),
        counted(findings.game_count(), "game")
    );
    findings.print(&heading, Facts { messages, leagues }, context)
}

/// Stores the games and the leagues' texts that are new in a Maildir, a folder, an mbox or a mail. To find nothing is
/// no failure, and nothing goes to standard output.
pub async fn read_new(path: &Path, context: &Context) -> Result<Findings> {
    let mut import = Import::new(context);
    import.read_all(files_under(path)).await;
    Ok(import.store().await?.findings)
}

struct Stored {
    findings: Findings,
    leagues: Vec<String>,
    /// Why nothing was stored, if that is so.
    nothing_stored: Option<Failure>,
}

fn show_progress(text: &str) {
    if io::stderr().is_terminal() {
        let _ = write!(io::stderr(), "\r{text:30}\r");
    }
}

impl<'a> Import<'a> {
    fn new(context: &'a Context) -> Self {
        let collection = Collection::new(context.player.games());
        Self { context, collection, findings: Findings::default(), records: 0 }
    }

    async fn read_all(&mut self, files: impl Iterator<Item = Result<PathBuf>>) {
        for (index, file) in files.enumerate() {
            show_progress(&format!("Reading file {}", index + 1));
            let read = match file {
                Ok(path) => self.read(&path).await,
                Err(error) => Err(error),
            };
            self.findings.failures.extend(read.err().map(Failure::of));
        }
        show_progress("");
    }

    async fn read(&mut self, path: &Path) -> Result<()> {
        let player = &self.context.player;
        let name = shown(path);
        let Source { mut reader, length } = Source::open(path, self.context)?;
        let mut start = Vec::new();
        let mut text = Vec::new();
        if length.is_none_or(|length| length <= LONGEST_RECORD) {
            let read = reader.by_ref().take(LONGEST_RECORD).read_to_end(&mut start);
            read.and_then(|_| decoded(&start[..]).read_to_end(&mut text))
                .map_err(|error| cannot_read(path, &error))?;
        }
        if player.is_backup(&text) {
            return Err(Failure::usage(format!(
                "{name} is a backup, with a key in it. Use: pbm restore {name}"
            ))
            .into());
        }
        if let Some(report) = player.import_record(&name, &text).await? {
            self.records += 1;
            self.findings.add(report);
            return Ok(());
        }
        drop(text);
        let whole = io::Cursor::new(start).chain(reader);
        self.collection.read(&name, whole, length).map_err(|error| failed_in(path, error))
    }

    async fn store(self) -> Result<Stored> {
        let Self { context, collection, mut findings, records } = self;
        let collected = collection.finish();
        findings.problems.extend(collected.problems.iter().map(|problem| ProblemReport {
            place: problem.place().to_owned(),
            kind: problem.kind(),
            message: problem.to_string(),
        }));
        findings.add(context.player.import(&collected.games).await?);
        let leagues = context.player.import_leagues(&collected).await?;
        // A ruling is kept even if its league has yet to come.
        let refusals: Option<Vec<_>> =
            leagues.remarks.iter().map(|it| it.problem.filter(|&kind| kind != "no-league")).collect();
        findings.add_remarks(leagues.remarks);
        let nothing_stored = refusals.filter(|_| findings.game_count() == 0).map(|refusals| {
            let too_long = collected.problems.iter().find(|problem| problem.is_past_limit());
            let kind = too_long.map_or(LogError::NotFound.kind(), |problem| problem.kind());
            match refusals.first() {
                Some(kind) => Failure::new(kind, "No text could be used, so nothing was stored."),
                None => Failure::new(kind, "No whole log was found, so nothing was stored."),
            }
        });
        findings.messages = collected.messages + records;
        Ok(Stored { findings, leagues: leagues.leagues, nothing_stored })
    }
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
