//! The line in which a move is typed.

use crossterm::event::KeyCode;
use pollster::block_on;

use super::GameScreen;
use super::animator::Animator;
use crate::notation::printable;
use crate::player::{Environment, Storage};
use crate::session::Press;
use crate::transport::holds_part_of_a_log;
use crate::tui::canvas::{Area, Canvas, width_of};
use crate::tui::command::Command;
use crate::tui::key_bar::{Binding, KeyBar};
use crate::tui::palette::{HEADING, STRONG};
use crate::tui::request::AppRequest;

const KEY: char = ':';
/// In bytes. An army's orders are much shorter.
const LONGEST_MOVE: usize = 2000;

impl<S: Storage, E: Environment> GameScreen<'_, S, E> {
    pub fn is_typing(&self) -> bool {
        self.typed.is_some()
    }

    pub(super) fn key_to_type(&self) -> Option<Binding> {
        let binding = Binding::letter(KEY, "type", Command::TypeMove);
        self.session.takes_typed_move().then(|| binding.also(KeyCode::Char('/'), Command::TypeMove))
    }

    pub(super) fn keys_while_typing() -> KeyBar {
        let enter = Binding::new(KeyCode::Enter, "make this move", Command::EnterMove);
        let cancel =
            Binding::new(KeyCode::Esc, "cancel", Command::Back).also(KeyCode::Backspace, Command::Erase);
        KeyBar([Vec::new(), vec![enter, cancel]])
    }

    pub(super) fn edit_move(&mut self, command: Command) {
        match (command, &mut self.typed) {
            (Command::TypeMove, typed) => *typed = Some(String::new()),
            (Command::Letter(letter), Some(typed)) if typed.len() < LONGEST_MOVE => typed.push(letter),
            (Command::Erase, Some(typed)) => drop(typed.pop()),
            (Command::Back, typed) => *typed = None,
            _ => {}
        }
    }

    /// A move that is refused stays in the line, to be mended.
    pub(super) fn enter_move(&mut self, press: Press) -> Option<AppRequest> {
        let typed = self.typed.as_deref()?;
        if typed.trim().is_empty() || block_on(self.session.handle_typed(self.player, typed, press)) {
            self.typed = None;
        }
        self.show_steering();
        self.session.has_task().then_some(AppRequest::RunTask)
    }

    /// Takes a paste that is meant as a move, and says whether it was. Keys in quick succession come as one too.
    pub fn paste_move(&mut self, text: &str, press: Press) -> bool {
        let meant = if self.is_typing() { Some(text) } else { text.strip_prefix(KEY) };
        let is_a_move = |text: &&str| text.len() <= LONGEST_MOVE && !holds_part_of_a_log(text.as_bytes());
        let Some(text) = meant.filter(|text| is_a_move(text) && self.session.takes_typed_move()) else {
            return false;
        };
        self.animator = Animator::default();
        self.refresh();
        let line = text.trim_end_matches(['\r', '\n']);
        *self.typed.get_or_insert_default() += &printable(line.replace(['\r', '\n', '\t'], " ").chars());
        if line.len() < text.len() {
            self.enter_move(press.never_confirming());
        }
        true
    }

    /// Draws the line at the foot of the area, and returns what is left above it.
    pub(super) fn draw_typed(&self, canvas: &mut Canvas, area: Area) -> Area {
        let Some(mut typed) = self.typed.as_deref() else { return area };
        let y = area.bottom() - 1;
        let x = canvas.text(area.x + 1, y, "Your move: ", HEADING);
        while !typed.is_empty() && x + width_of(typed) >= area.right() {
            typed = &typed[typed.chars().next().map_or(0, char::len_utf8)..];
        }
        canvas.text(x, y, &format!("{typed}█"), STRONG);
        Area { height: area.height - 1, ..area }
    }
}
