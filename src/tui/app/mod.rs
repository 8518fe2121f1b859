//! Which screen is up, and what passes between it and the [`Player`]. Nothing here touches a terminal.

mod handover;
mod requests;
mod reviewing;

use std::collections::VecDeque;
use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
pub use handover::Handover;
use ratatui::buffer::Buffer;

use super::canvas::{Canvas, Hotspots, wrap};
use super::command::Command;
use super::game::GameScreen;
use super::key_bar::{KeyBar, key_of};
use super::keyboard::in_latin_layout;
use super::menu::Menu;
use super::new_game::NewGameScreen;
use super::palette::ALERT;
use super::reading::Reading;
use super::request::AppRequest;
use crate::game::Rules;
use crate::player::{Effort, Environment, Notice, OpenGame, Player, Storage, Thinking};
use crate::review::Review;
use crate::session::{Direction, Input, OpenedMessage, Press};

/// In a smaller window not even the keys and the advice fit.
const LEAST_SIZE: (i32, i32) = (40, 12);

/// The first screen.
pub enum Opening {
    Menu,
    NewGame(&'static Rules),
    /// A game that this player has just made.
    Started {
        game: Box<OpenGame>,
        timed: bool,
    },
    Received(Box<OpenedMessage>),
    /// These stored games, one after another.
    Round(Vec<String>),
}

/// What the command line decides.
pub struct Settings {
    pub thinking: Thinking,
    pub review_effort: Option<Effort>,
    pub handover: Handover,
    pub coloured: bool,
    /// These two give the cause with the way out, which is often a command.
    pub word_error: fn(anyhow::Error) -> String,
    pub word_notice: fn(&Notice) -> String,
}

enum ActiveScreen<'a, S, E> {
    Menu(Menu),
    NewGame(NewGameScreen),
    Game(Box<GameScreen<'a, S, E>>),
}

pub struct App<'a, S, E> {
    player: &'a Player<S, E>,
    settings: Settings,
    screen: ActiveScreen<'a, S, E>,
    /// Covers the screen.
    reading: Option<Reading>,
    /// The last review that was opened, with the head of its log.
    review: Option<([u8; 32], Review)>,
    is_reading_review: bool,
    /// Carried out after the next frame, which can so tell the player to wait.
    request: Option<AppRequest>,
    clipboard: Option<String>,
    /// Each game that has gained something here, as it was when it last did.
    signed: Vec<OpenGame>,
    to_send: Option<OpenGame>,
    /// The ids of the games that are still to come, during a round.
    round: Option<VecDeque<String>>,
    is_done_with_game: bool,
    /// That a key was made, which can wait until the board closes.
    notice_on_exit: Option<Notice>,
    pub(super) hotspots: Hotspots,
    /// Whether the last frame had room for anything.
    is_legible: bool,
    has_quit: bool,
}

impl<'a, S: Storage, E: Environment> App<'a, S, E> {
    pub fn new(player: &'a Player<S, E>, settings: Settings, opening: Opening) -> Self {
        let mut app = Self {
            player,
            settings,
            screen: ActiveScreen::Menu(Menu::new(Vec::new(), player.games())),
            reading: None,
            review: None,
            is_reading_review: false,
            request: None,
            clipboard: None,
            signed: Vec::new(),
            to_send: None,
            round: None,
            is_done_with_game: false,
            notice_on_exit: None,
            hotspots: Hotspots::new(),
            is_legible: false,
            has_quit: false,
        };
        match opening {
            Opening::Menu => app.request = Some(AppRequest::Menu),
            Opening::NewGame(rules) => {
                app.screen = ActiveScreen::NewGame(NewGameScreen::new(app.terms_for(rules), None))
            }
            Opening::Started { game, timed } => app.begin(*game, timed),
            Opening::Received(message) => app.show_game(*message, false),
            Opening::Round(ids) => {
                app.round = Some(ids.into());
                app.request = Some(AppRequest::NextGame);
            }
        }
        app.work();
        app
    }

    pub fn take_clipboard(&mut self) -> Option<String> {
        self.clipboard.take()
    }

    pub fn signed(&self) -> &[OpenGame] {
        &self.signed
    }

    pub fn notice_on_exit(&self) -> Option<&Notice> {
        self.notice_on_exit.as_ref()
    }

    /// Notes a game to hand over when the board closes.
    fn keep_for_exit(&mut self, game: &OpenGame) {
        self.signed.retain(|known| known.game().log().id() != game.game().log().id());
        self.signed.push(game.clone());
        let key_made = game.notices().iter().find(|notice| matches!(notice, Notice::KeyMade { .. }));
        if let Some(notice) = key_made {
            self.notice_on_exit = Some(notice.clone());
        }
    }

    pub fn has_work(&self) -> bool {
        self.request.is_some()
    }

    /// Carries out the request that waits.
    pub fn work(&mut self) {
        if let Some(Err(error)) = self.request.take().map(|request| self.carry_out(request)) {
            self.cover(Reading::message("That did not work", &[(self.settings.word_error)(error)]));
        }
    }

    fn cover(&mut self, reading: Reading) {
        self.reading = Some(reading);
        self.is_reading_review = false;
        self.hide_screen();
    }

    /// The screen is out of sight, so a clock stops, and nothing is confirmed until it has been seen again.
    pub fn hide_screen(&mut self) {
        match &mut self.screen {
            ActiveScreen::Menu(_) => {}
            ActiveScreen::NewGame(screen) => screen.hidden(),
            ActiveScreen::Game(screen) => screen.hidden(),
        }
    }

