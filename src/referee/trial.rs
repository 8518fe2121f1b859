//! Trying out a line: both sides' moves on a copy of the board, with nothing signed.

use super::replay::Replay;
use super::view::Moment;
use super::{Awaits, Match, View};
use crate::game::IllegalMove;
use crate::notation::Entry;

/// Moves that are only tried out. Rolls that are still to come are made up, the same way each time, and their
/// notes say so.
#[derive(Debug, Clone)]
pub struct Trial {
    game: Match,
    start: Replay,
    /// Each turn, with the game once it and its roll are done.
    steps: Vec<(Entry, Replay)>,
}

impl View<'_> {
    /// Starts to try out moves from this point.
    pub fn trial(&self) -> Trial {
        let log = &self.game.log;
        let mut start = self.replay.clone();
        start.make_up_dice(log.head());
        if start.awaits() == Some(Awaits::Join) {
            start.enter(&log.header, &Entry::Join).expect("the game waits for it");
        }
        Trial { game: self.game.clone(), start, steps: Vec::new() }
    }
}

impl Trial {
    fn replay(&self) -> &Replay {
        self.steps.last().map_or(&self.start, |(_, replay)| replay)
    }

    /// Plays the next turn, whoever's it is, as a person types it.
    pub fn play(&mut self, typed: &str) -> Result<(), IllegalMove> {
        let mut replay = self.replay().clone();
        let entry = replay.resolve(typed)?;
        replay.enter(&self.game.log.header, &entry)?;
        self.steps.push((entry, replay));
        Ok(())
    }

    /// Takes back the last turn that was tried, and returns it.
    #[doc(hidden)]
    pub fn undo(&mut self) -> Option<Entry> {
        self.steps.pop().map(|(entry, _)| entry)
    }

    /// The turns tried so far.
    pub fn turns(&self) -> impl Iterator<Item = &Entry> {
        self.steps.iter().map(|(entry, _)| entry)
    }

    /// How many turns of the game come before those that are tried.
    pub(crate) fn turns_before(&self) -> usize {
        self.start.position.turns()
    }

    /// Whether the board rests on a roll that was made up.
    #[doc(hidden)]
    pub fn has_made_up_rolls(&self) -> bool {
        self.replay().has_made_up_rolls
    }

    /// The board after the turns so far.
    pub fn view(&self) -> View<'_> {
        View { game: &self.game, replay: self.replay().clone(), moment: Moment::Unsigned }
    }
}
