//! The one answer to "where does this game stand for me, and what can I do next?". Every front end shows this.

pub mod facts;
pub mod origin;
pub mod pairings;
pub mod related;
pub mod summary;
pub mod survey;
pub mod verifying;
pub mod viewer;
mod words;

use serde::{Deserialize, Serialize};

use crate::game::{Outcome, Rules, Side};
use crate::log::{Mode, PublicKey};
use crate::player::base::extras::Unsent;

/// Where a game stands for one player.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Status {
    /// What it waits for.
    pub state: State,
    /// The result that counts, once there is one.
    pub ending: Option<Ending>,
    /// What has happened that the board does not show.
    pub news: Vec<News>,
    /// What to do next, the likeliest first. Resigning, conditional moves and asking for a take-back are never next.
    pub steps: Vec<Step>,
}

/// What a game waits for.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum State {
    /// The player has signed this, and has not [handed it over](crate::player::Player::note_sent).
    Unsent(Unsent),
    /// They can take the other seat now.
    Invited,
    /// They can take the other seat, once the host has made the first move.
    InvitedEarly,
    /// They make the next entry.
    YourTurn,
    /// The opponent asks for this take-back, and they decide.
    TakebackToDecide(Replacement),
    /// They have asked for this take-back, and the opponent decides.
    TakebackAsked(Replacement),
    /// They have signed two moves at one point, as on two devices. The opponent has answered the new one.
    OwnFork(Replacement),
    /// Nobody has answered their invitation.
    Unanswered,
    /// The opponent makes the next entry.
    TheirTurn,
    /// They have no seat, and can take none.
    Watching,
    /// Both players asked for a rematch at once, and the other invitation is the one to play.
    CrossedRematch,
    /// They answered an invitation, and the host plays with someone else. The game is closed, with no result.
    SeatTaken,
    /// It is a league's game that has not ended, and nothing more can be played in it.
    Closed(Closure),
    /// The game has ended on a branch whose result does not count. The news says why.
    Disputed,
    /// The game has ended.
    Over,
    /// The log that was opened is not the game as it stands. A [`GameSummary`](crate::player::GameSummary) never has this.
    Superseded,
}

/// Why a league's game is closed. It displays as a sentence or two.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Closure {
    /// The organiser has decided its pairing, as this sentence says.
    #[error("{0} So this game is closed.")]
    Ruled(String),
    /// Its pairing has another game.
    #[error("This league pairing already has another game, so this one cannot be played.")]
    SecondGame,
}

/// One move in place of another.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Replacement {
    /// The number of the turn.
    pub turn: usize,
    /// The move that gives way.
    pub old: String,
    /// The move that takes its place.
    pub new: String,
}

/// How a game has ended for one player.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// They won.
    Won,
    /// They lost.
    Lost,
    /// Nobody won.
    Drawn,
    /// The side of this name won, and they played both sides or neither.
    WonBy(&'static str),
    /// A game with no opponent is over.
    Finished,
}

/// Something to know about a game, which its board does not show.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum News {
    /// The invitation is for a rematch.
    Rematch,
    /// The invitation makes up for one that this player answered after its seat was taken.
    InvitedAgain,
    /// This key answered the player's invitation too, and has not been given a game.
    AlsoAnswered(PublicKey),
    /// Someone else has answered the same invitation as this player, and the host has yet to choose.
    SeatContested,
    /// The game has branches that nothing explains.
    #[non_exhaustive]
    Disputed {
        /// Who signed both.
        blame: Blame,
        /// A clause that names both moves.
        fork: String,
        /// The turn that has two moves, if that is how they differ.
        turn: Option<usize>,
        /// Whether the game has a result in spite of that.
        has_result: bool,
        /// Whether this player can play on in spite of it.
        goes_on: bool,
    },
    /// The opponent offers this player a draw.
    DrawOffered,
    /// This player's offer of a draw stands.
    DrawOfferStands,
    /// The opponent has moved instead of taking the draw.
    DrawDeclined,
    /// The opponent has agreed to this player's take-back.
    TakebackAgreed(Replacement),
    /// The opponent has turned this player's take-back down.
    TakebackRefused,
    /// This player has agreed to the opponent's take-back, or watches two players who have agreed on one.
    TakebackGranted(Replacement),
    /// This player has turned the opponent's take-back down, or watches a player who has.
    TakebackTurnedDown,
    /// The opponent has not decided on this player's take-back, and no longer can.
    TakebackLapsed,
    /// The opponent asks for a take-back that cannot be agreed to, and the move that they played has never come.
    OldMoveMissing,
    /// This player has asked for a take-back since the opponent's last move. It is not decided.
    TakebackOpen(Replacement),
    /// One of two other players asks for this take-back.
    TakebackOfOthers(Replacement),
    /// The log that was opened asks for a take-back that can no longer be agreed to.
    RequestClosed,
    /// The opponent has played on past this player's resignation.
    ResignationUnseen,
    /// This player's last entry was made on another machine, which may have made a later one.
    PlayedElsewhere,
}

