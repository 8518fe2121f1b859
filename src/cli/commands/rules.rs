use anyhow::Result;
use serde_json::{Value, json};

use crate::cli::desk::Desk;
use crate::cli::input::game_named;
use crate::cli::output::Output;
use crate::game::{Chance, OptionSpec, Rules, Solo};
use crate::games;

const COMMON: &str = include_str!("../../../docs/rules/common.md");

#[derive(clap::Args)]
pub struct Arguments {
    /// The game to explain
    game: Option<String>,
}

fn describe(rules: &Rules) -> Value {
    let option = |spec: &OptionSpec| (spec.name, json!({"default": spec.default, "takes": spec.range()}));
    json!({
        "game": rules.name,
        "title": rules.title,
        "summary": rules.summary,
        "sides": rules.sides,
        "dice": rules.chance != Chance::None,
        "solo": rules.solo != Solo::No,
        "options": rules.options.iter().map(option).collect::<Value>(),
        "rules": rules.page,
    })
}

pub fn run(arguments: Arguments, _: &Desk, output: Output) -> Result<()> {
    if let Some(name) = arguments.game {
        let rules = game_named(&name)?;
        return output.report(|| describe(rules), || rules.page.to_owned());
    }
    let list: String =
        games::ALL.iter().map(|rules| format!("  {:<13} {}\n", rules.name, rules.summary)).collect();
    output.report(
        || json!({"games": games::ALL.iter().map(|rules| describe(rules)).collect::<Value>(), "common": COMMON}),
        || format!("{COMMON}\n# The games\n\n{list}\nFor one game's rules: pbm rules <game>\n"),
    )
}
