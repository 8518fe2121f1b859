//! A mail that is ready to send, as a file or as a `mailto:` link. Outside text stays text in both.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use mail_builder::MessageBuilder;
use mail_builder::headers::content_type::ContentType;
use mail_builder::headers::date::Date;
use mail_builder::headers::raw::Raw;
use mail_builder::mime::MimePart;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::notation::printable;
use crate::transport::{OWN_ID_ENDING, Thread, fits_a_header};

/// More would make the header longer than mail servers like. The first and the newest are what threading uses.
const MOST_REFERENCES: usize = 20;
/// What a `mailto:` link must escape. A plus is among it, since web mail reads that as a space.
const LINK_ESCAPES: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'@');

/// Whom a mail is between, and what it answers. Each address is a plain one.
#[derive(Debug, Clone, Default)]
pub struct Heading {
    pub from: Option<String>,
    pub to: Option<String>,
    /// Where else the recipient has asked for replies.
    pub also_to: Vec<String>,
    pub cc: Vec<String>,
    /// The mailing list, which is among the recipients.
    pub list: Option<String>,
    pub answers: Option<Thread>,
    pub subject: String,
    /// Whether the player has yet to send it from their mail program.
    pub is_draft: bool,
    /// Makes the mail's id, and must be random.
    pub nonce: [u8; 16],
    /// In seconds since 1970.
    pub date: u64,
}

pub struct Picture {
    pub name: String,
    pub png: Vec<u8>,
}

impl Heading {
    pub fn subject(&self) -> String {
        printable(self.subject.chars())
    }

    /// All that `To` holds.
    pub fn addressees(&self) -> impl Iterator<Item = &str> {
        self.to.iter().chain(&self.also_to).map(String::as_str)
    }

    /// The ids of the thread, down to the mail that is answered.
    fn references(&self) -> Vec<&str> {
        let Some(thread) = &self.answers else { return Vec::new() };
        let Some(parent) = thread.message_id.as_deref().filter(|id| fits_a_header(id)) else {
            return Vec::new();
        };
        let earlier = thread.references.iter().map(String::as_str).filter(|id| fits_a_header(id));
        let mut references: Vec<&str> = earlier.chain([parent]).collect();
        references.drain(1..=references.len().saturating_sub(MOST_REFERENCES));
        references
    }

    pub fn to_eml(&self, body: &str, pictures: &[Picture]) -> String {
        let nonce = hex::encode(self.nonce);
        let mut parts = vec![MimePart::new("text/plain", plain_text(body))];
        for Picture { name, png } in pictures {
            let shown_inline = ContentType::new("inline").attribute("filename", name);
            parts.push(MimePart::new("image/png", &png[..]).header("Content-Disposition", shown_inline));
        }
        let body = match pictures {
            [] => parts.remove(0),
            _ => MimePart::new(ContentType::new("multipart/mixed").attribute("boundary", &nonce), parts),
        };
        let mut mail = MessageBuilder::new()
            .message_id(format!("{nonce}{OWN_ID_ENDING}"))
            .date(Date::new(self.date as i64))
            .body(body);
        if self.is_draft {
            // Outlook and Thunderbird open a message with this header ready to send.
            mail = mail.header("X-Unsent", Raw::new("1"));
        }
        if let Some(from) = &self.from {
            mail = mail.from(from.as_str());
        }
        if self.to.is_some() {
            mail = mail.to(self.addressees().collect::<Vec<_>>());
        }
        if !self.cc.is_empty() {
            mail = mail.cc(self.cc.iter().map(String::as_str).collect::<Vec<_>>());
        }
        let references = self.references();
        if let Some(&parent) = references.last() {
            mail = mail.in_reply_to(parent).references(references);
        }
        let written = mail.write_to_string().expect("the mail is UTF-8, and is written to memory");
        // Quoted-printable may wrap a line just before its full stop, which `sendmail` would take for the end.
        let written = written.replace("=\r\n.\r\n", "=\r\n=2E\r\n");
        format!("Subject: {}\r\n{written}", header_text(&self.subject()))
    }

    pub fn to_mailto(&self, body: &str) -> String {
        let escaped = |text: &str| utf8_percent_encode(text, LINK_ESCAPES).to_string();
        let mut fields = vec![format!("subject={}", escaped(&self.subject()))];
        if !self.cc.is_empty() {
            let addresses: Vec<String> = self.cc.iter().map(|address| escaped(address)).collect();
            fields.push(format!("cc={}", addresses.join(",")));
        }
        if let Some(parent) = self.references().last() {
            fields.push(format!("In-Reply-To={}", escaped(&format!("<{parent}>"))));
        }
        fields.push(format!("body={}", escaped(&plain_text(body))));
        format!(
            "mailto:{}?{}",
            self.addressees().map(escaped).collect::<Vec<_>>().join(","),
            fields.join("&")
        )
    }
}

/// One line of printable text, as a header may hold it. mail-builder's own encoded words can pass the 75 characters
/// that RFC 2047 allows.
fn header_text(text: &str) -> String {
    /// With `Subject: ` before its word, this many fill a line of at most 76.
    const BYTES_IN_A_WORD: usize = 39;
    // A mail program would decode `=?...?=` if it stood there as it is.
    if text.is_ascii() && !text.contains("=?") {
        return text.to_owned();
    }
    let mut pieces: Vec<String> = Vec::new();
    for character in text.chars() {
        match pieces.last_mut() {
            Some(piece) if piece.len() + character.len_utf8() <= BYTES_IN_A_WORD => piece.push(character),
            _ => pieces.push(character.into()),
        }
    }
    let words: Vec<String> =
        pieces.iter().map(|piece| format!("=?utf-8?B?{}?=", STANDARD.encode(piece))).collect();
    words.join("\r\n ")
}

/// The lines of a text as mail wants them, with nothing that could steer a terminal.
fn plain_text(text: &str) -> String {
    let line = |line: &str| match line {
        // `sendmail` takes a lone full stop for the end of the mail.
        "." => " .\r\n".to_owned(),
        _ => printable(line.replace('\t', " ").chars()) + "\r\n",
    };
    text.lines().map(line).collect()
}