    fn keys(&self) -> KeyBar {
        match (&self.reading, &self.screen) {
            (Some(reading), _) => reading.keys(),
            (None, ActiveScreen::Menu(menu)) => menu.keys(),
            (None, ActiveScreen::NewGame(screen)) => screen.keys(),
            (None, ActiveScreen::Game(screen)) => screen.keys(),
        }
    }

    fn meaning_of_key(&self, key: KeyEvent) -> Option<Command> {
        let arrow = Direction::ALL.into_iter().find(|&direction| key_of(direction) == key.code);
        let code = key.code.as_char().map_or(key.code, |letter| KeyCode::Char(in_latin_layout(letter)));
        let is_typing = self.reading.is_none()
            && matches!(&self.screen, ActiveScreen::Game(screen) if screen.is_typing());
        match (code, key.modifiers) {
            (KeyCode::Char('c'), KeyModifiers::CONTROL) => Some(Command::Quit),
            (_, KeyModifiers::CONTROL | KeyModifiers::ALT) => None,
            (_, KeyModifiers::SHIFT) if arrow.is_some() => arrow.map(Command::Scroll),
            (KeyCode::Char(letter), _) if is_typing => Some(Command::Letter(letter)),
            (KeyCode::Char(letter), _) => self.keys().meaning(KeyCode::Char(letter.to_ascii_lowercase())),
            (code, _) => self.keys().meaning(code),
        }
    }

    fn meaning_of_mouse(&self, mouse: MouseEvent) -> Option<Command> {
        match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => {
                self.hotspots.get(&(mouse.column.into(), mouse.row.into())).copied()
            }
            MouseEventKind::ScrollUp => Some(Command::Scroll(Direction::Up)),
            MouseEventKind::ScrollDown => Some(Command::Scroll(Direction::Down)),
            MouseEventKind::ScrollLeft => Some(Command::Scroll(Direction::Left)),
            MouseEventKind::ScrollRight => Some(Command::Scroll(Direction::Right)),
            _ => None,
        }
    }

    /// Returns whether the screen may have changed.
    pub fn handle(&mut self, event: Event, press: Press) -> bool {
        let command = match event {
            Event::Key(key) => Some(self.meaning_of_key(key).unwrap_or(Command::Play(Input::Stray))),
            Event::Mouse(mouse) => self.meaning_of_mouse(mouse),
            Event::Paste(text) => {
                let is_a_move = match (&self.reading, &mut self.screen) {
                    (None, ActiveScreen::Game(screen)) => screen.paste_move(&text, press),
                    _ => false,
                };
                self.request = (!is_a_move).then_some(AppRequest::Paste(text));
                return true;
            }
            other => return other.is_resize(),
        };
        let Some(command) = command else { return false };
        match (command, &mut self.reading, &mut self.screen) {
            (Command::Quit, ..) => self.has_quit = true,
            (Command::Back, Some(_), _) => drop(self.reading.take_if(|reading| reading.is_closed_by(press))),
            (Command::Item(index), Some(_), _) if self.is_reading_review => self.show_better_move(index),
            (_, Some(reading), _) => reading.act(command),
            (Command::Menu, ..) => self.request = Some(AppRequest::Menu),
            (_, None, ActiveScreen::Menu(menu)) => self.request = menu.act(command, press),
            (_, None, ActiveScreen::NewGame(screen)) => self.request = screen.act(command, press),
            (_, None, ActiveScreen::Game(screen)) => self.request = screen.act(command, press),
        }
        true
    }

    /// Lets time pass, and returns whether the screen may have changed.
    pub fn tick(&mut self, now: Duration) -> bool {
        self.go_on_if_done();
        if self.is_reviewing() {
            self.review_next_turn();
            return true;
        }
        let is_free = self.request.is_none() && self.reading.is_none() && !self.has_quit;
        match &mut self.screen {
            ActiveScreen::Game(screen) if is_free && screen.is_moving() => {
                self.request = screen.tick(now);
                true
            }
            _ => false,
        }
    }

    /// The last frame has been in sight since this time.
    pub fn shown(&mut self, at: Duration) {
        if let Some(reading) = &mut self.reading {
            reading.shown(at);
        }
        match &mut self.screen {
            _ if self.reading.is_some() || !self.is_legible => self.hide_screen(),
            ActiveScreen::Menu(_) => {}
            ActiveScreen::NewGame(screen) => screen.shown(at),
            ActiveScreen::Game(screen) => screen.shown(at),
        }
    }

    pub fn draw(&mut self, buffer: &mut Buffer) {
        let mut canvas = Canvas::new(buffer, self.settings.coloured);
        let whole = canvas.area();
        self.is_legible = whole.width >= LEAST_SIZE.0 && whole.height >= LEAST_SIZE.1;
        if self.is_legible {
            let area = self.keys().draw(&mut canvas);
            canvas.within(area, |canvas| match (&mut self.reading, &mut self.screen) {
                (Some(reading), _) => reading.draw(canvas, area),
                (None, ActiveScreen::Menu(menu)) => menu.draw(canvas, area),
                (None, ActiveScreen::NewGame(screen)) => screen.draw(canvas, area),
                (None, ActiveScreen::Game(screen)) => screen.draw(canvas, area),
            });
        } else {
            for (y, line) in (0..).zip(wrap("Make the window larger, or press Ctrl-C.", whole.width)) {
                canvas.text(0, y, &line, ALERT);
            }
        }
        self.hotspots = canvas.hotspots;
    }
}
