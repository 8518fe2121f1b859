//! Stores that the released programs wrote. Today's pbm must say of each what its release said, and play on as it did.
//! `.ci/releases/freeze_store.py` says what is in them.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::common::home::{Home, files_in};

/// Sentences, advice, and what depends on the clock.
const NOT_STORED: [&str; 10] =
    ["events", "label", "message", "news", "notes", "notices", "overdue", "steps", "to_do", "waited_seconds"];

/// Asserts that today's value has all the data of the release's. It may have more keys, and more riders.
fn assert_has(today: &Value, released: &Value, place: &str) {
    let Some(released) = released.as_object() else {
        match (today.as_array(), released.as_array()) {
            (Some(today), Some(released)) if today.len() == released.len() => {
                today.iter().zip(released).for_each(|(today, released)| assert_has(today, released, place));
            }
            _ => assert_eq!(today, released, "{place}"),
        }
        return;
    };
    for (key, released) in released.iter().filter(|(key, _)| !NOT_STORED.contains(&key.as_str())) {
        let (today, place) = (&today[key], format!("{place}, {key}"));
        match (key.as_str(), released) {
            ("text", Value::String(released)) => {
                assert!(today.as_str().unwrap().starts_with(released), "{place}: {today} for {released}");
            }
            ("subject", Value::String(released)) => {
                let without_turn = released.trim_end_matches(')');
                assert!(today.as_str().unwrap().starts_with(without_turn), "{place}: {today} for {released}");
            }
            ("email", Value::String(headers)) if headers.contains("Subject: ") => {
                assert_same_thread(today.as_str().unwrap(), headers, &place);
            }
            ("games" | "opponents" | "players" | "riders", Value::Array(rows)) => {
                rows.iter().for_each(|row| assert_has(row_like(row, today, &place), row, &place));
            }
            _ => assert_has(today, released, &place),
        }
    }
}

fn row_like<'a>(row: &Value, rows: &'a Value, place: &str) -> &'a Value {
    let is_like = |other: &&Value| match ["id", "key", "kind"].iter().find(|key| row.get(key).is_some()) {
        Some(key) => other[key] == row[key],
        None => *other == row,
    };
    rows.as_array().unwrap().iter().find(is_like).unwrap_or_else(|| panic!("{place}: no {row} in {rows}"))
}

fn assert_same_thread(mail: &str, released_headers: &str, place: &str) {
    let is_stored =
        |line: &&str| ["To:", "In-Reply-To:", "References:"].iter().any(|name| line.starts_with(name));
    for header in released_headers.lines().filter(is_stored) {
        assert!(mail.lines().any(|line| line == header), "{place}: no {header} in {mail:.600}");
    }
}

fn folder_of(release: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen/releases").join(release)
}

fn home_with_the_store(release: &str) -> Home {
    let home = Home::new();
    for (path, bytes) in files_in(&folder_of(release).join("store")) {
        home.write(&format!("store/{}", path.display()), bytes);
    }
    home
}

fn home_restored_from(backup: &Path) -> Home {
    let home = Home::new();
    assert_eq!(home.json(&["restore", backup.to_str().unwrap()])["problems"], Value::Array(Vec::new()));
    home
}

fn assert_goes_on_as(release: &str, home: &Home, way: &str) {
    let said = std::fs::read_to_string(folder_of(release).join("said.jsonl")).unwrap();
    assert!(said.lines().count() > 20);
    for line in said.lines() {
        let mut step: Value = serde_json::from_str(line).unwrap();
        if let Some(Value::Array(players)) = step["printed"].get_mut("players") {
            // The releases left a game that was put away out of the standings. Only the owner's row has one.
            let owner = home.key();
            players.retain(|player| player["key"] != owner);
        }
        let arguments = step["arguments"].as_array().unwrap().iter().map(|word| word.as_str().unwrap());
        let run = home.run(&arguments.chain(["--json"]).collect::<Vec<_>>());
        let place = format!("{release} {way}: {}", step["about"]);
        assert_eq!(run.status, step["status"], "{place}: {run:?}");
        assert_has(&run.json(), &step["printed"], &place);
    }
}

fn assert_opens_whole(release: &str) {
    let (opened, backed_up) = (home_with_the_store(release), home_with_the_store(release));
    assert_goes_on_as(release, &opened, "store");
    backed_up.run(&["backup", "today.json"]).expect(0, &[]);
    assert_goes_on_as(release, &home_restored_from(&backed_up.path("today.json")), "store, backed up today");
}

fn assert_restores_whole(release: &str) {
    assert_goes_on_as(release, &home_restored_from(&folder_of(release).join("backup.json")), "backup");
}

#[test]
fn the_store_of_1_0_0_opens_whole() {
    assert_opens_whole("1.0.0");
}

#[test]
fn the_store_of_1_1_0_opens_whole() {
    assert_opens_whole("1.1.0");
}

#[test]
fn the_store_of_1_2_0_opens_whole() {
    assert_opens_whole("1.2.0");
}

#[test]
fn the_backup_of_1_1_0_restores_whole() {
    assert_restores_whole("1.1.0");
}

#[test]
fn the_backup_of_1_2_0_restores_whole() {
    assert_restores_whole("1.2.0");
}
