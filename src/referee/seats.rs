//! Who holds which seat, and whose entry comes next.

use super::{Match, Refusal};
use crate::game::Side;
use crate::log::{Mode, PublicKey, Seat};

/// Who sits at a game, which is all that it takes to tell a key's place in it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Seating {
    pub mode: Mode,
    pub creator_side: Side,
    pub creator: PublicKey,
    pub invited: Option<PublicKey>,
    /// Once they have signed.
    pub guest: Option<PublicKey>,
}

impl Seating {
    /// The seat that this key has signed for, or is invited to.
    pub fn seat_of(&self, key: PublicKey) -> Option<Seat> {
        if key == self.creator {
            Some(Seat::Creator)
        } else {
            (self.guest.or(self.invited) == Some(key)).then_some(Seat::Guest)
        }
    }

    /// Whether anyone may still take the other seat.
    pub fn has_open_seat(&self) -> bool {
        self.mode == Mode::TwoPlayer && self.invited.is_none() && self.guest.is_none()
    }

    /// The seat that someone with this key, or with none yet, holds or could still take.
    pub fn seat_for(&self, key: Option<PublicKey>) -> Option<Seat> {
        key.and_then(|key| self.seat_of(key)).or(self.has_open_seat().then_some(Seat::Guest))
    }

    pub fn side_for(&self, key: Option<PublicKey>) -> Option<Side> {
        self.seat_for(key).map(|seat| seat.side(self.creator_side))
    }

    /// The key that has signed for this side.
    pub fn key_playing(&self, side: Side) -> Option<PublicKey> {
        if self.seat_playing(side) == Seat::Creator { Some(self.creator) } else { self.guest }
    }

    fn seat_playing(&self, side: Side) -> Seat {
        Seat::playing(side, self.mode, self.creator_side)
    }

    /// Whether someone with this key, or with none yet, makes the entries of this side.
    pub fn plays(&self, key: Option<PublicKey>, side: Side) -> bool {
        self.seat_for(key) == Some(self.seat_playing(side))
    }

    /// Of a player's keys, the one that has a seat. Where two have, it is the one to move.
    pub fn choose_seated_key(&self, keys: &[PublicKey], to_move: Option<Side>) -> Option<PublicKey> {
        let seated = || keys.iter().copied().filter(|key| self.seat_of(*key).is_some());
        let mover = seated().find(|key| to_move.is_some_and(|side| self.plays(Some(*key), side)));
        mover.or(seated().next())
    }

    /// Whom this player's messages go to: the opponent, or the key that the other seat is kept for.
    pub(crate) fn correspondent_of(&self, me: Option<PublicKey>) -> Option<PublicKey> {
        match self.seat_for(me)? {
            Seat::Creator => self.guest.or(self.invited),
            Seat::Guest => Some(self.creator),
        }
    }

    /// The key that has signed for the other side, in a two-player game.
    pub fn opponent_of(&self, key: Option<PublicKey>) -> Option<PublicKey> {
        self.key_playing(self.side_for(key)?.other()).filter(|_| self.mode == Mode::TwoPlayer)
    }

    pub fn no_seat(&self) -> Refusal {
        Refusal::NotYourSeat(match (self.guest, self.invited) {
            (Some(_), _) => "two other people play it",
            (None, Some(_)) => "it invites someone else",
            (None, None) => "someone else plays it alone",
        })
    }
}

impl Match {
    pub(crate) fn seating(&self) -> Seating {
        let header = &self.log.header;
        Seating {
            mode: header.mode,
            creator_side: header.creator_side,
            creator: header.creator,
            invited: header.invited,
            guest: self.log.key_of(Seat::Guest),
        }
    }

    /// The seat that this key has signed for, or is invited to.
    pub(crate) fn seat_of(&self, key: PublicKey) -> Option<Seat> {
        self.seating().seat_of(key)
    }

    /// The side that someone with this key, or with none yet, plays or could still take.
    pub(crate) fn side_of(&self, key: Option<PublicKey>) -> Option<Side> {
        self.seating().side_for(key)
    }

    /// The side that makes the next entry, unless the game has ended.
    pub(crate) fn to_move(&self) -> Option<Side> {
        let (_, side) = self.replay.awaited(&self.log.header)?;
        self.resigners().next().is_none().then_some(side)
    }

    /// Whether someone with this key, or with none yet, makes the next entry.
    pub(crate) fn is_turn_of(&self, key: Option<PublicKey>) -> bool {
        self.to_move().is_some_and(|side| self.seating().plays(key, side))
    }

    /// Whether this key may make the next entry.
    pub(crate) fn may_enter(&self, key: PublicKey) -> Result<(), Refusal> {
        let Some(side) = self.to_move() else { return Err(Refusal::GameOver(self.view(None).status())) };
        let seating = self.seating();
        if seating.seat_for(Some(key)).is_none() {
            Err(seating.no_seat())
        } else if seating.plays(Some(key), side) {
            Ok(())
        } else {
            Err(Refusal::NotYourTurn(self.rules().side_name(side)))
        }
    }
}
