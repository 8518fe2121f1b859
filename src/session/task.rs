//! What a session asks of the player's keys and storage.

use super::study::Conditions;
use crate::log::{Mode, PublicKey};
use crate::notation::{Entry, Turn};
use crate::player::{Environment, MoveSource, OpenGame, Player, PlayerError, Storage, Thinking, TurnRequest};

/// Something that the player has confirmed, such as a turn to sign.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Task {
    Play(Entry),
    Promise(Conditions),
    Resign,
    AskTakeback(Turn),
    /// Takes the last move back, against the bot.
    Rewind,
    AgreeToTakeback,
    RefuseTakeback,
    Rematch,
    InviteAgain(PublicKey),
    Follow,
    /// The stored game with this id.
    Open(String),
}

fn typed(lines: &[Vec<Entry>]) -> Vec<String> {
    let typed = |line: &Vec<Entry>| line.iter().map(Entry::to_string).collect::<Vec<_>>().join(",");
    lines.iter().map(typed).collect()
}

impl Task {
    pub async fn run<S: Storage, E: Environment>(
        &self,
        player: &Player<S, E>,
        game: &OpenGame,
        thinking: Thinking,
    ) -> Result<OpenGame, PlayerError> {
        let shown = game.delivery();
        let request =
            |entry: &Entry, lines| TurnRequest { lines, thinking, ..TurnRequest::entry(entry.clone()) };
        match self {
            Self::Play(entry) => player.play(&shown, &request(entry, Vec::new())).await,
            Self::Promise(Conditions { own_move: Some(entry), lines }) => {
                player.play(&shown, &request(entry, typed(lines))).await
            }
            Self::Promise(Conditions { own_move: None, lines }) => {
                player.promise(&shown, &typed(lines)).await
            }
            Self::Resign => player.resign(&shown).await,
            Self::AskTakeback(turn) => {
                player.take_back(&shown, &MoveSource::Entry(turn.clone().into())).await
            }
            Self::Rewind => player.rewind(&shown).await,
            Self::AgreeToTakeback => player.agree_takeback(&shown).await,
            Self::RefuseTakeback => player.refuse_takeback(&shown).await,
            Self::InviteAgain(guest) => player.invite_again(&shown, *guest).await,
            Self::Follow => player.follow(&shown).await,
            Self::Open(id) => player.open(&player.stored(id).await?).await,
            Self::Rematch => player.rematch(&shown, thinking).await,
        }
    }

    /// Whether it may sign something, so that its result is worth keeping to send.
    pub fn signs(&self) -> bool {
        !matches!(self, Self::RefuseTakeback | Self::Follow | Self::Open(_))
    }
}

/// Passes for as long as there is nothing else to decide, unless that would be sent to someone. Also gives how often.
pub async fn after_forced_passes<S: Storage, E: Environment>(
    player: &Player<S, E>,
    mut game: OpenGame,
    thinking: Thinking,
) -> (OpenGame, usize) {
    let mut passes = 0;
    while game.mode() != Mode::TwoPlayer && game.view().position().leaves_only_a_pass() {
        let request = TurnRequest { thinking, ..TurnRequest::typed("pass") };
        // What has been played is stored. The player can pass by hand, and is then told of the fault.
        let Ok(next) = player.play(&game.delivery(), &request).await else { break };
        game = next;
        passes += 1;
    }
    (game, passes)
}
