//! Alpha-beta, one turn deeper each round.

use super::Level;
use super::luck::Luck;
use crate::game::{Game, Orders, Outcome, Phase, Side, Story};
use crate::notation::Order;

pub(crate) const WIN: i32 = 1_000_000;
pub(super) const DEEPEST: u32 = 40;
/// Exchanges are played out beyond the search's depth, but not for ever.
pub(super) const LAST_PLY: usize = 60;
/// How many rolls are averaged straight after the bot's own order. Deeper down, one has to do.
pub(super) const ROLLS_SAMPLED: usize = 4;
/// What a win counts for among the outcomes of a roll. At its full value, the least chance of one would outweigh all else.
const WIN_BY_LUCK: i32 = 5000;
/// A loss is certain if it comes within the opponent's next two turns. A person may well miss a longer one.
const PLIES_TO_CERTAIN_LOSS: i32 = 4;

/// The turn that a search settles on.
pub(super) struct Decision {
    pub orders: Vec<Order>,
    pub value: i32,
    /// Whether every turn loses soon, with no dice to say otherwise.
    pub loses_for_certain: bool,
}

/// An order, and what it is worth at a glance.
pub(super) struct Candidate {
    pub order: Order,
    pub value: i32,
    /// Whether more orders may follow it in the same turn.
    pub goes_on: bool,
}

/// The values that are still of interest: each side can already get one of these bounds elsewhere.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub floor: i32,
    pub ceiling: i32,
}

pub(super) const WIDE_OPEN: Window = Window { floor: i32::MIN, ceiling: i32::MAX };

pub(super) struct Search<'a> {
    /// Values are from this side's point of view.
    side: Side,
    /// How many turns after its own the bot looks at, if its level sets a limit.
    turns_foreseen: Option<u32>,
    pub luck: Luck,
    nodes: u64,
    effort_is_spent: &'a mut dyn FnMut(u64) -> bool,
    /// For each ply, the order that was last found best there. It is often best in the next position too.
    pub refutations: [Option<Order>; LAST_PLY],
    /// Whether a deeper search would see more.
    pub reached_horizon: bool,
    pub made_up_dice: bool,
}

pub(super) fn is_mid_turn(game: &dyn Game) -> bool {
    matches!(game.phase(), Phase::MidTurn(_))
}

impl<'a> Search<'a> {
    pub fn new(
        side: Side,
        level: Level,
        mut luck: Luck,
        effort_is_spent: &'a mut dyn FnMut(u64) -> bool,
    ) -> Self {
        Self {
            side,
            turns_foreseen: level.turns_foreseen(&mut luck),
            luck,
            nodes: 0,
            effort_is_spent,
            refutations: [None; LAST_PLY],
            reached_horizon: false,
            made_up_dice: false,
        }
    }

    /// The best turn, unless the game lists no order.
    pub fn choose(&mut self, game: &dyn Game) -> Option<Decision> {
        let planned = game.planned_turn(self.turns_foreseen, &mut self.luck.roll(0));
        if let Some(orders) = planned {
            return Some(self.decide_on(game, orders));
        }
        let ranked = self.ranked(game, Orders::all(game));
        let (openings, whole_turns): (Vec<_>, Vec<_>) = ranked.into_iter().partition(|it| it.goes_on);
        match (openings.first(), whole_turns.first()) {
            (None, _) => self.deepen(game, whole_turns),
            (_, Some(best)) if best.value == WIN - 1 => {
                Some(Decision { orders: vec![best.order], value: best.value, loses_for_certain: false })
            }
            // A finished turn is not weighed against a begun one, because it also holds what the next turn brings.
            (Some(best), Some(_)) if best.value <= self.judge(game, 0) => {
                // The longer turns were not searched, so one of them may still save the game.
                Some(Decision { loses_for_certain: false, ..self.deepen(game, whole_turns)? })
            }
            (Some(_), _) => Some(self.compose(game, &openings)),
        }
    }

