//! How a session responds to an input, to the time and to a new position. Nothing here reaches the storage.

use std::time::Duration;

use super::builder::{Complaint, TurnBuilder};
use super::clock::Clock;
use super::gate::{Clearance, Gate};
use super::question::Question;
use super::state::OtherActivity;
use super::task::Task;
use super::{Input, Press, Session, animations};
use crate::log::Mode;
use crate::notation::Entry;
use crate::player::OpenGame;
use crate::referee::Awaits;
use crate::scene::{Action, Animation, Layout, Side};

impl Session {
    /// Gives the turn that begins its full time.
    pub(super) fn wind_clock(&mut self) {
        let is_needed = self.is_timed && self.builder.is_some();
        let pace = is_needed.then(|| self.game.view().position().scene().pace).flatten();
        self.clock = pace.map(|pace| Clock::new(pace, self.speed, self.is_paused()));
    }

    /// On a board where the sides sit opposite each other, puts the player's own pieces nearest.
    pub fn face_the_player(&mut self) {
        let sits_at_the_top = self.game.side() == Some(Side::Second) && self.game.mode() != Mode::Hotseat;
        self.faces_the_player = true;
        self.flipped =
            sits_at_the_top && matches!(self.view().position().scene().layout, Layout::Hexagon { .. });
    }

    pub(super) fn begin_turn(&mut self) {
        let cursor = self.builder.as_ref().map(TurnBuilder::cursor);
        let may_move = self.other_activity.is_some() || self.game.due() == Some(Awaits::Turn);
        self.builder = if may_move { TurnBuilder::new(self.view().position(), cursor) } else { None };
    }

    /// The screen with this `serial` has been in sight since `at`. Report each one: an
    /// input counts only for what was shown before it.
    pub fn shown(&mut self, serial: u32, at: Duration) {
        self.gate.shown(serial, at);
    }

    /// Something has covered the game. That pauses the clock, and the next screen must be shown anew.
    pub fn hidden(&mut self) {
        self.gate.confirmation_hidden();
        self.pause();
    }

    pub(super) fn pause(&mut self) {
        if let Some(clock) = &mut self.clock {
            clock.set_paused(true);
        }
    }

    /// What has happened on the board since this was last called.
    pub fn take_animation(&mut self) -> Option<Animation> {
        let mut animation = self.animation.take()?;
        animation.from.flipped = self.flipped;
        animation.beats.iter_mut().for_each(|(_, scene)| scene.flipped = self.flipped);
        Some(animation)
    }

    /// Lets the clock of a timed game run. When it runs out, the move on the board is played.
    pub fn tick(&mut self, now: Duration) {
        if self.task.is_some() || !self.gate.is_position_shown() {
            return;
        }
        let Some(clock) = &mut self.clock else { return };
        clock.run_until(now);
        if clock.has_run_out() {
            self.task = self.task_on_confirm();
        }
    }

    /// Acts on an input, and returns the task if that confirms one.
    pub(super) fn respond(&mut self, input: Input, press: Press) -> Option<Task> {
        let clearance = self.gate.admit(press);
        if clearance == Clearance::Nothing || self.task.is_some() {
            return None;
        }
        self.complaint = None;
        if !self.applies(input) {
            return None;
        }
        match (input, self.task_on_confirm()) {
            (Input::Confirm, _) if self.doubt_about_the_move().is_some() => {
                self.question = self.doubt_about_the_move();
                self.gate.confirmation_changed();
                None
            }
            (Input::Confirm, Some(task)) if clearance == Clearance::Confirm => self.sign_once_sure(task),
            (Input::TakeBack, _) if self.takes_back_at_once() && clearance == Clearance::Confirm => {
                Some(Task::Rewind)
            }
            (Input::TakeBack, _) if self.takes_back_at_once() => {
                self.complaint = Some(Gate::TOO_SOON.to_owned());
                None
            }
            (Input::Confirm, Some(_)) => {
                self.complaint = Some(Gate::TOO_SOON.to_owned());
                None
            }
            (Input::Refuse, _) => Some(Task::RefuseTakeback),
            (Input::Proceed, _) => self.proceed(),
            (_, before) => {
                let was_complete = self.is_move_complete();
                // A tap that ends a move which the player has begun is no slip, however soon it follows.
                let ends_a_move =
                    press.is_by_pointer() && self.builder.as_ref().is_some_and(TurnBuilder::has_picked);
                self.complaint = self.act(input).err();
                let task = self.task_on_confirm();
                if task != before {
                    self.gate.confirmation_changed();
                }
                let has_completed = self.is_move_complete() && (!was_complete || task != before);
                let is_meant = input.steers() && (clearance == Clearance::Confirm || ends_a_move);
                task.filter(|_| has_completed && is_meant && self.plays_at_once())
            }
        }
    }

    /// What to ask before a turn is played that was on the board from the start, and that hardly anyone means.
    pub(super) fn doubt_about_the_move(&self) -> Option<Question> {
        let is_playing = self.other_activity.is_none() && self.question.is_none();
        let builder = self.builder.as_ref().filter(|_| is_playing)?;
        if builder.wastes_the_turn() {
            builder.turn().map(Question::Pass)
        } else if self.clock.is_none() && builder.stays_and_loses() {
            builder.turn().map(Question::StayAndLose)
        } else {
            None
        }
    }

