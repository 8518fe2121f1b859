use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;

use crate::cli::desk::Desk;
use crate::cli::failure::Failure;
use crate::cli::input::{LOG_HELP, load, write_file};
use crate::cli::output::{Output, wants_colour};
use crate::cli::report;
use crate::log::SecretKey;
use crate::render;
use crate::store::shown;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(help = LOG_HELP)]
    log: OsString,
    /// Show the game as it stood after this many turns
    #[arg(long, value_name = "N")]
    at: Option<usize>,
    /// Write a picture (.svg or .png) or an animated replay (.html)
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub fn run(arguments: Arguments, desk: &Desk, output: Output) -> Result<()> {
    let format = arguments
        .out
        .as_ref()
        .map(|path| path.extension().unwrap_or_default().to_string_lossy().to_lowercase());
    match (format.as_deref(), arguments.at) {
        (None | Some("svg" | "png"), _) | (Some("html" | "htm"), None) => {}
        (Some("html" | "htm"), _) => {
            return Err(Failure::usage("A replay holds the whole game, so leave out --at.").into());
        }
        _ => return Err(Failure::usage("--out takes a file whose name ends in .svg, .png or .html.").into()),
    }
    let pasted = load(&arguments.log, desk, output)?;
    let (game, turns) = (&pasted.game, pasted.game.log().turns());
    let too_far = || {
        Failure::usage(format!(
            "--at takes a number from 0 to {turns}, which is how many turns this game has."
        ))
    };
    let past =
        arguments.at.filter(|&at| at != turns).map(|at| game.view_at(at).ok_or_else(too_far)).transpose()?;
    let (key, warnings) = desk.look(&pasted)?;
    output.warn_all(&warnings);
    let (view, me) = (past.unwrap_or_else(|| game.view(key.as_ref())), key.as_ref().map(SecretKey::public));

    let Some(path) = arguments.out else {
        let stored = || desk.store().ok()?.game(&game.log().id()).ok()?;
        let is_stored = || stored().is_some_and(|stored| stored.log == *game.log());
        let text = || report::full(&view, me, is_stored(), desk, wants_colour(&std::io::stdout()));
        return output.report(|| view.state(), text);
    };
    let mut scene = view.scene();
    scene.caption.extend(game.one_key_notice());
    let bytes = match format.as_deref() {
        Some("svg") => render::svg(&scene).into_bytes(),
        Some("png") => render::png(&scene)?,
        _ => render::html(&game.film(me)).into_bytes(),
    };
    write_file(&path, &bytes)?;
    output.report(|| view.state(), || format!("Wrote {}\n", shown(&path)))
}
