//! Astrologic: turn the rings, and guide your marbles to your basket.

mod quarter_turn;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use quarter_turn::QuarterTurn;

use super::{by_side, set_bits};
use crate::game::{
    Chance, Deed, Dice, Game, OptionSpec, Orders, Outcome, Phase, Rules, Setup, Side, Story, Tally, Verb,
    higher_wins,
};
use crate::notation::{Cell, Order};
use crate::scene::{Action, Colour, Controls, Figure, Layout, Look, Scene, Score};

/// Astrologic.
pub static ASTROLOGIC: Rules = Rules::new("astrologic", "Astrologic", ["red", "blue"], start)
    .with_options(&[OptionSpec::number("goal", "10", 1, 50)])
    .with_chance(Chance::Early)
    .with_manual(
        "Turn four rings so that your marbles fall into your basket.",
        include_str!("../../../docs/rules/astrologic.md"),
    )
    .with_brief(
        "Give one ring a quarter turn, either way. Marbles drop inwards through the holes that pass, and each \
         turn fires one more of each colour. A marble of yours in your own basket is a point. The first to \
         reach the goal wins.",
    )
    .with_postal(&ASTROLOGIC2);

/// Astrologic by the postal rules: no turn may undo the one before it.
pub static ASTROLOGIC2: Rules = Rules::new("astrologic2", "Postal Astrologic", ["red", "blue"], start_postal)
    .with_options(&[OptionSpec::number("goal", "10", 1, 50)])
    .with_chance(Chance::Early)
    .with_manual(
        "Turn rings to drop marbles in your basket, with no turning back.",
        include_str!("../../../docs/rules/astrologic2.md"),
    )
    .with_brief(
        "Give one ring a quarter turn, but never turn back the ring that was just turned. Marbles drop inwards \
         through the holes that pass, and each turn fires one more of each colour. A marble of yours in your \
         own basket is a point. Reach the goal with a lead to win.",
    )
    .with_classic(&ASTROLOGIC);

/// What the classic and the postal rules differ in.
#[derive(Clone, Copy)]
struct Variant {
    may_turn_back: bool,
    /// Whether it is a draw when both sides reach the goal. If not, the game goes on until one of them leads.
    shared_goal_draws: bool,
    /// So many turns in a row with no point end the game.
    barren_turns_to_end: u8,
}

const CLASSIC: Variant = Variant { may_turn_back: true, shared_goal_draws: true, barren_turns_to_end: 100 };
const POSTAL: Variant = Variant { may_turn_back: false, shared_goal_draws: false, barren_turns_to_end: 40 };

const RINGS: usize = 4;
const LAYOUT: Layout = Layout::Rings { rings: RINGS as u8, slots: 16 };
/// For each ring: how many holes it has, and the spacing of the slots that may be one.
const HOLES: [(usize, usize); RINGS] = [(6, 2), (8, 1), (4, 2), (2, 4)];
const LAUNCHERS: [[u8; 3]; 2] = [[13, 11, 15], [5, 7, 3]];
const BASKETS: [RangeInclusive<u8>; 2] = [3..=7, 11..=15];
/// The slots of both baskets, as a ring.
const ABOVE_BASKETS: u16 = 0b0111_1100_0111_1100;

