//! The private note and the last tried line, beside the board.

use pollster::block_on;

use super::machine::Machine;
use super::{Person, board_of, invitation};
use crate::games::DRAUGHTAGONS2;
use crate::log::Mode;

#[test]
fn a_note_and_the_last_line_tried_are_there_the_next_day() {
    let machine = Machine::new(1);
    let game = machine.after(&invitation(&DRAUGHTAGONS2, Mode::Hotseat), "H8-G7 D4-E5");
    block_on(machine.0.set_note(&game, "Bait him")).unwrap();
    let mut today = Person::with(machine, board_of(game.clone()), true);
    today.sees("Your private note: Bait him");
    today.press("t");
    today.click_cells("K8 K7 A4 A5");
    today.press("< < Esc");
    today.sees("K8-K7, A4-A5");

    let tomorrow = Person::with(machine, board_of(game), true);
    tomorrow.sees("You last tried, after turn");
    tomorrow.sees("K8-K7, A4-A5");
}
