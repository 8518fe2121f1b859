//! Conditional moves: answers that are signed before the move that they answer.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Match;
use crate::game::IllegalMove;
use crate::log::{
    DiceKind, Exchange, Hash, Log, MAX_RIDER_BYTES, MOST_ANSWERS, MOST_LINES, Mode, RiderError, Seat,
    SecretKey, Signature,
};
use crate::notation::{Entry, excerpt};

/// What lines and requests leave free of the limit on riders, so that a resignation or a consent still fits.
const SPARE_RIDER_BYTES: usize = 1 << 10;

/// Why a conditional line cannot be signed.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LineError {
    /// The game has one key.
    #[error("Conditional moves are for a game between two players.")]
    NoOpponent,
    /// The game's dice are sealed.
    #[error(
        "Conditional moves cannot be signed with sealed dice, because an answer's signature depends on a link \
         of your opponent's that is still secret. They work with open dice."
    )]
    SealedDice,
    /// No one has taken the other seat.
    #[error(
        "Conditional moves cannot be signed while the other seat is open. Wait for your opponent's first move."
    )]
    OpenSeat,
    /// It is the turn of the player who would sign them.
    #[error("Conditional moves go with a move of your own, so make that first.")]
    MoveFirst,
    /// The line, which is given, does not end with an answer.
    #[error("The line \"{0}\" must be their move, your answer, and so on, and end with an answer.")]
    Unanswered(String),
    /// The line holds an offer, `accept` or `resign`.
    #[error("The line \"{0}\" may hold only moves: no offer, accept or resign.")]
    NotAMove(String),
    /// A move of the line breaks a rule.
    #[error("The line \"{line}\" cannot be played. {reason}")]
    #[non_exhaustive]
    Illegal {
        /// The line, cut short.
        line: String,
        /// The move, and the rule that it breaks.
        reason: IllegalMove,
    },
    /// One move would have two answers.
    #[error(
        "The move {theirs} already has the answer {promised}. A move has one answer, and a signed one stands for good."
    )]
    #[non_exhaustive]
    TwoAnswers {
        /// The opponent's move.
        theirs: Entry,
        /// The answer that stands.
        promised: Entry,
    },
    /// There are too many lines, or one is too long.
    #[error("A log carries at most 8 lines, each with at most 4 answers, and 16 KiB of riders in all.")]
    TooLong,
}

/// Every answer that either player has promised, by the head before the move that it answers and that move.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<SavedPromise>", into = "Vec<SavedPromise>")]
pub(crate) struct Promises(BTreeMap<(Hash, String), Exchange>);

#[derive(Serialize, Deserialize)]
struct SavedPromise {
    head: String,
    theirs: String,
    answer: String,
    signature: String,
}

impl From<Promises> for Vec<SavedPromise> {
    fn from(promises: Promises) -> Self {
        let saved = |((head, theirs), exchange): ((Hash, String), Exchange)| SavedPromise {
            head: hex::encode(head),
            theirs,
            answer: exchange.answer.to_string(),
            signature: hex::encode(exchange.signature),
        };
        promises.0.into_iter().map(saved).collect()
    }
}

impl TryFrom<Vec<SavedPromise>> for Promises {
    type Error = &'static str;

    fn try_from(saved: Vec<SavedPromise>) -> Result<Self, Self::Error> {
        let parsed = |saved: SavedPromise| {
            let head: Hash = hex::FromHex::from_hex(saved.head).ok()?;
            let signature: Signature = hex::FromHex::from_hex(saved.signature).ok()?;
            let exchange = Exchange {
                theirs: saved.theirs.parse().ok()?,
                answer: saved.answer.parse().ok()?,
                signature,
            };
            Some(((head, saved.theirs), exchange))
        };
        saved.into_iter().map(parsed).collect::<Option<_>>().map(Self).ok_or("a promise is garbled")
    }
}

