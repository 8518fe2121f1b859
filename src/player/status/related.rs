//! How a game stands to the player's others, where one stems from another.

use super::Closure;
use super::origin::{MARK_BYTES, Origin};
use super::summary::Summary;
use super::survey::Reach;
use crate::game::Side;
use crate::log::{PublicKey, Seat};
use crate::player::base::error::PlayerError;
use crate::player::base::player::{Environment, Player};
use crate::player::base::storage::Storage;
use crate::player::record::GameRecord;

impl Origin {
    fn of(game: &Summary, ids: &[String]) -> Option<Self> {
        let is_origin = |origin: &Self| ids.iter().any(|id| origin.links(id, &game.seed));
        game.is_open_to_invited().then(|| [Self::Rematch, Self::SecondAnswer].into_iter().find(is_origin))?
    }
}

#[derive(Debug, Clone, Default)]
pub struct RelatedGames {
    /// Of an invitation that is still open.
    pub origin: Option<Origin>,
    /// The id of the opposite invitation, if both players asked for this rematch and that one is to be played.
    pub gives_way_to: Option<String>,
    /// Each who answered this game's invitation, and whom the host has invited to a game of their own instead.
    pub invited_again: Vec<PublicKey>,
    /// Whether it is the game of a pairing in a stored league.
    pub is_in_league: bool,
    pub closure: Option<Closure>,
}

impl RelatedGames {
    /// `ids` are those of all games, stored or put away.
    pub fn among(game: &Summary, ids: &[String], games: &[Summary]) -> Self {
        let origin = Origin::of(game, ids);
        let mut related = Self { origin, ..Self::default() };
        if origin == Some(Origin::Rematch) {
            // Both stores must choose alike: the game that has begun, or else the one that needs fewer messages.
            let prevails =
                |other: &Summary| !other.is_open_to_invited() || other.creator_side() == Side::First;
            let twin = games.iter().find(|other| are_twins(game, other) && prevails(other));
            related.gives_way_to = twin.map(|twin| twin.id.clone());
        }
        if may_have_second_games(game) {
            let host = game.seating().map(|seating| seating.creator);
            let later = games.iter().filter(|later| Origin::SecondAnswer.links(&game.id, &later.seed));
            let by_host = later.filter_map(Summary::seating).filter(|seating| Some(seating.creator) == host);
            related.invited_again = by_host.filter_map(|seating| seating.invited).collect();
        }
        related
    }
}

fn may_have_second_games(game: &Summary) -> bool {
    game.facts.awaits_host || game.facts.other_guests().next().is_some()
}

/// Whether each player has invited the other to the same rematch. One that has ended leaves room for the next.
fn are_twins(one: &Summary, other: &Summary) -> bool {
    let parties = |game: &Summary| game.seating().map(|seating| [Some(seating.creator), seating.invited]);
    one.seed[..MARK_BYTES] == other.seed[..MARK_BYTES]
        && other.outcome().is_none()
        && (&one.game_field, one.dice()) == (&other.game_field, other.dice())
        && one.creator_side() != other.creator_side()
        && parties(one) == parties(other).map(|[creator, invited]| [invited, creator])
}

impl<S: Storage, E: Environment> Player<S, E> {
    /// Only what its league means for a game.
    pub(crate) async fn pairing_of(&self, record: &GameRecord) -> Result<RelatedGames, PlayerError> {
        let pairings = self.pairings().await;
        let game = (!pairings.0.is_empty()).then(|| Summary::of(record));
        let Some(game) = game.filter(|game| pairings.terms_of(game).is_some()) else {
            return Ok(RelatedGames::default());
        };
        let mut closure = None;
        if game.outcome().is_none() {
            let survey = self.survey(Reach::PutAwayToo).await?;
            closure = pairings.closure_of(&game, survey.stored.iter().chain(survey.put_away.values()));
        }
        Ok(RelatedGames { is_in_league: true, closure, ..RelatedGames::default() })
    }

    /// Other games are read only where they could matter, which is seldom past a game's first turns.
    pub(crate) async fn games_related_to(&self, record: &GameRecord) -> Result<RelatedGames, PlayerError> {
        let in_league = self.pairing_of(record).await?;
        if in_league.is_in_league {
            return Ok(in_league);
        }
        let game = Summary::of(record);
        let waits_as_host =
            record.my_seat == Some(Seat::Creator) && game.facts.other_guests().next().is_none();
        let looks_for_second_games =
            record.my_seat.is_some() && may_have_second_games(&game) && !waits_as_host;
        if !looks_for_second_games && !game.is_open_to_invited() {
            return Ok(RelatedGames::default());
        }
        let ids = self.all_game_ids().await?;
        let needs_games = looks_for_second_games || Origin::of(&game, &ids) == Some(Origin::Rematch);
        let games = if needs_games { self.stored_summaries().await? } else { Vec::new() };
        Ok(RelatedGames::among(&game, &ids, &games))
    }
}
