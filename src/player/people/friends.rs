//! Who a key is to this player: which keys are one friend, and what to call them.

use super::contacts::{Contacts, KnownKeys, check_address};
use crate::log::{PublicKey, is_same_name, looks_like};
use crate::notation::excerpt;
use crate::player::base::error::PlayerError;
use crate::player::base::player::{Environment, Player};
use crate::player::base::storage::Storage;

impl Contacts {
    /// The name to show for a key: the one that the player gave, or else the one that it sent. A key that sends a name
    /// which is known for another is marked as someone else. It is safe to print.
    pub fn shown_name(&self, key: PublicKey) -> Option<String> {
        self.name_of(key).or_else(|| {
            let name = &self.known.heard.get(&key)?.name;
            Some(match self.namesake_of(key) {
                Some(_) => format!("{name} (someone else, {})", &key.short()[..8]),
                None => name.clone(),
            })
        })
    }

    /// The other person who is known by the name that this key has sent, unless the player has named the key.
    pub fn namesake_of(&self, key: PublicKey) -> Option<PublicKey> {
        if self.name_of(key).is_some() {
            return None;
        }
        self.first_called(&self.known.heard.get(&key)?.name).filter(|&first| first != key)
    }

    /// Whom a name belongs to: the contact of that name, or else whoever sent it first.
    pub(crate) fn first_called(&self, name: &str) -> Option<PublicKey> {
        let is_alike = looks_like(name);
        let given = self.given_names().find(|(_, given)| is_alike(given)).map(|(key, _)| key);
        given.or_else(|| {
            let senders = self.known.heard.iter().filter(|(_, it)| is_alike(&it.name));
            senders.min_by_key(|(_, it)| it.serial).map(|(&key, _)| self.person_of(key))
        })
    }

    /// The key that is shown by this name, in any letter case.
    pub fn key_called(&self, name: &str) -> Option<PublicKey> {
        let is_shown_so =
            |key: &PublicKey| self.shown_name(*key).is_some_and(|shown| is_same_name(&shown, name));
        self.key_of(name).or_else(|| self.first_called(name).filter(is_shown_so))
    }

    /// The key that stands for all of a friend's keys. New games with that friend are kept for it.
    pub fn person_of(&self, key: PublicKey) -> PublicKey {
        if self.is_named(key) {
            return key;
        }
        self.keys_marked_like(key).find(|&other| self.is_named(other)).unwrap_or(key)
    }

    /// Every key that has a name.
    pub(crate) fn known_keys(&self) -> impl Iterator<Item = PublicKey> {
        let KnownKeys { heard, marks } = &self.known;
        self.given_names().map(|(key, _)| key).chain(heard.keys().chain(marks.keys()).copied())
    }

    /// The further keys that this contact has.
    pub fn other_keys_of(&self, contact: PublicKey) -> Vec<PublicKey> {
        self.keys_marked_like(contact)
            .filter(|&key| key != contact && self.person_of(key) == contact)
            .collect()
    }

    fn keys_marked_like(&self, key: PublicKey) -> impl Iterator<Item = PublicKey> {
        let marks = &self.known.marks;
        let mark = marks.get(&key);
        marks.iter().filter(move |(_, other)| Some(*other) == mark).map(|(&other, _)| other)
    }
}

impl<S: Storage, E: Environment> Player<S, E> {
    /// Says that `key` belongs to the friend who is shown as `name`. Both keys then have that name and one row in the
    /// standings, and new games are kept for `key`.
    pub async fn add_key_of_friend(
        &self,
        name: &str,
        key: PublicKey,
        email: Option<&str>,
    ) -> Result<(), PlayerError> {
        check_address(email)?;
        let contacts = self.contacts().await?;
        let friend =
            contacts.key_called(name.trim()).ok_or_else(|| PlayerError::NoSuchContact(excerpt(name)))?;
        let name = contacts.shown_name(friend).unwrap_or_default();
        let mut keys = vec![friend, key];
        keys.extend([friend, key].into_iter().flat_map(|each| contacts.other_keys_of(each)));
        // The marks come first: they mean the same whichever of the keys holds the name.
        self.mark_as_one_friend(&keys, Some(self.random()?)).await?;
        self.change_contacts(|contacts| {
            contacts.move_name(&name, friend, key, email);
            Ok(())
        })
        .await
    }
}
