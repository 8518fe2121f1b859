//! The signed string: its text, seal, hash chain and dice. Nothing here knows any game's rules.
//!
//! Most programs want [`Match`](crate::referee::Match), which also checks the moves. `docs/format.md` gives
//! every byte.
//!
//! ```
//! use pbm::log::{Log, SecretKey};
//! use pbm::referee::{Invitation, Match};
//!
//! let key = SecretKey::from_bytes([7; 32]);
//! let game = Match::start(&Invitation::new(&pbm::games::DRAUGHTAGONS, [1; 8]), &key, [2; 16])?;
//! let log: Log = game.to_string().parse()?;
//! log.check_signatures()?;
//! assert!(log.entries().is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod authors;
mod chain;
mod dice;
mod digest;
mod error;
mod header;
mod key;
mod name;
mod radix;
mod rider;
mod seat;
mod statement;
mod text;

use std::sync::Arc;

pub(crate) use dice::Stream;
pub use digest::Salt;
pub(crate) use digest::{Hash, Link, hash};
pub use error::LogError;
pub use header::{DiceKind, Mode};
pub(crate) use header::{Header, game_field};
pub(crate) use key::Signature;
pub use key::{KeyError, PublicKey, SecretKey};
pub(crate) use name::{SentName, flaw_in_name, flaw_in_sent_name, is_same_name, looks_like};
pub(crate) use radix::{Digit, DigitReader, write_digits};
pub use rider::RiderError;
pub(crate) use rider::{
    Choice, Exchange, MAX_RIDER_BYTES, MOST_ANSWERS, MOST_LINES, Rider, Takeback, parse_riders,
};
pub(crate) use rider::{RIDER_END, RIDER_START};
pub(crate) use seat::Seat;
use seat::Signer;
pub(crate) use statement::{STATEMENT_END, STATEMENT_START, Statement, StatementError};
pub(crate) use text::{Body, Envelope, MAX_LOG_BYTES, parse_game};

use crate::notation::Entry;

/// How one log stands to another.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Relation {
    /// They belong to different games.
    Unrelated,
    /// They mean the same.
    Same,
    /// This one holds all of the other, and more.
    Extends,
    /// The other holds all of this one, and more.
    Older,
    /// They differ.
    Forks {
        /// The first entry that differs, counted from 1. It is 0 if the invitations do.
        entry: usize,
        /// The key that signed that entry in both, unless the entry takes a seat.
        signer: Option<PublicKey>,
    },
}

/// A log in its readable spelling. Parsing one checks neither its signatures nor its moves.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Log {
    pub(crate) header: Header,
    id: Hash,
    /// Shared, because judging a log copies it several times.
    entries: Arc<Vec<String>>,
    guest_opens: bool,
    creator: Signer,
    guest: Option<Signer>,
    /// The start of the chain, then its head after each entry.
    heads: Vec<Hash>,
}

impl Log {
    pub(crate) fn invite(header: Header, key: &SecretKey) -> Self {
        let id = header.id();
        let is_sealed = header.dice == DiceKind::Sealed;
        let anchor = is_sealed.then(|| chain::secret_link(key, &id, &header.salt, Seat::Creator, 0));
        let start = chain::start(&id, anchor.as_ref());
        let creator = Signer {
            key: key.public(),
            salt: Some(header.salt),
            links: anchor.into_iter().collect(),
            signature: key.sign(&start),
        };
        Self {
            guest_opens: header.guest_opens(false),
            header,
            id,
            entries: Arc::default(),
            creator,
            guest: None,
            heads: vec![start],
        }
    }

    /// The game's id, as 64 hex digits.
    pub fn id(&self) -> String {
        hex::encode(self.id)
    }

    pub(crate) fn id_bytes(&self) -> &Hash {
        &self.id
    }

    /// Enough of the id to name the game by.
    #[doc(hidden)]
    pub fn short_id(&self) -> String {
        hex::encode(&self.id[..4])
    }

