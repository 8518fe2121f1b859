//! Why a move is refused.

use super::board::{between, bit, distance};
use super::{DRAUGHTAGONS, Draughtagons, Rank};
use crate::game::{Orders, Story};
use crate::notation::{Cell, Order, either};

impl Draughtagons {
    pub(super) fn broken_rule(&self, order: &Order) -> String {
        let Some(path) = order.path().filter(|path| path.steps().len() > 1) else {
            return "a move names a piece and where it goes, and there is no pass".to_owned();
        };
        let start = path.start();
        if self.own() & bit(start) == 0 {
            let side = DRAUGHTAGONS.side_name(self.mover);
            let what = if self.enemies() & bit(start) == 0 { "is empty" } else { "holds an enemy" };
            return format!("{start} {what}, and {side} must move a {side} piece");
        }
        let mut game = self.clone();
        for pair in path.steps().windows(2) {
            let (from, to) = (pair[0].cell, pair[1].cell);
            if let Some(fault) = game.fault(from, to, pair[1].takes) {
                return fault;
            }
            if distance(from, to) == 1 {
                return match path.steps().len() {
                    2 => format!("capturing is compulsory, so play {}", either(Orders::sorted(self))),
                    _ => "only captures can be chained, and a step is a whole move".to_owned(),
                };
            }
            game.hop(from, to, true, &mut Story::unheard());
        }
        if self.variant.must_capture && game.can_jump(self.mover, bit(path.end())) {
            let whole_chains = either(Orders::starting_at(self, start));
            return format!("a piece must jump on for as long as it can, as in {whole_chains}");
        }
        "a capture is written with x".to_owned()
    }

    /// The rule that one step or jump breaks, if it breaks one.
    fn fault(&self, from: Cell, to: Cell, is_jump: bool) -> Option<String> {
        let rank = self.rank(bit(from));
        let length = distance(from, to);
        let over_enemies =
            between(from, to).map(|mut cells| cells.all(|cell| self.enemies() & bit(cell) != 0));
        let means_to_jump = is_jump || (length > 1 && over_enemies == Some(true));
        Some(match length {
            0 => "a piece must move to another cell".to_owned(),
            1 if self.enemies() & bit(to) != 0 => {
                format!("{to} is occupied. To capture, name the empty cell behind the enemy")
            }
            _ if self.empty() & bit(to) == 0 => {
                format!("{to} is occupied, and a piece lands on an empty cell")
            }
            1 if is_jump => "x marks a capture, and a step is written with -".to_owned(),
            1 if self.steps(self.mover, bit(from)) & bit(to) == 0 => {
                format!("a man steps forwards, towards {}", ["A1", "K11"][self.mover.index()])
            }
            1 => return None,
            _ if !means_to_jump => {
                format!("a {} steps one cell", if rank == Rank::Man { "man" } else { "king" })
            }
            3 if over_enemies == Some(true) && rank != Rank::Upgraded => {
                "only an upgraded king jumps two enemies at once".to_owned()
            }
            2 | 3 if over_enemies == Some(true) => return None,
            _ => format!(
                "a capture jumps an adjacent enemy onto the cell straight behind it, and {from} to {to} does not"
            ),
        })
    }
}
