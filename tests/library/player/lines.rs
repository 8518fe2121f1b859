//! Conditional moves between honest players.

use pbm::games::{DRAUGHTAGONS, WINDMILLS};
use pbm::log::DiceKind;
use pbm::referee::Match;

use crate::common::games::{bots_turn, invitation, played};
use crate::common::person::*;

const LINE: &str = "A5-A6,J7-J6,B5-B6,I7-I6";

#[test]
fn a_line_is_played_out_by_the_opponent_alone_and_leaves_an_ordinary_log() {
    let (ann, bob, log) = opened_draughtagons();
    let moved = sent(ann.play_if(&log, "K7-K6", &[LINE, "e1 f1, g9 f9"]));
    assert_eq!(bob.open(&moved).unwrap().game().lines().len(), 2);

    let answered = bob.play(&moved, "A5-A6").unwrap();
    assert_eq!(notices(&answered), ["their-promise-kept"]);
    assert!(answered.due().is_some());
    let text = answered.game().to_string();
    assert!(
        text.contains("K7-K6,A5-A6,J7-J6/")
            && text.contains("+rider/if/B5-B6,I7-I6,")
            && !text.contains("E1-F1")
    );

    let reply = sent(bob.play(&sent(bob.play(&text, "B5-B6")), "C5-C6"));
    assert_eq!(Match::verify(&reply).unwrap().log().entries().len(), 8);
    assert!(ann.open(&reply).unwrap().notices().is_empty(), "a promised answer is no unseen turn");
}

#[test]
fn a_move_that_begins_no_line_or_carries_an_offer_is_not_answered() {
    for turn in ["C5-C6", "A5-A6+offer"] {
        let (ann, bob, log) = opened_draughtagons();
        let reply = sent(bob.play(&sent(ann.play_if(&log, "K7-K6", &[LINE])), turn));
        assert!(reply.contains(&format!("K7-K6,{turn}/")) && reply.ends_with(",end"));
        assert!(ann.play(&reply, "G9-F9").is_ok());
    }
}

#[test]
fn a_move_that_comes_back_without_its_answer_gets_it() {
    let (ann, bob, log) = opened_draughtagons();
    let reply = sent(bob.play(&stripped(&sent(ann.play_if(&log, "K7-K6", &[LINE]))), "A5-A6"));
    let opened = ann.open(&reply).unwrap();
    assert_eq!(notices(&opened), ["my-promise-kept"]);
    assert!(opened.must_send() && opened.game().to_string().contains("A5-A6,J7-J6/"));
    assert_eq!(sent(ann.play(&reply, "J7-J6")), opened.game().to_string());
}

#[test]
fn a_copy_without_the_riders_never_clears_them() {
    let (ann, bob, log) = opened_draughtagons();
    let moved = sent(ann.play_if(&log, "K7-K6", &[LINE]));
    for person in [&ann, &bob] {
        person.open(&moved).unwrap();
        person.open(&stripped(&moved)).unwrap();
        person.import(&[&stripped(&moved)]);
        assert_eq!(person.newest(&log), moved);
    }
    assert!(sent(bob.play(&stripped(&moved), "A5-A6")).contains("A5-A6,J7-J6/"));
}

#[test]
fn a_promise_stands_through_amending_and_asking_again() {
    let (ann, _, log) = opened_draughtagons();
    ann.play_if(&log, "K7-K6", &[LINE]).unwrap();
    assert_eq!(refusal(ann.play_if(&log, "K7-K6", &["A5-A6,G9-F9"])), "illegal-line");
    assert!(sent(ann.amend(&log, "G10-F10")).ends_with(",end"));
    let back = sent(ann.amend(&log, "K7-K6"));
    assert!(back.contains("+rider/if/A5-A6,J7-J6,"));
    assert_eq!(refusal(ann.promise(&back, "A5-A6,G9-F9")), "illegal-line");
    assert_eq!(ann.promise(&back, "C5-C6,G9-F9").unwrap().game().lines().len(), 2);
}

#[test]
fn a_key_and_the_sent_message_restore_a_promise() {
    let (ann, bob, log) = opened_draughtagons();
    let moved = sent(ann.play_if(&log, "K7-K6", &[LINE]));
    let reply = sent(bob.play(&stripped(&moved), "A5-A6"));
    let new_machine = Person::with_key(1);
    new_machine.import(&[&moved, &reply]);
    assert_eq!(refusal(new_machine.play(&reply, "G9-F9")), "promised");
}

