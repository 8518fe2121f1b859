//! A [`Status`] in words that suit every front end, and by name for programs.

use std::fmt;

use super::{Ending, Group, News, Replacement, State, Status, Step, Unsent};

impl Status {
    /// A few words in lower case, for a row of a list.
    pub fn label(&self) -> String {
        let state = match (&self.state, self.ending) {
            (State::Over, Some(ending)) => ending.to_string(),
            (State::Unsent(_), Some(ending)) => format!("{ending}, not sent yet"),
            (state, _) => state.label().to_owned(),
        };
        let news = self.news.iter().filter_map(News::label);
        news.fold(state, |label, news| format!("{label}, {news}"))
    }

    /// What the game waits for, in a sentence or two. `None` where the board says it all.
    pub fn sentence(&self) -> Option<String> {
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
                    "{} is not sent yet. Send it to your friend, so that they see the end.",
                    unsent.subject()
                )
            }
            State::Unsent(Unsent::Request) => {
                "Your request for a take-back is not sent yet. Send it to your friend, who decides."
                    .to_owned()
            }
            State::Unsent(unsent) => format!("{} is not sent yet. Send it to your friend.", unsent.subject()),
            State::Invited => "You are invited.".to_owned(),
            State::InvitedEarly => "You are invited, and your friend moves first. \
                                    Ask them to make their move and send the game again."
                .to_owned(),
            State::TakebackToDecide(moves) if self.offers(&Step::Refuse) => {
                format!("Your opponent asks to take back {moves}.")
            }
            State::TakebackToDecide(moves) => format!(
                "Your opponent asks to take back {moves}. To refuse, answer their earlier message, or ask for it again."
            ),
            State::TakebackAsked(moves) => {
                format!("You ask to take back {moves}. Until your friend agrees, the game stands as it was.")
            }
            State::Unanswered => "No answer to your invitation has come yet.".to_owned(),
            State::TheirTurn => "It is your friend's turn.".to_owned(),
            State::Watching => {
                "You are watching. A later message of this game brings it up to date.".to_owned()
            }
            State::CrossedRematch => {
                "You both asked for a rematch, and one is enough. The other invitation is the one to play."
                    .to_owned()
            }
            State::Superseded => "This is not the game as it stands, so it cannot be played on.".to_owned(),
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
            Self::Unanswered => ("unanswered", "their turn, no answer yet"),
            Self::TheirTurn => ("their-turn", "their turn"),
            Self::Watching => ("watching", "watching"),
            Self::CrossedRematch => ("crossed-rematch", "not needed: you both asked for a rematch"),
            Self::Over => ("over", "over"),
            Self::Superseded => ("superseded", "not the game as it stands"),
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
            Self::Request => "Your request for a take-back",
            Self::Refusal => "Your refusal of the take-back",
            Self::PromisedAnswer => "The answer that a conditional move has played",
        }
    }
}

/// "turn 3: G7-F7 in place of G7-F6". A long turn has spaces, where a line may break.
impl fmt::Display for Replacement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [new, old] = [&self.new, &self.old].map(|turn| turn.replace('+', " "));
        write!(f, "turn {}: {new} in place of {old}", self.turn)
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
            Self::DrawOffered => ("draw-offered", Some("draw offered")),
            Self::DrawOfferStands => ("draw-offer-stands", Some("draw offered")),
            Self::DrawDeclined => ("draw-declined", Some("draw declined")),
            Self::TakebackAgreed(_) => ("takeback-agreed", Some("take-back agreed")),
            Self::TakebackRefused => ("takeback-refused", Some("take-back refused")),
            Self::TakebackOpen(_) => ("takeback-open", Some("take-back asked")),
            Self::TakebackOfOthers(_) => ("takeback-of-others", Some("take-back asked")),
            Self::RequestClosed => ("request-closed", None),
            Self::ResignationUnseen => ("resignation-unseen", Some("they have played on")),
            Self::PlayedElsewhere => ("signed-elsewhere", None),
        }
    }
}

impl fmt::Display for News {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rematch => f.write_str("This is a rematch, with the sides swapped."),
            Self::DrawOffered => f.write_str("Your opponent offers a draw."),
            Self::DrawOfferStands => f.write_str("You have offered a draw."),
            Self::DrawDeclined => f.write_str("Your opponent has declined the draw, and played on."),
            Self::TakebackAgreed(moves) => write!(f, "Your friend has agreed to take back {moves}."),
            Self::TakebackRefused => f.write_str(
                "Your take-back is refused: your friend has answered your old move, so it stands.",
            ),
            Self::TakebackOpen(moves) => write!(
                f,
                "You have asked to take back {moves}. If your friend sends this same position back, they have \
                 refused. You can play on at any time."
            ),
            Self::TakebackOfOthers(moves) => write!(f, "A player asks to take back {moves}."),
            Self::RequestClosed => f.write_str("This asks for a take-back, and it is too late to agree."),
            Self::ResignationUnseen => {
                f.write_str("Your opponent has played on, so they may not have seen that you resigned.")
            }
            Self::PlayedElsewhere => f.write_str("You last played this game somewhere else."),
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
