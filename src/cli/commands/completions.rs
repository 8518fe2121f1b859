use anyhow::Result;
use clap::CommandFactory;
use clap::builder::PossibleValuesParser;

use crate::cli::desk::Desk;
use crate::cli::output::Output;

#[derive(clap::Args)]
pub struct Arguments {
    /// The shell
    shell: clap_complete::Shell,
}

pub fn run(arguments: Arguments, _: &Desk, output: Output) -> Result<()> {
    let mut built = crate::cli::Arguments::command();
    built.build();
    let games = PossibleValuesParser::new(crate::games::ALL.iter().map(|rules| rules.name));
    let offer_games =
        |command: clap::Command| command.mut_arg("game", |game| game.value_parser(games.clone()));
    let mut command = built.mut_subcommand("new", offer_games).mut_subcommand("rules", offer_games);
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut command, "pbm", &mut script);
    output.print_bytes(&script)
}
