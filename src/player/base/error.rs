//! Why a player would not do something. A message names the cause; a front end adds its own way out.

use super::storage::StorageError;
use crate::game::{IllegalMove, SetupError};
use crate::log::PublicKey;
use crate::notation::either;
use crate::referee::{Fork, ForkKind, LineError, Refusal};

/// Why a [`Player`](crate::player::Player) refused, or failed. Nothing has been signed.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what its fields are")]
pub enum PlayerError {
    #[error(transparent)]
    Storage(#[from] StorageError),
    #[error("Cannot read the system's randomness: {0}.")]
    NoRandomness(String),
    #[error("{place} cannot be read: {damage}.")]
    #[non_exhaustive]
    Damaged { place: String, item: DamagedItem, damage: Damage },
    #[error(
        "Your key is missing from {place}, although games have been signed here. A new key could not play them."
    )]
    #[non_exhaustive]
    KeyMissing { place: String },
    #[error("That does not hold a whole private key.")]
    NotAKey,
    #[error("That is not a whole backup: {0}.")]
    NotABackup(Damage),
    #[error("No stored game has an id that starts with {0}.")]
    NoSuchGame(String),
    #[error("{start} could be {}. Give more of it.", either(candidates))]
    #[non_exhaustive]
    Ambiguous { start: String, candidates: Vec<String> },
    #[error("A note holds at most 2,000 characters, so this one was not saved.")]
    NoteTooLong,
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Line(#[from] LineError),
    #[error(transparent)]
    Takeback(#[from] TakebackError),
    #[error("This log is old: it ends at turn {turns}, and you already have turn {newest}.")]
    #[non_exhaustive]
    Stale { id: String, turns: usize, newest: usize },
    #[error("This log is old: its turn {turn} has been taken back.")]
    #[non_exhaustive]
    TakenBack { id: String, turn: usize },
    #[error(
        "You have already answered this log, which ends at turn {turns}, with {answer}; the game is at turn {newest}."
    )]
    #[non_exhaustive]
    AlreadyAnswered { id: String, turns: usize, newest: usize, answer: String },
    #[error("You have already answered this with {answer}, as a conditional move. That cannot be changed.")]
    #[non_exhaustive]
    Promised { id: String, answer: String },
    #[error("{}", fork_message(fork))]
    #[non_exhaustive]
    Fork { id: String, fork: Box<Fork> },
    #[error(
        "This log asks to take back turn {turn}: {new} in place of {old}. Nothing can be played on it until that is decided."
    )]
    #[non_exhaustive]
    TakebackUndecided { id: String, turn: usize, old: String, new: String },
    #[error("There is no turn to replace: {0}.")]
    NothingToAmend(&'static str),
    #[error(
        "It is too late to replace that turn. Your opponent has answered it, or it is part of a take-back."
    )]
    #[non_exhaustive]
    TooLateToAmend { id: String },
    #[error("You have resigned this game, so you cannot move in it.")]
    #[non_exhaustive]
    Resigned { id: String },
    #[error("Nobody has answered this invitation yet, so the game has no opponent.")]
    #[non_exhaustive]
    SeatOpen { id: String },
    #[error("The dice for this turn are not rolled yet, and only {0}'s pbm can roll them.")]
    DicePending(&'static str),
    #[error(
        "In this game whoever invites moves first, and your opponent has the first move this time. So they have to \
             send the rematch."
    )]
    #[non_exhaustive]
    TheirRematch { opponent: PublicKey },
    #[error("\"{name}\" cannot be a name: {reason}.")]
    #[non_exhaustive]
    BadName { name: String, reason: &'static str },
    #[error("\"{0}\" is not a plain address, such as ann@example.org.")]
    BadAddress(String),
    #[error("You already use the name {name} for the key {}.", key.short())]
    #[non_exhaustive]
    NameTaken { name: String, key: PublicKey },
    #[error("There is no contact \"{0}\".")]
    NoSuchContact(String),
    #[error(
        "\"{0}\" is not a contact or a key. A key is 64 hex digits, or the start of one that this machine has seen."
    )]
    NoSuchPlayer(String),
    #[error("{0} is the id of a stored game, and not a player's key.")]
    GameIsNoPlayer(String),
    #[error("That is your private key, which must never go into a log. Give your friend's public key.")]
    PrivateKeyIsNoPlayer,
    #[error("This log asks to take back turn {turn}, but that can no longer be agreed to. {reason}")]
    #[non_exhaustive]
    TakebackLapsed { id: String, turn: usize, reason: TakebackError },
    #[error(
        "This log goes on as if turn {turn} had been taken back, but it does not show that the other player agreed. \
         So that take-back is not decided yet."
    )]
    #[non_exhaustive]
    TakebackInDoubt { id: String, turn: usize },
    #[error(
        "Someone else accepted this invitation before you, so your answer has started no game. Ask for a new invitation."
    )]
    #[non_exhaustive]
    SeatTaken { id: String },
    #[error("This game has no other version to go on from.")]
    NothingToFollow,
    #[error("{0}")]
    Closed(String),
    #[error(
        "The end of this message is cut off or damaged, and it may have asked for a take-back. Your game is unchanged. \
         Copy all of the message, or ask for it to be sent again."
    )]
    EndIsLost,
}

