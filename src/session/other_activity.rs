//! Leaving the game for a while, to try out moves or to choose one for a take-back.

use super::builder::{Complaint, TurnBuilder};
use super::question::Question;
use super::state::OtherActivity;
use super::study::Study;
use super::{Input, Session};
use crate::notation::Turn;
use crate::referee::View;

impl Session {
    /// What the board shows, before any preview.
    pub(super) fn view(&self) -> View<'_> {
        match &self.other_activity {
            Some(OtherActivity::Study(study)) => study.view(),
            Some(OtherActivity::Takeback) => {
                self.game.before_my_last_turn().unwrap_or_else(|_| self.game.view())
            }
            None => self.game.view(),
        }
    }

    pub(super) fn study(&self) -> Option<&Study> {
        match &self.other_activity {
            Some(OtherActivity::Study(study)) => Some(study),
            _ => None,
        }
    }

    pub(super) fn begin_other_activity(&mut self, other_activity: OtherActivity) {
        self.turn_set_aside = self.builder.clone();
        self.other_activity = Some(other_activity);
        self.begin_turn();
    }

    pub(super) fn begin_study(&mut self) {
        self.begin_other_activity(OtherActivity::Study(Box::new(Study::new(&self.game))));
    }

    pub(super) fn end_other_activity(&mut self) {
        self.other_activity = None;
        self.builder = self.turn_set_aside.take();
    }

    pub(super) fn travel(&mut self, input: Input) -> Result<(), Complaint> {
        if self.other_activity.is_none() {
            self.begin_study();
        }
        let Some(OtherActivity::Study(study)) = &mut self.other_activity else { return Ok(()) };
        match input {
            Input::Earlier => study.step_back(&self.game),
            Input::GoTo(turns) => study.go_to(&self.game, turns),
            _ => study.step_forward(&self.game).map_err(|error| error.to_string())?,
        }
        self.begin_turn();
        Ok(())
    }

    pub(super) fn try_turn(&mut self) -> Result<(), Complaint> {
        let turn: Option<Turn> = self.builder.as_ref().and_then(TurnBuilder::turn);
        if let (Some(OtherActivity::Study(study)), Some(turn)) = (&mut self.other_activity, turn) {
            study.play(&turn).map_err(|error| error.to_string())?;
            self.begin_turn();
        }
        Ok(())
    }

    pub(super) fn use_line(&mut self, input: Input) {
        let Some(OtherActivity::Study(study)) = &mut self.other_activity else { return };
        if input == Input::KeepLine {
            study.keep_line();
            self.begin_turn();
        } else {
            self.question = study.conditions().map(Question::SendLines);
        }
    }

    /// Starts trying out moves after so many turns of the game, with as many of these turns as are legal there.
    pub fn try_line(&mut self, at: usize, turns: &[String]) {
        if self.task.is_some() {
            return;
        }
        self.question = None;
        if self.other_activity.is_some() {
            self.end_other_activity();
        }
        self.begin_study();
        if let Some(OtherActivity::Study(study)) = &mut self.other_activity {
            study.go_to(&self.game, at);
            study.follow(turns);
        }
        self.begin_turn();
        self.gate.confirmation_changed();
    }
}
