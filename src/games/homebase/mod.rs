//! Homebase: a war game of several orders a turn, and then dice.

mod judgement;
mod map;
mod march;
mod movement;
mod plan;
#[cfg(test)]
mod tests;
mod units;

use map::{CELLS, IMPASSABLE, Map, index};
use plan::Outlook;
use serde_json::{Value, json};
use units::{Kind, LOOKS, Unit, base_look};

use super::by_side;
use crate::game::{
    Chance, Deed, Dice, Game, OptionSpec, Orders, Outcome, Phase, Rules, Setup, Side, Solo, Story, Tally,
    Verb,
};
use crate::notation::{Cell, Order, Path, counted, plural};
use crate::scene::{Action, Attack, Controls, Ground, Scene, Score, Strength};

/// Homebase.
pub static HOMEBASE: Rules = Rules::new("homebase", "Homebase", ["red", "blue"], start)
    .with_options(&[OptionSpec::one_of("map", map::NAMES)])
    .with_chance(Chance::Later)
    .with_solo(Solo::AgainstRules)
    .with_manual(
        "Build an army, cross the map and take the enemy's base.",
        include_str!("../../../docs/rules/homebase.md"),
    )
    .with_brief(
        "Get one of your units onto the enemy's base. An idle base must first be told what to build. Then each unit \
         may move, and attack an enemy beside it. Both add a die to their combat value, and the lower total falls.",
    );

/// Both sides counted.
const LAST_TURN: u16 = 400;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum TurnStage {
    Opening,
    Ordering,
    Combat,
}

#[derive(Clone)]
struct Homebase {
    map: &'static Map,
    solo: bool,
    units: Vec<Unit>,
    /// Whose unit stands on each cell.
    holders: [Option<Side>; CELLS],
    /// What each base is building, and in how many of its side's turns that appears.
    building: [Option<(Kind, u8)>; 2],
    /// The attacker's cell and the target's, for each attack that waits for its roll.
    attacks: Vec<(Cell, Cell)>,
    mover: Side,
    stage: TurnStage,
    turns: u16,
    outcome: Option<Outcome>,
}

fn start(setup: &Setup) -> Box<dyn Game> {
    Box::new(Homebase::on(Map::named(setup.text("map")), setup.is_solo()))
}

impl Homebase {
    fn on(map: &'static Map, solo: bool) -> Self {
        let mut game = Self {
            map,
            solo,
            units: Vec::new(),
            holders: [None; CELLS],
            building: [None; 2],
            attacks: Vec::new(),
            mover: Side::First,
            stage: TurnStage::Opening,
            turns: 0,
            outcome: None,
        };
        map.units.iter().for_each(|&unit| game.enlist(unit));
        game
    }

    fn unit_at(&self, cell: Cell) -> Option<&Unit> {
        self.units.iter().find(|unit| unit.cell == cell)
    }

    fn enlist(&mut self, unit: Unit) {
        self.holders[index(unit.cell)] = Some(unit.side);
        self.units.push(unit);
    }

    fn remove(&mut self, cell: Cell) {
        self.holders[index(cell)] = None;
        self.units.retain(|unit| unit.cell != cell);
    }

    /// Moves one of the mover's units, which uses up its order and may win the game.
    fn advance(&mut self, from: Cell, to: Cell) {
        if let Some(unit) = self.units.iter_mut().find(|unit| unit.cell == from) {
            unit.cell = to;
            unit.ordered = true;
        }
        self.holders[index(from)] = None;
        self.holders[index(to)] = Some(self.mover);
        if to == self.map.bases[self.mover.other().index()] {
            self.outcome = Some(Outcome::Won(self.mover));
        }
    }

    fn fight(&mut self, attacker: Unit, defender: Unit, dice: &mut dyn Dice, story: &mut Story) {
        let cells = [attacker.cell, defender.cell];
        let values = [attacker.kind.combat(), defender.kind.combat()];
        let mut throws = Vec::new();
        let attacker_wins = loop {
            let throw = [(); 2].map(|()| dice.below(6) as u8 + 1);
            throws.push(throw);
            if values[0] + throw[0] != values[1] + throw[1] {
                break values[0] + throw[0] > values[1] + throw[1];
            }
        };
        let loser = if attacker_wins { defender } else { attacker };
        story.note(|| {
            let sums: Vec<_> =
                throws.iter().map(|[a, d]| format!("{}+{a} against {}+{d}", values[0], values[1])).collect();
            let side = HOMEBASE.side_name(loser.side);
            let kind = loser.kind.name();
            format!("{}x{} rolls {}: the {side} {kind} falls", cells[0], cells[1], sums.join(", then "))
        });
        story.show(self, || Action::Combat { cells, values, throws });
        self.remove(loser.cell);
        story.tell(Deed::new(loser.side, Verb::LoseInFight, loser.kind.name()));
        story.show(self, || Action::Remove(loser.cell));
        if attacker_wins {
            self.advance(cells[0], cells[1]);
            story.show(self, || Action::Step(cells.to_vec()));
        }
    }

