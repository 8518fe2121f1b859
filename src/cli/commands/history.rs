use std::ffi::OsString;

use anyhow::Result;
use serde_json::{Value, json};

use crate::cli::desk::Desk;
use crate::cli::input::{LOG_HELP, load};
use crate::cli::output::Output;
use crate::cli::report::{players, record_lines};
use crate::referee::Record;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(help = LOG_HELP)]
    log: OsString,
}

pub fn run(arguments: Arguments, desk: &Desk, output: Output) -> Result<()> {
    let game = load(&arguments.log, desk, output)?.game;
    let (rules, view, records) = (game.rules(), game.view(None), game.history());
    let entry = |record: &Record| json!({"turn": record.turn, "side": rules.side_name(record.side), "entry": record.entry, "events": record.story.notes});
    let json = || {
        json!({
            "id": game.log().id(),
            "game": rules.name,
            "mode": game.log().header.mode.name(),
            "opening": records[0].story.notes,
            "entries": records[1..].iter().map(entry).collect::<Value>(),
            "dice_pending": view.dice_pending(),
            "result": view.result(),
        })
    };
    let text = || {
        let told = records.iter().filter(|record| record.number > 0 || !record.story.notes.is_empty());
        let lines: String = told.map(|record| record_lines(record, rules)).collect();
        format!(
            "{}, game {}\n{}\n{lines}{}\n",
            rules.title,
            game.log().short_id(),
            players(&game, None, desk),
            view.status()
        )
    };
    output.report(json, text)
}
