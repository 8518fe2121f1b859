//! What leagues mean for a stored game: a pairing has one game, and a ruling closes it.
//!
//! The layer that reads leagues notes their pairings here, so that this one need not know their texts.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Closure;
use super::summary::Summary;
use crate::game::{Outcome, Side};
use crate::log::{DiceKind, Mode, PublicKey};
use crate::player::base::error::PlayerError;
use crate::player::base::files::to_json;
use crate::player::base::player::{Environment, Player};
use crate::player::base::storage::Storage;

const PAIRINGS: &str = "pairings";

/// The pairings of every stored league, by their seeds in hex.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Pairings(pub BTreeMap<String, PairingTerms>);

#[derive(Debug, Serialize, Deserialize)]
pub struct PairingTerms {
    pub game_field: String,
    /// Every key that may play it, by side.
    pub keys: [Vec<String>; 2],
    /// A sentence on the ruling that decides it.
    pub ruling: Option<String>,
}

/// How far the players of a pairing have committed themselves to one game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Commitment {
    Invited,
    /// The second mover can do this alone, with any invitation that they have ever been sent.
    Answered,
    /// The first mover has gone on after the answer.
    Confirmed,
}

impl Commitment {
    /// Of a game that both have signed. With a `join`, the answer comes before the first turn.
    pub fn of_answered(turns: usize, has_join: bool, outcome: Option<Outcome>) -> Self {
        let has_gone_on = turns >= if has_join { 1 } else { 3 };
        let has_given_up = outcome == Some(Outcome::Won(Side::Second));
        if has_gone_on || has_given_up { Self::Confirmed } else { Self::Answered }
    }

    /// Whether a game still counts beside another of its pairing. An answer to a spare invitation can only lose.
    pub fn counts_beside(self, other: Self, outcome: Option<Outcome>) -> bool {
        self >= other || (self == Self::Answered && outcome == Some(Outcome::Won(Side::First)))
    }

    fn of(game: &Summary) -> Self {
        match game.seating().and_then(|seating| seating.guest) {
            None => Self::Invited,
            Some(_) => Self::of_answered(game.turns, game.entries > game.turns, game.outcome()),
        }
    }
}

impl PairingTerms {
    fn admits(&self, game: &Summary) -> bool {
        let Some(seating) = game.seating() else { return false };
        let plays = |side: Side, key: PublicKey| self.keys[side.index()].contains(&key.to_string());
        (seating.mode, seating.creator_side) == (Mode::TwoPlayer, Side::First)
            && game.game_field == self.game_field
            && game.dice() != Some(DiceKind::Open)
            && plays(Side::First, seating.creator)
            && seating.invited.is_some_and(|key| plays(Side::Second, key))
    }
}

/// Whether `other` is the pairing's game in place of this unfinished one.
fn gives_way(game: &Summary, other: &Summary) -> bool {
    let (own, others) = (Commitment::of(game), Commitment::of(other));
    let has_result = other.outcome().is_some() && others.counts_beside(own, other.outcome());
    others != Commitment::Invited && (others > own || has_result)
}

impl Pairings {
    pub fn terms_of(&self, game: &Summary) -> Option<&PairingTerms> {
        self.0.get(&hex::encode(game.seed)).filter(|terms| terms.admits(game))
    }

    /// Why nothing more may be signed in a game that has not ended. `games` include those that are put away.
    pub fn closure_of<'a>(
        &self,
        game: &Summary,
        games: impl Iterator<Item = &'a Summary>,
    ) -> Option<Closure> {
        let terms = self.terms_of(game).filter(|_| game.outcome().is_none())?;
        let mut rivals = games.filter(|it| it.seed == game.seed && it.id != game.id && terms.admits(it));
        match &terms.ruling {
            Some(words) => Some(Closure::Ruled(words.clone())),
            None => rivals.any(|other| gives_way(game, other)).then_some(Closure::SecondGame),
        }
    }
}

impl<S: Storage, E: Environment> Player<S, E> {
    /// The item only repeats what the leagues say, so one that cannot be read is as good as none until it is noted again.
    pub(crate) async fn pairings(&self) -> Pairings {
        let bytes = self.storage.read(PAIRINGS).await.unwrap_or_default();
        bytes.and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default()
    }

    /// Stores what `current` gives. It is called again if another run writes meanwhile.
    pub(crate) async fn note_pairings(
        &self,
        current: impl AsyncFn() -> Result<Pairings, PlayerError>,
    ) -> Result<(), PlayerError> {
        loop {
            let stored = self.storage.read(PAIRINGS).await?;
            let pairings = current().await?;
            let bytes = (!pairings.0.is_empty()).then(|| to_json(&pairings));
            if bytes == stored || self.storage.replace(PAIRINGS, stored.as_deref(), bytes.as_deref()).await? {
                return Ok(());
            }
        }
    }
}
