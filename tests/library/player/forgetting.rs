//! A game that is moved aside stays there until it is wanted, and comes back as it was.

use pbm::player::{Change, ImportReport, Storage};
use pollster::block_on;

use crate::common::person::*;

fn change(report: ImportReport) -> Change {
    assert!(report.conflicts.is_empty() && report.failures.is_empty(), "{report:?}");
    report.games[0].change
}

fn is_stored(person: &Person) -> bool {
    !block_on(person.player.game_ids()).unwrap().is_empty()
}

#[test]
fn it_stays_aside_until_a_newer_log_comes() {
    let (ann, bob, log) = opened_draughtagons();
    let moved = sent(ann.play(&log, "K7-K6"));
    ann.forget(&log).unwrap();
    assert_eq!(change(ann.import(&[&log, &moved])), Change::LeftAside);
    assert!(!is_stored(&ann));

    let reply = sent(bob.play(&moved, "A5-A6"));
    assert_eq!(change(ann.import(&[&log, &moved, &reply])), Change::New);
    assert!(ann.open(&reply).unwrap().notices().is_empty());
}

#[test]
fn a_resignation_is_news_too() {
    let (ann, bob, log) = opened_draughtagons();
    ann.open(&log).unwrap();
    ann.forget(&log).unwrap();
    assert_eq!(change(ann.import(&[&sent(bob.resign(&log))])), Change::New);
}

#[test]
fn pasting_it_brings_it_back() {
    let (ann, _, log) = opened_draughtagons();
    let moved = sent(ann.play(&log, "K7-K6"));
    ann.forget(&log).unwrap();
    ann.open(&moved).unwrap();
    assert_eq!(ann.newest(&log), moved);
}

#[test]
fn its_record_comes_back_with_the_amended_turn_as_the_newest() {
    for (first, amended) in [("K7-K6", "J7-J6"), ("J7-J6", "K7-K6"), ("G10-F10", "H7xF7")] {
        let (ann, bob, log) = opened_draughtagons();
        let replaced = sent(ann.play(&log, first));
        let newest = sent(ann.amend(&log, amended));
        let name = ann.forget(&log).unwrap();
        let record = block_on(ann.player.storage().read(&name)).unwrap().unwrap();
        let report = block_on(ann.player.import_record(&name, &record)).unwrap().unwrap();
        assert_eq!(change(report), Change::New);
        assert_eq!(ann.newest(&log), newest);
        // The record still knows that the replaced turn may have been the one that was sent.
        assert!(ann.open(&sent(bob.play(&replaced, "A5-A6"))).unwrap().notices().is_empty());
    }
}

#[test]
fn promises_outlast_forgetting() {
    let (ann, _, log) = opened_draughtagons();
    ann.play_if(&log, "K7-K6", &["A5-A6,J7-J6"]).unwrap();
    ann.forget(&log).unwrap();
    assert_eq!(refusal(ann.play_if(&log, "K7-K6", &["A5-A6,I7-I6"])), "illegal-line");
}

#[test]
fn an_older_log_brings_it_back_at_its_newest() {
    let (ann, bob, log) = opened_draughtagons();
    let reply = sent(bob.play(&sent(ann.play(&log, "K7-K6")), "A5-A6"));
    let newest = sent(ann.play(&reply, "J7-J6"));
    ann.forget(&log).unwrap();
    assert_eq!([&log, &reply].map(|older| refusal(ann.play(older, "I7-I6"))), ["stale"; 2]);
    assert_eq!(notices(&ann.open(&log).unwrap()), ["stale"]);
    assert_eq!(ann.newest(&log), newest);
}

#[test]
fn a_result_outlasts_forgetting_and_pasting_another_branch() {
    let (ann, bob, log) = opened_draughtagons();
    let moved = sent(ann.play(&log, "K7-K6"));
    let won = sent(bob.resign(&moved));
    ann.open(&won).unwrap();
    ann.forget(&log).unwrap();
    ann.open(&sent(Person::with_key(2).play(&moved, "A5-A6"))).unwrap();
    assert_eq!(ann.newest(&log), won);
}

#[test]
fn a_backup_gives_what_a_forgotten_game_held_to_a_machine_that_has_imported_it() {
    let (ann, bob, log) = opened_draughtagons();
    let moved = sent(ann.play_if(&log, "K7-K6", &["A5-A6,J7-J6"]));
    let resigned = stripped(&moved) + &sent(bob.resign(&log))[log.len()..];
    let old_machine = Person::with_key(1);
    old_machine.open(&resigned).unwrap();
    for (machine, newest) in [(&ann, &moved), (&old_machine, &resigned)] {
        machine.forget(&log).unwrap();
        let new_machine = Person::new();
        new_machine.import(&[&stripped(&moved)]);
        block_on(new_machine.player.restore(block_on(machine.player.backup()).unwrap().text.as_bytes()))
            .unwrap();
        assert_eq!(new_machine.newest(&log), without_choices(newest));
    }
}
