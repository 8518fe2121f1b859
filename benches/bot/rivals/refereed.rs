//! Games through the referee, for players that read the JSON state.

use pbm::game::{Outcome, Phase, Position, Rules, Side};
use pbm::log::{Mode, SecretKey};
use pbm::referee::{Invitation, Match};
use serde_json::Value;

/// A game under one key, with the open dice of its seed.
pub struct Refereed {
    game: Match,
    key: SecretKey,
    pub position: Position,
    /// As `--json` prints it.
    pub state: Value,
}

impl Refereed {
    pub fn new(rules: &'static Rules, options: &[(&str, &str)], mode: Mode, seed: u64) -> Self {
        let key = SecretKey::from_bytes([1; 32]);
        let mut invitation = Invitation::new(rules, seed.to_be_bytes());
        invitation.options = options.iter().map(|&(name, value)| (name.into(), value.into())).collect();
        invitation.mode = mode;
        let game = Match::start(&invitation, &key, [0; 16]).expect("the benchmark's options are valid");
        let position = game.view(None).position().clone();
        let state = game.view(None).state();
        Self { game, key, position, state }
    }

    /// The state that a turn would lead to.
    pub fn state_after(&self, turn: &str) -> Value {
        self.game.draft(&self.key, turn).unwrap_or_else(|refusal| panic!("{refusal}")).view().state()
    }

    pub fn play(&mut self, turn: &str) {
        let draft = self.game.draft(&self.key, turn).unwrap_or_else(|refusal| panic!("{refusal}"));
        let view = draft.view();
        self.position = view.position().clone();
        self.state = view.state();
        self.game = draft.sign([0; 16]);
    }

    /// Asks `player` for each turn until the game is over.
    pub fn play_out(&mut self, mut player: impl FnMut(&Self, Side) -> String) -> Outcome {
        loop {
            if let Some(outcome) = self.position.outcome() {
                return outcome;
            }
            let Phase::Turn(side) = self.position.phase() else {
                unreachable!("open dice are rolled at once")
            };
            let turn = player(self, side);
            self.play(&turn);
        }
    }
}
