//! What can go wrong with a delivery, whole or in part.

use std::io;

use crate::log::{LogError, RiderError, StatementError};

const HOLDS_A_SECRET: &str = "This holds a private key. Whoever has it can move for its owner, so do not pass it on, and use it only if it \
     is your own.";

/// Why a text gives no game.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FindError {
    /// It holds no log that verifies.
    #[error(transparent)]
    Log(#[from] LogError),
    /// A log with more turns than any whole one is damaged.
    #[error("The newest log in this message cannot be used, and pbm will not fall back to an older one. {0}")]
    NewestDamaged(LogError),
    /// It holds logs of these games.
    #[error("This message holds logs of several games:\n  {}\nPaste just one.", .0.join("\n  "))]
    SeveralGames(Vec<String>),
    /// It holds two logs of one game that part at this entry, counted from 1.
    #[error("This message holds two versions of one game, which have different moves. Paste just one.")]
    Forked(usize),
    /// It is past the limit of 256 MiB.
    #[error("This is longer than the limit of 256 MiB. Paste just the message with the log.")]
    TooLarge,
    /// It holds more logs than can be checked at once.
    #[error("This message holds too many different logs to check at once. Paste just the newest.")]
    TooManyLogs,
    /// It holds no log, but a private key.
    #[error("No log was found. {HOLDS_A_SECRET}")]
    Secret,
    /// It holds no log, but a league, a ruling or a sign-up, which a [`Collection`](super::Collection) reads.
    #[error("No log was found. This is a league, a ruling or a sign-up.")]
    League,
}

impl FindError {
    /// The class of failure, as `--json` names it.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Log(error) | Self::NewestDamaged(error) => error.kind(),
            Self::Secret => LogError::NotFound.kind(),
            Self::SeveralGames(_) => "several-games",
            Self::Forked(_) => "fork",
            Self::TooLarge | Self::TooManyLogs => "too-long",
            Self::League => LogError::NotFound.kind(),
        }
    }
}

/// Why a file or a paste gives no game.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReceiveError {
    /// Its bytes could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// What it holds is not one game.
    #[error(transparent)]
    Find(#[from] FindError),
    /// It gave no log, and this part of it, or all of it, could not be read.
    #[error("No log was found. {0}")]
    Skipped(Skipped),
}

impl ReceiveError {
    /// The class of failure, as `--json` names it.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Io(_) => "file",
            Self::Find(error) => error.kind(),
            Self::Skipped(skipped) if skipped.cause.is_past_limit() => "too-long",
            Self::Skipped(_) => LogError::NotFound.kind(),
        }
    }
}

/// A part of a delivery that was not read.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("pbm could not read {}. {cause}", if place.is_empty() { "this file" } else { place })]
#[non_exhaustive]
pub struct Skipped {
    /// Where it is, in words that are safe to print. Empty for the whole delivery.
    pub place: String,
    /// Why.
    pub cause: Unreadable,
}

/// Why a part of a delivery was not read.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unreadable {
    /// It is past the limit of 256 MiB.
    #[error("It is longer than the limit of 256 MiB. Paste just the message with the log.")]
    TooLarge,
    /// What it unpacks or decodes to is past the limit of 256 MiB.
    #[error("It unpacks to more than the limit of 256 MiB. Take out just the message with the log.")]
    UnpacksTooLarge,
    /// It has more than 32 layers of mail, attachments and archives.
    #[error("It is nested more than 32 layers deep. Take out just the message with the log.")]
    TooDeep,
    /// It is a kind of file that pbm does not read, which is named with its article.
    #[error("It is {0}, which pbm does not read. Open it in its own program, and copy the log from there.")]
    Kind(&'static str),
    /// It is encrypted.
    #[error("It is encrypted. Open it in its own program, and copy the log from there.")]
    Encrypted,
    /// It is a zip or gzip file that does not unpack.
    #[error("It is an archive that is damaged, or packed in a way that pbm does not know. Unpack it first.")]
    BrokenArchive,
    /// It is a part of a mail whose transfer encoding is broken or unknown.
    #[error("Its encoding is damaged or unknown. Open it in your mail program, and copy the log from there.")]
    Undecodable,
    /// It is an attachment that the mail program has left out of the saved mail.
    #[error("It was not saved with its mail. Open it in your mail program, and copy the log from there.")]
    KeptElsewhere,
    /// It starts as JSON, and is not.
    #[error(
        "It is not valid JSON at line {line}, column {column}. Export it again, or copy the log from the chat."
    )]
    #[non_exhaustive]
    InvalidJson {
        /// Counted from 1.
        line: usize,
        /// Counted from 1.
        column: usize,
    },
    /// It holds so many damaged logs or unread parts that the rest were passed over.
    #[error("It has more than 10,000 damaged logs or unread parts, and the rest of them were passed over.")]
    TooMuchDamage,
}

