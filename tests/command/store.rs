//! The store as the guard against signing twice: stale logs, forks, amending and keys.

use crate::common::cheats::{astrologic, draughtagons, forced, windmills};
use crate::common::games::key;
use crate::common::home::Home;

fn texts(logs: Vec<pbm::referee::Match>) -> Vec<String> {
    logs.iter().map(ToString::to_string).collect()
}

#[test]
fn the_same_move_on_the_last_answered_log_prints_the_same_answer() {
    let (ann, bob) = (Home::new(), Home::new());
    let first = ann.log(&["apply", &ann.log(&["new", "windmills"]), "A1"]);
    let answer = bob.log(&["apply", &first, "E6"]);
    let before = bob.snapshot();
    assert_eq!(bob.run(&["apply", &first, " e6"]).expect(0, &["played this already"]).log(), answer);
    assert_eq!(bob.snapshot(), before);
}

#[test]
fn another_move_or_an_older_log_is_refused_with_both_turn_numbers() {
    let (ann, game) = (Home::with_key(1), texts(draughtagons()));
    ann.log(&["apply", &game[2], "H7xF7"]);
    ann.refuses(&["apply", &game[2], "H7-G6"], 5, &["turn 2", "turn 3", "H7xF7", "--amend"]);
    ann.refuses(&["apply", &game[2], "H7-G6", "--dry-run"], 5, &["turn 2", "turn 3"]);
    ann.refuses(&["apply", &game[0], "G7-F6"], 5, &["old", "turn 0", "turn 3"]);
    ann.refuses(&["apply", &game[3], "F7-E6"], 4, &["black's turn"]);
    ann.run(&["show", &game[0]]).expect(0, &["warning:", "old"]);
}

#[test]
fn a_fork_is_refused_at_its_first_differing_entry_and_shows_no_roll() {
    let (ann, game) = (Home::with_key(1), texts(windmills()));
    ann.log(&["apply", &game[4], "A2"]);
    let fork = forced(&game[3], "E2", 2);
    for command in [
        &["apply", &fork, "A2"][..],
        &["apply", &fork, "A2", "--dry-run"],
        &["show", &fork],
        &["moves", &fork],
        &["hint", &fork],
    ] {
        ann.refuses_fork(command, &["turn 4", "E2", "E1", "pbm verify"]);
    }
    let anyone = Home::new();
    anyone.refuses(&["verify", &fork, &game[5]], 5, &["turn 4", &key(2).public().to_string()[..16]]);
    assert_eq!(
        anyone.run(&["verify", &fork, &game[5], "--json"]).json()["forked_by"],
        key(2).public().to_string()
    );
    assert_eq!(anyone.json(&["verify", &game[1], &game[5]])["relation"], "second-extends");
    anyone.refuses(&["verify", &game[1], &draughtagons()[1].to_string()], 2, &["different games"]);
}

#[test]
fn seeing_a_roll_stores_the_log_that_it_belongs_to() {
    let game = texts(windmills());
    for peek in [
        &["show", &game[4]][..],
        &["moves", &game[4]],
        &["hint", &game[4], "--nodes", "1"],
        &["apply", &game[4], "A2", "--dry-run"],
        &["apply", &game[4], "C3"],
    ] {
        let ann = Home::with_key(1);
        ann.run(peek);
        ann.refuses_fork(&["apply", &forced(&game[3], "E2", 2), "A2"], &["turn 4"]);
    }
}

#[test]
fn a_game_that_is_put_away_comes_back_as_it_was_whichever_version_is_opened() {
    let (ann, game) = (Home::with_key(1), texts(windmills()));
    let dropped = ann.log(&["apply", &game[4], "A2"]);
    let fork = forced(&game[3], "E2", 2);
    ann.run(&["forget", &fork]).expect(0, &["is put away"]);
    assert!(ann.snapshot().values().any(|file| String::from_utf8_lossy(file).contains(&dropped)));
    ann.refuses(&["forget", &fork], 3, &["No stored game"]);
    ann.run(&["apply", &fork, "A2"]).expect(5, &["turn 4"]);
    assert_eq!(ann.json(&["export", "windmills"])["log"], dropped);
}

#[test]
fn a_second_answer_to_an_invitation_is_refused_with_no_accusation() {
    let (ann, game) = (Home::with_key(1), texts(astrologic()));
    ann.log(&["apply", &game[1], "acw"]);
    let second = Home::with_key(3).log(&["join", &game[0]]);
    ann.refuses_fork(&["apply", &second, "acw"], &["second answer", "needs a new one"]);
    let run = ann.refuses(&["verify", &second, &game[1]], 5, &["no one's fault"]);
    assert!(!run.err.contains("has signed"), "{}", run.err);
}

