use super::*;
use crate::games::{ALL, ASTROLOGIC, DRAUGHTAGONS, OFLAMERON, WINDMILLS};
use crate::notation::{Order, Turn};
use crate::scene::{Controls, Layout};
use crate::tui::palette::{SKY, YELLOW};

fn hotseat(rules: &'static Rules, turns: &str) -> Player {
    Player::at(after(&invitation(rules, Mode::Hotseat), turns))
}

/// White's man on G7 can take F6 and then D4.
fn before_a_chain() -> Match {
    let options = vec![("men".to_owned(), "9".to_owned())];
    let turns = "I9-H8 C3-D4 H8-G7 D4-E5 K9-J8 E5-F6 J8-I7 B2-C3 I7-H6 C3-D4";
    after(&Invitation { options, ..invitation(&DRAUGHTAGONS, Mode::Hotseat) }, turns)
}

#[test]
fn a_picked_piece_lights_its_destinations_in_yellow() {
    let mut player = hotseat(&DRAUGHTAGONS, "");
    player.click_cells("G7");
    let lit = Layout::Hexagon { edge: 6 }
        .cells()
        .map(|cell| cell.to_string())
        .filter(|cell| player.spot(cell).bg == YELLOW);
    assert_eq!(lit.collect::<Vec<_>>(), ["F6", "F7", "G6"]);
}

#[test]
fn the_cursor_crosses_the_hexagon_as_the_arrows_point() {
    let mut player = hotseat(&DRAUGHTAGONS, "");
    player.click_cells("F6");
    player.sees("No move of yours");
    player.press("Left Left");
    player.sees("G5: empty");
    player.press("Right Right Down Enter Up Enter");
    player.has_signed(&[]);
    player.press("Enter");
    player.has_signed(&["G7-F6"]);
}

#[test]
fn captures_chain_by_keys() {
    let mut player = Player::at(before_a_chain());
    player.click_cells("F6");
    player.press("Down Enter Up Up Enter");
    player.sees("Not signed: G7xE5");
    player.press("Tab Enter Enter");
    player.has_signed(&["G7xE5xC3"]);
}

#[test]
fn a_chain_can_be_undone_restarted_and_stopped_early() {
    let mut player = Player::at(before_a_chain());
    player.click_cells("G7 E5 C3");
    player.sees("black: 7 pieces");
    player.click("undo");
    player.sees("black: 8 pieces");
    player.click("restart");
    player.sees("black: 9 pieces");
    player.does_not_see("confirm");
    player.click_cells("G7 E5");
    player.has_signed(&[]);
    player.click("confirm");
    player.has_signed(&["G7xE5"]);
}

#[test]
fn a_windmill_must_take_before_it_is_confirmed() {
    let mut player = hotseat(&WINDMILLS, "A1 E6 A2 E5");
    player.click_cells("A3");
    player.sees("Pick a lit piece to take");
    player.press("c");
    player.has_signed(&[]);
    player.press("Tab Enter Enter");
    player.has_signed(&["A3xE5"]);
    player.sees("knight");
}

#[test]
fn up_and_down_choose_a_ring_and_right_is_clockwise() {
    let mut player = hotseat(&ASTROLOGIC, "");
    player.press("Up Up Enter");
    player.has_signed(&[]);
    player.press("Right Enter Down Right Left Enter");
    player.has_signed(&["A1-A5", "B1-B13"]);
}

#[test]
fn the_blue_marker_slides_and_turns_back_once() {
    let mut player = hotseat(&OFLAMERON, "");
    player.press("Left Left Enter");
    player.has_signed(&["E3"]);
    player.wait(60.0);
    assert!(
        player.terminal.backend().buffer().content.iter().any(|spot| spot.fg == SKY && spot.symbol() == "█")
    );
    player.press("Enter Right r Left Right Right");
    player.sees("Not signed: E3-E2-E4");
    player.press("Left Enter");
    player.has_signed(&["E3", "E5", "E3-E2-E3"]);
}

/// Gives one order with the left button.
fn click_order(player: &mut Player, order: &Order, controls: Controls) {
    let path = match order {
        Order::Word(word) if word.as_str() == "pass" => return,
        Order::Word(word) => return player.click(&format!("a {word} in")),
        Order::Path(path) => path,
    };
    if controls == Controls::Dial {
        player.click_cells(&path.start().to_string());
        return player.click(if path.end().column == 5 { "→" } else { "←" });
    }
    path.steps().iter().for_each(|step| player.click_cells(&step.cell.to_string()));
}

#[test]
fn whole_games_are_played_with_the_left_button_alone() {
    for rules in ALL {
        let mut player = Player::opening(Opening::Menu);
        player.click(rules.title);
        player.click("the bot");
        player.click("a friend");
        player.click("start");
        let controls = player.newest().view(None).scene().controls;
        if controls == Controls::March {
            // All of the map is in sight here. Scrolling has a test of its own.
            player.resize(110, 34);
        }
        while let Some(turn) = bot_turn(&player.newest(), &me()) {
            Turn::typed(&turn)
                .unwrap()
                .orders
                .iter()
                .for_each(|order| click_order(&mut player, order, controls));
            player.click(if turn == "pass" { "pass" } else { "confirm" });
            assert_eq!(player.newest().log().entries().last(), Some(&turn), "\n{}", player.screen());
            player.wait(60.0);
        }
        assert!(player.newest().view(None).position().outcome().is_some());
        player.sees("see the board");
    }
}
