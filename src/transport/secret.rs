//! Noticing a private key in a message.

use memchr::memmem;

/// What the text of a private key starts with.
pub const SECRET_START: &str = "pbm-secret-key-";
/// Talk about secrets has no such run of digits, and a key that is cut shorter gives little away.
const TELLING_DIGITS: usize = 32;
/// How far the digits may lie from the word, with all that wrapping and quoting put between them.
const REACH: usize = 200;

/// The characters of a text that can be part of a private key's, in lower case.
pub fn signs_of_a_secret(text: &[u8]) -> impl Iterator<Item = u8> {
    text.iter().filter(|byte| byte.is_ascii_alphanumeric() || **byte == b'-').map(u8::to_ascii_lowercase)
}

/// Whether a text holds a private key, or most of one, also when it is wrapped.
pub fn holds_a_secret(text: &[u8]) -> bool {
    memmem::find_iter(text, "secret").any(|start| {
        let mut signs = signs_of_a_secret(&text[start..text.len().min(start + REACH)]);
        b"secret-key-".iter().all(|&sign| signs.next() == Some(sign))
            && signs.take(TELLING_DIGITS).take_while(u8::is_ascii_hexdigit).count() == TELLING_DIGITS
    })
}
