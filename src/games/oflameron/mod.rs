//! Oflameron: a falling field of numbers.

#[cfg(test)]
mod tests;
mod tiles;

use tiles::{TILES, Tile};

use super::by_side;
use crate::game::{
    Chance, Deed, Dice, Game, OptionSpec, Orders, Outcome, Phase, Rules, Setup, Side, Solo, Story, Tally,
    Verb, higher_wins,
};
use crate::notation::{Cell, Order, Path};
use crate::scene::{Action, Colour, Controls, Figure, Ground, Layout, Look, Pace, Scene, Score};

/// Oflameron.
pub static OFLAMERON: Rules = Rules::new("oflameron", "Oflameron", ["red", "blue"], start)
    .with_options(&[
        OptionSpec::one_of("signs", &["plain", "inverted"]),
        OptionSpec::number("turns", "30", 1, 500),
    ])
    .with_chance(Chance::Early)
    .with_solo(Solo::ForScore)
    .with_manual(
        "Slide along a falling field of numbers, and dodge the bombs.",
        include_str!("../../../docs/rules/oflameron.md"),
    )
    .with_brief(
        "Slide your marker along the bottom row, turning back at most once, and collect each cell that it enters. \
         Then the field falls, and you collect what lands on you. P adds 100, T adds 500, B takes 200 and Z takes \
         all. At END, at a score below 0 or after the last turn, the higher score wins.",
    )
    .with_postal(&OFLAMERON2);

/// Oflameron by the postal rules: blue starts ahead, and no score falls below 0.
pub static OFLAMERON2: Rules = Rules::new("oflameron2", "Postal Oflameron", ["red", "blue"], start_postal)
    .with_options(&[OptionSpec::number("turns", "30", 1, 500)])
    .with_chance(Chance::Early)
    .with_manual(
        "Collect falling numbers. A bomb hurts, but never ends the game.",
        include_str!("../../../docs/rules/oflameron2.md"),
    )
    .with_brief(
        "Slide your marker along the bottom row, turning back at most once, and collect each cell that it enters. \
         Then the field falls, and you collect what lands on you. P adds 100, T adds 500, B takes 200 and Z takes \
         all, but no score goes below 0. At END or after the last turn, the higher score wins.",
    )
    .with_classic(&OFLAMERON);

/// What the classic and the postal rules differ in.
#[derive(Clone, Copy)]
struct Variant {
    starting_scores: [i32; 2],
    /// Whether a score stops at 0. If not, one that falls below it ends the game.
    stops_at_zero: bool,
}

const CLASSIC: Variant = Variant { starting_scores: [100, 100], stops_at_zero: false };
/// Red is a slide ahead after each of its turns, and is the first who can collect END. Blue's 100 points make up for it.
const POSTAL: Variant = Variant { starting_scores: [100, 200], stops_at_zero: true };

const ROWS: u8 = 5;
const COLUMNS: u8 = 8;
const LAYOUT: Layout = Layout::Grid { rows: ROWS, columns: COLUMNS };
/// The timed game lasts as long as the `turns` option allows.
const TIMED_OPTIONS: &[(&str, &str)] = &[("turns", "500")];
const TURNS_BEFORE_END_IS_DEALT: u32 = 20;

static MARKERS: [Look; 2] = [
    Look::new("red-marker", "^r", Figure::Marker, Colour::Red).of(Side::First),
    Look::new("blue-marker", "^b", Figure::Marker, Colour::Blue).of(Side::Second),
];
static LEGEND: [&Look; 5] =
    [&TILES[10].1[0], &TILES[13].1[0], &TILES[11].1[0], &TILES[12].1[0], &TILES[14].1[0]];

type Row = [Option<Tile>; COLUMNS as usize];

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
enum EndCause {
    EndCollected,
    Negative,
    LastTurn,
}

