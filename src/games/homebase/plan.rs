//! How the bot judges a position. Its plan lies in these numbers: build, march, pick good fights, keep the
//! base covered and break through to the other one.

use super::Homebase;
use super::map::index;
use super::units::{Kind, Unit};
use crate::game::Side;

const BASE_WORTH: f32 = 20_000.0;
const WORTH_OF_A_STEP: f32 = 40.0;
/// How much an enemy is feared within a move of the base, and how much of that is left with each move more.
const FEAR: f32 = 0.5;
const FEAR_FADES_TO: f32 = 0.4;

/// The chance that `attacker` wins, ties rolled again.
fn odds(attacker: Kind, defender: Kind) -> f32 {
    // Wins out of the throws that are no tie, for a lead in combat value from -4 to 4.
    const ODDS: [f32; 9] =
        [1. / 34., 3. / 33., 6. / 32., 10. / 31., 0.5, 21. / 31., 26. / 32., 30. / 33., 33. / 34.];
    ODDS[usize::from(4 + attacker.combat() - defender.combat())]
}

fn material(kind: Kind) -> f32 {
    match kind {
        Kind::Scout => 300.0,
        Kind::Soldier => 1000.0,
        Kind::Golem => 2500.0,
        // It is the gate to the base, so it is worth storming at poor odds.
        Kind::Garrison => 8000.0,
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

    /// The chance that a unit outlives the first so many of the attacks that wait for their roll.
    fn survival(&self, unit: &Unit, attacks: usize) -> f32 {
        let against = self.attacks[..attacks].iter().filter(|(_, target)| *target == unit.cell);
        against
            .filter_map(|&(from, _)| self.unit_at(from))
            .map(|attacker| odds(unit.kind, attacker.kind))
            .product()
    }

    /// What a side stands to lose to the enemies that near its base.
    fn danger(&self, side: Side) -> f32 {
        let base = self.map.bases[side.index()];
        let is_wall = |cell| self.holders[index(cell)] == Some(side);
        let is_walled = base.neighbours().into_iter().all(is_wall);
        // A guard that attacks leaves the base, whether it wins or falls.
        let stays = |guard: &&Unit| self.attacks.iter().all(|&(from, _)| from != guard.cell);
        let guard = self.unit_at(base).filter(stays).map(|unit| unit.kind);
        let breaks_in = |raider: &Unit| {
            let moves = self.distance_to_goal(raider).checked_div(raider.kind.movement().into());
            let Some(moves) = moves else { return 0.0 };
            let urgency = FEAR * FEAR_FADES_TO.powi(moves.into()) * self.survival(raider, self.attacks.len());
            let wall = if is_walled { odds(raider.kind, Kind::Garrison) } else { 1.0 };
            urgency * wall * guard.map_or(1.0, |guard| odds(raider.kind, guard))
        };
        let raiders = self.units.iter().filter(|unit| unit.side != side);
        BASE_WORTH * (1.0 - raiders.map(|raider| 1.0 - breaks_in(raider)).product::<f32>())
    }

    /// What the mover can expect from the attacks that wait for their roll.
    fn expected_spoils(&self) -> f32 {
        let fighters = |&(from, to)| Some((self.unit_at(from)?, self.unit_at(to)?));
        let mut spoils = 0.0;
        for (number, (attacker, defender)) in self.attacks.iter().filter_map(fighters).enumerate() {
            let still_stands = self.survival(defender, number);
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
        let output = self.building[side.index()]
            .map_or(0.0, |(kind, _)| material(kind) / f32::from(kind.turns_to_build()));
        army + output - self.danger(side) + if side == self.mover { self.expected_spoils() } else { 0.0 }
    }
}
