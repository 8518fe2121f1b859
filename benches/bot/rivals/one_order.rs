//! Simple players of Postal Homebase, where a turn is one order. None of them looks ahead.

use pbm::game::Side;
use pbm::notation::{Cell, Order, Path};

use super::army::{Policy, Terrain, Unit, units};
use super::luck::Luck;
use super::refereed::Refereed;

const ATTACK_BONUS: i32 = 2;
const HILL: Cell = Cell::new(5, 5);

fn steps(from: Cell, to: Cell) -> i32 {
    i32::from(from.row.abs_diff(to.row) + from.column.abs_diff(to.column))
}

fn to_hill(cell: Cell) -> i32 {
    steps(cell, HILL)
}

/// All but `Random` take the enemy's base when they can.
#[derive(Clone, Copy)]
pub enum Tactic {
    /// Any legal order.
    Random,
    /// Runs for the base with its foremost unit of this kind, fighting only what is in its way. It builds more of them.
    Rush(&'static str),
    /// Takes the best fight at even odds or better, or else builds any kind, or else advances a unit.
    March,
    /// The same, but it gathers round the hill, out of reach of any better-than-even attack. It builds this kind, or
    /// else the kind of which it has fewest.
    Hold(Option<&'static str>),
    /// Fights as `March` does and builds golems, but never advances.
    Wait,
}

impl Tactic {
    /// The nearest to a player of the classic rules.
    pub fn like(policy: Policy) -> Self {
        match policy {
            Policy::Random => Self::Random,
            Policy::Greedy => Self::Wait,
            Policy::Attack => Self::March,
            Policy::ScoutRush => Self::Rush("scout"),
        }
    }

    pub fn order(self, game: &Refereed, terrain: &Terrain, side: Side, luck: &mut Luck) -> Order {
        let name_at =
            |cell: Cell| game.state["board"][cell.to_string()].as_str().expect("a unit stands there");
        let [own_way, way] = [side, side.other()].map(|side| &terrain.distances[side.index()]);
        let enemies: Vec<_> = units(&game.state).into_iter().filter(|(_, unit)| unit.side != side).collect();
        // It counts steps, and overlooks all terrain but the hill.
        let is_exposed = |unit: Unit, cell: Cell| {
            let cost = |from| steps(from, cell) + if cell == HILL { 2 } else { 0 };
            enemies.iter().any(|&(at, enemy)| {
                cost(at) <= enemy.movement as i32 && enemy.combat + ATTACK_BONUS > unit.combat
            })
        };
        let rank_of_path = |path: &Path| {
            let unit = Unit::named(name_at(path.start()));
            let enemy =
                path.steps().iter().find(|step| step.takes).map(|step| Unit::named(name_at(step.cell)));
            let [before, after] = [path.start(), path.end()].map(|cell| way[&cell] as i32);
            let edge = |enemy: Unit| unit.combat + ATTACK_BONUS - enemy.combat;
            match (self, enemy) {
                _ if after == 0 => (6, enemy.map_or(100, edge)),
                (Self::Rush(kind), _) if after < before => {
                    (if name_at(path.start()).ends_with(kind) { 2 } else { 1 }, -after)
                }
                (Self::Rush(_), _) => (-1, 0),
                (_, Some(enemy)) if own_way[&path.end()] <= enemy.movement => (5, edge(enemy)),
                (_, Some(enemy)) if edge(enemy) >= 0 => (4, 2 * edge(enemy) + enemy.combat),
                (Self::Hold(_), None) if is_exposed(unit, path.end()) => (-1, 0),
                (Self::Hold(_), None) if path.end() == HILL => (4, unit.combat - 100),
                (Self::Hold(_), None) if to_hill(path.end()) < to_hill(path.start()) => {
                    (2, 10 * (to_hill(path.start()) - to_hill(path.end())) / unit.movement as i32)
                }
                (Self::March, None) if after < before => (2, 10 * (before - after) / unit.movement as i32),
                _ => (-1, 0),
            }
        };
        let count_of = |kind: &str| {
            let name = format!("{}-{kind}", game.position.rules().side_name(side));
            game.state["board"].as_object().expect("a board").values().filter(|unit| **unit == name).count()
        };
        let builds = match self {
            Self::Rush(kind) | Self::Hold(Some(kind)) => Some(kind),
            Self::Wait => Some("golem"),
            Self::Hold(None) => ["golem", "soldier", "scout"].into_iter().min_by_key(|kind| count_of(kind)),
            Self::Random | Self::March => None,
        };
        let rank = |order: &Order| match order {
            _ if matches!(self, Self::Random) => (0, 0),
            Order::Path(path) => rank_of_path(path),
            Order::Word(word) if word.as_str() == "pass" => (0, 0),
            Order::Word(word) if builds.is_none_or(|kind| kind == word.as_str()) => (3, 0),
            Order::Word(_) => (-1, 0),
        };
        luck.best(game.position.orders(), rank).expect("there is always pass")
    }
}
