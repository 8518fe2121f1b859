//! The text and the links of HTML or XML.

use mail_parser::decoders::html::html_to_text;
use memchr::memmem;

use super::{Layer, Unwrapper};
use crate::transport::passage::{QUOTE_END, QUOTE_START};

/// Converting holds up to this many times the page's size.
const COPIES: usize = 3;

impl Unwrapper<'_> {
    pub(super) fn html(&mut self, page: &[u8], layer: Layer) {
        let tags = memchr::memchr_iter(b'<', page).count();
        if !self.has_room(COPIES * (page.len() + tags), layer) {
            return self.raw(page, layer);
        }
        let text = html_to_text(&spaced_out(page)) + &link_targets(page);
        let inner = layer.inner(text.len());
        self.text(text.as_bytes(), inner);
        // The rest are in a script, a comment or another attribute, or were never in HTML at all.
        let starts = |text: &[u8]| memmem::find_iter(text, b"pbm1/").count();
        if starts(page) > starts(text.as_bytes()) {
            self.gatherer.read(page, layer.origin);
        }
    }
}

/// The page with a gap at each tag, so that a name never runs into the message beside it, and with its quotes marked.
fn spaced_out(page: &[u8]) -> String {
    let mut spaced = String::with_capacity(page.len());
    for (index, piece) in page.split(|&byte| byte == b'<').enumerate() {
        let is_tag =
            |name: &str| piece.get(..name.len()).is_some_and(|it| it.eq_ignore_ascii_case(name.as_bytes()));
        if index > 0 {
            if is_tag("blockquote") {
                spaced.push(QUOTE_START);
            } else if is_tag("/blockquote") {
                spaced.push(QUOTE_END);
            }
            let ends_line = ["/div", "/tr", "/li", "/w:p>", "br "].into_iter().any(is_tag);
            spaced.push_str(if ends_line { "<br><" } else { " <" });
        }
        push_text(&mut spaced, piece);
    }
    spaced
}

/// Bytes that are not UTF-8 are outside ASCII in any encoding, which is all that matters about them here.
fn push_text(text: &mut String, bytes: &[u8]) {
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        if !chunk.invalid().is_empty() && !text.ends_with('\u{a0}') {
            text.push('\u{a0}');
        }
    }
}

/// The addresses of the links that may hold a log, as quoted lines.
fn link_targets(page: &[u8]) -> String {
    let mut targets = String::new();
    let mut rest = page;
    while let Some(at) = memmem::find(rest, b"href=") {
        rest = &rest[at + "href=".len()..];
        let Some((&quote @ (b'"' | b'\''), value)) = rest.split_first() else { continue };
        let (target, after) = value.split_at(memchr::memchr(quote, value).unwrap_or(value.len()));
        rest = after;
        if memmem::find(target, b"pbm1").is_some() {
            let mut address = String::new();
            push_text(&mut address, target);
            targets += &format!("\n.\n{}", html_to_text(&address));
        }
    }
    targets
}
