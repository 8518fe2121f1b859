use super::super::map::{NAMES, SMALL};
use super::super::{HOMEBASE2, POSTAL};
use super::*;

fn postal(game: Homebase) -> Position {
    Position::set(&HOMEBASE2, Homebase { variant: POSTAL, ..game }, false)
}

/// One row of plain ground, with the bases out of reach below it.
fn lane(units: &str) -> Homebase {
    game("........ ~~~~~~~~ H~~~~~~h", units, false)
}

fn best_turn(position: &Position) -> String {
    crate::bot::choose(position, 1, |nodes| nodes >= 2000).unwrap().to_string()
}

#[test]
fn a_turn_is_one_order() {
    let position = postal(lane("SI"));
    assert_eq!(position.clone().after("A2-A4").phase(), Phase::Turn(Side::Second));
    position.refuses("A2-A4+A1-A3", "the turn has ended");
}

#[test]
fn an_idle_base_may_wait_and_building_takes_the_turn() {
    let position = postal(Homebase { building: [None; 2], ..lane("G") });
    assert_eq!(position.legal(), "golem pass scout soldier A1-A2 A1-A3 A1-A4");
    position.refuses("scout+A1-A2", "the turn has ended");
    position.refuses("A1-A5", "only 3 movement");
    position.refuses("garrison", "the only words are");
    let busy = position.after("scout pass");
    busy.refuses("golem", "busy with a scout for 1 more turn");
    let delivered = busy.after("pass pass");
    assert_eq!((delivered.at("C1"), delivered.fact("building")["red"].is_null()), ("red-scout", true));
}

#[test]
fn a_golem_takes_nine_turns() {
    let waiting =
        postal(Homebase { building: [None; 2], ..lane("S") }).after("golem").after(&"pass ".repeat(16));
    assert_eq!(waiting.fact("building")["red"], json!({"unit": "golem", "turns_left": 1}));
    assert_eq!(waiting.after("pass").at("C1"), "red-golem");
}

#[test]
fn the_attacker_adds_two_and_a_tie_is_thrown_again() {
    let attacked = postal(lane("Ig")).after("A1xA2");
    assert_eq!(attacked.clone().rolled(&[(6, 2), (6, 2), (6, 3), (6, 2)]).at("A2"), "red-soldier");
    assert_eq!(attacked.rolled(&[(6, 2), (6, 3)]).at("A2"), "blue-golem");
}

#[test]
fn the_odds_are_those_of_the_rules_page() {
    for (attacker, odds) in [("S", [81, 50, 32, 19]), ("I", [97, 81, 68, 50]), ("G", [100, 97, 91, 81])] {
        let shown = ["s", "i", "t", "g"].map(|target| {
            postal(lane(&format!("{attacker}{target}"))).after("A1xA2").scene().attacks[0].percent
        });
        assert_eq!(shown, odds);
    }
}

#[test]
fn the_winner_of_a_fight_scores_the_losers_combat_value() {
    let attacked = postal(lane("It")).after("A1xA2");
    assert_eq!(attacked.clone().rolled(&ATTACKER_WINS).fact("score"), json!({"red": 5, "blue": 0}));
    assert_eq!(attacked.rolled(&DEFENDER_WINS).fact("score"), json!({"red": 0, "blue": 4}));
}

#[test]
fn the_hill_scores_at_the_start_of_its_holders_turn_and_not_after_the_last() {
    let held = Position::new(&HOMEBASE2, &[], false).unwrap().after("C4-D5 pass D5-E5");
    assert_eq!(held.fact("score"), json!({"red": 0, "blue": 0}));
    let held = held.after("pass");
    assert_eq!(held.fact("score"), json!({"red": 1, "blue": 0}));
    let ended = held.after(&"pass ".repeat(66));
    assert_eq!((ended.fact("score"), ended.outcome()), (json!({"red": 33, "blue": 0}), FIRST_WINS));
}

#[test]
fn each_map_has_its_one_hill_in_the_middle() {
    for map in NAMES.iter().map(|name| SMALL.named(name)) {
        let hills = map.layout.cells().filter(|&cell| map.ground(cell) == crate::scene::Ground::Hill);
        assert_eq!(hills.collect::<Vec<_>>(), [cell("E5")]);
    }
}

#[test]
fn points_decide_once_the_seventieth_turn_and_its_fight_are_over() {
    let last = |points| postal(Homebase { turns: 69, mover: Side::Second, points, ..lane("Ig") });
    assert_eq!(last([3, 0]).after("pass").outcome(), FIRST_WINS);
    assert_eq!(last([3, 3]).after("pass").outcome(), DRAW);
    let turned = last([3, 0]).after("A2xA1").rolled(&ATTACKER_WINS);
    assert_eq!(turned.outcome(), SECOND_WINS);
    assert_eq!(turned.ending(), "the last turn was played, at 4 points to 3");
    assert_eq!(postal(Homebase { turns: 68, points: [3, 0], ..lane("Ig") }).after("pass").outcome(), None);
}

#[test]
fn a_base_that_falls_in_the_last_turn_outweighs_any_points() {
    let last = |units| {
        postal(Homebase { turns: 69, mover: Side::Second, points: [50, 0], ..game("H...h", units, false) })
    };
    for ended in [last(".s").after("A2-A1"), last("Is").after("A2xA1").rolled(&ATTACKER_WINS)] {
        assert_eq!((ended.outcome(), &*ended.ending()), (SECOND_WINS, "red's base has fallen"));
    }
}

/// Sealed dice rely on it: with `Chance::Later`, no roll may follow the first turn.
#[test]
fn no_map_allows_an_attack_in_the_first_turn() {
    for name in NAMES {
        let start = Position::new(&HOMEBASE2, &[("map", name)], false).unwrap();
        assert!(!start.legal().contains('x'), "{name}");
    }
}

#[test]
fn the_rules_page_draws_each_map() {
    for (name, (terrain, units)) in NAMES.iter().zip(SMALL.files) {
        for ((row, ground), units) in ('A'..).zip(terrain.lines()).zip(units.lines()) {
            let signs = ground
                .chars()
                .zip(units.chars())
                .map(|(ground, unit)| if unit == '.' { ground } else { unit });
            let line: String = signs.flat_map(|sign| [' ', sign]).collect();
            assert!(HOMEBASE2.page().contains(&format!("{row}{line}")), "{name}, row {row}");
        }
    }
}

#[test]
fn the_bot_walks_into_an_open_base_and_stops_an_enemy_that_would() {
    assert_eq!(best_turn(&postal(game("H.......h .........", "....I.... ...s.....", false))), "A5-A9");
    let threatened = postal(game("H........ ........h", "......s.. .G.......", false));
    assert!(!threatened.clone().after(&best_turn(&threatened)).legal().contains("A7-A1"));
}

#[test]
fn the_bot_goes_by_the_odds_of_a_fight_and_not_by_a_roll_that_it_makes_up() {
    for seed in 0..20 {
        let turn = |units| {
            crate::bot::choose(&postal(lane(units)), seed, |nodes| nodes >= 2000).unwrap().to_string()
        };
        assert_eq!(turn("Gg"), "A1xA2");
        assert!(!turn("....S..g").contains('x'));
    }
}
