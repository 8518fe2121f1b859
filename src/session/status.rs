//! What a game's status means on a screen: its advice, and its steps as buttons.

use super::question::Question;
use super::screen::Button;
use super::task::Task;
use super::{Input, Session};
use crate::player::{State, Step};
use crate::referee::Awaits;

impl Session {
    /// What the game waits for, before any advice on the move itself.
    pub(super) fn status_advice(&self) -> Option<String> {
        let status = self.game.status();
        let more = match (self.game.due(), &status.state) {
            (Some(Awaits::Join), _) => Some("The game is set up once you join."),
            (Some(Awaits::Reveal), _) => {
                Some("The last roll has ended the game, and only you have seen it. Reveal it to your friend.")
            }
            (_, State::TheirTurn | State::Unanswered) => Some("Open the reply here when it comes."),
            _ => None,
        };
        if let Some(request) = self.request_advice() {
            return Some(request);
        }
        let readers = if self.game.is_in_league() { "your league's group" } else { "your friend" };
        let sentences: Vec<String> =
            status.sentence_sending_to(readers).into_iter().chain(more.map(str::to_owned)).collect();
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }

    /// The status names a take-back's moves in notation, which a board does without.
    fn request_advice(&self) -> Option<String> {
        let status = self.game.status();
        let what_next = match status.state {
            State::TakebackAsked(_) => " Until your friend agrees, your old move stays.",
            State::TakebackToDecide(_) if status.offers(&Step::Refuse) => "",
            State::TakebackToDecide(_) => {
                " To refuse, answer the message with their old move. If you do not have it, ask them to send it."
            }
            _ => return None,
        };
        Some(self.takeback_in_words()? + what_next)
    }

    /// Says so while the board shows a move that is only asked for.
    pub(super) fn request_banner(&self) -> Option<&'static str> {
        let takeback = self.game.takeback()?;
        let is_on_the_board = takeback.request.log().head() == self.game.game().log().head();
        is_on_the_board.then_some(match (takeback.is_mine, self.game.has_seat()) {
            (true, _) => "You ask to take a move back.",
            (false, true) => "Your opponent asks to take a move back.",
            (false, false) => "A player asks to take a move back.",
        })
    }

    /// Whether the ending on the board, if it has one, is the game's result.
    pub(super) fn does_ending_count(&self) -> bool {
        !matches!(self.game.status().state, State::SeatTaken | State::Disputed)
    }

    pub(super) fn is_amending(&self) -> bool {
        self.game.status().offers(&Step::Amend)
    }

    /// The steps that a session carries out. To send a message, open one or put a game away is up to the front end.
    pub(super) fn step_buttons(&self) -> Vec<Button> {
        let button = |step: &Step| match step {
            Step::Agree => Some(Button::new(Input::Agree, "agree to take-back")),
            Step::Refuse => Some(Button::new(Input::Refuse, "refuse")),
            Step::Rematch => Some(Button::new(Input::Rematch, "rematch")),
            _ => None,
        };
        let step_to_proceed =
            self.step_to_proceed().map(|(label, _)| Button::new(Input::Proceed, label).shortened("go on"));
        self.game.status().steps.iter().filter_map(button).chain(step_to_proceed).collect()
    }

    /// The first step that leads to another game, or to another branch of this one.
    fn step_to_proceed(&self) -> Option<(&'static str, Task)> {
        self.game.status().steps.iter().find_map(|step| match step {
            Step::Follow => Some(("go on from that move", Task::Follow)),
            Step::InviteAgain(guest) => Some(("start a game with them", Task::InviteAgain(*guest))),
            Step::Open(id) => Some(("open your game", Task::Open(id.clone()))),
            _ => None,
        })
    }

    pub(super) fn proceed(&mut self) -> Option<Task> {
        match self.step_to_proceed()? {
            (_, Task::InviteAgain(guest)) => {
                self.ask(Question::InviteAgain(guest));
                self.gate.confirmation_changed();
                None
            }
            (_, task) => Some(task),
        }
    }

    /// Gives what has been confirmed, unless the player should first be asked about another machine.
    pub(super) fn sign_once_sure(&mut self, task: Task) -> Option<Task> {
        let has_answered = self.question.as_ref().is_some_and(|question| !question.is_about_the_move());
        if has_answered || self.game.doubt_before_signing().is_none() {
            return Some(task);
        }
        self.ask(Question::SignHere(task));
        self.gate.confirmation_changed();
        None
    }
}
