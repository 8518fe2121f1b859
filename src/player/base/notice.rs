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
        "You last played this game on another machine, so pbm cannot tell whether this log is the newest. If you \
         have answered it there, do not send a second answer. Play each game on one machine."
    )]
    SignedElsewhere,
    #[error(
        "This replaces your last move. If you have sent that move already, do not send this one: two moves for one \
         turn look like cheating."
    )]
    Amended,
    #[error(
        "pbm has made your key, in {place}. It is the one thing that you cannot get back if you lose it."
    )]
    #[non_exhaustive]
    KeyMade { place: String },
    #[error("pbm has not seen the key {} before. If it is mistyped, nobody can answer this invitation.", .0.short())]
    UnknownKey(PublicKey),
    #[error("Your opponent had a conditional move ready for that, so their answer {0} is played too.")]
    TheirPromiseKept(String),
    #[error(
        "You had a conditional move ready for that, so your answer {0} is played too. Send it to your opponent."
    )]
    MyPromiseKept(String),
    #[error("That answer has ended the game, and your opponent does not know yet. Send it to them.")]
    EndedByPromise,
    #[error(
        "Your opponent can already see the roll that follows your old move. They will know it when they decide."
    )]
    RollIsKnown,
    #[error(
        "Your opponent has played on, so they may not have seen that you resigned. Resign again, and send them the new log."
    )]
    ResignationUnseen,
    #[error(
        "{place} is a copy of this game from another machine, and the two differ. {conflict} Find out which move you \
         sent, and then move that file elsewhere."
    )]
    #[non_exhaustive]
    StrayRecord { place: String, conflict: PlayerError },
    #[error("That message is from someone else who answered the same invitation. This is your own game.")]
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
