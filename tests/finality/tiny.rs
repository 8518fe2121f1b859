//! The smallest game that can end in every way at any turn.

use pbm::game::{Chance, Game, Orders, Outcome, Phase, Rules, Setup, Side, Story};
use pbm::notation::Order;
use pbm::scene::{Layout, Scene};

/// `go` and `step` pass the turn. The other three end the game.
const MOVES: [&str; 5] = ["go", "step", "win", "even", "lose"];

pub static TINY: Rules = Rules::new("tiny", "Tiny", ["ann", "bob"], start);
/// It never rolls, but its dice are sealed, so it has no conditional moves.
pub static SEALED: Rules = Rules::new("sealed", "Sealed", ["ann", "bob"], start).with_chance(Chance::Later);
pub static GAMES: [&Rules; 2] = [&TINY, &SEALED];

#[derive(Clone)]
struct Tiny(Phase);

fn start(_: &Setup) -> Box<dyn Game> {
    Box::new(Tiny(Phase::Turn(Side::First)))
}

impl Game for Tiny {
    fn phase(&self) -> Phase {
        self.0
    }

    fn orders(&self, list: &mut Orders) {
        MOVES.into_iter().for_each(|word| list.add_word(word));
    }

    fn play(&mut self, order: &Order, _: &mut Story) {
        let Phase::Turn(mover) = self.0 else { return };
        self.0 = match order.to_string().as_str() {
            "win" => Phase::Over(Outcome::Won(mover)),
            "even" => Phase::Over(Outcome::Draw),
            "lose" => Phase::Over(Outcome::Won(mover.other())),
            _ => Phase::Turn(mover.other()),
        };
    }

    fn explain(&self, _: &Order) -> String {
        "there is no such move".to_owned()
    }

    fn scene(&self) -> Scene {
        Scene::new(Layout::Grid { rows: 1, columns: 1 }, &[])
    }

    fn ending(&self) -> String {
        "a move has ended it".to_owned()
    }

    fn advantage(&self) -> i32 {
        0
    }
}
