//! Writing a mail: the flags that ask for one, whom it goes to, what it says, and its form.

mod addressing;
mod body;
mod flags;
mod letter;
mod sendmail;

use std::cell::OnceCell;

use addressing::Addresses;
pub use addressing::Enclosure;
use anyhow::Result;
use body::MailBody;
pub use flags::MailFlags;
use letter::Heading;
pub use sendmail::{Sendmail, turn_to_send};
use serde::Serialize;

use super::advice::log_argument;
use super::context::Context;
use super::destination::Destination;
use super::failure::Failure;
use super::remedy;
use super::spelling::Spelling;
use crate::log::PublicKey;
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

/// Where a mail goes, and what the player has said about it.
pub struct Outbox {
    addresses: Addresses,
    /// Whom `--to` stands for. Another opponent's game never goes there.
    addressee: OnceCell<Addressee>,
    note: String,
    has_pictures: bool,
    route: Route,
}

enum Route {
    /// pbm has the mail sent.
    Program(Sendmail),
    /// The player gets the `.eml`, the link or both.
    Player { destination: Option<Destination>, prints_mailto: bool },
}

/// Whom a game's mail is for. Two open invitations may well be for two people.
#[derive(PartialEq, Eq)]
pub enum Addressee {
    Key(PublicKey),
    GuestOf(String),
}

impl Addressee {
    pub fn of(game: &OpenGame) -> Self {
        game.correspondent().map_or_else(|| Self::GuestOf(game.game().log().id()), Self::Key)
    }
}

/// A mail that has been made, and has not left pbm.
pub struct Mail {
    heading: Heading,
    /// Empty if only the link is wanted.
    eml: String,
    mailto: String,
}

impl Mail {
    /// ", to A, with a copy to B", as far as it has them.
    pub fn to_whom(&self) -> String {
        let (addressees, cc) = (self.heading.addressees().collect::<Vec<_>>(), &self.heading.cc);
        let to =
            if addressees.is_empty() { String::new() } else { format!(", to {}", addressees.join(" and ")) };
        if cc.is_empty() { to } else { format!("{to}, with a copy to {}", cc.join(", ")) }
    }

    pub fn recipient(&self) -> Option<&str> {
        self.heading.to.as_deref()
    }
}

#[derive(Serialize)]
struct MailFacts<'a, T> {
    #[serde(flatten)]
    facts: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    email: Option<&'a str>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    sent: bool,
    mailto: &'a str,
    from: &'a Option<String>,
    to: &'a Option<String>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    also_to: &'a [String],
    cc: &'a [String],
    subject: String,
}

impl Outbox {
    pub fn sends(&self) -> bool {
        matches!(self.route, Route::Program(_))
    }

    pub fn has_named_recipient(&self) -> bool {
        self.addresses.to.is_some()
    }

    /// Has `--to` stand for this game's opponent, unless it stands for someone already. Says whether it does.
    pub fn address_to_opponent_of(&self, game: &OpenGame) -> bool {
        *self.addressee.get_or_init(|| Addressee::of(game)) == Addressee::of(game)
    }

    /// Where the `.eml` goes, unless it is sent or not wanted.
    pub fn destination(&self) -> Option<&Destination> {
        match &self.route {
            Route::Player { destination, .. } => destination.as_ref(),
            Route::Program(_) => None,
        }
    }

    /// Whether the player has the mail only once [`Self::report`] has printed it.
    pub fn is_printed(&self) -> bool {
        !self.sends() && self.destination().and_then(Destination::path).is_none()
    }

