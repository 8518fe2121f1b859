//! The command line. It reads input, asks the [`Player`](crate::player::Player), and words the answer.
//!
//! Its names, JSON keys and exit statuses are promised for good; `docs/commands.md` and `docs/scripting.md` have them.

mod advice;
mod after_move;
mod announcing;
mod commands;
mod completion;
mod context;
mod destination;
mod failure;
mod fitting;
mod guesses;
mod input;
mod leagues;
mod listing;
mod mail;
mod output;
#[cfg(unix)]
mod pasting;
mod picture;
mod remedy;
mod report;
mod sending;
mod source;
mod spelling;
mod table;
mod terminal_report;
mod thinking;
mod welcome;

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use clap::error::ErrorKind;
use commands::PbmCommand;
use context::Context;
use failure::Failure;
use output::Output;

use crate::game::Rules;

/// Play board games by message. A whole game is one short signed string, the log.
#[derive(Parser)]
#[command(
    name = "pbm",
    bin_name = "pbm",
    version,
    after_help = "\
Getting started:
  pbm play                    the full-screen board, against a friend or the bot
  pbm new draughtagons2       prints a log to send to a friend
  pbm show <log>              the board, and what to do next
  pbm apply <log> <move>      your move; prints the log to send back

For <log>, give - and then paste the message. Or give the log itself, or a file
that holds it. For a game on your list, its id or your opponent's name will do.
Your key and games are kept in $PBM_HOME, or else in your data directory."
)]
struct Arguments {
    #[command(subcommand)]
    command: PbmCommand,
    /// Print JSON, for errors too (man and completions print what they always do)
    #[arg(long, global = true, display_order = 100)]
    json: bool,
}

/// Runs the `pbm` command with this process's arguments, and returns its exit status.
pub fn run_command_line() -> ExitCode {
    run_command_line_with(&[])
}

/// As [`run_command_line`], with further games beside pbm's own.
pub fn run_command_line_with(further_games: &[&'static Rules]) -> ExitCode {
    let games = [crate::games::ALL, further_games].concat();
    completion::answer_shell_if_it_asks(&games);
    let words: Vec<OsString> = std::env::args_os().collect();
    pollster::block_on(run(&words, &games))
}

async fn run(words: &[OsString], games: &[&'static Rules]) -> ExitCode {
    let parsed = Arguments::try_parse_from(words);
    let json = parsed.as_ref().map_or_else(|_| words.iter().any(|word| word == "--json"), |it| it.json);
    let context = Context::new(games, Output { json });
    let result = match parsed {
        Ok(arguments) => arguments.command.run(&context).await,
        Err(_) if words.len() <= 1 => welcome::print(&context).await,
        Err(error) => answer_parser(&error, words, context.output),
    };
    if let Some(warning) = context.player.storage().take_warning() {
        context.output.warn(&warning);
    }
    let Err(error) = result else { return ExitCode::SUCCESS };
    let split = input::holds_split_log(words).then(Failure::split_log).or(leagues::split_by_shell(words));
    let mut failure = split.unwrap_or_else(|| Failure::of(error));
    let typed = words.join(" ".as_ref());
    failure.message = context.player.without_known_keys(&failure.message, &typed.to_string_lossy()).await;
    context.output.failure(&failure);
    ExitCode::from(failure.status())
}

/// Help and the version come from the parser as errors.
fn answer_parser(error: &clap::Error, words: &[OsString], output: Output) -> Result<()> {
    match error.kind() {
        ErrorKind::DisplayHelp | ErrorKind::DisplayVersion => {
            output.print(&error.render().ansi().to_string())
        }
        _ => Err(guesses::answer_to(error, words)
            .map_or_else(|| Failure::of_parser(error), Failure::usage)
            .into()),
    }
}
