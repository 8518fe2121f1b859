//! Importing mailboxes and chat exports.

use crate::common::cheats::{draughtagons, edited, forced, windmills};
use crate::common::games::{Chooser, random_logs};
use crate::common::home::Home;
use serde_json::{Value, json};

fn mail(number: usize, body: &str) -> String {
    format!(
        "From: Bob <bob@example.org>\nTo: ann@example.org\nSubject: move {number}\nMessage-ID: <m{number}@example.org>\n\
         References: <root@example.org>\nDate: Mon, 2 Mar 2020 {:02}:{:02}:{:02} +0000\n\
         Content-Type: text/plain; charset=utf-8\nContent-Transfer-Encoding: quoted-printable\n\n{}\n",
        number / 3600,
        number / 60 % 60,
        number % 60,
        quoted_printable::encode_to_str(body),
    )
}

fn mbox(mails: &[String]) -> String {
    mails.iter().map(|mail| format!("From bob@example.org Mon Mar  2 10:00:00 2020\n{mail}\n")).collect()
}

fn stored_logs(home: &Home) -> Vec<String> {
    let games = home.json(&["list"])["games"].clone();
    let mut logs: Vec<String> = games
        .as_array()
        .unwrap()
        .iter()
        .map(|game| home.json(&["export", game["id"].as_str().unwrap()])["log"].as_str().unwrap().to_owned())
        .collect();
    logs.sort();
    logs
}

#[test]
fn every_kind_of_export_gives_the_same_games() {
    let (one, other) = (draughtagons(), windmills());
    let texts: Vec<String> =
        one.iter().chain(&other).map(|game| format!("Your move:\n{game}\nBye")).collect();
    let mails: Vec<String> = texts.iter().enumerate().map(|(number, text)| mail(number, text)).collect();
    let source = Home::new();
    source.write("all.mbox", mbox(&mails));
    source.write("crlf.mbox", mbox(&mails).replace('\n', "\r\n"));
    for (number, mail) in mails.iter().enumerate() {
        source.write(&format!("Maildir/{}/{number}.host", ["cur", "new", ".Sent/cur"][number % 3]), mail);
    }
    source.write("Maildir/tmp/half", &mails[1][..400]);
    source.write(
        "chat.txt",
        texts.iter().map(|text| format!("[2/3/20, 10:00] Bob: {text}\n")).collect::<String>(),
    );
    let records: Vec<Value> =
        texts.iter().map(|text| json!({"author": {"bot": false}, "content": text})).collect();
    source.write(
        "chat.json",
        json!({"messages": records}).to_string().replace('/', "\\/").replace('+', "\\u002b"),
    );
    source.write("chat.jsonl", records.iter().map(|record| format!("{record}\n")).collect::<String>());
    for name in ["all.mbox", "crlf.mbox", "Maildir", "chat.txt", "chat.json", "chat.jsonl"] {
        let home = Home::with_key(1);
        assert_eq!(
            home.json(&["import", source.path(name).to_str().unwrap()])["problems"],
            json!([]),
            "{name}"
        );
        assert_eq!(stored_logs(&home), [one[4].to_string(), other[5].to_string()], "{name}");
    }
}

