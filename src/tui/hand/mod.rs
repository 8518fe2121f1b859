//! Keys and clicks, turned into a [`Plan`] in the manner that the scene's [`Controls`] ask for.

mod cursor;
mod dial;
mod march;
mod slider;

use crossterm::event::KeyCode;

use super::board::Highlights;
use super::command::{Binding, Command, Direction};
use super::plan::Plan;
use crate::game::Story;
use crate::notation::{Cell, Order};
use crate::scene::{Controls, Scene};

/// Why a key or a click did nothing.
pub type Complaint = String;

/// One manner of making a move.
trait Manner {
    /// Puts the hand where a turn starts.
    fn begin(&self, hand: &mut Hand);
    fn keys(&self, hand: &Hand) -> Vec<Binding>;
    fn act(&self, hand: &mut Hand, command: Command) -> Result<(), Complaint>;
    /// What to do next.
    fn advice(&self, hand: &Hand) -> String;
    fn highlights(&self, hand: &Hand) -> Highlights;
    /// Whether what the screen shows is what would be signed.
    fn is_at_rest(&self, _hand: &Hand) -> bool {
        true
    }
}

pub struct Hand {
    pub plan: Plan,
    pub cursor: Cell,
    /// The line of [`Self::word_list`] that the keys point at.
    pub word: usize,
    manner: &'static dyn Manner,
}

impl Hand {
    /// `cursor` is where it was left, if this is not the first turn on this screen.
    pub fn new(plan: Plan, cursor: Option<Cell>) -> Self {
        let manner: &dyn Manner = match plan.position().scene().controls {
            Controls::Cursor => &cursor::Cursor,
            Controls::Dial => &dial::Dial,
            Controls::Slider => &slider::Slider,
            Controls::March => &march::March,
        };
        let starts = plan.starts();
        let cursor = cursor.or(starts.get(starts.len() / 2).copied()).unwrap_or(Cell::new(1, 1));
        let mut hand = Self { plan, cursor, word: 0, manner };
        manner.begin(&mut hand);
        hand
    }

    fn scene(&self) -> Scene {
        self.plan.position().scene()
    }

    /// The entry that confirming would sign.
    pub fn entry(&self) -> Option<String> {
        self.plan.entry().filter(|_| self.manner.is_at_rest(self))
    }

    fn must_choose_word(&self) -> bool {
        !self.plan.words().is_empty() && self.plan.starts().is_empty()
    }

    /// Each word on offer, with what the scene knows of it.
    pub fn word_list(&self) -> Vec<(String, String)> {
        let before = self.scene();
        let describe = |word| {
            let mut position = self.plan.position().clone();
            position.give(&Order::Word(word), &mut Story::unheard());
            let change = position.scene().panels.into_iter().find(|panel| !before.panels.contains(panel));
            let name = change.as_ref().and_then(|panel| panel.text.split_once(": ")).map(|(_, news)| news);
            let is_named =
                |cell| before.piece_at(cell).is_some_and(|look| look.name.ends_with(word.as_str()));
            let strength = before.strengths.iter().find(|(cell, _)| is_named(**cell));
            let strength = strength.map(|(_, it)| format!("movement {}, combat {}", it.movement, it.combat));
            (name.unwrap_or(word.as_str()).to_owned(), strength.unwrap_or_default())
        };
        self.plan.words().into_iter().map(describe).collect()
    }

    pub fn keys(&self) -> Vec<Binding> {
        let mut keys = if self.must_choose_word() {
            vec![
                Binding::arrows(&[Direction::Up, Direction::Down], "choose"),
                Binding::new(KeyCode::Enter, "take it", Command::Item(self.word)),
            ]
        } else {
            self.manner.keys(self)
        };
        if self.entry().is_some() {
            let label = if self.plan.is_pass() { "pass" } else { "confirm" };
            let enter_is_taken = keys.iter().any(|binding| binding.has(KeyCode::Enter));
            let key = if enter_is_taken { KeyCode::Char('c') } else { KeyCode::Enter };
            keys.push(Binding::new(key, label, Command::Confirm).also(KeyCode::Char('c'), Command::Confirm));
        }
        keys
    }

    pub fn act(&mut self, command: Command) -> Result<(), Complaint> {
        let words = self.plan.words();
        match command {
            Command::Restart => {
                self.plan.restart();
                self.manner.begin(self);
            }
            Command::Item(index) if index < words.len() => {
                self.plan.release();
                self.plan.give(Order::Word(words[index]));
                self.manner.begin(self);
            }
            Command::Arrow(direction) if self.must_choose_word() => {
                self.word = cycled(self.word, words.len(), direction == Direction::Down);
            }
            _ if self.must_choose_word() => return Err("First choose from this list.".to_owned()),
            _ => self.manner.act(self, command)?,
        }
        Ok(())
    }

    pub fn advice(&self) -> String {
        self.manner.advice(self)
    }

    pub fn highlights(&self) -> Highlights {
        self.manner.highlights(self)
    }
}

/// The index after or before this one, going round.
pub fn cycled(index: usize, count: usize, forwards: bool) -> usize {
    (index + if forwards { 1 } else { count - 1 }) % count
}

/// The cell after or before `from` in a sorted list, going round.
fn next_of(cells: &[Cell], from: Cell, forwards: bool) -> Option<Cell> {
    let next = match forwards {
        true => cells.iter().find(|&&cell| cell > from).or(cells.first()),
        false => cells.iter().rfind(|&&cell| cell < from).or(cells.last()),
    };
    next.copied()
}

fn tab(label: &str) -> Binding {
    Binding::new(KeyCode::Tab, label, Command::Next).also(KeyCode::BackTab, Command::Previous)
}

fn undo() -> Binding {
    Binding::letter('u', "undo", Command::Undo).also(KeyCode::Backspace, Command::Undo)
}

fn restart() -> Binding {
    Binding::letter('r', "restart", Command::Restart)
}
