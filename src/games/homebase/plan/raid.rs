//! The way to the enemy's base. Raiders shun every fight but the one for a gate.
//!
//! All numbers here are prices, as in [`super::flank`].

use super::{Outlook, Planner};
use crate::games::homebase::map::{CELLS, index};
use crate::games::homebase::units::{Kind, Unit};
use crate::notation::{Cell, Path};

/// For stopping where a raider is sure to be destroyed.
const PRICE_OF_DANGER: f32 = 500.0;
/// For a fight on the way that is sure to be lost.
const PRICE_OF_A_SKIRMISH: f32 = 150.0;
/// On the march, a raider pays for each step by which it is nearer than this to an enemy.
const WIDE_BERTH: u32 = 7;
const PRICE_OF_NEARNESS: f32 = 15.0;
/// This near to the enemy's base the march is over.
const SIEGE_RANGE: u16 = 8;
/// An enemy this near to its own base stands guard. It is no use waiting for it to leave.
const GUARD_RANGE: u16 = 2;

/// What raiders know of each cell.
struct Survey {
    /// The price of the cheapest way on to the enemy's base.
    way: Vec<u16>,
    /// The might that could attack it on the enemy's next turn.
    threat: Vec<f32>,
}

/// The price of having to fight through a unit.
fn price_of_obstacle(kind: Kind) -> f32 {
    25.0 + 15.0 * kind.might()
}

/// From 0 to 1. It is less than the chance of losing, so that a raider does not run from a scout.
fn dread(kind: Kind, enemy_might: f32) -> f32 {
    let defeat = 1.0 - kind.chance_against(enemy_might);
    defeat * defeat
}

impl Planner<'_> {
    pub(super) fn raid(&mut self, mut raiders: Vec<Unit>) {
        let survey = Survey { way: self.way_in(), threat: self.threats() };
        raiders.sort_by_key(|unit| survey.way[index(unit.cell)]);
        for unit in raiders {
            self.give_best(&unit, |planner, path| -planner.price_in_a_raid(&unit, path, &survey));
        }
    }

    fn way_in(&self) -> Vec<u16> {
        let map = self.board.map;
        let enemy = self.enemy_side();
        let mut prices = match self.outlook {
            Outlook::Near => (0..CELLS).map(|at| map.plain_price(at)).collect(),
            Outlook::Far => map.flanking_prices(enemy).to_vec(),
        };
        for obstacle in self.board.units.iter().filter(|unit| unit.side == enemy) {
            prices[index(obstacle.cell)] += price_of_obstacle(obstacle.kind) as u16;
        }
        map.priced_ways_to(self.base_of(enemy), |at| prices[at], |_| false)
    }

    /// Of the enemies that may pass by, the one that is about to be built among them.
    fn threats(&self) -> Vec<f32> {
        let enemy = self.enemy_side();
        let marching = self.army(enemy).filter(|unit| self.distance(unit.cell, enemy) > GUARD_RANGE);
        let due = self.board.building[enemy.index()].filter(|&(_, turns_left)| turns_left == 1);
        let newcomer = due.map(|(kind, _)| Unit::new(enemy, kind, self.base_of(enemy)));
        // The mover's units are about to move, so none of them bars a way.
        let mut open_board = self.board.clone();
        open_board.holders.fill(None);
        let mut threat = vec![0.0; CELLS];
        for unit in marching.chain(newcomer) {
            for (cell, _) in open_board.movement_left(&unit) {
                threat[index(cell)] += self.caution() * unit.kind.might();
            }
        }
        threat
    }

    fn price_in_a_raid(&self, unit: &Unit, path: &Path, survey: &Survey) -> f32 {
        let side = self.enemy_side();
        let end = path.end();
        let way_on = f32::from(survey.way[index(end)]);
        let danger = PRICE_OF_DANGER * dread(unit.kind, survey.threat[index(end)]);
        let Some(enemy) = self.target_of(path) else {
            return match self.outlook {
                Outlook::Near => way_on,
                Outlook::Far => way_on + danger + self.price_of_nearness(unit, end),
            };
        };
        let defeat = 1.0 - unit.kind.chance_against(enemy.kind.might());
        if end == self.base_of(side) {
            f32::MIN
        } else if self.is_gate(end, side) {
            // The odds only choose between gates.
            way_on + danger + defeat
        } else {
            way_on + price_of_obstacle(enemy.kind) + PRICE_OF_A_SKIRMISH * defeat
        }
    }

    fn price_of_nearness(&self, unit: &Unit, cell: Cell) -> f32 {
        if self.distance(cell, self.enemy_side()) <= SIEGE_RANGE {
            return 0.0;
        }
        let nearness = |enemy: Unit| {
            WIDE_BERTH.saturating_sub(enemy.cell.steps_to(cell)) as f32 * dread(unit.kind, enemy.kind.might())
        };
        PRICE_OF_NEARNESS * self.caution() * self.army(self.enemy_side()).map(nearness).sum::<f32>()
    }
}
