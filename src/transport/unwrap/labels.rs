//! The label that a program shows for a link, which is often the link with its middle or its end left out.
//!
//! A label would pass for a damaged log. A newer log that is cut off looks just the same, so a label counts as one only
//! where it belongs to its link: next to it in a text, in one HTML anchor, or in one JSON object.

use std::borrow::Cow;

use memchr::memmem;

use crate::log::STATEMENT_END;
use crate::transport::scan::{LOG_END, is_sign};

const FRAGMENT_START: &[u8] = b"#pbm";
const ELLIPSES: [&str; 4] = ["[\u{2026}]", "[...]", "\u{2026}", "..."];

/// What follows the `#` of a link, or of its label.
#[derive(Debug, Clone, Copy)]
pub struct Fragment<'a> {
    /// In the text that it was found in.
    start: usize,
    end: usize,
    /// All that comes before any ellipsis.
    head: &'a [u8],
    /// Whether it stops at a line break, and so may go on below.
    may_be_wrapped: bool,
    /// Whether it shows the end of a log or of a league's text, with nothing left out.
    is_whole: bool,
}

impl<'a> Fragment<'a> {
    pub fn all_in(text: &'a [u8]) -> impl Iterator<Item = Self> {
        memmem::find_iter(text, FRAGMENT_START).map(|hash| Self::at(text, hash + 1))
    }

    fn at(text: &'a [u8], start: usize) -> Self {
        let signs_from =
            |at: usize| text[at..].iter().take_while(|&&byte| is_sign(byte) || byte == b'/').count();
        let head_end = start + signs_from(start);
        let ellipsis = ELLIPSES.iter().find(|it| text[head_end..].starts_with(it.as_bytes()));
        let end = ellipsis.map_or(head_end, |it| head_end + it.len() + signs_from(head_end + it.len()));
        let may_be_wrapped =
            matches!(text[head_end..], [b'\r' | b'\n' | b'=', ..] | [b' ', b'\r' | b'\n', ..]);
        let head = &text[start..head_end];
        let has_end = [LOG_END, STATEMENT_END].iter().any(|end| memmem::find(head, end.as_bytes()).is_some());
        Self { start, end, head, may_be_wrapped, is_whole: has_end && ellipsis.is_none() }
    }

    pub fn is_whole(&self) -> bool {
        self.is_whole
    }

    /// Whether it shows nothing but a part of `link`.
    pub fn shortens(&self, link: &Fragment) -> bool {
        self.is_start_of(link) && link.is_whole()
    }

    fn is_start_of(&self, link: &Fragment) -> bool {
        self.head.len() < link.head.len() && link.head.starts_with(self.head) && !self.may_be_wrapped
    }

    /// Whether it adds nothing to a link that is itself only a start. Many programs end a link at a comma.
    pub fn repeats_part(&self, link: &Fragment) -> bool {
        !link.is_whole
            && link.end == link.start + link.head.len()
            && (self.is_same_as(link) || self.is_start_of(link))
    }

    /// Whether it stops at a comma, and `text` reads like its rest.
    pub fn goes_on_in(&self, text: &[u8]) -> bool {
        let rest = if self.head.ends_with(b",") { Some(text) } else { text.strip_prefix(b",") };
        !self.is_whole && rest.and_then(<[u8]>::first).is_some_and(|&byte| is_sign(byte))
    }

    pub fn head(&self) -> &'a [u8] {
        self.head
    }

    pub fn is_same_as(&self, other: &Fragment) -> bool {
        self.head == other.head
    }
}

/// Blanks each label that stands next to its link, as in `<link|label>`, `[label](link)` and `label <link>`.
pub fn without_labels(text: Cow<'_, [u8]>) -> Cow<'_, [u8]> {
    let pairs = Fragment::all_in(&text).zip(Fragment::all_in(&text).skip(1));
    let label_of = |(first, second): (Fragment, Fragment)| {
        let label = [(first, second), (second, first)]
            .into_iter()
            .find(|(label, link)| label.shortens(link) || label.repeats_part(link))?
            .0;
        are_neighbours(&text, first, second).then_some(label.start..label.end)
    };
    let labels: Vec<_> = pairs.filter_map(label_of).collect();
    let mut text = text;
    labels.into_iter().for_each(|label| text.to_mut()[label].fill(b' '));
    text
}

/// Blanks each label of one of these links.
pub fn without_labels_of(links: &[Fragment], text: &[u8]) -> Vec<u8> {
    let mut plain = text.to_vec();
    for label in Fragment::all_in(text).filter(|label| links.iter().any(|link| label.shortens(link))) {
        plain[label.start..label.end].fill(b' ');
    }
    plain
}

/// Whether no word stands between them but the second's address. Two lines may be two messages, so on a new line that
/// must be in brackets, and quoted as deep as the first.
fn are_neighbours(text: &[u8], first: Fragment, second: Fragment) -> bool {
    let between = text.get(first.end..second.start).unwrap_or_default();
    let (lead, address) =
        between.split_at(between.iter().rposition(u8::is_ascii_whitespace).map_or(0, |at| at + 1));
    let Some(line_break) = memchr::memchr(b'\n', lead) else {
        return !lead.iter().any(u8::is_ascii_alphanumeric);
    };
    let first_line = &text[memchr::memrchr(b'\n', &text[..first.start]).map_or(0, |at| at + 1)..];
    let is_margin = |byte: &&u8| matches!(byte, b'>' | b'|' | b' ');
    let margin = first_line.iter().take_while(is_margin);
    lead[..line_break].trim_ascii().is_empty()
        && margin.eq(&lead[line_break + 1..])
        && matches!(address, [b'<' | b'(', ..])
}
