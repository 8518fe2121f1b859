//! Opening a game that has come in a message, or that is stored.

use pbm::games;
use pbm::log::LogError;
use pbm::player::Change;
use pbm::session::open_message;
use pbm::transport::{self, Collection, Delivery, ReceiveError};
use serde::Serialize;

use crate::Engine;
use crate::game::{self, Showing};
use crate::wording::{self, Answer, PlainNotice};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Imported {
    /// Of the dialog for the notices, if there are any.
    heading: &'static str,
    notices: Vec<PlainNotice>,
    /// To the league or the game, if there was just one.
    route: Option<String>,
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

/// Stores every game and league in the attachment, which is files of these lengths, one after another.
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
    let leagues = engine.player.import_leagues(&collected).await?;
    let (refused, taken): (Vec<_>, Vec<_>) = leagues.remarks.into_iter().partition(|it| it.problem.is_some());
    troubles.extend(refused.into_iter().map(PlainNotice::from));
    if let [league] = &leagues.leagues[..] {
        // Its table tells the rest.
        troubles.extend(report.failures.into_iter().map(|failure| failure.error.into()));
        return Ok(Imported {
            heading: "Left out",
            notices: troubles,
            route: Some(format!("league={league}")),
        });
    }
    let mut notices = wording::of_import(&report);
    notices.extend(taken.into_iter().map(PlainNotice::from));
    if notices.is_empty() && troubles.len() <= 1 {
        return Err(troubles.pop().unwrap_or_else(|| ReceiveError::Find(LogError::NotFound.into()).into()));
    }
    notices.extend(troubles);
    Ok(match (&report.games[..], notices.len()) {
        ([game], 1) if game.change != Change::LeftAside => {
            Imported { heading: "", notices: Vec::new(), route: Some(format!("game={}", game.id)) }
        }
        ([], _) => Imported { heading: "What came", notices, route: None },
        _ => Imported { heading: "Several games", notices, route: None },
    })
}

pub async fn resume(engine: &mut Engine, id: String, is_timed: bool) -> Answer<Showing> {
    let delivery = engine.player.recall(&id).await?;
    open(engine, delivery, is_timed).await
}

pub async fn is_put_away(engine: &mut Engine, id: String) -> Answer<bool> {
    Ok(engine.player.is_put_away(&id).await?)
}

async fn open(engine: &mut Engine, delivery: Delivery, is_timed: bool) -> Answer<Showing> {
    let message = open_message(&engine.player, &delivery).await?;
    game::show(engine, message, is_timed).await
}
