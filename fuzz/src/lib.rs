//! What the fuzz targets share.

use std::time::Duration;

use libfuzzer_sys::arbitrary::{self, Arbitrary};
use pbm::game::Side;
use pbm::log::{DiceKind, Mode, SecretKey};
use pbm::player::Environment;
use pbm::referee::{Invitation, Match};

/// Bytes that take the place of a stretch of others.
#[derive(Debug, Arbitrary)]
pub struct Splice {
    at: u16,
    removed: u8,
    inserted: Vec<u8>,
}

impl Splice {
    pub fn applied_to(&self, bytes: &[u8]) -> Vec<u8> {
        let (before, rest) = bytes.split_at(usize::from(self.at) % (bytes.len() + 1));
        [before, &self.inserted, rest.get(usize::from(self.removed)..).unwrap_or_default()].concat()
    }
}

/// A clock that stands still, and one byte for all randomness.
pub struct Fixed(pub u8);

impl Environment for Fixed {
    fn now(&self) -> Duration {
        Duration::ZERO
    }

    fn fill_random(&self, bytes: &mut [u8]) -> Result<(), String> {
        bytes.fill(self.0);
        Ok(())
    }
}

/// No message may steer a terminal.
pub fn assert_printable(message: &str) {
    assert!(!message.contains(|c: char| c.is_control() && c != '\n'), "{message:?}");
}

pub fn key(number: u8) -> SecretKey {
    SecretKey::from_bytes([number; 32])
}

/// A game on the terms that two bytes choose, if those are valid.
pub fn start([game, terms]: [u8; 2]) -> Option<(Match, Invitation)> {
    let rules = pbm::games::ALL[usize::from(game) % pbm::games::ALL.len()];
    let mut invitation = Invitation::new(rules, [game; 8]);
    invitation.mode = [Mode::TwoPlayer, Mode::Solo, Mode::Hotseat, Mode::Bot][usize::from(terms & 3)];
    invitation.dice = (terms & 4 != 0).then_some(DiceKind::Open);
    invitation.side = Side::BOTH[usize::from(terms >> 3 & 1)];
    for option in rules.options() {
        let value = option.choices()[usize::from(terms >> 4) % option.choices().len()];
        invitation.options.push((option.name().to_owned(), value.to_owned()));
    }
    Some((Match::start(&invitation, &key(1), [0; 16]).ok()?, invitation))
}

/// A text that verifies is one of its game's two spellings, and the other means the same.
pub fn check(text: &str) -> Option<Match> {
    let game = Match::verify(text).inspect_err(|error| assert!(error.to_string().len() < 1000)).ok()?;
    let spellings = [game.log().to_string(), game.packed()];
    assert!(spellings.iter().any(|spelling| spelling == text));
    for spelling in spellings {
        assert_eq!(Match::verify(&spelling).unwrap().view(None).state(), game.view(None).state());
    }
    pbm::render::text(&game.view(Some(&key(1))).scene());
    Some(game)
}
