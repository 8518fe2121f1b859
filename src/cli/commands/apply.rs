use std::ffi::OsString;

use anyhow::Result;

use crate::cli::desk::{Desk, random};
use crate::cli::input::{LOG_HELP, Pasted, load};
use crate::cli::output::{Output, wants_colour};
use crate::cli::report::{self, Spelling, print_signed};
use crate::cli::signing::{Plan, Request, Wish};
use crate::cli::thinking::Thinking;
use crate::log::SecretKey;
use crate::referee::View;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(help = LOG_HELP)]
    log: OsString,
    /// Your move, or resign, accept or reveal. Add the word offer to offer a draw
    #[arg(value_name = "MOVE", required_unless_present = "bot", conflicts_with = "bot")]
    orders: Vec<String>,
    /// Let the bot choose the move
    #[arg(long)]
    bot: bool,
    /// Show the result, but sign nothing and print no log
    #[arg(long)]
    dry_run: bool,
    /// Replace your last turn, which you have not sent. Give the log that you answered, or the game's id
    #[arg(long)]
    amend: bool,
    #[command(flatten)]
    spelling: Spelling,
    #[command(flatten)]
    thinking: Thinking,
}

pub fn run(arguments: Arguments, desk: &Desk, output: Output) -> Result<()> {
    let pasted = load(&arguments.log, desk, output)?;
    let typed = arguments.orders.join(" ");
    let wish = if arguments.bot { Wish::BotsChoice } else { Wish::Typed(&typed) };
    let request = Request { wish, amend: arguments.amend, thinking: arguments.thinking };
    if arguments.dry_run {
        return rehearse(&pasted, request, desk, output);
    }
    print_signed(&desk.sign(&pasted, request)?, arguments.spelling, desk, output)
}

fn rehearse(pasted: &Pasted, request: Request, desk: &Desk, output: Output) -> Result<()> {
    let key = desk.key_for(&pasted.game)?.map_or_else(|| random().map(SecretKey::from_bytes), Ok)?;
    let stored = desk.store()?.game(&pasted.game.log().id())?;
    let print = |view: &View, note: &str| {
        output.advise(&(report::board(view, wants_colour(&std::io::stderr())) + "\n" + note));
        let mut state = view.state();
        state["log"] = serde_json::Value::Null;
        output.report(|| state, String::new)
    };
    match desk.plan(&pasted.game, stored.as_ref(), &key, request)? {
        Plan::Repeat(game) => print(&game.view(None), "Dry run: you have already signed just this."),
        Plan::Sign { base, entry, warnings } => {
            let draft = base.draft(&key, &entry)?;
            if base.view(None).dice_pending() {
                desk.look(pasted)?;
            }
            output.warn_all(&warnings);
            print(&draft.view(), "Dry run: nothing was signed. To play it, leave out --dry-run.")
        }
    }
}
