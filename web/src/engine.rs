//! What the worker keeps between requests.

use pbm::game::Rules;
use pbm::games;
use pbm::log::Log;
use pbm::review::Review;
use pbm::session::Terms;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::browser::BrowserPlayer;
use crate::game_view::GameView;
use crate::wording::{Answer, PlainNotice};

/// One tab's pbm.
#[wasm_bindgen]
pub struct Engine {
    pub(crate) player: BrowserPlayer,
    /// Where the page is, for the links that it makes.
    pub(crate) address: String,
    /// The message or file that came with the request in hand.
    pub(crate) attachment: Vec<u8>,
    pub(crate) terms: Option<Terms>,
    pub(crate) view: Option<GameView>,
    pub(crate) review: Option<HeldReview>,
}

/// It is kept when the page leaves it, and goes on from there.
pub struct HeldReview {
    pub log: Log,
    pub review: Review,
}

impl Engine {
    /// The open game, and whose it is.
    pub(crate) fn open_game(&mut self) -> Answer<(&mut GameView, &BrowserPlayer)> {
        Ok((self.view.as_mut().ok_or_else(too_early)?, &self.player))
    }
}

pub fn rules_named(name: &str) -> Answer<&'static Rules> {
    games::named(name).ok_or_else(|| PlainNotice::new("usage", "This page has no such game."))
}

pub fn too_early() -> PlainNotice {
    PlainNotice::new("usage", "No game is open.")
}
