//! The two places at the table.

use super::{Link, Mode, PublicKey, Salt, Signature};
use crate::scene::Side;

/// One of the two places at the table. In the one-key modes the creator makes every entry.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Seat {
    Creator,
    Guest,
}

impl Seat {
    pub const BOTH: [Self; 2] = [Self::Creator, Self::Guest];

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    pub fn playing(side: Side, mode: Mode, creator_side: Side) -> Self {
        if mode == Mode::TwoPlayer && side != creator_side { Self::Guest } else { Self::Creator }
    }

    pub fn side(self, creator_side: Side) -> Side {
        if self == Self::Creator { creator_side } else { creator_side.other() }
    }
}

/// What the seal keeps of one seat.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Signer {
    pub key: PublicKey,
    /// A guest has none unless the dice are sealed.
    pub salt: Option<Salt>,
    /// The anchor, then each link revealed since. Empty unless the dice are sealed.
    pub links: Vec<Link>,
    pub signature: Signature,
}
