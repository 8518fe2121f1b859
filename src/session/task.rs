//! What a session asks of the player's keys and storage.

use super::study::Conditions;
use crate::bot::Level;
use crate::log::PublicKey;
use crate::notation::{Entry, Turn};
use crate::player::{
    Effort, Environment, MoveSource, OpenGame, Player, PlayerError, Storage, Thinking, TurnRequest,
};

/// Something that the player has confirmed, such as a turn to sign.
#[derive(Debug, Clone)]
#[must_use = "a session takes no input until its task is done"]
pub struct Task {
    pub(super) job: Job,
    pub(super) level: Option<Level>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Job {
    Play(Entry),
    Promise(Conditions),
    Resign,
    AskTakeback(Turn),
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
    /// Carries it out on the [session's game](super::Session::game). `effort` is for the bot's reply, if there is
    /// one. Show the result's notices, and give it to [`Session::advance`](super::Session::advance).
    pub async fn run<S: Storage, E: Environment>(
        &self,
        player: &Player<S, E>,
        game: &OpenGame,
        effort: Effort,
    ) -> Result<OpenGame, PlayerError> {
        let shown = game.delivery();
        let thinking = Thinking::new(self.level, effort);
        let request =
            |entry: &Entry, lines| TurnRequest { lines, thinking, ..TurnRequest::entry(entry.clone()) };
        match &self.job {
            Job::Play(entry) => player.play(&shown, &request(entry, Vec::new())).await,
            Job::Promise(Conditions { own_move: Some(entry), lines }) => {
                player.play(&shown, &request(entry, typed(lines))).await
            }
            Job::Promise(Conditions { own_move: None, lines }) => player.promise(&shown, &typed(lines)).await,
            Job::Resign => player.resign(&shown).await,
            Job::AskTakeback(turn) => player.take_back(&shown, &MoveSource::Entry(turn.clone().into())).await,
            Job::AgreeToTakeback => player.agree_takeback(&shown).await,
            Job::RefuseTakeback => player.refuse_takeback(&shown).await,
            Job::InviteAgain(guest) => player.invite_again(&shown, *guest).await,
            Job::Follow => player.follow(&shown).await,
            Job::Open(id) => player.open(&player.stored(id).await?).await,
            Job::Rematch => player.rematch(&shown, thinking).await,
        }
    }

    /// Whether it may sign something, so that its result is worth keeping to send.
    #[cfg(feature = "cli")]
    pub(crate) fn signs(&self) -> bool {
        !matches!(self.job, Job::RefuseTakeback | Job::Follow | Job::Open(_))
    }
}
