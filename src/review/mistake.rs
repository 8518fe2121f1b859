//! A mistake, and what it cost in words.

use super::prospects::seen_by;
use crate::bot::Forecast;
use crate::game::{Game, Outcome, Phase, Position, Side};
use crate::notation::{Entry, Order, counted};

/// A turn that gave much away.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// Its number, counted from 1.
    pub turn: usize,
    /// Who played it.
    pub side: Side,
    /// What they played.
    pub played: Entry,
    /// What the bot would have played.
    pub better: Order,
    /// What the better move would have won or saved, in a sentence or two.
    pub explanation: String,
    /// The same with no notation, for where the better move is drawn on the board in green.
    pub caption: String,
    pub(super) loss: i32,
}

/// How a sentence names a move.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Naming {
    Notation,
    OnTheBoard,
}

/// What the bot expects after the better move and after the played one, with the same made-up rolls.
pub struct Comparison {
    pub better: Forecast,
    pub played: Forecast,
    pub rests_on_dice: bool,
}

impl Mistake {
    pub(super) fn of_move(
        position: &Position,
        side: Side,
        played: Entry,
        lines: &Comparison,
        loss: i32,
    ) -> Self {
        let better = lines.better.line[0].0;
        let would_have = if lines.rests_on_dice { "would probably have" } else { "would have" };
        let [explanation, caption] = [Naming::Notation, Naming::OnTheBoard].map(|naming| {
            format!(
                "{}{} {would_have} {}.",
                lines.punishment(position, side, naming).map(|sentence| sentence + " ").unwrap_or_default(),
                opening_words(&better, position, naming),
                lines.benefit(position.game(), side),
            )
        });
        Self { turn: position.turns() + 1, side, played, better, explanation, caption, loss }
    }

    /// For `resign` and `accept`.
    pub(super) fn of_ending_early(
        position: &Position,
        side: Side,
        played: Entry,
        better: Order,
        loss: i32,
    ) -> Self {
        let [explanation, caption] = [Naming::Notation, Naming::OnTheBoard].map(|naming| {
            let instead = opening_words(&better, position, naming);
            match played {
                Entry::Resign => format!("The game was not lost. {instead} would have kept it open."),
                _ => format!("A draw was too little. {instead} would have kept the lead."),
            }
        });
        Self { turn: position.turns() + 1, side, played, better, explanation, caption, loss }
    }
}

/// A move at the start of a sentence.
fn opening_words(order: &Order, position: &Position, naming: Naming) -> String {
    if naming == Naming::OnTheBoard && order.path().is_some() {
        return "The move in green".to_owned();
    }
    let mut words = position.in_words(order);
    if let Some(initial) = words.get_mut(..1) {
        initial.make_ascii_uppercase();
    }
    words
}

fn end_of(forecast: &Forecast) -> &dyn Game {
    &*forecast.line[forecast.line.len() - 1].1
}

fn is_won_by(side: Side, game: &dyn Game) -> bool {
    game.phase() == Phase::Over(Outcome::Won(side))
}

/// By how many points or pieces a side leads.
fn lead_of(side: Side, game: &dyn Game) -> i32 {
    game.tally().map_or(0, |tally| seen_by(side, tally.counts[0] - tally.counts[1]))
}

impl Comparison {
    /// What the played move allowed, if that is plain to see.
    fn punishment(&self, position: &Position, side: Side, naming: Naming) -> Option<String> {
        let opponent = position.rules().side_name(side.other());
        let loses = is_won_by(side.other(), end_of(&self.played));
        let named = |lead_in: &str, answer: &Order| match naming {
            Naming::Notation => format!("{lead_in} {}", position.in_words(answer)),
            Naming::OnTheBoard => String::new(),
        };
        match &self.played.line[..] {
            [_] if loses => Some("It lost the game on the spot.".to_owned()),
            // The answer would be to a roll that was made up.
            [(_, after), ..] if after.phase() == Phase::Dice || position.is_unopposed() => None,
            [_, (answer, _)] if loses => Some(format!("It let {opponent} win{}.", named(" with", answer))),
            [_, (answer, _), ..] if loses && !self.rests_on_dice => {
                Some(format!("It let {opponent} force a win{}.", named(", starting with", answer)))
            }
            [(_, after), (answer, answered), ..] if lead_of(side, &**answered) < lead_of(side, &**after) => {
                let cost = (lead_of(side, &**after) - lead_of(side, &**answered)) as usize;
                Some(match naming {
                    Naming::Notation => format!("It let {opponent} answer {}.", position.in_words(answer)),
                    Naming::OnTheBoard => {
                        format!("It let {opponent} gain {} at once.", counted(cost, after.tally()?.noun))
                    }
                })
            }
            _ => None,
        }
    }

    /// What the better move would have done: "saved 2 points".
    fn benefit(&self, now: &dyn Game, side: Side) -> String {
        let (better, played) = (end_of(&self.better), end_of(&self.played));
        if is_won_by(side, better) {
            return "won the game".to_owned();
        }
        if is_won_by(side.other(), played) {
            return "held on".to_owned();
        }
        let gained = lead_of(side, better) - lead_of(side, now);
        let lost = lead_of(side, now) - lead_of(side, played);
        let Some(tally) = now.tally().filter(|_| gained + lost > 0) else {
            return "kept a stronger position".to_owned();
        };
        let amount = |count: i32| counted(count as usize, tally.noun);
        match (gained, lost) {
            (..=0, _) => format!("saved {}", amount(gained + lost)),
            (_, 0) => format!("won {}", amount(gained)),
            (_, ..0) => format!("won {} more", amount(gained + lost)),
            _ => format!("won {} instead of losing {lost}", amount(gained)),
        }
    }
}
