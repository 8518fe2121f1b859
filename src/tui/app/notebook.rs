//! Keeps the notebook that stands beside the board in step with the stored one.

use pollster::block_on;

use super::{App, Place};
use crate::player::{Environment, Storage};

impl<S: Storage, E: Environment> App<'_, S, E> {
    /// The game matters more, so it opens even if its notebook cannot be read.
    pub(super) fn read_notebook(&mut self) {
        if let Place::Game(screen) = &mut self.place {
            screen.notebook = block_on(self.player.notebook(screen.game())).unwrap_or_default();
        }
    }

    /// Moves can be tried where nothing can be stored. The notebook then shows that the line was not kept.
    pub(super) fn keep_tried_line(&mut self) {
        let Place::Game(screen) = &mut self.place else { return };
        let Some(line) = screen.take_tried_line() else { return };
        if block_on(self.player.keep_tried_line(screen.game(), &line)).is_ok() {
            self.read_notebook();
        }
    }
}
