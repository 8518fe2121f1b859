mod maps;
mod postal;
mod solo;

use serde_json::json;

use super::map::Map;
use super::units::Kind;
use super::{CLASSIC, HOMEBASE, Homebase};
use crate::game::{Phase, Position, Side};
use crate::games::testing::*;

/// A small map, as in the map files with spaces between the rows. Red is to move, and both bases are busy for
/// a long time.
fn game(terrain: &str, units: &str, solo: bool) -> Homebase {
    let map = Box::leak(Box::new(Map::parse(&terrain.replace(' ', "\n"), &units.replace(' ', "\n"))));
    Homebase { building: [Some((Kind::Golem, 250)); 2], ..Homebase::on(CLASSIC, map, solo) }
}

fn wrap(game: Homebase) -> Position {
    let solo = game.solo;
    Position::set(&HOMEBASE, game, solo)
}

fn set(terrain: &str, units: &str) -> Position {
    wrap(game(terrain, units, false))
}

/// One row of ground, with the bases out of reach below it.
fn lane(terrain: &str, units: &str) -> Position {
    let rest = |filler: &str| filler.repeat(terrain.len() - 2);
    set(&format!("{terrain} ~~{} H{}h", rest("~"), rest("~")), units)
}

fn idle(terrain: &str, units: &str) -> Position {
    wrap(Homebase { building: [None; 2], ..game(terrain, units, false) })
}

const ATTACKER_WINS: [(u32, u32); 2] = [(6, 5), (6, 0)];
const DEFENDER_WINS: [(u32, u32); 2] = [(6, 0), (6, 5)];

#[test]
fn each_unit_has_its_movement() {
    for (unit, last) in [("S", "A1-A7"), ("I", "A1-A5"), ("G", "A1-A4")] {
        assert!(lane("........", unit).legal().ends_with(last));
    }
    lane("........", "I").refuses("A1-A6", "to A6 costs 5, and the soldier has only 4 movement left");
    lane("........", "Ts").refuses("A1xA2", "a garrison never moves or attacks");
    assert_eq!(lane("........", "Ts").legal(), "pass");
}

#[test]
fn forest_costs_two_and_hill_three_and_a_base_one() {
    assert_eq!(lane(".%%.", "I").legal_from("A1"), "A1-A2 A1-A3");
    assert_eq!(lane(".^..", "I").legal_from("A1"), "A1-A2 A1-A3");
    assert_eq!(lane("^...", "G").legal_from("A1"), "A1-A2 A1-A3 A1-A4");
    assert_eq!(set(".H...h", "G").legal_from("A1"), "A1-A2 A1-A3 A1-A4");
}

#[test]
fn a_move_or_an_attack_that_is_too_far_is_told_its_cost() {
    lane(".%^..", "I").refuses("A1-A4", "to A4 costs 6, and the soldier has only 4 movement left");
    set(".... .~~. H~~h", "G").refuses("A1-B4", "to B4 costs 4, and the golem has only 3");
    for attack in ["A1xA5", "A1-A5"] {
        lane(".%%..", "I...s").refuses(attack, "to A5 costs 6, and the soldier has only 4");
    }
    lane(".^^..", "I...s").refuses("A1-A4xA5", "to A4 costs 7");
}

#[test]
fn a_unit_knows_what_it_has_left_on_each_cell() {
    let left = lane(".%.^", "IT").game().reach(cell("A1"));
    assert_eq!(left, [(cell("A1"), 4), (cell("A2"), 2), (cell("A3"), 1)]);
}

#[test]
fn the_odds_are_those_of_the_manual() {
    for (attacker, row) in [("S", [50, 19, 9, 3]), ("I", [81, 50, 32, 19]), ("G", [97, 81, 68, 50])] {
        let odds = ["s", "i", "t", "g"].map(|defender| {
            lane("...", &format!("{attacker}{defender}")).game().odds(&"A1xA2".parse().unwrap())
        });
        assert_eq!(odds, row.map(Some));
    }
}

#[test]
fn water_and_mountains_are_impassable() {
    let position = lane(".~.#.", "..S");
    assert_eq!(position.legal(), "pass");
    position.refuses("A3-A2", "A2 is water");
    position.refuses("A3-A4", "A4 is mountain");
    position.refuses("A3-A5", "bar every way to A5");
}

#[test]
fn a_unit_takes_the_cheapest_way_in_straight_steps() {
    assert_eq!(set(".^^. .... H~~h", "S").after("A1-A4").at("A4"), "red-scout");
    set(".~. ~.. H~h", "S").refuses("A1-B2", "bar every way");
}

