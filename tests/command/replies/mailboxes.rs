//! Mail as servers, lists and other mail programs really leave it.

use pbm::games::DRAUGHTAGONS;
use serde_json::{Value, json};

use crate::common::cheats::draughtagons;
use crate::common::games::{invitation, key, scripted};
use crate::common::home::Home;
use crate::replies::{Mail, label, written};

const ANN: &str = "ann@example.org";
const BOB: &str = "bob@example.org";
const CAT: &str = "cat@example.org";
const LIST: &str = "club@lists.example.org";

/// Ann's answer to Bob's second turn, which has come with these headers.
fn reply_to(headers: &str) -> Mail {
    let ann = Home::with_key(1);
    ann.write("in.eml", written("bob", 1, headers, &draughtagons()[2].to_string()));
    Mail::by(&ann, &["apply", "in.eml", "H7xF7"])
}

fn people(mail: &Mail) -> Value {
    json!(["From", "To", "Cc"].map(|name| mail.addresses(name)))
}

#[test]
fn a_reply_is_from_no_address_that_may_be_somebody_elses() {
    let received =
        "Received: from a.example by b.example for <ann@example.org>; Mon, 2 Mar 2020 10:00:00 +0000\n";
    for (headers, from, cc) in [
        (format!("To: {CAT}\nCc: {ANN}\n"), &[][..], &[CAT, ANN][..]),
        (format!("To: {CAT}\nBcc: {ANN}\n"), &[], &[CAT]),
        (format!("Delivered-To: {ANN}\nTo: {CAT}\n"), &[], &[CAT]),
        (format!("{received}To: {CAT}\n"), &[], &[CAT]),
        (format!("Delivered-To: {ANN}\nDelivered-To: {CAT}\nTo: {CAT}\n"), &[], &[CAT]),
        (format!("Delivered-To: {ANN}\nTo: {CAT}\nCc: {ANN}\n"), &[ANN], &[CAT]),
        (format!("{received}To: {CAT}, {ANN}\n"), &[ANN], &[CAT]),
        (format!("To: undisclosed-recipients:;\nCc: {ANN}\n"), &[ANN], &[]),
    ] {
        assert_eq!(people(&reply_to(&headers)), json!([from, [BOB], cc]), "{headers}");
    }
}

#[test]
fn whoever_is_copied_in_on_an_open_invitation_does_not_answer_as_its_addressee() {
    let (bob, ann) = (Home::with_key(2), Home::with_key(1));
    let heading = ["--from", BOB, "--to", CAT, "--cc", ANN];
    ann.write("in.eml", Mail::by(&bob, &[&["new", "draughtagons2", "--second"], &heading[..]].concat()).0);
    assert_eq!(people(&Mail::by(&ann, &["apply", "in.eml", "K8-K7"])), json!([[], [BOB], [CAT, ANN]]));
    ann.run(&["contact", "ann", &key(1).public().to_string(), "--email", ANN]).expect(0, &[]);
    assert_eq!(people(&Mail::by(&ann, &["export", "in.eml"])), json!([[ANN], [BOB], [CAT]]));
}

#[test]
fn a_bounce_gives_nobody_an_address() {
    let game = draughtagons();
    let own = Mail::by(&Home::with_key(1), &["export", &game[3].to_string(), "--from", ANN, "--to", BOB]);
    let own = String::from_utf8(own.0).unwrap();
    let report = "Content-Type: multipart/report; report-type=delivery-status; boundary=r\n";
    for bounce in [
        written(
            "postmaster",
            5,
            report,
            &format!("--r\n\nIt failed.\n--r\nContent-Type: message/rfc822\n\n{own}\n--r--"),
        ),
        written("MAILER-DAEMON", 5, "", &format!("Below is a copy.\n\n{}", game[3])),
        written("relay", 5, &format!("X-Failed-Recipients: {BOB}\n"), &game[3].to_string()),
        written("desk", 5, "Auto-Submitted: auto-replied\n", &game[3].to_string()),
    ] {
        let ann = Home::with_key(1);
        ann.write("bob.eml", written("bob", 1, "", &game[2].to_string()));
        ann.write("bounce.eml", &bounce);
        ann.run(&["apply", "bob.eml", "H7xF7"]).expect(0, &[]);
        ann.run(&["import", "bounce.eml"]).expect(0, &[]);
        for given in ["bounce.eml", &game[0].log().short_id()] {
            assert_eq!(people(&Mail::by(&ann, &["export", given])), json!([[ANN], [BOB], []]), "{bounce}");
        }
    }
}

