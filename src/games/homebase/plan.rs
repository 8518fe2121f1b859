//! The bot's plan: keep as much at home as the enemies on their way call for, and raid with all the rest.
//!
//! A fight gives neither side an edge, and so costs both the same might on average. All that a player can choose is
//! where the might stands, and which fights are worth having.

mod defence;
mod flank;
mod raid;

use super::Homebase;
use super::map::index;
use super::units::{Kind, Unit};
use crate::game::{Dice, Game, Orders, Side, Story};
use crate::notation::{Cell, Order, Path};

/// By this turn the bot risks everything, so that two careful players do not sit it out to a draw.
const LAST_CAREFUL_TURN: f32 = 140.0;

/// How far the planner looks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outlook {
    /// It heeds only raiders that are near, and marches by the straight road.
    Near,
    Far,
}

/// A turn in the making.
struct Planner<'a> {
    /// With the orders so far carried out.
    board: Homebase,
    outlook: Outlook,
    luck: &'a mut dyn Dice,
    orders: Vec<Order>,
}

impl Homebase {
    pub(super) fn plan(&self, outlook: Outlook, luck: &mut dyn Dice) -> Vec<Order> {
        let mut planner = Planner { board: self.clone(), outlook, luck, orders: Vec::new() };
        let muster = planner.muster();
        if self.building[self.mover.index()].is_none() {
            planner.give(Order::word(planner.kind_to_build(&muster).name()));
        }
        if let Some(path) = planner.winning_move() {
            planner.give(path.into());
            return planner.orders;
        }
        planner.defend(muster.defenders);
        planner.raid(muster.raiders);
        if planner.orders.is_empty() { vec![Order::word("pass")] } else { planner.orders }
    }
}

impl Planner<'_> {
    fn own_side(&self) -> Side {
        self.board.mover
    }

    fn enemy_side(&self) -> Side {
        self.board.mover.other()
    }

    fn base_of(&self, side: Side) -> Cell {
        self.board.map.bases[side.index()]
    }

    fn distance(&self, from: Cell, base_of: Side) -> u16 {
        self.board.map.distance_to_base(from, base_of)
    }

    /// A side's units, without its garrisons.
    fn army(&self, side: Side) -> impl Iterator<Item = Unit> {
        self.board.units.iter().copied().filter(move |unit| unit.side == side && unit.kind != Kind::Garrison)
    }

    /// The cells beside a base, which are the only ways in.
    fn gates(&self, side: Side) -> [Cell; 4] {
        self.base_of(side).neighbours()
    }

    fn is_gate(&self, cell: Cell, side: Side) -> bool {
        self.gates(side).contains(&cell)
    }

    /// How many of a side's gates have lost their garrison.
    fn breaches(&self, side: Side) -> usize {
        let has_garrison = |gate| self.board.unit_at(gate).is_some_and(|unit| unit.kind == Kind::Garrison);
        self.gates(side).into_iter().filter(|&gate| !has_garrison(gate)).count()
    }

    /// From 1 at the start down to 0.
    fn caution(&self) -> f32 {
        (1.0 - f32::from(self.board.turns) / LAST_CAREFUL_TURN).max(0.0)
    }

    fn kind_to_build(&self, muster: &defence::Muster) -> Kind {
        let enemy = self.enemy_side();
        let is_open = |&gate: &Cell| self.board.holders[index(gate)] != Some(enemy);
        let [soldier_ready, golem_ready] =
            [Kind::Soldier, Kind::Golem].map(|kind| self.board.turns_to_build(kind).into());
        match muster.shortfall_in {
            Some(turns) if (soldier_ready..golem_ready).contains(&turns) => Kind::Soldier,
            None if self.gates(enemy).iter().any(is_open) => Kind::Scout,
            None if self.breaches(enemy) > 0 => Kind::Soldier,
            // It gives the most might for the time that it takes.
            _ => Kind::Golem,
        }
    }

    fn paths_of(&self, unit: &Unit) -> Vec<Path> {
        Orders::starting_at(&self.board, unit.cell).iter().filter_map(Order::path).copied().collect()
    }

    fn move_to(&self, unit: &Unit, goal: Cell) -> Option<Path> {
        self.paths_of(unit).into_iter().find(|path| path.stand() == goal && path.target().is_none())
    }

    fn winning_move(&self) -> Option<Path> {
        self.army(self.own_side()).find_map(|unit| self.move_to(&unit, self.base_of(self.enemy_side())))
    }

    /// The enemy that a path attacks.
    fn target_of(&self, path: &Path) -> Option<&Unit> {
        self.board.unit_at(path.target()?)
    }

    fn give(&mut self, order: Order) {
        self.board.play(&order, &mut Story::unheard());
        self.orders.push(order);
    }

    /// Gives a unit the order with the highest score, unless staying has it. Ties go by luck.
    fn give_best(&mut self, unit: &Unit, score: impl Fn(&Self, &Path) -> f32) {
        let mut paths = self.paths_of(unit);
        paths.sort_by_cached_key(|_| self.luck.below(1 << 16));
        let scored = paths.into_iter().map(|path| (score(self, &path), path));
        let best = scored.max_by(|one, other| one.0.total_cmp(&other.0));
        let worth_of_staying = score(self, &Path::at(unit.cell));
        if let Some((_, path)) = best.filter(|&(worth, _)| worth > worth_of_staying) {
            self.give(path.into());
        }
    }
}
