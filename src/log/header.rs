use super::digest::{Hash, hash, or_empty};
use super::{PublicKey, Salt};
use crate::scene::Side;

/// Who plays.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// Two people, each with a key.
    TwoPlayer,
    /// One person, alone or against the rules.
    Solo,
    /// Two people at one machine, with one key.
    Hotseat,
    /// One person against the bot, with one key.
    Bot,
}

/// Where a game's chance comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DiceKind {
    /// The game has none.
    None,
    /// From the seed, so anyone can compute it ahead.
    Open,
    /// From secrets of both players, so neither can.
    Sealed,
}

impl Mode {
    pub(crate) fn name(self) -> &'static str {
        ["two-player", "solo", "hotseat", "bot"][self as usize]
    }
}

impl DiceKind {
    pub(crate) fn name(self) -> &'static str {
        ["none", "open", "sealed"][self as usize]
    }
}

/// All that the game's id covers.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Header {
    pub game: String,
    pub options: Vec<(String, String)>,
    pub seed: [u8; 8],
    pub mode: Mode,
    pub dice: DiceKind,
    pub creator_side: Side,
    pub creator: PublicKey,
    pub salt: Salt,
    pub invited: Option<PublicKey>,
}

pub fn game_field(game: &str, options: &[(String, String)]) -> String {
    options.iter().fold(game.to_owned(), |field, (name, value)| format!("{field},{name}:{value}"))
}

impl Header {
    /// The log's second field: the game and its options.
    pub fn game_field(&self) -> String {
        game_field(&self.game, &self.options)
    }

    pub fn id(&self) -> Hash {
        let kind = [self.mode as u8, self.dice as u8, self.creator_side as u8];
        let invited = or_empty(self.invited.as_ref().map(|key| &key.0));
        hash(
            "pbm1 id",
            &[b"pbm1", self.game_field().as_bytes(), &self.seed, &kind, &self.creator.0, &self.salt, invited],
        )
    }

    /// The sides that a person or the bot plays.
    pub fn played_sides(&self) -> &'static [Side] {
        &Side::BOTH[..if self.mode == Mode::Solo { 1 } else { 2 }]
    }

    pub(super) fn guest_opens(&self, opens_with_join: bool) -> bool {
        opens_with_join || self.creator_side == Side::Second
    }
}
