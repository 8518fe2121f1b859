//! One search for every game: alpha-beta, deepened step by step, over dice that it samples for itself.
//!
//! A [`Position`] holds no seed and no link, so the bot cannot see the real dice.
//!
//! ```
//! use pbm::game::Position;
//!
//! let mut position = Position::new(&pbm::games::DRAUGHTAGONS, &[], false)?;
//! let turn = pbm::bot::choose(&position, 1, |nodes| nodes >= 2_000).unwrap();
//! position.play(&turn.to_string())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::game::{Game, Orders, Outcome, Phase, Position, Side, Story};
use crate::notation::{Order, Turn};

const WIN: i32 = 1_000_000;
const DEEPEST: u32 = 40;
/// How many rolls are averaged straight after the bot's own order. Deeper down, one has to do.
const ROLLS_SAMPLED: u32 = 4;
/// A draw is accepted when the bot stands this badly: about two pieces or two points down.
const HOPELESS: i32 = -2000;

/// The turn that the bot would play, or `None` if the position waits for no turn.
///
/// `is_spent` is given the number of positions looked at so far, and ends the search by returning true. It may
/// as well read a clock. The same position, seed and number of positions give the same turn.
pub fn choose(position: &Position, seed: u64, mut is_spent: impl FnMut(u64) -> bool) -> Option<Turn> {
    let Phase::Turn(side) = position.phase() else { return None };
    let mut search = Search { side, seed, nodes: 0, is_spent: &mut is_spent, reached_horizon: false };
    let game = position.game();
    if position.draw_offered() && search.judge(game, 0) <= HOPELESS {
        return Some(Order::word("accept").into());
    }
    let ranked = search.ranked(game, side, 0);
    let (going_on, final_orders): (Vec<_>, Vec<_>) =
        ranked.into_iter().partition(|candidate| candidate.goes_on);
    let orders = match (going_on.first(), final_orders.first()) {
        (_, Some(best)) if best.value == WIN - 1 => vec![best.order],
        // A finished turn is not weighed against a begun one, because it also holds what the next turn brings.
        (Some(best), other) if other.is_none() || best.value > search.judge(game, 0) => {
            search.whole_turn(game, best.order)
        }
        _ => vec![search.deepen(game, final_orders)?],
    };
    Some(Turn { orders, offer: false })
}

fn is_mid_turn(game: &dyn Game) -> bool {
    matches!(game.phase(), Phase::MidTurn(_))
}

/// Noise for breaking ties and sampling rolls. It needs no more than to look random.
fn scramble(values: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    values.hash(&mut hasher);
    hasher.finish()
}

/// An order, and what it is worth at a glance.
struct Candidate {
    order: Order,
    value: i32,
    /// Whether more orders may follow it in the same turn.
    goes_on: bool,
}

struct Search<'a> {
    /// Values are from this side's point of view.
    side: Side,
    seed: u64,
    nodes: u64,
    is_spent: &'a mut dyn FnMut(u64) -> bool,
    /// Whether a deeper search would see more.
    reached_horizon: bool,
}

