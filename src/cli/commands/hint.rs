use std::ffi::OsString;

use anyhow::Result;
use serde::Serialize;

use super::show::my_view_after;
use crate::bot::Role;
use crate::cli::context::Context;
use crate::cli::input::{LOG_HELP, open};
use crate::cli::report::Style;
use crate::cli::thinking::ThinkingFlags;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(help = LOG_HELP)]
    log: OsString,
    /// Advise on the game as it stood after this many turns
    #[arg(long, value_name = "N")]
    at: Option<usize>,
    #[command(flatten)]
    thinking: ThinkingFlags,
}

#[derive(Serialize)]
struct Facts<'a> {
    r#move: &'a str,
    side: Option<&'static str>,
}

pub async fn run(arguments: Arguments, context: &Context) -> Result<()> {
    let opened = open(&arguments.log, context).await?;
    let view = my_view_after(arguments.at, &opened)?;
    let entry = context.player.bots_choice(&view, arguments.thinking.into(), Role::Adviser)?.to_string();
    let side = view.awaits().map(|(_, side)| opened.game().rules().side_name(side));
    let words = Style::for_stream(&std::io::stdout()).spell(&entry, view.position());
    context.output.report(|| Facts { r#move: &entry, side }, || format!("{words}\n"))
}