    pub(crate) fn head(&self) -> Hash {
        self.heads[self.entries.len()]
    }

    /// The chain's head once it had this many entries.
    pub(crate) fn head_at(&self, entries: usize) -> Option<&Hash> {
        self.heads.get(entries)
    }

    /// The head that the chain would have had with another entry of this number, which takes no seat.
    fn head_with(&self, number: usize, entry: &Entry) -> Hash {
        chain::extend(&self.heads[number - 1], &entry.to_string(), self.link_of(number - 1), None)
    }

    /// The head after two more entries, in a game with no sealed dice and no open seat.
    pub(crate) fn head_after(head: &Hash, entries: [&Entry; 2]) -> Hash {
        entries.iter().fold(*head, |head, entry| chain::extend(&head, &entry.to_string(), None, None))
    }

    /// Each player's message as it is spelt, oldest first: a turn, `join` or `reveal`.
    pub fn entries(&self) -> &[String] {
        &self.entries
    }

    /// The entry with this index, counted from 0. `None` past the end, and for text that is no entry in any game,
    /// which only a log that has not been verified can hold.
    pub fn entry(&self, index: usize) -> Option<Entry> {
        self.entries.get(index)?.parse().ok()
    }

    /// The link that an entry revealed.
    pub(crate) fn link_of(&self, index: usize) -> Option<&Link> {
        let seats = if self.header.mode == Mode::TwoPlayer { 2 } else { 1 };
        self.signer(self.seat_of(index))?.links.get(index / seats + 1)
    }

    /// The link that this key would reveal with the next entry, if it holds that seat and the dice are sealed.
    pub(crate) fn next_link(&self, key: &SecretKey) -> Option<Link> {
        let seat = self.seat_of(self.entries.len());
        let signer =
            self.signer(seat).filter(|signer| signer.key == key.public() && !signer.links.is_empty())?;
        Some(chain::secret_link(key, &self.id, &signer.salt?, seat, signer.links.len()))
    }

    /// Whether a link follows from the newest that the next entry's seat has revealed.
    pub(crate) fn link_follows(&self, link: &Link) -> bool {
        let seat = self.seat_of(self.entries.len());
        self.signer(seat).is_some_and(|signer| {
            signer.links.last() == Some(&chain::link_before(link, &self.id, seat, signer.links.len()))
        })
    }

    /// Signs any text as the next entry, with no check of rules, turn or key. `salt` is used only if the entry
    /// takes a seat. For honest play use [`Match::play`](crate::referee::Match::play).
    #[doc(hidden)]
    pub fn sign_unchecked(&mut self, entry: &str, key: &SecretKey, salt: Salt) {
        self.append(entry, key, salt, self.next_link(key));
    }

    /// `link` is [`Self::next_link`], which takes long enough that it is worth working out only once.
    pub(crate) fn append(&mut self, entry: &str, key: &SecretKey, salt: Salt, link: Option<Link>) {
        if self.entries.is_empty() {
            self.guest_opens = self.header.guest_opens(Entry::of_keyword(entry) == Some(Entry::Join));
        }
        let seat = self.seat_of(self.entries.len());
        if seat == Seat::Guest && self.guest.is_none() {
            let salt = (self.header.dice == DiceKind::Sealed).then_some(salt);
            let first = salt.map(|salt| chain::secret_link(key, &self.id, &salt, seat, 1));
            self.guest = Some(Signer {
                key: key.public(),
                salt,
                links: chain::links_up_to(first, &self.id, seat, 1),
                signature: [0; 64],
            });
        } else {
            self.signer_mut(seat).links.extend(link);
        }
        self.extend_chain(entry.to_owned());
        self.signer_mut(seat).signature = key.sign(&self.head());
    }

