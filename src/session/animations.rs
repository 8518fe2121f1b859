//! What to animate, so that a player sees what happened and not only the result.

use super::builder::{Preview, TurnBuilder};
use crate::player::OpenGame;
use crate::scene::{Action, Animation, Controls, Scene};

fn animation(from: Scene, beats: Vec<(Action, Scene)>) -> Option<Animation> {
    (!beats.is_empty()).then_some(Animation { from, beats })
}

/// The entry that a player who opens the game has not seen yet.
pub fn last_move(game: &OpenGame) -> Option<Animation> {
    game.news_of_last_entry().filter(|news| !news.beats.is_empty())
}

/// What `after` adds to `before`, less the actions that the player has seen in the preview.
pub fn between(before: &OpenGame, after: &OpenGame, preview: Option<Preview>) -> Option<Animation> {
    let [old, new] = [before, after].map(|game| game.game().log());
    if old.id() != new.id() || !new.entries().starts_with(old.entries()) {
        return None;
    }
    let mut beats = after.beats_since(old.entries().len());
    let Some(preview) = preview else { return animation(before.view().scene(), beats) };
    beats.drain(..preview.beats.len().min(beats.len()));
    animation(preview.scene, beats)
}

/// The actions that a step of the turn under way has added to its preview.
pub fn of_preview(before: &TurnBuilder, after: &TurnBuilder) -> Option<Animation> {
    if before.turn() == after.turn() {
        return None;
    }
    let [old, mut new] = [before, after].map(TurnBuilder::preview);
    let shared = old.beats.iter().zip(&new.beats).take_while(|(one, other)| one.0 == other.0).count();
    if shared == old.beats.len() {
        return animation(old.scene, new.beats.split_off(shared));
    }
    // Another turn of a ring sets off a whole new chain of actions, which is the point of looking at it.
    (after.controls() == Controls::Dial).then(|| animation(after.scene(), new.beats))?
}
