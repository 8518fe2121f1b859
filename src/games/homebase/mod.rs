//! Homebase: a war game of several orders a turn, and then dice.

mod combat;
mod judgement;
mod map;
mod march;
mod movement;
mod plan;
mod prospects;
#[cfg(test)]
mod tests;
mod units;

use map::{Atlas, CELLS, IMPASSABLE, Map, index};
use plan::Outlook;
use serde_json::{Value, json};
use units::{Kind, LOOKS, Unit, base_look};

use super::by_side;
use crate::game::{
    Chance, Deed, Dice, Game, OptionSpec, Orders, Outcome, Phase, Rules, Setup, Side, Solo, Story, Tally,
    Verb, higher_wins,
};
use crate::notation::{Cell, Order, Path, counted, plural};
use crate::scene::{Action, Controls, Ground, Scene, Score, Strength};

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
    )
    .with_postal(&HOMEBASE2);

/// Homebase by the postal rules: small maps, and one order a turn.
pub static HOMEBASE2: Rules = Rules::new("homebase2", "Postal Homebase", ["red", "blue"], start_postal)
    .with_options(&[OptionSpec::one_of("map", map::NAMES)])
    .with_chance(Chance::Later)
    .with_manual(
        "Take the enemy's base on a small map, with one order a turn.",
        include_str!("../../../docs/rules/homebase2.md"),
    )
    .with_brief(
        "Get one of your units onto the enemy's base. A turn is one order: build, move a unit, or attack with it. \
         Both units add a die to their combat value, the attacker adds 2 more, and the lower total falls. After 35 \
         turns each, points decide: a fallen enemy scores its combat value, and holding the hill scores 1 a turn.",
    )
    .with_classic(&HOMEBASE);

/// What the classic and the postal rules differ in.
#[derive(Clone, Copy)]
struct Variant {
    maps: &'static Atlas,
    /// Whether a turn is a single order. Building is then a choice like any other, and not a duty.
    one_order_a_turn: bool,
    /// What an attacker adds to its combat value. It makes a long reach worth having, and so the weaker units too.
    attack_bonus: u8,
    /// For each of [`Kind::BUILT`]. With one order a turn a golem must take longer, or nothing else is worth building.
    turns_to_build: [u8; 3],
    /// Both sides counted.
    last_turn: u16,
    /// Whether points decide a game that reaches its last turn. If not, it is a draw.
    has_points: bool,
}

static CLASSIC: Variant = Variant {
    maps: &map::LARGE,
    one_order_a_turn: false,
    attack_bonus: 0,
    turns_to_build: [2, 3, 5],
    last_turn: 400,
    has_points: false,
};
static POSTAL: Variant = Variant {
    maps: &map::SMALL,
    one_order_a_turn: true,
    attack_bonus: 2,
    turns_to_build: [2, 3, 9],
    last_turn: 70,
    has_points: true,
};

/// The one hill of each small map, which scores for the side that holds it. Without that it would be best to wait at
/// home, and strike first.
const HILL: Cell = Cell::new(5, 5);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum TurnStage {
    Opening,
    Ordering,
    Combat,
}

#[derive(Clone)]
struct Homebase {
    variant: Variant,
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
    /// For each side, the combat values of the enemies that have fallen, and the turns begun on the [`HILL`].
    points: [u16; 2],
    outcome: Option<Outcome>,
}

fn start(setup: &Setup) -> Box<dyn Game> {
    Box::new(Homebase::on(CLASSIC, CLASSIC.maps.named(setup.text("map")), setup.is_solo()))
}

fn start_postal(setup: &Setup) -> Box<dyn Game> {
    Box::new(Homebase::on(POSTAL, POSTAL.maps.named(setup.text("map")), false))
}

impl Homebase {
    fn on(variant: Variant, map: &'static Map, solo: bool) -> Self {
        let mut game = Self {
            variant,
            map,
            solo,
            units: Vec::new(),
            holders: [None; CELLS],
            building: [None; 2],
            attacks: Vec::new(),
            mover: Side::First,
            stage: TurnStage::Opening,
            turns: 0,
            points: [0; 2],
            outcome: None,
        };
        map.units.iter().for_each(|&unit| game.enlist(unit));
        game
    }