static HOLE: Look = Look::new("hole", "O", Figure::Hole, Colour::Black).meaning("empty hole");
static MARBLES: [Look; 2] = [
    Look::new("red", "R", Figure::Marble, Colour::Red).of(Side::First).meaning("red marble"),
    Look::new("blue", "B", Figure::Marble, Colour::Blue).of(Side::Second).meaning("blue marble"),
];
/// By side, idle and then loaded.
static LAUNCHER_LOOKS: [[Look; 2]; 2] = [
    [
        Look::new("red-launcher", "r", Figure::Launcher, Colour::Red).of(Side::First).meaning("launcher"),
        Look::new("red-loaded", "R!", Figure::LoadedLauncher, Colour::Red)
            .of(Side::First)
            .meaning("loaded: fires this turn"),
    ],
    [
        Look::new("blue-launcher", "b", Figure::Launcher, Colour::Blue).of(Side::Second),
        Look::new("blue-loaded", "B!", Figure::LoadedLauncher, Colour::Blue).of(Side::Second),
    ],
];
static BASKET_LOOKS: [Look; 2] = [
    Look::new("red-basket", "\\r/", Figure::Basket, Colour::Red).of(Side::First).meaning("red basket"),
    Look::new("blue-basket", "\\b/", Figure::Basket, Colour::Blue).of(Side::Second).meaning("blue basket"),
];
static LEGEND: [&Look; 7] = [
    &HOLE,
    &MARBLES[0],
    &MARBLES[1],
    &BASKET_LOOKS[0],
    &BASKET_LOOKS[1],
    &LAUNCHER_LOOKS[0][0],
    &LAUNCHER_LOOKS[0][1],
];

/// A ring is a set of slots, with slot 1 as its lowest bit.
fn bit(slot: u8) -> u16 {
    1 << (slot - 1)
}

fn slots(ring: u16) -> impl Iterator<Item = u8> {
    set_bits(ring.into()).map(|index| index as u8 + 1)
}

fn cell(ring: usize, slot: u8) -> Cell {
    Cell::new(ring as u8 + 1, slot)
}

#[derive(Clone)]
struct Astrologic {
    variant: Variant,
    holes: [u16; RINGS],
    /// By side, then by ring.
    marbles: [[u16; RINGS]; 2],
    score: [u32; 2],
    goal: u32,
    /// What the mover may not play, because it would undo the last turn.
    barred: Option<QuarterTurn>,
    turns: usize,
    barren_turns: u8,
    outcome: Option<Outcome>,
}

fn start(setup: &Setup) -> Box<dyn Game> {
    Box::new(Astrologic::with(CLASSIC, [0; RINGS], setup.number("goal")))
}

fn start_postal(setup: &Setup) -> Box<dyn Game> {
    Box::new(Astrologic::with(POSTAL, [0; RINGS], setup.number("goal")))
}

impl Astrologic {
    fn with(variant: Variant, holes: [u16; RINGS], goal: u32) -> Self {
        Self {
            variant,
            holes,
            marbles: [[0; RINGS]; 2],
            score: [0; 2],
            goal,
            barred: None,
            turns: 0,
            barren_turns: 0,
            outcome: None,
        }
    }

    fn empty_holes(&self, ring: usize) -> u16 {
        self.holes[ring] & !(self.marbles[0][ring] | self.marbles[1][ring])
    }

    fn loaded(&self) -> [u8; 2] {
        LAUNCHERS.map(|slots| slots[self.turns % 3])
    }

    /// The marbles of a ring that have an empty hole or a basket below them.
    #[inline]
    fn unsupported(&self, ring: usize) -> u16 {
        let openings = if ring == RINGS - 1 { ABOVE_BASKETS } else { self.empty_holes(ring + 1) };
        (self.marbles[0][ring] | self.marbles[1][ring]) & openings
    }

    fn settle(&mut self, story: &mut Story) {
        if (0..RINGS).all(|ring| self.unsupported(ring) == 0) {
            return;
        }
        for ring in (0..RINGS).rev() {
            let can_fall = self.unsupported(ring);
            for side in Side::BOTH {
                slots(self.marbles[side.index()][ring] & can_fall)
                    .for_each(|slot| self.drop_marble(side, ring, slot, story));
            }
        }
        self.outcome = match self.score.map(|points| points >= self.goal) {
            [false, false] => None,
            [true, true] if self.variant.shared_goal_draws => Some(Outcome::Draw),
            _ if self.score[0] == self.score[1] => None,
            _ => Some(higher_wins(self.score)),
        };
    }

