use std::ffi::OsString;

use anyhow::Result;

use crate::cli::desk::Desk;
use crate::cli::failure::{Failure, Status};
use crate::cli::input::{LOG_HELP, load};
use crate::cli::output::{Output, wants_colour};
use crate::cli::report::{self, Spelling, print_signed};
use crate::cli::signing::{Request, Wish};
use crate::cli::thinking::Thinking;
use crate::referee::Awaits;
use crate::store::Standing;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(help = LOG_HELP)]
    log: OsString,
    #[command(flatten)]
    spelling: Spelling,
}

pub fn run(arguments: Arguments, desk: &Desk, output: Output) -> Result<()> {
    let pasted = load(&arguments.log, desk, output)?;
    let (game, view) = (&pasted.game, pasted.game.view(None));
    if matches!(view.awaits(), Some((Awaits::Join, _))) {
        let request = Request { wish: Wish::Typed("join"), amend: false, thinking: Thinking::default() };
        return print_signed(&desk.sign(&pasted, request)?, arguments.spelling, desk, output);
    }
    let key = desk.key_for(game)?.map(|key| key.public());
    if key.and_then(|key| game.seat_of(key)).is_none() && !game.has_open_seat() {
        return Err(game.seating().no_seat().into());
    }
    let (standing, warnings) = desk.accept(&pasted, key)?;
    if standing == Standing::Older {
        return Err(Failure::new(Status::Stale, "stale", warnings.concat()).into());
    }
    let me = key.map_or_else(|| desk.own_key().map(|key| key.public()), Ok)?;
    let report = report::full(&view, Some(me), true, desk, wants_colour(&std::io::stderr()));
    output.advise(&(report + "The game is stored. It needs no join entry, so the log is unchanged:"));
    output.warn_all(&warnings);
    arguments.spelling.print(&view, output)
}
