use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{FORMAT, Lock, Store, StoreError, read_json};
use crate::log::PublicKey;
use crate::notation::printable;

/// Local names for keys.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Contacts {
    format: u32,
    /// By key.
    names: BTreeMap<String, String>,
}

impl Contacts {
    /// The name, made safe to print in case the file was edited by hand.
    pub fn name_of(&self, key: PublicKey) -> Option<String> {
        self.names.get(&key.to_string()).map(|name| printable(name.chars()))
    }

    pub fn key_of(&self, name: &str) -> Option<PublicKey> {
        self.names
            .iter()
            .find(|(_, known)| known.to_lowercase() == name.to_lowercase())
            .and_then(|(key, _)| key.parse().ok())
    }

    /// By name.
    pub fn all(&self) -> Vec<(String, PublicKey)> {
        let mut all: Vec<_> = self
            .names
            .keys()
            .flat_map(|key| key.parse())
            .filter_map(|key| Some((self.name_of(key)?, key)))
            .collect();
        all.sort();
        all
    }

    pub fn set(&mut self, key: PublicKey, name: &str) {
        self.names.insert(key.to_string(), name.to_owned());
    }

    pub fn remove(&mut self, key: PublicKey) {
        self.names.remove(&key.to_string());
    }
}

impl Store {
    pub fn contacts(&self) -> Result<Contacts, StoreError> {
        Ok(read_json(
            &self.home.join("contacts.json"),
            "Mend it, or move it away to start with no contacts.",
        )?
        .unwrap_or_default())
    }
}

impl Lock<'_> {
    pub fn save_contacts(&self, contacts: Contacts) -> Result<(), StoreError> {
        self.write_json(&self.store.home.join("contacts.json"), &Contacts { format: FORMAT, ..contacts })
    }
}
