//! What is kept beside the records and the contacts, and goes into no message. A field must have a default, and is
//! left out of the file while it has that value.

use std::collections::{BTreeMap, BTreeSet};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::error::{Damage, DamagedItem, PlayerError};
use super::files::{EXTRAS, MACHINE, SETTINGS, from_json, to_json};
use super::player::{Environment, Player};
use super::storage::Storage;

const FORMAT: u32 = 1;

/// What goes with one game. It stays when the game is put away, and no message holds any of it.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct GameExtras {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<Message>,
    /// The head of a request that was turned down, where pbm 1.2.0 kept that. Reading the record takes it over.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refused: Option<String>,
    /// Its mailing list, where pbm 1.2.0 kept that too. Reading the record moves it to the thread.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub list: Option<String>,
    /// The player's private note.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// The line that they last tried out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tried: Option<TriedLine>,
    /// The head of the game's log when they tried it. pbm 1.2.0 did not keep that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tried_on: Option<String>,
    /// The digests of the stray copies of its record that have been taken in.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub strays: BTreeSet<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub orders: Option<KeptOrders>,
    /// The address that its mails go to, once the player has named one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<String>,
}

/// The last message that this machine has made in a game.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Message {
    pub kind: Unsent,
    /// The head of the log in it.
    pub head: String,
    #[serde(rename = "sent")]
    pub is_sent: bool,
    /// Whether an attempt to send it has begun. One that failed may have reached the opponent all the same.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub may_have_left: bool,
}

/// What an opponent has yet to be sent.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Unsent {
    /// A new game.
    Invitation,
    /// The player's last entry.
    Turn,
    /// Conditional moves, added to a turn that has been sent.
    Lines,
    /// A resignation.
    Resignation,
    /// A request for a take-back.
    Request,
    /// The game as it was, which refuses the opponent's take-back.
    Refusal,
    /// An answer that a conditional move has played.
    PromisedAnswer,
}

/// Turns of both sides that were only tried out. It displays as a sentence.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TriedLine {
    /// How many turns of the game come before it.
    pub at: usize,
    /// Each as a log spells it.
    pub turns: Vec<String>,
    /// Each as a person reads it. A notebook fills this in.
    #[serde(skip)]
    pub(crate) words: Vec<String>,
}

/// Orders that were given on a board and not confirmed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct KeptOrders {
    /// Of the log that they follow.
    pub head: String,
    pub turn: String,
}

/// What goes with the player as a whole.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// Addresses by key, where pbm 1.2.0 kept them too. They move to `contacts.json` when that is next written.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub emails: BTreeMap<String, String>,
    /// The address of the web page, which every mail links to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<String>,
    /// The address that this player's mails come from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub email: Option<String>,
    /// What this player calls themselves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// What others have called themselves, by key.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub heard: BTreeMap<String, HeardName>,
    /// A mark for each key of a friend who has several. It is the same for all of them.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub friends: BTreeMap<String, String>,
    /// Whether a move against the bot waits to be confirmed.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub confirms_against_bot: bool,
    /// Of the timed game's clock, once the player has changed it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speed: Option<i32>,
}

/// What holds on this machine alone. It names a program to run, so nothing from outside may ever set it.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct MachineSettings {
    /// The command that sends a mail, as it was typed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sendmail: Option<String>,
    /// The ids of the games that have been played here since a key was last copied to or from this machine. `None`
    /// until one is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub played_since_key_was_copied: Option<BTreeSet<String>>,
}

/// What a key has called itself.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct HeardName {
    pub name: String,
    /// Rises with each name that is heard. Of two keys with one name, the earlier keeps it.
    pub serial: usize,
}

#[derive(Serialize, Deserialize)]
struct ExtrasFile<T> {
    format: u32,
    #[serde(flatten)]
    known: T,
}

impl<T: DeserializeOwned + Default> ExtrasFile<T> {
    fn parse(bytes: Option<&[u8]>) -> Result<Self, Damage> {
        match bytes {
            Some(bytes) => from_json(bytes, FORMAT),
            None => Ok(Self { format: FORMAT, known: T::default() }),
        }
    }
}

pub fn damage_in_extras<T: DeserializeOwned + Default>(bytes: &[u8]) -> Option<Damage> {
    ExtrasFile::<T>::parse(Some(bytes)).err()
}

pub fn extras_name(id: &str) -> String {
    format!("{EXTRAS}/{id}.json")
}

/// Adds each key that `kept` lacks, at any depth.
fn fill_from(kept: &mut Map<String, Value>, saved: &Map<String, Value>) {
    for (key, saved) in saved {
        match (kept.get_mut(key), saved) {
            (None, _) => drop(kept.insert(key.clone(), saved.clone())),
            (Some(Value::Object(kept)), Value::Object(saved)) => fill_from(kept, saved),
            (Some(_), _) => {}
        }
    }
}

impl<S: Storage, E: Environment> Player<S, E> {
    /// What is kept beside the game with this whole id.
    pub(crate) async fn extras(&self, id: &str) -> Result<GameExtras, PlayerError> {
        Ok(self.load_extras(&extras_name(id)).await?.1.known)
    }

    /// Stores what `change` makes of them. It is called again if another run writes meanwhile.
    pub(crate) async fn change_extras(
        &self,
        id: &str,
        change: impl Fn(&mut GameExtras),
    ) -> Result<(), PlayerError> {
        self.change_extras_file(&extras_name(id), change).await
    }

    pub(crate) async fn settings(&self) -> Result<Settings, PlayerError> {
        Ok(self.load_extras(SETTINGS).await?.1.known)
    }

    /// Stores what `change` makes of them. It is called again if another run writes meanwhile.
    pub(crate) async fn change_settings(&self, change: impl Fn(&mut Settings)) -> Result<(), PlayerError> {
        self.change_extras_file(SETTINGS, change).await
    }

    pub(crate) async fn machine_settings(&self) -> Result<MachineSettings, PlayerError> {
        Ok(self.load_extras(MACHINE).await?.1.known)
    }

    pub(crate) async fn change_machine_settings(
        &self,
        change: impl Fn(&mut MachineSettings),
    ) -> Result<(), PlayerError> {
        self.change_extras_file(MACHINE, change).await
    }

    /// Adds what a backup's copy of one of these files has, and replaces nothing.
    pub(crate) async fn restore_extras(&self, name: &str, saved: &[u8]) -> Result<(), PlayerError> {
        let saved = ExtrasFile::<Map<String, Value>>::parse(Some(saved))
            .map_err(|damage| damage.within_backup(name))?;
        self.change_extras_file(name, |kept| fill_from(kept, &saved.known)).await
    }

    async fn load_extras<T: DeserializeOwned + Default>(
        &self,
        name: &str,
    ) -> Result<(Option<Vec<u8>>, ExtrasFile<T>), PlayerError> {
        let bytes = self.storage.read(name).await?;
        let file = ExtrasFile::parse(bytes.as_deref());
        Ok((bytes, file.map_err(|damage| self.damaged(name, DamagedItem::Extras, damage))?))
    }

    async fn change_extras_file<T: Serialize + DeserializeOwned + Default + Clone + PartialEq>(
        &self,
        name: &str,
        change: impl Fn(&mut T),
    ) -> Result<(), PlayerError> {
        loop {
            let (bytes, mut file) = self.load_extras::<T>(name).await?;
            let before = file.known.clone();
            change(&mut file.known);
            if file.known == before
                || self.storage.replace(name, bytes.as_deref(), Some(&to_json(&file))).await?
            {
                return Ok(());
            }
        }
    }
}
