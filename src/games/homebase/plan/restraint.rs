//! When the bot fights, and when it holds back.

use super::{BASE_WORTH, Homebase, NEAR_A_BASE, Prospect, material, might};
use crate::games::homebase::map::index;
use crate::games::homebase::units::{Kind, Unit};

/// One gap in the wall of garrisons is all that an army needs.
const WORTH_OF_A_BREACH: f32 = 10_000.0;
/// A fight on the way keeps a unit from the base.
const COST_OF_A_SKIRMISH: f32 = 2000.0;
/// While the wall stands, raiders are left to wear themselves out on it.
const COST_OF_A_SALLY: f32 = 20_000.0;
/// On the march, a unit keeps this many steps from the enemy's if it can.
const WIDE_BERTH: u32 = 10;

/// How near to the enemy's base a unit starts to take on what it meets. Raiders save themselves for the wall.
fn fighting_range(kind: Kind) -> u16 {
    if kind == Kind::Golem { NEAR_A_BASE } else { 3 }
}

impl Homebase {
    /// What the mover's attacks may win beyond the units that they destroy.
    pub(super) fn spoils(&self, prospects: &[Prospect]) -> f32 {
        let enemy = self.mover.other();
        let base = self.map.bases[enemy.index()];
        let enemies = || prospects.iter().filter(|prospect| prospect.unit.side == enemy);
        let prize = |unit: &Unit| match unit.kind {
            _ if unit.cell == base => BASE_WORTH,
            // A garrison never comes after anyone, so it matters only where it bars the way.
            Kind::Garrison => -0.75 * material(unit.kind),
            _ => 0.0,
        };
        let prizes: f32 = enemies().map(|prospect| (1.0 - prospect.survival) * prize(&prospect.unit)).sum();
        let gates = enemies().filter(|prospect| prospect.unit.cell.steps_to(base) == 1);
        let wall_holds: f32 = gates.map(|prospect| prospect.survival).product();
        prizes + if self.is_walled(enemy) { WORTH_OF_A_BREACH * (1.0 - wall_holds) } else { 0.0 }
    }

    /// What speaks against the mover's attacks, whatever their odds.
    pub(super) fn cost_of_needless_fights(&self) -> f32 {
        let cost = |&(from, target): &(_, _)| {
            let attacker = self.unit_at(from).map_or(Kind::Golem, |unit| unit.kind);
            let distance_to = |side| self.map.way_to_base(side)[index(target)];
            match distance_to(self.mover) {
                2..=NEAR_A_BASE if self.is_walled(self.mover) => COST_OF_A_SALLY,
                ..=NEAR_A_BASE => 0.0,
                _ if distance_to(self.mover.other()) > fighting_range(attacker) => COST_OF_A_SKIRMISH,
                _ => 0.0,
            }
        };
        self.attacks.iter().map(cost).sum()
    }

    /// How near the mover's marching units come to the enemy's.
    pub(super) fn exposure_on_the_march(&self) -> f32 {
        let marchers = self.units.iter().filter(|unit| unit.side == self.mover && self.is_marching(unit));
        let enemies =
            || self.units.iter().filter(|unit| unit.side != self.mover && unit.kind != Kind::Garrison);
        let nearness = |own: &Unit| -> u32 {
            enemies().map(|enemy| WIDE_BERTH.saturating_sub(own.cell.steps_to(enemy.cell))).sum()
        };
        16.0 * marchers.map(nearness).sum::<u32>() as f32
    }

    /// What it is worth to keep one strong unit on the mover's base, even with no raider in sight.
    pub(super) fn worth_of_the_guard(&self, prospects: &[Prospect]) -> f32 {
        let worth = |Prospect { unit, survival, is_attacking }: &Prospect| {
            let distance = f32::from(self.distance_to_base(unit, self.mover)) + f32::from(*is_attacking);
            2000.0 * survival * might(unit.kind).min(3.0) / (1.0 + 0.3 * distance)
        };
        let can_guard = |it: &&Prospect| it.unit.side == self.mover && it.unit.kind != Kind::Garrison;
        prospects.iter().filter(can_guard).map(worth).fold(0.0, f32::max)
    }
}
