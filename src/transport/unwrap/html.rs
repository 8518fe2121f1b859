//! The text of HTML or XML, and then what its markup holds.
//!
//! mail-parser decodes the character references. Its own conversion is not used, because that drops links, comments,
//! scripts and all that follows a stray `<`, and a log may be in any of them.

use std::ops::Range;

use mail_parser::decoders::html::add_html_token;

use super::kind::is_html;
use super::labels::Fragment;
use super::links::restored;
use super::{UnwrapLayer, Unwrapper};
use crate::transport::passage::{QUOTE_END, QUOTE_START};

/// Converting holds up to this many times the page's size.
const COPIES: usize = 3;
/// No character reference is longer.
const LONGEST_REFERENCE: usize = 40;
/// After these tags a new line starts.
const LINE_ENDS: [&str; 6] = ["br", "/p", "/div", "/tr", "/li", "/w:p"];

impl Unwrapper<'_> {
    pub(super) fn html(&mut self, page: &[u8], layer: UnwrapLayer) {
        if !self.has_room(COPIES * page.len(), layer) {
            return self.raw(page, layer);
        }
        let mut text = text_then_markup(page);
        // Feeds and XML exports hold their HTML escaped.
        if is_html(&text) {
            text = text_then_markup(&text);
        }
        self.text(&text, layer.inner(text.capacity()));
    }
}

/// A tag leaves a gap, so that a name never runs into the message beside it. Quotes are marked in both halves.
fn text_then_markup(page: &[u8]) -> Vec<u8> {
    let mut text = Vec::with_capacity(page.len());
    let mut markup = Vec::new();
    let mut anchor: Option<Anchor> = None;
    let mut pieces = page.split(|&byte| byte == b'<');
    push_decoded(&mut text, pieces.next().unwrap_or_default());
    for piece in pieces {
        let (tag, after_tag) = split_tag(piece);
        let name_length = tag.iter().position(u8::is_ascii_whitespace).unwrap_or(tag.len());
        let name = &tag[..name_length];
        let is_named = |it: &str| name.strip_suffix(b"/").unwrap_or(name).eq_ignore_ascii_case(it.as_bytes());
        let quote_marks = [("blockquote", QUOTE_START), ("/blockquote", QUOTE_END)];
        if let Some((_, mark)) = quote_marks.into_iter().find(|(name, _)| is_named(name)) {
            text.push(mark);
            markup.push(mark);
        }
        if is_named("/a")
            && let Some(anchor) = anchor.take()
        {
            anchor.keep_once(&mut text, &mut markup, after_tag);
        }
        let (label_start, tag_start) = (text.len(), markup.len());
        text.push(if LINE_ENDS.into_iter().any(is_named) { b'\n' } else { b' ' });
        push_decoded(&mut text, after_tag);
        if !tag.is_empty() {
            // The bracket keeps a log in one tag from running on into the next.
            markup.extend(b"\n(");
            push_decoded(&mut markup, tag);
        }
        if is_named("a") {
            anchor = Some(Anchor { tag: tag_start..markup.len(), label_start });
        }
    }
    text.append(&mut markup);
    text
}

/// A link that is open: its tag in the markup, and where its label starts in the text.
struct Anchor {
    tag: Range<usize>,
    label_start: usize,
}

impl Anchor {
    /// Where either the link or its label is only a part of the other, keeps the whole one. That goes into the text,
    /// which shows whether it is quoted, and may hold the rest of a link that ends at a comma.
    fn keep_once(self, text: &mut Vec<u8>, markup: &mut [u8], after: &[u8]) {
        let tag = restored(&markup[self.tag.clone()]).into_owned();
        let Some(link) = Fragment::all_in(&tag).next() else { return };
        let signs: Vec<u8> =
            text[self.label_start..].iter().copied().filter(|it| !it.is_ascii_whitespace()).collect();
        let signs = restored(&signs);
        match Fragment::all_in(&signs).next() {
            Some(label) if label.shortens(&link) => {
                text.truncate(self.label_start);
                text.extend(tag.trim_ascii_start());
            }
            Some(label) if link.is_same_as(&label) || link.shortens(&label) => {}
            label if link.goes_on_in(after) && label.is_none_or(|label| label.repeats_part(&link)) => {
                text.truncate(self.label_start);
                text.extend([b" #", link.head()].concat());
            }
            _ if link.is_whole() => text.extend(tag.trim_ascii_start()),
            _ => return,
        }
        markup[self.tag].fill(b' ');
    }
}

/// What follows a `<`, as the inside of its tag and the text after that. Chat's `<3` opens no tag.
fn split_tag(piece: &[u8]) -> (&[u8], &[u8]) {
    let opens_tag = matches!(piece, [b'a'..=b'z' | b'A'..=b'Z' | b'/' | b'!' | b'?', ..]);
    match memchr::memchr(b'>', piece).filter(|_| opens_tag) {
        Some(end) => (&piece[..end], &piece[end + 1..]),
        None => (&[], piece),
    }
}

fn push_decoded(text: &mut Vec<u8>, bytes: &[u8]) {
    let mut decoded = String::new();
    for piece in bytes.split_inclusive(|&byte| byte == b';') {
        let (plain, reference) = piece.split_at(memchr::memrchr(b'&', piece).unwrap_or(piece.len()));
        text.extend(plain);
        if reference.is_ascii() && reference.len() <= LONGEST_REFERENCE {
            decoded.clear();
            add_html_token(&mut decoded, reference, false);
            text.extend(decoded.as_bytes());
        } else {
            text.extend(reference);
        }
    }
}
