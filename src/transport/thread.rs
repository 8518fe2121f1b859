//! What a reply needs from the mail that brought a log, and which mail of several that is.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::address::{OWN_ID_ENDING, same_address};
use crate::log::{Log, Seat};
use crate::referee::Match;

/// The mail that brought a log, and the addresses that the game's turns have come from. All of it is outside text.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Thread {
    pub(crate) message_id: Option<String>,
    pub(crate) references: Vec<String>,
    /// Where its writer takes replies. A list may hide that.
    pub(crate) from: Option<String>,
    /// The first recipient.
    pub(crate) to: Option<String>,
    /// By its sender's word.
    pub(crate) date: Option<u64>,
    /// How many entries the mail's log had.
    pub(crate) entries: usize,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) also_to: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) cc: Vec<String>,
    /// Where to post to the mailing list that it came through.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) list: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) subject: Option<String>,
    /// The head of the mail's log, in hex, which tells the branches of a take-back apart.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) head: Option<String>,
    /// Whether the mail only quotes or forwards its log, so that its sender may be anyone.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) relayed: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) creator_address: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) guest_address: Option<String>,
    /// Where else its writer takes replies.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) also_from: Vec<String>,
    /// When it came, by the word of the reader's server or mailbox.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) received: Option<u64>,
    /// The recipient that this copy was delivered to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) reader: Option<String>,
    /// Whether this copy may have come to none of its recipients: as a blind copy, say, or as an attachment.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) reader_is_unnamed: bool,
    /// Whether it is marked as a draft, and no server has passed it on.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) unsent: bool,
    /// A bounce is nobody's turn, so it is never kept.
    #[serde(skip)]
    pub(crate) is_bounce: bool,
}

impl Thread {
    /// When the mail was received, or else when it says that it was sent, in seconds since 1970.
    pub fn date(&self) -> Option<u64> {
        self.received.or(self.date)
    }

    /// Puts mails in order. Of those that came together, the one that was written first is the earlier.
    pub(super) fn time(&self) -> Option<(u64, u64)> {
        Some((self.date()?, self.date.unwrap_or_default()))
    }

    /// Of several mails with one log, the least is the one that sent it.
    pub(super) fn rank_in_sending(&self) -> impl Ord + use<> {
        (self.unsent, self.time().unwrap_or((u64::MAX, 0)))
    }

    /// The thread to keep with a game whose record has `kept`, once `arrived` has come. `game` is the log that the
    /// record holds from now on.
    ///
    /// That is the mail with the newest log of the game's own branch, and of several such the one that sent it. The
    /// players' addresses are gathered from both, and a spectator who repeats a log does not displace one.
    pub(crate) fn to_keep(kept: Option<&Self>, arrived: Option<&Self>, game: &Match) -> Option<Self> {
        let (Some(kept), Some(arrived)) = (kept, arrived) else { return kept.or(arrived).cloned() };
        let log = game.log();
        let (mail, other) = if arrived.outranks(kept, log) { (arrived, kept) } else { (kept, arrived) };
        let mut thread = mail.clone();
        thread.creator_address = mail.address_after(other, Seat::Creator, log).map(str::to_owned);
        thread.guest_address = mail.address_after(other, Seat::Guest, log).map(str::to_owned);
        // A record that 1.0.0 wrote is left as it is until there is something to add.
        let is_same = |seat| thread.address_of(seat, log) == mail.address_of(seat, log);
        Some(if is_same(Seat::Creator) && is_same(Seat::Guest) { mail.clone() } else { thread })
    }

    /// This mail, as the one that holds `log`.
    pub(super) fn holding(&self, log: &Log, entries: usize, relayed: bool) -> Self {
        let head = log.head_at(entries).map(hex::encode);
        let mut thread = Self { entries, head, relayed, ..self.clone() };
        let sender = self.from.clone().filter(|_| !relayed);
        match thread.sending_seat(log) {
            Seat::Creator => thread.creator_address = sender,
            Seat::Guest => thread.guest_address = sender,
        }
        thread
    }

    /// The seat that made the last entry of the mail's log.
    pub(crate) fn sending_seat(&self, log: &Log) -> Seat {
        self.entries.checked_sub(1).map_or(Seat::Creator, |last| log.seat_of(last))
    }

    /// Where this seat's turns have come from.
    pub(crate) fn address_of(&self, seat: Seat, log: &Log) -> Option<&str> {
        let known = match seat {
            Seat::Creator => &self.creator_address,
            Seat::Guest => &self.guest_address,
        };
        let is_from_first_release = self.head.is_none();
        let sender = self.from.as_deref().filter(|_| is_from_first_release && self.sending_seat(log) == seat);
        known.as_deref().or(sender)
    }

