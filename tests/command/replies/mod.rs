//! The mails and links that pbm writes, as another parser reads them.

mod lists;
mod mailboxes;

use crate::common::cheats::{draughtagons, windmills};
use crate::common::games::{Chooser, bots_turn, invitation, key, played, random_logs, scripted};
use crate::common::home::Home;
use crate::common::person::without_choices;
use mailparse::{MailHeaderMap, ParsedMail};
use pbm::games::{ALL, DRAUGHTAGONS};
use pbm::referee::Match;
use pbm::transport::LongMessage;
use percent_encoding::percent_decode_str;
use serde_json::json;

struct Mail(Vec<u8>);

impl Mail {
    /// What a command with `--email` prints.
    #[track_caller]
    fn by(home: &Home, arguments: &[&str]) -> Self {
        Self(home.run(&[arguments, &["--email"]].concat()).expect(0, &[]).out.into())
    }

    fn parsed(&self) -> ParsedMail<'_> {
        mailparse::parse_mail(&self.0).unwrap()
    }

    fn header(&self, name: &str) -> String {
        self.parsed().headers.get_first_value(name).unwrap_or_default()
    }

    fn addresses(&self, name: &str) -> Vec<String> {
        let list = mailparse::addrparse(&self.header(name)).unwrap();
        let address = |it: &mailparse::MailAddr| match it {
            mailparse::MailAddr::Single(single) => single.addr.clone(),
            mailparse::MailAddr::Group(_) => panic!("{it:?}"),
        };
        list.iter().map(address).collect()
    }

    fn text(&self) -> String {
        self.parsed()
            .parts()
            .find(|part| part.ctype.mimetype == "text/plain")
            .unwrap()
            .get_body()
            .unwrap()
            .replace("\r\n", "\n")
    }

    fn pictures(&self) -> Vec<Vec<u8>> {
        self.parsed().subparts[1..].iter().map(|part| part.get_body_raw().unwrap()).collect()
    }
}

/// A mail that a person has written. `headers` come first, and so take the place of the usual ones.
fn written(from: &str, number: usize, headers: &str, body: &str) -> String {
    let usual = [
        "To: ann@example.org".to_owned(),
        "Subject: Club ladder".to_owned(),
        format!("Message-ID: <m{number}@example.org>"),
        "References: <root@example.org>".to_owned(),
        format!("Date: Mon, 2 Mar 2020 10:{number:02}:00 +0000"),
    ];
    let kept = usual.iter().filter(|line| {
        let name = line.split_inclusive(':').next().unwrap();
        !headers.lines().any(|given| given.starts_with(name))
    });
    let usual: String = kept.map(|line| format!("{line}\n")).collect();
    format!("From: {from}@example.org\n{headers}{usual}\n{body}\n")
}

/// What pbm adds to the subject of a mail with this game.
fn label(game: &Match) -> String {
    format!("(pbm game {}, turn {})", game.log().short_id(), game.view(None).state()["turns"])
}

fn field_of(link: &str, name: &str) -> String {
    let mut fields = link.split_once('?').unwrap().1.split('&').map(|field| field.split_once('=').unwrap());
    percent_decode_str(fields.find(|field| field.0 == name).unwrap().1).decode_utf8().unwrap().into_owned()
}

