//! The screen of one game.

mod draw;
mod projector;
mod sidebar;

use std::time::Duration;

use crossterm::event::KeyCode;
use projector::Projector;

use super::app::Request;
use super::board::{Camera, is_map};
use super::command::{Binding, Command, Direction, KeyBar};
use super::hand::{Complaint, Hand};
use super::page::Page;
use super::plan::Plan;
use super::timer::Timer;
use crate::log::{Mode, SecretKey};
use crate::referee::{Awaits, Match, View};

pub struct Table {
    pub game: Match,
    key: SecretKey,
    /// Present while the player has a turn to make.
    hand: Option<Hand>,
    /// An entry that is not a move, and waits for a yes.
    question: Option<&'static str>,
    complaint: Option<Complaint>,
    timer: Option<Timer>,
    camera: Camera,
    projector: Projector,
    /// Whether the log has been handed to the terminal's clipboard since it last changed.
    copied: bool,
    banner_hidden: bool,
}

impl Table {
    pub fn new(game: Match, key: SecretKey, timed: bool) -> Self {
        let mut table = Self {
            game,
            key,
            hand: None,
            question: None,
            complaint: None,
            timer: timed.then(Timer::new),
            camera: Camera::default(),
            projector: Projector::default(),
            copied: false,
            banner_hidden: false,
        };
        table.begin_turn();
        if table.hand.is_some() && !timed {
            table.projector =
                Projector::of_news(&table.game, table.game.log().entries().len().saturating_sub(1), 0);
        }
        table
    }

