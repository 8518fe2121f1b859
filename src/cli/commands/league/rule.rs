use std::ffi::OsString;

use anyhow::Result;
use serde::Serialize;

use super::LEAGUE_HELP;
use super::finding::table_for;
use crate::cli::commands::contact::key_in;
use crate::cli::context::Context;
use crate::cli::sending::{Announcement, SendingFlags};
use crate::league::Decision;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(help = LEAGUE_HELP)]
    league: OsString,
    /// The pairing to decide
    #[arg(required_unless_present = "member", conflicts_with = "member", requires = "result")]
    number: Option<usize>,
    /// The member who wins it, or draw, or void
    #[arg(value_name = "NAME|draw|void")]
    result: Option<String>,
    /// The member who has lost their key. Import the league's mail first, so that the ruling knows their games
    #[arg(long, value_name = "NAME", requires = "key")]
    member: Option<String>,
    /// Their new public key, or their new sign-up
    #[arg(long, requires = "member")]
    key: Option<OsString>,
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
        (Some(member), Some(key), ..) => {
            Decision::NewKey { member: member.trim(), key: key_in(key, None, context).await? }
        }
        (.., Some(pairing), Some(result)) => Decision::Result { pairing, result: result.trim() },
        _ => unreachable!("the parser asks for a result or for a key"),
    };
    let sender = arguments.sending.sender(None, context).await?;
    let ruling = context.player.rule(&table, &decision).await?;
    context.output.advise(&format!("{}\nSend this to every member:", ruling.words));
    let announcement = Announcement {
        subject: format!("{}: ruling {}", table.name(), ruling.serial),
        words: format!(
            "{}\nTo add it to your table, open it in pbm, or run pbm import on this mail.",
            ruling.words
        ),
        text: ruling.text,
        recipients: Vec::new(),
    };
    sender.announce(&announcement, Facts { league: table.id(), serial: ruling.serial }, context).await
}
