//! `pbm league`, with a file for each of its commands.

mod facts;
mod finding;
mod mail_flags;
mod new;
mod play;
mod report;
mod rule;
mod show;

use anyhow::Result;

use crate::cli::context::Context;

const LEAGUE_HELP: &str = "The league's message, a file that holds it, or - to paste it. For a stored league, its name or the start of \
     its id";

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    command: LeagueCommand,
}

#[derive(clap::Subcommand)]
enum LeagueCommand {
    /// Sign a league of your contacts, and print it
    New(new::Arguments),
    /// Show the cross-table, and what is unplayed, overdue, disputed or ruled
    Show(show::Arguments),
    /// Start one of your pairings, or say what you have to start or answer
    Play(play::Arguments),
    /// As the organiser, decide a pairing, add or withdraw a member, or replace a lost key
    Rule(rule::Arguments),
}

pub async fn run(arguments: Arguments, context: &Context) -> Result<()> {
    match arguments.command {
        LeagueCommand::New(arguments) => new::run(arguments, context).await,
        LeagueCommand::Show(arguments) => show::run(arguments, context).await,
        LeagueCommand::Play(arguments) => play::run(arguments, context).await,
        LeagueCommand::Rule(arguments) => rule::run(arguments, context).await,
    }
}
