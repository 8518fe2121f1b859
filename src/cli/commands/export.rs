use std::ffi::OsString;

use anyhow::Result;

use crate::cli::announcing::announce;
use crate::cli::context::Context;
use crate::cli::input::{LOG_HELP, load, stored_id};
use crate::cli::leagues;
use crate::cli::listing::checked;
use crate::cli::mail::Enclosure;
use crate::cli::sending::SendingFlags;
use crate::player::OpenGame;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(value_name = "LOG", required_unless_present = "send", help = format!("{LOG_HELP}. Give several games with \
         one opponent to put them in one mail, or a league's name to print that \
         league. Leave it out with --send to send every turn that is not sent yet"))]
    logs: Vec<OsString>,
    #[command(flatten)]
    sending: SendingFlags,
}

pub async fn run(arguments: Arguments, context: &Context) -> Result<()> {
    if arguments.logs.is_empty() {
        return send_all(arguments.sending, context).await;
    }
    // Anyone can name a league, so a stored game of that name comes first.
    if let [word] = &arguments.logs[..]
        && !matches!(stored_id(word, context).await, Ok(Some(_)))
        && let Some(table) = leagues::named(word, context).await?
    {
        let sender = arguments.sending.sender(None, context).await?;
        return announce(&table, leagues::mention(&table), sender, context).await;
    }
    let mut deliveries = Vec::new();
    for log in &arguments.logs {
        deliveries.push(load(log, context).await?);
    }
    let sender = arguments.sending.sender(None, context).await?;
    let mut games = Vec::new();
    for delivery in &deliveries {
        let opened = context.player.open_to_send(delivery).await?;
        context.tell(opened.notices());
        if let Some(advice) = about_own_request(&opened) {
            context.output.advise(&advice);
        }
        games.push(opened);
    }
    let enclosures =
        games.iter().zip(&deliveries).map(|(game, given)| Enclosure { game, given: Some(given) });
    sender.export(&enclosures.collect::<Vec<_>>(), context).await
}

async fn send_all(sending: SendingFlags, context: &Context) -> Result<()> {
    let sender = sending.sender(None, context).await?;
    sender.refuse_named_recipient()?;
    let unsent = context.player.unsent_in(&checked(context.player.list().await?, context)).await?;
    let enclosures: Vec<_> = unsent.iter().map(|game| Enclosure { game, given: None }).collect();
    sender.export_each(&enclosures, context).await
}

/// A game's id stands for its old branch until the opponent agrees, which is not what the asker may mean to send.
fn about_own_request(opened: &OpenGame) -> Option<String> {
    let takeback = opened.takeback().filter(|takeback| takeback.is_mine)?;
    let log = opened.game().log();
    let is_the_request = takeback.request.log().head() == log.head();
    (!is_the_request).then(|| {
        format!(
            "This log does not hold your request to take back turn {}. To print the request again: pbm takeback {} {}",
            takeback.turn,
            log.short_id(),
            takeback.new
        )
    })
}
