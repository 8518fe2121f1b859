use anyhow::Result;
use serde_json::{Value, json};

use crate::cli::desk::{Desk, Shelved, now};
use crate::cli::output::Output;
use crate::game::Outcome;
use crate::log::Mode;
use crate::notation::counted;

#[derive(clap::Args)]
pub struct Arguments {}

/// In the order of the list.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    YourTurn,
    TheirTurn,
    Watching,
    Over,
}

pub struct Row {
    group: Group,
    waited: u64,
    cells: [String; 6],
    json: Value,
}

impl Row {
    pub fn of(shelved: &Shelved, desk: &Desk) -> Self {
        let (game, view, side) = (&shelved.game, shelved.game.view(None), shelved.my_side());
        let (log, rules, mode) = (game.log(), game.rules(), game.log().header.mode);
        let (group, state) = match (view.position().outcome(), side) {
            (Some(Outcome::Won(winner)), Some(side)) if mode != Mode::Hotseat => {
                (Group::Over, if winner == side { "you won" } else { "you lost" }.to_owned())
            }
            (Some(Outcome::Won(winner)), _) => (Group::Over, format!("{} won", rules.side_name(winner))),
            (Some(_), _) => (Group::Over, view.result().unwrap_or_default().to_owned()),
            (None, _) if shelved.is_my_turn() => (Group::YourTurn, "your turn".to_owned()),
            (None, Some(_)) => (Group::TheirTurn, "their turn".to_owned()),
            (None, None) => (Group::Watching, "not your game".to_owned()),
        };
        let opponent = shelved.opponent();
        let against = match (opponent, log.header.invited) {
            _ if mode != Mode::TwoPlayer => format!("{} (one key)", mode.name()),
            (Some(key), _) => desk.describe(key),
            _ if side.is_none() => "-".to_owned(),
            (None, Some(key)) => format!("invited: {}", desk.describe(key)),
            (None, None) => "open seat".to_owned(),
        };
        let waited = now().saturating_sub(shelved.stored.updated);
        let json = json!({
            "id": log.id(),
            "game": rules.name,
            "mode": mode.name(),
            "turns": log.turns(),
            "side": side.map(|side| rules.side_name(side)),
            "to_move": view.awaits().map(|(_, side)| rules.side_name(side)),
            "your_turn": group == Group::YourTurn,
            "result": view.result(),
            "opponent": opponent.map(|key| key.to_string()),
            "opponent_name": opponent.and_then(|key| desk.name_of(key)),
            "waited_seconds": waited,
        });
        let waiting = if group == Group::Over { String::new() } else { duration(waited) };
        Self {
            group,
            waited,
            json,
            cells: [log.short_id(), rules.name.to_owned(), against, log.turns().to_string(), state, waiting],
        }
    }

    /// Those that have waited longest come first, and of finished games the latest.
    pub fn rank(&self) -> impl Ord + use<> {
        (self.group, if self.group == Group::Over { self.waited } else { u64::MAX - self.waited })
    }

    pub fn label(&self) -> String {
        let [id, game, against, turns, _, waiting] = &self.cells;
        format!("{id} {game}, {against}, after turn {turns}, {waiting}")
    }
}

fn duration(seconds: u64) -> String {
    match seconds as usize {
        0..60 => "under a minute".to_owned(),
        seconds @ ..3600 => counted(seconds / 60, "minute"),
        seconds @ ..172_800 => counted(seconds / 3600, "hour"),
        seconds => counted(seconds / 86_400, "day"),
    }
}

/// Lines with their columns aligned.
pub fn table<const N: usize>(heading: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    let rows: Vec<[String; N]> = std::iter::once(heading.map(str::to_owned)).chain(rows).collect();
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
    let line = |row: &[String; N]| {
        row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}  ")).collect::<String>()
    };
    rows.iter().map(|row| line(row).trim_end().to_owned() + "\n").collect()
}

pub fn run(_: Arguments, desk: &Desk, output: Output) -> Result<()> {
    let mut rows = Vec::new();
    let unreadable = desk.each_game(|shelved| rows.push(Row::of(&shelved, desk)))?;
    unreadable.iter().for_each(|game| output.warn(&game.message));
    rows.sort_by_key(Row::rank);
    let json = || json!({"games": rows.iter().map(|row| row.json.clone()).collect::<Value>(), "unreadable": unreadable});
    output.report(json, || match rows.len() {
        0 => "You have no games yet. Start one with pbm new draughtagons, or pbm play.\n".to_owned(),
        _ => table(
            ["ID", "GAME", "AGAINST", "TURNS", "STATE", "WAITING"],
            rows.iter().map(|row| row.cells.clone()),
        ),
    })
}