#[test]
fn a_move_crosses_friends_but_not_enemies_and_ends_on_a_free_cell() {
    let position = lane("......", "ST.s");
    assert_eq!(position.legal_from("A1"), "A1-A3 A1-A3xA4");
    position.refuses("A1-A2", "a move ends on a free cell");
    position.refuses("A1-A5", "bar every way");
    position.refuses("A1-A4", "A4 holds an enemy");
    position.refuses("A1-A2xA4", "a move ends on a free cell");
    position.refuses("A4-A5", "you have no unit on A4");
    for shapeless in ["A1", "A1-A1", "A1-A3-A2", "A1xA3xA4"] {
        position.refuses(shapeless, "an order is a move");
    }
}

#[test]
fn orders_run_in_the_order_given_and_each_unit_has_one() {
    let position = lane("......", "II");
    assert_eq!(position.clone().after("A2-A3+A1-A2").holding("red-soldier"), "A2 A3");
    position.refuses("A1-A2+A2-A3", "A1-A2: A2 is occupied");
    position.refuses("A2-A3+A3-A4", "A3-A4: the soldier on A3 has had its order");
    assert_eq!(position.after("A2-A3 pass A3-A4").holding("red-soldier"), "A1 A4");
}

#[test]
fn a_turn_with_one_bad_order_changes_nothing() {
    let mut position = lane("........", "II");
    assert!(position.play("A2-A3+A1-A8").unwrap_err().to_string().starts_with("A1-A8: "));
    assert_eq!((&*position.holding("red-soldier"), position.turns()), ("A1 A2", 0));
}

#[test]
fn pass_is_the_empty_turn() {
    let position = lane("......", "I");
    assert_eq!(position.clone().after("pass").phase(), Phase::Turn(Side::Second));
    position.refuses("A1-A2+pass", "pass is the empty turn");
    position.refuses("pass+A1-A2", "the turn has ended");
    position.refuses("charge", "the only words are");
}

#[test]
fn an_attack_needs_an_enemy_beside_the_unit_and_the_movement_to_enter() {
    assert!(lane("...%.", "I..s").legal().contains("A1-A3xA4"));
    lane("...^.", "I..s")
        .refuses("A1-A3xA4", "entering A4 costs 3, and the soldier would have 2 movement left");
    lane(".....", "I..s").refuses("A1xA4", "attacks from the cell beside its target");
    lane(".....", "IT").refuses("A1xA2", "there is no enemy on A2");
    assert_eq!(lane(".....", "Is").resolve("a1-a2").unwrap(), "A1xA2");
}

#[test]
fn the_attacker_waits_for_the_roll_and_then_takes_the_cell_or_falls() {
    let waiting = lane(".....", "I..i").after("A1-A3xA4");
    assert_eq!([waiting.at("A3"), waiting.at("A4")], ["red-soldier", "blue-soldier"]);
    let won = waiting.clone().rolled(&ATTACKER_WINS);
    assert_eq!([won.at("A3"), won.at("A4")], ["empty", "red-soldier"]);
    let lost = waiting.rolled(&DEFENDER_WINS);
    assert_eq!([lost.at("A3"), lost.at("A4")], ["empty", "blue-soldier"]);
    lane(".....", "SIi").refuses("A2xA3+A1-A4", "bar every way");
}

#[test]
fn dice_add_to_combat_values_and_a_tie_is_rolled_again() {
    let waiting = lane("...", "Ig").after("A1xA2");
    assert_eq!(waiting.clone().rolled(&[(6, 2), (6, 0), (6, 3), (6, 0)]).at("A2"), "red-soldier");
    assert_eq!(waiting.rolled(&[(6, 5), (6, 3), (6, 1), (6, 0)]).at("A2"), "blue-golem");
}

#[test]
fn attacks_are_rolled_in_order_and_lapse_once_the_target_has_fallen() {
    let waiting = lane("...", "IiS").after("A3xA2+A1xA2");
    let first = waiting.clone().rolled(&ATTACKER_WINS);
    assert_eq!(["A1", "A2", "A3"].map(|name| first.at(name)), ["red-soldier", "red-scout", "empty"]);
    let second = waiting.rolled(&[DEFENDER_WINS, ATTACKER_WINS].concat());
    assert_eq!(["A1", "A2", "A3"].map(|name| second.at(name)), ["empty", "red-soldier", "empty"]);
}

