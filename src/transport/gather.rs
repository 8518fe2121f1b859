//! Sorts what the scanner finds into verified games and damage.
//!
//! Candidates wait, so that the longest can be verified first. Each earlier log of its game then costs one signature
//! and no replay, and a thread that quotes every turn is read in about the time of its last mail.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::branches::{Branches, Mailing, Source};
use super::error::{Fault, Skipped, Unreadable};
use super::passage::{Origin, Quoting, joined};
use super::reassemble::{Reassembler, Sought, Verdict};
use super::scan::{Candidate, Shape, scan};
use super::transcript::{REACH, Transcript};
use crate::game::Rules;
use crate::log::{Envelope, Hash, LogError, MAX_RIDER_BYTES, RiderError, hash};
use crate::referee::Match;

/// Past this many of each, further ones are only counted, so that noise cannot fill the memory.
const MOST_FRAGMENTS: usize = 10_000;
const MOST_REPORTS: usize = 10_000;
const MOST_RIDERS_OF_A_LOG: usize = 200;
/// Waiting candidates are verified when they come to this much.
const MOST_WAITING_BYTES: usize = 32 << 20;
/// Enough for a paste that quotes every turn of the longest game.
const MOST_LOGS_IN_A_PASTE: usize = 10_000;
/// How many characters and entries may be replayed for one paste, which keeps the answer to a moment.
const MOST_WORK_FOR_A_PASTE: usize = 400_000;
pub const MOST_GAMES_IN_A_PASTE: usize = 8;
/// Checking a signature, or replaying an entry, takes about as long as scanning this many bytes.
const CHECK_WORK: usize = 10_000;
/// How much of a log's end tells it from others.
const ENDING_BYTES: usize = 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// One game is wanted, and soon.
    Paste,
    /// Every game is wanted.
    Import,
}

/// Something that could not be used.
#[derive(Debug)]
pub struct Report {
    /// Its rank in the order of reading.
    pub serial: usize,
    pub place: String,
    pub fault: Fault,
    /// What there was of a damaged log in a paste.
    pub text: String,
}

/// A log or a rider as it was scanned.
#[derive(Debug)]
struct Piece {
    text: String,
    shape: Shape,
    /// In the transcript, if it may have to be put together from there.
    position: Option<usize>,
}

#[derive(Debug)]
struct Waiting {
    serial: usize,
    log: Piece,
    riders: Vec<Piece>,
    has_too_many_riders: bool,
    source: Source,
    is_raw: bool,
}

#[derive(Debug)]
pub struct Gatherer {
    purpose: Purpose,
    /// The name of the file that is being read.
    pub file: String,
    pub messages: usize,
    pub branches: Branches,
    pub reports: Vec<Report>,
    /// Whether a paste holds more than can be checked at once.
    pub is_overwhelmed: bool,
    serial: usize,
    waiting: Vec<Waiting>,
    waiting_bytes: usize,
    waiting_fragments: usize,
    /// Of each whole log that waits, by its digest.
    indices: HashMap<Hash, usize>,
    /// The waiting log that the next rider belongs to, and the length of the riders that it has had in this copy.
    bearer: Option<(usize, usize)>,
    /// Riders that came before their log, as in an export with the newest message first.
    stray_riders: Vec<Piece>,
    transcript: Transcript,
    reassembler: Reassembler,
    whole_logs: usize,
    endings: HashSet<Vec<u8>>,
    /// The digests of damaged texts, so that a quoted one is not reported again.
    reported: HashSet<Hash>,
    has_passed_over: bool,
}

fn digest(text: &str) -> Hash {
    hash("pbm1 import", &[text.as_bytes()])
}

