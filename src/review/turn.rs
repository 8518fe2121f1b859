//! Judging one turn, from nothing but the position that its player saw.

use super::mistake::{Comparison, Mistake};
use super::prospects::{self, MISTAKE, SURE, seen_by};
use crate::bot::{Chooser, Level, WIN, Weighing};
use crate::game::{Outcome, Phase, Position, Side};
use crate::notation::{Entry, Order};

/// The made-up rolls of the survey and of the closer look.
const SURVEY_SEED: u64 = 0;
const CLOSER_SEED: u64 = 1;
/// A better move may only have been lucky in the search that chose it, so it is tried with other rolls.
const FRESH_SEEDS: std::ops::Range<u64> = 2..7;
/// To resign is a mistake only where the game is about level, or better.
const WORTH_PLAYING_ON: i32 = -MISTAKE;

/// What a first look at a position finds.
#[derive(Debug, Clone, Copy)]
pub struct Survey {
    /// The first side's prospects, or with no opponent its score.
    pub standing: i32,
    pub mover: Option<Side>,
    /// What the turn from here gave away, if the search can say.
    pub loss: Option<i32>,
    rests_on_dice: bool,
}

impl Survey {
    /// How much the turn from here may have given away. A slip can be too deep for a first look, and show only in
    /// the surveys that follow. Those count only where no roll can have come between.
    pub fn suspicion(&self, later: &[Self]) -> i32 {
        let (Some(side), Some(loss)) = (self.mover, self.loss) else { return 0 };
        let fall = |next: &Self| seen_by(side, self.standing - next.standing);
        if self.rests_on_dice { loss } else { later.iter().take(2).map(fall).fold(loss, i32::max) }
    }
}

/// A position, and the turn that was made in it unless it is the last.
pub struct PlayedTurn {
    pub position: Position,
    pub entry: Option<Entry>,
    pub level: Level,
}

impl PlayedTurn {
    pub fn survey(&self, is_spent: &mut dyn FnMut(u64) -> bool) -> Survey {
        let weighed = self.weigh(SURVEY_SEED, is_spent);
        let loss = |(_, weighing): (Chooser, Weighing)| {
            Some(prospects::lost(weighing.best_value, self.played_value(&weighing)?, &self.position))
        };
        Survey {
            standing: self.standing(weighed),
            mover: weighed.map(|(chooser, _)| chooser.side),
            loss: weighed.and_then(loss),
            rests_on_dice: weighed.is_some_and(|(_, weighing)| weighing.rests_on_dice),
        }
    }

    /// Looks closer, and gives the mistake if the turn still seems one.
    pub fn mistake(&self, is_spent: &mut dyn FnMut(u64) -> bool) -> Option<Mistake> {
        let (chooser, weighing) = self.weigh(CLOSER_SEED, is_spent)?;
        let entry = self.entry.clone()?;
        let loss = prospects::lost(weighing.best_value, self.played_value(&weighing)?, &self.position);
        let was_beaten = prospects::of(weighing.best_value, &self.position) < WORTH_PLAYING_ON;
        if loss < MISTAKE || (entry == Entry::Resign && was_beaten) {
            return None;
        }
        let Some(played) = self.order() else {
            return Some(Mistake::of_ending_early(&self.position, chooser.side, entry, weighing.best, loss));
        };
        let compare = |seed| Comparison {
            better: chooser.forecast(weighing.best, weighing.depth, seed),
            played: chooser.forecast(played, weighing.depth, seed),
            rests_on_dice: weighing.rests_on_dice,
        };
        let seeds = if weighing.rests_on_dice { FRESH_SEEDS } else { CLOSER_SEED..CLOSER_SEED + 1 };
        let loss_in = |it: &Comparison| prospects::lost(it.better.value, it.played.value, &self.position);
        let mut comparisons: Vec<Comparison> = seeds.map(compare).collect();
        comparisons.sort_by_key(loss_in);
        let loss = comparisons.iter().map(loss_in).sum::<i32>() / comparisons.len() as i32;
        let typical = &comparisons[comparisons.len() / 2];
        (loss.min(loss_in(typical)) >= MISTAKE)
            .then(|| Mistake::of_move(&self.position, chooser.side, entry, typical, loss))
    }

    fn weigh(&self, seed: u64, is_spent: &mut dyn FnMut(u64) -> bool) -> Option<(Chooser<'_>, Weighing)> {
        let Phase::Turn(side) = self.position.phase() else { return None };
        let chooser = Chooser { game: self.position.game(), side };
        Some((chooser, chooser.weigh(self.order(), self.level, seed, is_spent)?))
    }

    fn order(&self) -> Option<Order> {
        match &self.entry {
            Some(Entry::Turn(turn)) => turn.orders.first().copied(),
            _ => None,
        }
    }

    fn played_value(&self, weighing: &Weighing) -> Option<i32> {
        match self.entry {
            // Alone, to resign is only to stop.
            Some(Entry::Resign) if self.position.is_unopposed() => None,
            Some(Entry::Resign) => Some(-WIN),
            Some(Entry::Accept) => Some(0),
            _ => weighing.played_value,
        }
    }

    fn standing(&self, weighed: Option<(Chooser, Weighing)>) -> i32 {
        let game = self.position.game();
        let prospects_of = |value| prospects::of(value, &self.position);
        match (self.position.outcome(), weighed) {
            _ if self.position.is_unopposed() => game.tally().map_or(game.advantage(), |it| it.counts[0]),
            (Some(Outcome::Won(winner)), _) => seen_by(winner, SURE),
            (Some(_), _) => 0,
            // A search favours the side that has its last word, so the graph takes the mean of two depths.
            (None, Some((Chooser { side, .. }, weighing))) => seen_by(
                side,
                (prospects_of(weighing.best_value) + prospects_of(weighing.shallower_value)) / 2,
            ),
            (None, None) => prospects_of(game.advantage()),
        }
    }
}
