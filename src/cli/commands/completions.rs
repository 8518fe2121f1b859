use anyhow::{Context as _, Result};
use clap_complete::env::Shells;

use crate::cli::completion::VARIABLE;
use crate::cli::context::Context;

#[derive(clap::Args)]
pub struct Arguments {
    /// The shell
    shell: clap_complete::Shell,
}

/// The script asks pbm at each press of Tab, so it offers the games and contacts of that moment.
pub async fn run(arguments: Arguments, context: &Context) -> Result<()> {
    let shells = Shells::builtins();
    let shell =
        shells.completer(&arguments.shell.to_string()).context("pbm has no completions for that shell")?;
    let mut script = Vec::new();
    shell.write_registration(VARIABLE, "pbm", "pbm", "pbm", &mut script)?;
    context.output.print_bytes(&script)
}
