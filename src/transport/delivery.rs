//! One paste or file, which should hold one game.

use std::io::{self, Read};

use super::inbox::{self, BREAK};
use super::{FindError, MAX_PASTE_BYTES, ReceiveError, Thread, Warning, find_among};
use crate::game::Rules;
use crate::referee::Match;

/// The game that a paste or a file holds.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Delivery {
    /// Its newest whole log, with the riders of every copy. Beside a take-back that is only asked for, it is the old
    /// branch.
    pub game: Match,
    /// The new branch of a take-back that is only asked for, if the old branch came too.
    pub request: Option<Match>,
    /// The mail that it came in.
    pub thread: Option<Thread>,
    /// Tell the player each of these.
    pub warnings: Vec<Warning>,
}

impl From<Match> for Delivery {
    fn from(game: Match) -> Self {
        Self { game, request: None, thread: None, warnings: Vec::new() }
    }
}

/// Finds and verifies the newest log of one of `games` in a paste or a file. `known_length` lets a file that is past
/// the limit be refused unread.
pub fn receive(
    source: impl Read,
    known_length: Option<u64>,
    games: &[&'static Rules],
) -> Result<Delivery, ReceiveError> {
    let (mut text, mut thread) = (Vec::new(), None);
    inbox::each_message(source, known_length, &mut |message| {
        if text.len() <= MAX_PASTE_BYTES {
            thread = message.thread.filter(|_| text.is_empty());
            text.extend(BREAK);
            text.extend(message.text);
        }
    })
    .map_err(failed_read)?;
    let found = find_among(&text, games)?;
    let log = found.game.log();
    Ok(Delivery {
        thread: thread.map(|thread| thread.holding(log, log.entries().len(), false)),
        warnings: found.doubt.into_iter().map(Warning::DamagedLog).collect(),
        ..found.game.into()
    })
}

pub(super) fn failed_read(error: io::Error) -> ReceiveError {
    if error.kind() == io::ErrorKind::FileTooLarge { FindError::TooLarge.into() } else { error.into() }
}
