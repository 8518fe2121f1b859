//! The open game's private note and last tried line.

use pbm::player::Notebook;
use serde::Serialize;

use crate::Engine;
use crate::browser::BrowserPlayer;
use crate::protocol::Answer;
use crate::table::{Showing, Table, look, seated};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Jottings {
    note: Option<String>,
    tried: Option<LastTried>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LastTried {
    text: String,
    at: usize,
    turns: Vec<String>,
}

pub async fn notebook(engine: &mut Engine) -> Answer<Jottings> {
    let (table, player) = seated(engine)?;
    // The game matters more, so it opens even if this cannot be read. To write a note then names the cause.
    let Notebook { note, tried, .. } = player.notebook(table.session.game()).await.unwrap_or_default();
    let tried = tried.map(|line| LastTried { text: line.to_string(), at: line.at, turns: line.turns });
    Ok(Jottings { note, tried })
}

pub async fn set_note(engine: &mut Engine, text: String) -> Answer<()> {
    let (table, player) = seated(engine)?;
    Ok(player.set_note(table.session.game(), &text).await?)
}

pub async fn try_line(engine: &mut Engine, at: usize, turns: Vec<String>) -> Answer<Showing> {
    seated(engine)?.0.session.try_line(at, &turns);
    look(engine).await
}

/// Keeps the line on the board, if a move has just been tried.
pub async fn keep_tried_line(table: &mut Table, player: &BrowserPlayer) {
    if let Some(line) = table.session.take_tried_line() {
        // Moves can be tried in a browser that stores nothing, and the page says of such a browser that it is one.
        let _ = player.keep_tried_line(table.session.game(), &line).await;
    }
}
