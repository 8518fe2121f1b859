//! The game that is open: its session, and what the page has been sent of it.

use pbm::render::Script;
use pbm::scene::Scene;
use pbm::session::{OpenedMessage, Session};
use serde::Serialize;
use serde_json::Value;

use crate::browser::BrowserPlayer;
use crate::wording::PlainNotice;

pub struct GameView {
    pub session: Session,
    /// What was wrong with the message that brought the game.
    pub warnings: Vec<PlainNotice>,
    /// For the board that the page has.
    script: Option<Script>,
    /// Of the game that the page has.
    id: String,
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

impl GameView {
    pub async fn open(player: &BrowserPlayer, message: OpenedMessage, is_timed: bool) -> Self {
        let warnings = message.warnings.iter().map(PlainNotice::from);
        let warnings = warnings.chain(message.remarks.into_iter().map(PlainNotice::from)).collect();
        let id = message.game.game().log().id();
        let mut session = Session::open(player, message.game, is_timed).await;
        session.face_the_player();
        // A timed game that is taken up again waits to be told to go on.
        session.hidden();
        Self { session, warnings, script: None, id, has_facts: false }
    }

    /// The session has gone on, so what the page has is out of date. Another game needs its own board too.
    pub fn note_advance(&mut self) {
        let id = self.session.game().game().log().id();
        self.script.take_if(|_| id != self.id);
        self.id = id;
        self.warnings.clear();
        self.has_facts = false;
    }

    /// Has `write` use the script for this scene's board, and adds the scenery that it has called for.
    pub fn with_script<T>(&mut self, scene: &Scene, write: impl FnOnce(&mut Script) -> T) -> (T, Scenery) {
        self.script.take_if(|script| !script.suits(scene));
        let is_new = self.script.is_none();
        let script = self.script.get_or_insert_with(|| Script::new(scene));
        let board = is_new.then(|| script.board(scene));
        let written = write(script);
        (written, Scenery { board, legend: script.legend(scene), props: script.props() })
    }
}
