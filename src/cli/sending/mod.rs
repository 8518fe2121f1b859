//! Handing the player the text to send.

mod dispatch;

use anyhow::Result;
pub use dispatch::Dispatch;
use serde::Serialize;

use super::after_move;
use super::context::Context;
use super::failure::Failure;
use super::mail::{Enclosure, Mail, MailFlags, Outbox, not_moved_yet, stored_page, turn_to_send};
use super::spelling::Spelling;
use crate::log::Mode;
use crate::player::OpenGame;
use crate::transport::{Delivery, LongMessage, link_to_text, page_address};

// For every command that signs something to send. A doc comment here would replace each one's summary.
#[derive(clap::Args)]
#[command(next_help_heading = "Sending")]
pub struct SendingFlags {
    #[command(flatten)]
    spelling: Spelling,
    /// Print a link that opens the game in the web page at this address. A mail then holds the link
    #[arg(long, value_name = "ADDRESS", value_parser = page_address)]
    link: Option<String>,
    #[command(flatten)]
    mail: MailFlags,
}

/// A way to hand over what is signed, which has been checked beforehand.
pub struct Sender<'a> {
    spelling: Spelling,
    /// The address of the web page to link to.
    page: Option<String>,
    outbox: Option<Outbox>,
    given: Option<&'a Delivery>,
}

/// A signed text that is no log, with what a mail says of it.
pub struct Announcement {
    pub subject: String,
    pub words: String,
    pub text: String,
    /// Who gets its mail, unless the player names someone.
    pub recipients: Vec<String>,
}

#[derive(Serialize)]
struct AnnouncementFacts<'a, T> {
    #[serde(flatten)]
    facts: T,
    text: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    link: Option<&'a str>,
}

impl SendingFlags {
    pub fn ask_for_mail(&self) -> bool {
        self.mail.ask_for_mail()
    }

    /// Call this once the inputs have been read, so that a bad address or file name signs nothing. A mail answers the
    /// one that was `given`.
    pub async fn sender<'a>(self, given: Option<&'a Delivery>, context: &Context) -> Result<Sender<'a>> {
        Ok(Sender {
            spelling: self.spelling,
            page: self.link,
            outbox: self.mail.outbox(context).await?,
            given,
        })
    }
}