    fn start_next_turn(&mut self, story: &mut Story) {
        self.turns += 1;
        if self.turns == LAST_TURN {
            self.outcome = Some(Outcome::Draw);
            return;
        }
        self.mover = self.mover.other();
        self.stage = TurnStage::Opening;
        self.units.iter_mut().for_each(|unit| unit.ordered = false);
        match &mut self.building[self.mover.index()] {
            &mut Some((kind, 1)) => self.deliver(kind, story),
            Some((_, turns_left)) => *turns_left -= 1,
            None => {}
        }
        if self.solo && self.mover == Side::Second {
            self.march(story);
        }
    }

    fn deliver(&mut self, kind: Kind, story: &mut Story) {
        let side = self.mover;
        let base = self.map.bases[side.index()];
        self.building[side.index()] = None;
        let is_free =
            |cell: &Cell| self.holders[index(*cell)].is_none() && self.map.cost(*cell) != IMPASSABLE;
        // Blue reads the map backwards, so that a half turn maps one side's choice onto the other's.
        let rank = |cell: &Cell| {
            (cell.steps_to(base), if side == Side::First { index(*cell) } else { CELLS - index(*cell) })
        };
        let nearest =
            Some(base).filter(is_free).or_else(|| self.map.layout.cells().filter(is_free).min_by_key(rank));
        if let Some(cell) = nearest {
            self.enlist(Unit::new(side, kind, cell));
            story.note(|| format!("{}'s new {} appears on {cell}", HOMEBASE.side_name(side), kind.name()));
            story.show(self, || Action::Appear(cell));
        }
    }

    fn carry_out(&mut self, path: &Path, story: &mut Story) {
        let (from, to) = (path.start(), path.stand());
        let unit = self.unit_at(from).copied();
        self.advance(from, to);
        if from != to {
            let way =
                || unit.and_then(|unit| self.cheapest_way(&unit, to)).map_or(vec![from, to], |(way, _)| way);
            story.show(self, || Action::Step(way()));
            story.tell(Deed::new(self.mover, Verb::Move, "unit"));
        }
        if let Some(target) = path.target() {
            self.attacks.push((to, target));
            story.tell(Deed::new(self.mover, Verb::OrderFight, "attack"));
        }
    }

    fn attack(&self, from: Cell, to: Cell) -> Option<Attack> {
        Some(Attack { from, to, percent: self.unit_at(from)?.kind.odds_against(self.unit_at(to)?.kind) })
    }

    fn add_score(&self, side: Side, scene: &mut Scene) {
        let work = match self.building[side.index()] {
            Some((kind, turns_left)) => {
                format!("a {} in {}", kind.name(), counted(turns_left.into(), "turn"))
            }
            None => "idle".to_owned(),
        };
        let name = HOMEBASE.side_name(side);
        let units = self.units.iter().filter(|unit| unit.side == side).count();
        let score = Score {
            name,
            amount: units as i64,
            unit: plural("unit", units),
            detail: format!("base: {work}"),
        };
        scene.score(base_look(side), format!("{name} base {}: {work}", self.map.bases[side.index()]), score);
    }
}

impl Game for Homebase {
    fn phase(&self) -> Phase {
        match (self.outcome, self.stage) {
            (Some(outcome), _) => Phase::Over(outcome),
            (None, TurnStage::Opening) => Phase::Turn(self.mover),
            (None, TurnStage::Ordering) => Phase::MidTurn(self.mover),
            (None, TurnStage::Combat) => Phase::Dice,
        }
    }

    fn orders(&self, list: &mut Orders) {
        if self.building[self.mover.index()].is_none() {
            return Kind::BUILT.iter().for_each(|kind| list.add_word(kind.name()));
        }
        if self.stage == TurnStage::Opening {
            list.add_word("pass");
        }
        let only_from = list.only_from();
        for unit in &self.units {
            if unit.side == self.mover
                && !unit.ordered
                && unit.kind.movement() > 0
                && only_from.is_none_or(|cell| cell == unit.cell)
            {
                self.add_unit_orders(unit, list);
            }
        }
    }

    fn play(&mut self, order: &Order, story: &mut Story) {
        self.stage = TurnStage::Ordering;
        match order {
            Order::Path(path) => self.carry_out(path, story),
            Order::Word(word) => match Kind::built_by(word.as_str()) {
                Some(kind) => {
                    self.building[self.mover.index()] = Some((kind, kind.turns_to_build()));
                    story.tell(Deed::new(self.mover, Verb::Order, kind.name()));
                }
                None => self.end_turn(story),
            },
        }
        if self.outcome.is_some() {
            self.attacks.clear();
        }
    }

    fn end_turn(&mut self, story: &mut Story) {
        if self.attacks.is_empty() { self.start_next_turn(story) } else { self.stage = TurnStage::Combat }
    }

