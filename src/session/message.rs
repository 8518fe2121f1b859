//! Opening a message to play on.

use crate::league::Remark;
use crate::player::{Environment, OpenGame, Player, PlayerError, Storage};
use crate::transport::{Delivery, Warning};

/// The game to show for a message, with what to tell the player besides the game's own notices.
#[non_exhaustive]
pub struct OpenedMessage {
    /// What to give to [`Session::open`](super::Session::open).
    pub game: OpenGame,
    /// What was wrong with the message.
    pub warnings: Vec<Warning>,
    /// What became of the texts of leagues that came with it.
    pub remarks: Vec<Remark>,
}

/// For a game that came in no message.
impl From<OpenGame> for OpenedMessage {
    fn from(game: OpenGame) -> Self {
        Self { game, warnings: Vec::new(), remarks: Vec::new() }
    }
}

/// Stores all that a message brings, and gives the game as the player should see it.
pub async fn open_message<S: Storage, E: Environment>(
    player: &Player<S, E>,
    delivery: &Delivery,
) -> Result<OpenedMessage, PlayerError> {
    // The game matters more, so it opens even if a league cannot be stored.
    let remarks = player.import_leagues_beside(delivery).await.unwrap_or_default().remarks;
    let game = player.open_current(delivery).await?;
    Ok(OpenedMessage { game, warnings: delivery.warnings.clone(), remarks })
}
