//! The screen of one game.

mod animator;
mod draw;
mod keys;
mod sidebar;
mod typing;

use std::time::Duration;

use animator::Animator;
use pollster::block_on;

use super::board::Camera;
use super::command::Command;
use super::reading::Reading;
use super::request::AppRequest;
use crate::player::{Effort, Environment, OpenGame, Player, PlayerError, Storage};
use crate::review::Mistake;
use crate::scene::Controls;
use crate::session::{Input, Press, Screen, Session};

pub struct GameScreen<'a, S, E> {
    player: &'a Player<S, E>,
    session: Session,
    /// What the session said to show, when it last changed.
    screen: Screen,
    /// What to show in its place while a new position is played out.
    interlude: Option<Screen>,
    camera: Camera,
    animator: Animator,
    /// Whether what was unsent has just gone to the terminal's clipboard.
    copied: bool,
    result_hidden: bool,
    /// The move so far, while the line for it is open.
    typed: Option<String>,
    /// What has become of the last turn that was signed. An error is shown as an alarm.
    pub remark: Option<Result<String, String>>,
    /// During a round, which game this is, and against whom.
    pub place_in_round: Option<String>,
}

impl<'a, S: Storage, E: Environment> GameScreen<'a, S, E> {
    pub fn new(player: &'a Player<S, E>, mut session: Session) -> Self {
        let mut screen = Self {
            screen: session.screen(),
            interlude: session.interlude(),
            animator: Animator::of(session.take_animation()),
            player,
            session,
            camera: Camera::default(),
            copied: false,
            result_hidden: false,
            typed: None,
            remark: None,
            place_in_round: None,
        };
        screen.refresh();
        screen.follow_focus();
        screen
    }

    pub fn game(&self) -> &OpenGame {
        self.session.game()
    }

    fn refresh(&mut self) {
        if !self.animator.is_running() {
            self.interlude = None;
        }
        self.screen = self.interlude.clone().unwrap_or_else(|| self.session.screen());
    }

    fn follow_focus(&mut self) {
        if let Some(cell) = self.screen.focus {
            self.camera.follow(cell);
        }
    }

    /// See [`Session::run_task`].
    pub fn run_task(&mut self, effort: Effort) -> Result<bool, PlayerError> {
        let has_gained =
            block_on(self.session.run_task(self.player, effort)).inspect_err(|_| self.refresh())?;
        self.interlude = self.session.interlude();
        self.animator.add(self.session.take_animation());
        self.result_hidden = false;
        self.copied = false;
        self.remark = None;
        self.refresh();
        self.follow_focus();
        Ok(has_gained)
    }

    pub fn shown(&mut self, at: Duration) {
        if self.interlude.is_none() {
            self.session.shown(self.screen.serial, at);
        }
    }

    pub fn hidden(&mut self) {
        self.session.hidden();
        self.refresh();
    }

    /// The game's message has gone to the clipboard.
    pub fn note_copied(&mut self) -> Result<(), PlayerError> {
        let was_unsent = self.session.screen().must_send;
        block_on(self.session.note_sent(self.player))?;
        self.copied |= was_unsent;
        self.refresh();
        Ok(())
    }

    /// Something other than the board has sent the game's message, or tried to.
    pub fn read_status_again(&mut self) -> Result<(), PlayerError> {
        block_on(self.session.read_status_again(self.player))?;
        self.refresh();
        Ok(())
    }

    pub fn is_moving(&self) -> bool {
        self.animator.is_running() || self.screen.clock.is_some_and(|clock| clock.running)
    }

    pub fn tick(&mut self, now: Duration) -> Option<AppRequest> {
        self.animator.run_until(now);
        if self.interlude.is_some() && !self.animator.is_running() {
            self.refresh();
        }
        self.screen.clock?;
        self.session.tick(now);
        self.refresh();
        self.session.has_task().then_some(AppRequest::RunTask)
    }

    pub fn act(&mut self, command: Command, press: Press) -> Option<AppRequest> {
        // The new position has not been shown, so the session takes this press for nothing.
        if self.interlude.is_some() {
            self.animator = Animator::default();
        }
        if command == Command::EnterMove {
            return self.enter_move(press);
        }
        let Command::Play(input) = command else {
            // The session must know of every press, to tell a burst of them from a player's own.
            self.pass_on(Input::Stray, press);
            return self.act_outside_session(command);
        };
        self.pass_on(input, press)
    }

    fn pass_on(&mut self, input: Input, press: Press) -> Option<AppRequest> {
        block_on(self.session.handle(self.player, input, press));
        if input == Input::Stray {
            self.refresh();
        } else {
            self.typed = None;
            self.show_steering();
        }
        self.session.has_task().then_some(AppRequest::RunTask)
    }

    fn show_steering(&mut self) {
        self.refresh();
        // Only a dial sets off a whole chain of actions with one key.
        let animation = self.session.take_animation();
        self.animator = Animator::of(if self.screen.controls == Controls::Dial { animation } else { None });
        self.follow_focus();
    }

    /// Goes back to before a mistake, and tries out the better move.
    pub fn try_instead(&mut self, mistake: &Mistake) {
        self.session.try_line(mistake.turn - 1, &[mistake.better.to_string()]);
        self.show_steering();
    }

    fn act_outside_session(&mut self, command: Command) -> Option<AppRequest> {
        self.animator = Animator::default();
        match command {
            Command::Copy => return Some(AppRequest::Copy),
            Command::PutAway => return Some(AppRequest::PutAway(self.game().game().log().id())),
            Command::Rules => return Some(AppRequest::Read(Reading::rules(self.game().game().rules()))),
            Command::History => return Some(AppRequest::Read(Reading::history(&self.session.history()))),
            Command::ShowResult => self.result_hidden ^= true,
            Command::Scroll(direction) => self.camera.scroll(direction),
            Command::NextGame => return Some(AppRequest::NextGame),
            Command::Review => return Some(AppRequest::Review),
            _ => self.edit_move(command),
        }
        None
    }
}
