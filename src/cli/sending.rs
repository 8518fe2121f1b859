//! Handing the player the text to send.

use anyhow::Result;
use serde_json::Value;

use super::context::{Context, notice_facts};
use super::mail::{MailFlags, Outbox};
use super::output::Output;
use super::report::{self, Style};
use crate::log::Mode;
use crate::player::{Notice, OpenGame};
use crate::referee::Match;

const CHAT_LIMIT: usize = 2000;

#[derive(Debug, Clone, Copy, Default, clap::Args)]
pub struct Spelling {
    /// Print the log packed, however short it is
    #[arg(long, conflicts_with = "readable")]
    packed: bool,
    /// Print the log with readable moves, however long it is
    #[arg(long)]
    readable: bool,
}

impl Spelling {
    fn plain_text(self, game: &Match) -> String {
        match self {
            Self { packed: true, .. } => game.packed(),
            Self { readable: true, .. } => game.log().to_string(),
            _ => game.plain_text(),
        }
    }

    /// The log with its riders.
    pub fn text(self, game: &Match) -> String {
        self.plain_text(game) + &game.rider_text()
    }

    /// The public state, with the log in this spelling.
    pub fn state(self, game: &Match, notices: &[Notice]) -> Value {
        let mut state = game.view(None).state();
        state["log"] = self.plain_text(game).into();
        state["text"] = self.text(game).into();
        state["notices"] = notice_facts(notices);
        state
    }

    /// Prints the text alone, or the state with the text in it. Warns if a chat may not take it.
    pub fn print(self, game: &Match, notices: &[Notice], output: Output) -> Result<()> {
        let text = self.text(game);
        let length = text.len();
        if length > CHAT_LIMIT && !self.readable {
            output.warn(&format!(
                "Even packed, the log has {length} characters, and some chats take only 2,000. Send it as a file or by mail."
            ));
        }
        output.report(|| self.state(game, notices), || format!("{text}\n"))
    }
}

/// The flags of every command that signs something to send.
#[derive(clap::Args)]
pub struct SendingFlags {
    #[command(flatten)]
    spelling: Spelling,
    #[command(flatten)]
    mail: MailFlags,
}

/// A way to hand over what is signed, which has been checked beforehand.
pub struct Sender {
    spelling: Spelling,
    outbox: Option<Outbox>,
}

impl SendingFlags {
    /// Call this once the inputs have been read, so that a bad address or file name signs nothing.
    pub fn sender(self, context: &Context) -> Result<Sender> {
        Ok(Sender { spelling: self.spelling, outbox: self.mail.outbox(context)? })
    }
}

impl Sender {
    /// Shows the board and the advice, and gives the text or the mail.
    pub async fn hand_over(&self, signed: &OpenGame, context: &Context) -> Result<()> {
        self.hand_over_saying(what_to_do(signed), signed, context).await
    }

    pub async fn hand_over_saying(&self, heading: &str, signed: &OpenGame, context: &Context) -> Result<()> {
        let output = context.output;
        if !output.json {
            let style = Style::for_stream(&std::io::stderr());
            output.advise(&report::full(signed, &signed.game().view(None), context.contacts(), style));
        }
        context.tell(signed.notices());
        if let Some(outbox) = &self.outbox {
            return outbox.write_signed(signed, self.spelling, context).await;
        }
        output.advise(heading);
        self.spelling.print(signed.game(), signed.notices(), output)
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
