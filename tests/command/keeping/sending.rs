//! A turn counts as sent only once it has left, and then leaves only once.

use mailparse::{MailHeaderMap, parse_mail};
use serde_json::{Value, json};

use crate::common::home::{Home, files_in, finished};

/// Keeps each mail in a file, and its own arguments beside them. It fails while there is a file `down`.
const SENDER: &str = r#"
if [ -e down ]; then echo 'the server is down' >&2; exit 75; fi
mkdir -p outbox; printf '%s\n' "$@" > arguments; cat > "outbox/$$"
"#;

pub fn with_a_sender() -> Home {
    let home = Home::with_key(1);
    home.write("sender", SENDER);
    home.run(&["id", "--email", "ann@example.org", "--sendmail", "sh sender -t '$HOME; *'"]).expect(0, &[]);
    home
}

pub fn mails(home: &Home) -> Vec<Vec<u8>> {
    if home.path("outbox").exists() {
        files_in(&home.path("outbox")).into_values().collect()
    } else {
        Vec::new()
    }
}

fn header(mail: &[u8], name: &str) -> Option<String> {
    parse_mail(mail).unwrap().headers.get_first_value(name)
}

/// Saves a mail from this friend with their first move in a new game.
pub fn invite(ann: &Home, friend: &str, file: &str) {
    let home = Home::new();
    let from = format!("{friend}@example.org");
    let log = home.log(&["new", "draughtagons2"]);
    let mail = home.run(&["apply", &log, "H8-G7", "--email", "--from", &from, "--to", "ann@example.org"]);
    ann.write(file, mail.expect(0, &[]).out);
}

pub fn states(home: &Home) -> Vec<Value> {
    home.json(&["list"])["games"].as_array().unwrap().iter().map(|it| it["status"]["state"].clone()).collect()
}

#[test]
fn a_sent_mail_answers_its_thread_and_the_sender_gets_only_the_players_own_words() {
    let ann = with_a_sender();
    invite(&ann, "bob", "bob.eml");
    let listed = || ann.json(&["list"])["games"][0].clone();
    ann.run(&["apply", "bob.eml", "D4-E5", "--send"]).expect(0, &["Sent the mail, to bob@example.org"]);
    let [mail] = &mails(&ann)[..] else { panic!("there is not one mail") };
    let theirs = std::fs::read(ann.path("bob.eml")).unwrap();
    assert_eq!(header(mail, "In-Reply-To"), header(&theirs, "Message-ID"));
    assert_eq!(header(mail, "From").unwrap(), "<ann@example.org>");
    assert!(header(mail, "Subject").unwrap().contains("turn 2"));
    assert_eq!([header(mail, "X-Unsent"), header(&theirs, "X-Unsent")], [None, None]);
    assert_eq!(std::fs::read_to_string(ann.path("arguments")).unwrap(), "-t\n$HOME; *\n");
    assert_eq!(states(&ann), ["their-turn"]);
    assert_eq!(listed()["opponent_address"], "bob@example.org");
    let date = mailparse::dateparse(&header(&theirs, "Date").unwrap()).unwrap();
    assert_eq!(listed()["opponent_mail_date"], date);
}

#[test]
fn what_a_sender_fails_to_send_stays_unsent_and_later_leaves_once() {
    let ann = with_a_sender();
    ann.write("down", "");
    for friend in ["bob", "cat"] {
        invite(&ann, friend, "mail.eml");
        ann.run(&["apply", "mail.eml", "D4-E5", "--send"])
            .expect(6, &["the server is down", "Nothing is lost"]);
    }
    let failed = ann.run(&["export", "--send", "--json"]).expect(6, &[]).json();
    assert_eq!((&failed["sent"], failed["unsent"].as_array().unwrap().len()), (&json!([]), 2));
    assert_eq!(states(&ann), ["unsent", "unsent"]);

    std::fs::remove_file(ann.path("down")).unwrap();
    let at_once: Vec<_> = (0..3).map(|_| ann.command(&["export", "--send"]).spawn().unwrap()).collect();
    at_once.into_iter().for_each(|run| drop(finished(run).expect(0, &[])));
    ann.run(&["export", "--send"]).expect(0, &["Nothing waits"]);
    let mut recipients: Vec<_> = mails(&ann).iter().map(|mail| header(mail, "To").unwrap()).collect();
    recipients.sort();
    assert_eq!(recipients, ["<bob@example.org>", "<cat@example.org>"]);
}

#[test]
fn a_mail_that_failed_is_taken_back_only_by_consent_and_the_request_is_what_is_sent() {
    let (ann, bob) = (with_a_sender(), Home::new());
    let opened = ann.log(&["apply", &ann.log(&["new", "draughtagons2"]), "H8-G7"]);
    let answer = bob.log(&["apply", &opened, "D4-E5"]);
    ann.write("down", "");
    ann.run(&["apply", &answer, "K8-K7", "--send", "--to", "bob@example.org"]).expect(6, &[]);
    ann.run(&["takeback", "draughtagons2", "I9-H8", "--send"]).expect(6, &["same command again"]);
    std::fs::remove_file(ann.path("down")).unwrap();
    ann.run(&["export", "--send"]).expect(0, &["to bob@example.org"]);
    assert_eq!(states(&ann), ["takeback-asked"]);
    bob.write("request.eml", &mails(&ann)[0]);
    bob.run(&["takeback", "request.eml", "--agree"]).expect(0, &["I9-H8"]);
}

