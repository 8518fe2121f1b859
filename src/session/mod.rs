//! One game on a screen: turning cells and keys into a turn, and what to show next.
//!
//! A front end goes round one loop. It draws a [`Screen`] and reports it [shown](Session::shown). It gives each
//! key or tap to [`Session::handle`] as an [`Input`]. When a [`Task`] comes back, it runs that on its
//! [`Player`](crate::player::Player), and gives the result to [`Session::advance`].

mod bar;
mod builder;
mod buttons;
mod clock;
mod detour;
mod gate;
mod input;
mod memory;
mod news;
mod players;
mod question;
mod screen;
mod standing;
mod study;
mod task;
mod telling;
mod terms;
mod tried;
mod wording;

use std::time::Duration;

#[cfg(feature = "cli")]
pub(crate) use builder::cycled;
use builder::{Complaint, TurnBuilder};
use clock::Clock;
use detour::Detour;
pub(crate) use gate::{Clearance, Gate};
pub use gate::{Press, SETTLE};
pub use input::{Direction, Input};
use memory::Memory;
use question::Question;
pub use screen::{Activity, Button, ClockFace, Conclusion, HistoryLine, Screen, Verdict};
#[cfg(feature = "cli")]
pub(crate) use screen::{Highlights, Prompt};
use task::Job;
pub use task::Task;
pub use terms::{Term, Terms, in_menu_order, timed_invitation};

use crate::bot::Level;
use crate::log::Mode;
use crate::notation::Entry;
use crate::player::{OpenGame, State};
use crate::referee::Awaits;
use crate::scene::{Action, Animation, Layout, Side};

/// One game on one screen.
pub struct Session {
    game: OpenGame,
    /// Present while there is a turn to put together, in the game or on a detour.
    builder: Option<TurnBuilder>,
    detour: Option<Detour>,
    /// The game's own turn, as it was when the detour began.
    parked: Option<TurnBuilder>,
    question: Option<Question>,
    /// What has been handed out and is not done yet.
    running: Option<Job>,
    complaint: Option<Complaint>,
    /// Present while a timed game waits for a turn.
    clock: Option<Clock>,
    is_timed: bool,
    gate: Gate,
    flipped: bool,
    /// In place of the level that the game remembers.
    level: Option<Level>,
    animation: Option<Animation>,
    /// Whether the animation leads to a new position, and not to a preview.
    is_animation_news: bool,
    confirms_against_bot: bool,
    speed: Option<i32>,
    /// Present once it has been [recalled](Self::recall).
    memory: Option<Memory>,
}

impl Session {
    /// Shows a game. If it is the player's turn, or over, its first animation is the last move.
    pub fn new(game: OpenGame) -> Self {
        let mut session = Self {
            game,
            builder: None,
            detour: None,
            parked: None,
            question: None,
            running: None,
            complaint: None,
            clock: None,
            is_timed: false,
            gate: Gate::new(),
            flipped: false,
            level: None,
            animation: None,
            is_animation_news: true,
            confirms_against_bot: true,
            speed: None,
            memory: None,
        };
        session.begin_turn();
        if session.game.due().is_some() || session.game.view().awaits().is_none() {
            session.animation = news::last_move(&session.game);
        }
        session
    }

    /// As [`Self::new`], against the clock if the game has a timed version. See [`timed_invitation`].
    pub fn timed(game: OpenGame) -> Self {
        // A clock plays a move when it runs out, which must never go to an opponent.
        let is_timed = game.mode() == Mode::Solo;
        let mut session = Self { is_timed, animation: None, ..Self::new(game) };
        session.wind_clock();
        session
    }

    /// Gives the turn that begins its full time.
    fn wind_clock(&mut self) {
        let is_needed = self.is_timed && self.builder.is_some();
        let pace = is_needed.then(|| self.game.view().position().scene().pace).flatten();
        self.clock = pace.map(|pace| Clock::new(pace, self.speed, self.is_paused()));
    }

