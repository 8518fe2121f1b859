//! One scale for every game, on which a piece counts for much in a close game and for little in a decided one.

use crate::game::{Position, Side, Tally};

/// The prospects of a side that has won. Those of an even game are 0.
pub const SURE: i32 = 1000;
/// A turn that gives away this much is a mistake. In an even game that is about a third of a piece.
pub const MISTAKE: i32 = 180;

fn clear_lead(position: &Position) -> i32 {
    position.game().tally().map_or(Tally::USUAL_CLEAR_LEAD, |tally| tally.clear_lead)
}

/// Whether the bot, at a glance, takes either side to be clearly ahead.
pub fn is_clear_lead(position: &Position) -> bool {
    position.game().advantage().abs() >= clear_lead(position)
}

/// The prospects that go with one of the bot's values. Whole numbers keep them the same on any machine.
pub fn of(value: i32, position: &Position) -> i32 {
    let [value, clear_lead] = [value, clear_lead(position)].map(i64::from);
    (i64::from(SURE) * value / (value * value + clear_lead * clear_lead).isqrt()) as i32
}

/// What a player gives away who settles for a value when they could have had a better one.
pub fn lost(better: i32, played: i32, position: &Position) -> i32 {
    if position.is_unopposed() {
        // A score is never so high that more of it stops mattering.
        of(better - played, position)
    } else {
        of(better, position) - of(played, position)
    }
}

/// Turns the first side's prospects into this side's, and back.
pub fn seen_by(side: Side, prospects: i32) -> i32 {
    if side == Side::First { prospects } else { -prospects }
}
