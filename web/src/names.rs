//! What the player is called, and what they call their opponent.

use crate::engine::{Engine, too_early};
use crate::game::{self, Showing};
use crate::wording::{Answer, PlainNotice};

pub async fn own_name(engine: &mut Engine) -> Answer<Option<String>> {
    Ok(engine.player.own_name().await?)
}

pub async fn set_own_name(engine: &mut Engine, name: String) -> Answer<()> {
    Ok(engine.player.set_own_name(&name).await?)
}

/// Shows the open game with the names as they now are, also in its message.
pub async fn show_names(engine: &mut Engine) -> Answer<Showing> {
    let (view, player) = engine.open_game()?;
    let game = player.open(&view.session.game().delivery()).await?;
    view.session.advance(player, game).await;
    view.note_advance();
    game::look(engine).await
}

/// A name that another friend has is refused, unless the player says that the two are one.
pub async fn name_opponent(engine: &mut Engine, name: String, is_same_friend: bool) -> Answer<()> {
    let (view, player) = engine.open_game()?;
    let opponent = view.session.game().correspondent().ok_or_else(too_early)?;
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
    let (view, player) = engine.open_game()?;
    let opponent = view.session.game().correspondent().ok_or_else(too_early)?;
    if let Some(name) = player.contacts().await?.name_of(opponent) {
        player.remove_contact(&name).await?;
    }
    Ok(())
}