#[derive(Clone)]
struct Oflameron {
    variant: Variant,
    field: [Row; ROWS as usize],
    /// How many rows at the top wait to be dealt.
    undealt: usize,
    score: [i32; 2],
    markers: [Option<u8>; 2],
    players: usize,
    inverted: bool,
    turns: u32,
    last_turn: u32,
    ending: Option<EndCause>,
}

fn start(setup: &Setup) -> Box<dyn Game> {
    let players = if setup.is_solo() { 1 } else { 2 };
    Box::new(Oflameron::with(CLASSIC, players, setup.text("signs") == "inverted", setup.number("turns")))
}

fn start_postal(setup: &Setup) -> Box<dyn Game> {
    Box::new(Oflameron::with(POSTAL, 2, false, setup.number("turns")))
}

fn bottom(column: u8) -> Cell {
    Cell::new(ROWS, column)
}

/// The columns entered on the way from one to another.
fn entered(from: u8, to: u8) -> impl Iterator<Item = u8> {
    (1..=from.abs_diff(to)).map(move |n| if to > from { from + n } else { from - n })
}

impl Oflameron {
    fn with(variant: Variant, players: usize, inverted: bool, turns_each: u32) -> Self {
        Self {
            variant,
            field: Default::default(),
            undealt: ROWS.into(),
            score: variant.starting_scores,
            markers: [None; 2],
            players,
            inverted,
            turns: 0,
            last_turn: turns_each * players as u32,
            ending: None,
        }
    }

    fn mover(&self) -> Side {
        Side::BOTH[self.turns as usize % self.players]
    }

    fn level(&self) -> u32 {
        let top = self.score[..self.players].iter().copied().max().unwrap_or(0);
        (1 + top.max(0) as u32 / 1000).min(5)
    }

    fn bottom_tile(&mut self, column: u8) -> &mut Option<Tile> {
        &mut self.field[usize::from(ROWS - 1)][usize::from(column - 1)]
    }

    fn credit(&mut self, side: Side, tile: Tile) {
        let score = &mut self.score[side.index()];
        match tile.score_after(*score, self.inverted) {
            None => self.ending = Some(EndCause::EndCollected),
            Some(..0) if self.variant.stops_at_zero => *score = 0,
            Some(negative @ ..0) => (*score, self.ending) = (negative, Some(EndCause::Negative)),
            Some(after) => *score = after,
        }
    }

    /// Puts the mover's marker on a column, and collects what lies there.
    fn enter(&mut self, column: u8) -> Option<Tile> {
        let side = self.mover();
        self.markers[side.index()] = Some(column);
        self.bottom_tile(column).take().inspect(|&tile| self.credit(side, tile))
    }

    /// Adds the slides from the end of `path` in one direction, and at most one turn back from each.
    fn add_slides(mut self, path: &Path, edge: u8, list: &mut Orders) {
        for column in entered(path.end().column, edge) {
            self.enter(column);
            let longer = path.to(bottom(column));
            list.add(&longer);
            if self.ending.is_some() {
                return;
            }
            if path.steps().len() == 1 && list.wants(&longer) {
                self.clone().add_slides(&longer, COLUMNS + 1 - edge, list);
            }
        }
    }

    fn tell_gains(&self, scores_before: [i32; 2], story: &mut Story) {
        for side in Side::BOTH {
            let gain = self.score[side.index()] - scores_before[side.index()];
            if gain != 0 {
                let verb = if gain > 0 { Verb::Gain } else { Verb::Lose };
                story.tell(Deed { side, verb, noun: "point", count: gain.unsigned_abs() as usize });
            }
        }
    }