    /// A turn that was not searched. Its value is the same at every level, so that all agree to the same draws.
    pub fn decide_on(&self, game: &dyn Game, orders: Vec<Order>) -> Decision {
        let mut next = game.boxed();
        orders.iter().for_each(|order| next.play(order, &mut Story::unheard()));
        Decision { value: self.judge_foreseeing(None, &*next, 1), orders, loses_for_certain: false }
    }

    pub fn is_spent(&mut self) -> bool {
        (self.effort_is_spent)(self.nodes)
    }

    pub fn after(&mut self, game: &dyn Game, order: &Order) -> Box<dyn Game> {
        self.nodes += 1;
        let mut next = game.boxed();
        next.play(order, &mut Story::unheard());
        next
    }

    /// What a position is worth without looking further. A win is the better the sooner it comes.
    pub fn judge(&self, game: &dyn Game, ply: usize) -> i32 {
        self.judge_foreseeing(self.turns_foreseen, game, ply)
    }

    fn judge_foreseeing(&self, turns: Option<u32>, game: &dyn Game, ply: usize) -> i32 {
        let (value, for_side) = match (game.phase(), turns) {
            (Phase::Over(Outcome::Won(winner)), _) => (WIN - ply as i32, winner),
            (Phase::Over(Outcome::Draw), _) => return 0,
            (_, Some(turns)) => (game.shortsighted_advantage(turns), Side::First),
            (_, None) => (game.advantage(), Side::First),
        };
        if for_side == self.side { value } else { -value }
    }

    fn glance(&mut self, game: &dyn Game, order: Order, ply: usize) -> Candidate {
        let next = self.after(game, &order);
        Candidate { order, value: self.judge(&*next, ply + 1), goes_on: is_mid_turn(&*next) }
    }

    /// These orders of the bot's own, the best first and ties at random.
    pub fn ranked(&mut self, game: &dyn Game, orders: Vec<Order>) -> Vec<Candidate> {
        let mut ranked: Vec<_> = orders.into_iter().map(|order| self.glance(game, order, 0)).collect();
        ranked.sort_by_cached_key(|candidate| (-candidate.value, self.luck.tie_break()));
        ranked
    }

    /// The best of these turns of one order, by ever deeper searches until the effort is spent.
    fn deepen(&mut self, game: &dyn Game, mut ranked: Vec<Candidate>) -> Option<Decision> {
        let mut value = ranked.first()?.value;
        let mut loses_for_certain = false;
        let deepest = self.turns_foreseen.unwrap_or(DEEPEST);
        // With only one turn to play, all that is left to find out is whether the game is lost.
        let deepest = if ranked.len() == 1 { deepest.min(PLIES_TO_CERTAIN_LOSS as u32) } else { deepest };
        for depth in 1..=deepest {
            self.reached_horizon = false;
            self.made_up_dice = false;
            let Some(best) = self.bring_best_to_front(game, &mut ranked, depth) else { break };
            value = best;
            loses_for_certain = !self.made_up_dice && value <= PLIES_TO_CERTAIN_LOSS - WIN;
            let is_decided = !self.made_up_dice && value.abs() >= WIN - depth as i32;
            if is_decided || !self.reached_horizon {
                break;
            }
        }
        Some(Decision { orders: vec![ranked[0].order], value, loses_for_certain })
    }

    /// Gives the best turn's value, or `None` if the effort runs out. The best so far is in front even then.
    fn bring_best_to_front(&mut self, game: &dyn Game, ranked: &mut [Candidate], depth: u32) -> Option<i32> {
        let mut window = WIDE_OPEN;
        for index in 0..ranked.len() {
            let next = self.after(game, &ranked[index].order);
            let value = self.value(&*next, depth, 1, window)?;
            if value > window.floor {
                window.floor = value;
                ranked[..=index].rotate_right(1);
            }
        }
        Some(window.floor)
    }

