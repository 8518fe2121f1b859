//! What the ways of making a move have in common.

use super::partial::PartialTurn;
use crate::game::Position;
use crate::notation::{Cell, Order};
use crate::scene::Controls;
use crate::session::screen::{Button, Highlights, Movement, Odds, capitalised};
use crate::session::{Direction, Input};

/// Why an input did nothing.
pub type Complaint = String;

/// One way of making a move.
pub trait Steering: Sync {
    /// Puts the cursor where a turn starts.
    fn begin(&self, builder: &mut TurnBuilder);
    fn act(&self, builder: &mut TurnBuilder, input: Input) -> Result<(), Complaint>;
    fn keys(&self, builder: &TurnBuilder) -> Vec<Button>;
    fn buttons(&self, builder: &TurnBuilder) -> Vec<Button>;
    /// What to do next.
    fn advice(&self, builder: &TurnBuilder) -> String;
    fn highlights(&self, builder: &TurnBuilder) -> Highlights;
    /// Whether what the screen shows is what would be signed.
    fn is_at_rest(&self, _builder: &TurnBuilder) -> bool {
        true
    }
    fn movement(&self, _builder: &TurnBuilder) -> Option<Movement> {
        None
    }
    fn odds(&self, _builder: &TurnBuilder) -> Vec<Odds> {
        Vec::new()
    }
}

#[derive(Clone)]
pub struct TurnBuilder {
    pub(super) partial: PartialTurn,
    pub(super) cursor: Cell,
    /// The index of the word that the keys point at.
    pub(super) word: usize,
    pub(super) controls: Controls,
}

/// The index after or before this one, going round.
pub fn cycled(index: usize, count: usize, forwards: bool) -> usize {
    (index + if forwards { 1 } else { count - 1 }) % count
}

/// The cell after or before `from` in a sorted list, going round.
pub fn next_of(cells: &[Cell], from: Cell, forwards: bool) -> Option<Cell> {
    let next = match forwards {
        true => cells.iter().find(|&&cell| cell > from).or(cells.first()),
        false => cells.iter().rfind(|&&cell| cell < from).or(cells.last()),
    };
    next.copied()
}

pub fn arrows(directions: &[Direction], label: &'static str) -> Vec<Button> {
    directions.iter().map(|&direction| Button::new(Input::Arrow(direction), label)).collect()
}

pub fn undo_and_restart() -> Vec<Button> {
    vec![Button::new(Input::Undo, "undo"), restart()]
}

pub fn restart() -> Button {
    Button::new(Input::Restart, "restart")
}

/// The game's own reason for refusing an order, as a sentence.
pub fn refusal(position: &Position, order: Order) -> Complaint {
    capitalised(&position.game().explain(&order)) + "."
}
