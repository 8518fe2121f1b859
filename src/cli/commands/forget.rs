use std::ffi::OsString;

use anyhow::Result;
use serde::Serialize;

use crate::cli::context::Context;
use crate::cli::input::{LOG_HELP, load, stored_id};
use crate::cli::leagues;
use crate::league::Table;
use crate::store::shown;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(help = format!("{LOG_HELP}. Or a stored league's name, or the start of its id"))]
    log: OsString,
}

#[derive(Serialize)]
struct Facts<'a> {
    id: &'a str,
    moved_to: String,
}

pub async fn run(arguments: Arguments, context: &Context) -> Result<()> {
    // Anyone can name a league, so a stored game of that name comes first.
    if !matches!(stored_id(&arguments.log, context).await, Ok(Some(_)))
        && let Some(table) = leagues::named(&arguments.log, context).await?
    {
        return put_league_away(&table, context).await;
    }
    // An id is not loaded, so that a stored game which cannot be read can still be forgotten.
    let id = match stored_id(&arguments.log, context).await? {
        Some(id) => id,
        None => {
            let delivery = load(&arguments.log, context).await?;
            // An invitation can be declined without having been looked at.
            if delivery.game.seating().guest.is_none() {
                context.player.open(&delivery).await?;
            }
            delivery.game.log().id()
        }
    };
    let forgotten = context.player.forget(&id).await?;
    let path = context.player.storage().path_of(&forgotten.name).unwrap_or_default();
    context.output.report(
        || Facts { id: &id, moved_to: path.to_string_lossy().into() },
        || {
            format!(
                "Game {} is put away: it is off your list, and its result still counts. Its file is now {}\nTo bring \
                 it back, give any of its logs to pbm show.\n",
                &id[..8],
                shown(&path)
            )
        },
    )
}

async fn put_league_away(table: &Table, context: &Context) -> Result<()> {
    context.player.set_league_put_away(table, true).await?;
    let words = format!(
        "The league {} is put away. Its games stay on your list.\nTo bring it back: pbm league show {}\n",
        table.name(),
        &table.id()[..8]
    );
    context.output.report(|| leagues::mention(table), || words)
}
