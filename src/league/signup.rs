//! A player's name and public key, as one line for an organiser. It is signed, so damage to either shows.

use std::collections::BTreeSet;

use super::error::{Cause, LeagueError};
use super::fields::{Fields, check_name};
use super::remark::Remark;
use crate::log::{PublicKey, Statement, flaw_in_sent_name, looks_like};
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

/// The sign-ups among these texts whose names could be sent, the oldest first.
pub(crate) fn sign_ups_in(found: &[FoundStatement]) -> Vec<SignUp> {
    let mut found: Vec<_> = found.iter().filter(|it| it.statement.kind == SIGN_UP).collect();
    found.sort_by_key(|it| it.date);
    let sign_ups = found.into_iter().filter_map(|it| SignUp::read(&it.statement).ok());
    sign_ups.filter(|it| flaw_in_sent_name(&it.name).is_none()).collect()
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
    pub(super) async fn take_sign_up(
        &self,
        sign_up: &SignUp,
        address: Option<&str>,
        all: &[SignUp],
    ) -> Result<Remark, PlayerError> {
        let SignUp { name, key } = sign_up;
        let own_keys = self.public_keys().await?;
        if own_keys.contains(key) {
            return Ok(Remark::news(format!("The sign-up of {name} is your own.")));
        }
        if let Some(flaw) = flaw_in_sent_name(name) {
            let message = format!(
                "The sign-up of key {} was not added. \"{name}\" cannot be a name: {flaw}.",
                key.short()
            );
            return Ok(Remark::problem("illegal-league", message));
        }
        let contacts = self.contacts().await?;
        let holder = self.holder_of_name(name).await?.filter(|&holder| holder != contacts.person_of(*key));
        if let Some(known) = contacts.name_of(*key) {
            // A contact cannot take another's name by signing up again.
            if holder.is_none() || contacts.public_name_of(*key) == Some(name) {
                self.note_sign_up(*key, name, address).await?;
            }
            return Ok(Remark::news(format!("{name} has signed up, and is your contact {known} already.")));
        }
        let is_alike = looks_like(name);
        let rival = all.iter().find(|other| other.key != *key && is_alike(&other.name));
        let clash = match holder.or(rival.map(|other| other.key)) {
            Some(rival) if own_keys.contains(&rival) => {
                format!(
                    "Key {} has signed up as {name}, which is your own name or looks like it.",
                    key.short()
                )
            }
            Some(rival) => format!(
                "Two keys claim the name {name}, or names that look like it: {} and {}. Ask {name} which is theirs.",
                rival.short(),
                key.short()
            ),
            None => {
                self.set_contact(name, *key, None).await?;
                self.note_sign_up(*key, name, address).await?;
                return Ok(Remark::news(format!(
                    "{name} has signed up with key {}, and is a contact now.",
                    key.short()
                )));
            }
        };
        Ok(Remark::problem("name-taken", format!("{clash} This one was not added: {key}")))
    }
}
