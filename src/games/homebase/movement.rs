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
        let bit = |at: usize| 1u64 << (at % 64);
        let home = index(unit.cell);
        seen[home / 64] |= bit(home);
        let mut queue = [(home as u16, 0u8); WIDEST_REACH];
        let mut queued = 1;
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
                        && seen[next / 64] & bit(next) == 0
                    {
                        seen[next / 64] |= bit(next);
                        queue[queued] = (next as u16, total);
                        queued += 1;
                    }
                }
            }
        }
    }

    pub(super) fn add_unit_orders(&self, unit: &Unit, list: &mut Orders) {
        let start = Path::at(unit.cell);
        let enemy = unit.side.other();
        let home = index(unit.cell);
        let goal = index(self.map.bases[enemy.index()]);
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

    /// The movement that a unit has left on each cell that it can reach or cross.
    pub(super) fn movement_left(&self, unit: &Unit) -> Vec<(Cell, u8)> {
        let mut left = Vec::new();
        self.explore(unit, |at, spent| {
            left.push((cell_at(at), unit.kind.movement() - spent));
            true
        });
        left
    }

    /// Whether a unit can get beside the enemy's base, with the movement left to enter it.
    pub(super) fn reaches_base(&self, unit: &Unit) -> bool {
        let way = self.map.way_to_base(unit.side.other());
        let mut is_reached = false;
        if way[index(unit.cell)] <= unit.kind.movement().into() {
            self.explore(unit, |at, spent| {
                is_reached = way[at] == 1 && spent < unit.kind.movement();
                !is_reached
            });
        }
        is_reached
    }

    /// Why a unit cannot enter a cell this turn, if its movement or its way is the reason.
    fn out_of_reach(&self, unit: &Unit, goal: Cell) -> Option<String> {
        let is_enemy = |at: usize| self.holders[at] == Some(unit.side.other());
        let cost = self.map.ways_to(goal, is_enemy)[index(unit.cell)];
        if cost == u16::MAX {
            return Some(format!("water, mountains or enemies bar every way to {goal}"));
        }
        let name = unit.kind.name();
        let movement = unit.kind.movement();
        (cost > movement.into()).then(|| {
            format!(
                "the cheapest way to {goal} costs {cost}, and the {name} has only {movement} movement left"
            )
        })
    }

    pub(super) fn explain_path(&self, path: &Path) -> String {
        let from = path.start();
        let Some(unit) = self.unit_at(from).filter(|unit| unit.side == self.mover) else {
            return format!("you have no unit on {from}");
        };
        if unit.kind == Kind::Garrison {
            return "a garrison never moves or attacks".to_owned();
        }
        if unit.ordered {
            return format!("the {} on {from} has had its order this turn", unit.kind.name());
        }
        let signs: Vec<bool> = path.steps()[1..].iter().map(|step| step.takes).collect();
        let goes_nowhere = path.stand() == from && signs.first() == Some(&false);
        if goes_nowhere || !matches!(signs[..], [_] | [false, true]) {
            return "an order is a move (C3-C9), an attack (C3xC4) or both (C3-C8xC9)".to_owned();
        }
        let attack_fault = || self.explain_attack(unit, path.stand(), path.end());
        self.explain_move(unit, path.stand()).unwrap_or_else(attack_fault)
    }

    /// Why a unit cannot stop on a cell, if it cannot.
    fn explain_move(&self, unit: &Unit, to: Cell) -> Option<String> {
        if self.map.cost(to) == IMPASSABLE {
            return Some(format!("{to} is {}, which no unit can enter", self.map.ground(to).name()));
        }
        match self.holders[index(to)] {
            Some(side) if side != unit.side => {
                let how = || format!("To attack it, name a free cell beside it, then x{to}");
                let sequel = self.out_of_reach(unit, to).map(|why| format!("It is out of reach: {why}"));
                Some(format!("{to} holds an enemy. {}", sequel.unwrap_or_else(how)))
            }
            Some(_) if to != unit.cell => Some(format!("{to} is occupied, and a move ends on a free cell")),
            _ => self.out_of_reach(unit, to),
        }
    }

    /// Why a unit that can get to `stand` cannot attack from there.
    fn explain_attack(&self, unit: &Unit, stand: Cell, target: Cell) -> String {
        if self.holders[index(target)] != Some(unit.side.other()) {
            return format!("there is no enemy on {target}");
        }
        if stand.steps_to(target) != 1 {
            return self.out_of_reach(unit, target).unwrap_or_else(|| {
                format!("a unit attacks from the cell beside its target. Name that cell, then x{target}")
            });
        }
        if stand == self.map.bases[unit.side.other().index()] {
            return format!("{}-{stand} wins, and no attack follows that", unit.cell);
        }
        let spent = self.cheapest_way(unit, stand).map_or(0, |(_, spent)| spent);
        format!(
            "entering {target} costs {}, and the {} would have {} movement left",
            self.map.cost(target),
            unit.kind.name(),
            unit.kind.movement() - spent
        )
    }
}
