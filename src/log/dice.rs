use rand_chacha::ChaCha20Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::digest::{Hash, Link, hash, number};
use crate::game::Dice;

/// The chance that follows one entry.
pub struct Stream(ChaCha20Rng);

impl Stream {
    /// `entry` counts from 1, and is 0 for a random start.
    pub fn open(seed: &[u8; 8], entry: usize) -> Self {
        Self(ChaCha20Rng::from_seed(hash("pbm1 open dice", &[seed, &number(entry)])))
    }

    pub fn sealed(seed: &[u8; 8], entry: usize, link: &Link, next_link: &Link) -> Self {
        Self(ChaCha20Rng::from_seed(hash("pbm1 sealed dice", &[seed, &number(entry), link, next_link])))
    }

    /// For trying out a line. It owes nothing to the real dice, and is no part of the format.
    pub fn made_up(seed: &Hash, entry: usize) -> Self {
        Self(ChaCha20Rng::from_seed(hash("pbm made-up dice", &[seed, &number(entry)])))
    }
}

impl Dice for Stream {
    fn below(&mut self, bound: u32) -> u32 {
        uniform(|| self.0.next_u32(), bound)
    }
}

/// Our own rejection sampling, so that no library upgrade can change an old game.
fn uniform(mut next_word: impl FnMut() -> u32, bound: u32) -> u32 {
    let fair_words = (1 << 32) / u64::from(bound) * u64::from(bound);
    loop {
        let word = next_word();
        if u64::from(word) < fair_words {
            return word % bound;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::uniform;

    #[test]
    fn words_past_the_last_whole_round_are_drawn_again() {
        let mut words = [u32::MAX, 4_294_967_292, 4_294_967_291].into_iter();
        assert_eq!(uniform(|| words.next().unwrap(), 6), 5);
        assert_eq!(words.next(), None);
        assert_eq!(uniform(|| u32::MAX, 4), 3);
    }
}
