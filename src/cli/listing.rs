//! Stored games, as rows of a table and as JSON.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Serialize;

use super::advice::{StatusFacts, status_facts};
use super::context::Context;
use super::fitting::wrapped_for;
use super::leagues::{Mention, checked_leagues, mention};
use super::remedy;
use super::table::table;
use crate::game::Side;
use crate::league::Leagues;
use crate::log::Mode;
use crate::player::{Contacts, GameSummary, Group, Listing, Stage};

/// Gives the listing back after a warning for each thing that is wrong with the store.
pub fn checked(mut listing: Listing, context: &Context) -> Listing {
    listing.sort_by_group();
    let faults = listing.key_missing.iter().chain(listing.unreadable.iter().map(|game| &game.error));
    faults.for_each(|fault| context.output.warn(&remedy::for_error(fault)));
    listing
}

/// The listed games and the leagues, whose overdue games come first in each group.
pub async fn listing_with_leagues(context: &Context) -> Result<(Listing, Leagues)> {
    // Reading the leagues closes the games that an earlier release, or a backup, has brought rulings for.
    let leagues = checked_leagues(context).await;
    let mut listing = checked(context.player.list().await?, context);
    leagues.put_overdue_first(&mut listing);
    Ok((listing, leagues))
}

#[derive(Serialize)]
pub struct Unreadable<'a> {
    id: &'a str,
    message: String,
}

/// The `unreadable` key.
pub fn unreadable_facts(listing: &Listing) -> Vec<Unreadable<'_>> {
    listing
        .unreadable
        .iter()
        .map(|it| Unreadable { id: &it.id, message: remedy::for_error(&it.error) })
        .collect()
}

pub fn table_of(games: &[GameSummary], contacts: &Contacts, leagues: &Leagues) -> String {
    let row = |game: &GameSummary| {
        let league = leagues.of_game(&game.id);
        let overdue = if matches!(league, Some((_, true))) { ", overdue" } else { "" };
        [
            game.id[..8].to_owned(),
            game.rules.name().to_owned(),
            against(game, contacts),
            game.turns.to_string(),
            if game.status.group() == Group::Over { String::new() } else { game.age() + overdue },
            league.map(|(table, _)| table.name().to_owned()).unwrap_or_default(),
            // It comes last, since it can be a whole phrase, and would push the other columns out of the window.
            game.status.label(),
        ]
    };
    let league_heading = if leagues.tables.is_empty() { "" } else { "LEAGUE" };
    let rows =
        table(["ID", "GAME", "AGAINST", "TURNS", "WAITING", league_heading, "STATE"], games.iter().map(row));
    wrapped_for(&std::io::stdout(), rows.trim_end()) + "\n"
}

pub fn against(game: &GameSummary, contacts: &Contacts) -> String {
    let open_seat =
        || game.invited.map_or("nobody yet".to_owned(), |key| format!("invited: {}", contacts.describe(key)));
    let player = |side: Side| game.players[side.index()].map_or_else(open_seat, |key| contacts.describe(key));
    match (game.mode, game.side) {
        (Mode::Bot, _) => "the bot".to_owned(),
        (Mode::Solo | Mode::Hotseat, _) => game.mode.name().to_owned(),
        (Mode::TwoPlayer, Some(side)) => player(side.other()),
        (Mode::TwoPlayer, None) => format!("{} vs {}", player(Side::First), player(Side::Second)),
    }
}

#[derive(Serialize)]
pub struct ListedGame<'a> {
    id: &'a str,
    game: &'static str,
    mode: &'static str,
    turns: usize,
    side: Option<&'static str>,
    to_move: Option<&'static str>,
    your_turn: bool,
    result: Option<&'static str>,
    opponent: Option<String>,
    opponent_name: Option<String>,
    opponent_address: Option<&'a str>,
    opponent_mail_date: Option<u64>,
    players: BTreeMap<&'static str, Option<String>>,
    player_names: BTreeMap<&'static str, Option<String>>,
    draw_offered: bool,
    takeback_asked_by: Option<&'static str>,
    league: Option<Mention<'a>>,
    overdue: bool,
    waited_seconds: u64,
    status: StatusFacts,
}

pub fn facts<'a>(game: &'a GameSummary, contacts: &'a Contacts, leagues: &'a Leagues) -> ListedGame<'a> {
    let league = leagues.of_game(&game.id);
    let side_name = |side: Side| game.rules.side_name(side);
    let sides = if game.mode == Mode::Solo { &Side::BOTH[..1] } else { &Side::BOTH };
    let players = sides.iter().map(|&side| (side_name(side), game.players[side.index()]));
    ListedGame {
        id: &game.id,
        game: game.rules.name(),
        mode: game.mode.name(),
        turns: game.turns,
        side: game.side.map(side_name),
        to_move: game.to_move.map(side_name),
        your_turn: game.stage == Stage::YourTurn,
        result: game.outcome.map(|outcome| outcome.name(game.rules)),
        opponent: game.opponent.map(|key| key.to_string()),
        opponent_name: game.opponent.and_then(|key| contacts.name_of(key)),
        opponent_address: (game.recipient.as_deref())
            .or_else(|| contacts.email_of(game.opponent.or(game.invited).filter(|_| game.side.is_some())?))
            .or(game.opponent_address.as_deref()),
        opponent_mail_date: game.opponent_mail_date,
        players: players.clone().map(|(side, key)| (side, key.map(|key| key.to_string()))).collect(),
        player_names: players.map(|(side, key)| (side, key.and_then(|key| contacts.name_of(key)))).collect(),
        draw_offered: game.draw_offered,
        takeback_asked_by: game.takeback_asked_by.map(side_name),
        league: league.map(|(table, _)| mention(table)),
        overdue: matches!(league, Some((_, true))),
        waited_seconds: game.waited,
        status: status_facts(&game.status, contacts),
    }
}