    fn fall(&mut self, story: &mut Story) {
        self.field.rotate_right(1);
        self.field[0] = Row::default();
        story.show(self, || Action::Fall(LAYOUT.cells().map(|cell| (cell, cell.offset(1, 0))).collect()));
        // Both markers collect a cell that they share, so nothing is taken off the field until both have.
        let landed = self.markers.map(|marker| marker.and_then(|column| *self.bottom_tile(column)));
        for side in Side::BOTH {
            let (Some(column), Some(tile)) = (self.markers[side.index()], landed[side.index()]) else {
                continue;
            };
            *self.bottom_tile(column) = None;
            self.credit(side, tile);
            let name = OFLAMERON.side_name(side);
            let score = self.score[side.index()];
            story.note(|| format!("{} lands on {name}, now {score}", tile.look(self.inverted).name));
            story.show(self, || Action::Slide(side, vec![bottom(column)]));
        }
    }
}

impl Game for Oflameron {
    fn phase(&self) -> Phase {
        match self.ending {
            Some(_) if self.players == 1 => Phase::Over(Outcome::Finished),
            Some(_) => Phase::Over(higher_wins(self.score)),
            None if self.undealt > 0 => Phase::Dice,
            None => Phase::Turn(self.mover()),
        }
    }

    fn orders(&self, list: &mut Orders) {
        let Some(column) = self.markers[self.mover().index()] else {
            return (1..=COLUMNS).for_each(|column| list.add(&Path::at(bottom(column))));
        };
        let stay = Path::at(bottom(column));
        list.add(&stay);
        for edge in [1, COLUMNS] {
            self.clone().add_slides(&stay, edge, list);
        }
    }

    fn play(&mut self, order: &Order, story: &mut Story) {
        let Some(path) = order.path() else { return };
        let side = self.mover();
        let start = path.start().column;
        let slides = path.steps().windows(2).flat_map(|leg| entered(leg[0].cell.column, leg[1].cell.column));
        let scores_before = self.score;
        story.tell(match self.markers[side.index()] {
            None => Deed::new(side, Verb::Place, "marker"),
            Some(_) if path.steps().len() == 1 => Deed::new(side, Verb::Stay, ""),
            Some(_) => Deed::new(side, Verb::Move, ""),
        });
        let mut from = start;
        let mut collected = Vec::new();
        for column in std::iter::once(start).chain(slides) {
            collected.extend(self.enter(column));
            story.show(self, || Action::Slide(side, vec![bottom(from), bottom(column)]));
            from = column;
        }
        if !collected.is_empty() {
            let names = collected.iter().map(|tile| tile.look(self.inverted).name);
            story.note(|| {
                format!("collects {}, now {}", names.collect::<Vec<_>>().join(" "), self.score[side.index()])
            });
        }
        if self.ending.is_none() {
            self.fall(story);
        }
        self.tell_gains(scores_before, story);
        self.turns += 1;
        self.ending = self.ending.or((self.turns == self.last_turn).then_some(EndCause::LastTurn));
        self.undealt = 1;
    }

    fn roll(&mut self, dice: &mut dyn Dice, story: &mut Story) {
        let level = self.level();
        let inverted = self.inverted;
        let may_end = self.turns >= TURNS_BEFORE_END_IS_DEALT;
        let undealt = std::mem::take(&mut self.undealt);
        for (row, tiles) in (1..).zip(&mut self.field[..undealt]) {
            tiles.fill_with(|| Some(Tile::deal(dice, level, inverted, may_end)));
            let names = tiles.iter().flatten().map(|tile| tile.look(inverted).name);
            story.note(|| {
                format!("row {} is dealt {}", Cell::row_name(row), names.collect::<Vec<_>>().join(" "))
            });
        }
    }

