//! Every error as a status, a kind and a message.

use serde_json::{Map, Value};

use crate::game::{IllegalMove, SetupError};
use crate::log::LogError;
use crate::notation::printable;
use crate::referee::Refusal;
use crate::transport::FindError;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    FalseClaim = 1,
    Usage = 2,
    BadLog = 3,
    Refused = 4,
    Stale = 5,
    File = 6,
}

#[derive(Debug, Clone, thiserror::Error)]
#[error("{message}")]
pub struct Failure {
    pub status: Status,
    pub kind: &'static str,
    pub message: String,
    /// Further keys for `--json`, beside `error`.
    pub details: Map<String, Value>,
}

impl Failure {
    pub fn new(status: Status, kind: &'static str, message: impl Into<String>) -> Self {
        Self { status, kind, message: message.into(), details: Map::new() }
    }

    pub fn usage(message: impl Into<String>) -> Self {
        Self::new(Status::Usage, "usage", message)
    }

    pub fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.details.insert(key.to_owned(), value.into());
        self
    }

    pub fn split_log() -> Self {
        let message = "The shell has split the log into several arguments, because it was wrapped.\n\
                       Put - in its place and paste it when asked, as in: pbm show -";
        Self::new(Status::Usage, "split-log", message)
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

    pub fn of(error: anyhow::Error) -> Self {
        if let Some(failure) = error.downcast_ref::<Self>() {
            return failure.clone();
        }
        let (status, kind) = if let Some(error) = error.downcast_ref::<FindError>() {
            (if matches!(error, FindError::Forked(_)) { Status::Stale } else { Status::BadLog }, error.kind())
        } else if let Some(error) = error.downcast_ref::<LogError>() {
            (Status::BadLog, error.kind())
        } else if let Some(refusal) = error.downcast_ref::<Refusal>() {
            (Status::Refused, refusal.kind())
        } else if error.is::<IllegalMove>() {
            (Status::Refused, "illegal-move")
        } else if error.is::<SetupError>() {
            (Status::Usage, "usage")
        } else {
            // What is left comes from the system: the store, a file, a pipe or the terminal.
            (Status::File, "file")
        };
        Self::new(status, kind, format!("{error:#}"))
    }
}
