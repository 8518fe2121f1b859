//! Reads a delivery as plain text, where the feature `unwrap` is off.

use std::io::{self, Read};

use super::{MAX_PASTE_BYTES, Thread};

pub const BREAK: &[u8] = b"\n.\n";

pub struct Message<'a> {
    pub place: String,
    pub text: &'a [u8],
    pub thread: Option<Thread>,
}

pub fn each_message(bytes: impl Read, _: Option<u64>, visit: &mut dyn FnMut(Message)) -> io::Result<()> {
    let mut text = Vec::new();
    if bytes.take(MAX_PASTE_BYTES as u64 + 1).read_to_end(&mut text)? > MAX_PASTE_BYTES {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    visit(Message { place: String::new(), text: &text, thread: None });
    Ok(())
}
