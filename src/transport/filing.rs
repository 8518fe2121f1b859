//! Where a mail was kept, and whether it has been read before.

/// What the place where a mail is kept says of it. Times are in seconds since 1970.
#[derive(Debug, Clone, Copy, Default)]
pub struct Filing {
    /// Whether it was found among other mail, and not given by itself.
    pub is_in_mailbox: bool,
    /// Whether it lies among the drafts.
    pub is_draft: bool,
    /// When it was put in its mailbox.
    pub delivered: Option<u64>,
    /// When its file was last written.
    pub modified: Option<u64>,
}

/// Tells a mail or a file from every other.
pub type Fingerprint = u128;

pub fn fingerprint(parts: &[&[u8]]) -> Fingerprint {
    let hash = crate::log::hash("pbm mailbox", parts);
    u128::from_le_bytes(std::array::from_fn(|index| hash[index]))
}

/// The mails of mbox files that need no second reading, and all that the current file has held.
#[derive(Debug, Default)]
pub struct SeenMails {
    pub earlier: std::collections::HashSet<Fingerprint>,
    pub in_this_file: Vec<Fingerprint>,
}
