use super::error::PlayerError;
use crate::log::PublicKey;

/// What a player should be told about something that did work.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what its fields are")]
pub enum Notice {
    /// The game can be looked at, and playing on it would fail like this.
    #[error(transparent)]
    CannotBePlayed(PlayerError),
    #[error(
        "This log holds a turn of yours that this machine has not seen, so pbm cannot tell whether the log is old. \
         Make sure that it is the newest, and play each game from one machine."
    )]
    SignedElsewhere,
    #[error(
        "This replaces your last turn. Do so only if you have not sent it: two signed turns at one point look like cheating."
    )]
    Amended,
    #[error(
        "pbm has made your key, in {place}. It is the one thing that you cannot get back if you lose it."
    )]
    #[non_exhaustive]
    KeyMade { place: String },
    #[error("This machine has not seen key {} before. If it is mistyped, no one can ever take the seat.", .0.short())]
    UnknownKey(PublicKey),
    #[error("Your opponent had promised {0} to that move, so it is played.")]
    TheirPromiseKept(String),
    #[error("You had promised {0} to that move, so it is played. Your opponent has yet to be sent it.")]
    MyPromiseKept(String),
    #[error("That answer has ended the game, and your opponent does not know yet. Send it to them.")]
    EndedByPromise,
    #[error(
        "Your opponent's pbm has shown them the roll that follows your move, and they decide knowing it."
    )]
    RollIsKnown,
    #[error(
        "Your opponent has played on, so they may not have seen that you resigned. Resign again to put it in the log."
    )]
    ResignationUnseen,
    #[error(
        "{place} is a copy of this game from another machine, and does not fit. {conflict} Once you know which was sent, move the copy away."
    )]
    #[non_exhaustive]
    StrayRecord { place: String, conflict: PlayerError },
    #[error("That message is another answer to the same invitation. This is the game that you have.")]
    AnotherAnswer,
    #[error("That was an old message. You had put this game away, and it is back as you left it.")]
    BroughtBack,
    #[error("That was an old message. This is the game as it is now.")]
    OldMessage,
    #[error("That message holds another version of this game. This is the one that you are playing.")]
    OtherVersion,
    #[error(
        "That message asks for a take-back that can no longer be agreed to. This is the game as it is now."
    )]
    ClosedRequest,
}

impl Notice {
    /// The class of notice, as one word for programs.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::CannotBePlayed(error) => error.kind(),
            Self::SignedElsewhere => "signed-elsewhere",
            Self::Amended => "amended",
            Self::KeyMade { .. } => "key-made",
            Self::UnknownKey(_) => "unknown-key",
            Self::TheirPromiseKept(_) => "their-promise-kept",
            Self::MyPromiseKept(_) => "my-promise-kept",
            Self::EndedByPromise => "ended-by-promise",
            Self::RollIsKnown => "roll-is-known",
            Self::ResignationUnseen => "resignation-unseen",
            Self::StrayRecord { .. } => "stray-record",
            Self::AnotherAnswer => "another-answer",
            Self::BroughtBack => "brought-back",
            Self::OldMessage => "old-message",
            Self::OtherVersion => "other-version",
            Self::ClosedRequest => "request-closed",
        }
    }

    /// Whether something may be wrong. Otherwise it is news.
    pub fn is_warning(&self) -> bool {
        matches!(
            self,
            Self::CannotBePlayed(_)
                | Self::SignedElsewhere
                | Self::Amended
                | Self::UnknownKey(_)
                | Self::RollIsKnown
                | Self::StrayRecord { .. }
        )
    }
}
