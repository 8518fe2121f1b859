//! What a `LEAGUE` argument stands for.

use std::ffi::OsStr;
use std::path::Path;

use anyhow::Result;

use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::input::collect;
use crate::cli::remedy;
use crate::cli::source::may_be_a_name;
use crate::league::{Leagues, Table, several};
use crate::transport::holds_part_of_a_log;

/// Every stored league, after a warning for each thing that may be missing from a table.
async fn checked_leagues(context: &Context) -> Result<Leagues> {
    let leagues = context.player.leagues().await?;
    let faults = leagues.damaged.iter().chain(leagues.unreadable.iter().map(|game| &game.error));
    faults.for_each(|error| context.output.warn(&remedy::for_error(error)));
    Ok(leagues)
}

/// A text or a file is stored first, with the rulings and the league's games that it holds. A league that was put
/// away is brought back.
pub async fn table_for(argument: &OsStr, context: &Context) -> Result<Table> {
    let table = found(argument, context).await?;
    context.player.set_league_put_away(&table, false).await?;
    Ok(table)
}

async fn found(argument: &OsStr, context: &Context) -> Result<Table> {
    if let Some(word) = may_be_a_name(argument) {
        match checked_leagues(context).await?.find(word) {
            Ok(table) => return Ok(table.clone()),
            Err(error) if error.kind() == "no-league" && was_meant_as_a_source(word) => {}
            Err(error) => return Err(error.into()),
        }
    }
    let ids = store(argument, context).await?;
    let leagues = checked_leagues(context).await?;
    let is_given = |table: &&Table| ids.contains(&table.id());
    let mut given: Vec<&Table> = leagues.tables.iter().filter(is_given).collect();
    if given.is_empty() {
        given.extend(leagues.put_away.iter().filter(is_given));
    }
    match given[..] {
        [table] => Ok(table.clone()),
        _ => Err(several(&given).into()),
    }
}

/// Such as a missing file, or the start of a league's text.
fn was_meant_as_a_source(word: &str) -> bool {
    Path::new(word).extension().is_some() || Path::new(word).exists() || holds_part_of_a_log(word.as_bytes())
}

/// Returns the ids of the leagues, of which there is at least one.
async fn store(argument: &OsStr, context: &Context) -> Result<Vec<String>> {
    let collected = collect(argument, context)?;
    let (import, games) = context.player.import_leagues_with_games(&collected).await?;
    let mut problems: Vec<Failure> =
        import.remarks.iter().filter_map(|it| Some(Failure::new(it.problem?, &it.message))).collect();
    problems.extend(collected.problems.iter().map(|it| Failure::new(it.kind(), it.to_string())));
    problems.extend(games.failures.iter().map(|it| Failure::of_player(&it.error)));
    if !import.leagues.is_empty() {
        problems.iter().for_each(|problem| context.output.warn(&problem.message));
        return Ok(import.leagues);
    }
    let none = "No league was found. One starts with pbmleague1,roster and ends with ,fin. Paste all of it.";
    let cause = problems.into_iter().find(|problem| problem.has_status());
    Err(cause.unwrap_or_else(|| Failure::new("no-league", none)).into())
}
