use std::collections::BTreeMap;

use serde_json::json;

use super::{CLASSIC, POSTAL, WINDMILLS, WINDMILLS2, Windmills, bit};
use crate::game::{Phase, Position, Side};
use crate::games::testing::*;

/// Sun is to move.
fn game(suns: &str, moons: &str, knights: &str, hands: [u8; 2]) -> Windmills {
    let bits = |names| cells(names).map(bit).sum();
    Windmills { pieces: [bits(suns), bits(moons)], knights: bits(knights), hands, ..Windmills::new(CLASSIC) }
}

fn wrap(game: Windmills) -> Position {
    Position::set(&WINDMILLS, game, false)
}

/// With pieces in both hands, and the knights out of the way.
fn set(suns: &str, moons: &str) -> Position {
    wrap(game(suns, moons, "E1 E2", [5, 5]))
}

fn opening() -> Position {
    Position::new(&WINDMILLS, &[], false).unwrap()
}

#[test]
fn the_start_is_two_knights_on_thirty_cells_and_ten_pieces_each() {
    let position = opening();
    assert_eq!((&*position.holding("knight"), position.orders().len()), ("C3 C4", 28));
    assert_eq!(position.fact("hand"), json!({"sun": 10, "moon": 10}));
    position.refuses("F1", "The board runs from A1 to E6");
    position.refuses("A7", "there is no cell A7");
}

#[test]
fn a_piece_is_placed_from_the_hand_on_an_empty_cell() {
    let position = opening().after("B2");
    assert_eq!((position.at("B2"), position.fact("hand")), ("sun", json!({"sun": 9, "moon": 10})));
    position.refuses("B2", "B2 holds a sun");
    position.refuses("C3", "C3 holds a knight");
    wrap(game("A1", "", "E1 E2", [0, 1])).refuses("B2", "your hand is empty");
}

#[test]
fn a_piece_moves_one_cell_straight_even_with_pieces_in_hand() {
    assert_eq!(set("B2", "").legal_from("B2"), "B2-A2 B2-B1 B2-B3 B2-C2");
    assert_eq!(set("B6", "").legal_from("B6"), "B6-A6 B6-B5 B6-C6");
    let moved = set("B2", "").after("B2-B3");
    assert_eq!((&*moved.holding("sun"), &moved.fact("hand")["sun"]), ("B3", &json!(5)));
    let position = set("B2", "B3");
    position.refuses("B2-C3", "one cell up, down, left or right");
    position.refuses("B2-B3", "B3 holds a moon");
    position.refuses("B3-B4", "you move only your own pieces");
    position.refuses("E1-D1", "E1 holds a knight");
    position.refuses("B2-C2-D2", "by one cell");
    position.refuses("wait", "a turn places a piece");
}

#[test]
fn passing_is_legal_only_when_nothing_else_is() {
    assert_eq!(wrap(game("A1", "A2", "B1 E6", [0, 1])).legal(), "pass");
    wrap(game("A1", "A2", "B1 E6", [1, 1])).refuses("pass", "only when nothing else is legal");
    wrap(game("A1", "A2", "C1 E6", [0, 1])).refuses("pass", "only when nothing else is legal");
}

#[test]
fn three_in_a_row_or_column_must_remove_any_one_enemy() {
    for (suns, third) in [("B2 B3", "B4"), ("B2 B3", "B1"), ("B2 B4", "B3"), ("A3 B3", "C3"), ("A3 C3", "B3")]
    {
        let position = set(suns, "D4 D5 D6");
        assert_eq!(position.legal_from(third), format!("{third}xD4 {third}xD5 {third}xD6"));
        position.refuses(third, &format!("you must also remove an opposing piece, as in {third}xD4"));
        assert_eq!(position.after(&format!("{third}xD5")).holding("moon"), "D4 D6");
    }
    assert_eq!(set("B2 B3 C4", "D5").after("C4-B4xD5").holding("moon"), "");
}

#[test]
fn longer_lines_and_double_lines_remove_one_piece() {
    assert_eq!(set("B1 B2 B3", "D5").legal_from("B4"), "B4xD5");
    let position = set("B1 B2 C3 D3", "D5 D6");
    assert_eq!(position.legal_from("B3"), "B3xD5 B3xD6");
    position.refuses("B3xD5xD6", "removes at most one");
}

#[test]
fn what_is_no_windmill() {
    let cases = [("A1 B2", "C3"), ("B1 B2", "B4"), ("A5 A6", "B1"), ("B1 B2 B3", "D1"), ("", "E3")];
    for (suns, turn) in cases {
        set(suns, "D5").refuses(&format!("{turn}xD5"), "only when yours completes a line of three");
    }
    // The piece's old cell is no part of the line.
    set("B1 B2 B3", "D5").refuses("B3-B4xD5", "only when yours completes a line of three");
}

