//! The enemy of the solo game. It is part of the rules, so nothing here may ever change.

use super::Homebase;
use super::map::{IMPASSABLE, beside, cell_at, index};
use super::units::{Kind, Unit};
use crate::game::{Game, Phase, Side, Story};
use crate::notation::{Order, Path};

impl Homebase {
    /// Plays blue's whole turn.
    pub(super) fn march(&mut self, story: &mut Story) {
        if self.building[Side::Second.index()].is_none() {
            self.play(&Order::word(Kind::Soldier.name()), story);
        }
        let way = self.map.way_to_base(Side::First);
        let mut column: Vec<Unit> =
            self.units.iter().copied().filter(|unit| unit.side == Side::Second).collect();
        column.sort_by_key(|unit| (way[index(unit.cell)], unit.cell));
        let mut orders = Vec::new();
        for unit in column {
            if self.outcome.is_none()
                && let Some(path) = self.marching_order(&unit)
            {
                self.play(&path.into(), story);
                orders.push(path);
            }
        }
        if !orders.is_empty() {
            story.note(|| {
                format!("blue marches {}", orders.iter().map(Path::to_string).collect::<Vec<_>>().join(" "))
            });
        }
        if !matches!(self.phase(), Phase::Over(_)) {
            self.end_turn(story);
        }
    }

    fn marching_order(&self, unit: &Unit) -> Option<Path> {
        let way = self.map.way_to_base(Side::First);
        let costs = &self.map.costs;
        let mut at = index(unit.cell);
        let mut left = unit.kind.movement();
        let mut path = Path::at(unit.cell);
        while way[at] > 0 {
            let passable = beside(at).into_iter().filter(|&next| costs[next] != IMPASSABLE);
            let next = passable.min_by_key(|&next| way[next].saturating_add(costs[next].into()))?;
            let Some(rest) = left.checked_sub(costs[next]) else { break };
            match self.holders[next] {
                Some(Side::First) if path.end() == cell_at(at) => return Some(path.taking(cell_at(next))),
                Some(Side::First) => break,
                Some(Side::Second) => {}
                None => path = Path::at(unit.cell).to(cell_at(next)),
            }
            at = next;
            left = rest;
        }
        (path.end() != unit.cell).then_some(path)
    }
}
