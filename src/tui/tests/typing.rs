//! Typed moves, another keyboard layout, and the review's key.

use super::*;
use crate::games::{ALL, ASTROLOGIC2, DRAUGHTAGONS2, WINDMILLS};
use crate::referee::Match;

impl Person {
    pub(super) fn type_move(&mut self, typed: &str) {
        self.press(":");
        typed.chars().for_each(|letter| self.send(Event::Key(KeyCode::Char(letter).into())));
        self.press("Enter");
    }
}

#[test]
fn in_every_game_a_typed_move_is_signed_as_typed_and_only_once_confirmed() {
    for rules in ALL {
        let mut person = Person::hotseat(rules, "");
        let mut played = Vec::new();
        for _ in 0..4 {
            let turn = person.machine.advice(&person.newest()).unwrap().to_string();
            person.type_move(&turn.to_lowercase().replace('+', " "));
            assert_eq!(person.signed(), played, "{}", person.screen());
            person.press("c");
            played.push(turn);
            assert_eq!(person.signed(), played, "{}", person.screen());
            person.wait(60.0);
        }
    }
}

#[test]
fn a_typed_move_that_is_refused_can_be_mended_and_its_letters_are_no_keys() {
    let mut person = Person::hotseat(&DRAUGHTAGONS2, "");
    person.type_move("h8-q7");
    person.sees("Your move: h8-q7");
    for _ in 0..2 {
        person.send(Event::Key(KeyCode::Backspace.into()));
    }
    person.press("g 7 Enter Enter");
    person.has_signed(&["H8-G7"]);
    person.wait(60.0);
    person.type_move("resign");
    person.sees("Resign this game?");
}

#[test]
fn a_pasted_move_goes_on_the_board_and_is_never_played_by_the_paste() {
    let mut person = Person::after(&invitation(&DRAUGHTAGONS2, Mode::Bot), "");
    person.send(Event::Paste(":H8-G7\n".to_owned()));
    person.sees("Not played yet: H8-G7");
    person.has_signed(&[]);
    person.type_move("h8 g7");
    assert_eq!(person.signed().len(), 2);
}

#[test]
fn the_keys_work_in_a_russian_layout() {
    let mut person = Person::hotseat(&DRAUGHTAGONS2, "");
    person.press("Ж р 8 - п 7 Enter с");
    person.has_signed(&["H8-G7"]);
    person.wait(60.0);
    person.press("Р");
    person.sees("History");
    person.press("й й");
    assert!(person.app.has_stopped());
}

#[test]
fn a_key_opens_the_review_and_a_digit_shows_the_better_move() {
    let game = Match::verify(include_str!("../../../examples/logs/windmills.txt").trim()).unwrap();
    let machine = Machine::new(1);
    let mut person = Person::with(machine, board_of(machine.open(&game)), true);
    let settings = Settings { review_effort: Some(crate::player::Effort::Positions(1000)), ..settings(true) };
    person.app = App::new(machine.0, settings, board_of(machine.open(&game)));
    person.wait(60.0);
    person.press("v");
    person.sees("going through the game");
    while person.app.is_reviewing() {
        person.app.tick(person.now);
    }
    person.draw();
    person.sees("Who was ahead");
    person.press("1");
    person.sees("Trying out another move");

    Person::hotseat(&WINDMILLS, "B2").does_not_see("review");
}

#[test]
fn astrologic_is_typed_and_told_in_words() {
    let mut person = Person::hotseat(&ASTROLOGIC2, "");
    person.resize(160, 40);
    person.type_move("ring b clockwise");
    person.sees("Not played yet: ring B clockwise");
    person.press("c");
    person.wait(60.0);
    person.press("h");
    assert_eq!(person.screen().matches("ring B clockwise").count(), 1, "{}", person.screen());
}
