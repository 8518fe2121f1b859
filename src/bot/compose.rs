//! Turns of several orders, which combine in too many ways to search.

use super::search::{Candidate, Decision, Search, is_mid_turn};
use crate::game::{Game, Orders};
use crate::notation::{Cell, Order};

/// The orders chosen so far, and where they lead.
struct PartTurn {
    orders: Vec<Order>,
    game: Box<dyn Game>,
}

fn piece_of(order: &Order) -> Option<Cell> {
    order.path().map(|path| path.start())
}

impl Search<'_> {
    /// Starts with the best of `openings`, and goes round the pieces for as long as an order gains anything.
    pub(super) fn compose(&mut self, game: &dyn Game, openings: &[Candidate]) -> Decision {
        let first = openings[0].order;
        let mut turn = PartTurn { orders: vec![first], game: self.after(game, &first) };
        while is_mid_turn(&*turn.game) {
            let given = turn.orders.len();
            self.go_round(&mut turn);
            if turn.orders.len() == given || self.is_spent() {
                break;
            }
        }
        self.decide_on(game, turn.orders)
    }

    /// Gives an order to each piece that has a gainful one, starting with the piece that gains most.
    fn go_round(&mut self, turn: &mut PartTurn) {
        let standing = self.judge(&*turn.game, 1);
        let ranked = self.ranked(&*turn.game, Orders::all(&*turn.game));
        let mut considered = Vec::new();
        for Candidate { order, .. } in ranked.into_iter().take_while(|candidate| candidate.value > standing) {
            let piece = piece_of(&order);
            if !is_mid_turn(&*turn.game) || considered.contains(&piece) {
                continue;
            }
            // The orders given since the ranking may have changed what is best for this piece.
            let rivals = match piece {
                Some(cell) if !self.is_spent() => Orders::starting_at(&*turn.game, cell),
                _ if Orders::allows(&*turn.game, &order) => vec![order],
                _ => continue,
            };
            considered.push(piece);
            let Some(best) = self.ranked(&*turn.game, rivals).into_iter().next() else { continue };
            if best.value > self.judge(&*turn.game, 1) {
                turn.game = self.after(&*turn.game, &best.order);
                turn.orders.push(best.order);
            }
        }
    }
}
