//! What the player is told of a text that was taken in.

use super::error::LeagueError;

/// What became of one text.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Remark {
    /// Where it was found, in words that are safe to print.
    pub place: String,
    /// The class of problem, as `--json` names it, if it could not be used.
    pub problem: Option<&'static str>,
    /// A sentence that is safe to print.
    pub message: String,
}

impl Remark {
    pub(super) fn news(message: String) -> Self {
        Self { place: String::new(), problem: None, message }
    }

    pub(super) fn problem(kind: &'static str, message: String) -> Self {
        Self { place: String::new(), problem: Some(kind), message }
    }

    pub(super) fn refusal(error: LeagueError) -> Self {
        Self::problem(error.kind(), error.to_string())
    }
}
