//! Splits an mbox into mails as it streams by.
//!
//! mail-parser's own splitter takes every line that starts with `From ` for a new mail, and holds a mail of any size.

use std::io::{self, BufRead, Read};

use super::kind::header_name;
use super::route::time_in_separator;
use super::{UnwrapLayer, Unwrapper};
use crate::transport::filing::{Filing, fingerprint};
use crate::transport::{MAX_PASTE_BYTES, Unreadable};

/// A longer line is read in several pieces.
const LONGEST_LINE: u64 = 64 << 10;
/// How many times its own size a mail adds to what archives may unpack to.
const UNPACKING_RATIO: usize = 100;

/// Whether a `From ` line starts a mail. Not every writer quotes such a line in a mail's text.
fn is_separator(line: &[u8], next_line: &[u8]) -> bool {
    let has_time =
        || line.windows(3).any(|it| it[0].is_ascii_digit() && it[1] == b':' && it[2].is_ascii_digit());
    let is_mail_header = |name: &[u8]| {
        let known = [
            "from",
            "date",
            "received",
            "return-path",
            "delivered-to",
            "message-id",
            "mime-version",
            "content-type",
        ];
        name.starts_with(b"X-") || known.iter().any(|known| name.eq_ignore_ascii_case(known.as_bytes()))
    };
    header_name(next_line).is_some_and(|name| is_mail_header(name) || has_time())
}

/// One mail, of which no more than the limit is kept.
struct Buffer {
    bytes: Vec<u8>,
    limit: usize,
    is_cut: bool,
    /// By the `From ` line above it.
    delivered: Option<u64>,
}

impl Buffer {
    fn push(&mut self, line: &[u8]) -> io::Result<()> {
        let length = self.bytes.len();
        self.is_cut |= length + line.len() > self.limit;
        if self.is_cut {
            return Ok(());
        }
        if length + line.len() > self.bytes.capacity() {
            self.bytes.try_reserve_exact((length + line.len()).min(self.limit - length))?;
        }
        self.bytes.extend(line);
        Ok(())
    }
}

impl Unwrapper<'_> {
    /// Reads a mailbox that is within something else.
    pub(super) fn mailbox(&mut self, mut bytes: &[u8], layer: UnwrapLayer) {
        // Each mail is copied once, but the mailbox itself has been counted for as much.
        if self.stream_mailbox(&mut bytes, layer).is_err() {
            self.gatherer.skip(layer.origin, Unreadable::UnpacksTooLarge);
        }
    }

    pub(super) fn stream_mailbox(&mut self, source: &mut dyn BufRead, layer: UnwrapLayer) -> io::Result<()> {
        let mut mail = Buffer { bytes: Vec::new(), limit: MAX_PASTE_BYTES, is_cut: false, delivered: None };
        let mut number = 0;
        let mut line = Vec::new();
        // A `From ` line waits here for the line after it.
        let mut held = Vec::new();
        let mut is_line_start = true;
        loop {
            line.clear();
            let is_end = source.take(LONGEST_LINE).read_until(b'\n', &mut line)? == 0;
            let starts_mail = !held.is_empty() && is_separator(&held, &line);
            if !starts_mail {
                mail.push(&held)?;
            }
            if starts_mail || is_end {
                if !mail.bytes.trim_ascii().is_empty() {
                    number += 1;
                    self.mail_of_mailbox(&mail, number, layer);
                }
                mail.bytes.clear();
                mail.is_cut = false;
                mail.delivered = time_in_separator(&held);
            }
            held.clear();
            if is_end {
                return Ok(());
            }
            if is_line_start && line.starts_with(b"From ") {
                held.extend(&line);
            } else {
                mail.push(&line)?;
            }
            is_line_start = line.ends_with(b"\n");
        }
    }

    fn mail_of_mailbox(&mut self, mail: &Buffer, number: usize, layer: UnwrapLayer) {
        let length = mail.bytes.len();
        let is_file = layer.depth == 0;
        if is_file && let Some(seen) = &mut self.gatherer.seen_mails {
            let fingerprint = fingerprint(&[&mail.bytes, &[u8::from(layer.filing.is_draft)]]);
            seen.in_this_file.push(fingerprint);
            if seen.earlier.contains(&fingerprint) {
                return;
            }
        }
        if is_file {
            let earned = length.saturating_mul(UNPACKING_RATIO);
            self.unpacking_left = self.unpacking_left.saturating_add(earned).min(MAX_PASTE_BYTES);
        }
        let layer = layer.inner(if is_file { 0 } else { length });
        let filing = Filing { delivered: mail.delivered, is_in_mailbox: true, ..layer.filing };
        let layer = UnwrapLayer { filing, ..layer };
        self.mail(&mail.bytes, &format!("message {number}"), mail.is_cut, layer);
    }
}
