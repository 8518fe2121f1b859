//! Riders come through whatever their log comes through, and one that does not is dropped aloud.

#![cfg(feature = "unwrap")]

use crate::common::games::invitation;
use crate::common::person::{Answer, Person, table};
use crate::common::wrapping::{
    assert_gives, attachment, chat_layouts, collected, mail, mbox, percent_encoded, pieces, text_part,
    url_defense_2, url_defense_3, zip,
};
use pbm::games::{ALL, DRAUGHTAGONS};
use pbm::log::RiderError;
use pbm::referee::Match;
use pbm::transport::{Delivery, Warning, link, receive};
use serde_json::json;

/// Ann and Bob, and their game after a move each.
fn opened(seed: u64) -> (Person, Person, String) {
    let (ann, bob, mut logs) = table(&invitation(&DRAUGHTAGONS, seed), &["I7-I6", "B5-B6"]);
    (ann, bob, logs.pop().unwrap())
}

fn game_of(answer: Answer) -> Match {
    answer.unwrap().game().clone()
}

fn with_lines(seed: u64) -> Match {
    let (ann, _, log) = opened(seed);
    game_of(ann.play_if(&log, "G7-F6", &["E5xG7,H7xF7", "E1-F1,G9-F9,E2-F2,I6-I5"]))
}

fn with_resignation() -> Match {
    let (_, bob, log) = opened(1);
    game_of(bob.resign(&log))
}

/// The old branch, the request, the consent, and the turn that carries it.
fn takeback() -> [Match; 4] {
    let (ann, bob, log) = opened(1);
    let old = game_of(ann.play(&log, "G7-F6"));
    bob.open(&old.to_string()).unwrap();
    let asked = game_of(ann.take_back(&old.to_string(), "G9-F9"));
    let agreed = game_of(bob.agree(&asked.to_string()));
    let next = game_of(bob.play(&agreed.to_string(), "E1-F1"));
    [old, asked, agreed, next]
}

fn one_of_each_kind() -> [Match; 4] {
    let [_, request, _, next] = takeback();
    [with_lines(1), with_resignation(), request, next]
}

/// Each signed kind, and a name.
fn with_and_without_a_name() -> impl Iterator<Item = Match> {
    let (ann, _, log) = opened(1);
    pollster::block_on(ann.player.set_own_name("Ann")).unwrap();
    one_of_each_kind().into_iter().chain([game_of(ann.play(&log, "G7-F6"))])
}

fn received(text: &str) -> Delivery {
    receive(text.as_bytes(), None, ALL).unwrap_or_else(|error| panic!("{error}\nin {text}"))
}

#[test]
fn riders_survive_what_a_log_survives() {
    for game in with_and_without_a_name() {
        let text = game.to_string();
        assert!(text.ends_with(",fin"));
        let wrapped = (1..40).map(|width| format!("> > {}", pieces(&text, width).join(" \r\n> > ")));
        let spoilt = [
            format!("{text}, and good luck"),
            format!("```\n{}\n```", text.replace('-', "\u{2013}").replace('/', "/\u{200b}")),
            quoted_printable::encode_to_str(format!("Voil\u{e0} {text}")),
            format!("<p>{}</p>", text.replace('+', "&#43;").replace('/', "/<wbr>")),
            json!({"text": text}).to_string().replace('/', "\\/"),
            mail(&attachment("text/plain", "", text.as_bytes())),
            percent_encoded(&link("https://example.org/pbm.html", &game)),
            url_defense_2(&url_defense_3(&link("https://example.org/pbm.html", &game))),
            text.replace('+', " "),
            game.packed() + &game.rider_text(),
        ];
        for saved in wrapped.chain(spoilt) {
            assert_gives(saved.as_bytes(), &game);
        }
        assert_gives(&zip(&[("chat.txt", text.as_bytes())]), &game);
    }
}

#[test]
fn riders_are_put_together_wherever_a_chat_has_cut_them() {
    for game in with_and_without_a_name() {
        let text = game.to_string();
        let riders_start = game.log().to_string().len();
        let cuts = (riders_start - 5..riders_start + 30)
            .chain([(riders_start + 90).min(text.len() - 1)])
            .chain(text.len() - 5..text.len());
        let halves = cuts.map(|cut| vec![&text[..cut], &text[cut..]]);
        for parts in halves.chain([pieces(&text, 150)]) {
            for layout in chat_layouts(&parts) {
                assert_gives(layout.as_bytes(), &game);
            }
        }
    }
}

#[test]
fn a_rider_that_is_cut_off_or_false_is_dropped_with_a_warning() {
    for game in one_of_each_kind() {
        let (text, log) = (game.to_string(), game.log().to_string());
        let first_rider_end = text.find(",fin").unwrap() + 4;
        let cut = (log.len() + 1..first_rider_end).map(|length| text[..length].to_owned());
        let digit = if &text[first_rider_end - 9..][..1] == "0" { "1" } else { "0" };
        let altered =
            [&text[..first_rider_end - 9], digit, &text[first_rider_end - 8..first_rider_end]].concat();
        let moved = with_lines(2).log().to_string() + &game.rider_text();
        for damaged in cut.chain([altered, moved]) {
            for after in ["", "\nSee you on Monday.", "\n\nAnn"] {
                let saved = format!("{damaged}{after}");
                let delivery = received(&saved);
                assert_eq!(delivery.game.rider_text(), "");
                assert!(matches!(delivery.warnings[..], [Warning::Rider(_), ..]), "{saved}");
                assert_eq!(collected(saved.as_bytes()).problems[0].kind(), "rider");
            }
        }
    }
}

