//! What a player can do at the moment. The list that is shown is also what decides whether an input applies.

use super::screen::Button;
use super::state::OtherActivity;
use super::{Input, Session};
use crate::log::Mode;
use crate::referee::Awaits;
use crate::scene::Controls;

impl Session {
    pub(super) fn buttons(&self) -> Vec<Button> {
        if self.task.is_some() {
            return Vec::new();
        }
        if let Some(question) = &self.question {
            let [yes, no] = question.answers();
            return vec![Button::new(Input::Confirm, yes), Button::new(Input::Cancel, no)];
        }
        let mut buttons = Vec::new();
        if !self.is_paused() {
            buttons.extend(self.builder.iter().flat_map(|builder| builder.buttons()));
            buttons.extend(self.confirm_label().map(|label| Button::new(Input::Confirm, label)));
        }
        buttons.extend(match self.other_activity {
            None => self.game_buttons(),
            Some(OtherActivity::Study(_)) => self.study_buttons(),
            Some(OtherActivity::Takeback) => vec![Button::new(Input::TakeBack, "keep my move")],
        });
        if self.game.mode() == Mode::Bot && self.builder.is_some() && self.other_activity.is_none() {
            let label = if self.confirms_against_bot { "turn Confirm off" } else { "turn Confirm on" };
            buttons.push(Button::new(Input::SwitchConfirm, label));
        }
        // Both players of a falling field sit at its foot.
        if self.game.view().position().scene().controls != Controls::Slider {
            buttons.push(Button::new(Input::Flip, "flip"));
        }
        buttons
    }

    pub(super) fn keys(&self) -> Vec<Button> {
        let is_steering = self.task.is_none() && self.question.is_none() && !self.is_paused();
        match &self.builder {
            Some(builder) if is_steering => builder.keys(),
            _ => Vec::new(),
        }
    }

    fn confirm_label(&self) -> Option<&'static str> {
        let Some(builder) = &self.builder else {
            return if self.other_activity.is_none() { self.game.due().map(Awaits::name) } else { None };
        };
        builder.turn().map(|_| match self.other_activity {
            Some(OtherActivity::Study(_)) => "try it",
            Some(OtherActivity::Takeback) if self.is_amending() => "play this instead",
            Some(OtherActivity::Takeback) => "ask to take back",
            None if builder.is_pass() => "pass",
            None => "confirm",
        })
    }

    fn game_buttons(&self) -> Vec<Button> {
        let view = self.game.view();
        let position = view.position();
        let mode = self.game.mode();
        let mut buttons = self.step_buttons();
        let mut offer =
            |applies: bool, input, label| buttons.extend(applies.then_some(Button::new(input, label)));
        if let Some(clock) = self.clock {
            offer(clock.has_begun(), Input::Pause, if clock.is_paused() { "go on" } else { "pause" });
            offer(true, Input::Faster, "faster");
            offer(true, Input::Slower, "slower");
        }
        if let Some(builder) = &self.builder {
            offer(position.draw_offered(), Input::AcceptDraw, "accept draw");
            let label = if builder.offers_draw() { "withdraw offer" } else { "offer draw" };
            offer(!position.draw_offered() && mode != Mode::Solo, Input::OfferDraw, label);
        }
        offer(
            if self.takes_back_at_once() {
                self.game.may_rewind()
            } else {
                self.game.before_my_last_turn().is_ok()
            },
            Input::TakeBack,
            if self.is_amending() { "change my move" } else { "take back" },
        );
        offer(self.game.may_resign(), Input::Resign, "resign");
        let has_begun = !matches!(view.awaits(), Some((Awaits::Join, _)));
        if has_begun && self.clock.is_none() {
            buttons.push(Button::new(Input::Try, "try moves").shortened("try"));
        }
        if position.turns() > 0 && self.clock.is_none() {
            buttons.push(Button::new(Input::Earlier, "earlier"));
        }
        buttons
    }

    fn study_buttons(&self) -> Vec<Button> {
        let Some(study) = self.study() else { return Vec::new() };
        let may_send = self.may_send_lines();
        let offers = [
            (study.has_earlier(), Input::Earlier, "earlier"),
            (study.has_later(), Input::Later, "later"),
            (may_send && study.can_keep_line(), Input::KeepLine, "keep it, and try another reply"),
            (may_send && study.conditions().is_some(), Input::SendLine, "send as conditional moves"),
            (true, Input::Try, "back to the game"),
        ];
        let applying = offers.into_iter().filter(|(applies, ..)| *applies);
        applying.map(|(_, input, label)| Button::new(input, label)).collect()
    }

    /// Whether conditional moves could be signed now, with the player's move or after it.
    pub(super) fn may_send_lines(&self) -> bool {
        let has_moved = self.game.due().is_none();
        if has_moved { self.game.may_promise() } else { self.game.may_promise_with_move() }
    }

    pub(super) fn applies(&self, input: Input) -> bool {
        let is_listed = |input| self.buttons().iter().any(|button| button.input == input);
        match input {
            Input::Stray | Input::Cancel => true,
            Input::GoTo(_) => is_listed(Input::Try),
            _ if input.steers() => self.question.is_none(),
            _ => is_listed(input),
        }
    }
}
