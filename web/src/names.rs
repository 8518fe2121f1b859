//! What the player is called, and what they call their opponent.

use pbm::player::{Contacts, OpenGame};
use serde::Serialize;

use crate::protocol::Answer;
use crate::table::{self, Showing};
use crate::wording::{PlainNotice, name_of};
use crate::{Engine, too_early};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Naming {
    /// The player's own.
    own: Option<String>,
    /// The name that the opponent has been given, or has sent.
    theirs: Option<String>,
    /// Whether there is neither that nor a mail's address to call them by.
    is_nameless: bool,
    /// The other friend who has the name that the opponent has sent.
    namesake: Option<String>,
    /// Whether the player has said that several seats are this one friend's.
    is_joined: bool,
    /// Whether the player's own name would go with the game's message.
    is_first_message: bool,
}

impl Naming {
    pub fn of(game: &OpenGame, own: Option<String>, contacts: &Contacts) -> Self {
        let opponent = game.correspondent();
        let namesake = opponent.and_then(|key| contacts.namesake_of(key)).map(|key| name_of(key, contacts));
        let theirs = namesake.clone().or_else(|| contacts.shown_name(opponent?));
        Self {
            own,
            is_nameless: opponent.is_none() || (theirs.is_none() && game.opponent_address().is_none()),
            theirs,
            namesake,
            is_first_message: game.is_first_message(),
            is_joined: opponent
                .is_some_and(|key| !contacts.other_keys_of(contacts.person_of(key)).is_empty()),
        }
    }
}

pub async fn own_name(engine: &mut Engine) -> Answer<Option<String>> {
    Ok(engine.player.own_name().await?)
}

pub async fn set_own_name(engine: &mut Engine, name: String) -> Answer<()> {
    Ok(engine.player.set_own_name(&name).await?)
}

/// Shows the open game with the names as they now are, also in its message.
pub async fn show_names(engine: &mut Engine) -> Answer<Showing> {
    let (table, player) = table::seated(engine)?;
    let game = player.open(&table.session.game().delivery()).await?;
    table.advance(game);
    table::look(engine).await
}

/// A name that another friend has is refused, unless the player says that the two are one.
pub async fn name_opponent(engine: &mut Engine, name: String, is_same_friend: bool) -> Answer<()> {
    let (table, player) = table::seated(engine)?;
    let opponent = table.session.game().correspondent().ok_or_else(too_early)?;
    let contacts = player.contacts().await?;
    let (name, person) = (name.trim(), contacts.person_of(opponent));
    match contacts.key_called(name).filter(|&holder| holder != person) {
        None => player.set_contact(name, person, None).await?,
        Some(_) if is_same_friend => player.add_key_of_friend(name, opponent, None).await?,
        Some(_) => {
            return Err(PlainNotice::new(
                "name-taken",
                format!("Someone else is called {name} here already."),
            ));
        }
    }
    Ok(())
}

/// Undoes saying that several seats are the opponent's.
pub async fn part_opponent(engine: &mut Engine) -> Answer<()> {
    let (table, player) = table::seated(engine)?;
    let opponent = table.session.game().correspondent().ok_or_else(too_early)?;
    if let Some(name) = player.contacts().await?.name_of(opponent) {
        player.remove_contact(&name).await?;
    }
    Ok(())
}