#[test]
fn prose_and_a_rider_of_an_unknown_kind_are_passed_over() {
    let (_, _, log) = opened(1);
    let game = Match::verify(&log).unwrap();
    for after in [
        "+1 nice move",
        " + a kiss",
        " See https://example.org/rider/help/start.html",
        "+resign/if you like, fine",
        " + ride home later?",
        "\n+ r u there?",
        "\nBring a horse + rider/saddle, fine?",
        " rider/horse, fine",
        "+rider/clock/3,abcdef,fin",
    ] {
        assert_gives(format!("{game}{after}").as_bytes(), &game);
    }
}

#[test]
fn nothing_in_one_message_crowds_out_a_rider_of_another() {
    let game = with_resignation();
    let (log, resigned) = (game.log().to_string(), game.to_string());
    let unknown = |count: usize| (0..count).map(|n| format!("+rider/x/{n},fin")).collect::<String>();
    let forged: String = (0..100).map(|n| format!("+rider/resign/1,{n:0128},fin")).collect();
    for noise in [unknown(200), unknown(5000), forged, "+rider/x/.".repeat(500)] {
        for noisy in [format!("{log}{noise}"), noise] {
            for texts in [[&noisy, &resigned], [&resigned, &noisy]] {
                let mailbox = mbox(&texts.map(|text| mail(&text_part(text))));
                assert_eq!(received(&mailbox).game.to_string(), resigned);
                assert_eq!(collected(mailbox.as_bytes()).games[0][0].game.to_string(), resigned);
            }
        }
    }
    assert_gives(format!("{log}{}{}", unknown(900), game.rider_text()).as_bytes(), &game);
    let past_the_limit = received(&format!("{log}{}{}", unknown(1100), game.rider_text()));
    assert_eq!(past_the_limit.warnings, [Warning::Rider(RiderError::TooLong)]);
}

#[test]
fn the_lines_of_two_messages_are_each_judged_alone() {
    let promised = |line: &str| {
        let (ann, _, log) = opened(1);
        game_of(ann.play_if(&log, "G7-F6", &[line])).to_string()
    };
    let [one, other] = ["E1-F1,G9-F9", "E1-F1,I6-I5"].map(promised);
    for text in [format!("{one}\n{other}"), format!("{other}\n{one}")] {
        assert_eq!(received(&text).warnings, []);
    }
    let in_one_message = format!("{one}{}", &other[other.find("+rider/").unwrap()..]);
    assert_eq!(received(&in_one_message).warnings, [Warning::Rider(RiderError::False("a conditional move"))]);
}

#[test]
fn a_paste_with_too_many_riders_is_refused_and_an_import_takes_it() {
    let game = with_resignation();
    let copy = |copy: usize| {
        let riders: String = (0..700).map(|n| format!("+rider/x/{copy},{n},fin")).collect();
        format!("{}{riders}\n", game.log())
    };
    let flood = (0..30).map(copy).collect::<String>() + &game.to_string();
    assert_eq!(receive(flood.as_bytes(), None, ALL).unwrap_err().kind(), "too-long");
    assert_eq!(collected(flood.as_bytes()).games[0][0].game.to_string(), game.to_string());
}

#[test]
fn a_copy_without_riders_clears_none_and_each_game_keeps_its_own() {
    for game in one_of_each_kind() {
        let bare = game.log().to_string();
        for text in [format!("{game}\n> {bare}"), format!("{bare}\n> {game}")] {
            assert_gives(text.as_bytes(), &game);
        }
    }
    let mut sent = [with_lines(1), with_lines(2)].map(|game| game.to_string());
    let games = collected(sent.join("\n").as_bytes()).games;
    let mut found: Vec<String> = games.iter().map(|branches| branches[0].game.to_string()).collect();
    sent.sort();
    found.sort();
    assert_eq!(found, sent);
}

#[test]
fn a_consent_is_followed_and_a_request_is_reported_as_one() {
    let [old, request, consent, next] = takeback();
    for text in [format!("{request}\n> {old}"), format!("{old}\n{request}")] {
        let delivery = received(&text);
        assert_eq!(delivery.game.to_string(), old.to_string());
        assert_eq!(delivery.request.unwrap().to_string(), request.to_string());
        assert_eq!(collected(text.as_bytes()).games[0].len(), 2);
    }
    for newest in [consent, next] {
        let mut mails = [&old, &request, &newest].map(|game| mail(&text_part(&game.to_string())));
        assert_gives(mbox(&mails).as_bytes(), &newest);
        mails.reverse();
        assert_gives(mbox(&mails).as_bytes(), &newest);
        assert!(received(&format!("{newest}\n> {request}\n> > {old}")).request.is_none());
    }
    let stripped = format!("{}\n> {old}", request.log());
    assert_eq!(receive(stripped.as_bytes(), None, ALL).unwrap_err().kind(), "fork");
}
