//! The riders that a [`Match`] carries: checking them, merging them and writing them out.

use serde::Serialize;

use super::Match;
use super::choices::Choices;
use super::lines::{Promises, SPARE_RIDER_BYTES};
use crate::log::{
    Hash, MAX_RIDER_BYTES, Rider, RiderError, Seat, SecretKey, Signature, Takeback, parse_riders,
};
use crate::notation::Entry;

/// All have been verified.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Riders {
    /// By seat.
    resignations: [Option<Signature>; 2],
    /// Those that lead to this log's branch, by rising entry. Only the first of an entry's is shown or sent.
    takebacks: Vec<Takeback>,
    pub promises: Promises,
    pub(super) choices: Choices,
    pub(super) names: Vec<super::names::Introduction>,
    /// The entry whose take-back is turned down. No record keeps it, and no verdict depends on it.
    refusal: Option<usize>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub(crate) enum RiderFacts {
    Resignation { side: &'static str },
    TakebackRequest(TakebackFacts),
    TakebackConsent(TakebackFacts),
    Line { side: &'static str, turns: Vec<String> },
}

#[derive(Serialize)]
pub(crate) struct TakebackFacts {
    side: &'static str,
    turn: usize,
    old: String,
    new: String,
}

impl Match {
    /// Checks the riders in the text that follows a log's `,end`, and takes on those that hold. Returns why each
    /// of the others was dropped. One of an unknown kind is passed over.
    #[doc(hidden)]
    pub fn attach(&mut self, text: &str) -> Vec<RiderError> {
        let mut attach_one = |rider: Result<Rider, RiderError>| match rider? {
            Rider::Line(exchanges) => self.attach_line(&exchanges),
            Rider::Resignation(seat, signature) => self.attach_resignation(seat, signature),
            Rider::Takeback(takeback) => self.attach_takeback(takeback),
            Rider::Choice(choice, signature) => self.attach_choice(choice, signature),
            Rider::Name(name) => {
                self.attach_name(&name);
                Ok(())
            }
            Rider::Refusal(entry) => {
                self.set_refusal(Some(entry));
                Ok(())
            }
            Rider::Unknown => Ok(()),
        };
        let mut errors: Vec<RiderError> =
            parse_riders(text).into_iter().filter_map(|rider| attach_one(rider).err()).collect();
        errors.dedup();
        errors
    }

    /// Takes on those riders of another log of this game that bear on this one.
    pub(crate) fn adopt_riders(&mut self, other: &Self) {
        if self.log.id_bytes() != other.log.id_bytes() {
            return;
        }
        if self.log.key_of(Seat::Guest) == other.log.key_of(Seat::Guest) {
            for (ours, theirs) in self.riders.resignations.iter_mut().zip(other.riders.resignations) {
                *ours = ours.or(theirs);
            }
            self.adopt_choices(other);
            for takeback in &other.riders.takebacks {
                if self.log.head_at(takeback.entry) == other.log.head_at(takeback.entry) {
                    self.keep_takeback(takeback);
                }
            }
        }
        self.riders.promises.adopt(&other.riders.promises);
        self.adopt_names(other);
        if self.log.head() == other.log.head() {
            self.riders.refusal = self.riders.refusal.or(other.riders.refusal);
        }
    }

    /// The entry whose take-back this log's last signer has turned down, by sending their answer to it again.
    pub(crate) fn refusal(&self) -> Option<usize> {
        self.riders.refusal.filter(|entry| self.log.entries().len().checked_sub(1) == Some(*entry))
    }

    pub(crate) fn set_refusal(&mut self, entry: Option<usize>) {
        self.riders.refusal = entry;
    }

    /// The riders as they follow the log's `,end`. Those that matter most come first.
    #[doc(hidden)]
    pub fn rider_text(&self) -> String {
        let refusal = self.refusal().map(|entry| Rider::Refusal(entry).to_string());
        let (signed, unsigned) =
            (self.signed_rider_text(), self.name_rider_text() + &refusal.unwrap_or_default());
        let choices = self.choice_text(MAX_RIDER_BYTES.saturating_sub(signed.len() + unsigned.len()));
        signed + &unsigned + &choices
    }

    /// The resignations, take-backs and lines. Compare games by this, since the other riders depend on who sends it.
    pub(crate) fn signed_rider_text(&self) -> String {
        // A request that was played on only explains a fork, so it gives way. The other player's do so first, or they
        // could fill the room with them.
        let mut spare: Vec<&Takeback> = self.takebacks().filter(|it| !self.is_needed(it)).collect();
        spare.sort_by_key(|takeback| self.log.seat_of(takeback.entry - 1) != self.log.last_seat());
        let mut length = self.needed_rider_bytes() + SPARE_RIDER_BYTES;
        spare.retain(|takeback| {
            length += text_of(takeback).len();
            length <= MAX_RIDER_BYTES
        });
        self.riders_with(|takeback| self.is_needed(takeback) || spare.contains(&takeback))
    }

    fn is_needed(&self, takeback: &Takeback) -> bool {
        takeback.consent.is_some() || takeback.entry == self.log.entries().len()
    }

    /// The length of the riders that no message may lack.
    pub(super) fn needed_rider_bytes(&self) -> usize {
        self.riders_with(|takeback| self.is_needed(takeback)).len()
    }

    fn riders_with(&self, is_sent: impl Fn(&Takeback) -> bool) -> String {
        let takebacks = self.takebacks().filter(|takeback| is_sent(takeback)).map(text_of);
        let lines = self.lines_ahead().into_iter().map(|line| Rider::Line(line).to_string());
        self.resignation_texts().chain(takebacks).chain(lines).collect()
    }

    fn resignation_texts(&self) -> impl Iterator<Item = String> {
        let rider =
            |seat| Some(Rider::Resignation(seat, self.riders.resignations[seat as usize]?).to_string());
        Seat::BOTH.into_iter().filter_map(rider)
    }

    /// Each rider that stays with a game however it goes on: all but the lines. No limit applies to them.
    pub(crate) fn lasting_riders(&self) -> impl Iterator<Item = String> {
        self.resignation_texts()
            .chain(self.riders.takebacks.iter().map(text_of))
            .chain(self.all_choice_texts())
    }

    /// The state's `riders`.
    pub(super) fn rider_facts(&self) -> Vec<RiderFacts> {
        let side = |seat| self.rules().side_name(self.log.side_of(seat));
        let resignations = self.resigners().map(|seat| RiderFacts::Resignation { side: side(seat) });
        let takebacks = self.takebacks().map(|Takeback { entry, old, consent, .. }| {
            let facts = TakebackFacts {
                side: side(self.log.seat_of(entry - 1)),
                turn: self.log.turns_within(*entry),
                old: old.to_string(),
                new: self.log.entries()[entry - 1].clone(),
            };
            if consent.is_some() {
                RiderFacts::TakebackConsent(facts)
            } else {
                RiderFacts::TakebackRequest(facts)
            }
        });
        let line = |line: Vec<Entry>| RiderFacts::Line {
            side: side(self.log.last_seat()),
            turns: line.iter().map(Entry::to_string).collect(),
        };
        resignations.chain(takebacks).chain(self.lines().into_iter().map(line)).collect()
    }

    /// A sentence on each take-back that has led to this branch.
    pub(crate) fn takeback_notes(&self) -> impl Iterator<Item = String> {
        self.takebacks().map(|takeback| {
            let turn = self.log.turns_within(takeback.entry);
            let change = format!(
                "{} in place of {}",
                self.in_words(&self.log.entries()[takeback.entry - 1]),
                self.in_words(&takeback.old)
            );
            match takeback.consent {
                Some(_) => format!("Turn {turn} is a take-back that both players agreed to: {change}."),
                None if takeback.entry < self.log.entries().len() => {
                    format!("Turn {turn} was asked for as a take-back, and has been answered: {change}.")
                }
                None => format!("Turn {turn} is a take-back request that has not been agreed to: {change}."),
            }
        })
    }

    pub(super) fn is_signed_by(&self, seat: Seat, message: &Hash, signature: &Signature) -> bool {
        self.log.key_of(seat).is_some_and(|key| key.verifies(message, signature))
    }

    fn attach_resignation(&mut self, seat: Seat, signature: Signature) -> Result<(), RiderError> {
        if !self.log.resignation_hash(seat).is_some_and(|hash| self.is_signed_by(seat, &hash, &signature)) {
            return Err(RiderError::False("a resignation"));
        }
        self.riders.resignations[seat as usize].get_or_insert(signature);
        Ok(())
    }

    /// The seats that have signed a resignation out of turn.
    pub(crate) fn resigners(&self) -> impl Iterator<Item = Seat> {
        Seat::BOTH.into_iter().filter(|&seat| self.riders.resignations[seat as usize].is_some())
    }

    /// Signs the resignation of this seat, which `key` holds. It does nothing while the other seat is open.
    pub(crate) fn sign_resignation(&mut self, key: &SecretKey, seat: Seat) {
        self.riders.resignations[seat as usize] = self.log.resignation_hash(seat).map(|hash| key.sign(&hash));
    }

    fn attach_takeback(&mut self, takeback: Takeback) -> Result<(), RiderError> {
        let Takeback { entry, old, request, consent } = &takeback;
        let is_genuine = self.can_replace(*entry, old) && {
            let asker = self.log.seat_of(entry - 1);
            let is_agreed =
                |consent| self.is_signed_by(asker.other(), &self.log.consent_hash(*entry, old), consent);
            self.is_signed_by(asker, &self.log.request_hash(*entry, old), request)
                && consent.as_ref().is_none_or(is_agreed)
        };
        if !is_genuine {
            return Err(RiderError::False("a take-back"));
        }
        self.keep_takeback(&takeback);
        Ok(())
    }

    /// Whether this log's entry of that number can stand in place of `old`: both are moves, and neither takes a seat.
    pub(crate) fn can_replace(&self, entry: usize, old: &Entry) -> bool {
        let Some(index) = entry.checked_sub(1) else { return false };
        let is_move = |entry: &Entry| matches!(entry, Entry::Turn(_));
        self.log.key_of(Seat::Guest).is_some()
            && !self.log.takes_seat(index)
            && is_move(old)
            && self.log.entry(index).is_some_and(|new| is_move(&new) && new != *old)
    }

    /// Whether the two logs part at a move that a take-back could have replaced, and neither holds a request for that.
    pub(crate) fn parts_without_request(&self, other: &Self) -> bool {
        let Some(entry) = self.log.parting_from(&other.log).filter(|&entry| entry > 0) else { return false };
        other.log.entry(entry - 1).is_some_and(|old| self.can_replace(entry, &old))
            && self.takeback_at(entry).or(other.takeback_at(entry)).is_none()
    }

    /// Of an entry's take-backs, one with a consent comes first, and then the one that was known first.
    fn keep_takeback(&mut self, takeback: &Takeback) {
        let is_same = |known: &Takeback| known.entry == takeback.entry && known.old == takeback.old;
        let is_as_good = |known: &Takeback| known.consent.is_some() || takeback.consent.is_none();
        if self.takebacks_at(takeback.entry).any(|known| is_same(known) && is_as_good(known)) {
            return;
        }
        let takebacks = &mut self.riders.takebacks;
        takebacks.retain(|known| !is_same(known));
        takebacks.push(takeback.clone());
        takebacks.sort_by_key(|known| (known.entry, known.consent.is_none()));
    }

    /// One for each entry that has any.
    pub(crate) fn takebacks(&self) -> impl Iterator<Item = &Takeback> {
        self.riders.takebacks.chunk_by(|one, other| one.entry == other.entry).map(|of_entry| &of_entry[0])
    }

    /// Every request that this entry, counted from 1, may stand in place of another. An honest player signs one.
    pub(super) fn takebacks_at(&self, entry: usize) -> impl Iterator<Item = &Takeback> {
        let takebacks = &self.riders.takebacks;
        let from_here = &takebacks[takebacks.partition_point(|takeback| takeback.entry < entry)..];
        from_here.iter().take_while(move |takeback| takeback.entry == entry)
    }

    /// The take-back that put this entry in place of another.
    pub(crate) fn takeback_at(&self, entry: usize) -> Option<&Takeback> {
        self.takebacks_at(entry).next()
    }

    /// The take-back that the last entry asks for, while it has no consent.
    pub(crate) fn undecided_takeback(&self) -> Option<&Takeback> {
        self.takeback_at(self.log.entries().len()).filter(|takeback| takeback.consent.is_none())
    }

    /// The take-back that has been agreed to since its asker last moved.
    pub(crate) fn newly_agreed_takeback(&self) -> Option<&Takeback> {
        self.takebacks().filter(|it| it.consent.is_some() && it.entry + 1 >= self.log.entries().len()).last()
    }

    /// Asks that the last entry, which `key` has signed, may stand in place of `old`.
    pub(crate) fn sign_request(&mut self, key: &SecretKey, old: Entry) {
        let entry = self.log.entries().len();
        let request = key.sign(&self.log.request_hash(entry, &old));
        self.keep_takeback(&Takeback { entry, old, request, consent: None });
    }

    /// Agrees to the take-back that put this entry here, in place of `old`.
    pub(crate) fn sign_consent(&mut self, key: &SecretKey, entry: usize, old: &Entry) {
        let asked = self.takebacks_at(entry).find(|takeback| takeback.old == *old).cloned();
        if let Some(asked) = asked {
            let consent = Some(key.sign(&self.log.consent_hash(entry, old)));
            self.keep_takeback(&Takeback { consent, ..asked });
        }
    }
}

fn text_of(takeback: &Takeback) -> String {
    Rider::Takeback(takeback.clone()).to_string()
}