impl Unreadable {
    pub(super) fn is_past_limit(&self) -> bool {
        matches!(self, Self::TooLarge | Self::UnpacksTooLarge)
    }

    fn kind(&self) -> &'static str {
        if self.is_past_limit() { "too-long" } else { "unreadable" }
    }
}

const ONLY_QUOTED: &str = "The newest mail holds no new move. It only quotes an older log. If you expected a move, ask your friend to \
     paste the log into a mail, since some mail systems remove links.";

/// What the player must be told about a delivery that did give a game.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Warning {
    /// It also holds a damaged log that might be newer.
    #[error(
        "This message also holds a damaged log, which may be newer than the whole one that pbm is using. {0}"
    )]
    DamagedLog(LogError),
    /// A part of it, which might hold a newer log, was not read.
    #[error("A newer log may have been missed: {0}")]
    Skipped(Skipped),
    /// A rider was dropped. The log is good without it.
    #[error(transparent)]
    Rider(RiderError),
    /// It also holds a private key.
    #[error("{HOLDS_A_SECRET}")]
    Secret,
    /// Its newest mail holds a log only in the part that it quotes.
    #[error("{ONLY_QUOTED}")]
    OnlyQuoted,
}

impl Warning {
    /// The class of warning, as one word for programs.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::DamagedLog(error) => error.kind(),
            Self::Skipped(skipped) => skipped.cause.kind(),
            Self::Rider(_) => "rider",
            Self::Secret => "secret",
            Self::OnlyQuoted => "only-quoted",
        }
    }
}

/// Something in a [`Collection`](super::Collection) that could not be used. It displays without its place.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{fault}")]
pub struct Problem {
    pub(super) place: String,
    pub(super) fault: Fault,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(super) enum Fault {
    #[error(transparent)]
    Log(LogError),
    #[error(transparent)]
    Rider(RiderError),
    #[error("{ONLY_QUOTED}")]
    OnlyQuoted,
    #[error(transparent)]
    Statement(StatementError),
    #[error("{}", .0.cause)]
    Skipped(Skipped),
    #[error("{HOLDS_A_SECRET}")]
    Secret,
}

impl Problem {
    /// Whether it is only a file of a kind that pbm does not read, such as a PDF.
    pub(crate) fn is_other_kind_of_file(&self) -> bool {
        matches!(&self.fault, Fault::Skipped(Skipped { cause: Unreadable::Kind(_), .. }))
    }

    /// The file, and the message or line within it, in words that are safe to print.
    pub fn place(&self) -> &str {
        &self.place
    }

    /// The class of problem, as `--json` names it.
    pub fn kind(&self) -> &'static str {
        match &self.fault {
            Fault::Log(error) => error.kind(),
            Fault::Rider(_) => "rider",
            Fault::Secret => "secret",
            Fault::OnlyQuoted => Warning::OnlyQuoted.kind(),
            Fault::Statement(error) => error.kind(),
            Fault::Skipped(skipped) => skipped.cause.kind(),
        }
    }

    /// Whether a message was skipped because it is past the limit on size.
    pub(crate) fn is_past_limit(&self) -> bool {
        matches!(&self.fault, Fault::Skipped(skipped) if skipped.cause.is_past_limit())
    }
}
