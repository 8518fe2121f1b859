mod files;
mod findings;
mod memory;

use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use files::{Entry, MailFile, entries_under};
pub use findings::Findings;
use findings::ProblemReport;
use memory::{Files, Memory};
use serde::Serialize;

use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::source::{Source, cannot_read, failed_in};
use crate::log::LogError;
use crate::notation::counted;
use crate::store::shown;
use crate::transport::{Collection, Fingerprint, Problem, decoded};

/// A game's record from a store is never longer.
const LONGEST_RECORD: u64 = 16 << 20;

#[derive(clap::Args)]
pub struct Arguments {
    /// .eml files, mbox files, Maildir folders, chat exports, or the files of games that you have put away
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
    has_lost_a_record: bool,
    /// Those that have been read to their end, now or in an earlier round.
    files: Files,
}

pub async fn run(arguments: Arguments, context: &Context) -> Result<()> {
    let mut import = Import::new(context);
    import.read_all(arguments.files.iter().flat_map(|root| entries_under(root)), &Files::new()).await;
    let Stored { mut findings, leagues, nothing_stored, drafts, .. } = import.store(|_| true).await?;
    if findings.failures.is_empty() {
        findings.failures.extend(nothing_stored);
    }
    let messages = findings.messages;
    let mut heading = format!(
        "Read {}, and found {}.",
        counted(messages, "message"),
        counted(findings.game_count(), "game")
    );
    if drafts > 0 {
        heading += &format!(" Left out {}, since a draft has not been sent.", counted(drafts, "draft"));
    }
    findings.print(&heading, Facts { messages, leagues }, context)
}

/// Stores the games and the leagues' texts that are new in a Maildir, a folder, an mbox or a mail. To find nothing is
/// no failure, and nothing goes to standard output.
pub async fn read_new(path: &Path, context: &Context) -> Result<Findings> {
    let mut import = Import::new(context);
    let memory = Memory::of(path, context).await;
    import.collection.pass_over(memory.files().values().flatten().copied());
    import.read_all(entries_under(path), memory.files()).await;
    let files = std::mem::take(&mut import.files);
    // Most mail has nothing to do with games, and its documents would fill each day's report.
    let Stored { findings, leagues, is_all_stored, .. } =
        import.store(|it| !it.is_other_kind_of_file()).await?;
    if is_all_stored {
        memory.keep(files, findings.games.iter().map(|game| game.id.clone()).chain(leagues), context).await;
    }
    Ok(findings)
}

struct Stored {
    findings: Findings,
    leagues: Vec<String>,
    /// Why nothing was stored, if that is so.
    nothing_stored: Option<Failure>,
    is_all_stored: bool,
    drafts: usize,
}

fn show_progress(text: &str) {
    if io::stderr().is_terminal() {
        let _ = write!(io::stderr(), "\r{text:30}\r");
    }
}

impl<'a> Import<'a> {
    fn new(context: &'a Context) -> Self {
        let collection = Collection::new(context.player.games());
        Self {
            context,
            collection,
            findings: Findings::default(),
            records: 0,
            has_lost_a_record: false,
            files: Files::new(),
        }
    }

    async fn read_all(&mut self, entries: impl Iterator<Item = Entry>, read_earlier: &Files) {
        let mut count = 0;
        for entry in entries {
            match entry {
                Entry::File(file) => {
                    let mails = match file.stamp.and_then(|stamp| read_earlier.get(&stamp)) {
                        Some(mails) => Ok(mails.clone()),
                        None => {
                            count += 1;
                            show_progress(&format!("Reading file {count}"));
                            self.read(&file).await
                        }
                    };
                    match mails {
                        Ok(mails) => self.files.extend(file.stamp.map(|stamp| (stamp, mails))),
                        Err(error) => self.findings.failures.push(Failure::of(error)),
                    }
                }
                Entry::BrokenLink(path) => self.findings.problems.push(ProblemReport {
                    place: shown(&path),
                    kind: "file",
                    message: "This is a link to a file or folder that does not exist.".to_owned(),
                }),
                Entry::Unreadable(path, cause) => {
                    self.findings.failures.push(Failure::of(cannot_read(&path, &cause)))
                }
            }
        }
        show_progress("");
    }

    /// Gives the mails of an mbox.
    async fn read(&mut self, MailFile { path, filing, .. }: &MailFile) -> Result<Vec<Fingerprint>> {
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
            self.has_lost_a_record |= !report.failures.is_empty();
            self.findings.add(report);
            return Ok(Vec::new());
        }
        drop(text);
        let whole = io::Cursor::new(start).chain(reader);
        self.collection.read_filed(&name, whole, length, *filing).map_err(|error| failed_in(path, error))
    }

    async fn store(self, is_worth_telling: impl Fn(&&Problem) -> bool) -> Result<Stored> {
        let Self { context, collection, mut findings, records, has_lost_a_record, .. } = self;
        let collected = collection.finish();
        findings.problems.extend(collected.problems.iter().filter(is_worth_telling).map(|problem| {
            ProblemReport {
                place: problem.place().to_owned(),
                kind: problem.kind(),
                message: problem.to_string(),
            }
        }));
        let report = context.player.import(&collected.games).await?;
        let leagues = context.player.import_leagues(&collected).await?;
        let is_all_stored = !has_lost_a_record
            && report.failures.is_empty()
            && leagues.remarks.iter().all(|it| it.problem != Some("file"));
        findings.add(report);
        // A ruling is kept even if its league has yet to come.
        let refusals: Option<Vec<_>> =
            leagues.remarks.iter().map(|it| it.problem.filter(|&kind| kind != "no-league")).collect();
        findings.add_remarks(leagues.remarks);
        let nothing_stored = refusals.filter(|_| findings.game_count() == 0).map(|refusals| {
            let too_long = collected.problems.iter().find(|problem| problem.is_past_limit());
            let kind = too_long.map_or(LogError::NotFound.kind(), |problem| problem.kind());
            match refusals.first() {
                Some(kind) => Failure::new(kind, "Nothing in this could be used, so nothing was stored."),
                None if collected.drafts > 0 => Failure::new(
                    kind,
                    "Only drafts hold a log, so nothing was stored. To import a draft, give its own file.",
                ),
                None => Failure::new(kind, "No whole log was found, so nothing was stored."),
            }
        });
        findings.messages = collected.messages + records;
        Ok(Stored {
            findings,
            leagues: leagues.leagues,
            nothing_stored,
            is_all_stored,
            drafts: collected.drafts,
        })
    }
}
