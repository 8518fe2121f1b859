use std::ffi::OsString;

use anyhow::Result;
use serde::Serialize;

use crate::cli::context::Context;
use crate::cli::input::{LOG_HELP, open};
use crate::cli::report::{Style, players};
use crate::referee::EntryFacts;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(help = LOG_HELP)]
    log: OsString,
}

#[derive(Serialize)]
struct Facts<'a> {
    id: String,
    game: &'static str,
    mode: &'static str,
    opening: &'a [String],
    entries: Vec<EntryFacts<'a>>,
    dice_pending: bool,
    result: Option<&'static str>,
}

pub async fn run(arguments: Arguments, context: &Context) -> Result<()> {
    let opened = open(&arguments.log, context).await?;
    let game = opened.game();
    let rules = game.rules();
    let view = game.view(None);
    let records = game.history();
    let json = || Facts {
        id: game.log().id(),
        game: rules.name(),
        mode: game.log().header.mode.name(),
        opening: &records[0].story.notes,
        entries: records[1..].iter().map(|record| record.facts(rules)).collect(),
        dice_pending: view.dice_pending(),
        result: view.result(),
    };
    let text = || {
        let style = Style::for_stream(&std::io::stdout());
        let told = records.iter().filter(|record| record.number > 0 || !record.story.notes.is_empty());
        let lines: String = told.map(|record| style.record_lines(record, rules)).collect();
        let players = players(game, opened.me(), context.contacts());
        format!("{}, game {}\n{players}\n{lines}{}\n", rules.title(), game.log().short_id(), view.status())
    };
    context.output.report(json, text)
}
