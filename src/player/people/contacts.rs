//! Local names and addresses for keys.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::log::{PublicKey, flaw_in_name, flaw_in_sent_name, is_same_name};
use crate::notation::{excerpt, printable};
use crate::player::base::error::{Damage, DamagedItem, PlayerError};
use crate::player::base::extras::{HeardName, Settings};
use crate::player::base::files::{CONTACTS, from_json, to_json};
use crate::player::base::player::{Environment, Player};
use crate::player::base::storage::Storage;
use crate::transport::is_plain_address;

const FORMAT: u32 = 1;

/// The names that a player has given to keys, which never leave the machine except in a backup, and those that the keys
/// have sent.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contacts {
    format: u32,
    /// By key.
    names: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    emails: BTreeMap<String, String>,
    /// By key, whether or not that has a name here.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) sign_ups: BTreeMap<String, SignedUp>,
    /// From the settings.
    #[serde(skip)]
    pub(crate) known: KnownKeys,
}

/// What is known of keys beside the names that the player has given them.
#[derive(Debug, Default, Clone, PartialEq, Eq)]
pub struct KnownKeys {
    pub heard: BTreeMap<PublicKey, HeardName>,
    /// Keys with the same mark are one friend.
    pub marks: BTreeMap<PublicKey, String>,
}

fn by_key<T: Clone>(map: &BTreeMap<String, T>) -> BTreeMap<PublicKey, T> {
    map.iter().filter_map(|(key, value)| Some((PublicKey::unchecked(key)?, value.clone()))).collect()
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SignedUp {
    pub(super) name: String,
    /// The sender of its mail, which proves nothing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) address: Option<String>,
}

impl KnownKeys {
    pub fn of(settings: &Settings) -> Self {
        let mut heard = by_key(&settings.heard);
        // The file may have been edited by hand.
        heard.retain(|_, it| flaw_in_sent_name(&it.name).is_none());
        Self { heard, marks: by_key(&settings.friends) }
    }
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
        Self {
            format: FORMAT,
            names: BTreeMap::new(),
            emails: BTreeMap::new(),
            sign_ups: BTreeMap::new(),
            known: KnownKeys::default(),
        }
    }
}

impl Contacts {
    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self, Damage> {
        from_json(bytes, FORMAT)
    }

    /// The name that the player has given, made safe to print in case it was edited by hand.
    pub fn name_of(&self, key: PublicKey) -> Option<String> {
        self.names.get(&self.person_of(key).to_string()).map(|name| printable(name.chars()))
    }

    pub(crate) fn is_named(&self, key: PublicKey) -> bool {
        self.names.contains_key(&key.to_string())
    }

    pub(crate) fn given_names(&self) -> impl Iterator<Item = (PublicKey, &str)> {
        self.names.iter().filter_map(|(key, name)| Some((PublicKey::unchecked(key)?, name.as_str())))
    }

    /// The [name to show](Self::shown_name), or else the start of the key.
    pub fn describe(&self, key: PublicKey) -> String {
        self.shown_name(key).unwrap_or_else(|| self.describe_as_given(key))
    }

    /// The same for a verdict, which must not rest on what a key calls itself.
    pub(crate) fn describe_as_given(&self, key: PublicKey) -> String {
        self.name_of(key).unwrap_or_else(|| format!("key {}", key.short()))
    }

    /// The address that the player has given for this key.
    #[doc(hidden)]
    pub fn email_of(&self, key: PublicKey) -> Option<&str> {
        let address = self.emails.get(&self.person_of(key).to_string());
        address.map(String::as_str).filter(|address| is_plain_address(address))
    }

