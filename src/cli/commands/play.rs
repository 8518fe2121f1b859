use std::ffi::OsString;
use std::io::IsTerminal;

use anyhow::Result;

use super::new::TermFlags;
use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::input::load;
use crate::cli::sending::Spelling;
use crate::cli::thinking::ThinkingFlags;
use crate::game::Rules;
use crate::player::OpenGame;
use crate::referee::Match;
use crate::session::timed_invitation;
use crate::tui::{self, App, Opening};

#[derive(clap::Args)]
pub struct Arguments {
    /// A log to open, or a game to start. With neither, a menu offers your waiting games and new ones
    #[arg(value_name = "LOG|GAME")]
    what: Option<OsString>,
    #[command(flatten)]
    terms: TermFlags,
    /// Play Oflameron alone against the clock
    #[arg(long, conflicts_with_all = ["vs", "hotseat"])]
    timed: bool,
    #[command(flatten)]
    thinking: ThinkingFlags,
}

pub async fn run(arguments: Arguments, context: &Context) -> Result<()> {
    if !std::io::stdout().is_terminal() {
        let message = "pbm play needs a terminal. In a script or a pipe, use pbm show and pbm apply.";
        return Err(Failure::usage(message).into());
    }
    let rules = arguments.what.as_ref().and_then(|what| context.find_rules(what.to_str()?));
    let has_terms = arguments.timed || arguments.terms != TermFlags::default();
    let mut started = None;
    let opening = match (rules, &arguments.what) {
        (Some(rules), _) if has_terms => {
            let game = start(rules, &arguments, context).await?;
            started = Some(game.game().clone());
            Opening::Game { game: Box::new(game), timed: arguments.timed, warnings: Vec::new() }
        }
        (None, _) if has_terms => {
            let message = "Those flags start a new game, so name it, as in: pbm play windmills2 --vs bot";
            return Err(Failure::usage(message).into());
        }
        (Some(rules), _) => Opening::NewGame(rules),
        (None, Some(log)) => {
            let delivery = load(log, context).await?;
            let game = Box::new(context.player.open(&delivery).await?);
            let warnings = delivery.warnings.iter().map(ToString::to_string).collect();
            Opening::Game { game, timed: false, warnings }
        }
        (None, None) => Opening::Menu,
    };
    let mut app = App::new(&context.player, arguments.thinking.into(), opening, tui::has_colour());
    if let Some(game) = &started {
        app.remember(game);
    }
    // Whatever becomes of the screen, a turn that was signed gets printed.
    let result = tui::run(&mut app);
    app.signed().iter().try_for_each(|game| print_log(game, context))?;
    result
}

async fn start(rules: &'static Rules, arguments: &Arguments, context: &Context) -> Result<OpenGame> {
    let mut invitation = arguments.terms.invitation(rules, context).await?;
    if arguments.timed {
        let untimed = || Failure::usage(format!("{} has no timed version. Leave out --timed.", rules.title));
        invitation = timed_invitation(invitation).ok_or_else(untimed)?;
    }
    Ok(context.player.start(&invitation, arguments.thinking.into()).await?)
}

fn print_log(game: &Match, context: &Context) -> Result<()> {
    let title = game.rules().title;
    let status = game.view(None).status();
    context.output.advise(&format!("{title}, game {}. {status} The log:", game.log().short_id()));
    Spelling::default().print(game, &[], context.output)
}
