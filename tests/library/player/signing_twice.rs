//! Each way to sign twice at one point is refused, or warned of where pbm cannot know.

use pbm::games::{ASTROLOGIC, DRAUGHTAGONS};
use pollster::block_on;

use crate::common::games::invitation;
use crate::common::person::*;

#[test]
fn a_turn_is_signed_once_and_asking_again_gives_the_same() {
    let (ann, _, log) = opened_draughtagons();
    let moved = sent(ann.play(&log, "K7-K6"));
    assert_eq!(refusal(ann.play(&log, "J7-J6")), "stale");
    assert_eq!(refusal(ann.play(&log, "resign")), "stale");
    let again = ann.play(&log, "k7 to k6").unwrap();
    assert!(again.is_repeat());
    assert_eq!(again.game().to_string(), moved);
}

#[test]
fn games_imported_before_their_key_warn_as_if_it_had_come_first() {
    let (_, _, log) = opened_draughtagons();
    let new_machine = Person::new();
    new_machine.import(&[&log]);
    let import = block_on(new_machine.player.import_key(key_text(1).as_bytes())).unwrap();
    assert_eq!(import.games_signed_elsewhere, 1);
    assert_eq!(notices(&new_machine.open(&log).unwrap()), ["signed-elsewhere"]);
    assert_eq!(notices(&new_machine.play(&log, "K7-K6").unwrap()), ["signed-elsewhere"]);
}

#[test]
fn the_creators_first_turn_on_a_second_machine_warns() {
    let invited = sent(Person::with_key(1).start(&invitation(&DRAUGHTAGONS, 1)));
    assert_eq!(notices(&Person::with_key(1).play(&invited, "G7-F6").unwrap()), ["signed-elsewhere"]);

    let invited = sent(Person::with_key(1).start(&invitation(&ASTROLOGIC, 1)));
    let joined = sent(Person::with_key(2).play(&invited, "join"));
    let second_machine = Person::with_key(1);
    second_machine.open(&joined).unwrap();
    assert_eq!(notices(&second_machine.play(&joined, "Acw").unwrap()), ["signed-elsewhere"]);
}

#[test]
fn the_warning_lasts_until_this_machine_has_signed_and_comes_back_with_a_turn_from_the_other() {
    let (first_machine, bob, log) = opened_draughtagons();
    let second_machine = Person::with_key(1);
    assert_eq!(notices(&second_machine.open(&log).unwrap()), ["signed-elsewhere"]);
    assert_eq!(notices(&second_machine.open(&log).unwrap()), ["signed-elsewhere"]);
    let log = sent(bob.play(&sent(second_machine.play(&log, "K7-K6")), "A5-A6"));
    assert!(second_machine.open(&log).unwrap().notices().is_empty());
    assert_eq!(notices(&first_machine.open(&log).unwrap()), ["signed-elsewhere"]);
}

#[test]
fn a_turn_cannot_be_amended_once_its_answer_has_been_seen_in_any_way() {
    type Sighting<'a> = &'a dyn Fn(&Person, &str);
    let sightings: [Sighting; 3] = [
        &|ann, reply| drop(ann.open(reply).unwrap()),
        &|ann, reply| drop(ann.import(&[reply])),
        &|ann, reply| drop(ann.play(reply, "A1-A1").unwrap_err()),
    ];
    for see in sightings {
        let (ann, bob, log) = opened_draughtagons();
        let moved = sent(ann.play(&log, "K7-K6"));
        see(&ann, &sent(bob.play(&moved, "A5-A6")));
        for given in [&log, &moved] {
            assert_eq!(refusal(ann.amend(given, "J7-J6")), "stale");
        }
    }
}

#[test]
fn of_two_devices_the_one_that_was_not_answered_follows_the_other() {
    let (phone, bob, log) = opened_draughtagons();
    let laptop = Person::with_key(1);
    let unanswered = sent(laptop.play(&log, "J7-J6"));
    assert_eq!(refusal(block_on(laptop.player.follow(&pasted(&unanswered)))), "usage");
    let reply = sent(bob.play(&sent(phone.play(&log, "K7-K6")), "A5-A6"));
    assert_eq!(refusal(laptop.play(&reply, "I7-I6")), "fork");
    assert_eq!(sent(block_on(laptop.player.follow(&pasted(&unanswered)))), reply);
    assert!(bob.open(&sent(laptop.play(&reply, "I7-I6"))).unwrap().notices().is_empty());
}

#[test]
fn a_guest_whom_the_host_did_not_answer_has_no_game_and_no_loss() {
    let (ann, bob, logs) = table(&invitation(&DRAUGHTAGONS, 1), &["G7-F6"]);
    let cat = Person::with_key(3);
    let cats = sent(cat.play(&logs[1], "resign"));
    let going_on = sent(ann.play(&sent(bob.play(&logs[1], "E5xG7")), "K7-K6"));
    assert_eq!(notices(&cat.open(&going_on).unwrap()), ["second-answer"]);
    assert_eq!(notices(&ann.open(&cats).unwrap()), ["second-answer"]);
    let club = Person::new();
    club.import(&[&cats]);
    club.import(&[&going_on]);
    for person in [&ann, &cat, &club] {
        assert_eq!(block_on(person.player.list()).unwrap().games[0].outcome, None);
    }
    assert_eq!([ann.newest(&cats), club.newest(&cats)], [going_on.clone(), going_on]);
}
