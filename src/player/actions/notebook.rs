//! What a player keeps for themselves about a game, since its next turn may be a day away.
//!
//! It lies beside the game's record, and is no part of an [`OpenGame`]. So whatever makes a message cannot reach it.

use std::fmt;

use serde::Serialize;

use super::open_game::OpenGame;
use crate::notation::{Entry, printable};
use crate::player::base::error::PlayerError;
use crate::player::base::extras::{GameExtras, TriedLine};
use crate::player::base::player::{Environment, Player};
use crate::player::base::storage::Storage;
use crate::player::record::head_of;
use crate::referee::{Match, Trial};

const LONGEST_NOTE: usize = 2000;

/// A player's private note on a game, and the line that they last tried out in it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Notebook {
    /// It may have several lines, and is safe to show.
    pub note: Option<String>,
    /// The last line, until the game leaves it behind.
    pub tried: Option<TriedLine>,
}

impl TriedLine {
    /// `None` until a turn has been tried.
    pub(crate) fn of(trial: &Trial) -> Option<Self> {
        let turns: Vec<String> = trial.turns().map(ToString::to_string).collect();
        (!turns.is_empty()).then(|| Self { at: trial.turns_before(), words: turns.clone(), turns })
    }

    /// Whether the game has moved on since the line was tried, and has gone another way or reached the line's end.
    fn is_left_behind(&self, game: &Match, tried_on: Option<&str>) -> bool {
        let log = game.log();
        let has_moved_on = tried_on.map_or(log.turns() > self.at, |head| head != head_of(game));
        let turns =
            (0..log.entries().len()).filter_map(|index| log.entry(index)).filter(Entry::counts_as_turn);
        let played: Vec<String> = turns.skip(self.at).map(|turn| turn.to_string()).collect();
        let is_followed = (1..self.turns.len()).contains(&played.len()) && self.turns.starts_with(&played);
        has_moved_on && !is_followed
    }
}

impl fmt::Display for TriedLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = printable(self.words.join(", ").replace('+', " ").chars());
        match self.at {
            0 => write!(f, "You last tried, from the start: {line}"),
            at => write!(f, "You last tried, after turn {at}: {line}"),
        }
    }
}

impl Notebook {
    /// What it holds, as a paragraph each.
    pub(crate) fn paragraphs(&self) -> impl Iterator<Item = String> {
        let note = self.note.as_ref().map(|note| format!("Your private note: {note}")).unwrap_or_default();
        let lines: Vec<String> = note.lines().map(str::to_owned).collect();
        lines.into_iter().chain(self.tried.iter().map(ToString::to_string))
    }
}

impl<S: Storage, E: Environment> Player<S, E> {
    /// The notebook of a game.
    pub async fn notebook(&self, game: &OpenGame) -> Result<Notebook, PlayerError> {
        let extras = self.extras(&game.game().log().id()).await?;
        let tried = extras.tried.filter(|line| !line.is_left_behind(game.game(), extras.tried_on.as_deref()));
        let view = game.game().view(None);
        let tried = tried.map(|line| TriedLine {
            words: line.turns.iter().map(|turn| view.position().in_words(turn)).collect(),
            ..line
        });
        let safe =
            |note: String| note.lines().map(|line| printable(line.chars())).collect::<Vec<_>>().join("\n");
        Ok(Notebook { note: extras.note.map(safe), tried })
    }

    /// Replaces a game's note. Blank text removes it.
    pub async fn set_note(&self, game: &OpenGame, text: &str) -> Result<(), PlayerError> {
        let note = text.trim().replace("\r\n", "\n").replace('\t', " ");
        if note.chars().count() > LONGEST_NOTE {
            return Err(PlayerError::NoteTooLong);
        }
        let note = (!note.is_empty()).then_some(note);
        self.change_extras(&game.game().log().id(), |extras| extras.note.clone_from(&note)).await
    }

    /// Replaces the line that was last tried. A game that this machine has nothing to do with leaves no trace.
    pub(crate) async fn keep_tried_line(&self, game: &OpenGame, line: &TriedLine) -> Result<(), PlayerError> {
        let could_be_mine = game.me().is_some() && game.side().is_some();
        if !(could_be_mine || game.is_newest_stored()) {
            return Ok(());
        }
        let keep = |extras: &mut GameExtras| {
            extras.tried = Some(line.clone());
            extras.tried_on = Some(head_of(game.game()));
        };
        self.change_extras(&game.game().log().id(), keep).await
    }
}
