//! Simple Homebase players. They see only the JSON state, as anyone's script would.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use pbm::game::Side;
use pbm::notation::{Cell, Path};
use serde_json::Value;

use super::luck::Luck;

/// How a player picks each unit's order. All but `ScoutRush` build at random.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Policy {
    /// Any legal order.
    Random,
    /// The enemy's base, or else the attack with the best expected gain in combat value, or else any move.
    Greedy,
    /// The enemy's base, or else the attack with the best odds, or else the move that gets nearest to that base.
    Attack,
    /// Builds only scouts, and runs for the enemy's base. It fights nothing but what it cannot get past.
    ScoutRush,
}

#[derive(Clone, Copy)]
pub struct Unit {
    pub side: Side,
    pub movement: u32,
    pub combat: i32,
}

impl Unit {
    /// From a name such as `red-scout`.
    pub fn named(name: &str) -> Self {
        let (side, kind) = name.split_once('-').unwrap();
        let (movement, combat) = match kind {
            "scout" => (6, 2),
            "soldier" => (4, 4),
            "golem" => (3, 6),
            _ => (0, 5),
        };
        Self { side: if side == "red" { Side::First } else { Side::Second }, movement, combat }
    }
}

/// A map, with the cost of the cheapest way to each base.
pub struct Terrain {
    costs: BTreeMap<Cell, u32>,
    pub bases: [Cell; 2],
    pub distances: [BTreeMap<Cell, u32>; 2],
}

fn cell(name: &str) -> Cell {
    name.parse().expect("the state names cells")
}

fn beside(Cell { row, column }: Cell) -> [Cell; 4] {
    [(row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)]
        .map(|(row, column)| Cell::new(row, column))
}

pub fn units(state: &Value) -> BTreeMap<Cell, Unit> {
    let board = state["board"].as_object().unwrap();
    board.iter().map(|(at, name)| (cell(at), Unit::named(name.as_str().unwrap()))).collect()
}

/// The combat value that an attack can expect to destroy, less what it can expect to lose, in hundredths.
fn expected_gain(attacker: Unit, defender: Unit) -> i32 {
    let margins = (0..36).map(|throw| attacker.combat + throw / 6 - defender.combat - throw % 6);
    let gains: Vec<i32> = margins
        .filter(|&margin| margin != 0)
        .map(|margin| if margin > 0 { defender.combat } else { -attacker.combat })
        .collect();
    100 * gains.iter().sum::<i32>() / gains.len() as i32
}

impl Terrain {
    pub fn of(state: &Value) -> Self {
        let [rows, columns] = [0, 1].map(|axis| state["size"][axis].as_u64().unwrap() as u8);
        let cost = |at: Cell| match state["terrain"][at.to_string()].as_str() {
            None => Some((at, 1)),
            Some("forest") => Some((at, 2)),
            Some("hill") => Some((at, 3)),
            Some(_) => None,
        };
        let costs = pbm::scene::Layout::Grid { rows, columns }.cells().filter_map(cost).collect();
        let bases = ["red", "blue"].map(|side| cell(state["bases"][side].as_str().unwrap()));
        let mut terrain = Self { costs, bases, distances: Default::default() };
        // A way costs the same in both directions, except that its two ends swap.
        terrain.distances = bases.map(|base| {
            let outwards = terrain.reach(base, u32::MAX, |_| true);
            outwards.into_iter().map(|(at, cost)| (at, cost + 1 - terrain.costs[&at])).collect()
        });
        terrain
    }

    fn reach(&self, from: Cell, movement: u32, is_open: impl Fn(Cell) -> bool) -> BTreeMap<Cell, u32> {
        let mut reached = BTreeMap::from([(from, 0)]);
        let mut queue = BinaryHeap::from([Reverse((0, from))]);
        while let Some(Reverse((spent, at))) = queue.pop() {
            for next in beside(at) {
                let Some(total) = self.costs.get(&next).map(|cost| spent + cost) else { continue };
                if total <= movement && is_open(next) && !reached.contains_key(&next) {
                    reached.insert(next, total);
                    queue.push(Reverse((total, next)));
                }
            }
        }
        reached
    }

    /// Each order of the unit on `from`, staying included, with the cell where it would stand and its target.
    fn options(&self, from: Cell, units: &BTreeMap<Cell, Unit>) -> Vec<(Cell, Option<Cell>)> {
        let unit = units[&from];
        let is_enemy = |at: Cell| units.get(&at).is_some_and(|other| other.side != unit.side);
        let mut options = Vec::new();
        for (to, spent) in self.reach(from, unit.movement, |at| !is_enemy(at)) {
            if to == from || !units.contains_key(&to) {
                options.push((to, None));
                let can_attack = |&at: &Cell| is_enemy(at) && spent + self.costs[&at] <= unit.movement;
                if to != self.bases[unit.side.other().index()] {
                    options.extend(beside(to).into_iter().filter(can_attack).map(|at| (to, Some(at))));
                }
            }
        }
        options
    }

    /// A whole turn, with the units nearest to the enemy's base first.
    pub fn turn(&self, policy: Policy, state: &Value, side: Side, luck: &mut Luck) -> String {
        let goal = self.bases[side.other().index()];
        let distances = &self.distances[side.other().index()];
        let mut orders = Vec::new();
        if state["building"][["red", "blue"][side.index()]].is_null() {
            let kinds =
                if policy == Policy::ScoutRush { &["scout"][..] } else { &["scout", "soldier", "golem"] };
            orders.extend(luck.any(kinds).map(|&kind| kind.to_owned()));
        }
        let mut units = units(state);
        let mut waiting: Vec<Cell> =
            units.keys().copied().filter(|at| units[at].side == side && units[at].movement > 0).collect();
        while let Some(from) = luck.best(waiting.iter().copied(), |at| Reverse(distances[at])) {
            waiting.retain(|&at| at != from);
            let unit = units[&from];
            let score = |&(to, target): &(Cell, Option<Cell>)| match (policy, target) {
                (Policy::Random, _) => 0,
                _ if to == goal => 2000,
                (_, Some(target)) if target == goal => 1000,
                (Policy::Greedy, Some(target)) => expected_gain(unit, units[&target]),
                (Policy::Greedy, None) => 0,
                (Policy::Attack, Some(target)) => 10 - units[&target].combat,
                (Policy::Attack, None) => -(distances[&to] as i32),
                (Policy::ScoutRush, _) => -(distances[&target.unwrap_or(to)] as i32),
            };
            let (to, target) = luck.best(self.options(from, &units), score).expect("a unit can stay");
            let path = if to == from { Path::at(from) } else { Path::at(from).to(to) };
            if to != from || target.is_some() {
                orders.push(target.map_or(path, |target| path.taking(target)).to_string());
            }
            if to == goal {
                break;
            }
            units.remove(&from);
            units.insert(to, unit);
        }
        if orders.is_empty() { "pass".to_owned() } else { orders.join("+") }
    }
}
