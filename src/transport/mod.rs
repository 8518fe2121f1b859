//! Finding the log in whatever was pasted.
//!
//! ```
//! # use pbm::{log::SecretKey, referee::{Invitation, Match}};
//! # let invitation = Invitation::new(&pbm::games::WINDMILLS, [3; 8]);
//! let log = Match::start(&invitation, &SecretKey::from_bytes([1; 32]), [4; 16])?.to_string();
//! let reply = format!("Your move!\r\n> {}\r\n> {} Bye.", &log[..70], &log[70..]);
//! assert_eq!(pbm::transport::find(reply.as_bytes())?.game.to_string(), log);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod collection;
mod damage;
mod delivery;
mod error;
#[cfg(feature = "unwrap")]
pub(crate) mod inbox;
#[cfg(not(feature = "unwrap"))]
#[path = "plain.rs"]
pub(crate) mod inbox;
#[cfg(feature = "unwrap")]
mod json;
mod link;
#[cfg(feature = "cli")]
pub(crate) mod reply;
mod scan;
pub(crate) mod thread;

use std::collections::HashSet;

pub use collection::{Branch, Collected, Collection};
pub(crate) use damage::check;
use damage::{Age, age};
pub use delivery::{Delivery, receive};
pub use error::{FindError, Problem, ReceiveError, Skipped, Unreadable, Warning};
pub use link::link;
pub(crate) use scan::{Shape, holds_part_of_a_log, scan};
pub use thread::Thread;

use crate::log::{Body, Envelope, LogError, Relation};
use crate::notation::counted;
use crate::referee::Match;

/// The most that one paste, mail or chat export may be.
pub(crate) const MAX_PASTE_BYTES: usize = 256 << 20;
/// Enough for a thread that quotes every turn of the longest game.
const MOST_WHOLE_LOGS: usize = 10_000;
const MOST_FRAGMENTS: usize = 100;
const MOST_GAMES_LISTED: usize = 8;
/// How many characters and entries may be verified for one paste, which keeps the answer to a moment.
const MOST_WORK: usize = 400_000;

/// The game that a text holds.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Found {
    /// Its newest whole log.
    pub game: Match,
    /// Set if the text also holds a damaged log that might be newer. Tell the user.
    pub doubt: Option<LogError>,
}

/// The distinct candidates of one text, in their order.
#[derive(Default)]
struct Candidates {
    whole: Vec<String>,
    fragments: Vec<(String, Shape)>,
    more_fragments: bool,
}

impl Candidates {
    fn of(text: &[u8]) -> Result<Self, FindError> {
        let (mut all, mut seen) = (Self::default(), HashSet::new());
        scan(text, |candidate| match candidate.shape {
            _ if all.whole.len() > MOST_WHOLE_LOGS || seen.contains(candidate.text) => {}
            Shape::Endless | Shape::Headless if all.fragments.len() == MOST_FRAGMENTS => {
                all.more_fragments = true
            }
            shape => {
                seen.insert(candidate.text.to_owned());
                match shape {
                    Shape::Whole => all.whole.push(candidate.text.to_owned()),
                    _ => all.fragments.push((candidate.text.to_owned(), shape)),
                }
            }
        });
        if all.whole.len() > MOST_WHOLE_LOGS { Err(FindError::TooManyLogs) } else { Ok(all) }
    }
}

/// Finds and verifies the newest log in a text. The text may be in any encoding that keeps ASCII as it is.
pub fn find(text: &[u8]) -> Result<Found, FindError> {
    find_among(text, crate::games::ALL)
}

fn find_among(text: &[u8], rules: &[&'static crate::game::Rules]) -> Result<Found, FindError> {
    if text.len() > MAX_PASTE_BYTES {
        return Err(FindError::TooLarge);
    }
    let candidates = Candidates::of(text)?;
    let (mut games, mut damaged) = verify_newest(&candidates.whole, rules)?;
    let is_copy =
        |tail: &str| candidates.whole.iter().any(|log| log.ends_with(&tail[tail.len().saturating_sub(20)..]));
    for (text, shape) in
        candidates.fragments.iter().filter(|(text, shape)| *shape != Shape::Headless || !is_copy(text))
    {
        damaged.extend(check(text, *shape).err().map(|error| (text.as_str(), error)));
    }
    if games.len() > 1 {
        let line = |game: &Match| {
            format!(
                "{} {}, {}",
                game.log().short_id(),
                game.rules().name(),
                counted(game.log().turns(), "turn")
            )
        };
        return Err(FindError::SeveralGames(games.iter().map(line).collect()));
    }
    let Some(game) = games.pop() else {
        return Err(damaged.into_iter().next().map_or(LogError::NotFound, |(_, error)| error).into());
    };
    let mut doubt = candidates.more_fragments.then_some(LogError::CutOff("its end is missing"));
    let whole_text = if damaged.is_empty() { String::new() } else { game.log().to_string() };
    for (text, error) in damaged {
        match age(text, game.log(), &whole_text) {
            Age::Newer => return Err(FindError::NewestDamaged(error)),
            Age::Unknown => doubt = Some(error),
            Age::NotNewer => {}
        }
    }
    Ok(Found { game, doubt })
}

type Damaged<'a> = Vec<(&'a str, LogError)>;

/// The newest valid log of each game, and the texts that failed. What a newer log repeats is not checked again.
fn verify_newest<'a>(
    texts: &'a [String],
    rules: &[&'static crate::game::Rules],
) -> Result<(Vec<Match>, Damaged<'a>), FindError> {
    let mut by_length: Vec<&str> = texts.iter().map(String::as_str).collect();
    let count_of = |text: &str| Envelope::parse(text).map_or(0, |envelope| envelope.count());
    by_length.sort_by_cached_key(|text| std::cmp::Reverse(count_of(text)));
    let (mut games, mut damaged, mut work) = (Vec::<Match>::new(), Vec::new(), 0);
    for text in by_length {
        if games.iter().any(|game| repeats(text, game)) {
            continue;
        }
        if work > MOST_WORK {
            return Err(FindError::TooManyLogs);
        }
        work += text.len() + if texts.len() > 1 { count_of(text) } else { 0 };
        match Match::verify_among(text, rules) {
            Err(error) => damaged.push((text, error)),
            Ok(game) => match games
                .iter()
                .map(|known| known.log().relation_to(game.log()))
                .find(|relation| *relation != Relation::Unrelated)
            {
                Some(Relation::Forks { entry, .. }) => return Err(FindError::Forked(entry)),
                Some(_) => {}
                None => games.push(game),
            },
        }
        if games.len() == MOST_GAMES_LISTED {
            break;
        }
    }
    Ok((games, damaged))
}

/// Whether a text is, on its face, an earlier log of this game.
fn repeats(text: &str, game: &Match) -> bool {
    let (Ok(envelope), entries) = (Envelope::parse(text), game.log().entries()) else { return false };
    let is_earlier = envelope.header == game.log().header && envelope.count() < entries.len();
    is_earlier
        && !matches!(&envelope.body, Body::Readable(older) if older.iter().zip(entries).any(|(old, new)| old != new))
}