    fn explain(&self, order: &Order) -> String {
        let on_bottom_row =
            |path: &&Path| path.steps().iter().all(|step| step.cell.row == ROWS && !step.takes);
        let Some(path) = order.path().filter(on_bottom_row) else {
            return "your marker keeps to row E: name its cell to stay, or slide it with -".to_owned();
        };
        let Some(marker) = self.markers[self.mover().index()].map(bottom) else {
            return "your first turn only puts your marker on one cell of row E".to_owned();
        };
        match path.steps().iter().map(|step| step.cell.column).collect::<Vec<_>>()[..] {
            _ if path.start() != marker && path.end() == marker => {
                format!("a turn starts where your marker is, on {marker}")
            }
            _ if path.start() != marker => {
                format!("a turn starts where your marker is, as in {marker}-{}", path.end())
            }
            [from, to] | [from, to, _] | [_, from, to] if from == to => {
                format!("each slide must move. To stay, write {marker}")
            }
            [from, turn, to] if (from < turn) == (turn < to) => {
                format!(
                    "a middle cell is where you turn back. To slide straight on, write {marker}-{}",
                    path.end()
                )
            }
            [_, _, _, _, ..] => "your marker may turn back only once".to_owned(),
            _ if self.variant.stops_at_zero => {
                "the game ends on the way, at END, and a path may not go on past that cell".to_owned()
            }
            _ => {
                "the game ends on the way, at END or a score below 0, and a path may not go on past that cell"
                    .to_owned()
            }
        }
    }

    fn scene(&self) -> Scene {
        let mut scene = Scene::new(LAYOUT, &LEGEND);
        scene.controls = Controls::Slider;
        scene.pace = (self.players == 1).then(|| Pace {
            level: self.level(),
            has_begun: self.markers[0].is_some(),
            options: TIMED_OPTIONS,
        });
        scene.lay_ground(|cell| if cell.row == ROWS { Ground::Special } else { Ground::Plain });
        for (cell, tile) in LAYOUT.cells().zip(self.field.as_flattened()) {
            tile.inspect(|tile| scene.put(cell, tile.look(self.inverted)));
        }
        for (side, look) in MARKERS.iter().enumerate().take(self.players) {
            self.markers[side].inspect(|&column| scene.fix(bottom(column), look));
            let (name, amount) = (OFLAMERON.sides[side], self.score[side].into());
            let score = Score { name, amount, unit: "points".to_owned(), detail: String::new() };
            scene.score(look, format!("{name}: {amount} points"), score);
        }
        scene.panel(
            None,
            format!("level {}, {} of {} turns played", self.level(), self.turns, self.last_turn),
        );
        if self.inverted {
            scene.panel(None, "signs are inverted: -5 adds 5".to_owned());
        }
        scene
    }

    fn facts(&self) -> Vec<(&'static str, serde_json::Value)> {
        let markers = self.markers.map(|marker| marker.map(|column| bottom(column).to_string()));
        vec![
            ("score", by_side(&OFLAMERON, self.score.into_iter().take(self.players))),
            ("markers", by_side(&OFLAMERON, markers.into_iter().take(self.players))),
            ("level", self.level().into()),
        ]
    }

    fn ending(&self) -> String {
        let cause = match self.ending {
            Some(EndCause::EndCollected) => "END was collected",
            Some(EndCause::Negative) => "a score fell below 0",
            _ => "the last turn was played",
        };
        match self.score[..self.players] {
            [red, blue] => format!("{cause}, at {} to {}", red.max(blue), red.min(blue)),
            _ => format!("{cause}, with a score of {}", self.score[0]),
        }
    }

    fn tally(&self) -> Option<Tally> {
        Some(Tally::new("point", self.score).with_clear_lead(400))
    }

    fn advantage(&self) -> i32 {
        if self.variant.stops_at_zero {
            return self.score[0] - self.score[1];
        }
        // A score that cannot take a bomb is worth less than it says.
        let strength = |score: i32| score + score.min(250) + score.min(40);
        match self.ending {
            _ if self.players == 2 => strength(self.score[0]) - strength(self.score[1]),
            // Alone, ending early forgoes what the remaining turns would bring.
            Some(_) => strength(self.score[0]) - 30 * (self.last_turn - self.turns) as i32,
            None => strength(self.score[0]),
        }
    }
}
