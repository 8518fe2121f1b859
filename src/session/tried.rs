//! Lines that outlast a session: the one that was last tried, and one that comes from elsewhere.

use super::{Detour, Session};
use crate::player::TriedLine;

impl Session {
    /// The line on the board, if a move has been tried since this was last called. Give it to
    /// [`Player::keep_tried_line`](crate::player::Player::keep_tried_line).
    pub fn take_tried_line(&mut self) -> Option<TriedLine> {
        match &mut self.detour {
            Some(Detour::Study(study)) => study.take_new_line(),
            _ => None,
        }
    }

    /// Starts trying out moves after so many turns of the game, with as many of these turns as are legal there.
    pub fn try_line(&mut self, at: usize, turns: &[String]) {
        if self.running.is_some() {
            return;
        }
        self.question = None;
        if self.detour.is_some() {
            self.end_detour();
        }
        self.begin_study();
        if let Some(Detour::Study(study)) = &mut self.detour {
            study.go_to(&self.game, at);
            study.follow(turns);
        }
        self.begin_turn();
        self.gate.confirmation_changed();
    }
}
