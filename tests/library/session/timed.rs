//! Oflameron against the clock.

use std::time::Duration;

use pbm::session::{Direction, Input};

use crate::session::seat::Seat;

fn begun() -> Seat {
    let mut seat = Seat::timed();
    seat.press(&[Input::Confirm]);
    seat
}

/// Lets the clock run, and returns whether that ended a turn.
fn wait(seat: &mut Seat, seconds: f32) -> bool {
    seat.show();
    seat.session.tick(seat.now);
    assert!(!seat.session.has_task());
    seat.now += Duration::from_secs_f32(seconds);
    seat.session.tick(seat.now);
    seat.run_task()
}

#[test]
fn the_clock_starts_once_the_marker_is_placed() {
    let mut seat = Seat::timed();
    assert!(!wait(&mut seat, 600.0));
    seat.press(&[Input::Confirm]);
    assert!(!wait(&mut seat, 4.9));
    assert!(wait(&mut seat, 0.2));
    assert_eq!(seat.entries(), ["E5", "E5"]);
}

#[test]
fn a_faster_clock_leaves_a_fifth_less() {
    let mut seat = begun();
    seat.press(&[Input::Faster, Input::Faster, Input::Slower]);
    assert!(!wait(&mut seat, 3.9));
    assert!(wait(&mut seat, 0.2));
}

#[test]
fn nothing_moves_in_a_pause() {
    let mut seat = begun();
    seat.press(&[Input::Pause, Input::Arrow(Direction::Left), Input::Confirm]);
    assert!(!wait(&mut seat, 600.0));
    seat.press(&[Input::Pause]);
    assert!(wait(&mut seat, 5.1));
    assert_eq!(seat.entries(), ["E5", "E5"]);
}

#[test]
fn a_question_stops_the_clock_and_so_is_never_answered_by_it() {
    let mut seat = begun();
    seat.press(&[Input::Resign, Input::Pause]);
    assert!(!wait(&mut seat, 600.0));
}

#[test]
fn it_lasts_until_end_or_a_score_below_zero() {
    let mut seat = begun();
    seat.reads("panels", "of 500 turns");
    while wait(&mut seat, 5.1) {}
    let ending = seat.screen()["ending"]["text"].to_string();
    assert!(ending.contains("END was collected") || ending.contains("below 0"), "{ending}");
}

#[test]
fn a_rematch_is_timed_too() {
    let mut seat = begun();
    seat.press(&[Input::Resign, Input::Confirm, Input::Rematch, Input::Confirm, Input::Confirm]);
    assert!(wait(&mut seat, 5.1));
}
