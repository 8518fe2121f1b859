//! Windmills in the Sky: three in a row, between two wandering knights.

mod plan;
#[cfg(test)]
mod tests;

use super::{by_side, set_bits};
use crate::game::{Chance, Deed, Dice, Game, Orders, Outcome, Phase, Rules, Setup, Side, Story, Tally, Verb};
use crate::notation::{Cell, Order, Path};
use crate::scene::{Action, Colour, Figure, Layout, Look, Scene, Score};

/// Windmills in the Sky.
pub static WINDMILLS: Rules = Rules::new("windmills", "Windmills in the Sky", ["sun", "moon"], start)
    .with_chance(Chance::Later)
    .with_manual(
        "Line up three to take a piece, while red knights get in the way.",
        include_str!("../../../docs/rules/windmills.md"),
    )
    .with_brief(
        "Place a piece from your hand, or move one a cell up, down or sideways. Three of yours in a row or \
         column are a windmill, which removes an enemy piece. The red knights wander at random. Once both \
         hands are empty, a side with two pieces or fewer loses.",
    )
    .with_postal(&WINDMILLS2);

/// Windmills in the Sky by the postal rules: only a move makes a windmill, and moon has more pieces.
pub static WINDMILLS2: Rules = Rules::new("windmills2", "Postal Windmills", ["sun", "moon"], start_postal)
    .with_chance(Chance::Later)
    .with_manual(
        "Move a piece into a line of three to take one of theirs.",
        include_str!("../../../docs/rules/windmills2.md"),
    )
    .with_brief(
        "Place a piece from your hand, or move one a cell up, down or sideways. Moving a piece into a row or \
         column of three removes an enemy piece, and placing one does not. The red knights wander at random. \
         Once both hands are empty, a side with two pieces or fewer loses.",
    )
    .with_classic(&WINDMILLS);

/// What the classic and the postal rules differ in.
#[derive(Clone, Copy)]
struct Variant {
    starting_hands: [u8; 2],
    placing_makes_windmills: bool,
}

const CLASSIC: Variant = Variant { starting_hands: [10, 10], placing_makes_windmills: true };
const POSTAL: Variant = Variant { starting_hands: [12, 14], placing_makes_windmills: false };

const LAYOUT: Layout = Layout::Grid { rows: 5, columns: 6 };
/// A cell is bit `8 * row + column`. The unused bits round the board keep lines from wrapping.
const BOARD: u64 = 0x7e7e_7e7e_7e00;
const QUIET_TURNS_TO_DRAW: u8 = 100;

static LOOKS: [&Look; 3] = [
    &Look::new("sun", "S", Figure::Sun, Colour::Gold).of(Side::First),
    &Look::new("moon", "M", Figure::Moon, Colour::Silver).of(Side::Second),
    &Look::new("knight", "K", Figure::Knight, Colour::Red).meaning("red knight (no one's)"),
];

#[inline]
fn bit(cell: Cell) -> u64 {
    if LAYOUT.contains(cell) { 1 << (8 * cell.row + cell.column) } else { 0 }
}

#[inline]
fn cells(bits: u64) -> impl Iterator<Item = Cell> {
    set_bits(bits.into()).map(|index| Cell::new(index as u8 / 8, index as u8 % 8))
}

fn beside(bits: u64) -> u64 {
    BOARD & (bits >> 8 | bits >> 1 | bits << 1 | bits << 8)
}

/// The cells where one more piece would stand in a line of three or more with these.
fn windmill_cells(pieces: u64) -> u64 {
    let along = |n| {
        (pieces << n & pieces << (2 * n)) | (pieces << n & pieces >> n) | (pieces >> n & pieces >> (2 * n))
    };
    BOARD & (along(1) | along(8))
}

#[derive(Clone)]
struct Windmills {
    variant: Variant,
    pieces: [u64; 2],
    knights: u64,
    hands: [u8; 2],
    mover: Side,
    knights_due: bool,
    quiet_turns: u8,
    outcome: Option<Outcome>,
}

fn start(_: &Setup) -> Box<dyn Game> {
    Box::new(Windmills::new(CLASSIC))
}