#[test]
fn forks_and_damage_are_reported_by_message_in_any_order_and_a_second_run_changes_nothing() {
    let game = draughtagons();
    let mut bodies: Vec<String> = game.iter().map(ToString::to_string).collect();
    bodies.extend([
        forced(&game[2], "H7-G6", 1),
        bodies[3][..120].to_owned(),
        edited(&game[2], |turns| turns.replace("F6", "F7")),
    ]);
    let mut mails: Vec<String> = bodies.iter().enumerate().map(|(number, body)| mail(number, body)).collect();
    let mut stores = Vec::new();
    for _ in 0..2 {
        let home = Home::with_key(1);
        home.write("in.mbox", mbox(&mails));
        let report = home.json(&["import", "in.mbox"]);
        let problem = |kind: &str| {
            report["problems"].as_array().unwrap().iter().find(|problem| problem["kind"] == kind).unwrap()["where"].to_string()
        };
        assert!(
            problem("fork").contains("m5@")
                && problem("cut-off").contains("move 6")
                && problem("altered").contains("m7@"),
            "{report}"
        );
        assert_eq!(stored_logs(&home), [bodies[4].clone()]);
        stores.push(home.snapshot());
        home.run(&["import", "in.mbox"]).expect(0, &["unchanged", "3 problems", "turn 3"]);
        assert_eq!(home.snapshot(), stores[0]);
        home.run(&["list"]).expect(0, &["your turn", "days"]);
        mails.reverse();
    }
}

#[test]
fn an_import_never_replaces_the_stored_branch_and_goes_on_past_a_missing_file() {
    let (home, game) = (Home::with_key(1), draughtagons());
    let kept = home.log(&["apply", &game[2].to_string(), "H7-G6"]);
    home.write("chat.txt", format!("hello\n{}\n{}", game[4], windmills()[1]));
    home.run(&["import", "missing.mbox", "chat.txt"])
        .expect(6, &["missing.mbox", "chat.txt, line 2", "two versions"]);
    assert_eq!(stored_logs(&home), [kept, windmills()[1].to_string()]);
    home.write("empty.txt", "nothing here");
    home.refuses(&["import", "empty.txt"], 3, &["No whole log"]);
}

#[test]
fn a_mailbox_of_ten_thousand_messages() {
    let games: Vec<_> = (0..50)
        .map(|seed| random_logs(pbm::games::ALL[seed as usize % 2 * 2 + seed as usize % 5 / 4], seed, 19))
        .collect();
    let mut bodies: Vec<String> = games
        .iter()
        .flat_map(|logs| logs.windows(2).map(|pair| format!("{}\n\n> {}", pair[1], pair[0])))
        .collect();
    bodies.resize(10_000, "Lunch on Friday? From now on, at noon.".to_owned());
    let mut chooser = Chooser::new(1);
    (1..bodies.len()).rev().for_each(|last| bodies.swap(last, chooser.below(last + 1)));
    let home = Home::with_key(1);
    home.write(
        "big.mbox",
        mbox(&bodies.iter().enumerate().map(|(number, body)| mail(number, body)).collect::<Vec<_>>()),
    );
    let report = home.json(&["import", "big.mbox"]);
    assert_eq!([&report["messages"], &report["problems"]], [&json!(10_000), &json!([])]);
    let mut newest: Vec<String> = games.iter().map(|logs| logs.last().unwrap().to_string()).collect();
    newest.sort();
    assert_eq!(stored_logs(&home), newest);
}

#[test]
fn outside_text_stays_text() {
    let (home, game) = (Home::with_key(1), draughtagons());
    let hostile = "=?utf-8?q?a=0D=0ABcc:_eve@example.org=1B[2J?=";
    let text = |body: &str| {
        format!(
            "From: {hostile} <x\x1b@example.org>\nSubject: {hostile}\nMessage-ID: <a\x1b]0;b\r\n Bcc: eve@example.org>\nReferences: <../../x\x07>\n\n{body}\n"
        )
    };
    home.write("in.mbox", mbox(&[text(&game[2].to_string()), text(&game[3].to_string()[..90])]));
    let report = home.run(&["import", "in.mbox"]).expect(0, &["cut off"]).out;
    assert!(
        !report.contains(|c: char| c.is_control() && c != '\n') && !report.contains("\nBcc"),
        "{report:?}"
    );
    let reply = home.run(&["export", &game[2].to_string(), "--email"]).expect(0, &[]).out;
    assert!(!reply.contains(['\x1b', '\x07']) && !reply.contains("\nBcc"));
    assert!(reply.lines().all(|line| line.starts_with("Subject: ") || !line.contains("eve@")));
    home.refuses(
        &["export", &game[2].to_string(), "--email", "--to", "a@example.org\r\nBcc: eve@example.org"],
        2,
        &["not a plain address"],
    );
    assert_eq!(home.snapshot().len(), 3, "the key, the lock and the game");
}

