//! Conditional moves: answers that are signed before the move that they answer.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::choices::CHOICE_BYTES;
use super::outcome::Ruling;
use super::{Match, Recording};
use crate::game::{IllegalMove, Outcome};
use crate::log::{
    DiceKind, Exchange, Hash, Log, MAX_RIDER_BYTES, MOST_ANSWERS, MOST_LINES, Mode, RiderError, Seat,
    SecretKey, Signature,
};
use crate::notation::{Entry, excerpt};

/// What lines and requests leave free of the limit on riders, so that choices, a resignation or a consent still fit.
pub(super) const SPARE_RIDER_BYTES: usize = CHOICE_BYTES + (1 << 10);

/// Why a conditional line cannot be signed.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LineError {
    /// The game has one key.
    #[error("Conditional moves are for a game between two players.")]
    NoOpponent,
    /// The game's dice are sealed.
    #[error(
        "This game has sealed dice, which nobody can foresee, so it cannot have conditional moves. Give your move \
         alone. They work only in a game that has no dice, or open dice."
    )]
    SealedDice,
    /// No one has taken the other seat.
    #[error("Conditional moves need an opponent. Wait until someone has answered your invitation.")]
    OpenSeat,
    /// It is the turn of the player who would sign them.
    #[error("Conditional moves go with a move of your own, so make that first.")]
    MoveFirst,
    /// The line, which is given, does not end with an answer.
    #[error(
        "The conditional move \"{0}\" must give their move and then your answer, as often as you like, and end with \
         an answer."
    )]
    Unanswered(String),
    /// The line holds an offer, `accept` or `resign`.
    #[error("The conditional move \"{0}\" may hold only moves: no offer, accept or resign.")]
    NotAMove(String),
    /// The line's last answer would draw or lose the game for its signer.
    #[error("The conditional move \"{0}\" would end the game without a win for you, which is not allowed.")]
    EndsWithoutWin(String),
    /// A move of the line breaks a rule.
    #[error("The conditional move \"{line}\" cannot be played. {reason}")]
    #[non_exhaustive]
    Illegal {
        /// The line, cut short.
        line: String,
        /// The move, and the rule that it breaks.
        reason: IllegalMove,
    },
    /// One move would have two answers.
    #[error(
        "You have already chosen {promised} as your answer to {theirs}, and a conditional move cannot be changed."
    )]
    #[non_exhaustive]
    TwoAnswers {
        /// The opponent's move.
        theirs: Entry,
        /// The answer that stands.
        promised: Entry,
    },
    /// There are too many lines, or one is too long.
    #[error(
        "That is too many conditional moves. A log holds at most 8, each with at most 4 answers, and 16 KiB in all."
    )]
    TooLong,
}

/// Every answer that either player has promised, by the head before the move that it answers, that move and the
/// answer. A move has two only if its promiser is at fault, or if they are the two moves of a take-back.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<SavedPromise>", into = "Vec<SavedPromise>")]
pub(crate) struct Promises(BTreeMap<(Hash, String, String), Exchange>);

#[derive(Serialize, Deserialize)]
struct SavedPromise {
    head: String,
    theirs: String,
    answer: String,
    signature: String,
}

impl From<Promises> for Vec<SavedPromise> {
    fn from(promises: Promises) -> Self {
        let saved = |((head, theirs, answer), exchange): (_, Exchange)| SavedPromise {
            head: hex::encode(head),
            theirs,
            answer,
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
            Some(((head, saved.theirs, saved.answer), exchange))
        };
        saved.into_iter().map(parsed).collect::<Option<_>>().map(Self).ok_or("a conditional move is garbled")
    }
}

impl Promises {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn adopt(&mut self, other: &Self) {
        for (place, exchange) in &other.0 {
            self.0.entry(place.clone()).or_insert_with(|| exchange.clone());
        }
    }

    fn add(&mut self, head: Hash, exchange: Exchange) {
        self.0.insert((head, exchange.theirs.to_string(), exchange.answer.to_string()), exchange);
    }

    fn answers_to(&self, head: Hash, theirs: String) -> impl Iterator<Item = &Exchange> {
        let from_here = self.0.range((head, theirs.clone(), String::new())..);
        from_here
            .take_while(move |(place, _)| place.0 == head && place.1 == theirs)
            .map(|(_, exchange)| exchange)
    }

    /// What was promised for the entry with this index, counted from 0. It may be the log's next.
    pub fn answers_for(&self, log: &Log, index: usize) -> impl Iterator<Item = &Exchange> {
        let answered = if self.is_empty() { None } else { index.checked_sub(1) };
        let place = answered.and_then(|it| Some((*log.head_at(it)?, log.entries().get(it)?.clone())));
        place.into_iter().flat_map(|(head, theirs)| self.answers_to(head, theirs))
    }

    /// Whether a seat has an entry after that one which none of these accounts for.
    pub fn has_free_entry_after(&self, log: &Log, seat: Seat, entry: usize) -> bool {
        let is_promised =
            |index| self.answers_for(log, index).any(|it| log.entry(index).as_ref() == Some(&it.answer));
        (entry..log.entries().len()).any(|index| log.seat_of(index) == seat && !is_promised(index))
    }

