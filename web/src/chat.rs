//! The page as an app within a chat: what goes into an update, and taking updates in.

use pbm::games;
use pbm::player::{Change, Group};
use pbm::transport::Collection;
use serde::Serialize;

use crate::Engine;
use crate::wording::Answer;

/// A game's message, with what the chat is told of it. Everyone in the chat can read all of it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Post {
    text: String,
    /// What has happened, in words that are true for those who watch too.
    news: String,
    /// The same for the opponent, with whose turn it is.
    notification: String,
    summary: String,
    /// Public keys.
    sender: Option<String>,
    opponent: Option<String>,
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
            Some(_) => format!("{title}, turn {}", view.position().turns() + 1),
            None => format!("{title}, finished"),
        },
        sender: game.me().map(|key| key.to_string()),
        opponent: game.correspondent().map(|key| key.to_string()),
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

/// Stores what the texts hold, and gives the ids of the games that have gained by it. Anyone in the chat can send
/// anything, and all of it comes again at each start, so a text that is of no use is passed over in silence.
pub async fn take_updates(engine: &mut Engine, texts: Vec<String>) -> Answer<Vec<String>> {
    let mut collection = Collection::new(games::ALL);
    for text in &texts {
        let _ = collection.read("an update", text.as_bytes(), None);
    }
    let collected = collection.finish();
    let report = engine.player.import(&collected.games).await?;
    engine.player.import_leagues(&collected).await?;
    if let Some(failure) = report.failures.into_iter().next() {
        return Err(failure.error.into());
    }
    let has_gained = |change| matches!(change, Change::New | Change::Updated);
    Ok(report.games.into_iter().filter(|game| has_gained(game.change)).map(|game| game.id).collect())
}