#[test]
fn one_command_answers_a_mail_in_its_thread() {
    let (ann, game) = (Home::with_key(1), windmills());
    ann.write(
        "in.eml",
        written(
            "bob",
            7,
            "Delivered-To: ann@example.org\nCc: club@example.org, Ann <ANN@example.org>\n",
            &game[2].to_string(),
        ),
    );
    let state = ann.json(&["apply", "in.eml", "A6", "--email", "--note", "Voilà!", "--out", "out.eml"]);
    assert_eq!([&state["file"], &state["to"]], ["out.eml", "bob@example.org"]);
    let reply = Mail(std::fs::read(ann.path("out.eml")).unwrap());
    assert_eq!(reply.header("Subject"), format!("Re: Club ladder {}", label(&game[3])));
    assert_eq!(reply.header("In-Reply-To"), "<m7@example.org>");
    let references = mailparse::msgidparse(&reply.header("References")).unwrap();
    assert_eq!(*references, ["root@example.org", "m7@example.org"]);
    assert_eq!(
        ["From", "To", "Cc"].map(|name| reply.addresses(name)),
        [["ann@example.org"], ["bob@example.org"], ["club@example.org"]]
    );
    assert!(mailparse::dateparse(&reply.header("Date")).is_ok());
    let (text, log) = (reply.text(), state["log"].as_str().unwrap());
    assert!(text.starts_with("Voilà!\n\n3. sun A6") && text.contains("[S]") && text.contains(log), "{text}");
    assert!(matches!(&reply.pictures()[..], [picture] if picture.starts_with(b"\x89PNG")));
    let read = Home::new().feed(&["export", "-"], &reply.0);
    assert_eq!((read.err.clone(), read.log()), (String::new(), log.to_owned()));

    let again = Mail::by(&ann, &["export", state["id"].as_str().unwrap()]);
    for name in ["To", "Cc", "Subject", "In-Reply-To"] {
        assert_eq!(again.header(name), reply.header(name));
    }
    assert_ne!(again.header("Message-ID"), reply.header("Message-ID"));
}

#[test]
fn an_invitation_explains_itself_and_every_mail_has_the_stored_link() {
    let ann = Home::with_key(1);
    let bare = ann.run(&["new", "draughtagons2", "--second", "--email"]).expect(0, &["pbm id --page"]);
    let text = Mail(bare.out.into()).text();
    assert!(
        text.starts_with("I invite you to play Postal Draughtagons, as white.") && text.contains("ask me"),
        "{text}"
    );

    ann.refuses(&["id", "--page", "pbm.example.org"], 2, &["scheme"]);
    let set = ann.json(&["id", "--name", "Ann", "--page", "https://pbm.example.org?fbclid=a"]);
    assert_eq!(set["page"], "https://pbm.example.org/");
    let game = draughtagons();
    let text = Mail::by(&ann, &["apply", &game[0].to_string(), "G7-F6"]).text();
    let opening = text.split_once("https://pbm.example.org/#pbm1/").unwrap().0;
    for words in
        ["Ann invites you", "as black", DRAUGHTAGONS.summary(), "board games by message", "To answer, open"]
    {
        assert!(opening.contains(words), "no {words:?} in {text}");
    }
    assert_eq!(Home::new().json(&["verify", &text])["turns"], 1);

    let reply = ["apply", &game[2].to_string(), "H7xF7"];
    let text = Mail::by(&ann, &reply).text();
    assert!(text.contains("https://pbm.example.org/#pbm1/") && !text.contains("invite"), "{text}");
    assert!(ann.run(&reply).out.starts_with("pbm1/"));
    assert!(ann.json(&["id", "--page", ""])["page"].is_null());
    assert!(!Mail::by(&ann, &reply).text().contains("https:"));
}

#[test]
fn no_encoded_word_of_a_subject_is_too_long() {
    let (home, log) = (Home::new(), draughtagons()[2].to_string());
    let subjects = [
        format!("{}\u{1f3b2}{}", "a".repeat(45), "b\u{2014} ".repeat(40).trim_end()),
        "\u{30b2}\u{30fc}\u{30e0}".repeat(30),
        "plain words ".repeat(20).trim_end().to_owned(),
    ];
    for subject in subjects {
        home.write("in.eml", written("bob", 1, &format!("Subject: {subject}\n"), &log));
        let mail = Mail::by(&home, &["export", "in.eml"]);
        assert_eq!(mail.header("Subject"), format!("Re: {subject} {}", label(&draughtagons()[2])));
        let raw = String::from_utf8_lossy(&mail.0);
        assert!(raw.lines().filter(|line| line.contains("=?")).all(|line| line.len() <= 76), "{raw}");
    }
}

