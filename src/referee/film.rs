//! A game as it looked, action by action.

use super::replay::Recording;
use super::view::capitalised;
use super::{Match, View};
use crate::log::{PublicKey, SecretKey};
use crate::scene::{Action, Ending, Film, Reel, Scene};

impl Match {
    /// The whole game, for [`render::html`](crate::render::html). The ending is told from `viewer`'s side. It
    /// holds no pending roll, because it is made to be shared.
    pub fn film(&self, viewer: Option<PublicKey>) -> Film {
        let replay = self.replayed(self.log.entries().len(), Recording::Film);
        self.present(replay, None).into_film(viewer)
    }

    /// Each action after the first `known` entries, with the scene that it left. `key` is as in [`Self::view`].
    pub(crate) fn beats_since(&self, known: usize, key: Option<&SecretKey>) -> Vec<(Action, Scene)> {
        let replay = self.replayed(self.log.entries().len(), Recording::Film);
        let news =
            self.present(replay, key).replay.records.into_iter().filter(|record| record.number > known);
        news.flat_map(|record| record.story.actions.into_iter().zip(record.story.scenes)).collect()
    }
}

impl View<'_> {
    fn into_film(self, viewer: Option<PublicKey>) -> Film {
        let (rules, position) = (self.game.rules(), self.position());
        let ending = position.outcome().map(|outcome| Ending {
            headline: self.headline(outcome),
            reason: capitalised(&position.ending()),
            won: self.won_by(viewer),
        });
        let mut caption = vec![self.status()];
        caption.extend(self.game.one_key_notice());
        let mut reels = self.replay.records.into_iter().filter_map(|record| {
            let heading = record.heading(rules);
            let (story, mut last) = (record.story, record.scene?);
            story.actions.iter().for_each(|action| last.mark(action));
            Some(Reel {
                heading,
                notes: story.notes,
                beats: story.actions.into_iter().zip(story.scenes).collect(),
                last,
            })
        });
        let opening = reels.next().expect("a film records its opening").last;
        Film {
            opening: Scene { title: rules.title.to_owned(), caption, ..opening },
            reels: reels.collect(),
            ending,
        }
    }
}
