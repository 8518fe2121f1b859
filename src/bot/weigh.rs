//! The search turned on a turn that has been played: how does it compare with the best one?

use super::Level;
use super::luck::Luck;
use super::search::{DEEPEST, LAST_PLY, ROLLS_SAMPLED, Search, WIDE_OPEN, Window, is_mid_turn};
use crate::game::{Game, Orders, Phase, Side, Story};
use crate::notation::Order;

/// A decision as its player saw it. There is nothing here of what came after.
#[derive(Clone, Copy)]
pub(crate) struct Chooser<'a> {
    pub game: &'a dyn Game,
    pub side: Side,
}

/// What the best order and the played one are worth to their player, when both are searched equally deep.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Weighing {
    pub best: Order,
    pub best_value: i32,
    /// What the best order was worth to a search that was one turn shallower.
    pub shallower_value: i32,
    pub played_value: Option<i32>,
    pub depth: u32,
    pub rests_on_dice: bool,
}

/// What the bot expects to follow an order.
pub(crate) struct Forecast {
    pub value: i32,
    /// The order itself and each best answer, with the game that it leaves.
    pub line: Vec<(Order, Box<dyn Game>)>,
}

impl Chooser<'_> {
    fn search<'a>(self, seed: u64, is_spent: &'a mut dyn FnMut(u64) -> bool) -> Search<'a> {
        Search::new(self.side, Level::Hard, Luck::new(seed, 0), is_spent)
    }

    /// Searches ever deeper. `None` where that says little: if turns have several orders or are planned, or if the
    /// effort is spent before every order has been looked at.
    pub fn weigh(
        self,
        played: Option<Order>,
        level: Level,
        seed: u64,
        is_spent: &mut dyn FnMut(u64) -> bool,
    ) -> Option<Weighing> {
        let mut search = self.search(seed, is_spent);
        let orders = Orders::all(self.game);
        if orders.iter().any(|order| is_mid_turn(&*search.after(self.game, order)))
            || self.game.planned_turn(None, &mut search.luck.roll(0)).is_some()
        {
            return None;
        }
        let mut ranked: Vec<Order> = search.ranked(self.game, orders).iter().map(|it| it.order).collect();
        let mut weighing: Option<Weighing> = None;
        for depth in 0..=level.most_turns_foreseen().unwrap_or(DEEPEST) {
            search.reached_horizon = false;
            let Some(deeper) = search.weigh_at(self.game, &mut ranked, played, depth) else { break };
            let shallower_value = weighing.map_or(deeper.best_value, |it| it.best_value);
            weighing = Some(Weighing { shallower_value, ..deeper });
            if !search.reached_horizon {
                break;
            }
        }
        weighing
    }

    /// Follows an order for `depth` more turns. Each seed makes up other rolls.
    pub fn forecast(self, order: Order, depth: u32, seed: u64) -> Forecast {
        let never_spent = &mut |_| false;
        let mut search = self.search(seed, never_spent);
        let mut game = search.after(self.game, &order);
        let mut line = vec![(order, game.clone())];
        let value = search.value(&*game, depth, 1, WIDE_OPEN).expect("the effort is never spent");
        for ply in 1..LAST_PLY {
            let depth = depth.saturating_sub(ply as u32 - 1);
            if depth == 0 && !game.is_mid_exchange() {
                break;
            }
            while game.phase() == Phase::Dice {
                game.roll(&mut search.luck.roll(ply * ROLLS_SAMPLED), &mut Story::unheard());
            }
            let Phase::Turn(mover) = game.phase() else { break };
            search.best_order(&*game, mover, depth, ply, WIDE_OPEN);
            let Some(answer) = search.refutations[ply] else { break };
            game = search.after(&*game, &answer);
            line.push((answer, game.clone()));
        }
        Forecast { value, line }
    }
}

impl Search<'_> {
    /// Brings the best order to the front. `None` once the effort is spent.
    fn weigh_at(
        &mut self,
        game: &dyn Game,
        ranked: &mut [Order],
        played: Option<Order>,
        depth: u32,
    ) -> Option<Weighing> {
        let mut best_value = WIDE_OPEN.floor;
        let mut played_value = None;
        for index in 0..ranked.len() {
            let is_played = played == Some(ranked[index]);
            // For any other order it is enough to know that it is no better.
            let window = if is_played { WIDE_OPEN } else { Window { floor: best_value, ..WIDE_OPEN } };
            let next = self.after(game, &ranked[index]);
            let value = self.value(&*next, depth, 1, window)?;
            if is_played {
                played_value = Some(value);
            }
            if value > best_value {
                best_value = value;
                ranked[..=index].rotate_right(1);
            }
        }
        Some(Weighing {
            best: *ranked.first()?,
            best_value,
            shallower_value: best_value,
            played_value,
            depth,
            rests_on_dice: self.made_up_dice,
        })
    }
}
