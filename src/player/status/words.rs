//! A [`Status`] in words that suit every front end, and by name for programs.

use std::fmt;

use super::{Blame, Closure, Ending, Group, News, Replacement, State, Status, Step};
use crate::log::PublicKey;
use crate::player::base::extras::Unsent;

impl Status {
    /// A few words in lower case, for a row of a list.
    pub fn label(&self) -> String {
        let state = match (&self.state, self.ending) {
            (State::Over, Some(ending)) => ending.to_string(),
            (State::Unsent(_), Some(ending)) => format!("{ending}, not sent yet"),
            (state, _) => state.label().to_owned(),
        };
        let mut news: Vec<&str> = self.news.iter().filter_map(News::label).collect();
        news.dedup();
        news.retain(|news| !state.contains(news));
        news.into_iter().fold(state, |label, news| format!("{label}, {news}"))
    }

    /// What the game waits for, in a sentence or two. `None` where the board says it all.
    pub fn sentence(&self) -> Option<String> {
        self.sentence_sending_to("your friend")
    }

    /// The same, where a turn is for more people than the opponent.
    pub(crate) fn sentence_sending_to(&self, readers: &str) -> Option<String> {
        let may_be_sent = self.news.contains(&News::PlayedElsewhere);
        Some(match &self.state {
            State::Unsent(unsent) if may_be_sent => {
                format!(
                    "{} had not been sent when your backup was made. Send it, to be sure.",
                    unsent.subject()
                )
            }
            State::Unsent(unsent) if self.ending.is_some() => {
                format!(
                    "{} is not sent yet. Send it to {readers}, so that they see the end.",
                    unsent.subject()
                )
            }
            State::Unsent(Unsent::Request) => {
                "Your take-back request is not sent yet. Send it to your friend, who decides."
                    .to_owned()
            }
            State::Unsent(unsent) => format!("{} is not sent yet. Send it to {readers}.", unsent.subject()),
            State::Invited => "You are invited.".to_owned(),
            State::InvitedEarly => "You are invited, and your friend moves first. \
                                    Ask them to make their move and send the game again."
                .to_owned(),
            State::TakebackToDecide(moves) if self.offers(&Step::Refuse) => {
                format!("Your opponent asks to take back {moves}.")
            }
            State::TakebackToDecide(moves) => format!(
                "Your opponent asks to take back {moves}. To refuse, answer the message with their old move. If you \
                 do not have it, ask them to send it."
            ),
            State::TakebackAsked(moves) => {
                format!("You ask to take back {moves}. Until your friend agrees, your old move stays.")
            }
            State::OwnFork(Replacement { turn, .. }) => format!(
                "You have played turn {turn} twice: here, and on another device. Your friend has answered the move from \
                 the other device, so the game goes on from that one."
            ),
            State::SeatTaken => {
                "Someone else accepted this invitation before you. This game is closed, and nobody has won or lost it."
                    .to_owned()
            }
            State::Closed(closure) => closure.to_string(),
            State::Disputed => "The game has stopped, and no result counts. To play again, start a new game.".to_owned(),
            State::Unanswered => "Your invitation is waiting for an answer.".to_owned(),
            State::TheirTurn => "It is your friend's turn.".to_owned(),
            State::Watching => "You are not a player in this game, so you are watching.".to_owned(),
            State::CrossedRematch => {
                "You both asked for a rematch, and one is enough. The other invitation is the one to play."
                    .to_owned()
            }
            State::Superseded => "You cannot move here, because this log is old or is another version of the game.".to_owned(),
            State::YourTurn | State::Over => return None,
        })
    }
}

