//! pbm for a browser: a front end on `player` and `session` that answers the page's requests in JSON.
//!
//! It runs in a worker. `protocol.rs` lists the requests.

mod backup;
mod browser;
mod chat;
mod engine;
mod facts;
mod game;
mod game_view;
mod home;
mod league;
mod manual;
mod messages;
mod names;
mod notebook;
mod protocol;
mod review;
mod seat;
mod setup;
mod status;
mod wording;

use browser::{BrowserEnvironment, BrowserPlayer, BrowserStorage};
pub use engine::Engine;
use pbm::games;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new(ask_storage: js_sys::Function, address: String) -> Self {
        let player = BrowserPlayer::new(BrowserStorage(ask_storage), BrowserEnvironment, games::ALL);
        Self { player, address, attachment: Vec::new(), terms: None, view: None, review: None }
    }

    /// The next request must wait until this one is answered.
    pub async fn answer(&mut self, request: String, attachment: Vec<u8>) -> String {
        self.attachment = attachment;
        protocol::answer(self, &request).await
    }
}