/// Why a take-back cannot be asked for, or agreed to.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what it is")]
pub enum TakebackError {
    #[error("A take-back needs an opponent who has answered your invitation.")]
    NoOpponent,
    #[error("The game is over, so no move can be taken back.")]
    GameOver,
    #[error("You have played no turn that could be taken back.")]
    NoTurn,
    #[error("The move with which you accepted the invitation cannot be taken back.")]
    TakesSeat,
    #[error("It is too late: the move has been answered. In a game with sealed dice, that makes it final.")]
    RollsGivenAway,
    #[error("There has already been a take-back request for this turn, and only one is allowed.")]
    AskedBefore,
    #[error("Your opponent has asked for a take-back. Agree to that or refuse it first.")]
    TheirsComesFirst,
    #[error("pbm needs the message that your last move answered. Open that one, and ask again.")]
    LogMissing,
    #[error("Give the move that you want instead. It must differ from your last move, {0}.")]
    NotAnotherMove(String),
    #[error("This game's log has no room for another take-back. They may take up 16 KiB of it.")]
    NoRoom,
    #[error("Your opponent has not asked for a take-back here.")]
    NotAsked,
    #[error("The game has been played on since, so it is too late to agree.")]
    PlayedOn,
    #[error("The request has been refused, and a refusal is final.")]
    Refused,
    #[error("That move would end the game, which is not allowed in a take-back.")]
    EndsGame,
    #[error("There are already conditional moves that follow the old move, and those cannot be withdrawn.")]
    Promised,
    #[error("You have asked for 20 take-backs in this game that were not agreed to, which is the limit.")]
    TooMany,
}

/// A stored game that cannot be used.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct UnreadableGame {
    /// Its id.
    pub id: String,
    /// Why.
    pub error: PlayerError,
}

/// Which of a player's things is damaged.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum DamagedItem {
    /// The key for new games.
    Key,
    /// The contacts.
    Contacts,
    /// The record of the game with this id.
    Game(String),
    /// Something that was damaged already when a backup was made of it.
    Backup,
    /// The settings, or what is kept beside one game's record.
    Extras,
    /// A league, or one of its rulings.
    League,
    /// A copy of a game's record that lies beside it under another name.
    Stray,
}

/// What is wrong with a stored item.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what it is")]
pub enum Damage {
    #[error("it is damaged at line {line}")]
    #[non_exhaustive]
    Garbled { line: usize },
    #[error("it is damaged, and its log does not verify ({0})")]
    Log(&'static str),
    #[error("it does not hold a whole key")]
    Key,
    #[error("it is damaged, and does not match its checksum")]
    Checksum,
    #[error("a newer pbm wrote it")]
    Newer,
}

impl Damage {
    pub(crate) fn within_backup(self, item: &str) -> PlayerError {
        PlayerError::Damaged {
            place: format!("In the backup, {item}"),
            item: DamagedItem::Backup,
            damage: self,
        }
    }
}

fn fork_message(fork: &Fork) -> String {
    match fork.cause {
        ForkKind::SecondAnswer => {
            "Someone else has answered this invitation already, and one invitation makes only one game. This second \
             answer needs a new one."
                .to_owned()
        }
        ForkKind::LateConsent => {
            format!("This log agrees to a take-back after the game has gone on without it: {fork}.")
        }
        ForkKind::CrossedEndings => {
            format!(
                "After a take-back, each player ended the game before the other's message came: {fork}."
            )
        }
        ForkKind::SecondGame => {
            "The inviter has played this invitation against two different opponents. Each of them keeps their own game."
                .to_owned()
        }
        ForkKind::BrokenPromise => format!("This log breaks a conditional move: {fork}."),
        _ => format!("This log and your own copy are two versions of the game: {fork}."),
    }
}

impl From<IllegalMove> for PlayerError {
    fn from(error: IllegalMove) -> Self {
        Self::Refused(error.into())
    }
}

impl PlayerError {
    /// The class of failure, as `--json` names it. `docs/scripting.md` lists them.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Storage(_) | Self::NoRandomness(_) | Self::Damaged { .. } => "file",
            Self::KeyMissing { .. } => "key-missing",
            Self::NotAKey => "bad-key",
            Self::NotABackup(_) => "bad-backup",
            Self::NoSuchGame(_) => "no-log",
            Self::EndIsLost => "cut-off",
            Self::Refused(refusal) => refusal.kind(),
            Self::Line(_) => "illegal-line",
            Self::Takeback(_) => "no-takeback",
            Self::Stale { .. }
            | Self::TakenBack { .. }
            | Self::AlreadyAnswered { .. }
            | Self::TooLateToAmend { .. } => "stale",
            Self::Promised { .. } => "promised",
            Self::Fork { fork, .. } => fork.kind(),
            Self::SeatTaken { .. } => "second-answer",
            Self::TakebackUndecided { .. } | Self::TakebackLapsed { .. } | Self::TakebackInDoubt { .. } => {
                "takeback-request"
            }
            Self::NothingToAmend(_) => "nothing-to-amend",
            Self::Resigned { .. } | Self::Closed(_) => "game-over",
            Self::SeatOpen { .. } => "seat-open",
            Self::DicePending(_) | Self::TheirRematch { .. } => "not-your-turn",
            Self::Ambiguous { .. }
            | Self::NothingToFollow
            | Self::NoteTooLong
            | Self::Setup(_)
            | Self::BadName { .. }
            | Self::BadAddress(_)
            | Self::NameTaken { .. }
            | Self::NoSuchContact(_)
            | Self::NoSuchPlayer(_)
            | Self::GameIsNoPlayer(_)
            | Self::PrivateKeyIsNoPlayer => "usage",
        }
    }
}
