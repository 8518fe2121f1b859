use super::*;
use crate::games::{ALL, ASTROLOGIC, DRAUGHTAGONS, OFLAMERON, WINDMILLS};
use crate::notation::{Entry, Order};
use crate::scene::{Controls, Layout};
use crate::tui::palette::{RED, SKY, YELLOW};

/// White's man on G7 can take F6 and then D4.
fn before_a_chain() -> Person {
    let options = vec![("men".to_owned(), "9".to_owned())];
    let turns = "I9-H8 C3-D4 H8-G7 D4-E5 K9-J8 E5-F6 J8-I7 B2-C3 I7-H6 C3-D4";
    Person::after(&Invitation { options, ..invitation(&DRAUGHTAGONS, Mode::Hotseat) }, turns)
}

#[test]
fn a_picked_piece_lights_its_destinations_in_yellow() {
    let mut person = Person::hotseat(&DRAUGHTAGONS, "");
    person.click_cells("G7");
    let lit = Layout::Hexagon { edge: 6 }
        .cells()
        .map(|cell| cell.to_string())
        .filter(|cell| person.spot(cell).bg == YELLOW);
    assert_eq!(lit.collect::<Vec<_>>(), ["F6", "F7", "G6"]);
}

#[test]
fn the_cursor_crosses_the_hexagon_as_the_arrows_point() {
    let mut person = Person::hotseat(&DRAUGHTAGONS, "");
    person.click_cells("F6");
    person.sees("No move of yours");
    person.press("Left Left");
    person.sees("G5: empty");
    person.press("Right Right Down Enter Up Enter");
    person.has_signed(&[]);
    person.press("Enter");
    person.has_signed(&["G7-F6"]);
}

#[test]
fn captures_chain_by_keys() {
    let mut person = before_a_chain();
    person.click_cells("F6");
    person.press("Down Enter Up Up Enter");
    person.sees("Not played yet: G7xE5");
    person.press("Tab Enter Enter");
    person.has_signed(&["G7xE5xC3"]);
}

#[test]
fn a_chain_can_be_undone_restarted_and_stopped_early() {
    let mut person = before_a_chain();
    person.click_cells("G7 E5 C3");
    person.sees("G7xE5xC3");
    person.click("undo");
    person.does_not_see("G7xE5xC3");
    person.click("restart");
    person.does_not_see("G7xE5");
    person.does_not_see("confirm");
    person.click_cells("G7 E5");
    person.has_signed(&[]);
    person.click("confirm");
    person.has_signed(&["G7xE5"]);
}

#[test]
fn a_windmill_must_take_before_it_is_confirmed() {
    let mut person = Person::hotseat(&WINDMILLS, "A1 E6 A2 E5");
    person.click_cells("A3");
    person.sees("Pick a highlighted piece");
    person.press("c");
    person.has_signed(&[]);
    person.press("Tab Enter Enter");
    person.has_signed(&["A3xE5"]);
    person.sees("knight");
}

#[test]
fn up_and_down_choose_a_ring_and_right_is_clockwise() {
    let mut person = Person::hotseat(&ASTROLOGIC, "");
    person.press("Up Up Enter");
    person.has_signed(&[]);
    person.press("Right Enter Down Right Left Enter");
    person.has_signed(&["A1-A5", "B1-B13"]);
}

#[test]
fn a_marker_has_its_sides_colour_and_turns_back_once() {
    let mut person = Person::hotseat(&OFLAMERON, "");
    let marker_colour = |person: &Person| {
        person.terminal.backend().buffer().content.iter().find(|spot| spot.symbol() == "█").unwrap().fg
    };
    assert_eq!(marker_colour(&person), RED);
    person.press("Left Left Enter");
    person.has_signed(&["E3"]);
    person.wait(60.0);
    assert_eq!(marker_colour(&person), SKY);
    person.press("Enter Right r Left Right Right");
    person.sees("Not played yet: E3-E2-E4");
    person.press("Left Enter");
    person.has_signed(&["E3", "E5", "E3-E2-E3"]);
}

/// Gives one order with the left button.
fn click_order(person: &mut Person, order: &Order, controls: Controls) {
    let path = match order {
        Order::Word(word) if word.as_str() == "pass" => return,
        Order::Word(word) => {
            let mut items = (1..=9).map(|digit| format!(" {digit} {word}  "));
            return person.click(&items.find(|item| person.screen().contains(item)).unwrap());
        }
        Order::Path(path) => path,
    };
    if controls == Controls::Dial {
        person.click_cells(&path.start().to_string());
        return person.click(if path.end().column == 5 { "→" } else { "←" });
    }
    path.steps().iter().for_each(|step| person.click_cells(&step.cell.to_string()));
}

#[test]
fn whole_games_are_played_with_the_left_button_alone() {
    // Classic rules have the controls of their postal ones, and take far longer.
    for rules in ALL.iter().filter(|rules| rules.postal().is_none()) {
        let mut person = Person::opening(Opening::Menu);
        person.click(&format!(" {}  ", rules.title()));
        person.click("  the bot   ");
        person.click("  a friend  ");
        person.click("start");
        let controls = person.newest().view().scene().controls;
        if controls == Controls::March {
            // All of the map is in sight here. Scrolling has a test of its own.
            person.resize(110, 34);
        }
        while let Some(Entry::Turn(turn)) = person.machine.advice(&person.newest()) {
            let index = person.signed().len();
            turn.orders.iter().for_each(|order| click_order(&mut person, order, controls));
            person.click(if turn.to_string() == "pass" { "pass" } else { "confirm" });
            if person.screen().contains("Pass this turn?") {
                person.click("yes, pass");
            }
            assert_eq!(person.signed().get(index), Some(&turn.to_string()), "\n{}", person.screen());
            person.wait(60.0);
        }
        assert!(person.newest().view().position().outcome().is_some());
        person.sees("see the board");
    }
}

#[test]
fn a_cell_of_the_hexagon_has_its_name_on_it_or_beside_it() {
    let person = Person::hotseat(&DRAUGHTAGONS, "");
    let screen = person.screen();
    for (cell, reach) in [("F6", 1), ("H4", 1), ("A1", 6), ("F1", 6), ("A6", 6), ("K6", 6), ("K11", 6)] {
        let (x, y) = person.place_of(cell).unwrap();
        let line = screen.lines().nth(y.into()).unwrap().chars();
        let near: String = line.skip(usize::from(x).saturating_sub(reach)).take(2 * reach + 1).collect();
        assert!(near.contains(cell), "{cell} is not in {near:?}:\n{screen}");
    }
}

#[test]
fn a_flipped_board_is_clicked_where_it_is_drawn() {
    let mut person = Person::hotseat(&DRAUGHTAGONS, "");
    let top = person.place_of("A1");
    person.press("f");
    assert_eq!(person.place_of("K11"), top);
    person.click_cells("G7");
    person.press("Down Enter Enter");
    person.has_signed(&["G7-F6"]);
}

#[test]
fn the_bar_of_the_timed_game_shrinks_and_the_rules_stop_it() {
    let mut person = Person::opening(Opening::NewGame(&OFLAMERON));
    let spent = |person: &Person| person.screen().matches('░').count();
    person.press("Left Enter Enter");
    assert_eq!(spent(&person), 0);
    person.wait(2.0);
    assert!(spent(&person) > 0);
    person.press("?");
    person.wait(60.0);
    person.press("Esc Left");
    person.sees("paused");
    person.has_signed(&["E4"]);
    person.press("Space");
    person.wait(3.1);
    person.has_signed(&["E4", "E4"]);
}
