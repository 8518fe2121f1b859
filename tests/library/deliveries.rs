//! What mail and chat programs write gives the newest log, alone and in an import, or says what was not read.

#![cfg(feature = "unwrap")]

use std::io::Read;

use crate::common::cheats::{draughtagons, forced, windmills};
use crate::common::games::{Chooser, random_logs};
use crate::common::wrapping::{
    assert_gives, attachment, base64_lines, chat_layouts, collected, gzip, mail, mbox, multipart, noise,
    percent_encoded, pieces, safe_link, text_part, url_defense_2, url_defense_3, zip,
};
use pbm::games::ALL;
use pbm::referee::Match;
use pbm::transport::{FindError, ReceiveError, Warning, link, receive};
use serde_json::json;

const PAGE: &str = "https://example.org/pbm.html";

/// The newest log of a game, and the one before it.
fn pair() -> (Match, String, String) {
    let game = windmills();
    (game[5].clone(), game[5].to_string(), game[4].to_string())
}

fn base64_mail(text: &str) -> String {
    mail(&attachment("text/plain; charset=utf-8", "", text.as_bytes()))
}

/// Asserts that the older log is given with a warning, and that an import reports the same.
#[track_caller]
fn assert_reports(bytes: &[u8], words: &str) {
    let warnings = receive(bytes, None, ALL).unwrap().warnings;
    assert!(
        matches!(&warnings[..], [it @ Warning::Skipped(_)] if it.to_string().contains(words)),
        "{warnings:?}"
    );
    let problems = collected(bytes).problems;
    assert!(problems.len() == 1 && problems[0].to_string().contains(words), "{problems:?}");
}

#[test]
fn a_mailbox_is_split_only_where_a_mail_starts() {
    let (game, newest, older) = pair();
    for prose in ["From here on I win.\n", "\nFrom 10:30 I am out.\n", "\nFrom me to you\nPS: sorry\n"] {
        for above in ["", "\n", "\r\n\r\n", "\u{feff}"] {
            let mails = [mail(&text_part(&older)), mail(&text_part(&format!("{prose}{newest}")))];
            let bytes = format!("{above}{}", mbox(&mails));
            assert_gives(bytes.as_bytes(), &game);
            assert_eq!(collected(bytes.as_bytes()).messages, 2);
        }
    }
}

#[test]
fn a_mail_is_read_whatever_stands_above_or_below_it() {
    let (game, newest, _) = pair();
    for padding in ["", ".", ".."] {
        let saved = base64_mail(&format!("{newest}{padding}"));
        for (above, below) in [
            ("", "\n____\nThe club's list\n"),
            ("", "-- \nSent by the list: see https://example.org/\n"),
            ("", "________________________________________________\n"),
            (">From ann Tue Mar  3 09:00:00 2020\n", ""),
            ("1234      \n", "<?xml version=\"1.0\"?><plist><dict></dict></plist>"),
            ("Here is its source:\n\n", "\nDoes that help?"),
        ] {
            assert_gives(format!("{above}{saved}{below}").as_bytes(), &game);
        }
        assert_gives(saved.lines().map(|line| format!("> {line}\r\n")).collect::<String>().as_bytes(), &game);
    }
}

type Wrapper = fn(&[u8]) -> Vec<u8>;

