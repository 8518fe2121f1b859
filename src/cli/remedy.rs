//! The library names a cause. This adds the way out, as commands and flags.

use crate::notation::Intent;
use crate::player::{Damage, DamagedItem, Notice, PlayerError, TakebackError};
use crate::referee::{ForkKind, Refusal};
use crate::transport::FindError;

const REMATCH: &str = "To play again: pbm rematch <log>";
const RESTORE_KEY: &str = "pbm restore <backup> or pbm id --import <key file>";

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
        PlayerError::NoSuchGame(_) => {
            "To see your games: pbm list\nTo paste a log, give - in its place.".to_owned()
        }
        PlayerError::Refused(refusal) => return after_refusal(refusal),
        PlayerError::Takeback(TakebackError::TheirsComesFirst) => {
            "To see their request: pbm show <log>".to_owned()
        }
        PlayerError::Takeback(TakebackError::TakesSeat) => {
            "If you have not sent it, you can replace it: pbm apply <log> --amend <move>".to_owned()
        }
        PlayerError::Stale { id, .. } | PlayerError::TakenBack { id, .. } => {
            format!("To see the game as it is now: pbm show {id}")
        }
        PlayerError::AlreadyAnswered { id, .. } => format!(
            "To send that move again: pbm export {id}\nTo change it, if you have not sent it: pbm apply {id} --amend \
             <move>\nTo ask for it back, if you have: pbm takeback {id} <move>"
        ),
        PlayerError::Promised { id, .. } => format!("To send it: pbm export {id}"),
        PlayerError::Fork { id, fork } if fork.cause == ForkKind::SecondAnswer => {
            format!(
                "Your game has not changed. To see it: pbm show {id}\nIf it was your invitation, start a separate \
                 game with this player: pbm rematch <log>"
            )
        }
        PlayerError::Fork { id, .. } => format!(
            "To see what you can do now: pbm show {id}\nTo see who signed both: pbm verify {id} <log>"
        ),
        PlayerError::TakebackUndecided { id, .. } => format!(
            "If you are asked, agree with: pbm takeback <log> --agree\nTo refuse, or if you have asked, go on with \
             the game as it was: pbm show {id}"
        ),
        PlayerError::TakebackLapsed { id, .. } => format!("To see the game as it is now: pbm show {id}"),
        PlayerError::TakebackInDoubt { .. } => {
            "If you are asked, agree with: pbm takeback <log> --agree".to_owned()
        }
        PlayerError::NothingToAmend(_) => "For a new turn, leave out --amend.".to_owned(),
        PlayerError::TooLateToAmend { id } => format!("To see the game as it is now: pbm show {id}"),
        PlayerError::Resigned { id } => format!("To tell your opponent again: pbm resign {id}"),
        PlayerError::SeatOpen { id } => format!("To put the game away: pbm forget {id}"),
        PlayerError::TheirRematch { .. } => "Ask them to run: pbm rematch <log>".to_owned(),
        PlayerError::BadName { .. } => "The name comes first, then the key or log.".to_owned(),
        PlayerError::NameTaken { .. } => {
            "If this is the same friend with a new key, add --also. If not, choose another name.".to_owned()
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
        DamagedItem::Contacts => "Repair that file, or move it elsewhere to start with no contacts.".to_owned(),
        DamagedItem::Game(id) => {
            format!("Put the game away with pbm forget {}, and then paste its newest log into: pbm show -", &id[..8])
        }
        DamagedItem::Extras => "Repair that file, or move it elsewhere. It holds no game and no key.".to_owned(),
        DamagedItem::League => {
            "Delete that file, and give the league's messages to pbm import again. Until then its table may be wrong.".to_owned()
        }
        DamagedItem::Stray => {
            "That file is a second copy of a game, and may hold a turn from your other machine. Wait until the \
             folder has finished synchronising. Or give the file to pbm import, and then move it elsewhere."
                .to_owned()
        }
        DamagedItem::Backup => return None,
    })
}

fn after_refusal(refusal: &Refusal) -> Option<String> {
    match refusal {
        Refusal::NotYourSeat(_) => {
            Some(format!("If you played it on another machine, bring your key here with {RESTORE_KEY}."))
        }
        Refusal::NotYourTurn(_) => Some(
            "When their next message comes, paste it into: pbm show -\nTo send your last log again: pbm export <log>".to_owned(),
        ),
        Refusal::GameOver(_) => Some(REMATCH.to_owned()),
        Refusal::Illegal(illegal) => command_for(illegal.intent()?).map(str::to_owned),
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
        Notice::ResignationUnseen => Some("To resign again: pbm resign <log>"),
        _ => None,
    };
    joined(notice, remedy.map(str::to_owned))
}

pub fn for_paste(error: &FindError) -> String {
    let remedy = match error {
        FindError::SeveralGames(_) | FindError::TooManyLogs => Some("Or store them all with pbm import."),
        FindError::Secret => Some("If it is your own key, use it here with: pbm id --import -"),
        FindError::League => Some("Read it with pbm league show, or store it with pbm import."),
        FindError::Forked(_) => Some("To see who signed both, give the same message to pbm verify."),
        _ => None,
    };
    joined(error, remedy.map(str::to_owned))
}
