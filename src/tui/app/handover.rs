//! How what is signed gets to the opponent, and going on to the next game of a round.

use std::collections::VecDeque;

use pollster::block_on;

use super::{ActiveScreen, App};
use crate::player::{Environment, OpenGame, Step, Storage};
use crate::tui::request::AppRequest;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Handover {
    /// Each turn goes to the clipboard, and so counts as sent.
    Clipboard,
    /// The command line gives it out when the board closes, and until then it is not sent.
    OnExit,
    /// The board stops for each turn, and the command line sends it.
    AtOnce,
}

impl<S: Storage, E: Environment> App<'_, S, E> {
    /// Deals with what the game on the board has just gained.
    pub(super) fn hand_over(&mut self) -> anyhow::Result<()> {
        if self.settings.handover == Handover::Clipboard {
            return self.copy();
        }
        let ActiveScreen::Game(screen) = &mut self.screen else { return Ok(()) };
        if !screen.game().has_news_to_send() {
            return Ok(());
        }
        let message = block_on(self.player.with_message_in_view(screen.game().clone()))?;
        match self.settings.handover {
            _ if message.lacks_my_move() => {}
            Handover::AtOnce => self.to_send = Some(message.clone()),
            _ => {
                screen.remark = Some(Ok("pbm writes the message for your friend when you quit.".to_owned()));
                self.is_done_with_game = self.round.is_some();
            }
        }
        self.keep_for_exit(&message);
        Ok(())
    }

    /// What was unsent is given out at the end too, since a terminal may have no clipboard.
    pub(super) fn copy(&mut self) -> anyhow::Result<()> {
        let ActiveScreen::Game(screen) = &mut self.screen else { return Ok(()) };
        let game = screen.game().clone();
        self.clipboard = Some(game.message().to_string());
        if !game.status().offers(&Step::Send) {
            return Ok(());
        }
        let message = block_on(self.player.with_message_in_view(game))?;
        if self.settings.handover == Handover::Clipboard {
            screen.note_copied()?;
        } else {
            block_on(self.player.note_may_have_left(&message))?;
            screen.read_status_again()?;
        }
        self.keep_for_exit(&message);
        Ok(())
    }

    /// Whether the board should give the terminal back.
    pub fn has_stopped(&self) -> bool {
        self.has_quit || self.to_send.is_some()
    }

    /// The turn that the board has stopped for. It is the caller's from now on, and not given out again at the end.
    pub fn take_turn_to_send(&mut self) -> Option<OpenGame> {
        let game = self.to_send.take()?;
        self.signed.retain(|known| known.game().log().id() != game.game().log().id());
        Some(game)
    }

    /// Takes what became of that turn, as a sentence to show.
    pub fn note_sending(&mut self, outcome: Result<String, String>) {
        self.hide_screen();
        if let ActiveScreen::Game(screen) = &mut self.screen {
            // The sentence tells the truth even if the status cannot be read.
            let _ = screen.read_status_again();
            screen.remark = Some(outcome);
        }
        self.is_done_with_game = self.round.is_some();
        self.go_on_if_done();
        self.work();
    }

    pub(super) fn place_in_round(&self, game: &OpenGame) -> Option<String> {
        let to_come = match self.round.as_ref()?.len() {
            0 => "This is the last game".to_owned(),
            count => format!("{count} more to come"),
        };
        let contacts = block_on(self.player.contacts()).unwrap_or_default();
        let opponent = game.correspondent().map(|key| format!(" with {}", contacts.describe(key)));
        Some(format!("Game {}{}\n{to_come}", game.game().log().short_id(), opponent.unwrap_or_default()))
    }

    /// A warning is read first.
    pub(super) fn go_on_if_done(&mut self) {
        if self.reading.is_none() && self.request.is_none() && std::mem::take(&mut self.is_done_with_game) {
            self.request = Some(AppRequest::NextGame);
        }
    }

    /// After the last game of the round, the board closes.
    pub(super) fn open_next_game(&mut self) -> anyhow::Result<()> {
        let Some(id) = self.round.as_mut().and_then(VecDeque::pop_front) else {
            self.has_quit = true;
            return Ok(());
        };
        let about_last_game = match &mut self.screen {
            ActiveScreen::Game(screen) if self.settings.handover == Handover::AtOnce => screen.remark.take(),
            _ => None,
        };
        let opened =
            block_on(self.player.stored(&id)).map_err(anyhow::Error::from).and_then(|it| self.open(&it));
        self.is_done_with_game |= opened.is_err();
        if let ActiveScreen::Game(screen) = &mut self.screen {
            screen.remark = screen.remark.take().or(about_last_game);
        }
        opened
    }
}
