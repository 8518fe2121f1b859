use super::*;
use crate::games::HOMEBASE;
use crate::notation::{Order, Path};

/// On this map red's first scout stands on D13, with a river two cells to its right.
fn rivers(mode: Mode) -> Match {
    let options = vec![("map".to_owned(), "rivers".to_owned())];
    after(&Invitation { options, ..invitation(&HOMEBASE, mode) }, "")
}

#[test]
fn an_idle_base_asks_first() {
    let mut player = Player::at(rivers(Mode::Solo));
    player.sees("a scout in 2 turns");
    player.sees("movement 6, combat 2");
    player.click_cells("D13");
    player.press("c");
    player.has_signed(&[]);
    player.press("Down Enter c");
    player.has_signed(&["scout"]);
    player.press("c");
    player.has_signed(&["scout", "pass"]);
}

#[test]
fn arrows_walk_a_unit_while_its_movement_lasts() {
    let mut player = Player::at(rivers(Mode::Solo));
    player.press("Enter");
    player.sees("6/6");
    player.press("Right Right");
    player.sees("D15 is water");
    player.press("Down Down Down Left");
    player.sees("3/6");
    player.press("Down Down Left");
    player.sees("0/6");
    player.press("Left");
    player.sees("I11 costs 2");
    player.press("Tab Up c");
    player.has_signed(&["golem+D13-I12+E6-D6"]);
}

#[test]
fn a_unit_crosses_a_friend_but_cannot_stop_there() {
    let mut player = Player::at(rivers(Mode::Solo));
    player.press("Enter Down Left Left Tab");
    player.sees("may cross a friend");
    player.press("c");
    player.has_signed(&[]);
    player.press("Left c");
    player.has_signed(&["golem+D13-E10"]);
}

#[test]
fn orders_are_undone_one_by_one_or_all_at_once() {
    let mut player = Player::at(rivers(Mode::Solo));
    player.press("Enter Up Tab Up Tab");
    player.sees("E6-D6");
    player.press("u");
    player.does_not_see("E6-D6");
    player.sees("D13-C13");
    player.press("r");
    player.sees("Your base is idle");
    player.has_signed(&[]);
}

#[test]
fn the_map_scrolls_by_clicks_and_after_the_cursor() {
    let mut player = Player::at(rivers(Mode::Solo));
    assert_eq!(player.place_of("AB22"), None);
    (0..2).for_each(|_| player.click("↓↓"));
    assert!(player.place_of("AB22").is_some() && player.place_of("A1").is_none());
    player.press("Enter Esc");
    assert!(player.place_of("A1").is_some());
    (0..40).for_each(|_| player.press("Down Right"));
    player.sees("AD30: ");
    assert!(player.place_of("AD30").is_some());
}

/// A solo game in which red has waited until it can attack without moving first.
fn at_close_quarters() -> (Match, Path) {
    let mut game = rivers(Mode::Solo);
    loop {
        let orders = game.view(None).position().orders();
        let mut paths = orders.iter().filter_map(Order::path);
        if let Some(&attack) = paths.find(|path| path.steps().len() == 2 && path.target().is_some()) {
            return (game, attack);
        }
        game = game.play(&me(), &orders[0].to_string(), [0; 16]).unwrap();
    }
}

#[test]
fn running_into_an_enemy_attacks_it_and_the_roll_is_told() {
    let (game, attack) = at_close_quarters();
    let mut player = Player::at(game);
    player.click_cells(&attack.start().to_string());
    let way = attack.start().neighbours().iter().position(|&cell| cell == attack.end()).unwrap();
    player.press(["Up", "Left", "Right", "Down"][way]);
    player.sees("waiting for the dice");
    player.does_not_see(&format!("{attack} rolls"));
    player.press("c");
    player.has_signed(&[&attack.to_string()]);
    player.press("h");
    player.sees(&format!("{attack} rolls"));
}

#[test]
fn a_click_on_a_distant_enemy_walks_up_to_it() {
    let (game, _) = at_close_quarters();
    let orders = game.view(None).position().orders();
    let paths: Vec<_> = orders.iter().filter_map(Order::path).collect();
    let charge =
        paths.iter().find(|path| path.steps().len() == 3 && path.start().steps_to(path.end()) > 1).unwrap();
    let mut player = Player::at(game);
    player.click_cells(&format!("{} {}", charge.start(), charge.end()));
    player.click("confirm");
    let signed: Order = player.memory.borrow().signed[0].parse().unwrap();
    assert_eq!(
        signed.path().map(|path| (path.start(), path.target())),
        Some((charge.start(), charge.target()))
    );
}
