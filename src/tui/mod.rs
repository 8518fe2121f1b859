//! The full-screen board. It knows no game by name: a scene's layout picks the drawing, and its controls pick
//! the keys.

mod app;
mod board;
mod canvas;
mod column;
mod command;
mod hand;
mod lettering;
mod menu;
mod page;
mod palette;
mod plan;
mod setup;
mod table;
mod terminal;
#[cfg(test)]
mod tests;
mod timer;

use crate::game::Rules;
use crate::log::SecretKey;
use crate::referee::{Invitation, Match};

/// Keys and storage, which the board itself never touches.
pub(crate) trait Host {
    /// The key that plays this game here (made on first use).
    fn key(&mut self, game: &Match) -> anyhow::Result<SecretKey>;
    /// The stored games that wait for this player, each with a one-line label.
    fn waiting(&mut self) -> anyhow::Result<Vec<(String, Match)>>;
    /// Starts, signs and stores a game, with a fresh seed in place of the invitation's. If the bot moves first,
    /// its turn is in it.
    fn start(&mut self, invitation: Invitation) -> anyhow::Result<Match>;
    /// Compares a game with the store and stores it. Call before showing it. Returns warnings to show.
    fn open(&mut self, game: &Match) -> anyhow::Result<Vec<String>>;
    /// Signs and stores an entry (a turn, resign, accept, join or reveal). In a bot game the bot's reply is in
    /// the result (about half a second).
    fn submit(&mut self, game: &Match, entry: &str) -> anyhow::Result<Match>;
}

/// The first screen.
pub(crate) enum Opening {
    Menu,
    Setup(&'static Rules),
    Game(Box<Match>),
    Timed(Box<Match>),
}

/// Returns once the terminal is restored. The host remembers what was signed, and prints those logs afterwards.
pub(crate) fn run(host: &mut dyn Host, opening: Opening) -> anyhow::Result<()> {
    terminal::run(host, opening)
}