#[test]
fn every_reply_address_is_kept_in_any_script() {
    let two = format!("Reply-To: {BOB}, \"Bob, at work\" <bob@work.example>\n");
    assert_eq!(people(&reply_to(&two)), json!([[ANN], [BOB, "bob@work.example"], []]));
    let foreign = "Reply-To: bob@Bücher.example, bob@xn--bcher-kva.example\nTo: ann@bücher.example\n";
    let wanted = json!([["ann@xn--bcher-kva.example"], ["bob@xn--bcher-kva.example"], []]);
    assert_eq!(people(&reply_to(foreign)), wanted);

    let (ann, log) = (Home::with_key(1), draughtagons()[3].to_string());
    ann.write("in.eml", written("bob", 1, &two, &draughtagons()[2].to_string()));
    let link = ann.run(&["apply", "in.eml", "H7xF7", "--mailto"]).out;
    assert!(link.starts_with("mailto:bob@example.org,bob@work.example?"), "{link}");
    assert_eq!(
        ann.json(&["export", &log, "--mailto", "--to", "jörg@bücher.example"])["to"],
        "jörg@xn--bcher-kva.example"
    );
    ann.refuses(&["export", &log, "--mailto", "--to", "a@b.example\u{ff0c}c"], 2, &["not a plain address"]);
}

#[test]
fn list_headers_are_read_as_their_standards_say() {
    let (to_list, id) = (format!("To: {LIST}\n"), "List-Id: \"The <club>\" <club.lists.example.org>\n");
    let post = |field: &str| format!("To: club@example.org\nList-Post: {field}\n");
    for (headers, cc) in [
        (post("(see <mailto:no@example.org> (or not)) <MAILTO:club@lists.example.org>"), &[LIST][..]),
        (post("<https://example.org/post> (web),\n <mailto:club@lists.\n example.org>"), &[LIST]),
        (post("<mailto:club%2Bgames%40lists.example.org?subject=a,b>"), &["club+games@lists.example.org"]),
        (post("<mailto:?to=club@lists.example.org>"), &[LIST]),
        (post("<https://example.org/post> <mailto:no@example.org>"), &["club@example.org"]),
        (post("mailto:no@example.org"), &["club@example.org"]),
        (format!("{to_list}{id}List-Post: NO (ask <mailto:no@example.org>)\n"), &[]),
        (
            format!("{to_list}Cc: {CAT}\n{id}List-Post: <mailto:chair@example.org> (moderated)\n"),
            &["chair@example.org", CAT],
        ),
        (format!("To: {CAT}\nCc: club@example.org\nList-Post: <mailto:{LIST}>\n"), &[CAT, LIST]),
        (format!("To: {CAT}\nCc: {LIST}\nList-Id: <club.5a1f.localhost>\n"), &[CAT, LIST]),
    ] {
        assert_eq!(people(&reply_to(&headers)), json!([[], [BOB], cc]), "{headers}");
    }
    let to_me_by_name = format!("Delivered-To: {ANN}\nTo: {ANN}\n{id}");
    assert_eq!(people(&reply_to(&to_me_by_name)), json!([[ANN], [BOB], []]));
}

