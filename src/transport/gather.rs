//! Gathers what the scanner finds, each rider with its log, until there is enough of it to check in a good order.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::Branch;
use super::branches::{LogSource, Mailing};
use super::checker::{LogChecker, ReadingPurpose, ScannedText, WaitingLog};
use super::error::Fault;
#[cfg(feature = "unwrap")]
use super::error::{Skipped, Unreadable};
#[cfg(feature = "unwrap")]
use super::filing::{Filing, SeenMails};
use super::passage::{Origin, Quoting, joined};
use super::quoted::Sighting;
use super::reports::{Report, digest};
use super::scan::{ScanCandidate, Shape, is_sign, scan};
use super::secret::holds_a_secret;
use super::statements::{FoundStatement, Route, ScannedStatement, Statements};
use super::transcript::{REACH, Transcript};
use crate::game::Rules;
use crate::log::{Hash, MAX_RIDER_BYTES, RiderError, STATEMENT_END};

/// Past this many, further ones are passed over, so that noise cannot fill the memory.
const MOST_FRAGMENTS: usize = 10_000;
/// Waiting candidates are checked when they come to this much.
const MOST_WAITING_BYTES: usize = 32 << 20;
/// Enough for a paste that quotes every turn of the longest game.
const MOST_LOGS_IN_A_PASTE: usize = 10_000;
/// Their signatures take a second or two to check.
const MOST_RIDERS_IN_A_PASTE: usize = 20_000;

#[derive(Debug)]
pub struct Gatherer {
    /// The name of the file that is being read.
    pub file: String,
    #[cfg(feature = "unwrap")]
    pub filing: Filing,
    #[cfg(feature = "unwrap")]
    pub seen_mails: Option<SeenMails>,
    pub messages: usize,
    /// The drafts that held a log and were passed over, by their count of messages.
    drafts: HashSet<usize>,
    checker: LogChecker,
    serial: usize,
    waiting: Vec<WaitingLog>,
    waiting_bytes: usize,
    waiting_fragments: usize,
    /// Of each whole log that waits, by its digest.
    indices: HashMap<Hash, usize>,
    /// The waiting log that the next rider belongs to.
    bearer: Option<usize>,
    /// The length of the riders since the last log of this passage. Their limit holds for each copy alone, so that what
    /// one message holds never crowds out a rider of another.
    rider_bytes: usize,
    /// Each waiting log with the digest of the riders of each of its copies.
    known_copies: HashSet<(usize, Hash)>,
    riders_taken: usize,
    statements: Statements,
    /// The riders since the last log. With no bearer they wait for the next, as in an export with the newest message
    /// first.
    riders: Vec<ScannedText>,
    transcript: Transcript,
    whole_logs: usize,
    has_reported_secret: bool,
}

/// All that has been read, once it is checked.
pub struct Gathered {
    pub messages: usize,
    pub drafts: usize,
    pub games: Vec<Vec<Branch>>,
    pub statements: Vec<FoundStatement>,
    pub reports: Vec<Report>,
    /// Whether a paste held more than can be checked at once.
    pub is_overwhelmed: bool,
}