    /// What a position is worth when `depth` more turns are looked at. `None` once the effort is spent.
    pub fn value(&mut self, game: &dyn Game, depth: u32, ply: usize, window: Window) -> Option<i32> {
        let stops_here = || ply == LAST_PLY || (depth == 0 && !game.is_mid_exchange());
        match game.phase() {
            Phase::Over(_) | Phase::MidTurn(_) => Some(self.judge(game, ply)),
            _ if stops_here() => {
                self.reached_horizon = true;
                Some(self.judge(game, ply))
            }
            Phase::Dice => self.average_roll(game, depth, ply, window),
            Phase::Turn(mover) => self.best_order(game, mover, depth, ply, window),
        }
    }

    pub fn best_order(
        &mut self,
        game: &dyn Game,
        mover: Side,
        depth: u32,
        ply: usize,
        mut window: Window,
    ) -> Option<i32> {
        if self.is_spent() {
            return None;
        }
        let is_own_turn = mover == self.side;
        let mut orders = Orders::all(game);
        let known = orders.iter().position(|order| self.refutations[ply].as_ref() == Some(order));
        if let Some(index) = known {
            orders.swap(0, index);
        }
        // The refutation often ends the search here, so the rest are sorted only when they are reached.
        let first_unsorted = usize::from(known.is_some());
        for index in 0..orders.len() {
            if index == first_unsorted && depth > 1 {
                orders[index..].sort_by_cached_key(|&order| {
                    let value = self.glance(game, order, ply).value;
                    if is_own_turn { -value } else { value }
                });
            }
            let next = self.after(game, &orders[index]);
            let value = self.value(&*next, depth.saturating_sub(1), ply + 1, window)?;
            match is_own_turn {
                true if value > window.floor => window.floor = value,
                false if value < window.ceiling => window.ceiling = value,
                _ => continue,
            }
            self.refutations[ply] = Some(orders[index]);
            if window.floor >= window.ceiling {
                break;
            }
        }
        Some(if is_own_turn { window.floor } else { window.ceiling })
    }

    fn average_roll(&mut self, game: &dyn Game, depth: u32, ply: usize, window: Window) -> Option<i32> {
        self.made_up_dice = true;
        if let Some((percent, outcomes)) = game.both_outcomes() {
            return self.weigh_outcomes(percent.into(), outcomes, depth, ply, window);
        }
        // Bounds on an average say nothing of its terms.
        let (samples, window) = if ply == 1 { (ROLLS_SAMPLED, WIDE_OPEN) } else { (1, window) };
        let mut total = 0;
        for sample in 0..samples {
            let mut next = game.boxed();
            next.roll(&mut self.luck.roll(ply * ROLLS_SAMPLED + sample), &mut Story::unheard());
            total += i64::from(self.value(&*next, depth, ply, window)?);
        }
        Some((total / samples as i64) as i32)
    }

    /// The mean value of a roll's two outcomes, where the first has this chance.
    fn weigh_outcomes(
        &mut self,
        percent: i32,
        outcomes: [Box<dyn Game>; 2],
        depth: u32,
        ply: usize,
        window: Window,
    ) -> Option<i32> {
        let mut weighted = [(percent, &outcomes[0]), (100 - percent, &outcomes[1])];
        // The likelier outcome often settles it alone.
        weighted.sort_by_key(|(weight, _)| -weight);
        let [floor, ceiling] =
            [window.floor, window.ceiling].map(|bound| 100 * bound.clamp(-WIN_BY_LUCK - 1, WIN_BY_LUCK + 1));
        let (mut total, mut weight_left) = (0, 100);
        for (weight, outcome) in weighted {
            self.nodes += 1;
            weight_left -= weight;
            let doubt = weight_left * WIN_BY_LUCK;
            // Beyond these, the mean is outside the window whatever the other outcome is worth.
            let own_window = Window {
                floor: (floor - total - doubt).div_euclid(weight.max(1)),
                ceiling: (ceiling - total + doubt).div_euclid(weight.max(1)) + 1,
            };
            total +=
                weight * self.value(&**outcome, depth, ply, own_window)?.clamp(-WIN_BY_LUCK, WIN_BY_LUCK);
            if total + doubt <= floor {
                return Some((total + doubt) / 100);
            }
            if total - doubt >= ceiling {
                return Some((total - doubt) / 100);
            }
        }
        Some(total / 100)
    }
}
