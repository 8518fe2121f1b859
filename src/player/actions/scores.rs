//! Who has won how often.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::listing::{GameSummary, Listing};
use crate::game::{Outcome, Side};
use crate::log::{Mode, PublicKey};
use crate::player::base::error::PlayerError;
use crate::player::base::player::{Environment, Player};
use crate::player::base::storage::Storage;

/// The finished games of one player, or one side.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Tally {
    /// Each is a point.
    pub won: u32,
    /// Each is a point for the opponent.
    pub lost: u32,
    /// These score for no one.
    pub drawn: u32,
}

impl Tally {
    /// All three together.
    pub fn played(&self) -> u32 {
        self.won + self.lost + self.drawn
    }

    fn count(&mut self, outcome: Outcome, side: Side) {
        match outcome {
            Outcome::Won(winner) if winner == side => self.won += 1,
            Outcome::Won(_) => self.lost += 1,
            Outcome::Draw | Outcome::Finished => self.drawn += 1,
        }
    }
}

/// This player's results against one opponent.
#[derive(Debug, Default, Clone)]
#[non_exhaustive]
pub struct Rivalry {
    /// Over all games.
    pub total: Tally,
    /// By the game's name.
    pub by_game: BTreeMap<&'static str, Tally>,
}

/// One player's line in the standings.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct StandingsRow {
    /// Of a friend with several keys, the one that stands for all.
    pub key: PublicKey,
    /// Ready to show. It is "you" for this player.
    pub name: String,
    /// Whether the key is this player's.
    pub is_mine: bool,
    /// Their finished games.
    pub tally: Tally,
}

impl<S: Storage, E: Environment> Player<S, E> {
    /// [The standings](Listing::standings_rows) over all games. To put one away only tidies the list, so it still counts.
    pub async fn standings(&self) -> Result<Vec<StandingsRow>, PlayerError> {
        Ok(self.list_all().await?.standings_rows())
    }
}

impl Listing {
    /// The finished games that two keys have signed. One that was resigned with a seat still open scores for no one.
    fn contests(&self) -> impl Iterator<Item = (&GameSummary, [PublicKey; 2], Outcome)> {
        let between_two = self.games.iter().filter(|game| game.mode == Mode::TwoPlayer);
        between_two.flat_map(|game| {
            let host = game.players[game.creator_side.index()];
            let own_result = game.players[game.creator_side.other().index()].zip(game.outcome);
            own_result.into_iter().chain(game.other_results.clone()).filter_map(move |(guest, outcome)| {
                let mut players = [guest; 2];
                players[game.creator_side.index()] = host?;
                Some((game, players, outcome))
            })
        })
    }

    /// This player's results, by opponent.
    #[doc(hidden)]
    pub fn rivalries(&self) -> BTreeMap<PublicKey, Rivalry> {
        let mut rivalries = BTreeMap::<PublicKey, Rivalry>::new();
        for (game, players, outcome) in self.contests() {
            let Some(side) = game.side.filter(|side| self.own_keys.contains(&players[side.index()])) else {
                continue;
            };
            let rivalry =
                rivalries.entry(self.contacts.person_of(players[side.other().index()])).or_default();
            rivalry.total.count(outcome, side);
            rivalry.by_game.entry(game.rules.name()).or_default().count(outcome, side);
        }
        rivalries
    }

    /// The first side's results in this player's hotseat games, by the game's name.
    pub(crate) fn hotseat_scores(&self) -> BTreeMap<&'static str, Tally> {
        let mut scores = BTreeMap::<&'static str, Tally>::new();
        for game in self.games.iter().filter(|game| game.mode == Mode::Hotseat && game.side.is_some()) {
            if let Some(outcome) = game.outcome {
                scores.entry(game.rules.name()).or_default().count(outcome, Side::First);
            }
        }
        scores
    }

    /// Everyone who has finished a stored two-player game: most wins first, then most draws, then fewest losses.
    pub fn standings_rows(&self) -> Vec<StandingsRow> {
        let mut tallies = BTreeMap::<PublicKey, Tally>::new();
        for (_, players, outcome) in self.contests() {
            for side in Side::BOTH {
                tallies
                    .entry(self.contacts.person_of(players[side.index()]))
                    .or_default()
                    .count(outcome, side);
            }
        }
        let mut standings: Vec<_> = tallies.into_iter().collect();
        standings.sort_by_key(|(_, tally)| (Reverse(tally.won), Reverse(tally.drawn), tally.lost));
        let row = |(key, tally)| {
            let is_mine = self.own_keys.contains(&key);
            let name = if is_mine { "you".to_owned() } else { self.contacts.describe(key) };
            StandingsRow { key, name, is_mine, tally }
        };
        standings.into_iter().map(row).collect()
    }
}