    /// One answer to each move that follows this head.
    fn after(&self, head: Hash) -> Vec<&Exchange> {
        let from_here = self.0.range((head, String::new(), String::new())..);
        let mut exchanges: Vec<_> =
            from_here.take_while(|(place, _)| place.0 == head).map(|(_, it)| it).collect();
        exchanges.dedup_by(|one, other| one.theirs == other.theirs);
        exchanges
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

    /// Whether the other player has answered `old` in place of this entry, and has promised an answer beyond that.
    pub(crate) fn has_promises_beyond(&self, entry: usize, old: &Entry) -> bool {
        let (promises, before) =
            (&self.riders.promises, *self.log.head_at(entry - 1).expect("it has the entry"));
        let played = self.log.entry(entry).filter(|_| self.log.entry(entry - 1).as_ref() == Some(old));
        let mut answers = promises.answers_to(before, old.to_string()).map(|it| &it.answer).chain(&played);
        answers.any(|answer| !promises.after(Log::head_after(&before, [old, answer])).is_empty())
    }

    /// Whether this seat has signed a line on any log of this branch.
    pub(crate) fn has_promises_by(&self, seat: Seat) -> bool {
        let mut own_heads = (0..self.log.entries().len()).filter(|&index| self.log.seat_of(index) == seat);
        let is_promised =
            |index| self.log.head_at(index + 1).is_some_and(|it| !self.promises().after(*it).is_empty());
        !self.promises().is_empty() && own_heads.any(is_promised)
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
            && self.needed_rider_bytes() + SPARE_RIDER_BYTES <= MAX_RIDER_BYTES
    }

    /// The same for a consent, which may use some of the spare room.
    pub(crate) fn has_room_for_riders(&self) -> bool {
        self.needed_rider_bytes() + SPARE_RIDER_BYTES - (1 << 9) <= MAX_RIDER_BYTES
    }

    /// Signs the answers of a typed line, whose turns are parted by commas. `key` has made the last entry.
    pub(crate) fn promise(&mut self, key: &SecretKey, typed: &str) -> Result<(), LineError> {
        self.takes_lines()?;
        let line = self.resolve_line(typed)?;
        let mut promises = self.riders.promises.clone();
        let mut head = self.log.head();
        for [theirs, answer] in line.as_chunks().0 {
            if let Some(other) = promises.answers_to(head, theirs.to_string()).find(|it| it.answer != *answer)
            {
                return Err(LineError::TwoAnswers { theirs: theirs.clone(), promised: other.answer.clone() });
            }
            let before = head;
            head = Log::head_after(&head, [theirs, answer]);
            let signature = key.sign(&head);
            promises.add(before, Exchange { theirs: theirs.clone(), answer: answer.clone(), signature });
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
        // Otherwise the opponent could resign, and then undo that by playing into the line.
        let own_win = Outcome::Won(self.log.side_of(self.log.last_seat()));
        match replay.position.outcome() {
            Some(outcome) if outcome != own_win => Err(LineError::EndsWithoutWin(excerpt(typed))),
            _ => Ok(line),
        }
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
            let before = head;
            let turns = [&exchange.theirs, &exchange.answer];
            head = Log::head_after(&head, turns);
            let is_legal = |entry| is_plain_move(entry) && replay.enter(&self.log.header, entry).is_ok();
            let mut known = self.riders.promises.answers_to(before, exchange.theirs.to_string());
            let is_the_only = known.all(|known| known.answer == exchange.answer);
            if !(is_the_only
                && promiser.verifies(&head, &exchange.signature)
                && turns.into_iter().all(is_legal))
            {
                return None;
            }
            promises.add(before, exchange.clone());
        }
        Some(promises)
    }

    /// The promised answer that the entry with this index is, counted from 0, or that the next has to be.
    pub(crate) fn promise_for(&self, index: usize) -> Option<&Entry> {
        let played = self.log.entry(index);
        let mut answers = self.riders.promises.answers_for(&self.log, index).map(|exchange| &exchange.answer);
        answers.find(|answer| played.as_ref().is_none_or(|played| played == *answer))
    }

    /// Whether the entry with this index could have come from a line, with no further word from its author.
    pub(super) fn could_be_promised(&self, index: usize) -> bool {
        let is_plain = |index| self.log.entry(index).is_some_and(|entry| is_plain_move(&entry));
        let are_both_seated = |entries: usize| (0..entries).any(|index| self.log.takes_seat(index));
        self.takes_lines().is_ok()
            && index.checked_sub(1).is_some_and(|theirs| are_both_seated(theirs) && is_plain(theirs))
            && is_plain(index)
    }

    /// The game with the promised answer in place of its last entry, if that entry breaks a promise.
    pub(crate) fn as_promised(&self) -> Option<Self> {
        let index = self.log.entries().len().checked_sub(1)?;
        let is_kept = self.promise_for(index).is_some() || self.takeback_at(index + 1).is_some();
        if is_kept || self.riders.promises.answers_for(&self.log, index).next().is_none() {
            return None;
        }
        let mut before =
            Self { replay: self.replayed(index, Recording::last_round_of(index)), ..self.clone() };
        before.log.drop_last_entry();
        before.with_promised_answer()
    }

    /// The game with the answer that was promised to its last move, if one was. It signs nothing.
    pub(crate) fn with_promised_answer(&self) -> Option<Self> {
        let exchange = self.riders.promises.answers_for(&self.log, self.log.entries().len()).next()?;
        let mut game = Self { ranks: None, ruling: Ruling::None, ..self.clone() };
        game.replay.enter(&self.log.header, &exchange.answer).ok()?;
        game.log.append_signed(&exchange.answer, exchange.signature);
        game.log.check_signatures().is_ok().then_some(game)
    }
}
