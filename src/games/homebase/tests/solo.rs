use super::*;

/// The position after red has passed.
fn marched(terrain: &str, units: &str) -> Position {
    wrap(game(terrain, units, true)).after("pass")
}

#[test]
fn blue_answers_within_reds_turn() {
    let position = marched("H.........h", ".......tsg.");
    assert_eq!((position.phase(), position.turns()), (Phase::Turn(Side::First), 1));
    assert_eq!(
        ["blue-scout", "blue-golem", "blue-garrison"].map(|unit| position.holding(unit)),
        ["A3", "A7", "A8"]
    );
    assert_eq!(position.after("resign").outcome(), SECOND_WINS);
}

#[test]
fn blue_always_builds_soldiers_which_march_as_they_appear() {
    let position =
        wrap(Homebase { building: [None; 2], ..game("H.........h", "", true) }).after("golem pass pass");
    assert_eq!(position.fact("building")["blue"], json!({"unit": "soldier", "turns_left": 1}));
    let position = position.after("pass");
    assert_eq!(position.fact("building")["blue"], json!({"unit": "soldier", "turns_left": 3}));
    assert_eq!(position.holding("blue-soldier"), "A7");
}

#[test]
fn blue_takes_the_cheapest_way_and_stops_before_a_cell_it_cannot_pay_for() {
    assert_eq!(marched("H^^^.h ......", "....i").holding("blue-soldier"), "B2");
    assert_eq!(marched("H.^..h", ".....i").holding("blue-soldier"), "A4");
}

#[test]
fn equal_ways_go_above_left_right_below() {
    assert_eq!(marched("H.... ..... ....h", "..... ..... ....g").holding("blue-golem"), "A4");
    assert_eq!(marched("....h ..... H....", "....g").holding("blue-golem"), "A2");
    assert_eq!(marched("h.... ..... ....H", "g").holding("blue-golem"), "A4");
}

#[test]
fn the_nearest_unit_marches_first_and_others_stop_short_of_it() {
    let position = marched("H........h", "......gi");
    assert_eq!([position.holding("blue-golem"), position.holding("blue-soldier")], ["A4", "A5"]);
}

#[test]
fn blue_attacks_what_stands_in_its_way_and_nothing_else() {
    assert_eq!(marched("H......h", "...S..i").fact("attacks"), json!(["A5xA4"]));
    assert_eq!(marched("H......h ........", "......i ....S").fact("attacks"), json!([]));
    assert_eq!(marched("H..^...h", "...S..i").fact("attacks"), json!([]));
    // The second soldier cannot stand where the first waits.
    assert_eq!(marched("H......h", "...Sii").fact("attacks"), json!(["A5xA4"]));
}

#[test]
fn reds_attacks_are_rolled_and_then_blues_in_one_go() {
    let position = wrap(game("H......h", "...Ii..g", true)).after("A4xA5");
    let position = position.rolled(&[ATTACKER_WINS, ATTACKER_WINS].concat());
    assert_eq!((position.at("A5"), position.phase()), ("blue-golem", Phase::Turn(Side::First)));
}

#[test]
fn blue_wins_on_reds_base() {
    assert_eq!(marched(".H..h", "...si").outcome(), SECOND_WINS);
    assert_eq!(marched("H...h", "S.i").rolled(&ATTACKER_WINS).outcome(), SECOND_WINS);
}

#[test]
fn two_hundred_of_reds_turns_draw() {
    let position = wrap(game("H.h", "", true)).after(&"pass ".repeat(199));
    assert_eq!(position.outcome(), None);
    assert_eq!(position.after("pass").outcome(), DRAW);
}
