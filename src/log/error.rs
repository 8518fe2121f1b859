use super::PublicKey;

/// Why a log cannot be used. Each message names the cause and the way out.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LogError {
    /// The text holds no log.
    #[error("No log was found. A log is a long line that starts with pbm1/. Paste the whole message.")]
    NotFound,
    /// Part of the log is missing.
    #[error("The log is cut off: {0}. Copy the whole message, or ask for it to be sent again.")]
    CutOff(&'static str),
    /// The log is not what its players signed.
    #[error(
        "The log was changed after signing: {0}. It was probably damaged on the way, so ask for it to be sent again."
    )]
    Altered(&'static str),
    /// The log has a version or a game that this pbm does not know.
    #[error("The log is from a newer pbm: this one does not know {0}. Update pbm to read it.")]
    Newer(String),
    /// The log is past the limit of 1 MiB.
    #[error("The log is longer than the limit of 1 MiB, which no game reaches. Ask for it to be sent again.")]
    TooLong,
    /// The creator signed a game that the rules do not allow.
    #[error("This game was started with terms that the rules do not allow. {0} Ask for a new game.")]
    IllegalSetup(String),
    /// A player signed an entry that the rules do not allow.
    #[error("The log holds an illegal turn: turn {turn}, signed by {side} (key {}). {reason} Ask them to move again, \
         from the log before that turn.", signer.short())]
    #[non_exhaustive]
    IllegalTurn {
        /// Its number, counted from 1.
        turn: usize,
        /// The side that played it.
        side: &'static str,
        /// The key that signed it.
        signer: PublicKey,
        /// The order, and the rule that it breaks.
        reason: String,
    },
}

impl LogError {
    /// The class of failure, as `--json` and `docs/format.md` name it.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::NotFound => "no-log",
            Self::CutOff(_) => "cut-off",
            Self::Altered(_) => "altered",
            Self::Newer(_) => "newer",
            Self::TooLong => "too-long",
            Self::IllegalSetup(_) => "illegal-setup",
            Self::IllegalTurn { .. } => "illegal-turn",
        }
    }
}
