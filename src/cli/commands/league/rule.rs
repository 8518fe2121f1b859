use std::ffi::OsString;

use anyhow::Result;
use serde::Serialize;

use super::LEAGUE_HELP;
use super::finding::table_for;
use crate::cli::commands::contact::key_in;
use crate::cli::context::Context;
use crate::cli::report::WIDTH;
use crate::cli::sending::{Announcement, SendingFlags};
use crate::league::Decision;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(help = LEAGUE_HELP)]
    league: OsString,
    /// The pairing to decide
    #[arg(required_unless_present = "member", conflicts_with = "member", requires = "result")]
    number: Option<usize>,
    /// The result: the winner's name, draw or void. Or played, which lifts a ruling so that the game counts again
    #[arg(value_name = "NAME|draw|void|played")]
    result: Option<String>,
    /// The member who has a new key, withdraws or is added. Import the league's mail first, so that the ruling knows their games
    #[arg(long, value_name = "NAME", requires = "change")]
    member: Option<String>,
    /// Their public key, or their sign-up
    #[arg(long, requires = "member", group = "change")]
    key: Option<OsString>,
    /// The member leaves. If they have finished half of their games, their opponents win the rest. If not, all of their
    /// games are void
    #[arg(long, requires = "member", group = "change")]
    withdraw: bool,
    /// The member joins, and gets a new pairing against each other member
    #[arg(long, requires = "key", conflicts_with = "withdraw")]
    add: bool,
    #[command(flatten)]
    sending: SendingFlags,
}

#[derive(Serialize)]
struct Facts {
    league: String,
    serial: u32,
}

pub async fn run(arguments: Arguments, context: &Context) -> Result<()> {
    let table = table_for(&arguments.league, context).await?;
    let decision = match (&arguments.member, &arguments.key, arguments.number, &arguments.result) {
        (Some(member), None, ..) => Decision::Withdraw { member: member.trim() },
        (Some(member), Some(key), ..) if arguments.add => {
            Decision::Add(context.player.member_with(key_in(key, None, context).await?, member.trim()).await?)
        }
        (Some(member), Some(key), ..) => {
            Decision::NewKey { member: member.trim(), key: key_in(key, None, context).await? }
        }
        (.., Some(pairing), Some(result)) => Decision::Result { pairing, result: result.trim() },
        _ => unreachable!("the parser asks for a result or for a member"),
    };
    let sender = arguments.sending.sender(None, context).await?;
    let ruling = context.player.rule(&table, &decision).await?;
    let mut words = ruling.words;
    if ruling.needs_this_release {
        words += "\npbm 1.2.0 leaves this ruling out, so anyone who has that must update pbm to see the whole table.";
    }
    // A new member has none of the earlier texts.
    let leagues = context.player.leagues().await?;
    let table = leagues.find(&table.id())?;
    let text = if arguments.add { table.text() } else { ruling.text };
    context.output.advise(&format!("{}\nSend this to every member:", textwrap::fill(&words, WIDTH)));
    let announcement = Announcement {
        subject: format!("{}: ruling {}", table.name(), ruling.serial),
        words: format!("{words}\nTo add it to your table, open it in pbm, or run pbm import on this mail."),
        text,
        recipients: table.recipients(context.contacts()),
    };
    sender.announce(&announcement, Facts { league: table.id(), serial: ruling.serial }, context).await
}