#[test]
fn the_key_and_the_mailbox_carry_a_sealed_dice_game_to_a_new_machine() {
    let (old, bob, new) = (Home::new(), Home::new(), Home::new());
    let (mut log, mut mails) = (old.log(&["new", "windmills"]), Vec::new());
    for (home, turn) in [(&old, "A1"), (&bob, "E6"), (&old, "A6"), (&bob, "E1")] {
        log = home.log(&["apply", &log, turn]);
        mails.push(home.run(&["export", &log, "--email"]).out);
    }
    new.write("all.mbox", mbox(&mails));
    new.write("my.key", old.run(&["id", "--export"]).out);
    let id = new.json(&["import", "all.mbox"])["games"][0]["id"].as_str().unwrap().to_owned();
    new.run(&["id", "--import", "my.key"]).expect(0, &[]);
    let mut restored = new.json(&["show", &id]);
    assert_eq!(restored["notices"].as_array_mut().unwrap().remove(0)["kind"], "signed-elsewhere");
    assert_eq!(restored["status"]["news"].as_array_mut().unwrap().remove(0)["kind"], "signed-elsewhere");
    assert_eq!(restored, old.json(&["show", &log]));
    let answer = new.log(&["apply", &id, "--bot", "--nodes", "1"]);
    assert_eq!(bob.json(&["show", &answer])["turns"], 5);
}

#[test]
fn a_draft_is_no_evidence_of_what_was_sent() {
    let game = draughtagons();
    let (draft, sent) = (mail(1, &forced(&game[2], "H7-G6", 1)), mail(2, &game[3].to_string()));
    let marked = |header: &str| format!("{header}\n{draft}");
    for (name, saved) in [
        ("Mail/.Drafts/cur/1.host:2,S", draft.clone()),
        ("Mail/cur/1.host!2,DS", draft.clone()),
        ("Mail/Drafts", mbox(std::slice::from_ref(&draft))),
        ("Mail/All", mbox(&[marked("X-Gmail-Labels: Opened,Drafts")])),
        ("Mail/1.eml", marked("X-Mozilla-Draft-Info: internal/draft")),
        ("Mail/1.eml", marked("X-Unsent: 1")),
    ] {
        let home = Home::with_key(1);
        home.write(&name.replace(':', if cfg!(windows) { ";" } else { ":" }), &saved);
        // A file that pbm has written is also how friends hand each other a game.
        if !saved.starts_with("X-Unsent") {
            home.refuses(&["import", "Mail"], 3, &["Only drafts"]);
        }
        home.write("Mail/Sent/cur/2.host", &sent);
        home.run(&["import", "Mail"]).expect(0, &[]);
        assert_eq!(stored_logs(&home), [game[3].to_string()], "{name}");
    }
}

#[cfg(unix)]
#[test]
fn linked_folders_are_read_once_and_indexes_not_at_all() {
    let (home, game) = (Home::with_key(1), draughtagons());
    home.write("elsewhere/cur/1.host", mail(1, &game[2].to_string()));
    for index in
        [".notmuch/xapian/postlist.glass", ".mu/xapian/termlist.glass", "dovecot.index.cache", "Inbox.msf"]
    {
        home.write(&format!("Mail/{index}"), &game[4].to_string()[..120]);
    }
    for (target, link) in
        [("elsewhere", "Mail/a"), ("elsewhere", "Mail/b"), ("Mail", "elsewhere/up"), ("gone", "Mail/c")]
    {
        std::os::unix::fs::symlink(home.path(target), home.path(link)).unwrap();
    }
    let report = home.json(&["import", "Mail"]);
    assert_eq!(report["messages"], 1);
    assert!(
        matches!(&report["problems"].as_array().unwrap()[..], [it] if it["where"] == "Mail/c"),
        "{report}"
    );
    assert_eq!(stored_logs(&home), [game[2].to_string()]);
}