    fn roll(&mut self, dice: &mut dyn Dice, story: &mut Story) {
        for (from, to) in std::mem::take(&mut self.attacks) {
            match (self.unit_at(from), self.unit_at(to)) {
                (Some(&attacker), Some(&defender))
                    if defender.side != attacker.side && self.outcome.is_none() =>
                {
                    self.fight(attacker, defender, dice, story);
                }
                _ => story.note(|| format!("{from}x{to} lapses")),
            }
        }
        if self.outcome.is_none() {
            self.start_next_turn(story);
        }
    }

    fn explain(&self, order: &Order) -> String {
        match (order, self.building[self.mover.index()]) {
            (_, None) => "your base is idle, so your turn must begin with scout, soldier or golem".to_owned(),
            (Order::Path(path), _) => self.explain_path(path),
            (Order::Word(word), Some((kind, turns_left))) => match word.as_str() {
                "pass" => "pass is the empty turn, so it goes with no other order".to_owned(),
                "scout" | "soldier" | "golem" => {
                    format!(
                        "your base is busy with a {} for {}",
                        kind.name(),
                        counted(turns_left.into(), "more turn")
                    )
                }
                _ => "the only words are scout, soldier, golem and pass".to_owned(),
            },
        }
    }

    fn describe(&self, word: &str) -> Option<String> {
        let kind = Kind::built_by(word)?;
        let wait = counted(kind.turns_to_build().into(), "turn");
        Some(format!("movement {}, combat {}, ready in {wait}", kind.movement(), kind.combat()))
    }

    fn odds(&self, order: &Order) -> Option<u8> {
        let path = order.path()?;
        Some(self.attack(path.start(), path.target()?)?.percent)
    }

    fn reach(&self, piece: Cell) -> Vec<(Cell, u8)> {
        self.unit_at(piece).map_or_else(Vec::new, |unit| self.movement_left(unit))
    }

    fn scene(&self) -> Scene {
        let mut scene = Scene::new(self.map.layout, &LOOKS);
        scene.controls = Controls::March;
        scene.lay_ground(|cell| self.map.ground(cell));
        scene.costs = map::COSTS;
        for unit in &self.units {
            scene.put(unit.cell, unit.look());
            scene
                .strengths
                .insert(unit.cell, Strength { movement: unit.kind.movement(), combat: unit.kind.combat() });
        }
        for side in Side::BOTH {
            scene.fix(self.map.bases[side.index()], base_look(side));
            self.add_score(side, &mut scene);
        }
        scene.attacks = self.attacks.iter().filter_map(|&(from, to)| self.attack(from, to)).collect();
        if !self.attacks.is_empty() {
            let attacks: Vec<String> = self.attacks.iter().map(|(from, to)| format!("{from}x{to}")).collect();
            scene.spell_out(format!("waiting for the dice: {}", attacks.join(" ")));
        }
        scene
    }

    fn facts(&self) -> Vec<(&'static str, Value)> {
        let (rows, columns) = self.map.layout.size();
        let terrain = self
            .map
            .layout
            .cells()
            .map(|cell| (cell, self.map.ground(cell)))
            .filter(|(_, ground)| *ground != Ground::Grass);
        let building = self.building.map(|work| {
            work.map(|(kind, turns_left)| json!({"unit": kind.name(), "turns_left": turns_left}))
        });
        vec![
            ("size", json!([rows, columns])),
            ("terrain", terrain.map(|(cell, ground)| (cell.to_string(), ground.name())).collect()),
            ("bases", by_side(&HOMEBASE, self.map.bases.map(|cell| cell.to_string()))),
            ("building", by_side(&HOMEBASE, building)),
            ("attacks", self.attacks.iter().map(|(from, to)| format!("{from}x{to}")).collect()),
        ]
    }

    fn ending(&self) -> String {
        match self.outcome {
            Some(Outcome::Won(side)) => format!("{}'s base has fallen", HOMEBASE.side_name(side.other())),
            _ => "each side has had 200 turns".to_owned(),
        }
    }

    fn tally(&self) -> Option<Tally> {
        let army = |side| self.units.iter().filter(|unit| unit.side == side).count() as i32;
        Some(Tally::new("unit", Side::BOTH.map(army)).with_clear_lead(10_000))
    }

    fn advantage(&self) -> i32 {
        self.lead()
    }

    fn shortsighted_advantage(&self, _: u32) -> i32 {
        self.lead_to_a_beginner()
    }

    fn planned_turn(&self, turns_foreseen: Option<u32>, luck: &mut dyn Dice) -> Option<Vec<Order>> {
        match turns_foreseen {
            Some(0) => None,
            Some(_) => Some(self.plan(Outlook::Near, luck)),
            None => Some(self.plan(Outlook::Far, luck)),
        }
    }

    fn is_hopeless(&self, side: Side) -> bool {
        self.is_overrun(side)
    }
}
