//! Turns of several orders, which combine in too many ways to search.

use super::search::{Candidate, Choice, Search, is_mid_turn};
use crate::game::{Game, Orders};

impl Search<'_> {
    /// Starts with the best of `openings`, and adds the order that the game judges best while one gains anything.
    pub(super) fn compose(&mut self, game: &dyn Game, openings: Vec<Candidate>) -> Choice {
        let mut orders = vec![openings[0].order];
        let mut game = self.after(game, &orders[0]);
        while is_mid_turn(&*game) {
            let ranked = self.ranked(&*game, Orders::all(&*game));
            let given = orders.len();
            // With no effort left to rank them again, this ranking has to serve for the rest of the turn.
            let is_last_ranking = self.is_spent();
            let standing = self.judge(&*game, 0);
            let gainful = ranked.iter().take_while(|candidate| candidate.value > standing);
            for Candidate { order, .. } in gainful.take(if is_last_ranking { usize::MAX } else { 1 }) {
                if is_mid_turn(&*game) && Orders::allows(&*game, order) {
                    let next = self.after(&*game, order);
                    if self.judge(&*next, 1) > self.judge(&*game, 0) {
                        game = next;
                        orders.push(*order);
                    }
                }
            }
            if is_last_ranking || orders.len() == given {
                break;
            }
        }
        Choice { orders, value: self.judge(&*game, 1), loses_for_certain: false }
    }
}
