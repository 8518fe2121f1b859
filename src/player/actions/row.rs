//! A stored game in the words of a list.

use super::listing::GameSummary;
use crate::log::{Mode, PublicKey};
use crate::notation::counted;

impl GameSummary {
    /// Who plays, in lower case, such as "white against Ann". `name` gives a key's.
    pub fn company(&self, name: impl Fn(PublicKey) -> String) -> String {
        let side = self.side.map(|side| self.rules.side_name(side));
        match (self.mode, side, self.opponent.or(self.invited)) {
            (Mode::Bot, ..) => "against the bot".to_owned(),
            (Mode::Hotseat, ..) => "at one device".to_owned(),
            (Mode::Solo, ..) => "alone".to_owned(),
            (Mode::TwoPlayer, Some(side), Some(opponent)) => format!("{side} against {}", name(opponent)),
            (Mode::TwoPlayer, Some(side), None) => format!("{side}, an open invitation"),
            (Mode::TwoPlayer, None, _) => {
                let seats = self.players.map(|key| key.or(self.invited).map_or("nobody".to_owned(), &name));
                format!("between {}", seats.join(" and "))
            }
        }
    }

    /// How long ago the newest entry came, such as "3 hours".
    pub fn age(&self) -> String {
        match self.waited as usize {
            0..60 => "under a minute".to_owned(),
            seconds @ ..3600 => counted(seconds / 60, "minute"),
            seconds @ ..172_800 => counted(seconds / 3600, "hour"),
            seconds => counted(seconds / 86_400, "day"),
        }
    }
}
