//! Base64 that no header announces: above a mailing list's footer, in a mail's pasted source, or in a field or a link.

use mail_parser::decoders::base64::base64_decode;
use memchr::memmem;

use super::kind::{FileKind, RARE_DOCUMENT, split_line};
use super::{UnwrapLayer, Unwrapper};
use crate::log::RIDER_END;
use crate::transport::scan::{LOG_END, LOG_START};

/// Encoders write lines of 60 to 76 characters. A shorter line that looks like base64 is a word.
pub const SHORTEST_FULL_LINE: usize = 40;

fn is_base64(line: &[u8]) -> bool {
    !line.is_empty()
        && line.iter().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/' | b'='))
}

fn without_margin(line: &[u8]) -> &[u8] {
    let margin = line.iter().take_while(|byte| matches!(byte, b'>' | b'|' | b' ' | b'\t')).count();
    line[margin..].trim_ascii_end()
}

/// The lines of base64 that a text starts with, joined, and the text after them.
pub fn split_block(text: &[u8]) -> (Vec<u8>, &[u8]) {
    let mut block = Vec::new();
    let mut width = 0;
    let mut rest = text;
    loop {
        let (line, after) = split_line(rest);
        let line = without_margin(line);
        if !is_base64(line) {
            return (block, rest);
        }
        block.extend(line);
        rest = after;
        if line.len() < width || line.ends_with(b"=") {
            return (block, rest);
        }
        width = line.len();
    }
}

/// Whether a byte is a digit of base64, in its usual alphabet or in the one for links.
fn is_digit(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/' | b'-' | b'_')
}

/// A log's header, its seal and its riders' signatures all pass for base64, and the scanner has had them.
fn is_part_of_a_log(run: &[u8], after: &[u8]) -> bool {
    run.starts_with(LOG_START.as_bytes())
        || [LOG_END, RIDER_END].iter().any(|end| after.starts_with(end.as_bytes()))
}

/// The first long stretch of base64 in a text, in the usual alphabet, and the text after it.
fn next_block(mut text: &[u8]) -> Option<(Vec<u8>, &[u8])> {
    loop {
        text = &text[text.iter().position(is_digit)?..];
        let (run, after) = text.split_at(text.iter().take_while(|byte| is_digit(byte)).count());
        if run.len() < SHORTEST_FULL_LINE || is_part_of_a_log(run, after) {
            text = after;
            continue;
        }
        let ends_line = after.iter().find(|byte| !matches!(byte, b' ' | b'\t' | b'\r')) == Some(&b'\n');
        if ends_line && is_base64(run) {
            return Some(split_block(text));
        }
        let usual_digit = |&byte: &u8| match byte {
            b'-' => b'+',
            b'_' => b'/',
            _ => byte,
        };
        return Some((run.iter().map(usual_digit).collect(), after));
    }
}

/// Any long word passes for base64, and so does a seal. Those decode to noise, which has a short magic number at times.
fn is_more_than_noise(bytes: &[u8]) -> bool {
    match FileKind::of(bytes) {
        FileKind::Mail | FileKind::Mailbox | FileKind::Zip | FileKind::Gzip => true,
        FileKind::Utf16 => memmem::find(bytes, b"p\0b\0m").is_some(),
        FileKind::Document(kind) if kind != RARE_DOCUMENT => true,
        FileKind::Text | FileKind::OldMacText | FileKind::Json => memmem::find(bytes, b"pbm").is_some(),
        _ => memmem::find(bytes, b"pbm1/").is_some(),
    }
}

impl Unwrapper<'_> {
    /// Reads each stretch of base64 in a text that decodes to something of use.
    pub(super) fn stray_base64(&mut self, mut text: &[u8], layer: UnwrapLayer) {
        while let Some((mut block, after)) = next_block(text) {
            text = after;
            if !self.has_room(block.len(), layer) {
                continue;
            }
            // The decoder drops the last bytes of a block that has no padding.
            block.push(b'=');
            let bytes = base64_decode(&block).unwrap_or_default();
            drop(block);
            if is_more_than_noise(&bytes) {
                self.open(&bytes, layer.inner(bytes.len()));
            }
        }
    }
}