#[test]
fn a_log_with_an_unseen_entry_of_yours_goes_on_with_a_warning() {
    let game = texts(draughtagons());
    Home::with_key(1)
        .run(&["apply", &game[2], "H7xF7"])
        .expect(0, &["cannot tell whether this log is the newest"]);
    let (ann, bob) = (Home::with_key(1), Home::with_key(2));
    assert!(!bob.run(&["apply", &game[1], "E5xG7"]).err.contains("warning"));
    ann.log(&["apply", &game[0], "G7-F6"]);
    assert!(!ann.run(&["show", &game[2]]).err.contains("warning"));
    ann.run(&["apply", &game[4], "F7-F6"]).expect(0, &["cannot tell whether this log is the newest"]);
}

#[test]
fn amend_replaces_an_unanswered_turn_by_log_or_by_id() {
    let (ann, game) = (Home::with_key(1), texts(draughtagons()));
    ann.refuses(&["apply", &game[2], "H7-G6", "--amend"], 4, &["no turn to replace"]);
    let id = ann.json(&["apply", &game[2], "H7xF7"])["id"].as_str().unwrap().to_owned();
    let by_log = ann.run(&["apply", &game[2], "H7-G6", "--amend"]).expect(0, &["do not send this one"]).log();
    assert!(by_log.contains("E5xG7,H7-G6/"));
    let by_id = ann.log(&["apply", &id[..6], "H7-H6", "--amend"]);
    assert!(by_id.contains("E5xG7,H7-H6/"));
    ann.run(&["show", &forced(&by_id, "D4-E5", 2)]).expect(0, &[]);
    ann.refuses(&["apply", &id, "H7-G6", "--amend"], 5, &["has answered it"]);
    ann.refuses(&["apply", &game[2], "H7-G6", "--amend"], 5, &["has answered it"]);
    // Once one version has an answer, an answer to another is a fork.
    ann.refuses_fork(&["apply", &game[4], "F7-F6"], &["turn 3"]);
}

#[test]
fn an_answer_to_the_replaced_turn_is_accepted_if_it_comes_first() {
    let (ann, game) = (Home::with_key(1), texts(draughtagons()));
    ann.log(&["apply", &game[2], "H7xF7"]);
    let amended = ann.log(&["apply", &game[2], "H7-G6", "--amend"]);
    ann.log(&["apply", &game[2], "H7-H6", "--amend"]);
    assert!(ann.log(&["apply", &game[4], "F7-F6"]).contains("H7xF7,D4-E5,F7-F6/"));
    ann.refuses_fork(&["apply", &forced(&amended, "D4-E5", 2), "G6-F6"], &["turn 3"]);
}

#[test]
fn the_bots_reply_is_an_answer_and_is_printed_again_too() {
    let home = Home::new();
    let start = home.log(&["new", "windmills", "--vs", "bot"]);
    let played = home.json(&["apply", &start, "A1", "--think", "1"]);
    assert_eq!([&played["turns"], &played["to_move"]], [&2.into(), &serde_json::json!("sun")]);
    assert_eq!(home.log(&["apply", &start, "A1"]), played["log"]);
    home.refuses(&["apply", &start, "A2", "--amend"], 5, &["has answered it"]);
}

#[test]
fn a_dry_run_signs_nothing() {
    let (bob, game) = (Home::new(), texts(draughtagons()));
    let run = bob.run(&["apply", &game[1], "e5-g7", "--dry-run"]).expect(0, &["E5xG7", "nothing was played"]);
    assert!(run.out.is_empty() && !run.err.contains("pbm1/"));
    let state = bob.json(&["apply", &game[1], "e5-g7", "--dry-run"]);
    assert!(state["log"].is_null() && state["board"]["G7"] == "black-man" && bob.snapshot().is_empty());
}

#[test]
fn join_stores_a_game_that_needs_no_join_entry_and_prints_it_unchanged() {
    let (bob, game) = (Home::new(), texts(draughtagons()));
    assert_eq!(bob.run(&["join", &game[0]]).expect(0, &["white to move"]).log(), game[0]);
    assert_eq!(bob.run(&["join", &game[1]]).expect(0, &["Your move, as black"]).log(), game[1]);
    assert_eq!(bob.json(&["list"])["games"][0]["your_turn"], true);
    bob.refuses(&["join", &game[2]], 4, &["not a player"]);
}

