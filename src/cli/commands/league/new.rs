use anyhow::Result;
use serde::Serialize;

use super::facts::{LeagueFacts, facts};
use crate::cli::commands::new::parse_option;
use crate::cli::context::{Context, Message, notice_facts};
use crate::cli::failure::Failure;
use crate::cli::leagues::announce;
use crate::cli::sending::SendingFlags;
use crate::league::{Member, Plan};
use crate::notation::excerpt;

#[derive(clap::Args)]
pub struct Arguments {
    /// What to call the league
    #[arg(id = "title", value_name = "NAME")]
    name: String,
    /// Such as draughtagons2; pbm rules lists them all
    #[arg(long)]
    game: String,
    /// The members, by their names in your contacts. To play too, give your own name
    #[arg(long, value_name = "NAME,NAME", required = true, value_delimiter = ',')]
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
    let mut members = Vec::new();
    for name in &arguments.players {
        members.push(member_called(name.trim(), context).await?);
    }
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
    let facts = Facts { league: facts(table), notices: notice_facts(&key_made) };
    context.output.advise(&format!("{}: {}.\nSend this to every member:", table.name(), table.terms()));
    announce(table, facts, sender, context).await
}

async fn member_called(name: &str, context: &Context) -> Result<Member> {
    let player = &context.player;
    let is_meant = |known: &String| known.to_lowercase() == name.to_lowercase();
    let contact = player.contacts().await?.all().into_iter().find(|contact| is_meant(&contact.name));
    let own_name = player.own_name().await?.filter(is_meant);
    match (contact, own_name) {
        (Some(contact), _) => Ok(Member { name: contact.name, key: contact.key }),
        (None, Some(name)) => Ok(Member { name, key: player.own_key().await?.0 }),
        (None, None) => Err(Failure::usage(format!(
            "There is no contact \"{}\". Ask for their sign-up, which pbm id --name NAME prints, and give it to \
             pbm contact.\nIf it is you, first run that yourself.",
            excerpt(name)
        ))
        .into()),
    }
}
