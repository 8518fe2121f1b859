//! What commands other than `league` say of leagues.

use std::ffi::{OsStr, OsString};

use anyhow::Result;
use serde::Serialize;

use super::context::Context;
use super::failure::Failure;
use super::remedy;
use super::source::may_be_a_name;
use crate::league::{Leagues, Table};
use crate::notation::counted;
use crate::referee::Match;

/// A game is good without its league, so what cannot be read is only warned of.
pub async fn checked_leagues(context: &Context) -> Leagues {
    let warn = |error: &_| context.output.warn(&remedy::for_error(error));
    let leagues = context.player.leagues().await.inspect_err(warn).unwrap_or_default();
    leagues.damaged.iter().for_each(warn);
    leagues
}

/// A line on the league that a game belongs to, or nothing.
pub async fn line_on(game: &Match, context: &Context) -> String {
    let place = context.player.place_in_league(game).await.unwrap_or_default();
    place.map(|place| place.words + "\n").unwrap_or_default()
}

/// A line for each league in which the player has games to start, which no list of games can show.
pub fn to_start(leagues: &Leagues) -> String {
    let line = |table: &Table| {
        let mut tasks = table.tasks();
        tasks.retain(|task| task.game.is_none());
        let overdue = if tasks.first()?.is_overdue { ", overdue" } else { "" };
        let games = counted(tasks.len(), "game");
        Some(format!(
            "{}: you have {games} to start{overdue}. See pbm league play {}\n",
            table.name(),
            &table.id()[..8]
        ))
    };
    leagues.tables.iter().filter_map(line).collect()
}

/// The stored league that an argument names.
pub async fn named(argument: &OsStr, context: &Context) -> Result<Option<Table>> {
    let Some(word) = may_be_a_name(argument) else { return Ok(None) };
    match checked_leagues(context).await.find(word) {
        Ok(table) => Ok(Some(table.clone())),
        Err(error) if error.kind() == "no-league" => Ok(None),
        Err(error) => Err(Failure::of_league(&error).into()),
    }
}

/// The failure to show if the commas of a league's text have become spaces, as they do in PowerShell 5.1.
pub fn split_by_shell(words: &[OsString]) -> Option<Failure> {
    let typed = words.join(" ".as_ref()).to_string_lossy().into_owned();
    let is_split =
        ["roster", "ruling", "signup"].iter().any(|kind| typed.contains(&format!("pbmleague1 {kind} ")));
    let message = "The shell has split this league, ruling or sign-up at its commas, as PowerShell does.\n\
                   Put it in \"double quotes\". Or put - in its place, and paste it when asked.";
    is_split.then(|| Failure::new("split-log", message))
}

/// The `league` key of a game.
#[derive(Serialize)]
pub struct Mention<'a> {
    id: String,
    name: &'a str,
}

pub fn mention(table: &Table) -> Mention<'_> {
    Mention { id: table.id(), name: table.name() }
}