#[cfg(unix)]
#[test]
fn a_key_that_others_can_read_is_made_private_again() {
    use std::fs::{Permissions, set_permissions};
    use std::os::unix::fs::PermissionsExt;

    let home = Home::with_key(1);
    home.run(&["id", "--new"]).expect(0, &[]);
    let keys = ["store/key", "store/old-keys/key-1"].map(|name| home.path(name));
    keys.iter().for_each(|key| set_permissions(key, Permissions::from_mode(0o644)).unwrap());
    home.run(&["show", &draughtagons()[2].to_string()]).expect(0, &[]);
    assert_eq!(keys.map(|key| key.metadata().unwrap().permissions().mode() & 0o777), [0o600; 2]);
}

/// How many mails a round reads. The games are other people's, so it opens none.
#[track_caller]
fn round(home: &Home, mailbox: &str) -> Value {
    home.json(&["play", mailbox])["messages"].clone()
}

#[test]
fn a_round_reads_only_what_is_new() {
    let (home, game) = (Home::with_key(3), draughtagons());
    let mails: Vec<String> =
        game.iter().enumerate().map(|(number, log)| mail(number, &log.to_string())).collect();
    home.write("Mail/new/1.host", &mails[2]);
    home.write("Mail/cur/0.host", mail(9, "Lunch?"));
    assert_eq!([round(&home, "Mail"), round(&home, "Mail")], [2, 0]);
    std::fs::rename(home.path("Mail/new/1.host"), home.path("Mail/cur/1.host,U=7;2,RS")).unwrap();
    assert_eq!(round(&home, "Mail"), 0);
    home.write("Mail/cur/0.host", &mails[3]);
    assert_eq!((round(&home, "Mail"), stored_logs(&home)), (json!(1), vec![game[3].to_string()]));

    home.write("in.mbox", mbox(&mails[1..4]));
    assert_eq!([round(&home, "in.mbox"), round(&home, "in.mbox")], [3, 0]);
    home.write("in.mbox", mbox(&mails[2..]));
    assert_eq!((round(&home, "in.mbox"), stored_logs(&home)), (json!(1), vec![game[4].to_string()]));
}

#[test]
fn what_is_remembered_of_a_mailbox_only_saves_time() {
    let (home, game) = (Home::with_key(3), draughtagons());
    home.write("Mail/new/1.host", mail(1, &game[2].to_string()));
    assert_eq!(round(&home, "Mail"), 1);
    home.run(&["backup", "all.backup"]).expect(0, &[]);
    assert!(!std::fs::read_to_string(home.path("all.backup")).unwrap().contains("mailboxes"));

    for folder in ["store/mailboxes", "store/games"] {
        std::fs::remove_dir_all(home.path(folder)).unwrap();
        assert_eq!((round(&home, "Mail"), stored_logs(&home)), (json!(1), vec![game[2].to_string()]));
    }
    let memory = std::fs::read_dir(home.path("store/mailboxes")).unwrap().next().unwrap().unwrap().path();
    std::fs::write(memory, "{").unwrap();
    assert_eq!([round(&home, "Mail"), round(&home, "Mail")], [1, 0]);

    let record = format!("store/games/{}.json", game[2].log().id());
    let whole = std::fs::read(home.path(&record)).unwrap();
    home.write(&record, "{");
    home.write("Mail/new/2.host", mail(2, &game[3].to_string()));
    assert_ne!(home.run(&["play", "Mail"]).status, 0);
    home.write(&record, whole);
    assert_eq!((round(&home, "Mail"), stored_logs(&home)), (json!(1), vec![game[3].to_string()]));
}
