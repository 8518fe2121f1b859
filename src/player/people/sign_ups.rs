//! What people have said of themselves in sign-ups, as against what this player calls them.

use super::contacts::{Contacts, SignedUp};
use crate::log::{PublicKey, flaw_in_sent_name, looks_like};
use crate::player::base::error::PlayerError;
use crate::player::base::player::{Environment, Player};
use crate::player::base::storage::Storage;
use crate::transport::is_plain_address;

impl Contacts {
    /// What a key calls itself, which others may see. The name that the player has given it is private.
    pub(crate) fn public_name_of(&self, key: PublicKey) -> Option<&str> {
        let signed = self.sign_ups.get(&key.to_string()).map(|it| &it.name);
        let name = signed.or_else(|| Some(&self.known.heard.get(&key)?.name))?;
        flaw_in_sent_name(name).is_none().then_some(name)
    }

    /// Where a key's sign-up came from.
    pub(crate) fn sign_up_address_of(&self, key: PublicKey) -> Option<&str> {
        self.sign_ups.get(&key.to_string())?.address.as_deref().filter(|address| is_plain_address(address))
    }

    /// The contact who has signed up with a name like this, and goes by another here.
    fn contact_signed_up_as(&self, name: &str) -> Option<PublicKey> {
        let is_alike = looks_like(name);
        let has_it =
            |key: &PublicKey| self.sign_ups.get(&key.to_string()).is_some_and(|it| is_alike(&it.name));
        self.given_names().map(|(key, _)| key).find(has_it)
    }
}

impl<S: Storage, E: Environment> Player<S, E> {
    /// A newer sign-up changes the name. Anyone can send one again, so the first address stays.
    pub(crate) async fn note_sign_up(
        &self,
        key: PublicKey,
        name: &str,
        address: Option<&str>,
    ) -> Result<(), PlayerError> {
        self.change_contacts(|contacts| {
            let address = contacts.sign_up_address_of(key).or(address).map(str::to_owned);
            contacts.sign_ups.insert(key.to_string(), SignedUp { name: name.to_owned(), address });
            Ok(())
        })
        .await
    }

    /// Who is known here by this name, or by one that looks like it. That may be the player.
    pub(crate) async fn holder_of_name(&self, name: &str) -> Result<Option<PublicKey>, PlayerError> {
        if self.own_name().await?.is_some_and(|own| looks_like(name)(&own)) {
            return Ok(Some(self.own_key().await?.0));
        }
        let contacts = self.contacts().await?;
        Ok(contacts.first_called(name).or_else(|| contacts.contact_signed_up_as(name)))
    }
}
