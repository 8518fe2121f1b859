//! The two places at the table, and which of them makes each entry.

use super::{Link, Log, Mode, PublicKey, Salt, Signature};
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

impl Log {
    /// Who makes the entry with this index, counted from 0.
    pub(crate) fn seat_of(&self, index: usize) -> Seat {
        if self.header.mode == Mode::TwoPlayer && index.is_multiple_of(2) == self.guest_opens {
            Seat::Guest
        } else {
            Seat::Creator
        }
    }

    /// Who signed last.
    pub(crate) fn last_seat(&self) -> Seat {
        self.entries.len().checked_sub(1).map_or(Seat::Creator, |index| self.seat_of(index))
    }

    /// The index of a seat's newest entry.
    pub(crate) fn last_index_of(&self, seat: Seat) -> Option<usize> {
        (0..self.entries.len()).rfind(|&index| self.seat_of(index) == seat)
    }

    /// Whether a seat has made an entry after this one, counted from 1.
    pub(crate) fn has_entry_after(&self, seat: Seat, entry: usize) -> bool {
        self.last_index_of(seat).is_some_and(|index| index >= entry)
    }

    pub(crate) fn takes_seat(&self, index: usize) -> bool {
        index < 2 && self.seat_of(index) == Seat::Guest
    }

    pub(super) fn signer(&self, seat: Seat) -> Option<&Signer> {
        if seat == Seat::Creator { Some(&self.creator) } else { self.guest.as_ref() }
    }

    pub(super) fn signer_mut(&mut self, seat: Seat) -> &mut Signer {
        self.guest.as_mut().filter(|_| seat == Seat::Guest).unwrap_or(&mut self.creator)
    }

    /// The key of a seat that has signed.
    pub(crate) fn key_of(&self, seat: Seat) -> Option<PublicKey> {
        self.signer(seat).map(|signer| signer.key)
    }

    /// The key behind the entry with this index, counted from 0.
    pub(crate) fn author_of(&self, index: usize) -> Option<PublicKey> {
        self.key_of(self.seat_of(index))
    }

    pub(crate) fn seat_playing(&self, side: Side) -> Seat {
        Seat::playing(side, self.header.mode, self.header.creator_side)
    }

    pub(crate) fn side_of(&self, seat: Seat) -> Side {
        seat.side(self.header.creator_side)
    }
}
