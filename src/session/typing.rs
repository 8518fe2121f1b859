//! A move that is typed, as `pbm apply` takes it. It goes on the board, and is confirmed there like any other.

use super::builder::Complaint;
use super::gate::Clearance;
use super::{Input, Press, Session, animations};
use crate::notation::Entry;
use crate::player::{Environment, Player, Storage};

impl Session {
    /// Whether there is a move to make, and time to type it.
    pub(crate) fn takes_typed_move(&self) -> bool {
        self.builder.is_some() && self.clock.is_none() && self.question.is_none() && self.task.is_none()
    }

    /// Returns whether the text was taken. If it is no legal move, the screen's complaint says why.
    pub(crate) async fn handle_typed<S: Storage, E: Environment>(
        &mut self,
        player: &Player<S, E>,
        typed: &str,
        press: Press,
    ) -> bool {
        let clearance = self.gate.admit(press);
        if clearance == Clearance::Nothing || !self.takes_typed_move() {
            return false;
        }
        self.complaint = self.take_typed(typed).err();
        if self.complaint.is_some() {
            return false;
        }
        self.gate.confirmation_changed();
        if clearance == Clearance::Confirm && self.plays_at_once() && self.question.is_none() {
            self.task = self.task_on_confirm();
        }
        self.store_what_lasts(player).await;
        true
    }

    fn take_typed(&mut self, typed: &str) -> Result<(), Complaint> {
        let asks = match Entry::of_keyword(&typed.trim().to_lowercase()) {
            Some(Entry::Resign) => Some(Input::Resign),
            Some(Entry::Accept) => Some(Input::AcceptDraw),
            _ => None,
        };
        if let Some(input) = asks.filter(|&input| self.applies(input)) {
            return self.act(input);
        }
        let Some(builder) = &mut self.builder else { return Ok(()) };
        let before = builder.clone();
        builder.take_typed(typed)?;
        self.animation = animations::of_preview(&before, builder);
        self.is_animation_news = false;
        self.try_turn()
    }
}
