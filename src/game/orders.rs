use super::Game;
use crate::notation::{Cell, Order, Path, Step, Word};

/// The bot lists orders millions of times, and a list with this much room is still quick to allocate.
const USUAL_ORDERS: usize = 12;

/// The list that [`Game::orders`] fills.
///
/// One method serves for listing, checking, clicking and packing, because the list keeps only what its caller
/// is after. A game may simply add everything. To be fast, it can skip what the list does not
/// [want](Self::wants).
pub struct Orders<'a> {
    goal: Goal<'a>,
    satisfied: bool,
    found: Vec<Order>,
    choices: Choices,
}

#[derive(Clone, Copy)]
enum Goal<'a> {
    All,
    Exactly(&'a Order),
    /// Orders through these cells, where a `-` may stand for an `x`.
    Like(&'a [Step]),
    From(Cell),
    /// The ways in which a legal order can go on after these steps.
    After(&'a [Step]),
}

/// The ways to go on from the start of an order, each list sorted.
#[derive(Debug, Default)]
pub(crate) struct Choices {
    /// Whether the steps so far are a legal order.
    pub complete: bool,
    /// Only before the first step.
    pub words: Vec<Word>,
    pub steps: Vec<Step>,
}

impl<'a> Orders<'a> {
    #[inline]
    fn gather(game: &dyn Game, goal: Goal<'a>) -> Self {
        let mut list = Self { goal, satisfied: false, found: Vec::new(), choices: Choices::default() };
        if matches!(goal, Goal::All) {
            list.found.reserve(USUAL_ORDERS);
        }
        game.orders(&mut list);
        list
    }

    /// In the game's own order.
    pub(crate) fn all(game: &dyn Game) -> Vec<Order> {
        Self::gather(game, Goal::All).found
    }

    /// Words first, and then in reading order.
    pub(crate) fn sorted(game: &dyn Game) -> Vec<Order> {
        let mut orders = Self::all(game);
        orders.sort_unstable();
        orders
    }

    #[inline]
    pub(crate) fn allows(game: &dyn Game, order: &'a Order) -> bool {
        Self::gather(game, Goal::Exactly(order)).satisfied
    }

    pub(crate) fn like(game: &dyn Game, path: &'a Path) -> Vec<Order> {
        Self::gather(game, Goal::Like(path.steps())).found
    }

    pub(crate) fn starting_at(game: &dyn Game, cell: Cell) -> Vec<Order> {
        let mut found = Self::gather(game, Goal::From(cell)).found;
        found.sort_unstable();
        found
    }

    pub(crate) fn after(game: &dyn Game, steps: &'a [Step]) -> Choices {
        let mut choices = Self::gather(game, Goal::After(steps)).choices;
        choices.words.sort_unstable();
        choices.steps.sort_unstable_by_key(|step| {
            u32::from_be_bytes([0, step.cell.row, step.cell.column, step.takes.into()])
        });
        choices.steps.dedup();
        choices
    }

    /// The one cell that wanted paths start at, if there is only one.
    #[inline]
    pub fn only_from(&self) -> Option<Cell> {
        self.only_at(0)
    }

    /// The one cell that wanted paths have at this index, if there is only one.
    #[inline]
    pub(crate) fn only_at(&self, index: usize) -> Option<Cell> {
        match self.goal {
            Goal::Exactly(order) => Some(order.path()?.steps().get(index)?.cell),
            Goal::Like(steps) | Goal::After(steps) => Some(steps.get(index)?.cell),
            Goal::From(cell) => (index == 0).then_some(cell),
            Goal::All => None,
        }
    }

    /// False when no order that begins with `path` is of any further use.
    #[inline]
    pub fn wants(&self, path: &Path) -> bool {
        let steps = path.steps();
        match self.goal {
            _ if self.satisfied => false,
            Goal::All => true,
            Goal::Exactly(order) => order.path().is_some_and(|wanted| wanted.steps().starts_with(steps)),
            Goal::Like(typed) => {
                steps.len() <= typed.len()
                    && steps
                        .iter()
                        .zip(typed)
                        .all(|(step, typed)| step.cell == typed.cell && step.takes >= typed.takes)
            }
            Goal::From(cell) => path.start() == cell,
            Goal::After(prefix) => {
                let is_known =
                    steps.get(prefix.len()).is_some_and(|next| self.choices.steps.last() == Some(next));
                !is_known && steps.iter().zip(prefix).all(|(step, wanted)| step == wanted)
            }
        }
    }

    /// Adds a legal path.
    #[inline]
    pub fn add(&mut self, path: &Path) {
        if !self.wants(path) {
            return;
        }
        let length = path.steps().len();
        match self.goal {
            Goal::All | Goal::From(_) => self.found.push(Order::Path(*path)),
            Goal::Exactly(order) => {
                self.satisfied = order.path().is_some_and(|wanted| wanted.steps().len() == length)
            }
            Goal::Like(typed) if typed.len() == length => self.found.push(Order::Path(*path)),
            Goal::Like(_) => {}
            Goal::After(prefix) => {
                self.choices.complete |= prefix.len() == length;
                self.choices.steps.extend(path.steps().get(prefix.len()));
            }
        }
    }

    /// Adds a legal word.
    ///
    /// # Panics
    /// If `word` is not one to fifteen small letters.
    pub fn add_word(&mut self, word: &str) {
        match (self.goal, Order::word(word)) {
            (Goal::All, order) => self.found.push(order),
            (Goal::Exactly(wanted), order) => self.satisfied |= *wanted == order,
            (Goal::After([]), Order::Word(word)) => self.choices.words.push(word),
            _ => {}
        }
    }
}
