//! Floods, kills, races and broken disks.

use std::collections::BTreeSet;
use std::io::{BufWriter, Write};
use std::time::Duration;

use crate::common::cheats::{draughtagons, forced};
use crate::common::games::{Chooser, random_logs};
use crate::common::home::{Home, Run, finished};
use crate::common::wrapping::{attachment, gzip, mail, mbox, text_part, zip};

/// Nothing is timed. The minute of processor time only ends a run that hangs.
const ONE_GIBIBYTE: &str = "ulimit -v 1048576 -t 60";

/// Runs pbm after the shell has set these limits, where there is such a shell.
fn limited(home: &Home, limits: &str, arguments: &[&str]) -> Run {
    let plain = home.command(arguments);
    if !cfg!(target_os = "linux") {
        return home.run(arguments);
    }
    let mut shell = std::process::Command::new("bash");
    shell
        .arg("-c")
        .arg(format!("{limits}; exec \"$@\""))
        .arg("bash")
        .arg(plain.get_program())
        .args(arguments);
    shell.current_dir(home.path("")).env("PBM_HOME", home.path("store"));
    finished(shell.stdout(std::process::Stdio::piped()).stderr(std::process::Stdio::piped()).spawn().unwrap())
}

#[test]
fn each_flood_gets_a_short_answer_within_a_gibibyte() {
    let (home, game, mut chooser) = (Home::new(), draughtagons(), Chooser::new(1));
    let (log, header) = (game[2].to_string(), "pbm1/draughtagons/0000000000000001/");
    let floods: [(Vec<u8>, i32, &str); 13] = [
        ((0..8 << 20).map(|_| chooser.below(256) as u8).collect(), 3, "No log"),
        ("pbm1/".repeat(2 << 20).into(), 3, "cut off"),
        (
            (0..100_000)
                .map(|seed| format!("pbm1/windmills/{seed:016x}/A1,B2/AAAA\n"))
                .collect::<String>()
                .into(),
            3,
            "cut off",
        ),
        (
            (0..100_000)
                .map(|seed| format!("pbm1/windmills/{seed:016x}/A1,B2/AAAA,end\n"))
                .collect::<String>()
                .into(),
            3,
            "too many",
        ),
        (format!("{header}{}", "A1x".repeat(3 << 20)).into(), 3, "1 MiB"),
        (forced(&game[1], &("E5x".repeat(300_000) + "G7"), 2).into(), 3, "illegal turn"),
        (forced(&game[1], &format!("E5-F{}", "9".repeat(400)), 2).into(), 3, "illegal turn"),
        (forced(&game[1], &("E1-F1+".repeat(150_000) + "E1-F1"), 2).into(), 3, "illegal turn"),
        ("[".repeat(1 << 20).into(), 3, "No log"),
        (format!("{}{}{log:?}", "[".repeat(500), "]".repeat(500)).into(), 0, "valid"),
        (("Content-Type: message/rfc822\n\n".repeat(100_000) + &log).into(), 0, "valid"),
        (
            format!("Content-Type: multipart/mixed; boundary=a\n\n{}{log}", "--a\n\n".repeat(8 << 20)).into(),
            0,
            "valid",
        ),
        (format!("> > {}\n> > {}\n", &log[..70], &log[70..]).repeat(20_000).into(), 0, "valid"),
    ];
    for (bytes, status, words) in floods {
        home.write("flood", bytes);
        let run = limited(&home, ONE_GIBIBYTE, &["verify", "flood"]).expect(status, &[words]);
        assert!(run.out.len() + run.err.len() < 500, "{run:?}");
        let run = limited(&home, ONE_GIBIBYTE, &["import", "flood"]).expect(status, &[]);
        assert!(run.out.len() + run.err.len() < 5000, "{run:?}");
    }
    let run = Home::new().refuses(
        &["apply", &game[1].to_string(), &format!("E5-F{}", "9".repeat(400))],
        4,
        &["is not a cell"],
    );
    assert!(run.err.len() < 200);
}

#[test]
fn json_takes_no_memory_for_each_of_its_strings() {
    let home = Home::new();
    home.write("chat.json", format!("[{}1]", "\"pbm1/windmills/0000000000000001/A1\",".repeat(600_000)));
    limited(&home, "ulimit -v 163840", &["verify", "chat.json"]).expect(3, &["cut off"]);
}

