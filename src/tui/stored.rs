//! The player's stored games, as the menu words them.

use super::menu::Waiting;
use super::reading::Reading;
use crate::log::Mode;
use crate::notation::counted;
use crate::player::{Contacts, Environment, GameSummary, Listing, Player, PlayerError, Stage, Storage};

const WIDEST_NAME: usize = 40;

fn how_long(seconds: u64) -> String {
    match seconds as usize {
        0..60 => "just now".to_owned(),
        seconds @ ..3600 => counted(seconds / 60, "minute"),
        seconds @ ..172_800 => counted(seconds / 3600, "hour"),
        seconds => counted(seconds / 86_400, "day"),
    }
}

fn label(game: &GameSummary, contacts: &Contacts) -> String {
    let against = match (game.mode, game.opponent.or(game.invited)) {
        (Mode::TwoPlayer, Some(key)) => format!("with {}", contacts.describe(key)),
        (Mode::TwoPlayer, None) => "with a friend".to_owned(),
        (Mode::Bot, _) => "with the bot".to_owned(),
        (mode, _) => mode.name().to_owned(),
    };
    let news = match (game.takeback_asked_by, game.draw_offered) {
        (Some(_), _) => "take-back asked".to_owned(),
        (None, true) => "draw offered".to_owned(),
        (None, false) if game.stage == Stage::TheirTurn => "their turn".to_owned(),
        (None, false) => format!("turn {}", game.turns + 1),
    };
    format!("{} {against}, {news}, {}", game.rules.title(), how_long(game.waited))
}

/// The listing and the contacts, with whatever could not be read.
async fn survey<S: Storage, E: Environment>(
    player: &Player<S, E>,
) -> Result<(Listing, Contacts, Vec<String>), PlayerError> {
    let listing = player.list().await?;
    let contacts = player.contacts().await;
    let unreadable = listing.unreadable.iter().map(|game| &game.error);
    let errors = listing.key_missing.iter().chain(contacts.as_ref().err()).chain(unreadable);
    let troubles = errors.map(ToString::to_string).collect();
    Ok((listing, contacts.unwrap_or_default(), troubles))
}

/// The games that wait for the player, then those that wait for an opponent, and what is wrong with the store.
pub async fn waiting<S: Storage, E: Environment>(
    player: &Player<S, E>,
) -> Result<(Vec<Waiting>, Vec<String>), PlayerError> {
    let (listing, contacts, troubles) = survey(player).await?;
    let games = listing.games.iter().filter(|game| matches!(game.stage, Stage::YourTurn | Stage::TheirTurn));
    let waiting = games.map(|game| Waiting {
        id: game.id.clone(),
        rules: game.rules,
        label: label(game, &contacts),
        is_for_me: game.stage == Stage::YourTurn,
    });
    Ok((waiting.collect(), troubles))
}

pub async fn standings<S: Storage, E: Environment>(player: &Player<S, E>) -> Result<Reading, PlayerError> {
    let (listing, contacts, _) = survey(player).await?;
    let standings = listing.standings();
    if standings.is_empty() {
        return Ok(Reading::message(
            "Standings",
            &["No stored game between two players has ended yet.".to_owned()],
        ));
    }
    let own_keys = player.public_keys().await?;
    let mut lines = vec!["played   won  drawn  lost  player".to_owned()];
    for (key, tally) in standings {
        let name = if own_keys.contains(&key) { "you".to_owned() } else { contacts.describe(key) };
        let (won, drawn, lost) = (tally.won, tally.drawn, tally.lost);
        lines.push(format!("{:6}{won:6}{drawn:7}{lost:6}  {name:.WIDEST_NAME$}", tally.played()));
    }
    Ok(Reading::table("Standings", &lines))
}
