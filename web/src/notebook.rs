//! The open game's private note and last tried line.

use pbm::player::Notebook;
use serde::Serialize;

use crate::Engine;
use crate::game::{Showing, look};
use crate::wording::Answer;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NoteAndLine {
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

pub async fn notebook(engine: &mut Engine) -> Answer<NoteAndLine> {
    let (view, player) = engine.open_game()?;
    let Notebook { note, tried, .. } = view.session.read_notebook(player).await.clone();
    let tried = tried.map(|line| {
        let moves =
            if line.turns.len() == 1 { "1 move".to_owned() } else { format!("{} moves", line.turns.len()) };
        let start =
            if line.at == 0 { "from the start".to_owned() } else { format!("after turn {}", line.at) };
        LastTried { text: format!("You last tried {moves}, {start}."), at: line.at, turns: line.turns }
    });
    Ok(NoteAndLine { note, tried })
}

pub async fn set_note(engine: &mut Engine, text: String) -> Answer<()> {
    let (view, player) = engine.open_game()?;
    Ok(player.set_note(view.session.game(), &text).await?)
}

pub async fn try_line(engine: &mut Engine, at: usize, turns: Vec<String>) -> Answer<Showing> {
    engine.open_game()?.0.session.try_line(at, &turns);
    look(engine).await
}
