//! A storage that fails at each write in turn. Nothing signed or secret may come out unless it has been stored.

use std::cell::Cell;

use pbm::games::{DRAUGHTAGONS, WINDMILLS};
use pbm::player::{MemoryStorage, PlayerError, Storage, StorageError, TurnRequest};
use pollster::block_on;

use crate::common::cheats::windmills;
use crate::common::games::{invitation, key};
use crate::common::person::*;

/// Fails every write after the first few, as a disk does that has become full.
struct FillingUp {
    items: MemoryStorage,
    writes_left: Cell<usize>,
}

impl Storage for FillingUp {
    async fn read(&self, name: &str) -> Result<Option<Vec<u8>>, StorageError> {
        self.items.read(name).await
    }

    async fn names(&self, folder: &str) -> Result<Vec<String>, StorageError> {
        self.items.names(folder).await
    }

    async fn replace(
        &self,
        name: &str,
        expected: Option<&[u8]>,
        new: Option<&[u8]>,
    ) -> Result<bool, StorageError> {
        let left = self.writes_left.get().checked_sub(1).ok_or(StorageError::new("The disk is full."))?;
        self.writes_left.set(left);
        self.items.replace(name, expected, new).await
    }
}

/// Runs `act` with room for no write, for one, and so on until it works, each time on a fresh `prepare`. After each
/// failure, `check` gets the same storage with room again. Returns how many writes it took.
fn fail_at_each_write<T>(
    prepare: impl Fn() -> (Person, String),
    act: impl Fn(&Person<FillingUp>, &str) -> Result<T, PlayerError>,
    check: impl Fn(&Person, &str),
) -> usize {
    for writes in 0.. {
        let (person, log) = prepare();
        let storage = FillingUp { items: person.player.storage().clone(), writes_left: Cell::new(writes) };
        let Err(error) = act(&Person::on(storage, 9), &log) else { return writes };
        assert_eq!(error.to_string(), "The disk is full.");
        check(&person, &log);
    }
    unreachable!()
}

fn anns_turn() -> (Person, String) {
    let (ann, _, log) = opened_draughtagons();
    (ann, log)
}

fn ann_has_moved() -> (Person, String) {
    let (ann, log) = anns_turn();
    let moved = sent(ann.play(&log, "K7-K6"));
    (ann, moved)
}

#[test]
fn a_turn_that_is_not_stored_is_not_signed() {
    let writes = fail_at_each_write(
        anns_turn,
        |ann, log| ann.play_if(log, "K7-K6", &["A5-A6,J7-J6"]),
        |ann, log| {
            let other = sent(ann.play_if(log, "K7-K6", &["A5-A6,I7-I6"]));
            assert!(other.contains("I7-I6") && !other.contains("J7-J6"));
        },
    );
    assert_eq!(writes, 1);
}

#[test]
fn a_first_turn_is_stored_after_its_key_and_before_it_is_given() {
    let invited = || (Person::new(), windmills()[1].to_string());
    let writes = fail_at_each_write(
        invited,
        |bob, log| bob.play(log, "E6"),
        |bob, log| assert!(sent(bob.play(log, "E5")).contains("/A1,E5/")),
    );
    assert_eq!(writes, 2);
}

#[test]
fn a_new_game_is_stored_after_its_key_and_before_it_is_given() {
    let writes = fail_at_each_write(
        || (Person::new(), String::new()),
        |ann, _| ann.start(&invitation(&WINDMILLS, 1)),
        |ann, _| assert!(block_on(ann.player.list()).unwrap().games.is_empty()),
    );
    assert_eq!(writes, 2);
}

