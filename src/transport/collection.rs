//! Many files and messages, which may hold any number of games.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::io::Read;

use super::delivery::failed_read;
use super::error::Fault;
use super::{Problem, ReceiveError, Shape, Thread, inbox, scan};
use crate::game::Rules;
use crate::log::{Hash, LogError, Relation, hash};
use crate::referee::Match;

/// Past this many, further fragments are passed over, so that noise cannot fill the memory.
const MOST_PROBLEMS: usize = 10_000;

/// A log that no other log of the collection extends.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Branch {
    /// The log, with the riders of every copy.
    pub game: Match,
    /// The file, and the message or line within it, in words that are safe to print.
    pub place: String,
    /// The mail that sent it.
    pub thread: Option<Thread>,
}

/// All that a [`Collection`] has found.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Collected {
    /// How many messages were read.
    pub messages: usize,
    /// The branches of each game, by its id. Of a game's branches the longest comes first, then the first sent.
    pub games: Vec<Vec<Branch>>,
    /// What was damaged or could not be read.
    pub problems: Vec<Problem>,
}

/// Gathers the games of many files. The outcome does not depend on the order of files or messages.
#[derive(Debug)]
pub struct Collection {
    rules: Vec<&'static Rules>,
    messages: usize,
    games: BTreeMap<Hash, Vec<Branch>>,
    problems: Vec<Problem>,
    seen: HashMap<Hash, Option<(Hash, Hash)>>,
}

impl Collection {
    /// An empty collection that verifies logs among these games.
    pub fn new(games: &[&'static Rules]) -> Self {
        Self {
            rules: games.to_vec(),
            messages: 0,
            games: BTreeMap::new(),
            problems: Vec::new(),
            seen: HashMap::new(),
        }
    }

    /// Adds a file. `name` must be safe to print. After an error, what was read before it is kept.
    pub fn read(
        &mut self,
        name: &str,
        source: impl Read,
        known_length: Option<u64>,
    ) -> Result<(), ReceiveError> {
        inbox::each_message(source, known_length, &mut |message| {
            self.messages += 1;
            scan(message.text, |candidate| {
                let place = match message.place.as_str() {
                    "" => format!("{name}, line {}", candidate.line),
                    place => format!("{name}, {place}"),
                };
                if candidate.shape == Shape::Whole || self.problems.len() < MOST_PROBLEMS {
                    self.take(candidate.text, candidate.shape, place, message.thread.as_ref());
                }
            });
        })
        .map_err(failed_read)
    }

    fn take(&mut self, text: &str, shape: Shape, place: String, thread: Option<&Thread>) {
        let digest = hash("pbm1 import", &[text.as_bytes()]);
        if !self.seen.contains_key(&digest) {
            let checked = match shape {
                Shape::Headless => Err(LogError::CutOff("its start is missing")),
                _ => Match::verify_among(text, &self.rules),
            };
            let key = checked.as_ref().ok().map(|game| (game.log().header.id(), game.log().head()));
            self.seen.insert(digest, key);
            match checked {
                Ok(game) => self.add(game, place),
                Err(error) => self.problems.push(Problem { place, fault: Fault::Log(error) }),
            }
        }
        let Some((id, head)) = self.seen[&digest] else { return };
        for branch in self.games.entry(id).or_default() {
            let log = branch.game.log();
            if log.head() == head {
                let arrived = thread.map(|thread| thread.holding(log, log.entries().len(), false));
                branch.thread = Thread::to_keep(branch.thread.as_ref(), arrived.as_ref(), &branch.game);
            }
        }
    }

    fn add(&mut self, game: Match, place: String) {
        let log = game.log();
        let branches = self.games.entry(log.header.id()).or_default();
        branches.retain(|branch| log.relation_to(branch.game.log()) != Relation::Extends);
        if branches.iter().all(|branch| matches!(log.relation_to(branch.game.log()), Relation::Forks { .. }))
        {
            branches.push(Branch { game, place, thread: None });
        }
    }

    /// The newest logs of each game.
    pub fn finish(self) -> Collected {
        let mut games: Vec<Vec<Branch>> = self.games.into_values().collect();
        for branches in &mut games {
            branches.sort_by_cached_key(|branch| {
                let sent = branch.thread.as_ref().and_then(Thread::date).unwrap_or(u64::MAX);
                (Reverse(branch.game.log().entries().len()), sent, branch.game.log().to_string())
            });
        }
        Collected { messages: self.messages, games, problems: self.problems }
    }
}