    fn view(&self) -> View<'_> {
        self.game.view(Some(&self.key))
    }

    fn mode(&self) -> Mode {
        self.game.log().header.mode
    }

    /// The kind of entry that this player can make now.
    fn due(&self) -> Option<Awaits> {
        self.game.may_enter(self.key.public()).ok()?;
        self.view().awaits().map(|(awaits, _)| awaits)
    }

    fn begin_turn(&mut self) {
        let view = self.view();
        let plan = Plan::new(view.position()).filter(|_| self.due() == Some(Awaits::Turn));
        let facts = view.position().game().facts();
        let level = facts.iter().find(|(name, _)| *name == "level").and_then(|(_, level)| level.as_i64());
        let last_seen = view.scene().marks.keys().next_back().copied();
        let cursor = self.hand.take().map(|hand| hand.cursor);
        self.hand = plan.map(|plan| Hand::new(plan, cursor));
        if let Some(cell) = self.hand.as_ref().map(|hand| hand.cursor).or(last_seen) {
            self.camera.follow(cell);
        }
        self.timer = self.timer.filter(|_| self.hand.is_some());
        if let Some(timer) = &mut self.timer {
            timer.refill(level.unwrap_or(1) as i32);
        }
    }

    /// Goes on from the game that holds the entry just signed.
    pub fn advance(&mut self, game: Match) {
        let moved = self.hand.as_ref().filter(|_| self.question.is_none());
        let previewed = moved.map_or(0, |hand| hand.plan.preview().story.actions.len());
        if self.timer.is_none() {
            self.projector = Projector::of_news(&game, self.game.log().entries().len(), previewed);
        }
        (self.game, self.question, self.complaint) = (game, None, None);
        self.begin_turn();
    }

    /// Stops the clock, so that nothing more is signed until the player is ready.
    pub fn pause(&mut self) {
        if let Some(timer) = &mut self.timer {
            timer.paused = true;
        }
    }

    /// The log, for the clipboard.
    pub fn copy(&mut self) -> String {
        self.copied = true;
        self.game.to_string()
    }

    pub fn is_moving(&self) -> bool {
        self.projector.is_running() || self.timer.is_some_and(|timer| !timer.paused)
    }

    pub fn tick(&mut self, elapsed: Duration) -> Option<Request> {
        self.projector.run(elapsed);
        let has_run_out = self.timer.as_mut().is_some_and(|timer| !timer.paused && timer.run(elapsed));
        has_run_out.then(|| self.act(Command::Confirm)).flatten()
    }

    pub fn keys(&self) -> KeyBar {
        let quit = Binding::letter('q', "quit", Command::Quit);
        if let Some(entry) = self.question {
            let yes = Binding::letter('y', &format!("yes, {entry}"), Command::Confirm);
            let no = Binding::letter('n', "no, play on", Command::Back).also(KeyCode::Esc, Command::Back);
            return KeyBar([vec![yes, no], vec![quit]]);
        }
        let mut general = Vec::new();
        if let Some(hand) = &self.hand {
            if self.view().position().draw_offered() {
                general.push(Binding::letter('a', "accept draw", Command::Accept));
            } else if self.mode() != Mode::Solo {
                let label = if hand.plan.offer { "withdraw offer" } else { "offer draw" };
                general.push(Binding::letter('o', label, Command::Offer));
            }
            general.push(Binding::letter('x', "resign", Command::Resign));
        }
        general.extend([
            Binding::letter('h', "history", Command::History),
            Binding::letter('?', "rules", Command::Rules),
            Binding::letter('m', "menu", Command::Menu),
            quit,
        ]);
        KeyBar([self.hand.as_ref().map_or_else(|| self.idle_keys(), |hand| self.turn_keys(hand)), general])
    }

    fn turn_keys(&self, hand: &Hand) -> Vec<Binding> {
        let Some(timer) = self.timer else { return hand.keys() };
        let mut keys = hand.keys();
        keys.extend([
            Binding::new(KeyCode::Char(' '), if timer.paused { "go" } else { "pause" }, Command::Pause),
            Binding::letter('+', "faster", Command::Faster)
                .also(KeyCode::Char('='), Command::Faster)
                .also(KeyCode::Up, Command::Faster),
            Binding::letter('-', "slower", Command::Slower).also(KeyCode::Down, Command::Slower),
        ]);
        keys
    }

    fn idle_keys(&self) -> Vec<Binding> {
        let view = self.view();
        let mut keys = vec![match self.due() {
            Some(awaits) => Binding::new(KeyCode::Enter, awaits.name(), Command::Confirm),
            None => Binding::letter('y', "copy the log", Command::Copy),
        }];
        if view.position().outcome().is_some() {
            let label = if self.banner_hidden { "show the result" } else { "see the board" };
            keys.push(Binding::letter('b', label, Command::Banner));
        }
        if is_map(view.position().scene().layout) {
            keys.push(Binding::arrows(&Direction::ALL, "scroll"));
        }
        keys
    }

    pub fn act(&mut self, command: Command) -> Option<Request> {
        self.projector = Projector::default();
        self.complaint = None;
        match (command, &mut self.hand, &mut self.timer) {
            (Command::Confirm, ..) => return self.entry().map(Request::Submit),
            (Command::Copy, ..) => return Some(Request::Copy),
            (Command::Rules, ..) => return Some(Request::Read(Page::rules(self.game.rules()))),
            (Command::History, ..) => return Some(Request::Read(Page::history(&self.game, &self.key))),
            (Command::Resign | Command::Accept, ..) => {
                self.question = Some(if command == Command::Resign { "resign" } else { "accept" });
                self.pause();
            }
            (Command::Back, ..) if self.question.is_some() => self.question = None,
            _ if self.question.is_some() => {}
            (Command::Banner, ..) => self.banner_hidden ^= true,
            (Command::Scroll(direction), ..) | (Command::Arrow(direction), None, _) => {
                self.camera.scroll(direction)
            }
            (Command::Pause, _, Some(timer)) => timer.paused ^= true,
            (Command::Faster, _, Some(timer)) => timer.change_speed(1),
            (Command::Slower, _, Some(timer)) => timer.change_speed(-1),
            (Command::Offer, Some(hand), _) => hand.plan.offer ^= true,
            (_, Some(hand), _) => {
                let before = hand.plan.steps().to_vec();
                self.complaint = hand.act(command).err();
                self.camera.follow(hand.cursor);
                if hand.plan.steps() != before {
                    self.projector = Projector::of_preview(hand.plan.preview());
                }
            }
            _ => {}
        }
        None
    }

    /// What confirming would sign.
    fn entry(&self) -> Option<String> {
        match (self.question, &self.hand) {
            (Some(entry), _) => Some(entry.to_owned()),
            (None, Some(hand)) => hand.entry(),
            (None, None) => self.due().map(|awaits| awaits.name().to_owned()),
        }
    }
}
