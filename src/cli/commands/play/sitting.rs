//! Running the full-screen board, and handing over what is signed on it.

use anyhow::Result;

use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::mail::Enclosure;
use crate::cli::remedy;
use crate::cli::sending::{Dispatch, Sender};
use crate::cli::thinking::ThinkingFlags;
use crate::player::{Environment, OpenGame, Storage};
use crate::transport::Delivery;
use crate::tui::{self, App, Handover, Opening, Settings, Terminal};

pub struct Sitting<'a> {
    sender: &'a Sender<'a>,
    /// The message that the board was opened with.
    given: Option<&'a Delivery>,
    context: &'a Context,
    pub dispatch: Dispatch,
}

impl<'a> Sitting<'a> {
    pub fn new(sender: &'a Sender<'a>, given: Option<&'a Delivery>, context: &'a Context) -> Self {
        Self { sender, given, context, dispatch: Dispatch::default() }
    }

    pub async fn play(&mut self, opening: Opening, thinking: ThinkingFlags) -> Result<()> {
        let handover = match (self.sender.outbox(), &opening) {
            _ if self.sender.sends() => Handover::AtOnce,
            (Some(_), _) | (_, Opening::Round(_)) => Handover::OnExit,
            (None, _) => Handover::Clipboard,
        };
        let settings = Settings {
            thinking: thinking.into(),
            review_effort: thinking.effort(),
            handover,
            coloured: tui::has_colour(),
            word_error: |error| Failure::of(error).message,
            word_notice: remedy::for_notice,
        };
        let mut app = App::new(&self.context.player, settings, opening);
        // Whatever becomes of the screen, a turn that was signed is handed over.
        let result = self.run(&mut app).await;
        self.context.tell(app.notice_on_exit());
        self.hand_over(app.signed()).await?;
        result
    }

    /// The board gives the terminal back for each mail, since a sender may ask for a password there.
    async fn run<S: Storage, E: Environment>(&mut self, app: &mut App<'_, S, E>) -> Result<()> {
        let terminal = Terminal::new()?;
        loop {
            terminal.run(app)?;
            let Some(game) = app.take_turn_to_send() else { return Ok(()) };
            app.note_sending(self.send(&game).await);
        }
    }

    fn enclosed<'b>(&'b self, game: &'b OpenGame) -> Enclosure<'b> {
        Enclosure { game, given: self.given_for(game) }
    }

    fn given_for(&self, game: &OpenGame) -> Option<&'a Delivery> {
        self.given.filter(|delivery| delivery.game.log().id() == game.game().log().id())
    }

    pub async fn send(&mut self, game: &OpenGame) -> Result<String, String> {
        let enclosure = Enclosure { game, given: self.given_for(game) };
        self.context.output.progress("Sending…");
        let outcome = self.dispatch.send(enclosure, self.sender, self.context).await;
        self.context.output.progress("");
        outcome
    }

    /// Prints each game's text, or makes the mails that the flags ask for.
    async fn hand_over(&mut self, signed: &[OpenGame]) -> Result<()> {
        let Some(outbox) = self.sender.outbox() else { return self.print(signed).await };
        let for_friends: Vec<&OpenGame> = signed.iter().filter(|game| game.has_news_to_send()).collect();
        if outbox.sends() {
            for game in for_friends {
                // The report at the end tells of each.
                let _ = self.send(game).await;
            }
            return Ok(());
        }
        if for_friends.is_empty() {
            self.context.output.advise("You made no move against a friend, so pbm wrote no mail.");
        }
        let enclosures: Vec<Enclosure> = for_friends.into_iter().map(|game| self.enclosed(game)).collect();
        self.sender.export_each(&enclosures, self.context).await
    }

    async fn print(&self, games: &[OpenGame]) -> Result<()> {
        for opened in games {
            let game = opened.game();
            let title = game.rules().title;
            let status = game.view(None).status();
            let is_for_a_friend = opened.has_news_to_send() && !opened.lacks_my_move();
            let what = if is_for_a_friend { "Send this to your friend" } else { "The log" };
            self.context.output.advise(&format!("{title}, game {}. {status} {what}:", game.log().short_id()));
            self.sender.print(opened, self.context).await?;
        }
        Ok(())
    }
}
