//! Every error as a status, a kind and a message.

use serde_json::{Map, Value};

use super::remedy;
use crate::game::{IllegalMove, SetupError};
use crate::league::LeagueError;
use crate::log::LogError;
use crate::notation::printable;
use crate::player::PlayerError;
use crate::referee::Refusal;
use crate::transport::{FindError, ReceiveError};

/// What each exit status means, and the kinds of failure that give it. The status is the index.
pub const STATUSES: [(&str, &[&str]); 7] = [
    ("Done, and any claims hold.", &[]),
    ("A claim is false.", &["false-claim"]),
    ("Wrong usage.", &["usage", "split-log", "different-games", "name-taken"]),
    (
        "No usable log.",
        &[
            "no-log",
            "cut-off",
            "altered",
            "newer",
            "too-long",
            "illegal-setup",
            "illegal-turn",
            "several-games",
            "no-league",
            "illegal-league",
            "several-leagues",
        ],
    ),
    (
        "Your move is refused.",
        &[
            "illegal-move",
            "not-your-turn",
            "not-your-seat",
            "game-over",
            "nothing-to-amend",
            "illegal-line",
            "no-takeback",
            "seat-open",
        ],
    ),
    (
        "The log is old, is another version of the game, or asks for a take-back.",
        &["stale", "fork", "second-answer", "promised", "takeback-request"],
    ),
    ("A file cannot be read or written.", &["file", "bad-key", "key-missing", "bad-backup"]),
];

#[derive(Debug, Clone, thiserror::Error)]
#[error("{message}")]
pub struct Failure {
    /// One of those in [`STATUSES`].
    pub kind: &'static str,
    pub message: String,
    /// Further keys for `--json`, beside `error`.
    pub details: Map<String, Value>,
}

impl Failure {
    pub fn new(kind: &'static str, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), details: Map::new() }
    }

    pub fn usage(message: impl Into<String>) -> Self {
        Self::new("usage", message)
    }

    pub fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.details.insert(key.to_owned(), value.into());
        self
    }

    /// Some kinds of problem are only ever warned of.
    pub fn has_status(&self) -> bool {
        STATUSES.iter().any(|(_, kinds)| kinds.contains(&self.kind))
    }

    pub fn status(&self) -> u8 {
        let listed = STATUSES.iter().position(|(_, kinds)| kinds.contains(&self.kind));
        debug_assert!(listed.is_some(), "the kind {} has no status", self.kind);
        listed.unwrap_or(STATUSES.len() - 1) as u8
    }

    pub fn split_log() -> Self {
        let message = "The shell has split the log into several arguments, because it was wrapped.\n\
                       Put - in its place and paste it when asked, as in: pbm show -";
        Self::new("split-log", message)
    }

    /// The parser quotes what was typed, which may be long or steer a terminal.
    pub fn of_parser(error: &clap::Error) -> Self {
        let text = error.render().to_string();
        let lines: Vec<String> = text
            .trim_start_matches("error: ")
            .lines()
            .take(50)
            .map(|line| printable(line.chars().take(200)))
            .collect();
        Self::usage(lines.join("\n"))
    }

    pub fn of_player(error: &PlayerError) -> Self {
        let failure = Self::new(error.kind(), remedy::for_error(error));
        match error {
            PlayerError::Fork { fork, .. } => failure.with("entry", fork.entry),
            _ => failure,
        }
    }

    pub fn of_league(error: &LeagueError) -> Self {
        error.of_player().map_or_else(|| Self::new(error.kind(), error.to_string()), Self::of_player)
    }

    fn of_paste(error: &FindError) -> Self {
        let failure = Self::new(error.kind(), remedy::for_paste(error));
        match error {
            FindError::Forked(entry) => failure.with("entry", *entry),
            _ => failure,
        }
    }

    pub fn of(error: anyhow::Error) -> Self {
        if let Some(failure) = error.downcast_ref::<Self>() {
            failure.clone()
        } else if let Some(error) = error.downcast_ref::<PlayerError>() {
            Self::of_player(error)
        } else if let Some(error) = error.downcast_ref::<LeagueError>() {
            Self::of_league(error)
        } else if let Some(refusal) = error.downcast_ref::<Refusal>() {
            Self::of_player(&refusal.clone().into())
        } else if let Some(illegal) = error.downcast_ref::<IllegalMove>() {
            Self::of_player(&illegal.clone().into())
        } else if let Some(setup) = error.downcast_ref::<SetupError>() {
            Self::of_player(&setup.clone().into())
        } else if let Some(error) = error.downcast_ref::<ReceiveError>() {
            match error {
                ReceiveError::Find(error) => Self::of_paste(error),
                _ => Self::new(error.kind(), error.to_string()),
            }
        } else if let Some(error) = error.downcast_ref::<LogError>() {
            Self::new(error.kind(), error.to_string())
        } else {
            // What is left comes from the system: a file, a pipe or the terminal.
            Self::new("file", format!("{error:#}"))
        }
    }
}
