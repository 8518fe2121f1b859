//! Who is ahead under the postal rules, where the bot searches. The weights come from self-play.

use super::Homebase;
use super::map::index;
use super::units::{Kind, Unit};
use crate::game::{Outcome, Side};

/// The prospects of a side that can walk into the enemy's base. Only a win counts for more.
const SURE: i32 = 4900;
/// The prospects of a side that is about two golems ahead.
pub const CLEAR_LEAD: i32 = 3000;
/// Prospects level off towards [`SURE`], and this lead gives 71% of it.
const LEVELLING_LEAD: i64 = 5000;

const WORTH_OF_A_STEP: [i32; 4] = [15, 30, 45, 0];
/// For each point of a unit's combat value, by how many more moves it needs before it can enter the enemy's base.
const WORTH_OF_MENACE: [i32; 3] = [125, 62, 31];
/// For each kind that can be built, so that all three are about equally worth ordering.
const COST_OF_A_TURN_IN_THE_MAKING: [i32; 3] = [200, 200, 125];
/// For each two units of one kind. It keeps an army mixed, since each kind has another to fear.
const COST_OF_A_PAIR: i32 = 100;
/// A point is worth nothing if a base falls, so it counts for more as the last turn nears.
const WORTH_OF_A_POINT_AT_THE_END: i32 = 200;
const WORTH_OF_THE_HILL: i32 = 200;

fn material(kind: Kind) -> i32 {
    [750, 1100, 1500, 800][kind as usize]
}

fn for_side(side: Side, value: i32) -> i32 {
    if side == Side::First { value } else { -value }
}

impl Homebase {
    /// The first side's, from -[`SURE`] to [`SURE`].
    pub(super) fn prospects(&self) -> i32 {
        if let Some(outcome) = self.outcome {
            return if let Outcome::Won(winner) = outcome { for_side(winner, SURE) } else { 0 };
        }
        if let Some((percent, [won, lost])) = self.after_fight() {
            let percent = i32::from(percent);
            return (percent * won.prospects() + (100 - percent) * lost.prospects()) / 100;
        }
        if self.can_walk_in(self.mover) {
            return for_side(self.mover, SURE);
        }
        let lead = i64::from(self.standing(Side::First) - self.standing(Side::Second));
        (i64::from(SURE) * lead / (lead * lead + LEVELLING_LEAD * LEVELLING_LEAD).isqrt()) as i32
    }

    /// Whether the mover loses unless this turn stops an enemy.
    pub(super) fn must_save_base(&self) -> bool {
        self.can_walk_in(self.mover.other()) && !self.can_walk_in(self.mover)
    }

    fn can_walk_in(&self, side: Side) -> bool {
        self.holders[index(self.map.bases[side.other().index()])].is_none()
            && self.units.iter().any(|unit| unit.side == side && self.reaches_base(unit))
    }

    fn standing(&self, side: Side) -> i32 {
        let mut total = 0;
        let mut counts = [0; 4];
        for unit in self.units.iter().filter(|unit| unit.side == side) {
            total += material(unit.kind) + self.worth_of_place(unit);
            counts[unit.kind as usize] += 1;
        }
        if let Some((kind, turns_left)) = self.building[side.index()] {
            total += material(kind) - COST_OF_A_TURN_IN_THE_MAKING[kind as usize] * i32::from(turns_left);
            counts[kind as usize] += 1;
        }
        let pairs = Kind::BUILT.map(|kind| counts[kind as usize]).map(|count| count * (count - 1) / 2);
        let [points, turns, last_turn] =
            [self.points[side.index()], self.turns, self.variant.last_turn].map(i32::from);
        total - COST_OF_A_PAIR * pairs.iter().sum::<i32>()
            + points * WORTH_OF_A_POINT_AT_THE_END * turns / last_turn
            + i32::from(self.holds_hill(side)) * WORTH_OF_THE_HILL
    }

    fn worth_of_place(&self, unit: &Unit) -> i32 {
        let way_from = |cell| self.map.distance_to_base(cell, unit.side.other());
        let way = way_from(unit.cell);
        let steps_gained = i32::from(way_from(self.map.bases[unit.side.index()])) - i32::from(way);
        let moves_needed = way.saturating_sub(1).checked_div(unit.kind.movement().into());
        let menace = moves_needed.and_then(|moves| WORTH_OF_MENACE.get(usize::from(moves))).unwrap_or(&0);
        steps_gained * WORTH_OF_A_STEP[unit.kind as usize] + menace * i32::from(unit.kind.combat())
    }
}
