//! Who stays at home, and what they do there.

use std::cmp::Reverse;

use super::{Outlook, Planner};
use crate::games::homebase::units::{Kind, Unit};
use crate::notation::{Cell, Path};

/// With [`Outlook::Near`], an enemy counts once it is this many turns away.
const NEAR_IN_TURNS: f32 = 5.0;
/// The defence outweighs the raiders by this many standard deviations of their luck.
const MARGIN: f32 = 3.5;
/// How much of a unit's might counts while it is still being built.
const TRUST_IN_REINFORCEMENTS: f32 = 0.6;
/// A golem further from home than this is on its way, and is not called back.
const GOLEM_RECALL: u16 = 10;
/// Scouts and soldiers are the raiders. They stay only if they and an enemy are both this near, in steps and in turns.
const LIGHT_RECALL: u16 = 3;
const ALARM_IN_TURNS: f32 = 3.0;

/// The mover's army, split by task.
pub struct Muster {
    pub defenders: Vec<Unit>,
    pub raiders: Vec<Unit>,
    /// In how many turns the defenders will be most outweighed, if they will be.
    pub shortfall_in: Option<f32>,
}

/// The might that has to be at home now, for the worst of the turns ahead.
#[derive(Default)]
struct Need {
    might: f32,
    in_turns: f32,
}

impl Planner<'_> {
    pub(super) fn muster(&self) -> Muster {
        let side = self.own_side();
        let need = self.need();
        let is_alarmed = self.army(side.other()).any(|enemy| self.turns_away(&enemy) <= ALARM_IN_TURNS);
        let has_enemies = self.army(side.other()).next().is_some();
        // Through an open gate even a scout gets a throw at the base. So there is a guard, a unit a gate, and a spare.
        let posts = if has_enemies { 2 + self.breaches(side) } else { 1 };

        let mut army: Vec<Unit> = self.army(side).collect();
        army.sort_by_key(|unit| (unit.kind != Kind::Golem, self.distance(unit.cell, side)));
        let mut muster = Muster { defenders: Vec::new(), raiders: Vec::new(), shortfall_in: None };
        let mut might = 0.0;
        for unit in army {
            let distance = self.distance(unit.cell, side);
            let is_at_home = distance <= LIGHT_RECALL;
            let can_stay =
                if unit.kind == Kind::Golem { distance <= GOLEM_RECALL } else { is_at_home && is_alarmed };
            let is_wanted = might < need.might || (is_at_home && muster.defenders.len() < posts);
            if can_stay && is_wanted {
                might += unit.kind.might();
                muster.defenders.push(unit);
            } else {
                muster.raiders.push(unit);
            }
        }
        muster.shortfall_in = (might < need.might).then_some(need.in_turns);
        muster
    }

    fn turns_away(&self, enemy: &Unit) -> f32 {
        f32::from(self.distance(enemy.cell, self.own_side())) / f32::from(enemy.kind.movement())
    }

    fn need(&self) -> Need {
        let is_heeded =
            |enemy: &Unit| self.outlook == Outlook::Far || self.turns_away(enemy) <= NEAR_IN_TURNS;
        let mut raiders: Vec<Unit> = self.army(self.enemy_side()).filter(is_heeded).collect();
        raiders.sort_by(|one, other| self.turns_away(one).total_cmp(&self.turns_away(other)));
        let mut worst = Need::default();
        let mut might = 0.0;
        let mut variance = 0.0;
        for raider in raiders {
            might += raider.kind.might();
            // What a unit destroys before it falls varies by about its mean.
            variance += raider.kind.might() * raider.kind.might();
            let in_turns = self.turns_away(&raider);
            let feared = self.caution() * (might + MARGIN * variance.sqrt());
            let wanted = feared - TRUST_IN_REINFORCEMENTS * self.reinforcements_within(in_turns);
            if wanted > worst.might {
                worst = Need { might: wanted, in_turns };
            }
        }
        worst
    }

    /// The might of the unit that is being built, and of golems after it.
    fn reinforcements_within(&self, turns: f32) -> f32 {
        let golem = (Kind::Golem, self.board.turns_to_build(Kind::Golem));
        let (kind, turns_left) = self.board.building[self.own_side().index()].unwrap_or(golem);
        let turns_after = turns - f32::from(turns_left);
        let golems = (turns_after / f32::from(self.board.turns_to_build(Kind::Golem))).floor();
        if turns_after < 0.0 { 0.0 } else { kind.might() + golems * Kind::Golem.might() }
    }

    pub(super) fn defend(&mut self, mut defenders: Vec<Unit>) {
        let base = self.base_of(self.own_side());
        defenders
            .sort_by_key(|unit| (Reverse(unit.kind.combat()), self.distance(unit.cell, self.own_side())));
        let can_guard = |unit: &Unit| unit.cell == base || self.move_to(unit, base).is_some();
        if let Some(number) = defenders.iter().position(can_guard) {
            let guard = defenders.remove(number);
            if let Some(path) = self.move_to(&guard, base) {
                self.give(path.into());
            }
        }
        for unit in defenders {
            self.give_best(&unit, |planner, path| planner.worth_in_defence(&unit, path));
        }
    }

    /// First drive the enemy from a gate, then fill an empty one, then meet whoever could reach the base. Other
    /// raiders are left to wear themselves out on the garrisons.
    fn worth_in_defence(&self, unit: &Unit, path: &Path) -> f32 {
        const RETAKING_A_GATE: f32 = 50.0;
        const FILLING_A_GATE: f32 = 0.0;
        const MEETING_A_RAIDER: f32 = -1.0;
        let side = self.own_side();
        let Some(enemy) = self.target_of(path) else {
            return if self.is_gate(path.stand(), side) {
                FILLING_A_GATE
            } else {
                self.worth_of_post(path.stand())
            };
        };
        let survival = self.survival_of(enemy);
        if self.is_gate(enemy.cell, side) {
            RETAKING_A_GATE + survival * (2.0 + enemy.kind.might())
        } else if self.can_strike_at_the_base(enemy) && !self.is_gate(unit.cell, side) {
            MEETING_A_RAIDER + 0.1 * survival
        } else {
            f32::MIN
        }
    }

    /// Near the base. Best is a corner, from which a golem reaches every gate, on the side that faces the enemy.
    fn worth_of_post(&self, cell: Cell) -> f32 {
        let side = self.own_side();
        let steps_to_gates: u32 = self.gates(side).iter().map(|gate| gate.steps_to(cell)).sum();
        let way_to_the_enemy = self.distance(cell, side.other());
        -f32::from(self.distance(cell, side))
            - 0.05 * steps_to_gates as f32
            - 0.02 * f32::from(way_to_the_enemy)
    }

    /// An enemy's chance to outlive the attacks that have been ordered so far.
    fn survival_of(&self, enemy: &Unit) -> f32 {
        let attacks = self.board.attacks.iter().filter(|&&(_, target)| target == enemy.cell);
        let attackers = attacks.filter_map(|&(from, _)| self.board.unit_at(from));
        attackers.map(|attacker| enemy.kind.chance_against(attacker.kind.might())).product()
    }

    fn can_strike_at_the_base(&self, enemy: &Unit) -> bool {
        let reach = self.board.movement_left(enemy);
        reach.iter().any(|&(cell, left)| left > 0 && self.is_gate(cell, self.own_side()))
    }
}
