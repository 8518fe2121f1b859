//! Splits what people save (mail, mailboxes, chat exports, plain text) into messages of decoded text.

use std::cell::Cell;
use std::fmt;
use std::io::{self, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use mail_parser::decoders::html::html_to_text;
use mail_parser::mailbox::mbox::MessageIterator;
use mail_parser::{Address, HeaderValue, MessageParser, PartType};
use serde::de::{DeserializeSeed, MapAccess, SeqAccess, Visitor};

use super::reply::Thread;
use super::{MAX_PASTE_BYTES, holds_part_of_a_log};
use crate::notation::excerpt;

/// Stands between two texts, so that no log runs from one into the next.
pub const BREAK: &[u8] = b"\n.\n";
/// How much of the start shows what kind of file it is.
const OPENING_BYTES: u64 = 64 << 10;

pub struct Message<'a> {
    /// Where it is in its file, in words that are safe to print. Empty for plain text.
    pub place: String,
    pub text: &'a [u8],
    pub thread: Option<Thread>,
}

/// The text of a file, whether it was saved as UTF-16 or in something that keeps ASCII as it is.
pub fn decoded(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

/// Calls `visit` with each message. A message past the limit is an error of the kind `FileTooLarge`.
pub fn each_message(
    bytes: impl Read,
    known_length: Option<u64>,
    visit: &mut dyn FnMut(Message),
) -> io::Result<()> {
    let since_last_message = Cell::new(0);
    let mut source = Limited { inner: decoded(bytes), count: &since_last_message };
    let mut text = Vec::new();
    source.by_ref().take(OPENING_BYTES).read_to_end(&mut text)?;
    if is_mailbox(&text) {
        for (number, message) in
            (1..).zip(MessageIterator::new(BufReader::new(text.as_slice().chain(source))))
        {
            since_last_message.set(0);
            visit_mail(message?.contents(), &format!("message {number}"), visit);
        }
        return Ok(());
    }
    if known_length.is_some_and(|length| length > MAX_PASTE_BYTES as u64) {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    source.read_to_end(&mut text)?;
    let start = text.trim_ascii_start();
    if is_mail(start) {
        visit_mail(start, "the message", visit);
    } else if let Some(strings) = json_strings(start) {
        strings
            .into_iter()
            .for_each(|(place, text)| visit(Message { place, text: text.as_bytes(), thread: None }));
    } else if let Some(page) = is_html(start).then(|| html_to_text(&String::from_utf8_lossy(start))) {
        visit(Message { place: String::new(), text: page.as_bytes(), thread: None });
    } else {
        visit(Message { place: String::new(), text: &text, thread: None });
    }
    Ok(())
}

struct Limited<'a, R> {
    inner: R,
    count: &'a Cell<usize>,
}

impl<R: Read> Read for Limited<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.inner.read(buffer)?;
        self.count.set(self.count.get() + length);
        if self.count.get() > MAX_PASTE_BYTES { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(length) }
    }
}

fn header_name(line: &[u8]) -> Option<&[u8]> {
    let name = &line[..line.iter().take(80).position(|&byte| byte == b':')?];
    name.iter().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_')).then_some(name)
}

fn has_header(text: &[u8], names: &[&str]) -> bool {
    let lines = text[..text.len().min(OPENING_BYTES as usize)].split(|&byte| byte == b'\n');
    let mut headers = lines.take_while(|line| !line.trim_ascii().is_empty()).filter_map(header_name);
    header_name(text).is_some()
        && headers.any(|header| names.iter().any(|name| header.eq_ignore_ascii_case(name.as_bytes())))
}

/// A chat line such as "Ann: your move" looks like a header too, so this asks for one that only mail has.
fn is_mail(text: &[u8]) -> bool {
    has_header(text, &["content-type", "content-transfer-encoding", "message-id", "mime-version"])
}

fn is_mailbox(text: &[u8]) -> bool {
    let headers = text.strip_prefix(b"From ").and_then(|rest| rest.splitn(2, |&byte| byte == b'\n').nth(1));
    headers.is_some_and(|headers| is_mail(headers) || has_header(headers, &["from", "subject", "date"]))
}