#[test]
fn an_invited_seat_goes_to_that_key_alone() {
    let (ann, bob, eve) = (Home::new(), Home::new(), Home::new());
    let log = ann.log(&["new", "draughtagons", "--second", "--vs", &bob.key()]);
    eve.refuses(&["apply", &log, "G7-F6"], 4, &["invites someone else"]);
    ann.refuses(&["apply", &log, "G7-F6"], 4, &["white's turn"]);
    assert_eq!(bob.json(&["apply", &log, "G7-F6"])["players"]["white"], bob.key());
    ann.refuses(&["new", "draughtagons", "--vs", &ann.key()], 2, &["invite yourself"]);
}

#[test]
fn importing_a_key_keeps_the_old_one_and_its_games() {
    let (old, new) = (Home::new(), Home::new());
    let (exported, log) = (old.run(&["id", "--export"]).out, new.log(&["new", "draughtagons"]));
    let replaced = new.key();
    let utf16: Vec<u8> =
        format!("\u{feff}{}\r\n", exported.trim()).encode_utf16().flat_map(u16::to_le_bytes).collect();
    new.write("my.key", utf16);
    new.run(&["id", "--import", "my.key"]).expect(0, &["earlier key is kept"]);
    assert_eq!(new.key(), old.key());
    assert_eq!(new.json(&["apply", &log, "G7-F6"])["players"]["white"], replaced);

    let flipped = if exported.as_bytes()[20] == b'0' { "1" } else { "0" };
    new.write("bad.key", [&exported[..20], flipped, &exported[21..]].concat());
    new.refuses(&["id", "--import", "bad.key"], 6, &["does not hold a whole private key"]);
}

#[test]
fn a_damaged_key_is_reported_and_never_replaced_in_silence() {
    let home = Home::new();
    home.write("store/key", "pbm-secret-key-12");
    home.refuses(&["new", "windmills"], 6, &["does not hold a whole key", "pbm id --import"]);
}

#[cfg(unix)]
#[test]
fn only_its_owner_can_read_the_key() {
    use std::os::unix::fs::PermissionsExt;
    let home = Home::new();
    home.key();
    let mode = |name| std::fs::metadata(home.path(name)).unwrap().permissions().mode() & 0o777;
    assert_eq!((mode("store"), mode("store/key")), (0o700, 0o600));
}

#[test]
fn list_puts_your_turn_first_and_one_unreadable_game_hides_no_other() {
    let (ann, bob) = (Home::new(), Home::new());
    let theirs = ann.json(&["apply", &ann.log(&["new", "windmills"]), "A1"]);
    let reply = bob.log(&["apply", &ann.log(&["new", "draughtagons", "--second"]), "G7-F6"]);
    ann.run(&["show", &reply]).expect(0, &[]);
    ann.run(&["contact", "Bob Å", &reply]).expect(0, &[&bob.key()]);
    let broken = ann.json(&["new", "homebase"])["id"].as_str().unwrap().to_owned();
    ann.write(&format!("store/games/{broken}.json"), "{\"format\": 1, \"log\": \"pbm1/ho");

    let list = ann.run(&["list"]).expect(0, &["warning:", &format!("pbm forget {}", &broken[..8])]).out;
    let lines: Vec<&str> = list.lines().collect();
    assert!(
        ["draughtagons", "Bob Å", "your turn", "minute"].iter().all(|word| lines[1].contains(word)),
        "{list}"
    );
    assert!(
        lines[2].starts_with(&theirs["id"].as_str().unwrap()[..8])
            && lines[2].contains("their turn")
            && lines[3..] == ["1 stored game cannot be read."]
    );
    assert_eq!(ann.json(&["list"])["unreadable"][0]["id"], broken);
    ann.refuses(&["show", &broken[..8]], 6, &["damaged"]);
    ann.run(&["forget", &broken[..8]]).expect(0, &["forgotten"]);
    assert_eq!(ann.run(&["list"]).err, "");
}

#[test]
fn a_contact_is_used_by_vs_and_by_reports() {
    let (ann, game) = (Home::with_key(1), texts(draughtagons()));
    ann.refuses(&["contact", "bob", &game[1]], 2, &["No one but you"]);
    ann.run(&["contact", "bob", &game[2]]).expect(0, &[]);
    assert_eq!(ann.json(&["new", "windmills", "--vs", "Bob"])["invited"], key(2).public().to_string());
    for command in ["show", "verify", "history"] {
        ann.run(&[command, &game[2]]).expect(0, &["bob"]);
    }
    ann.refuses(&["contact", "BOB", &key(3).public().to_string()], 2, &["already use the name"]);
    for name in ["bot", "", "a\x1b[2J", "two\nlines", "\u{202e}bob"] {
        assert!(!ann.refuses(&["contact", name, &game[2]], 2, &["cannot be a name"]).err.contains('\x1b'));
    }
    ann.run(&["contact", "../../x", &key(3).public().to_string()]).expect(0, &[]);
    assert!(ann.snapshot().keys().all(|path| !path.ends_with("x")));
    ann.run(&["contact", "--remove", "bob"]).expect(0, &[]);
    ann.refuses(&["new", "windmills", "--vs", "bob"], 2, &["not a contact or a key"]);

    let stranger = Home::new();
    stranger.refuses(&["contact", "ann", &game[2]], 2, &["--side white or black"]);
    assert_eq!(
        stranger.json(&["contact", "ann", &game[2], "--side", "white"])["contacts"][0]["key"],
        key(1).public().to_string()
    );
}

