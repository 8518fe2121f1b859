//! Take-backs between honest players.

use pbm::games::{DRAUGHTAGONS, WINDMILLS};
use pbm::player::Stage;
use pollster::block_on;

use crate::common::games::invitation;
use crate::common::person::*;

/// Ann has played K7-K6, which Bob has seen, and asks for J7-J6. The old branch comes before the request.
fn asked() -> (Person, Person, String, String) {
    let (ann, bob, log) = opened_draughtagons();
    let old = sent(ann.play(&log, "K7-K6"));
    bob.open(&old).unwrap();
    let request = sent(ann.take_back(&old, "J7-J6"));
    (ann, bob, old, request)
}

#[test]
fn the_opponent_sees_both_moves_and_cannot_play_on_the_new_one_before_agreeing() {
    let (ann, bob, old, request) = asked();
    let takeback = bob.open(&request).unwrap().takeback().unwrap();
    assert_eq!(
        (takeback.turn, takeback.old.to_string(), takeback.new.to_string()),
        (3, "K7-K6".into(), "J7-J6".into())
    );
    assert!(takeback.may_agree && !takeback.is_mine);
    assert_eq!(refusal(bob.play(&request, "A5-A6")), "takeback-request");
    assert_eq!(refusal(ann.agree(&request)), "no-takeback");
    assert_eq!([ann.newest(&old), bob.newest(&old)], [old.clone(), old]);
}

#[test]
fn a_consent_rides_on_the_next_turn_and_everyone_follows_it() {
    let (ann, bob, old, request) = asked();
    let reply = sent(bob.play(&sent(bob.agree(&request)), "A5-A6"));
    assert!(reply.contains("J7-J6,A5-A6/") && reply.contains("+rider/agree/3,K7-K6,"));
    assert!(ann.open(&reply).unwrap().notices().is_empty());
    assert_eq!(refusal(bob.play(&old, "A5-A6")), "stale");

    for mailbox in [[&old, &request, &reply], [&reply, &request, &old]] {
        let (at_once, one_by_one) = (Person::new(), Person::new());
        assert!(at_once.import(&mailbox.map(String::as_str)).conflicts.is_empty());
        mailbox.iter().for_each(|message| drop(one_by_one.import(&[message])));
        assert_eq!([at_once.newest(&old), one_by_one.newest(&old)], [reply.clone(), reply.clone()]);
    }
    assert_eq!(pasted(&format!("{reply}\n> {old}")).game.to_string(), reply);
}

#[test]
fn answering_the_old_branch_refuses() {
    let (ann, bob, old, request) = asked();
    bob.open(&request).unwrap();
    let reply = sent(bob.play(&old, "A5-A6"));
    assert!(bob.open(&reply).unwrap().takeback().is_none());
    let next = ann.play(&reply, "I7-I6").unwrap();
    assert!(next.notices().is_empty() && next.takeback().is_none());
}

#[test]
fn a_turn_that_has_been_answered_can_be_taken_back_and_the_list_shows_who_decides() {
    let (ann, bob, log) = opened_draughtagons();
    let reply = sent(bob.play(&sent(ann.play(&log, "K7-K6")), "A5-A6"));
    let request = sent(ann.take_back(&reply, "J7-J6"));
    bob.open(&request).unwrap();
    assert_eq!(block_on(bob.player.list()).unwrap().games[0].stage, Stage::YourTurn);
    let agreed = sent(bob.play(&sent(bob.agree(&request)), "B5-B6"));
    assert!(sent(ann.play(&agreed, "K7-K6")).contains("J7-J6,B5-B6,K7-K6/"));
}

#[test]
fn the_asker_follows_a_consent_after_going_on_with_the_old_branch() {
    let (ann, bob, old, request) = asked();
    let reply = sent(bob.play(&old, "A5-A6"));
    let gone_on = sent(ann.play(&reply, "I7-I6"));
    let agreed = sent(bob.play(&sent(bob.agree(&request)), "B5-B6"));
    assert_eq!(notices(&bob.open(&gone_on).unwrap()), ["stale"]);
    assert!(ann.open(&agreed).unwrap().notices().is_empty());
    assert_eq!(without_choices(&ann.newest(&old)), without_choices(&bob.newest(&old)));
}