    /// Makes one mail with all these games. It links to the web page at `page`, or else at the stored address.
    pub async fn compose(
        &self,
        games: &[Enclosure<'_>],
        spelling: Spelling,
        page: Option<&str>,
        context: &Context,
    ) -> Result<Mail> {
        let output = context.output;
        let addresses = self.addresses_for(games, context).await;
        let heading = addressing::heading(games, &addresses, context).await?;
        if let Some(to) = &addresses.to {
            remember_recipient(games, to, context).await;
        }
        let stored_page = stored_page(context).await;
        let page = page.or(stored_page.as_deref());
        let name = context.player.own_name().await.unwrap_or_default();
        let from = heading.from.clone();
        let body =
            MailBody { note: &self.note, games, spelling, page, sender: name.as_deref().or(from.as_deref()) };
        for game in games.iter().map(|it| it.game).filter(|game| game.lacks_my_move()) {
            output.warn(&not_moved_yet(game, if self.sends() { " --send" } else { " --email" }));
        }
        if page.is_none() && body.invites() {
            output.advise(
                "To answer this mail your friend needs pbm, or a link to its web page. To put one in every mail: \
                 pbm id --page ADDRESS",
            );
        }
        let eml = |heading: &Heading| {
            let text = body.with_boards();
            let room = MAIL_BUDGET.saturating_sub(heading.to_eml(&text, &[]).len());
            Ok(heading.to_eml(&text, &if self.has_pictures { body.pictures(room)? } else { Vec::new() }))
        };
        let mailto = mailto_link(&heading, body);
        self.finish(heading, eml, mailto, context)
    }

    async fn addresses_for(&self, games: &[Enclosure<'_>], context: &Context) -> Addresses {
        let mut addresses = self.addresses.clone();
        addresses.to.take_if(|_| !games.iter().any(|it| self.address_to_opponent_of(it.game)));
        for enclosure in games {
            let remembered = context.player.recipient(enclosure.game).await;
            let remembered = remembered.inspect_err(|error| context.output.warn(&remedy::for_error(error)));
            addresses.remembered_to = addresses.remembered_to.or(remembered.unwrap_or_default());
        }
        addresses
    }

    /// Makes a mail that holds no game, and answers none. It goes to the `recipients`, unless `--to` names another.
    pub fn compose_text(
        &self,
        subject: &str,
        text: &str,
        recipients: &[String],
        context: &Context,
    ) -> Result<Mail> {
        let mut addresses = self.addresses.clone();
        if let (None, [first, others @ ..]) = (&addresses.to, recipients) {
            addresses.to = Some(first.clone());
            addresses.cc.extend_from_slice(others);
            addresses.check()?;
        }
        let heading = addressing::fresh_heading(subject.to_owned(), &addresses)?;
        let body = format!("{}\n\n{text}\n", self.note).trim_start().to_owned();
        let mailto = heading.to_mailto(&body);
        self.finish(heading, |heading| Ok(heading.to_eml(&body, &[])), mailto, context)
    }

    fn finish(
        &self,
        mut heading: Heading,
        eml: impl FnOnce(&Heading) -> Result<String>,
        mailto: String,
        context: &Context,
    ) -> Result<Mail> {
        if self.sends() && heading.to.is_none() {
            return Err(
                Failure::usage("pbm has no address to send this to. Give one with --to ADDRESS.").into()
            );
        }
        let is_in_json = context.output.json && self.is_printed();
        heading.is_draft = self.destination().is_some_and(|it| is_in_json || !it.is_read_by_a_program());
        let mut mail = Mail { heading, eml: String::new(), mailto };
        if self.sends() || self.destination().is_some() {
            mail.eml = eml(&mail.heading)?;
            tell_of_eml(&mail.heading, mail.eml.len(), context);
        }
        self.warn(&mail, context);
        Ok(mail)
    }

    /// Sends the mail, or writes its file. What [is printed](Self::is_printed) waits for the report.
    pub fn post(&self, mail: &Mail, context: &Context) -> Result<()> {
        match &self.route {
            Route::Program(sendmail) => sendmail.send(&mail.eml),
            Route::Player { destination: Some(file), .. } if !self.is_printed() => {
                file.write(mail.eml.as_bytes(), context.output)
            }
            Route::Player { .. } => Ok(()),
        }
    }

    /// Prints the mail or its link, or what has become of it. `facts` are the command's own keys.
    pub fn report(&self, mail: &Mail, facts: impl Serialize, context: &Context) -> Result<()> {
        let output = context.output;
        let Mail { heading: heading @ Heading { from, to, also_to, cc, .. }, eml, mailto } = mail;
        let file = self.destination().and_then(Destination::path);
        let email = (self.destination().is_some() && file.is_none()).then_some(eml.as_str());
        let facts = MailFacts {
            facts,
            file: file.map(|path| path.to_string_lossy().into()),
            email,
            sent: self.sends(),
            mailto,
            from,
            to,
            also_to,
            cc,
            subject: heading.subject(),
        };
        let mut printed = match file {
            _ if self.sends() => format!("Sent the mail{}.\n", mail.to_whom()),
            Some(path) => {
                format!(
                    "Wrote {}{}. Open it in your mail program, and send it.\n",
                    shown(path),
                    mail.to_whom()
                )
            }
            None => email.unwrap_or_default().to_owned(),
        };
        if self.prints_mailto() {
            output.advise(&(printed + "Open this link, and send the mail:"));
            printed = format!("{mailto}\n");
        }
        if self.is_printed() {
            output.deliver_report(facts, &printed)
        } else {
            output.report(|| facts, || printed)
        }
    }

    fn prints_mailto(&self) -> bool {
        matches!(self.route, Route::Player { prints_mailto: true, .. })
    }

    fn warn(&self, Mail { heading, mailto, .. }: &Mail, context: &Context) {
        let output = context.output;
        if heading.to.is_none() {
            output.warn(
                "The mail has no recipient yet. Add --to ADDRESS, or store the address with: pbm contact NAME <log> \
                 --email ADDRESS",
            );
        }
        if holds_part_of_a_log(self.note.as_bytes()) {
            output.warn("The note holds what looks like a log, so your opponent may need pbm import to read the mail.");
        }
        if self.prints_mailto() && mailto.len() > MAILTO_LIMIT {
            output.warn(&format!(
                "The link has {} characters, and some mail programs cut it after 2,000. Before you send the mail, \
                 check that the whole log is in it.",
                mailto.len()
            ));
        }
    }
}

/// This mail is good without that, so a failure is only warned of. Someone who watches a game has no recipient in it.
async fn remember_recipient(games: &[Enclosure<'_>], address: &str, context: &Context) {
    for game in games.iter().map(|it| it.game).filter(|game| game.has_seat()) {
        if let Err(error) = context.player.remember_recipient(game, address).await {
            context.output.warn(&remedy::for_error(&error));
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
        let text = "pbm does not know your address, so the mail has no sender. Your mail program may fill it in. Or add \
             --from ADDRESS.\nTo store your address: pbm id --email ADDRESS";
        // A list takes mail only from its members.
        if heading.list.is_some() { output.warn(text) } else { output.advise(text) }
    }
    if heading.list.is_some() && length > LIST_LIMIT {
        output.warn(&format!(
            "The mail has {} KB, and a mailing list may hold back a mail of more than 40 KB. Send one game at a \
             time, or use --mailto.",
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
        "It is your turn in game {id}, so your friend would have nothing to answer. To move before you send it: pbm \
         {command}{flags}"
    )
}

/// Escaping makes a readable log half as long again, so it is packed sooner than elsewhere.
fn mailto_link(heading: &Heading, body: MailBody) -> String {
    let link = heading.to_mailto(&body.without_boards());
    if link.len() <= MAILTO_LIMIT {
        return link;
    }
    heading.to_mailto(&MailBody { spelling: body.spelling.packed_unless_chosen(), ..body }.without_boards())
}