impl Search<'_> {
    fn after(&mut self, game: &dyn Game, order: &Order) -> Box<dyn Game> {
        self.nodes += 1;
        let mut next = game.boxed();
        next.play(order, &mut Story::unheard());
        next
    }

    /// What a position is worth without looking further. A win is the better the sooner it comes.
    fn judge(&self, game: &dyn Game, ply: u32) -> i32 {
        match game.phase() {
            Phase::Over(Outcome::Won(winner)) => {
                (WIN - ply as i32) * if winner == self.side { 1 } else { -1 }
            }
            Phase::Over(Outcome::Draw) => 0,
            _ => game.advantage() * if self.side == Side::First { 1 } else { -1 },
        }
    }

    /// Every order, the best for `mover` first.
    fn ranked(&mut self, game: &dyn Game, mover: Side, ply: u32) -> Vec<Candidate> {
        let glance = |order| {
            let next = self.after(game, &order);
            Candidate { order, value: self.judge(&*next, ply + 1), goes_on: is_mid_turn(&*next) }
        };
        let mut ranked: Vec<_> = Orders::all(game).into_iter().map(glance).collect();
        let (sign, mut index) = (if mover == self.side { -1 } else { 1 }, 0);
        ranked.sort_by_cached_key(|candidate| {
            index += 1;
            (sign * candidate.value, if ply == 0 { scramble((self.seed, index)) } else { 0 })
        });
        ranked
    }

    /// Builds a turn of several orders. They combine in too many ways to search, so it adds the order that the
    /// game judges best, for as long as one gains anything.
    fn whole_turn(&mut self, game: &dyn Game, first: Order) -> Vec<Order> {
        let (mut game, mut orders) = (self.after(game, &first), vec![first]);
        while is_mid_turn(&*game) {
            let (ranked, given) = (self.ranked(&*game, self.side, 0), orders.len());
            // With no effort left to rank them again, this ranking has to serve for the rest of the turn.
            let is_last_ranking = (self.is_spent)(self.nodes);
            let standing = self.judge(&*game, 0);
            let gainful = ranked.iter().take_while(|candidate| candidate.value > standing);
            for Candidate { order, .. } in gainful.take(if is_last_ranking { usize::MAX } else { 1 }) {
                if is_mid_turn(&*game) && Orders::allows(&*game, order) {
                    let next = self.after(&*game, order);
                    if self.judge(&*next, 1) > self.judge(&*game, 0) {
                        game = next;
                        orders.push(*order);
                    }
                }
            }
            if is_last_ranking || orders.len() == given {
                break;
            }
        }
        orders
    }

    /// The best of these orders, by ever deeper searches until the effort is spent.
    fn deepen(&mut self, game: &dyn Game, mut ranked: Vec<Candidate>) -> Option<Order> {
        let deepest = if ranked.len() < 2 { 0 } else { DEEPEST };
        'deepening: for depth in 1..deepest {
            self.reached_horizon = false;
            let mut best = i32::MIN;
            for index in 0..ranked.len() {
                let next = self.after(game, &ranked[index].order);
                let Some(value) = self.value(&*next, depth, 1, best, i32::MAX) else {
                    break 'deepening;
                };
                if value > best {
                    best = value;
                    ranked[..=index].rotate_right(1);
                }
            }
            if !self.reached_horizon {
                break;
            }
        }
        ranked.first().map(|best| best.order)
    }

    /// `None` once the effort is spent.
    fn value(
        &mut self,
        game: &dyn Game,
        depth: u32,
        ply: u32,
        mut floor: i32,
        mut ceiling: i32,
    ) -> Option<i32> {
        let mover = match game.phase() {
            Phase::Turn(_) | Phase::Dice if depth == 0 => {
                self.reached_horizon = true;
                return Some(self.judge(game, ply));
            }
            Phase::Over(_) | Phase::MidTurn(_) => return Some(self.judge(game, ply)),
            Phase::Dice => return self.average_roll(game, depth, ply, floor, ceiling),
            Phase::Turn(mover) => mover,
        };
        if (self.is_spent)(self.nodes) {
            return None;
        }
        let orders = match depth {
            1 => Orders::all(game),
            _ => self.ranked(game, mover, ply).into_iter().map(|candidate| candidate.order).collect(),
        };
        for order in &orders {
            let next = self.after(game, order);
            let value = self.value(&*next, depth - 1, ply + 1, floor, ceiling)?;
            if mover == self.side {
                floor = floor.max(value)
            } else {
                ceiling = ceiling.min(value)
            }
            if floor >= ceiling {
                break;
            }
        }
        Some(if mover == self.side { floor } else { ceiling })
    }

    fn average_roll(
        &mut self,
        game: &dyn Game,
        depth: u32,
        ply: u32,
        floor: i32,
        ceiling: i32,
    ) -> Option<i32> {
        // Bounds on an average say nothing of its terms.
        let (samples, floor, ceiling) =
            if ply == 1 { (ROLLS_SAMPLED, i32::MIN, i32::MAX) } else { (1, floor, ceiling) };
        let mut total = 0;
        for sample in 0..samples {
            // Rival orders meet the same rolls, so that luck does not choose between them.
            let (seed, mut draws) = (self.seed, 0u32);
            let mut dice = |bound| {
                draws += 1;
                (scramble((seed, ply, sample, draws)) % u64::from(bound)) as u32
            };
            let mut next = game.boxed();
            next.roll(&mut dice, &mut Story::unheard());
            total += i64::from(self.value(&*next, depth, ply, floor, ceiling)?);
        }
        Some((total / i64::from(samples)) as i32)
    }
}
