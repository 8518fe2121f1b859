//! Splits what people save (mail, mailboxes, chat exports, plain text) into messages of decoded text.

use std::cell::Cell;
use std::io::{self, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use mail_parser::decoders::html::html_to_text;
use mail_parser::mailbox::mbox::MessageIterator;
use mail_parser::{Address, HeaderValue, MessageParser, PartType};

use super::Thread;
use super::{MAX_PASTE_BYTES, json};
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
    } else if json::is_json(start) {
        json::each_string(start, &mut |place, text| {
            visit(Message { place, text: text.as_bytes(), thread: None })
        });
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
    ["<!doctype html", "<html", "<body", "<meta ", "<div", "<p>", "<p ", "<pre", "<blockquote"]
        .iter()
        .any(|tag| text.get(..tag.len()).is_some_and(|start| start.eq_ignore_ascii_case(tag.as_bytes())))
}

/// The parser's memory grows with the parts and headers, and its stack with their nesting. No real mail comes near
/// these limits, and one that passes them is read as plain text.
fn is_parsable(raw: &[u8]) -> bool {
    let (mut types, mut structure) = (0, 0);
    raw.split(|&byte| byte == b'\n').all(|line| {
        let name = header_name(line);
        types += usize::from(name.is_some_and(|name| name.eq_ignore_ascii_case(b"content-type")));
        structure += usize::from(name.is_some() || line.starts_with(b"--"));
        types <= 1_000 && structure <= 200_000
    })
}

fn visit_mail(raw: &[u8], place: &str, visit: &mut dyn FnMut(Message)) {
    let Some(mail) = is_parsable(raw).then(|| MessageParser::default().parse(raw)).flatten() else {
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
        ..Thread::default()
    };
    let subject = mail.subject().map_or(String::new(), |subject| format!(" \"{}\"", excerpt(subject)));
    let id = mail.message_id().map_or(String::new(), |id| format!(" <{}>", excerpt(id)));
    visit(Message { place: format!("{place}{subject}{id}"), text: &text, thread: Some(thread) });
}
