//! What a person may be called, and the rider in which a player says their own name.

use unicode_normalization::UnicodeNormalization;
use unicode_security::skeleton;

use super::digest::hash;
use super::{Log, PublicKey};
use crate::notation::printable;

const LONGEST_NAME: usize = 40;
/// As many hex digits as the shortest form of a key has.
const DIGITS_OF_A_KEY: usize = 8;

/// Why a text cannot be anyone's name, if it cannot.
pub fn flaw_in_name(name: &str) -> Option<&'static str> {
    match name.chars().count() {
        0 => Some("it is empty"),
        length if length > LONGEST_NAME => Some("it is longer than 40 characters"),
        _ if printable(name.chars()) != name => Some("it holds a control character"),
        _ if ["bot", "you"].iter().any(|word| name.eq_ignore_ascii_case(word)) => {
            Some("pbm uses that word itself")
        }
        _ => None,
    }
}

/// The same for a name that travels. It is shown to people who did not choose it, and stands beside a log.
pub fn flaw_in_sent_name(name: &str) -> Option<&'static str> {
    let letters = letters_of(name);
    let lower_case = name.to_lowercase().replace(' ', "");
    let is_like_a_key = |run: &str| run.len() >= DIGITS_OF_A_KEY;
    flaw_in_name(name).or_else(|| match letters.as_str() {
        "" => Some("it has no letter or digit"),
        _ if ["bot", "thebot", "you"].into_iter().any(looks_like(name)) => Some("pbm uses that word itself"),
        _ if name.trim() != name => Some("it starts or ends with a space"),
        _ if name.split(|c: char| !c.is_ascii_hexdigit()).any(is_like_a_key) => Some("it looks like a key"),
        _ if lower_case.contains("pbm") && lower_case.contains('/') => Some("it looks like a log"),
        _ if lower_case.contains("+rider") => Some("it looks like a log"),
        _ => None,
    })
}

/// Whether two spellings are one name, in any letter case and either Unicode form.
pub fn is_same_name(one: &str, other: &str) -> bool {
    one.to_lowercase().nfc().eq(other.to_lowercase().nfc())
}

/// A test of whether a reader could take another name for this one. Case, spaces, signs, what cannot be seen and
/// Unicode's confusable letters make no other name.
pub fn looks_like(name: &str) -> impl Fn(&str) -> bool + use<> {
    let own = appearances_of(name);
    move |other| appearances_of(other).iter().any(|it| own.contains(it))
}

/// A capital and its small letter are confused with different things, as I is with l and i is not. So there are two.
fn appearances_of(name: &str) -> [String; 2] {
    let letters = letters_of(name);
    [letters.to_lowercase(), letters].map(|it| letters_of(&skeleton(&it).collect::<String>()).to_lowercase())
}

fn letters_of(name: &str) -> String {
    // Unicode classes the Hangul fillers as letters, and they show as nothing.
    let is_blank = |c: char| matches!(c, '\u{115f}' | '\u{1160}' | '\u{3164}' | '\u{ffa0}');
    name.nfkc().filter(|&c| c.is_alphanumeric() && !is_blank(c)).collect()
}

/// A name as it travels. It is not signed: a signature would be four times as long as the rest.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SentName {
    pub name: String,
    /// Ties the name to one key in one game, so that it never slips to another player by accident.
    pub check: [u8; 4],
}

impl Log {
    /// The name as the holder of `key` sends it in this game.
    pub(crate) fn sent_name(&self, key: PublicKey, name: &str) -> SentName {
        let hash = hash("pbm1 name", &[&self.id, &key.0, name.as_bytes()]);
        SentName { name: name.to_owned(), check: std::array::from_fn(|index| hash[index]) }
    }
}
