//! The open game as something to send.

use pbm::player::OpenGame;
use pbm::transport::LongMessage;
use serde::Serialize;

/// A link or a text, with its line of words.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Letter {
    message: String,
    /// Set if some chats would not deliver it whole.
    warning: Option<String>,
}

impl Letter {
    pub fn new(game: &OpenGame, name: Option<&str>, body: &str) -> Self {
        let message = game.covered(name, body);
        Self { warning: LongMessage::of(&message).map(|long| long.to_string()), message }
    }
}
