//! How the bot judges a position. A piece is worth 1,000.

use super::{BOARD, Windmills, windmill_cells};
use crate::game::Side;

/// The cells where one of these pieces would complete a line by stepping there.
fn windmill_cells_in_a_step(pieces: u64) -> u64 {
    // The cell that a piece leaves is no part of its line, which so lies across its way or straight ahead.
    let stepping_along = |way: u32, across: u32| {
        let pair_before = |n| pieces << n & pieces << (2 * n);
        let pair_after = |n| pieces >> n & pieces >> (2 * n);
        let line_across = pair_before(across) | pair_after(across) | (pieces << across & pieces >> across);
        (pieces << way & (line_across | pair_after(way))) | (pieces >> way & (line_across | pair_before(way)))
    };
    BOARD & (stepping_along(1, 8) | stepping_along(8, 1))
}

impl Windmills {
    pub(super) fn pieces_left(&self, side: Side) -> u32 {
        self.pieces[side.index()].count_ones() + u32::from(self.hands[side.index()])
    }

    /// How far the first side is ahead.
    pub(super) fn lead(&self) -> i32 {
        let strength = |side| self.material(side) + self.threats(side);
        strength(Side::First) - strength(Side::Second)
    }

    /// The same for a player who lines pieces up, and does not see what is about to become a windmill.
    pub(super) fn lead_in_material(&self) -> i32 {
        self.material(Side::First) - self.material(Side::Second)
    }

    fn material(&self, side: Side) -> i32 {
        let pieces = self.pieces[side.index()];
        let pairs = (pieces & pieces << 1).count_ones() + (pieces & pieces << 8).count_ones();
        // No one wins with a piece in hand, so one on the board is worth a little more.
        (1000 * self.pieces_left(side) + 30 * pieces.count_ones() + 40 * pairs) as i32
    }

    fn threats(&self, side: Side) -> i32 {
        let pieces = self.pieces[side.index()];
        let gaps_in_lines = windmill_cells(pieces) & self.empty();
        let can_place_one = self.variant.placing_makes_windmills && self.hands[side.index()] > 0;
        let threats =
            if can_place_one { gaps_in_lines } else { windmill_cells_in_a_step(pieces) & self.empty() };
        // The mover carries out a threat at once. The other side's first threat can be parried, but not a second.
        let worth_of_threats = match (side == self.mover, threats.count_ones()) {
            (_, 0) => 0,
            (true, _) => 700,
            (false, 1) => 150,
            (false, _) => 400,
        };
        worth_of_threats + 60 * gaps_in_lines.count_ones() as i32
    }

    /// Whether a side can never make a windmill again, or has one to spare against a whole army.
    pub(super) fn is_outnumbered(&self, side: Side) -> bool {
        let is_beaten =
            matches!((self.pieces_left(side), self.pieces_left(side.other())), (..=2, 4..) | (3, 8..));
        is_beaten && self.quiet_turns < 50
    }
}
