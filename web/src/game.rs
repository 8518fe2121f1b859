//! The requests that show the open game, and play it.

use std::time::Duration;

use pbm::player::Effort;
use pbm::session::{ClockFace, Input, OpenedMessage, Press, Screen};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::engine::{Engine, too_early};
use crate::facts::Facts;
use crate::game_view::{GameView, Scenery};
use crate::wording::Answer;

/// All that the page needs to show the game.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Showing {
    screen: Screen,
    /// What to show in its place while the clip plays, if that leads to a new position.
    interlude: Option<Screen>,
    /// Unless the page has them already.
    facts: Option<Facts>,
    /// The list of moves, which comes with the facts.
    turns: Option<Vec<String>>,
    scenery: Scenery,
    #[cfg_attr(test, ts(type = "script.Change"))]
    still: Value,
    #[cfg_attr(test, ts(type = "script.Clip | null"))]
    clip: Option<Value>,
    /// Whether to ask for `run_task`.
    has_task: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Tick {
    clock: Option<ClockFace>,
    has_task: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Replay {
    scenery: Scenery,
    /// A `Film`, which is written a turn at a time.
    json: String,
}

/// In milliseconds since the page was opened.
#[derive(Deserialize, Clone, Copy)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Timestamp(f64);

impl From<Timestamp> for Duration {
    fn from(Timestamp(milliseconds): Timestamp) -> Self {
        Self::try_from_secs_f64(milliseconds / 1000.0).unwrap_or_default()
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Press", optional_fields))]
pub struct PressEvent {
    at: Timestamp,
    held: bool,
    point: Option<(i32, i32)>,
}

impl From<PressEvent> for Press {
    fn from(PressEvent { at, held, point }: PressEvent) -> Self {
        match point {
            Some((x, y)) => Self::pointer(at.into(), x, y),
            None if held => Self::held_key(at.into()),
            None => Self::key(at.into()),
        }
    }
}

pub async fn show(engine: &mut Engine, message: OpenedMessage, is_timed: bool) -> Answer<Showing> {
    engine.view = Some(GameView::open(&engine.player, message, is_timed).await);
    look(engine).await
}

pub async fn look(engine: &mut Engine) -> Answer<Showing> {
    let view = engine.view.as_mut().ok_or_else(too_early)?;
    let mut facts = None;
    if !view.has_facts {
        let game = view.session.game();
        facts = Some(
            Facts::of(game, &engine.player, &engine.address, view.session.is_timed(), &view.warnings).await,
        );
        view.has_facts = true;
    }
    let turns = facts.is_some().then(|| view.session.turns_played());
    let screen = view.session.screen();
    let interlude = view.session.interlude();
    let animation = view.session.take_animation();
    let scene = screen.scene();
    let ((clip, still), scenery) = view.with_script(scene, |script| {
        (animation.map(|animation| script.clip(&animation, scene)), script.still(scene))
    });
    Ok(Showing { screen, interlude, facts, turns, scenery, still, clip, has_task: view.session.has_task() })
}

/// Goes on to what another tab has stored, if that is news.
pub async fn catch_up(engine: &mut Engine) -> Answer<Option<Showing>> {
    let (view, player) = engine.open_game()?;
    if !view.session.catch_up(player).await {
        return Ok(None);
    }
    view.note_advance();
    look(engine).await.map(Some)
}

pub async fn input(engine: &mut Engine, input: Input, press: PressEvent) -> Answer<Showing> {
    let (view, player) = engine.open_game()?;
    view.session.handle(player, input, press.into()).await;
    look(engine).await
}

/// Carries out what has been confirmed. It is a request of its own, so that the page can first say "wait".
pub async fn run_task(engine: &mut Engine) -> Answer<Showing> {
    let (view, player) = engine.open_game()?;
    if view.session.has_task() {
        view.session.run_task(player, Effort::default()).await?;
        view.note_advance();
    }
    look(engine).await
}

pub async fn shown(engine: &mut Engine, serial: u32, at: Timestamp) -> Answer<()> {
    engine.open_game().map(|(view, _)| view.session.shown(serial, at.into()))
}

pub async fn hidden(engine: &mut Engine) -> Answer<()> {
    engine.open_game().map(|(view, _)| view.session.hidden())
}

pub async fn tick(engine: &mut Engine, at: Timestamp) -> Answer<Tick> {
    let (view, _) = engine.open_game()?;
    view.session.tick(at.into());
    Ok(Tick { clock: view.session.screen().clock(), has_task: view.session.has_task() })
}

pub async fn film(engine: &mut Engine) -> Answer<Replay> {
    let (view, _) = engine.open_game()?;
    let game = view.session.game();
    let film = game.game().film(game.me());
    let screen = view.session.screen();
    let mut json = String::new();
    let ((), scenery) = view.with_script(screen.scene(), |script| script.write_film(&film, &mut json));
    Ok(Replay { scenery, json })
}

pub async fn forget(engine: &mut Engine) -> Answer<()> {
    let (view, player) = engine.open_game()?;
    player.forget(&view.session.game().game().log().id()).await?;
    Ok(())
}
