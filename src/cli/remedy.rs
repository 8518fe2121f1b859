//! The library names a cause. This adds the way out, as commands and flags.

use crate::notation::Intent;
use crate::player::{Damage, DamagedItem, Notice, PlayerError, TakebackError};
use crate::referee::{ForkKind, Refusal};
use crate::transport::FindError;

const REMATCH: &str = "To play again: pbm rematch <log>";
const RESTORE_KEY: &str = "pbm restore <backup>, or pbm id --import <key file>";

fn joined(cause: &dyn std::fmt::Display, remedy: Option<String>) -> String {
    remedy.map_or_else(|| cause.to_string(), |remedy| format!("{cause}\n{remedy}"))
}

pub fn for_error(error: &PlayerError) -> String {
    joined(error, way_out(error))
}

fn way_out(error: &PlayerError) -> Option<String> {
    Some(match error {
        PlayerError::Damaged { damage: Damage::Newer, .. } | PlayerError::NotABackup(Damage::Newer) => {
            "Update pbm.".to_owned()
        }
        PlayerError::Damaged { item, .. } => return after_damage(item),
        PlayerError::KeyMissing { .. } => format!(
            "Put the file back, or restore it with {RESTORE_KEY}.\nTo give those games up and start afresh: pbm id --new"
        ),
        PlayerError::NotAKey => "The file should hold what pbm id --export printed.".to_owned(),
        PlayerError::NotABackup(_) => "Give a file that pbm backup, or the web page, has written.".to_owned(),
        PlayerError::NoSuchGame(_) => "See pbm list, or paste the log itself.".to_owned(),
        PlayerError::Refused(refusal) => return after_refusal(refusal),
        PlayerError::Takeback(TakebackError::TheirsComesFirst) => "See it with pbm show <log>.".to_owned(),
        PlayerError::Takeback(TakebackError::TakesSeat) => {
            "If you have not sent it, pbm apply --amend replaces it.".to_owned()
        }
        PlayerError::Stale { id, .. } | PlayerError::TakenBack { id, .. } => {
            format!("See the newest with pbm show {id}.")
        }
        PlayerError::AlreadyAnswered { id, .. } => format!(
            "To send that again: pbm export {id}\n\
             If you have not sent it, --amend replaces it. If you have, ask with pbm takeback {id} <move>."
        ),
        PlayerError::Promised { id, .. } => format!("To send it: pbm export {id}"),
        PlayerError::Fork { id, fork } if fork.cause == ForkKind::SecondAnswer => {
            format!("Your game is as it was: pbm show {id}\nThe host starts one for this player with: pbm rematch <log>")
        }
        PlayerError::Fork { id, .. } => format!(
            "See how the game stands with pbm show {id}, and compare them with: pbm verify {id} <log>"
        ),
        PlayerError::TakebackUndecided { id, .. } => format!(
            "The other player agrees with pbm takeback <log> --agree, or refuses by going on as before: pbm show {id}"
        ),
        PlayerError::TakebackLapsed { id, .. } => format!("See the game with pbm show {id}."),
        PlayerError::TakebackInDoubt { .. } => {
            "The player who did not ask decides it, with pbm takeback <log> --agree.".to_owned()
        }
        PlayerError::NothingToAmend(_) => "For a new turn, leave out --amend.".to_owned(),
        PlayerError::TooLateToAmend { id } => format!("Go on with pbm show {id}."),
        PlayerError::Resigned { id } => format!("To put it in the log: pbm resign {id}"),
        PlayerError::SeatOpen { id } => format!("To drop the game from your list: pbm forget {id}"),
        PlayerError::TheirRematch { .. } => "Ask them to run: pbm rematch <log>".to_owned(),
        PlayerError::BadName { .. } => "The name comes first, then the key or log.".to_owned(),
        PlayerError::NameTaken { .. } => {
            "Choose another name, or drop that one with pbm contact --remove. If both keys are one friend's, add --also."
                .to_owned()
        }
        PlayerError::NoSuchContact(_) | PlayerError::NoSuchPlayer(_) => {
            "pbm contact lists your contacts.".to_owned()
        }
        PlayerError::GameIsNoPlayer(id) => {
            format!(
                "Your friend's key is what pbm id prints for them. To play that opponent again: pbm rematch {id}"
            )
        }
        _ => return None,
    })
}

fn after_damage(item: &DamagedItem) -> Option<String> {
    Some(match item {
        DamagedItem::Key => {
            format!("Restore your key with {RESTORE_KEY}, or start afresh with pbm id --new.")
        }
        DamagedItem::Contacts => "Mend it, or move it away to start with no contacts.".to_owned(),
        DamagedItem::Game(id) => {
            format!("Run pbm forget {} to move it aside, then paste the game's newest log.", &id[..8])
        }
        DamagedItem::Extras => "Mend it, or move it away. No game or key is in it.".to_owned(),
        DamagedItem::League => {
            "Delete it, and import its text again. Until then a table may be wrong.".to_owned()
        }
        DamagedItem::Stray => {
            "It is a copy of a game's record, and may hold a turn from your other machine. Let the \
             folder finish synchronising, or pbm import the file and then move it away."
                .to_owned()
        }
        DamagedItem::Backup => return None,
    })
}

fn after_refusal(refusal: &Refusal) -> Option<String> {
    match refusal {
        Refusal::NotYourSeat(_) => {
            Some(format!("If you played it on another machine, bring your key with {RESTORE_KEY}."))
        }
        Refusal::GameOver(_) => Some(REMATCH.to_owned()),
        Refusal::Illegal(illegal) => command_for(illegal.intent()?).map(str::to_owned),
        _ => None,
    }
}

/// The command that does what a player typed in place of a move.
fn command_for(intent: Intent) -> Option<&'static str> {
    match intent {
        Intent::TakeBack => Some(
            "To replace a turn that you have not sent: pbm apply --amend <log> <move>\n\
             To ask for one back that you have: pbm takeback <log> <move>",
        ),
        Intent::Rematch => Some(REMATCH),
        Intent::Hint => Some("To ask the bot: pbm hint <log>"),
        Intent::Help => Some("For the legal moves: pbm moves <log>. For the rules: pbm rules <game>"),
        _ => None,
    }
}

pub fn for_notice(notice: &Notice) -> String {
    let remedy = match notice {
        Notice::CannotBePlayed(error) => return for_error(error),
        Notice::KeyMade { .. } => Some("To back it up, with your games: pbm backup <file>"),
        Notice::UnknownKey(_) => Some("Compare it with what pbm id prints for your friend."),
        Notice::ResignationUnseen => Some("To do so: pbm resign <log>"),
        _ => None,
    };
    joined(notice, remedy.map(str::to_owned))
}

pub fn for_paste(error: &FindError) -> String {
    let remedy = match error {
        FindError::SeveralGames(_) | FindError::TooManyLogs => Some("Or store them all with pbm import."),
        FindError::Secret => Some("To bring your own seat here: pbm id --import -"),
        FindError::League => Some("Read it with pbm league show, or store it with pbm import."),
        FindError::Forked(_) => Some("To see who signed both: pbm verify <log> <log>"),
        _ => None,
    };
    joined(error, remedy.map(str::to_owned))
}
