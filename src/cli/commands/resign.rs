use std::ffi::OsString;

use anyhow::Result;

use crate::cli::context::Context;
use crate::cli::input::{LOG_HELP, load_to_sign};
use crate::cli::sending::SendingFlags;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(help = LOG_HELP)]
    log: OsString,
    #[command(flatten)]
    sending: SendingFlags,
}

pub async fn run(arguments: Arguments, context: &Context) -> Result<()> {
    let delivery = load_to_sign(&arguments.log, context).await?;
    let sender = arguments.sending.sender(Some(&delivery), context).await?;
    sender.hand_over(&context.player.resign(&delivery).await?, context).await
}
