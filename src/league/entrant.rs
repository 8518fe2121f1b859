//! Whether a game with a pairing's seed is that pairing's game.

use super::roster::{Pairing, Roster};
use super::rulings::Rulings;
use crate::game::{Chance, Side};
use crate::log::{DiceKind, Mode, PublicKey};
use crate::player::GameSummary;
use crate::referee::Match;

/// The terms that a game was started on.
pub struct Entrant {
    pub seed: [u8; 8],
    game_field: String,
    mode: Mode,
    dice: DiceKind,
    creator_side: Side,
    /// The creator's key and the invited one.
    pub keys: [Option<PublicKey>; 2],
}

/// Why a game with a pairing's seed does not count.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Misfit {
    Options,
    Players,
    Sides,
    Dice,
    /// A ruling says that the pairing had started before this key came.
    LateKey,
}

impl From<&GameSummary> for Entrant {
    fn from(game: &GameSummary) -> Self {
        Self {
            seed: game.seed,
            game_field: game.game_field.clone(),
            mode: game.mode,
            dice: game.dice,
            creator_side: game.creator_side,
            keys: [game.players[game.creator_side.index()], game.invited],
        }
    }
}

impl From<&Match> for Entrant {
    fn from(game: &Match) -> Self {
        let header = &game.log().header;
        Self {
            seed: header.seed,
            game_field: header.game_field(),
            mode: header.mode,
            dice: header.dice,
            creator_side: header.creator_side,
            keys: [Some(header.creator), header.invited],
        }
    }
}

impl Entrant {
    pub fn check(&self, pairing: Pairing, roster: &Roster, rulings: &Rulings) -> Result<(), Misfit> {
        let [first, second] = pairing.members.map(Some);
        let holders = self.keys.map(|key| rulings.holder_of(key?));
        let plays_here = |side: usize| {
            rulings.keys_in(pairing, pairing.members[side]).any(|it| Some(it.key) == self.keys[side])
        };
        if self.mode != Mode::TwoPlayer || ![[first, second], [second, first]].contains(&holders) {
            Err(Misfit::Players)
        } else if self.game_field != roster.game_field {
            Err(Misfit::Options)
        } else if holders != [first, second] || self.creator_side != Side::First {
            Err(Misfit::Sides)
        } else if roster.rules.chance != Chance::None && self.dice != DiceKind::Sealed {
            Err(Misfit::Dice)
        } else if !(0..2).all(plays_here) {
            Err(Misfit::LateKey)
        } else {
            Ok(())
        }
    }

    pub fn has_newest_keys(&self, pairing: Pairing, rulings: &Rulings) -> bool {
        self.keys == rulings.newest_keys_in(pairing).map(|it| Some(it.key))
    }
}
