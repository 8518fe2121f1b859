//! The screen of one game.

mod draw;
mod keys;
mod projector;
mod sidebar;

use std::time::Duration;

use pollster::block_on;
use projector::Projector;

use super::board::Camera;
use super::command::Command;
use super::errand::Errand;
use super::reading::Reading;
use crate::bot::Level;
use crate::player::{Environment, Notebook, OpenGame, Player, Storage, TriedLine};
use crate::scene::Controls;
use crate::session::{Input, Press, Screen, Session};

pub struct GameScreen {
    session: Session,
    /// What the session said to show, when it last changed.
    screen: Screen,
    /// What to show in its place while a new position is played out.
    interlude: Option<Screen>,
    camera: Camera,
    projector: Projector,
    /// Whether what was unsent has just gone to the terminal's clipboard.
    copied: bool,
    result_hidden: bool,
    pub notebook: Notebook,
}

impl GameScreen {
    pub fn new<S: Storage, E: Environment>(game: OpenGame, timed: bool, player: &Player<S, E>) -> Self {
        let mut session = if timed { Session::timed(game) } else { Session::new(game) };
        block_on(session.recall(player));
        let mut screen = Self {
            screen: session.screen(),
            interlude: session.interlude(),
            projector: Projector::of(session.take_animation()),
            session,
            camera: Camera::default(),
            copied: false,
            result_hidden: false,
            notebook: Notebook::default(),
        };
        screen.refresh();
        screen.follow_focus();
        screen
    }

    pub fn set_level(&mut self, level: Level) {
        self.session.set_level(level);
        self.refresh();
    }

    pub fn game(&self) -> &OpenGame {
        self.session.game()
    }

    pub fn take_tried_line(&mut self) -> Option<TriedLine> {
        self.session.take_tried_line()
    }

    pub fn remember<S: Storage, E: Environment>(&mut self, player: &Player<S, E>) {
        block_on(self.session.remember(player));
    }

    fn refresh(&mut self) {
        if !self.projector.is_running() {
            self.interlude = None;
        }
        self.screen = self.interlude.clone().unwrap_or_else(|| self.session.screen());
    }

    fn follow_focus(&mut self) {
        if let Some(cell) = self.screen.focus {
            self.camera.follow(cell);
        }
    }

    pub fn advance(&mut self, game: OpenGame) {
        self.session.advance(game);
        self.interlude = self.session.interlude();
        self.projector.add(self.session.take_animation());
        self.result_hidden = false;
        self.copied = false;
        self.refresh();
        self.follow_focus();
    }

    pub fn failed(&mut self) {
        self.session.failed();
        self.refresh();
    }

    pub fn shown(&mut self, at: Duration) {
        if self.interlude.is_none() {
            self.session.shown(self.screen.serial(), at);
        }
    }

    pub fn hidden(&mut self) {
        self.session.hidden();
        self.refresh();
    }

    /// Takes the game as it is once its message has gone to the clipboard.
    pub fn copied(&mut self, game: OpenGame) {
        self.copied |= self.session.screen().must_send;
        self.session.restate(game);
        self.refresh();
    }

    pub fn is_moving(&self) -> bool {
        self.projector.is_running() || self.screen.clock.is_some_and(|clock| clock.running)
    }

    pub fn tick(&mut self, now: Duration) -> Option<Errand> {
        self.projector.run_until(now);
        if self.interlude.is_some() && !self.projector.is_running() {
            self.refresh();
        }
        self.screen.clock?;
        let task = self.session.tick(now);
        self.refresh();
        task.map(Errand::Run)
    }

    pub fn act(&mut self, command: Command, press: Press) -> Option<Errand> {
        // The new position has not been shown, so the session takes this press for nothing.
        if self.interlude.is_some() {
            self.projector = Projector::default();
        }
        let Command::Play(input) = command else {
            // The session must know of every press, to tell a burst of them from a player's own.
            self.pass_on(Input::Stray, press);
            return self.look_round(command);
        };
        self.pass_on(input, press)
    }

    fn pass_on(&mut self, input: Input, press: Press) -> Option<Errand> {
        let task = self.session.handle(input, press);
        self.refresh();
        if input != Input::Stray {
            // Only a dial sets off a whole chain of actions with one key.
            let animation = self.session.take_animation();
            self.projector =
                Projector::of(if self.screen.controls == Controls::Dial { animation } else { None });
            self.follow_focus();
        }
        task.map(Errand::Run)
    }

    fn look_round(&mut self, command: Command) -> Option<Errand> {
        self.projector = Projector::default();
        match command {
            Command::Copy => return Some(Errand::Copy),
            Command::PutAway => return Some(Errand::PutAway(self.game().game().log().id())),
            Command::Rules => return Some(Errand::Read(Reading::rules(self.game().game().rules()))),
            Command::History => return Some(Errand::Read(Reading::history(&self.session.history()))),
            Command::ShowResult => self.result_hidden ^= true,
            Command::Scroll(direction) => self.camera.scroll(direction),
            _ => {}
        }
        None
    }
}
