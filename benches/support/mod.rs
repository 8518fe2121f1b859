//! What the benchmarks of play share: a table to play at, seeded luck, and simple Homebase players.

pub mod army;

use pbm::game::{Outcome, Position, Rules, Side};
use pbm::log::{Mode, SecretKey};
use pbm::referee::{Invitation, Match};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde_json::Value;

/// A game under one key, with the open dice of its seed.
pub struct Table {
    game: Match,
    key: SecretKey,
    pub position: Position,
    /// As `--json` prints it.
    pub state: Value,
}

impl Table {
    pub fn new(rules: &'static Rules, options: &[(&str, &str)], mode: Mode, seed: u64) -> Self {
        let key = SecretKey::from_bytes([1; 32]);
        let mut invitation = Invitation::new(rules, seed.to_be_bytes());
        invitation.options = options.iter().map(|&(name, value)| (name.into(), value.into())).collect();
        invitation.mode = mode;
        let game = Match::start(&invitation, &key, [0; 16]).expect("the benchmark's options are valid");
        let (position, state) = (game.view(None).position().clone(), game.view(None).state());
        Self { game, key, position, state }
    }

    /// The state that a turn would lead to.
    #[allow(dead_code, reason = "only the bot's benchmark looks ahead")]
    pub fn state_after(&self, turn: &str) -> Value {
        self.game.draft(&self.key, turn).unwrap_or_else(|refusal| panic!("{refusal}")).view().state()
    }

    /// Asks `player` for each turn until the game is over.
    pub fn play_out(&mut self, mut player: impl FnMut(&Self, Side) -> String) -> Outcome {
        loop {
            if let Some(outcome) = self.position.outcome() {
                return outcome;
            }
            let pbm::game::Phase::Turn(side) = self.position.phase() else {
                unreachable!("open dice are rolled at once")
            };
            let turn = player(self, side);
            let draft = self.game.draft(&self.key, &turn).unwrap_or_else(|refusal| panic!("{refusal}"));
            let view = draft.view();
            (self.position, self.state) = (view.position().clone(), view.state());
            self.game = draft.sign([0; 16]);
        }
    }
}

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

/// The command line, without the `--bench` that cargo adds.
pub fn arguments() -> Vec<String> {
    std::env::args().skip(1).filter(|argument| argument != "--bench").collect()
}
