//! The page as an app within a chat: what goes into an update, and taking updates in.

use pbm::games;
use pbm::player::{Change, Group};
use pbm::transport::Collection;
use serde::{Deserialize, Serialize};

use crate::Engine;
use crate::game::{self, Showing};
use crate::wording::Answer;

/// A game's or a league's message, with what the chat is told of it. Everyone in the chat can read all of it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Post {
    text: String,
    /// What has happened, in words that are true for those who watch too.
    news: String,
    /// The same for the opponent, with whose turn it is.
    notification: String,
    /// It stands beside the app's icon, where there is room for about 20 characters.
    summary: String,
    /// The fragment of the address that the chat's line leads to.
    route: String,
    /// Public keys.
    sender: Option<String>,
    opponent: Option<String>,
    /// The sender's. A game's text has it only in their first turns, which a new member of the chat never gets.
    name: Option<String>,
}

/// What has come from the chat.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Update {
    text: String,
    /// Who is said to have sent it.
    key: Option<String>,
    name: Option<String>,
}

pub async fn post_for(engine: &mut Engine, id: String) -> Answer<Post> {
    let player = &engine.player;
    let game = player.open(&player.recall(&id).await?).await?;
    let name = player.own_name().await.unwrap_or_default();
    let message = game.message();
    let title = message.rules().title();
    let view = message.view(None);
    Ok(Post {
        text: message.to_string(),
        news: game.deed(name.as_deref()).unwrap_or_else(|| title.to_owned()),
        notification: game.covered(name.as_deref(), "").trim_end().to_owned(),
        summary: match view.awaits() {
            Some(_) => format!("Turn {}", view.position().turns() + 1),
            None => "Game over".to_owned(),
        },
        route: format!("game={id}"),
        sender: game.me().map(|key| key.to_string()),
        opponent: game.correspondent().map(|key| key.to_string()),
        name,
    })
}

pub async fn post_for_league(engine: &mut Engine, id: String) -> Answer<Post> {
    let leagues = engine.player.leagues().await?;
    let table = leagues.find(&id)?;
    let news = format!("See the table of the league {}.", table.name());
    Ok(Post {
        text: table.text(),
        notification: news.clone(),
        news,
        summary: "League table".to_owned(),
        route: format!("league={}", table.id()),
        sender: None,
        opponent: None,
        name: None,
    })
}

/// The messenger has this text. If the game has moved on since, its newer message is still not sent.
pub async fn note_posted(engine: &mut Engine, id: String, text: String) -> Answer<()> {
    let player = &engine.player;
    let game = player.open(&player.recall(&id).await?).await?;
    if game.message().to_string() == text {
        player.note_sent(&game).await?;
    }
    Ok(())
}

pub async fn unsent_games(engine: &mut Engine) -> Answer<Vec<String>> {
    let games = engine.player.list().await?.games.into_iter();
    Ok(games.filter(|game| game.status.group() == Group::Unsent).map(|game| game.id).collect())
}

/// Stores what the updates hold, and tells whether any game has gained by it. Anyone in the chat can send
/// anything, and all of it comes again at each start, so a text that is of no use is passed over in silence.
pub async fn take_updates(engine: &mut Engine, updates: Vec<Update>) -> Answer<bool> {
    let mut collection = Collection::new(games::ALL);
    for update in &updates {
        let _ = collection.read("an update", update.text.as_bytes(), None);
    }
    let collected = collection.finish();
    let report = engine.player.import(&collected.games).await?;
    engine.player.import_leagues(&collected).await?;
    let names = updates.iter().filter_map(|it| Some((it.key.as_ref()?.parse().ok()?, it.name.as_deref()?)));
    engine.player.hear_names(names).await;
    if let Some(failure) = report.failures.into_iter().next() {
        return Err(failure.error.into());
    }
    Ok(report.games.iter().any(|game| matches!(game.change, Change::New | Change::Updated)))
}

/// Shows the open game as it now stands. A name changes only what is said of it, and leaves a move on the board.
pub async fn show_news(engine: &mut Engine) -> Answer<Showing> {
    if let Some(showing) = game::catch_up(engine).await? {
        return Ok(showing);
    }
    engine.open_game()?.0.has_facts = false;
    game::look(engine).await
}
