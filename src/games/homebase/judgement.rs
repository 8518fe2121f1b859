//! Who is ahead. The bot goes by it for draws and resigning, and at its lowest level for every order.

use super::Homebase;
use super::units::{Kind, Unit};
use crate::game::Side;

/// What a fight is worth to a beginner, whatever its odds.
const JOY_OF_A_FIGHT: i32 = 3000;

/// A unit's might, something for its speed, and the ground that it has gained.
fn worth(kind: Kind, way_to_go: u16) -> f32 {
    let material = [350.0, 1100.0, 4000.0, 2100.0][kind as usize];
    let worth_of_a_step = 20.0 + 4.0 * kind.might();
    material - worth_of_a_step * f32::from(way_to_go)
}

impl Homebase {
    /// How far the first side is ahead.
    pub(super) fn lead(&self) -> i32 {
        let [first, second] = Side::BOTH.map(|side| {
            let army = self.units.iter().filter(|unit| unit.side == side);
            army.map(|unit| worth(unit.kind, self.map.distance_to_base(unit.cell, side.other()))).sum::<f32>()
        });
        (first - second) as i32
    }

    /// The same to a mover who attacks whatever is in reach, and builds what comes soonest.
    pub(super) fn lead_to_a_beginner(&self) -> i32 {
        let wait = self.building[self.mover.index()].map_or(0, |(kind, _)| self.turns_to_build(kind));
        let eagerness = JOY_OF_A_FIGHT * self.attacks.len() as i32 - i32::from(wait);
        self.lead() + if self.mover == Side::First { eagerness } else { -eagerness }
    }

    /// Whether a side's base is about to fall, with none of its units near enough to either base to matter.
    pub(super) fn is_overrun(&self, side: Side) -> bool {
        let base = self.map.bases[side.index()];
        let matters = |unit: &&Unit| {
            let movement = u32::from(unit.kind.movement());
            let can_help = unit.cell.steps_to(base) <= movement + u32::from(Kind::Scout.movement());
            let can_win = u32::from(self.map.distance_to_base(unit.cell, side.other())) <= movement;
            movement > 0 && (can_help || can_win)
        };
        let walks_in = |raider: &Unit| self.movement_left(raider).iter().any(|&(cell, _)| cell == base);
        let mut defenders = self.units.iter().filter(|unit| unit.side == side).filter(matters);
        let mut raiders = self.units.iter().filter(|unit| unit.side != side);
        self.turns + 1 < self.variant.last_turn && defenders.next().is_none() && raiders.any(walks_in)
    }
}
