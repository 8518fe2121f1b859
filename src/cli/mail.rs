//! The flags that ask for a mail, and writing it.

use std::path::PathBuf;

use anyhow::Result;
use serde_json::{Value, json};

use super::context::Context;
use super::destination::Destination;
use super::failure::Failure;
use super::report::{self, Style};
use super::sending::Spelling;
use crate::log::hash;
use crate::notation::excerpt;
use crate::player::OpenGame;
use crate::store::shown;
use crate::transport::reply::{Reply, fits_a_header};

#[derive(clap::Args)]
pub struct MailFlags {
    /// Write a reply that a mail program opens, as an .eml
    #[arg(long)]
    email: bool,
    /// Write the email to this file, not to standard output
    #[arg(long, value_name = "FILE", requires = "email")]
    out: Option<PathBuf>,
    /// The email's recipient [default: from the thread]
    #[arg(long, value_name = "ADDRESS", requires = "email")]
    to: Option<String>,
    /// The email's sender [default: from the thread]
    #[arg(long, value_name = "ADDRESS", requires = "email")]
    from: Option<String>,
}

/// Where a mail goes, and what the player has said about it.
pub struct Outbox {
    flags: MailFlags,
    destination: Destination,
}

impl MailFlags {
    /// Checks the flags. `None` if they ask for no mail.
    pub fn outbox(self, context: &Context) -> Result<Option<Outbox>> {
        let is_bad = |address: &&String| !fits_a_header(address) || !address.contains('@');
        if let Some(address) = self.to.iter().chain(&self.from).find(is_bad) {
            let message =
                format!("\"{}\" is not a plain address, such as ann@example.org.", excerpt(address));
            return Err(Failure::usage(message).into());
        }
        let destination = match &self.out {
            Some(path) => Destination::checked(path, context)?,
            None => Destination::StandardOutput,
        };
        Ok(self.email.then_some(Outbox { flags: self, destination }))
    }
}

impl Outbox {
    /// For what has just been signed. Its JSON has the state too.
    pub async fn write_signed(&self, signed: &OpenGame, spelling: Spelling, context: &Context) -> Result<()> {
        self.write(signed, spelling, spelling.state(signed.game(), signed.notices()), context)
    }

    pub fn write(
        &self,
        opened: &OpenGame,
        spelling: Spelling,
        mut facts: Value,
        context: &Context,
    ) -> Result<()> {
        let mail = self.mail(opened, spelling, context)?;
        let output = context.output;
        if self.destination.path().is_some() || !output.json {
            self.destination.write(&mail, output)?;
        }
        match self.destination.path() {
            Some(path) => facts["file"] = json!(path.to_string_lossy()),
            None => facts["email"] = json!(String::from_utf8_lossy(&mail)),
        }
        let wrote = |path| format!("Wrote {}. Open it in your mail program, and send it.\n", shown(path));
        output.report(|| facts, || self.destination.path().map(wrote).unwrap_or_default())
    }

    fn mail(&self, opened: &OpenGame, spelling: Spelling, context: &Context) -> Result<Vec<u8>> {
        let game = opened.game();
        let log = game.log();
        let thread = opened.thread();
        // The mail that holds this player's own entry went the other way.
        let author = |entries: usize| {
            entries.checked_sub(1).map_or(Some(log.header.creator), |last| log.author_of(last))
        };
        let (mine, theirs) = match thread {
            Some(thread) if author(thread.entries) == opened.me() => {
                (thread.from.as_deref(), thread.to.as_deref())
            }
            Some(thread) => (thread.to.as_deref(), thread.from.as_deref()),
            None => (None, None),
        };
        let view = game.view(None);
        let opening = match view.recent().last().filter(|record| record.number > 0) {
            Some(record) => report::record_lines(record, game.rules()),
            None => format!("Shall we play {}?\n", game.rules().title),
        };
        let notice = game.one_key_notice().map_or(String::new(), |notice| notice + "\n");
        let body = format!(
            "{opening}\n{}{notice}\nSave this mail, or copy the log below, and run: pbm show <file or log>\n\n{}\n",
            report::board(&view, Style::default()),
            spelling.text(game)
        );
        let reply = Reply {
            subject: &format!("{} by mail (pbm game {})", game.rules().title, log.short_id()),
            body: &body,
            message_id: &format!(
                "{}@pbm.invalid",
                hex::encode(&hash("pbm1 mail", &[log.to_string().as_bytes()])[..16])
            ),
            date: context.player.now(),
            from: self.flags.from.as_deref().or(mine),
            to: self.flags.to.as_deref().or(theirs),
            thread,
        };
        Ok(reply.to_eml()?)
    }
}
