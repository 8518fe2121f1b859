use std::ffi::OsString;

use anyhow::Result;

use crate::cli::context::Context;
use crate::cli::input::{LOG_HELP, load_to_sign};
use crate::cli::sending::SendingFlags;
use crate::player::PlayerError;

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
    let resigned = context.player.resign(&delivery).await;
    if let Err(PlayerError::SeatOpen { .. }) = resigned {
        // The way out is to forget the game, which takes a stored one.
        context.player.open(&delivery).await?;
    }
    sender.hand_over(&resigned?, context).await
}
