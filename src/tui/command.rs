//! What a player can ask for.

use crate::session::{Direction, Input};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Command {
    /// Something for the session.
    Play(Input),
    /// Moves through a list.
    Arrow(Direction),
    /// Moves the view, and nothing in it.
    Scroll(Direction),
    TurnPage(Direction),
    /// A line of a list.
    Item(usize),
    /// The value before or after the present one, on a line of a list.
    Adjust(usize, Direction),
    Back,
    ShowResult,
    Copy,
    PutAway,
    /// Opens the line in which a move is typed.
    TypeMove,
    Letter(char),
    Erase,
    /// Puts what has been typed on the board.
    EnterMove,
    Review,
    /// Leaves a game of the round for another day.
    NextGame,
    History,
    Rules,
    Standings,
    Menu,
    Quit,
}