fn start_postal(_: &Setup) -> Box<dyn Game> {
    Box::new(Windmills::new(POSTAL))
}

impl Windmills {
    fn new(variant: Variant) -> Self {
        Self {
            variant,
            pieces: [0; 2],
            knights: bit(Cell::new(3, 3)) | bit(Cell::new(3, 4)),
            hands: variant.starting_hands,
            mover: Side::First,
            knights_due: false,
            quiet_turns: 0,
            outcome: None,
        }
    }

    fn own(&self) -> u64 {
        self.pieces[self.mover.index()]
    }

    fn enemies(&self) -> u64 {
        self.pieces[self.mover.other().index()]
    }

    fn empty(&self) -> u64 {
        BOARD & !(self.pieces[0] | self.pieces[1] | self.knights)
    }

    /// Whether the piece that `path` has placed or moved must now remove an enemy.
    fn must_remove(&self, path: &Path) -> bool {
        let (from, to) = (path.start(), path.stand());
        let completes_line = windmill_cells(self.own() & !bit(from)) & bit(to) != 0;
        completes_line && self.enemies() != 0 && (from != to || self.variant.placing_makes_windmills)
    }

    #[inline]
    fn add_with_removals(&self, path: &Path, list: &mut Orders) {
        if !self.must_remove(path) {
            list.add(path);
        } else if list.wants(path) {
            cells(self.enemies()).for_each(|enemy| list.add(&path.taking(enemy)));
        }
    }

    fn occupant(&self, cell: Cell) -> &'static str {
        let sets = [self.pieces[0], self.pieces[1], self.knights];
        sets.iter()
            .position(|set| set & bit(cell) != 0)
            .map_or("nothing", |index| ["a sun", "a moon", "a knight"][index])
    }
}

impl Game for Windmills {
    fn phase(&self) -> Phase {
        match self.outcome {
            Some(outcome) => Phase::Over(outcome),
            None if self.knights_due => Phase::Dice,
            None => Phase::Turn(self.mover),
        }
    }

    fn orders(&self, list: &mut Orders) {
        let empty = self.empty();
        let wanted = list.only_from().map_or(BOARD, bit);
        let placements = if self.hands[self.mover.index()] > 0 { empty } else { 0 };
        for cell in cells(placements & wanted) {
            self.add_with_removals(&Path::at(cell), list);
        }
        for from in cells(self.own() & wanted) {
            for to in cells(beside(bit(from)) & empty & list.only_at(1).map_or(BOARD, bit)) {
                self.add_with_removals(&Path::at(from).to(to), list);
            }
        }
        if placements | (beside(self.own()) & empty) == 0 {
            list.add_word("pass");
        }
    }

    fn play(&mut self, order: &Order, story: &mut Story) {
        let (own, other) = (self.mover.index(), self.mover.other().index());
        self.quiet_turns += 1;
        if let Some(path) = order.path() {
            let (from, to) = (path.start(), path.stand());
            self.pieces[own] = self.pieces[own] & !bit(from) | bit(to);
            if from == to {
                self.hands[own] -= 1;
                self.quiet_turns = 0;
            }
            story.show(self, || if from == to { Action::Appear(to) } else { Action::Step(vec![from, to]) });
            story.tell(Deed::new(self.mover, if from == to { Verb::Place } else { Verb::Move }, "piece"));
            if let Some(enemy) = path.target() {
                self.pieces[other] &= !bit(enemy);
                self.quiet_turns = 0;
                story.note(|| format!("a windmill takes {enemy}"));
                story.tell(Deed::new(self.mover, Verb::Take, "piece"));
                story.show(self, || Action::Remove(enemy));
            }
        }
        let loser = Side::BOTH
            .into_iter()
            .find(|side| self.hands == [0, 0] && self.pieces[side.index()].count_ones() <= 2);
        self.outcome = match loser {
            Some(side) => Some(Outcome::Won(side.other())),
            None => (self.quiet_turns == QUIET_TURNS_TO_DRAW).then_some(Outcome::Draw),
        };
        self.knights_due = self.mover == Side::Second;
        self.mover = self.mover.other();
    }