#[test]
fn a_paste_past_256_mib_is_refused_by_name() {
    let home = Home::new();
    std::fs::File::create(home.path("huge")).unwrap().set_len((256 << 20) + 1).unwrap();
    for command in ["verify", "import"] {
        limited(&home, "ulimit -v 131072", &[command, "huge"]).expect(3, &["256 MiB"]);
    }
}

/// Writes a file whose middle is this many MiB of base64.
fn write_padded(home: &Home, name: &str, head: &str, mebibytes: usize, tail: &str) {
    let line = "QUJD".repeat(19) + "\n";
    let mut file = BufWriter::new(std::fs::File::create(home.path(name)).unwrap());
    let padding = std::iter::repeat_n(line.as_str(), (mebibytes << 20) / line.len());
    for text in [head].into_iter().chain(padding).chain([tail]) {
        file.write_all(text.as_bytes()).unwrap();
    }
    file.flush().unwrap();
}

#[test]
fn a_mail_with_a_large_video_is_reported_and_the_rest_of_its_mailbox_is_read() {
    let (home, game) = (Home::new(), draughtagons());
    let [older, newest] = [3, 4].map(|turns| mail(&text_part(&game[turns].to_string())));
    let head = mbox(&[older, mail("Content-Type: video/mp4\nContent-Transfer-Encoding: base64\n")]);
    write_padded(&home, "in.mbox", &head, 270, &format!("\n{}", mbox(&[newest])));
    for command in ["verify", "import"] {
        limited(&home, ONE_GIBIBYTE, &[command, "in.mbox"]).expect(0, &["4 turns", "message 2", "256 MiB"]);
    }
}

#[test]
fn ten_thousand_nested_mails_are_reported_and_the_rest_of_their_mailbox_is_read() {
    let home = Home::new();
    let nest = "Content-Type: message/rfc822\n\n".repeat(10_000);
    let deep = mail(&attachment("message/rfc822", "", nest.as_bytes()));
    home.write("in.mbox", mbox(&[deep, mail(&text_part(&draughtagons()[4].to_string()))]));
    for command in ["verify", "import"] {
        limited(&home, ONE_GIBIBYTE, &[command, "in.mbox"]).expect(0, &["4 turns", "message 1", "32 layers"]);
    }
}

#[test]
fn a_mail_of_243_mib_is_read_within_a_gibibyte() {
    let home = Home::new();
    let tail = format!("--b\n{}--b--\n", text_part(&draughtagons()[4].to_string()));
    for part in ["application/octet-stream\nContent-Transfer-Encoding: base64", "text/html"] {
        let head =
            mail(&format!("Content-Type: multipart/mixed; boundary=b\n\n--b\nContent-Type: {part}\n\n"));
        write_padded(&home, "in.eml", &head, 243, &tail);
        limited(&home, ONE_GIBIBYTE, &["import", "in.eml"]).expect(0, &["4 turns"]);
    }
}

#[test]
fn an_archive_that_unpacks_past_the_limit_is_refused() {
    let home = Home::new();
    let mebibyte = gzip(&vec![b' '; 1 << 20]);
    let bomb = mebibyte.repeat(4096);
    let names: Vec<String> = (0..20).map(|number| format!("{number}.gz")).collect();
    let share = mebibyte.repeat(257);
    let shares: Vec<(&str, &[u8])> = names.iter().map(|name| (name.as_str(), &share[..])).collect();
    let mailed = mail(&attachment("application/gzip", "a.gz", &bomb));
    for bytes in [gzip(&bomb), zip(&shares), mailed.into(), bomb] {
        home.write("archive", bytes);
        for command in ["verify", "import"] {
            limited(&home, ONE_GIBIBYTE, &[command, "archive"]).expect(3, &["unpacks to more than"]);
        }
    }
}

fn killed_at_random(home: &Home, arguments: &[&str], chooser: &mut Chooser, within_micros: usize) -> Run {
    let mut child = home.command(arguments).spawn().unwrap();
    std::thread::sleep(Duration::from_micros(chooser.below(within_micros) as u64));
    child.kill().unwrap();
    finished(child)
}

