//! Which outside text may stand in a mail's header.

use crate::notation::printable;

/// How the ids of the mails that pbm writes end.
pub const OWN_ID_ENDING: &str = "@pbm.invalid";
const LONGEST: usize = 250;

fn is_plain(character: char) -> bool {
    character.is_ascii_graphic() && !"<>,;\"()\\".contains(character)
}

/// Whether a message's id can stand between angle brackets as it is.
#[cfg(feature = "cli")]
pub fn fits_a_header(text: &str) -> bool {
    (1..=LONGEST).contains(&text.len()) && text.chars().all(is_plain)
}

/// Whether a text is one address and nothing else, such as `ann@example.org`. It may be in any script.
pub fn is_plain_address(text: &str) -> bool {
    let Some((user, host)) = text.split_once('@') else { return false };
    // These would make a mail program read a group, a route or an encoded word.
    let has_syntax = text.contains([':', '[', ']']) || text.contains("=?") || host.contains('@');
    let is_foreign = |it: char| !it.is_ascii() && !it.is_whitespace() && it != char::REPLACEMENT_CHARACTER;
    let has_both_parts = !user.is_empty() && !host.is_empty();
    has_both_parts
        && !has_syntax
        && text.len() <= LONGEST
        && user.chars().all(|it| is_plain(it) || it.is_alphanumeric())
        && host.chars().all(|it| is_plain(it) || is_foreign(it))
        && printable(text.chars()) == text
}

/// A plain address with its domain in ASCII, which every mail server takes.
#[cfg(feature = "cli")]
pub fn mailable(address: &str) -> Option<String> {
    let (user, host) = address.split_once('@').filter(|_| is_plain_address(address))?;
    let host = if host.is_ascii() { host.to_owned() } else { idna::domain_to_ascii(host).ok()? };
    // A full-width comma, say, has become a real one by now.
    Some(format!("{user}@{host}")).filter(|address| is_plain_address(address))
}

pub fn same_address(one: &str, other: &str) -> bool {
    #[cfg(feature = "cli")]
    if !(one.is_ascii() && other.is_ascii())
        && let (Some(one), Some(other)) = (mailable(one), mailable(other))
    {
        return one.eq_ignore_ascii_case(&other);
    }
    one.eq_ignore_ascii_case(other)
}

/// What stands before the `@`.
#[cfg(feature = "unwrap")]
pub fn user_of(address: &str) -> &str {
    address.split('@').next().unwrap_or_default()
}

/// Whether it is where bounces come from.
#[cfg(feature = "unwrap")]
pub fn is_mail_server(address: &str) -> bool {
    user_of(address).eq_ignore_ascii_case("mailer-daemon")
}