#[test]
fn any_wrapping_may_lie_within_any_other() {
    let (game, newest, older) = pair();
    let binary_safe: [Wrapper; 6] = [
        |inner| mail(&attachment("application/octet-stream", "a.bin", inner)).into(),
        |inner| mail(&multipart(&[text_part("See this."), attachment("text/plain", "a.txt", inner)])).into(),
        |inner| mbox(&[base64_mail("Lunch?"), mail(&attachment("message/rfc822", "", inner))]).into(),
        |inner| zip(&[("photo.jpg", &noise(1, 900)), ("chat/general", inner)]),
        gzip,
        <[u8]>::to_vec,
    ];
    let marked_up = newest.replace('+', "&#43;").replace('/', "/<wbr>");
    let utf16: Vec<u8> = format!("\u{feff}{newest}").encode_utf16().flat_map(u16::to_be_bytes).collect();
    let texts: [Vec<u8>; 9] = [
        url_defense_2(&safe_link(&url_defense_3(&link(PAGE, &game)))).into(),
        base64_mail(&newest).into(),
        json!({"body": format!("<p>{marked_up}</p>")}).to_string().into(),
        json!([json!({"text": newest.replace(',', ",\n")}).to_string()]).to_string().into(),
        format!("<?xml version=\"1.0\"?>\n<!-- saved --><html><body>{marked_up}</body></html>").into(),
        format!("<p>Your <a href=\"https://example.org/#{}\">move</a></p>", newest.replace('+', "&#x2B;"))
            .into(),
        format!("<html><script>const log = '{newest}';</script></html>").into(),
        format!("https://example.org/?u={}&s=1", percent_encoded(&percent_encoded(&newest))).into(),
        utf16,
    ];
    for text in &texts {
        for inner in binary_safe {
            for outer in binary_safe {
                let wrapped = outer(&inner(text));
                let parts =
                    [text_part(&format!("> {older}")), attachment("application/x-any", "x", &wrapped)];
                assert_gives(&wrapped, &game);
                assert_gives(mail(&multipart(&parts)).as_bytes(), &game);
            }
        }
    }
}

/// Asserts that the newest log is found in each text, beside an older one that is plain to see.
#[track_caller]
fn assert_none_hides_the_newest(texts: &[String]) {
    let (game, _, older) = pair();
    for text in texts {
        assert_gives(format!("{older}\n{text}").as_bytes(), &game);
    }
}

#[test]
fn a_log_is_found_in_any_part_of_a_page() {
    let (_, newest, _) = pair();
    let escaped = newest.replace('/', "&#x2F;");
    let escaped_twice = pieces(&newest, 70).join("&lt;br&gt;").replace('/', "&amp;#47;");
    assert_none_hides_the_newest(&[
        format!("<p>I <3 this: {escaped}</p>"),
        format!("<html><head><body><p>{escaped}</p>"),
        format!("<p>Hello</p><!-- <p>{escaped}</p>"),
        format!("<list><sms body=\"Here:&#10;{escaped}\" read=\"1\"/></list>"),
        format!("<A HREF=https://example.org/?u={}>move</A>", percent_encoded(&newest)),
        format!("<script>const log = \"{}\";</script>", newest.replace('/', "\\/")),
        format!("<item><![CDATA[{newest}]]></item>"),
        format!("<description>&lt;p&gt;{escaped_twice}&lt;/p&gt;</description>"),
    ]);
}

#[test]
fn a_link_comes_through_any_chain_of_gateways_and_any_wrapping() {
    let gateways: [fn(&str) -> String; 4] = [safe_link, url_defense_2, url_defense_3, str::to_owned];
    let mut chooser = Chooser::new(1);
    for chain in 0..gateways.len().pow(3) {
        let logs = random_logs(ALL[chain % ALL.len()], chain as u64, 6);
        let [.., older, game] = &logs[..] else { panic!() };
        let sent = [link(PAGE, game), format!("{PAGE}#{game}")];
        let passed = [chain % 4, chain / 4 % 4, chain / 16].map(|index| gateways[index]);
        let rewritten = passed.iter().fold(sent[chooser.below(2)].clone(), |link, gateway| gateway(&link));
        let lines = pieces(&rewritten, 1 + chooser.below(78));
        for saved in [
            mail(&text_part(&format!("My move: {rewritten}\n\n> {older}"))),
            mail(&text_part(&format!("{}\n\n> {older}", lines.join("\r\n")))),
            format!("> > {}\n{older}", lines.join(" \n> > ")),
            format!("<p><a href=\"{}\">My move</a></p>{older}", rewritten.replace('&', "&amp;")),
            json!({"text": format!("<{rewritten}>"), "earlier": older.to_string()}).to_string(),
        ] {
            assert_gives(saved.as_bytes(), game);
        }
    }
}

