//! What the page can ask.

use std::time::Duration;

use pbm::session::{Input, Press};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(tag = "to", rename_all = "snake_case")]
pub enum Request {
    Home,
    ChooseGame {
        game: String,
    },
    SetTerm {
        row: usize,
        value: String,
    },
    Start,
    /// Opens the game in the bytes that come with the request.
    Receive,
    /// Stores every game in them.
    Import,
    Resume {
        id: String,
        is_timed: bool,
    },
    Rules {
        game: String,
    },
    Backup,
    Restore,
    #[serde(untagged)]
    AtTable(TableRequest),
}

/// A request about the game that is open.
#[derive(Deserialize)]
#[serde(tag = "to", rename_all = "snake_case")]
pub enum TableRequest {
    Look,
    /// Goes on to what another tab has stored, if that is news.
    CatchUp,
    Input {
        input: Input,
        press: PressEvent,
    },
    /// Carries out what has been confirmed. It is a request of its own, so that the page can first say "wait".
    RunTask,
    Shown {
        serial: u32,
        at: Timestamp,
    },
    Hidden,
    Tick {
        at: Timestamp,
    },
    Film,
    NameOpponent {
        name: String,
    },
    Forget,
}

/// In milliseconds since the page was opened.
#[derive(Deserialize, Clone, Copy)]
pub struct Timestamp(f64);

impl From<Timestamp> for Duration {
    fn from(Timestamp(milliseconds): Timestamp) -> Self {
        Self::try_from_secs_f64(milliseconds / 1000.0).unwrap_or_default()
    }
}

#[derive(Deserialize)]
pub struct PressEvent {
    at: Timestamp,
    held: bool,
    point: Option<(i32, i32)>,
}

impl From<PressEvent> for Press {
    fn from(PressEvent { at, held, point }: PressEvent) -> Self {
        match point {
            Some((x, y)) => Self::pointer(at.into(), x, y),
            None if held => Self::held_key(at.into()),
            None => Self::key(at.into()),
        }
    }
}
