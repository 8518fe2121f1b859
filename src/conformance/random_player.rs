use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::game::{Dice, Position};
use crate::notation::{Cell, Entry, Order, Path, Step};

const MOST_ORDERS_IN_A_TURN: usize = 4;
const TURNS_TO_AN_OFFER: usize = 20;
const STRAY_WORDS: [&str; 6] = ["pass", "scout", "offer", "join", "reveal", "x"];

/// Seeded dice, legal turns and illegal orders.
#[derive(Clone)]
pub(super) struct RandomPlayer(ChaCha8Rng);

impl Dice for RandomPlayer {
    fn below(&mut self, bound: u32) -> u32 {
        self.0.next_u32() % bound
    }
}

impl RandomPlayer {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    pub fn index_below(&mut self, length: usize) -> usize {
        self.0.next_u32() as usize % length
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.index_below(items.len())]
    }

    /// A legal turn, with several orders where the game takes them, and now and then an offer. A position that lists
    /// no order gets `resign`.
    pub fn turn(&mut self, position: &Position) -> String {
        let orders = position.orders();
        if orders.is_empty() {
            return Entry::Resign.to_string();
        }
        let mut turn = self.pick(&orders).to_string();
        let mut additions: Vec<String> =
            (1..MOST_ORDERS_IN_A_TURN).map(|_| format!("+{}", self.pick(&orders))).collect();
        if self.index_below(TURNS_TO_AN_OFFER) == 0 {
            additions.push(Entry::OFFER.to_owned());
        }
        for addition in additions {
            let longer = turn.clone() + &addition;
            if position.clone().play(&longer).is_ok() {
                turn = longer;
            }
        }
        turn
    }

    /// An order that is close to a legal one, or else anywhere on or off the board. It may happen to be legal.
    pub fn stray_order(&mut self, legal: &[Order]) -> Order {
        let Order::Path(path) = self.pick(legal) else { return Order::word(self.pick(&STRAY_WORDS)) };
        let mut steps = path.steps().to_vec();
        let index = self.index_below(steps.len());
        let other_cell = self.cell_near(steps[index].cell);
        match self.index_below(5) {
            0 => steps[index].takes ^= true,
            1 if steps.len() > 1 => _ = steps.remove(index),
            2 if steps.len() < Path::LONGEST => {
                steps.push(Step { cell: other_cell, takes: self.pick(&[false, true]) })
            }
            _ => steps[index].cell = other_cell,
        }
        steps[1..].iter().fold(Path::at(steps[0].cell), |path, &step| path.then(step)).into()
    }

    fn cell_near(&mut self, cell: Cell) -> Cell {
        let reach: usize = self.pick(&[1, 1, 3, 40, 255]);
        let mut nudged = |index: u8| {
            let moved = usize::from(index) + self.index_below(2 * reach + 1);
            moved.saturating_sub(reach).clamp(1, 255) as u8
        };
        Cell::new(nudged(cell.row), nudged(cell.column))
    }
}
