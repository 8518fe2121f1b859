//! The board is driven as a person drives it: by keys and clicks, with a storage in memory.

mod correspondence;
mod games;
mod homebase;
mod machine;
mod notebook;
mod screens;
mod signing;
mod typing;

use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use machine::{Disk, Machine, Seeded, thinking};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer;

use super::command::Command;
use super::{App, Handover, Opening, Settings};
use crate::game::Rules;
use crate::log::Mode;
use crate::player::OpenGame;
use crate::referee::Invitation;
use crate::session::{Input, Press};

/// Long enough to read a screen.
const A_LOOK: Duration = Duration::from_secs(1);

fn invitation(rules: &'static Rules, mode: Mode) -> Invitation {
    Invitation { mode, ..Invitation::new(rules, [7; 8]) }
}

fn board_of(game: OpenGame) -> Opening {
    Opening::Received(Box::new(game.into()))
}

fn settings(coloured: bool) -> Settings {
    Settings {
        thinking: thinking(),
        review_effort: Some(thinking().effort),
        handover: Handover::Clipboard,
        coloured,
        word_error: |error| error.to_string(),
        word_notice: ToString::to_string,
    }
}

struct Person {
    machine: Machine,
    app: App<'static, Disk, Seeded>,
    terminal: Terminal<TestBackend>,
    now: Duration,
    /// How many entries the game had when the board opened.
    entries_before: usize,
}

impl Person {
    fn with(machine: Machine, opening: Opening, coloured: bool) -> Self {
        let entries_before = match &opening {
            Opening::Received(message) => message.game.game().log().entries().len(),
            _ => 0,
        };
        let app = App::new(machine.0, settings(coloured), opening);
        let terminal = Terminal::new(TestBackend::new(80, 24)).unwrap();
        let mut person = Self { machine, app, terminal, now: Duration::ZERO, entries_before };
        person.wait(60.0);
        person
    }

    fn opening(opening: Opening) -> Self {
        Self::with(Machine::new(1), opening, true)
    }

    /// At a game with one key, after these turns.
    fn after(invitation: &Invitation, turns: &str) -> Self {
        let machine = Machine::new(1);
        Self::with(machine, board_of(machine.after(invitation, turns)), true)
    }

    fn hotseat(rules: &'static Rules, turns: &str) -> Self {
        Self::after(&invitation(rules, Mode::Hotseat), turns)
    }

    /// At a game that a friend has started with these turns.
    fn invited(rules: &'static Rules, turns: &str) -> (Self, Machine) {
        let [machine, friend] = [1, 2].map(Machine::new);
        let sent = friend.after(&invitation(rules, Mode::TwoPlayer), turns);
        (Self::with(machine, board_of(machine.open(sent.game())), true), friend)
    }

    fn draw(&mut self) {
        self.terminal.draw(|frame| self.app.draw(frame.buffer_mut())).unwrap();
        self.app.shown(self.now);
    }

    fn settle(&mut self) {
        self.app.work();
        self.draw();
    }

    fn send(&mut self, event: Event) {
        self.now += A_LOOK;
        self.app.handle(event, Press::key(self.now));
        self.settle();
    }

    fn paste(&mut self, game: &OpenGame) {
        self.send(Event::Paste(format!("Your go!\r{}\r", game.game())));
        self.wait(60.0);
    }

    fn wait(&mut self, seconds: f32) {
        self.draw();
        self.app.tick(self.now);
        self.now += Duration::from_secs_f32(seconds);
        self.app.tick(self.now);
        self.settle();
    }

    fn resize(&mut self, width: u16, height: u16) {
        self.terminal.backend_mut().resize(width, height);
        self.send(Event::Resize(width, height));
    }

    fn press(&mut self, keys: &str) {
        for name in keys.split(' ') {
            self.send(key(name));
        }
    }

    fn click_at(&mut self, (column, row): (u16, u16)) {
        let kind = MouseEventKind::Down(MouseButton::Left);
        self.send(Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }));
    }

    /// The middle of the spots that answer for a cell.
    fn place_of(&self, cell: &str) -> Option<(u16, u16)> {
        let wanted = Command::Play(Input::Cell(cell.parse().unwrap()));
        let spots = self.app.hotspots.iter().filter(|(_, command)| **command == wanted);
        let mut spots: Vec<_> = spots.map(|(&(x, y), _)| (x as u16, y as u16)).collect();
        spots.sort_unstable();
        spots.get(spots.len().saturating_sub(1) / 2).copied()
    }

    fn click_cells(&mut self, cells: &str) {
        for cell in cells.split(' ') {
            self.click_at(
                self.place_of(cell).unwrap_or_else(|| panic!("{cell} is not in:\n{}", self.screen())),
            );
        }
    }

    /// Clicks the last place where this text shows.
    fn click(&mut self, text: &str) {
        let screen = self.screen();
        let find =
            |(y, line): (usize, &str)| Some((line[..line.rfind(text)?].chars().count() as u16, y as u16));
        let place = screen.lines().enumerate().filter_map(find).last();
        self.click_at(place.unwrap_or_else(|| panic!("{text:?} is not in:\n{screen}")));
    }

    fn spot(&self, cell: &str) -> &buffer::Cell {
        &self.terminal.backend().buffer()[self.place_of(cell).unwrap()]
    }

    fn screen(&self) -> String {
        let buffer = self.terminal.backend().buffer();
        let line =
            |spots: &[buffer::Cell]| spots.iter().map(buffer::Cell::symbol).chain(["\n"]).collect::<String>();
        buffer.content.chunks(buffer.area.width.into()).map(line).collect()
    }

    #[track_caller]
    fn sees(&self, text: &str) {
        assert!(self.screen().contains(text), "{text:?} is not in:\n{}", self.screen());
    }

    #[track_caller]
    fn does_not_see(&self, text: &str) {
        assert!(!self.screen().contains(text), "{text:?} is in:\n{}", self.screen());
    }

    #[track_caller]
    fn has_signed(&self, entries: &[&str]) {
        assert_eq!(self.signed(), entries, "\n{}", self.screen());
    }

    /// The entries that the stored game has gained since the board opened.
    fn signed(&self) -> Vec<String> {
        let entries = |game: OpenGame| game.game().log().entries()[self.entries_before..].to_vec();
        self.machine.stored().map(entries).unwrap_or_default()
    }

    fn newest(&self) -> OpenGame {
        self.machine.stored().unwrap()
    }
}

fn key(name: &str) -> Event {
    let code = match name {
        "Up" => KeyCode::Up,
        "Down" => KeyCode::Down,
        "Left" => KeyCode::Left,
        "Right" => KeyCode::Right,
        "Enter" => KeyCode::Enter,
        "Tab" => KeyCode::Tab,
        "Esc" => KeyCode::Esc,
        "Space" => KeyCode::Char(' '),
        "Ctrl-C" => return Event::Key(KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL)),
        letter => KeyCode::Char(letter.parse().unwrap()),
    };
    Event::Key(code.into())
}
