//! The board is driven as a player drives it: by keys and clicks, against a host that keeps its games in memory.

mod games;
mod homebase;
mod screens;
mod signing;
mod timed;

use std::cell::RefCell;
use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer;

use super::app::App;
use super::command::Command;
use super::{Host, Opening};
use crate::game::Rules;
use crate::log::{Mode, SecretKey};
use crate::referee::{Invitation, Match};

fn me() -> SecretKey {
    SecretKey::from_bytes([1; 32])
}

fn friend() -> SecretKey {
    SecretKey::from_bytes([2; 32])
}

fn invitation(rules: &'static Rules, mode: Mode) -> Invitation {
    Invitation { mode, ..Invitation::new(rules, [7; 8]) }
}

/// A game with one key, after these turns.
fn after(invitation: &Invitation, turns: &str) -> Match {
    let start = Match::start(invitation, &me(), [3; 16]).unwrap();
    turns.split_whitespace().fold(start, |game, turn| game.play(&me(), turn, [3; 16]).unwrap())
}

fn bot_turn(game: &Match, key: &SecretKey) -> Option<String> {
    crate::bot::choose(game.view(Some(key)).position(), 1, |nodes| nodes > 50).map(|turn| turn.to_string())
}

#[derive(Default)]
struct Memory {
    waiting: Vec<(String, Match)>,
    warnings: Vec<String>,
    /// While it is set, opening and signing fail with this message.
    fault: Option<&'static str>,
    signed: Vec<String>,
    newest: Option<Match>,
}

impl Memory {
    fn check(&self) -> anyhow::Result<()> {
        self.fault.map_or(Ok(()), |fault| Err(anyhow::anyhow!(fault)))
    }
}

impl Host for &RefCell<Memory> {
    fn key(&mut self, _: &Match) -> anyhow::Result<SecretKey> {
        Ok(me())
    }

    fn waiting(&mut self) -> anyhow::Result<Vec<(String, Match)>> {
        Ok(self.borrow().waiting.clone())
    }

    fn start(&mut self, invitation: Invitation) -> anyhow::Result<Match> {
        Ok(self.borrow_mut().newest.insert(Match::start(&invitation, &me(), [3; 16])?).clone())
    }

    fn open(&mut self, _: &Match) -> anyhow::Result<Vec<String>> {
        self.borrow().check()?;
        Ok(self.borrow().warnings.clone())
    }

    fn submit(&mut self, game: &Match, entry: &str) -> anyhow::Result<Match> {
        self.borrow().check()?;
        let mut game = game.play(&me(), entry, [4; 16])?;
        if let Some(reply) = bot_turn(&game, &me()).filter(|_| game.log().header.mode == Mode::Bot) {
            game = game.play(&me(), &reply, [4; 16])?;
        }
        let mut memory = self.borrow_mut();
        memory.signed.push(entry.to_owned());
        Ok(memory.newest.insert(game).clone())
    }
}

struct Player {
    app: App<'static>,
    terminal: Terminal<TestBackend>,
    memory: &'static RefCell<Memory>,
}

impl Player {
    fn with(memory: Memory, opening: Opening, coloured: bool) -> Self {
        // The app borrows its host, and both last as long as the test.
        let memory = &*Box::leak(Box::new(RefCell::new(memory)));
        let app = App::new(Box::leak(Box::new(memory)), opening, coloured);
        let mut player = Self { app, terminal: Terminal::new(TestBackend::new(80, 24)).unwrap(), memory };
        player.draw();
        player
    }

    fn opening(opening: Opening) -> Self {
        Self::with(Memory::default(), opening, true)
    }

    fn at(game: Match) -> Self {
        let mut player = Self::opening(Opening::Game(Box::new(game)));
        player.wait(60.0);
        player
    }

    fn draw(&mut self) {
        self.terminal.draw(|frame| self.app.draw(frame.buffer_mut())).unwrap();
    }

    fn settle(&mut self) {
        while self.app.work() {}
        self.draw();
    }

    fn send(&mut self, event: Event) {
        self.app.handle(event);
        self.settle();
    }

    fn wait(&mut self, seconds: f32) {
        self.app.tick(Duration::from_secs_f32(seconds));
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
        let wanted = Command::Cell(cell.parse().unwrap());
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
        assert_eq!(self.memory.borrow().signed, entries, "\n{}", self.screen());
    }

    fn newest(&self) -> Match {
        self.memory.borrow().newest.clone().unwrap()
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
