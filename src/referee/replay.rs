//! Entries and dice, applied in their order. Verifying, unpacking and live play all take this one path.

use super::Awaits;
use super::invitation::{opens_with_join, setup_of};
use crate::game::{IllegalMove, Phase, Position, Rules, SetupError, Side, Story};
use crate::log::{DiceKind, Header, Link, Log, LogError, Stream};
use crate::scene::Scene;

/// Which entries to keep a record of.
#[derive(Debug, Clone, Copy)]
pub enum Telling {
    /// Those from this number on, where the opening is 0.
    From(usize),
    /// All of them, with their scenes.
    Film,
}

impl Telling {
    /// Enough to tell a player what has happened since their last turn.
    pub fn last_round_of(entries: usize) -> Self {
        Self::From(entries.saturating_sub(1))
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
    pub entry: String,
    pub story: Story,
    /// When filming, the scene that it left.
    pub scene: Option<Scene>,
}

impl Record {
    /// "3. white G7-F6"
    pub fn heading(&self, rules: &Rules) -> String {
        let side = rules.side_name(self.side);
        match self.turn {
            _ if self.number == 0 => "start".to_owned(),
            Some(turn) => format!("{turn}. {side} {}", self.entry),
            None => format!("{side} {}s", self.entry),
        }
    }
}

#[derive(Debug, Clone)]
pub struct Replay {
    pub position: Position,
    pub entries: usize,
    pub opens_with_join: bool,
    pub records: Vec<Record>,
    last_side: Side,
    /// A sealed roll has ended the game, and the link that rolled it is not in an entry yet.
    reveal_due: bool,
    telling: Telling,
}

impl Replay {
    pub fn start(rules: &'static Rules, header: &Header, telling: Telling) -> Result<Self, SetupError> {
        let position = Position::start(rules, setup_of(rules, header)?);
        let opens_with_join = opens_with_join(rules, header);
        let mut replay = Self {
            position,
            entries: 0,
            opens_with_join,
            records: Vec::new(),
            last_side: Side::First,
            reveal_due: false,
            telling,
        };
        replay.conclude(header, None, "", replay.story_for(0));
        Ok(replay)
    }

    pub fn through(mut self, log: &Log, entries: usize) -> Result<Self, LogError> {
        for (index, entry) in log.entries().iter().enumerate().take(entries) {
            self.settle(log, log.link_of(index));
            let (turn, side) = (self.position.turns() + 1, self.next_side(&log.header));
            // A `join` that is missing or out of place would put the wrong seat behind every entry.
            let seat = log.seat_of(index);
            let side = if log.seat_playing(side) == seat { side } else { side.other() };
            self.enter(&log.header, entry).map_err(|reason| LogError::IllegalTurn {
                turn,
                side: self.position.rules().side_name(side),
                signer: log.key_of(seat).unwrap_or(log.header.creator),
                reason: reason.0,
            })?;
        }
        Ok(self)
    }

    pub fn dice_pending(&self) -> bool {
        self.position.phase() == Phase::Dice
    }

    fn next_side(&self, header: &Header) -> Side {
        match self.position.phase() {
            _ if self.opens_with_join && self.entries == 0 => header.creator_side.other(),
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
        match () {
            _ if self.opens_with_join && self.entries == 0 => Some(Awaits::Join),
            _ if self.reveal_due => Some(Awaits::Reveal),
            _ => self.position.outcome().is_none().then_some(Awaits::Turn),
        }
    }

    /// Rolls the pending sealed dice with the next entry's link. An entry that takes a seat settles nothing.
    pub fn settle(&mut self, log: &Log, next_link: Option<&Link>) {
        if !self.dice_pending() || log.takes_seat(self.entries) {
            return;
        }
        let link = self.entries.checked_sub(1).and_then(|index| log.link_of(index));
        let (Some(link), Some(next_link)) = (link, next_link) else { return };
        let mut dice = Stream::sealed(&log.header.seed, self.entries, link, next_link);
        match self.records.last_mut() {
            Some(record) => {
                self.position.roll_telling(&mut dice, &mut record.story);
                record.scene = record.scene.take().map(|_| self.position.scene());
            }
            None => self.position.roll(&mut dice),
        }
        self.reveal_due = self.position.outcome().is_some();
    }

    /// The canonical spelling of a typed entry.
    pub fn resolve(&self, typed: &str) -> Result<String, IllegalMove> {
        match self.awaits() {
            Some(Awaits::Join | Awaits::Reveal) => Ok(typed.trim().to_ascii_lowercase()),
            _ => Ok(self.position.begin_turn(typed)?.0.to_string()),
        }
    }

    /// Checks and applies an entry, once any pending roll is settled.
    pub fn enter(&mut self, header: &Header, entry: &str) -> Result<(), IllegalMove> {
        let (side, mut story) = (self.next_side(header), self.story_for(self.entries + 1));
        match (self.awaits(), entry) {
            (Some(Awaits::Join), "join") => {}
            (Some(Awaits::Reveal), "reveal") => self.reveal_due = false,
            (Some(Awaits::Join), _) => {
                return Err(IllegalMove(
                    "This game starts at random, so the invitation is first answered with join.".to_owned(),
                ));
            }
            (Some(Awaits::Reveal), _) => {
                let ending = self.position.ending();
                return Err(IllegalMove(format!(
                    "The dice have ended the game: {ending}. The only entry left is reveal."
                )));
            }
            _ => self.position.enter(&entry.parse()?, &mut story)?,
        }
        self.conclude(header, Some(side), entry, story);
        Ok(())
    }

    pub fn story_for(&self, number: usize) -> Story {
        match self.telling {
            Telling::Film => Story::filmed(),
            Telling::From(first) if number >= first => Story::heard(),
            Telling::From(_) => Story::unheard(),
        }
    }

    /// Counts an entry that `side` has just made, or the opening, and rolls the open dice that follow it.
    pub fn conclude(&mut self, header: &Header, side: Option<Side>, entry: &str, mut story: Story) {
        self.entries += usize::from(side.is_some());
        self.last_side = side.unwrap_or(Side::Second);
        if header.dice == DiceKind::Open && self.dice_pending() {
            self.position.roll_telling(&mut Stream::open(&header.seed, self.entries), &mut story);
        }
        if !matches!(self.telling, Telling::From(first) if self.entries < first) {
            self.records.push(Record {
                number: self.entries,
                turn: (!matches!(entry, "" | "join" | "reveal")).then(|| self.position.turns()),
                side: self.last_side,
                entry: entry.to_owned(),
                story,
                scene: matches!(self.telling, Telling::Film).then(|| self.position.scene()),
            });
        }
        if let (Telling::From(1..), 4..) = (self.telling, self.records.len()) {
            self.records.remove(0);
        }
    }
}
