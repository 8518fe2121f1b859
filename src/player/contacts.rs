//! Local names and addresses for keys.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::storage::{from_json, to_json};
use super::{Damage, DamagedItem, Environment, Player, PlayerError, Storage};
use crate::log::PublicKey;
use crate::notation::{excerpt, printable};
use crate::transport::is_plain_address;

pub(super) const CONTACTS: &str = "contacts.json";
const FORMAT: u32 = 1;
const LONGEST_NAME: usize = 40;

/// The names that a player has given to keys. They never leave the machine, except in a backup.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contacts {
    format: u32,
    /// By key.
    names: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    emails: BTreeMap<String, String>,
}

/// One named key.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Contact {
    /// Safe to print.
    pub name: String,
    /// Whom it stands for.
    pub key: PublicKey,
    /// Where their mail goes.
    pub email: Option<String>,
}

impl Default for Contacts {
    fn default() -> Self {
        Self { format: FORMAT, names: BTreeMap::new(), emails: BTreeMap::new() }
    }
}

impl Contacts {
    pub(super) fn from_bytes(bytes: &[u8]) -> Result<Self, Damage> {
        from_json(bytes, FORMAT)
    }

    /// The name, made safe to print in case it was edited by hand.
    pub fn name_of(&self, key: PublicKey) -> Option<String> {
        self.names.get(&key.to_string()).map(|name| printable(name.chars()))
    }

    /// The name, or else the start of the key.
    pub fn describe(&self, key: PublicKey) -> String {
        self.name_of(key).unwrap_or_else(|| format!("key {}", key.short()))
    }

    /// The address that the player has given for this key.
    pub fn email_of(&self, key: PublicKey) -> Option<&str> {
        self.emails.get(&key.to_string()).map(String::as_str).filter(|address| is_plain_address(address))
    }

    /// The key of a name, in any letter case.
    pub fn key_of(&self, name: &str) -> Option<PublicKey> {
        let (key, _) = self.names.iter().find(|(_, known)| known.to_lowercase() == name.to_lowercase())?;
        key.parse().ok()
    }

    /// Sorted by name.
    pub fn all(&self) -> Vec<Contact> {
        let contact = |key: &String| {
            let key = key.parse().ok()?;
            Some(Contact { name: self.name_of(key)?, key, email: self.email_of(key).map(str::to_owned) })
        };
        let mut all: Vec<Contact> = self.names.keys().filter_map(contact).collect();
        all.sort();
        all
    }

    /// Adds what `other` knows and this does not. Returns how many names that is.
    pub(super) fn fill_from(&mut self, other: &Self) -> usize {
        let known = self.names.len();
        for Contact { name, key, email } in other.all() {
            if self.key_of(&name).is_none() {
                self.names.entry(key.to_string()).or_insert(name);
            }
            if let Some(email) = email.filter(|_| self.name_of(key).is_some()) {
                self.emails.entry(key.to_string()).or_insert(email);
            }
        }
        self.names.len() - known
    }

    pub(crate) fn check_name(name: &str) -> Result<(), PlayerError> {
        let reason = match name.chars().count() {
            0 => "it is empty",
            length if length > LONGEST_NAME => "it is longer than 40 characters",
            _ if printable(name.chars()) != name => "it holds a control character",
            _ if ["bot", "you"].iter().any(|word| name.eq_ignore_ascii_case(word)) => {
                "pbm uses that word itself"
            }
            _ => return Ok(()),
        };
        Err(PlayerError::BadName { name: excerpt(name), reason })
    }
}

impl<S: Storage, E: Environment> Player<S, E> {
    /// The contacts.
    pub async fn contacts(&self) -> Result<Contacts, PlayerError> {
        self.parse_contacts(self.storage.read(CONTACTS).await?.as_deref()).await
    }

    async fn parse_contacts(&self, bytes: Option<&[u8]>) -> Result<Contacts, PlayerError> {
        let contacts = bytes.map(Contacts::from_bytes).transpose();
        let contacts = contacts.map_err(|damage| self.damaged(CONTACTS, DamagedItem::Contacts, damage))?;
        let mut contacts = contacts.unwrap_or_default();
        // pbm 1.1.0 changes an address in `contacts.json` alone, so the one there comes first.
        for (key, email) in self.settings().await?.emails {
            if contacts.names.contains_key(&key) {
                contacts.emails.entry(key).or_insert(email);
            }
        }
        Ok(contacts)
    }

    pub(super) async fn change_contacts<T>(
        &self,
        change: impl Fn(&mut Contacts) -> Result<T, PlayerError>,
    ) -> Result<T, PlayerError> {
        loop {
            let bytes = self.storage.read(CONTACTS).await?;
            let before = self.parse_contacts(bytes.as_deref()).await?;
            let mut contacts = before.clone();
            let result = change(&mut contacts)?;
            self.change_settings(|settings| {
                let is_removed =
                    |key: &String| before.names.contains_key(key) && !contacts.names.contains_key(key);
                settings.emails.retain(|key, _| !is_removed(key));
                settings.emails.extend(contacts.emails.clone());
            })
            .await?;
            if contacts == before
                || self.storage.replace(CONTACTS, bytes.as_deref(), Some(&to_json(&contacts))).await?
            {
                return Ok(result);
            }
        }
    }

    /// Names a key. With no `email`, an address that it has is kept.
    pub async fn set_contact(
        &self,
        name: &str,
        key: PublicKey,
        email: Option<&str>,
    ) -> Result<(), PlayerError> {
        let name = name.trim();
        Contacts::check_name(name)?;
        if let Some(address) = email.filter(|address| !is_plain_address(address)) {
            return Err(PlayerError::BadAddress(excerpt(address)));
        }
        self.change_contacts(|contacts| {
            if let Some(other) = contacts.key_of(name).filter(|other| *other != key) {
                return Err(PlayerError::NameTaken { name: name.to_owned(), key: other });
            }
            contacts.names.insert(key.to_string(), name.to_owned());
            contacts.emails.extend(email.map(|address| (key.to_string(), address.to_owned())));
            Ok(())
        })
        .await
    }

    /// Drops a name, and its address.
    pub async fn remove_contact(&self, name: &str) -> Result<(), PlayerError> {
        self.change_contacts(|contacts| {
            let key = contacts.key_of(name).ok_or_else(|| PlayerError::NoSuchContact(excerpt(name)))?;
            contacts.names.remove(&key.to_string());
            contacts.emails.remove(&key.to_string());
            Ok(())
        })
        .await
    }
}
