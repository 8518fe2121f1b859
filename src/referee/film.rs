//! A game as it looked, action by action.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use super::replay::{Recording, Replay};
use super::view::{Moment, capitalised};
use super::{Match, Record, View};
use crate::log::{PublicKey, SecretKey};
use crate::scene::{Action, Animation, Ending, Film, Footage, Reel, Scene};

fn beats_of(record: Record) -> impl Iterator<Item = (Action, Scene)> {
    record.story.actions.into_iter().zip(record.story.scenes)
}

impl View<'_> {
    /// How the game ended, if it has, told from `viewer`'s side.
    pub(crate) fn ending(&self, viewer: Option<PublicKey>) -> Option<Ending> {
        Some(Ending {
            headline: self.headline(self.outcome()?),
            reason: capitalised(&self.position().ending()),
            won: self.won_by(viewer),
        })
    }
}

impl Match {
    /// The whole game, for [`render::html`](crate::render::html). The ending is told from `viewer`'s side. It
    /// holds no pending roll, because it is made to be shared.
    pub fn film(&self, viewer: Option<PublicKey>) -> Film {
        let ending = self.view(None).ending(viewer);
        let start = self.view_at(0).expect("every game has a start");
        let opening = Scene {
            title: self.rules().title.to_owned(),
            caption: self.one_key_notice().into_iter().collect(),
            ..start.position().scene()
        };
        Film { opening, status: start.status(), footage: Arc::new(AssertUnwindSafe(self.clone())), ending }
    }

    /// Each action after the first `known` entries, with the scene that it left. `key` is as in [`Self::view`].
    pub(crate) fn beats_since(&self, known: usize, key: Option<&SecretKey>) -> Vec<(Action, Scene)> {
        let replay = self.filmed(known, self.log.entries().len());
        let records = self.present(replay, key).replay.records;
        records.into_iter().filter(|record| record.number > known).flat_map(beats_of).collect()
    }

    /// All that the last entry has brought to light. That starts with the sealed roll which its link has settled, so
    /// that a player sees how their own attack came out. `key` is as in [`Self::view`].
    pub(crate) fn news_of_last_entry(&self, key: Option<&SecretKey>) -> Option<Animation> {
        let known = self.log.entries().len().checked_sub(1)?;
        let before = self.filmed(known.saturating_sub(1), known);
        let from = before.position.scene();
        let seen = before.records.iter().map(|record| record.story.actions.len()).sum();
        let after = before.through(&self.log, known + 1).expect("the entries have been checked");
        let records = self.present(after, key).replay.records;
        Some(Animation { from, beats: records.into_iter().flat_map(beats_of).skip(seen).collect() })
    }

    /// A replay of `entries` entries, which films those after the first `known`.
    fn filmed(&self, known: usize, entries: usize) -> Replay {
        let mut replay = self.replayed(known, Recording::Nothing);
        replay.recording = Recording::Film;
        replay.through(&self.log, entries).expect("the entries have been checked")
    }

    /// Takes a replay on by one entry and its roll, and gives that entry's record.
    fn film_entry(&self, replay: &mut Replay) -> Option<Record> {
        let entries = replay.entries + 1;
        *replay = replay.clone().through(&self.log, entries).expect("the entries have been checked");
        replay.settle(&self.log, self.log.link_of(entries));
        replay.records.pop()
    }

    fn reel_of(&self, record: Record, replay: &Replay) -> Reel {
        let mut last = replay.position.scene();
        record.story.actions.iter().for_each(|action| last.mark(action));
        Reel {
            heading: record.heading(self.rules()),
            status: View { game: self, replay: replay.clone(), moment: Moment::Past }.status(),
            notes: record.notes().cloned().collect(),
            beats: record.story.actions.into_iter().zip(record.story.scenes).collect(),
            last,
        }
    }
}

/// A film only reads its game, so a panic cannot leave that half changed.
impl Footage for AssertUnwindSafe<Match> {
    fn reels(&self) -> Box<dyn Iterator<Item = Reel> + '_> {
        let mut replay = self.filmed(0, 0);
        Box::new(self.log.entries().iter().filter_map(move |_| {
            let record = self.film_entry(&mut replay)?;
            record.turn.is_some().then(|| self.reel_of(record, &replay))
        }))
    }
}
