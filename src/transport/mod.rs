//! Finding logs in whatever was pasted or saved, and writing them as links.
//!
//! [`receive`] gives the one game of a paste or a file, and a [`Collection`] the games of many. Both take the same
//! three steps: *unwrap* mail, archives, JSON and HTML down to text, *scan* that for what may be logs and riders, and
//! *verify* those, putting together any that came in pieces.
//!
//! ```
//! # use pbm::{log::SecretKey, referee::{Invitation, Match}};
//! # let invitation = Invitation::new(&pbm::games::WINDMILLS, [3; 8]);
//! let log = Match::start(&invitation, &SecretKey::from_bytes([1; 32]), [4; 16])?.to_string();
//! let chat = format!("[10:02] Ann: {}\n[10:03] Ann: {} Bye.", &log[..70], &log[70..]);
//! let delivery = pbm::transport::receive(chat.as_bytes(), None, pbm::games::ALL)?;
//! assert_eq!(delivery.game.to_string(), log);
//! assert!(delivery.warnings.is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod address;
mod branches;
mod checker;
mod collection;
mod damage;
mod delivery;
mod error;
#[cfg(feature = "unwrap")]
mod filing;
mod gather;
mod length;
mod link;
mod passage;
mod quoted;
mod reassemble;
mod reports;
mod scan;
mod secret;
mod statements;
mod thread;
mod transcript;
#[cfg(feature = "unwrap")]
mod unwrap;

use std::borrow::Cow;
use std::io::{self, Read};

pub(crate) use address::is_plain_address;
#[cfg(feature = "cli")]
pub(crate) use address::{OWN_ID_ENDING, fits_a_header, is_mail_server, mailable, same_address, user_of};
pub use branches::Branch;
pub use collection::{Collected, Collection};
#[cfg(feature = "cli")]
pub(crate) use delivery::receive_with_forks;
pub use delivery::{Delivery, Found, find, receive};
pub use error::{FindError, Problem, ReceiveError, Skipped, Unreadable, Warning};
#[cfg(feature = "cli")]
pub(crate) use filing::{Filing, Fingerprint, fingerprint};
use gather::Gatherer;
pub use length::LongMessage;
pub use link::link;
pub(crate) use link::link_to_text;
pub(crate) use link::page_address;
pub(crate) use secret::{SECRET_START, signs_of_a_secret};
pub(crate) use statements::FoundStatement;
pub use thread::Thread;
#[cfg(feature = "cli")]
pub(crate) use unwrap::decoded;

/// The most that one paste, mail or chat export may be.
pub(crate) const MAX_PASTE_BYTES: usize = 256 << 20;

/// The text of a file as an editor saved it: in UTF-8, with or without a byte order mark, or in UTF-16 with one.
pub(crate) fn text_of(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

fn read_into(
    gatherer: &mut Gatherer,
    mut source: impl Read,
    known_length: Option<u64>,
) -> Result<(), ReceiveError> {
    #[cfg(feature = "unwrap")]
    let read = unwrap::read_file(gatherer, &mut source, known_length);
    #[cfg(not(feature = "unwrap"))]
    let read = read_whole(Vec::new(), &mut source, known_length).map(|text| {
        gatherer.messages += 1;
        gatherer.read(&text, passage::Origin::default());
    });
    gatherer.end_file();
    read
}

/// The bytes of a file, of which `start` has been read.
fn read_whole(
    mut start: Vec<u8>,
    rest: &mut dyn Read,
    known_length: Option<u64>,
) -> Result<Vec<u8>, ReceiveError> {
    let is_too_long = known_length.is_some_and(|length| length > MAX_PASTE_BYTES as u64);
    if is_too_long || !read_within(MAX_PASTE_BYTES, rest, &mut start)? {
        return Err(FindError::TooLarge.into());
    }
    Ok(start)
}

/// Appends the source to `bytes`, and tells whether it ended within the limit. The buffer never grows past that.
fn read_within(limit: usize, source: &mut dyn Read, bytes: &mut Vec<u8>) -> io::Result<bool> {
    while bytes.len() < limit {
        let step = bytes.len().max(8 << 10).min(limit - bytes.len());
        bytes.try_reserve_exact(step)?;
        if source.take(step as u64).read_to_end(bytes)? < step {
            return Ok(true);
        }
    }
    Ok(io::copy(&mut source.take(1), &mut io::sink())? == 0)
}

/// Whether a text shows a log or a piece of one, as a file's name would not.
#[cfg(feature = "cli")]
pub(crate) fn holds_part_of_a_log(text: &[u8]) -> bool {
    let mut found = false;
    scan::scan(&unwrap::restored(text), |_| found = true);
    found
}

/// How many stretches of a text have a log's start, fields and end. None is verified.
#[cfg(feature = "cli")]
pub(crate) fn count_whole_logs(text: &[u8]) -> usize {
    let mut count = 0;
    scan::scan(text, |candidate| {
        count +=
            usize::from(candidate.shape == scan::Shape::Whole && candidate.text.matches('/').count() >= 4);
    });
    count
}
