//! Which screen is up, and what passes between it and the [`Host`]. Nothing here touches a terminal or a clock.

use std::time::Duration;

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::buffer::Buffer;

use super::canvas::{Canvas, Hotspots, wrap};
use super::command::{Command, Direction, KeyBar};
use super::menu::Menu;
use super::page::Page;
use super::palette::ALERT;
use super::setup::Setup;
use super::table::Table;
use super::{Host, Opening};
use crate::game::Rules;
use crate::log::Mode;
use crate::referee::{Invitation, Match};

/// In a smaller window not even the keys and the advice fit.
const LEAST_SIZE: (i32, i32) = (40, 12);

/// What a screen cannot do for itself.
pub enum Request {
    Menu,
    Setup(&'static Rules),
    Start { invitation: Invitation, timed: bool },
    Open { game: Box<Match>, timed: bool },
    Paste(String),
    Submit(String),
    Read(Page),
    Copy,
}

enum Screen {
    Menu(Menu),
    Setup(Setup),
    Table(Box<Table>),
}

pub struct App<'a> {
    host: &'a mut dyn Host,
    screen: Screen,
    /// Covers the screen.
    page: Option<Page>,
    /// Carried out after the next frame, which can so tell the player to wait.
    request: Option<Request>,
    clipboard: Option<String>,
    pub(super) hotspots: Hotspots,
    coloured: bool,
    has_quit: bool,
}