#[test]
fn a_reply_goes_to_the_opponent_and_not_to_whoever_quoted_the_log_last() {
    let log = draughtagons()[2].to_string();
    let bobs = written("bob", 1, "Delivered-To: ann@example.org\nCc: carol@example.org\n", &log);
    let repeats = [
        written("carol", 2, "", &format!("Nice!\n> {log}")),
        written("carol", 2, "To: ann@example.org, bob@example.org\n", &format!("Look: {log}")),
        written("carol", 2, "Subject: Fwd: Club ladder\n", &log),
    ];
    for carols in &repeats {
        for order in [["bob.eml", "carol.eml"], ["carol.eml", "bob.eml"]] {
            for command in ["import", "show"] {
                let ann = Home::with_key(1);
                ann.write("bob.eml", &bobs);
                ann.write("carol.eml", carols);
                order.iter().for_each(|file| drop(ann.run(&[command, file]).expect(0, &[])));
                let state = ann.json(&["apply", "carol.eml", "H7xF7", "--mailto"]);
                assert_eq!(
                    [&state["to"], &state["cc"]],
                    [&json!("bob@example.org"), &json!(["carol@example.org"])]
                );
            }
        }
    }
    let ann = Home::with_key(1);
    ann.write("carol.eml", &repeats[0]);
    let run = ann.run(&["apply", "carol.eml", "H7xF7", "--mailto"]).expect(0, &["no recipient"]);
    assert!(run.out.starts_with("mailto:?"), "{run:?}");
}

#[test]
fn a_named_address_comes_first_and_then_a_contacts() {
    let (ann, log) = (Home::with_key(1), draughtagons()[2].to_string());
    ann.write("in.eml", written("bob", 1, "", &log));
    let bobs_key = key(2).public().to_string();
    ann.run(&["contact", "bob", &bobs_key, "--email", "bob@home.example"]).expect(0, &[]);
    let state = ann.json(&["apply", "in.eml", "H7xF7", "--mailto"]);
    assert_eq!([&state["to"], &state["cc"]], [&json!("bob@home.example"), &json!([])]);
    let named = ["--to", "b@work.example", "--from", "a@work.example", "--cc", "c@work.example"];
    let mail = Mail::by(&ann, &[&["export", "bob"], &named[..]].concat());
    assert_eq!(
        ["From", "To", "Cc"].map(|name| mail.addresses(name)),
        [["a@work.example"], ["b@work.example"], ["c@work.example"]]
    );
}

#[test]
fn sending_a_game_that_waits_for_the_sender_warns() {
    let (ann, log) = (Home::with_key(1), draughtagons()[2].to_string());
    for flags in [&[][..], &["--email"], &["--mailto"]] {
        ann.run(&[&["export", &log], flags].concat()).expect(0, &["warning:", "nothing to answer"]);
    }
    ann.run(&["new", "draughtagons2", "--mailto"]).expect(0, &["nothing to answer"]);
    let answer = ann.log(&["apply", &log, "H7xF7"]);
    assert_eq!(ann.run(&["export", &answer, "--mailto", "--to", "bob@example.org", "--json"]).err, "");
}

#[test]
fn exporting_a_game_tells_how_to_get_ones_own_request_again() {
    let (ann, game) = (Home::with_key(1), draughtagons());
    let id = game[0].log().short_id();
    let regretted = ann.log(&["apply", &game[2].to_string(), "H7-G6"]);
    let request = ann.run(&["takeback", &id, "H7xF7"]).expect(0, &[]).out;
    let run = ann.run(&["export", &id]);
    let advised: Vec<&str> = run.err.rsplit_once(": pbm ").unwrap().1.split_whitespace().collect();
    assert_eq!(advised, ["takeback", &id, "H7xF7"]);
    assert!(run.out.starts_with(&format!("{regretted}+rider/play/0,3,stays,")), "{}", run.out);
    assert_eq!(ann.run(&advised).out, request);
    assert_eq!(ann.run(&["export", &request]).err, "");
}

