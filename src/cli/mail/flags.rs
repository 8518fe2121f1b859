//! The flags that ask for a mail.

use std::cell::OnceCell;
use std::path::PathBuf;

use anyhow::Result;

use super::addressing::Addresses;
use super::{Outbox, Route, Sendmail};
use crate::cli::context::Context;
use crate::cli::destination::Destination;
use crate::cli::failure::Failure;
use crate::transport::OWN_ID_ENDING;

#[derive(clap::Args)]
#[command(next_help_heading = "Sending by mail", group = clap::ArgGroup::new("by_mail").multiple(true))]
pub struct MailFlags {
    /// Send the mail, with the program that pbm id --sendmail has named
    #[arg(long, group = "by_mail", conflicts_with_all = ["mailto", "out"])]
    send: bool,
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
    /// Leave the picture of the board out of the mail
    #[arg(long, requires = "by_mail")]
    text_only: bool,
    /// The mail's recipient, which the game remembers [default: your opponent's address in your contacts, or in the thread]
    #[arg(long, value_name = "ADDRESS", requires = "by_mail")]
    to: Option<String>,
    /// Send a copy here too, beside those of the thread
    #[arg(long, value_name = "ADDRESS", requires = "by_mail")]
    cc: Vec<String>,
    /// The mail's sender [default: that of pbm id --email, or from the thread]
    #[arg(long, value_name = "ADDRESS", requires = "by_mail")]
    from: Option<String>,
}

impl MailFlags {
    pub fn ask_for_mail(&self) -> bool {
        self.send || self.email || self.mailto
    }

    /// Checks the flags. `None` if they ask for no mail.
    pub async fn outbox(self, context: &Context) -> Result<Option<Outbox>> {
        if !self.ask_for_mail() {
            return Ok(None);
        }
        let route = self.route(context).await?;
        // Settings that cannot be read are warned of when the mail is made.
        let stored_from = context.player.settings().await.unwrap_or_default().email;
        let addresses =
            Addresses { from: self.from, to: self.to, cc: self.cc, stored_from, ..Addresses::default() };
        addresses.check()?;
        let note = self.note.unwrap_or_default();
        if context.player.without_known_keys(&note, &note).await != note {
            return Err(
                Failure::usage("The note holds a private key, which must never be sent to anyone.").into()
            );
        }
        Ok(Some(Outbox { addresses, addressee: OnceCell::new(), note, has_pictures: !self.text_only, route }))
    }

    async fn route(&self, context: &Context) -> Result<Route> {
        if self.send {
            return Ok(Route::Program(Sendmail::of_this_machine(context).await?));
        }
        let file = self.out.as_ref().map(|path| Destination::checked(path, context)).transpose()?;
        if self.mailto && matches!(file, Some(Destination::StandardOutput)) {
            return Err(
                Failure::usage("--out - and --mailto both want standard output. Leave out one.").into()
            );
        }
        // If this run writes no mail, the next command of a macro must not find an earlier one and send that.
        file.iter().try_for_each(|file| file.remove_if(is_own_draft))?;
        let destination = file.or((!self.mailto).then_some(Destination::StandardOutput));
        Ok(Route::Player { destination, prints_mailto: self.mailto })
    }
}

/// Whether this is a mail as pbm writes it into a file. A mailbox, or a mail that has been sent, is none.
fn is_own_draft(file: &[u8]) -> bool {
    let text = String::from_utf8_lossy(file);
    let headers = text.split("\r\n\r\n").next().unwrap_or_default();
    let has_own_id =
        headers.lines().any(|line| line.starts_with("Message-ID:") && line.contains(OWN_ID_ENDING));
    has_own_id && headers.lines().any(|line| line == "X-Unsent: 1") && !headers.starts_with("From ")
}