/// Whom a dispute names.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Blame {
    /// This player.
    Me,
    /// Their opponent.
    Opponent,
    /// The side of this name, in a game that they watch.
    Side(&'static str),
    /// Neither: each ended the game before the other's message came.
    CrossedEndings,
    /// Neither, since it can happen between honest players.
    Nobody,
}

/// Something that a player can do next.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// Send [the message](crate::player::OpenGame::message), which the opponent lacks.
    Send,
    /// Send it once more, in case it was lost.
    SendAgain,
    /// Put another move in place of the one that is not sent, with [`Player::take_back`](crate::player::Player::take_back).
    Amend,
    /// Make the entry that is [due](crate::player::OpenGame::due).
    Move,
    /// Turn the invitation down, with [`Player::forget`](crate::player::Player::forget).
    Decline,
    /// Take the draw that is on offer.
    AcceptDraw,
    /// Agree to the opponent's take-back.
    Agree,
    /// Refuse it, with [`Player::refuse_takeback`](crate::player::Player::refuse_takeback).
    Refuse,
    /// Open the next message, when it comes.
    OpenReply,
    /// Resign again, this time in the log.
    Resign,
    /// Start the same game again.
    Rematch,
    /// Go on from the branch that the opponent has answered, with [`Player::follow`](crate::player::Player::follow).
    Follow,
    /// Start a game for this key, with [`Player::invite_again`](crate::player::Player::invite_again).
    InviteAgain(PublicKey),
    /// Go to the stored game with this id.
    Open(String),
    /// Take the game off the list, with [`Player::forget`](crate::player::Player::forget).
    PutAway,
}

/// The parts of a list of games, in their order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Group {
    /// Both players wait until these are sent.
    Unsent,
    /// They wait for this player's move or decision.
    Yours,
    /// Invitations that this player has not answered.
    Invitations,
    /// They wait for the opponent.
    Theirs,
    /// Other people's.
    Watching,
    /// Nothing more will happen in them.
    Over,
}

impl Status {
    /// Of a game that goes on.
    pub(crate) fn of(state: State, news: Vec<News>, steps: Vec<Step>) -> Self {
        Self { state, ending: None, news, steps }
    }

    /// Where in a list the game belongs.
    pub fn group(&self) -> Group {
        match self.state {
            State::Unsent(_) => Group::Unsent,
            State::YourTurn | State::TakebackToDecide(_) | State::OwnFork(_) => Group::Yours,
            State::Invited | State::InvitedEarly => Group::Invitations,
            State::TakebackAsked(_) | State::Unanswered | State::TheirTurn => Group::Theirs,
            State::Watching => Group::Watching,
            State::CrossedRematch
            | State::SeatTaken
            | State::Closed(_)
            | State::Disputed
            | State::Over
            | State::Superseded => Group::Over,
        }
    }

    /// Whether this is one of the next steps.
    pub fn offers(&self, step: &Step) -> bool {
        self.steps.contains(step)
    }
}

impl Ending {
    /// What an outcome is to the player of `side`, or to someone who has none.
    pub(crate) fn of(outcome: Outcome, side: Option<Side>, mode: Mode, rules: &'static Rules) -> Self {
        match (outcome, side) {
            (Outcome::Draw, _) => Self::Drawn,
            (Outcome::Finished, _) => Self::Finished,
            (Outcome::Won(winner), Some(side)) if mode != Mode::Hotseat => {
                if winner == side {
                    Self::Won
                } else {
                    Self::Lost
                }
            }
            (Outcome::Won(winner), _) => Self::WonBy(rules.side_name(winner)),
        }
    }
}
