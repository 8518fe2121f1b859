//! Games that stem from others: a rematch, and a new game for someone who answered an invitation too late.
//!
//! The seed of either starts with four bytes of the earlier game's id. That is how the other player's pbm knows it.

use crate::game::Side;
use crate::log::{Log, Mode, PublicKey, Seat};
use crate::player::base::error::PlayerError;
use crate::referee::{Invitation, Match};

pub const MARK_BYTES: usize = 4;

/// Why a game was started. Each has other bytes of the id for its mark.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Rematch,
    SecondAnswer,
}

impl Origin {
    pub fn seed_after(self, earlier: &Log, mut seed: [u8; 8]) -> [u8; 8] {
        seed[..MARK_BYTES].copy_from_slice(&earlier.id_bytes()[self as usize * MARK_BYTES..][..MARK_BYTES]);
        seed
    }

    pub fn links(self, earlier_id: &str, seed: &[u8; 8]) -> bool {
        let mark = earlier_id.get(2 * MARK_BYTES * self as usize..);
        mark.is_some_and(|mark| mark.starts_with(&hex::encode(&seed[..MARK_BYTES])))
    }
}

/// The terms of `game` once more, for its player of `side`.
pub fn same_terms(game: &Match, side: Side, invited: Option<PublicKey>, seed: [u8; 8]) -> Invitation {
    let header = &game.log().header;
    let mut invitation = Invitation::new(game.rules(), seed);
    invitation.options = header.options.clone();
    invitation.mode = header.mode;
    invitation.dice = Some(header.dice);
    invitation.side = side;
    invitation.invited = invited;
    invitation
}

/// The terms on which the holder of `seat` can start a rematch, or else why they cannot.
pub fn rematch_terms(game: &Match, seat: Seat, seed: [u8; 8]) -> Result<Invitation, PlayerError> {
    let log = game.log();
    let seed = Origin::Rematch.seed_after(log, seed);
    let side = log.side_of(seat);
    match log.header.mode {
        Mode::Solo | Mode::Hotseat => Ok(same_terms(game, Side::First, None, seed)),
        Mode::Bot => Ok(same_terms(game, side.other(), None, seed)),
        Mode::TwoPlayer => {
            let seats = log.key_of(seat).and(log.key_of(seat.other()));
            let opponent = seats.ok_or(PlayerError::SeatOpen { id: log.short_id() })?;
            let invitation = same_terms(game, side.other(), Some(opponent), seed);
            // The terms were good with the sides as they were.
            invitation.check().map_err(|_| PlayerError::TheirRematch { opponent })?;
            Ok(invitation)
        }
    }
}
