//! Nothing is signed by an input that came before its confirmation was on the screen.

use std::time::Duration;

use pbm::games::{OFLAMERON, WINDMILLS};
use pbm::log::Mode;
use pbm::session::{Direction, Input, Press};

use crate::session::seat::{A_LOOK, Seat, cell, invitation};

/// How long a new position must have been up.
const SETTLE: Duration = Duration::from_millis(400);
const A_BLINK: Duration = Duration::from_millis(20);

/// In Oflameron staying put is a move, so a confirmation is up from the start.
fn oflameron() -> Seat {
    Seat::starting(&invitation(&OFLAMERON, Mode::Solo))
}

fn windmills() -> Seat {
    Seat::starting(&invitation(&WINDMILLS, Mode::Hotseat))
}

#[test]
fn keys_from_before_a_position_was_shown_do_nothing() {
    let mut seat = oflameron();
    assert!(!seat.press_after(A_LOOK, Input::Confirm));
    let typed_ahead = Press::key(seat.now + A_LOOK);
    seat.now += 2 * A_LOOK;
    seat.show();
    for input in [Input::Arrow(Direction::Left), Input::Confirm, Input::Resign] {
        assert!(!seat.confirms(input, typed_ahead));
    }
    seat.press(&[Input::Confirm]);
    assert_eq!(seat.entries(), ["E5"]);
}

#[test]
fn a_new_position_must_have_been_up_for_a_moment() {
    let mut seat = oflameron();
    seat.press(&[Input::Confirm]);
    seat.show();
    assert!(!seat.press_after(SETTLE / 2, Input::Confirm));
    seat.reads("complaint", "too soon");
    assert!(seat.press_after(SETTLE, Input::Confirm));
}

#[test]
fn a_move_or_question_must_have_been_drawn() {
    for input in [cell("A1"), Input::Resign] {
        let mut seat = windmills();
        let old_screen = seat.serial();
        seat.press(&[input]);
        seat.session.shown(old_screen, seat.now);
        assert!(!seat.press_after(A_LOOK, Input::Confirm));
        seat.show();
        assert!(seat.press_after(A_LOOK, Input::Confirm));
    }
}

#[test]
fn a_burst_a_held_key_and_a_double_click_do_not_confirm() {
    let mut seat = windmills();
    seat.press(&[cell("A1")]);
    seat.show();
    assert!(!seat.press_after(A_BLINK, Input::Confirm));
    let later = seat.now + A_LOOK;
    assert!(!seat.confirms(Input::Confirm, Press::held_key(later)));

    let click = |after, x| Press::pointer(later + A_LOOK + after, x, 5);
    assert!(!seat.confirms(Input::Stray, click(Duration::ZERO, 10)));
    assert!(!seat.confirms(Input::Confirm, click(10 * A_BLINK, 11)));
    assert!(seat.confirms(Input::Confirm, click(15 * A_BLINK, 40)));
}

#[test]
fn a_stray_letter_closes_a_question() {
    let mut seat = windmills();
    seat.press(&[Input::Resign, Input::Stray, Input::Confirm]);
    assert!(seat.entries().is_empty());
}

#[test]
fn a_screen_that_was_covered_must_be_seen_again() {
    let mut seat = windmills();
    seat.build("A1");
    seat.show();
    seat.session.hidden();
    assert!(!seat.press_after(A_LOOK, Input::Confirm));
    seat.press(&[Input::Confirm]);
    assert_eq!(seat.entries(), ["A1"]);
}

#[test]
fn no_input_counts_while_a_task_waits() {
    let mut seat = windmills();
    seat.build("A1");
    for input in [Input::Confirm, cell("B1"), Input::Confirm] {
        seat.show();
        seat.now += A_LOOK;
        assert!(seat.confirms(input, Press::key(seat.now)));
    }
    assert!(seat.entries().is_empty());
    seat.run_task();
    assert_eq!(seat.entries(), ["A1"]);
}
