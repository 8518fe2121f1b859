//! Where a unit can go, and why it cannot.

use super::Homebase;
use super::map::{CELLS, IMPASSABLE, beside, cell_at, index};
use super::units::{Kind, Unit};
use crate::game::Orders;
use crate::notation::{Cell, Path};

/// The most cells that six steps can reach.
const WIDEST_REACH: usize = 85;

impl Homebase {
    /// Calls `visit` with each cell within the unit's movement and what it costs, cheapest first, for as long
    /// as `visit` returns true.
    ///
    /// A cell costs the same to enter from any side, so the first way found to it is the cheapest.
    fn explore(&self, unit: &Unit, mut visit: impl FnMut(usize, u8) -> bool) {
        let mut seen = [0u64; CELLS / 64];
        let mut is_new = |at: usize| {
            seen[at / 64] & 1 << (at % 64) == 0 && {
                seen[at / 64] |= 1 << (at % 64);
                true
            }
        };
        let (mut queue, mut queued) = ([(0u16, 0u8); WIDEST_REACH], 1);
        queue[0].0 = index(unit.cell) as u16;
        is_new(index(unit.cell));
        for spent in 0..=unit.kind.movement() {
            // What this round adds to the queue costs more than `spent`.
            let known = queued;
            for number in 0..known {
                let (at, cost) = (usize::from(queue[number].0), queue[number].1);
                if cost != spent {
                    continue;
                }
                if !visit(at, spent) {
                    return;
                }
                for next in beside(at) {
                    let total = spent + self.map.costs[next];
                    if total <= unit.kind.movement()
                        && self.holders[next] != Some(unit.side.other())
                        && is_new(next)
                    {
                        queue[queued] = (next as u16, total);
                        queued += 1;
                    }
                }
            }
        }
    }

    pub(super) fn add_unit_orders(&self, unit: &Unit, list: &mut Orders) {
        let (start, enemy) = (Path::at(unit.cell), unit.side.other());
        let (home, goal) = (index(unit.cell), index(self.map.bases[enemy.index()]));
        self.explore(unit, |at, spent| {
            if at != home && self.holders[at].is_some() {
                return true;
            }
            let path = if at == home { start } else { start.to(cell_at(at)) };
            if at != home {
                list.add(&path);
            }
            // A unit that stops on the enemy's base has won, so no attack starts from there.
            for target in beside(at) {
                if self.holders[target] == Some(enemy)
                    && spent + self.map.costs[target] <= unit.kind.movement()
                    && at != goal
                {
                    list.add(&path.taking(cell_at(target)));
                }
            }
            list.wants(&start)
        });
    }

    /// The cheapest way for a unit to a cell within its movement, from its own cell on, and what it costs.
    pub(super) fn cheapest_way(&self, unit: &Unit, to: Cell) -> Option<(Vec<Cell>, u8)> {
        let mut costs = [IMPASSABLE; CELLS];
        self.explore(unit, |at, spent| {
            costs[at] = spent;
            at != index(to)
        });
        let cost = Some(costs[index(to)]).filter(|&cost| cost != IMPASSABLE)?;
        let back = |&at: &usize| {
            beside(at).into_iter().filter(|_| costs[at] > 0).min_by_key(|&before| costs[before])
        };
        let mut way: Vec<Cell> = std::iter::successors(Some(index(to)), back).map(cell_at).collect();
        way.reverse();
        Some((way, cost))
    }

    pub(super) fn explain_path(&self, path: &Path) -> String {
        let (from, to) = (path.start(), path.stand());
        let Some(unit) = self.unit_at(from).filter(|unit| unit.side == self.mover) else {
            return format!("you have no unit on {from}");
        };
        let (name, movement) = (unit.kind.name(), unit.kind.movement());
        let signs: Vec<bool> = path.steps()[1..].iter().map(|step| step.takes).collect();
        let way = self.cheapest_way(unit, to);
        match (path.target(), way) {
            _ if unit.kind == Kind::Garrison => "a garrison never moves or attacks".to_owned(),
            _ if unit.ordered => format!("the {name} on {from} has had its order this turn"),
            _ if !matches!(signs[..], [_] | [false, true]) || (to == from && !signs[0]) => {
                "an order is a move (C3-C9), an attack (C3xC4) or both (C3-C8xC9)".to_owned()
            }
            _ if self.map.cost(to) == IMPASSABLE => {
                format!("{to} is {}, which no unit can enter", self.map.ground(to).name())
            }
            _ if self.holders[index(to)] == Some(unit.side.other()) => {
                format!("{to} holds an enemy. To attack it, name a free cell beside it, then x{to}")
            }
            _ if to != from && self.holders[index(to)].is_some() => {
                format!("{to} is occupied, and a move ends on a free cell")
            }
            (_, None) | (None, _) => {
                format!("a {name} has {movement} movement, and every way to {to} costs more or is barred")
            }
            (Some(target), _) if self.holders[index(target)] != Some(unit.side.other()) => {
                format!("there is no enemy on {target}")
            }
            (Some(target), _) if to.steps_to(target) != 1 => {
                format!("a unit attacks from the cell beside its target. Name that cell, then x{target}")
            }
            _ if to == self.map.bases[unit.side.other().index()] => {
                format!("{from}-{to} wins, and no attack follows that")
            }
            (Some(target), Some((_, spent))) => {
                format!(
                    "entering {target} costs {}, and the {name} would have {} movement left",
                    self.map.cost(target),
                    movement - spent
                )
            }
        }
    }
}