#[test]
fn a_rewritten_link_that_is_cut_off_is_damage_and_harms_no_other() {
    let (game, _, older) = pair();
    for rewritten in [url_defense_2(&link(PAGE, &game)), url_defense_3(&link(PAGE, &game))] {
        let cut = &rewritten[..250];
        let error = receive(format!("{cut}\n{older}").as_bytes(), None, ALL).unwrap_err();
        assert!(matches!(error, ReceiveError::Find(FindError::NewestDamaged(_))), "{error}");
        assert_eq!(
            receive(format!("{cut}\n{rewritten}").as_bytes(), None, ALL).unwrap().game.log(),
            game.log()
        );
    }
}

#[test]
fn a_links_label_is_no_damage() {
    let (game, newest, _) = pair();
    for whole in [link(PAGE, &game), format!("{PAGE}#{newest}")] {
        for length in [36, 50, 70, 120, 300] {
            let (start, end) = (&whole[..length], &whole[whole.len() - 50..]);
            for label in [
                format!("{start}[\u{2026}]{end}"),
                format!("{start}\u{2026}{end}"),
                format!("{start}..."),
                start.to_owned(),
            ] {
                let blocks = json!([{"type": "link", "url": whole, "text": label}]);
                for saved in [
                    json!([{"text": format!("Yours: <{whole}|{label}>"), "blocks": blocks}]).to_string(),
                    format!("[{label}]({whole})"),
                    format!("> {label} <{whole}>"),
                    format!("<p><a href=\"{}\"><b>{label}</b></a></p>", safe_link(&whole)),
                ] {
                    assert_gives(saved.as_bytes(), &game);
                }
            }
            assert_gives(format!("> {start}\u{2026}\r\n> <{whole}>").as_bytes(), &game);
            assert_gives(
                format!("<p><a href=\"{start}\">{start}</a>{}</p>", &whole[length..]).as_bytes(),
                &game,
            );
        }
    }
}

#[test]
fn a_newer_link_that_is_cut_off_is_not_taken_for_the_label_of_an_older_one() {
    let (_, newest, older) = pair();
    let (cut, whole) = (format!("{PAGE}#{}\u{2026}", &newest[..40]), format!("{PAGE}#{older}"));
    let mut texts = chat_layouts(&[&whole, &cut]);
    texts.extend([
        format!("{whole}\n{cut}"),
        format!("{cut}\n> <{whole}>"),
        format!(
            "<p><a href=\"https://click.example.org/1\">{cut}</a></p><p><a href=\"{whole}\">{cut}</a></p>"
        ),
    ]);
    for text in texts {
        let warnings = receive(text.as_bytes(), None, ALL).unwrap().warnings;
        assert!(matches!(warnings[..], [Warning::DamagedLog(_)]), "{warnings:?} in {text}");
    }
}

#[test]
fn a_newest_mail_that_only_quotes_a_log_is_reported() {
    let (game, newest, older) = pair();
    let sent_at = |hour: u8, part: &str| mail(&format!("Date: Mon, 2 Mar 2020 {hour}:00:00 +0000\n{part}"));
    let outlook =
        |own: &str| format!("Content-Type: text/html\n\n<p>{own}</p><p>From: Ann</p><p>{older}</p>");
    let replaced = "https://click.example.org/1";
    for part in [
        text_part(&format!("{replaced}\n\n> {older}")),
        format!(
            "Content-Type: text/html\n\n<p>{replaced}</p><blockquote><a href=\"{PAGE}#{older}\">Yours</a></blockquote>"
        ),
        outlook(replaced),
    ] {
        let (before, quoting) = (sent_at(10, &text_part(&older)), sent_at(11, &part));
        for saved in
            [quoting.clone(), mbox(&[before.clone(), quoting.clone()]), mbox(&[quoting.clone(), before])]
        {
            assert_eq!(
                receive(saved.as_bytes(), None, ALL).unwrap().warnings,
                [Warning::OnlyQuoted],
                "{saved}"
            );
            let problems = collected(saved.as_bytes()).problems;
            assert!(matches!(&problems[..], [it] if it.kind() == "only-quoted"), "{problems:?}");
        }
        assert_gives(mbox(&[sent_at(12, &text_part(&newest)), quoting]).as_bytes(), &game);
    }
    assert_gives(mail(&outlook(&format!("<a href=\"{PAGE}#{newest}\">My move</a>"))).as_bytes(), &game);
    assert_gives(
        mail(&text_part(&format!("> {newest}"))).replace("our game", "Fwd: our game").as_bytes(),
        &game,
    );
}