impl Gatherer {
    pub fn new(games: &[&'static Rules], purpose: ReadingPurpose) -> Self {
        Self {
            file: String::new(),
            #[cfg(feature = "unwrap")]
            filing: Filing::default(),
            #[cfg(feature = "unwrap")]
            seen_mails: None,
            messages: 0,
            drafts: HashSet::new(),
            checker: LogChecker::new(games, purpose),
            serial: 0,
            waiting: Vec::new(),
            waiting_bytes: 0,
            waiting_fragments: 0,
            indices: HashMap::new(),
            bearer: None,
            rider_bytes: 0,
            known_copies: HashSet::new(),
            riders_taken: 0,
            statements: Statements::default(),
            riders: Vec::new(),
            transcript: Transcript::default(),
            whole_logs: 0,
            has_reported_secret: false,
        }
    }

    /// Takes in a decoded text, and tells whether it holds any part of a log.
    pub fn read(&mut self, text: &[u8], origin: Origin) -> bool {
        if origin.is_in_drafts && self.checker.purpose == ReadingPurpose::Import {
            scan(text, |_| self.drafts.extend([self.messages]));
            return false;
        }
        let is_full = self.waiting_bytes + self.transcript.bytes().len() > MOST_WAITING_BYTES;
        if is_full || (self.waiting_fragments == MOST_FRAGMENTS && !self.checker.reassembler.is_spent()) {
            self.check_waiting();
        }
        if holds_a_secret(text) {
            self.report_secret(origin);
        }
        self.transcript.begin(text, origin.field);
        self.rider_bytes = 0;
        let mut quoting = Quoting::of(text, origin.mail.map(Arc::as_ref));
        let mut holds_any = false;
        scan(text, |candidate| {
            holds_any = true;
            match candidate.shape {
                _ if self.checker.is_overwhelmed => {}
                Shape::Rider | Shape::EndlessRider => self.take_rider(candidate, text, origin),
                Shape::Statement => {
                    let is_relayed = quoting.is_relayed_at(candidate.start.offset);
                    self.take_statement(candidate, text, origin, is_relayed);
                }
                _ => {
                    let mailing = origin.mail.filter(|mail| !mail.is_bounce).map(|mail| Mailing {
                        mail: Arc::clone(mail),
                        is_relayed: quoting.is_relayed_at(candidate.start.offset),
                    });
                    self.take_log(candidate, text, origin, mailing);
                }
            }
            self.note_plus_after(candidate, text);
        });
        if self.waiting_bytes > MOST_WAITING_BYTES {
            self.check_waiting();
        }
        holds_any
    }

    /// Notes a part that could not be read.
    #[cfg(feature = "unwrap")]
    pub fn skip(&mut self, origin: Origin, cause: Unreadable) {
        let skipped = Skipped { place: origin.describe(), cause };
        self.report(joined(&self.file, &skipped.place), Fault::Skipped(skipped));
    }

    /// Ends a file. A rider never belongs to a log of another.
    pub fn end_file(&mut self) {
        self.has_reported_secret = false;
        self.end_copy();
        if !std::mem::take(&mut self.riders).is_empty() {
            self.report(self.file.clone(), Fault::Rider(RiderError::CutOff));
        }
    }

    pub fn finish(mut self) -> Gathered {
        self.check_waiting();
        self.checker.newest_mails.reports().for_each(|report| self.checker.reports.add(report));
        let (statements, damage) = self.statements.finish();
        damage.into_iter().for_each(|report| self.checker.reports.add(report));
        Gathered {
            messages: self.messages,
            drafts: self.drafts.len(),
            statements,
            games: self.checker.branches.finish(),
            reports: self.checker.reports.finish(&self.file),
            is_overwhelmed: self.checker.is_overwhelmed,
        }
    }

    fn report(&mut self, place: String, fault: Fault) {
        self.serial += 1;
        self.checker.reports.add(Report { serial: self.serial, place, fault, text: String::new() });
    }

    /// Once for a file, since a mail holds its text in several forms and a thread quotes it.
    fn report_secret(&mut self, origin: Origin) {
        if !std::mem::replace(&mut self.has_reported_secret, true) {
            self.report(joined(&self.file, &origin.describe()), Fault::Secret);
        }
    }

    fn piece(&mut self, candidate: ScanCandidate, text: &[u8], origin: Origin) -> ScannedText {
        let ScanCandidate { shape, start, end, .. } = candidate;
        let range = match shape {
            Shape::Whole | Shape::Rider if candidate.is_in_one_piece() => None,
            Shape::Whole | Shape::Rider => Some(start.offset..end),
            Shape::Statement if candidate.is_in_one_piece() && candidate.text.ends_with(STATEMENT_END) => {
                None
            }
            Shape::Endless | Shape::EndlessRider | Shape::Statement => {
                Some(start.offset..start.offset + REACH)
            }
            Shape::Headless => {
                let before = &text[start.offset.saturating_sub(REACH)..start.offset];
                let line_length = memchr::memrchr(b'\n', before).map_or(before.len(), |at| before.len() - at);
                Some(start.offset - line_length..start.offset + REACH)
            }
        };
        let position = range.filter(|_| !self.checker.reassembler.is_spent()).and_then(|range| {
            let lead = start.offset - range.start;
            Some(self.transcript.cover(text, origin.field, range)? + lead)
        });
        self.waiting_bytes += candidate.text.len() + size_of::<WaitingLog>();
        ScannedText { text: candidate.text.to_owned(), shape, position }
    }

    fn take_log(&mut self, candidate: ScanCandidate, text: &[u8], origin: Origin, mailing: Option<Mailing>) {
        if candidate.shape == Shape::Whole && self.waiting_bytes > MOST_WAITING_BYTES {
            self.check_waiting();
        }
        let sighting = mailing.as_ref().map(|it| {
            let carrier = origin.carrier.unwrap_or(&it.mail);
            Sighting::new(&it.mail, carrier, it.is_relayed, || joined(&self.file, &origin.describe()))
        });
        let index = self.waiting.len();
        if candidate.shape == Shape::Whole {
            let known = *self.indices.entry(digest(candidate.text)).or_insert(index);
            if known != index {
                let waiting = &mut self.waiting[known];
                waiting.source.seen_again(mailing, origin.may_be_unsent());
                waiting.newest_sighting = waiting.newest_sighting.take().max(sighting);
                waiting.is_raw &= origin.is_raw;
                waiting.ends.extend(self.transcript.position_of(candidate.end - 1));
                return self.bear_riders(known);
            }
            self.whole_logs += 1;
            self.checker.is_overwhelmed |=
                self.checker.purpose == ReadingPurpose::Paste && self.whole_logs > MOST_LOGS_IN_A_PASTE;
        } else if self.waiting_fragments == MOST_FRAGMENTS {
            if !origin.is_raw {
                self.checker.reports.note_passed_over();
            }
            return;
        } else {
            self.waiting_fragments += 1;
        }
        let mut place = origin.describe();
        if origin.mail.is_none() && origin.path.is_empty() {
            place = joined(&place, &format!("line {}", candidate.start.line));
        }
        let source = LogSource {
            place: joined(&self.file, &place),
            mailing,
            is_withdrawn: origin.may_be_unsent(),
            has_lost_rider: false,
        };
        let log = self.piece(candidate, text, origin);
        self.serial += 1;
        self.waiting.push(WaitingLog {
            serial: self.serial,
            log,
            ends: self.transcript.position_of(candidate.end - 1).into_iter().collect(),
            riders: Vec::new(),
            ends_at_plus: false,
            has_loose_rider: false,
            newest_sighting: sighting,
            source,
            is_raw: origin.is_raw,
        });
        if candidate.shape != Shape::Headless {
            self.bear_riders(index);
        } else if self.bearer.is_some_and(|bearer| self.waiting[bearer].log.shape == Shape::Whole) {
            self.end_copy();
        }
    }

    fn take_statement(&mut self, candidate: ScanCandidate, text: &[u8], origin: Origin, is_relayed: bool) {
        if self.statements.is_full() {
            return self.checker.reports.note_passed_over();
        }
        let ScannedText { text, position, .. } = self.piece(candidate, text, origin);
        let place = joined(&self.file, &origin.describe());
        let date = origin.mail.and_then(|mail| mail.date());
        let route = Route {
            list: origin.mail.and_then(|mail| mail.list.clone()),
            sender: origin
                .mail
                .filter(|mail| !is_relayed && !mail.is_bounce)
                .and_then(|mail| mail.from.clone()),
        };
        self.serial += 1;
        self.statements.take(ScannedStatement { serial: self.serial, text, place, date, route, position });
    }

    fn bear_riders(&mut self, index: usize) {
        self.end_copy();
        self.waiting[index].has_loose_rider |= !self.riders.is_empty();
        self.give_riders_to(index);
        self.bearer = Some(index);
        self.rider_bytes = 0;
    }

    fn end_copy(&mut self) {
        if let Some(index) = self.bearer.take() {
            self.give_riders_to(index);
        }
    }

    /// They are the riders of one copy. A thread quotes the same again and again.
    fn give_riders_to(&mut self, index: usize) {
        let riders = std::mem::take(&mut self.riders);
        if riders.is_empty() {
            return;
        }
        let text: String = riders.iter().map(|rider| rider.text.as_str()).collect();
        let is_new = self.known_copies.insert((index, digest(&text)));
        if is_new || riders.iter().any(|rider| rider.shape == Shape::EndlessRider) {
            self.riders_taken += riders.len();
            self.checker.is_overwhelmed |=
                self.checker.purpose == ReadingPurpose::Paste && self.riders_taken > MOST_RIDERS_IN_A_PASTE;
            self.waiting[index].riders.push(riders);
        } else {
            self.waiting_bytes =
                self.waiting_bytes.saturating_sub(text.len() + riders.len() * size_of::<WaitingLog>());
        }
    }

    fn take_rider(&mut self, candidate: ScanCandidate, text: &[u8], origin: Origin) {
        if let Some(index) = self.bearer {
            self.waiting[index].has_loose_rider |= !text[..candidate.start.offset].ends_with(b"+");
        }
        if self.has_room_for_rider(candidate.text.len(), origin) {
            let rider = self.piece(candidate, text, origin);
            self.riders.push(rider);
        }
    }

    /// Counts a rider towards the limit, and reports the first that passes it.
    fn has_room_for_rider(&mut self, length: usize, origin: Origin) -> bool {
        let had_room = self.rider_bytes <= MAX_RIDER_BYTES;
        self.rider_bytes += length;
        let has_room = self.rider_bytes <= MAX_RIDER_BYTES && self.riders.len() < MOST_FRAGMENTS;
        if had_room && !has_room && !origin.is_raw {
            self.report(joined(&self.file, &origin.describe()), Fault::Rider(RiderError::TooLong));
        }
        has_room
    }

    /// A plus that touches an end, and that no word follows, is all that is left of a rider.
    fn note_plus_after(&mut self, candidate: ScanCandidate, text: &[u8]) {
        let has_end = matches!(candidate.shape, Shape::Whole | Shape::Headless | Shape::Rider);
        if has_end
            && let Some([b'+', rest @ ..]) = text.get(candidate.end..)
            && let Some(index) = self.bearer
        {
            self.waiting[index].ends_at_plus |= !rest.first().copied().is_some_and(is_sign);
        }
    }

    fn check_waiting(&mut self) {
        self.end_copy();
        let transcript = std::mem::take(&mut self.transcript);
        let queue = std::mem::take(&mut self.waiting);
        self.indices.clear();
        self.known_copies.clear();
        self.riders.iter_mut().for_each(|rider| rider.position = None);
        self.waiting_bytes = 0;
        self.waiting_fragments = 0;
        self.checker.check_all(queue, &transcript);
        self.statements.mend(&mut self.checker.reassembler, &transcript);
    }
}