fn is_html(text: &[u8]) -> bool {
    ["<!doctype html", "<html"]
        .iter()
        .any(|tag| text.get(..tag.len()).is_some_and(|start| start.eq_ignore_ascii_case(tag.as_bytes())))
}

fn visit_mail(raw: &[u8], place: &str, visit: &mut dyn FnMut(Message)) {
    let Some(mail) = MessageParser::default().parse(raw) else {
        return visit(Message { place: place.to_owned(), text: raw, thread: None });
    };
    let (mut text, mut unread) = (Vec::new(), vec![&mail]);
    while let Some(mail) = unread.pop() {
        for part in &mail.parts {
            match &part.body {
                PartType::Html(html) => text.extend(html_to_text(html).bytes()),
                PartType::Message(forwarded) => unread.push(forwarded),
                PartType::Text(_) | PartType::Binary(_) | PartType::InlineBinary(_) => {
                    text.extend(part.contents())
                }
                PartType::Multipart(_) => {}
            }
            text.extend(BREAK);
        }
    }
    let address = |field: Option<&Address>| Some(field?.first()?.address()?.to_owned());
    let ids = |field: &HeaderValue| {
        field.as_text_list().unwrap_or_default().iter().map(ToString::to_string).collect::<Vec<_>>()
    };
    let references =
        Some(ids(mail.references())).filter(|ids| !ids.is_empty()).unwrap_or_else(|| ids(mail.in_reply_to()));
    let thread = Thread {
        message_id: mail.message_id().map(str::to_owned),
        references,
        from: address(mail.reply_to().or(mail.from())),
        to: address(mail.to()),
        date: mail.date().and_then(|date| date.to_timestamp().try_into().ok()),
        entries: 0,
    };
    let subject = mail.subject().map_or(String::new(), |subject| format!(" \"{}\"", excerpt(subject)));
    let id = mail.message_id().map_or(String::new(), |id| format!(" <{}>", excerpt(id)));
    visit(Message { place: format!("{place}{subject}{id}"), text: &text, thread: Some(thread) });
}

/// The strings that may hold a log, each with its path, if the text is one or more JSON values.
fn json_strings(text: &[u8]) -> Option<Vec<(String, String)>> {
    if !matches!(text.first(), Some(b'{' | b'[')) {
        return None;
    }
    let (mut reader, mut strings) = (serde_json::Deserializer::from_slice(text), Strings::default());
    for number in 1.. {
        strings.path = if number == 1 { String::new() } else { format!("record {number} ") };
        (&mut strings).deserialize(&mut reader).ok()?;
        if reader.end().is_ok() {
            break;
        }
    }
    Some(strings.found)
}

/// Walks JSON without building it, which for a large export would take many times its size.
#[derive(Default)]
struct Strings {
    path: String,
    found: Vec<(String, String)>,
}

impl Strings {
    fn within<T>(&mut self, segment: fmt::Arguments, read: impl FnOnce(&mut Self) -> T) -> T {
        let length = self.path.len();
        let _ = fmt::write(&mut self.path, segment);
        let value = read(self);
        self.path.truncate(length);
        value
    }
}

impl<'de> DeserializeSeed<'de> for &mut Strings {
    type Value = ();

    fn deserialize<D: serde::Deserializer<'de>>(self, reader: D) -> Result<(), D::Error> {
        reader.deserialize_any(self)
    }
}

macro_rules! skip {
    ($($method:ident($($kind:ty)?)),*) => {$(
        fn $method<E>(self $(, _: $kind)?) -> Result<(), E> {
            Ok(())
        }
    )*};
}

impl<'de> Visitor<'de> for &mut Strings {
    type Value = ();

    skip!(visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64));

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_str<E>(self, text: &str) -> Result<(), E> {
        // Shorter than any log's header, so a flood of bare starts is not worth a place each.
        const SHORTEST: usize = 30;
        if text.len() >= SHORTEST && holds_part_of_a_log(text.as_bytes()) {
            self.found.push((excerpt(self.path.trim_start_matches('.')), text.to_owned()));
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let mut index = 0;
        while self.within(format_args!("[{index}]"), |walk| items.next_element_seed(walk))?.is_some() {
            index += 1;
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        while let Some(key) = fields.next_key::<String>()? {
            self.within(format_args!(".{key}"), |walk| fields.next_value_seed(walk))?;
        }
        Ok(())
    }
}
