//! All that a session does with the player's keys and storage, for every front end.

use super::state::OtherActivity;
use super::task::{Task, after_forced_passes};
use super::{Input, Press, Session, animations};
use crate::log::Mode;
use crate::player::{Effort, Environment, Notebook, OpenGame, Player, PlayerError, Step, Storage, Thinking};

impl Session {
    /// Shows a game, with what the player left unconfirmed in it. If it is their turn, or over, its first animation
    /// is the last move.
    pub async fn open<S: Storage, E: Environment>(
        player: &Player<S, E>,
        game: OpenGame,
        is_timed: bool,
    ) -> Self {
        // A clock plays a move when it runs out, which must never go to an opponent.
        let is_timed = is_timed && game.mode() == Mode::Solo;
        let mut session = Self::new(game, is_timed);
        session.begin_game(player).await;
        session
    }

    async fn begin_game<S: Storage, E: Environment>(&mut self, player: &Player<S, E>) {
        self.builder = None;
        self.begin_turn();
        let waits_for_opponent = self.game.due().is_none() && self.game.view().awaits().is_some();
        self.animation =
            if waits_for_opponent || self.is_timed { None } else { animations::last_move(&self.game) };
        if self.faces_the_player {
            self.face_the_player();
        }
        self.recall(player).await;
        self.read_notebook(player).await;
    }

    /// Acts on an input, and stores what should outlast the session: habits, unconfirmed orders and the line tried.
    pub async fn handle<S: Storage, E: Environment>(
        &mut self,
        player: &Player<S, E>,
        input: Input,
        press: Press,
    ) {
        if let Some(task) = self.respond(input, press) {
            self.task = Some(task);
        }
        self.store_what_lasts(player).await;
    }

    pub(super) async fn store_what_lasts<S: Storage, E: Environment>(&mut self, player: &Player<S, E>) {
        self.remember(player).await;
        // Moves can be tried where nothing can be stored. The notebook then shows that the line was not kept.
        if let Some(OtherActivity::Study(study)) = &mut self.other_activity
            && let Some(line) = study.take_new_line()
            && player.keep_tried_line(&self.game, &line).await.is_ok()
        {
            self.read_notebook(player).await;
        }
    }

    /// Carries out what has been confirmed, if anything has. `effort` is for the bot's reply. Returns whether the
    /// game may have gained something to send or to keep. Show its notices afterwards.
    ///
    /// After an error the move stays on the board, to be confirmed again.
    pub async fn run_task<S: Storage, E: Environment>(
        &mut self,
        player: &Player<S, E>,
        effort: Effort,
    ) -> Result<bool, PlayerError> {
        let Some(task) = &self.task else { return Ok(false) };
        let signs = task.signs();
        let thinking = Thinking::new(self.level, effort);
        match task.run(player, &self.game, thinking).await {
            Ok(game) if *task == Task::Rewind => {
                self.advance(player, game).await;
                self.aside = Some("Your move is taken back.".to_owned());
            }
            Ok(game) => {
                let (game, passes) = after_forced_passes(player, game, thinking).await;
                self.advance(player, game).await;
                self.aside = self.passes_in_words(passes);
            }
            Err(error) => {
                self.task = None;
                self.question = None;
                self.gate.position_changed();
                self.pause();
                return Err(error);
            }
        }
        Ok(signs || self.game.status().offers(&Step::Send))
    }

    /// Goes on to this game: a newer state of the one that is shown, or another, such as its rematch.
    pub async fn advance<S: Storage, E: Environment>(&mut self, player: &Player<S, E>, game: OpenGame) {
        let is_another = game.game().log().id() != self.game.game().log().id();
        self.replace_game(game);
        if is_another {
            self.begin_game(player).await;
        } else {
            self.remember(player).await;
            self.read_notebook(player).await;
        }
    }

    /// Goes on to the stored game if that has changed, as in another tab, and returns whether it has.
    pub async fn catch_up<S: Storage, E: Environment>(&mut self, player: &Player<S, E>) -> bool {
        let changed = if self.has_task() { None } else { player.if_changed(&self.game).await };
        let Some(game) = changed else { return false };
        self.advance(player, game).await;
        true
    }

    /// Notes that the game's message has been copied or shared. A move under way stays on the board.
    pub async fn note_sent<S: Storage, E: Environment>(
        &mut self,
        player: &Player<S, E>,
    ) -> Result<(), PlayerError> {
        let game = player.note_sent(&self.game).await?;
        if game.game().log() == self.game.game().log() {
            self.game = game;
        }
        Ok(())
    }

    /// Takes in that the game's message has been sent by other means, or may have been.
    pub(crate) async fn read_status_again<S: Storage, E: Environment>(
        &mut self,
        player: &Player<S, E>,
    ) -> Result<(), PlayerError> {
        self.game = self.game.with_extras(player.extras(&self.game.game().log().id()).await?);
        Ok(())
    }

    /// The game's private note and last tried line. The game matters more, so what cannot be read counts as empty.
    pub async fn read_notebook<S: Storage, E: Environment>(&mut self, player: &Player<S, E>) -> &Notebook {
        self.notebook = player.notebook(&self.game).await.unwrap_or_default();
        &self.notebook
    }
}
