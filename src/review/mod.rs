//! Going through a finished game: how the advantage moved, and each side's worst turns.
//!
//! A turn is judged from the position that its player saw. The rolls after it are made up, so luck is never blamed.
//!
//! ```
//! use std::time::Duration;
//!
//! use pbm::bot::Level;
//! use pbm::player::Effort;
//! use pbm::referee::Match;
//! use pbm::review::Review;
//!
//! let game = Match::verify(include_str!("../../examples/logs/windmills.txt").trim())?;
//! let mut review = Review::start(&game, Level::Hard, Some(Effort::Positions(1_000))).unwrap();
//! while review.percent_done() < 100 {
//!     review.step(|| Duration::ZERO);
//! }
//! assert_eq!(review.advantage().len(), game.view(None).position().turns() + 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod mistake;
mod prospects;
mod turn;

use std::cmp::Reverse;
use std::time::Duration;

pub use mistake::Mistake;
use turn::{PlayedTurn, Survey};

use crate::bot::Level;
use crate::game::Side;
use crate::notation::Entry;
use crate::player::Effort;
use crate::referee::Match;

const MISTAKES_NAMED_A_SIDE: usize = 3;
const SUSPECTS_A_SIDE: usize = 5;
/// How many times more effort a suspect turn gets than each turn does at first.
const CLOSER_LOOK: u32 = 6;
const POSITIONS_A_TURN: u64 = 100_000;
/// The turns of a long game share this many positions, so that its review ends as soon as any other.
const POSITIONS_A_GAME: u64 = 8_000_000;

/// A review, done in short steps so that a front end can show progress, and can leave.
///
/// It surveys every turn first, and then looks closer at those that seem worst.
#[derive(Debug, Clone)]
pub struct Review {
    game: Match,
    turns: Vec<Entry>,
    level: Level,
    effort: Effort,
    /// One for the start, and one for the position after each turn, so far.
    surveys: Vec<Survey>,
    /// The turns that wait for a closer look, counted from 0.
    suspects: Vec<usize>,
    mistakes: Vec<Mistake>,
}

impl Review {
    /// `None` unless the game is over. `effort` is for each turn, and with none a review takes a few seconds and is
    /// the same on any machine. A lower level blames only what the bot at that level can see.
    pub fn start(game: &Match, level: Level, effort: Option<Effort>) -> Option<Self> {
        game.outcome()?;
        let log = game.log();
        let entries = (0..log.entries().len()).filter_map(|index| log.entry(index));
        let turns: Vec<Entry> = entries.filter(Entry::counts_as_turn).collect();
        let share = POSITIONS_A_TURN.min(POSITIONS_A_GAME / (turns.len() as u64 + 1));
        Some(Self {
            game: game.clone(),
            turns,
            level,
            effort: effort.unwrap_or(Effort::Positions(share)),
            surveys: Vec::new(),
            suspects: Vec::new(),
            mistakes: Vec::new(),
        })
    }

    /// Looks at one more turn, unless all is done. The clock is read only for an effort that is a time.
    pub fn step(&mut self, now: impl Fn() -> Duration) {
        if !self.has_surveyed_all() {
            let survey = self.turn(self.surveys.len()).survey(&mut self.effort.limit(1, &now));
            self.surveys.push(survey);
            if self.has_surveyed_all() {
                self.suspects = Side::BOTH.into_iter().flat_map(|side| self.suspects_of(side)).collect();
            }
        } else if let Some(index) = self.suspects.pop() {
            let mistake = self.turn(index).mistake(&mut self.effort.limit(CLOSER_LOOK, &now));
            self.mistakes.extend(mistake);
        }
    }

    /// From 0 to 100, which it is only once all is done.
    pub fn percent_done(&self) -> u8 {
        let most_suspects = 2 * SUSPECTS_A_SIDE;
        let suspects_done = if self.has_surveyed_all() { most_suspects - self.suspects.len() } else { 0 };
        let work = |surveys: usize, suspects: usize| surveys + suspects * CLOSER_LOOK as usize;
        (100 * work(self.surveys.len(), suspects_done) / work(self.turns.len() + 1, most_suspects)) as u8
    }