#[test]
fn there_is_no_consent_once_a_later_turn_has_been_answered() {
    let (ann, bob, old, request) = asked();
    let gone_on = sent(ann.play(&sent(bob.play(&old, "A5-A6")), "I7-I6"));
    bob.play(&gone_on, "B5-B6").unwrap();
    assert!(bob.agree(&request).unwrap_err().to_string().contains("too late"));
}

#[test]
fn of_two_that_cross_the_earlier_wins() {
    let (ann, bob, log) = opened_draughtagons();
    let reply = sent(bob.play(&sent(ann.play(&log, "K7-K6")), "A5-A6"));
    let anns = sent(ann.take_back(&reply, "J7-J6"));
    let bobs = sent(bob.take_back(&reply, "B5-B6"));
    let (later, earlier) = (sent(ann.agree(&bobs)), sent(bob.agree(&anns)));
    ann.open(&earlier).unwrap();
    assert_eq!(notices(&bob.open(&later).unwrap()), ["stale"]);
    for person in [ann, bob] {
        assert_eq!(without_choices(&person.newest(&log)), without_choices(&earlier));
    }
}

#[test]
fn asking_again_gives_the_same_request_and_a_turn_has_only_one() {
    let (ann, _, old, request) = asked();
    assert_eq!(sent(ann.take_back(&old, "J7-J6")), request);
    assert_eq!(refusal(ann.take_back(&old, "I7-I6")), "no-takeback");
    assert_eq!(refusal(ann.amend(&old, "I7-I6")), "stale");
}

#[test]
fn an_opponent_who_saw_only_the_new_move_without_its_rider_just_plays_on() {
    let (ann, bob, log) = opened_draughtagons();
    let request = sent(ann.take_back(&sent(ann.play(&log, "K7-K6")), "J7-J6"));
    let reply = sent(bob.play(&stripped(&request), "A5-A6"));
    assert!(ann.play(&reply, "K7-K6").unwrap().notices().is_empty());
}

#[test]
fn both_branches_in_one_message_explain_a_request_that_had_come_without_its_rider() {
    let (ann, bob, log) = opened_draughtagons();
    let old = sent(ann.play(&log, "K7-K6"));
    let request = sent(ann.take_back(&old, "J7-J6"));
    bob.open(&stripped(&request)).unwrap();
    let opened = bob.open(&format!("{request}\n> {old}")).unwrap();
    assert!(opened.notices().is_empty() && opened.takeback().unwrap().may_agree);
    assert_eq!(bob.newest(&log), old);
}

#[test]
fn with_sealed_dice_the_asker_is_told_of_the_roll_and_an_answer_closes_the_turn() {
    let (ann, bob, logs) = table(&invitation(&WINDMILLS, 1), &["A1", "E6", "A6", "E1"]);
    let request = bob.take_back(&logs[4], "E2").unwrap();
    assert_eq!(notices(&request), ["roll-is-known"]);
    ann.play(&logs[4], "A2").unwrap();
    assert!(ann.agree(&request.game().to_string()).unwrap_err().to_string().contains("that makes it final"));

    let (ann, _, logs) = table(&invitation(&WINDMILLS, 1), &["A1", "E6", "A6", "E1"]);
    assert!(ann.take_back(&logs[4], "A5").unwrap_err().to_string().contains("that makes it final"));
}

#[test]
fn no_entry_that_takes_a_seat_is_taken_back_and_nothing_in_a_finished_game() {
    let (ann, bob, log) = opened_draughtagons();
    assert!(bob.take_back(&log, "A5-A6").unwrap_err().to_string().contains("accepted the invitation"));
    let ended = sent(bob.resign(&sent(ann.play(&log, "K7-K6"))));
    assert!(ann.take_back(&ended, "J7-J6").unwrap_err().to_string().contains("game is over"));

    let (ann, _, logs) = table(&invitation(&DRAUGHTAGONS, 1), &["G7-F6"]);
    assert_eq!(refusal(ann.take_back(&logs[1], "K7-K6")), "no-takeback");
}

#[test]
fn a_promised_answer_is_not_taken_back() {
    let (ann, bob, log) = opened_draughtagons();
    let moved = sent(ann.play_if(&log, "K7-K6", &["A5-A6,J7-J6"]));
    let reply = sent(bob.play(&sent(bob.play(&moved, "A5-A6")), "B5-B6"));
    assert_eq!(refusal(ann.take_back(&reply, "I7-I6")), "promised");
}