    pub(crate) fn recipients(&self) -> impl Iterator<Item = &str> {
        self.to.iter().chain(&self.also_to).chain(&self.cc).map(String::as_str)
    }

    pub(crate) fn senders(&self) -> impl Iterator<Item = &str> {
        self.from.iter().chain(&self.also_from).map(String::as_str)
    }

    /// The address of whoever has this copy, if the mail leaves no doubt of it.
    #[cfg(feature = "unwrap")]
    pub(crate) fn sure_reader(&self) -> Option<&str> {
        let is_alone = |first: &&str| self.recipients().all(|other| same_address(first, other));
        let lone = self.recipients().next().filter(is_alone);
        self.reader.as_deref().or(lone.filter(|_| !self.reader_is_unnamed && self.list.is_none()))
    }

    pub(crate) fn was_sent_to(&self, address: &str) -> bool {
        self.recipients().any(|recipient| same_address(recipient, address))
    }

    pub(super) fn is_forward(&self) -> bool {
        let subject = self.subject.as_deref().unwrap_or_default();
        let prefix = subject.split_once(':').unwrap_or_default().0.trim().to_ascii_lowercase();
        ["fw", "fwd", "wg", "tr", "rv", "enc", "doorst"].contains(&prefix.as_str())
    }

    /// Whether a list has gathered other mails in it.
    #[cfg(feature = "unwrap")]
    pub(super) fn is_digest(&self) -> bool {
        let subject = self.subject.as_deref().unwrap_or_default().to_ascii_lowercase();
        self.list.is_some() && subject.contains("digest") && !subject.starts_with("re:")
    }

    pub(crate) fn is_by_pbm(&self) -> bool {
        self.message_id.as_ref().is_some_and(|id| id.ends_with(OWN_ID_ENDING))
    }

    pub(crate) fn is_from(&self, address: &str) -> bool {
        self.from.as_deref().is_some_and(|from| same_address(from, address))
    }

    /// Whom the mail is addressed to, copies aside, unless that is several people.
    pub(crate) fn only_addressee(&self) -> Option<String> {
        self.to.clone().filter(|_| self.also_to.is_empty())
    }

    fn is_on_branch(&self, log: &Log) -> bool {
        let head = log.head_at(self.entries).map(hex::encode);
        head.is_some() && (self.head.is_none() || self.head == head)
    }

    fn answers(&self, other: &Self) -> bool {
        other.message_id.as_ref().is_some_and(|id| self.references.contains(id))
    }

    fn outranks(&self, other: &Self, log: &Log) -> bool {
        let rank = |mail: &Self, rival: &Self| {
            let sent = Reverse(mail.rank_in_sending());
            (mail.is_on_branch(log), mail.entries, !mail.relayed, !mail.answers(rival), sent)
        };
        rank(self, other) > rank(other, self)
    }

    /// The sender, if this mail has more turns and comes from where that seat has written to. The last of those turns
    /// is then the seat's own promised answer.
    fn sender_in_answer_to(&self, earlier: &Self, seat: Seat, log: &Log) -> Option<&str> {
        let goes_on = !self.relayed && self.entries > earlier.entries;
        let is_turned_round =
            earlier.is_from(earlier.address_of(seat, log)?) && self.is_from(&earlier.only_addressee()?);
        self.from.as_deref().filter(|_| goes_on && is_turned_round)
    }

    /// A seat's address, given this mail and one that ranks below it. A player may move to a new address, but a
    /// sender who was copied in before, or who writes to the old address, is somebody else.
    fn address_after<'a>(&'a self, earlier: &'a Self, seat: Seat, log: &Log) -> Option<&'a str> {
        let old = earlier.address_of(seat, log);
        let Some(new) = self.address_of(seat, log) else {
            return old.or_else(|| self.sender_in_answer_to(earlier, seat.other(), log));
        };
        let hold_one_log = self.entries == earlier.entries;
        if !self.is_from(new) || hold_one_log {
            return Some(new);
        }
        let is_other_player =
            earlier.address_of(seat.other(), log).is_some_and(|other| same_address(other, new));
        let was_copied_in = earlier.cc.iter().any(|copied| same_address(copied, new));
        old.filter(|old| is_other_player || was_copied_in || self.was_sent_to(old)).or(Some(new))
    }
}