    /// The key of a name, in any letter case and either Unicode form.
    #[doc(hidden)]
    pub fn key_of(&self, name: &str) -> Option<PublicKey> {
        let (key, _) = self.names.iter().find(|(_, known)| is_same_name(known, name))?;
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
    pub(crate) fn fill_from(&mut self, other: &Self) -> usize {
        let known = self.names.len();
        for Contact { name, key, email } in other.all() {
            if self.key_of(&name).is_none() && self.name_of(key).is_none() {
                self.names.insert(key.to_string(), name);
            }
            if let Some(email) = email.filter(|_| self.is_named(key)) {
                self.emails.entry(key.to_string()).or_insert(email);
            }
        }
        for (key, sign_up) in &other.sign_ups {
            self.sign_ups.entry(key.clone()).or_insert_with(|| sign_up.clone());
        }
        self.names.len() - known
    }

    /// Gives a friend's name and address to another of their keys.
    pub(crate) fn move_name(&mut self, name: &str, from: PublicKey, to: PublicKey, email: Option<&str>) {
        self.names.remove(&from.to_string());
        self.names.insert(to.to_string(), name.to_owned());
        let known_email = self.emails.remove(&from.to_string());
        self.emails.extend(email.map(str::to_owned).or(known_email).map(|email| (to.to_string(), email)));
    }

    pub(crate) fn check_name(name: &str) -> Result<(), PlayerError> {
        flaw_in_name(name).map_or(Ok(()), |reason| Err(PlayerError::BadName { name: excerpt(name), reason }))
    }
}

pub fn check_address(email: Option<&str>) -> Result<(), PlayerError> {
    match email {
        Some(address) if !is_plain_address(address) => Err(PlayerError::BadAddress(excerpt(address))),
        _ => Ok(()),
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
        let settings = self.settings().await?;
        contacts.known = KnownKeys::of(&settings);
        for (key, email) in settings.emails {
            if contacts.names.contains_key(&key) {
                contacts.emails.entry(key).or_insert(email);
            }
        }
        Ok(contacts)
    }

    pub(crate) async fn change_contacts<T>(
        &self,
        change: impl Fn(&mut Contacts) -> Result<T, PlayerError>,
    ) -> Result<T, PlayerError> {
        loop {
            let bytes = self.storage.read(CONTACTS).await?;
            let before = self.parse_contacts(bytes.as_deref()).await?;
            let mut contacts = before.clone();
            let result = change(&mut contacts)?;
            if contacts == before {
                return Ok(result);
            }
            if self.storage.replace(CONTACTS, bytes.as_deref(), Some(&to_json(&contacts))).await? {
                self.change_settings(|settings| {
                    settings.emails.retain(|key, _| !before.names.contains_key(key))
                })
                .await?;
                return Ok(result);
            }
        }
    }

    /// With no mark, each of the keys stands alone again.
    pub(crate) async fn mark_as_one_friend(
        &self,
        keys: &[PublicKey],
        mark: Option<[u8; 8]>,
    ) -> Result<(), PlayerError> {
        self.change_settings(|settings| {
            for key in keys.iter().map(PublicKey::to_string) {
                match mark {
                    Some(mark) => settings.friends.insert(key, hex::encode(mark)),
                    None => settings.friends.remove(&key),
                };
            }
        })
        .await
    }

    /// Names a key. With no `email`, an address that it has is kept. A friend's further key that is given another name
    /// is that friend's no more.
    pub async fn set_contact(
        &self,
        name: &str,
        key: PublicKey,
        email: Option<&str>,
    ) -> Result<(), PlayerError> {
        let name = name.trim();
        Contacts::check_name(name)?;
        check_address(email)?;
        let name_key = |contacts: &mut Contacts| {
            let named = contacts.key_of(name).unwrap_or(key);
            let friend = contacts.person_of(key);
            if named != key && named != friend {
                return Err(PlayerError::NameTaken { name: name.to_owned(), key: named });
            }
            contacts.move_name(name, named, named, email);
            Ok(named != friend)
        };
        let has_left_friend = self.change_contacts(name_key).await?;
        if has_left_friend {
            self.mark_as_one_friend(&[key], None).await?;
        }
        Ok(())
    }

    /// Drops a name, and its address. If it had several keys, each stands alone again.
    pub async fn remove_contact(&self, name: &str) -> Result<(), PlayerError> {
        let remove = |contacts: &mut Contacts| {
            let key = contacts.key_of(name).ok_or_else(|| PlayerError::NoSuchContact(excerpt(name)))?;
            let keys = [vec![key], contacts.other_keys_of(key)].concat();
            contacts.names.remove(&key.to_string());
            contacts.emails.remove(&key.to_string());
            Ok(keys)
        };
        let keys = self.change_contacts(remove).await?;
        self.mark_as_one_friend(&keys, None).await
    }
}
