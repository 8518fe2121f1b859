//! The library's verdicts, for someone who has never heard of a log or a key.
//!
//! Where the library's own sentence is plain already, it is passed on.

use pbm::league::Remark;
use pbm::log::{LogError, PublicKey, RiderError};
use pbm::player::{Change, Contacts, ImportReport, Notice, PlayerError, RestoreReport, StorageError};
use pbm::referee::{Fork, ForkKind};
use pbm::transport::{FindError, Problem, ReceiveError, Warning};
use serde::Serialize;

const ASK_AGAIN: &str = "Copy the whole message, or ask your friend to send it again.";

pub type Answer<T> = Result<T, PlainNotice>;

/// Something to tell the player. Its kind is the command line's, and decides which way out the page offers.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Notice"))]
pub struct PlainNotice {
    kind: &'static str,
    text: String,
    is_warning: bool,
}

impl PlainNotice {
    pub fn new(kind: &'static str, text: impl Into<String>) -> Self {
        Self { kind, text: text.into(), is_warning: true }
    }

    fn news(kind: &'static str, text: impl Into<String>) -> Self {
        Self { is_warning: false, ..Self::new(kind, text) }
    }
}

/// The name that a key is known by, or else one that tells it from others.
pub fn name_of(key: PublicKey, contacts: &Contacts) -> String {
    contacts.shown_name(key).unwrap_or_else(|| format!("Player {}", key.short()))
}

/// The same, but the address of their mail says more than a number does.
pub fn opponent_name(key: PublicKey, address: Option<&str>, contacts: &Contacts) -> String {
    contacts.shown_name(key).or(address.map(str::to_owned)).unwrap_or_else(|| name_of(key, contacts))
}

fn of_log(error: &LogError) -> String {
    match error {
        LogError::NotFound => format!("There is no game in that. {ASK_AGAIN}"),
        LogError::CutOff(_) => format!("Part of this link or message is cut off. {ASK_AGAIN}"),
        LogError::Altered(_) => {
            format!(
                "The game has been changed since it was played, probably by damage on the way. {ASK_AGAIN}"
            )
        }
        LogError::Newer(what) => format!(
            "This page is too old for that game: it does not know {what}. Ask your friend for a newer page."
        ),
        LogError::TooLong => format!("That is longer than any game can be. {ASK_AGAIN}"),
        LogError::IllegalSetup(reason) => {
            format!("The invitation breaks the rules. {reason} Ask for a new game.")
        }
        LogError::IllegalTurn { turn, side, reason, .. } => {
            format!("Turn {turn}, by {side}, breaks the rules. {reason} Ask your friend to move again.")
        }
        other => other.to_string(),
    }
}

fn of_fork(fork: &Fork) -> String {
    match fork.cause {
        ForkKind::SecondAnswer => {
            "Someone else answered this invitation first, so this answer starts no game."
        }
        ForkKind::LateConsent => "This agrees to a take-back too late: the game has gone on without it.",
        ForkKind::BrokenPromise => {
            "This breaks a conditional move that its sender had signed. Your game has not changed."
        }
        _ => "This is another version of your game, with a different move in it. Your game has not changed.",
    }
    .to_owned()
}

impl From<PlayerError> for PlainNotice {
    fn from(error: PlayerError) -> Self {
        let text = match &error {
            PlayerError::Stale { turns, newest, .. } => {
                format!("This is an old message: it ends at turn {turns}, and the game is at turn {newest}.")
            }
            PlayerError::TakenBack { turn, .. } => {
                format!("This is an old message: its turn {turn} has been taken back.")
            }
            PlayerError::AlreadyAnswered { .. } => {
                "You have answered this already, perhaps in another tab. That move counts.".to_owned()
            }
            PlayerError::Fork { fork, .. } => of_fork(fork),
            PlayerError::TakebackUndecided { turn, .. } => {
                format!("This asks to take back turn {turn}. That has to be decided before anyone moves.")
            }
            PlayerError::EndIsLost => {
                format!("The end of this link or message is cut off. Your game is unchanged. {ASK_AGAIN}")
            }
            PlayerError::KeyMissing { .. } => {
                "This browser has lost your player key, so you cannot move. Bring the key back from where you kept it.".to_owned()
            }
            PlayerError::NoSuchGame(_) => {
                "This browser does not have that game. Open your friend's last message.".to_owned()
            }
            PlayerError::Damaged { .. } => format!("{error} It has been left as it is."),
            _ => error.to_string(),
        };
        Self::new(error.kind(), text)
    }
}

