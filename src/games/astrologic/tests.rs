use serde_json::json;

use super::{ASTROLOGIC, ASTROLOGIC2, Astrologic, CLASSIC, POSTAL, RINGS, bit};
use crate::game::{Phase, Position};
use crate::games::testing::*;

fn rings(names: &str) -> [u16; RINGS] {
    let mut rings = [0; RINGS];
    cells(names).for_each(|cell| rings[usize::from(cell.row - 1)] |= bit(cell.column));
    rings
}

/// Red is to move, on the first turn. Each marble brings its own hole.
fn game(empty_holes: &str, red: &str, blue: &str) -> Astrologic {
    let holes = rings(&format!("{empty_holes} {red} {blue}"));
    Astrologic { marbles: [rings(red), rings(blue)], ..Astrologic::with(CLASSIC, holes, 10) }
}

fn wrap(game: Astrologic) -> Position {
    Position::set(&ASTROLOGIC, game, false)
}

fn set(empty_holes: &str, red: &str, blue: &str) -> Position {
    wrap(game(empty_holes, red, blue))
}

fn score(position: &Position) -> [u64; 2] {
    ["red", "blue"].map(|side| position.fact("score")[side].as_u64().unwrap())
}

fn undealt() -> Position {
    Position::new(&ASTROLOGIC, &[], false).unwrap()
}

#[test]
fn twenty_draws_pick_the_holes_from_what_is_left() {
    let bounds = [3..=8, 9..=16, 5..=8, 3..=4].into_iter().flat_map(Iterator::rev);
    let position = undealt().rolled(&bounds.map(|bound| (bound, 1)).collect::<Vec<_>>());
    assert_eq!(position.holding("hole"), "A3 A5 A7 A9 A11 A13 B2 B3 B4 B5 B6 B7 B8 B9 C3 C5 C7 C9 D5 D9");
    assert_ne!(position.after("A1-A5").phase(), Phase::Dice);
}

#[test]
fn real_dice_spread_the_holes_evenly_over_their_slots() {
    let mut counts = [[0; 16]; RINGS];
    for seed in 0..2000 {
        let mut position = undealt();
        position.roll(&mut stream(seed));
        assert_eq!(position.scene().pieces.len(), 6 + 8 + 4 + 2);
        for hole in position.scene().pieces {
            counts[usize::from(hole.cell.row - 1)][usize::from(hole.cell.column - 1)] += 1;
        }
    }
    for (ring, (spacing, chance)) in counts.iter().zip([(2, 0.75), (1, 0.5), (2, 0.5), (4, 0.5)]) {
        for (index, &count) in ring.iter().enumerate() {
            assert_likely(count, 2000, if index % spacing == 0 { chance } else { 0.0 });
        }
    }
}

#[test]
fn a_turn_is_a_quarter_turn_of_one_ring() {
    let position = set("B2", "", "");
    assert_eq!(position.legal(), "A1-A5 A1-A13 B1-B5 B1-B13 C1-C5 C1-C13 D1-D5 D1-D13");
    for turn in ["pass", "B1-B9", "B2-B6", "B1-C5", "B1", "ecw", "B1xB5"] {
        position.refuses(turn, "one ring a quarter turn, and there is no pass");
    }
    assert_eq!(["Bcw", "dCCW"].map(|typed| position.resolve(typed).unwrap()), ["B1-B5", "D1-D13"]);
}

#[test]
fn holes_and_their_marbles_travel_with_their_ring_alone() {
    let position = set("B2 A2", "B15", "");
    let clockwise = position.clone().after("B1-B5");
    assert_eq!([clockwise.holding("hole"), clockwise.holding("red")], ["A2 B6", "B3"]);
    let counter = position.after("B1-B13");
    assert_eq!([counter.holding("hole"), counter.holding("red")], ["A2 B14", "B11"]);
}

