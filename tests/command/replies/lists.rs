//! Games on a mailing list.

use mailparse::MailHeaderMap;
use pbm::games::ALL;
use serde_json::{Value, json};

use crate::common::cheats::draughtagons;
use crate::common::games::{key, random_logs};
use crate::common::home::Home;
use crate::common::wrapping::{safe_link, url_defense_2, url_defense_3};
use crate::replies::{Mail, label, written};

const LIST: &str = "club@lists.example.org";
const LIST_POST: &str = "List-Post: <mailto:club@lists.example.org?subject=hello>\n";
const PAGE: &str = "https://pbm.example.org/pbm.html";
const MOST_BYTES: usize = 40_000;

/// Bob's second turn, as a list passes it on with these headers.
fn from_the_list(headers: &str) -> String {
    let usual = "Subject: Our game\nMessage-ID: <m1@example.org>";
    format!("{headers}{usual}\n\n{}\n", draughtagons()[2])
}

fn people(state: &Value) -> Value {
    json!([state["from"], state["to"], state["cc"]])
}

#[test]
fn a_reply_to_a_lists_mail_goes_to_the_list_and_is_never_from_it() {
    let (bob, hidden) = ("From: Bob <bob@example.org>\n", format!("From: Bob via Club <{LIST}>\n"));
    let (to_list, reply_to_list) = (format!("To: {LIST}\n"), format!("Reply-To: {LIST}\n"));
    let posted = from_the_list(&format!("{bob}{to_list}"));
    let digest = format!(
        "From: club-request@lists.example.org\n{to_list}{LIST_POST}Subject: Club Digest, Vol 4\nMessage-ID: <d@example.org>\n"
    );
    let [long_rule, short_rule] = [70, 30].map(|hyphens| "-".repeat(hyphens));
    let naming_bob = [
        from_the_list(&format!("{bob}{to_list}{LIST_POST}")),
        from_the_list(&format!("{bob}{to_list}{reply_to_list}")),
        from_the_list(&format!("{bob}{to_list}List-Id: Club <club.lists.example.org>\n")),
        from_the_list(&format!("{bob}To: club@example.org\n{LIST_POST}")),
        from_the_list(&format!("{hidden}{to_list}Reply-To: bob@example.org\n")),
        from_the_list(&format!("{hidden}{to_list}Reply-To: {LIST}, bob@example.org\n{LIST_POST}")),
        format!("{digest}Content-Type: multipart/digest; boundary=d\n\n--d\n\n{posted}\n--d--\n"),
        format!(
            "{digest}\nToday's topics\n\n{long_rule}\n\nMessage: 1\n{posted}\n{short_rule}\n\nEnd of Digest\n"
        ),
    ];
    let hiding_bob = [
        from_the_list(&format!("{hidden}{to_list}")),
        from_the_list(&format!("From: {LIST}\n{to_list}{reply_to_list}{LIST_POST}")),
        from_the_list(&format!(
            "From: Bob via Club <bob=example.org@lists.example.org>\n{to_list}{LIST_POST}"
        )),
    ];
    let wanted = [json!([null, "bob@example.org", [LIST]]), json!([null, LIST, []])];
    for (mails, wanted) in [&naming_bob[..], &hiding_bob].into_iter().zip(wanted) {
        for mail in mails {
            let ann = Home::with_key(1);
            ann.write("in.eml", mail);
            let state = ann.json(&["apply", "in.eml", "H7xF7", "--mailto"]);
            assert_eq!(
                (people(&state), &state["subject"]),
                (wanted.clone(), &json!(format!("Re: Our game {}", label(&draughtagons()[3])))),
                "{mail}"
            );

            for (name, number) in [("ann", 1), ("bob", 2)] {
                let (key, address) = (key(number).public().to_string(), format!("{name}@home.example"));
                ann.run(&["contact", name, &key, "--email", &address]).expect(0, &[]);
            }
            let state = ann.json(&["export", "bob", "--mailto"]);
            assert_eq!(people(&state), json!(["ann@home.example", "bob@home.example", [LIST]]), "{mail}");
        }
    }
}

