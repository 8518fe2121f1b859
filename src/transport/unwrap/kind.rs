//! Tells what some bytes are from their start. Names and declared types are wrong too often to go by.

use infer::MatcherType;
use serde::de::IgnoredAny;

use super::OPENING_BYTES;

/// How much of the start tells text from binary data.
pub const SAMPLE_BYTES: usize = 8 << 10;
pub const RARE_DOCUMENT: &str = "an archive or a document of a rare kind";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FileKind {
    Utf16,
    /// Its lines end in a bare carriage return.
    OldMacText,
    Mailbox,
    Mail,
    Zip,
    Gzip,
    Json,
    Text,
    /// It may hold text, in a form that pbm does not read. It is named with its article.
    Document(&'static str),
    /// It holds no text.
    Media(&'static str),
    Binary,
}

impl FileKind {
    pub fn of(bytes: &[u8]) -> Self {
        if let Some(kind) = Self::of_binary(&bytes[..bytes.len().min(SAMPLE_BYTES)]) {
            kind
        } else if !bytes.contains(&b'\n') && bytes.contains(&b'\r') {
            Self::OldMacText
        } else if is_mailbox(bytes) {
            Self::Mailbox
        } else if is_mail(without_preamble(bytes)) {
            Self::Mail
        } else if is_json(bytes) {
            Self::Json
        } else {
            Self::Text
        }
    }

    /// The kind that a sample shows, unless it is text.
    pub fn of_binary(sample: &[u8]) -> Option<Self> {
        match sample {
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => return Some(Self::Utf16),
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => return Some(Self::Zip),
            [0x1f, 0x8b, 8, ..] => return Some(Self::Gzip),
            [0x78, 0x9f, 0x3e, 0x22, ..] => {
                return Some(Self::Document("an Outlook attachment (winmail.dat)"));
            }
            [b'!', b'B', b'D', b'N', ..] => return Some(Self::Document("an Outlook mailbox (.pst, .ost)")),
            _ if sample.starts_with(b"bplist00") => {
                return Some(Self::Document("an Apple property list or web archive"));
            }
            _ => {}
        }
        // The sample may end within a character.
        let is_utf8 = std::str::from_utf8(sample).err().is_none_or(|error| error.error_len().is_none());
        // Random bytes have a tenth of these, and text has next to none. UTF-16 without its mark is half zeros.
        let controls = sample.iter().filter(|byte| matches!(byte, 1..=8 | 14..=26 | 28..=31)).count();
        let is_binary = !is_utf8 && controls > 2.max(sample.len() / 32);
        // Some magic numbers are two letters, which a sentence may start with too.
        let may_have_magic =
            is_binary || sample.contains(&0) || sample.starts_with(b"%PDF") || sample.starts_with(b"{\\rtf");
        let known = may_have_magic.then(|| infer::get(sample)).flatten().and_then(Self::of_magic);
        known.or(is_binary.then_some(Self::Binary))
    }

    fn of_magic(magic: infer::Type) -> Option<Self> {
        Some(match (magic.matcher_type(), magic.extension()) {
            (MatcherType::Text, _) => return None,
            (MatcherType::Image, _) => Self::Media("a picture"),
            (MatcherType::Audio, _) => Self::Media("a sound file"),
            (MatcherType::Video, _) => Self::Media("a video"),
            (MatcherType::Font, _) => Self::Media("a font"),
            (_, "pdf") => Self::Document("a PDF document"),
            (_, "rtf") => Self::Document("an RTF document"),
            (_, "doc" | "xls" | "ppt" | "msi") => {
                Self::Document("a Word, Excel or Outlook file (.doc, .xls, .msg)")
            }
            (_, "sqlite") => Self::Document("an SQLite database"),
            (_, "tar") => Self::Document("a tar archive"),
            (_, "7z") => Self::Document("a 7z archive"),
            (_, "rar") => Self::Document("a RAR archive"),
            (_, "bz2") => Self::Document("a bzip2 archive"),
            (_, "xz") => Self::Document("an xz archive"),
            (_, "zst") => Self::Document("a Zstandard archive"),
            (MatcherType::Archive | MatcherType::Book | MatcherType::Doc, _) => Self::Document(RARE_DOCUMENT),
            _ => Self::Binary,
        })
    }
}

/// The first line, with its line break, and the rest.
pub fn split_line(text: &[u8]) -> (&[u8], &[u8]) {
    text.split_at(memchr::memchr(b'\n', text).map_or(text.len(), |end| end + 1))
}

pub fn header_name(line: &[u8]) -> Option<&[u8]> {
    let name = &line[..line.iter().take(80).position(|&byte| byte == b':')?];
    let is_name = name.first().is_some_and(u8::is_ascii_alphabetic)
        && name.iter().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_' | b'.'));
    is_name.then_some(name)
}

fn has_header(text: &[u8], names: &[&str]) -> bool {
    let lines = text[..text.len().min(OPENING_BYTES)].split(|&byte| byte == b'\n');
    let mut headers = lines.take_while(|line| !line.trim_ascii().is_empty()).filter_map(header_name);
    header_name(text).is_some()
        && headers.any(|header| names.iter().any(|name| header.eq_ignore_ascii_case(name.as_bytes())))
}

/// A chat line such as "Ann: your move" looks like a header too, so this asks for one that only mail has.
fn is_mail(text: &[u8]) -> bool {
    // A single line may look like a header, but leaves no body.
    text.contains(&b'\n')
        && has_header(text, &["content-type", "content-transfer-encoding", "message-id", "mime-version"])
}

/// A mail without what programs save above it: empty lines, a count of bytes, or a mailbox's `From` line.
pub fn without_preamble(text: &[u8]) -> &[u8] {
    let mut text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text).trim_ascii_start();
    for _ in 0..2 {
        let (line, rest) = split_line(text);
        let is_count = line.trim_ascii().iter().all(u8::is_ascii_digit);
        let is_separator = line.starts_with(b"From ") || line.starts_with(b">From ");
        if (is_count || is_separator) && line.len() < 200 && header_name(rest).is_some() {
            text = rest;
        }
    }
    text
}

pub fn is_mailbox(text: &[u8]) -> bool {
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text).trim_ascii_start();
    text.starts_with(b"From ") && may_be_mail(split_line(text).1)
}

