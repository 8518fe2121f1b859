use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;

use crate::cli::desk::{Desk, now};
use crate::cli::failure::Failure;
use crate::cli::input::{LOG_HELP, Pasted, load, write_file};
use crate::cli::output::Output;
use crate::cli::report::{self, Spelling};
use crate::log::hash;
use crate::notation::excerpt;
use crate::store::shown;
use crate::transport::reply::{Reply, fits_a_header};

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(help = LOG_HELP)]
    log: OsString,
    #[command(flatten)]
    spelling: Spelling,
    /// Write a reply that a mail program opens, as an .eml
    #[arg(long)]
    email: bool,
    /// Write the email to this file, not to standard output
    #[arg(long, value_name = "FILE", requires = "email")]
    out: Option<PathBuf>,
    /// The email's recipient [default: from the thread]
    #[arg(long, value_name = "ADDRESS", requires = "email")]
    to: Option<String>,
    /// The email's sender [default: from the thread]
    #[arg(long, value_name = "ADDRESS", requires = "email")]
    from: Option<String>,
}

pub fn run(arguments: Arguments, desk: &Desk, output: Output) -> Result<()> {
    if let Some(address) = arguments
        .to
        .iter()
        .chain(&arguments.from)
        .find(|address| !fits_a_header(address) || !address.contains('@'))
    {
        return Err(Failure::usage(format!(
            "\"{}\" is not a plain address, such as ann@example.org.",
            excerpt(address)
        ))
        .into());
    }
    let pasted = load(&arguments.log, desk, output)?;
    if !arguments.email {
        return arguments.spelling.print(&pasted.game.view(None), output);
    }
    let mail = email(&pasted, &arguments, desk)?;
    match &arguments.out {
        Some(path) => {
            write_file(path, &mail)?;
            output.report(
                || json!({"file": path.to_string_lossy()}),
                || format!("Wrote {}. Open it in your mail program, and send it.\n", shown(path)),
            )
        }
        None if output.json => {
            output.report(|| json!({"email": String::from_utf8_lossy(&mail)}), String::new)
        }
        None => output.print_bytes(&mail),
    }
}

fn email(pasted: &Pasted, arguments: &Arguments, desk: &Desk) -> Result<Vec<u8>> {
    let (game, log) = (&pasted.game, pasted.game.log());
    let stored = desk.store()?.game(&log.id())?.and_then(|stored| stored.thread);
    let thread = stored.into_iter().chain(pasted.thread.clone()).max_by_key(|thread| thread.entries);
    // The mail that holds this player's own entry went the other way.
    let me = desk.key_for(game)?.map(|key| key.public());
    let author =
        |entries: usize| entries.checked_sub(1).map_or(Some(log.header.creator), |last| log.author_of(last));
    let (mine, theirs) = match &thread {
        Some(thread) if author(thread.entries) == me => (thread.from.as_deref(), thread.to.as_deref()),
        Some(thread) => (thread.to.as_deref(), thread.from.as_deref()),
        None => (None, None),
    };
    let (view, text) = (game.view(None), arguments.spelling.text(game));
    let opening = match view.recent().last().filter(|record| record.number > 0) {
        Some(record) => report::record_lines(record, game.rules()),
        None => format!("Shall we play {}?\n", game.rules().title),
    };
    let notice = game.one_key_notice().map_or(String::new(), |notice| notice + "\n");
    let body = format!(
        "{opening}\n{}{notice}\nSave this mail, or copy the log below, and run: pbm show <file or log>\n\n{text}\n",
        report::board(&view, false)
    );
    let reply = Reply {
        subject: &format!("{} by mail (pbm game {})", game.rules().title, log.short_id()),
        body: &body,
        message_id: &format!(
            "{}@pbm.invalid",
            hex::encode(&hash("pbm1 mail", &[log.to_string().as_bytes()])[..16])
        ),
        date: now(),
        from: arguments.from.as_deref().or(mine),
        to: arguments.to.as_deref().or(theirs),
        thread: thread.as_ref(),
    };
    Ok(reply.to_eml()?)
}
