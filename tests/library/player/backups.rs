//! The key, and the one file that saves it with everything else.

use pbm::games::{DRAUGHTAGONS, WINDMILLS};
use pbm::player::Storage;
use pollster::block_on;

use crate::common::games::{invitation, key};
use crate::common::person::*;

fn backup_of(person: &Person) -> Vec<u8> {
    block_on(person.player.backup()).unwrap().text.into_bytes()
}

fn lose_key(person: &Person) {
    let storage = person.player.storage();
    let key = block_on(storage.read("key")).unwrap();
    assert!(block_on(storage.replace("key", key.as_deref(), None)).unwrap());
}

#[test]
fn making_the_key_is_told_once() {
    let ann = Person::new();
    assert_eq!(notices(&ann.start(&invitation(&WINDMILLS, 1)).unwrap()), ["key-made"]);
    assert!(ann.start(&invitation(&WINDMILLS, 2)).unwrap().notices().is_empty());
}

#[test]
fn a_lost_key_is_never_replaced_unasked() {
    let (ann, _, log) = opened_draughtagons();
    let backup = backup_of(&ann);
    lose_key(&ann);
    assert_eq!(refusal(ann.start(&invitation(&WINDMILLS, 1))), "key-missing");
    assert_eq!(refusal(ann.play(&log, "K7-K6")), "key-missing");
    assert_eq!(notices(&ann.open(&log).unwrap()), ["key-missing"]);
    assert_eq!(block_on(ann.player.own_key()).unwrap_err().kind(), "key-missing");
    assert!(block_on(ann.player.list()).unwrap().key_missing.is_some());

    ann.forget(&log).unwrap();
    assert_eq!(refusal(ann.start(&invitation(&WINDMILLS, 1))), "key-missing");

    block_on(ann.player.restore(&backup)).unwrap();
    assert!(ann.play(&log, "K7-K6").is_ok());
}

#[test]
fn other_peoples_games_are_no_sign_of_a_lost_key() {
    let (_, _, log) = opened_draughtagons();
    let spectator = Person::new();
    spectator.import(&[&log]);
    assert!(spectator.start(&invitation(&WINDMILLS, 1)).is_ok());
}

#[test]
fn a_game_with_sealed_dice_goes_on_from_a_backup() {
    let (ann, bob, logs) = table(&invitation(&WINDMILLS, 1), &["A1", "E6", "A6", "E1"]);
    let new_machine = Person::new();
    block_on(new_machine.player.restore(&backup_of(&ann))).unwrap();
    let moved = sent(new_machine.play(&logs[4], "A2"));
    assert_eq!(moved, sent(ann.play(&logs[4], "A2")));
    assert!(bob.open(&moved).unwrap().notices().is_empty());
}

#[test]
fn a_backup_that_an_editor_has_saved_is_restored() {
    let (ann, ..) = table(&invitation(&WINDMILLS, 1), &["A1"]);
    let marked = format!("\u{feff}{}", block_on(ann.player.backup()).unwrap().text);
    let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [marked.as_bytes(), &utf16] {
        let report = block_on(Person::new().player.restore(saved)).unwrap();
        assert_eq!(report.games.games.len(), 1);
    }
}

#[test]
fn a_restore_replaces_nothing_newer() {
    let (ann, _, log) = opened_draughtagons();
    block_on(ann.player.set_contact("bob", key(3).public(), None)).unwrap();
    ann.open(&log).unwrap();
    let before_moving = backup_of(&ann);
    ann.play(&log, "K7-K6").unwrap();
    let before_amending = backup_of(&ann);
    let newest = sent(ann.amend(&log, "J7-J6"));
    block_on(ann.player.remove_contact("bob")).unwrap();
    block_on(ann.player.set_contact("bob", key(2).public(), None)).unwrap();

    for backup in [before_moving, before_amending] {
        let report = block_on(ann.player.restore(&backup)).unwrap();
        assert!(report.games.conflicts.is_empty());
        assert_eq!(ann.newest(&log), newest);
        assert_eq!(block_on(ann.player.contacts()).unwrap().key_of("bob"), Some(key(2).public()));
    }
}

#[test]
fn a_restore_beside_another_key_keeps_both_and_their_games() {
    let (ann, _, log) = opened_draughtagons();
    let other = Person::with_key(3);
    let own = sent(other.start(&invitation(&DRAUGHTAGONS, 2)));
    let report = block_on(other.player.restore(&backup_of(&ann))).unwrap();
    assert_eq!((report.key, report.key_kept_beside), (Some(key(3).public()), Some(key(1).public())));
    assert!(other.play(&log, "K7-K6").is_ok());
    assert!(other.play(&own, "K7-K6").is_ok());
}

#[test]
fn a_backup_holds_promises_and_requests() {
    let (ann, bob, log) = opened_draughtagons();
    let moved = sent(ann.play_if(&log, "K7-K6", &["A5-A6,J7-J6"]));
    let request = sent(ann.take_back(&moved, "I7-I6"));
    let new_machine = Person::new();
    block_on(new_machine.player.restore(&backup_of(&ann))).unwrap();
    assert_eq!(refusal(new_machine.promise(&stripped(&moved), "A5-A6,I7-I6")), "illegal-line");
    let agreed = sent(bob.play(&sent(bob.agree(&request)), "A5-A6"));
    assert!(new_machine.play(&agreed, "K7-K6").is_ok());
}

#[test]
fn a_backup_that_is_cut_off_or_altered_restores_nothing() {
    let (ann, _, _) = opened_draughtagons();
    let backup = String::from_utf8(backup_of(&ann)).unwrap();
    for damaged in [&backup[..backup.len() / 2], &backup.replace("G7-F6", "G7-G6"), "", "{}"] {
        let new_machine = Person::new();
        assert_eq!(
            block_on(new_machine.player.restore(damaged.as_bytes())).unwrap_err().kind(),
            "bad-backup"
        );
        assert!(block_on(new_machine.player.public_keys()).unwrap().is_empty());
    }
}
