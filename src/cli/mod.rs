//! The command line. Its names, JSON keys and exit statuses are promised for good; `docs/commands.md` has them.

mod claims;
mod commands;
mod desk;
mod failure;
mod harvest;
mod input;
mod output;
mod report;
mod signing;
mod thinking;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::Parser;
use clap::error::ErrorKind;
use commands::Command;
use desk::Desk;
use failure::Failure;
use output::Output;

/// Play board games by message. A whole game is one short signed string, the log.
#[derive(Parser)]
#[command(
    name = "pbm",
    bin_name = "pbm",
    version,
    arg_required_else_help = true,
    after_help = "\
Getting started:
  pbm play                    the full-screen board, against a friend or the bot
  pbm new draughtagons        prints a log to send to a friend
  pbm show <log>              the board, and what to do next
  pbm apply <log> G7-F6       your move; prints the log to send back

<log> is the log itself, any text or file that holds it, - for standard input, or
the start of a stored game's id. Your key and games are kept in $PBM_HOME, or else
in your data directory."
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Print JSON, for errors too
    #[arg(long, global = true, display_order = 100)]
    json: bool,
}

/// Runs the `pbm` command with this process's arguments, and returns its exit status.
pub fn run_command_line() -> ExitCode {
    let words: Vec<OsString> = std::env::args_os().collect();
    let (output, result) = match Arguments::try_parse_from(&words) {
        Ok(Arguments { command, json }) => {
            let output = Output { json };
            (output, command.run(&Desk::new(), output))
        }
        Err(error) => {
            let output = Output { json: words.iter().any(|word| word == "--json") };
            (output, answer_parser(&error, output))
        }
    };
    let Err(error) = result else { return ExitCode::SUCCESS };
    let failure = Failure::of(error);
    let failure = if input::holds_split_log(&words) { Failure::split_log() } else { failure };
    output.failure(&failure);
    ExitCode::from(failure.status as u8)
}

/// Help and the version come from the parser as errors.
fn answer_parser(error: &clap::Error, output: Output) -> anyhow::Result<()> {
    match error.kind() {
        ErrorKind::DisplayHelp | ErrorKind::DisplayVersion => {
            output.print(&error.render().ansi().to_string())
        }
        _ => Err(Failure::of_parser(error).into()),
    }
}
