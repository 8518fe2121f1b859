//! Picks what may be logs and riders out of any bytes, in one pass and bounded memory.
//!
//! A log has a small alphabet, so all that chat and mail add to one (spaces, line breaks, quote marks, invisible
//! characters) can simply be dropped. The signatures then say whether what is left is the log that was sent.

use crate::log::{MAX_LOG_BYTES, MAX_RIDER_BYTES, RIDER_END, RIDER_START, STATEMENT_START};

pub const LOG_START: &str = "pbm1/";
pub const LOG_END: &str = ",end";
/// Outside a log, this much is kept: enough to see a start, or an end that has none.
const CONTEXT: usize = 64;
const SEED_DIGITS: usize = 16;
/// The seal is a log's fifth field.
const SLASHES_BEFORE_SEAL: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Shape {
    /// From `pbm1/` to `,end`.
    Whole,
    /// A start with no end. The prose that follows the cut may cling to it.
    Endless,
    /// The last characters of a log that has no start.
    Headless,
    /// From `+rider/` to `,fin`.
    Rider,
    /// The start of a rider with no end.
    EndlessRider,
    /// A league's text, from `pbmleague1,` to `,fin` or to where it breaks off.
    Statement,
}

/// A place in the bytes that are scanned.
#[derive(Debug, Clone, Copy, Default)]
pub struct Spot {
    pub offset: usize,
    /// Counted from 1.
    pub line: usize,
}

#[derive(Debug, Clone, Copy)]
pub struct ScanCandidate<'a> {
    pub text: &'a str,
    pub shape: Shape,
    /// Of its first letter, or of its last if it is headless.
    pub start: Spot,
    /// The offset that the scan had reached.
    pub end: usize,
}

impl ScanCandidate<'_> {
    /// Whether nothing was dropped from it, so that it cannot be pieces with talk between them.
    pub fn is_in_one_piece(&self) -> bool {
        self.end - self.start.offset <= self.text.trim_start_matches('+').len()
    }
}

pub fn scan(bytes: &[u8], visit: impl FnMut(ScanCandidate)) {
    let mut scanner = Scanner {
        kept: Vec::new(),
        within: Within::Prose { follows_end: false },
        after_foreign: false,
        here: Spot { offset: 0, line: 1 },
        start: Spot::default(),
        last_p: Spot::default(),
        last_r: [Spot::default(); 2],
        start_in_seal: Spot::default(),
        last_end: 0,
        lacks_plus: false,
        visit,
    };
    let mut rest = bytes;
    while let [byte, after @ ..] = rest {
        scanner.here.offset = bytes.len() - rest.len();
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
            b'\n' => scanner.here.line += 1,
            _ => scanner.take(*byte),
        }
    }
    scanner.break_off();
}

/// Whether a byte is neither part of a log nor one that programs scatter through a log.
pub fn ends_a_log(byte: u8) -> bool {
    byte != b'/' && byte.is_ascii() && !is_sign(byte) && !is_padding(byte)
}

pub fn is_sign(byte: u8) -> bool {
    matches!(byte, b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'+' | b',' | b':' | b'-')
}

fn is_padding(byte: u8) -> bool {
    matches!(byte, 0..=b' ' | b'>' | b'|' | b'`' | b'=' | b'\\' | b'*' | b'_' | b'~')
}

#[derive(Clone, Copy, PartialEq)]
enum Within {
    /// `follows_end` while all that is kept came straight after a log or a rider.
    Prose {
        follows_end: bool,
    },
    Log {
        slashes: usize,
    },
    Rider {
        follows_end: bool,
    },
    Statement,
}

struct Scanner<F> {
    kept: Vec<u8>,
    within: Within,
    /// Whether a character outside ASCII has been dropped since the last one kept.
    after_foreign: bool,
    here: Spot,
    start: Spot,
    /// A start is known for one only at its slash, so the spots of its possible first letters are remembered.
    last_p: Spot,
    last_r: [Spot; 2],
    /// The last `pbm1/` within a seal.
    start_in_seal: Spot,
    /// The offset just past the last end of a log or a rider.
    last_end: usize,
    /// Whether the current rider came with no plus before it.
    lacks_plus: bool,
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

fn has_long_hex(text: &[u8]) -> bool {
    text.split(|byte| !byte.is_ascii_hexdigit()).any(|digits| digits.len() > 40)
}

/// Whether `text` ends with `pbmleague1,`, whatever its version. A phone may capitalise it.
fn ends_with_statement_start(text: &[u8]) -> bool {
    let Some([b'p' | b'P', word @ .., b'1'..=b'9', b',']) = text.last_chunk::<{ STATEMENT_START.len() }>()
    else {
        return false;
    };
    STATEMENT_START.as_bytes()[1..].starts_with(word)
}

/// `+rider`
const RIDER_WORD: &[u8] = RIDER_START.as_bytes().split_at(RIDER_START.len() - 1).0;

impl<F: FnMut(ScanCandidate)> Scanner<F> {
    #[inline]
    fn take(&mut self, byte: u8) {
        match byte {
            b'/' => self.take_slash(),
            0x80.. => self.after_foreign = true,
            _ if is_sign(byte) => self.keep(byte),
            _ if is_padding(byte) => {}
            _ => self.break_off(),
        }
    }