#[test]
fn real_dice_give_the_odds_of_the_rules_page() {
    let page =
        |attacker: &str| HOMEBASE.page.lines().rfind(|line| line.starts_with(&format!("| {attacker} ")));
    let rows = [
        ("scout", "S", [(1, 2), (6, 32), (3, 33), (1, 34)]),
        ("soldier", "I", [(26, 32), (1, 2), (10, 31), (6, 32)]),
        ("golem", "G", [(33, 34), (26, 32), (21, 31), (1, 2)]),
    ];
    let mut dice = stream(1);
    for (name, attacker, odds) in rows {
        let printed = page(name).unwrap().split('|').skip(2).map(str::trim);
        for ((defender, (wins, throws)), printed) in ["s", "i", "t", "g"].into_iter().zip(odds).zip(printed) {
            let waiting = lane("...", &format!("{attacker}{defender}")).after("A1xA2");
            let won = (0..2000).filter(|_| {
                let mut position = waiting.clone();
                position.roll(&mut dice);
                position.at("A2").starts_with("red")
            });
            let chance = f64::from(wins) / f64::from(throws);
            assert_likely(won.count() as u32, 2000, chance);
            assert_eq!(printed, format!("{:.0}%", 100.0 * chance));
        }
    }
}

#[test]
fn an_idle_base_must_be_given_work_first_and_a_busy_one_takes_none() {
    let position = idle("H....h", ".I");
    assert_eq!(position.legal(), "golem scout soldier");
    for turn in ["pass", "A2-A3", "A2-A3+scout", "garrison"] {
        position.refuses(turn, "your turn must begin with scout, soldier or golem");
    }
    position.refuses("scout+golem", "your base is busy with a scout for 2 more turns");
    position.refuses("scout+pass", "pass is the empty turn");
    let building = position.after("scout+A2-A3").fact("building");
    assert_eq!(building, json!({"red": {"unit": "scout", "turns_left": 2}, "blue": null}));
}

#[test]
fn a_unit_appears_so_many_turns_later_ready_to_move() {
    for (kind, turns) in [("scout", 2), ("soldier", 3), ("golem", 5)] {
        let mut game = game("H....h", "", false);
        game.building[0] = None;
        let before = wrap(game).after(kind).after(&"pass pass ".repeat(turns - 1));
        assert_eq!(before.at("A1"), "empty");
        let due = before.after("pass");
        assert_eq!((due.at("A1"), &due.fact("building")["red"]), (&*format!("red-{kind}"), &json!(null)));
        assert_eq!(due.after("golem+A1-A2").at("A2"), format!("red-{kind}"));
    }
}

#[test]
fn with_the_base_taken_it_appears_on_the_nearest_free_cell_alike_for_both_sides() {
    let arrivals = |terrain, units| {
        let position = idle(terrain, units).after("scout scout pass pass golem");
        [position.holding("red-scout"), position.holding("blue-scout")]
    };
    assert_eq!(arrivals("...... .H..h. ......", "...... .I..i."), ["A2", "C5"]);
    assert_eq!(arrivals(".~.... ^H..h^ ....#.", "...... .I..i."), ["B1", "B6"]);
    assert_eq!(arrivals(".~..~. ~H~~h~ .~..~.", "...... .I..i."), ["A1", "C6"]);
}

#[test]
fn ending_a_move_on_the_base_wins_and_crossing_it_does_not() {
    let position = set("H..h..", "IS");
    assert_eq!(position.clone().after("A2-A5").outcome(), None);
    assert_eq!(position.clone().after("A1-A4").outcome(), FIRST_WINS);
    position.refuses("A2-A4+A1-A2", "no order may follow the one that ends the game");
    let fallen = set("H..h", "..s").after("pass A3-A1");
    assert_eq!((fallen.outcome(), &*fallen.ending()), (SECOND_WINS, "red's base has fallen"));
}

#[test]
fn no_attack_starts_from_the_base_and_a_winning_move_drops_those_that_wait() {
    set("H..h..", ".S..s").refuses("A2-A4xA5", "A2-A4 wins, and no attack follows that");
    let position = set("H..h..", "sIS").after("A2xA1+A3-A4");
    assert_eq!((position.outcome(), position.fact("attacks")), (FIRST_WINS, json!([])));
}

#[test]
fn winning_a_combat_on_the_base_wins_and_later_attacks_draw_nothing() {
    let waiting = set("H..h..", "sIIi").after("A3xA4+A2xA1");
    assert_eq!(waiting.clone().rolled(&ATTACKER_WINS).outcome(), FIRST_WINS);
    assert_eq!(waiting.rolled(&[DEFENDER_WINS, ATTACKER_WINS].concat()).outcome(), None);
}

#[test]
fn two_hundred_turns_each_draw_once_the_last_combats_are_rolled() {
    let last = set("H....h", "Ii").after(&"pass ".repeat(399));
    assert_eq!(last.clone().after("pass").outcome(), DRAW);
    assert_eq!(last.clone().after("A2xA1").rolled(&DEFENDER_WINS).outcome(), DRAW);
    assert_eq!(last.after("A2xA1").rolled(&ATTACKER_WINS).outcome(), SECOND_WINS);
}
