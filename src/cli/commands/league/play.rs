use std::ffi::OsString;

use anyhow::Result;
use serde::Serialize;

use super::facts::{ToDo, task_facts};
use super::finding::table_for;
use super::{LEAGUE_HELP, report};
use crate::cli::context::Context;
use crate::cli::sending::SendingFlags;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(help = LEAGUE_HELP)]
    league: OsString,
    /// The number of the pairing. If its game has started already, pbm prints that game
    number: Option<usize>,
    #[command(flatten)]
    sending: SendingFlags,
}

#[derive(Serialize)]
struct Facts<'a> {
    id: String,
    name: &'a str,
    to_do: Vec<ToDo>,
}

pub async fn run(arguments: Arguments, context: &Context) -> Result<()> {
    let table = table_for(&arguments.league, context).await?;
    let Some(number) = arguments.number else {
        let facts = || Facts { id: table.id(), name: table.name(), to_do: task_facts(&table) };
        return context.output.report(facts, || report::tasks(&table));
    };
    let sender = arguments.sending.sender(None, context).await?;
    let game = context.player.play_pairing(&table.id(), number).await?;
    let row = table.row(number)?;
    // Once a mail has come, or the player has named a recipient, that decides.
    let is_unaddressed = game.thread().is_none() && context.player.recipient(&game).await?.is_none();
    if let Some(address) = table.recipient_of(row, context.contacts()).filter(|_| is_unaddressed) {
        context.player.remember_recipient(&game, address).await?;
    }
    if row.game().is_none() {
        return sender.hand_over(&game, context).await;
    }
    sender
        .hand_over_saying(
            "This pairing's game has started already. Your newest log of it is:",
            &game,
            context,
        )
        .await
}
