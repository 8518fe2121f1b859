//! Verifies what has been gathered, and puts together what came in pieces.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::branches::{Branches, Known, LogSource};
use super::error::Fault;
use super::quoted::{NewestMails, Sighting};
use super::reassemble::{GuessVerdict, Reassembler, Sought};
use super::reports::{Report, Reports, headless};
use super::scan::Shape;
use super::transcript::Transcript;
use crate::game::Rules;
use crate::log::{Envelope, LogError, RIDER_START, RiderError};
use crate::referee::Match;

/// How many characters and entries may be replayed for one paste, which keeps the answer to a moment.
const MOST_WORK_FOR_A_PASTE: usize = 400_000;
/// Checking a signature, or replaying an entry, takes about as long as scanning this many bytes.
const CHECK_WORK: usize = 10_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ReadingPurpose {
    /// One game is wanted, and soon.
    Paste,
    /// Every game is wanted.
    Import,
}

/// A log or a rider as it was scanned.
#[derive(Debug)]
pub struct ScannedText {
    pub text: String,
    pub shape: Shape,
    /// In the transcript, if it may have to be put together from there.
    pub position: Option<usize>,
}

/// What may be a log, with what may be its riders.
#[derive(Debug)]
pub struct WaitingLog {
    pub serial: usize,
    pub log: ScannedText,
    /// Where each copy of it ends, of those that the transcript holds.
    pub ends: Vec<usize>,
    /// Those of each copy that has any.
    pub riders: Vec<Vec<ScannedText>>,
    /// Whether a copy of it breaks off at the plus that starts a rider.
    pub ends_at_plus: bool,
    /// Whether a rider came apart from its plus.
    pub has_loose_rider: bool,
    pub newest_sighting: Option<Sighting>,
    pub source: LogSource,
    pub is_raw: bool,
}

#[derive(Debug)]
pub struct LogChecker {
    pub purpose: ReadingPurpose,
    pub branches: Branches,
    pub reports: Reports,
    pub reassembler: Reassembler,
    pub newest_mails: NewestMails,
    /// Whether a paste holds more than can be checked at once.
    pub is_overwhelmed: bool,
}

/// How many entries a log, or the start of one, shows.
fn entries_shown(text: &str) -> usize {
    let field = text.split('/').nth(3).unwrap_or_default();
    match field.strip_prefix("packed:") {
        Some(count) => count.parse().unwrap_or(0),
        None if field == "new" => 0,
        None => field.split(',').count(),
    }
}