    /// On a board where the sides sit opposite each other, puts the player's own pieces nearest.
    pub fn face_the_player(&mut self) {
        let sits_at_the_top = self.game.side() == Some(Side::Second) && self.game.mode() != Mode::Hotseat;
        self.flipped =
            sits_at_the_top && matches!(self.view().position().scene().layout, Layout::Hexagon { .. });
    }

    /// Has the bot answer at this level, which the game remembers from the next move on.
    pub fn set_level(&mut self, level: Level) {
        self.level = Some(level);
    }

    /// The game as it was last stored. It holds nothing that is only previewed or tried out.
    pub fn game(&self) -> &OpenGame {
        &self.game
    }

    fn begin_turn(&mut self) {
        let cursor = self.builder.as_ref().map(TurnBuilder::cursor);
        let may_move = self.detour.is_some() || self.game.due() == Some(Awaits::Turn);
        self.builder = if may_move { TurnBuilder::new(self.view().position(), cursor) } else { None };
    }

    /// The screen with this [serial number](Screen::serial) has been in sight since `at`. Report each one: an
    /// input counts only for what was shown before it.
    pub fn shown(&mut self, serial: u32, at: Duration) {
        self.gate.shown(serial, at);
    }

    /// Something has covered the game. That pauses the clock, and the next screen must be shown anew.
    pub fn hidden(&mut self) {
        self.gate.confirmation_hidden();
        self.pause();
    }

