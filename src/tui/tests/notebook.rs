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

#[test]
fn a_tried_line_lasts_while_the_game_follows_it() {
    for (played, is_kept) in [("K8-K7", true), ("I9-H8", false), ("K8-K7 A4-A5", false)] {
        let mut person = Person::hotseat(&DRAUGHTAGONS2, "H8-G7 D4-E5");
        person.press("t");
        person.click_cells("K8 K7 A4 A5");
        let game = played.split(' ').fold(person.newest(), |game, turn| person.machine.play(&game, turn));
        assert_eq!(block_on(person.machine.0.notebook(&game)).unwrap().tried.is_some(), is_kept, "{played}");
    }
}

#[test]
fn a_line_tried_in_the_past_lasts_until_the_next_turn() {
    let mut person = Person::hotseat(&DRAUGHTAGONS2, "H8-G7 D4-E5");
    person.press("<");
    person.click_cells("A4 A5");
    person.press("t");
    person.sees("You last tried, after turn");
    person.click_cells("K8 K7");
    person.press("c");
    person.wait(60.0);
    person.does_not_see("You last tried");
}
