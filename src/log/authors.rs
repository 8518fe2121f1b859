//! Which seat makes each entry.

use super::seat::Signer;
use super::{Log, Mode, PublicKey, Seat};
use crate::scene::Side;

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
