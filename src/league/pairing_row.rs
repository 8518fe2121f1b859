//! One pairing of a league, with its games and its rulings.

use super::roster::Pairing;
use super::ruling::Verdict;
use super::rulings::{RuledResult, standing_one};
use super::second_games::{Progress, counted_games};
use crate::game::Side;
use crate::player::GameSummary;

#[derive(Debug, Clone)]
pub struct PairingRow {
    pub pairing: Pairing,
    pub progress: Progress,
    /// Those that both have signed, or else the invitations. By id.
    pub games: Vec<GameSummary>,
    /// By rising serial.
    pub rulings: Vec<RuledResult>,
    pub wait: Option<Wait>,
}

/// Whom an undecided pairing waits for, by this reader's own record. It decides nothing.
#[derive(Debug, Clone, Copy)]
pub struct Wait {
    pub side: Side,
    pub days: u64,
    pub is_overdue: bool,
}

impl PairingRow {
    /// The game to go on with, or that has ended. Of several invitations it is one that has its first move, and never
    /// one that was resigned.
    pub fn game(&self) -> Option<&GameSummary> {
        match self.progress {
            Progress::Invited => {
                self.games.iter().filter(|game| game.outcome.is_none()).max_by_key(|game| game.turns)
            }
            _ => {
                counted_games(&self.games).into_iter().max_by_key(|game| (game.outcome.is_some(), game.turns))
            }
        }
    }

    pub fn is_overdue(&self) -> bool {
        self.wait.is_some_and(|wait| wait.is_overdue)
    }

    pub fn played(&self) -> Option<Verdict> {
        if let Progress::Ended(verdict) = self.progress { Some(verdict) } else { None }
    }

    /// The serial of the ruling that stands, which may be one that lifts the others.
    pub fn standing_serial(&self) -> Option<u32> {
        standing_one(&self.rulings).map(|ruling| ruling.serial)
    }

    /// What it has been ruled to be, in place of what was played.
    pub fn ruled(&self) -> Option<Verdict> {
        standing_one(&self.rulings)?.verdict
    }

    pub fn has_several_games(&self) -> bool {
        self.games.iter().filter(|game| is_signed_by_both(game)).count() > 1
    }

    /// What it counts as.
    pub fn verdict(&self) -> Option<Verdict> {
        self.ruled().or(self.played())
    }

    pub fn is_disputed(&self) -> bool {
        self.has_several_games() || self.games.iter().any(|game| game.is_disputed)
    }
}

pub fn is_signed_by_both(game: &GameSummary) -> bool {
    game.players.iter().all(Option::is_some)
}