    /// The bot need not be asked.
    pub(super) fn takes_back_at_once(&self) -> bool {
        self.game.mode() == Mode::Bot
    }

    fn is_move_complete(&self) -> bool {
        self.builder.as_ref().is_some_and(TurnBuilder::is_complete)
    }

    /// A move against the bot goes to nobody, so a slip costs little. Any other always waits to be confirmed.
    pub(super) fn plays_at_once(&self) -> bool {
        self.game.mode() == Mode::Bot && !self.confirms_against_bot && self.other_activity.is_none()
    }

    /// What confirming would sign.
    pub(super) fn task_on_confirm(&self) -> Option<Task> {
        if let Some(question) = &self.question {
            return Some(question.task());
        }
        let turn = self.builder.as_ref().and_then(TurnBuilder::turn);
        match self.other_activity {
            Some(OtherActivity::Study(_)) => None,
            Some(OtherActivity::Takeback) => turn.map(Task::AskTakeback),
            None => turn.map(Entry::Turn).or_else(|| self.game.due()?.only_entry()).map(Task::Play),
        }
    }

    /// Carries out an input that signs nothing.
    pub(super) fn act(&mut self, input: Input) -> Result<(), Complaint> {
        match input {
            Input::Cancel | Input::Stray if self.question.is_some() => self.question = None,
            Input::Stray => {}
            Input::Resign => self.ask(Question::Resign),
            Input::AcceptDraw => self.ask(Question::AcceptDraw),
            Input::Agree => self.ask(Question::AgreeToTakeback),
            Input::Rematch => self.ask(Question::Rematch),
            Input::SendLine | Input::KeepLine => self.use_line(input),
            Input::Flip => self.flipped ^= true,
            Input::SwitchConfirm => self.confirms_against_bot ^= true,
            Input::Pause | Input::Faster | Input::Slower => self.set_clock(input),
            Input::Try | Input::TakeBack if self.other_activity.is_some() => self.end_other_activity(),
            Input::Cancel if self.other_activity.is_some() && !self.can_let_go() => self.end_other_activity(),
            Input::Try => self.begin_study(),
            Input::TakeBack => self.begin_other_activity(OtherActivity::Takeback),
            Input::Earlier | Input::Later | Input::GoTo(_) => self.travel(input)?,
            Input::Confirm => self.try_turn()?,
            _ => self.steer(input)?,
        }
        Ok(())
    }

    pub(super) fn ask(&mut self, question: Question) {
        self.question = Some(question);
        self.pause();
    }

    fn set_clock(&mut self, input: Input) {
        let Some(clock) = &mut self.clock else { return };
        match input {
            Input::Faster => self.speed = Some(clock.change_speed(1)),
            Input::Slower => self.speed = Some(clock.change_speed(-1)),
            _ => clock.set_paused(!clock.is_paused()),
        }
    }

    fn can_let_go(&self) -> bool {
        self.builder
            .as_ref()
            .is_some_and(|builder| builder.keys().iter().any(|key| key.input == Input::Cancel))
    }

    /// Passes an input on to the turn under way.
    fn steer(&mut self, input: Input) -> Result<(), Complaint> {
        if self.is_paused() {
            return Err("The game is paused.".to_owned());
        }
        let Some(builder) = &mut self.builder else { return Ok(()) };
        let input = match input {
            Input::Arrow(direction) if self.flipped && builder.arrows_follow_the_board() => {
                Input::Arrow(direction.opposite())
            }
            _ => input,
        };
        let before = builder.clone();
        builder.act(input)?;
        self.animation = animations::of_preview(&before, builder);
        self.is_animation_news = false;
        // What is only tried out needs no confirming.
        if builder.has_picked_all() { self.try_turn() } else { Ok(()) }
    }

    pub(super) fn is_paused(&self) -> bool {
        self.clock.is_some_and(|clock| clock.is_paused())
    }

    /// A task is for the position on which it was confirmed, and goes with it.
    pub(super) fn replace_game(&mut self, game: OpenGame) {
        let is_previewed =
            self.other_activity.is_none() && matches!(self.task, Some(Task::Play(Entry::Turn(_))));
        let preview = if is_previewed { self.builder.as_ref().map(TurnBuilder::preview) } else { None };
        self.animation = animations::between(&self.game, &game, preview);
        // Against the clock the field only falls, and the player steers on meanwhile.
        self.is_animation_news = self.clock.is_none();
        if let (Some(animation), Some(_)) = (&mut self.animation, self.clock) {
            animation.beats.retain(|(action, _)| matches!(action, Action::Fall(_)));
        }
        self.game = game;
        self.other_activity = None;
        self.turn_set_aside = None;
        self.question = None;
        self.task = None;
        self.complaint = None;
        self.aside = None;
        self.gate.position_changed();
        self.begin_turn();
        self.wind_clock();
    }
}
