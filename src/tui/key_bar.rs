//! The bar of keys.
//!
//! A screen lists its [`Binding`]s once. That list is the bar, its buttons and the meaning of each key press, so
//! the three cannot disagree.

use crossterm::event::KeyCode;

use super::canvas::{Area, Canvas, width_of};
use super::command::Command;
use super::palette::{BUTTON, HEADING, PLAIN, RAISED};
use crate::session::{Direction, Input};

pub fn key_of(direction: Direction) -> KeyCode {
    [KeyCode::Left, KeyCode::Up, KeyCode::Down, KeyCode::Right][direction as usize]
}

fn arrow_of(direction: Direction) -> char {
    ['←', '↑', '↓', '→'][direction as usize]
}

pub struct Binding {
    name: String,
    label: String,
    /// A click on the label gives the first of these.
    keys: Vec<(KeyCode, Command)>,
    /// Whether a full line of the bar may leave it out. Its keys work all the same.
    is_spare: bool,
}

impl Binding {
    pub fn new(key: KeyCode, label: &str, command: Command) -> Self {
        // Crossterm's own names for these differ between systems.
        let name = match key {
            KeyCode::Enter => "Enter".to_owned(),
            key => key.to_string(),
        };
        Self { name, label: label.to_owned(), keys: vec![(key, command)], is_spare: false }
    }

    pub fn letter(letter: char, label: &str, command: Command) -> Self {
        Self::new(KeyCode::Char(letter), label, command)
    }

    pub fn arrows(directions: &[Direction], label: &str, command: fn(Direction) -> Command) -> Self {
        Self {
            name: directions.iter().copied().map(arrow_of).collect(),
            label: label.to_owned(),
            keys: directions.iter().map(|&direction| (key_of(direction), command(direction))).collect(),
            is_spare: false,
        }
    }

    /// Adds a key that the bar has no room to name.
    pub fn add(&mut self, key: KeyCode, command: Command) {
        self.keys.push((key, command));
    }

    pub fn also(mut self, key: KeyCode, command: Command) -> Self {
        self.add(key, command);
        self
    }

    pub fn if_room(self) -> Self {
        Self { is_spare: true, ..self }
    }

    fn width(&self) -> i32 {
        width_of(&self.name) + width_of(&self.label) + 3
    }

    fn draw(&self, canvas: &mut Canvas, x: i32, y: i32) {
        let command = self.keys[0].1;
        let confirms = command == Command::Play(Input::Confirm);
        let (key, label) = if confirms { (BUTTON, BUTTON) } else { (HEADING, PLAIN) };
        let after = canvas.button(x, y, &format!(" {}", self.name), key, command);
        canvas.button(after, y, &format!(" {} ", self.label), label, command);
        for (x, &(key, command)) in (x + 1..).zip(&self.keys) {
            if Direction::ALL.map(key_of).contains(&key)
                && self.name.starts_with(Direction::ALL.map(arrow_of))
            {
                canvas.on_click(Area::new(x, y, 1, 1), command);
            }
        }
    }
}

/// The bindings to show on a line, which are all of them if they fit.
fn fitting(group: &[Binding], width: i32) -> Vec<&Binding> {
    let mut shown: Vec<&Binding> = group.iter().collect();
    while shown.iter().map(|binding| binding.width()).sum::<i32>() > width
        && let Some(spare) = shown.iter().rposition(|binding| binding.is_spare)
    {
        shown.remove(spare);
    }
    shown
}

/// The keys that work now: those for the task at hand, then the general ones.
pub struct KeyBar(pub [Vec<Binding>; 2]);

impl KeyBar {
    pub fn meaning(&self, key: KeyCode) -> Option<Command> {
        let mut keys = self.0.iter().flatten().flat_map(|binding| &binding.keys);
        keys.find(|(bound, _)| *bound == key).map(|&(_, command)| command)
    }

    /// Draws the bar along the bottom, and returns the area that is left above it.
    pub fn draw(&self, canvas: &mut Canvas) -> Area {
        let area = canvas.area();
        let mut places = Vec::new();
        let mut lines = 0;
        for group in self.0.iter().filter(|group| !group.is_empty()) {
            let mut x = 0;
            for binding in fitting(group, area.width) {
                if x > 0 && x + binding.width() > area.width {
                    x = 0;
                    lines += 1;
                }
                places.push((binding, x, lines));
                x += binding.width();
            }
            lines += 1;
        }
        let top = area.height - lines;
        canvas.clear(Area::new(0, top, area.width, lines), RAISED);
        places.into_iter().for_each(|(binding, x, line)| binding.draw(canvas, x, top + line));
        Area { height: top, ..area }
    }
}