    /// How the first side stood at the start and after each turn so far, from -100 for a loss to 100 for a win. In
    /// a game with no opponent it is the score, as a share of the highest that was reached.
    pub fn advantage(&self) -> Vec<i8> {
        let full = match self.is_for_a_score() {
            true => self.surveys.iter().map(|survey| survey.standing.abs()).max().unwrap_or(0).max(1),
            false => prospects::SURE,
        };
        self.surveys.iter().map(|survey| (100 * survey.standing / full) as i8).collect()
    }

    /// What a graph of the [advantage](Self::advantage) says at its top, and at its foot unless it shows a score.
    pub fn poles(&self) -> (&'static str, Option<&'static str>) {
        let [first, second] = self.game.rules().sides;
        if self.is_for_a_score() { ("score", None) } else { (first, Some(second)) }
    }

    /// Whether the [advantage](Self::advantage) is fit to be drawn. It is not where the bot cannot judge the turns, or
    /// takes a head start that only makes the game fair for a clear lead. It is known after the first step.
    pub fn has_graph(&self) -> bool {
        let start = self.game.view_at(0).expect("every game has a start");
        self.is_for_a_score() || (self.judges_turns() && !prospects::is_clear_lead(start.position()))
    }

    /// Whether the search says enough to name mistakes. It does not in classic Homebase, or with next to no effort.
    pub(crate) fn judges_turns(&self) -> bool {
        self.surveys.iter().any(|survey| survey.loss.is_some())
    }

    /// What the review has found, in a sentence or two.
    pub fn summary(&self) -> String {
        if !self.judges_turns() {
            return "The bot cannot judge the turns of this game, so it names no mistake.".to_owned();
        }
        let mistakes = self.mistakes();
        if mistakes.is_empty() {
            return "The bot sees no clear mistake.".to_owned();
        }
        let verdict = |&side: &Side| {
            let turns = mistakes.iter().filter(|it| it.side == side).map(|it| it.turn.to_string());
            let name = self.game.rules().side_name(side);
            match &turns.collect::<Vec<_>>()[..] {
                [] => format!("no clear mistake by {name}"),
                [turn] => format!("a mistake by {name} in turn {turn}"),
                [earlier @ .., last] => {
                    format!("mistakes by {name} in turns {} and {last}", earlier.join(", "))
                }
            }
        };
        let verdicts: Vec<String> = self.game.log().header.played_sides().iter().map(verdict).collect();
        format!("The bot sees {}.", verdicts.join(". It sees "))
    }

    /// Each side's three worst turns at most, in the order that they were played.
    pub fn mistakes(&self) -> Vec<&Mistake> {
        let mut worst_first: Vec<&Mistake> = self.mistakes.iter().collect();
        worst_first.sort_by_key(|mistake| (Reverse(mistake.loss), mistake.turn));
        let worst_of =
            |side| worst_first.iter().filter(move |mistake| mistake.side == side).take(MISTAKES_NAMED_A_SIDE);
        let mut named: Vec<&Mistake> = Side::BOTH.into_iter().flat_map(worst_of).copied().collect();
        named.sort_by_key(|mistake| mistake.turn);
        named
    }

    fn is_for_a_score(&self) -> bool {
        self.game.view(None).position().is_unopposed()
    }

    fn has_surveyed_all(&self) -> bool {
        self.surveys.len() > self.turns.len()
    }

    fn turn(&self, index: usize) -> PlayedTurn {
        let view = self.game.view_at(index).expect("the game has this many turns");
        PlayedTurn {
            position: view.position().clone(),
            entry: self.turns.get(index).cloned(),
            level: self.level,
        }
    }

    fn suspects_of(&self, side: Side) -> Vec<usize> {
        let suspicion = |index: usize| self.surveys[index].suspicion(&self.surveys[index + 1..]);
        let mut suspects: Vec<usize> = (0..self.turns.len())
            .filter(|&index| self.surveys[index].mover == Some(side))
            .filter(|&index| suspicion(index) >= prospects::MISTAKE / 2)
            .collect();
        suspects.sort_by_key(|&index| Reverse(suspicion(index)));
        suspects.truncate(SUSPECTS_A_SIDE);
        suspects
    }
}