#[test]
fn base64_is_read_where_no_header_announces_it() {
    let (_, newest, _) = pair();
    let utf16: Vec<u8> = format!("\u{feff}{newest}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let source = base64_mail(&format!("<p>{}</p>", newest.replace("pbm", "pbm<wbr>")));
    for lead in ["???>>>", "???>>> ", "???>>>  "] {
        let one_line = base64_lines(format!("{lead}{newest}").as_bytes()).replace('\n', "");
        let for_links = one_line.replace('+', "-").replace('/', "_").replace('=', "");
        assert_none_hides_the_newest(&[
            json!({"body": {"data": for_links}}).to_string(),
            format!("<a href=\"data:text/plain;base64,{one_line}\">move</a>"),
            source.lines().map(|line| format!("| {line}\n")).collect(),
            base64_lines(&utf16),
            format!("{}\r...\n", one_line.trim_end_matches('=')),
        ]);
    }
}

#[test]
fn a_mailbox_may_end_its_lines_in_any_way() {
    let (game, newest, older) = pair();
    for line_end in ["\r", "\r\n", "\r\r\n"] {
        let mails = [mail(&text_part(&older)), base64_mail(&newest)];
        assert_gives(mbox(&mails).replace('\n', line_end).as_bytes(), &game);
    }
}

#[test]
fn an_attachment_is_read_whatever_type_it_claims() {
    let (game, newest, older) = pair();
    for declared in ["image/png", "audio/basic", "application/pdf"] {
        let parts = [text_part(&older), attachment(declared, "move", newest.as_bytes())];
        assert_gives(mail(&multipart(&parts)).as_bytes(), &game);
    }
}

#[test]
fn an_attachment_that_is_left_out_or_written_into_the_text_is_reported() {
    let (_, _, older) = pair();
    for (part, words) in [
        ("Content-Type: text/plain; name=move.txt\nX-Apple-Content-Length: 500\n".to_owned(), "not saved"),
        ("X-Mozilla-External-Attachment-URL: file:///move.txt\n\nDetached.".to_owned(), "not saved"),
        (text_part("begin 644 move.txt\nM<&)M,2]W:6YD;6EL;',O\n`\nend"), "encoding is damaged or unknown"),
        (text_part(&attachment("application/pdf", "move.pdf", &b"%PDF-1.7\n".repeat(9))), "PDF"),
        (attachment("application/pgp-encrypted", "move.gpg", &noise(1, 99)), "encrypted"),
    ] {
        assert_reports(mail(&multipart(&[text_part(&older), part])).as_bytes(), words);
    }
}

#[test]
fn a_word_processors_zip_is_read() {
    let (game, newest, _) = pair();
    let runs: String = pieces(&newest, 50).iter().map(|it| format!("<w:r><w:t>{it}</w:t></w:r>")).collect();
    let document = format!("<?xml version=\"1.0\"?><w:document><w:p>{runs}</w:p></w:document>");
    assert_gives(
        &zip(&[("[Content_Types].xml", b"<Types/>"), ("word/document.xml", document.as_bytes())]),
        &game,
    );
}

#[test]
fn a_log_in_pieces_is_put_together_in_any_layout() {
    let mut chooser = Chooser::new(1);
    for (seed, rules) in (0..).zip(ALL) {
        let logs = random_logs(rules, seed, 12);
        let [.., older, game] = &logs[..] else { panic!() };
        for text in [game.log().to_string(), game.packed()] {
            // A start that is itself cut in two is not one.
            let cuts = [5 + chooser.below(30), 60 + chooser.below(200), text.len() - 1 - chooser.below(12)];
            let halves = cuts.map(|cut| vec![&text[..cut], &text[cut..]]);
            for parts in halves.into_iter().chain([pieces(&text, 150), pieces(&text, 64)]) {
                for layout in chat_layouts(&[&[older.to_string().as_str()], &parts[..]].concat()) {
                    assert_gives(layout.as_bytes(), game);
                }
            }
        }
    }
}

#[test]
fn talk_may_come_between_the_pieces() {
    let (game, newest, older) = pair();
    let [first, second, third] = pieces(&newest, newest.len().div_ceil(3))[..] else { panic!() };
    let messages = [
        &older,
        first,
        "WAIT, there's more",
        "see https://example.org/v/dQw4w9WgXcQ",
        second,
        "OK",
        third,
        "gg",
    ];
    for layout in chat_layouts(&messages) {
        assert_gives(layout.as_bytes(), &game);
    }
    let mails = [format!("Part one:\n{first}{second}\nAnn"), format!("And the rest:\n{third}\nAnn")];
    assert_gives(mbox(&mails.map(|text| mail(&text_part(&text)))).as_bytes(), &game);
}

#[test]
fn an_export_may_list_the_newest_message_first() {
    let (game, newest, older) = pair();
    let mut messages = [&[older.as_str()], &pieces(&newest, newest.len().div_ceil(3))[..]].concat();
    messages.reverse();
    for layout in chat_layouts(&messages) {
        assert_gives(layout.as_bytes(), &game);
    }
}

#[test]
fn a_text_that_an_export_has_cut_into_marked_pieces_is_whole_again() {
    let logs = random_logs(&pbm::games::WINDMILLS, 4, 30);
    let message = |game: &Match| {
        let text = game.to_string();
        let marked = |(index, piece)| match index % 2 {
            0 => json!(piece),
            _ => json!({"type": "bot_command", "text": piece}),
        };
        let pieces: Vec<&str> = text.split_inclusive(['/', '+']).collect();
        let entities: Vec<_> = pieces.iter().map(|piece| json!({"type": "plain", "text": piece})).collect();
        let text: Vec<_> = pieces.into_iter().enumerate().map(marked).collect();
        json!({"from": "Ann", "text": text, "text_entities": entities})
    };
    let export = json!({"messages": logs.iter().map(message).collect::<Vec<_>>()});
    assert_gives(export.to_string().as_bytes(), logs.last().unwrap());
}

#[test]
fn pluses_that_became_spaces_are_put_back() {
    let game = random_logs(&pbm::games::HOMEBASE, 2, 8).pop().unwrap();
    assert!(game.to_string().contains('+'));
    assert_gives(format!("my move {} bye", game.to_string().replace('+', " ")).as_bytes(), &game);
}

#[test]
fn pieces_that_do_not_fit_are_damage_and_never_a_log() {
    let (_, newest, older) = pair();
    let parts = pieces(&newest, 100);
    for layout in chat_layouts(&[&[older.as_str(), parts[0]], &parts[2..]].concat()) {
        let error = receive(layout.as_bytes(), None, ALL).unwrap_err();
        assert!(matches!(error, ReceiveError::Find(FindError::NewestDamaged(_))), "{error} in {layout}");
        assert!(!collected(layout.as_bytes()).problems.is_empty());
    }
}

#[test]
fn a_cut_off_log_does_not_borrow_the_end_of_an_older_one() {
    let (_, newest, older) = pair();
    let shared = older.bytes().zip(newest.bytes()).take_while(|(one, other)| one == other).count();
    let (start, rest) = older.split_at(shared);
    for messages in [[start, rest, start], [start, start, rest], [rest, start, start]] {
        for layout in chat_layouts(&messages) {
            assert!(!receive(layout.as_bytes(), None, ALL).unwrap().warnings.is_empty(), "{layout}");
            assert!(!collected(layout.as_bytes()).problems.is_empty(), "{layout}");
        }
    }
}

#[test]
fn a_binary_attachment_is_not_text() {
    let (game, newest, _) = pair();
    let photo =
        [&noise(1, 2000)[..], b"pbm1/windmills/", &noise(2, 500), b"AbCdEfGhIjKlMnOpQrStUv,end"].concat();
    for declared in ["image/jpeg", "application/octet-stream", "application/pkcs7-signature"] {
        assert_gives(
            mail(&multipart(&[text_part(&newest), attachment(declared, "a", &photo)])).as_bytes(),
            &game,
        );
    }
}

#[test]
fn what_is_not_read_is_named_alone_and_reported_beside_an_older_log() {
    let (_, newest, older) = pair();
    let wrapped = pieces(&newest, 70).join("\\par\n");
    let packed = gzip(newest.as_bytes());
    let broken_json = format!("{{\"a\": \"\\q\", \"b\": {}}}", json!(newest.replace(',', ",\n")));
    let unread: [(Vec<u8>, &str); 9] = [
        ([b"!BDN", &noise(1, 99)[..]].concat(), ".pst"),
        ([b"bplist00", &noise(1, 99)[..]].concat(), "web archive"),
        (format!("{{\\rtf1\\ansi {wrapped}}}").into(), "RTF"),
        (b"%PDF-1.7\n1 0 obj".to_vec(), "PDF"),
        ([b"7z\xbc\xaf\x27\x1c\0\x04", &noise(1, 99)[..]].concat(), "7z"),
        (broken_json.into(), "not valid JSON at line 1"),
        (zip(&[("a.txt", newest.as_bytes())])[..200].to_vec(), "archive that is damaged"),
        (packed[..12].to_vec(), "archive that is damaged"),
        (b"-----BEGIN PGP MESSAGE-----\n\nhQEMA\n".to_vec(), "encrypted"),
    ];
    for (bytes, words) in unread {
        let error = receive(&bytes[..], None, ALL).unwrap_err();
        assert!(error.kind() == "no-log" && error.to_string().contains(words), "{error}");
        let parts = [text_part(&older), attachment("application/octet-stream", "move", &bytes)];
        assert_reports(mail(&multipart(&parts)).as_bytes(), words);
    }
    let picture = [b"\x89PNG\r\n\x1a\n\0\0", &noise(1, 99)[..]].concat();
    assert!(receive(&picture[..], None, ALL).unwrap_err().to_string().contains("a picture"));

    let garbled = base64_lines(&noise(1, 999)).replacen('\n', "\n?", 1);
    for part in ["base64\n\n".to_owned() + &garbled, "x-uuencode\n\nbegin 644 a".to_owned()] {
        let parts = [text_part(&older), format!("Content-Transfer-Encoding: {part}")];
        assert_reports(mail(&multipart(&parts)).as_bytes(), "encoding is damaged or unknown");
    }
}

#[test]
fn nesting_past_the_limit_is_reported_and_the_rest_is_read() {
    let (game, newest, older) = pair();
    let nest = |layers: usize| "Content-Type: message/rfc822\n\n".repeat(layers) + &base64_mail(&newest);
    assert_gives(mail(&nest(10)).as_bytes(), &game);
    let deep = mail(&attachment("message/rfc822", "", nest(10_000).as_bytes()));
    assert_reports(mbox(&[deep, mail(&text_part(&older))]).as_bytes(), "32 layers");
    let onion = (0..40).fold(newest.into_bytes(), |inner, _| gzip(&inner));
    assert_reports(&zip(&[("onion", &onion), ("chat", older.as_bytes())]), "32 layers");
}

#[test]
fn a_mail_past_the_limit_is_reported_and_the_rest_of_its_mailbox_is_read() {
    let (game, newest, older) = pair();
    let head = mbox(&[mail(&text_part(&older)), mail("Content-Type: video/mp4\n\n")]);
    let tail = format!("\n{}", mbox(&[mail(&text_part(&newest))]));
    let source = || head.as_bytes().chain(std::io::repeat(b'A').take(257 << 20)).chain(tail.as_bytes());
    let delivery = receive(source(), None, ALL).unwrap();
    assert_eq!(delivery.game.log(), game.log());
    let [warning] = &delivery.warnings[..] else { panic!("{:?}", delivery.warnings) };
    assert!(warning.kind() == "too-long" && warning.to_string().contains("message 2"), "{warning}");
}

#[test]
fn an_older_packed_log_on_another_branch_is_a_fork() {
    let game = draughtagons();
    let other = Match::verify(&forced(&game[1], "E1-F1", 2)).unwrap();
    let text = format!("{}\n{}", game[4].packed(), other.packed());
    assert_eq!(receive(text.as_bytes(), None, ALL).unwrap_err().kind(), "fork");
    assert_eq!(collected(text.as_bytes()).games[0].len(), 2);
}

#[test]
fn an_amended_turn_in_a_stored_games_file_comes_last() {
    let game = draughtagons();
    let turns = [game[2].to_string(), forced(&game[1], "E1-F1", 2)];
    for (kept, replaced) in [(&turns[0], &turns[1]), (&turns[1], &turns[0])] {
        let file = json!({"answered": game[1].to_string(), "replaced": [replaced], "log": kept}).to_string();
        assert_eq!(&collected(file.as_bytes()).games[0][0].game.to_string(), kept);
    }
}

#[test]
fn only_the_given_games_are_verified() {
    let log = windmills()[2].to_string();
    assert!(receive(log.as_bytes(), None, &[&pbm::games::WINDMILLS]).is_ok());
    assert_eq!(receive(log.as_bytes(), None, &[&pbm::games::HOMEBASE]).unwrap_err().kind(), "newer");
}

#[test]
fn no_report_quotes_a_private_key() {
    let secret = format!("pbm-secret-key-{}-0123456789abcdef", "5a".repeat(32));
    let cut = &windmills()[3].to_string()[..90];
    let files: [Vec<u8>; 4] = [
        format!("Subject: {secret}\nMessage-ID: <{secret}>\n\n{cut}").into(),
        json!({&secret: cut}).to_string().into(),
        zip(&[(&secret, b"%PDF-1.7")]),
        format!("pbm1/{secret}/{secret}/{secret}/{secret},end").into(),
    ];
    for bytes in files {
        let problems = collected(&bytes).problems;
        let told = format!(
            "{} {} {}",
            receive(&bytes[..], None, ALL).unwrap_err(),
            problems[0].place(),
            problems[0]
        );
        assert!(!told.contains("5a5a"), "{told}");
    }
}

#[test]
fn a_newer_log_in_an_attached_mail_needs_no_warning() {
    let (game, newest, older) = pair();
    let sent_at = |hour: u8, part: &str| mail(&format!("Date: Mon, 2 Mar 2020 {hour}:00:00 +0000\n{part}"));
    let attached = attachment("message/rfc822", "", sent_at(10, &text_part(&newest)).as_bytes());
    let quoting = text_part(&format!("Here it is again.\n\n> {older}"));
    assert_gives(sent_at(11, &multipart(&[quoting, attached])).as_bytes(), &game);
}

#[test]
fn a_link_that_ends_at_a_comma_is_joined_with_the_text_after_it() {
    let (game, newest, _) = pair();
    let whole = format!("{PAGE}#{newest}");
    let commas = [whole.find(',').unwrap(), whole.rfind(',').unwrap()];
    for (link, rest) in commas.into_iter().flat_map(|at| [whole.split_at(at), whole.split_at(at + 1)]) {
        let short = format!("{}\u{2026}", &link[..PAGE.len() + 20]);
        for label in [link, &short, "my move"] {
            let html = format!("Content-Type: text/html\n\n<p><a href=\"{link}\">{label}</a>{rest}</p>");
            assert_gives(mail(&html).as_bytes(), &game);
            for text in [
                format!("{label}<{link}>{rest}"),
                format!("{label}\n<{link}>{rest}"),
                format!("{label} <{}>{rest}", safe_link(link)),
                format!("[{label}]({link}){rest}"),
            ] {
                assert_gives(mail(&text_part(&text)).as_bytes(), &game);
            }
        }
    }
}