impl From<StorageError> for PlainNotice {
    fn from(error: StorageError) -> Self {
        PlayerError::from(error).into()
    }
}

impl From<ReceiveError> for PlainNotice {
    fn from(error: ReceiveError) -> Self {
        let text = match &error {
            ReceiveError::Find(FindError::Secret) => return Self::new("secret", error.to_string()),
            ReceiveError::Find(FindError::League) => return Self::new("league", error.to_string()),
            ReceiveError::Find(FindError::Log(cause)) => of_log(cause),
            ReceiveError::Find(FindError::NewestDamaged(cause)) => {
                format!("The newest turn in that message cannot be used. {}", of_log(cause))
            }
            ReceiveError::Find(FindError::Forked(_)) => {
                "That holds two versions of one game, with different moves. Open just one.".to_owned()
            }
            _ => error.to_string(),
        };
        Self::new(error.kind(), text)
    }
}

impl From<&Warning> for PlainNotice {
    fn from(warning: &Warning) -> Self {
        let text = match warning {
            Warning::DamagedLog(_) => {
                format!(
                    "The message also holds a damaged game, which may be newer than this one. {ASK_AGAIN}"
                )
            }
            Warning::Rider(RiderError::CutOff | RiderError::Garbled) => {
                "The end of this link or message is cut off. The \
                 moves are fine. Ask your friend to send it again, in case they added something."
                    .to_owned()
            }
            Warning::Secret => {
                "This message also holds a player key. Whoever has it can move for its owner, so do not \
                                pass it on."
                    .to_owned()
            }
            _ => warning.to_string(),
        };
        Self::new(warning.kind(), text)
    }
}

impl From<Remark> for PlainNotice {
    fn from(Remark { problem, message, .. }: Remark) -> Self {
        Self { kind: problem.unwrap_or("league"), text: message, is_warning: problem.is_some() }
    }
}

impl From<&Problem> for PlainNotice {
    fn from(problem: &Problem) -> Self {
        Self::new(problem.kind(), format!("Something in {} could not be used. {problem}", problem.place()))
    }
}

pub fn of_notice(notice: &Notice) -> Option<PlainNotice> {
    let text = match notice {
        Notice::CannotBePlayed(error) => return Some(error.clone().into()),
        // The page offers a backup in its place.
        Notice::KeyMade { .. } => return None,
        Notice::SignedElsewhere => {
            "You have played this game somewhere else too. Make sure that this is its newest message."
                .to_owned()
        }
        Notice::TheirPromiseKept(_) => {
            "Your opponent had a conditional move ready for that, so their answer is played too.".to_owned()
        }
        Notice::MyPromiseKept(_) => {
            "You had a conditional move ready for that, so your answer is played too. Send it to your opponent.".to_owned()
        }
        Notice::RollIsKnown => {
            "Your opponent has seen the roll that follows your move, and decides knowing it.".to_owned()
        }
        Notice::ResignationUnseen => {
            "Your opponent has played on, so they may not have seen that you resigned. Resign again."
                .to_owned()
        }
        other => other.to_string(),
    };
    Some(PlainNotice { kind: notice.kind(), text, is_warning: notice.is_warning() })
}

pub fn of_import(report: &ImportReport) -> Vec<PlainNotice> {
    let games = report.games.iter().map(|game| {
        let change = match game.change {
            Change::New => "added",
            Change::Updated => "brought up to date",
            Change::LeftAside => "still put away",
            _ => "nothing new",
        };
        PlainNotice::news("game", format!("{} at turn {}: {change}.", game.rules.title(), game.turns))
    });
    let conflicts = report.conflicts.iter().map(|conflict| &conflict.error);
    let failures = report.failures.iter().map(|failure| &failure.error);
    games.chain(conflicts.chain(failures).cloned().map(PlainNotice::from)).collect()
}

pub fn of_restore(report: &RestoreReport) -> Vec<PlainNotice> {
    let mut notices =
        vec![PlainNotice::news("restored", "Your player key is back. Nothing newer has been replaced.")];
    notices.extend(
        report.left_out.iter().map(|error| PlainNotice::news("left-out", format!("{error} It is left out."))),
    );
    notices.extend(of_import(&report.games));
    notices
}