    /// Adds an entry that its seat has signed ahead, in a game with no sealed dice and no open seat.
    pub(crate) fn append_signed(&mut self, entry: &Entry, signature: Signature) {
        let seat = self.seat_of(self.entries.len());
        self.extend_chain(entry.to_string());
        self.signer_mut(seat).signature = signature;
    }

    /// That entry's seat is left with a signature that no longer fits, until [`Self::append_signed`] replaces it.
    pub(crate) fn drop_last_entry(&mut self) {
        Arc::make_mut(&mut self.entries).pop();
        self.heads.pop();
    }

    /// Adds an entry whose link the seats already hold.
    pub(crate) fn extend_chain(&mut self, entry: String) {
        let index = self.entries.len();
        let newcomer = self.guest.as_ref().filter(|_| self.takes_seat(index));
        self.heads.push(chain::extend(&self.heads[index], &entry, self.link_of(index), newcomer));
        Arc::make_mut(&mut self.entries).push(entry);
    }

    /// Checks each seat's signature on its newest entry, which vouches for everything before it.
    pub fn check_signatures(&self) -> Result<(), LogError> {
        for seat in Seat::BOTH {
            let Some(signer) = self.signer(seat) else { continue };
            let signed_entries = self.last_index_of(seat).map_or(0, |index| index + 1);
            if !signer.key.verifies(&self.heads[signed_entries], &signer.signature) {
                return Err(LogError::Altered(match seat {
                    Seat::Creator => "the signature of the player who started the game does not match",
                    Seat::Guest => "the signature of the player who joined the game does not match",
                }));
            }
        }
        Ok(())
    }

    /// How this log stands to `other`. It proves something only if both have had their signatures checked.
    #[doc(hidden)]
    pub fn relation_to(&self, other: &Self) -> Relation {
        if self.id != other.id {
            return Relation::Unrelated;
        }
        let Some(entry) = self.parting_from(other) else {
            return match self.entries.len().cmp(&other.entries.len()) {
                std::cmp::Ordering::Equal => Relation::Same,
                std::cmp::Ordering::Greater => Relation::Extends,
                std::cmp::Ordering::Less => Relation::Older,
            };
        };
        let author = |log: &Self| {
            entry
                .checked_sub(1)
                .filter(|&index| !log.takes_seat(index))
                .and_then(|index| log.author_of(index))
        };
        Relation::Forks { entry, signer: author(self).filter(|_| author(self) == author(other)) }
    }

    /// Whether this log has all of another, which may be the same.
    pub(crate) fn holds(&self, other: &Self) -> bool {
        self.head_at(other.entries.len()) == Some(&other.head())
    }

    /// The first entry that differs from another log of the game, as in [`Relation::Forks`].
    pub(crate) fn parting_from(&self, other: &Self) -> Option<usize> {
        self.heads.iter().zip(&other.heads).position(|(ours, theirs)| ours != theirs)
    }

    pub(crate) fn entries_shared_with(&self, other: &Self) -> usize {
        let of_the_shorter = self.entries.len().min(other.entries.len());
        self.parting_from(other).map_or(of_the_shorter, |entry| entry.saturating_sub(1))
    }

    /// Whether one key has taken the seat with the same move in both. Two devices do that with two salts.
    pub(crate) fn repeats_seat_entry_of(&self, other: &Self, entry: usize) -> bool {
        entry.checked_sub(1).is_some_and(|index| self.takes_seat(index))
            && self.key_of(Seat::Guest) == other.key_of(Seat::Guest)
            && self.entries.get(..entry) == other.entries.get(..entry)
    }

    /// How many turns the first `entries` entries hold.
    pub(crate) fn turns_within(&self, entries: usize) -> usize {
        let is_turn = |text: &&String| Entry::of_keyword(text).is_none_or(|entry| entry.counts_as_turn());
        self.entries.iter().take(entries).filter(is_turn).count()
    }

    pub(crate) fn turns(&self) -> usize {
        self.turns_within(self.entries.len())
    }
}