fn ending(text: &str) -> &[u8] {
    &text.as_bytes()[text.len().saturating_sub(ENDING_BYTES)..]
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

impl Gatherer {
    pub fn new(games: &[&'static Rules], purpose: Purpose) -> Self {
        Self {
            purpose,
            file: String::new(),
            messages: 0,
            branches: Branches::new(games),
            reports: Vec::new(),
            is_overwhelmed: false,
            serial: 0,
            waiting: Vec::new(),
            waiting_bytes: 0,
            waiting_fragments: 0,
            indices: HashMap::new(),
            bearer: None,
            stray_riders: Vec::new(),
            transcript: Transcript::default(),
            reassembler: Reassembler::default(),
            whole_logs: 0,
            endings: HashSet::new(),
            reported: HashSet::new(),
            has_passed_over: false,
        }
    }

    /// Takes in a decoded text, and tells whether it holds any part of a log.
    pub fn read(&mut self, text: &[u8], origin: Origin) -> bool {
        let is_full = self.waiting_bytes + self.transcript.bytes().len() > MOST_WAITING_BYTES;
        if is_full || (self.waiting_fragments == MOST_FRAGMENTS && !self.reassembler.is_spent()) {
            self.verify_waiting();
        }
        self.transcript.begin(text, origin.field);
        let mut quoting = Quoting::of(text, origin.mail.map(Arc::as_ref));
        let mut holds_any = false;
        scan(text, |candidate| {
            holds_any = true;
            match candidate.shape {
                _ if self.is_overwhelmed => {}
                Shape::Rider | Shape::EndlessRider => self.take_rider(candidate, text, origin),
                _ => {
                    let mailing = origin.mail.map(|mail| Mailing {
                        mail: Arc::clone(mail),
                        is_relayed: quoting.is_relayed_at(candidate.start.offset),
                    });
                    self.take_log(candidate, text, origin, mailing);
                }
            }
        });
        if self.waiting_bytes > MOST_WAITING_BYTES {
            self.verify_waiting();
        }
        holds_any
    }

    /// Notes a part that could not be read.
    pub fn skip(&mut self, origin: Origin, cause: Unreadable) {
        self.serial += 1;
        let skipped = Skipped { place: origin.describe(), cause };
        self.report(self.serial, joined(&self.file, &skipped.place), Fault::Skipped(skipped), "");
    }

    /// Ends a file. A rider never belongs to a log of another.
    pub fn end_file(&mut self) {
        self.bearer = None;
        if !std::mem::take(&mut self.stray_riders).is_empty() {
            self.report(self.serial, self.file.clone(), Fault::Rider(RiderError::CutOff), "");
        }
    }

    /// Verifies all that is left, and puts the reports in the order of reading.
    pub fn finish(&mut self) {
        self.verify_waiting();
        let endings = &self.endings;
        let is_copy = |report: &Report| report.fault == headless() && endings.contains(ending(&report.text));
        self.reports.retain(|report| !is_copy(report));
        self.reports.sort_by_key(|report| report.serial);
        if self.has_passed_over {
            let skipped = Skipped { place: String::new(), cause: Unreadable::TooMuchDamage };
            let fault = Fault::Skipped(skipped);
            self.reports.push(Report {
                serial: self.serial,
                place: self.file.clone(),
                fault,
                text: String::new(),
            });
        }
    }

    fn piece(&mut self, candidate: Candidate, text: &[u8], origin: Origin) -> Piece {
        let Candidate { shape, start, end, .. } = candidate;
        let range = match shape {
            Shape::Whole | Shape::Rider if end - start.offset <= candidate.text.len() => None,
            Shape::Whole | Shape::Rider => Some(start.offset..end),
            Shape::Endless | Shape::EndlessRider => Some(start.offset..start.offset + REACH),
            Shape::Headless => {
                let before = &text[start.offset.saturating_sub(REACH)..start.offset];
                let line_length = memchr::memrchr(b'\n', before).map_or(before.len(), |at| before.len() - at);
                Some(start.offset - line_length..start.offset + REACH)
            }
        };
        let position = range.filter(|_| !self.reassembler.is_spent()).and_then(|range| {
            let lead = start.offset - range.start;
            Some(self.transcript.cover(text, origin.field, range)? + lead)
        });
        self.waiting_bytes += candidate.text.len() + size_of::<Waiting>();
        Piece { text: candidate.text.to_owned(), shape, position }
    }

    fn take_log(&mut self, candidate: Candidate, text: &[u8], origin: Origin, mailing: Option<Mailing>) {
        let index = self.waiting.len();
        if candidate.shape == Shape::Whole {
            let known = *self.indices.entry(digest(candidate.text)).or_insert(index);
            if known != index {
                let waiting = &mut self.waiting[known];
                waiting.source.seen_again(mailing, origin.is_withdrawn());
                waiting.is_raw &= origin.is_raw;
                return self.bear_riders(known);
            }
            self.whole_logs += 1;
            self.is_overwhelmed |= self.purpose == Purpose::Paste && self.whole_logs > MOST_LOGS_IN_A_PASTE;
        } else if self.waiting_fragments == MOST_FRAGMENTS {
            self.has_passed_over |= !origin.is_raw;
            return;
        } else {
            self.waiting_fragments += 1;
        }
        let mut place = origin.describe();
        if origin.mail.is_none() && origin.path.is_empty() {
            place = joined(&place, &format!("line {}", candidate.start.line));
        }
        let source =
            Source { place: joined(&self.file, &place), mailing, is_withdrawn: origin.is_withdrawn() };
        let log = self.piece(candidate, text, origin);
        self.serial += 1;
        self.waiting.push(Waiting {
            serial: self.serial,
            log,
            riders: Vec::new(),
            has_too_many_riders: false,
            source,
            is_raw: origin.is_raw,
        });
        if candidate.shape != Shape::Headless {
            self.bear_riders(index);
        } else if self.bearer.is_some_and(|(bearer, _)| self.waiting[bearer].log.shape == Shape::Whole) {
            self.bearer = None;
        }
    }

    fn bear_riders(&mut self, index: usize) {
        self.bearer = Some((index, 0));
        for rider in std::mem::take(&mut self.stray_riders) {
            self.add_rider(rider);
        }
    }

    fn take_rider(&mut self, candidate: Candidate, text: &[u8], origin: Origin) {
        let riders = match self.bearer {
            Some((index, _)) => &self.waiting[index].riders,
            None => &self.stray_riders,
        };
        let is_known = candidate.shape == Shape::Rider && riders.iter().any(|it| it.text == candidate.text);
        if !is_known && riders.len() <= MOST_RIDERS_OF_A_LOG {
            let rider = self.piece(candidate, text, origin);
            self.add_rider(rider);
        }
    }

    fn add_rider(&mut self, rider: Piece) {
        let Some((index, length)) = &mut self.bearer else { return self.stray_riders.push(rider) };
        let waiting = &mut self.waiting[*index];
        *length += rider.text.len();
        if *length > MAX_RIDER_BYTES || waiting.riders.len() == MOST_RIDERS_OF_A_LOG {
            waiting.has_too_many_riders = true;
        } else {
            waiting.riders.push(rider);
        }
    }

    fn verify_waiting(&mut self) {
        let transcript = std::mem::take(&mut self.transcript);
        let mut queue = std::mem::take(&mut self.waiting);
        self.indices.clear();
        self.bearer = None;
        self.stray_riders.iter_mut().for_each(|rider| rider.position = None);
        self.waiting_bytes = 0;
        self.waiting_fragments = 0;
        // An end without a start is judged last, since a log that has been put together may account for it.
        queue.sort_by_cached_key(|Waiting { log, serial, .. }| {
            (log.shape == Shape::Headless, Reverse(entries_shown(&log.text)), Reverse(*serial))
        });
        let mut used_ends = HashSet::new();
        for waiting in queue {
            if self.has_seen_enough() {
                return;
            }
            if waiting.log.shape != Shape::Headless {
                self.verify(waiting, &transcript, &mut used_ends);
            } else if !waiting.log.position.is_some_and(|position| used_ends.contains(&position)) {
                self.report_damage(&waiting, headless(), &waiting.log.text);
            }
        }
    }

    fn has_seen_enough(&mut self) -> bool {
        if self.purpose == Purpose::Import {
            return false;
        }
        self.is_overwhelmed |= self.branches.work() > MOST_WORK_FOR_A_PASTE;
        self.is_overwhelmed || self.branches.game_count() >= MOST_GAMES_IN_A_PASTE
    }

    fn verify(&mut self, mut waiting: Waiting, transcript: &Transcript, used_ends: &mut HashSet<usize>) {
        if waiting.log.shape == Shape::Whole {
            self.endings.insert(ending(&waiting.log.text).to_owned());
        }
        let mut checked = self.branches.check(&waiting.log.text);
        if let (Err(error), Some(position)) = (&checked, waiting.log.position) {
            // A log that breaks a rule is as its players signed it.
            let may_mend = !matches!(error, LogError::IllegalTurn { .. } | LogError::IllegalSetup(_));
            let mut judge = |guess: &str| {
                let Ok(envelope) = Envelope::parse(guess) else { return Verdict::Wrong(guess.len()) };
                let Ok(known) = self.branches.check_guess(guess) else {
                    return Verdict::Wrong(CHECK_WORK * (envelope.count() + 2));
                };
                guess.clone_into(&mut waiting.log.text);
                checked = Ok(known);
                Verdict::Right
            };
            if may_mend {
                let last_word = self.reassembler.search(transcript, position, Sought::Log, &mut judge);
                used_ends.extend(last_word.and_then(|word| {
                    let end = memchr::memmem::find(&transcript.bytes()[word.clone()], b",end");
                    Some(word.start + end? + 3)
                }));
            }
        }
        let mut known = match checked {
            Ok(known) => known,
            Err(error) => return self.report_damage(&waiting, Fault::Log(error), &waiting.log.text),
        };
        self.endings.insert(ending(&waiting.log.text).to_owned());
        waiting.riders.retain(|rider| !self.branches.has_rider(&known, &rider.text));
        if !waiting.riders.is_empty() {
            match self.branches.replayed(&mut known, &waiting.log.text) {
                Ok(game) => {
                    let attached = self.attach_riders(game, &waiting, transcript);
                    self.branches.note_riders(&known, attached);
                }
                Err(error) => self.report_damage(&waiting, Fault::Log(error), &waiting.log.text),
            }
        }
        if waiting.has_too_many_riders {
            self.report_damage(&waiting, Fault::Rider(RiderError::TooLong), "");
        }
        self.branches.add(known, waiting.source);
    }

    /// Returns the texts of the riders that hold.
    fn attach_riders(&mut self, game: &mut Match, waiting: &Waiting, transcript: &Transcript) -> Vec<String> {
        let mut attached = Vec::new();
        for rider in &waiting.riders {
            let mut error = game.attach(&rider.text).pop();
            if rider.shape == Shape::EndlessRider {
                error.get_or_insert(RiderError::CutOff);
            }
            // What stands between two pieces of a rider's kind would make it pass for an unknown one.
            let is_doubtful = error.is_some() || !game.rider_text().contains(&rider.text);
            if let (true, Some(position)) = (is_doubtful, rider.position) {
                let mut judge = |guess: &str| {
                    let holds = game.attach(guess).is_empty() && game.rider_text().contains(guess);
                    if holds { Verdict::Right } else { Verdict::Wrong(CHECK_WORK) }
                };
                if self.reassembler.search(transcript, position, Sought::Rider, &mut judge).is_some() {
                    continue;
                }
            }
            match error {
                Some(error) => self.report_damage(waiting, Fault::Rider(error), &rider.text),
                None => attached.push(rider.text.clone()),
            }
        }
        attached
    }

    fn report_damage(&mut self, waiting: &Waiting, fault: Fault, text: &str) {
        if waiting.is_raw || self.reported.contains(&digest(text)) {
            return;
        }
        if self.reports.len() < MOST_REPORTS {
            self.reported.insert(digest(text));
        }
        let is_needed = self.purpose == Purpose::Paste || fault == headless();
        self.report(waiting.serial, waiting.source.place.clone(), fault, if is_needed { text } else { "" });
    }

    fn report(&mut self, serial: usize, place: String, fault: Fault, text: &str) {
        if self.reports.len() < MOST_REPORTS {
            self.reports.push(Report { serial, place, fault, text: text.to_owned() });
        } else {
            self.has_passed_over = true;
        }
    }
}

fn headless() -> Fault {
    Fault::Log(LogError::CutOff("its start is missing"))
}
