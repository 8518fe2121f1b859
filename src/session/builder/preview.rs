//! What a turn would do if it were confirmed. A preview never holds a roll.

use super::partial::{PartialTurn, path_of};
use crate::game::{Deed, Story};
use crate::notation::Path;
use crate::scene::{Action, Controls, Mark, Scene};

pub struct Preview {
    pub scene: Scene,
    pub beats: Vec<(Action, Scene)>,
    pub notes: Vec<String>,
    pub deeds: Vec<Deed>,
}

impl Preview {
    pub fn of(turn: &PartialTurn) -> Self {
        let before = turn.start().scene();
        let mut position = turn.start().clone();
        let mut story = Story::filmed();
        let mut notes = Vec::new();
        for order in turn.orders_so_far() {
            notes.extend(position.game().odds(&order).map(|percent| format!("{order}: {percent}% to win")));
            position.give(&order, &mut story);
        }
        notes.append(&mut story.notes);
        let beats = story.actions.into_iter().zip(story.scenes).collect();
        let mut preview = Self { scene: position.scene(), beats, notes, deeds: story.deeds };
        if before.controls == Controls::Slider {
            preview.hold_the_field(&before);
        } else {
            preview.beats.iter().for_each(|(action, _)| preview.scene.mark(action));
        }
        if before.controls == Controls::March {
            // The eye is wanted on the units that have yet to move.
            preview.scene.marks.retain(|_, mark| *mark != Mark::Arrived);
        } else {
            preview.keep_the_score(&before);
        }
        if let (Some(path), None) = (path_of(turn.steps()), turn.whole_order()) {
            preview.show_unfinished(&path, turn);
        }
        preview
    }

    /// The field holds still while the marker is steered, and falls once the turn is confirmed.
    fn hold_the_field(&mut self, before: &Scene) {
        let slides = self.beats.iter().take_while(|(action, _)| matches!(action, Action::Slide(..))).count();
        self.beats.truncate(slides);
        let held = self.beats.last().map_or(before, |(_, scene)| scene);
        self.scene = Scene { ground: before.ground.clone(), ..held.clone() };
    }

    /// A score counts confirmed moves only. An army's panels hold its orders, and do follow the preview.
    fn keep_the_score(&mut self, before: &Scene) {
        self.scene.panels.clone_from(&before.panels);
        self.beats.iter_mut().for_each(|(_, scene)| scene.panels.clone_from(&before.panels));
    }

    /// The game cannot play half an order, such as a windmill that has yet to take, so its piece is moved here.
    fn show_unfinished(&mut self, path: &Path, turn: &PartialTurn) {
        let scene = &mut self.scene;
        scene.marks.extend(turn.leapt_so_far().into_iter().map(|cell| (cell, Mark::Taken)));
        let mut emblems = scene.panels.iter().filter_map(|panel| panel.emblem);
        let emblem = emblems.find(|look| look.side == Some(turn.side));
        // A capture that must go on has landed on the last cell, unless it takes the piece that stands there.
        let stand = if scene.piece_at(path.end()).is_none() { path.end() } else { path.stand() };
        match scene.pieces.iter_mut().find(|piece| piece.cell == path.start()) {
            Some(piece) => piece.cell = stand,
            None => emblem.into_iter().for_each(|look| scene.put(stand, look)),
        }
    }
}