    #[inline]
    fn keep(&mut self, byte: u8) {
        if self.after_foreign {
            self.after_foreign = false;
            self.restore_dash_before(byte);
        }
        self.kept.push(byte);
        if self.kept.len() <= RIDER_WORD.len() {
            self.judge_word_at_end();
        }
        match byte {
            b'p' | b'P' => self.last_p = self.here,
            b'r' => self.last_r = [self.last_r[1], self.here],
            b'd' if self.kept.ends_with(LOG_END.as_bytes()) => self.end_log(),
            b',' if ends_with_statement_start(&self.kept) => self.start_statement(),
            b'n' if self.kept.ends_with(RIDER_END.as_bytes()) => self.end_rider(),
            _ => {}
        }
        if self.kept.len() > MAX_RIDER_BYTES {
            match self.within {
                Within::Prose { .. } => drop(self.kept.drain(..MAX_RIDER_BYTES - CONTEXT)),
                Within::Log { .. } if self.kept.len() <= MAX_LOG_BYTES => {}
                Within::Log { .. } | Within::Rider { .. } | Within::Statement => self.break_off(),
            }
        }
    }

    /// A word that touches an end, and goes on like a rider's start, is a rider even if it is cut off there.
    fn judge_word_at_end(&mut self) {
        let follows_end =
            matches!(self.within, Within::Prose { follows_end: true } | Within::Rider { follows_end: true });
        if !follows_end || self.here.offset + 1 != self.last_end + self.kept.len() {
            return;
        }
        if !RIDER_WORD.starts_with(&self.kept) {
            self.within = Within::Prose { follows_end };
        } else if self.kept == RIDER_WORD[..2] {
            self.within = Within::Rider { follows_end };
            self.start = self.here;
        }
    }

    /// Between two cells only a sign can stand, so what stood there was a dash, in whatever encoding.
    fn restore_dash_before(&mut self, byte: u8) {
        let holds_turns = matches!(self.within, Within::Log { slashes: 3 } | Within::Rider { .. });
        if holds_turns && self.kept.last().is_some_and(u8::is_ascii_digit) && byte.is_ascii_uppercase() {
            self.kept.push(b'-');
        }
    }

    fn take_slash(&mut self) {
        self.after_foreign = false;
        let version = version_at_end(&self.kept);
        match (self.within, version) {
            // `pbm1/` can occur in a seal by chance, so there it takes a whole header to start a new log.
            (Within::Log { slashes: SLASHES_BEFORE_SEAL.. }, Some(_)) => self.start_in_seal = self.last_p,
            // The log's end has been cut in two.
            (Within::Log { .. }, None)
                if self.kept.strip_suffix(RIDER_WORD).is_some_and(|it| it.ends_with(b"d")) =>
            {
                self.start_rider();
            }
            (Within::Log { slashes: SLASHES_BEFORE_SEAL.. }, None) => {
                if let Some(length) = header_at_end(&self.kept) {
                    self.start_log(length, 2, self.start_in_seal);
                }
            }
            (_, Some(length)) => self.start_log(length, 0, self.last_p),
            (Within::Log { .. }, None) => {}
            (Within::Rider { .. }, None) if self.kept == RIDER_WORD => {}
            (Within::Prose { follows_end: true }, None) if self.kept == RIDER_WORD[1..] => {
                // A web form has turned its plus into a space, unless this is prose.
                self.kept.insert(0, b'+');
                self.within = Within::Prose { follows_end: false };
                self.start_rider();
            }
            (_, None) if self.kept.ends_with(RIDER_WORD) => self.start_rider(),
            (Within::Prose { .. }, None) if self.kept.ends_with(&RIDER_WORD[1..]) => {
                // A chat has cut the message just after the plus, unless this is prose.
                self.kept.insert(self.kept.len() + 1 - RIDER_WORD.len(), b'+');
                self.start_rider();
                self.lacks_plus = true;
            }
            (_, None) => {}
        }
        if let Within::Log { slashes } = &mut self.within {
            *slashes += 1;
        }
        self.keep(b'/');
    }