#[test]
fn no_roll_is_shown_or_hinted_at_unless_its_log_is_stored() {
    let roll_pending = || (Person::with_key(1), windmills()[4].to_string());
    let is_unknown = |ann: &Person, _: &str| assert!(block_on(ann.player.game_ids()).unwrap().is_empty());
    assert_eq!(fail_at_each_write(roll_pending, |ann, log| ann.open(log), is_unknown), 1);
    let rehearse = |ann: &Person<FillingUp>, log: &str| {
        block_on(ann.player.rehearse(&pasted(log), &TurnRequest::typed("A2")))
    };
    assert_eq!(fail_at_each_write(roll_pending, rehearse, is_unknown), 1);
    // The words of a refusal may tell where the roll has put a knight.
    let refuse = |ann: &Person<FillingUp>, log: &str| match ann.play(log, "A1") {
        Err(PlayerError::Refused(_)) => Ok(()),
        other => Err(other.unwrap_err()),
    };
    assert_eq!(fail_at_each_write(roll_pending, refuse, is_unknown), 1);
}

#[test]
fn a_game_with_no_secret_can_be_looked_at_on_a_full_disk_with_a_notice() {
    let (ann, log) = anns_turn();
    let storage = FillingUp { items: ann.player.storage().clone(), writes_left: Cell::new(0) };
    assert_eq!(notices(&Person::on(storage, 9).open(&log).unwrap()), ["file"]);
}

#[test]
fn an_amendment_a_line_a_resignation_or_a_request_that_is_not_stored_leaves_the_game_as_it_was() {
    let is_as_it_was = |ann: &Person, log: &str| {
        assert_eq!(ann.newest(log), log);
        assert!(ann.open(log).unwrap().takeback().is_none());
    };
    assert_eq!(fail_at_each_write(ann_has_moved, |ann, log| ann.amend(log, "J7-J6"), is_as_it_was), 1);
    assert_eq!(
        fail_at_each_write(ann_has_moved, |ann, log| ann.promise(log, "A5-A6,J7-J6"), is_as_it_was),
        1
    );
    assert_eq!(fail_at_each_write(ann_has_moved, |ann, log| ann.resign(log), is_as_it_was), 1);
    assert_eq!(fail_at_each_write(ann_has_moved, |ann, log| ann.take_back(log, "J7-J6"), is_as_it_was), 1);
}

#[test]
fn a_consent_that_is_not_stored_is_not_given() {
    let asked = || {
        let (ann, bob, logs) = table(&invitation(&DRAUGHTAGONS, 1), &["G7-F6", "E5xG7", "K7-K6"]);
        bob.open(&logs[3]).unwrap();
        (bob, sent(ann.take_back(&logs[3], "J7-J6")))
    };
    let keeps_the_old_branch = |bob: &Person, log: &str| assert!(bob.newest(log).contains("K7-K6/"));
    assert_eq!(fail_at_each_write(asked, |bob, log| bob.agree(log), keeps_the_old_branch), 1);
}

#[test]
fn forgetting_loses_no_game_half_way() {
    let is_still_stored = |ann: &Person, log: &str| assert_eq!(ann.newest(log), log);
    assert_eq!(fail_at_each_write(ann_has_moved, |ann, log| ann.forget(log), is_still_stored), 2);
}

#[test]
fn importing_a_key_loses_none_half_way() {
    let writes = fail_at_each_write(
        ann_has_moved,
        |ann, _| block_on(ann.player.import_key(key_text(3).as_bytes())),
        |ann, _| assert_eq!(block_on(ann.player.public_keys()).unwrap()[0], key(1).public()),
    );
    assert_eq!(writes, 3);
}

#[test]
fn a_restore_that_failed_can_be_run_again() {
    let (ann, log) = ann_has_moved();
    block_on(ann.player.set_contact("bob", key(2).public(), None)).unwrap();
    let backup = block_on(ann.player.backup()).unwrap().text;
    let writes = fail_at_each_write(
        || (Person::new(), String::new()),
        |new, _| {
            let report = block_on(new.player.restore(backup.as_bytes()))?;
            report.games.failures.into_iter().next().map_or(Ok(()), |failure| Err(failure.error))
        },
        |new, _| {
            block_on(new.player.restore(backup.as_bytes())).unwrap();
            assert_eq!(new.newest(&log), log);
            assert_eq!(block_on(new.player.public_keys()).unwrap(), [key(1).public()]);
            assert_eq!(block_on(new.player.contacts()).unwrap().key_of("bob"), Some(key(2).public()));
        },
    );
    assert_eq!(writes, 5);
}
