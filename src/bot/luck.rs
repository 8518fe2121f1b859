use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::game::Dice;

const WORDS: usize = 1024;
/// How far apart the made-up rolls start. One that draws more runs on into the next, which does no harm.
const WORDS_A_ROLL: usize = 16;

/// The bot's own randomness. ChaCha's output is fixed for good, so a seed gives the same turn on any machine.
pub(super) struct Luck {
    stream: ChaCha8Rng,
    /// Drawn once, because a search makes up far too many rolls to start a stream for each.
    words_for_rolls: [u32; WORDS],
}

impl Luck {
    /// Each turn has luck of its own, so one seed can serve a whole game.
    pub fn new(seed: u64, turn: usize) -> Self {
        let mut stream = ChaCha8Rng::seed_from_u64(seed);
        stream.set_stream(turn as u64);
        let words_for_rolls = std::array::from_fn(|_| stream.next_u32());
        Self { stream, words_for_rolls }
    }

    pub fn one_in(&mut self, cases: u32) -> bool {
        self.stream.next_u32().is_multiple_of(cases)
    }

    pub fn tie_break(&mut self) -> u32 {
        self.stream.next_u32()
    }

    /// One made-up roll. The same number gives the same roll, so that luck does not choose between rival orders.
    pub fn roll(&self, number: usize) -> impl Dice {
        let mut next = number * WORDS_A_ROLL;
        move |bound| {
            next += 1;
            self.words_for_rolls[next % WORDS] % bound
        }
    }
}