impl State {
    /// One word for programs.
    pub fn kind(&self) -> &'static str {
        self.names().0
    }

    fn label(&self) -> &'static str {
        self.names().1
    }

    fn names(&self) -> (&'static str, &'static str) {
        match self {
            Self::Unsent(_) => ("unsent", "not sent yet"),
            Self::Invited => ("invited", "you are invited"),
            Self::InvitedEarly => ("invited-early", "you are invited, they move first"),
            Self::YourTurn => ("your-turn", "your turn"),
            Self::TakebackToDecide(_) => ("takeback-to-decide", "your turn, take-back asked"),
            Self::TakebackAsked(_) => ("takeback-asked", "their turn, take-back asked"),
            Self::OwnFork(_) => ("own-fork", "you played one turn twice"),
            Self::SeatTaken => ("seat-taken", "closed: someone else accepted first"),
            Self::Closed(Closure::Ruled(_)) => ("ruled", "closed by a ruling"),
            Self::Closed(Closure::SecondGame) => ("second-game", "closed: its pairing has another game"),
            Self::Disputed => ("disputed", "disputed, no result"),
            Self::Unanswered => ("unanswered", "their turn, no answer yet"),
            Self::TheirTurn => ("their-turn", "their turn"),
            Self::Watching => ("watching", "watching"),
            Self::CrossedRematch => ("crossed-rematch", "not needed: you both asked for a rematch"),
            Self::Over => ("over", "over"),
            Self::Superseded => ("superseded", "old, or another version"),
        }
    }
}

impl Unsent {
    fn subject(self) -> &'static str {
        match self {
            Self::Invitation => "Your invitation",
            Self::Turn => "Your turn",
            Self::Lines => "Your conditional move",
            Self::Resignation => "Your resignation",
            Self::Request => "Your take-back request",
            Self::Refusal => "Your refusal of the take-back",
            Self::PromisedAnswer => "The answer from your conditional move",
        }
    }
}

/// A turn with spaces between its orders, where a line may break.
fn spaced(turn: &str) -> String {
    turn.replace('+', " ")
}

/// "turn 3: G7-F7 in place of G7-F6"
impl fmt::Display for Replacement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "turn {}: {} in place of {}", self.turn, spaced(&self.new), spaced(&self.old))
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Won => f.write_str("you won"),
            Self::Lost => f.write_str("you lost"),
            Self::Drawn => f.write_str("draw"),
            Self::WonBy(side) => write!(f, "{side} won"),
            Self::Finished => f.write_str("over"),
        }
    }
}

impl News {
    /// One word for programs.
    pub fn kind(&self) -> &'static str {
        self.names().0
    }

    fn label(&self) -> Option<&'static str> {
        self.names().1
    }

    fn names(&self) -> (&'static str, Option<&'static str>) {
        match self {
            Self::Rematch => ("rematch", Some("a rematch")),
            Self::InvitedAgain => ("invited-again", None),
            Self::AlsoAnswered(_) => ("also-answered", Some("someone else answered too")),
            Self::SeatContested => ("seat-contested", Some("someone else answered too")),
            Self::Disputed { .. } => ("disputed", Some("disputed")),
            Self::DrawOffered => ("draw-offered", Some("draw offered")),
            Self::DrawOfferStands => ("draw-offer-stands", Some("draw offered")),
            Self::DrawDeclined => ("draw-declined", Some("draw declined")),
            Self::TakebackAgreed(_) => ("takeback-agreed", Some("take-back agreed")),
            Self::TakebackRefused => ("takeback-refused", Some("take-back refused")),
            Self::TakebackGranted(_) => ("takeback-granted", None),
            Self::TakebackTurnedDown => ("takeback-turned-down", None),
            Self::TakebackLapsed => ("takeback-lapsed", Some("take-back too late")),
            Self::OldMoveMissing => ("old-move-missing", None),
            Self::TakebackOpen(_) => ("takeback-open", Some("take-back asked")),
            Self::TakebackOfOthers(_) => ("takeback-of-others", Some("take-back asked")),
            Self::RequestClosed => ("request-closed", None),
            Self::ResignationUnseen => ("resignation-unseen", Some("they have played on")),
            Self::PlayedElsewhere => ("signed-elsewhere", None),
        }
    }
}

