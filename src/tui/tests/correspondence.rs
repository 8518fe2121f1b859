use super::*;
use crate::games::DRAUGHTAGONS;
use crate::tui::palette::DUSK;

/// White and black, each at a board, with white to move.
fn friends() -> [Person; 2] {
    let (mut black, white) = Person::invited(&DRAUGHTAGONS, "J7-I6");
    black.click_cells("B5 C6");
    black.press("Enter");
    [Person::with(white, board_of(white.open(black.newest().game())), true), black]
}

/// Pastes what one board has put on the clipboard into the other.
fn send(from: &mut Person, to: &mut Person) {
    to.send(Event::Paste(from.app.take_clipboard().unwrap()));
    to.wait(60.0);
}

fn is_purple(person: &Person) -> bool {
    person.terminal.backend().buffer()[(0, 0)].bg == DUSK
}

#[test]
fn trying_out_looks_different_and_signs_nothing() {
    let [mut white, _] = friends();
    white.press("t");
    assert!(is_purple(&white));
    white.sees("Trying out moves.");
    white.click_cells("G7 F6 E5 G7");
    white.press("c Enter c < < < < <");
    white.sees("Looking back at the");
    white.press("Esc");
    assert!(!is_purple(&white));
    white.has_signed(&[]);
}

#[test]
fn a_tried_line_is_sent_and_answers_for_the_sender() {
    let [mut white, mut black] = friends();
    white.press("t");
    white.click_cells("G7 F6 E5 G7 H8 F6");
    white.press("s");
    white.sees("If black jumps from E5");
    white.press("y");
    send(&mut white, &mut black);
    black.sees("If you jump from E5");
    black.click_cells("E5 G7");
    black.press("Enter");
    black.wait(60.0);
    black.sees("Your opponent had a");
    black.has_signed(&["B5-C6", "G7-F6", "E5xG7", "H8xF6"]);
}

/// With white's request on black's board.
fn friends_with_a_request() -> [Person; 2] {
    let [mut white, mut black] = friends();
    white.click_cells("G7 F6");
    white.press("Enter");
    send(&mut white, &mut black);
    white.press("z");
    white.click_cells("G7 F7");
    white.press("Enter");
    send(&mut white, &mut black);
    black.sees("3. white G7-F7");
    [white, black]
}

#[test]
fn a_take_back_that_is_refused_leaves_the_old_move() {
    let [_, mut black] = friends_with_a_request();
    black.press("r");
    black.sees("3. white G7-F6");
}

#[test]
fn a_take_back_that_is_agreed_is_in_the_history_once() {
    let [mut white, mut black] = friends_with_a_request();
    black.press("g y");
    black.click_cells("E5 F6");
    black.press("Enter");
    send(&mut black, &mut white);
    white.has_signed(&["G7-F7", "E5-F6"]);
    white.press("h");
    assert_eq!(white.screen().matches("in place of G7-F6").count(), 1, "{}", white.screen());
}

#[test]
fn a_resignation_out_of_turn_leads_to_a_rematch_and_the_standings() {
    let [mut white, mut black] = friends();
    black.press("x y");
    send(&mut black, &mut white);
    white.sees("White wins");
    white.press("r y");
    send(&mut white, &mut black);
    black.sees("You are white");
    white.press("m s");
    white.sees("1     1      0     0  you");
}

#[test]
fn a_game_that_waits_for_a_reply_is_in_the_menu_and_can_be_resigned() {
    let [_, mut black] = friends();
    black.press("m");
    black.sees("Waiting for a reply: 1");
    black.press("Enter x y");
    black.sees("White wins");
}

#[test]
fn an_invitation_waits_in_the_menu_until_it_is_declined() {
    let (mut black, _) = Person::invited(&DRAUGHTAGONS, "J7-I6");
    black.press("m");
    black.sees("you are invited");
    black.press("Enter d");
    assert_eq!(pollster::block_on(black.machine.0.game_ids()).unwrap(), Vec::<String>::new());
}
