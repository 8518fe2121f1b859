//! The leagues, rulings and sign-ups that the scanner has found, each once.

use std::collections::{BTreeSet, HashMap};

use super::error::Fault;
use super::reassemble::{GuessVerdict, Reassembler, Sought};
use super::reports::{Report, digest};
use super::transcript::Transcript;
use crate::log::{Hash, Statement, StatementError};

/// Past this many different ones, further ones are passed over, so that noise cannot take up time and memory.
const MOST_STATEMENTS: usize = 10_000;
/// Checking a signature takes about as long as scanning this many bytes.
const CHECK_WORK: usize = 10_000;
/// This much holds the kind and enough of the signature to tell a text from all others.
const OPENING: usize = 26;

/// A league's text whose signature holds.
#[derive(Debug, Clone)]
pub struct FoundStatement {
    pub statement: Statement,
    /// In words that are safe to print.
    pub place: String,
    /// Of the earliest mail that holds it, in seconds since 1970.
    pub date: Option<u64>,
    pub route: Route,
}

/// How a text came by mail. All of it is outside text.
#[derive(Debug, Clone, Default)]
pub struct Route {
    /// Where to post to the mailing list that it came through.
    pub list: Option<String>,
    /// Who sent it, unless they only quoted or forwarded it.
    pub sender: Option<String>,
}

impl FoundStatement {
    /// Anyone can send a text again, so the earliest mail is believed first.
    fn add_copy(&mut self, date: Option<u64>, mut route: Route) {
        if date.unwrap_or(u64::MAX) < self.date.unwrap_or(u64::MAX) {
            self.date = date;
            std::mem::swap(&mut self.route, &mut route);
        }
        self.route.list = self.route.list.take().or(route.list);
        self.route.sender = self.route.sender.take().or(route.sender);
    }
}

#[derive(Debug)]
pub struct ScannedStatement {
    pub serial: usize,
    pub text: String,
    pub place: String,
    pub date: Option<u64>,
    pub route: Route,
    /// In the transcript, if it may have to be put together from there.
    pub position: Option<usize>,
}

#[derive(Debug, Default)]
pub struct Statements {
    /// By the digest of the text as it was scanned.
    found: HashMap<Hash, FoundStatement>,
    /// Those that may be the start of one that came in pieces.
    waiting: Vec<(ScannedStatement, StatementError)>,
    damaged: Vec<(ScannedStatement, StatementError)>,
}

/// With its spaces dropped, "the pbm league 1, round 2" starts like a league's text. One has a signature too.
fn shows_a_signature(text: &str) -> bool {
    let digits = text.split(',').nth(2).and_then(|signature| signature.get(..8));
    digits.is_some_and(|digits| digits.bytes().all(|byte| byte.is_ascii_hexdigit()))
}

impl Statements {
    pub fn is_full(&self) -> bool {
        self.found.len() + self.waiting.len() + self.damaged.len() >= MOST_STATEMENTS
    }

    pub fn take(&mut self, scanned: ScannedStatement) {
        if let Some(known) = self.found.get_mut(&digest(&scanned.text)) {
            return known.add_copy(scanned.date, scanned.route);
        }
        match scanned.text.parse() {
            Ok(statement) => {
                let ScannedStatement { text, place, date, route, .. } = scanned;
                self.found.insert(digest(&text), FoundStatement { statement, place, date, route });
            }
            Err(error) => self.waiting.push((scanned, error)),
        }
    }

    /// Puts together those that came in pieces.
    pub fn mend(&mut self, reassembler: &mut Reassembler, transcript: &Transcript) {
        for (scanned, error) in std::mem::take(&mut self.waiting) {
            let mut whole = None;
            let mut judge = |guess: &str| {
                if guess.parse::<Statement>().is_err() {
                    return GuessVerdict::Wrong(CHECK_WORK);
                }
                whole = Some(guess.to_owned());
                GuessVerdict::Right
            };
            if let Some(position) = scanned.position {
                reassembler.search(transcript, position, Sought::Statement, &BTreeSet::new(), &mut judge);
            }
            match whole {
                Some(text) => self.take(ScannedStatement { text, ..scanned }),
                None => self.damaged.push((scanned, error)),
            }
        }
    }

    /// The whole ones, and a report on each damaged one. A shortened copy of a whole one is no damage.
    pub fn finish(self) -> (Vec<FoundStatement>, Vec<Report>) {
        let mut found: Vec<FoundStatement> = self.found.into_values().collect();
        found.sort_by_key(|it| (it.statement.digest, it.date));
        let opening = |text: &str| text.chars().take(OPENING).collect::<String>();
        let openings: BTreeSet<String> = found.iter().map(|it| opening(&it.statement.to_string())).collect();
        let mut reported = BTreeSet::new();
        let mut reports = Vec::new();
        for (ScannedStatement { serial, text, place, .. }, error) in self.damaged {
            let is_copy = error == StatementError::CutOff && openings.contains(&opening(&text));
            if !is_copy && shows_a_signature(&text) && reported.insert(text) {
                reports.push(Report { serial, place, fault: Fault::Statement(error), text: String::new() });
            }
        }
        (found, reports)
    }
}
