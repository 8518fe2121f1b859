use std::ffi::OsString;
use std::io::IsTerminal;

use anyhow::Result;

use super::new::TermFlags;
use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::input::load;
use crate::cli::mail::Enclosure;
use crate::cli::remedy;
use crate::cli::sending::{Sender, SendingFlags};
use crate::cli::thinking::ThinkingFlags;
use crate::game::Rules;
use crate::player::{OpenGame, Thinking};
use crate::session::{open_message, timed_invitation};
use crate::transport::Delivery;
use crate::tui::{self, App, Opening, Settings};

#[derive(clap::Args)]
pub struct Arguments {
    /// A log to open, or a game to start. With neither, a menu offers your unfinished games and new ones
    #[arg(value_name = "LOG|GAME")]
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
    /// Play Oflameron alone against the clock
    #[arg(long, conflicts_with_all = ["vs", "hotseat"])]
    timed: bool,
}

pub async fn run(arguments: Arguments, context: &Context) -> Result<()> {
    let Arguments { what, start, thinking, sending } = arguments;
    if !std::io::stdout().is_terminal() {
        let message = "pbm play needs a terminal. In a script or a pipe, use pbm show and pbm apply.";
        return Err(Failure::usage(message).into());
    }
    let rules = what.as_ref().and_then(|what| context.find_rules(what.to_str()?));
    let has_terms = start != StartFlags::default();
    let given = match (rules, what) {
        (None, _) if has_terms => {
            let message = "Those flags start a new game, so name it, as in: pbm play windmills2 --vs bot";
            return Err(Failure::usage(message).into());
        }
        (None, Some(log)) => Some(load(&log, context).await?),
        _ => None,
    };
    let sender = sending.sender(None, context).await?;
    let review_effort = thinking.effort();
    let thinking = thinking.into();
    let opening = match (rules, &given) {
        (Some(rules), _) if has_terms => {
            let game = Box::new(start.game(rules, thinking, context).await?);
            Opening::Started { game, timed: start.timed }
        }
        (Some(rules), _) => Opening::NewGame(rules),
        (None, Some(delivery)) => Opening::Received(Box::new(open_message(&context.player, delivery).await?)),
        (None, None) => Opening::Menu,
    };
    let settings = Settings {
        thinking,
        review_effort,
        coloured: tui::has_colour(),
        word_error: |error| Failure::of(error).message,
        word_notice: remedy::for_notice,
    };
    let mut app = App::new(&context.player, settings, opening);
    // Whatever becomes of the screen, a turn that was signed is handed over.
    let result = tui::Terminal::new().and_then(|terminal| terminal.run(&mut app));
    context.tell(app.notice_on_exit());
    hand_over(app.signed(), given.as_ref(), &sender, context).await?;
    result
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

/// Prints each game's text, except that those for an opponent go in one mail if the flags ask for that.
async fn hand_over(
    signed: &[OpenGame],
    given: Option<&Delivery>,
    sender: &Sender<'_>,
    context: &Context,
) -> Result<()> {
    let enclosures = signed.iter().map(|game| {
        let given = given.filter(|delivery| delivery.game.log().id() == game.game().log().id());
        Enclosure { game, given }
    });
    let (mailed, printed): (Vec<_>, Vec<_>) =
        enclosures.partition(|enclosure| sender.writes_mail() && enclosure.game.has_news_to_send());
    print(&printed, sender, context).await?;
    if mailed.is_empty() {
        return Ok(());
    }
    let written = sender.export(&mailed, context).await;
    if written.is_err() {
        print(&mailed, sender, context).await?;
    }
    written
}

async fn print(games: &[Enclosure<'_>], sender: &Sender<'_>, context: &Context) -> Result<()> {
    for opened in games.iter().map(|enclosure| enclosure.game) {
        let game = opened.game();
        let title = game.rules().title;
        let status = game.view(None).status();
        let is_for_a_friend = opened.has_news_to_send() && !opened.lacks_my_move();
        let what = if is_for_a_friend { "Send this to your friend" } else { "The log" };
        context.output.advise(&format!("{title}, game {}. {status} {what}:", game.log().short_id()));
        sender.print(opened, context).await?;
    }
    Ok(())
}
