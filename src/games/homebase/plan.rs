//! How the bot judges a position. Its plan lies in these numbers: build a mixed army, keep enough of it at home
//! for the enemies that are on their way, and send the rest round the flank to the other base.

mod flank;
mod reply;
mod restraint;
mod siege;

use super::map::index;
use super::units::{Kind, Unit};
use super::{Homebase, LAST_TURN};
use crate::game::Side;

const BASE_WORTH: f32 = 40_000.0;
/// A unit that is further than this from both bases is on the march.
const NEAR_A_BASE: u16 = 8;

/// The chance that `attacker` wins.
fn odds(attacker: Kind, defender: Kind) -> f32 {
    // Wins out of the throws that are no tie, for a lead in combat value from -4 to 4. It is asked too often to count.
    const ODDS: [f32; 9] =
        [1. / 34., 3. / 33., 6. / 32., 10. / 31., 0.5, 21. / 31., 26. / 32., 30. / 33., 33. / 34.];
    ODDS[usize::from(4 + attacker.combat() - defender.combat())]
}

/// How many soldiers a unit can expect to destroy before it falls. Two units' odds are close to this ratio.
fn might(kind: Kind) -> f32 {
    match kind {
        Kind::Scout => 0.23,
        Kind::Soldier => 1.0,
        Kind::Garrison => 2.1,
        Kind::Golem => 4.3,
    }
}

/// A unit's might, and something for its speed.
fn material(kind: Kind) -> f32 {
    match kind {
        Kind::Scout => 350.0,
        Kind::Soldier => 1100.0,
        Kind::Garrison => 2100.0,
        Kind::Golem => 4000.0,
    }
}

/// A unit as it will be once the attacks that wait for their roll are over.
struct Prospect {
    unit: Unit,
    survival: f32,
    /// An attacker leaves its cell, whether it wins or falls.
    is_attacking: bool,
}

impl Homebase {
    /// How far the first side is ahead, to a player who foresees so many turns.
    pub(super) fn lead(&self, turns_foreseen: u32) -> i32 {
        let prospects = self.prospects();
        let (mover, enemy) = (self.mover, self.mover.other());
        let own_army =
            if turns_foreseen == 0 { self.army(mover, &prospects) } else { self.flanking_army(&prospects) };
        let mut lead = own_army - self.army(enemy, &prospects);
        lead += self.spoils(&prospects) + self.worth_of_building(turns_foreseen);
        // A draw comes nearer with every turn, and with it the time to risk everything.
        let caution = 1.0 - f32::from(self.turns) / f32::from(LAST_TURN);
        if turns_foreseen >= 1 {
            lead -= self.loss_to_the_reply(&prospects);
            lead -= BASE_WORTH * 5.0 * caution * caution * self.risk_of_siege(mover, &prospects);
        }
        if turns_foreseen >= 2 {
            lead += BASE_WORTH * 0.4 * self.risk_of_siege(enemy, &prospects);
            lead += caution * (self.worth_of_the_guard(&prospects) - self.cost_of_needless_fights());
            lead -= self.exposure_on_the_march();
        }
        (if mover == Side::First { lead } else { -lead }) as i32
    }

    /// Whether a side's base is about to fall, with none of its units near enough to either base to matter.
    pub(super) fn is_overrun(&self, side: Side) -> bool {
        let base = self.map.bases[side.index()];
        let matters = |unit: &&Unit| {
            let movement = u32::from(unit.kind.movement());
            let can_help = unit.cell.steps_to(base) <= movement + u32::from(Kind::Scout.movement());
            let can_win = u32::from(self.distance_to_base(unit, side.other())) <= movement;
            movement > 0 && (can_help || can_win)
        };
        let walks_in = |raider: &Unit| self.movement_left(raider).iter().any(|&(cell, _)| cell == base);
        let mut defenders = self.units.iter().filter(|unit| unit.side == side).filter(matters);
        let mut raiders = self.units.iter().filter(|unit| unit.side != side);
        self.turns + 1 < LAST_TURN && defenders.next().is_none() && raiders.any(walks_in)
    }

    fn prospects(&self) -> Vec<Prospect> {
        let untouched = |&unit| Prospect { unit, survival: 1.0, is_attacking: false };
        let mut prospects: Vec<Prospect> = self.units.iter().map(untouched).collect();
        let number_at = |cell| self.units.iter().position(|unit| unit.cell == cell);
        for &(from, to) in &self.attacks {
            let (Some(attacker), Some(defender)) = (number_at(from), number_at(to)) else { continue };
            let chance = odds(self.units[attacker].kind, self.units[defender].kind);
            prospects[attacker].survival -= prospects[defender].survival * (1.0 - chance);
            prospects[attacker].is_attacking = true;
            prospects[defender].survival *= 1.0 - chance;
        }
        prospects
    }

    fn distance_to_base(&self, unit: &Unit, owner: Side) -> u16 {
        self.map.way_to_base(owner)[index(unit.cell)]
    }

    fn is_marching(&self, unit: &Unit) -> bool {
        Side::BOTH.iter().all(|&side| self.distance_to_base(unit, side) > NEAR_A_BASE)
    }

    /// Whether a side holds all four cells beside its base.
    fn is_walled(&self, side: Side) -> bool {
        self.map.bases[side.index()].neighbours().iter().all(|&gate| self.holders[index(gate)] == Some(side))
    }

    /// What a side's units are worth, with the ground that they have gained on the straight way.
    fn army(&self, side: Side, prospects: &[Prospect]) -> f32 {
        let worth = |Prospect { unit, survival, .. }: &Prospect| {
            let worth_of_a_step = 20.0 + 4.0 * might(unit.kind);
            let way_to_go = f32::from(self.distance_to_base(unit, side.other()));
            survival * material(unit.kind) - worth_of_a_step * way_to_go
        };
        prospects.iter().filter(|prospect| prospect.unit.side == side).map(worth).sum()
    }

    /// The same for the mover, if it goes round the flank. Soldiers and scouts raid, and golems follow when spare.
    fn flanking_army(&self, prospects: &[Prospect]) -> f32 {
        let worth = |Prospect { unit, survival, .. }: &Prospect| {
            let (worth, worth_of_a_step) = match unit.kind {
                Kind::Scout => (560.0, 75.0),
                Kind::Soldier => (880.0, 175.0),
                Kind::Golem | Kind::Garrison => (material(unit.kind), 20.0),
            };
            survival * worth
                - worth_of_a_step * self.map.flanking_distance(index(unit.cell), self.mover.other())
        };
        prospects.iter().filter(|prospect| prospect.unit.side == self.mover).map(worth).sum()
    }

    /// What the mover's base yields in a turn. A kind is wanted the less, the more of it the army has.
    fn worth_of_building(&self, turns_foreseen: u32) -> f32 {
        let Some((kind, _)) = self.building[self.mover.index()] else { return 0.0 };
        let fielded = self.units.iter().filter(|unit| unit.side == self.mover && unit.kind == kind).count();
        let turns = f32::from(kind.turns_to_build());
        match turns_foreseen {
            // A beginner wants what comes soonest.
            0 => 100.0 / turns,
            _ => 0.7 * material(kind) / turns / (0.3 + fielded as f32),
        }
    }
}
