//! A player's name and public key, as one line for an organiser. It is signed, so damage to either shows.

use std::collections::BTreeSet;

use super::error::{Cause, LeagueError};
use super::fields::{Fields, check_name};
use super::importing::Remark;
use crate::log::{PublicKey, Statement};
use crate::player::{Environment, Player, PlayerError, Storage};
use crate::transport::FoundStatement;

pub const SIGN_UP: &str = "signup";

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct SignUp {
    pub name: String,
    pub key: PublicKey,
}

impl SignUp {
    pub fn read(statement: &Statement) -> Result<Self, LeagueError> {
        let illegal = |fault| LeagueError::from(Cause::Illegal { text: "sign-up", fault });
        let mut fields = Fields::of(statement);
        let name = fields.name().map_err(illegal)?;
        fields.end().map_err(illegal)?;
        Ok(Self { name, key: statement.signer })
    }
}

/// Each key that has signed a sign-up among these texts.
pub(crate) fn signers_of_sign_ups(found: &[FoundStatement]) -> BTreeSet<PublicKey> {
    found.iter().filter(|it| it.statement.kind == SIGN_UP).map(|it| it.statement.signer).collect()
}

impl<S: Storage, E: Environment> Player<S, E> {
    /// This player's name and public key, as one line to send to an organiser. It holds no secret.
    pub async fn sign_up(&self) -> Result<String, LeagueError> {
        let name = self.own_name().await?.filter(|name| check_name(name).is_ok()).ok_or(Cause::NoName)?;
        let (key, _) = self.own_secret_key().await?;
        let statement = Statement::sign(SIGN_UP, vec![name.clone().into_bytes()], &key);
        // The name in front is for people. One with signs in it could pass for a part of a log.
        let is_plain = name.chars().all(|c| c.is_alphanumeric() || " .-'".contains(c));
        Ok(if is_plain { format!("{name} signs up: {statement}") } else { statement.to_string() })
    }

    /// Makes a contact of a sign-up, unless its name or its key is spoken for. `all` came with it.
    pub(super) async fn take_sign_up(&self, sign_up: &SignUp, all: &[SignUp]) -> Result<Remark, PlayerError> {
        let SignUp { name, key } = sign_up;
        let contacts = self.contacts().await?;
        if self.public_keys().await?.contains(key) {
            return Ok(Remark::news(format!("The sign-up of {name} is your own.")));
        }
        if let Some(known) = contacts.name_of(*key) {
            return Ok(Remark::news(format!("{name} has signed up, and is your contact {known} already.")));
        }
        let is_rival =
            |other: &&SignUp| other.key != *key && other.name.to_lowercase() == name.to_lowercase();
        if let Some(rival) = contacts.key_of(name).or(all.iter().find(is_rival).map(|other| other.key)) {
            let message = format!(
                "Two keys claim the name {name}: {} and {}. Ask {name} which is theirs. This one was not added: {key}",
                rival.short(),
                key.short()
            );
            return Ok(Remark::problem("name-taken", message));
        }
        match self.set_contact(name, *key, None).await {
            Ok(()) => Ok(Remark::news(format!(
                "{name} has signed up with key {}, and is a contact now.",
                key.short()
            ))),
            Err(error @ PlayerError::BadName { .. }) => {
                Ok(Remark::problem("illegal-league", error.to_string()))
            }
            Err(error) => Err(error),
        }
    }
}