#[test]
fn an_id_and_a_subject_stay_as_they_are() {
    for (field, id) in [
        ("<=?utf-8?q?m1?=@example.org>", "<=?utf-8?q?m1?=@example.org>"),
        ("=?utf-8?q?=3Cm1=40exam?=\n =?utf-8?q?ple=2Eorg=3E?=", "<m1@example.org>"),
        ("\n <m1@exam\n ple.org> (added by a server)", "<m1@example.org>"),
    ] {
        let raw = String::from_utf8(reply_to(&format!("Message-ID: {field}\n")).0).unwrap();
        assert!(raw.contains(&format!("\nIn-Reply-To: {id}\r\n")), "{raw:.600}");
    }
    let ours = label(&draughtagons()[3]);
    for (field, words) in
        [("2+2=? Or 5", "2+2=? Or 5"), ("=?utf-8?q?=3D=3Futf-8=3Fq=3Fa=3F=3D?=", "=?utf-8?q?a?=")]
    {
        assert_eq!(reply_to(&format!("Subject: {field}\n")).header("Subject"), format!("Re: {words} {ours}"));
    }
}

#[test]
fn pbms_part_of_a_subject_is_brought_up_to_date() {
    let ours = label(&draughtagons()[3]);
    for (theirs, wanted) in [
        ("Re: Rain (pbm game 00000000, turn 2, league A [b]) again", format!("Re: Rain {ours} again")),
        ("Re: Rain (pbm game 0, turn 1) (pbm game 0, tur", format!("Re: Rain {ours}")),
        ("Re: [club] Games by mail (pbm games 0, 1)", format!("Re: [club] Draughtagons by mail {ours}")),
        ("Postal Draughtagons by mail (pbm game 0)", format!("Draughtagons by mail {ours}")),
    ] {
        assert_eq!(reply_to(&format!("Subject: {theirs}\n")).header("Subject"), wanted);
    }
}

#[test]
fn a_game_waits_since_its_mail_was_received() {
    const RECEIVED: u64 = 1_583_143_200;
    let log = scripted(&invitation(&DRAUGHTAGONS, 1), &["G7-F6", "E5xG7"])[2].to_string();
    let trace = "Received: from a.example (a; b)\n by b.example;\n Mon, 2 Mar 2020 11:00:00 +0100 (CET)\n\
                 Received: by a.example; Fri, 1 Jan 2010 10:00:00 +0000\n";
    for date in [
        "Date: Sat, 1 Jan 2000 10:00:00 +0000\n",
        "Date: 1 Feb 2020 10:00 +0000\n",
        "Date: 1 Jan 2090 10:00 +0000\n",
        "Date: soon\n",
        "",
    ] {
        let mail = format!("From: {BOB}\n{date}Message-ID: <m@example.org>\n\n{log}\n");
        for (name, saved) in [
            ("mail/in.eml".to_owned(), format!("{trace}{mail}")),
            ("mail/in.mbox".to_owned(), format!("From {BOB} Mon Mar  2 10:00:00 2020\n{mail}")),
            (format!("mail/new/{RECEIVED}.M1.host"), mail),
        ] {
            let ann = Home::with_key(1);
            ann.write(&name, saved);
            ann.run(&["import", "mail"]).expect(0, &[]);
            let waited = ann.json(&["list"])["games"][0]["waited_seconds"].as_u64().unwrap();
            let now = std::time::UNIX_EPOCH.elapsed().unwrap().as_secs();
            assert!((now - waited).abs_diff(RECEIVED) < 600, "{name} with {date}");
        }
    }
}

#[test]
fn a_subject_names_the_league_of_its_game() {
    let ann = Home::with_key(1);
    for (name, number) in [("ann", 1), ("bob", 2)] {
        ann.run(&["contact", name, &key(number).public().to_string()]).expect(0, &[]);
    }
    let league = ann.json(&[
        "league",
        "new",
        "Cup (A)",
        "--game",
        "draughtagons2",
        "--players",
        "ann,bob",
        "--double",
    ]);
    let own = league["pairings"].as_array().unwrap().iter().position(|it| it["first"] == "ann").unwrap() + 1;
    let id =
        ann.json(&["league", "play", "Cup (A)", &own.to_string()])["id"].as_str().unwrap()[..8].to_owned();
    let subject = Mail::by(&ann, &["apply", &id, "H8-G7"]).header("Subject");
    assert_eq!(subject, format!("Postal Draughtagons by mail (pbm game {id}, turn 1, league Cup [A])"));
}