    fn turns_to_build(&self, kind: Kind) -> u8 {
        self.variant.turns_to_build[kind as usize]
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

    fn start_next_turn(&mut self, story: &mut Story) {
        self.turns += 1;
        if self.turns == self.variant.last_turn {
            self.outcome =
                Some(if self.variant.has_points { higher_wins(self.points) } else { Outcome::Draw });
            return;
        }
        self.mover = self.mover.other();
        self.stage = TurnStage::Opening;
        self.units.iter_mut().for_each(|unit| unit.ordered = false);
        if self.variant.has_points && self.holds_hill(self.mover) {
            self.points[self.mover.index()] += 1;
            story.note(|| format!("{} scores 1 for the hill", HOMEBASE.side_name(self.mover)));
        }
        match &mut self.building[self.mover.index()] {
            &mut Some((kind, 1)) => self.deliver(kind, story),
            Some((_, turns_left)) => *turns_left -= 1,
            None => {}
        }
        if self.solo && self.mover == Side::Second {
            self.march(story);
        }
    }

    fn holds_hill(&self, side: Side) -> bool {
        self.holders[index(HILL)] == Some(side)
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

    fn add_score(&self, side: Side, scene: &mut Scene) {
        let work = match self.building[side.index()] {
            Some((kind, turns_left)) => {
                format!("a {} in {}", kind.name(), counted(turns_left.into(), "turn"))
            }
            None => "idle".to_owned(),
        };
        let name = HOMEBASE.side_name(side);
        let (noun, amount) = self.count(side);
        let text = match self.variant.has_points {
            true => format!("{name}: {}; base: {work}", counted(amount, noun)),
            false => format!("{name} base {}: {work}", self.map.bases[side.index()]),
        };
        let score = Score {
            name,
            amount: amount as i64,
            unit: plural(noun, amount),
            detail: format!("base: {work}"),
        };
        scene.score(base_look(side), text, score);
    }

    /// What the board alone does not tell of the postal rules.
    fn add_reminders(&self, scene: &mut Scene) {
        scene.panel(None, format!("{} of {} turns played", self.turns, self.variant.last_turn));
        scene.panel(None, "the hill scores 1 a turn".to_owned());
        scene.spell_out(format!("an attacker adds {} to its combat", self.variant.attack_bonus));
        if self.stage == TurnStage::Opening && self.building[self.mover.index()].is_none() {
            scene.spell_out("to build, play scout, soldier or golem".to_owned());
        }
    }

    /// What shows how a side stands, and how many of that it has.
    fn count(&self, side: Side) -> (&'static str, usize) {
        match self.variant.has_points {
            true => ("point", self.points[side.index()].into()),
            false => ("unit", self.units.iter().filter(|unit| unit.side == side).count()),
        }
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
            Kind::BUILT.iter().for_each(|kind| list.add_word(kind.name()));
            if !self.variant.one_order_a_turn {
                return;
            }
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
                    self.building[self.mover.index()] = Some((kind, self.turns_to_build(kind)));
                    story.tell(Deed::new(self.mover, Verb::Order, kind.name()));
                }
                None => return self.end_turn(story),
            },
        }
        if self.outcome.is_some() {
            self.attacks.clear();
        } else if self.variant.one_order_a_turn {
            self.end_turn(story);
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
            (_, None) if !self.variant.one_order_a_turn => {
                "your base is idle, so your turn must begin with scout, soldier or golem".to_owned()
            }
            (Order::Path(path), _) => self.explain_path(path),
            (Order::Word(word), building) => match (word.as_str(), building) {
                ("pass", _) => "pass is the empty turn, so it goes with no other order".to_owned(),
                ("scout" | "soldier" | "golem", Some((kind, turns_left))) => {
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
        let wait = counted(self.turns_to_build(kind).into(), "turn");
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
        if self.variant.has_points && self.outcome.is_none() {
            self.add_reminders(&mut scene);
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
        let mut facts = vec![
            ("size", json!([rows, columns])),
            ("terrain", terrain.map(|(cell, ground)| (cell.to_string(), ground.name())).collect()),
            ("bases", by_side(&HOMEBASE, self.map.bases.map(|cell| cell.to_string()))),
            ("building", by_side(&HOMEBASE, building)),
            ("attacks", self.attacks.iter().map(|(from, to)| format!("{from}x{to}")).collect()),
        ];
        facts.extend(self.variant.has_points.then(|| ("score", by_side(&HOMEBASE, self.points))));
        facts
    }

    fn ending(&self) -> String {
        let [red, blue] = self.points;
        match self.outcome {
            Some(Outcome::Won(side)) if self.turns < self.variant.last_turn => {
                format!("{}'s base has fallen", HOMEBASE.side_name(side.other()))
            }
            _ if self.variant.has_points => {
                format!("the last turn was played, at {} points to {}", red.max(blue), red.min(blue))
            }
            _ => format!("each side has had {} turns", self.variant.last_turn / 2),
        }
    }

    fn tally(&self) -> Option<Tally> {
        let [(noun, red), (_, blue)] = Side::BOTH.map(|side| self.count(side));
        let clear_lead = if self.variant.one_order_a_turn { prospects::CLEAR_LEAD } else { 10_000 };
        Some(Tally::new(noun, [red as i32, blue as i32]).with_clear_lead(clear_lead))
    }

    fn advantage(&self) -> i32 {
        if self.variant.one_order_a_turn { self.prospects() } else { self.lead() }
    }

    fn shortsighted_advantage(&self, _: u32) -> i32 {
        if self.variant.one_order_a_turn { self.prospects() } else { self.lead_to_a_beginner() }
    }

    fn planned_turn(&self, turns_foreseen: Option<u32>, luck: &mut dyn Dice) -> Option<Vec<Order>> {
        match turns_foreseen {
            _ if self.variant.one_order_a_turn => None,
            Some(0) => None,
            Some(_) => Some(self.plan(Outlook::Near, luck)),
            None => Some(self.plan(Outlook::Far, luck)),
        }
    }

    fn both_outcomes(&self) -> Option<(u8, [Box<dyn Game>; 2])> {
        let (percent, outcomes) = self.variant.one_order_a_turn.then(|| self.after_fight())??;
        Some((percent, outcomes.map(|game| Box::new(game) as Box<dyn Game>)))
    }

    fn is_mid_exchange(&self) -> bool {
        self.variant.one_order_a_turn && (self.stage == TurnStage::Combat || self.must_save_base())
    }

    fn is_hopeless(&self, side: Side) -> bool {
        // With one order a turn the search itself sees a base that cannot be saved.
        !self.variant.one_order_a_turn && self.is_overrun(side)
    }
}
