//! How the bot judges a position. A man is worth 1,000 by the classic rules, and so is a point by the postal ones.

use super::board::{cell_at, distance};
use super::{Draughtagons, Rank};
use crate::game::Side;
use crate::games::set_bits;

/// In the race for points, what a piece is worth for being so many steps from its next promotion.
const WORTH_OF_NEARING_PROMOTION: [i32; 11] = [0, 600, 420, 290, 190, 120, 70, 40, 20, 10, 0];
/// A side that is ahead hunts the enemy once it has no more pieces than this.
const FEW_ENOUGH_TO_HUNT: u32 = 8;

/// By cell, what a piece is worth for nearing white's far edges. Black's is the same, read backwards.
static NEARING_PROMOTION: [i32; 121] = {
    let mut worth = [0; 121];
    let mut index = 0;
    while index < worth.len() {
        let (row, column) = (index / 11, index % 11);
        worth[index] = WORTH_OF_NEARING_PROMOTION[if row < column { row } else { column }];
        index += 1;
    }
    worth
};

/// What these pieces are worth for nearing the edges where a side's men are crowned.
fn promise(pieces: u128, side: Side) -> i32 {
    let seen_by_white = |index: u32| if side == Side::First { index } else { 120 - index };
    set_bits(pieces).map(|index| 100 + NEARING_PROMOTION[seen_by_white(index) as usize]).sum()
}

impl Draughtagons {
    /// How far the first side is ahead.
    pub(super) fn lead(&self) -> i32 {
        if self.variant.points_to_win.is_some() {
            return self.strength_in_the_race(Side::First) - self.strength_in_the_race(Side::Second);
        }
        let lead = self.material(Side::First) - self.material(Side::Second);
        match self.count(Side::First) - self.count(Side::Second) {
            0 => lead,
            1.. => lead + self.progress_of_the_hunt(Side::First),
            _ => lead - self.progress_of_the_hunt(Side::Second),
        }
    }

    /// Whether a side is outnumbered four to one, with no draw in sight. A race for points can always turn.
    pub(super) fn is_overrun(&self, side: Side) -> bool {
        let is_outnumbered = self.count(side.other()) >= 4 * self.count(side).max(2);
        is_outnumbered && self.variant.points_to_win.is_none() && self.quiet_turns < 50
    }

    fn count(&self, side: Side) -> i32 {
        self.pieces[side.index()].count_ones() as i32
    }

    fn strength_in_the_race(&self, side: Side) -> i32 {
        let pieces = self.pieces[side.index()];
        let men = promise(pieces & !self.kings, side);
        let kings = promise(pieces & self.kings & !self.upgraded, side.other());
        1000 * i32::from(self.points[side.index()]) + men + kings
    }

    /// A side's pieces, and the progress of each towards its next promotion.
    fn material(&self, side: Side) -> i32 {
        let worth = |index: u32| {
            let cell = cell_at(index);
            let down = i32::from(cell.row + cell.column) - 12;
            let ahead = if side == Side::First { -down } else { down };
            match self.rank(1 << index) {
                Rank::Man => 1000 + 6 * ahead,
                Rank::King => 1300 - 2 * ahead,
                Rank::Upgraded => 1500,
            }
        };
        set_bits(self.pieces[side.index()]).map(worth).sum()
    }

    /// No capture is compulsory, so the side with more pieces has to trade down, close in and leave no way out.
    fn progress_of_the_hunt(&self, hunter: Side) -> i32 {
        let quarry = hunter.other();
        let surplus = self.count(hunter) - self.count(quarry);
        let traded_down = 20000 * surplus / (self.count(hunter) + self.count(quarry));
        let prey = self.pieces[quarry.index()];
        if prey.count_ones() > FEW_ENOUGH_TO_HUNT {
            return traded_down;
        }
        let kings = self.pieces[hunter.index()] & self.kings;
        let gap =
            |king| set_bits(prey).map(|index| distance(cell_at(king), cell_at(index))).min().unwrap_or(0);
        let closeness: i32 = set_bits(kings).map(|king| 10 - gap(king)).sum();
        let ways_out = self.steps(quarry, prey).count_ones() as i32;
        traded_down + 20 * closeness - 30 * ways_out
    }
}
