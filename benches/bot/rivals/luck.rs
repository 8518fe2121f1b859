//! Seeded choices for the simple players.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// A player's own randomness.
pub struct Luck(ChaCha8Rng);

impl Luck {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    /// The item with the highest score, ties at random.
    pub fn best<T, S: Ord>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut score: impl FnMut(&T) -> S,
    ) -> Option<T> {
        items
            .into_iter()
            .map(|item| ((score(&item), self.0.next_u32()), item))
            .max_by(|a, b| a.0.cmp(&b.0))
            .map(|(_, item)| item)
    }

    pub fn any<T>(&mut self, items: impl IntoIterator<Item = T>) -> Option<T> {
        self.best(items, |_| 0)
    }
}