impl Promises {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Of two answers to one move, the one that is known stays.
    pub fn adopt(&mut self, other: &Self) {
        for (place, exchange) in &other.0 {
            self.0.entry(place.clone()).or_insert_with(|| exchange.clone());
        }
    }

    /// What was promised for the entry with this index, counted from 0. It may be the log's next.
    pub fn for_entry(&self, log: &Log, index: usize) -> Option<&Exchange> {
        if self.is_empty() {
            return None;
        }
        let answered = index.checked_sub(1)?;
        self.0.get(&(*log.head_at(answered)?, log.entries().get(answered)?.clone()))
    }

    fn after(&self, head: Hash) -> impl Iterator<Item = &Exchange> {
        let from_here = self.0.range((head, String::new())..);
        from_here.take_while(move |((start, _), _)| *start == head).map(|(_, exchange)| exchange)
    }

    /// Adds each whole line that begins with `line` and goes on from `head`, up to one more than the limit.
    fn gather_lines(&self, head: Hash, line: &mut Vec<Exchange>, lines: &mut Vec<Vec<Exchange>>) {
        let known = lines.len();
        for exchange in self.after(head) {
            if line.len() == MOST_ANSWERS || lines.len() > MOST_LINES {
                break;
            }
            line.push(exchange.clone());
            self.gather_lines(Log::head_after(&head, [&exchange.theirs, &exchange.answer]), line, lines);
            line.pop();
        }
        if lines.len() == known && !line.is_empty() {
            lines.push(line.clone());
        }
    }
}

fn is_plain_move(entry: &Entry) -> bool {
    matches!(entry, Entry::Turn(turn) if !turn.offer)
}

impl Match {
    /// The conditional lines that the last mover has signed: the other's move, their answer, and so on.
    pub fn lines(&self) -> Vec<Vec<Entry>> {
        let entries = |line: Vec<Exchange>| line.into_iter().flat_map(|it| [it.theirs, it.answer]).collect();
        self.lines_ahead().into_iter().map(entries).collect()
    }

    /// Nobody can follow a line after a resignation, so there it would only lengthen the message.
    pub(super) fn lines_ahead(&self) -> Vec<Vec<Exchange>> {
        if !self.resigned_sides().is_empty() {
            return Vec::new();
        }
        let mut lines = self.all_lines_ahead();
        lines.truncate(MOST_LINES);
        lines
    }

    fn all_lines_ahead(&self) -> Vec<Vec<Exchange>> {
        let mut lines = Vec::new();
        self.riders.promises.gather_lines(self.log.head(), &mut Vec::new(), &mut lines);
        lines
    }

    pub(crate) fn promises(&self) -> &Promises {
        &self.riders.promises
    }

    /// Takes on promises that have been verified before.
    pub(crate) fn adopt_promises(&mut self, promises: &Promises) {
        self.riders.promises.adopt(promises);
    }

    /// Whether the last mover can sign lines at all.
    pub(crate) fn takes_lines(&self) -> Result<(), LineError> {
        let header = &self.log.header;
        if header.mode != Mode::TwoPlayer {
            Err(LineError::NoOpponent)
        } else if header.dice == DiceKind::Sealed {
            Err(LineError::SealedDice)
        } else if self.log.key_of(Seat::Guest).is_none() {
            Err(LineError::OpenSeat)
        } else {
            Ok(())
        }
    }

    /// Whether what has been signed leaves the riders within their limit.
    pub(crate) fn riders_fit(&self) -> bool {
        self.all_lines_ahead().len() <= MOST_LINES
            && self.rider_text().len() + SPARE_RIDER_BYTES <= MAX_RIDER_BYTES
    }

