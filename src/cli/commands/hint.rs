use std::ffi::OsString;

use anyhow::Result;
use serde_json::json;

use crate::cli::context::Context;
use crate::cli::input::{LOG_HELP, open};
use crate::cli::thinking::ThinkingFlags;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(help = LOG_HELP)]
    log: OsString,
    #[command(flatten)]
    thinking: ThinkingFlags,
}

pub async fn run(arguments: Arguments, context: &Context) -> Result<()> {
    let opened = open(&arguments.log, context).await?;
    let entry = context.player.hint(&opened, arguments.thinking.into())?.to_string();
    let side = opened.view().awaits().map(|(_, side)| opened.game().rules().side_name(side));
    context.output.report(|| json!({"move": entry, "side": side}), || format!("{entry}\n"))
}
