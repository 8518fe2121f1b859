//! After a move: that it is sent, and which game is next.

use pbm::player::{State, Status};

use crate::Engine;
use crate::game::{self, Showing};
use crate::home::{self, Row};
use crate::wording::Answer;

/// The open game's message has been shared or copied. `code` is that of the position which the page showed then.
pub async fn note_sent(engine: &mut Engine, id: String, code: String) -> Answer<Option<Showing>> {
    let (view, player) = engine.open_game()?;
    let open = view.session.game();
    if open.game().log().id() != id || open.view().code() != code {
        return Ok(None);
    }
    view.session.note_sent(player).await?;
    view.has_facts = false;
    game::look(engine).await.map(Some)
}

/// The most pressing game that waits for the player, other than this one.
pub async fn next_game(engine: &mut Engine, id: String) -> Answer<Option<Row>> {
    let mut listing = engine.player.list().await?;
    listing.sort_by_group();
    let contacts = engine.player.contacts().await.unwrap_or_default();
    let can_go_on = |status: &Status| status.group().waits_for_me() && status.state != State::InvitedEarly;
    let next = listing.games.iter().find(|game| game.id != id && can_go_on(&game.status));
    Ok(next.map(|game| home::row(game, &contacts)))
}
