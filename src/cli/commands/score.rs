use std::collections::BTreeMap;

use anyhow::Result;
use serde_json::{Value, json};

use super::list::table;
use crate::cli::desk::Desk;
use crate::cli::output::Output;
use crate::game::Outcome;
use crate::log::PublicKey;

#[derive(clap::Args)]
pub struct Arguments {}

#[derive(Default, Clone, Copy, serde::Serialize)]
struct Tally {
    won: u32,
    lost: u32,
    drawn: u32,
}

#[derive(Default)]
struct Rivalry {
    total: Tally,
    by_game: BTreeMap<&'static str, Tally>,
}

pub fn run(_: Arguments, desk: &Desk, output: Output) -> Result<()> {
    let mut rivals = BTreeMap::<PublicKey, Rivalry>::new();
    let unreadable = desk.each_game(|shelved| {
        let outcome = shelved.game.view(None).position().outcome();
        // A game that was resigned before anyone took the other seat scores for no one.
        let has_two_signers = shelved.game.log().key_of(crate::log::Seat::Guest).is_some();
        let (Some(opponent), Some(outcome), true) = (shelved.opponent(), outcome, has_two_signers) else {
            return;
        };
        let Rivalry { total, by_game } = rivals.entry(opponent).or_default();
        for tally in [total, by_game.entry(shelved.game.rules().name).or_default()] {
            match outcome {
                Outcome::Won(winner) if Some(winner) == shelved.my_side() => tally.won += 1,
                Outcome::Won(_) => tally.lost += 1,
                Outcome::Draw | Outcome::Finished => tally.drawn += 1,
            }
        }
    })?;
    unreadable.iter().for_each(|game| output.warn(&game.message));
    let entry = |(&key, Rivalry { total, by_game }): (&PublicKey, &Rivalry)| json!({"key": key.to_string(), "name": desk.name_of(key), "won": total.won, "lost": total.lost, "drawn": total.drawn, "games": by_game});
    let row = |(&key, Rivalry { total, by_game }): (&PublicKey, &Rivalry)| {
        let games: Vec<String> =
            by_game.iter().map(|(game, tally)| format!("{game} {}-{}", tally.won, tally.lost)).collect();
        [
            desk.describe(key),
            total.won.to_string(),
            total.lost.to_string(),
            total.drawn.to_string(),
            games.join(", "),
        ]
    };
    output.report(
        || json!({"opponents": rivals.iter().map(entry).collect::<Value>(), "unreadable": unreadable}),
        || match rivals.len() {
            0 => "No game against another player has ended yet. Each win is one point.\n".to_owned(),
            _ => table(["AGAINST", "YOUR POINTS", "THEIRS", "DRAWS", "BY GAME"], rivals.iter().map(row)),
        },
    )
}
