use std::ffi::OsString;

use anyhow::Result;
use serde_json::json;

use crate::cli::desk::Desk;
use crate::cli::input::{LOG_HELP, load, no_such_game, stored_id};
use crate::cli::output::Output;
use crate::log::DiceKind;
use crate::store::shown;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(help = LOG_HELP)]
    log: OsString,
}

pub fn run(arguments: Arguments, desk: &Desk, output: Output) -> Result<()> {
    // An id is not loaded, so that a stored game which cannot be read can still be forgotten.
    let id = match stored_id(&arguments.log, desk)? {
        Some(id) => id,
        None => load(&arguments.log, desk, output)?.game.log().id(),
    };
    let store = desk.store()?;
    if !store.has_game(&id) {
        return Err(no_such_game(&id[..8]).into());
    }
    let may_be_sealed =
        store.game(&id).ok().flatten().is_none_or(|stored| stored.log.header.dice == DiceKind::Sealed);
    let path = store.lock()?.forget_game(&id)?;
    if may_be_sealed {
        output.warn("If you go on from another branch, the sealed rolls of the dropped one are now known to both players.");
    }
    output.report(
        || json!({"id": id, "moved_to": path.to_string_lossy()}),
        || {
            format!(
                "Game {} is forgotten. Its file is now {}\npbm import with that file brings it back.\n",
                &id[..8],
                shown(&path)
            )
        },
    )
}
