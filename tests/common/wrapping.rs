//! Writes text as mail programs, archivers and chat exports do.

use std::io::{Cursor, Write};

use base64::Engine;
use pbm::games::ALL;
use pbm::referee::Match;
use pbm::transport::{Collected, Collection, receive};
use serde_json::{Value, json};

use crate::common::games::Chooser;

pub fn collected(bytes: &[u8]) -> Collected {
    let mut collection = Collection::new(ALL);
    collection.read("file", bytes, None).unwrap();
    collection.finish()
}

/// Asserts that a paste and an import both give this game with its riders, and report nothing.
#[track_caller]
pub fn assert_gives(bytes: &[u8], game: &Match) {
    let shown = String::from_utf8_lossy(bytes);
    let delivery = receive(bytes, None, ALL).unwrap_or_else(|error| panic!("{error}\nin {shown}"));
    assert_eq!((delivery.game.to_string(), delivery.warnings), (game.to_string(), vec![]), "in {shown}");
    let Collected { games, problems, .. } = collected(bytes);
    let logs: Vec<String> = games.iter().flatten().map(|branch| branch.game.to_string()).collect();
    assert_eq!((logs, problems), (vec![game.to_string()], vec![]), "in {shown}");
}

pub fn noise(seed: u64, length: usize) -> Vec<u8> {
    let mut chooser = Chooser::new(seed);
    (0..length).map(|_| chooser.below(256) as u8).collect()
}

/// ASCII text, cut into pieces of this length.
pub fn pieces(text: &str, length: usize) -> Vec<&str> {
    text.as_bytes().chunks(length).map(|piece| std::str::from_utf8(piece).unwrap()).collect()
}

pub fn base64_lines(bytes: &[u8]) -> String {
    pieces(&base64::engine::general_purpose::STANDARD.encode(bytes), 76).join("\n") + "\n"
}

pub fn percent_encoded(text: &str) -> String {
    percent_encoding::utf8_percent_encode(text, percent_encoding::NON_ALPHANUMERIC).to_string()
}

/// A link as Outlook's Safe Links rewrite it.
pub fn safe_link(link: &str) -> String {
    format!("https://safelinks.example.com/?url={}&data=05%7C02&reserved=0", percent_encoded(link))
}

pub fn url_defense_2(link: &str) -> String {
    let spelled = |byte: u8| match byte {
        b'/' => "_".to_owned(),
        _ if byte == b'.' || byte.is_ascii_alphanumeric() => char::from(byte).to_string(),
        _ => format!("-{byte:02X}"),
    };
    format!(
        "https://urldefense.proofpoint.com/v2/url?u={}&d=Dw&c=club&e=",
        link.bytes().map(spelled).collect::<String>()
    )
}

pub fn url_defense_3(link: &str) -> String {
    let is_moved = |byte: &u8| b"#+%*".contains(byte);
    let spelled = |run: &[u8]| match run.len() {
        _ if !is_moved(&run[0]) => String::from_utf8_lossy(run).into_owned(),
        1 => "*".to_owned(),
        length => format!("**{}", char::from(b'A' + length as u8 - 2)),
    };
    let starred: String =
        link.as_bytes().chunk_by(|one, next| is_moved(one) == is_moved(next)).map(spelled).collect();
    let signs = base64::engine::general_purpose::URL_SAFE_NO_PAD
        .encode(link.bytes().filter(is_moved).collect::<Vec<_>>());
    format!("https://urldefense.com/v3/__{starred}__;{signs}!!Club!ticket$")
}

pub fn text_part(text: &str) -> String {
    format!("Content-Type: text/plain; charset=utf-8\n\n{text}\n")
}

pub fn attachment(media_type: &str, name: &str, bytes: &[u8]) -> String {
    let disposition = match name {
        "" => String::new(),
        _ => format!("Content-Disposition: attachment; filename=\"{name}\"\n"),
    };
    format!(
        "Content-Type: {media_type}\n{disposition}Content-Transfer-Encoding: base64\n\n{}",
        base64_lines(bytes)
    )
}

pub fn multipart(parts: &[String]) -> String {
    let boundary = format!("part-{}", parts.concat().len());
    let parts: String = parts.iter().map(|part| format!("--{boundary}\n{part}\n")).collect();
    format!(
        "Content-Type: multipart/mixed;\n boundary=\"{boundary}\"\n\nThis is MIME.\n{parts}--{boundary}--\n"
    )
}

/// A mail whose last headers and body are this part.
pub fn mail(part: &str) -> String {
    format!("From: bob@example.org\nTo: ann@example.org\nSubject: our game\nMIME-Version: 1.0\n{part}")
}

pub fn mbox(mails: &[String]) -> String {
    mails.iter().map(|mail| format!("From bob@example.org Mon Mar  2 10:00:00 2020\n{mail}\n")).collect()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// The same messages, as each of many chat programs saves them.
pub fn chat_layouts(messages: &[&str]) -> Vec<String> {
    let lines = |line: fn(usize, &str) -> String| -> String {
        (10..).zip(messages).map(|(minute, text)| line(minute, text)).collect()
    };
    let records = |record: fn(usize, &str) -> Value| -> Vec<Value> {
        (10..).zip(messages).map(|(minute, text)| record(minute, text)).collect()
    };
    let keyed: serde_json::Map<String, Value> = (10..)
        .zip(messages)
        .map(|(id, text)| (format!("m{id}"), json!({"by": "Ann", "says": text})))
        .collect();
    vec![
        lines(|minute, text| format!("\u{200e}[2/3/20, 9:{minute}:07\u{202f}PM] Zoë McDonald: {text}\r\n")),
        lines(|minute, text| format!("02/03/2020, 21:{minute} - +44 7700 900123: {text}\n")),
        lines(|minute, text| format!("21:{minute} <xX_AnnB_Xx> {text}\n")),
        lines(|_, text| format!("Ann:{text}\n")),
        lines(|minute, text| format!("Ann B \u{2014} Today at 9:{minute} PM\n{text}\n\n")),
        lines(|minute, text| format!("{text}\nAnn, 21:{minute}\n")),
        lines(|minute, text| {
            format!("\"68421{minute}\",\"ann#0042\",\"2020-03-02T21:{minute}:00Z\",\"{text}\",\"\"\n")
        }),
        lines(|minute, text| format!("<div><div>Ann</div><div>{text}</div><span>21:{minute}</span></div>")),
        json!({"messages": records(|minute, text| json!({
            "id": format!("6842100000000000{minute}"),
            "content": text,
            "author": {"name": "Ann", "avatar": "https://example.org/a/Qm9vZ2FCb29nYUJvb2dh.png"},
        }))})
        .to_string(),
        records(|_, text| json!({"text": text, "blocks": [{"elements": [{"type": "text", "text": text}]}]}))
            .iter()
            .map(|record| format!("{record}\n"))
            .collect(),
        Value::Object(keyed).to_string(),
    ]
}
