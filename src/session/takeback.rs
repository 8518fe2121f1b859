//! A take-back that waits for a decision, in a player's words.

use crate::player::{OpenGame, OpenTakeback};

pub struct PendingTakeback {
    takeback: OpenTakeback,
    /// Whether the board shows the new move, and not the game without it.
    is_on_the_board: bool,
    is_my_turn: bool,
}

impl PendingTakeback {
    pub fn of(game: &OpenGame) -> Option<Self> {
        let takeback = game.takeback().filter(|_| game.has_seat())?;
        let log = game.game().log();
        Some(Self {
            is_on_the_board: takeback.request.log().head() == log.head(),
            is_my_turn: game.due().is_some(),
            takeback,
        })
    }

    pub fn may_agree(&self) -> bool {
        self.takeback.may_agree
    }

    /// Refusing signs nothing: it goes back to the game without the new move.
    pub fn may_refuse(&self) -> bool {
        !self.takeback.is_mine && self.is_on_the_board && self.takeback.old_branch.is_some()
    }

    pub fn banner(&self) -> Option<&'static str> {
        self.is_on_the_board.then_some(match self.takeback.is_mine {
            true => "You ask to take a move back.",
            false => "Your opponent asks to take a move back.",
        })
    }

    /// "G7-F7 in place of G7-F6 at turn 3"
    pub fn moves(&self) -> String {
        let OpenTakeback { new, old, turn, .. } = &self.takeback;
        format!("{new} in place of {old} at turn {turn}").replace('+', " ")
    }

    pub fn advice(&self) -> String {
        let moves = self.moves();
        match (self.takeback.is_mine, self.is_on_the_board) {
            (true, true) => format!("You would play {moves}. Send this to your friend, who decides."),
            (true, false) => {
                format!("You have asked to play {moves}. Until your friend agrees, this is the game.")
            }
            (false, true) if !self.may_agree() => {
                format!("They would play {moves}, but it is too late to agree.")
            }
            (false, true) if !self.may_refuse() => {
                format!("They would play {moves}. To refuse, answer their message with the old move.")
            }
            (false, true) => format!("They would play {moves}."),
            (false, false) if self.is_my_turn => format!("They ask to play {moves}. To refuse, play on."),
            (false, false) => format!("They ask to play {moves}. To refuse, send them this game again."),
        }
    }
}
