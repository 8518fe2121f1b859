//! What outlasts a session besides the game: how the player likes to play, and orders that are not confirmed yet.

use super::Session;
use super::builder::TurnBuilder;
use super::state::Remembered;
use crate::notation::Turn;
use crate::player::{Environment, KeptOrders, Player, Storage};

impl Session {
    fn head(&self) -> String {
        hex::encode(self.game.game().log().head())
    }

    fn memory_now(&self) -> Remembered {
        let own_turn = if self.other_activity.is_some() { &self.turn_set_aside } else { &self.builder };
        let turn = own_turn.as_ref().and_then(TurnBuilder::orders_worth_keeping);
        Remembered {
            confirms_against_bot: self.confirms_against_bot,
            speed: self.speed,
            orders: turn.map(|turn| KeptOrders { head: self.head(), turn: turn.to_string() }),
        }
    }

    /// Takes up the player's habits, and the orders that they left unconfirmed in this position. Against the bot a
    /// complete move then plays at once, unless they have asked to confirm each.
    ///
    /// All of it is a convenience, so what cannot be read is done without.
    pub(super) async fn recall<S: Storage, E: Environment>(&mut self, player: &Player<S, E>) {
        let settings = player.settings().await.unwrap_or_default();
        self.confirms_against_bot = settings.confirms_against_bot;
        self.speed = settings.speed;
        self.wind_clock();
        let extras = player.extras(&self.game.game().log().id()).await.unwrap_or_default();
        let kept = extras.orders.filter(|orders| orders.head == self.head());
        if let (Some(builder), Some(Ok(turn))) = (&mut self.builder, kept.map(|kept| Turn::typed(&kept.turn)))
        {
            builder.take_up(&turn);
        }
        self.remembered = self.memory_now();
    }

    /// Stores what [`Self::recall`] takes up, if it has changed.
    ///
    /// A failure costs no move, and the next turn that is signed will tell of a storage that fails.
    pub(super) async fn remember<S: Storage, E: Environment>(&mut self, player: &Player<S, E>) {
        let now = self.memory_now();
        let stored = &self.remembered;
        if stored.confirms_against_bot != now.confirms_against_bot {
            let _ = player.change_settings(|it| it.confirms_against_bot = now.confirms_against_bot).await;
        }
        if stored.speed != now.speed {
            let _ = player.change_settings(|it| it.speed = now.speed).await;
        }
        if stored.orders != now.orders {
            let id = self.game.game().log().id();
            let _ = player.change_extras(&id, |it| it.orders.clone_from(&now.orders)).await;
        }
        self.remembered = now;
    }
}
