//! The game that is open: its session, and what the page has been sent of it.

use std::time::Duration;

use pbm::player::{Effort, OpenGame};
use pbm::render::Script;
use pbm::scene::Scene;
use pbm::session::{ClockFace, Input, Press, Screen, Session, Task};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::browser::BrowserPlayer;
use crate::facts::Facts;
use crate::protocol::Answer;
use crate::wording::PlainNotice;
use crate::{Engine, too_early};

pub struct Table {
    pub session: Session,
    is_timed: bool,
    /// What was wrong with the message that brought the game.
    warnings: Vec<PlainNotice>,
    /// Whether the session has taken up what was remembered for it.
    has_recalled: bool,
    /// Confirmed, and not carried out yet.
    task: Option<Task>,
    /// For the board that the page has.
    script: Option<Script>,
    /// Whether the page has the facts of the game as it stands. Its message can be slow to make.
    pub has_facts: bool,
}

/// The board and the drawings that scenes refer to.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Scenery {
    /// Unless the page has it already.
    #[cfg_attr(test, ts(type = "script.Board | null"))]
    board: Option<Value>,
    #[cfg_attr(test, ts(type = "script.Line[]"))]
    legend: Value,
    #[cfg_attr(test, ts(type = "script.Props"))]
    props: Value,
}

/// All that the page needs to show the game.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Showing {
    screen: Screen,
    /// What to show in its place while the clip plays, if that leads to a new position.
    interlude: Option<Screen>,
    /// Unless the page has them already.
    facts: Option<Facts>,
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
pub struct Footage {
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

impl Table {
    pub fn new(game: OpenGame, is_timed: bool, warnings: Vec<PlainNotice>) -> Self {
        let mut session = if is_timed { Session::timed(game) } else { Session::new(game) };
        session.face_the_player();
        // A timed game that is taken up again waits to be told to go on.
        session.hidden();
        Self { session, is_timed, warnings, has_recalled: false, task: None, script: None, has_facts: false }
    }

    /// A task is for the position on which it was confirmed, and goes with it.
    pub fn advance(&mut self, game: OpenGame) {
        let is_rematch = game.game().log().id() != self.session.game().game().log().id();
        if is_rematch {
            *self = Self::new(game, self.is_timed, Vec::new());
            return;
        }
        self.session.advance(game);
        self.task = None;
        self.warnings.clear();
        self.has_facts = false;
    }

    /// The stored game, if it has moved on from the one that is shown. An old log that was opened stays in view.
    async fn news(&self, player: &BrowserPlayer) -> Option<OpenGame> {
        let shown = self.session.game();
        if self.task.is_some() || !(shown.is_newest_stored() || shown.due().is_some()) {
            return None;
        }
        let stored = player.stored(&shown.game().log().id()).await.ok()?;
        let is_same = stored.game.log() == shown.game().log()
            && stored.game.rider_text() == shown.delivery().game.rider_text();
        if is_same || stored.game.log().entries().len() < shown.game().log().entries().len() {
            return None;
        }
        player.open(&stored).await.ok()
    }

    /// Has `write` use the script for this scene's board, and adds the scenery that it has called for.
    pub fn staged<T>(&mut self, scene: &Scene, write: impl FnOnce(&mut Script) -> T) -> (T, Scenery) {
        self.script.take_if(|script| !script.suits(scene));
        let is_new = self.script.is_none();
        let script = self.script.get_or_insert_with(|| Script::new(scene));
        let board = is_new.then(|| script.board(scene));
        let written = write(script);
        (written, Scenery { board, legend: script.legend(scene), props: script.props() })
    }
}

/// The open game, and whose it is.
pub fn seated(engine: &mut Engine) -> Answer<(&mut Table, &BrowserPlayer)> {
    Ok((engine.table.as_mut().ok_or_else(too_early)?, &engine.player))
}

pub async fn sit_down(engine: &mut Engine, table: Table) -> Answer<Showing> {
    engine.table = Some(table);
    look(engine).await
}

pub async fn look(engine: &mut Engine) -> Answer<Showing> {
    let table = engine.table.as_mut().ok_or_else(too_early)?;
    if std::mem::replace(&mut table.has_recalled, true) {
        table.session.remember(&engine.player).await;
    } else {
        table.session.recall(&engine.player).await;
    }
    let mut facts = None;
    if !table.has_facts {
        let game = table.session.game();
        facts = Some(Facts::of(game, &engine.player, &engine.address, table.is_timed, &table.warnings).await);
        table.has_facts = true;
    }
    let screen = table.session.screen();
    let interlude = table.session.interlude();
    let animation = table.session.take_animation();
    let scene = screen.scene();
    let ((clip, still), scenery) = table.staged(scene, |script| {
        (animation.map(|animation| script.clip(&animation, scene)), script.still(scene))
    });
    Ok(Showing { screen, interlude, facts, scenery, still, clip, has_task: table.task.is_some() })
}

/// Goes on to what another tab has stored, if that is news.
pub async fn catch_up(engine: &mut Engine) -> Answer<Option<Showing>> {
    let (table, player) = seated(engine)?;
    let Some(game) = table.news(player).await else { return Ok(None) };
    table.advance(game);
    look(engine).await.map(Some)
}

pub async fn input(engine: &mut Engine, input: Input, press: PressEvent) -> Answer<Showing> {
    let (table, player) = seated(engine)?;
    if let Some(task) = table.session.handle(input, press.into()) {
        table.task = Some(task);
    }
    crate::notebook::keep_tried_line(table, player).await;
    look(engine).await
}

/// Carries out what has been confirmed. It is a request of its own, so that the page can first say "wait".
pub async fn run_task(engine: &mut Engine) -> Answer<Showing> {
    let (table, player) = seated(engine)?;
    if let Some(task) = table.task.take() {
        let outcome = task.run(player, table.session.game(), Effort::default()).await;
        let game = outcome.inspect_err(|_| table.session.failed())?;
        table.advance(game);
    }
    look(engine).await
}

pub async fn shown(engine: &mut Engine, serial: u32, at: Timestamp) -> Answer<()> {
    seated(engine).map(|(table, _)| table.session.shown(serial, at.into()))
}

pub async fn hidden(engine: &mut Engine) -> Answer<()> {
    seated(engine).map(|(table, _)| table.session.hidden())
}

pub async fn tick(engine: &mut Engine, at: Timestamp) -> Answer<Tick> {
    let (table, _) = seated(engine)?;
    if let Some(task) = table.session.tick(at.into()) {
        table.task = Some(task);
    }
    Ok(Tick { clock: table.session.screen().clock(), has_task: table.task.is_some() })
}

pub async fn film(engine: &mut Engine) -> Answer<Footage> {
    let (table, _) = seated(engine)?;
    let game = table.session.game();
    let film = game.game().film(game.me());
    let screen = table.session.screen();
    let mut json = String::new();
    let ((), scenery) = table.staged(screen.scene(), |script| script.write_film(&film, &mut json));
    Ok(Footage { scenery, json })
}

pub async fn forget(engine: &mut Engine) -> Answer<()> {
    let (table, player) = seated(engine)?;
    player.forget(&table.session.game().game().log().id()).await?;
    Ok(())
}
