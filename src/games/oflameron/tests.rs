use serde_json::json;

use super::tiles::{TILES, Tile};
use super::{CLASSIC, OFLAMERON, OFLAMERON2, Oflameron, POSTAL, Row};
use crate::game::{Outcome, Phase, Position, Side};
use crate::games::testing::*;

/// Cells from column 1 on, with `.` for an empty one.
fn row(names: &str) -> Row {
    let mut row = Row::default();
    for (place, name) in row.iter_mut().zip(names.split_whitespace()) {
        *place = TILES.iter().position(|(_, looks)| looks[0].name == name).map(|index| Tile(index as u8));
    }
    row
}

/// Red is to move, from E4. Blue's marker is on E8.
fn game(row_d: &str, row_e: &str) -> Oflameron {
    let field = [row(""), row(""), row(""), row(row_d), row(row_e)];
    Oflameron { field, undealt: 0, markers: [Some(4), Some(8)], ..Oflameron::with(CLASSIC, 2, false, 30) }
}

fn wrap(game: Oflameron) -> Position {
    let solo = game.players == 1;
    Position::set(&OFLAMERON, game, solo)
}

fn set(row_d: &str, row_e: &str) -> Position {
    wrap(game(row_d, row_e))
}

fn score(position: &Position) -> [i64; 2] {
    ["red", "blue"].map(|side| position.fact("score")[side].as_i64().unwrap())
}

/// A start at which every cell is a 5.
fn opening(options: &[(&str, &str)], solo: bool) -> Position {
    Position::new(&OFLAMERON, options, solo).unwrap().rolled(&[(100, 11); 40])
}

const ROW_OF_FIVES: [(u32, u32); 8] = [(100, 11); 8];

/// For each kind of cell, in the order of dealing, how many of the hundred draws deal it.
fn weights(game: &Oflameron) -> [u32; 15] {
    let mut weights = [0; 15];
    let mut last = 0;
    for draw in 0..100 {
        let dealt = wrap(Oflameron { undealt: 1, ..game.clone() }).rolled(&[(100, draw); 8]).at("A1");
        let index = TILES.iter().position(|(_, looks)| looks[0].name == dealt).unwrap();
        assert!(index >= std::mem::replace(&mut last, index));
        weights[index] += 1;
    }
    weights
}

#[test]
fn the_start_deals_forty_cells_in_reading_order_and_100_points_each() {
    let mut draws = [(100, 0); 40];
    (draws[1].1, draws[8].1, draws[39].1) = (99, 86, 51);
    let position = Position::new(&OFLAMERON, &[], false).unwrap().rolled(&draws);
    assert_eq!(["A1", "A2", "B1", "E8"].map(|name| position.at(name)), ["1", "T", "P", "-1"]);
    assert_eq!(score(&position), [100, 100]);
}

#[test]
fn each_cell_does_what_it_says_and_inverted_signs_turn_only_the_numbers() {
    let numbers = [1, 5, 10, 15, 25, -1, -5, -10, -15, -25].map(|n: i64| (n.to_string(), [300 + n, 300 - n]));
    let letters = [("B", 100), ("P", 400), ("T", 800), ("Z", 0), ("END", 300)];
    for (name, scores) in numbers.into_iter().chain(letters.map(|(name, after)| (name.into(), [after; 2]))) {
        for (inverted, after) in [false, true].into_iter().zip(scores) {
            let game = Oflameron { score: [300; 2], inverted, ..game("", &format!(". . {name}")) };
            assert_eq!(score(&wrap(game).after("E4-E3")), [after, 300], "{name}");
        }
    }
    assert_eq!(score(&opening(&[("signs", "inverted")], false).after("E1")), [100 - 5 - 5, 100]);
}

#[test]
fn the_first_turn_puts_the_marker_anywhere_on_row_e_and_collects() {
    let position = opening(&[], false);
    assert_eq!(position.legal(), "E1 E2 E3 E4 E5 E6 E7 E8");
    position.refuses("E1-E2", "your first turn only puts your marker");
    position.refuses("D1", "keeps to row E");
    let position = position.after("E6").rolled(&ROW_OF_FIVES);
    assert_eq!(
        (score(&position), position.fact("markers")),
        ([110, 100], json!({"red": "E6", "blue": null}))
    );
    assert_eq!(position.legal(), "E1 E2 E3 E4 E5 E6 E7 E8");
}

