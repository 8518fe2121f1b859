//! Whether a base will hold in the turns ahead: the might that can be at it by then, on each side.

use super::{Homebase, Prospect, might};
use crate::game::Side;
use crate::games::homebase::units::Kind;

const TURNS_AHEAD: usize = 16;
/// How much each of those turns counts, beside the one before it.
const FADE: f32 = 0.8;

/// The might that arrives at a base in each of the turns ahead.
#[derive(Default)]
struct Arrivals([f32; TURNS_AHEAD]);

impl Arrivals {
    /// An arrival between two turns is shared between them, so that every step on the way counts.
    fn add(&mut self, turns_away: f32, might: f32) {
        let turn = turns_away as usize;
        let lateness = turns_away - turn as f32;
        for (arriving, share) in self.0.iter_mut().skip(turn).zip([1.0 - lateness, lateness]) {
            *arriving += share * might;
        }
    }
}

impl Homebase {
    /// From 0 to 1, with the nearer turns counting for more.
    pub(super) fn risk_of_siege(&self, side: Side, prospects: &[Prospect]) -> f32 {
        let mut raiders = Arrivals::default();
        let mut defenders = Arrivals::default();
        let base = self.map.bases[side.index()];
        let mut gates = [0.0; 4];
        for Prospect { unit, survival, is_attacking } in prospects {
            let distance = f32::from(self.distance_to_base(unit, side));
            let might = survival * might(unit.kind);
            let turns_away = || distance / f32::from(unit.kind.movement());
            let gate = base.neighbours().iter().position(|&cell| cell == unit.cell);
            if let Some(gate) = gate.filter(|_| unit.side == side && !is_attacking) {
                gates[gate] = might;
            }
            match (unit.side == side, unit.kind) {
                (true, Kind::Garrison) => defenders.add(0.0, 0.6 * might),
                (false, Kind::Garrison) => {}
                (true, _) => {
                    // Raiders can walk round a defender, and the more easily the further out it stands.
                    let remoteness = (distance + f32::from(*is_attacking)) / 7.5;
                    defenders.add(turns_away() * 0.7, 1.25 * might / (1.0 + remoteness));
                }
                (false, _) => raiders.add((turns_away() - 1.0).max(0.0), might),
            }
        }
        let weakest_gate = gates.into_iter().fold(might(Kind::Garrison), f32::min);
        defenders.add(0.0, 1.1 * weakest_gate);
        if let Some((kind, turns_left)) = self.building[side.index()] {
            defenders.add(f32::from(turns_left), 0.45 * might(kind));
        }

        let mut weight = 1.0 - FADE;
        let mut attack = 0.0;
        // A base with no defender at all is still some way from falling.
        let mut defence = 0.6;
        let mut risk = 0.0;
        for (raiding, defending) in raiders.0.into_iter().zip(defenders.0) {
            attack += raiding;
            defence += defending;
            risk += weight * attack * attack / (attack * attack + defence * defence);
            weight *= FADE;
        }
        risk
    }
}
