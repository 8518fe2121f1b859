use std::ffi::OsString;

use anyhow::Result;

use crate::cli::context::Context;
use crate::cli::input::{LOG_HELP, load_to_sign};
use crate::cli::sending::SendingFlags;
use crate::player::MoveSource;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(help = LOG_HELP)]
    log: OsString,
    /// The move that you would like in place of your last
    #[arg(value_name = "MOVE", required_unless_present = "agree", conflicts_with = "agree")]
    orders: Vec<String>,
    /// Agree to your opponent's take-back request. To refuse, just play on
    #[arg(long)]
    agree: bool,
    #[command(flatten)]
    sending: SendingFlags,
}

pub async fn run(arguments: Arguments, context: &Context) -> Result<()> {
    let delivery = load_to_sign(&arguments.log, context).await?;
    let sender = arguments.sending.sender(Some(&delivery), context).await?;
    if arguments.agree {
        return sender.hand_over(&context.player.agree_takeback(&delivery).await?, context).await;
    }
    let signed = context.player.take_back(&delivery, &MoveSource::Typed(arguments.orders.join(" "))).await?;
    if signed.takeback().is_none() {
        return sender.hand_over(&signed, context).await;
    }
    sender.hand_over_saying("Send this request to your friend, who decides:", &signed, context).await
}