#[test]
fn a_mail_with_no_sure_sender_has_none_and_says_so() {
    let ann = Home::with_key(1);
    ann.write(
        "in.eml",
        from_the_list(&format!("From: bob@example.org\nTo: carol@example.org\nCc: {LIST}\n{LIST_POST}")),
    );
    let run = ann.run(&["apply", "in.eml", "H7xF7", "--email"]).expect(0, &["has no sender", "--from"]);
    let reply = Mail(run.out.into());
    assert!(reply.parsed().headers.get_first_header("From").is_none());
    assert_eq!(reply.addresses("Cc"), ["carol@example.org", LIST]);
}

#[test]
fn every_games_mail_fits_a_list_with_a_picture_as_wide_as_a_phone() {
    let earlier: String = (0..40).map(|number| format!(" <{number:032}@mail.example.org>\n")).collect();
    for rules in ALL {
        let home = Home::new();
        let log = random_logs(rules, 1, 20).pop().unwrap().to_string();
        home.write("in.eml", written("bob", 1, &format!("References:{earlier}"), &log));
        let mail = Mail::by(&home, &["export", "in.eml", "--link", PAGE]);
        assert!(mail.0.len() <= MOST_BYTES - 3000, "{}: {}", rules.name(), mail.0.len());
        let picture = png::Decoder::new(std::io::Cursor::new(mail.pictures().remove(0))).read_info().unwrap();
        assert!(picture.info().width >= 570, "{}: {}", rules.name(), picture.info().width);
    }
}

/// The mail as a list sends it on: with its sender hidden, its links rewritten and a footer. Its subscribers' gateway
/// has cut off the log below the link too, so that only the link brings the game.
fn passed_on(mail: &Mail, number: usize) -> String {
    assert!(mail.0.len() <= MOST_BYTES, "the list refuses a mail of {} bytes", mail.0.len());
    assert!([mail.addresses("To"), mail.addresses("Cc")].concat() == [LIST] && mail.header("From") != LIST);
    let gateway = [url_defense_2, url_defense_3, safe_link][number % 3];
    let text = mail.text();
    let lines = text.lines().filter(|line| !line.starts_with("pbm1/"));
    let rewritten: Vec<String> =
        lines.map(|line| if line.starts_with(PAGE) { gateway(line) } else { line.to_owned() }).collect();
    let kept = ["Subject", "Message-ID", "In-Reply-To", "References", "Date"]
        .map(|name| format!("{name}: {}\n", mail.header(name)));
    format!(
        "From: A member via Club <{LIST}>\nTo: {LIST}\nReply-To: {LIST}\n{LIST_POST}{}\
         Content-Type: text/plain; charset=utf-8\nContent-Transfer-Encoding: quoted-printable\n\n{}\n____\nThe club's list\n",
        kept.concat(),
        quoted_printable::encode_to_str(rewritten.join("\r\n")),
    )
}

#[test]
fn two_homes_play_through_a_list_and_a_third_has_the_result_from_its_archive() {
    let homes = [Home::with_key(1), Home::with_key(2)];
    for (home, name) in homes.iter().zip(["ann", "bob"]) {
        home.run(&["id", "--page", PAGE]).expect(0, &[]);
        home.run(&["contact", name, &home.key(), "--email", &format!("{name}@example.org")]).expect(0, &[]);
    }
    let mut archive = String::new();
    let mut command = vec!["new", "draughtagons2", "--second", "--seed", "1", "--to", LIST];
    let mut number = 0;
    let end = loop {
        let run = homes[number % 2].run(&[&command[..], &["--email", "--json"]].concat()).expect(0, &[]);
        assert_eq!(run.err, "");
        let state = run.json();
        let mail = passed_on(&Mail(state["email"].as_str().unwrap().into()), number);
        archive += &format!("From club Mon Mar  2 10:00:00 2020\n{mail}\n");
        number += 1;
        homes[number % 2].write("newest.eml", mail);
        command = vec!["apply", "newest.eml", "--bot", "--nodes", "100"];
        if !state["result"].is_null() {
            break state;
        }
    };

    let secretary = Home::new();
    secretary.write("club.mbox", archive);
    let report = secretary.json(&["import", "club.mbox"]);
    assert_eq!([&report["messages"], &report["problems"]], [&json!(number), &json!([])]);
    let stored = secretary.json(&["show", end["id"].as_str().unwrap()]);
    assert_eq!([&stored["result"], &stored["code"]], [&end["result"], &end["code"]]);
}
