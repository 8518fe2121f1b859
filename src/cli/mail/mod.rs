//! Writing a mail: the flags that ask for one, whom it goes to, what it says, and its form.

mod addressing;
mod body;
mod letter;

use std::path::PathBuf;

use addressing::Addresses;
pub use addressing::Enclosure;
use anyhow::Result;
use body::MailBody;
use letter::Heading;
use serde::Serialize;

use super::advice::log_argument;
use super::context::Context;
use super::destination::Destination;
use super::failure::Failure;
use super::remedy;
use super::spelling::Spelling;
use crate::player::OpenGame;
use crate::referee::Awaits;
use crate::store::shown;
use crate::transport::{holds_part_of_a_log, page_address};

/// Mailman holds a larger mail for moderation, unless a list is set up otherwise.
const LIST_LIMIT: usize = 40_000;
/// What a mail may have as it is written. Servers add headers on its way, and a list adds a footer.
const MAIL_BUDGET: usize = 36_000;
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

#[derive(Serialize)]
struct MailFacts<'a, T> {
    #[serde(flatten)]
    facts: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    email: Option<String>,
    mailto: &'a str,
    from: &'a Option<String>,
    to: &'a Option<String>,
    cc: &'a [String],
    subject: String,
}

impl MailFlags {
    /// Checks the flags. `None` if they ask for no mail.
    pub async fn outbox(self, context: &Context) -> Result<Option<Outbox>> {
        if !self.email && !self.mailto {
            return Ok(None);
        }
        let addresses = Addresses { from: self.from, to: self.to, cc: self.cc, ..Addresses::default() };
        addresses.check()?;
        let note = self.note.unwrap_or_default();
        if context.player.without_known_keys(&note, &note).await != note {
            return Err(
                Failure::usage("The note holds a private key, which must never be sent to anyone.").into()
            );
        }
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
    /// Writes one mail with all these games. It links to the web page at `page`, or else at the stored address. `facts`
    /// are the command's own keys.
    pub async fn write(
        &self,
        games: &[Enclosure<'_>],
        spelling: Spelling,
        page: Option<&str>,
        facts: impl Serialize,
        context: &Context,
    ) -> Result<()> {
        let output = context.output;
        let heading = addressing::heading(games, &self.addresses, context).await?;
        let stored_page = stored_page(context).await;
        let page = page.or(stored_page.as_deref());
        let name = context.player.own_name().await.unwrap_or_default();
        let sender = name.as_deref().or(heading.from.as_deref());
        let body = MailBody { note: &self.note, games, spelling, page, sender };
        for game in games.iter().map(|it| it.game).filter(|game| game.lacks_my_move()) {
            output.warn(&not_moved_yet(game, " --email"));
        }
        if page.is_none() && body.invites() {
            output.advise(
                "To answer this mail your friend needs pbm, or a link to its web page. To put one in every mail: \
                 pbm id --page ADDRESS",
            );
        }
        let eml = || {
            let text = body.with_boards();
            let room = MAIL_BUDGET.saturating_sub(heading.to_eml(&text, &[]).len());
            Ok(heading.to_eml(&text, &body.pictures(room)?))
        };
        self.post(&heading, eml, &mailto_link(&heading, body), facts, context)
    }

    /// Writes a mail that holds no game, and answers none. It goes to the `recipients`, unless `--to` names another.
    pub fn write_text(
        &self,
        subject: &str,
        text: &str,
        recipients: &[String],
        facts: impl Serialize,
        context: &Context,
    ) -> Result<()> {
        let mut addresses = self.addresses.clone();
        if let (None, [first, others @ ..]) = (&addresses.to, recipients) {
            addresses.to = Some(first.clone());
            addresses.cc.extend_from_slice(others);
            addresses.check()?;
        }
        let heading = addressing::fresh_heading(subject.to_owned(), &addresses)?;
        let body = format!("{}\n\n{text}\n", self.note).trim_start().to_owned();
        self.post(&heading, || Ok(heading.to_eml(&body, &[])), &heading.to_mailto(&body), facts, context)
    }

    /// Gives the player the `.eml`, the link or both, as the flags ask.
    fn post(
        &self,
        heading: &Heading,
        eml: impl FnOnce() -> Result<String>,
        mailto: &str,
        facts: impl Serialize,
        context: &Context,
    ) -> Result<()> {
        let output = context.output;
        let Heading { from, to, cc, .. } = heading;
        let mut facts =
            MailFacts { facts, file: None, email: None, mailto, from, to, cc, subject: heading.subject() };
        let mut printed = String::new();
        if let Some(destination) = &self.destination {
            let mail = eml()?;
            match destination.path() {
                Some(path) => {
                    destination.write(mail.as_bytes(), output)?;
                    facts.file = Some(path.to_string_lossy().into());
                    printed = wrote(&shown(path), heading);
                }
                None if output.json => facts.email = Some(mail.clone()),
                None => destination.write(mail.as_bytes(), output)?,
            }
            tell_of_eml(heading, mail.len(), context);
        }
        if self.prints_mailto {
            output.advise(&(printed + "Open this link, and send the mail:"));
            printed = format!("{mailto}\n");
        }
        self.warn(heading, mailto, context);
        output.report(|| facts, || printed)
    }

    fn warn(&self, heading: &Heading, mailto: &str, context: &Context) {
        let output = context.output;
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

/// The address of the web page that every mail links to. A mail is good without it.
pub async fn stored_page(context: &Context) -> Option<String> {
    let settings = context.player.settings().await;
    let page = settings.inspect_err(|error| context.output.warn(&remedy::for_error(error))).ok()?.page?;
    page_address(&page).ok()
}

fn tell_of_eml(heading: &Heading, length: usize, context: &Context) {
    let output = context.output;
    if heading.from.is_none() {
        let text = "The mail has no From, since pbm does not know your address for sure. Your mail program may fill it \
                    in. Or give --from ADDRESS, or for good: pbm contact NAME <your key> --email ADDRESS";
        // A list takes mail only from its members.
        if heading.list.is_some() { output.warn(text) } else { output.advise(text) }
    }
    if heading.list.is_some() && length > LIST_LIMIT {
        output.warn(&format!(
            "The mail has {} KB, and a list may hold back one of more than 40. Send one game at a time, or use --mailto.",
            length.div_ceil(1000)
        ));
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