#[test]
fn vs_takes_a_short_key_that_is_known_refuses_a_games_id_and_doubts_a_key_that_is_new() {
    let (ann, game) = (Home::with_key(1), texts(draughtagons()));
    let (bob, stranger) = (key(2).public().to_string(), key(3).public().to_string());
    ann.refuses(&["new", "windmills", "--vs", &bob[..16]], 2, &["not a contact or a key"]);
    let id = ann.json(&["show", &game[2]])["id"].as_str().unwrap().to_owned();
    for typed in [&bob[..], &bob[..16], &format!("key {}", &bob[..16])] {
        let run = ann.run(&["new", "windmills", "--vs", typed, "--json"]).expect(0, &[]);
        assert!(run.json()["invited"] == bob && run.err.is_empty(), "{run:?}");
    }
    for typed in [&id[..], &id[..8]] {
        ann.refuses(&["new", "windmills", "--vs", typed], 2, &["id of a stored game"]);
    }
    ann.run(&["new", "windmills", "--vs", &stranger]).expect(0, &["warning:", "has not seen the key"]);
}

#[test]
fn history_stores_the_answer_that_it_shows_and_verify_stores_nothing() {
    let (ann, game) = (Home::with_key(1), texts(draughtagons()));
    ann.log(&["apply", &game[2], "H7xF7"]);
    let before = ann.snapshot();
    ann.run(&["verify", &game[4]]).expect(0, &[]);
    assert_eq!(ann.snapshot(), before);
    ann.run(&["history", &game[4]]).expect(0, &["D4-E5"]);
    ann.refuses(&["apply", &game[2], "H7-G6", "--amend"], 5, &["has answered it"]);
}

#[test]
fn a_forgotten_file_brings_back_the_amended_turn() {
    let (ann, game) = (Home::with_key(1), texts(draughtagons()));
    ann.log(&["apply", &game[2], "H7xF7"]);
    let amended = ann.log(&["apply", &game[2], "H7-G6", "--amend"]);
    ann.run(&["forget", &amended]).expect(0, &[]);
    ann.write("mailbox.txt", &game[2]);
    assert_eq!(ann.json(&["import", "mailbox.txt"])["games"][0]["forgotten"], true);
    assert_eq!(ann.json(&["list"])["games"], serde_json::json!([]));
    ann.run(&["import", "store/forgotten"]).expect(0, &[]);
    assert_eq!(ann.log(&["export", "draughtagons"]), amended);
}

#[test]
fn pictures_and_replays_are_the_same_whoever_could_see_the_pending_roll() {
    let log = windmills()[4].to_string();
    let (mover, other) = (Home::with_key(1), Home::with_key(2));
    let picture = |home: &Home| home.run(&["show", &log, "--out", "-"]).expect(0, &["<svg"]).out;
    assert_eq!(picture(&mover), picture(&other));
    let replay =
        |home: &Home| home.run(&["show", &log, "--out", "-", "--format", "html"]).expect(0, &["<html"]).out;
    assert_eq!(replay(&mover), replay(&other));
}

#[test]
fn a_damaged_record_is_named_by_every_command_and_never_mended_unasked() {
    let game = texts(draughtagons());
    for damage in [("G7-F6", "G7-G6"), ("\"log\"", "log"), ("pbm1/", "")] {
        let ann = Home::with_key(1);
        let id = ann.json(&["apply", &game[2], "H7xF7"])["id"].as_str().unwrap().to_owned();
        let name = format!("store/games/{id}.json");
        ann.write(&name, std::fs::read_to_string(ann.path(&name)).unwrap().replace(damage.0, damage.1));
        ann.write("mail.txt", &game[2]);
        let before = ann.snapshot();
        let way_out = ["damaged", &format!("pbm forget {}", &id[..8])];
        for (command, status) in [
            (&["import", "mail.txt"][..], 6),
            (&["apply", &game[2], "H7-G6"], 6),
            (&["list"], 0),
            (&["show", &game[2]], 0),
            (&[], 0),
        ] {
            let run = ann.run(command).expect(status, &way_out);
            assert!(!run.err.contains("fork") && !run.out.contains("no games yet"), "{run:?}");
        }
        assert_eq!(ann.snapshot(), before);
    }
}

