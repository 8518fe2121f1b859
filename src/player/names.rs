//! The name that a player chooses, and those that others have sent. A sent name is a hint, as a mail's From is.

use serde::{Deserialize, Serialize};

use super::extras::Settings;
use super::visit::Visit;
use super::{Environment, OpenGame, Player, PlayerError, Storage};
use crate::log::{PublicKey, SecretKey, flaw_in_sent_name};
use crate::notation::excerpt;
use crate::referee::Match;

/// A name goes with this many of a player's entries. The first may be a bare `join`, or be read on another device.
const ENTRIES_WITH_A_NAME: usize = 2;

/// What a key has called itself.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct HeardName {
    pub name: String,
    /// Rises with each name that is heard. Of two keys with one name, the earlier keeps it.
    pub serial: usize,
}

impl Settings {
    fn hear(&mut self, key: PublicKey, name: &str, may_replace: bool) {
        if self.heard.get(&key.to_string()).is_some_and(|known| known.name == name || !may_replace) {
            return;
        }
        let serial = self.heard.values().map(|known| known.serial.saturating_add(1)).max().unwrap_or(0);
        self.heard.insert(key.to_string(), HeardName { name: name.to_owned(), serial });
    }
}

fn is_a_first_message(game: &Match, me: PublicKey) -> bool {
    let entries = 0..game.log().entries().len();
    let mine = entries.filter(|&index| game.log().author_of(index) == Some(me));
    game.last_signer() == Some(me) && mine.count() <= ENTRIES_WITH_A_NAME
}

impl OpenGame {
    /// Whether this player's name, if they have chosen one, goes with the game as it stands.
    pub fn is_first_message(&self) -> bool {
        self.me().is_some_and(|me| is_a_first_message(self.game(), me))
    }
}

impl<S: Storage, E: Environment> Player<S, E> {
    /// The name that this player has chosen.
    pub async fn own_name(&self) -> Result<Option<String>, PlayerError> {
        Ok(self.settings().await?.name.filter(|name| flaw_in_sent_name(name).is_none()))
    }

    /// Chooses the name that goes with this player's first messages of each game. An empty one stands for none.
    pub async fn set_own_name(&self, name: &str) -> Result<(), PlayerError> {
        let name = Some(name.trim()).filter(|name| !name.is_empty());
        if let Some((name, reason)) = name.and_then(|name| Some((name, flaw_in_sent_name(name)?))) {
            return Err(PlayerError::BadName { name: excerpt(name), reason });
        }
        self.change_settings(|settings| settings.name = name.map(str::to_owned)).await
    }

    /// Notes what these keys are said to be called, unless a name has been heard for them before.
    pub(crate) async fn hear_names<'a>(&self, names: impl IntoIterator<Item = (PublicKey, &'a str)>) {
        self.note_names(names.into_iter().collect(), None).await;
    }

    /// Names are a courtesy, so a failure to store them stops nothing.
    async fn note_names(&self, mut names: Vec<(PublicKey, &str)>, may_rename: Option<PublicKey>) {
        names.retain(|(_, name)| flaw_in_sent_name(name).is_none());
        if names.is_empty() {
            return;
        }
        let own_keys = self.public_keys().await.unwrap_or_default();
        names.retain(|(key, _)| !own_keys.contains(key));
        let hear_all = |settings: &mut Settings| {
            names.iter().for_each(|&(key, name)| settings.hear(key, name, may_rename == Some(key)));
        };
        let _ = self.change_settings(hear_all).await;
    }

    /// Notes the names that `arrived` with a visit, and puts this player's own on the game that it gives back.
    ///
    /// Anyone can pass an old message on with another name. So a name changes only with a turn against this player that
    /// goes beyond the `known_entries`.
    pub(super) async fn exchange_names(
        &self,
        arrived: &Match,
        known_entries: Option<usize>,
        visit: &mut Visit,
    ) {
        let has_seat = visit.seat().is_some();
        let is_news = known_entries.is_none_or(|known| known < arrived.log().entries().len());
        let may_rename = if has_seat && is_news { arrived.last_signer() } else { None };
        self.note_names(arrived.names().collect(), may_rename).await;

        visit.record.game.set_name(None);
        let game = &mut visit.arrival.game;
        let is_due = visit.key.as_ref().map(SecretKey::public).is_some_and(|me| is_a_first_message(game, me));
        if is_due {
            game.set_name(self.own_name().await.unwrap_or_default().as_deref());
        } else if has_seat {
            game.set_name(None);
        }
    }
}
