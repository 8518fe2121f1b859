//! Asking the bot.

use std::time::Duration;

use super::open_game::OpenGame;
use crate::bot::{self, Level, Role};
use crate::log::{Mode, SecretKey};
use crate::notation::Entry;
use crate::player::base::error::PlayerError;
use crate::player::base::player::{Environment, Player};
use crate::player::base::storage::Storage;
use crate::referee::{Awaits, Match, Refusal, View};

/// How much the bot may think about a turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effort {
    /// For this long.
    Time(Duration),
    /// For this many positions, which makes its choice repeatable.
    Positions(u64),
}

impl Default for Effort {
    fn default() -> Self {
        Self::Time(Duration::from_millis(500))
    }
}

impl Effort {
    /// Starts to spend this effort so many times over. The result is told the positions looked at, and says when to stop.
    pub(crate) fn limit(self, times: u32, now: impl Fn() -> Duration) -> impl FnMut(u64) -> bool {
        let mut started = None;
        move |positions| match self {
            Self::Positions(limit) => positions >= limit.saturating_mul(times.into()),
            // A clock that is set back ends the thinking too.
            Self::Time(limit) => {
                now().abs_diff(*started.get_or_insert_with(&now)) >= limit.saturating_mul(times)
            }
        }
    }
}

/// How the bot plays.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Thinking {
    /// A game remembers it. With none, the bot keeps the game's level, or plays at full strength.
    pub level: Option<Level>,
    /// The most that it may think.
    pub effort: Effort,
}

impl Thinking {
    /// At this level, and with this effort.
    pub fn new(level: Option<Level>, effort: Effort) -> Self {
        Self { level, effort }
    }
}

impl<S: Storage, E: Environment> Player<S, E> {
    /// The entry that the bot would make. It is at full strength unless a level is given, and never resigns.
    pub fn hint(&self, game: &OpenGame, thinking: Thinking) -> Result<Entry, PlayerError> {
        self.bots_choice(&game.view(), thinking, Role::Adviser)
    }

    pub(crate) fn bots_choice(
        &self,
        view: &View,
        thinking: Thinking,
        role: Role,
    ) -> Result<Entry, PlayerError> {
        let (awaits, side) = view.awaits().ok_or_else(|| Refusal::GameOver(view.status()))?;
        if let Some(entry) = awaits.only_entry() {
            return Ok(entry);
        }
        let position = view.position();
        let level = thinking.level.unwrap_or_default();
        let seed = match thinking.effort {
            Effort::Positions(_) => position.turns() as u64,
            Effort::Time(_) => u64::from_le_bytes(self.random()?),
        };
        let is_spent = thinking.effort.limit(1, || self.environment.now());
        let turn = bot::choose_as(position, level, role, seed, is_spent);
        Ok(turn.ok_or(PlayerError::DicePending(position.rules().side_name(side)))?.into())
    }

    /// In a game against the bot, adds its turn if it is to move.
    pub(crate) fn with_bots_reply(
        &self,
        game: Match,
        key: &SecretKey,
        thinking: Thinking,
    ) -> Result<Match, PlayerError> {
        let header = &game.log().header;
        if header.mode != Mode::Bot {
            return Ok(game);
        }
        let view = game.view(None);
        if view.awaits() != Some((Awaits::Turn, header.creator_side.other())) {
            return Ok(game);
        }
        let reply = self.bots_choice(&view, thinking, Role::Opponent)?;
        Ok(game.draft_entry(key, &reply)?.sign(self.random()?))
    }
}
