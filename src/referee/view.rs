use super::replay::Replay;
use super::{Awaits, Match, Record};
use crate::game::{Outcome, Position, Side};
use crate::log::{Mode, PublicKey};
use crate::scene::Scene;

/// A game at one point, as one person may see it.
#[derive(Debug, Clone)]
pub struct View<'a> {
    pub(super) game: &'a Match,
    pub(super) replay: Replay,
    pub(super) moment: Moment,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Moment {
    Past,
    Present,
    /// After an entry that is not signed.
    Unsigned,
}

impl<'a> View<'a> {
    pub(crate) fn game(&self) -> &'a Match {
        self.game
    }

    /// The position, for its legal orders or for the bot.
    pub fn position(&self) -> &Position {
        &self.replay.position
    }

    /// The entry that comes next and the side that makes it, unless the log is complete.
    pub fn awaits(&self) -> Option<(Awaits, Side)> {
        self.replay.awaited(&self.game.log.header)
    }

    /// The result that counts. The position may have ended without one, as by a move that is only asked for.
    pub fn outcome(&self) -> Option<Outcome> {
        self.position().outcome().filter(|_| self.moment == Moment::Unsigned || !self.game.is_unsettled())
    }

    pub(crate) fn is_present(&self) -> bool {
        self.moment == Moment::Present
    }

    pub(crate) fn dice_pending(&self) -> bool {
        self.replay.dice_pending()
    }

    /// The last two entries, which hold all that has happened since a player's last turn.
    pub(crate) fn recent(&self) -> &[Record] {
        &self.replay.records[self.replay.records.len().saturating_sub(2)..]
    }

    pub(super) fn headline(&self, outcome: Outcome) -> String {
        match outcome {
            Outcome::Won(side) => format!("{} wins", capitalised(self.game.rules().side_name(side))),
            Outcome::Draw => "Draw".to_owned(),
            Outcome::Finished => "Game over".to_owned(),
        }
    }

    /// One or two sentences on who is to move, or on how the game ended.
    pub fn status(&self) -> String {
        let position = self.position();
        if let Some(outcome) = self.outcome() {
            return format!("{}: {}.", self.headline(outcome), position.ending());
        }
        let Some((awaits, side)) = self.awaits() else {
            return match self.game.only_asked_for() {
                Some(_) => "This would end the game, but it is only a take-back request. The game goes on.",
                None => "The game stops here, but this ending does not count.",
            }
            .to_owned();
        };
        let name = self.game.rules().side_name(side);
        let turn = position.turns() + 1;
        let offer = if position.draw_offered() { " A draw is on offer." } else { "" };
        match awaits {
            Awaits::Join => format!("Waiting for {name} to join. The board is dealt after that."),
            _ if self.dice_pending() => {
                format!("Turn {turn}: {name} to move. The dice are rolled when {name} opens this.{offer}")
            }
            _ => format!("Turn {turn}: {name} to move.{offer}"),
        }
    }

    /// The board with its title, the marks of the last move and a caption.
    pub fn scene(&self) -> Scene {
        let mut scene = self.position().scene();
        scene.title = self.game.rules().title.to_owned();
        if let Some(last) = self.recent().iter().rfind(|record| record.turn.is_some()) {
            last.story.actions.iter().for_each(|action| scene.mark(action));
            scene.caption.push(format!("Last move: {}", last.heading(self.game.rules())));
        }
        scene.caption.push(self.status());
        scene
    }

    /// Whether the game went well for the holder of `viewer`. `None` for a draw. Someone who played no side,
    /// or both, cheers for the winner.
    pub(crate) fn won_by(&self, viewer: Option<PublicKey>) -> Option<bool> {
        let header = &self.game.log.header;
        let side = match header.mode {
            Mode::Solo | Mode::Bot => Some(header.creator_side),
            Mode::TwoPlayer => {
                viewer.and_then(|key| self.game.seat_of(key)).map(|seat| self.game.log.side_of(seat))
            }
            Mode::Hotseat => None,
        };
        match self.outcome()? {
            Outcome::Won(winner) => Some(side.is_none_or(|side| side == winner)),
            Outcome::Draw | Outcome::Finished => None,
        }
    }
}

impl Match {
    /// What every report of a game with one key says.
    pub(crate) fn one_key_notice(&self) -> Option<String> {
        let kind = match self.log.header.mode {
            Mode::TwoPlayer => return None,
            Mode::Solo => "a solo game",
            Mode::Hotseat => "a hotseat game",
            Mode::Bot => "a game against the bot",
        };
        Some(format!(
            "This is {kind}. One person signed the moves of both sides, so it proves only that they are legal."
        ))
    }
}

pub(super) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
