//! Entries and dice, applied in their order. Verifying, unpacking and live play all take this one path.

use super::invitation::{opens_with_join, setup_of};
use crate::game::{IllegalMove, Phase, Position, Rules, SetupError, Side, Story};
use crate::log::{DiceKind, Hash, Header, Link, Log, LogError, Stream};
use crate::notation::Entry;

/// The kind of entry that comes next.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Awaits {
    /// A turn.
    Turn,
    /// `join`, with which the guest takes the seat in a game that starts at random.
    Join,
    /// `reveal`, which publishes the sealed roll that has ended the game.
    Reveal,
}

impl Awaits {
    /// The one entry that can be made, unless there is a choice of turns.
    pub(crate) fn only_entry(self) -> Option<Entry> {
        match self {
            Self::Turn => None,
            Self::Join => Some(Entry::Join),
            Self::Reveal => Some(Entry::Reveal),
        }
    }

    pub(crate) fn name(self) -> &'static str {
        self.only_entry().and_then(|entry| entry.keyword()).unwrap_or("turn")
    }
}

/// Which entries to keep a record of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Recording {
    Nothing,
    /// Those from this number on, where the opening is 0.
    From(usize),
    /// All of them, with their scenes.
    Film,
}

impl Recording {
    pub const ALL: Self = Self::From(0);

    /// Enough to tell a player what has happened since their last turn.
    pub fn last_round_of(entries: usize) -> Self {
        Self::From(entries.saturating_sub(1))
    }

    fn story_for(self, number: usize) -> Option<Story> {
        match self {
            Self::Film => Some(Story::filmed()),
            Self::From(first) if number >= first => Some(Story::heard()),
            Self::From(_) | Self::Nothing => None,
        }
    }
}

/// What one entry did, with the roll that followed it.
#[derive(Debug, Clone)]
pub struct Record {
    /// The entry's number, counted from 1. The opening is 0.
    pub number: usize,
    /// `None` for the opening, `join` and `reveal`.
    pub turn: Option<usize>,
    pub side: Side,
    /// In canonical spelling. Empty for the opening.
    pub entry: String,
    /// The entry [as a person should read it](Position::in_words).
    pub words: String,
    pub story: Story,
}

impl Record {
    /// "3. white G7-F6"
    pub fn heading(&self, rules: &Rules) -> String {
        self.heading_with(&self.words, rules)
    }

    /// The story's notes, but for one that only repeats the [heading](Self::heading).
    pub fn notes(&self) -> impl Iterator<Item = &String> {
        self.story.notes.iter().filter(|note| **note != self.words)
    }

    /// The heading, with the entry spelled in this way.
    pub fn heading_with(&self, entry: &str, rules: &Rules) -> String {
        let side = rules.side_name(self.side);
        match self.turn {
            _ if self.number == 0 => "start".to_owned(),
            Some(turn) => format!("{turn}. {side} {entry}"),
            None => format!("{side} {entry}s"),
        }
    }
}

#[derive(Debug, Clone)]
pub struct Replay {
    pub position: Position,
    pub entries: usize,
    pub opens_with_join: bool,
    pub records: Vec<Record>,
    pub has_made_up_rolls: bool,
    last_side: Side,
    /// A sealed roll has ended the game, and the link that rolled it is not in an entry yet.
    reveal_due: bool,
    pub recording: Recording,
    /// In a trial, what the dice are made up from.
    made_up_seed: Option<Hash>,
}

impl Replay {
    pub fn start(rules: &'static Rules, header: &Header, recording: Recording) -> Result<Self, SetupError> {
        let mut replay = Self {
            position: Position::start(rules, setup_of(rules, header)?),
            entries: 0,
            opens_with_join: opens_with_join(rules, header),
            records: Vec::new(),
            has_made_up_rolls: false,
            last_side: Side::Second,
            reveal_due: false,
            recording,
            made_up_seed: None,
        };
        replay.conclude(header, None, recording.story_for(0));
        Ok(replay)
    }

    /// Goes on until the first `entries` entries of the log have been made.
    pub fn through(mut self, log: &Log, entries: usize) -> Result<Self, LogError> {
        for (index, text) in log.entries().iter().enumerate().take(entries).skip(self.entries) {
            self.settle(log, log.link_of(index));
            let turn = self.position.turns() + 1;
            // A `join` that is missing or out of place would put the wrong seat behind every entry.
            let seat = log.seat_of(index);
            let expected = self.next_side(&log.header);
            let side = if log.seat_playing(expected) == seat { expected } else { expected.other() };
            let entered =
                text.parse().map_err(IllegalMove::from).and_then(|entry| self.enter(&log.header, &entry));
            entered.map_err(|reason| LogError::IllegalTurn {
                turn,
                side: self.position.rules().side_name(side),
                signer: log.key_of(seat).unwrap_or(log.header.creator),
                reason: reason.to_string(),
            })?;
        }
        Ok(self)
    }

    pub fn dice_pending(&self) -> bool {
        self.position.phase() == Phase::Dice
    }

    fn join_due(&self) -> bool {
        self.opens_with_join && self.entries == 0
    }

