use std::ffi::OsString;

use anyhow::Result;

use crate::cli::context::{Context, notice_facts};
use crate::cli::input::{LOG_HELP, load};
use crate::cli::report::{self, Style};
use crate::cli::sending::SendingFlags;
use crate::cli::thinking::ThinkingFlags;
use crate::player::{MoveSource, Rehearsal, TurnRequest};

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
    /// Sign a conditional move too: their move, your answer, and so on, with commas. It cannot be withdrawn
    #[arg(long = "if", value_name = "LINE")]
    lines: Vec<String>,
    /// Show the result, but sign nothing and print no log
    #[arg(long)]
    dry_run: bool,
    /// Replace your last turn, which you have not sent. Give the log that you answered, or the game's id
    #[arg(long)]
    amend: bool,
    #[command(flatten)]
    sending: SendingFlags,
    #[command(flatten)]
    thinking: ThinkingFlags,
}

pub async fn run(arguments: Arguments, context: &Context) -> Result<()> {
    let delivery = load(&arguments.log, context).await?;
    let sender = arguments.sending.sender(Some(&delivery), context).await?;
    let request = TurnRequest {
        source: if arguments.bot { MoveSource::Bot } else { MoveSource::Typed(arguments.orders.join(" ")) },
        amend: arguments.amend,
        lines: arguments.lines,
        thinking: arguments.thinking.into(),
    };
    if arguments.dry_run {
        return print_rehearsal(&context.player.rehearse(&delivery, &request).await?, context);
    }
    sender.hand_over(&context.player.play(&delivery, &request).await?, context).await
}

fn print_rehearsal(rehearsal: &Rehearsal, context: &Context) -> Result<()> {
    let view = rehearsal.view();
    let verdict = match rehearsal.is_repeat() {
        true => "Dry run: you have already signed just this.",
        false => "Dry run: nothing was played. To play it, leave out --dry-run.",
    };
    context.tell(rehearsal.notices());
    let board = report::board(&view, Style::for_stream(&std::io::stderr()));
    context.output.advise(&format!("{board}\n{verdict}"));
    let state = || {
        let mut state = view.state();
        state["notices"] = notice_facts(rehearsal.notices());
        state
    };
    context.output.report(state, String::new)
}
