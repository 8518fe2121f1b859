//! Picks what may be logs out of any bytes, in one pass and bounded memory.
//!
//! A log has a small alphabet, so all that chat and mail add to one (spaces, line breaks, quote marks, invisible
//! characters) can simply be dropped. The signatures then say whether what is left is the log that was sent.

use crate::log::MAX_LOG_BYTES;

/// Outside a log, this much is kept: enough to see a start, or an end that has none.
const CONTEXT: usize = 64;
const SEED_DIGITS: usize = 16;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Shape {
    /// From `pbm1/` to `,end`.
    Whole,
    /// A start with no end. The prose that follows the cut may cling to it.
    Endless,
    /// The last characters of a log that has no start.
    Headless,
}

#[derive(Debug, Clone, Copy)]
pub struct Candidate<'a> {
    pub text: &'a str,
    pub shape: Shape,
    /// Where it starts, counted from 1.
    pub line: usize,
}

pub fn scan(bytes: &[u8], visit: impl FnMut(Candidate)) {
    let mut scanner = Scanner {
        kept: Vec::new(),
        slashes: 0,
        after_foreign: false,
        line: 1,
        start_line: 1,
        inner_line: 1,
        visit,
    };
    let mut rest = bytes;
    while let [byte, after @ ..] = rest {
        rest = after;
        match byte {
            b'=' => {
                // Quoted-printable. Without two hex digits it is a soft line break.
                if let [high @ (b'0'..=b'9' | b'A'..=b'F'), low @ (b'0'..=b'9' | b'A'..=b'F'), after @ ..] =
                    rest
                {
                    let mut escaped = [0];
                    if hex::decode_to_slice([*high, *low], &mut escaped).is_ok() {
                        scanner.take(escaped[0]);
                    }
                    rest = after;
                }
            }
            // Chat exports keep these two escaped, even in plain text.
            b'&' if rest.starts_with(b"gt;") => rest = &rest[3..],
            b'&' if rest.starts_with(b"nbsp;") => rest = &rest[5..],
            b'\n' => scanner.line += 1,
            _ => scanner.take(*byte),
        }
    }
    scanner.break_off();
}

pub fn holds_part_of_a_log(bytes: &[u8]) -> bool {
    let mut found = false;
    scan(bytes, |_| found = true);
    found
}

struct Scanner<F> {
    kept: Vec<u8>,
    /// How many fields of a log have been passed. It is 0 outside a log, and 4 or more within a seal.
    slashes: usize,
    /// Whether a character outside ASCII has been dropped since the last one kept.
    after_foreign: bool,
    line: usize,
    start_line: usize,
    /// The line of the last `pbm1/` within a seal.
    inner_line: usize,
    visit: F,
}

/// The length of the `pbm1` at the end of `text`, whatever its version. A phone may capitalise it.
fn version_at_end(text: &[u8]) -> Option<usize> {
    let digits = text.iter().rev().take(4).take_while(|byte| byte.is_ascii_digit()).count();
    (digits > 0 && matches!(text[..text.len() - digits], [.., b'p' | b'P', b'b', b'm'])).then_some(3 + digits)
}

/// The length of the `pbm1/<game>/<seed>` at the end of `text`.
fn header_at_end(text: &[u8]) -> Option<usize> {
    let mut fields = text[text.len().saturating_sub(4 * CONTEXT)..].rsplitn(3, |&byte| byte == b'/');
    let seed =
        fields.next().filter(|seed| seed.len() == SEED_DIGITS && seed.iter().all(u8::is_ascii_hexdigit))?;
    let game = fields.next()?;
    Some(version_at_end(fields.next()?)? + game.len() + seed.len() + 2)
}

fn looks_like_a_seal(text: &[u8]) -> bool {
    let count = |class: fn(&u8) -> bool| text.iter().filter(|byte| class(byte)).count();
    text.len() >= 20
        && 5 * count(u8::is_ascii_uppercase) >= text.len()
        && 5 * count(u8::is_ascii_lowercase) >= text.len()
}

impl<F: FnMut(Candidate)> Scanner<F> {
    #[inline]
    fn take(&mut self, byte: u8) {
        match byte {
            b'/' => self.take_slash(),
            b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'+' | b',' | b':' | b'-' => self.keep(byte),
            0..=b' ' | b'>' | b'|' | b'`' | b'=' | b'\\' | b'*' | b'_' | b'~' => {}
            0x80.. => self.after_foreign = true,
            _ => self.break_off(),
        }
    }

    #[inline]
    fn keep(&mut self, byte: u8) {
        // Between two cells only a sign can stand, so what stood there was a dash, in whatever encoding.
        let follows_cell = self.slashes == 3 && self.kept.last().is_some_and(u8::is_ascii_digit);
        if std::mem::take(&mut self.after_foreign) && follows_cell && byte.is_ascii_uppercase() {
            self.kept.push(b'-');
        }
        self.kept.push(byte);
        if byte == b'd' && self.kept.ends_with(b",end") {
            match self.slashes {
                0 => self.emit_headless(),
                _ => self.emit(self.kept.len(), Shape::Whole),
            }
            self.kept.clear();
            self.slashes = 0;
        } else if self.kept.len() > MAX_LOG_BYTES {
            match self.slashes {
                0 => drop(self.kept.drain(..MAX_LOG_BYTES - CONTEXT)),
                _ => self.break_off(),
            }
        }
    }

    fn take_slash(&mut self) {
        self.after_foreign = false;
        // `pbm1/` can occur in a seal by chance, so there it takes a whole header to start a new log.
        let start = match (self.slashes, version_at_end(&self.kept)) {
            (0..4, version) => version.map(|length| (length, 0, self.line)),
            (_, Some(_)) => {
                self.inner_line = self.line;
                None
            }
            (_, None) => header_at_end(&self.kept).map(|length| (length, 2, self.inner_line)),
        };
        if let Some((length, slashes, line)) = start {
            let before = self.kept.len() - length;
            if self.slashes > 0 {
                self.emit(before, Shape::Endless);
            }
            self.kept.drain(..before);
            self.kept[0] = b'p';
            (self.slashes, self.start_line) = (slashes, line);
        }
        self.slashes += usize::from(start.is_some() || self.slashes > 0);
        self.keep(b'/');
    }

    /// Ends the candidate, because something has come that no log holds.
    fn break_off(&mut self) {
        if self.slashes > 0 {
            self.emit(self.kept.len(), Shape::Endless);
        }
        self.kept.clear();
        self.slashes = 0;
    }

    fn emit(&mut self, length: usize, shape: Shape) {
        let text = std::str::from_utf8(&self.kept[..length]).unwrap_or_default();
        // With its spaces dropped, "pbm 1/2 the time" would pass for a start.
        let is_prose = shape == Shape::Endless
            && text.split('/').nth(1).is_some_and(|game| game.starts_with(|c: char| c.is_ascii_digit()));
        if !is_prose {
            (self.visit)(Candidate { text, shape, line: self.start_line });
        }
    }

    fn emit_headless(&mut self) {
        let tail = &self.kept[self.kept.len().saturating_sub(CONTEXT)..];
        if looks_like_a_seal(tail) {
            (self.visit)(Candidate {
                text: std::str::from_utf8(tail).unwrap_or_default(),
                shape: Shape::Headless,
                line: self.line,
            });
        }
    }
}
