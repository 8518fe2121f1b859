//! The name that a player chooses, and those that others have sent. A sent name is a hint, as a mail's From is.

use crate::log::{PublicKey, flaw_in_sent_name};
use crate::notation::excerpt;
use crate::player::base::error::PlayerError;
use crate::player::base::extras::{HeardName, Settings};
use crate::player::base::player::{Environment, Player};
use crate::player::base::storage::Storage;
use crate::referee::Match;

/// A name goes with this many of a player's entries. The first may be a bare `join`, or be read on another device.
const ENTRIES_WITH_A_NAME: usize = 2;

pub fn is_a_first_message(game: &Match, me: PublicKey) -> bool {
    let entries = 0..game.log().entries().len();
    let mine = entries.filter(|&index| game.log().author_of(index) == Some(me));
    game.last_signer() == Some(me) && mine.count() <= ENTRIES_WITH_A_NAME
}

impl Settings {
    pub fn own_name(&self) -> Option<&str> {
        self.name.as_deref().filter(|name| flaw_in_sent_name(name).is_none())
    }

    pub fn name_sent_by(&self, key: PublicKey) -> Option<String> {
        let name = &self.heard.get(&key.to_string())?.name;
        flaw_in_sent_name(name).is_none().then(|| name.clone())
    }

    fn hear(&mut self, key: PublicKey, name: &str, may_replace: bool) {
        if self.heard.get(&key.to_string()).is_some_and(|known| known.name == name || !may_replace) {
            return;
        }
        let serial = self.heard.values().map(|known| known.serial.saturating_add(1)).max().unwrap_or(0);
        self.heard.insert(key.to_string(), HeardName { name: name.to_owned(), serial });
    }
}

impl<S: Storage, E: Environment> Player<S, E> {
    /// The name that this player has chosen.
    pub async fn own_name(&self) -> Result<Option<String>, PlayerError> {
        Ok(self.settings().await?.own_name().map(str::to_owned))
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
    #[doc(hidden)]
    pub async fn hear_names<'a>(&self, names: impl IntoIterator<Item = (PublicKey, &'a str)>) {
        self.note_names(names.into_iter().collect(), None).await;
    }

    /// Names are a courtesy, so a failure to store them stops nothing.
    pub(crate) async fn note_names(&self, mut names: Vec<(PublicKey, &str)>, may_rename: Option<PublicKey>) {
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
}
