//! The format's one hash function, and the fixed-size values that go into it.

use sha2::{Digest, Sha256};

pub type Hash = [u8; 32];
pub type Link = [u8; 16];
/// Sixteen fresh random bytes, which keep games and dice chains apart. The caller draws them from the system.
pub type Salt = [u8; 16];

/// SHA-256 over the label and the parts, each with its length in front.
pub fn hash(label: &str, parts: &[&[u8]]) -> Hash {
    let mut hasher = Sha256::new();
    for part in std::iter::once(&label.as_bytes()).chain(parts) {
        hasher.update(number(part.len()));
        hasher.update(part);
    }
    hasher.finalize().into()
}

pub fn number(value: usize) -> [u8; 4] {
    (value as u32).to_be_bytes()
}

/// A value that is absent is hashed as an empty part.
pub fn or_empty<const N: usize>(bytes: Option<&[u8; N]>) -> &[u8] {
    bytes.map_or(&[], |bytes| bytes)
}
