//! What is not a move on the board, and so waits for a yes.

use super::screen::Prompt;
use super::study::{Conditions, line_in_words};
use super::task::Job;
use crate::notation::Entry;

#[derive(Debug, Clone)]
pub enum Question {
    Resign,
    AcceptDraw,
    /// With both moves, in words.
    AgreeToTakeback(String),
    Rematch,
    SendLines(Conditions),
}

impl Question {
    pub fn job(&self) -> Job {
        match self {
            Self::Resign => Job::Resign,
            Self::AcceptDraw => Job::Play(Entry::Accept),
            Self::AgreeToTakeback(_) => Job::AgreeToTakeback,
            Self::Rematch => Job::Rematch,
            Self::SendLines(conditions) => Job::Promise(conditions.clone()),
        }
    }

    /// Yes, then no.
    pub fn answers(&self) -> [&'static str; 2] {
        match self {
            Self::Resign => ["yes, resign", "no, play on"],
            Self::AcceptDraw => ["yes, accept", "no, play on"],
            Self::AgreeToTakeback(_) => ["yes, agree", "not yet"],
            Self::Rematch => ["yes, play again", "no"],
            Self::SendLines(_) => ["yes, send", "no, go on trying"],
        }
    }

    pub fn prompt(&self) -> Prompt {
        let prompt = |text, detail: &str| Prompt { text, detail: vec![detail.to_owned()] };
        match self {
            Self::Resign => prompt("Resign this game?", "It cannot be taken back."),
            Self::AcceptDraw => prompt("Accept the draw?", "It cannot be taken back."),
            Self::AgreeToTakeback(moves) => prompt("Agree to the take-back?", &format!("They play {moves}.")),
            Self::Rematch => {
                prompt("Play again?", "The options stay, and any opponent changes sides with you.")
            }
            Self::SendLines(Conditions { own_move, lines }) => {
                let mut detail: Vec<String> =
                    own_move.iter().map(|entry| format!("You play {entry}.")).collect();
                detail.extend(lines.iter().map(|line| line_in_words(line)));
                detail.push("Your opponent sees these answers, and they stand for good.".to_owned());
                let text = if own_move.is_some() { "Play this for real?" } else { "Promise these answers?" };
                Prompt { text, detail }
            }
        }
    }
}
