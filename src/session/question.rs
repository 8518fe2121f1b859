//! What is not a move on the board, and so waits for a yes.

use super::study::Conditions;
use super::task::Task;
use crate::log::PublicKey;
use crate::notation::{Entry, Turn};

#[derive(Debug, Clone)]
pub enum Question {
    Resign,
    /// With the empty turn.
    Pass(Turn),
    /// With the turn that leaves a marker where it is, and loses the game.
    StayAndLose(Turn),
    AcceptDraw,
    AgreeToTakeback,
    InviteAgain(PublicKey),
    /// Whether to sign this in a game that was last played elsewhere.
    SignHere(Task),
    Rematch,
    SendLines(Conditions),
}

impl Question {
    pub fn task(&self) -> Task {
        match self {
            Self::Resign => Task::Resign,
            Self::Pass(turn) | Self::StayAndLose(turn) => Task::Play(Entry::Turn(turn.clone())),
            Self::AcceptDraw => Task::Play(Entry::Accept),
            Self::AgreeToTakeback => Task::AgreeToTakeback,
            Self::InviteAgain(guest) => Task::InviteAgain(*guest),
            Self::SignHere(task) => task.clone(),
            Self::Rematch => Task::Rematch,
            Self::SendLines(conditions) => Task::Promise(conditions.clone()),
        }
    }

    /// Whether yes gives something up.
    pub fn is_grave(&self) -> bool {
        matches!(self, Self::Resign) || self.is_about_the_move()
    }

    /// Whether it only makes sure of the move on the board.
    pub fn is_about_the_move(&self) -> bool {
        matches!(self, Self::Pass(_) | Self::StayAndLose(_))
    }

    /// Yes, then no.
    pub fn answers(&self) -> [&'static str; 2] {
        match self {
            Self::Resign => ["yes, resign", "no, play on"],
            Self::Pass(_) => ["yes, pass", "no, play on"],
            Self::StayAndLose(_) => ["yes, stay", "no, go back"],
            Self::AcceptDraw => ["yes, accept", "no, play on"],
            Self::AgreeToTakeback => ["yes, agree", "not yet"],
            Self::InviteAgain(_) => ["yes, start it", "no"],
            Self::SignHere(_) => ["yes, play here", "no"],
            Self::Rematch => ["yes, play again", "no"],
            Self::SendLines(_) => ["yes, send", "no, go on trying"],
        }
    }
}
