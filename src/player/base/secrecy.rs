//! Keeping private keys out of messages, and out of harm's way.

use super::player::{Environment, Player};
use super::storage::Storage;
use crate::transport::SECRET_START;

/// A shorter run of digits is as likely to be anything else, and gives away nothing of use.
const SHORTEST_HIDDEN: usize = 8;

/// The digits of each private key in a text, or as many of them as are there, in lower case.
fn private_keys_in(text: &str) -> Vec<String> {
    let digits = |rest: &str| rest.chars().take_while(char::is_ascii_hexdigit).collect();
    text.to_ascii_lowercase().split(SECRET_START).skip(1).map(digits).collect()
}

fn hide(message: &str, keys: &[String]) -> String {
    let hidden = |run: &[u8]| {
        let digits = String::from_utf8_lossy(run).to_ascii_lowercase();
        run.len() >= SHORTEST_HIDDEN && keys.iter().any(|key| key.contains(&digits) || digits.contains(key))
    };
    let runs = message.as_bytes().chunk_by(|one, next| one.is_ascii_hexdigit() == next.is_ascii_hexdigit());
    let pieces: Vec<&[u8]> = runs.map(|run| if hidden(run) { b"(hidden)" } else { run }).collect();
    String::from_utf8_lossy(&pieces.concat()).into_owned()
}

fn keys_worth_hiding(text: &str) -> Vec<String> {
    private_keys_in(text).into_iter().filter(|key| key.len() >= SHORTEST_HIDDEN).collect()
}

/// A message without the digits of any private key that it quotes.
pub fn without_private_keys(message: &str) -> String {
    hide(message, &keys_worth_hiding(message))
}

/// Whether to write `new` over `old` would lose a private key.
pub fn loses_a_private_key(old: &[u8], new: &[u8]) -> bool {
    let kept = private_keys_in(&String::from_utf8_lossy(new));
    keys_worth_hiding(&String::from_utf8_lossy(old)).iter().any(|key| !kept.contains(key))
}

impl<S: Storage, E: Environment> Player<S, E> {
    /// As [`without_private_keys`], also for bare digits of this player's keys or of one that was `typed`.
    pub(crate) async fn without_known_keys(&self, message: &str, typed: &str) -> String {
        let mut keys = [keys_worth_hiding(message), keys_worth_hiding(typed)].concat();
        if let Ok(own) = self.keys().await {
            keys.extend(own.all().map(|key| hex::encode(key.to_bytes())));
        }
        hide(message, &keys)
    }
}
