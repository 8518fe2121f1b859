//! What the enemy can do to the mover on its very next turn.

use super::{BASE_WORTH, Homebase, NEAR_A_BASE, Prospect, material, odds};
use crate::games::homebase::map::index;
use crate::games::homebase::units::Kind;
use crate::notation::Cell;

impl Homebase {
    /// What the mover can expect to lose to the reply: its base, or each enemy's best attack.
    pub(super) fn loss_to_the_reply(&self, prospects: &[Prospect]) -> f32 {
        let base = self.map.bases[self.mover.index()];
        let own = || prospects.iter().filter(|prospect| prospect.unit.side == self.mover);
        let guard = own().find(|prospect| prospect.unit.cell == base && !prospect.is_attacking);
        let mut board = None;
        let mut base_holds = 1.0;
        let mut losses = 0.0;
        for Prospect { unit: enemy, survival, .. } in prospects.iter().filter(|it| it.unit.side != self.mover)
        {
            let may_reach = |cell: Cell| enemy.cell.steps_to(cell) <= u32::from(enemy.kind.movement());
            let gain_from = |target: &Prospect| {
                let chance = odds(enemy.kind, target.unit.kind);
                // A unit that falls far from home has no one near to avenge it. Only a siege is worth that.
                let is_away = self.distance_to_base(&target.unit, self.mover) > 3;
                let is_besieging = target.unit.kind == Kind::Golem
                    && self.distance_to_base(&target.unit, self.mover.other()) <= NEAR_A_BASE;
                let prize = material(target.unit.kind) * if is_away && !is_besieging { 2.0 } else { 1.0 };
                target.survival * (chance * prize - (1.0 - chance) * material(enemy.kind))
            };
            let targets = || own().filter(|target| may_reach(target.unit.cell) && gain_from(target) > 0.0);
            if !may_reach(base) && targets().next().is_none() {
                continue;
            }
            let reach = board.get_or_insert_with(|| self.without_attackers()).movement_left(enemy);
            let can_enter = |goal: Cell| {
                reach.iter().any(|&(cell, left)| cell.steps_to(goal) == 1 && left >= self.map.cost(goal))
            };
            if can_enter(base) {
                base_holds *= 1.0 - survival * guard.map_or(1.0, |guard| odds(enemy.kind, guard.unit.kind));
            }
            let gains = targets().filter(|target| can_enter(target.unit.cell)).map(gain_from);
            losses += survival * gains.fold(0.0, f32::max);
        }
        losses + 1.25 * BASE_WORTH * (1.0 - base_holds)
    }

    /// The board with the gaps that the waiting attacks will leave in the mover's line.
    fn without_attackers(&self) -> Self {
        let mut board = self.clone();
        for &(from, _) in &self.attacks {
            board.holders[index(from)] = None;
        }
        board
    }
}