    /// Begins a log with the last `length` characters, which hold this many slashes.
    fn start_log(&mut self, length: usize, slashes: usize, start: Spot) {
        self.cut_before_last(length);
        self.kept[0] = b'p';
        self.within = Within::Log { slashes };
        self.start = start;
    }

    fn start_rider(&mut self) {
        let follows_end = self.within == Within::Prose { follows_end: true } && self.kept == RIDER_WORD;
        self.cut_before_last(RIDER_WORD.len());
        self.within = Within::Rider { follows_end };
        self.start = self.last_r[0];
        self.lacks_plus = false;
    }

    fn start_statement(&mut self) {
        self.cut_before_last(STATEMENT_START.len());
        self.kept[0] = b'p';
        self.within = Within::Statement;
        self.start = self.last_p;
    }

    fn end_log(&mut self) {
        match self.within {
            Within::Log { .. } => self.emit(self.kept.len(), Shape::Whole),
            Within::Rider { .. } | Within::Statement => self.cut_before_last(0),
            Within::Prose { .. } => self.emit_headless(),
        }
        self.pass_end();
    }

    /// A league's text ends as a rider does.
    fn end_rider(&mut self) {
        if self.within == Within::Statement {
            return self.break_off();
        }
        if !matches!(self.within, Within::Rider { .. }) {
            return;
        }
        if !self.is_rider_in_name_only(self.kept.len()) {
            self.emit(self.kept.len(), Shape::Rider);
        }
        self.pass_end();
    }

    fn pass_end(&mut self) {
        self.kept.clear();
        self.within = Within::Prose { follows_end: true };
        self.last_end = self.here.offset + 1;
    }

    /// With its spaces dropped, "horse + rider/saddle" starts like a rider. Away from a log, it takes a kind too.
    fn is_rider_in_name_only(&self, length: usize) -> bool {
        let slashes = self.kept[..length].iter().filter(|&&byte| byte == b'/');
        self.within == Within::Rider { follows_end: false } && slashes.count() < 2
    }

    /// Ends the candidate, because something has come that no log holds.
    fn break_off(&mut self) {
        self.cut_before_last(0);
        self.within = Within::Prose { follows_end: false };
    }

    /// Gives up on all that is kept but the last `spared` characters.
    fn cut_before_last(&mut self, spared: usize) {
        let length = self.kept.len() - spared;
        let text = &self.kept[..length];
        let field = |index| text.split(|&byte| byte == b'/').nth(index);
        match self.within {
            // With its spaces dropped, "pbm 1/2 the time" would pass for a start.
            Within::Log { .. } if field(1).and_then(<[u8]>::first).is_some_and(u8::is_ascii_digit) => {}
            Within::Log { .. } => self.emit(length, Shape::Endless),
            Within::Rider { .. } if self.is_rider_in_name_only(length) => {}
            // An address such as example.org/rider/help/ has no signature in it.
            Within::Rider { .. } if self.lacks_plus && !has_long_hex(text) => {}
            Within::Rider { .. } => self.emit(length, Shape::EndlessRider),
            Within::Prose { follows_end: true } if length > 1 && RIDER_WORD.starts_with(text) => {
                self.start = self.here;
                self.emit(length, Shape::EndlessRider);
            }
            Within::Statement => self.emit(length, Shape::Statement),
            Within::Prose { .. } => {}
        }
        self.kept.drain(..length);
    }

    fn emit(&mut self, length: usize, shape: Shape) {
        let text = std::str::from_utf8(&self.kept[..length]).unwrap_or_default();
        (self.visit)(ScanCandidate { text, shape, start: self.start, end: self.here.offset + 1 });
    }

    fn emit_headless(&mut self) {
        let tail = &self.kept[self.kept.len().saturating_sub(CONTEXT)..];
        if looks_like_a_seal(tail) {
            let text = std::str::from_utf8(tail).unwrap_or_default();
            (self.visit)(ScanCandidate {
                text,
                shape: Shape::Headless,
                start: self.here,
                end: self.here.offset + 1,
            });
        }
    }
}
