//! Trying out moves, and sending what was tried as conditional moves.

use pbm::games::{DRAUGHTAGONS, WINDMILLS};
use pbm::session::Input;
use serde_json::json;

use crate::session::seat::Seat;

/// White is to move, and can walk into an exchange on F6.
fn friends() -> [Seat; 2] {
    Seat::friends(&DRAUGHTAGONS, "J7-I6 B5-C6")
}

/// A move that could go no further is tried at once, and any other is confirmed.
fn try_out(seat: &mut Seat, turns: &str) {
    turns.split(' ').for_each(|turn| seat.play(turn));
}

#[test]
fn both_sides_are_moved_and_nothing_is_signed() {
    let [mut white, _] = friends();
    white.build("G7-F7");
    let message = white.message();
    white.press(&[Input::Try]);
    try_out(&mut white, "G7-F6 E5xG7");
    white.reads("banner", "Trying out moves. Nothing is played.");
    white.reads("status", "Turn 5: white");
    white.reads("advice", "Try a move for yourself (white).");
    assert!(!white.offers(Input::Resign));
    white.press(&[Input::Try]);
    assert_eq!(white.message(), message);
    assert_eq!(white.screen()["banner"], json!(null));
    white.reads("draft", "Not played yet: G7-F7");
}

#[test]
fn stepping_goes_through_the_line_and_then_the_history() {
    let [mut white, _] = friends();
    white.press(&[Input::Try]);
    try_out(&mut white, "G7-F6");
    white.press(&[Input::Earlier, Input::Earlier]);
    white.reads("banner", "Looking back at turn 1 of 2");
    white.press(&[Input::Earlier]);
    assert!(!white.offers(Input::Earlier));
    white.press(&[Input::Later; 3]);
    white.reads("recent", "3. white G7-F6");
    assert!(!white.offers(Input::Later));

    white.press(&[Input::GoTo(0)]);
    try_out(&mut white, "G7-F6 E5xG7 H8xF6");
    white.reads("banner", "another move for turn 1");
    assert!(!white.offers(Input::SendLine));
}

#[test]
fn a_tried_line_is_sent_with_the_move_and_the_opponent_sees_it() {
    let [mut white, mut black] = friends();
    white.press(&[Input::Try]);
    try_out(&mut white, "G7-F6 E5xG7");
    assert!(!white.offers(Input::SendLine));
    try_out(&mut white, "H8xF6 D4-E5");
    white.press(&[Input::SendLine]);
    white.reads(
        "question",
        r#"["You move from G7 to F6 now.","If black jumps from E5 to G7, you jump from H8 to F6.","#,
    );
    white.press(&[Input::Confirm]);
    assert_eq!(white.entries()[2..], ["G7-F6"]);
    white.reads("lines", "will be played for you");

    black.receive(&white.message());
    black.reads("lines", r#"has answers ready:","If you jump from E5 to G7, white jumps from H8 to F6.""#);
    black.play("E5xG7");
    assert_eq!(black.entries()[2..], ["G7-F6", "E5xG7", "H8xF6"]);
    assert!(black.session.game().due().is_some());
}

#[test]
fn several_lines_are_kept_and_sent_while_waiting() {
    let [mut white, _] = Seat::friends(&DRAUGHTAGONS, "J7-I6 B5-C6 G7-F6");
    white.press(&[Input::Try]);
    for line in ["E5xG7 H8xF6", "C6-D7 I6-H5", "C6-D7 I6-H6"] {
        try_out(&mut white, line);
        white.press(&[Input::KeepLine]);
    }
    white.press(&[Input::SendLine, Input::Confirm]);
    assert_eq!(white.entries().len(), 3);
    assert_eq!(white.screen()["must_send"], true);
    let mut lines = white.screen()["lines"].as_array().unwrap()[1..].to_vec();
    lines.sort_by_key(ToString::to_string);
    assert_eq!(
        lines,
        [
            "If black jumps from E5 to G7, you jump from H8 to F6.",
            "If black moves from C6 to D7, you move from I6 to H6."
        ]
    );
}

#[test]
fn with_sealed_dice_rolls_are_made_up_and_no_line_is_sent() {
    let [mut sun, _] = Seat::friends(&WINDMILLS, "A1 E6");
    sun.press(&[Input::Try]);
    for _ in 0..3 {
        sun.press(&[Input::Next]);
        while sun.screen()["under_cursor"].as_str().is_some_and(|cell| !cell.ends_with("empty")) {
            sun.press(&[Input::Next]);
        }
        sun.press(&[Input::Pick]);
    }
    sun.reads("banner", "The rolls are made up.");
    sun.press(&[Input::SendLine, Input::Confirm]);
    assert_eq!(sun.entries().len(), 2);
    assert!(!sun.offers(Input::SendLine) && !sun.offers(Input::KeepLine));
}
