use std::ffi::OsString;

use anyhow::Result;

use crate::cli::context::Context;
use crate::cli::input::{LOG_HELP, load};
use crate::cli::sending::SendingFlags;
use crate::cli::thinking::ThinkingFlags;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(help = LOG_HELP)]
    log: OsString,
    #[command(flatten)]
    sending: SendingFlags,
    #[command(flatten)]
    thinking: ThinkingFlags,
}

pub async fn run(arguments: Arguments, context: &Context) -> Result<()> {
    let delivery = load(&arguments.log, context).await?;
    let sender = arguments.sending.sender(Some(&delivery), context).await?;
    let rematch = context.player.rematch(&delivery, arguments.thinking.into()).await?;
    if rematch.is_repeat() {
        return sender
            .hand_over_saying("That game has been started already. Its log:", &rematch, context)
            .await;
    }
    sender.hand_over(&rematch, context).await
}
