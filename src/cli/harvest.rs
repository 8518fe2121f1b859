//! What `pbm import` remembers while it reads: the tip of each branch of each game, and the problems.
//!
//! The outcome does not depend on the order of the messages.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use crate::log::{Hash, Log, Relation, hash};
use crate::transport::inbox::Message;
use crate::transport::reply::Thread;
use crate::transport::{Shape, check, scan};

/// Past this many, further fragments are passed over, so that noise cannot fill the memory.
const MOST_PROBLEMS: usize = 10_000;

/// A log that no other log seen so far extends.
pub struct Branch {
    pub log: Log,
    pub game: &'static str,
    pub place: String,
    /// Of the earliest mail that holds it, which is the one that sent it.
    pub thread: Option<Thread>,
}

impl Branch {
    pub fn date(&self) -> Option<u64> {
        self.thread.as_ref()?.date
    }

    /// The longest first, then the one that was sent first.
    pub fn precedence(&self) -> impl Ord + use<> {
        (Reverse(self.log.entries().len()), self.date().unwrap_or(u64::MAX), self.log.to_string())
    }

    fn seen_in(&mut self, thread: Option<&Thread>) {
        let thread = thread.map(|thread| Thread { entries: self.log.entries().len(), ..thread.clone() });
        let age =
            |thread: &Thread| (thread.date.unwrap_or(u64::MAX), thread.references.len(), thread.clone());
        self.thread = self.thread.take().into_iter().chain(thread).min_by_key(age);
    }
}

pub struct Problem {
    pub place: String,
    pub kind: &'static str,
    pub message: String,
}

#[derive(Default)]
pub struct Harvest {
    pub messages: usize,
    /// By id.
    pub games: BTreeMap<Hash, Vec<Branch>>,
    pub problems: Vec<Problem>,
    /// By the hash of each text checked so far: its game's id and its chain's head, unless it was damaged. A
    /// quoted log is then neither checked nor reported again.
    seen: HashMap<Hash, Option<(Hash, Hash)>>,
}

impl Harvest {
    pub fn read(&mut self, file: &str, message: &Message) {
        self.messages += 1;
        scan(message.text, |candidate| {
            let place = || {
                if message.place.is_empty() {
                    format!("{file}, line {}", candidate.line)
                } else {
                    format!("{file}, {}", message.place)
                }
            };
            if candidate.shape == Shape::Whole || self.problems.len() < MOST_PROBLEMS {
                self.take(candidate.text, candidate.shape, place, message.thread.as_ref());
            }
        });
    }

    fn take(&mut self, text: &str, shape: Shape, place: impl Fn() -> String, thread: Option<&Thread>) {
        let digest = hash("pbm1 import", &[text.as_bytes()]);
        if let Some(known) = self.seen.get(&digest) {
            let branches = known.and_then(|(id, _)| self.games.get_mut(&id)).into_iter().flatten();
            return branches
                .filter(|branch| Some(branch.log.head()) == known.map(|(_, head)| head))
                .for_each(|branch| branch.seen_in(thread));
        }
        let game = match check(text, shape) {
            Ok(game) => game,
            Err(error) => {
                self.seen.insert(digest, None);
                return self.complain(place(), error.kind(), error.to_string());
            }
        };
        let log = game.log();
        self.seen.insert(digest, Some((log.header.id(), log.head())));
        let branches = self.games.entry(log.header.id()).or_default();
        branches.retain(|branch| log.relation_to(&branch.log) != Relation::Extends);
        if branches.iter().all(|branch| matches!(log.relation_to(&branch.log), Relation::Forks { .. })) {
            branches.push(Branch { log: log.clone(), game: game.rules().name, place: place(), thread: None });
        }
        branches
            .iter_mut()
            .filter(|branch| branch.log.head() == log.head())
            .for_each(|branch| branch.seen_in(thread));
    }

    pub fn complain(&mut self, place: String, kind: &'static str, message: String) {
        self.problems.push(Problem { place, kind, message });
    }
}
