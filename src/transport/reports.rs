//! What could not be used, each thing once and within a bound.

use std::collections::HashSet;

use super::error::{Fault, Skipped, Unreadable};
use crate::log::{Hash, LogError, hash};

/// Past this many, further ones are passed over, so that noise cannot fill the memory.
const MOST_REPORTS: usize = 10_000;
/// How much of a log's end tells it from others.
const ENDING_BYTES: usize = 20;

/// Something that could not be used.
#[derive(Debug)]
pub struct Report {
    /// Its rank in the order of reading.
    pub serial: usize,
    pub place: String,
    pub fault: Fault,
    /// What there was of a damaged log, where that is still to be judged.
    pub text: String,
}

#[derive(Debug, Default)]
pub struct Reports {
    list: Vec<Report>,
    /// The digests of damaged texts, so that a quoted one is not reported again.
    damaged: HashSet<Hash>,
    /// Of the logs that came with both their ends.
    endings: HashSet<Vec<u8>>,
    has_passed_over: bool,
}

pub fn digest(text: &str) -> Hash {
    hash("pbm1 import", &[text.as_bytes()])
}

fn ending(text: &str) -> &[u8] {
    &text.as_bytes()[text.len().saturating_sub(ENDING_BYTES)..]
}

pub fn headless() -> Fault {
    Fault::Log(LogError::CutOff("its start is missing"))
}

impl Reports {
    pub fn add(&mut self, report: Report) {
        if self.list.len() < MOST_REPORTS {
            self.list.push(report);
        } else {
            self.note_passed_over();
        }
    }

    /// Adds a report on this damaged text, unless there has been one.
    pub fn add_once(&mut self, text: &str, report: Report) {
        if self.damaged.contains(&digest(text)) {
            return;
        }
        if self.list.len() < MOST_REPORTS {
            self.damaged.insert(digest(text));
        }
        self.add(report);
    }

    pub fn note_passed_over(&mut self) {
        self.has_passed_over = true;
    }

    /// The end of this log, found without its start, is then no news.
    pub fn note_ending_of(&mut self, log: &str) {
        self.endings.insert(ending(log).to_owned());
    }

    /// In the order of reading. `file` is where the reading stopped.
    pub fn finish(mut self, file: &str) -> Vec<Report> {
        let is_copy = |it: &Report| it.fault == headless() && self.endings.contains(ending(&it.text));
        self.list.retain(|report| !is_copy(report));
        self.list.sort_by_key(|report| report.serial);
        if self.has_passed_over {
            let fault = Fault::Skipped(Skipped { place: String::new(), cause: Unreadable::TooMuchDamage });
            self.list.push(Report { serial: usize::MAX, place: file.to_owned(), fault, text: String::new() });
        }
        self.list
    }
}
