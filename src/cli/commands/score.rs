use std::collections::BTreeMap;

use anyhow::Result;
use serde::Serialize;

use crate::cli::context::Context;
use crate::cli::listing::{Unreadable, checked, unreadable_facts};
use crate::cli::table::table;
use crate::game::{Rules, Side};
use crate::log::PublicKey;
use crate::player::{Contacts, Rivalry, Tally};

#[derive(clap::Args)]
pub struct Arguments {}

#[derive(Serialize)]
struct Facts<'a> {
    opponents: Vec<RivalryFacts<'a>>,
    hotseat: BTreeMap<&'static str, HotseatFacts>,
    unreadable: Vec<Unreadable<'a>>,
}

#[derive(Serialize)]
struct RivalryFacts<'a> {
    key: String,
    name: Option<String>,
    #[serde(flatten)]
    total: Tally,
    games: &'a BTreeMap<&'static str, Tally>,
}

#[derive(Serialize)]
struct HotseatFacts {
    won: BTreeMap<&'static str, u32>,
    drawn: u32,
}

pub async fn run(_: Arguments, context: &Context) -> Result<()> {
    let listing = checked(context.player.list_all().await?, context);
    let contacts = context.contacts();
    let rivalries = listing.rivalries();
    let scores = listing.hotseat_scores();
    let hotseat: Vec<(&Rules, Tally)> = context
        .player
        .games()
        .iter()
        .filter_map(|&rules| Some((rules, *scores.get(rules.name())?)))
        .collect();
    let json = || Facts {
        opponents: rivalries.iter().map(|(&key, it)| rivalry_facts(key, it, contacts)).collect(),
        hotseat: hotseat.iter().map(|(rules, tally)| (rules.name(), hotseat_facts(rules, tally))).collect(),
        unreadable: unreadable_facts(&listing),
    };
    let text = || {
        let mut tables = Vec::new();
        if !rivalries.is_empty() {
            let rows = rivalries.iter().map(|(&key, rivalry)| rivalry_row(key, rivalry, contacts));
            tables.push(table(["AGAINST", "YOUR POINTS", "THEIRS", "DRAWS", "BY GAME"], rows));
        }
        if !hotseat.is_empty() {
            let rows = hotseat.iter().map(|(rules, tally)| hotseat_row(rules, tally));
            tables.push(table(["HOTSEAT", "POINTS", "DRAWS"], rows));
        }
        match tables.is_empty() {
            true => "No game against another player has ended yet. Each win is one point.\n".to_owned(),
            false => tables.join("\n"),
        }
    };
    context.output.report(json, text)
}

fn rivalry_facts<'a>(key: PublicKey, rivalry: &'a Rivalry, contacts: &Contacts) -> RivalryFacts<'a> {
    RivalryFacts {
        key: key.to_string(),
        name: contacts.name_of(key),
        total: rivalry.total,
        games: &rivalry.by_game,
    }
}

fn rivalry_row(key: PublicKey, rivalry: &Rivalry, contacts: &Contacts) -> [String; 5] {
    let Tally { won, lost, drawn } = rivalry.total;
    let games: Vec<String> =
        rivalry.by_game.iter().map(|(game, tally)| format!("{game} {}-{}", tally.won, tally.lost)).collect();
    [contacts.describe(key), won.to_string(), lost.to_string(), drawn.to_string(), games.join(", ")]
}

fn points_by_side(rules: &Rules, first_sides: &Tally) -> [(&'static str, u32); 2] {
    [(rules.side_name(Side::First), first_sides.won), (rules.side_name(Side::Second), first_sides.lost)]
}

fn hotseat_facts(rules: &Rules, tally: &Tally) -> HotseatFacts {
    HotseatFacts { won: points_by_side(rules, tally).into(), drawn: tally.drawn }
}

fn hotseat_row(rules: &Rules, tally: &Tally) -> [String; 3] {
    let points = points_by_side(rules, tally).map(|(side, points)| format!("{side} {points}"));
    [rules.name().to_owned(), points.join(", "), tally.drawn.to_string()]
}
