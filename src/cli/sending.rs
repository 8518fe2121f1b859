//! Handing the player the text to send.

use anyhow::Result;
use serde::Serialize;

use super::after_move;
use super::context::Context;
use super::failure::Failure;
use super::mail::{Enclosure, MailFlags, Outbox, not_moved_yet, stored_page};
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
            let text = self.spelling.text(signed.game());
            after_move::tell(signed, Some((heading, &text)), context).await;
            return self.print(signed, context).await;
        };
        after_move::tell(signed, None, context).await;
        let games = [Enclosure { game: signed, given: self.given }];
        let state = self.spelling.state(&signed.once_printed(), context);
        self.write_mail(outbox, &games, state, context).await.map_err(|error| {
            let mut failure = Failure::of(error);
            // A game's id stands for its old branch while a take-back is only asked for.
            let again = match signed.takeback() {
                Some(takeback) if takeback.is_mine => "give the same command again".to_owned(),
                _ => format!("run pbm export {} --email", signed.game().log().short_id()),
            };
            failure.message += &format!("\nWhat you signed is stored. To write the mail, {again}.");
            failure.into()
        })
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
        let as_sent: Vec<OpenGame> = games.iter().map(|enclosure| enclosure.game.once_printed()).collect();
        let enclosed: Vec<_> =
            as_sent.iter().zip(games).map(|(game, it)| Enclosure { game, ..*it }).collect();
        outbox.write(&enclosed, self.spelling, self.page.as_deref(), facts, context).await?;
        for enclosure in games {
            note_handed_over(enclosure.game, context).await;
        }
        Ok(())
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
            return outbox.write_text(&it.subject, &text, &it.recipients, facts, context);
        }
        if let Some(long) = LongMessage::of(&message) {
            context.output.warn(&long.to_string());
        }
        context.output.report(|| facts, || format!("{message}\n"))
    }

    pub fn writes_mail(&self) -> bool {
        self.outbox.is_some()
    }

    /// Prints the text or its link, even where the flags ask for a mail.
    pub async fn print(&self, opened: &OpenGame, context: &Context) -> Result<()> {
        self.spelling.print(&opened.once_printed(), self.page.as_deref(), context)?;
        note_handed_over(opened, context).await;
        Ok(())
    }
}

/// The player has the text by now, so the command has worked even if this fails.
async fn note_handed_over(game: &OpenGame, context: &Context) {
    if let Err(error) = context.player.note_printed(game).await {
        context
            .output
            .warn(&format!("pbm may go on listing this as not sent. {}", super::remedy::for_error(&error)));
    }
}

fn what_to_do(signed: &OpenGame) -> &'static str {
    match signed.mode() {
        _ if signed.is_repeat() => "You have signed this before. Here is the same log again:",
        Mode::TwoPlayer if signed.due().is_some() => {
            "Once you have moved, send your friend the new log. So far it is:"
        }
        Mode::TwoPlayer => "Send this log to your friend:",
        _ => "The log so far:",
    }
}
