//! Base64 that is not all of its part: under a mailing list's footer, or in a mail's source that was pasted.

use mail_parser::decoders::base64::base64_decode;
use memchr::memmem;

use super::kind::{Kind, split_line};
use super::{Layer, Unwrapper};

/// Encoders write lines of 60 to 76 characters. A shorter line that looks like base64 is a word.
pub const SHORTEST_FULL_LINE: usize = 40;

fn is_base64(line: &[u8]) -> bool {
    !line.is_empty()
        && line.iter().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/' | b'='))
}

fn without_margin(line: &[u8]) -> &[u8] {
    let margin = line.iter().take_while(|byte| matches!(byte, b'>' | b' ' | b'\t')).count();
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

impl Unwrapper<'_> {
    /// Reads each block of base64 in a text that decodes to something of use. A wrapped seal decodes to noise.
    pub(super) fn stray_base64(&mut self, text: &[u8], layer: Layer) {
        let mut rest = text;
        while rest.len() >= SHORTEST_FULL_LINE {
            let (line, after) = split_line(rest);
            let line = without_margin(line);
            if line.len() < SHORTEST_FULL_LINE || !is_base64(line) {
                rest = after;
                continue;
            }
            let (block, after) = split_block(rest);
            rest = after;
            if !self.has_room(block.len(), layer) {
                continue;
            }
            let bytes = base64_decode(&block).unwrap_or_default();
            drop(block);
            let is_wrapper = matches!(Kind::of(&bytes), Kind::Mail | Kind::Mailbox | Kind::Zip | Kind::Gzip);
            if is_wrapper || memmem::find(&bytes, b"pbm1").is_some() {
                self.open(&bytes, layer.inner(bytes.len()));
            }
        }
    }
}