impl LogChecker {
    pub fn new(games: &[&'static Rules], purpose: ReadingPurpose) -> Self {
        Self {
            purpose,
            branches: Branches::new(games),
            reports: Reports::default(),
            reassembler: Reassembler::default(),
            newest_mails: NewestMails::default(),
            is_overwhelmed: false,
        }
    }

    /// Checks the longest log first. Each earlier log of its game then costs one signature and no replay, and a thread
    /// that quotes every turn is read in about the time of its last mail.
    pub fn check_all(&mut self, queue: Vec<WaitingLog>, transcript: &Transcript) {
        let (tails, mut logs): (Vec<_>, Vec<_>) =
            queue.into_iter().partition(|waiting| waiting.log.shape == Shape::Headless);
        logs.sort_by_cached_key(|waiting| Reverse((entries_shown(&waiting.log.text), waiting.serial)));

        // An end serves one start. Otherwise a cut-off log would borrow the rest of an older one, and pass for that.
        let mut used_ends = BTreeSet::new();
        let mut broken = Vec::new();
        for waiting in logs {
            if self.has_seen_enough() {
                return;
            }
            if waiting.log.shape == Shape::Whole {
                self.reports.note_ending_of(&waiting.log.text);
            }
            match self.branches.check(&waiting.log.text) {
                Ok(known) => {
                    used_ends.extend(&waiting.ends);
                    self.accept(known, waiting, transcript);
                }
                Err(error) => broken.push((waiting, error)),
            }
        }
        for (mut waiting, error) in broken {
            if self.has_seen_enough() {
                return;
            }
            // A log that breaks a rule is as its players signed it.
            let may_mend = !matches!(error, LogError::IllegalTurn { .. } | LogError::IllegalSetup(_));
            match may_mend.then(|| self.mend(&mut waiting.log, transcript, &mut used_ends)).flatten() {
                Some(known) => self.accept(known, waiting, transcript),
                None => self.report_damage(&waiting, Fault::Log(error), &waiting.log.text),
            }
        }
        for tail in tails {
            if !tail.log.position.is_some_and(|position| used_ends.contains(&position)) {
                self.report_damage(&tail, headless(), &tail.log.text);
            }
        }
    }

    fn has_seen_enough(&mut self) -> bool {
        if self.purpose == ReadingPurpose::Import {
            return false;
        }
        self.is_overwhelmed |= self.branches.work() > MOST_WORK_FOR_A_PASTE;
        self.is_overwhelmed
    }

    /// Gives the log the text of a reassembly that verifies, if there is one.
    fn mend(
        &mut self,
        log: &mut ScannedText,
        transcript: &Transcript,
        used_ends: &mut BTreeSet<usize>,
    ) -> Option<Known> {
        let position = log.position?;
        let mut found = None;
        let mut judge = |guess: &str| {
            let Ok(envelope) = Envelope::parse(guess) else { return GuessVerdict::Wrong(guess.len()) };
            let Ok(known) = self.branches.check_guess(guess) else {
                return GuessVerdict::Wrong(CHECK_WORK * (envelope.count() + 2));
            };
            guess.clone_into(&mut log.text);
            found = Some(known);
            GuessVerdict::Right
        };
        let end = self.reassembler.search(transcript, position, Sought::Log, used_ends, &mut judge)?;
        used_ends.insert(end);
        self.reports.note_ending_of(&log.text);
        found
    }

    fn accept(&mut self, mut known: Known, mut waiting: WaitingLog, transcript: &Transcript) {
        waiting.riders.retain(|copy| copy.iter().any(|rider| !self.branches.has_rider(&known, &rider.text)));
        if !waiting.riders.is_empty() {
            match self.branches.replayed(&mut known, &waiting.log.text) {
                Ok(game) => {
                    // Each copy is judged as if it had come alone, since its lines could rule out another's.
                    let bare = game.clone();
                    let mut attached = Vec::new();
                    for riders in &waiting.riders {
                        let mut copy = bare.clone();
                        let has_lost_one =
                            self.attach_riders(&mut copy, riders, &waiting, transcript, &mut attached);
                        waiting.source.has_lost_rider |= has_lost_one;
                        game.adopt_riders(&copy);
                    }
                    self.branches.note_riders(&known, attached);
                }
                Err(error) => self.report_damage(&waiting, Fault::Log(error), &waiting.log.text),
            }
        }
        if waiting.ends_at_plus && !waiting.has_loose_rider {
            self.report_damage(&waiting, Fault::Rider(RiderError::CutOff), &waiting.log.text);
            waiting.source.has_lost_rider = true;
        }
        if let Some(sighting) = waiting.newest_sighting {
            self.newest_mails.note(&waiting.log.text, sighting);
        }
        self.branches.add(known, waiting.source);
    }

    /// Adds the texts of the riders that hold to `attached`, and tells whether any was dropped.
    fn attach_riders(
        &mut self,
        game: &mut Match,
        riders: &[ScannedText],
        waiting: &WaitingLog,
        transcript: &Transcript,
        attached: &mut Vec<String>,
    ) -> bool {
        let mut has_dropped_one = false;
        for rider in riders {
            let mut error = game.attach(&rider.text).pop();
            if rider.shape == Shape::EndlessRider || !rider.text.starts_with(RIDER_START) {
                error.get_or_insert(RiderError::CutOff);
            }
            // What stands between two pieces of a rider's kind would make it pass for an unknown one.
            let is_doubtful = error.is_some() || !game.rider_text().contains(&rider.text);
            if is_doubtful && self.mend_rider(game, rider, transcript) {
                continue;
            }
            has_dropped_one |= error.is_some();
            match error {
                Some(error) => self.report_damage(waiting, Fault::Rider(error), &rider.text),
                None => attached.push(rider.text.clone()),
            }
        }
        has_dropped_one
    }

    /// Attaches a reassembly that verifies, and tells whether there was one.
    fn mend_rider(&mut self, game: &mut Match, rider: &ScannedText, transcript: &Transcript) -> bool {
        let Some(position) = rider.position else { return false };
        let mut judge = |guess: &str| {
            let holds = game.attach(guess).is_empty() && game.rider_text().contains(guess);
            if holds { GuessVerdict::Right } else { GuessVerdict::Wrong(CHECK_WORK) }
        };
        self.reassembler.search(transcript, position, Sought::Rider, &BTreeSet::new(), &mut judge).is_some()
    }

    fn report_damage(&mut self, waiting: &WaitingLog, fault: Fault, text: &str) {
        if waiting.is_raw {
            return;
        }
        let is_judged_later = self.purpose == ReadingPurpose::Paste || fault == headless();
        let report = Report {
            serial: waiting.serial,
            place: waiting.source.place.clone(),
            fault,
            text: if is_judged_later { text.to_owned() } else { String::new() },
        };
        self.reports.add_once(text, report);
    }
}