#[test]
fn both_colours_fire_each_turn_from_launchers_that_go_round() {
    let mut position = set("A3 A5 A7 A11 A13 A15", "", "");
    let turns = [(13, 5, "A13", "A5"), (11, 7, "A11 A13", "A5 A7"), (15, 3, "A11 A13 A15", "A3 A5 A7")];
    for (red_slot, blue_slot, red, blue) in turns {
        assert_eq!(position.fact("loaded"), json!({"red": red_slot, "blue": blue_slot}));
        position = position.after("D1-D5");
        assert_eq!([position.holding("red"), position.holding("blue")], [red, blue]);
    }
    assert_eq!(position.fact("loaded"), json!({"red": 13, "blue": 5}));
}

#[test]
fn a_marble_is_lost_unless_an_empty_hole_faces_it_after_the_turn() {
    assert_eq!(set("A9", "", "").after("A1-A5").holding("red"), "A13");
    assert_eq!(set("A13", "", "").after("A1-A5").holding("red"), "");
    let full = set("", "", "A13").after("D1-D5");
    assert_eq!([full.holding("red"), full.holding("blue")], ["", "A13"]);
}

#[test]
fn a_launched_marble_falls_as_far_as_the_holes_line_up() {
    let position = set("A13 B13 C13 A5 C5", "", "").after("D1-D5");
    assert_eq!([position.holding("red"), position.holding("blue")], ["C13", "A5"]);
}

#[test]
fn a_marble_drops_into_a_hole_that_passes_by() {
    assert_eq!(set("B1", "A2", "").after("B1-B5").holding("red"), "B5");
    assert_eq!(set("B3", "A1", "").after("A1-A5").holding("red"), "B3");
}

#[test]
fn a_full_hole_holds_up_the_marble_above() {
    let position = set("", "A1", "B2").after("A1-A5");
    assert_eq!([position.holding("red"), position.holding("blue")], ["A5", "B2"]);
}

#[test]
fn inner_marbles_fall_first_and_make_room() {
    let position = set("D15", "B3 C3", "A3").after("D1-D5");
    assert_eq!(
        (score(&position), position.holding("blue"), position.holding("red")),
        ([2, 0], "".into(), "".into())
    );
}

#[test]
fn a_marble_scores_in_its_own_basket_and_is_lost_in_the_other() {
    for slot in 1..=16 {
        for (side, basket) in [(0, 3..=7), (1, 11..=15)] {
            let mut marbles = [String::new(), String::new()];
            marbles[side] = format!("D{slot}");
            let position = set("", &marbles[0], &marbles[1]).after("A1-A5");
            assert_eq!(
                (score(&position)[side], score(&position)[1 - side]),
                (basket.contains(&slot).into(), 0)
            );
            assert_eq!(position.at(&marbles[side]) == "hole", matches!(slot, 3..=7 | 11..=15));
        }
    }
}

#[test]
fn reaching_the_goal_wins_and_stops_the_turn() {
    // Blue's marble is one slot further from its basket than red's.
    let position = wrap(Astrologic { score: [9, 9], ..game("A13", "D2", "D9") }).after("D1-D5");
    assert_eq!((position.outcome(), score(&position)), (FIRST_WINS, [10, 9]));
    assert_eq!([position.at("D10"), position.at("A13")], ["blue", "hole"]);
    assert_eq!(wrap(Astrologic { goal: 1, ..game("", "", "D9") }).after("D1-D5").outcome(), SECOND_WINS);
}

#[test]
fn both_reaching_the_goal_in_one_settling_is_a_draw() {
    let position = wrap(Astrologic { score: [9, 9], ..game("", "D2 C3", "D10") }).after("D1-D5");
    assert_eq!((position.outcome(), score(&position)), (DRAW, [11, 10]));
}

#[test]
fn the_goal_is_from_1_to_50() {
    let starts = |goal| Position::new(&ASTROLOGIC, &[("goal", goal)], false);
    assert_eq!(["0", "1", "50", "51"].map(|goal| starts(goal).is_ok()), [false, true, true, false]);
    assert!(starts("7").unwrap().scene().panels[0].text.contains("0 of 7 points"));
    assert!(undealt().scene().panels[0].text.contains("0 of 10 points"));
}