    fn roll(&mut self, dice: &mut dyn Dice, story: &mut Story) {
        self.knights_due = false;
        for from in cells(self.knights) {
            let ways = beside(bit(from)) & self.empty();
            let way = (ways != 0).then(|| dice.below(ways.count_ones()) as usize);
            let Some(to) = way.and_then(|way| cells(ways).nth(way)) else {
                story.note(|| format!("knight {from} stays"));
                continue;
            };
            self.knights ^= bit(from) | bit(to);
            story.note(|| format!("knight {from}-{to}"));
            story.show(self, || Action::Jump(vec![from, to]));
        }
    }

    fn explain(&self, order: &Order) -> String {
        let Some(path) = order.path() else {
            return match order.to_string().as_str() {
                "pass" => "you may pass only when nothing else is legal",
                _ => "a turn places a piece (B2) or moves one (B2-B3)",
            }
            .to_owned();
        };
        let (from, to) = (path.start(), path.stand());
        let cells_named = path.steps().len() - usize::from(path.target().is_some());
        let is_move = cells_named > 1;
        match path.target() {
            _ if cells_named > 2 || path.steps()[..cells_named].iter().any(|step| step.takes) => {
                "a turn places or moves one piece by one cell, and removes at most one".to_owned()
            }
            _ if is_move && self.own() & bit(from) == 0 => {
                format!("{from} holds {}, and you move only your own pieces", self.occupant(from))
            }
            _ if is_move && from.steps_to(to) != 1 => {
                "a piece moves one cell up, down, left or right".to_owned()
            }
            _ if self.empty() & bit(to) == 0 => {
                format!("{to} holds {}, and a piece needs an empty cell", self.occupant(to))
            }
            _ if !is_move && self.hands[self.mover.index()] == 0 => {
                "your hand is empty, so you must move a piece".to_owned()
            }
            None => {
                let example = cells(self.enemies()).next().map_or(*path, |enemy| path.taking(enemy));
                format!("that makes a windmill, so you must also remove an opposing piece, as in {example}")
            }
            Some(_) if self.enemies() == 0 => "there is no opposing piece on the board to remove".to_owned(),
            Some(_) if !is_move && !self.variant.placing_makes_windmills => {
                "placing a piece removes nothing: only a line of three made by moving does".to_owned()
            }
            Some(_) if !self.must_remove(path) => {
                "you remove a piece only when yours completes a line of three".to_owned()
            }
            Some(target) => {
                format!("{target} holds {}, and a windmill removes an opposing piece", self.occupant(target))
            }
        }
    }

    fn scene(&self) -> Scene {
        let mut scene = Scene::new(LAYOUT, &LOOKS);
        for (set, look) in [self.pieces[0], self.pieces[1], self.knights].into_iter().zip(LOOKS) {
            cells(set).for_each(|cell| scene.put(cell, look));
        }
        for side in Side::BOTH.map(Side::index) {
            let name = WINDMILLS.sides[side];
            let hand = self.hands[side];
            let placed = self.pieces[side].count_ones();
            let detail = format!("{hand} in hand");
            let text = format!("{name}: {detail}, {placed} on the board");
            let unit = "on the board".to_owned();
            scene.score(LOOKS[side], text, Score { name, amount: placed.into(), unit, detail });
        }
        scene
    }

    fn facts(&self) -> Vec<(&'static str, serde_json::Value)> {
        vec![("hand", by_side(&WINDMILLS, self.hands))]
    }

    fn ending(&self) -> String {
        match self.outcome {
            Some(Outcome::Won(side)) => {
                format!("{} has two pieces or fewer", WINDMILLS.side_name(side.other()))
            }
            _ => "100 turns passed with no placement and no removal".to_owned(),
        }
    }

    fn tally(&self) -> Option<Tally> {
        Some(Tally::new("piece", Side::BOTH.map(|side| self.pieces_left(side) as i32)))
    }

    fn advantage(&self) -> i32 {
        self.lead()
    }

    fn shortsighted_advantage(&self, turns_foreseen: u32) -> i32 {
        if turns_foreseen == 0 { self.lead_in_material() } else { self.lead() }
    }

    fn is_hopeless(&self, side: Side) -> bool {
        self.is_outnumbered(side)
    }
}