#[test]
fn damaged_contacts_are_named_and_never_written_over() {
    let (ann, game) = (Home::with_key(1), texts(draughtagons()));
    ann.write("store/contacts.json", "{\"format\": 1, \"na");
    ann.run(&["show", &game[2]]).expect(0, &["warning:", "contacts.json", "damaged"]);
    ann.refuses(&["contact", "bob", &game[2]], 6, &["contacts.json", "damaged", "Repair that file"]);
    ann.refuses(&["new", "windmills", "--vs", "bob"], 6, &["contacts.json"]);
}

#[test]
fn the_temporary_files_of_killed_runs_go_with_the_next_write() {
    let home = Home::with_key(1);
    for name in [".tmpAb12Cd", "games/.tmpZ9y8X7", "notes.tmp"] {
        home.write(&format!("store/{name}"), "half");
    }
    home.log(&["new", "windmills"]);
    let left: Vec<_> =
        home.snapshot().into_keys().filter(|path| path.to_string_lossy().contains("tmp")).collect();
    assert_eq!(left, [std::path::Path::new("notes.tmp")]);
}

/// The name and the bytes of a home's one record.
fn record_of(home: &Home) -> (String, Vec<u8>) {
    let id = draughtagons()[0].log().id();
    let bytes = std::fs::read(home.path(&format!("store/games/{id}.json"))).unwrap();
    (id, bytes)
}

#[test]
fn a_synchronisers_stray_record_is_a_log_that_has_arrived() {
    let (laptop, game) = (Home::with_key(1), texts(draughtagons()));
    let sent = laptop.log(&["apply", &game[2], "H7xF7"]);
    let (id, record) = record_of(&laptop);
    let desk_with = |name: &str, bytes: &[u8]| {
        let desk = Home::with_key(1);
        desk.run(&["show", &game[2]]).expect(0, &[]);
        desk.write(&format!("store/games/{}", name.replace("ID", &id)), bytes);
        desk
    };
    for name in [
        "ID.sync-conflict-20261103-100000-ABCDEFG.json",
        "ID (Ann's conflicted copy 2026-11-03).json",
        "ID-LAPTOP.json",
        "ID 2.json",
        "ID.json.conflict1",
        "Copy of ID.json",
    ] {
        desk_with(name, &record).run(&["apply", &game[2], "H7-G6"]).expect(5, &["H7xF7"]);
    }
    assert_eq!(desk_with("ID 2.json", &record).log(&["export", &id]), sent);
    assert_eq!(desk_with("ID 2.json", &record).json(&["list"])["games"][0]["turns"], 3);

    let half_written = desk_with("ID 2.json", &record[..100]);
    half_written.refuses(&["apply", &game[2], "H7-G6"], 6, &[" 2.json", "synchronising"]);
    desk_with("ID.json.lock", b"").run(&["apply", &game[2], "H7-G6"]).expect(0, &[]);
}

#[test]
fn a_stray_record_with_another_turn_is_a_fork_to_warn_of() {
    let (laptop, desk, game) = (Home::with_key(1), Home::with_key(1), texts(draughtagons()));
    laptop.log(&["apply", &game[2], "H7xF7"]);
    let kept = desk.log(&["apply", &game[2], "H7-G6"]);
    let (id, record) = record_of(&laptop);
    desk.write(&format!("store/games/{id}-LAPTOP.json"), record);
    assert_eq!(desk.run(&["export", &id]).expect(0, &["warning:", "-LAPTOP.json", "H7xF7"]).log(), kept);
    desk.run(&["forget", &id]).expect(0, &[]);
    assert_eq!(desk.json(&["list"])["games"], serde_json::json!([]));
}

#[test]
fn a_stray_record_does_not_bring_back_a_turn_that_was_amended() {
    let (ann, bob, game) = (Home::with_key(1), Home::with_key(2), texts(draughtagons()));
    ann.log(&["apply", &game[2], "H7xF7"]);
    let (id, record) = record_of(&ann);
    ann.write(&format!("store/games/{id} 2.json"), record);
    let amended = ann.log(&["apply", &id, "--amend", "H7-G6"]);
    let answer = bob.log(&["apply", &amended, "--bot", "--nodes", "1"]);
    for log in [&answer, &id] {
        assert_eq!(ann.json(&["show", log])["notices"], serde_json::json!([]));
    }
}
