//! Resigning at any time.

use pbm::games::DRAUGHTAGONS;
use pbm::player::Stage;
use pollster::block_on;

use crate::common::games::{invitation, key};
use crate::common::person::*;

fn result_for(person: &Person, text: &str) -> serde_json::Value {
    let opened = person.open(text).unwrap();
    assert!(!notices(&opened).contains(&"fork"));
    opened.view().state()["result"].clone()
}

#[test]
fn on_your_turn_it_is_the_entry() {
    let (ann, _, log) = opened_draughtagons();
    let resigned = sent(ann.resign(&log));
    assert!(resigned.contains("E5xG7,resign/") && resigned.ends_with(",end"));
    assert_eq!(sent(ann.resign(&log)), resigned);
}

#[test]
fn out_of_turn_it_is_a_win_for_the_opponent_beside_any_log_of_the_game() {
    let (ann, bob, log) = opened_draughtagons();
    let resigned = sent(bob.resign(&log));
    assert!(resigned.starts_with(&format!("{log}+rider/resign/")));
    // Her move crosses it in the post.
    let moved = sent(ann.play(&log, "K7-K6"));
    ann.open(&resigned).unwrap();
    assert_eq!(result_for(&ann, &moved), "white");
    assert_eq!(result_for(&Person::new(), &format!("{moved}\n> {resigned}")), "white");

    let listing = block_on(ann.player.list()).unwrap();
    assert_eq!(listing.games[0].stage, Stage::Over);
    assert_eq!(listing.rivalries()[&key(2).public()].total.won, 1);
}

#[test]
fn the_resigner_signs_nothing_more_but_the_entry_resign() {
    let (ann, bob, log) = opened_draughtagons();
    let reply = sent(ann.play(&stripped(&sent(bob.resign(&log))), "K7-K6"));
    assert_eq!(notices(&bob.open(&reply).unwrap()), ["resignation-unseen"]);
    assert_eq!(refusal(bob.play(&reply, "A5-A6")), "game-over");
    assert_eq!(refusal(bob.take_back(&reply, "A5-A6")), "no-takeback");
    assert_eq!(result_for(&ann, &stripped(&sent(bob.resign(&reply)))), "white");
}

#[test]
fn an_unsent_move_cannot_be_amended_or_given_lines_after_resigning() {
    let (ann, _, log) = opened_draughtagons();
    let moved = sent(ann.play(&log, "K7-K6"));
    let resigned = sent(ann.resign(&moved));
    for given in [&log, &moved] {
        assert!(ann.amend(given, "J7-J6").is_err());
        assert!(ann.promise(given, "A5-A6,J7-J6").is_err());
        assert!(ann.play_if(given, "K7-K6", &["A5-A6,J7-J6"]).is_err());
    }
    assert_eq!(ann.newest(&log), resigned);
}

#[test]
fn an_ending_that_the_opponent_signed_comes_first() {
    let (ann, bob, logs) = table(&invitation(&DRAUGHTAGONS, 1), &["G7-F6", "E5xG7+offer"]);
    let resigned = sent(bob.resign(&logs[2]));
    let accepted = sent(ann.play(&logs[2], "accept"));
    ann.open(&resigned).unwrap();
    assert_eq!(result_for(&ann, &accepted), "draw");
    assert_eq!(result_for(&bob, &accepted), "draw");
}

#[test]
fn it_is_refused_in_a_finished_game_with_a_seat_open_and_to_a_stranger() {
    let (ann, bob, logs) = table(&invitation(&DRAUGHTAGONS, 1), &["G7-F6"]);
    assert_eq!(refusal(ann.resign(&logs[1])), "seat-open");
    let reply = sent(bob.play(&logs[1], "E5xG7"));
    assert_eq!(refusal(Person::with_key(3).resign(&reply)), "not-your-seat");
    assert_eq!(refusal(bob.resign(&sent(ann.resign(&reply)))), "game-over");
}
