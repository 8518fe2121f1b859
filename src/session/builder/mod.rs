//! Cells and keys, turned into a turn in the way that the scene's [`Controls`] ask for.

mod cursor;
mod dial;
mod march;
mod partial;
mod preview;
mod slider;
mod steering;

use partial::PartialTurn;
pub use preview::Preview;
pub use steering::{Complaint, TurnBuilder, cycled};
use steering::{Steering, arrows};

use super::screen::{Button, Highlights, Movement, Odds, WordChoice};
use super::{Direction, Input};
use crate::game::{Position, Side};
use crate::notation::{Cell, Order, Turn};
use crate::scene::{Controls, Scene};

impl TurnBuilder {
    /// `None` unless the position waits for a turn. `cursor` is where the last turn on this screen left it.
    pub fn new(position: &Position, cursor: Option<Cell>) -> Option<Self> {
        let partial = PartialTurn::new(position)?;
        let starts = partial.starts();
        let middle = starts.get(starts.len() / 2).copied();
        let cursor = cursor.or(middle).unwrap_or(Cell::new(1, 1));
        let mut builder = Self { partial, cursor, word: 0, controls: position.scene().controls };
        builder.steering().begin(&mut builder);
        Some(builder)
    }

    fn steering(&self) -> &'static dyn Steering {
        match self.controls {
            Controls::Cursor => &cursor::Cursor,
            Controls::Dial => &dial::Dial,
            Controls::Slider => &slider::Slider,
            Controls::March => &march::March,
        }
    }

    /// The board before the order under way.
    pub fn scene(&self) -> Scene {
        self.partial.position().scene()
    }

    #[doc(hidden)]
    pub fn cursor(&self) -> Cell {
        self.cursor
    }

    #[doc(hidden)]
    pub fn controls(&self) -> Controls {
        self.controls
    }

    pub fn side(&self) -> Side {
        self.partial.side
    }

    pub(crate) fn offers_draw(&self) -> bool {
        self.partial.offer
    }

    /// The turn that confirming would play.
    pub fn turn(&self) -> Option<Turn> {
        if self.steering().is_at_rest(self) { self.partial.turn() } else { None }
    }

    pub(crate) fn is_pass(&self) -> bool {
        self.partial.is_pass()
    }

    /// Whether confirming would pass although there are pieces to move.
    pub(crate) fn wastes_the_turn(&self) -> bool {
        self.is_pass() && !self.partial.starts().is_empty()
    }

    /// Whether confirming would leave a marker where it is and so lose the game, although another move would not.
    pub(crate) fn stays_and_loses(&self) -> bool {
        self.controls == Controls::Slider && slider::stays_and_loses(self)
    }

    pub(crate) fn has_picked(&self) -> bool {
        !self.partial.steps().is_empty()
    }

    /// Whether there is a turn, and nothing more to say about it.
    pub(crate) fn is_complete(&self) -> bool {
        match self.controls {
            Controls::Cursor => self.has_picked_all(),
            Controls::Dial => self.turn().is_some(),
            // A marker can always slide on, and an army's turn is looked over before it is ended.
            Controls::Slider | Controls::March => false,
        }
    }

    /// An army's orders so far, which are too much work to drop when the player leaves.
    pub(crate) fn orders_worth_keeping(&self) -> Option<Turn> {
        if self.controls == Controls::March && !self.is_pass() { self.partial.turn() } else { None }
    }

    /// Gives a turn's orders again, as far as they are legal.
    pub(crate) fn take_up(&mut self, turn: &Turn) {
        self.partial.restart();
        for order in &turn.orders {
            if !self.partial.is_legal(order) {
                break;
            }
            self.partial.give(*order);
        }
        self.partial.offer = turn.offer;
        self.steering().begin(self);
    }

    /// Puts a typed turn in place of the one under way. One that is refused changes nothing.
    pub(crate) fn take_typed(&mut self, typed: &str) -> Result<(), Complaint> {
        let canonical = self.partial.start().resolve(typed).map_err(|error| error.to_string())?;
        let mut turn = Turn::typed(&canonical).map_err(|error| error.to_string())?;
        turn.offer |= self.partial.offer;
        // A last path stays under way, as if it had been steered, so that the keys go on from it.
        let last = turn.orders.last().and_then(Order::path).filter(|_| self.controls != Controls::March);
        let steps = last.map(|path| path.steps().to_vec()).unwrap_or_default();
        turn.orders.truncate(turn.orders.len() - usize::from(!steps.is_empty()));
        self.take_up(&turn);
        if let Some(step) = if self.controls == Controls::Dial { steps.first() } else { steps.last() } {
            self.partial.set_steps(&steps);
            self.cursor = step.cell;
        }
        Ok(())
    }

    /// Whether cells were picked to make a whole turn, to which nothing can be added.
    pub(crate) fn has_picked_all(&self) -> bool {
        let rest = self.partial.with_order_finished().choices_after(&[]);
        self.controls == Controls::Cursor
            && self.partial.whole_order().is_some()
            && self.partial.choices().steps.is_empty()
            && rest.steps.is_empty()
            && rest.words.is_empty()
    }

    pub(crate) fn preview(&self) -> Preview {
        Preview::of(&self.partial)
    }

    fn must_choose_word(&self) -> bool {
        !self.partial.words().is_empty() && self.partial.starts().is_empty()
    }

    /// Whether the arrows go where they point on the board, and so turn round with it.
    pub(crate) fn arrows_follow_the_board(&self) -> bool {
        matches!(self.controls, Controls::Cursor | Controls::March) && !self.must_choose_word()
    }

    pub fn words(&self) -> Vec<WordChoice> {
        let game = self.partial.position().game();
        let has_cursor = self.must_choose_word();
        let words = self.partial.words().into_iter().enumerate();
        let choices = words.map(|(index, word)| WordChoice {
            word: word.to_string(),
            detail: game.describe(word.as_str()).unwrap_or_default(),
            input: Input::Word(index),
            has_cursor: has_cursor && index == self.word,
        });
        choices.collect()
    }

    pub fn keys(&self) -> Vec<Button> {
        if !self.must_choose_word() {
            return self.steering().keys(self);
        }
        let mut keys = arrows(&[Direction::Up, Direction::Down], "choose");
        keys.push(Button::new(Input::Pick, "take it"));
        keys
    }

    pub fn buttons(&self) -> Vec<Button> {
        self.steering().buttons(self)
    }

    #[doc(hidden)]
    pub fn act(&mut self, input: Input) -> Result<(), Complaint> {
        match input {
            Input::OfferDraw => self.partial.offer ^= true,
            Input::Restart => {
                self.partial.restart();
                self.steering().begin(self);
            }
            Input::Word(index) => self.give_word(index),
            Input::Pick if self.must_choose_word() => self.give_word(self.word),
            Input::Arrow(direction) if self.must_choose_word() => {
                let forwards = matches!(direction, Direction::Down | Direction::Right);
                self.word = cycled(self.word, self.partial.words().len(), forwards);
            }
            Input::Cell(_) if self.must_choose_word() => return Err("First choose from the list.".to_owned()),
            Input::Cell(cell) if !self.scene().layout.contains(cell) => {}
            _ => self.steering().act(self, input)?,
        }
        Ok(())
    }

    fn give_word(&mut self, index: usize) {
        if let Some(&word) = self.partial.words().get(index) {
            self.partial.release();
            self.partial.give(Order::Word(word));
            self.word = 0;
            self.steering().begin(self);
        }
    }

    pub fn advice(&self) -> String {
        self.steering().advice(self)
    }

    pub(crate) fn highlights(&self) -> Highlights {
        Highlights { side: Some(self.partial.side), ..self.steering().highlights(self) }
    }

    pub fn movement(&self) -> Option<Movement> {
        self.steering().movement(self)
    }

    pub fn odds(&self) -> Vec<Odds> {
        self.steering().odds(self)
    }

    /// The cursor's cell and what `scene` has on it, where the cursor is free to look round.
    #[doc(hidden)]
    pub fn under_cursor(&self, scene: &Scene) -> Option<String> {
        let cell = self.cursor;
        let ground = scene.ground_at(cell);
        let piece = scene.piece_at(cell).or_else(|| scene.fixtures_at(cell).next());
        let name = piece.map(|look| look.name.replace('-', " "));
        let what = match (name, scene.strengths.get(&cell), scene.cost_of(ground)) {
            (Some(name), Some(strength), _) => format!("{name}, combat {}", strength.combat),
            (Some(name), None, _) => name,
            (None, ..) if !ground.is_terrain() => "empty".to_owned(),
            (None, _, Some(cost)) => format!("{}, costs {cost}", ground.name()),
            (None, _, None) => format!("{}, impassable", ground.name()),
        };
        self.arrows_follow_the_board().then(|| format!("{cell}: {what}"))
    }
}
