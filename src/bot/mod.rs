//! One player for every game: a search over dice that it samples for itself, at three levels.
//!
//! A [`Position`] holds no seed and no link, so the bot cannot see the real dice.
//!
//! ```
//! use pbm::bot::{self, Level, Role};
//! use pbm::game::Position;
//!
//! let mut position = Position::new(&pbm::games::DRAUGHTAGONS, &[], false)?;
//! let turn = bot::choose(&position, 1, |nodes| nodes >= 2_000).unwrap();
//! position.play(&turn.to_string())?;
//! let reply = bot::choose_as(&position, Level::Easy, Role::Opponent, 1, |nodes| nodes >= 2_000).unwrap();
//! position.play(&reply.to_string())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod compose;
mod level;
mod luck;
mod search;
mod weigh;

pub use level::{Level, UnknownLevel};
use luck::Luck;
pub(crate) use search::WIN;
use search::{Decision, Search};
pub(crate) use weigh::{Chooser, Forecast, Weighing};

use crate::game::{Phase, Position};
use crate::notation::{Entry, Turn};

/// A draw is accepted when the bot stands this badly: about two pieces or two points down.
const WORSE_THAN_A_DRAW: i32 = -2000;

/// Whose game the bot plays.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Its own, so it resigns one that is lost beyond doubt.
    Opponent,
    /// A person's, which is never its to resign.
    Adviser,
}

/// The turn that the bot would advise at full strength, or `None` if the position waits for no turn.
///
/// `is_spent` is given the number of positions looked at so far, and ends the search by returning true. It may
/// as well read a clock. The same position, seed and number of positions give the same turn.
pub fn choose(position: &Position, seed: u64, is_spent: impl FnMut(u64) -> bool) -> Option<Turn> {
    choose_as(position, Level::Hard, Role::Adviser, seed, is_spent)
}

/// As [`choose`], at a level and in a role. A lower level may stop before `is_spent` tells it to.
pub fn choose_as(
    position: &Position,
    level: Level,
    role: Role,
    seed: u64,
    mut is_spent: impl FnMut(u64) -> bool,
) -> Option<Turn> {
    let Phase::Turn(side) = position.phase() else { return None };
    let game = position.game();
    let luck = Luck::new(seed, position.turns());
    let Decision { orders, value, loses_for_certain } =
        Search::new(side, level, luck, &mut is_spent).choose(game)?;
    let is_lost = loses_for_certain || (value <= WORSE_THAN_A_DRAW && game.is_hopeless(side));
    let may_resign = role == Role::Opponent && !position.setup().is_solo();
    Some(if position.draw_offered() && value <= WORSE_THAN_A_DRAW {
        Entry::Accept.into_turn()
    } else if is_lost && may_resign {
        Entry::Resign.into_turn()
    } else {
        Turn { orders, offer: false }
    })
}
