//! The flags that ask for a mail, and writing it.

mod body;

use std::path::PathBuf;

use anyhow::Result;
use body::MailBody;
use serde_json::{Value, json};

use super::advice::log_argument;
use super::context::Context;
use super::destination::Destination;
use super::failure::Failure;
use super::sending::Spelling;
use crate::player::OpenGame;
use crate::player::mail::{Addresses, Enclosure, MailError};
use crate::referee::Awaits;
use crate::store::shown;
use crate::transport::holds_part_of_a_log;
use crate::transport::letter::Heading;

/// Some mail programs cut a `mailto:` link that is longer.
const MAILTO_LIMIT: usize = 2000;

#[derive(clap::Args)]
#[command(next_help_heading = "Sending by mail", group = clap::ArgGroup::new("by_mail").multiple(true))]
pub struct MailFlags {
    /// Write a mail that is ready to send, as an .eml
    #[arg(long, group = "by_mail")]
    email: bool,
    /// Print a mailto: link to the mail, for web mail and Apple Mail
    #[arg(long, group = "by_mail")]
    mailto: bool,
    /// Write the .eml to this file, not to standard output
    #[arg(long, value_name = "FILE", requires = "email")]
    out: Option<PathBuf>,
    /// Your own words at the top of the mail. They are not signed
    #[arg(long, value_name = "TEXT", requires = "by_mail", allow_hyphen_values = true)]
    note: Option<String>,
    /// The mail's recipient [default: your opponent's address in your contacts, or in the thread]
    #[arg(long, value_name = "ADDRESS", requires = "by_mail")]
    to: Option<String>,
    /// Send a copy here too, beside those of the thread
    #[arg(long, value_name = "ADDRESS", requires = "by_mail")]
    cc: Vec<String>,
    /// The mail's sender [default: from the thread]
    #[arg(long, value_name = "ADDRESS", requires = "by_mail")]
    from: Option<String>,
}

/// Where a mail goes, and what the player has said about it.
pub struct Outbox {
    addresses: Addresses,
    note: String,
    /// Of the `.eml`. `None` if only the link is wanted.
    destination: Option<Destination>,
    prints_mailto: bool,
}

fn failure(error: MailError) -> Failure {
    match error {
        MailError::Player(error) => Failure::of_player(&error),
        other => Failure::usage(other.to_string()),
    }
}

impl MailFlags {
    /// Checks the flags. `None` if they ask for no mail.
    pub async fn outbox(self, context: &Context) -> Result<Option<Outbox>> {
        if !self.email && !self.mailto {
            return Ok(None);
        }
        let addresses = Addresses { from: self.from, to: self.to, cc: self.cc };
        addresses.check()?;
        let note = self.note.unwrap_or_default();
        context.player.check_note(&note).await.map_err(failure)?;
        let file = self.out.map(|path| Destination::checked(&path, context)).transpose()?;
        let destination = file.or((!self.mailto).then_some(Destination::StandardOutput));
        if self.mailto && matches!(destination, Some(Destination::StandardOutput)) {
            return Err(
                Failure::usage("--out - and --mailto both want standard output. Leave out one.").into()
            );
        }
        Ok(Some(Outbox { addresses, note, destination, prints_mailto: self.mailto }))
    }
}

impl Outbox {
    /// Writes one mail with all these games. `page` is the address of the web page, if the mail is to link to it.
    /// `facts` are the command's own keys.
    pub async fn write(
        &self,
        games: &[Enclosure<'_>],
        spelling: Spelling,
        page: Option<&str>,
        mut facts: Value,
        context: &Context,
    ) -> Result<()> {
        let output = context.output;
        let heading =
            context.player.heading(games, &self.addresses, context.contacts()).await.map_err(failure)?;
        let body = MailBody { note: &self.note, games, spelling, page };
        let mailto = mailto_link(&heading, body);
        let mut printed = String::new();
        if let Some(destination) = &self.destination {
            let mail = heading.to_eml(&body.with_boards(), &body.pictures()?);
            match destination.path() {
                Some(path) => {
                    destination.write(mail.as_bytes(), output)?;
                    facts["file"] = json!(path.to_string_lossy());
                    printed = wrote(&shown(path), &heading);
                }
                None if output.json => facts["email"] = json!(mail),
                None => destination.write(mail.as_bytes(), output)?,
            }
        }
        if self.prints_mailto {
            output.advise(&(printed + "Open this link, and send the mail:"));
            printed = format!("{mailto}\n");
        }
        self.warn(&heading, games, &mailto, context);
        facts["mailto"] = json!(mailto);
        facts["to"] = json!(heading.to);
        facts["cc"] = json!(heading.cc);
        facts["subject"] = json!(heading.subject());
        output.report(|| facts, || printed)
    }

    fn warn(&self, heading: &Heading, games: &[Enclosure], mailto: &str, context: &Context) {
        let output = context.output;
        for game in games.iter().map(|it| it.game).filter(|game| game.lacks_my_move()) {
            output.warn(&not_moved_yet(game, " --email"));
        }
        if heading.to.is_none() {
            output.warn(
                "The mail has no recipient yet. Give one with --to ADDRESS, or for good with: \
                 pbm contact NAME <log> --email ADDRESS",
            );
        }
        if holds_part_of_a_log(self.note.as_bytes()) {
            output.warn("The note holds what looks like a log, so your opponent may need pbm import to read the mail.");
        }
        if self.prints_mailto && mailto.len() > MAILTO_LIMIT {
            output.warn(&format!(
                "The link has {} characters, and some mail programs take only 2,000. See that the mail ends with the log.",
                mailto.len()
            ));
        }
    }
}

/// The warning for a game that is about to be sent while it waits for the sender. `flags` end the advised command.
pub fn not_moved_yet(game: &OpenGame, flags: &str) -> String {
    let log = log_argument(game);
    let command = match game.due() {
        Some(Awaits::Join) => format!("join {log}"),
        Some(Awaits::Reveal) => format!("apply {log} reveal"),
        _ => format!("apply {log} <move>"),
    };
    let id = game.game().log().short_id();
    format!(
        "You have not moved yet in game {id}: it is your turn. To move before you send it: pbm {command}{flags}"
    )
}

fn wrote(file: &str, heading: &Heading) -> String {
    let to = heading.to.as_ref().map(|to| format!(", to {to}")).unwrap_or_default();
    let copies = if heading.cc.is_empty() {
        String::new()
    } else {
        format!(", with a copy to {}", heading.cc.join(", "))
    };
    format!("Wrote {file}{to}{copies}. Open it in your mail program, and send it.\n")
}

/// Escaping makes a readable log half as long again, so it is packed sooner than elsewhere.
fn mailto_link(heading: &Heading, body: MailBody) -> String {
    let link = heading.to_mailto(&body.without_boards());
    if link.len() <= MAILTO_LIMIT {
        return link;
    }
    heading.to_mailto(&MailBody { spelling: body.spelling.packed_unless_chosen(), ..body }.without_boards())
}