#[test]
fn exporting_a_reply_adds_the_answer_that_was_promised_to_it() {
    let (ann, game) = (Home::with_key(1), draughtagons());
    ann.run(&["apply", &game[2].to_string(), "H7xF7", "--if", "D4-E5,G9-F9"]).expect(0, &[]);
    let reply = game[3].play(&key(2), "D4-E5", [2; 16]).unwrap().to_string();
    let sent = ann.run(&["export", &reply]).expect(0, &["your answer G9-F9 is played too"]).out;
    assert_eq!(Match::verify(&without_choices(&sent)).unwrap().log().entries()[3..], ["D4-E5", "G9-F9"]);
    assert_eq!(ann.run(&["export", &reply]).out, sent);
    assert!(Mail::by(&ann, &["export", &reply]).text().contains(sent.trim_end()));
}

#[test]
fn riders_come_through_a_mail_and_an_import() {
    let (ann, game) = (Home::with_key(1), draughtagons());
    let id = game[0].log().short_id();
    let with_line = Mail::by(&ann, &["apply", &game[2].to_string(), "H7xF7", "--if", "D4-E5,G9-F9"]);
    let line_text = ann.run(&["export", &id]).out;
    let resignation = Mail::by(&ann, &["resign", &id]);
    let resignation_text = ann.run(&["export", &id]).out;
    for (mail, text) in [(with_line, line_text), (resignation, resignation_text)] {
        assert!(text.ends_with(",fin\n"), "{text}");
        let bob = Home::with_key(2);
        bob.write("in.eml", &mail.0);
        bob.write("plain.txt", game[3].to_string());
        ["in.eml", "plain.txt"].iter().for_each(|file| drop(bob.run(&["import", file]).expect(0, &[])));
        assert_eq!(bob.run(&["export", &id]).out.trim_end(), without_choices(&text));
    }
}

#[test]
fn a_mail_holds_no_roll_that_only_its_sender_can_see() {
    let log = windmills()[2].to_string();
    let [players, strangers] =
        [Home::with_key(1), Home::new()].map(|home| Mail::by(&home, &["export", &log]));
    assert_eq!(players.text(), strangers.text());
    assert!(players.pictures() == strangers.pictures());
}

#[test]
fn a_note_stays_text() {
    let (ann, log) = (Home::with_key(1), draughtagons()[1].to_string());
    for note in [
        "a\r\nBcc: eve@example.org\r\n\r\n\x1b[2J",
        "one\n.\nFrom here on\n--\n",
        "-- Original Message --\nFrom: me",
        "Content-Type: image/png\nContent-Transfer-Encoding: base64",
        "<html><!-- </b>",
        "{\"a\\q",
        "%PDF, or {\\rtf",
        "&bcc=eve@example.org#100%",
        &"é".repeat(3000),
        &format!("{}.\n{}", "a".repeat(76), "b".repeat(1200)),
    ] {
        let mail = Mail::by(&ann, &["export", &log, "--note", note, "--from", "ann@example.org"]);
        let raw = String::from_utf8_lossy(&mail.0);
        assert!(raw.lines().all(|line| line != "." && line.len() < 999 && !line.contains('\x1b')), "{raw}");
        assert_eq!(mail.header("Bcc"), "");
        let state = Home::with_key(2).feed(&["apply", "-", "E5xG7", "--mailto", "--json"], &mail.0);
        assert_eq!((state.err.as_str(), &state.json()["to"]), ("", &json!("ann@example.org")), "{note}");

        let link = ann.run(&["export", &log, "--note", note, "--mailto"]).expect(0, &[]).out;
        assert_eq!(link.matches(['?', '&', '#', ' ', '\n']).collect::<String>(), "?&\n");
    }
}

