//! Nothing is destroyed: not by writing a file, and not by losing a key or a machine.

#[cfg(unix)]
pub mod sending;

use crate::common::cheats::draughtagons;
use crate::common::games::key;
use crate::common::home::{Home, finished};
use crate::common::person::key_text;

fn read(home: &Home, name: &str) -> Vec<u8> {
    std::fs::read(home.path(name)).unwrap()
}

/// Each command that writes a file, without the file's name. `mail.txt` is what they read.
const WRITERS: [&[&str]; 5] = [
    &["export", "mail.txt", "--email", "--out"],
    &["apply", "mail.txt", "H7xF7", "--email", "--out"],
    &["show", "mail.txt", "--format", "svg", "--out"],
    &["try", "mail.txt", "H7xF7", "--format", "png", "--out"],
    &["backup"],
];

fn with_a_mail() -> Home {
    let home = Home::with_key(1);
    home.write("mail.txt", draughtagons()[2].to_string());
    home.run(&["show", "mail.txt"]).expect(0, &[]);
    home
}

#[test]
fn no_command_writes_into_the_store() {
    let home = with_a_mail();
    let absolute = home.path("store/key");
    for place in
        ["store/key", "./store/../store/contacts.json", "store/games/new.json", absolute.to_str().unwrap()]
    {
        for writer in WRITERS {
            home.refuses(&[writer, &[place]].concat(), 6, &["inside the folder where"]);
        }
    }
    home.refuses(&["man", "--out", "store"], 6, &["inside the folder where"]);
}

#[test]
fn no_command_writes_over_what_it_has_read() {
    let home = with_a_mail();
    for writer in &WRITERS[..4] {
        home.refuses(&[writer, &["./mail.txt"][..]].concat(), 6, &["has just read it"]);
    }
    let mut command = home.command(&["export", "-", "--email", "--out", "mail.txt"]);
    command.stdin(std::fs::File::open(home.path("mail.txt")).unwrap());
    finished(command.spawn().unwrap()).expect(6, &["has just read it"]);
    assert_eq!(read(&home, "mail.txt"), draughtagons()[2].to_string().as_bytes());
}

#[cfg(unix)]
#[test]
fn a_link_is_no_way_round_that() {
    let home = with_a_mail();
    std::os::unix::fs::symlink("store/key", home.path("to-key")).unwrap();
    std::os::unix::fs::symlink("store", home.path("to-store")).unwrap();
    std::fs::hard_link(home.path("mail.txt"), home.path("twin.txt")).unwrap();
    for place in ["to-key", "to-store/key", "twin.txt"] {
        home.refuses(&[WRITERS[0], &[place]].concat(), 6, &["will not write"]);
    }
}

#[test]
fn no_command_writes_over_a_private_key_that_would_be_lost() {
    let home = with_a_mail();
    home.write("other.key", key_text(3));
    for writer in [WRITERS[0], WRITERS[2], WRITERS[4]] {
        home.run(&[writer, &["other.key"]].concat()).expect(6, &["private key"]);
    }
    assert_eq!(read(&home, "other.key"), key_text(3).as_bytes());
}

