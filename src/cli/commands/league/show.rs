use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::facts::facts;
use super::finding::table_for;
use super::{LEAGUE_HELP, report};
use crate::cli::context::Context;
use crate::cli::destination::Destination;
use crate::cli::failure::Failure;
use crate::cli::source::is_standard_stream;
use crate::store::shown;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(help = LEAGUE_HELP)]
    league: OsString,
    /// Write one page to publish, with the table, every game and all the signed texts. - is standard output
    #[arg(long, value_name = "FILE.html")]
    out: Option<PathBuf>,
}

fn check_name(path: &Path, context: &Context) -> Result<(), Failure> {
    let is_html =
        path.extension().is_some_and(|end| ["html", "htm"].iter().any(|it| end.eq_ignore_ascii_case(it)));
    match is_standard_stream(path) {
        true if context.output.json => {
            Err(Failure::usage("--out - and --json both want standard output. Leave out one."))
        }
        false if !is_html => Err(Failure::usage("--out takes a file whose name ends in .html.")),
        _ => Ok(()),
    }
}

pub async fn run(arguments: Arguments, context: &Context) -> Result<()> {
    if let Some(path) = &arguments.out {
        check_name(path, context)?;
    }
    let table = table_for(&arguments.league, context).await?;
    let Some(path) = &arguments.out else {
        return context.output.report(|| facts(&table), || report::whole(&table));
    };
    let destination = Destination::checked(path, context)?;
    destination.write(context.player.published(&table).await?.as_bytes(), context.output)?;
    let wrote = |path| format!("Wrote {}\n", shown(path));
    context.output.report(|| facts(&table), || destination.path().map(wrote).unwrap_or_default())
}