impl News {
    /// A sentence or two. `name` gives a key's.
    pub fn sentence(&self, name: impl Fn(PublicKey) -> String) -> String {
        match self {
            Self::Rematch => "This is a rematch, with the sides swapped.".to_owned(),
            Self::InvitedAgain => {
                "Someone else accepted the earlier invitation before you, so this is a new game for you."
                    .to_owned()
            }
            Self::AlsoAnswered(guest) => format!(
                "{} has answered your invitation too. One invitation makes only one game, so they need a new one.",
                name(*guest)
            ),
            Self::SeatContested => {
                "Someone else has answered this invitation too. The game goes on with whichever of you gets a reply.".to_owned()
            }
            Self::Disputed { blame: Blame::CrossedEndings, .. } => {
                "After a take-back, each player ended the game before the other's message came. Each keeps their own \
                 result, and for anyone else no result counts."
                    .to_owned()
            }
            Self::Disputed { blame, turn, has_result, goes_on, .. } => {
                let both = turn.map_or("two versions of it".to_owned(), |turn| format!("two different moves for turn {turn}"));
                let cause = match blame {
                    Blame::Me => format!("You have sent {both}, perhaps from two devices"),
                    Blame::Opponent => format!("Your opponent has sent {both}"),
                    Blame::Side(side) => format!("The player of {side} has sent {both}"),
                    _ => "It has two versions, and neither player is at fault".to_owned(),
                };
                let consequence = match (has_result, goes_on) {
                    (true, _) => " The result still counts.",
                    (_, true) if *blame == Blame::Me => {
                        " Ask your friend which one they are playing, and go on where you made that move."
                    }
                    (_, true) => " Your game goes on as it was.",
                    _ => "",
                };
                format!("This game is disputed. {cause}.{consequence}")
            }
            Self::DrawOffered => "Your opponent offers a draw.".to_owned(),
            Self::DrawOfferStands => "You have offered a draw.".to_owned(),
            Self::DrawDeclined => "Your opponent has declined the draw, and played on.".to_owned(),
            Self::TakebackAgreed(Replacement { turn, .. }) => {
                format!("Your friend has agreed to take back turn {turn}, so your new move counts.")
            }
            Self::TakebackRefused => "Your take-back is refused, so your old move stays.".to_owned(),
            Self::TakebackGranted(Replacement { turn, .. }) => {
                format!("The take-back is agreed, so turn {turn} now has the new move.")
            }
            Self::TakebackTurnedDown => "The take-back is refused, so the old move stays.".to_owned(),
            Self::TakebackLapsed => {
                "Your take-back request came too late: your friend had already answered your old move, so that move stays."
                    .to_owned()
            }
            Self::OldMoveMissing => {
                "Your friend has sent a take-back request that cannot be agreed to. Ask them to send the game again."
                    .to_owned()
            }
            Self::TakebackOpen(Replacement { turn, .. }) => {
                format!("You have asked to take back turn {turn}. Your friend has not decided yet. You can wait, or \
                     play on from your old move.")
            }
            Self::TakebackOfOthers(Replacement { turn, .. }) => format!("A player asks to take back turn {turn}."),
            Self::RequestClosed => "This take-back request can no longer be agreed to.".to_owned(),
            Self::ResignationUnseen => {
                "Your opponent has played on, so they may not have seen that you resigned.".to_owned()
            }
            Self::PlayedElsewhere => "You last played this game somewhere else.".to_owned(),
        }
    }
}

impl Step {
    /// One word for programs.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Send => "send",
            Self::SendAgain => "send-again",
            Self::Amend => "amend",
            Self::Move => "move",
            Self::Decline => "decline",
            Self::AcceptDraw => "accept-draw",
            Self::Agree => "agree",
            Self::Refuse => "refuse",
            Self::OpenReply => "open-reply",
            Self::Resign => "resign",
            Self::Rematch => "rematch",
            Self::Follow => "follow",
            Self::InviteAgain(_) => "invite-again",
            Self::Open(_) => "open",
            Self::PutAway => "put-away",
        }
    }
}

impl Group {
    /// What stands above these games in a list.
    pub fn heading(self) -> &'static str {
        match self {
            Self::Unsent => "Not sent yet",
            Self::Yours => "Your turn",
            Self::Invitations => "Invitations",
            Self::Theirs => "Waiting for a reply",
            Self::Watching => "Watching",
            Self::Over => "Finished",
        }
    }

    /// Whether nothing happens in these games until this player acts.
    pub fn waits_for_me(self) -> bool {
        self <= Self::Invitations
    }
}
