//! Which outside text may stand in a mail's header.

/// How the ids of the mails that pbm writes end.
pub const OWN_ID_ENDING: &str = "@pbm.invalid";

/// Whether a message's id can stand between angle brackets as it is.
pub fn fits_a_header(text: &str) -> bool {
    (1..=250).contains(&text.len())
        && text.bytes().all(|byte| byte.is_ascii_graphic() && !b"<>,;\"()\\".contains(&byte))
}

/// Whether a text is one address and nothing else, such as `ann@example.org`.
pub fn is_plain_address(text: &str) -> bool {
    let parts = text.split_once('@');
    // These would make a mail program read a group, a route or an encoded word.
    let has_syntax = text.contains([':', '[', ']']) || text.contains("=?");
    fits_a_header(text)
        && !has_syntax
        && parts.is_some_and(|(user, host)| !user.is_empty() && !host.is_empty() && !host.contains('@'))
}

pub fn same_address(one: &str, other: &str) -> bool {
    one.eq_ignore_ascii_case(other)
}
