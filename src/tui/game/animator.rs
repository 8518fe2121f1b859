//! Plays an animation, one frame for each action.

use std::collections::VecDeque;
use std::time::Duration;

use crate::scene::{Action, Animation, Scene};

#[derive(Default)]
pub struct Animator {
    frames: VecDeque<(Action, Scene)>,
    /// When the first frame went up.
    since: Option<Duration>,
}

fn duration_of(action: &Action) -> Duration {
    Duration::from_millis(match action {
        Action::Combat { .. } => 700,
        Action::Turn { .. } | Action::Slide(..) | Action::Remove(_) => 120,
        _ => 220,
    })
}

impl Animator {
    pub fn of(animation: Option<Animation>) -> Self {
        Self { frames: animation.into_iter().flat_map(|animation| animation.beats).collect(), since: None }
    }

    /// Plays this after what is left, such as the player's own move when the bot has answered at once.
    pub fn add(&mut self, animation: Option<Animation>) {
        self.frames.extend(Self::of(animation).frames);
        self.since = None;
    }

    pub fn is_running(&self) -> bool {
        !self.frames.is_empty()
    }

    pub fn run_until(&mut self, now: Duration) {
        let mut since = self.since.unwrap_or(now);
        while let Some((action, _)) = self.frames.front()
            && since + duration_of(action) <= now
        {
            since += duration_of(action);
            self.frames.pop_front();
        }
        self.since = Some(since);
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
