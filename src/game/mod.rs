//! What a game must supply, and [`Position`], which adds the rules that all games share.
//!
//! ```
//! use pbm::game::{Phase, Position, Side};
//!
//! let mut position = Position::new(&pbm::games::DRAUGHTAGONS, &[("men", "9")], false)?;
//! position.play("I9-H8")?;
//! assert_eq!(position.phase(), Phase::Turn(Side::Second));
//! assert!(position.play("C3-E5").unwrap_err().to_string().contains("a man steps one cell"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod deed;
mod orders;
mod position;
mod rules;
mod story;
mod tally;

pub(crate) use deed::{Deed, Verb};
pub(crate) use orders::Choices;
pub use orders::Orders;
pub use position::{IllegalMove, Position};
pub use rules::{Chance, OptionSpec, Rules, Setup, SetupError, Solo};
pub use story::Story;
pub use tally::Tally;

use crate::notation::{Cell, Order};
use crate::scene::Scene;
pub use crate::scene::Side;

/// What a game waits for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    /// The first order of this side's turn.
    Turn(Side),
    /// A further order from this side, or the end of its turn.
    MidTurn(Side),
    /// A roll.
    Dice,
    /// Nothing.
    Over(Outcome),
}

/// How a game ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    /// This side won.
    Won(Side),
    /// Neither did.
    Draw,
    /// A game with no opponent ended, and its score is its result.
    Finished,
}

/// A source of chance. The referee supplies verified rolls, the bot samples them and a test scripts them.
pub trait Dice {
    /// A uniform number from 0 to `bound - 1`. `bound` is at least 1.
    fn below(&mut self, bound: u32) -> u32;
}

impl<F: FnMut(u32) -> u32> Dice for F {
    fn below(&mut self, bound: u32) -> u32 {
        self(bound)
    }
}

/// The rules of one game, with its present position. Implement it on a type that is `Clone`.
pub trait Game: CloneGame + Send + Sync {
    /// What comes next.
    fn phase(&self) -> Phase;

    /// Adds each legal order to `list`, once and in any order. This alone decides what is legal.
    fn orders(&self, list: &mut Orders);

    /// Carries out a legal order.
    fn play(&mut self, order: &Order, story: &mut Story);

    /// Ends a turn in [`Phase::MidTurn`].
    fn end_turn(&mut self, _story: &mut Story) {}

    /// Takes the roll that [`Phase::Dice`] asks for.
    fn roll(&mut self, _dice: &mut dyn Dice, _story: &mut Story) {}

    /// Names the rule that a refused order breaks, as a clause: "a man steps one cell". Its cells are all on
    /// the board. The caller adds what the piece can do instead.
    fn explain(&self, order: &Order) -> String;

    /// The order that a typed abbreviation stands for.
    fn shorthand(&self, _word: &str) -> Option<Order> {
        None
    }

    /// An order as people say it, where its cells would tell them little: "ring B clockwise". Typed, these words
    /// must stand for the order, through [`shorthand`](Self::shorthand). They may not depend on the position.
    fn in_words(&self, _order: &Order) -> Option<String> {
        None
    }

    /// What a legal word does, for a list to choose from: "movement 6, combat 2, ready in 2 turns".
    fn describe(&self, _word: &str) -> Option<String> {
        None
    }

    /// The chance, in per cent, that a legal order succeeds, if dice decide it.
    fn odds(&self, _order: &Order) -> Option<u8> {
        None
    }

    /// For a piece that spends movement as it goes: each cell that it can reach or cross, its own included, with
    /// the movement that it has left there.
    fn reach(&self, _piece: Cell) -> Vec<(Cell, u8)> {
        Vec::new()
    }

    /// What there is to see. The pieces are also the state's `board`.
    fn scene(&self) -> Scene;

    /// The game's own keys in the state, such as a score.
    fn facts(&self) -> Vec<(&'static str, serde_json::Value)> {
        Vec::new()
    }

    /// Why the game is over, as a clause: "black has no piece left".
    fn ending(&self) -> String;

    /// How well the first side stands, for the bot: 0 is even, and a million is a sure win.
    fn advantage(&self) -> i32;

    /// The advantage as it looks to a player who foresees only so many turns, for the bot's lower levels. It
    /// differs only in a game whose [`advantage`](Self::advantage) looks ahead by itself.
    fn shortsighted_advantage(&self, _turns_foreseen: u32) -> i32 {
        self.advantage()
    }

    /// The points or pieces that a review speaks of. With `None` it speaks only of a stronger position.
    fn tally(&self) -> Option<Tally> {
        None
    }

    /// A whole turn for the bot, in a game that no search sees far enough into. `turns_foreseen` is the limit of the
    /// bot's level, if it has one, and `luck` is for ties. With `None` the bot searches.
    fn planned_turn(&self, _turns_foreseen: Option<u32>, _luck: &mut dyn Dice) -> Option<Vec<Order>> {
        None
    }

    /// In [`Phase::Dice`], for a roll that can end in only two ways: the chance of the first in per cent, and the
    /// game after each. The bot then weighs both, where it would otherwise make up a roll. It counts an advantage of
    /// 5,000 as a sure win when it does, so such a game keeps its [`advantage`](Self::advantage) within that.
    fn both_outcomes(&self) -> Option<(u8, [Box<dyn Game>; 2])> {
        None
    }

    /// Whether an exchange is under way, such as a compulsory capture. The bot plays it out before it judges.
    fn is_mid_exchange(&self) -> bool {
        false
    }

    /// Whether a side is too far behind for luck or a blunder to save it, so that the bot resigns.
    fn is_hopeless(&self, _side: Side) -> bool {
        false
    }
}

/// Lets a boxed [`Game`] be cloned. Every `Game` that is `Clone` has it.
pub trait CloneGame {
    /// A boxed copy.
    fn boxed(&self) -> Box<dyn Game>;
}

impl<G: Game + Clone + 'static> CloneGame for G {
    fn boxed(&self) -> Box<dyn Game> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn Game> {
    fn clone(&self) -> Self {
        self.as_ref().boxed()
    }
}

/// The outcome of a game that the higher score wins.
pub(crate) fn higher_wins<T: Ord>([first, second]: [T; 2]) -> Outcome {
    match first.cmp(&second) {
        std::cmp::Ordering::Greater => Outcome::Won(Side::First),
        std::cmp::Ordering::Less => Outcome::Won(Side::Second),
        std::cmp::Ordering::Equal => Outcome::Draw,
    }
}
