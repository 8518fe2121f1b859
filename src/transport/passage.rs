//! A stretch of decoded text, and where in a delivery it was.

use std::sync::Arc;

use super::Thread;
use crate::notation::excerpt;

/// Stand round quoted text that has no quote marks of its own. The scanner drops them.
pub const QUOTE_START: u8 = 0x0e;
pub const QUOTE_END: u8 = 0x0f;

/// Where a text was found, and what that says about the logs in it.
#[derive(Debug, Clone, Copy, Default)]
pub struct Origin<'a> {
    /// The messages and attachments round it, in words that are safe to print.
    pub place: &'a str,
    /// The way to it within JSON, which is outside text.
    pub path: &'a str,
    /// The same for all strings of one JSON field, however many records there are.
    pub field: u64,
    /// The mail that it is part of.
    pub mail: Option<&'a Arc<Thread>>,
    /// The mail that has brought that one as an attachment.
    pub carrier: Option<&'a Thread>,
    /// Whether a mailbox keeps it as a draft.
    pub is_in_drafts: bool,
    /// Whether it is not really text, so that only a log that verifies means anything.
    pub is_raw: bool,
}

impl Origin<'_> {
    /// In words that are safe to print. Empty for a plain file.
    pub fn describe(&self) -> String {
        joined(self.place, &quotable(self.path.trim_start_matches('.')))
    }

    /// Whether it is one of a JSON list of strings. A file that keeps earlier versions of a log lists them so, and gives
    /// the current one a key of its own.
    fn is_listed(&self) -> bool {
        self.path.ends_with(']')
    }

    /// Whether another version of a log that is found here is more likely the one that was sent.
    pub fn may_be_unsent(&self) -> bool {
        self.is_listed() || self.mail.is_some_and(|mail| mail.unsent)
    }
}

/// One place within another. Either may be empty.
pub fn joined(outer: &str, inner: &str) -> String {
    let comma = if outer.is_empty() || inner.is_empty() { "" } else { ", " };
    format!("{outer}{comma}{inner}")
}

pub fn holds_private_key(text: &str) -> bool {
    text.to_ascii_lowercase().contains("pbm-secret-key")
}

/// Outside text, as a message may show it.
pub fn quotable(text: &str) -> String {
    if holds_private_key(text) { "(a private key)".to_owned() } else { excerpt(text) }
}

/// Tells whether places in a mail's text are its sender's own words, or only quoted or forwarded.
pub struct Quoting<'a> {
    text: &'a [u8],
    /// The start of the first line that has not been passed.
    line_start: usize,
    read_to: usize,
    depth: usize,
    is_below_forward: bool,
    /// Whether pbm wrote the mail, so that a line of its note opens no forward.
    is_by_pbm: bool,
}

impl<'a> Quoting<'a> {
    pub fn of(text: &'a [u8], mail: Option<&Thread>) -> Self {
        let is_forward = mail.is_some_and(Thread::is_forward);
        let is_by_pbm = mail.is_some_and(Thread::is_by_pbm);
        Self { text, line_start: 0, read_to: 0, depth: 0, is_below_forward: is_forward, is_by_pbm }
    }

    /// Offsets must come in rising order.
    pub fn is_relayed_at(&mut self, offset: usize) -> bool {
        for index in self.read_to..offset {
            match self.text[index] {
                QUOTE_START => self.depth += 1,
                QUOTE_END => self.depth = self.depth.saturating_sub(1),
                b'\n' => {
                    self.is_below_forward |=
                        self.depth == 0 && opens_forward(&self.text[self.line_start..index]);
                    self.line_start = index + 1;
                }
                _ => {}
            }
        }
        self.read_to = self.read_to.max(offset);
        let mut margin = self.text[self.line_start..].iter().take(16);
        let is_marked = matches!(margin.find(|byte| !byte.is_ascii_whitespace()), Some(b'>' | b'|'));
        is_marked || self.depth > 0 || (self.is_below_forward && !self.is_by_pbm)
    }
}

/// Whether mail programs write this line above a mail that they include without quote marks.
fn opens_forward(line: &[u8]) -> bool {
    const LONGEST: usize = 80;
    let start = line[..line.len().min(LONGEST)].to_ascii_lowercase();
    let words =
        start.iter().position(|byte| !b"-*_ \t".contains(byte)).map_or(&[][..], |first| &start[first..]);
    let openings = [
        "forwarded message",
        "begin forwarded",
        "original message",
        "from:",
        "from :",
        "von:",
        "de :",
        "de:",
    ];
    openings.iter().any(|opening| words.starts_with(opening.as_bytes()))
}
