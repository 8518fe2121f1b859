//! The one small secret that moves a player's seats to another place. The newest message then brings each game back.

use crate::log::{PublicKey, flaw_in_sent_name};
use crate::player::base::error::PlayerError;
use crate::player::base::keys::{key_text, parse_keys};
use crate::player::base::player::{Environment, Player};
use crate::player::base::storage::Storage;
use crate::transport::{link_to_text, signs_of_a_secret};

/// The player's name stands between these, in hex, so that it outlasts all that a key does, and a cut one is noticed.
const NAME_START: &str = "pbm-name-";
const NAME_END: &str = "-end";

fn name_beside_key(text: &[u8]) -> Option<String> {
    let compact: String = signs_of_a_secret(text).map(char::from).collect();
    let (digits, _) = compact.split_once(NAME_START)?.1.split_once(NAME_END)?;
    String::from_utf8(hex::decode(digits).ok()?).ok().filter(|name| flaw_in_sent_name(name).is_none())
}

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
    /// The key for new games, then each earlier one that still plays a game here, then the player's name. Whoever has it
    /// can sign as this player, so call [`Self::note_key_copied`] when it is handed over.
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
        let name = self.own_name().await.unwrap_or_default();
        texts.extend(name.map(|name| format!("{NAME_START}{}{NAME_END}", hex::encode(name))));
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
            SeatPlace::Beside => {
                self.start_doubting().await?;
                self.keep_beside(&parse_keys(text)).await?;
                self.take_name_beside_key(text).await?;
            }
        }
        Ok(offer.place)
    }

    /// A name that has been chosen here stays, and so do settings that cannot be read.
    pub(crate) async fn take_name_beside_key(&self, text: &[u8]) -> Result<(), PlayerError> {
        match (name_beside_key(text), self.own_name().await) {
            (Some(name), Ok(None)) => self.set_own_name(&name).await,
            _ => Ok(()),
        }
    }
}
