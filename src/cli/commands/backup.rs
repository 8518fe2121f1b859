use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;

use crate::cli::context::Context;
use crate::cli::destination::Destination;
use crate::cli::remedy;
use crate::notation::counted;
use crate::store::{Readers, shown};

#[derive(clap::Args)]
pub struct Arguments {
    /// The file to write, or - for standard output
    file: PathBuf,
}

#[derive(Serialize)]
struct Facts {
    file: String,
    key: String,
    games: usize,
}

pub async fn run(arguments: Arguments, context: &Context) -> Result<()> {
    let output = context.output;
    let destination = Destination::checked(&arguments.file, context)?;
    let (key, key_made) = context.player.own_key().await?;
    context.tell(&key_made);
    let games = context.player.game_ids().await?.len();
    let backup = context.player.backup().await?;
    destination.write_for(Readers::Owner, backup.text.as_bytes(), output)?;
    context.player.note_key_copied().await;
    for error in &backup.damaged {
        output
            .warn(&format!("{}\nRestoring this backup will leave that file out.", remedy::for_error(error)));
    }
    output.advise("The backup holds your private key. Whoever has it can sign as you, so send it to no one.");
    let Some(path) = destination.path() else { return Ok(()) };
    output.report(
        || Facts { file: path.to_string_lossy().into(), key: key.to_string(), games },
        || {
            let (games, file) = (counted(games, "game"), shown(path));
            format!("Saved your key, your contacts and {games} in {file}.\nTo bring them back: pbm restore {file}\n")
        },
    )
}
