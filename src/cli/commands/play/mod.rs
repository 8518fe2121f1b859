mod round;
mod sitting;

use std::ffi::OsString;
use std::io::{IsTerminal, stderr, stdout};
use std::path::Path;

use anyhow::Result;
use sitting::Sitting;

use super::new::TermFlags;
use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::input::load;
use crate::cli::sending::SendingFlags;
use crate::cli::thinking::ThinkingFlags;
use crate::game::Rules;
use crate::player::{OpenGame, Thinking};
use crate::session::{open_message, timed_invitation};
use crate::tui::Opening;

#[derive(clap::Args)]
pub struct Arguments {
    /// A log to open, the name of a game to start, or a mailbox whose games you want to answer. Leave it out to choose
    /// from a menu
    #[arg(value_name = "LOG|GAME|MAILBOX")]
    what: Option<OsString>,
    #[command(flatten)]
    start: StartFlags,
    #[command(flatten)]
    thinking: ThinkingFlags,
    #[command(flatten)]
    sending: SendingFlags,
}

#[derive(clap::Args, Default, PartialEq)]
struct StartFlags {
    #[command(flatten)]
    terms: TermFlags,
    /// Play classic Oflameron alone against the clock
    #[arg(long, conflicts_with_all = ["vs", "hotseat"])]
    timed: bool,
}

pub async fn run(arguments: Arguments, context: &Context) -> Result<()> {
    let Arguments { what, start, thinking, sending } = arguments;
    let rules = what.as_ref().and_then(|what| context.find_rules(what.to_str()?));
    let has_terms = start != StartFlags::default();
    if has_terms && rules.is_none() {
        let message = "Those flags start a new game, so name it, as in: pbm play windmills2 --vs bot";
        return Err(Failure::usage(message).into());
    }
    let what = what.filter(|_| rules.is_none());
    if let Some(mailbox) = what.as_deref().map(Path::new).filter(|path| round::is_mailbox(path)) {
        return round::play(mailbox, thinking, sending.sender(None, context).await?, context).await;
    }
    check_terminal(sending.ask_for_mail())?;
    let loaded = match &what {
        Some(log) => load(log, context).await.map(Some),
        None => Ok(None),
    };
    // Even where the message cannot be read, an earlier run's mail must not stay under the name of this one's.
    let sender = sending.sender(None, context).await;
    let (given, sender) = (loaded?, sender?);
    let opening = match (rules, &given) {
        (Some(rules), _) if has_terms => {
            let game = Box::new(start.game(rules, thinking.into(), context).await?);
            Opening::Started { game, timed: start.timed }
        }
        (Some(rules), _) => Opening::NewGame(rules),
        (None, Some(delivery)) => Opening::Received(Box::new(open_message(&context.player, delivery).await?)),
        (None, None) => Opening::Menu,
    };
    if let (Opening::Received(message), Some(outbox)) = (&opening, sender.outbox()) {
        outbox.address_to_opponent_of(&message.game);
    }
    let mut sitting = Sitting::new(&sender, given.as_ref(), context);
    let played = sitting.play(opening, thinking).await;
    let reported =
        if sitting.dispatch.is_empty() { Ok(()) } else { sitting.dispatch.report((), "", context) };
    reported.and(played)
}

/// A mail may take standard output, and the board is then drawn on standard error.
fn check_terminal(writes_mail: bool) -> Result<(), Failure> {
    if stdout().is_terminal() || (writes_mail && stderr().is_terminal()) {
        return Ok(());
    }
    Err(Failure::usage("pbm play needs a terminal. In a script or a pipe, use pbm show and pbm apply."))
}

impl StartFlags {
    async fn game(&self, rules: &'static Rules, thinking: Thinking, context: &Context) -> Result<OpenGame> {
        let mut invitation = self.terms.invitation(rules, context).await?;
        if self.timed {
            let untimed =
                || Failure::usage(format!("{} has no timed version. Leave out --timed.", rules.title));
            invitation = timed_invitation(invitation).ok_or_else(untimed)?;
        }
        Ok(context.player.start(&invitation, thinking).await?)
    }
}
