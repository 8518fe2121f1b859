//! pbm for a browser: a front end on `player` and `session` that answers the page's requests in JSON.
//!
//! It runs in a worker. `protocol.rs` lists the requests.

mod backup;
mod browser;
mod chat;
mod facts;
mod home;
mod league;
mod manual;
mod messages;
mod names;
mod notebook;
mod outbox;
mod protocol;
mod review;
mod seat;
mod setup;
mod status;
mod table;
mod wording;

use browser::{BrowserEnvironment, BrowserPlayer, BrowserStorage};
use pbm::game::Rules;
use pbm::games;
use pbm::session::Terms;
use protocol::Answer;
use table::Table;
use wasm_bindgen::prelude::wasm_bindgen;
use wording::PlainNotice;

/// One tab's pbm.
#[wasm_bindgen]
pub struct Engine {
    player: BrowserPlayer,
    /// Where the page is, for the links that it makes.
    address: String,
    /// The message or file that came with the request in hand.
    attachment: Vec<u8>,
    terms: Option<Terms>,
    table: Option<Table>,
    review: Option<review::HeldReview>,
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new(ask_storage: js_sys::Function, address: String) -> Self {
        let player = BrowserPlayer::new(BrowserStorage(ask_storage), BrowserEnvironment, games::ALL);
        Self { player, address, attachment: Vec::new(), terms: None, table: None, review: None }
    }

    /// The next request must wait until this one is answered.
    pub async fn answer(&mut self, request: String, attachment: Vec<u8>) -> String {
        self.attachment = attachment;
        protocol::answer(self, &request).await
    }
}

fn rules_named(name: &str) -> Answer<&'static Rules> {
    games::named(name).ok_or_else(|| PlainNotice::new("usage", "This page has no such game."))
}

fn too_early() -> PlainNotice {
    PlainNotice::new("usage", "No game is open.")
}
