//! The open game's status, as the cards and buttons under the board need it.

use pbm::player::{Contacts, OpenGame, State, Status, Step};
use serde::Serialize;

use crate::Engine;
use crate::home::{self, Row};
use crate::protocol::Answer;
use crate::table::{self, Showing};
use crate::wording::name_of;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Bulletin {
    news: Vec<String>,
    is_invited: bool,
    may_send: bool,
    awaits_reply: bool,
    /// The words for taking the game off the list, where that is a next step.
    dismissal: Option<&'static str>,
}

impl Bulletin {
    pub fn of(open: &OpenGame, contacts: &Contacts) -> Self {
        let status = open.status();
        let dismissal = status.steps.iter().find_map(|step| match step {
            Step::Decline => Some("Decline"),
            Step::PutAway => Some("Put it away"),
            _ => None,
        });
        Self {
            news: open.news().map(|news| news.sentence(|key| name_of(key, contacts))).collect(),
            is_invited: matches!(status.state, State::Invited | State::InvitedEarly),
            may_send: status.offers(&Step::Send) || status.offers(&Step::SendAgain),
            awaits_reply: status.offers(&Step::OpenReply),
            dismissal: if open.is_newest_stored() { dismissal } else { None },
        }
    }
}

/// The open game's message has been shared or copied. `code` is that of the position which the page showed then.
pub async fn note_sent(engine: &mut Engine, id: String, code: String) -> Answer<Option<Showing>> {
    let (table, player) = table::seated(engine)?;
    let open = table.session.game();
    if open.game().log().id() != id || open.view().code() != code {
        return Ok(None);
    }
    table.session.restate(player.note_sent(open).await?);
    table.has_facts = false;
    table::look(engine).await.map(Some)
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
