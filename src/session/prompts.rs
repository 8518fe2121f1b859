//! The words of each question.

use super::Session;
use super::question::Question;
use super::screen::Prompt;
use super::study::Conditions;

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