    fn pause(&mut self) {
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
    pub fn tick(&mut self, now: Duration) -> Option<Task> {
        if self.running.is_some() || !self.gate.is_position_shown() {
            return None;
        }
        let clock = self.clock.as_mut()?;
        clock.run_until(now);
        if clock.has_run_out() { self.hand_out(self.job_on_confirm()?) } else { None }
    }

    /// Acts on an input. After a [`Task`], it takes none until [`Self::advance`] or [`Self::failed`].
    pub fn handle(&mut self, input: Input, press: Press) -> Option<Task> {
        let clearance = self.gate.admit(press);
        if clearance == Clearance::Nothing || self.running.is_some() {
            return None;
        }
        self.complaint = None;
        if !self.applies(input) {
            return None;
        }
        match (input, self.job_on_confirm()) {
            (Input::Confirm, _) if self.is_about_to_waste_the_turn() => {
                self.question = self.builder.as_ref().and_then(TurnBuilder::turn).map(Question::Pass);
                self.gate.confirmation_changed();
                None
            }
            (Input::Confirm, Some(job)) if clearance == Clearance::Confirm => self.sign_once_sure(job),
            (Input::Confirm, Some(_)) => {
                self.complaint = Some(Gate::TOO_SOON.to_owned());
                None
            }
            (Input::Refuse, _) => self.hand_out(Job::RefuseTakeback),
            (Input::Proceed, _) => self.proceed(),
            (_, before) => {
                let was_complete = self.is_move_complete();
                // A tap that ends a move which the player has begun is no slip, however soon it follows.
                let ends_a_move =
                    press.is_by_pointer() && self.builder.as_ref().is_some_and(TurnBuilder::has_picked);
                self.complaint = self.act(input).err();
                let job = self.job_on_confirm();
                if job != before {
                    self.gate.confirmation_changed();
                }
                let has_completed = self.is_move_complete() && (!was_complete || job != before);
                let is_meant = input.steers() && (clearance == Clearance::Confirm || ends_a_move);
                if has_completed && is_meant && self.plays_at_once() { self.hand_out(job?) } else { None }
            }
        }
    }

    fn is_about_to_waste_the_turn(&self) -> bool {
        let is_playing = self.detour.is_none() && self.question.is_none();
        is_playing && self.builder.as_ref().is_some_and(TurnBuilder::wastes_the_turn)
    }

    fn is_move_complete(&self) -> bool {
        self.builder.as_ref().is_some_and(TurnBuilder::is_complete)
    }

    /// A move against the bot goes to nobody, so a slip costs little. Any other always waits to be confirmed.
    fn plays_at_once(&self) -> bool {
        self.game.mode() == Mode::Bot && !self.confirms_against_bot && self.detour.is_none()
    }

    fn hand_out(&mut self, job: Job) -> Option<Task> {
        self.running = Some(job.clone());
        Some(Task { job, level: self.level })
    }

    /// What confirming would sign.
    fn job_on_confirm(&self) -> Option<Job> {
        if let Some(question) = &self.question {
            return Some(question.job());
        }
        let turn = self.builder.as_ref().and_then(TurnBuilder::turn);
        match self.detour {
            Some(Detour::Study(_)) => None,
            Some(Detour::Takeback) => turn.map(Job::AskTakeback),
            None => turn.map(Entry::Turn).or_else(|| self.game.due()?.only_entry()).map(Job::Play),
        }
    }

    /// Carries out an input that signs nothing.
    fn act(&mut self, input: Input) -> Result<(), Complaint> {
        match input {
            Input::Cancel | Input::Stray if self.question.is_some() => self.question = None,
            Input::Stray => {}
            Input::Resign => self.ask(Question::Resign),
            Input::AcceptDraw => self.ask(Question::AcceptDraw),
            Input::Agree => self.ask_to_agree(),
            Input::Rematch => self.ask(Question::Rematch),
            Input::SendLine | Input::KeepLine => self.use_line(input),
            Input::Flip => self.flipped ^= true,
            Input::SwitchConfirm => self.confirms_against_bot ^= true,
            Input::Pause | Input::Faster | Input::Slower => self.set_clock(input),
            Input::Try | Input::TakeBack if self.detour.is_some() => self.end_detour(),
            Input::Cancel if self.detour.is_some() && !self.can_let_go() => self.end_detour(),
            Input::Try => self.begin_study(),
            Input::TakeBack => self.begin_detour(Detour::Takeback),
            Input::Earlier | Input::Later | Input::GoTo(_) => self.travel(input)?,
            Input::Confirm => self.try_turn()?,
            _ => self.steer(input)?,
        }
        Ok(())
    }

    fn ask(&mut self, question: Question) {
        self.question = Some(question);
        self.pause();
    }

    fn ask_to_agree(&mut self) {
        if let State::TakebackToDecide(moves) = &self.game.status().state {
            self.question = Some(Question::AgreeToTakeback(moves.clone()));
        }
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
        self.animation = news::of_preview(&before, builder);
        self.is_animation_news = false;
        // What is only tried out needs no confirming.
        if builder.has_picked_all() { self.try_turn() } else { Ok(()) }
    }

    fn is_paused(&self) -> bool {
        self.clock.is_some_and(|clock| clock.is_paused())
    }

    /// Goes on from the game that a [`Task`] gave, or from a newer one that has come some other way.
    pub fn advance(&mut self, game: OpenGame) {
        let is_previewed = self.detour.is_none() && matches!(self.running, Some(Job::Play(Entry::Turn(_))));
        let preview = if is_previewed { self.builder.as_ref().map(TurnBuilder::preview) } else { None };
        self.animation = news::between(&self.game, &game, preview);
        // Against the clock the field only falls, and the player steers on meanwhile.
        self.is_animation_news = self.clock.is_none();
        if let (Some(animation), Some(_)) = (&mut self.animation, self.clock) {
            animation.beats.retain(|(action, _)| matches!(action, Action::Fall(_)));
        }
        self.game = game;
        self.detour = None;
        self.parked = None;
        self.question = None;
        self.running = None;
        self.complaint = None;
        self.gate.position_changed();
        self.begin_turn();
        self.wind_clock();
    }

    /// The [`Task`] has failed. The move stays on the board, to be confirmed again.
    pub fn failed(&mut self) {
        self.running = None;
        self.question = None;
        self.gate.position_changed();
        self.pause();
    }
}
