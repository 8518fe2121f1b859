//! Points, and the order of the members.

use std::cmp::Reverse;

use super::pairing_row::PairingRow;
use crate::game::Side;

#[derive(Debug, Clone, Copy)]
pub struct Standing {
    pub member: usize,
    /// Counted from 1. Members who are level share one.
    pub place: usize,
    half_points: u32,
    /// Sonneborn-Berger: the points of each opponent, times the points won against them.
    tie_break_quarters: u32,
}

impl Standing {
    pub fn points(&self) -> f64 {
        f64::from(self.half_points) / 2.0
    }

    pub fn tie_break(&self) -> f64 {
        f64::from(self.tie_break_quarters) / 4.0
    }

    fn merit(&self) -> (u32, u32) {
        (self.half_points, self.tie_break_quarters)
    }
}

/// The best first, and those who are level in the order of the roster.
pub fn standings(members: usize, rows: &[PairingRow]) -> Vec<Standing> {
    let mut all: Vec<Standing> = (0..members)
        .map(|member| Standing { member, place: 1, half_points: 0, tie_break_quarters: 0 })
        .collect();
    let mut scores = Vec::new();
    for row in rows {
        let Some(verdict) = row.verdict() else { continue };
        for side in Side::BOTH {
            let [member, opponent] = [side, side.other()].map(|side| row.pairing.members[side.index()]);
            all[member].half_points += verdict.half_points_for(side);
            scores.push((member, opponent, verdict.half_points_for(side)));
        }
    }
    for (member, opponent, half_points) in scores {
        all[member].tie_break_quarters += half_points * all[opponent].half_points;
    }
    all.sort_by_key(|standing| Reverse(standing.merit()));
    for index in 1..members {
        let is_level = all[index].merit() == all[index - 1].merit();
        all[index].place = if is_level { all[index - 1].place } else { index + 1 };
    }
    all
}
