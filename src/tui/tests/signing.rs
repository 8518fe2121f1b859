use super::*;
use crate::games::{ASTROLOGIC, DRAUGHTAGONS, HOMEBASE, WINDMILLS};
use crate::notation::Order;
use crate::referee::Awaits;

#[test]
fn a_confirmed_turn_goes_to_the_clipboard_and_the_reply_is_pasted_in() {
    let (mut person, friend) = Person::invited(&DRAUGHTAGONS, "G7-F6");
    person.sees("You are black");
    person.sees("1. white G7-F6");
    person.click_cells("E5 G7");
    assert_eq!(person.app.take_clipboard(), None);
    person.press("Enter");
    assert_eq!(person.app.take_clipboard(), Some(person.newest().game().to_string()));
    assert_eq!(person.app.signed()[0].game().to_string(), person.newest().game().to_string());
    person.sees("Send the log to your");
    person.click_cells("E4 F5");
    person.press("Enter c");
    person.has_signed(&["E5xG7"]);

    person.paste(&friend.play(&person.newest(), "H8xF6"));
    person.sees("3. white H8xF6");
    person.sees("Turn 4: black to move");
}

#[test]
fn quitting_signs_nothing() {
    for way_out in ["q", "Ctrl-C"] {
        let (mut person, _) = Person::invited(&DRAUGHTAGONS, "G7-F6");
        person.click_cells("E5 G7");
        person.press(way_out);
        assert!(person.app.has_stopped());
        person.has_signed(&[]);
    }
}

#[test]
fn joining_waits_for_a_confirmation() {
    let (mut person, _) = Person::invited(&ASTROLOGIC, "");
    person.press("Right Down");
    person.has_signed(&[]);
    person.press("Enter");
    person.has_signed(&["join"]);
}

#[test]
fn the_sealed_roll_is_in_the_history_of_the_player_who_answers_it() {
    let [machine, friend] = [1, 2].map(Machine::new);
    let mut person = Person::with(machine, Opening::Menu, true);
    person.paste(&friend.play(&machine.after(&invitation(&WINDMILLS, Mode::TwoPlayer), "A1"), "E6"));
    person.does_not_see("knight C3-");
    person.press("h");
    person.sees("knight C3-");
}

#[test]
fn revealing_waits_for_a_confirmation() {
    // The friend walks onto the base by combat, so the last roll is this player's to publish.
    let [machine, friend] = [1, 2].map(Machine::new);
    let mut game = machine.after(&invitation(&HOMEBASE, Mode::TwoPlayer), "");
    while game.due() != Some(Awaits::Reveal) {
        let orders = game.view().position().orders();
        let scene = game.view().scene();
        let base = scene.fixtures[0].cell;
        let goes_home = |order: &&Order| order.path().is_some_and(|path| path.end() == base);
        let guard = orders.iter().find(goes_home).filter(|_| scene.piece_at(base).is_none());
        let sent = friend.open(machine.play(&game, &guard.unwrap_or(&orders[0]).to_string()).game());
        let distance = |order: &Order| order.path().map(|path| path.end().steps_to(base));
        let charges = sent.view().position().orders().into_iter().filter(|order| order.to_string() != "pass");
        let charge = charges.min_by_key(distance).map_or("pass".to_owned(), |order| order.to_string());
        game = machine.open(friend.play(&sent, &charge).game());
    }
    let mut person = Person::with(machine, board_of(game), true);
    person.sees("Blue wins");
    person.has_signed(&[]);
    person.press("Enter");
    person.has_signed(&["reveal"]);
}

#[test]
fn resigning_asks_first_and_the_result_stays_up() {
    let mut person = Person::after(&invitation(&DRAUGHTAGONS, Mode::Bot), "");
    person.press("x Enter x n");
    person.has_signed(&[]);
    person.click("resign");
    person.click("yes");
    person.has_signed(&["resign"]);
    person.wait(600.0);
    person.press("Enter Space Esc");
    person.sees("Black wins: white resigned.");
    person.sees("█▀▀▀▄ █▀▀▀▀ █▀▀▀▀");
    person.press("b");
    person.does_not_see("█");
}

#[test]
fn a_draw_is_offered_with_a_move_and_accepted_after_a_yes() {
    let mut person = Person::hotseat(&WINDMILLS, "");
    person.press("a y o");
    person.click_cells("A1");
    person.press("Enter a");
    person.has_signed(&["A1+offer"]);
    person.press("y");
    person.has_signed(&["A1+offer", "accept"]);
    person.sees("Draw: both players agreed.");
}

#[test]
fn a_frame_says_that_the_bot_is_thinking() {
    let mut person = Person::after(&invitation(&WINDMILLS, Mode::Bot), "");
    person.app.handle(key("Enter"), Press::key(person.now + A_LOOK));
    person.draw();
    person.sees("The bot is thinking");
    person.has_signed(&[]);
    person.settle();
    person.sees("The bot is moving");
    person.wait(60.0);
    person.sees("Moon placed a piece.");
}

#[test]
fn a_failure_to_sign_is_shown_and_keeps_the_move() {
    let mut person = Person::hotseat(&WINDMILLS, "");
    person.machine.0.storage().fault.set(Some("The disk is full.\x1b[2J"));
    person.click_cells("A1");
    person.press("Enter");
    person.sees("The disk is full.");
    person.does_not_see("\x1b");
    person.machine.0.storage().fault.set(None);
    person.press("Esc Enter");
    person.has_signed(&["A1"]);
}

#[test]
fn an_old_message_is_called_old_and_the_game_is_shown_as_it_is() {
    let (mut person, friend) = Person::invited(&DRAUGHTAGONS, "G7-F6");
    person.click_cells("E5 G7");
    person.press("Enter");
    person.paste(&friend.stored().unwrap());
    person.sees("That was an old message");
    person.sees("2. black E5xG7");
    person.click_cells("E4 F5");
    person.press("c");
    person.has_signed(&["E5xG7"]);
}

#[test]
fn someone_who_only_watches_is_told_of_no_victory() {
    let [white, black] = [2, 3].map(Machine::new);
    let sent = white.after(&invitation(&DRAUGHTAGONS, Mode::TwoPlayer), "G7-F6");
    let sent = white.play(&black.play(&sent, "E5xG7"), "resign");
    let mut person = Person::opening(Opening::Menu);
    person.paste(&sent);
    // Here the banner is too narrow for large letters, so its word can be read.
    person.resize(66, 24);
    person.sees("THE END");
}