#[test]
fn a_file_can_be_written_again_and_a_dash_is_standard_output() {
    for writer in WRITERS {
        let home = with_a_mail();
        home.write("old", "an earlier one");
        for _ in 0..2 {
            home.run(&[writer, &["old"]].concat()).expect(0, &[]);
        }
        let printed = home.command(&[writer, &["-"]].concat()).output().unwrap().stdout;
        assert!(printed.len() > 500 && printed[..5] == read(&home, "old")[..5], "{writer:?}");
        assert!(!home.path("-").exists());
    }
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_half_way_leaves_the_old_file_whole() {
    let home = with_a_mail();
    home.write("board.png", "the earlier board");
    // A limit on a file's size stands in for a full disk.
    let script = "trap '' XFSZ; ulimit -f 4; exec \"$0\" show mail.txt --out board.png";
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_pbm")]).current_dir(home.path(""));
    assert_eq!(shell.env("PBM_HOME", home.path("store")).output().unwrap().status.code(), Some(6));
    assert_eq!(read(&home, "board.png"), b"the earlier board");
    assert_eq!(std::fs::read_dir(home.path("")).unwrap().count(), 3, "no temporary file is left");
}

#[test]
fn making_the_key_says_once_where_it_is_and_how_to_back_it_up() {
    let home = Home::new();
    let place = home.path("store").join("key");
    home.run(&["new", "windmills"]).expect(0, &[place.to_str().unwrap(), "pbm backup"]);
    assert!(!home.run(&["new", "windmills"]).err.contains("backup"));
}

#[test]
fn a_missing_key_stops_all_signing_until_it_is_restored_or_given_up() {
    let home = Home::new();
    let log = home.log(&["new", "windmills"]);
    home.run(&["backup", "saved.json"]).expect(0, &[]);
    let lose_key = || std::fs::remove_file(home.path("store/key")).unwrap();
    lose_key();
    for command in [
        &["new", "windmills"][..],
        &["apply", &log, "A1"],
        &["id"],
        &["id", "--export"],
        &["backup", "b.json"],
    ] {
        home.refuses(command, 6, &["key is missing", "pbm restore", "pbm id --new"]);
    }
    home.run(&["restore", "saved.json"]).expect(0, &[]);
    home.log(&["apply", &log, "A1"]);
    lose_key();
    home.run(&["id", "--new"]).expect(0, &[]);
    home.log(&["new", "windmills"]);
}

#[test]
fn a_backup_moves_the_key_the_contacts_and_the_games_however_it_was_saved() {
    let old = with_a_mail();
    old.run(&["contact", "bob", "mail.txt", "--email", "bob@example.org"]).expect(0, &[]);
    let backup = old.run(&["backup", "-"]).expect(0, &[]).out;
    let windows = format!("\u{feff}{}", backup.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [backup.as_bytes(), windows.as_bytes(), &utf16] {
        let new = Home::new();
        new.write("saved.json", saved);
        new.run(&["import", "saved.json"]).expect(2, &["pbm restore saved.json"]);
        new.run(&["restore", "saved.json"]).expect(0, &["1 game"]);
        assert_eq!(new.key(), old.key());
        assert_eq!(new.json(&["contact"]), old.json(&["contact"]));
        new.log(&["apply", "bob", "H7xF7"]);
    }
    old.refuses(&["restore", "mail.txt"], 6, &["not a whole backup"]);
}

#[cfg(unix)]
#[test]
fn only_its_owner_can_read_a_backup() {
    use std::os::unix::fs::PermissionsExt;
    let home = Home::new();
    home.write("saved.json", "");
    home.run(&["backup", "saved.json"]).expect(0, &[]);
    assert_eq!(std::fs::metadata(home.path("saved.json")).unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_seat_moves_by_a_link_which_is_never_taken_for_a_move() {
    let exported = Home::with_key(1).run(&["id", "--export", "--link", "https://example.org/pbm.html"]);
    let link = exported.expect(0, &["only to yourself"]).out;
    assert_eq!(link, format!("https://example.org/pbm.html#{}\n", key_text(1)));

    let (fresh, seated) = (Home::new(), Home::with_key(2));
    seated.refuses(&["show", &link], 3, &["holds a private key", "pbm id --import"]);
    seated.write("mail.txt", format!("{}\n{link}", crate::common::cheats::windmills()[1]));
    seated.run(&["show", "mail.txt"]).expect(0, &["warning: This holds a private key"]);
    assert_eq!(seated.json(&["import", "mail.txt"])["problems"][0]["kind"], "secret");
    assert_eq!(seated.key(), key(2).public().to_string());

    fresh.feed(&["id", "--import", "-"], link.as_bytes()).expect(0, &[]);
    seated
        .run(&["id", "--import", link.trim(), "--json"])
        .expect(0, &["New games now use the key from this link", "history"]);
    assert_eq!([fresh.key(), seated.key()], [1, 1].map(|number| key(number).public().to_string()));
}

#[test]
fn a_name_reaches_the_opponent_and_a_friend_may_have_two_keys() {
    let invitation_from = |number| {
        let ann = Home::with_key(number);
        assert_eq!(ann.json(&["id", "--name", " Ann "])["name"], "Ann");
        ann.refuses(&["id", "--name", "you"], 2, &["cannot be a name"]);
        ann.run(&["new", "windmills", "--second"]).expect(0, &["+rider/name/416e6e,"]).out
    };
    let (bob, first, second) = (Home::with_key(3), invitation_from(1), invitation_from(2));
    bob.run(&["apply", &first, "A1"]).expect(0, &["Ann"]);
    bob.run(&["show", "ann"]).expect(0, &["Ann"]);
    bob.run(&["apply", &second, "A1"]).expect(0, &["Ann (someone else, "]);

    bob.run(&["contact", "Ann", &first, "--email", "ann@example.org"]).expect(0, &[]);
    bob.refuses(&["contact", "Ann", &second], 2, &["--also"]);
    let keys = [1, 2].map(|number| key(number).public().to_string());
    let contact = &bob.json(&["contact", "Ann", &second, "--also"])["contacts"][0];
    assert_eq!([&contact["other_keys"][0], &contact["key"]], [&keys[0], &keys[1]]);
    assert_eq!(contact["email"], "ann@example.org");
    assert!(!bob.run(&["list"]).out.contains("someone else"));
}

#[test]
fn no_message_holds_a_private_key() {
    let home = with_a_mail();
    let digits = hex::encode(key(1).to_bytes());
    for secret in [key_text(1), key_text(1).to_uppercase(), digits.clone(), key_text(1)[..60].to_owned()] {
        for command in [
            &["id", "--import"][..],
            &["restore"],
            &["import"],
            &["show"],
            &["new"],
            &["new", "windmills", "--vs"],
            &["new", "windmills", "--seed"],
            &["apply", "mail.txt"],
            &["verify", "mail.txt", "--claim"],
            &["contact", "--remove"],
            &["id"],
            &[],
        ] {
            for json in [&[][..], &["--json"]] {
                let run = home.run(&[command, &[&secret], json].concat());
                let printed = (run.out + &run.err).to_lowercase();
                assert!(!printed.contains(&digits[..12]), "{command:?}: {printed}");
            }
        }
    }
}