    fn drop_marble(&mut self, side: Side, from: usize, slot: u8, story: &mut Story) {
        let rest =
            (from..RINGS - 1).find(|ring| self.empty_holes(ring + 1) & bit(slot) == 0).unwrap_or(RINGS - 1);
        let basket = BASKETS.iter().position(|basket| rest == RINGS - 1 && basket.contains(&slot));
        let name = ASTROLOGIC.side_name(side);
        let marbles = &mut self.marbles[side.index()];
        marbles[from] &= !bit(slot);
        match basket {
            None => marbles[rest] |= bit(slot),
            Some(owner) if owner == side.index() => {
                self.score[owner] += 1;
                self.barren_turns = 0;
                story.note(|| format!("{name} scores at slot {slot}"));
                story.tell(Deed::new(side, Verb::Score, "point"));
            }
            Some(owner) => {
                story.note(|| format!("a {name} marble is lost in {}'s basket", ASTROLOGIC.sides[owner]));
                story.tell(Deed::new(side, Verb::Lose, "marble"));
            }
        }
        let end = rest + usize::from(basket.is_some());
        if end != from {
            story.show(self, || Action::Fall(vec![(cell(from, slot), cell(end, slot))]));
        }
    }

    fn launch(&mut self, story: &mut Story) {
        for (side, slot) in self.loaded().into_iter().enumerate() {
            let name = ASTROLOGIC.sides[side];
            let launcher = Cell::new(0, slot);
            if self.empty_holes(0) & bit(slot) == 0 {
                story.note(|| format!("{name}'s launch at slot {slot} is blocked"));
                story.show(self, || Action::Remove(launcher));
            } else {
                self.marbles[side][0] |= bit(slot);
                story.note(|| format!("{name} enters at A{slot}"));
                story.show(self, || Action::Fall(vec![(launcher, cell(0, slot))]));
            }
        }
    }
}

impl Game for Astrologic {
    fn phase(&self) -> Phase {
        match self.outcome {
            Some(outcome) => Phase::Over(outcome),
            None if self.holes == [0; RINGS] => Phase::Dice,
            None => Phase::Turn(Side::BOTH[self.turns % 2]),
        }
    }

    fn orders(&self, list: &mut Orders) {
        for ring in 0..RINGS {
            for clockwise in [true, false] {
                let turn = QuarterTurn { ring, clockwise };
                if self.barred != Some(turn) {
                    list.add(&turn.path());
                }
            }
        }
    }

    fn play(&mut self, order: &Order, story: &mut Story) {
        let Some(path) = order.path() else { return };
        let turn = QuarterTurn::of(path);
        let QuarterTurn { ring, clockwise } = turn;
        story.note(|| turn.to_string());
        story.tell(Deed::new(Side::BOTH[self.turns % 2], Verb::Turn, "ring"));
        self.barred = (!self.variant.may_turn_back).then_some(turn.reversed());
        self.barren_turns += 1;
        for _ in 0..4 {
            let [red, blue] = &mut self.marbles;
            for set in [&mut self.holes[ring], &mut red[ring], &mut blue[ring]] {
                *set = if clockwise { set.rotate_left(1) } else { set.rotate_right(1) };
            }
            story.show(self, || Action::Turn { ring: path.start().row, clockwise });
            self.settle(story);
            if self.outcome.is_some() {
                return;
            }
        }
        self.launch(story);
        self.settle(story);
        self.turns += 1;
        if self.barren_turns == self.variant.barren_turns_to_end {
            self.outcome = Some(higher_wins(self.score));
        }
    }

    fn roll(&mut self, dice: &mut dyn Dice, story: &mut Story) {
        for (ring, (count, spacing)) in HOLES.into_iter().enumerate() {
            let mut candidates: Vec<u8> = (1..=16).step_by(spacing).collect();
            for _ in 0..count {
                self.holes[ring] |= bit(candidates.remove(dice.below(candidates.len() as u32) as usize));
            }
            story.note(|| {
                let holes: Vec<String> =
                    slots(self.holes[ring]).map(|slot| cell(ring, slot).to_string()).collect();
                format!("holes {}", holes.join(" "))
            });
        }
    }

