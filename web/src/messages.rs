//! Opening a game that has come in a message, or that is stored.

use pbm::games;
use pbm::log::LogError;
use pbm::player::Change;
use pbm::transport::{self, Collection, Delivery, ReceiveError};
use serde::Serialize;

use crate::Engine;
use crate::protocol::Answer;
use crate::table::{self, Showing, Table};
use crate::wording::{self, PlainNotice};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Imported {
    notices: Vec<PlainNotice>,
    /// The id of the game, if there was one and nothing else to tell.
    only_game: Option<String>,
}

/// A backup holds games and a secret too, and would be taken for a message of them.
pub fn refuse_backup(engine: &Engine, bytes: &[u8]) -> Answer<()> {
    if engine.player.is_backup(bytes) {
        return Err(PlainNotice::new("backup", "That is a backup, and not a message. Open it by itself."));
    }
    Ok(())
}

/// Opens the game in the attachment.
pub async fn receive(engine: &mut Engine) -> Answer<Showing> {
    let bytes = &engine.attachment[..];
    refuse_backup(engine, bytes)?;
    let delivery = transport::receive(bytes, Some(bytes.len() as u64), games::ALL)?;
    open(engine, delivery, false).await
}

/// Stores every game in the attachment, which is files of these lengths, one after another.
pub async fn import(engine: &mut Engine, lengths: Vec<usize>) -> Answer<Imported> {
    let mut collection = Collection::new(games::ALL);
    let mut troubles = Vec::new();
    let mut rest = &engine.attachment[..];
    for (number, length) in (1..).zip(&lengths) {
        let file = rest.split_off(..*length).unwrap_or_default();
        let name = if lengths.len() == 1 { "the message".to_owned() } else { format!("file {number}") };
        let read = refuse_backup(engine, file)
            .and_then(|()| Ok(collection.read(&name, file, Some(file.len() as u64))?));
        troubles.extend(read.err());
    }
    let collected = collection.finish();
    troubles.extend(collected.problems.iter().map(PlainNotice::from));
    let report = engine.player.import(&collected.games).await?;
    let mut notices = wording::of_import(&report);
    notices.extend(troubles);
    match (&report.games[..], notices.len()) {
        (_, 0) => Err(ReceiveError::Find(LogError::NotFound.into()).into()),
        ([game], 1) if game.change != Change::LeftAside => {
            Ok(Imported { notices, only_game: Some(game.id.clone()) })
        }
        _ => Ok(Imported { notices, only_game: None }),
    }
}

pub async fn resume(engine: &mut Engine, id: String, is_timed: bool) -> Answer<Showing> {
    let delivery = engine.player.recall(&id).await?;
    open(engine, delivery, is_timed).await
}

async fn open(engine: &mut Engine, delivery: Delivery, is_timed: bool) -> Answer<Showing> {
    let game = engine.player.open_current(&delivery).await?;
    let warnings = delivery.warnings.iter().map(PlainNotice::from).collect();
    table::sit_down(engine, Table::new(game, is_timed, warnings)).await
}