/// Whether a text can be the mail that something else says it is.
pub fn may_be_mail(text: &[u8]) -> bool {
    is_mail(text) || has_header(text, &["from", "subject", "date"])
}

/// Whether it is JSON, or was meant to be.
fn is_json(text: &[u8]) -> bool {
    match text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text).trim_ascii_start() {
        [b'{' | b'[', rest @ ..] if matches!(rest.trim_ascii_start(), [b'"' | b'{' | b'[', ..]) => true,
        text @ [b'[' | b'"', ..] => serde_json::from_slice::<IgnoredAny>(text).is_ok(),
        _ => false,
    }
}

/// Whether a text has tags or character references anywhere. Chat's `<Ann>` and `</3` are neither.
pub fn is_html(text: &[u8]) -> bool {
    let starts_with = |rest: &[u8], word: &str| {
        rest.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word.as_bytes()))
    };
    memchr::memchr2_iter(b'<', b'&', text).any(|at| match &text[at..] {
        [b'<', b'/', name @ ..] => {
            let length = name
                .iter()
                .take(20)
                .take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b':')
                .count();
            length > 0 && name.get(length) == Some(&b'>')
        }
        [b'<', rest @ ..] => ["br>", "br/", "br /", "wbr", "html", "!doctype html", "p>", "div"]
            .iter()
            .any(|tag| starts_with(rest, tag)),
        [_, b'#', b'0'..=b'9' | b'x' | b'X', ..] => true,
        [_, rest @ ..] => ["plus;", "sol;", "comma;", "shy;"].iter().any(|name| starts_with(rest, name)),
        [] => false,
    })
}