#[test]
fn a_slide_collects_each_cell_that_it_enters_in_order() {
    assert_eq!(score(&set("", "T . . . 25 Z 5 T").after("E4-E7")), [5, 100]);
    assert_eq!(score(&set("", "25 Z 5 . T").after("E4-E1")), [25, 100]);
    assert_eq!(score(&set("", "T T T . T").after("E4")), [100, 100]);
}

#[test]
fn a_marker_may_turn_back_once_over_cells_that_are_now_empty() {
    let position = set("", ". 1 5 . 10 15 25");
    assert_eq!(score(&position.clone().after("E4-E2-E7")), [156, 100]);
    assert_eq!(position.clone().after("E4-E2-E4").fact("markers")["red"], "E4");
    // To stay, seven slides, and from each of those every cell on the way back.
    assert_eq!(position.orders().len(), 1 + 7 + (5 + 6 + 7) + (4 + 5 + 6 + 7));
    position.refuses("E4-E2-E7-E5", "may turn back only once");
    position.refuses("E4-E5-E7", "To slide straight on, write E4-E7");
    position.refuses("E4-E4", "To stay, write E4");
    position.refuses("E7", "starts where your marker is, as in E4-E7");
    position.refuses("E7-E4", "starts where your marker is, on E4");
    position.refuses("E4-D4", "keeps to row E");
    position.refuses("pass", "name its cell to stay");
}

#[test]
fn markers_pass_each_other() {
    let position = wrap(Oflameron { markers: [Some(4), Some(5)], ..game("", "") }).after("E4-E6");
    assert_eq!(position.fact("markers"), json!({"red": "E6", "blue": "E5"}));
}

#[test]
fn after_each_turn_the_rows_drop_and_a_new_one_is_dealt() {
    let position = set("P", "T T").after("E4").rolled(&ROW_OF_FIVES);
    assert_eq!([position.holding("P"), position.holding("T")], ["E1", ""]);
    assert_eq!(position.holding("5"), "A1 A2 A3 A4 A5 A6 A7 A8");
    assert_eq!(position.phase(), Phase::Turn(Side::Second));
}

#[test]
fn a_cell_that_lands_on_a_marker_is_collected_by_each_owner() {
    let apart = set(". . . 5 . . . P", "").after("E4");
    assert_eq!((score(&apart), apart.at("E4"), apart.at("E8")), ([105, 200], "empty", "empty"));
    assert_eq!(score(&set(". . . 5 . . . P", "").after("E4-E8")), [200, 200]);
}

#[test]
fn the_weights_follow_the_level_of_the_top_score() {
    for (top, level) in [(0, 1), (999, 1), (1000, 2), (2999, 3), (3000, 4), (4000, 5), (9000, 5)] {
        let (adds, takes) = ([11 - level; 5], [6 + level; 5]);
        let late = Oflameron { score: [0, top], turns: 20, ..game("", "") };
        assert_eq!(weights(&late)[..], [adds, takes, [5, 5, 3, 1, 1]].concat());
        assert_eq!(
            weights(&Oflameron { inverted: true, ..late })[..],
            [takes, adds, [5, 5, 3, 1, 1]].concat()
        );
    }
    let order = TILES.each_ref().map(|(_, looks)| looks[0].name).join(" ");
    assert_eq!(order, "1 5 10 15 25 -1 -5 -10 -15 -25 P B Z T END");
}

#[test]
fn for_twenty_turns_the_weight_of_end_goes_to_the_cell_that_adds_1() {
    let early = Oflameron { turns: 19, ..game("", "") };
    assert_eq!(weights(&early), [11, 10, 10, 10, 10, 7, 7, 7, 7, 7, 5, 5, 3, 1, 0]);
    let inverted = Oflameron { inverted: true, ..early.clone() };
    assert_eq!(weights(&inverted), [7, 7, 7, 7, 7, 11, 10, 10, 10, 10, 5, 5, 3, 1, 0]);
    assert_eq!(wrap(early).after("E8").rolled(&[(100, 99); 8]).at("A1"), "END");
}

#[test]
fn the_level_counts_the_score_after_the_fall() {
    let position = wrap(Oflameron { score: [900, 0], ..game(". . . P", "") }).after("E4");
    // At level 1 this draw would deal a 1.
    assert_eq!(position.rolled(&[(100, 10); 8]).at("A1"), "5");
}

