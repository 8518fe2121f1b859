use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;
use clap::builder::Resettable;

use super::facts::facts;
use super::finding::table_for;
use super::mail_flags::MailFlagsView;
use super::{LEAGUE_HELP, report};
use crate::cli::context::Context;
use crate::cli::destination::Destination;
use crate::cli::failure::Failure;
use crate::cli::leagues::mention;
use crate::cli::sending::{Announcement, SendingFlags};
use crate::cli::source::is_standard_stream;
use crate::league::Table;
use crate::store::shown;

const OUT_HELP: &str = "Write to this file. A .html is one page to publish, with the table, every game and the signed messages that \
     prove them. A .csv is the table. With --email it is the mail. - is standard output";

#[derive(clap::Args)]
#[command(mut_arg("out", |out| out.requires(Resettable::Reset).help(OUT_HELP).help_heading(None)))]
#[command(mut_arg("link", |link| link.requires("by_mail")))]
pub struct Arguments {
    #[arg(help = LEAGUE_HELP)]
    league: OsString,
    /// The table for a spreadsheet, or the page to publish [default: by the ending of --out]
    #[arg(long, conflicts_with = "by_mail")]
    format: Option<Format>,
    #[command(flatten)]
    flags: MailFlagsView,
    #[command(flatten)]
    sending: SendingFlags,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Csv,
    Html,
}

fn format_for(path: &Path, asked: Option<Format>, context: &Context) -> Result<Format, Failure> {
    let ending = path.extension().map(|end| end.to_string_lossy().to_lowercase());
    match (asked, ending.as_deref()) {
        _ if is_standard_stream(path) && context.output.json => {
            Err(Failure::usage("--json also wants standard output. Leave it out, or name a file with --out."))
        }
        (Some(format), _) => Ok(format),
        (None, Some("csv")) => Ok(Format::Csv),
        (None, Some("html" | "htm")) => Ok(Format::Html),
        (None, _) if is_standard_stream(path) => Ok(Format::Html),
        (None, _) => Err(Failure::usage("--out takes a file whose name ends in .html or .csv.")),
    }
}

pub async fn run(arguments: Arguments, context: &Context) -> Result<()> {
    let Arguments { league, format, flags, sending } = arguments;
    if flags.is_mail {
        return mail(&table_for(&league, context).await?, sending, context).await;
    }
    let Some(path) = flags.out.or(format.map(|_| "-".into())) else {
        let table = table_for(&league, context).await?;
        return context.output.report(|| facts(&table), || report::whole(&table));
    };
    let format = format_for(&path, format, context)?;
    let table = table_for(&league, context).await?;
    let destination = Destination::checked(&path, context)?;
    let bytes = match format {
        Format::Csv => table.csv(),
        Format::Html => context.player.published(&table).await?.into_bytes(),
    };
    destination.write(&bytes, context.output)?;
    let wrote = |path| format!("Wrote {}\n", shown(path));
    context.output.report(|| facts(&table), || destination.path().map(wrote).unwrap_or_default())
}

async fn mail(table: &Table, sending: SendingFlags, context: &Context) -> Result<()> {
    let announcement = Announcement {
        subject: format!(
            "{}: the {}",
            table.name(),
            if table.is_over() { "final table" } else { "table so far" }
        ),
        words: report::for_members(table) + "\nThis is the league with all its rulings, to open in pbm:",
        text: table.text(),
        recipients: table.recipients(context.contacts()),
    };
    sending.sender(None, context).await?.announce(&announcement, mention(table), context).await
}
