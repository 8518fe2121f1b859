//! Every stored game, and this player's place in it.

use super::record::record_name;
use super::summary::{Summaries, Summary, digest};
use super::{Environment, Player, PlayerError, Storage};
use crate::game::{Outcome, Rules, Side};
use crate::log::{Mode, PublicKey};

/// Whom a game waits for, in the order of the list.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Stage {
    /// This player, for a turn or for a decision on a take-back.
    YourTurn,
    /// Their opponent.
    TheirTurn,
    /// One of two other people.
    Watching,
    /// No one.
    Over,
}

/// One stored game.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct GameSummary {
    /// Its id, for [`Player::stored`].
    pub id: String,
    /// Which game it is.
    pub rules: &'static Rules,
    /// Who plays.
    pub mode: Mode,
    /// How many turns have been played.
    pub turns: usize,
    /// Whom it waits for.
    pub stage: Stage,
    /// The side that this player has, or could still take.
    pub side: Option<Side>,
    /// The side that makes the next entry.
    pub to_move: Option<Side>,
    /// How it ended.
    pub outcome: Option<Outcome>,
    /// The key that has signed for each side.
    pub players: [Option<PublicKey>; 2],
    /// The other player's key, once it has signed.
    pub opponent: Option<PublicKey>,
    /// The key that the other seat was kept for.
    pub invited: Option<PublicKey>,
    /// Whether a draw is on offer to the side to move.
    pub draw_offered: bool,
    /// The side that has asked for a take-back which is not decided.
    pub takeback_asked_by: Option<Side>,
    /// How long ago the newest entry came, in seconds.
    pub waited: u64,
}

/// A stored game that cannot be used.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct UnreadableGame {
    /// Its id.
    pub id: String,
    /// Why.
    pub error: PlayerError,
}

/// All stored games.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Listing {
    /// By stage. Those that have waited longest come first, and of finished games the latest.
    pub games: Vec<GameSummary>,
    /// Those that are damaged. Tell the player.
    pub unreadable: Vec<UnreadableGame>,
    /// Set if this player's key has been lost, so that their own games look like other people's.
    pub key_missing: Option<PlayerError>,
    /// Which keys are one person.
    pub(super) contacts: super::Contacts,
}

impl<S: Storage, E: Environment> Player<S, E> {
    /// Lists the stored games. One that is damaged hides no other.
    pub async fn list(&self) -> Result<Listing, PlayerError> {
        let keys = self.keys().await?;
        let public_keys = keys.public();
        let mut saved = self.saved_summaries().await;
        let mut current = Summaries::default();
        let mut newly_verified = 0;
        let contacts = self.contacts().await.unwrap_or_default();
        let mut listing = Listing { games: Vec::new(), unreadable: Vec::new(), key_missing: None, contacts };
        for id in self.game_ids().await? {
            let bytes = match self.storage.read(&record_name(&id)).await {
                Ok(Some(bytes)) => bytes,
                Ok(None) => continue,
                Err(error) => {
                    listing.unreadable.push(UnreadableGame { id, error: error.into() });
                    continue;
                }
            };
            let digest = digest(&bytes);
            let known = saved
                .0
                .remove(&digest)
                .filter(|summary| summary.id == id && self.rules_of(summary).is_some());
            newly_verified += usize::from(known.is_none());
            match known.map_or_else(|| self.parse_record(&id, &bytes).map(|record| Summary::of(&record)), Ok)
            {
                Ok(summary) => {
                    listing.games.extend(self.place_in(&summary, &public_keys));
                    current.0.insert(digest, summary);
                }
                Err(error) => listing.unreadable.push(UnreadableGame { id, error }),
            }
        }
        self.save_summaries(&current, newly_verified).await;
        if keys.current.is_none() && current.0.values().any(|summary| summary.has_signed) {
            listing.key_missing = Some(self.key_missing());
        }
        listing.games.sort_by_key(|game| {
            (game.stage, if game.stage == Stage::Over { game.waited } else { !game.waited })
        });
        Ok(listing)
    }

    fn rules_of(&self, summary: &Summary) -> Option<&'static Rules> {
        self.games.iter().copied().find(|rules| rules.name() == summary.game)
    }

    fn place_in(&self, summary: &Summary, keys: &[PublicKey]) -> Option<GameSummary> {
        let seating = summary.seating()?;
        let to_move = summary.to_move();
        let me = seating.choose_seated_key(keys, to_move);
        let side = seating.side_for(me);
        let takeback_asked_by = summary.asker.map(|seat| seat.side(seating.creator_side));
        let is_my_decision = side.is_some() && takeback_asked_by == side.map(Side::other);
        let stage = match side {
            _ if summary.outcome().is_some() => Stage::Over,
            None => Stage::Watching,
            Some(_) if is_my_decision || to_move.is_some_and(|mover| seating.plays(me, mover)) => {
                Stage::YourTurn
            }
            Some(_) => Stage::TheirTurn,
        };
        Some(GameSummary {
            id: summary.id.clone(),
            rules: self.rules_of(summary)?,
            mode: seating.mode,
            turns: summary.turns,
            stage,
            side,
            to_move,
            outcome: summary.outcome(),
            players: Side::BOTH.map(|side| seating.key_playing(side)),
            opponent: seating.opponent_of(me),
            invited: seating.invited,
            draw_offered: summary.draw_offered,
            takeback_asked_by,
            waited: self.now().saturating_sub(summary.updated),
        })
    }
}