impl Sender<'_> {
    /// Shows the board and the advice, and gives the text or the mail.
    pub async fn hand_over(&self, signed: &OpenGame, context: &Context) -> Result<()> {
        self.hand_over_saying(what_to_do(signed), signed, context).await
    }

    pub async fn hand_over_saying(&self, heading: &str, signed: &OpenGame, context: &Context) -> Result<()> {
        let Some(outbox) = &self.outbox else {
            let text = match &self.page {
                Some(page) => self.spelling.link(page, signed.game()),
                None => self.spelling.for_printing(signed.game(), context).text(signed.game()),
            };
            after_move::tell(signed, Some((heading, &text)), context).await;
            return self.print(signed, context).await.map_err(|error| self.left_unsent(error, signed));
        };
        after_move::tell(signed, None, context).await;
        let games = [Enclosure { game: signed, given: self.given }];
        let state = self.spelling.state(&signed.once_printed(), context);
        self.write_mail(outbox, &games, state, context).await.map_err(|error| self.left_unsent(error, signed))
    }

    /// Adds that nothing is lost, and how to try again.
    fn left_unsent(&self, error: anyhow::Error, signed: &OpenGame) -> anyhow::Error {
        let mut failure = Failure::of(error);
        let (what, flag) = match &self.outbox {
            Some(outbox) if outbox.sends() => ("send it", " --send"),
            Some(_) => ("write the mail", " --email"),
            None => ("print it", ""),
        };
        // A game's id stands for its old branch while a take-back is only asked for.
        let again = match signed.takeback() {
            Some(takeback) if takeback.is_mine => "give the same command again".to_owned(),
            _ => format!("run pbm export {}{flag}", signed.game().log().short_id()),
        };
        failure.message += &format!("\nNothing is lost. To {what}, {again}.");
        failure.into()
    }

    /// Gives games as they are, with no board.
    pub async fn export(&self, games: &[Enclosure<'_>], context: &Context) -> Result<()> {
        if let Some(outbox) = &self.outbox {
            return self.write_mail(outbox, games, (), context).await;
        }
        let [Enclosure { game, .. }] = games else {
            return Err(Failure::usage(
                "Several games go together only in a mail. Add --email, or give one log.",
            )
            .into());
        };
        if game.has_seat() && game.lacks_my_move() {
            context.output.warn(&not_moved_yet(game, ""));
        }
        self.print(game, context).await
    }

    async fn write_mail(
        &self,
        outbox: &Outbox,
        games: &[Enclosure<'_>],
        facts: impl Serialize,
        context: &Context,
    ) -> Result<()> {
        let Some(mail) = self.post(outbox, games, context).await? else {
            let words = "Another pbm, perhaps in another window, has just sent or changed this turn. So it is not sent again.\n";
            return context.output.report(|| facts, || words.to_owned());
        };
        let reported = outbox.report(&mail, facts, context);
        if outbox.is_printed() {
            for enclosure in games {
                note_printing(&reported, enclosure.game, context).await;
            }
        }
        reported
    }

    /// Makes the mail, and sends it or writes its file. `None` if another run has been quicker.
    async fn post(
        &self,
        outbox: &Outbox,
        games: &[Enclosure<'_>],
        context: &Context,
    ) -> Result<Option<Mail>> {
        let player = &context.player;
        let _lock = outbox.sends().then(|| turn_to_send(context));
        if let ([only], true) = (games, outbox.sends())
            && player.is_overtaken(only.game).await?
        {
            return Ok(None);
        }
        let as_sent: Vec<OpenGame> = games.iter().map(|enclosure| enclosure.game.once_printed()).collect();
        let enclosed: Vec<_> =
            as_sent.iter().zip(games).map(|(game, it)| Enclosure { game, ..*it }).collect();
        let mail = outbox.compose(&enclosed, self.spelling, self.page.as_deref(), context).await?;
        if outbox.is_printed() {
            return Ok(Some(mail));
        }
        // This comes first, since pbm may be killed while the other program runs.
        if outbox.destination().is_none_or(|it| it.is_read_by_a_program()) {
            for enclosure in games {
                player.note_may_have_left(enclosure.game).await?;
            }
        }
        outbox.post(&mail, context)?;
        for enclosure in games {
            note_handed_over(enclosure.game, context).await;
        }
        Ok(Some(mail))
    }

    /// Prints the text or its link, or writes its mail. `facts` are the command's own keys.
    pub async fn announce(&self, it: &Announcement, facts: impl Serialize, context: &Context) -> Result<()> {
        let page = match (&self.page, &self.outbox) {
            (None, Some(_)) => stored_page(context).await,
            (page, _) => page.clone(),
        };
        let message = page.as_ref().map_or_else(|| it.text.clone(), |page| link_to_text(page, &it.text));
        let facts = AnnouncementFacts { facts, text: &it.text, link: page.and(Some(&message)) };
        if let Some(outbox) = &self.outbox {
            let text = format!("{}\n\n{message}", it.words);
            let mail = outbox.compose_text(&it.subject, &text, &it.recipients, context)?;
            outbox.post(&mail, context)?;
            return outbox.report(&mail, facts, context);
        }
        if let Some(long) = LongMessage::of(&message) {
            context.output.warn(&long.to_string());
        }
        context.output.report(|| facts, || format!("{message}\n"))
    }

    pub fn outbox(&self) -> Option<&Outbox> {
        self.outbox.as_ref()
    }

    /// Whether pbm itself has the mail sent.
    pub fn sends(&self) -> bool {
        self.outbox().is_some_and(Outbox::sends)
    }

    /// For a command that goes through the games of any number of opponents.
    pub fn refuse_named_recipient(&self) -> Result<(), Failure> {
        let message = "--to is for one game, and this command sends many. To give a game its recipient: \
                       pbm export <game> --send --to ADDRESS";
        if self.outbox().is_some_and(Outbox::has_named_recipient) {
            Err(Failure::usage(message))
        } else {
            Ok(())
        }
    }

    /// Prints the text or its link, even where the flags ask for a mail.
    pub async fn print(&self, opened: &OpenGame, context: &Context) -> Result<()> {
        let printed = self.spelling.print(opened, self.page.as_deref(), context);
        note_printing(&printed, opened, context).await;
        printed
    }
}

/// A reader that went away may have had enough of the text to pass it on.
async fn note_printing(printed: &Result<()>, game: &OpenGame, context: &Context) {
    match printed {
        Ok(()) => note_handed_over(game, context).await,
        // The command fails anyway, with the cause that matters.
        Err(_) => drop(context.player.note_may_have_left(game).await),
    }
}

/// The player has the text by now, so the command has worked even if this fails.
async fn note_handed_over(game: &OpenGame, context: &Context) {
    if let Err(error) = context.player.note_printed(game).await {
        context.output.warn(&format!(
            "pbm could not note that this is sent, so your list may still say \"not sent yet\". {}",
            super::remedy::for_error(&error)
        ));
    }
}

fn what_to_do(signed: &OpenGame) -> &'static str {
    match signed.mode() {
        _ if signed.is_repeat() => "You have played this already. Here is the same log again:",
        Mode::TwoPlayer if signed.due().is_some() => {
            "Make your move before you send anything. This is the log so far:"
        }
        Mode::TwoPlayer => "Send this log to your friend:",
        _ => "The log so far:",
    }
}
