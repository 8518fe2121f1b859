//! A game as a link to the web page.

use std::fmt::Write;

use crate::referee::Match;

/// A link that opens the game, riders and all, in the page at `address`. The game is in the fragment, which
/// browsers do not send, and takes the place of any fragment that the address has.
///
/// ```
/// # use pbm::{log::SecretKey, referee::{Invitation, Match}};
/// # let invitation = Invitation::new(&pbm::games::WINDMILLS, [3; 8]);
/// let game = Match::start(&invitation, &SecretKey::from_bytes([1; 32]), [4; 16])?;
/// let link = pbm::transport::link("https://example.org/pbm.html", &game);
/// assert!(link.starts_with("https://example.org/pbm.html#pbm1/windmills/"));
/// assert_eq!(pbm::transport::find(link.as_bytes())?.game.log(), game.log());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn link(address: &str, game: &Match) -> String {
    link_to_text(address, &game.to_string())
}

/// The same for a game's text in a chosen spelling.
pub fn link_to_text(address: &str, text: &str) -> String {
    let page = address.split('#').next().unwrap_or_default().trim();
    let mut link = String::new();
    for byte in page.bytes() {
        // Chat programs end a link at a space, a quote or a bracket.
        if byte.is_ascii_alphanumeric() || b"-._~:/?@!$&+,;=%[]".contains(&byte) {
            link.push(char::from(byte));
        } else {
            let _ = write!(link, "%{byte:02X}");
        }
    }
    // Every sign of a log may stand in a fragment, and its last is a letter, which no chat takes for punctuation.
    format!("{link}#{text}")
}
