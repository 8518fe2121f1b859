//! What the screens ask of the [`Player`](crate::player::Player).

use pollster::block_on;

use super::{ActiveScreen, App, Handover};
use crate::game::Rules;
use crate::player::{Environment, OpenGame, Storage, Thinking};
use crate::session::{OpenedMessage, Session, Terms, open_message};
use crate::transport::{self, Delivery};
use crate::tui::game::GameScreen;
use crate::tui::menu::Menu;
use crate::tui::new_game::NewGameScreen;
use crate::tui::reading::Reading;
use crate::tui::request::AppRequest;
use crate::tui::stored;

impl<S: Storage, E: Environment> App<'_, S, E> {
    pub(super) fn carry_out(&mut self, request: AppRequest) -> anyhow::Result<()> {
        match request {
            AppRequest::Menu => {
                self.round = None;
                // New games stay on offer even if the stored ones cannot be read.
                self.screen = ActiveScreen::Menu(Menu::new(Vec::new(), self.player.games()));
                let (waiting, troubles) = block_on(stored::waiting(self.player))?;
                self.screen = ActiveScreen::Menu(Menu::new(waiting, self.player.games()));
                self.tell("Some stored games cannot be played", &troubles);
            }
            AppRequest::Standings => self.cover(block_on(stored::standings(self.player))?),
            AppRequest::NewGame(rules, press) => {
                self.screen = ActiveScreen::NewGame(NewGameScreen::new(self.terms_for(rules), Some(press)))
            }
            AppRequest::Start(terms) => self.start(&terms)?,
            AppRequest::OpenStored(id) => self.open(&block_on(self.player.stored(&id))?)?,
            AppRequest::Paste(text) => {
                // Terminals paste each line break as a carriage return.
                let text = text.replace("\r\n", "\n").replace('\r', "\n");
                self.open(&transport::receive(text.as_bytes(), None, self.player.games())?)?;
            }
            AppRequest::RunTask => self.run_task()?,
            AppRequest::Read(reading) => self.cover(reading),
            AppRequest::Review => self.open_review(),
            AppRequest::NextGame => self.open_next_game()?,
            AppRequest::Copy => self.copy()?,
            AppRequest::PutAway(id) => {
                block_on(self.player.forget(&id))?;
                self.carry_out(if self.round.is_some() { AppRequest::NextGame } else { AppRequest::Menu })?;
            }
        }
        Ok(())
    }

    pub(super) fn terms_for(&self, rules: &'static Rules) -> Terms {
        let terms = Terms::new(rules);
        match self.settings.thinking.level {
            Some(level) => terms.with_level(level),
            None => terms,
        }
    }

    fn start(&mut self, terms: &Terms) -> anyhow::Result<()> {
        let invitation = terms.invitation(self.player.fresh_seed()?);
        // The form began with the level of the command line, and has the last word.
        self.settings.thinking.level = None;
        let thinking = Thinking::new(terms.level(), self.settings.thinking.effort);
        let game = block_on(self.player.start(&invitation, thinking))?;
        self.begin(game, terms.is_timed());
        Ok(())
    }

    pub(super) fn begin(&mut self, game: OpenGame, timed: bool) {
        self.keep_for_exit(&game);
        self.show_game(game.into(), timed);
    }

    /// Other notices are news, which the game's own screen tells.
    fn warnings_of(&self, game: &OpenGame) -> Vec<String> {
        game.notices().iter().filter(|notice| notice.is_warning()).map(self.settings.word_notice).collect()
    }

    pub(super) fn open(&mut self, delivery: &Delivery) -> anyhow::Result<()> {
        self.show_game(block_on(open_message(self.player, delivery))?, false);
        Ok(())
    }

    pub(super) fn show_game(
        &mut self,
        OpenedMessage { game, warnings, remarks }: OpenedMessage,
        timed: bool,
    ) {
        let mut warnings: Vec<String> = warnings.iter().map(ToString::to_string).collect();
        warnings.extend(remarks.into_iter().filter(|it| it.problem.is_some()).map(|it| it.message));
        warnings.extend(self.warnings_of(&game));
        // With a flag for mail, to open a game whose mail has failed is to try that again.
        let is_left_unsent =
            self.settings.handover != Handover::Clipboard && game.has_news_to_send() && !game.lacks_my_move();
        let must_send = game.must_send() || is_left_unsent;
        if must_send {
            self.keep_for_exit(&game);
        }
        let mut session = block_on(Session::open(self.player, game, timed));
        session.level = self.settings.thinking.level;
        let mut screen = GameScreen::new(self.player, session);
        screen.place_in_round = self.place_in_round(screen.game());
        self.screen = ActiveScreen::Game(Box::new(screen));
        self.is_done_with_game = false;
        self.reading = None;
        if must_send && let Err(error) = self.hand_over() {
            warnings.push((self.settings.word_error)(error));
        }
        self.tell("Before you play", &warnings);
    }

    fn run_task(&mut self) -> anyhow::Result<()> {
        let ActiveScreen::Game(screen) = &mut self.screen else { return Ok(()) };
        let has_gained = screen.run_task(self.settings.thinking.effort)?;
        let game = screen.game().clone();
        if has_gained {
            self.keep_for_exit(&game);
            self.hand_over()?;
        }
        self.tell("Before you go on", &self.warnings_of(&game));
        Ok(())
    }

    fn tell(&mut self, title: &str, paragraphs: &[String]) {
        if !paragraphs.is_empty() {
            self.cover(Reading::message(title, paragraphs));
        }
    }
}
