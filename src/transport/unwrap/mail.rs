//! The parts of a mail, and the headers that a reply needs.
//!
//! mail-parser reads the headers and the encodings. The parts are walked here, because its own walk decodes every
//! attachment at once and follows nested mail to any depth.

use std::borrow::Cow;
use std::sync::Arc;

use mail_parser::decoders::base64::base64_decode;
use mail_parser::decoders::charsets::map::charset_decoder;
use mail_parser::decoders::quoted_printable::quoted_printable_decode;
use mail_parser::{Message, MessageParser, MimeHeaders};

use super::base64_lines::{SHORTEST_FULL_LINE, split_block};
use super::headers::thread_of;
use super::kind::{FileKind, SAMPLE_BYTES, header_name, is_html, may_be_mail, split_line, without_preamble};
use super::route::is_saved_draft;
use super::{MOST_LAYERS, UnwrapLayer, Unwrapper};
use crate::transport::Unreadable;
use crate::transport::passage::{Origin, joined, quotable};

/// Whatever follows this much of a part's headers is read as its text.
const MOST_HEADER_BYTES: usize = 256 << 10;
const BOUNDARY_START: &str = "--";

/// A mail, or one part of it.
struct Part<'a> {
    raw_headers: &'a [u8],
    headers: Message<'a>,
    body: &'a [u8],
}

impl<'a> Part<'a> {
    fn parse(raw: &'a [u8]) -> Self {
        let mut body = raw;
        loop {
            let (line, rest) = split_line(body);
            let is_folded = matches!(line, [b' ' | b'\t', ..]) && body.len() < raw.len();
            let is_header = (header_name(line).is_some() || is_folded) && !line.trim_ascii().is_empty();
            if !is_header || raw.len() - rest.len() > MOST_HEADER_BYTES {
                break;
            }
            body = rest;
        }
        let raw_headers = &raw[..raw.len() - body.len()];
        let parsed = (!raw_headers.is_empty()).then(|| MessageParser::default().parse_headers(raw_headers));
        Self { raw_headers, headers: parsed.flatten().unwrap_or_default(), body }
    }

    /// Its headers, unless it has none.
    fn headers(&self) -> Option<&Message<'a>> {
        Some(&self.headers).filter(|headers| !headers.parts.is_empty())
    }

    /// Its declared type and subtype, in lower case.
    fn media_type(&self) -> (&str, &str) {
        let declared = self.headers().and_then(MimeHeaders::content_type);
        declared.map_or(("text", "plain"), |it| (it.ctype(), it.subtype().unwrap_or_default()))
    }

    fn is_attachment(&self) -> bool {
        self.headers().and_then(MimeHeaders::attachment_name).is_some()
    }

    fn is_typed_as_media(&self) -> bool {
        matches!(self.media_type().0, "image" | "audio" | "video" | "font")
    }

    /// Judged from its start alone, so that a large video is not decoded.
    fn may_hold_text(&self) -> bool {
        let start = &self.body[..self.body.len().min(SAMPLE_BYTES)];
        let decoded = base64_decode(start);
        let start = decoded.as_deref().unwrap_or(start);
        !start.trim_ascii().is_empty()
            && !matches!(FileKind::of(start), FileKind::Media(_) | FileKind::Binary)
    }

    /// Whether the mail program has saved the part's headers without its content.
    fn is_kept_elsewhere(&self) -> bool {
        let has_header = |name| self.headers().is_some_and(|headers| headers.header(name).is_some());
        let is_left_out = has_header("X-Apple-Content-Length") && self.body.trim_ascii().is_empty();
        let is_detached = has_header("X-Mozilla-External-Attachment-URL");
        is_left_out || is_detached || self.media_type() == ("message", "external-body")
    }

    fn attribute(&self, name: &str) -> Option<&str> {
        self.headers()?.content_type()?.attribute(name)
    }
}

/// The stretches between the boundaries of a multipart body, with those before the first and after the last.
fn split_at_boundaries<'a>(body: &'a [u8], boundary: &str) -> impl Iterator<Item = &'a [u8]> {
    let marker = format!("{BOUNDARY_START}{boundary}");
    let mut rest = Some(body);
    std::iter::from_fn(move || {
        let text = rest.take()?;
        let mut unread = text;
        while !unread.is_empty() {
            let (line, after) = split_line(unread);
            if line.strip_prefix(marker.as_bytes()).is_some_and(|end| matches!(end.trim_ascii(), b"" | b"--"))
            {
                rest = Some(after);
                break;
            }
            unread = after;
        }
        Some(&text[..text.len() - unread.len()])
    })
}

