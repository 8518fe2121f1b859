//! A turn as it is put together, a step at a time. The game alone says which steps are legal.

use crate::game::{Choices, Phase, Position, Side, Story};
use crate::notation::{Cell, Order, Path, Step, Turn, Word};
use crate::scene::{Action, Controls, Scene};

/// The word for a turn with no orders, in the games that have one.
const PASS: &str = "pass";

pub struct Plan {
    start: Position,
    orders: Vec<Order>,
    /// The position after `orders`.
    position: Position,
    /// The order under way.
    steps: Vec<Step>,
    pub side: Side,
    pub offer: bool,
}

/// What the turn so far would do. It holds no roll.
pub struct Preview {
    pub scene: Scene,
    pub story: Story,
}

pub fn step_to(cell: Cell) -> Step {
    Step { cell, takes: false }
}

fn path_of(steps: &[Step]) -> Option<Path> {
    let (first, rest) = steps.split_first()?;
    Some(rest.iter().fold(Path::at(first.cell), |path, &step| path.then(step)))
}

impl Plan {
    /// `None` unless the position waits for a turn.
    pub fn new(position: &Position) -> Option<Self> {
        let Phase::Turn(side) = position.phase() else { return None };
        let (start, position) = (position.clone(), position.clone());
        Some(Self { start, orders: Vec::new(), position, steps: Vec::new(), side, offer: false })
    }

    /// The position before the order under way.
    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub fn has_orders(&self) -> bool {
        !self.orders.is_empty()
    }

    pub fn choices_after(&self, steps: &[Step]) -> Choices {
        let is_open = self.orders.is_empty() || matches!(self.position.phase(), Phase::MidTurn(_));
        if is_open { self.position.choices_after(steps) } else { Choices::default() }
    }

    pub fn choices(&self) -> Choices {
        self.choices_after(&self.steps)
    }

    /// The cells that an order can start from.
    pub fn starts(&self) -> Vec<Cell> {
        self.choices_after(&[]).steps.iter().map(|step| step.cell).collect()
    }

    /// The words to choose from. Passing needs no choice: it is confirming an empty turn.
    pub fn words(&self) -> Vec<Word> {
        self.choices_after(&[]).words.into_iter().filter(|word| word.as_str() != PASS).collect()
    }

    /// Makes these steps the order under way, if a legal order begins with them.
    pub fn try_steps(&mut self, steps: &[Step]) -> bool {
        let choices = self.choices_after(steps);
        let is_legal = choices.complete || !choices.steps.is_empty();
        if is_legal {
            self.steps = steps.to_vec();
        }
        is_legal
    }

    /// Goes on to a cell, if the order under way can.
    pub fn extend(&mut self, cell: Cell) -> bool {
        let step = self.choices().steps.into_iter().find(|step| step.cell == cell);
        self.steps.extend(step);
        step.is_some()
    }

    pub fn release(&mut self) {
        self.steps.clear();
    }

    fn whole_order(&self) -> Option<Order> {
        path_of(&self.steps).filter(|_| self.choices().complete).map(Order::from)
    }

    /// Adds the order under way to the turn, or drops it if it is not whole.
    pub fn finish_order(&mut self) {
        if let Some(order) = self.whole_order() {
            self.give(order);
        }
        self.release();
    }

    pub fn give(&mut self, order: Order) {
        self.position.give(&order, &mut Story::unheard());
        self.orders.push(order);
    }

    pub fn undo_step(&mut self) {
        self.steps.pop();
    }

    pub fn undo_order(&mut self) -> Option<Order> {
        let mut orders = std::mem::take(&mut self.orders);
        let undone = orders.pop();
        self.restart();
        orders.into_iter().for_each(|order| self.give(order));
        undone
    }

    pub fn restart(&mut self) {
        self.position = self.start.clone();
        self.orders.clear();
        self.release();
    }

    fn orders_so_far(&self) -> Vec<Order> {
        self.orders.iter().copied().chain(self.whole_order()).collect()
    }

    pub fn is_pass(&self) -> bool {
        self.orders_so_far().is_empty() && self.entry().is_some()
    }

    /// The entry to sign, once the turn is a legal one.
    pub fn entry(&self) -> Option<String> {
        let mut orders = self.orders_so_far();
        if orders.is_empty() {
            let pass = self.choices_after(&[]).words.into_iter().find(|word| word.as_str() == PASS)?;
            orders.push(Order::Word(pass));
        }
        Some(Turn { orders, offer: self.offer }.to_string())
    }

    pub fn preview(&self) -> Preview {
        let (mut position, mut story) = (self.start.clone(), Story::filmed());
        self.orders_so_far().iter().for_each(|order| position.give(order, &mut story));
        let mut scene = position.scene();
        if scene.controls == Controls::Slider {
            // The field holds still while the marker is steered, and falls once the turn is confirmed.
            let slides =
                story.actions.iter().take_while(|action| matches!(action, Action::Slide(..))).count();
            story.actions.truncate(slides);
            story.scenes.truncate(slides);
            if let Some(held) = story.scenes.last() {
                scene = Scene { ground: scene.ground, ..held.clone() };
            }
        } else {
            story.actions.iter().for_each(|action| scene.mark(action));
        }
        if let (Some(path), None) = (path_of(&self.steps), self.whole_order()) {
            self.show_unfinished(&path, &mut scene);
        }
        Preview { scene, story }
    }

    /// The game cannot play half an order, such as a windmill that has yet to take, so its piece is moved here.
    fn show_unfinished(&self, path: &Path, scene: &mut Scene) {
        let emblem =
            scene.panels.iter().filter_map(|panel| panel.emblem).find(|look| look.side == Some(self.side));
        match scene.pieces.iter_mut().find(|piece| piece.cell == path.start()) {
            Some(piece) => piece.cell = path.stand(),
            None => emblem.into_iter().for_each(|look| scene.put(path.stand(), look)),
        }
    }
}
