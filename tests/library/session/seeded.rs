//! A world in which no time passes, and chance is the same on every run.

use std::cell::RefCell;
use std::time::Duration;

use pbm::player::Environment;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

pub struct Seeded(RefCell<ChaCha8Rng>);

impl Seeded {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed).into())
    }
}

impl Environment for Seeded {
    fn now(&self) -> Duration {
        Duration::ZERO
    }

    fn fill_random(&self, bytes: &mut [u8]) -> Result<(), String> {
        self.0.borrow_mut().fill_bytes(bytes);
        Ok(())
    }
}
