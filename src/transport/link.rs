//! A game as a link to the web page.

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use crate::referee::Match;

/// Sites add these parameters to the links that their visitors follow. A `*` stands for anything.
const TRACKERS: &str = "*clid *clkid *braid utm_* mc_* _hs* __hs* _ga _gl gad_* igsh igshid mibextid mkt_tok \
                        mtm_* pk_* ref ref_src si srsltid trk";

/// Chat programs end a link at a space, a quote or a bracket.
#[rustfmt::skip]
const ENDS_A_LINK: &AsciiSet = &CONTROLS
    .add(b' ').add(b'"').add(b'#').add(b'\'').add(b'(').add(b')').add(b'*').add(b'<')
    .add(b'>').add(b'\\').add(b'^').add(b'`').add(b'{').add(b'|').add(b'}');

/// A link that opens the game, riders and all, in the page at `address`. The game is packed, and is in the
/// fragment, which browsers do not send. The address loses any fragment of its own, and its tracking parameters.
///
/// ```
/// # use pbm::{log::SecretKey, referee::{Invitation, Match}};
/// # let invitation = Invitation::new(&pbm::games::WINDMILLS, [3; 8]);
/// let game = Match::start(&invitation, &SecretKey::from_bytes([1; 32]), [4; 16])?;
/// let link = pbm::transport::link("https://example.org?fbclid=abc", &game);
/// assert!(link.starts_with("https://example.org/#pbm1/windmills/"));
/// assert_eq!(pbm::transport::find(link.as_bytes())?.game.log(), game.log());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn link(address: &str, game: &Match) -> String {
    link_to_text(address, &(game.packed() + &game.rider_text()))
}

/// The same for any text that may stand in a fragment.
pub fn link_to_text(address: &str, text: &str) -> String {
    // Every sign of a log may stand in a fragment, and its last is a letter, which no chat takes for punctuation.
    format!("{}#{text}", tidied(address))
}

/// A page's address as links give it, unless nobody could follow such a link.
pub fn page_address(typed: &str) -> Result<String, &'static str> {
    let address = tidied(typed);
    let (scheme, rest) = address.split_once("://").unwrap_or_default();
    let is_scheme = scheme.starts_with(|first: char| first.is_ascii_alphabetic())
        && scheme.chars().all(|sign| sign.is_ascii_alphanumeric() || "+-.".contains(sign));
    let lacks_host = rest.starts_with('/') && !scheme.eq_ignore_ascii_case("file");
    if !is_scheme || lacks_host {
        return Err("Give the page's whole address, with its scheme, such as https://example.org/pbm.html");
    }
    Ok(address)
}

fn tidied(address: &str) -> String {
    let page = address.split('#').next().unwrap_or_default().trim();
    let (path, query) = page.split_once('?').unwrap_or((page, ""));
    let mut tidy = escaped(path);
    // Android ends a link at its host unless a slash follows.
    if path.split_once("://").is_some_and(|(_, rest)| !rest.contains('/')) {
        tidy.push('/');
    }
    // A host may need the other parameters to find the page.
    let needed: Vec<&str> = query.split('&').filter(|it| !it.is_empty() && !is_tracker(it)).collect();
    if !needed.is_empty() {
        tidy.push('?');
        tidy += &escaped(&needed.join("&"));
    }
    tidy
}

fn is_tracker(parameter: &str) -> bool {
    let name = parameter.split('=').next().unwrap_or_default().to_ascii_lowercase();
    TRACKERS.split(' ').any(|pattern| match pattern.split_once('*') {
        Some((start, end)) => name.starts_with(start) && name.ends_with(end),
        None => name == pattern,
    })
}

fn escaped(text: &str) -> String {
    utf8_percent_encode(text, ENDS_A_LINK).to_string()
}