#[test]
fn only_an_opposing_piece_on_the_board_is_removed() {
    let position = set("B2 B3", "D5");
    position.refuses("B4xE1", "E1 holds a knight");
    position.refuses("B4xB2", "B2 holds a sun");
    position.refuses("B4xA1", "A1 holds nothing");
    set("B2 B3", "").refuses("B4xD5", "no opposing piece on the board");
    assert_eq!(set("B2 B3", "").after("B4").fact("hand"), json!({"sun": 4, "moon": 5}));
}

#[test]
fn the_knights_move_after_moon_in_reading_order() {
    assert_eq!(opening().after("A1").phase(), Phase::Turn(Side::Second));
    opening().after("A1 E6").refuses("A2", "The dice must be rolled first");
    assert_eq!(opening().after("A1 E6").rolled(&[(3, 1), (4, 1)]).holding("knight"), "C2 C3");
    assert_eq!(opening().after("A1 E6").rolled(&[(3, 2), (4, 0)]).holding("knight"), "B4 D3");
}

#[test]
fn a_trapped_knight_draws_nothing_and_one_with_one_way_still_draws() {
    let position = wrap(game("A2 B1", "E5", "A1 E6", [5, 5])).after("C3 C5").rolled(&[(1, 0)]);
    assert_eq!(position.holding("knight"), "A1 D6");
}

#[test]
fn the_knights_move_after_a_pass_too() {
    assert_eq!(wrap(game("A2 B1", "A1", "E1 E6", [5, 0])).after("C3 pass").phase(), Phase::Dice);
}

#[test]
fn real_dice_send_a_knight_each_way_equally_often() {
    let (waiting, mut ends) = (wrap(game("", "", "B2 E6", [5, 5])).after("A6 E1"), BTreeMap::new());
    for seed in 0..4000 {
        let mut position = waiting.clone();
        position.roll(&mut stream(seed));
        *ends.entry(position.holding("knight")).or_insert(0) += 1;
    }
    assert_eq!(ends.len(), 4 * 2);
    ends.values().for_each(|&count| assert_likely(count, 4000, 1.0 / 8.0));
}

#[test]
fn two_pieces_lose_once_both_hands_are_empty() {
    let end = |hands, turn| wrap(game("B2 B3 C4", "D4 D5 D6", "E1 E2", hands)).after(turn);
    assert_eq!(end([0, 0], "C4-B4xD5").outcome(), FIRST_WINS);
    assert_eq!(end([0, 0], "C4-B4xD5").ending(), "moon has two pieces or fewer");
    assert_eq!(end([0, 0], "C4-C5").outcome(), None);
    assert_eq!(end([1, 0], "C4-B4xD5").outcome(), None);
    assert_eq!(end([0, 1], "C4-B4xD5").outcome(), None);
    assert_eq!(wrap(game("A1", "D4 D5 D6", "E1 E2", [1, 0])).after("A3").outcome(), SECOND_WINS);
}

#[test]
fn no_knight_moves_after_the_end() {
    let position = wrap(game("A1 A3 A5", "D4 D5 C6", "E1 E2", [0, 0])).after("A1-B1 C6-D6xA3");
    assert_eq!(position.outcome(), SECOND_WINS);
}

#[test]
fn a_hundred_turns_with_no_placement_or_removal_draw() {
    let quiet = |quiet_turns| wrap(Windmills { quiet_turns, ..game("B2 B3 C4", "D5 D6", "E1 E2", [1, 1]) });
    assert_eq!(quiet(98).after("C4-C5").outcome(), None);
    assert_eq!(quiet(98).after("C4-C5 D6-E6").outcome(), DRAW);
    assert_eq!(quiet(99).after("A6 D6-E6").outcome(), None);
    assert_eq!(quiet(99).after("C4-B4xD5 D6-E6").outcome(), None);
    let stuck = Windmills { quiet_turns: 99, ..game("A1", "A2", "B1 E6", [0, 1]) };
    assert_eq!(wrap(stuck).after("pass").outcome(), DRAW);
}

#[test]
fn moon_has_two_pieces_more_by_the_postal_rules() {
    let start = Position::new(&WINDMILLS2, &[], false).unwrap();
    assert_eq!(start.fact("hand"), json!({"sun": 12, "moon": 14}));
}

#[test]
fn a_postal_windmill_is_made_by_moving_and_not_by_placing() {
    let game = Windmills { variant: POSTAL, ..game("A1 A2 B3", "D5 D6", "E1 E2", [5, 5]) };
    let position = Position::set(&WINDMILLS2, game, false);
    assert_eq!(position.legal_from("A3"), "A3");
    position.refuses("A3xD5", "placing a piece removes nothing");
    position.refuses("B3-A3", "you must also remove an opposing piece");
    assert_eq!(position.clone().after("A3").holding("moon"), "D5 D6");
    assert_eq!(position.after("B3-A3xD5").holding("moon"), "D6");
}
