use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::json;

use crate::cli::context::{Context, notice_facts};
use crate::cli::failure::Failure;
use crate::cli::source::{is_standard_stream, text_of};
use crate::notation::counted;
use crate::player::KeyImport;

#[derive(clap::Args)]
pub struct Arguments {
    /// Print your private key, to carry it to another machine. pbm backup saves your games too
    #[arg(long, conflicts_with_all = ["import", "new"])]
    export: bool,
    /// Use the private key in this file. The key that it replaces is kept, and still plays its games
    #[arg(long, value_name = "FILE", conflicts_with = "new")]
    import: Option<PathBuf>,
    /// Make a new key, as after losing yours. A key that it replaces is kept, and still plays its games
    #[arg(long)]
    new: bool,
}

pub async fn run(arguments: Arguments, context: &Context) -> Result<()> {
    let output = context.output;
    if let Some(path) = &arguments.import {
        tell_of(&context.player.import_key(&key_file(path, context)?).await?, context);
        output.advise("The key is imported. Your public key is:");
    } else if arguments.new {
        tell_of(&context.player.make_new_key().await?, context);
        output.advise("You have a new key. To back it up: pbm backup <file>\nYour public key is:");
    }
    let (key, key_made) = context.player.own_key().await?;
    context.tell(&key_made);
    let mut facts = json!({"key": key.to_string(), "notices": notice_facts(&key_made)});
    if !arguments.export {
        return output.report(|| facts, || format!("{key}\n"));
    }
    let secret = context.player.export_key().await?;
    facts["secret"] = secret.trim_end().into();
    output.advise("This is your private key. Whoever has it can sign as you, so send it to no one.");
    output.report(|| facts, || secret)
}

/// What was given may be the key itself, in any shape, so it is not repeated.
fn key_file(path: &Path, context: &Context) -> Result<Vec<u8>> {
    if !is_standard_stream(path) && !path.exists() {
        let message = "There is no such file. --import takes the name of a file that holds the key, and not the \
                       key itself.\nTo paste the key: pbm id --import -";
        return Err(Failure::new("file", message).into());
    }
    text_of(path, 16, context)
}

fn tell_of(import: &KeyImport, context: &Context) {
    if let Some(place) = &import.earlier_kept_in {
        context.output.advise(&format!("Your earlier key is kept in {place}, and still plays its games."));
    }
    if import.games_signed_elsewhere > 0 {
        context.output.warn(&format!(
            "In {} this key has signed turns elsewhere, so pbm cannot tell whether the stored log is the newest. \
             Import your sent mail too, and play each game from one machine.",
            counted(import.games_signed_elsewhere, "stored game")
        ));
    }
}