#[test]
fn a_hundred_turns_with_no_point_end_the_game_on_the_score() {
    for (score, outcome) in [([2, 1], FIRST_WINS), ([0, 1], SECOND_WINS), ([3, 3], DRAW)] {
        let position = wrap(Astrologic { score, ..game("B2", "", "") }).after(&"A1-A5 ".repeat(99));
        assert_eq!(position.outcome(), None);
        assert_eq!(position.after("A1-A5").outcome(), outcome);
    }
}

#[test]
fn a_point_starts_that_count_again_and_a_lost_marble_does_not() {
    let last = |red, blue| wrap(Astrologic { barren_turns: 99, ..game("", red, blue) }).after("D1-D5");
    assert_eq!(last("D1", "").after(&"A1-A5 ".repeat(99)).outcome(), None);
    assert_eq!(last("", "D1").outcome(), DRAW);
}

fn postal(game: Astrologic) -> Position {
    Position::set(&ASTROLOGIC2, Astrologic { variant: POSTAL, ..game }, false)
}

#[test]
fn a_postal_turn_may_not_undo_the_last_one_alone() {
    let start = postal(game("B2", "", ""));
    assert_eq!(start.fact("barred"), json!(null));
    let turned = start.after("B1-B5");
    assert_eq!(turned.legal(), "A1-A5 A1-A13 B1-B5 C1-C5 C1-C13 D1-D5 D1-D13");
    assert_eq!(turned.fact("barred"), "B1-B13");
    turned.refuses("B1-B13", "you may not turn it back");
    assert_eq!(turned.after("A1-A13 B1-B13").fact("barred"), "B1-B5");
    assert_eq!(set("B2", "", "").after("B1-B5 B1-B13").holding("hole"), "B2", "the classic rules allow it");
}

#[test]
fn a_postal_game_goes_on_past_the_goal_until_a_side_leads() {
    let level = postal(Astrologic { score: [9, 9], ..game("", "D2", "D10") }).after("D1-D5");
    assert_eq!((level.outcome(), score(&level)), (None, [10, 10]));
    let ahead = postal(Astrologic { score: [9, 9], ..game("", "D2 C3", "D10") }).after("D1-D5");
    assert_eq!((ahead.outcome(), score(&ahead)), (FIRST_WINS, [11, 10]));
    assert_eq!(
        postal(Astrologic { score: [10, 10], ..game("", "", "D10") }).after("D1-D5").outcome(),
        SECOND_WINS
    );
}

#[test]
fn forty_postal_turns_with_no_point_end_the_game_on_the_score() {
    for (score, outcome) in [([2, 1], FIRST_WINS), ([0, 1], SECOND_WINS), ([10, 10], DRAW)] {
        let position = postal(Astrologic { score, ..game("B2", "", "") }).after(&"A1-A5 ".repeat(39));
        assert_eq!(position.outcome(), None);
        let end = position.after("A1-A5");
        assert_eq!(end.outcome(), outcome);
        assert!(end.ending().starts_with("40 turns passed with no point"), "{}", end.ending());
    }
}

#[test]
fn a_turn_in_words_is_read_back_as_that_turn() {
    let mut position = crate::game::Position::new(&ASTROLOGIC, &[], false).unwrap();
    position.roll(&mut |_| 0);
    assert_eq!(position.in_words(&"B1-B13+offer"), "ring B counter-clockwise+offer");
    assert_eq!(position.in_words(&"B1-B6"), "B1-B6");
    for order in position.orders() {
        for turn in [order.to_string(), format!("{order}+offer")] {
            let words = position.in_words(&turn);
            assert!(words.starts_with("ring "), "{words}");
            assert_eq!(position.resolve(&words), Ok(turn));
        }
    }
}
