//! How the bot judges a position. Its plan lies in these numbers: build, march, pick good fights, keep the
//! base covered and break through to the other one.

use super::Homebase;
use super::map::index;
use super::units::{Kind, Unit};
use crate::game::Side;

const BASE_WORTH: f32 = 20_000.0;
const WORTH_OF_A_STEP: f32 = 10.0;

/// The chance that `attacker` wins, ties rolled again.
fn odds(attacker: Kind, defender: Kind) -> f32 {
    let lead = i32::from(attacker.combat()) - i32::from(defender.combat());
    let throws = |wanted: fn(i32) -> bool| {
        (-5..=5).filter(|gap| wanted(lead + gap)).map(|gap: i32| 6 - gap.abs()).sum::<i32>() as f32
    };
    throws(|margin| margin > 0) / throws(|margin| margin != 0)
}

fn material(kind: Kind) -> f32 {
    match kind {
        Kind::Scout => 400.0,
        Kind::Soldier => 1000.0,
        Kind::Golem => 1800.0,
        // It is the gate to the base, so it is worth storming at poor odds.
        Kind::Garrison => 4000.0,
    }
}

impl Homebase {
    fn distance_to_goal(&self, unit: &Unit) -> u16 {
        self.map.way_to_base(unit.side.other())[index(unit.cell)]
    }

    fn worth(&self, unit: &Unit) -> f32 {
        let is_mobile = f32::from(unit.kind != Kind::Garrison);
        material(unit.kind) + is_mobile * WORTH_OF_A_STEP * (60.0 - f32::from(self.distance_to_goal(unit)))
    }

    /// What a side stands to lose to the enemies that are within a move of its base.
    fn danger(&self, side: Side) -> f32 {
        let base = self.map.bases[side.index()];
        let is_near =
            |unit: &&Unit| unit.side != side && self.distance_to_goal(unit) <= unit.kind.movement().into();
        let is_wall = |cell| self.unit_at(cell).is_some_and(|unit| unit.side == side);
        let mut raiders = self.units.iter().filter(is_near).peekable();
        if raiders.peek().is_none() || base.neighbours().into_iter().all(is_wall) {
            return 0.0;
        }
        let guard = self.unit_at(base).map(|unit| unit.kind);
        0.25 * BASE_WORTH
            * raiders.map(|raider| guard.map_or(1.0, |guard| odds(raider.kind, guard))).fold(0.0, f32::max)
    }

    /// What the mover can expect from the attacks that wait for their roll.
    fn expected_spoils(&self) -> f32 {
        let fighters = |&(from, to)| Some((self.unit_at(from)?, self.unit_at(to)?));
        let mut spoils = 0.0;
        for (number, (attacker, defender)) in self.attacks.iter().filter_map(fighters).enumerate() {
            let earlier = self.attacks[..number]
                .iter()
                .filter_map(fighters)
                .filter(|(_, other)| other.cell == defender.cell);
            let still_stands: f32 = earlier.map(|(other, _)| 1.0 - odds(other.kind, defender.kind)).product();
            let prize = if defender.cell == self.map.bases[defender.side.index()] {
                BASE_WORTH
            } else {
                self.worth(defender)
            };
            let chance = odds(attacker.kind, defender.kind);
            // An even fight is taken, or two armies would face each other for ever.
            spoils += still_stands * (1.2 * chance * prize - (1.0 - chance) * self.worth(attacker));
        }
        spoils
    }

    pub(super) fn strength(&self, side: Side) -> f32 {
        let army: f32 = self.units.iter().filter(|unit| unit.side == side).map(|unit| self.worth(unit)).sum();
        let output = self.building[side.index()].map_or(0.0, |(kind, _)| {
            // The slow golems are built only while there are too few to storm a garrison.
            let has_golems =
                self.units.iter().filter(|unit| unit.side == side && unit.kind == Kind::Golem).count() >= 3;
            material(kind) / f32::from(kind.turns_to_build())
                - if has_golems && kind == Kind::Golem { 50.0 } else { 0.0 }
        });
        army + output - self.danger(side) + if side == self.mover { self.expected_spoils() } else { 0.0 }
    }
}
