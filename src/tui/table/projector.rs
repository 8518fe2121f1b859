//! Shows a turn action by action, so that a player sees what happened and not only the result.

use std::collections::VecDeque;
use std::time::Duration;

use crate::referee::Match;
use crate::scene::{Action, Controls, Scene};
use crate::tui::plan::Preview;

#[derive(Default)]
pub struct Projector {
    frames: VecDeque<(Action, Scene)>,
    /// How long the first frame has been up.
    shown: Duration,
}

fn duration_of(action: &Action) -> Duration {
    Duration::from_millis(match action {
        Action::Combat { .. } => 700,
        Action::Turn { .. } | Action::Slide(..) | Action::Remove(_) => 120,
        _ => 220,
    })
}

impl Projector {
    /// The entries after the first `known`, less the actions that the player has seen in the preview.
    pub fn of_news(game: &Match, known: usize, previewed: usize) -> Self {
        let beats = game.beats_since(known, None).into_iter();
        Self { frames: beats.skip(previewed).collect(), shown: Duration::ZERO }
    }

    /// Only a dial sets off a whole chain of actions with one key.
    pub fn of_preview(Preview { scene, story }: Preview) -> Self {
        let beats = story.actions.into_iter().zip(story.scenes).filter(|_| scene.controls == Controls::Dial);
        Self { frames: beats.collect(), shown: Duration::ZERO }
    }

    pub fn is_running(&self) -> bool {
        !self.frames.is_empty()
    }

    pub fn run(&mut self, elapsed: Duration) {
        self.shown = if self.is_running() { self.shown + elapsed } else { Duration::ZERO };
        while let Some(rest) =
            self.frames.front().and_then(|(action, _)| self.shown.checked_sub(duration_of(action)))
        {
            self.frames.pop_front();
            self.shown = rest;
        }
    }

    /// The frame that is up. A filmed scene has no ground, so it gets that of `still`.
    pub fn frame(&self, still: &Scene) -> Option<Scene> {
        let (action, scene) = self.frames.front()?;
        let mut scene = Scene { ground: still.ground.clone(), ..scene.clone() };
        match action {
            Action::Combat { cells, .. } => cells.iter().for_each(|&cell| scene.mark(&Action::Remove(cell))),
            _ => scene.mark(action),
        }
        Some(scene)
    }
}