#[test]
fn an_unsent_move_whose_answer_came_from_a_line_can_be_amended() {
    let (ann, bob, log) = opened_draughtagons();
    let moved = sent(ann.play_if(&log, "K7-K6", &[LINE]));
    let answered = sent(bob.play(&moved, "A5-A6"));
    for given in [&answered, &moved] {
        let amended = sent(bob.amend(given, "C5-C6"));
        assert!(amended.contains("K7-K6,C5-C6/"));
        assert!(ann.open(&amended).unwrap().notices().is_empty());
    }
}

#[test]
fn an_answer_that_ends_the_game_has_to_be_sent() {
    let mut terms = invitation(&WINDMILLS, 1);
    terms.dice = Some(DiceKind::Open);
    let whole = played(&terms, usize::MAX, bots_turn).pop().unwrap();
    let turns: Vec<&str> = whole.log().entries().iter().map(String::as_str).collect();
    let [opening @ .., mine, theirs, last] = &turns[..] else { panic!() };
    let (ann, bob, logs) = table(&terms, opening);
    let (me, they) = if opening.len() % 2 == 0 { (ann, bob) } else { (bob, ann) };
    let moved = sent(me.play_if(&logs[opening.len()], mine, &[&format!("{theirs},{last}")]));
    let ended = they.play(&moved, theirs).unwrap();
    assert_eq!(notices(&ended), ["their-promise-kept", "ended-by-promise"]);
    assert!(ended.must_send() && ended.view().awaits().is_none());
}

#[test]
fn a_bad_line_is_refused_with_its_reason_and_the_move_is_not_signed() {
    let too_long = "A5-A6,J7-J6,B5-B6,I7-I6,C5-C6,G9-F9,E1-F1,G10-F10,E2-F2,G11-F11";
    let nine = ["A5-A6", "A5-B6", "B5-B6", "B5-C6", "C5-C6", "C5-D6", "E1-F1", "E1-F2", "E2-F2"]
        .map(|theirs| format!("{theirs},J7-J6"));
    let cases: [(&[&str], &str); 9] = [
        (&["A5-A9,J7-J6"], "cannot be played"),
        (&["A5-A6,B5-B6"], "cannot be played"),
        (&["A5-A6"], "end with an answer"),
        (&["A5-A6,J7-J6", "A5-A6,I7-I6"], "already chosen J7-J6"),
        (&["A5-A6+offer,J7-J6"], "only moves"),
        (&["A5-A6,J7-J6+offer"], "only moves"),
        (&["A5-A6,resign"], "only moves"),
        (&[too_long], "at most 4 answers"),
        (&nine.each_ref().map(String::as_str), "too many conditional moves"),
    ];
    let (ann, _, log) = opened_draughtagons();
    for (lines, reason) in cases {
        let error = ann.play_if(&log, "K7-K6", lines).unwrap_err();
        assert!(error.kind() == "illegal-line" && error.to_string().contains(reason), "{lines:?}: {error}");
        assert_eq!(ann.newest(&log), log);
    }
}

#[test]
fn no_line_is_signed_for_an_open_seat_or_with_sealed_dice() {
    let (ann, _, logs) = table(&invitation(&DRAUGHTAGONS, 1), &[]);
    let error = ann.play_if(&logs[0], "G7-F6", &["E5xG7,H8xF6"]).unwrap_err();
    assert!(error.to_string().contains("need an opponent"), "{error}");

    let (ann, _, logs) = table(&invitation(&WINDMILLS, 1), &["A1", "E6"]);
    let error = ann.play_if(&logs[2], "A6", &["E1,A2"]).unwrap_err();
    assert!(error.to_string().contains("sealed dice"), "{error}");
}

#[test]
fn an_answer_that_an_import_plays_waits_to_be_sent() {
    use pbm::player::{State, Unsent};

    let (ann, bob, log) = opened_draughtagons();
    let reply = sent(bob.play(&stripped(&sent(ann.play_if(&log, "K7-K6", &[LINE]))), "A5-A6"));
    ann.import(&[&reply]);
    let listed = pollster::block_on(ann.player.list()).unwrap().games.remove(0);
    assert_eq!((listed.turns, listed.status.state), (5, State::Unsent(Unsent::PromisedAnswer)));
}
