use std::ffi::OsString;

use anyhow::Result;
use serde::Serialize;
use serde_json::Value;

use crate::cli::context::{Context, Message, notice_facts};
use crate::cli::fitting::Window;
use crate::cli::input::{LOG_HELP, game_to_move_in, load, load_to_sign};
use crate::cli::report::{self, Style};
use crate::cli::sending::SendingFlags;
use crate::cli::terminal_report;
use crate::cli::thinking::ThinkingFlags;
use crate::notation::Entry;
use crate::player::{MoveSource, Rehearsal, TurnRequest};

const YOUR_TURN: &str = "Your turn";

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(help = LOG_HELP)]
    log: OsString,
    /// Your move, or resign, accept or reveal. Add the word offer to offer a draw
    #[arg(value_name = "MOVE", required_unless_present = "bot", conflicts_with = "bot")]
    orders: Vec<String>,
    /// Let the bot choose the move
    #[arg(long, help_heading = YOUR_TURN)]
    bot: bool,
    /// Add a conditional move: their next move and your answer to it, as in G7-F6,E5xG7. It cannot be withdrawn, and
    /// needs a game without sealed dice
    #[arg(long = "if", value_name = "LINE", help_heading = YOUR_TURN)]
    lines: Vec<String>,
    /// Show the result and any conditional moves, but sign nothing and print no log
    #[arg(long, help_heading = YOUR_TURN)]
    dry_run: bool,
    /// Replace your last turn, which you have not sent. Give the log that you answered, or the game's id
    #[arg(long, help_heading = YOUR_TURN)]
    amend: bool,
    #[command(flatten)]
    sending: SendingFlags,
    #[command(flatten)]
    thinking: ThinkingFlags,
}

pub async fn run(arguments: Arguments, context: &Context) -> Result<()> {
    let log = game_to_move_in(arguments.log, arguments.amend, context).await?;
    let delivery = match arguments.dry_run {
        true => load(&log, context).await?,
        false => load_to_sign(&log, context).await?,
    };
    let request = TurnRequest {
        source: if arguments.bot { MoveSource::Bot } else { MoveSource::Typed(arguments.orders.join(" ")) },
        amend: arguments.amend,
        lines: arguments.lines,
        thinking: arguments.thinking.into(),
    };
    if arguments.dry_run {
        return print_rehearsal(&context.player.rehearse(&delivery, &request).await?, context);
    }
    let sender = arguments.sending.sender(Some(&delivery), context).await?;
    sender.hand_over(&context.player.play(&delivery, &request).await?, context).await
}

/// Its `riders` replace the state's.
#[derive(Serialize)]
struct RehearsalFacts {
    #[serde(flatten)]
    state: Value,
    notices: Vec<Message>,
    riders: Vec<LineFacts>,
}

#[derive(Serialize)]
struct LineFacts {
    kind: &'static str,
    side: Option<&'static str>,
    turns: Vec<String>,
}

fn print_rehearsal(rehearsal: &Rehearsal, context: &Context) -> Result<()> {
    let view = rehearsal.view();
    let verdict = match rehearsal.is_repeat() {
        true => "Dry run: you have already played exactly this.",
        false => "Dry run: nothing was played. To play it, leave out --dry-run.",
    };
    context.tell(rehearsal.notices());
    let style = Style::for_stream(&std::io::stderr());
    let lines = match rehearsal.lines() {
        [] => String::new(),
        lines => format!(
            "Conditional moves that go with it:\n{}",
            report::listed_lines(lines, view.position(), style)
        ),
    };
    let closing = format!("{lines}\n{verdict}");
    context.output.advise(&terminal_report::unplayed(&view, &closing, style, Window::of(&std::io::stderr())));
    let side = view.recent().last().map(|mine| view.game().rules().side_name(mine.side));
    let line_facts = |line: &Vec<Entry>| LineFacts {
        kind: "line",
        side,
        turns: line.iter().map(Entry::to_string).collect(),
    };
    let state = || RehearsalFacts {
        state: view.state(),
        notices: notice_facts(rehearsal.notices()),
        riders: rehearsal.lines().iter().map(line_facts).collect(),
    };
    context.output.report(state, String::new)
}