    fn explain(&self, order: &Order) -> String {
        if let Some(barred) = self.barred.filter(|barred| order.path() == Some(&barred.path())) {
            return format!("the last turn was {}, and you may not turn it back", barred.reversed());
        }
        match order.to_string().as_str() {
            "ccw" => {
                "that could mean ring C clockwise, or counter-clockwise with no ring named. Type C cw for the \
                 first, and for the second a ring and then ccw, as in A ccw"
            }
            "cw" => {
                "that could mean ring C with no clear direction, or clockwise with no ring named. Type a ring \
                 and then cw or ccw, as in C cw or A cw"
            }
            _ => {
                "a turn gives one ring a quarter turn, and there is no pass. For ring B, type ring B \
                 clockwise or ring B counter-clockwise, or for short Bcw or Bccw"
            }
        }
        .to_owned()
    }

    fn shorthand(&self, word: &str) -> Option<Order> {
        QuarterTurn::typed(word).map(|turn| turn.path().into())
    }

    fn in_words(&self, order: &Order) -> Option<String> {
        QuarterTurn::all().find(|turn| order.path() == Some(&turn.path())).map(|turn| turn.to_string())
    }

    fn scene(&self) -> Scene {
        let mut scene = Scene::new(LAYOUT, &LEGEND);
        scene.controls = Controls::Dial;
        for ring in 0..RINGS {
            slots(self.empty_holes(ring)).for_each(|slot| scene.put(cell(ring, slot), &HOLE));
            for (marbles, look) in self.marbles.iter().zip(&MARBLES) {
                slots(marbles[ring]).for_each(|slot| scene.put(cell(ring, slot), look));
            }
        }
        for (side, loaded) in self.loaded().into_iter().enumerate() {
            for slot in LAUNCHERS[side] {
                scene.fix(Cell::new(0, slot), &LAUNCHER_LOOKS[side][usize::from(slot == loaded)]);
            }
            BASKETS[side].clone().for_each(|slot| scene.fix(cell(RINGS, slot), &BASKET_LOOKS[side]));
            let name = ASTROLOGIC.sides[side];
            let points = self.score[side];
            let unit = format!("of {} points", self.goal);
            let detail = format!("fires at slot {loaded}");
            let text = format!("{name}: {points} {unit}, {detail}");
            scene.score(&MARBLES[side], text, Score { name, amount: points.into(), unit, detail });
        }
        if let (Some(barred), None) = (self.barred, self.outcome) {
            scene.spell_out(format!("barred: {barred}"));
        }
        scene
    }

    fn facts(&self) -> Vec<(&'static str, serde_json::Value)> {
        let mut facts = vec![
            ("score", by_side(&ASTROLOGIC, self.score)),
            ("loaded", by_side(&ASTROLOGIC, self.loaded())),
        ];
        if !self.variant.may_turn_back {
            facts.push(("barred", self.barred.map(|turn| turn.path().to_string()).into()));
        }
        facts
    }

    fn ending(&self) -> String {
        let higher = self.score[0].max(self.score[1]);
        let lower = self.score[0].min(self.score[1]);
        if self.barren_turns == self.variant.barren_turns_to_end {
            format!("{} turns passed with no point, at {higher} to {lower}", self.barren_turns)
        } else if self.outcome == Some(Outcome::Draw) {
            format!("both reached {} at once", self.goal)
        } else {
            format!("the score is {higher} to {lower}")
        }
    }

    fn tally(&self) -> Option<Tally> {
        Some(Tally::new("point", self.score.map(|points| points as i32)))
    }

    fn advantage(&self) -> i32 {
        let in_play = |side: usize| {
            (0..RINGS)
                .map(|ring| (100 + 30 * ring as u32) * self.marbles[side][ring].count_ones())
                .sum::<u32>()
        };
        let strength = |side: usize| (1000 * self.score[side] + in_play(side)) as i32;
        strength(0) - strength(1)
    }

    fn is_hopeless(&self, side: Side) -> bool {
        let rival_score = self.score[side.other().index()];
        rival_score + 1 >= self.goal && rival_score >= self.score[side.index()] + 6
    }
}
