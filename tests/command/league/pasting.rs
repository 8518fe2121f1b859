//! A league's text survives what a log does, and is never taken for one.

use base64::Engine;
use pbm::transport::{Collection, FindError, find};
use pollster::block_on;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{RngSeed, TestRunner};

use crate::common::home::Home;
use crate::common::person::Person;
use crate::league::club::{Club, line, table};

/// How many texts come out whole, and the class of each problem.
fn read(bytes: &[u8]) -> (usize, Vec<&'static str>) {
    let mut collection = Collection::new(pbm::games::ALL);
    collection.read("a paste", bytes, None).unwrap();
    let collected = collection.finish();
    let import = block_on(Person::new().player.import_leagues(&collected)).unwrap();
    assert!(import.remarks.iter().all(|remark| remark.problem.is_none()));
    (import.remarks.len(), collected.problems.iter().map(|problem| problem.kind()).collect())
}

fn saved(text: &str, how: usize) -> Vec<u8> {
    let mail = |kind, encoding, body: String| {
        format!("From: a@example.org\r\nMIME-Version: 1.0\r\nContent-Type: text/{kind}; charset=utf-8\r\nContent-Transfer-Encoding: {encoding}\r\n\r\n{body}\r\n").into()
    };
    let html = format!("<div>{}</div>", text.replace('>', "&gt;").replace('\n', "<br>\n"));
    match how {
        0 => format!("\u{feff}{text}").into(),
        1 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        2 => quoted_printable::encode(text),
        3 => mail("plain", "base64", base64::engine::general_purpose::STANDARD.encode(text)),
        4 => mail("html", "quoted-printable", quoted_printable::encode_to_str(html)),
        _ => serde_json::json!({"messages": [{"id": 1, "text": text}]}).to_string().into(),
    }
}

#[test]
fn a_league_and_its_ruling_come_out_of_any_mix_of_damage() {
    let club = Club::new();
    let texts = [club.text.clone(), club.rule(&["1", "ann"])];
    let journeys = (
        1..120usize,
        select(vec!["\n", "\r\n", " \r\n", "\n\n", "\u{200b}", "\u{ad}\n"]),
        select(vec!["", "    ", "> ", " > > ", "| "]),
        0..6usize,
    );
    let config =
        ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() };
    let check = |(width, line_break, margin, how)| {
        let piece = |piece: &[u8]| format!("{margin}{}{line_break}", String::from_utf8_lossy(piece));
        let [league, ruling] =
            texts.each_ref().map(|it| it.as_bytes().chunks(width).map(piece).collect::<String>());
        let text = format!("Voilà, fine\n```\n{league}```\nand a bad decade later\n{ruling}face it\n");
        prop_assert_eq!(read(&saved(&text, how)), (2, vec![]));
        Ok(())
    };
    TestRunner::new(config).run(&journeys, check).unwrap();
}

#[test]
fn a_league_is_put_together_from_a_chat_that_split_it() {
    let text = Club::new().text;
    for cut in (12..text.len() - 1).step_by(7) {
        let (head, tail) = text.split_at(cut);
        let chat =
            format!("[10:02] Ann: {head}\n[10:02] Bob: a cafe? fine\n[10:03] Ann: {tail}\n[10:04] Bob: ok");
        assert_eq!(read(chat.as_bytes()), (1, vec![]), "{chat}");
    }
}

#[test]
fn a_link_is_read_through_redirectors_and_beside_its_shortened_label() {
    let club = Club::new();
    let link = line(&club.organiser, &["export", "Spring", "--link", "https://example.org/pbm.html"]);
    assert_eq!(link, format!("https://example.org/pbm.html#{}", club.text));
    let escaped = link.replace('#', "%23").replace(',', "%2C");
    for paste in [
        format!("https://safe.example/?url={escaped}&data=05"),
        format!("<{link}|{}…>", &link[..90]),
        format!("P{}", &club.text[1..]),
    ] {
        assert_eq!(table(&Home::new(), &paste)["text"], club.text);
        assert_eq!(read(paste.as_bytes()), (1, vec![]));
    }
}

#[test]
fn the_mail_of_a_league_and_of_a_ruling_is_read_back() {
    let (club, reader) = (Club::new(), Home::new());
    for command in [&["export", "Spring"][..], &["league", "rule", "Spring", "1", "bob"]] {
        let mail = club.organiser.run(&[command, &["--email", "--to", "club@example.org"]].concat());
        let mail = mail.expect(0, &["Subject: Spring", "club@example.org"]).out;
        reader.feed(&["import", "-"], mail.as_bytes()).expect(0, &["Spring"]);
    }
    assert_eq!(table(&reader, "Spring")["pairings"][0]["result"], "second");
}

#[test]
fn damage_is_refused_with_its_cause_and_prose_is_no_damage() {
    let (text, home) = (Club::new().text, Home::new());
    home.refuses(&["league", "show", &text[..300]], 3, &["cut off"]);
    home.refuses(&["league", "show", &text.replace(",03,", ",04,")], 3, &["changed after signing"]);
    home.refuses(&["league", "show", &text[40..]], 3, &["No league was found"]);
    assert_eq!(read(b"The pbm league 1, round 2, finished."), (0, vec![]));
}

#[test]
fn a_league_is_no_log_and_does_not_disturb_one() {
    let club = Club::new();
    let log = club.open(&club.members[0], "1");
    assert!(!club.text.contains('/') && !club.text.contains(",end"));
    assert_eq!(find(club.text.as_bytes()).unwrap_err(), FindError::League);
    Home::new().refuses(&["show", &club.text], 3, &["pbm league show"]);
    for paste in
        [format!("{}{log}", club.text), format!("{log}{}", club.text), format!("{}{log}", &club.text[..99])]
    {
        let found = find(paste.as_bytes()).unwrap();
        assert!(found.doubt.is_none() && log.starts_with(&found.game.log().to_string()));
    }
}

#[test]
fn a_text_that_a_shell_has_split_at_its_commas_names_the_cause() {
    let club = Club::new();
    let sign_up = line(&club.members[0], &["id", "--name", "Ann"]);
    for (command, text) in [
        (&["league", "show"][..], &club.text),
        (&["import"], &club.rule(&["1", "ann"])),
        (&["contact"], &sign_up),
    ] {
        let spaced = text.replace(',', " ");
        for pieces in [spaced.split(' ').collect(), vec![&spaced[..]]] {
            let run = Home::new().run(&[command, &pieces].concat());
            run.expect(2, &["PowerShell", "double quotes"]);
        }
    }
}
