use anyhow::Result;
use serde::Serialize;

use super::facts::{LeagueFacts, facts};
use super::mail_flags::MailFlagsView;
use crate::cli::announcing::{announce, members_of};
use crate::cli::commands::new::parse_option;
use crate::cli::context::{Context, Message, notice_facts};
use crate::cli::sending::SendingFlags;
use crate::league::Plan;

#[derive(clap::Args)]
pub struct Arguments {
    /// What to call the league
    #[arg(id = "title", value_name = "NAME")]
    name: String,
    /// Such as draughtagons2; pbm rules lists them all
    #[arg(long)]
    game: String,
    /// The members, by their names in your contacts. Each is listed under the name in their sign-up. To play too, give your own name
    #[arg(long, value_name = "NAME,NAME", required = true)]
    players: Vec<String>,
    /// How many days a turn may take before it is marked overdue
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..))]
    days: u8,
    /// Have each pair play both sides
    #[arg(long)]
    double: bool,
    /// Set one of the game's options; pbm rules <game> lists them
    #[arg(short, long = "option", value_name = "KEY=VALUE")]
    options: Vec<String>,
    #[command(flatten)]
    flags: MailFlagsView,
    #[command(flatten)]
    sending: SendingFlags,
}

#[derive(Serialize)]
struct Facts<'a> {
    #[serde(flatten)]
    league: LeagueFacts<'a>,
    notices: Vec<Message>,
}

pub async fn run(arguments: Arguments, context: &Context) -> Result<()> {
    let rules = context.rules_named(&arguments.game)?;
    let members = context.player.members_listed_in(&arguments.players).await?;
    let plan = Plan {
        name: arguments.name.trim().to_owned(),
        rules,
        options: arguments
            .options
            .iter()
            .map(|option| parse_option(option, rules))
            .collect::<Result<_, _>>()?,
        members,
        is_double: arguments.double,
        days: arguments.days,
    };
    let sender = arguments.sending.sender(None, context).await?;
    let (id, key_made) = context.player.found_league(&plan).await?;
    context.tell(&key_made);
    let leagues = context.player.leagues().await?;
    let table = leagues.find(&id)?;
    if let Some(address) = &arguments.flags.only_recipient {
        context.player.note_league_sent_to(table, address).await?;
    }
    let facts = Facts { league: facts(table), notices: notice_facts(&key_made) };
    let heading = format!("{}: {}.\n{}", table.name(), table.terms(), members_of(table));
    context.output.advise(&format!("{heading}\nSend this to every member:"));
    announce(table, facts, sender, context).await
}
