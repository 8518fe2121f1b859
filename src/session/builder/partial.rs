//! A turn as it is put together, a step at a time. The game alone says which steps are legal.

use crate::game::{Choices, Phase, Position, Side, Story};
use crate::notation::{Cell, Order, Path, Step, Turn, Word};
use crate::scene::Action;

/// The word for a turn with no orders, in the games that have one.
const PASS: &str = "pass";

#[derive(Debug, Clone)]
pub struct PartialTurn {
    start: Position,
    orders: Vec<Order>,
    /// The position after `orders`.
    position: Position,
    /// The order under way.
    steps: Vec<Step>,
    pub side: Side,
    pub offer: bool,
}

pub fn step_to(cell: Cell) -> Step {
    Step { cell, takes: false }
}

pub fn path_of(steps: &[Step]) -> Option<Path> {
    let (first, rest) = steps.split_first()?;
    Some(rest.iter().fold(Path::at(first.cell), |path, &step| path.then(step)))
}

impl PartialTurn {
    /// `None` unless the position waits for a turn.
    pub fn new(position: &Position) -> Option<Self> {
        let Phase::Turn(side) = position.phase() else { return None };
        Some(Self {
            start: position.clone(),
            orders: Vec::new(),
            position: position.clone(),
            steps: Vec::new(),
            side,
            offer: false,
        })
    }

    /// The position before the turn.
    pub fn start(&self) -> &Position {
        &self.start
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

    /// Whether a legal order begins with these steps.
    pub fn allows(&self, steps: &[Step]) -> bool {
        let choices = self.choices_after(steps);
        choices.complete || !choices.steps.is_empty()
    }

    /// Makes steps that it [allows](Self::allows) the order under way.
    pub fn set_steps(&mut self, steps: &[Step]) {
        if self.allows(steps) {
            self.steps = steps.to_vec();
        }
    }

    /// The order under way, gone on to a cell, if it can.
    pub fn extended_to(&self, cell: Cell) -> Option<Vec<Step>> {
        let step = self.choices().steps.into_iter().find(|step| step.cell == cell)?;
        Some([&self.steps[..], &[step]].concat())
    }

    /// The order under way, gone to a cell in place of its last steps, if it can. It keeps as many as it may.
    pub fn diverted_to(&self, cell: Cell) -> Option<Vec<Step>> {
        self.diversions().find(|steps| steps.last().is_some_and(|step| step.cell == cell))
    }

    /// Each way in which the order under way could have gone on from an earlier step, the latest first.
    pub fn diversions(&self) -> impl Iterator<Item = Vec<Step>> {
        (1..self.steps.len()).rev().flat_map(|kept| {
            let earlier = &self.steps[..kept];
            self.choices_after(earlier).steps.into_iter().map(move |step| [earlier, &[step]].concat())
        })
    }

    pub fn is_legal(&self, order: &Order) -> bool {
        match order {
            Order::Path(path) => self.choices_after(path.steps()).complete,
            Order::Word(word) => self.words().contains(word),
        }
    }

    /// The pieces that a capture has leapt, if it must still go on. The game cannot play half an order, so this
    /// plays a whole one that starts in the same way.
    pub fn leapt_so_far(&self) -> Vec<Cell> {
        let leaps = self.steps.iter().filter(|step| step.takes).count();
        if leaps == 0 || self.choices().complete {
            return Vec::new();
        }
        let mut whole = self.steps.clone();
        while let Choices { complete: false, steps, .. } = self.choices_after(&whole) {
            let Some(&step) = steps.first() else { return Vec::new() };
            whole.push(step);
        }
        let mut story = Story::heard();
        if let Some(path) = path_of(&whole) {
            self.position.clone().give(&path.into(), &mut story);
        }
        let by_leap = story.actions.split(|action| matches!(action, Action::Jump(_))).skip(1);
        let removed = |action: &Action| if let Action::Remove(cell) = action { Some(*cell) } else { None };
        by_leap.take(leaps).flatten().filter_map(removed).collect()
    }

    /// Where the pieces stand that have had their orders.
    pub fn ordered_cells(&self) -> Vec<Cell> {
        self.orders.iter().filter_map(Order::path).map(Path::stand).collect()
    }

    pub fn release(&mut self) {
        self.steps.clear();
    }

    pub fn whole_order(&self) -> Option<Order> {
        if self.choices().complete { path_of(&self.steps).map(Order::from) } else { None }
    }

    /// Adds the order under way to the turn, or drops it if it is not whole.
    pub fn finish_order(&mut self) {
        if let Some(order) = self.whole_order() {
            self.give(order);
        }
        self.release();
    }

    /// A copy in which the order under way is finished.
    pub fn with_order_finished(&self) -> Self {
        let mut next = self.clone();
        next.finish_order();
        next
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

    pub fn orders_so_far(&self) -> Vec<Order> {
        self.orders.iter().copied().chain(self.whole_order()).collect()
    }

    pub fn is_pass(&self) -> bool {
        self.orders_so_far().is_empty() && self.turn().is_some()
    }

    /// The turn, once it is a legal one.
    pub fn turn(&self) -> Option<Turn> {
        let mut orders = self.orders_so_far();
        if orders.is_empty() {
            let pass = self.choices_after(&[]).words.into_iter().find(|word| word.as_str() == PASS)?;
            orders.push(Order::Word(pass));
        }
        Some(Turn { orders, offer: self.offer })
    }
}
