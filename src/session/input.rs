//! What a player can ask of a session.

use serde::{Deserialize, Serialize};

use crate::notation::Cell;

/// A direction on the screen.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "each is what its name says")]
pub enum Direction {
    Left,
    Up,
    Down,
    Right,
}

impl Direction {
    pub(crate) const ALL: [Self; 4] = [Self::Left, Self::Up, Self::Down, Self::Right];

    /// Rows down and columns to the right.
    pub(crate) fn offset(self) -> (i8, i8) {
        [(0, -1), (-1, 0), (1, 0), (0, 1)][self as usize]
    }

    pub(crate) fn beside(self, cell: Cell) -> Cell {
        let (rows, columns) = self.offset();
        cell.offset(rows, columns)
    }

    pub(crate) fn opposite(self) -> Self {
        Self::ALL[3 - self as usize]
    }
}

/// A key, click or tap, by its meaning. One that does not apply at the moment does nothing.
///
/// In JSON it is a name such as `"offer_draw"`, or an object such as `{"cell": "G7"}`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Input {
    /// Points at a cell.
    Cell(Cell),
    /// Moves the cursor, or what the game steers.
    Arrow(Direction),
    /// Takes what the cursor is on.
    Pick,
    /// Takes one of the screen's words, by its index.
    Word(usize),
    /// Goes to the next cell or unit that can be picked.
    Next,
    /// Goes to the one before.
    Previous,
    /// Takes back a step of the move under way.
    Undo,
    /// Drops the move under way.
    Restart,
    /// Lets go of a piece, answers a question with no, or goes back to the game.
    Cancel,
    /// Plays the move, or answers a question with yes. No other input ever signs what goes to an opponent.
    Confirm,
    /// Adds an offer of a draw to the move, or takes it off.
    OfferDraw,
    /// Asks whether to accept the draw on offer.
    AcceptDraw,
    /// Asks whether to resign.
    Resign,
    /// Turns the board round.
    Flip,
    /// Starts trying out moves, or stops.
    Try,
    /// Steps back a turn, through the line being tried and then the game's history.
    Earlier,
    /// Steps forward a turn.
    Later,
    /// Shows the game after so many turns, and tries out moves from there.
    GoTo(usize),
    /// Sets the line that has been tried aside, to be sent with others.
    KeepLine,
    /// Asks whether to send the line that has been tried, and those kept, as conditional moves.
    SendLine,
    /// Starts another move in place of the player's last, or drops that idea. Against the bot it takes that move back.
    TakeBack,
    /// Asks whether to agree to the opponent's take-back.
    Agree,
    /// Refuses the opponent's take-back.
    Refuse,
    /// Asks whether to play again.
    Rematch,
    /// Stops the clock, or lets it run.
    Pause,
    /// Leaves less time for a turn.
    Faster,
    /// Leaves more.
    Slower,
    /// A letter that means nothing here. It may be part of a paste, so it closes a question.
    Stray,
    /// Goes to the game, or the branch of it, that the status points to. If that is a new game, it asks first.
    Proceed,
    /// Has moves against the bot wait to be confirmed, or play at once again.
    SwitchConfirm,
}

impl Input {
    /// Whether it works on the board, and is no button of the screen's.
    pub(super) fn steers(self) -> bool {
        matches!(
            self,
            Self::Cell(_) | Self::Arrow(_) | Self::Word(_) | Self::Pick | Self::Next | Self::Previous
        )
    }
}