impl Unwrapper<'_> {
    pub(super) fn single_mail(&mut self, raw: &[u8], layer: UnwrapLayer) {
        let name = match layer.origin.mail {
            Some(_) => "the attached message",
            None => "the message",
        };
        self.mail(raw, name, false, layer.inner(0));
    }

    /// Reads a mail, or the start of one that `is_cut` at the limit.
    pub(super) fn mail(&mut self, raw: &[u8], name: &str, is_cut: bool, layer: UnwrapLayer) {
        let part = Part::parse(without_preamble(raw));
        let outer = layer.origin.mail.map(Arc::as_ref);
        let thread = Arc::new(
            part.headers().map(|headers| thread_of(headers, outer, layer.filing)).unwrap_or_default(),
        );
        let subject = thread.subject.as_ref().map_or(String::new(), |it| format!(" \"{}\"", quotable(it)));
        let id = thread.message_id.as_ref().map_or(String::new(), |id| format!(" <{}>", quotable(id)));
        // A chain of forwards is named by its outermost mail, or the name would grow with it.
        let place = match layer.origin.mail {
            Some(_) if layer.origin.place.contains(name) => layer.origin.describe(),
            _ => joined(&layer.origin.describe(), &format!("{name}{subject}{id}")),
        };
        self.gatherer.messages += usize::from(layer.origin.mail.is_none());
        // A draft that is sent as an attachment has no thread of its own. One that has bounced was sent.
        let is_unsent = thread.unsent && !outer.is_some_and(|outer| outer.is_bounce);
        let is_draft = thread.list.is_none() && (thread.from.is_none() || is_unsent);
        let is_saved_draft = layer.filing.is_draft || part.headers().is_some_and(is_saved_draft);
        let origin = Origin {
            mail: layer.origin.mail.filter(|_| is_draft).or(Some(&thread)),
            carrier: layer.origin.carrier.or(outer.filter(|outer| !outer.is_digest())),
            is_in_drafts: match outer {
                Some(_) => layer.origin.is_in_drafts,
                None => layer.filing.is_in_mailbox && is_saved_draft,
            },
            ..layer.at(&place).origin
        };
        let layer = UnwrapLayer { origin, ..layer };
        if is_cut {
            self.gatherer.skip(layer.origin, Unreadable::TooLarge);
        }
        if let Some(subject) = part.headers().and_then(Message::subject) {
            self.raw(subject.as_bytes(), layer);
        }
        self.part(&part, layer);
    }

    fn part(&mut self, part: &Part, layer: UnwrapLayer) {
        // Pasted text can look like headers.
        self.raw(part.raw_headers, layer);
        if layer.depth > MOST_LAYERS {
            return self.give_up(part.body, layer, Unreadable::TooDeep);
        }
        match (part.media_type(), part.attribute("boundary")) {
            (("multipart", "encrypted"), _) => self.gatherer.skip(layer.origin, Unreadable::Encrypted),
            (("application", "pkcs7-mime" | "x-pkcs7-mime" | "pgp-encrypted"), _) => {
                self.gatherer.skip(layer.origin, Unreadable::Encrypted);
            }
            (("multipart", _), Some(boundary)) => {
                for raw in split_at_boundaries(part.body, boundary).filter(|raw| !raw.trim_ascii().is_empty())
                {
                    self.part(&Part::parse(raw), layer.inner(0));
                }
            }
            _ if part.is_typed_as_media() && !part.may_hold_text() => {}
            _ => {
                let name = part.headers().and_then(MimeHeaders::attachment_name);
                let place = joined(layer.origin.place, &name.map_or(String::new(), quotable));
                if part.is_kept_elsewhere() {
                    self.gatherer.skip(layer.at(&place).origin, Unreadable::KeptElsewhere);
                }
                self.encoded_body(part, layer.at(&place));
            }
        }
    }

    fn encoded_body(&mut self, part: &Part, layer: UnwrapLayer) {
        let encoding = part.headers().and_then(MimeHeaders::content_transfer_encoding).unwrap_or_default();
        match encoding.trim().to_ascii_lowercase().as_str() {
            "base64" => self.base64_body(part, layer),
            "quoted-printable" if part.body.len() <= layer.room => match quoted_printable_decode(part.body) {
                Some(bytes) => self.body(part, &bytes, layer.inner(bytes.capacity())),
                // The scanner undoes quoted-printable too, and passes over a stray `=`.
                None => self.body(part, part.body, layer.inner(0)),
            },
            "" | "7bit" | "8bit" | "binary" | "quoted-printable" => {
                self.body(part, part.body, layer.inner(0))
            }
            _ => self.give_up(part.body, layer, Unreadable::Undecodable),
        }
    }

    fn base64_body(&mut self, part: &Part, layer: UnwrapLayer) {
        if !self.has_room(part.body.len(), layer) {
            return;
        }
        if let Some(bytes) = base64_decode(part.body) {
            return self.body(part, &bytes, layer.inner(bytes.capacity()));
        }
        let (block, footer) = split_block(part.body.trim_ascii_start());
        let bytes = base64_decode(&block).unwrap_or_default();
        drop(block);
        self.body(part, &bytes, layer.inner(bytes.capacity()));
        let next_line = split_line(footer).0.trim_ascii();
        let is_garbled_base64 = next_line.len() >= SHORTEST_FULL_LINE
            && next_line.iter().filter(|byte| !byte.is_ascii_alphanumeric()).count() < next_line.len() / 6
            && !next_line.starts_with(b"pbm1/");
        if is_garbled_base64 {
            self.gatherer.skip(layer.origin, Unreadable::Undecodable);
        }
        self.open(footer, layer.inner(0));
    }

    /// As RFC 1153 has it: 70 hyphens below the table of contents, and 30 below each mail.
    fn plain_digest(&mut self, text: &[u8], layer: UnwrapLayer) {
        let [long, short] = [70, 30].map(|hyphens| "-".repeat(hyphens - BOUNDARY_START.len()));
        for piece in split_at_boundaries(text, &long).flat_map(|half| split_at_boundaries(half, &short)) {
            let is_enclosed = piece.len() < text.len() && may_be_mail(piece.trim_ascii_start());
            if is_enclosed { self.single_mail(piece, layer) } else { self.text(piece, layer) }
        }
    }

    /// Reads a part's decoded bytes.
    fn body(&mut self, part: &Part, bytes: &[u8], layer: UnwrapLayer) {
        let kind = FileKind::of(bytes);
        match part.media_type() {
            // Its note may start like anything.
            ("text", "plain")
                if layer.origin.mail.is_some_and(|mail| mail.is_by_pbm()) && !part.is_attachment() =>
            {
                self.text(bytes, layer)
            }
            ("message", "rfc822" | "global") if may_be_mail(bytes.trim_ascii_start()) => {
                self.single_mail(bytes, layer)
            }
            ("text", subtype) if matches!(kind, FileKind::Text | FileKind::Binary) => {
                let text = in_utf8(bytes, part.attribute("charset"), layer.room);
                let layer = layer.inner(if matches!(text, Cow::Owned(_)) { text.len() } else { 0 });
                let starts_with_tag = text.trim_ascii_start().starts_with(b"<");
                if subtype == "html" || ((subtype != "plain" || starts_with_tag) && is_html(&text)) {
                    self.html(&text, layer);
                } else if layer.origin.mail.is_some_and(|mail| mail.is_digest()) {
                    self.plain_digest(&text, layer);
                } else {
                    self.text(&text, layer);
                }
            }
            _ => self.open(bytes, layer),
        }
    }
}

/// Without room for a copy, the bytes are left as they are, which serves for every charset that keeps ASCII.
fn in_utf8<'a>(bytes: &'a [u8], charset: Option<&str>, room: usize) -> Cow<'a, [u8]> {
    const MOST_GROWTH: usize = 6;
    let decoder = charset.and_then(|name| charset_decoder(name.as_bytes()));
    match decoder.filter(|_| bytes.len() <= room / MOST_GROWTH) {
        Some(decode) => Cow::Owned(decode(bytes).into_bytes()),
        None => Cow::Borrowed(bytes),
    }
}
