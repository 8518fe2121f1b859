use std::ffi::OsString;

use anyhow::Result;
use serde_json::json;

use crate::cli::desk::Desk;
use crate::cli::input::{LOG_HELP, load};
use crate::cli::output::Output;
use crate::cli::thinking::Thinking;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(help = LOG_HELP)]
    log: OsString,
    #[command(flatten)]
    thinking: Thinking,
}

pub fn run(arguments: Arguments, desk: &Desk, output: Output) -> Result<()> {
    let pasted = load(&arguments.log, desk, output)?;
    let (key, warnings) = desk.look(&pasted)?;
    output.warn_all(&warnings);
    let view = pasted.game.view(key.as_ref());
    let entry = arguments.thinking.choose(&view)?;
    let side = view.awaits().map(|(_, side)| pasted.game.rules().side_name(side));
    output.report(|| json!({"move": entry, "side": side}), || format!("{entry}\n"))
}
