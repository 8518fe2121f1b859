//! What the screens ask of the [`Player`](crate::player::Player).

use pollster::block_on;

use super::{App, Place};
use crate::game::Rules;
use crate::player::{Environment, OpenGame, Step, Storage, Thinking};
use crate::session::{Task, Terms};
use crate::transport::{self, Delivery};
use crate::tui::errand::Errand;
use crate::tui::game::GameScreen;
use crate::tui::menu::Menu;
use crate::tui::new_game::NewGameScreen;
use crate::tui::reading::Reading;
use crate::tui::stored;

impl<S: Storage, E: Environment> App<'_, S, E> {
    pub(super) fn carry_out(&mut self, errand: Errand) -> anyhow::Result<()> {
        match errand {
            Errand::Menu => {
                // New games stay on offer even if the stored ones cannot be read.
                self.place = Place::Menu(Menu::new(Vec::new(), self.player.games()));
                let (waiting, troubles) = block_on(stored::waiting(self.player))?;
                self.place = Place::Menu(Menu::new(waiting, self.player.games()));
                self.tell("Some stored games cannot be played", &troubles);
            }
            Errand::Standings => self.cover(block_on(stored::standings(self.player))?),
            Errand::NewGame(rules, press) => {
                self.place = Place::NewGame(NewGameScreen::new(self.terms_for(rules), Some(press)))
            }
            Errand::Start(terms) => self.start(&terms)?,
            Errand::OpenStored(id) => self.open(&block_on(self.player.stored(&id))?)?,
            Errand::Paste(text) => {
                // Terminals paste each line break as a carriage return.
                let text = text.replace("\r\n", "\n").replace('\r', "\n");
                self.open(&transport::receive(text.as_bytes(), None, self.player.games())?)?;
            }
            Errand::Run(task) => self.run(&task)?,
            Errand::Read(reading) => self.cover(reading),
            Errand::Copy => self.copy()?,
            Errand::PutAway(id) => {
                block_on(self.player.forget(&id))?;
                self.carry_out(Errand::Menu)?;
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
        self.remember(&game);
        self.sit_down(game, timed, Vec::new());
    }

    /// Other notices are news, which the game's own screen tells.
    fn warnings_of(&self, game: &OpenGame) -> Vec<String> {
        game.notices().iter().filter(|notice| notice.is_warning()).map(self.settings.word_notice).collect()
    }

    fn open(&mut self, delivery: &Delivery) -> anyhow::Result<()> {
        let game = block_on(self.player.open_current(delivery))?;
        self.sit_down(game, false, delivery.warnings.iter().map(ToString::to_string).collect());
        Ok(())
    }

    pub(super) fn sit_down(&mut self, game: OpenGame, timed: bool, mut warnings: Vec<String>) {
        warnings.extend(self.warnings_of(&game));
        let must_send = game.must_send();
        if must_send {
            self.remember(&game);
        }
        let mut screen = GameScreen::new(game, timed, self.player);
        if let Some(level) = self.settings.thinking.level {
            screen.set_level(level);
        }
        self.place = Place::Game(Box::new(screen));
        self.read_notebook();
        self.reading = None;
        if must_send && let Err(error) = self.copy() {
            warnings.push((self.settings.word_error)(error));
        }
        self.tell("Before you play", &warnings);
    }

    fn run(&mut self, task: &Task) -> anyhow::Result<()> {
        let Place::Game(screen) = &mut self.place else { return Ok(()) };
        let result = block_on(task.run(self.player, screen.game(), self.settings.thinking.effort));
        let game = result.inspect_err(|_| screen.failed())?;
        screen.advance(game.clone());
        screen.remember(self.player);
        // A rematch has a notebook of its own.
        self.read_notebook();
        if task.signs() || game.status().offers(&Step::Send) {
            self.remember(&game);
            self.copy()?;
        }
        self.tell("Before you go on", &self.warnings_of(&game));
        Ok(())
    }

    /// Hands the game's message over. What was unsent is printed at the end too, since a terminal may have no clipboard.
    fn copy(&mut self) -> anyhow::Result<()> {
        let Place::Game(screen) = &mut self.place else { return Ok(()) };
        let game = screen.game().clone();
        let message = game.message();
        self.clipboard = Some(message.to_string());
        screen.copied(block_on(self.player.note_sent(&game))?);
        if game.status().offers(&Step::Send) {
            let is_in_view = message.log() == game.game().log();
            self.remember(&if is_in_view { game } else { block_on(self.player.open(&message.into()))? });
        }
        Ok(())
    }

    fn tell(&mut self, title: &str, paragraphs: &[String]) {
        if !paragraphs.is_empty() {
            self.cover(Reading::message(title, paragraphs));
        }
    }
}
