use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::json;

use crate::cli::desk::Desk;
use crate::cli::failure::{Failure, Status};
use crate::cli::input::small_file;
use crate::cli::output::Output;
use crate::store::{key_text, parse_key, shown};

#[derive(clap::Args)]
pub struct Arguments {
    /// Print your private key, to carry it to another machine
    #[arg(long, conflicts_with = "import")]
    export: bool,
    /// Use the private key in this file. The key that it replaces is kept, and still plays its games
    #[arg(long, value_name = "FILE")]
    import: Option<PathBuf>,
}

pub fn run(arguments: Arguments, desk: &Desk, output: Output) -> Result<()> {
    if let Some(path) = &arguments.import {
        import(path, desk, output)?;
    }
    let key = desk.own_key()?;
    let public = key.public().to_string();
    if arguments.export {
        output.advise("This is your private key. Whoever has it can sign as you, so send it to no one.");
        return output
            .report(|| json!({"key": public, "secret": key_text(&key).trim_end()}), || key_text(&key));
    }
    output.report(|| json!({"key": public}), || format!("{public}\n"))
}

fn import(path: &Path, desk: &Desk, output: Output) -> Result<()> {
    let message = || {
        format!(
            "{} does not hold a whole private key. It should hold what pbm id --export printed.",
            shown(path)
        )
    };
    let key =
        parse_key(&small_file(path)?).ok_or_else(|| Failure::new(Status::File, "bad-key", message()))?;
    if let Some(kept) = desk.store()?.lock()?.set_key(&key)? {
        output.advise(&format!("Your earlier key is kept in {}, and still plays its games.", shown(&kept)));
    }
    output.advise("The key is imported. Your public key is:");
    Ok(())
}
