//! Leaving the game for a while, to try out moves or to choose one for a take-back.

use super::builder::{Complaint, TurnBuilder};
use super::question::Question;
use super::study::Study;
use super::{Input, Session};
use crate::notation::Turn;
use crate::referee::View;

/// Something other than playing on, which the player comes back from.
pub enum Detour {
    Study(Box<Study>),
    /// Choosing a move in place of the player's last.
    Takeback,
}

impl Session {
    /// What the board shows, before any preview.
    pub(super) fn view(&self) -> View<'_> {
        match &self.detour {
            Some(Detour::Study(study)) => study.view(),
            Some(Detour::Takeback) => self.game.before_my_last_turn().unwrap_or_else(|_| self.game.view()),
            None => self.game.view(),
        }
    }

    pub(super) fn study(&self) -> Option<&Study> {
        match &self.detour {
            Some(Detour::Study(study)) => Some(study),
            _ => None,
        }
    }

    pub(super) fn begin_detour(&mut self, detour: Detour) {
        self.parked = self.builder.clone();
        self.detour = Some(detour);
        self.begin_turn();
    }

    pub(super) fn begin_study(&mut self) {
        self.begin_detour(Detour::Study(Box::new(Study::new(&self.game))));
    }

    pub(super) fn end_detour(&mut self) {
        self.detour = None;
        self.builder = self.parked.take();
    }

    pub(super) fn travel(&mut self, input: Input) -> Result<(), Complaint> {
        if self.detour.is_none() {
            self.begin_study();
        }
        let Some(Detour::Study(study)) = &mut self.detour else { return Ok(()) };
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
        if let (Some(Detour::Study(study)), Some(turn)) = (&mut self.detour, turn) {
            study.play(&turn).map_err(|error| error.to_string())?;
            self.begin_turn();
        }
        Ok(())
    }

    pub(super) fn use_line(&mut self, input: Input) {
        let Some(Detour::Study(study)) = &mut self.detour else { return };
        if input == Input::KeepLine {
            study.keep_line();
            self.begin_turn();
        } else {
            self.question = study.conditions().map(Question::SendLines);
        }
    }
}
