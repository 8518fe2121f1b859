use std::ffi::OsString;

use anyhow::Result;

use crate::cli::advice::log_argument;
use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::fitting::{Part, Section, Window};
use crate::cli::input::{LOG_HELP, load};
use crate::cli::leagues;
use crate::cli::picture::{Format, PictureFlags, drawn};
use crate::cli::report::{self, Style};
use crate::cli::spelling::game_facts;
use crate::cli::terminal_report;
use crate::game::Side;
use crate::log::Mode;
use crate::player::OpenGame;
use crate::referee::{Match, View};
use crate::render;
use crate::transport::Delivery;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(help = LOG_HELP)]
    log: OsString,
    /// Show the game as it stood after this many turns
    #[arg(long, value_name = "N")]
    at: Option<usize>,
    #[command(flatten)]
    picture: PictureFlags,
}

/// What `--at` stands for, as anyone may see it.
pub fn view_after(at: Option<usize>, game: &Match) -> Result<View<'_>, Failure> {
    let turns = game.log().turns();
    let Some(at) = at.filter(|&at| at != turns) else { return Ok(game.view(None)) };
    game.view_at(at).ok_or_else(|| {
        Failure::usage(format!(
            "--at takes a number from 0 to {turns}, which is how many turns this game has."
        ))
    })
}

/// As [`view_after`], with a pending roll that only this player can see.
pub fn my_view_after(at: Option<usize>, opened: &OpenGame) -> Result<View<'_>, Failure> {
    let public = view_after(at, opened.game())?;
    Ok(if public.is_present() { opened.view() } else { public })
}

/// Who plays, for a page that other people read. So the player goes by their own name, and not by "you".
async fn players_for_others(game: &Match, context: &Context) -> String {
    let own_keys = context.player.public_keys().await.unwrap_or_default();
    let own_name = context.player.own_name().await.unwrap_or_default();
    let seat = |&side: &Side| {
        let is_bot = game.log().header.mode == Mode::Bot && side != game.log().header.creator_side;
        let is_own = !is_bot && game.seating().key_playing(side).is_some_and(|key| own_keys.contains(&key));
        let name = match &own_name {
            Some(name) if is_own => name.clone(),
            _ => report::player(game, side, None, context.contacts()),
        };
        format!("{}: {name}", game.rules().side_name(side))
    };
    game.log().header.played_sides().iter().map(seat).collect::<Vec<_>>().join("; ") + "."
}

pub async fn run(arguments: Arguments, context: &Context) -> Result<()> {
    let Arguments { log, at, picture } = arguments;
    let format = picture.format(context)?;
    if format == Some(Format::Html) && at.is_some() {
        return Err(Failure::usage("A replay holds the whole game, so leave out --at.").into());
    }
    let delivery = load(&log, context).await?;
    let opened = context.player.open(&delivery).await?;
    context.tell(opened.notices());
    let game = opened.game();
    // The text of the board says so itself.
    if opened.must_send() && (format.is_some() || context.output.json) {
        context.output.advise(&format!("To send it: pbm export {}", log_argument(&opened)));
    }
    let public = view_after(at, game)?;
    let view = my_view_after(at, &opened)?;
    let state = || game_facts(&view, &opened, context);
    // A file is made to be passed on, so it holds no roll that only this player has seen.
    let bytes = match format {
        None if context.output.json => return context.output.report(state, String::new),
        None => {
            let style = Style::asked_for(&picture);
            return print(&delivery, &opened, &view, style, context).await;
        }
        Some(Format::List) => report::board(&public, Style { listed: true, ..Style::default() }).into_bytes(),
        Some(Format::Html) => {
            let mut film = game.film(opened.me());
            film.opening.caption.insert(0, players_for_others(game, context).await);
            let film = if picture.flip { film.flipped() } else { film };
            render::html_with_log(&film, Some(&game.to_string())).into_bytes()
        }
        Some(still) => {
            let mut scene = picture.scene(&public);
            scene.caption.extend(game.one_key_notice());
            drawn(&scene, still)?
        }
    };
    picture.write(&bytes, state, context)
}

async fn print(
    delivery: &Delivery,
    opened: &OpenGame,
    view: &View<'_>,
    style: Style,
    context: &Context,
) -> Result<()> {
    let notebook = super::note::under_the_board(opened, context).await;
    let Some(window) = Window::of(&std::io::stdout()).filter(|_| !style.listed) else {
        let league = leagues::line_on(opened.game(), context).await;
        let notebook = super::note::text_of(&notebook);
        return context
            .output
            .print(&(report::full(opened, view, context.contacts(), style) + &league + &notebook));
    };
    let scene = report::scene_of(view, style);
    let mut report = terminal_report::of_game(opened, view, &scene, (style, window), context).await;
    let log = log_argument(opened);
    let text: String = notebook.paragraphs().map(|paragraph| paragraph + "\n").collect();
    if !text.is_empty() {
        report.sections.push(Section {
            part: Part::Notebook,
            text,
            short: format!("Your notes: pbm note {log}"),
        });
    }
    if view.is_present() && opened.is_newest_stored() {
        report.way_to_the_rest = format!("Not all of it fits here. To see the rest: pbm show {log} | more");
    }
    let rows = window.rows_beside(&(context.said.take() + &terminal_report::notices_of(opened)));
    let text = report.with_board(rows);
    context.output.print(&text)?;
    if text.lines().count() > rows {
        // They have been told once, and have scrolled off.
        delivery.warnings.iter().for_each(|warning| context.output.warn(&warning.to_string()));
        context.tell(opened.notices());
    }
    Ok(())
}