    fn next_side(&self, header: &Header) -> Side {
        match self.position.phase() {
            _ if self.join_due() => header.creator_side.other(),
            Phase::Turn(side) | Phase::MidTurn(side) => side,
            _ if self.position.setup().is_solo() => Side::First,
            _ => self.last_side.other(),
        }
    }

    /// The next entry and its side, unless the log is complete.
    pub fn awaited(&self, header: &Header) -> Option<(Awaits, Side)> {
        self.awaits().map(|awaits| (awaits, self.next_side(header)))
    }

    pub fn awaits(&self) -> Option<Awaits> {
        if self.join_due() {
            Some(Awaits::Join)
        } else if self.reveal_due {
            Some(Awaits::Reveal)
        } else {
            self.position.outcome().is_none().then_some(Awaits::Turn)
        }
    }

    /// Rolls the pending sealed dice with the next entry's link. An entry that takes a seat settles nothing.
    pub fn settle(&mut self, log: &Log, next_link: Option<&Link>) {
        if !self.dice_pending() || log.takes_seat(self.entries) {
            return;
        }
        let link = self.entries.checked_sub(1).and_then(|index| log.link_of(index));
        let (Some(link), Some(next_link)) = (link, next_link) else { return };
        self.roll(Stream::sealed(&log.header.seed, self.entries, link, next_link));
        self.reveal_due = self.position.outcome().is_some();
    }

    /// Rolls, and adds what happens to the record of the last entry.
    fn roll(&mut self, mut dice: Stream) {
        let Some(record) = self.records.last_mut().filter(|record| record.number == self.entries) else {
            return self.position.roll(&mut dice);
        };
        let known_notes = record.story.notes.len();
        self.position.roll_telling(&mut dice, &mut record.story);
        if self.made_up_seed.is_some() {
            record.story.notes[known_notes..].iter_mut().for_each(|note| note.insert_str(0, "made up: "));
        }
    }

    /// Turns this into a trial: the pending roll, and every later one, is made up from `seed`.
    pub fn make_up_dice(&mut self, seed: Hash) {
        self.made_up_seed = Some(seed);
        self.reveal_due = false;
        if !self.join_due() {
            self.roll_made_up(seed);
        }
    }

    fn roll_made_up(&mut self, seed: Hash) {
        if self.dice_pending() {
            self.has_made_up_rolls = true;
            self.roll(Stream::made_up(&seed, self.entries));
        }
    }

    /// The entry that a person means by what they typed.
    pub fn resolve(&self, typed: &str) -> Result<Entry, IllegalMove> {
        let Some(due) = self.awaits().and_then(Awaits::only_entry) else {
            return Ok(self.position.begin_turn(typed)?.0.into());
        };
        let word = typed.trim_matches(|sign: char| !sign.is_alphanumeric());
        if word.eq_ignore_ascii_case(&due.to_string()) { Ok(due) } else { Err(self.only_word_is_due()) }
    }

    fn only_word_is_due(&self) -> IllegalMove {
        IllegalMove::new(if self.join_due() {
            "The dice set up this game's board, so accept the invitation with join before anyone moves."
                .to_owned()
        } else {
            format!(
                "The dice have ended the game: {}. To show that roll to your opponent, play the move reveal.",
                self.position.ending()
            )
        })
    }

    /// Checks and applies an entry, once any pending roll is settled.
    pub fn enter(&mut self, header: &Header, entry: &Entry) -> Result<(), IllegalMove> {
        let side = self.next_side(header);
        let mut story = self.recording.story_for(self.entries + 1);
        match self.awaits().and_then(Awaits::only_entry) {
            Some(due) if due == *entry => self.reveal_due = false,
            Some(_) => return Err(self.only_word_is_due()),
            None => self.position.enter(entry, story.as_mut().unwrap_or(&mut Story::unheard()))?,
        }
        self.entries += 1;
        self.last_side = side;
        self.conclude(header, Some(entry), story);
        Ok(())
    }

    /// Records an entry that has just been made, or the opening, and rolls the dice that need no link.
    fn conclude(&mut self, header: &Header, entry: Option<&Entry>, story: Option<Story>) {
        if let Some(story) = story {
            self.record(entry, story);
        }
        if let Some(seed) = self.made_up_seed {
            self.roll_made_up(seed);
        } else if header.dice == DiceKind::Open && self.dice_pending() {
            self.roll(Stream::open(&header.seed, self.entries));
        }
    }

    fn record(&mut self, entry: Option<&Entry>, story: Story) {
        const LAST_ROUND: usize = 3;
        let keeps_last_round_only = matches!(self.recording, Recording::From(1..));
        if keeps_last_round_only && self.records.len() == LAST_ROUND {
            self.records.remove(0);
        }
        self.records.push(Record {
            number: self.entries,
            turn: entry.is_some_and(Entry::counts_as_turn).then(|| self.position.turns()),
            side: self.last_side,
            entry: entry.map(Entry::to_string).unwrap_or_default(),
            words: entry.map(|entry| self.position.in_words(entry)).unwrap_or_default(),
            story,
        });
    }
}