impl<'a> App<'a> {
    pub fn new(host: &'a mut dyn Host, opening: Opening, coloured: bool) -> Self {
        let request = match opening {
            Opening::Menu => Request::Menu,
            Opening::Setup(rules) => Request::Setup(rules),
            Opening::Game(game) => Request::Open { game, timed: false },
            Opening::Timed(game) => Request::Open { game, timed: true },
        };
        let mut app = Self {
            host,
            screen: Screen::Menu(Menu::new(Vec::new())),
            page: None,
            request: Some(request),
            clipboard: None,
            hotspots: Hotspots::new(),
            coloured,
            has_quit: false,
        };
        app.work();
        app
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    pub fn take_clipboard(&mut self) -> Option<String> {
        self.clipboard.take()
    }

    /// Carries out the request that waits, and returns whether there was one.
    pub fn work(&mut self) -> bool {
        let Some(request) = self.request.take() else { return false };
        if let Err(error) = self.carry_out(request) {
            self.page = Some(Page::message("That did not work", &[format!("{error:#}")]));
        }
        if let (Some(_), Screen::Table(table)) = (&self.page, &mut self.screen) {
            table.pause();
        }
        true
    }

    fn carry_out(&mut self, request: Request) -> anyhow::Result<()> {
        match (request, &mut self.screen) {
            (Request::Menu, _) => {
                // New games stay on offer even if the stored ones cannot be read.
                self.screen = Screen::Menu(Menu::new(Vec::new()));
                self.screen = Screen::Menu(Menu::new(self.host.waiting()?));
            }
            (Request::Setup(rules), _) => self.screen = Screen::Setup(Setup::new(rules)),
            (Request::Start { invitation, timed }, _) => {
                let is_for_a_friend = invitation.mode == Mode::TwoPlayer;
                let game = self.host.start(invitation)?;
                self.sit_down(game, timed)?;
                self.request = is_for_a_friend.then_some(Request::Copy);
            }
            (Request::Open { game, timed }, _) => self.open(*game, timed, None)?,
            (Request::Paste(text), _) => {
                // Terminals paste each line break as a carriage return.
                let found =
                    crate::transport::find(text.replace("\r\n", "\n").replace('\r', "\n").as_bytes())?;
                let doubt = found
                    .doubt
                    .map(|error| format!("The text also holds a damaged log, which may be newer. {error}"));
                self.open(found.game, false, doubt)?;
            }
            (Request::Read(page), _) => self.page = Some(page),
            (Request::Submit(entry), Screen::Table(table)) => {
                table.advance(self.host.submit(&table.game, &entry)?);
                self.clipboard = Some(table.copy());
            }
            (Request::Copy, Screen::Table(table)) => self.clipboard = Some(table.copy()),
            (Request::Submit(_) | Request::Copy, _) => {}
        }
        Ok(())
    }

    fn open(&mut self, game: Match, timed: bool, doubt: Option<String>) -> anyhow::Result<()> {
        let mut warnings = self.host.open(&game)?;
        warnings.extend(doubt);
        self.sit_down(game, timed)?;
        self.page = (!warnings.is_empty()).then(|| Page::message("Before you play", &warnings));
        Ok(())
    }

    fn sit_down(&mut self, game: Match, timed: bool) -> anyhow::Result<()> {
        let key = self.host.key(&game)?;
        self.screen = Screen::Table(Box::new(Table::new(game, key, timed)));
        Ok(())
    }

    fn keys(&self) -> KeyBar {
        match (&self.page, &self.screen) {
            (Some(page), _) => page.keys(),
            (None, Screen::Menu(menu)) => menu.keys(),
            (None, Screen::Setup(setup)) => setup.keys(),
            (None, Screen::Table(table)) => table.keys(),
        }
    }

    fn meaning_of_key(&self, key: KeyEvent) -> Option<Command> {
        let arrow = Direction::ALL.into_iter().find(|direction| direction.key() == key.code);
        match (key.code, key.modifiers) {
            _ if key.kind == KeyEventKind::Release => None,
            (KeyCode::Char('c'), KeyModifiers::CONTROL) => Some(Command::Quit),
            (_, KeyModifiers::CONTROL | KeyModifiers::ALT) => None,
            (_, KeyModifiers::SHIFT) if arrow.is_some() => arrow.map(Command::Scroll),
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
    pub fn handle(&mut self, event: Event) -> bool {
        let command = match event {
            Event::Key(key) => self.meaning_of_key(key),
            Event::Mouse(mouse) => self.meaning_of_mouse(mouse),
            Event::Paste(text) => {
                self.request = Some(Request::Paste(text));
                return true;
            }
            other => return matches!(other, Event::Resize(..)),
        };
        let Some(command) = command else { return false };
        match (command, &mut self.page, &mut self.screen) {
            (Command::Quit, ..) => self.has_quit = true,
            (Command::Back, Some(_), _) => self.page = None,
            (_, Some(page), _) => page.act(command),
            (Command::Menu, ..) => self.request = Some(Request::Menu),
            (_, None, Screen::Menu(menu)) => self.request = menu.act(command),
            (_, None, Screen::Setup(setup)) => self.request = setup.act(command),
            (_, None, Screen::Table(table)) => self.request = table.act(command),
        }
        true
    }

    /// Lets time pass, and returns whether the screen may have changed.
    pub fn tick(&mut self, elapsed: Duration) -> bool {
        match &mut self.screen {
            Screen::Table(table) if table.is_moving() && self.request.is_none() && !self.has_quit => {
                self.request = table.tick(elapsed);
                true
            }
            _ => false,
        }
    }

    pub fn draw(&mut self, buffer: &mut Buffer) {
        let mut canvas = Canvas::new(buffer, self.coloured);
        let whole = canvas.area();
        if whole.width < LEAST_SIZE.0 || whole.height < LEAST_SIZE.1 {
            for (y, line) in (0..).zip(wrap("Make the window larger, or press Ctrl-C.", whole.width)) {
                canvas.text(0, y, &line, ALERT);
            }
        } else {
            let area = self.keys().draw(&mut canvas);
            let is_submitting = matches!(self.request, Some(Request::Submit(_)));
            canvas.within(area, |canvas| match (&mut self.page, &mut self.screen) {
                (Some(page), _) => page.draw(canvas, area),
                (None, Screen::Menu(menu)) => menu.draw(canvas, area),
                (None, Screen::Setup(setup)) => setup.draw(canvas, area),
                (None, Screen::Table(table)) => table.draw(canvas, area, is_submitting),
            });
        }
        self.hotspots = canvas.hotspots;
    }
}
