use std::ffi::OsString;
use std::io::IsTerminal;

use anyhow::Result;

use super::list::Row;
use super::new::Terms;
use crate::cli::desk::{Desk, random};
use crate::cli::failure::Failure;
use crate::cli::input::load;
use crate::cli::output::Output;
use crate::cli::report::Spelling;
use crate::cli::signing::{Request, Wish};
use crate::cli::thinking::Thinking;
use crate::game::{Position, Rules, Solo};
use crate::log::SecretKey;
use crate::referee::{Invitation, Match};
use crate::scene::Controls;
use crate::tui::{self, Host, Opening};

#[derive(clap::Args)]
pub struct Arguments {
    /// A log to open, or a game to start. With neither, a menu offers your waiting games and the five games
    #[arg(value_name = "LOG|GAME")]
    what: Option<OsString>,
    #[command(flatten)]
    terms: Terms,
    /// Play Oflameron alone against the clock
    #[arg(long, conflicts_with_all = ["vs", "hotseat"])]
    timed: bool,
    #[command(flatten)]
    thinking: Thinking,
}

struct Table<'a> {
    desk: &'a Desk,
    thinking: Thinking,
    /// The newest log of each game that was signed here.
    signed: Vec<Match>,
    /// From storing the log that was given, which happens before the screen opens.
    warnings: Vec<String>,
}

impl Table<'_> {
    fn remember(&mut self, game: Match) -> Match {
        self.signed.retain(|known| known.log().id() != game.log().id());
        self.signed.push(game.clone());
        game
    }
}

impl Host for Table<'_> {
    fn key(&mut self, game: &Match) -> Result<SecretKey> {
        self.desk.key_for(game)?.map_or_else(|| self.desk.own_key(), Ok)
    }

    fn waiting(&mut self) -> Result<Vec<(String, Match)>> {
        let mut waiting = Vec::new();
        self.desk.each_game(|shelved| {
            waiting.extend(shelved.is_my_turn().then(|| (Row::of(&shelved, self.desk), shelved.game)))
        })?;
        waiting.sort_by_key(|(row, _)| row.rank());
        Ok(waiting.into_iter().map(|(row, game)| (row.label(), game)).collect())
    }

    fn start(&mut self, invitation: Invitation) -> Result<Match> {
        let game = self.desk.start(&Invitation { seed: random()?, ..invitation }, self.thinking)?.game;
        Ok(self.remember(game))
    }

    fn open(&mut self, game: &Match) -> Result<Vec<String>> {
        if self.warnings.is_empty() {
            Ok(self.desk.look(&game.clone().into())?.1)
        } else {
            Ok(std::mem::take(&mut self.warnings))
        }
    }

    fn submit(&mut self, game: &Match, entry: &str) -> Result<Match> {
        let request = Request { wish: Wish::Typed(entry), amend: false, thinking: self.thinking };
        let game = self.desk.sign(&game.clone().into(), request)?.game;
        Ok(self.remember(game))
    }
}

fn can_be_timed(rules: &'static Rules) -> bool {
    rules.solo == Solo::ForScore
        && Position::new(rules, &[], true).is_ok_and(|position| position.scene().controls == Controls::Slider)
}

pub fn run(mut arguments: Arguments, desk: &Desk, output: Output) -> Result<()> {
    if !std::io::stdout().is_terminal() {
        return Err(Failure::usage(
            "pbm play needs a terminal. In a script or a pipe, use pbm show and pbm apply.",
        )
        .into());
    }
    let mut table = Table { desk, thinking: arguments.thinking, signed: Vec::new(), warnings: Vec::new() };
    let rules = arguments.what.as_ref().and_then(|what| crate::games::named(&what.to_str()?.to_lowercase()));
    arguments.terms.solo |= arguments.timed;
    let opening = match (rules, &arguments.what, arguments.terms != Terms::default()) {
        (Some(rules), ..) if arguments.timed && !can_be_timed(rules) => {
            return Err(
                Failure::usage(format!("{} has no timed version. Leave out --timed.", rules.title)).into()
            );
        }
        (Some(rules), _, true) => {
            let game = table
                .remember(desk.start(&arguments.terms.invitation(rules, desk)?, arguments.thinking)?.game);
            if arguments.timed { Opening::Timed(game.into()) } else { Opening::Game(game.into()) }
        }
        (None, _, true) => {
            return Err(Failure::usage(
                "Those flags start a new game, so name it, as in: pbm play windmills --vs bot",
            )
            .into());
        }
        (Some(rules), ..) => Opening::Setup(rules),
        (None, Some(log), _) => {
            let pasted = load(log, desk, output)?;
            table.warnings = desk.look(&pasted)?.1;
            Opening::Game(pasted.game.into())
        }
        (None, None, _) => Opening::Menu,
    };
    // Whatever becomes of the screen, a turn that was signed gets printed.
    let result = tui::run(&mut table, opening);
    for game in &table.signed {
        let view = game.view(None);
        output.advise(&format!(
            "{}, game {}. {} The log:",
            game.rules().title,
            game.log().short_id(),
            view.status()
        ));
        Spelling::default().print(&view, output)?;
    }
    result
}
