use std::ffi::OsString;

use anyhow::Result;

use crate::cli::context::Context;
use crate::cli::input::{LOG_HELP, load};
use crate::cli::sending::SendingFlags;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(help = LOG_HELP)]
    log: OsString,
    #[command(flatten)]
    sending: SendingFlags,
}

pub async fn run(arguments: Arguments, context: &Context) -> Result<()> {
    let delivery = load(&arguments.log, context).await?;
    let sender = arguments.sending.sender(Some(&delivery), context).await?;
    let joined = context.player.join(&delivery).await?;
    if joined.must_send() {
        return sender.hand_over(&joined, context).await;
    }
    let heading = "The game is stored. It needs no join entry, so the log is unchanged:";
    sender.hand_over_saying(heading, &joined, context).await
}
