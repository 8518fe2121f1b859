//! Moving a player's key to another browser, and bringing one here.

use pbm::player::{PlayerError, SeatPlace};
use qrcode::render::svg;
use qrcode::{EcLevel, QrCode};
use serde::Serialize;

use crate::wording::{Answer, PlainNotice};
use crate::{Engine, messages};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Secret {
    /// A link if the page is hosted, and otherwise the bare key.
    text: String,
    /// Tells this key from others in a password manager.
    label: String,
    /// The text as a QR code in SVG, unless it is too long for one.
    code: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SeatOnOffer {
    is_known: bool,
    /// Whether this browser has another key, which new games go on using.
    goes_beside: bool,
}

/// Nothing where there is no key yet, since to ask for it would make one.
pub async fn secret(engine: &mut Engine, as_link: bool) -> Answer<Option<Secret>> {
    let player = &engine.player;
    let keys = player.public_keys().await?;
    let Some(key) = keys.first() else { return Ok(None) };
    let text = if as_link { player.seat_link(&engine.address).await? } else { player.seat_secret().await? };
    let code = QrCode::with_error_correction_level(&text, EcLevel::M).ok();
    let code = code.map(|code| code.render::<svg::Color>().build());
    Ok(Some(Secret { text, label: format!("pbm player key {}", key.short()), code }))
}

/// What the key in the attachment would bring. Nothing is stored.
pub async fn examine_seat(engine: &mut Engine) -> Answer<SeatOnOffer> {
    messages::refuse_backup(engine, &engine.attachment)?;
    let offer = engine.player.examine_seat(&engine.attachment).await.map_err(in_plain_words)?;
    Ok(SeatOnOffer { is_known: offer.is_known, goes_beside: offer.place == SeatPlace::Beside })
}

pub async fn take_seat(engine: &mut Engine, for_new_games: bool) -> Answer<()> {
    if for_new_games {
        engine.player.import_key(&engine.attachment).await?;
    } else {
        engine.player.add_seat(&engine.attachment).await?;
    }
    Ok(())
}

/// Whether a key of the open game has come, through another tab, since the game was opened without one.
pub async fn has_gained_seat(engine: &mut Engine) -> Answer<bool> {
    let (view, player) = engine.open_game()?;
    let shown = view.session.game();
    Ok(shown.side().is_none() && player.open(&shown.delivery()).await?.side().is_some())
}

/// The key or a backup has been shown, copied or shared.
pub async fn note_key_copied(engine: &mut Engine) -> Answer<()> {
    engine.player.note_key_copied().await;
    Ok(())
}

fn in_plain_words(error: PlayerError) -> PlainNotice {
    match error {
        PlayerError::NotAKey => PlainNotice::new(
            error.kind(),
            "That is not a whole player key. Copy all of it again, or open it as a link.",
        ),
        other => other.into(),
    }
}
