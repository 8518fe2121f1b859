//! Resigning, draws, take-backs and rematches between two friends.

use pbm::games::DRAUGHTAGONS;
use pbm::session::Input;

use crate::session::seat::Seat;

/// White has just played G7-F6, and black has it.
fn friends() -> [Seat; 2] {
    Seat::friends(&DRAUGHTAGONS, "J7-I6 B5-C6 G7-F6")
}

fn ask_to_take_back(white: &mut Seat) {
    white.press(&[Input::TakeBack]);
    white.reads("banner", "Take-back");
    white.reads("status", "Turn 3: white");
    white.play("G7-F7");
    white.reads("advice", "take-back request is not sent yet");
    white.send();
    white.reads(
        "advice",
        "take back turn 3. You moved from G7 to F6, and want to move from G7 to F7 instead.",
    );
}

#[test]
fn a_player_who_waits_can_resign() {
    let [mut white, mut black] = friends();
    white.press(&[Input::Resign, Input::Confirm]);
    white.reads("ending", "lost");
    white.reads("advice", "Your resignation is not sent yet");
    black.receive(&white.message());
    black.reads("ending", "won");
    assert!(!black.offers(Input::Resign));
}

#[test]
fn a_draw_is_offered_with_a_move() {
    let [mut white, mut black] = friends();
    black.press(&[Input::OfferDraw]);
    black.play("E5xG7");
    white.receive(&black.message());
    white.press(&[Input::AcceptDraw, Input::Confirm]);
    assert_eq!(white.entries()[3..], ["E5xG7+offer", "accept"]);
    white.reads("ending", "drawn");
}

#[test]
fn a_take_back_is_asked_for_and_agreed() {
    let [mut white, mut black] = friends();
    ask_to_take_back(&mut white);
    black.receive(&white.message());
    black.reads("banner", "Your opponent asks");
    black.play("E5-F6");
    assert_eq!(black.entries().len(), 3);
    black.press(&[Input::Agree]);
    black.reads("question", "They moved from G7 to F6, and want to move from G7 to F7 instead.");
    black.press(&[Input::Confirm]);
    black.play("E5-F6");

    white.receive(&black.message());
    assert_eq!(white.entries()[2..], ["G7-F7", "E5-F6"]);
    assert!(white.session.game().notices().is_empty());
}

#[test]
fn a_take_back_is_refused_by_playing_on() {
    let [mut white, mut black] = friends();
    ask_to_take_back(&mut white);
    black.receive(&white.message());
    black.press(&[Input::Refuse]);
    assert!(!black.offers(Input::Refuse) && !black.offers(Input::Agree));
    black.play("E5xG7");
    assert!(!black.screen()["advice"].to_string().contains("refuse"));

    white.receive(&black.message());
    white.play("H8xF6");
    assert_eq!(white.entries()[2..], ["G7-F6", "E5xG7", "H8xF6"]);
}

#[test]
fn a_take_back_that_is_dropped_signs_nothing() {
    let [mut white, _] = friends();
    let message = white.message();
    white.press(&[Input::TakeBack]);
    white.build("G7-F7");
    white.press(&[Input::TakeBack, Input::Confirm]);
    assert_eq!(white.message(), message);
}

#[test]
fn a_rematch_swaps_the_sides() {
    let [mut white, mut black] = friends();
    assert!(!white.offers(Input::Rematch));
    white.press(&[Input::Resign, Input::Confirm]);
    assert!(!white.offers(Input::Rematch));
    white.send();
    white.press(&[Input::Rematch, Input::Confirm]);
    white.reads("seat", "You are black");
    assert_eq!(white.screen()["must_send"], true);
    black.receive(&white.message());
    black.reads("seat", "You are white");
    black.play("G7-F7");
    assert_eq!(black.entries(), ["G7-F7"]);
}

#[test]
fn someone_who_watches_can_only_look_and_try() {
    let [white, _] = friends();
    let watcher = Seat::receiving(3, &white.message());
    watcher.reads("seat", "You are watching");
    let buttons = watcher.screen()["buttons"].clone();
    let inputs: Vec<_> = buttons.as_array().unwrap().iter().map(|button| button["input"].clone()).collect();
    assert_eq!(inputs, ["try", "earlier", "flip"]);
}

#[test]
fn an_old_message_cannot_be_played_on() {
    let [mut white, mut black] = friends();
    let old = white.message();
    black.play("E5xG7");
    white.receive(&black.message());
    black.receive(&old);
    black.play("C6-D7");
    assert_eq!(black.entries()[3..], ["E5xG7"]);
}

#[test]
fn a_move_that_is_not_sent_is_changed_without_asking_the_friend() {
    let [_, mut black] = friends();
    black.play("E5xG7");
    black.reads("advice", "Your turn is not sent yet");
    black.press(&[Input::TakeBack]);
    black.play("C6-D7");
    assert_eq!(black.entries()[3..], ["C6-D7"]);
    assert!(!black.send().contains("rider"));
    assert_eq!(black.screen()["must_send"], false);
}

#[test]
fn a_game_that_was_last_played_elsewhere_asks_before_it_signs() {
    let [white, black] = friends();
    let mut phone = Seat::receiving(3, &white.message());
    let backup = pollster::block_on(black.player.backup()).unwrap().text;
    pollster::block_on(phone.player.restore(backup.as_bytes())).unwrap();
    phone.receive(&white.message());
    phone.play("E5xG7");
    phone.reads("question", "You last played this game somewhere else");
    assert_eq!(phone.entries().len(), 3);
    phone.press(&[Input::Confirm]);
    assert_eq!(phone.entries()[3..], ["E5xG7"]);
}

#[test]
fn after_the_key_is_copied_a_game_asks_before_its_next_turn_alone() {
    let [mut white, mut black] = friends();
    pollster::block_on(black.player.note_key_copied());
    pollster::block_on(white.player.note_key_copied());
    black.come_back();
    black.play("E5xG7");
    black.reads("question", "You have copied your player key");
    assert_eq!(black.entries().len(), 3);
    black.press(&[Input::Confirm]);
    white.receive(&black.send());
    white.play("H8xF6");
    white.press(&[Input::Confirm]);
    black.receive(&white.send());
    black.play("C6-D7");
    assert_eq!(black.entries()[3..], ["E5xG7", "H8xF6", "C6-D7"]);
}

#[test]
fn the_opponents_conditional_moves_are_never_shown_as_ones_own() {
    let [mut white, mut black] = friends();
    white.press(&[Input::Try]);
    white.build("E5xG7");
    white.build("H8xF6");
    white.press(&[Input::SendLine, Input::Confirm]);
    white.reads("lines", "will be played for you");
    let promising = white.send();
    black.receive(&promising);
    black.reads("lines", "Your opponent has answers ready");
    black.play("C6-D7");
    black.receive(&promising);
    assert_eq!(black.screen()["lines"], serde_json::json!([]));
}
