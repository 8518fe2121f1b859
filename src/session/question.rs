//! What is not a move on the board, and so waits for a yes.

use super::Session;
use super::screen::Prompt;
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

impl Session {
    /// A question, with what the player must know before they sign anything in this game.
    pub(super) fn prompt(&self, question: &Question) -> Prompt {
        let mut prompt = self.own_prompt(question);
        if !matches!(question, Question::InviteAgain(_)) {
            prompt.detail.extend(self.game.doubt_before_signing().map(str::to_owned));
        }
        prompt
    }

    fn own_prompt(&self, question: &Question) -> Prompt {
        let prompt = |text, detail: &str| Prompt { text, detail: vec![detail.to_owned()] };
        match question {
            Question::Resign => prompt("Resign this game?", "The game ends, and you cannot undo that."),
            Question::Pass(_) => prompt("Pass this turn?", "You have given no order, and nothing will move."),
            Question::StayAndLose(_) => {
                prompt("Stay where you are?", "That ends the game. You can still slide somewhere safe.")
            }
            Question::AcceptDraw => {
                prompt("Accept the draw?", "The game ends with no winner, and you cannot undo that.")
            }
            Question::AgreeToTakeback => {
                Prompt { text: "Agree to the take-back?", detail: Vec::from_iter(self.takeback_in_words()) }
            }
            Question::InviteAgain(_) => prompt(
                "Start a game with them?",
                "You get a new invitation with the same rules, which only they can accept. Send it to them.",
            ),
            Question::SignHere(_) => {
                Prompt { text: "Is this the newest message of the game?", detail: Vec::new() }
            }
            Question::Rematch => prompt(
                "Play again?",
                "The new game has the same rules. If you have an opponent, you swap sides.",
            ),
            Question::SendLines(Conditions { own_move, lines }) => {
                let mut detail = self.conditions_in_words(own_move.as_ref(), lines);
                detail.push(
                    "Your answer is then played for you. Your opponent can read it first, and you cannot take it \
                     back. If they make any other move, you choose as usual."
                        .to_owned(),
                );
                let text = match own_move {
                    Some(_) => "Play this for real, with conditional moves?",
                    None => "Send these conditional moves?",
                };
                Prompt { text, detail }
            }
        }
    }
}
