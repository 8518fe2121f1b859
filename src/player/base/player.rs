//! One person on one machine. The other files add what they can do.

use std::time::Duration;

use super::error::PlayerError;
use super::storage::Storage;
use crate::game::Rules;

/// The clock and the randomness that the library lacks.
pub trait Environment {
    /// The time since 1970. It dates games and ends the bot's thinking, and never decides a game.
    fn now(&self) -> Duration;

    /// Fills `bytes` from a source that is fit for keys, or says why it cannot.
    fn fill_random(&self, bytes: &mut [u8]) -> Result<(), String>;
}

/// One person, on one machine.
#[derive(Debug)]
pub struct Player<S, E> {
    pub(crate) storage: S,
    pub(crate) environment: E,
    pub(crate) games: Vec<&'static Rules>,
}

impl<S: Storage, E: Environment> Player<S, E> {
    /// A player of these games, such as [`games::ALL`](crate::games::ALL). Nothing is read or written yet.
    pub fn new(storage: S, environment: E, games: &[&'static Rules]) -> Self {
        Self { storage, environment, games: games.to_vec() }
    }

    /// The games that this player knows.
    pub fn games(&self) -> &[&'static Rules] {
        &self.games
    }

    /// Where the keys and games are kept.
    pub fn storage(&self) -> &S {
        &self.storage
    }

    /// A seed for the dice of a new game.
    pub fn fresh_seed(&self) -> Result<[u8; 8], PlayerError> {
        self.random()
    }

    pub(crate) fn random<const N: usize>(&self) -> Result<[u8; N], PlayerError> {
        let mut bytes = [0; N];
        self.environment.fill_random(&mut bytes).map_err(PlayerError::NoRandomness)?;
        Ok(bytes)
    }

    /// In seconds since 1970.
    pub(crate) fn now(&self) -> u64 {
        self.environment.now().as_secs()
    }
}
