//! What must hold for every game, as a suite that any game's tests can call.
//!
//! ```
//! pbm::conformance::check(&pbm::games::WINDMILLS2)?;
//! # Ok::<(), pbm::conformance::Violation>(())
//! ```

mod declaration;
mod logs;
mod random_player;
mod scenario;
mod turns;

use scenario::Scenario;

use crate::game::Rules;

/// A requirement that a game does not meet. The message names it, and the turns that lead there.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {requirement}")]
pub struct Violation {
    place: String,
    requirement: String,
}

// A test that unwraps the result should show the sentence.
impl std::fmt::Debug for Violation {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        std::fmt::Display::fmt(self, f)
    }
}

/// The error is the requirement that is not met, as a clause.
type Checked<T = ()> = Result<T, String>;

fn require(holds: bool, requirement: impl FnOnce() -> String) -> Checked {
    if holds { Ok(()) } else { Err(requirement()) }
}

/// Plays seeded random games with each choice of each option, and alone if the game allows it, and checks all that
/// pbm relies on. `docs/adding-a-game.md` lists the requirements.
///
/// # Panics
/// If the game's own code does.
pub fn check(rules: &'static Rules) -> Result<(), Violation> {
    declaration::check(rules)
        .map_err(|requirement| Violation { place: rules.name.to_owned(), requirement })?;
    for (seed, scenario) in (0..).zip(Scenario::all_of(rules)) {
        turns::check(&scenario, seed)?;
        logs::check(&scenario, seed)?;
    }
    Ok(())
}
