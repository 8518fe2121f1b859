//! Whether the newest mail of a game only quotes its log. A gateway may then have replaced a link to a newer one.

use std::collections::BTreeMap;

use super::Thread;
use super::error::Fault;
use super::reports::Report;
use crate::log::{Envelope, Hash};

/// A log in a mail. Of two, the greater is in the newer mail, or else is the one in the mail's own words.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sighting {
    time: Option<(u64, u64)>,
    depth_in_thread: usize,
    is_own: bool,
    /// In words that are safe to print.
    place: String,
}

impl Sighting {
    /// `carrier` is the mail itself, or the one that it is attached to.
    pub fn new(mail: &Thread, carrier: &Thread, is_relayed: bool, place: impl FnOnce() -> String) -> Self {
        let was_never_sent = mail.date.is_none() && mail.recipients().next().is_none();
        // Whoever forwards a mail means to send what it holds.
        let is_own = !is_relayed || mail.is_forward() || was_never_sent;
        let place = if is_own { String::new() } else { place() };
        Self { time: carrier.time(), depth_in_thread: carrier.references.len(), is_own, place }
    }
}

/// The newest sighting of each game, by its id.
#[derive(Debug, Default)]
pub struct NewestMails(BTreeMap<Hash, Option<Sighting>>);

impl NewestMails {
    pub fn note(&mut self, verified_log: &str, sighting: Sighting) {
        if let Ok(envelope) = Envelope::parse(verified_log) {
            let newest = self.0.entry(envelope.header.id()).or_default();
            *newest = newest.take().max(Some(sighting));
        }
    }

    pub fn reports(self) -> impl Iterator<Item = Report> {
        let quoted = self.0.into_values().flatten().filter(|newest| !newest.is_own);
        quoted.map(|it| Report {
            serial: usize::MAX,
            place: it.place,
            fault: Fault::OnlyQuoted,
            text: String::new(),
        })
    }
}
