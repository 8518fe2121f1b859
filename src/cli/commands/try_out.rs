use std::ffi::OsString;

use anyhow::Result;
use serde::Serialize;
use serde_json::Value;

use super::show::view_after;
use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::fitting::Window;
use crate::cli::input::{LOG_HELP, open};
use crate::cli::picture::{Format, PictureFlags, drawn};
use crate::cli::remedy;
use crate::cli::report::{self, Style};
use crate::cli::terminal_report;
use crate::player::TriedLine;
use crate::referee::Trial;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(help = LOG_HELP)]
    log: OsString,
    /// The turns of both sides, with commas between them
    #[arg(value_name = "TURN,TURN", required = true)]
    line: Vec<String>,
    /// Start from the game as it stood after this many turns
    #[arg(long, value_name = "N")]
    at: Option<usize>,
    #[command(flatten)]
    picture: PictureFlags,
}

#[derive(Serialize)]
struct Facts {
    #[serde(flatten)]
    state: Value,
    tried: Vec<String>,
    made_up_rolls: bool,
    moves: Vec<String>,
}

pub async fn run(arguments: Arguments, context: &Context) -> Result<()> {
    let format = arguments.picture.format(context)?;
    if format == Some(Format::Html) {
        return Err(Failure::usage(
            "Moves that are only tried out have no replay. Give --out a file that ends in .svg or .png.",
        )
        .into());
    }
    let opened = open(&arguments.log, context).await?;
    let mut trial = view_after(arguments.at, opened.game())?.trial();
    let line = arguments.line.join(" ");
    for (index, turn) in line.split(',').filter(|turn| !turn.trim().is_empty()).enumerate() {
        trial.play(turn).map_err(|illegal| {
            let failure = Failure::of_player(&illegal.into());
            Failure {
                message: format!("Your move number {} cannot be tried. {}", index + 1, failure.message),
                ..failure
            }
        })?;
    }
    show(&trial, format, &arguments.picture, context)?;
    if let Some(line) = TriedLine::of(&trial)
        && let Err(error) = context.player.keep_tried_line(&opened, &line).await
    {
        context
            .output
            .warn(&format!("pbm could not save these moves for later. {}", remedy::for_error(&error)));
    }
    Ok(())
}

fn show(trial: &Trial, format: Option<Format>, picture: &PictureFlags, context: &Context) -> Result<()> {
    let view = trial.view();
    let state = || Facts {
        state: view.state(),
        tried: trial.turns().map(ToString::to_string).collect(),
        made_up_rolls: trial.has_made_up_rolls(),
        moves: view.position().orders().iter().map(ToString::to_string).collect(),
    };
    let closing = format!("\n{}\n", caveats(trial).collect::<Vec<_>>().join(" "));
    if format == Some(Format::List) {
        let text = report::board(&view, Style { listed: true, ..Style::default() }) + &closing;
        return picture.write(text.as_bytes(), state, context);
    }
    if let Some(format) = format {
        let mut scene = picture.scene(&view);
        scene.caption.extend(caveats(trial).map(str::to_owned));
        return picture.write(&drawn(&scene, format)?, state, context);
    }
    let style = Style::asked_for(picture);
    let text = || terminal_report::unplayed(&view, &closing, style, Window::of(&std::io::stdout()));
    context.output.report(state, text)
}

fn caveats(trial: &Trial) -> impl Iterator<Item = &'static str> {
    let about_rolls =
        trial.has_made_up_rolls().then_some("The rolls are made up, and the real ones will differ.");
    std::iter::once("Only tried out: nothing was played.").chain(about_rolls)
}
