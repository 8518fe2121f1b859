//! Working a review out between keys, so that the player can leave it.

use std::time::Instant;

use super::{ActiveScreen, App};
use crate::player::{Environment, Storage};
use crate::review::Review;
use crate::tui::review::page;

impl<S: Storage, E: Environment> App<'_, S, E> {
    /// Opens the review of the game on the board, and goes on from where it was left.
    pub(super) fn open_review(&mut self) {
        let ActiveScreen::Game(screen) = &self.screen else { return };
        let game = screen.game().game();
        if self.review.as_ref().is_none_or(|(head, _)| *head != game.log().head()) {
            let level = self.settings.thinking.level.unwrap_or_default();
            let review = Review::start(game, level, self.settings.review_effort);
            self.review = review.map(|review| (game.log().head(), review));
        }
        if let Some((_, review)) = &self.review {
            self.cover(page(review, game));
            self.is_reading_review = true;
        }
    }

    /// Whether [`Self::tick`] has more to do at once.
    pub fn is_reviewing(&self) -> bool {
        let is_unfinished = self.review.as_ref().is_some_and(|(_, review)| review.percent_done() < 100);
        self.reading.is_some() && self.is_reading_review && is_unfinished
    }

    pub(super) fn review_next_turn(&mut self) {
        if let Some((_, review)) = &mut self.review {
            let start = Instant::now();
            review.step(|| start.elapsed());
        }
        self.open_review();
    }

    pub(super) fn show_better_move(&mut self, index: usize) {
        let mistake = self.review.as_ref().and_then(|(_, review)| review.mistakes().get(index).copied());
        if let (Some(mistake), ActiveScreen::Game(screen)) = (mistake, &mut self.screen) {
            screen.try_instead(mistake);
            self.reading = None;
        }
    }
}