    /// Signs the answers of a typed line, whose turns are parted by commas. `key` has made the last entry.
    pub(crate) fn promise(&mut self, key: &SecretKey, typed: &str) -> Result<(), LineError> {
        self.takes_lines()?;
        let line = self.resolve_line(typed)?;
        let mut promises = self.riders.promises.clone();
        let mut head = self.log.head();
        for [theirs, answer] in line.as_chunks().0 {
            let place = (head, theirs.to_string());
            head = Log::head_after(&head, [theirs, answer]);
            let signed =
                || Exchange { theirs: theirs.clone(), answer: answer.clone(), signature: key.sign(&head) };
            let promised = &promises.0.entry(place).or_insert_with(signed).answer;
            if promised != answer {
                return Err(LineError::TwoAnswers { theirs: theirs.clone(), promised: promised.clone() });
            }
        }
        let earlier = std::mem::replace(&mut self.riders.promises, promises);
        if !self.riders_fit() {
            self.riders.promises = earlier;
            return Err(LineError::TooLong);
        }
        Ok(())
    }

    fn resolve_line(&self, typed: &str) -> Result<Vec<Entry>, LineError> {
        let turns: Vec<&str> = typed.split(',').filter(|turn| !turn.trim().is_empty()).collect();
        if turns.len() > 2 * MOST_ANSWERS {
            return Err(LineError::TooLong);
        }
        let illegal = |reason| LineError::Illegal { line: excerpt(typed), reason };
        let mut replay = self.replay.clone();
        let mut line = Vec::new();
        for turn in turns {
            let entry = replay.resolve(turn).map_err(illegal)?;
            if !is_plain_move(&entry) {
                return Err(LineError::NotAMove(excerpt(typed)));
            }
            replay.enter(&self.log.header, &entry).map_err(illegal)?;
            line.push(entry);
        }
        if line.is_empty() || line.len() % 2 == 1 {
            return Err(LineError::Unanswered(excerpt(typed)));
        }
        Ok(line)
    }

    pub(super) fn attach_line(&mut self, line: &[Exchange]) -> Result<(), RiderError> {
        let promises = self.checked_line(line).ok_or(RiderError::False("a conditional move"))?;
        let earlier = self.riders.promises.clone();
        self.riders.promises.adopt(&promises);
        if self.all_lines_ahead().len() > MOST_LINES {
            self.riders.promises = earlier;
            return Err(RiderError::TooLong);
        }
        Ok(())
    }

    /// The promises of a line, if it is legal, signed, and gives no move a second answer.
    fn checked_line(&self, line: &[Exchange]) -> Option<Promises> {
        self.takes_lines().ok()?;
        let promiser = self.log.key_of(self.log.last_seat())?;
        let mut replay = self.replay.clone();
        let mut head = self.log.head();
        let mut promises = Promises::default();
        for exchange in line {
            let place = (head, exchange.theirs.to_string());
            let turns = [&exchange.theirs, &exchange.answer];
            head = Log::head_after(&head, turns);
            let is_legal = |entry| is_plain_move(entry) && replay.enter(&self.log.header, entry).is_ok();
            let is_the_only =
                self.riders.promises.0.get(&place).is_none_or(|known| known.answer == exchange.answer);
            if !(is_the_only
                && promiser.verifies(&head, &exchange.signature)
                && turns.into_iter().all(is_legal))
            {
                return None;
            }
            promises.0.insert(place, exchange.clone());
        }
        Some(promises)
    }

    /// What was promised for the entry with this index, counted from 0.
    pub(crate) fn promise_for(&self, index: usize) -> Option<&Entry> {
        self.riders.promises.for_entry(&self.log, index).map(|exchange| &exchange.answer)
    }

    /// The game with the answer that was promised to its last move, if one was. It signs nothing.
    pub(crate) fn with_promised_answer(&self) -> Option<Self> {
        let exchange = self.riders.promises.for_entry(&self.log, self.log.entries().len())?;
        let mut game = Self { ranks: None, ..self.clone() };
        game.replay.enter(&self.log.header, &exchange.answer).ok()?;
        game.log.append_signed(&exchange.answer, exchange.signature);
        game.log.check_signatures().is_ok().then_some(game)
    }
}
