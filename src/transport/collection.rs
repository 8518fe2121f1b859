//! Many files and messages, which may hold any number of games.

use std::io::Read;

use super::checker::ReadingPurpose;
use super::error::Fault;
#[cfg(feature = "unwrap")]
use super::filing::{Filing, Fingerprint, SeenMails};
use super::gather::Gatherer;
use super::{Branch, FoundStatement, Problem, ReceiveError, read_into};
use crate::game::Rules;

/// All that a [`Collection`] has found.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Collected {
    /// How many messages were read.
    pub messages: usize,
    /// The branches of each game, by its id. Of a game's branches the longest comes first, then the first sent. One
    /// that an agreed take-back has replaced is left out.
    pub games: Vec<Vec<Branch>>,
    /// What was damaged, then what could not be read.
    pub problems: Vec<Problem>,
    /// How many drafts held a log. A draft shows nothing of what was sent, so they are passed over.
    pub drafts: usize,
    pub(crate) statements: Vec<FoundStatement>,
}

/// Gathers the games of many files. The outcome does not depend on the order of files or messages.
#[derive(Debug)]
pub struct Collection(Gatherer);

impl Collection {
    /// An empty collection that verifies logs among these games.
    pub fn new(games: &[&'static Rules]) -> Self {
        Self(Gatherer::new(games, ReadingPurpose::Import))
    }

    /// Adds a file, whose `name` must be safe to print. After an error, what was read before it is kept.
    pub fn read(
        &mut self,
        name: &str,
        source: impl Read,
        known_length: Option<u64>,
    ) -> Result<(), ReceiveError> {
        name.clone_into(&mut self.0.file);
        read_into(&mut self.0, source, known_length)
    }

    /// From now on, passes over these mails of an mbox.
    #[cfg(feature = "cli")]
    pub(crate) fn pass_over(&mut self, mails: impl Iterator<Item = Fingerprint>) {
        self.0.seen_mails = Some(SeenMails { earlier: mails.collect(), in_this_file: Vec::new() });
    }

    /// As [`Self::read`], for a file of a mailbox. After [`Self::pass_over`], it gives all the mails of an mbox.
    #[cfg(feature = "cli")]
    pub(crate) fn read_filed(
        &mut self,
        name: &str,
        source: impl Read,
        known_length: Option<u64>,
        filing: Filing,
    ) -> Result<Vec<Fingerprint>, ReceiveError> {
        self.0.filing = filing;
        let read = self.read(name, source, known_length);
        self.0.filing = Filing::default();
        let mails = self.0.seen_mails.as_mut().map(|seen| std::mem::take(&mut seen.in_this_file));
        read.map(|()| mails.unwrap_or_default())
    }

    /// The newest logs of each game.
    pub fn finish(self) -> Collected {
        let mut gathered = self.0.finish();
        // A mailbox may hold hundreds of documents, which must not bury a damaged log.
        gathered.reports.sort_by_key(
            |report| matches!(&report.fault, Fault::Skipped(skipped) if !skipped.cause.is_past_limit()),
        );
        let problems = gathered.reports.into_iter().map(|it| Problem { place: it.place, fault: it.fault });
        Collected {
            messages: gathered.messages,
            drafts: gathered.drafts,
            games: gathered.games,
            problems: problems.collect(),
            statements: gathered.statements,
        }
    }
}
