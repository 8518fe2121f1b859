//! How a game is spelled for sending: readable or packed, as text or as a link.

use anyhow::Result;
use serde::Serialize;
use serde_json::Value;

use super::advice::{StatusFacts, status_facts};
use super::context::{Context, Message, notice_facts};
use super::fitting::Window;
use crate::player::OpenGame;
use crate::referee::{Match, View};
use crate::transport::{LongMessage, link_to_text};

#[derive(Debug, Clone, Copy, Default, clap::Args)]
pub struct Spelling {
    /// Print the log packed, however short it is
    #[arg(long, conflicts_with = "readable")]
    packed: bool,
    /// Print the log with readable moves, however long it is
    #[arg(long)]
    readable: bool,
}

/// The state, with what it means for this player.
#[derive(Serialize)]
pub struct GameFacts {
    #[serde(flatten)]
    state: Value,
    notices: Vec<Message>,
    status: StatusFacts,
}

pub fn game_facts(view: &View, opened: &OpenGame, context: &Context) -> GameFacts {
    let status = status_facts(opened.status(), context.contacts());
    GameFacts { state: view.state(), notices: notice_facts(opened.notices()), status }
}

/// Its `log` and `text` replace the state's.
#[derive(Serialize)]
pub struct SpelledGame {
    #[serde(flatten)]
    game: GameFacts,
    log: String,
    text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    link: Option<String>,
}

impl Spelling {
    fn plain_text(self, game: &Match) -> String {
        match self {
            Self { packed: true, .. } => game.packed(),
            Self { readable: true, .. } => game.log().to_string(),
            _ => game.plain_text(),
        }
    }

    /// The log with its riders.
    pub fn text(self, game: &Match) -> String {
        self.plain_text(game) + &game.rider_text()
    }

    /// The public state, with the log in this spelling.
    pub fn state(self, opened: &OpenGame, context: &Context) -> SpelledGame {
        let (log, text) = (self.plain_text(opened.game()), self.text(opened.game()));
        SpelledGame { game: game_facts(&opened.game().view(None), opened, context), log, text, link: None }
    }

    pub fn link(self, page: &str, game: &Match) -> String {
        link_to_text(page, &self.packed_unless_chosen().text(game))
    }

    /// A log that would take over half of a terminal's window is packed, so that the move stays in sight with it.
    pub fn for_printing(self, game: &Match, context: &Context) -> Self {
        let is_crowded = |window: Window| 2 * window.rows_of(&self.text(game)) > window.rows;
        let packs = !context.output.json && Window::of(&std::io::stdout()).is_some_and(is_crowded);
        if packs { self.packed_unless_chosen() } else { self }
    }

    pub fn packed_unless_chosen(self) -> Self {
        Self { packed: !self.readable, ..self }
    }

    /// Prints the text alone, or the state with the text in it. With the address of a `page`, a link stands for the
    /// text. Warns if a chat may not take it.
    pub fn print(self, opened: &OpenGame, page: Option<&str>, context: &Context) -> Result<()> {
        let (game, output) = (opened.game(), context.output);
        let link = page.map(|page| self.link(page, game));
        let printed = link.clone().unwrap_or_else(|| self.for_printing(game, context).text(game));
        // Whoever asks for a readable log wants it however long it is.
        let is_for_a_chat = link.is_some() || !self.readable;
        if is_for_a_chat && let Some(long) = LongMessage::of(&printed) {
            output.warn(&long.to_string());
        }
        let facts = || SpelledGame { link, ..self.state(&opened.once_printed(), context) };
        if opened.has_news_to_send() {
            return output.deliver_report(output.json.then(facts), &format!("{printed}\n"));
        }
        output.report(facts, || format!("{printed}\n"))
    }
}
