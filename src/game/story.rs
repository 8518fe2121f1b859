use super::{Deed, Game};
use crate::scene::{Action, Scene};

/// Where a game tells what happens, for the history, the marks of the last move and the replay.
///
/// Both public methods take closures, which run only when someone is listening.
#[derive(Debug, Clone, Default)]
pub struct Story {
    detail: Detail,
    pub(crate) notes: Vec<String>,
    pub(crate) deeds: Vec<Deed>,
    pub(crate) actions: Vec<Action>,
    /// When filming, the scene after each action.
    pub(crate) scenes: Vec<Scene>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum Detail {
    #[default]
    Nothing,
    Events,
    Film,
}

impl Story {
    pub(crate) fn unheard() -> Self {
        Self::default()
    }

    pub(crate) fn heard() -> Self {
        Self { detail: Detail::Events, ..Self::default() }
    }

    pub(crate) fn filmed() -> Self {
        Self { detail: Detail::Film, ..Self::default() }
    }

    /// Adds a clause to the history, such as "takes F6".
    #[inline]
    pub fn note(&mut self, text: impl FnOnce() -> String) {
        if self.detail != Detail::Nothing {
            self.notes.push(text());
        }
    }

    /// Adds to the sentence that tells a player what has happened.
    #[inline]
    pub(crate) fn tell(&mut self, deed: Deed) {
        if self.detail != Detail::Nothing {
            self.deeds.push(deed);
        }
    }

    /// Reports an action that `game` has just carried out.
    #[inline]
    pub fn show(&mut self, game: &dyn Game, action: impl FnOnce() -> Action) {
        if self.detail != Detail::Nothing {
            self.actions.push(action());
        }
        if self.detail == Detail::Film {
            self.scenes.push(Scene { ground: Vec::new(), strengths: Default::default(), ..game.scene() });
        }
    }
}
