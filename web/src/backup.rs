//! Keeping a player's keys safe.

use serde::Serialize;

use crate::Engine;
use crate::wording::{self, Answer, PlainNotice};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Restored {
    notices: Vec<PlainNotice>,
    holds_every_seat: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Saved {
    text: String,
    damaged: Vec<String>,
}

pub async fn backup(engine: &mut Engine) -> Answer<Saved> {
    let backup = engine.player.backup().await?;
    Ok(Saved { damaged: backup.damaged.iter().map(ToString::to_string).collect(), text: backup.text })
}

/// Restores the attachment.
pub async fn restore(engine: &mut Engine) -> Answer<Restored> {
    let report = engine.player.restore(&engine.attachment).await?;
    Ok(Restored { notices: wording::of_restore(&report), holds_every_seat: report.key_kept_beside.is_none() })
}
