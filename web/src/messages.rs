//! Opening a game that has come in a message, or that is stored.

use pbm::games;
use pbm::transport::{self, Collection, Delivery};

use crate::Engine;
use crate::protocol::Answer;
use crate::table::{self, Showing, Table};
use crate::wording::{self, PlainNotice};

/// Opens the game in the attachment.
pub async fn receive(engine: &mut Engine) -> Answer<Showing> {
    let bytes = &engine.attachment[..];
    // A backup holds games too, and would be taken for a message of them.
    if engine.player.is_backup(bytes) {
        return Err(PlainNotice::new("backup", "That is a backup, and not a message."));
    }
    let delivery = transport::receive(bytes, Some(bytes.len() as u64), games::ALL)?;
    open(engine, delivery, false).await
}

/// Stores every game in the attachment.
pub async fn import(engine: &mut Engine) -> Answer<Vec<PlainNotice>> {
    let bytes = &engine.attachment[..];
    let mut collection = Collection::new(games::ALL);
    collection.read("the message", bytes, Some(bytes.len() as u64))?;
    let collected = collection.finish();
    let mut notices = wording::of_import(&engine.player.import(&collected.games).await?);
    notices.extend(collected.problems.iter().map(PlainNotice::from));
    Ok(notices)
}

pub async fn resume(engine: &mut Engine, id: String, is_timed: bool) -> Answer<Showing> {
    let delivery = engine.player.stored(&id).await?;
    open(engine, delivery, is_timed).await
}

async fn open(engine: &mut Engine, delivery: Delivery, is_timed: bool) -> Answer<Showing> {
    let game = engine.player.open(&delivery).await?;
    let warnings = delivery.warnings.iter().map(PlainNotice::from).collect();
    table::sit_down(engine, Table::new(game, is_timed, warnings)).await
}