#[test]
fn a_mail_that_cannot_be_written_signs_nothing() {
    let (ann, log) = (Home::with_key(1), draughtagons()[2].to_string());
    ann.write("in.eml", written("bob", 1, "", &log));
    let secret = ann.run(&["id", "--export"]).out;
    for (flags, status, words) in [
        (["--to", "bob@example.org, eve@example.org"], 2, "not a plain address"),
        (["--cc", "all:;"], 2, "not a plain address"),
        (["--note", &secret], 2, "private key"),
        (["--out", "in.eml"], 6, "just read it"),
        (["--out", "store/key"], 6, "inside the folder where"),
        (["--out", "missing/out.eml"], 6, "does not exist"),
    ] {
        ann.refuses(&[&["apply", "in.eml", "H7xF7", "--email"], &flags[..]].concat(), status, &[words]);
    }
    ann.refuses(&["apply", "in.eml", "H7xF7", "--note", "hello"], 2, &["--email"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_mail_that_fails_after_the_signing_says_how_to_get_it() {
    let (ann, game) = (Home::with_key(1), draughtagons());
    let advice = format!("pbm export {} --email", game[2].log().short_id());
    ann.run(&["apply", &game[2].to_string(), "H7xF7", "--email", "--out", "/dev/full"]).expect(6, &[&advice]);
    assert_eq!(ann.json(&["export", &game[2].log().short_id()])["turns"], 3);
}

#[test]
fn a_mailto_link_holds_the_whole_reply() {
    let (ann, log) = (Home::with_key(1), draughtagons()[2].to_string());
    ann.write(
        "in.eml",
        written("bob+games", 7, "Delivered-To: ann@example.org\nCc: club@example.org\n", &log),
    );
    let link =
        ann.run(&["apply", "in.eml", "H7xF7", "--mailto", "--note", "1 + 1 & so on"]).expect(0, &[]).out;
    assert!(link.starts_with("mailto:bob%2Bgames@example.org?") && link.lines().count() == 1, "{link}");
    assert_eq!(
        ["subject", "cc", "In-Reply-To"].map(|name| field_of(&link, name)),
        [&format!("Re: Club ladder {}", label(&draughtagons()[3])), "club@example.org", "<m7@example.org>"]
    );
    let body = field_of(&link, "body");
    assert!(body.starts_with("1 + 1 & so on\r\n\r\n3. white H7xF7"), "{body}");
    for pasted in [&link, &body] {
        assert_eq!(Home::new().json(&["verify", pasted])["turns"], 3);
    }
    let long = random_logs(&DRAUGHTAGONS, 1, 220).pop().unwrap().to_string();
    assert!(long.len() > 1600 && !long.contains("packed"));
    assert!(ann.run(&["export", &long, "--mailto"]).out.len() < 2000);
}

#[test]
fn several_games_with_one_opponent_go_in_one_mail() {
    let (ann, bob) = (Home::with_key(1), Home::with_key(2));
    let logs = [draughtagons()[3].to_string(), windmills()[3].to_string()];
    let mail = Mail::by(&ann, &["export", &logs[0], &logs[1], "--from", "ann@example.org"]);
    assert_eq!(mail.pictures().len(), 2);
    assert!(mail.text().contains("pbm import"));
    bob.write("in.eml", &mail.0);
    let report = bob.json(&["import", "in.eml"]);
    assert_eq!((report["games"].as_array().unwrap().len(), &report["problems"]), (2, &json!([])));
    let state = bob.json(&["apply", "draughtagons", "D4-E5", "--mailto"]);
    assert_eq!(state["to"], "ann@example.org");

    let opened = &scripted(&invitation(&DRAUGHTAGONS, 2), &["G7-F6"])[1];
    let with_carol = opened.play(&key(3), "E5xG7", [3; 16]).unwrap().to_string();
    ann.run(&["export", &logs[0], &with_carol, "--email"]).expect(2, &["different opponents"]);
    ann.run(&["export", &logs[0], &logs[0], "--email"]).expect(2, &["given twice"]);
    ann.run(&["export", &logs[0], &logs[1]]).expect(2, &["--email"]);
}

#[test]
fn a_link_to_the_page_is_read_like_any_paste() {
    let (ann, game) = (Home::with_key(1), draughtagons());
    let page = "https://example.org/our games/pbm.html#old";
    let link = ann.run(&["apply", &game[2].to_string(), "H7xF7", "--if", "D4-E5,G9-F9", "--link", page]).out;
    let state = ann.json(&["export", &link, "--link", page]);
    let address = "https://example.org/our%20games/pbm.html";
    let expected = format!("{address}#{}", ann.run(&["export", &link, "--packed"]).out.trim_end());
    assert!(expected.contains("/packed:3/") && expected.ends_with(",fin"));
    assert_eq!([link.trim_end(), state["link"].as_str().unwrap()], [&expected; 2]);
    let readable = ann.run(&["export", &link, "--readable", "--link", page]).out;
    assert_eq!(readable.trim_end(), format!("{address}#{}", state["text"].as_str().unwrap()));
    let mail = Mail::by(&ann, &["export", &link, "--link", page]);
    assert!(mail.text().contains(&format!("\n{expected}\n")));
    assert_eq!(Home::new().feed(&["export", "-"], &mail.0).err, "");
}

#[test]
fn a_links_address_is_one_that_any_phone_follows() {
    let (ann, log) = (Home::with_key(1), draughtagons()[2].to_string());
    for (typed, sent) in [
        ("https://pbm.example.org", "https://pbm.example.org/"),
        (" http://localhost:8000#old", "http://localhost:8000/"),
        ("https://pbm.example.org?fbclid=a/b", "https://pbm.example.org/"),
        ("https://example.org/pbm.html?utm_source=x&gclid=y&igsh=z", "https://example.org/pbm.html"),
        ("https://example.org/get?file=pbm.html&fbclid=a", "https://example.org/get?file=pbm.html"),
        ("file:///games/pbm.html", "file:///games/pbm.html"),
    ] {
        assert_eq!(ann.run(&["export", &log, "--link", typed]).out.split_once('#').unwrap().0, sent);
    }
    for typed in
        ["pbm.example.org", "localhost:8000/pbm.html", "//example.org", "https://", "a.org/?to=b://c", ""]
    {
        ann.refuses(&["apply", &log, "H7xF7", "--link", typed], 2, &["scheme"]);
    }
}

#[test]
fn the_links_of_a_postal_game_are_short_and_a_long_one_has_a_warning() {
    let page = "https://pbm.example.org/pbm.html";
    for rules in ALL.iter().filter(|rules| rules.name().ends_with('2')) {
        for game in played(&invitation(rules, 1), usize::MAX, bots_turn) {
            let link = pbm::transport::link(page, &game);
            assert!(link.len() <= 512 && LongMessage::of(&link).is_none(), "{link}");
        }
    }
    let long = random_logs(&DRAUGHTAGONS, 1, 220).pop().unwrap().to_string();
    Home::new().run(&["export", &long, "--link", page]).expect(0, &["warning:", "512"]);
    assert_eq!(Home::new().run(&["export", &long]).err, "");
}

#[test]
fn a_resignation_carries_no_conditional_moves() {
    let (ann, game) = (Home::with_key(1), draughtagons());
    let with_line = ann.run(&["apply", &game[2].to_string(), "H7xF7", "--if", "D4-E5,G9-F9"]).out;
    let resignation = ann.run(&["resign", &with_line]).expect(0, &["+rider/resign/"]).out;
    assert!(with_line.contains("+rider/if/") && !resignation.contains("+rider/if/"), "{resignation}");
    let read = Home::with_key(2).run(&["export", &format!("{resignation}> {with_line}")]);
    assert_eq!(read.out.trim_end(), without_choices(&resignation));
}

/// Two players who pass nothing but files, and the club's mailbox, which gets a copy of each.
struct Club {
    homes: [Home; 2],
    mailbox: Vec<u8>,
    /// The game in the newest mail, which both homes have as `newest.eml`.
    game: Option<Match>,
}

const ADDRESSES: [&str; 2] = ["ann@example.org", "bob@example.org"];

impl Club {
    #[track_caller]
    fn send(&mut self, sender: usize, arguments: &[&str]) -> Mail {
        let mail = Mail::by(&self.homes[sender], arguments);
        assert_eq!(
            ["From", "To", "Cc"].map(|name| mail.addresses(name)),
            [[ADDRESSES[sender]], [ADDRESSES[1 - sender]], ["club@example.org"]],
            "{arguments:?}"
        );
        self.homes[sender].write("newest.eml", &mail.0);
        let delivered = format!("Delivered-To: {}\r\n", ADDRESSES[1 - sender]);
        self.homes[1 - sender].write("newest.eml", [delivered.as_bytes(), &mail.0].concat());
        self.mailbox.extend([b"From club Mon Mar  2 10:00:00 2020\n", &mail.0[..], b"\n"].concat());
        self.game = Some(pbm::transport::receive(&mail.0[..], None, ALL).unwrap().game);
        mail
    }

    fn game(&self) -> &Match {
        self.game.as_ref().unwrap()
    }

    /// A legal line of this many turns from the newest position.
    fn line(&self, seed: u64, turns: usize) -> Vec<String> {
        let mut position = self.game().view(None).position().clone();
        let mut chooser = Chooser::new(seed);
        let next = |_| {
            let turn = chooser.turn(&position);
            position.play(&turn).unwrap();
            turn
        };
        (0..turns).map(next).collect()
    }

    /// `first` is the player who has the first side.
    fn play_to_the_end(&mut self, first: usize) {
        while let Some((_, side)) = self.game().view(None).awaits() {
            self.send((first + side.index()) % 2, &["apply", "newest.eml", "--bot", "--nodes", "300"]);
        }
    }
}

#[test]
fn two_homes_play_through_mail_alone_and_a_third_prints_the_standings() {
    let [ann, bob] = [0, 1];
    let mut club = Club { homes: [Home::with_key(1), Home::with_key(2)], mailbox: Vec::new(), game: None };
    let heading = ["--from", ADDRESSES[ann], "--to", ADDRESSES[bob], "--cc", "club@example.org"];
    let first =
        club.send(ann, &[&["new", "draughtagons2", "--second", "--seed", "1"], &heading[..]].concat());
    for mover in [bob, ann] {
        club.send(mover, &["apply", "newest.eml", &club.line(1, 1)[0]]);
    }

    let line = club.line(2, 3);
    let promise = club.send(bob, &["apply", "newest.eml", &line[0], "--if", &line[1..].join(",")]);
    assert!(promise.text().contains(&format!("if {} then {}", line[1], line[2])));
    club.send(ann, &["apply", "newest.eml", &line[1]]);
    assert_eq!(club.game().log().entries()[2..], line);

    let regretted = club.line(3, 1).remove(0);
    let better = (4..99).map(|seed| club.line(seed, 1).remove(0)).find(|turn| *turn != regretted).unwrap();
    club.send(ann, &["apply", "newest.eml", &regretted]);
    let request = club.send(ann, &["takeback", "newest.eml", &better]);
    assert!(request.text().contains("May I take back turn 6"), "{}", request.text());
    let consent = club.send(bob, &["takeback", "newest.eml", "--agree"]);
    assert_eq!(consent.header("In-Reply-To"), request.header("Message-ID"));
    assert_eq!(consent.header("Subject"), first.header("Subject").replace(')', ", turn 6)"));
    club.play_to_the_end(bob);
    assert_eq!(club.game().log().entries()[5], better);
    let result = club.game().view(None).state()["result"].clone();

    let rematch = club.send(bob, &["rematch", "newest.eml"]);
    assert!(rematch.header("Subject").contains(&club.game().log().short_id()));
    for mover in [ann, bob] {
        club.send(mover, &["apply", "newest.eml", &club.line(1, 1)[0]]);
    }
    assert!(club.send(bob, &["resign", "newest.eml"]).text().starts_with("White wins"));

    let secretary = Home::new();
    secretary.write("club.mbox", &club.mailbox);
    assert_eq!(secretary.json(&["import", "club.mbox"])["problems"], json!([]));
    secretary.run(&["contact", "Ann", &club.homes[ann].key()]).expect(0, &[]);
    let players = secretary.json(&["standings"])["players"].clone();
    let tally = |home: &Home| {
        let row = players.as_array().unwrap().iter().find(|row| row["key"] == home.key()).unwrap();
        ["played", "won", "drawn", "lost"].map(|column| row[column].as_u64().unwrap())
    };
    let [won, drawn, lost] = ["black", "draw", "white"].map(|outcome| u64::from(result == outcome));
    assert_eq!(club.homes.each_ref().map(tally), [[2, won + 1, drawn, lost], [2, lost, drawn, won + 1]]);
    secretary.run(&["standings"]).expect(0, &["Ann"]);
}
