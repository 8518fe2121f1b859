//! The one small secret that moves a player's seats to another place. The newest message then brings each game back.

use crate::log::PublicKey;
use crate::player::base::error::PlayerError;
use crate::player::base::keys::{key_text, parse_keys};
use crate::player::base::player::{Environment, Player};
use crate::player::base::storage::Storage;
use crate::transport::link_to_text;

/// Where the seat that a secret holds stands on this machine, or would.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum SeatPlace {
    /// It is the one for new games.
    ForNewGames,
    /// It plays its own games, and new games use another.
    Beside,
}

/// What a secret would bring.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct SeatOffer {
    /// Whose seat it is.
    pub key: PublicKey,
    /// Whether this machine has all of it already.
    pub is_known: bool,
    /// Where [`Player::add_seat`] puts it.
    pub place: SeatPlace,
}

impl<S: Storage, E: Environment> Player<S, E> {
    /// The key for new games, then each earlier one that still plays a game here. Whoever has it can sign as this player.
    pub async fn seat_secret(&self) -> Result<String, PlayerError> {
        let (current, _) = self.own_secret_key().await?;
        let games = self.list().await?.games;
        let plays_on = |key: PublicKey| {
            let mut unfinished = games.iter().filter(|game| game.outcome.is_none());
            unfinished.any(|game| game.players.contains(&Some(key)) || game.invited == Some(key))
        };
        let mut texts = vec![key_text(&current)];
        for key in self.keys().await?.all() {
            if plays_on(key.public()) && !texts.contains(&key_text(key)) {
                texts.push(key_text(key));
            }
        }
        Ok(texts.iter().map(|text| text.trim_end()).collect::<Vec<_>>().join("+"))
    }

    /// [`Self::seat_secret`] as a link to the web page at `address`. It is in the fragment, which browsers do not send.
    pub async fn seat_link(&self, address: &str) -> Result<String, PlayerError> {
        Ok(link_to_text(address, &self.seat_secret().await?))
    }

    /// What the secret in this text would bring. Nothing is stored.
    pub async fn examine_seat(&self, text: &[u8]) -> Result<SeatOffer, PlayerError> {
        let offered = parse_keys(text);
        let key = offered.first().ok_or(PlayerError::NotAKey)?.public();
        let known = self.keys().await.map(|keys| keys.public()).unwrap_or_default();
        let place = match self.usable_key().await? {
            Some(current) if current != key => SeatPlace::Beside,
            _ => SeatPlace::ForNewGames,
        };
        Ok(SeatOffer { key, is_known: offered.iter().all(|key| known.contains(&key.public())), place })
    }

    /// Takes on the secret in this text. Unlike [`Self::import_key`], it never replaces the key for new games: a link
    /// can come from anyone, and its sender could then move for this player.
    pub async fn add_seat(&self, text: &[u8]) -> Result<SeatPlace, PlayerError> {
        let offer = self.examine_seat(text).await?;
        match offer.place {
            SeatPlace::ForNewGames => drop(self.import_key(text).await?),
            SeatPlace::Beside => drop(self.keep_beside(&parse_keys(text)).await?),
        }
        Ok(offer.place)
    }
}
