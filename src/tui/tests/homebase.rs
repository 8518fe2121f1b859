use super::*;
use crate::games::{HOMEBASE, HOMEBASE2};
use crate::notation::{Order, Path};

/// On this map red's first scout stands on D13, with a river two cells to its right.
fn rivers() -> Invitation {
    let options = vec![("map".to_owned(), "rivers".to_owned())];
    Invitation { options, ..invitation(&HOMEBASE, Mode::Solo) }
}

#[test]
fn an_idle_base_asks_first() {
    let mut person = Person::after(&rivers(), "");
    person.sees("2 scout");
    person.sees("movement 6, combat 2");
    person.click_cells("D13");
    person.press("c");
    person.has_signed(&[]);
    person.press("Down Enter c");
    person.has_signed(&["scout"]);
    // The first key only skips the other side's move.
    person.sees("Your opponent is moving");
    person.press("c");
    person.does_not_see("Pass this turn?");
    person.press("c");
    person.sees("Pass this turn?");
    person.press("y");
    person.has_signed(&["scout", "pass"]);
}

#[test]
fn a_small_map_shows_its_terrain_and_bases_beside_all_that_can_be_built() {
    let person = Person::after(&invitation(&HOMEBASE2, Mode::Hotseat), "");
    for text in ["♣♣♣♣", "∩∩∩∩", "~~~~", "▲▲▲▲", "h⌂", "1 golem", "2 scout", "3 soldier"]
    {
        person.sees(text);
    }
}

#[test]
fn arrows_walk_a_unit_while_its_movement_lasts() {
    let mut person = Person::after(&rivers(), "");
    person.press("Enter");
    person.sees("6/6");
    person.press("Right Right");
    person.sees("D15 is water");
    person.press("Down Down Down Left");
    person.sees("3/6");
    person.press("Down Down Left");
    person.sees("0/6");
    person.press("Left");
    person.sees("I11 costs 2, and only 0");
    person.press("Tab Up c");
    person.has_signed(&["golem+D13-I12+E6-D6"]);
}

#[test]
fn a_unit_crosses_a_friend_but_cannot_stop_there() {
    let mut person = Person::after(&rivers(), "");
    person.press("Enter Down Left Left Tab");
    person.sees("may cross a friend");
    person.press("c");
    person.has_signed(&[]);
    person.press("Left c");
    person.has_signed(&["golem+D13-E10"]);
}

#[test]
fn orders_are_undone_one_by_one_or_all_at_once() {
    let mut person = Person::after(&rivers(), "");
    person.press("Enter Up Tab Up Tab");
    person.sees("E6-D6");
    person.press("u");
    person.does_not_see("E6-D6");
    person.sees("D13-C13");
    person.press("r");
    person.sees("Your base is idle");
    person.has_signed(&[]);
}

#[test]
fn the_map_scrolls_by_clicks_and_after_the_cursor() {
    let mut person = Person::after(&rivers(), "");
    assert_eq!(person.place_of("AB22"), None);
    (0..2).for_each(|_| person.click("↓↓"));
    assert!(person.place_of("AB22").is_some() && person.place_of("A1").is_none());
    person.press("Enter Esc");
    assert!(person.place_of("A1").is_some());
    (0..40).for_each(|_| person.press("Down Right"));
    person.sees("AD30: ");
    assert!(person.place_of("AD30").is_some());
}

/// A solo game in which red has waited until it can attack without moving first.
fn at_close_quarters() -> (Person, Path) {
    let machine = Machine::new(1);
    let mut game = machine.after(&rivers(), "");
    loop {
        let orders = game.view().position().orders();
        let mut paths = orders.iter().filter_map(Order::path);
        if let Some(&attack) = paths.find(|path| path.steps().len() == 2 && path.target().is_some()) {
            return (Person::with(machine, board_of(game), true), attack);
        }
        game = machine.play(&game, &orders[0].to_string());
    }
}

#[test]
fn running_into_an_enemy_attacks_it_and_the_roll_is_told() {
    let (mut person, attack) = at_close_quarters();
    person.click_cells(&attack.start().to_string());
    person.sees("% to win");
    let way = attack.start().neighbours().iter().position(|&cell| cell == attack.end()).unwrap();
    person.press(["Up", "Left", "Right", "Down"][way]);
    person.sees("waiting for the dice");
    person.does_not_see(&format!("{attack} rolls"));
    person.press("c");
    person.has_signed(&[&attack.to_string()]);
    person.press("h");
    person.sees(&format!("{attack} rolls"));
}

#[test]
fn a_click_on_a_distant_enemy_walks_up_to_it() {
    let (mut person, _) = at_close_quarters();
    let orders = person.newest().view().position().orders();
    let paths: Vec<_> = orders.iter().filter_map(Order::path).collect();
    let charge =
        paths.iter().find(|path| path.steps().len() == 3 && path.start().steps_to(path.end()) > 1).unwrap();
    person.click_cells(&format!("{} {}", charge.start(), charge.end()));
    person.click("confirm");
    let signed: Order = person.signed()[0].parse().unwrap();
    assert_eq!(
        signed.path().map(|path| (path.start(), path.target())),
        Some((charge.start(), charge.target()))
    );
}

#[test]
fn the_result_leaves_the_fallen_base_in_sight() {
    let machine = Machine::new(1);
    let mut game = machine.after(&rivers(), "");
    let base = game.view().scene().fixtures[0].cell;
    while game.due().is_some() {
        let first_order = game.view().position().orders()[0];
        game = machine.play(&game, &first_order.to_string());
    }
    let person = Person::with(machine, board_of(game), true);
    person.sees("Blue wins");
    person.sees("╭");
    assert!(person.place_of(&base.to_string()).is_some(), "{}", person.screen());
}
