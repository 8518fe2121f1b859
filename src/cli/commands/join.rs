use std::ffi::OsString;

use anyhow::Result;

use crate::cli::context::Context;
use crate::cli::input::{LOG_HELP, load};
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
    let delivery = load(&arguments.log, context).await?;
    let sender = arguments.sending.sender(Some(&delivery), context).await?;
    let joined = match context.player.follow(&delivery).await {
        Err(PlayerError::NothingToFollow) => context.player.join(&delivery).await?,
        followed => {
            let heading = "The game goes on from the move that your friend has answered:";
            return sender.hand_over_saying(heading, &followed?, context).await;
        }
    };
    if joined.must_send() {
        return sender.hand_over(&joined, context).await;
    }
    let heading = "The game is on your list. Your first move accepts the invitation, so there is nothing to send yet. The log \
         is unchanged:";
    sender.hand_over_saying(heading, &joined, context).await
}