#[test]
fn real_dice_deal_by_the_weights() {
    let (waiting, mut counts) = (wrap(Oflameron { turns: 20, undealt: 1, ..game("", "") }), [0; 15]);
    for seed in 0..2500 {
        let mut position = waiting.clone();
        position.roll(&mut stream(seed));
        for piece in position.scene().pieces {
            counts[TILES.iter().position(|(_, looks)| looks[0].name == piece.look.name).unwrap()] += 1;
        }
    }
    for (count, weight) in counts.into_iter().zip([10, 10, 10, 10, 10, 7, 7, 7, 7, 7, 5, 5, 3, 1, 1]) {
        assert_likely(count, 8 * 2500, f64::from(weight) / 100.0);
    }
}

#[test]
fn end_stops_the_path_and_the_game_with_no_fall() {
    let position = set("T T T T T T T T", ". . . . 5 END");
    position.refuses("E4-E7", "may not go on past that cell");
    position.refuses("E4-E6-E5", "may not go on past that cell");
    let position = position.after("E4-E6");
    assert_eq!((position.outcome(), &*position.ending()), (FIRST_WINS, "END was collected, at 105 to 100"));
}

#[test]
fn a_score_below_zero_ends_the_game_and_zero_does_not() {
    let position = set("", ". -1 Z . B T");
    position.refuses("E4-E6", "may not go on past that cell");
    assert_eq!(position.clone().after("E4-E5").outcome(), SECOND_WINS);
    assert_eq!(position.clone().after("E4-E3").outcome(), None);
    assert_eq!(position.after("E4-E2").ending(), "a score fell below 0, at 100 to -1");
}

#[test]
fn the_fall_can_end_the_game_and_both_markers_collect_first() {
    assert_eq!(set(". . . . . . . B", "").after("E4").outcome(), FIRST_WINS);
    assert_eq!(set(". . . END . . . 1", "").after("E4").outcome(), SECOND_WINS);
    assert_eq!(set(". . . B . . . B", "").after("E4").outcome(), DRAW);
}

#[test]
fn the_game_ends_after_the_fall_of_the_last_turn_and_deals_no_more() {
    let position = opening(&[("turns", "1")], false).after("E1").rolled(&ROW_OF_FIVES).after("E2");
    assert_eq!((position.outcome(), score(&position)), (FIRST_WINS, [115, 110]));
    assert_eq!(position.holding("5").matches('A').count(), 0);
    assert!(opening(&[], false).scene().panels[2].text.ends_with("0 of 60 turns played"));
    let starts = |turns| Position::new(&OFLAMERON, &[("turns", turns)], false).is_ok();
    assert_eq!(["0", "1", "500", "501"].map(starts), [false, true, true, false]);
}

#[test]
fn alone_red_has_every_turn_and_the_result_is_the_score() {
    let position = opening(&[("turns", "2")], true).after("E1").rolled(&ROW_OF_FIVES);
    position.refuses("E1+offer", "no one to offer a draw to");
    assert_eq!(position.clone().after("resign").outcome(), Some(Outcome::Finished));
    let position = position.after("E1-E2");
    assert_eq!((position.outcome(), position.fact("score")), (Some(Outcome::Finished), json!({"red": 120})));
}

fn postal(row_d: &str, row_e: &str) -> Position {
    Position::set(&OFLAMERON2, Oflameron { variant: POSTAL, ..game(row_d, row_e) }, false)
}

#[test]
fn by_the_postal_rules_blue_starts_a_hundred_points_ahead() {
    assert_eq!(score(&Position::new(&OFLAMERON2, &[], false).unwrap()), [100, 200]);
}

#[test]
fn by_the_postal_rules_a_score_stops_at_zero_after_each_cell_and_play_goes_on() {
    let position = postal(". . . . . . . B", ". . . . B -25 5").after("E4-E7");
    assert_eq!((score(&position), position.phase()), ([5, 0], Phase::Dice));
}

#[test]
fn by_the_postal_rules_only_end_stops_a_slide() {
    let position = postal(". . . . . P", ". . . . B END 5");
    position.refuses("E4-E7", "at END, and a path may not go on");
    let ended = position.after("E4-E6");
    assert_eq!((score(&ended), ended.outcome()), ([0, 100], SECOND_WINS));
}

#[test]
fn by_the_postal_rules_the_other_marker_still_collects_when_end_lands() {
    assert_eq!(score(&postal(". . . END . . . P", "").after("E4")), [100, 200]);
}
