//! The riders that a [`Match`] carries: checking them, merging them and writing them out.

use serde_json::{Value, json};

use super::Match;
use super::lines::Promises;
use crate::game::Side;
use crate::log::{Hash, Rider, RiderError, Seat, SecretKey, Signature, Takeback, parse_riders};
use crate::notation::Entry;

/// All have been verified.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Riders {
    /// By seat.
    resignations: [Option<Signature>; 2],
    /// Those that lead to this log's branch, by rising entry.
    takebacks: Vec<Takeback>,
    pub promises: Promises,
    pub(super) names: Vec<super::names::Introduction>,
}

impl Match {
    /// Checks the riders in the text that follows a log's `,end`, and takes on those that hold. Returns why each
    /// of the others was dropped. One of an unknown kind is passed over.
    pub fn attach(&mut self, text: &str) -> Vec<RiderError> {
        let mut attach_one = |rider: Result<Rider, RiderError>| match rider? {
            Rider::Line(exchanges) => self.attach_line(&exchanges),
            Rider::Resignation(seat, signature) => self.attach_resignation(seat, signature),
            Rider::Takeback(takeback) => self.attach_takeback(takeback),
            Rider::Name(name) => {
                self.attach_name(&name);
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
        }
        for takeback in &other.riders.takebacks {
            if self.log.head_at(takeback.entry) == other.log.head_at(takeback.entry) {
                self.keep_takeback(takeback.clone());
            }
        }
        self.riders.promises.adopt(&other.riders.promises);
        self.adopt_names(other);
    }

    /// The riders as they follow the log's `,end`. Those that matter most come first.
    pub fn rider_text(&self) -> String {
        self.signed_rider_text() + &self.name_rider_text()
    }

    /// The riders without the sender's name, which no record keeps. Compare games by this.
    pub(crate) fn signed_rider_text(&self) -> String {
        let lines = self.lines_ahead().into_iter().map(|line| Rider::Line(line).to_string());
        self.lasting_rider_text() + &lines.collect::<String>()
    }

    /// The riders that stay with a game however it goes on: all but the lines.
    pub(crate) fn lasting_rider_text(&self) -> String {
        let resignation = |seat| Some(Rider::Resignation(seat, self.riders.resignations[seat as usize]?));
        let resignations = Seat::BOTH.into_iter().filter_map(resignation);
        let takebacks = self.riders.takebacks.iter().cloned().map(Rider::Takeback);
        resignations.chain(takebacks).map(|rider| rider.to_string()).collect()
    }

    /// The state's `riders`.
    pub(super) fn rider_facts(&self) -> Value {
        let side = |seat| self.rules().side_name(self.log.side_of(seat));
        let resignations = self.resigners().map(|seat| json!({"kind": "resignation", "side": side(seat)}));
        let takebacks = self.riders.takebacks.iter().map(|takeback| {
            json!({
                "kind": if takeback.consent.is_some() { "takeback-consent" } else { "takeback-request" },
                "side": side(self.log.seat_of(takeback.entry - 1)),
                "turn": self.log.turns_within(takeback.entry),
                "old": takeback.old.to_string(),
                "new": self.log.entries()[takeback.entry - 1],
            })
        });
        let lines = self.lines().into_iter().map(|line| {
            let turns: Value = line.iter().map(Entry::to_string).collect();
            json!({"kind": "line", "side": side(self.log.last_seat()), "turns": turns})
        });
        resignations.chain(takebacks).chain(lines).collect()
    }

    /// A sentence on each take-back that has led to this branch.
    #[cfg(feature = "cli")]
    pub(crate) fn takeback_notes(&self) -> impl Iterator<Item = String> {
        self.riders.takebacks.iter().map(|takeback| {
            let turn = self.log.turns_within(takeback.entry);
            let change = format!("{} in place of {}", self.log.entries()[takeback.entry - 1], takeback.old);
            match takeback.consent {
                Some(_) => format!("Turn {turn} is a take-back that both players agreed to: {change}."),
                None => format!("Turn {turn} is a request for a take-back, with no consent: {change}."),
            }
        })
    }

    fn is_signed_by(&self, seat: Seat, message: &Hash, signature: &Signature) -> bool {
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

    /// The sides whose resignation out of turn decides the game. An ending that the opponent signed comes first.
    pub(crate) fn resigned_sides(&self) -> Vec<Side> {
        let is_complete = self.replay.awaits().is_none();
        let counts = |seat: &Seat| !is_complete || *seat == self.log.last_seat();
        self.resigners().filter(counts).map(|seat| self.log.side_of(seat)).collect()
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
        self.keep_takeback(takeback);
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

    fn keep_takeback(&mut self, takeback: Takeback) {
        let takebacks = &mut self.riders.takebacks;
        match takebacks.binary_search_by_key(&takeback.entry, |known| known.entry) {
            Err(place) => takebacks.insert(place, takeback),
            Ok(place) if takebacks[place].consent.is_none() && takeback.consent.is_some() => {
                takebacks[place] = takeback;
            }
            Ok(_) => {}
        }
    }

    /// The take-back that put this entry, counted from 1, in place of another.
    pub(crate) fn takeback_at(&self, entry: usize) -> Option<&Takeback> {
        self.riders.takebacks.iter().find(|takeback| takeback.entry == entry)
    }

    /// The take-back that the last entry asks for, while it has no consent.
    pub(crate) fn undecided_takeback(&self) -> Option<&Takeback> {
        self.takeback_at(self.log.entries().len()).filter(|takeback| takeback.consent.is_none())
    }

    /// Whether a request to take back this entry still waits for a decision: the asker has not gone on, and no roll
    /// has been given away.
    pub(crate) fn is_open_to_takeback_of(&self, entry: usize) -> bool {
        self.to_move().is_some()
            && self.log.entries().len() <= entry + 1
            && self.can_still_be_replaced_at(entry)
    }

    /// Asks that the last entry, which `key` has signed, may stand in place of `old`.
    pub(crate) fn sign_request(&mut self, key: &SecretKey, old: Entry) {
        let entry = self.log.entries().len();
        let request = key.sign(&self.log.request_hash(entry, &old));
        self.keep_takeback(Takeback { entry, old, request, consent: None });
    }

    /// Agrees to the take-back that put this entry here.
    pub(crate) fn sign_consent(&mut self, key: &SecretKey, entry: usize) {
        if let Some(asked) = self.takeback_at(entry).cloned() {
            let consent = Some(key.sign(&self.log.consent_hash(asked.entry, &asked.old)));
            self.keep_takeback(Takeback { consent, ..asked });
        }
    }
}
