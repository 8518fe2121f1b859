//! The game that is open: its session, and what the page has been sent of it.

use pbm::log::Mode;
use pbm::player::{Effort, OpenGame};
use pbm::referee::Awaits;
use pbm::render::Script;
use pbm::scene::Scene;
use pbm::session::{Session, Task};
use pbm::transport;
use serde_json::{Value, json};

use crate::browser::BrowserPlayer;
use crate::protocol::TableRequest;
use crate::wording::{self, PlainNotice, name_of};

pub struct Table {
    session: Session,
    address: String,
    is_timed: bool,
    /// What was wrong with the message that brought the game.
    warnings: Vec<PlainNotice>,
    /// Confirmed, and not carried out yet.
    task: Option<Task>,
    /// For the board that the page has.
    script: Option<Script>,
    /// Whether the page has the facts of the game as it stands. Its message can be slow to make.
    has_facts: bool,
}

impl Table {
    pub fn new(game: OpenGame, is_timed: bool, address: &str, warnings: Vec<PlainNotice>) -> Self {
        let mut session = if is_timed { Session::timed(game) } else { Session::new(game) };
        session.face_the_player();
        // A timed game that is taken up again waits to be told to go on.
        session.hidden();
        let address = address.to_owned();
        Self { session, address, is_timed, warnings, task: None, script: None, has_facts: false }
    }

    pub async fn serve(
        &mut self,
        request: TableRequest,
        player: &BrowserPlayer,
    ) -> Result<Value, PlainNotice> {
        match request {
            TableRequest::Look => {}
            TableRequest::CatchUp => match self.news(player).await {
                Some(game) => self.advance(game),
                None => return Ok(Value::Null),
            },
            TableRequest::Input { input, press } => {
                let task = self.session.handle(input, press.into());
                self.task = self.task.take().or(task);
            }
            TableRequest::RunTask => self.run_task(player).await?,
            TableRequest::Shown { serial, at } => {
                self.session.shown(serial, at.into());
                return Ok(Value::Null);
            }
            TableRequest::Hidden => {
                self.session.hidden();
                return Ok(Value::Null);
            }
            TableRequest::Tick { at } => {
                let task = self.session.tick(at.into());
                self.task = self.task.take().or(task);
                return Ok(
                    json!({"clock": json!(self.session.screen())["clock"], "has_task": self.task.is_some()}),
                );
            }
            TableRequest::Film => return Ok(self.film()),
            TableRequest::NameOpponent { name } => self.name_opponent(&name, player).await?,
            TableRequest::Forget => {
                player.forget(&self.session.game().game().log().id()).await?;
                return Ok(Value::Null);
            }
        }
        Ok(self.show(player).await)
    }

    async fn run_task(&mut self, player: &BrowserPlayer) -> Result<(), PlainNotice> {
        let Some(task) = self.task.take() else { return Ok(()) };
        let outcome = task.run(player, self.session.game(), Effort::default()).await;
        let game = outcome.inspect_err(|_| self.session.failed())?;
        self.advance(game);
        Ok(())
    }

    /// A task is for the position on which it was confirmed, and goes with it.
    fn advance(&mut self, game: OpenGame) {
        let is_rematch = game.game().log().id() != self.session.game().game().log().id();
        if is_rematch {
            *self = Self::new(game, self.is_timed, &self.address, Vec::new());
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

    async fn name_opponent(&mut self, name: &str, player: &BrowserPlayer) -> Result<(), PlainNotice> {
        if let Some(opponent) = self.session.game().opponent() {
            player.set_contact(name.trim(), opponent, None).await?;
            self.has_facts = false;
        }
        Ok(())
    }

    /// All that the page needs to show the game.
    pub async fn show(&mut self, player: &BrowserPlayer) -> Value {
        let facts = if self.has_facts { Value::Null } else { self.facts(player).await };
        self.has_facts = true;
        let screen = self.session.screen();
        let animation = self.session.take_animation();
        let scene = screen.scene();
        let (script, board) = self.script_for(scene);
        let clip = animation.map(|animation| script.clip(&animation, scene));
        let still = script.still(scene);
        let legend = script.legend(scene);
        json!({
            "props": script.props(),
            "board": board,
            "legend": legend,
            "still": still,
            "clip": clip,
            "screen": screen,
            "facts": facts,
            "has_task": self.task.is_some(),
        })
    }

    /// The script for a scene, with the empty board if the page lacks it.
    fn script_for(&mut self, scene: &Scene) -> (&mut Script, Option<Value>) {
        self.script.take_if(|script| !script.suits(scene));
        let is_new = self.script.is_none();
        let script = self.script.get_or_insert_with(|| Script::new(scene));
        let board = is_new.then(|| script.board(scene));
        (script, board)
    }

    fn film(&mut self) -> Value {
        let game = self.session.game();
        let film = game.game().film(game.me());
        let screen = self.session.screen();
        let (script, board) = self.script_for(screen.scene());
        let mut json = String::new();
        script.write_film(&film, &mut json);
        let legend = script.legend(screen.scene());
        json!({"board": board, "legend": legend, "props": script.props(), "json": json})
    }

    async fn facts(&self, player: &BrowserPlayer) -> Value {
        let open = self.session.game();
        let game = open.game();
        // The list of games tells of damaged contacts.
        let contacts = player.contacts().await.unwrap_or_default();
        let is_by_message = open.mode() == Mode::TwoPlayer;
        let is_due = open.due().is_some();
        let is_first_turn = is_due && open.view().position().turns() < 2;
        let opponent = open.opponent().filter(|_| is_by_message).map(|key| {
            let address = || open.opponent_address().map(str::to_owned);
            contacts.shown_name(key).or_else(address).unwrap_or_else(|| name_of(key, &contacts))
        });
        let link = transport::link(&self.address, game);
        // Packing a long game is slow, and the link has done it.
        let text = link.split_once('#').map(|(_, text)| text);
        let mut notices = self.warnings.clone();
        notices.extend(open.notices().iter().filter_map(wording::of_notice));
        json!({
            "id": game.log().id(),
            "game": game.rules().name(),
            "code": open.view().code(),
            "brief": game.rules().brief(),
            "text": text,
            "link": link,
            "opponent": opponent,
            "is_by_message": is_by_message,
            "is_due": is_due,
            "is_invited": is_first_turn && is_by_message && is_guest(open),
            "is_joining": open.due() == Some(Awaits::Join),
            "is_first_turn": is_first_turn,
            "is_shut_out": open.side().is_none(),
            "is_stored": open.is_newest_stored(),
            "is_timed": self.is_timed,
            "has_key": open.me().is_some(),
            "notices": notices,
        })
    }
}

fn is_guest(open: &OpenGame) -> bool {
    let side = open.side().map(|side| open.game().rules().side_name(side));
    open.view().state()["creator"].as_str() != side
}