#[test]
fn killing_apply_loses_no_key_or_turn_and_prints_no_two_turns() {
    let (log, mut chooser) = (draughtagons()[1].to_string(), Chooser::new(2));
    for _ in 0..25 {
        let (home, mut printed) = (Home::new(), BTreeSet::new());
        for turn in ["E1-F1", "E2-F2", "E3-F3", "E4-F4"] {
            printed.insert(killed_at_random(&home, &["apply", &log, turn], &mut chooser, 12_000).out);
        }
        let last = home.run(&["apply", &log, "E5xG7"]);
        assert!([0, 5].contains(&last.status), "{last:?}");
        printed.insert(last.out);
        let list = home.json(&["list"]);
        let state = home.json(&["export", list["games"][0]["id"].as_str().unwrap()]);
        assert_eq!(state["players"]["black"], home.key());
        assert!(printed.iter().all(|out| out.is_empty() || out.trim_end() == state["log"]), "{printed:?}");
    }
}

#[test]
fn killing_import_loses_nothing_and_a_rerun_finishes_the_job() {
    let games: Vec<_> = (0..30).map(|seed| random_logs(&pbm::games::DRAUGHTAGONS, seed, 8)).collect();
    let (home, mut chooser) = (Home::with_key(1), Chooser::new(3));
    let key = home.key();
    for (name, turn) in [("old.txt", 4), ("new.txt", 8)] {
        home.write(name, games.iter().map(|logs| format!("{}\n", logs[turn])).collect::<String>());
    }
    home.run(&["import", "old.txt"]).expect(0, &[]);
    let turns = || {
        home.json(&["list"])["games"]
            .as_array()
            .unwrap()
            .iter()
            .map(|game| game["turns"].as_u64().unwrap())
            .collect::<Vec<_>>()
    };
    for _ in 0..20 {
        killed_at_random(&home, &["import", "new.txt"], &mut chooser, 40_000);
        assert_eq!(turns().iter().filter(|turns| [4, 8].contains(turns)).count(), 30);
    }
    home.run(&["import", "new.txt"]).expect(0, &[]);
    assert_eq!((turns(), home.key()), (vec![8; 30], key));
}

#[test]
fn of_racing_applies_one_signs_and_the_rest_are_refused() {
    let log = draughtagons()[1].to_string();
    for _ in 0..15 {
        let home = Home::new();
        let racers = ["E1-F1", "E2-F2", "E3-F3", "E4-F4"]
            .map(|turn| home.command(&["apply", &log, turn]).spawn().unwrap());
        let mut runs = racers.map(finished);
        runs.sort_by_key(|run| run.status);
        assert_eq!(
            runs.each_ref().map(|run| (run.status, run.out.is_empty())),
            [(0, false), (5, true), (5, true), (5, true)]
        );
        assert_eq!(home.json(&["verify", &runs[0].out])["players"]["black"], home.key());
    }
}

/// A size limit of 0 fails every write as a full disk does, and needs no privileges.
#[cfg(target_os = "linux")]
#[test]
fn on_a_full_disk_no_turn_is_printed_and_nothing_is_lost() {
    let (home, game) = (Home::with_key(1), crate::common::cheats::windmills());
    let answer = home.log(&["apply", &game[2].to_string(), "A6"]);
    let (before, full) = (home.snapshot(), "trap '' XFSZ; ulimit -f 0");
    let other_key = Home::new().run(&["id", "--export"]).out;
    home.write("other.key", other_key);
    let reply = game[4].to_string();
    for arguments in [
        &["apply", &reply, "A2"][..],
        &["show", &reply],
        &["new", "windmills"],
        &["id", "--import", "other.key"],
    ] {
        assert_eq!(limited(&home, full, arguments).expect(6, &["Cannot write", "PBM_HOME"]).out, "");
        assert_eq!(home.snapshot(), before);
    }
    assert_eq!(limited(&home, full, &["apply", &game[2].to_string(), "A6"]).log(), answer);
    home.log(&["apply", &reply, "A2"]);
}

#[test]
fn in_a_home_that_cannot_be_written_no_turn_is_printed_and_reading_still_works() {
    let (home, game) = (Home::with_key(1), draughtagons());
    home.log(&["apply", &game[0].to_string(), "G7-F6"]);
    // Permissions do not stop the superuser, but no one can open a folder as the lock file.
    std::fs::remove_file(home.path("store/lock")).unwrap();
    std::fs::create_dir(home.path("store/lock")).unwrap();
    home.refuses(&["apply", &game[2].to_string(), "H7xF7"], 6, &["Cannot write"]);
    home.run(&["show", &game[2].to_string()]).expect(0, &["warning:", "Cannot write", "white to move"]);
    home.run(&["list"]).expect(0, &["their turn"]);
}
