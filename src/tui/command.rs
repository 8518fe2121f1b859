//! What a player can ask for, and the bar of keys.
//!
//! A screen lists its [`Binding`]s once. That list is the bar, its buttons and the meaning of each key press, so
//! the three cannot disagree.

use crossterm::event::KeyCode;

use super::canvas::{Area, Canvas, width_of};
use super::palette::{BUTTON, HEADING, PLAIN, RAISED};
use crate::notation::Cell;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Left,
    Up,
    Down,
    Right,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Left, Self::Up, Self::Down, Self::Right];

    /// Rows down and columns to the right.
    pub fn offset(self) -> (i8, i8) {
        [(0, -1), (-1, 0), (1, 0), (0, 1)][self as usize]
    }

    pub fn beside(self, cell: Cell) -> Cell {
        let (rows, columns) = self.offset();
        cell.offset(rows, columns)
    }

    pub fn key(self) -> KeyCode {
        [KeyCode::Left, KeyCode::Up, KeyCode::Down, KeyCode::Right][self as usize]
    }

    fn arrow(self) -> char {
        ['←', '↑', '↓', '→'][self as usize]
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Command {
    Arrow(Direction),
    /// Moves the view, and nothing in it.
    Scroll(Direction),
    Leaf(Direction),
    Cell(Cell),
    /// A line of a list.
    Item(usize),
    /// The value before or after the present one, on a line of a list.
    Adjust(usize, Direction),
    Pick,
    Next,
    Previous,
    Back,
    Undo,
    Restart,
    Confirm,
    Offer,
    Accept,
    Resign,
    Pause,
    Faster,
    Slower,
    Banner,
    Copy,
    History,
    Rules,
    Menu,
    Quit,
}

pub struct Binding {
    name: String,
    label: String,
    /// A click on the label gives the first of these.
    keys: Vec<(KeyCode, Command)>,
}

impl Binding {
    pub fn new(key: KeyCode, label: &str, command: Command) -> Self {
        // Crossterm's own names for these differ between systems.
        let name = match key {
            KeyCode::Enter => "Enter".to_owned(),
            key => key.to_string(),
        };
        Self { name, label: label.to_owned(), keys: vec![(key, command)] }
    }

    pub fn letter(letter: char, label: &str, command: Command) -> Self {
        Self::new(KeyCode::Char(letter), label, command)
    }

    pub fn arrows(directions: &[Direction], label: &str) -> Self {
        Self {
            name: directions.iter().map(|direction| direction.arrow()).collect(),
            label: label.to_owned(),
            keys: directions.iter().map(|&direction| (direction.key(), Command::Arrow(direction))).collect(),
        }
    }

    /// Adds a key that the bar has no room to name.
    pub fn also(mut self, key: KeyCode, command: Command) -> Self {
        self.keys.push((key, command));
        self
    }

    pub fn has(&self, key: KeyCode) -> bool {
        self.keys.iter().any(|&(bound, _)| bound == key)
    }

    fn width(&self) -> i32 {
        width_of(&self.name) + width_of(&self.label) + 3
    }

    fn draw(&self, canvas: &mut Canvas, x: i32, y: i32) {
        let command = self.keys[0].1;
        let (key, label) = if command == Command::Confirm { (BUTTON, BUTTON) } else { (HEADING, PLAIN) };
        let after = canvas.button(x, y, &format!(" {}", self.name), key, command);
        canvas.button(after, y, &format!(" {} ", self.label), label, command);
        for (x, &(_, command)) in (x + 1..).zip(&self.keys) {
            if matches!(command, Command::Arrow(_)) {
                canvas.on_click(Area::new(x, y, 1, 1), command);
            }
        }
    }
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
        let (mut places, mut lines) = (Vec::new(), 0);
        for group in self.0.iter().filter(|group| !group.is_empty()) {
            let mut x = 0;
            for binding in group {
                if x > 0 && x + binding.width() > area.width {
                    (x, lines) = (0, lines + 1);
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
