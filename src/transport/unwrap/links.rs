//! Undoes what redirectors and mail gateways do to a link, in any nesting and wherever a line breaks it.
//!
//! Proofpoint's URL Defense has no specification but its decoder, `urldecoder.py`, which its help page "How do I decode
//! a rewritten URL?" offers:
//!
//! - `/v2/url?u=LINK&...` is percent-encoded, and then has `-` for each `%` and `_` for each `/`.
//! - `/v3/__LINK__;SIGNS!...` has `*` for some signs, which follow in base64. `**A` stands for two of them, `**B` for
//!   three, and so on through base64's digits.

use std::borrow::Cow;

use base64::Engine;
use base64::alphabet::URL_SAFE;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

/// A redirector takes one round, and a gateway one or two.
const MOST_ROUNDS: usize = 12;
const V2_START: &[u8] = b"/v2/url?u";
const V3_START: &[u8] = b"/v3/__";
const V3_END: &[u8] = b"__;";
/// This bounds the search for the end of a link that has none.
const MOST_V3_WITHIN_V3: usize = 4;

/// The text with each link as it was sent. No log holds a `%`, so none is harmed.
pub fn restored(text: &[u8]) -> Cow<'_, [u8]> {
    let mut text = Cow::Borrowed(text);
    for _ in 0..MOST_ROUNDS {
        // The gateway goes first, since an escape within its link may decode to a star that is not its own.
        let Some(plainer) = without_url_defense(&text).or_else(|| percent_decoded(&text)) else { break };
        text = Cow::Owned(plainer);
    }
    text
}

/// For a text that is too large to copy.
pub fn may_be_rewritten(text: &[u8]) -> bool {
    let has_escape = memchr::memchr_iter(b'%', text).any(|at| escaped_sign(&text[at..]).is_some());
    has_escape || [V2_START, V3_START].iter().any(|start| memchr::memmem::find(text, start).is_some())
}

/// Whether wrapping, quoting or quoted-printable may have put this byte into a link.
fn is_gap(byte: &u8) -> bool {
    matches!(byte, 0..=b' ' | b'>' | b'|' | b'=')
}

/// The next byte of a link, and the text after it.
fn next_sign(text: &[u8]) -> Option<(u8, &[u8])> {
    let at = text.iter().position(|byte| !is_gap(byte))?;
    Some((text[at], &text[at + 1..]))
}

/// What follows `mark`, if the text starts with that.
fn after_mark<'a>(text: &'a [u8], mark: &[u8]) -> Option<&'a [u8]> {
    mark[1..].iter().try_fold(text.strip_prefix(&mark[..1])?, |rest, wanted| {
        next_sign(rest).and_then(|(sign, after)| (sign == *wanted).then_some(after))
    })
}

/// The two digits and the length of the escape at the start of a text, if it spells a sign of a log or a link.
fn escaped_sign(text: &[u8]) -> Option<([u8; 2], usize)> {
    let (high, rest) = next_sign(text.strip_prefix(b"%")?)?;
    let (low, rest) = next_sign(rest)?;
    let is_sign = matches!([high, low.to_ascii_uppercase()], [b'2', b'0'..=b'9' | b'A'..=b'F'] | [b'3' | b'5', b'A'..=b'F']);
    is_sign.then_some(([high, low], text.len() - rest.len()))
}

fn percent_decoded(text: &[u8]) -> Option<Vec<u8>> {
    let escapes = memchr::memchr_iter(b'%', text).filter_map(|at| Some((at, escaped_sign(&text[at..])?)));
    let mut escapes = escapes.peekable();
    escapes.peek()?;
    let mut plain = Vec::with_capacity(text.len());
    let mut decoded_to = 0;
    for (at, (digits, length)) in escapes {
        plain.extend(percent_encoding::percent_decode(&text[decoded_to..at]));
        plain.extend(percent_encoding::percent_decode(&[b'%', digits[0], digits[1]]));
        // A line break within the escape now follows it.
        plain.extend(text[at..at + length].iter().filter(|byte| is_gap(byte)));
        decoded_to = at + length;
    }
    plain.extend(percent_encoding::percent_decode(&text[decoded_to..]));
    Some(plain)
}

/// Takes the outermost layer off each link that URL Defense has rewritten, if there is one.
fn without_url_defense(text: &[u8]) -> Option<Vec<u8>> {
    let mut plain = Vec::new();
    let mut copied_to = 0;
    for at in memchr::memchr_iter(b'/', text) {
        if at < copied_to {
            continue;
        }
        if let Some((link, rest)) = version_2(&text[at..]).or_else(|| version_3(&text[at..])) {
            plain.reserve_exact(text.len() - plain.len());
            plain.extend(&text[copied_to..=at]);
            plain.extend(link);
            copied_to = text.len() - rest.len();
        }
    }
    (copied_to > 0).then(|| {
        plain.extend(&text[copied_to..]);
        plain
    })
}

/// The link that a text starts with, still percent-encoded, and the text after it.
fn version_2(text: &[u8]) -> Option<(Vec<u8>, &[u8])> {
    let text = after_mark(text, V2_START)?;
    let is_encoded = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_' | b'.' | b'~');
    let mut length = text.iter().take_while(|byte| is_encoded(byte) || is_gap(byte)).count();
    // What follows a link that is cut off must stay as it is.
    if text.get(length).is_some_and(|byte| *byte != b'&') {
        length = text.iter().take_while(|byte| is_encoded(byte) || **byte == b'=').count();
    }
    let usual = |&byte: &u8| match byte {
        b'-' => b'%',
        b'_' => b'/',
        _ => byte,
    };
    Some((text[..length].iter().map(usual).collect(), &text[length..]))
}

/// The link that a text starts with, and the text after it.
fn version_3(text: &[u8]) -> Option<(Vec<u8>, &[u8])> {
    let (mut starred, ending) = split_at_v3_end(after_mark(text, V3_START)?)?;
    let is_digit = |byte: &u8| URL_SAFE.as_str().as_bytes().contains(byte);
    let length = ending.iter().take_while(|byte| is_digit(byte) || is_gap(byte)).count();
    let digits: Vec<u8> = ending[..length].iter().copied().filter(is_digit).collect();
    let mut signs = URL_SAFE_NO_PAD.decode(digits).ok()?.into_iter();
    let mut link = Vec::with_capacity(starred.len());
    while let Some(star) = memchr::memchr(b'*', starred) {
        link.extend(&starred[..star]);
        let (count, rest) = match after_mark(&starred[star..], b"**").and_then(next_sign) {
            Some((digit, rest)) => (2 + URL_SAFE.as_str().find(char::from(digit))?, rest),
            None => (1, &starred[star + 1..]),
        };
        link.extend(signs.by_ref().take(count));
        starred = rest;
    }
    link.extend(starred);
    Some((link, &ending[length..]))
}

/// What stands before and after the end that matches a start just passed.
fn split_at_v3_end(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let mut depth = 0;
    for at in memchr::memchr2_iter(b'/', b'_', text) {
        match after_mark(&text[at..], V3_END) {
            Some(ending) if depth == 0 => return Some((&text[..at], ending)),
            Some(_) => depth -= 1,
            None => depth += usize::from(after_mark(&text[at..], V3_START).is_some()),
        }
        if depth > MOST_V3_WITHIN_V3 {
            break;
        }
    }
    None
}
