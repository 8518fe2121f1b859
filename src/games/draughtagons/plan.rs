//! How the bot judges a position.

use super::board::{cell_at, distance};
use super::{Draughtagons, Rank};
use crate::game::Side;
use crate::games::set_bits;

impl Draughtagons {
    /// Material, and the progress of each piece towards its next promotion.
    fn strength(&self, side: Side) -> i32 {
        let progress = |index| {
            let cell = cell_at(index);
            let down = i32::from(cell.row + cell.column) - 12;
            let ahead = if side == Side::First { -down } else { down };
            match self.rank(1 << index) {
                Rank::Man => 1000 + 6 * ahead,
                Rank::King => 1300 - 2 * ahead,
                Rank::Upgraded => 1500,
            }
        };
        let points = self.variant.points_to_win.map_or(0, |_| self.points[side.index()]);
        1000 * i32::from(points) + set_bits(self.pieces[side.index()]).map(progress).sum::<i32>()
    }

    pub(super) fn lead(&self) -> i32 {
        let lead = self.strength(Side::First) - self.strength(Side::Second);
        let [hunters, prey] = if lead > 0 { self.pieces } else { [self.pieces[1], self.pieces[0]] };
        // Captures are never compulsory, so a side that is ahead has to close in on the last pieces.
        let gap =
            |king| set_bits(prey).map(|index| distance(cell_at(king), cell_at(index))).min().unwrap_or(0);
        let gaps: i32 =
            if prey.count_ones() <= 6 { set_bits(hunters & self.kings).map(gap).sum() } else { 0 };
        lead - lead.signum() * 12 * gaps
    }
}
