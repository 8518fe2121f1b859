//! Another game on the same terms: a rematch, or a game for someone who answered an invitation too late.

use super::listing::GameSummary;
use super::open_game::OpenGame;
use super::thinking::Thinking;
use crate::log::{PublicKey, Seat};
use crate::player::base::error::PlayerError;
use crate::player::base::player::{Environment, Player};
use crate::player::base::storage::Storage;
use crate::player::status::Group;
use crate::player::status::origin::{Origin, rematch_terms, same_terms};
use crate::referee::Match;
use crate::transport::Delivery;

impl<S: Storage, E: Environment> Player<S, E> {
    /// Starts the same game again, with the same options and opponent, and the sides swapped.
    ///
    /// If either player has started that already and it has not ended, the result is that game, as a
    /// [repeat](OpenGame::is_repeat). Given a second answer to this player's invitation, it
    /// [invites its sender again](Self::invite_again).
    pub async fn rematch(&self, delivery: &Delivery, thinking: Thinking) -> Result<OpenGame, PlayerError> {
        let earlier = self.open_current(delivery).await?;
        let game = earlier.game();
        let (Some(key), Some(seat)) = (&earlier.transaction.key, earlier.transaction.seat()) else {
            return Err(game.seating().no_seat().into());
        };
        if let Some(guest) = delivery.game.seating().guest
            && seat == Seat::Creator
            && earlier.opponent() != Some(guest)
        {
            return self.invite_again(&earlier.delivery(), guest).await;
        }
        if let Some(under_way) = self.under_way(Origin::Rematch, game, earlier.opponent()).await? {
            return Ok(under_way);
        }
        let invitation = rematch_terms(game, seat, self.fresh_seed()?)?;
        self.start_with(key, &invitation, Thinking { level: thinking.level.or(earlier.level()), ..thinking })
            .await
    }

    /// Starts a game on the same terms for someone who answered this player's invitation after the seat was taken.
    /// When they open it, their pbm closes the game that they were waiting in.
    pub async fn invite_again(&self, delivery: &Delivery, guest: PublicKey) -> Result<OpenGame, PlayerError> {
        let earlier = self.open(delivery).await?;
        let game = earlier.game();
        let (Some(key), Some(Seat::Creator)) = (&earlier.transaction.key, earlier.transaction.seat()) else {
            return Err(game.seating().no_seat().into());
        };
        if let Some(under_way) = self.under_way(Origin::SecondAnswer, game, Some(guest)).await? {
            return Ok(under_way);
        }
        let seed = Origin::SecondAnswer.seed_after(game.log(), self.fresh_seed()?);
        let invitation = same_terms(game, game.log().header.creator_side, Some(guest), seed);
        self.start_with(key, &invitation, Thinking::default()).await
    }

    /// The game with this opponent that stems from `earlier`, unless it has ended.
    async fn under_way(
        &self,
        origin: Origin,
        earlier: &Match,
        opponent: Option<PublicKey>,
    ) -> Result<Option<OpenGame>, PlayerError> {
        let (id, header) = (earlier.log().id(), &earlier.log().header);
        let is_it = |game: &GameSummary| {
            origin.links(&id, &game.seed)
                && game.game_field == header.game_field()
                && (game.mode, game.dice) == (header.mode, header.dice)
                && game.opponent.or(game.invited) == opponent
                && game.status.ending.is_none()
                && game.status.group() < Group::Watching
        };
        let Some(found) = self.list().await?.games.into_iter().find(is_it) else { return Ok(None) };
        let mut game = self.open(&self.stored(&found.id).await?).await?;
        game.transaction.is_repeat = true;
        Ok(Some(game))
    }
}
