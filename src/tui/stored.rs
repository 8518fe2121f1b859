//! The player's stored games, as the menu words them.

use super::menu::Waiting;
use super::reading::Reading;
use crate::player::{Contacts, Environment, GameSummary, Group, Player, PlayerError, StandingsRow, Storage};

const WIDEST_NAME: i32 = 40;

fn label(game: &GameSummary, contacts: &Contacts) -> String {
    let company = game.company(|key| contacts.describe(key));
    format!(
        "{}, {company}: {} (turn {}, {})",
        game.rules.title(),
        game.status.label(),
        game.turns + 1,
        game.age()
    )
}

/// The games that wait for the player, then those that wait for an opponent, and what is wrong with the store.
pub async fn waiting<S: Storage, E: Environment>(
    player: &Player<S, E>,
) -> Result<(Vec<Waiting>, Vec<String>), PlayerError> {
    let mut listing = player.list().await?;
    listing.sort_by_group();
    let contacts = player.contacts().await;
    let unreadable = listing.unreadable.iter().map(|game| &game.error);
    let errors = listing.key_missing.iter().chain(contacts.as_ref().err()).chain(unreadable);
    let troubles = errors.map(ToString::to_string).collect();
    let contacts = contacts.unwrap_or_default();
    let games = listing.games.iter().filter(|game| game.status.group() < Group::Watching);
    let waiting = games.map(|game| Waiting {
        id: game.id.clone(),
        rules: game.rules,
        label: label(game, &contacts),
        is_for_me: game.status.group().waits_for_me(),
    });
    Ok((waiting.collect(), troubles))
}

pub async fn standings<S: Storage, E: Environment>(player: &Player<S, E>) -> Result<Reading, PlayerError> {
    let standings = player.standings().await?;
    if standings.is_empty() {
        return Ok(Reading::message(
            "Standings",
            &["No stored game between two players has ended yet.".to_owned()],
        ));
    }
    let mut lines = vec!["played   won  drawn  lost  player".to_owned()];
    for StandingsRow { name, tally, .. } in standings {
        let (won, drawn, lost) = (tally.won, tally.drawn, tally.lost);
        lines.push(format!(
            "{:6}{won:6}{drawn:7}{lost:6}  {}",
            tally.played(),
            super::canvas::cut(&name, WIDEST_NAME)
        ));
    }
    Ok(Reading::table("Standings", &lines))
}
