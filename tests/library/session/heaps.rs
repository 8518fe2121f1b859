//! A game that the crate has never heard of. A turn takes one or two stones, or is the word `grow`, which each side
//! may say once. Whoever takes the last stone wins.

use pbm::game::{Game, Orders, Outcome, Phase, Rules, Setup, Side, Story};
use pbm::notation::{Cell, Order, Path};
use pbm::scene::{Action, Colour, Figure, Layout, Look, Scene};

pub static HEAPS: Rules = Rules::new("heaps", "Heaps", ["north", "south"], start);

const LAYOUT: Layout = Layout::Grid { rows: 2, columns: 4 };
static STONE: Look = Look::new("stone", "O", Figure::Disc, Colour::White);
static LEGEND: [&Look; 1] = [&STONE];

#[derive(Clone)]
struct Heaps {
    stones: Vec<Cell>,
    mover: Side,
    has_taken_one: bool,
    has_grown: [bool; 2],
}

fn start(_: &Setup) -> Box<dyn Game> {
    let stones = LAYOUT.cells().skip(1).collect();
    Box::new(Heaps { stones, mover: Side::First, has_taken_one: false, has_grown: [false; 2] })
}

impl Heaps {
    fn first_gap(&self) -> Option<Cell> {
        LAYOUT.cells().find(|cell| !self.stones.contains(cell))
    }
}

impl Game for Heaps {
    fn phase(&self) -> Phase {
        match (self.stones.is_empty(), self.has_taken_one) {
            (true, true) => Phase::Over(Outcome::Won(self.mover)),
            (true, false) => Phase::Over(Outcome::Won(self.mover.other())),
            (false, true) => Phase::MidTurn(self.mover),
            (false, false) => Phase::Turn(self.mover),
        }
    }

    fn orders(&self, list: &mut Orders) {
        self.stones.iter().for_each(|&stone| list.add(&Path::at(stone)));
        if !self.has_taken_one && !self.has_grown[self.mover.index()] && self.first_gap().is_some() {
            list.add_word("grow");
        }
    }

    fn play(&mut self, order: &Order, story: &mut Story) {
        let Some(path) = order.path() else {
            self.stones.extend(self.first_gap());
            self.has_grown[self.mover.index()] = true;
            return self.end_turn(story);
        };
        self.stones.retain(|&stone| stone != path.start());
        story.show(self, || Action::Remove(path.start()));
        if self.has_taken_one {
            self.end_turn(story);
        } else {
            self.has_taken_one = true;
        }
    }

    fn end_turn(&mut self, _: &mut Story) {
        self.has_taken_one = false;
        self.mover = self.mover.other();
    }

    fn explain(&self, _: &Order) -> String {
        "there is no stone there".to_owned()
    }

    fn describe(&self, _: &str) -> Option<String> {
        Some("adds a stone".to_owned())
    }

    fn scene(&self) -> Scene {
        let mut scene = Scene::new(LAYOUT, &LEGEND);
        self.stones.iter().for_each(|&stone| scene.put(stone, &STONE));
        scene
    }

    fn ending(&self) -> String {
        "the last stone is taken".to_owned()
    }

    fn advantage(&self) -> i32 {
        0
    }
}
