//! What is not a move on the board, and so waits for a yes.

use super::screen::Prompt;
use super::study::{Conditions, line_in_words};
use super::task::Task;
use crate::game::Position;
use crate::log::PublicKey;
use crate::notation::{Entry, Turn};
use crate::player::Replacement;

#[derive(Debug, Clone)]
pub enum Question {
    Resign,
    /// With the empty turn.
    Pass(Turn),
    AcceptDraw,
    AgreeToTakeback(Replacement),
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
            Self::Pass(turn) => Task::Play(Entry::Turn(turn.clone())),
            Self::AcceptDraw => Task::Play(Entry::Accept),
            Self::AgreeToTakeback(_) => Task::AgreeToTakeback,
            Self::InviteAgain(guest) => Task::InviteAgain(*guest),
            Self::SignHere(task) => task.clone(),
            Self::Rematch => Task::Rematch,
            Self::SendLines(conditions) => Task::Promise(conditions.clone()),
        }
    }

    /// Whether yes gives something up.
    pub fn is_grave(&self) -> bool {
        matches!(self, Self::Resign | Self::Pass(_))
    }

    /// Yes, then no.
    pub fn answers(&self) -> [&'static str; 2] {
        match self {
            Self::Resign => ["yes, resign", "no, play on"],
            Self::Pass(_) => ["yes, pass", "no, play on"],
            Self::AcceptDraw => ["yes, accept", "no, play on"],
            Self::AgreeToTakeback(_) => ["yes, agree", "not yet"],
            Self::InviteAgain(_) => ["yes, start it", "no"],
            Self::SignHere(_) => ["yes, play here", "no"],
            Self::Rematch => ["yes, play again", "no"],
            Self::SendLines(_) => ["yes, send", "no, go on trying"],
        }
    }

    /// `doubt` is what the player must know before they sign anything in this game.
    pub fn prompt(&self, doubt: Option<&str>, position: &Position) -> Prompt {
        let mut prompt = self.own_prompt(position);
        if !matches!(self, Self::InviteAgain(_)) {
            prompt.detail.extend(doubt.map(str::to_owned));
        }
        prompt
    }

    fn own_prompt(&self, position: &Position) -> Prompt {
        let prompt = |text, detail: &str| Prompt { text, detail: vec![detail.to_owned()] };
        match self {
            Self::Resign => prompt("Resign this game?", "It cannot be taken back."),
            Self::Pass(_) => prompt("Pass this turn?", "You have given no order, and nothing will move."),
            Self::AcceptDraw => prompt("Accept the draw?", "It cannot be taken back."),
            Self::AgreeToTakeback(moves) => {
                prompt("Agree to the take-back?", &format!("They change {moves}."))
            }
            Self::InviteAgain(_) => prompt(
                "Start a game with them?",
                "It is the same game, kept for them. Send it as you did the first.",
            ),
            Self::SignHere(_) => {
                Prompt { text: "Is this the newest message of the game?", detail: Vec::new() }
            }
            Self::Rematch => {
                prompt("Play again?", "The options stay, and any opponent changes sides with you.")
            }
            Self::SendLines(Conditions { own_move, lines }) => {
                let mut detail: Vec<String> =
                    own_move.iter().map(|entry| format!("You play {}.", position.in_words(entry))).collect();
                detail.extend(lines.iter().map(|line| line_in_words(line, position)));
                detail.push("Your opponent sees these answers, and they stand for good.".to_owned());
                let text = if own_move.is_some() { "Play this for real?" } else { "Promise these answers?" };
                Prompt { text, detail }
            }
        }
    }
}