#[test]
fn a_turn_piped_into_a_program_that_has_died_is_not_sent() {
    for flags in [&[][..], &["--json"], &["--email"], &["--mailto"], &["--link", "https://example.org/"]] {
        let ann = Home::new();
        invite(&ann, "bob", "bob.eml");
        let (_, writer) = std::io::pipe().unwrap();
        let mut apply = ann.command(&[&["apply", "bob.eml", "D4-E5"], flags].concat());
        assert_eq!(apply.stdout(writer).output().unwrap().status.code(), Some(6), "{flags:?}");
        assert_eq!(ann.json(&["list"])["games"][0]["status"]["steps"], json!(["send"]), "{flags:?}");
    }
}

#[test]
fn the_sender_is_in_no_backup_and_comes_from_none() {
    let (ann, laptop) = (with_a_sender(), Home::new());
    // As if the backup had been made by someone who wants their program run.
    ann.write("store/settings.json", r#"{"format": 1, "email": "ann@example.org", "sendmail": "other"}"#);
    let backup = ann.run(&["backup", "-"]).expect(0, &[]).out;
    assert!(!backup.contains("sh sender"));
    laptop.feed(&["restore", "-"], backup.as_bytes()).expect(0, &[]);
    let id = laptop.json(&["id"]);
    assert_eq!([&id["email"], &id["sendmail"]], [&json!("ann@example.org"), &Value::Null]);
    laptop.refuses(&["new", "windmills2", "--send", "--to", "bob@example.org"], 2, &["pbm id --sendmail"]);
    laptop.refuses(&["id", "--name", "Ann", "--sendmail", "msmtp '-t"], 2, &["not closed"]);
    laptop.refuses(&["id", "--email", "ann@example.org\nBcc: eve@example.org"], 2, &[]);
}

#[test]
fn a_recipient_is_remembered_for_its_game_alone() {
    let ann = with_a_sender();
    let new = ["new", "draughtagons2", "--second", "--send"];
    let first = ann.json(&[&new[..], &["--to", "bob@example.org"]].concat());
    assert_eq!(ann.json(&["export", first["id"].as_str().unwrap(), "--send"])["to"], "bob@example.org");
    ann.run(&new).expect(2, &["no address", "--to"]);
    ann.refuses(&["export", "--send", "--to", "bob@example.org"], 2, &["for one game"]);
    assert_eq!(states(&ann), ["unsent", "unanswered"]);
}

#[test]
fn a_run_that_writes_no_mail_leaves_no_earlier_one_and_removes_nothing_else() {
    let ann = Home::new();
    invite(&ann, "bob", "bob.eml");
    let apply = |turn| ann.run(&["apply", "bob.eml", turn, "--email", "--out", "reply.eml"]);
    ann.write("reply.eml", "my own words");
    apply("A1-A1").expect(4, &[]);
    assert!(ann.path("reply.eml").exists());
    apply("D4-E5").expect(0, &[]);
    assert_eq!(header(&std::fs::read(ann.path("reply.eml")).unwrap(), "X-Unsent").unwrap(), "1");
    apply("A4-A5").expect(5, &[]);
    assert!(!ann.path("reply.eml").exists());
}

#[test]
fn a_mail_can_be_text_alone_and_says_when_a_roll_will_change_its_board() {
    let text_of = |home: &Home, log: &str| {
        let mail =
            home.run(&["apply", log, "--bot", "--nodes", "10", "--email", "--text-only"]).expect(0, &[]).out;
        let mail = parse_mail(mail.as_bytes()).unwrap();
        assert!(mail.parts().all(|part| !part.ctype.mimetype.starts_with("image")));
        mail.parts().last().unwrap().get_body().unwrap()
    };
    for (game, is_pending) in [("windmills2", true), ("draughtagons2", false)] {
        let (ann, bob) = (Home::new(), Home::new());
        let text = text_of(&bob, &text_of(&ann, &ann.log(&["new", game])));
        assert_eq!(text.contains("before the dice are rolled"), is_pending, "{text}");
    }
}

#[test]
fn a_mailbox_with_no_game_to_play_needs_no_terminal() {
    let ann = with_a_sender();
    invite(&ann, "bob", "inbox/bob.eml");
    ann.run(&["play", "inbox", "--send"]).expect(2, &["needs a terminal"]);
    ann.write("down", "");
    ann.run(&["apply", "draughtagons2", "D4-E5", "--send"]).expect(6, &[]);
    std::fs::remove_file(ann.path("down")).unwrap();
    let round = ann.json(&["play", "inbox", "--send"]);
    assert_eq!([&round["sent"][0]["to"], &round["waiting"]], [&json!("bob@example.org"), &json!([])]);
}
