//! What a mail says. It goes to other people, so it is made from each game as anyone may see it.

use anyhow::Result;

use super::addressing::Enclosure;
use super::letter::Picture;
use crate::cli::report::{self, Style};
use crate::cli::spelling::Spelling;
use crate::log::{Mode, Seat};
use crate::player::OpenGame;
use crate::referee::{Awaits, Match};
use crate::render;

/// What a picture's headers and boundary take.
const PART_OVERHEAD: usize = 250;

#[derive(Clone, Copy)]
pub struct MailBody<'a> {
    pub note: &'a str,
    pub games: &'a [Enclosure<'a>],
    pub spelling: Spelling,
    /// The address of the web page, if the mail links to it.
    pub page: Option<&'a str>,
    /// The sender's name or address.
    pub sender: Option<&'a str>,
}

impl MailBody<'_> {
    pub fn with_boards(&self) -> String {
        self.text(|game| about_pending_roll(game) + &report::board(&game.view(None), Style::default()))
    }

    /// Short enough for a link.
    pub fn without_boards(&self) -> String {
        self.text(|game| {
            format!("{}, game {}. {}\n", game.rules().title, game.log().short_id(), game.view(None).status())
        })
    }

    /// A picture of each board. Together they take up to `room` bytes of the mail, as long as they can still be read.
    pub fn pictures(&self, room: usize) -> Result<Vec<Picture>> {
        // Base64 writes 57 bytes on a line of 78.
        let most_bytes = (room / self.games.len().max(1)).saturating_sub(PART_OVERHEAD) * 57 / 78;
        let picture = |game: &Match| {
            let name = format!("{}-{}.png", game.rules().name(), game.log().short_id());
            Ok(Picture { name, png: render::small_png(&game.view(None).scene(), most_bytes)? })
        };
        self.matches().map(picture).collect()
    }

    pub fn invites(&self) -> bool {
        self.games.iter().any(|it| is_invitation(it.game))
    }

    fn matches(&self) -> impl Iterator<Item = &Match> {
        self.games.iter().map(|it| it.game.game())
    }

    fn text(&self, position: impl Fn(&Match) -> String) -> String {
        let mut paragraphs = vec![self.note.to_owned()];
        for opened in self.games.iter().map(|it| it.game) {
            let game = opened.game();
            let link = self.page.map(|page| self.spelling.link(page, game));
            if is_invitation(opened) {
                paragraphs.extend([self.invitation(opened, link), last_move(game).unwrap_or_default()]);
            } else {
                paragraphs.push(news(game));
                paragraphs.extend(link.map(|link| format!("To play in a browser:\n{link}")));
            }
            paragraphs.push(position(game) + &game.one_key_notice().unwrap_or_default());
        }
        paragraphs.push(match self.games {
            [_] => "The log below is the whole game. With pbm, save this mail and run: pbm show <file>"
                .to_owned(),
            _ => "The logs below are the whole games. With pbm, save this mail and run: pbm import <file>"
                .to_owned(),
        });
        paragraphs.extend(self.matches().map(|game| self.spelling.text(game)));
        let written = paragraphs.iter().map(|it| it.trim_end()).filter(|it| !it.is_empty());
        written.collect::<Vec<_>>().join("\n\n") + "\n"
    }

    /// For someone who has never heard of pbm.
    fn invitation(&self, opened: &OpenGame, link: Option<String>) -> String {
        let game = opened.game();
        let rules = game.rules();
        let asks = self.sender.map_or("I invite".to_owned(), |sender| format!("{sender} invites"));
        let side = rules.side_name(game.log().side_of(Seat::Guest));
        let how = match link {
            Some(link) => format!(
                "To answer, open this link in a browser, take your turn, and reply with the link that the page gives \
                 you. There is nothing to install.\n{link}"
            ),
            None => "To answer, you need the pbm program or its web page: ask me for either. Give it this mail, take \
                 your turn, and reply with the log that it gives you."
                .to_owned(),
        };
        let opening = format!("{asks} you to play {}, as {side}. {}", rules.title, rules.summary());
        let about = "We would use pbm, which plays board games by message. Each message holds the whole game, and there \
                     is no account to make.";
        let order = if opened.lacks_my_move() {
            "\n\nI move first, so wait for my next mail before you answer."
        } else {
            ""
        };
        [opening.trim_end(), about, &how].join("\n\n") + order
    }
}

/// Whether the sender has started the game, and nobody has answered yet.
fn is_invitation(game: &OpenGame) -> bool {
    let is_unanswered = game.game().seating().guest.is_none() && game.game().to_move().is_some();
    game.mode() == Mode::TwoPlayer && is_unanswered && game.my_seat() == Some(Seat::Creator)
}

/// Only the player to move can see that roll, so a mail cannot show it.
fn about_pending_roll(game: &Match) -> String {
    let view = game.view(None);
    let Some((Awaits::Turn, side)) = view.awaits().filter(|_| view.dice_pending()) else {
        return String::new();
    };
    format!(
        "This is the board before the dice are rolled for {}'s turn, and they\ncan change it. Open the game to see \
         the new board before you choose a move.\n\n",
        game.rules().side_name(side)
    )
}

fn last_move(game: &Match) -> Option<String> {
    let view = game.view(None);
    let last = view.recent().last().filter(|record| record.number > 0)?;
    Some(report::record_lines(last, game.rules()))
}

/// What has just happened.
fn news(game: &Match) -> String {
    if !game.resigned_sides().is_empty() {
        return game.view(None).status();
    }
    let Some(mut text) = last_move(game) else { return format!("A new game of {}.", game.rules().title) };
    let entries = game.log().entries().len();
    let view = game.view(None);
    let words = |turn: &dyn std::fmt::Display| view.position().in_words(turn);
    // A consent travels with the turn after the one that it is about.
    for takeback in [entries - 1, entries].into_iter().filter_map(|entry| game.takeback_at(entry)) {
        let turn = game.log().turns_within(takeback.entry);
        let change = format!(
            "{} in place of {}",
            words(&game.log().entries()[takeback.entry - 1]),
            words(&takeback.old)
        );
        text += &match takeback.consent {
            Some(_) => format!("We have agreed to take back turn {turn}: {change}.\n"),
            None => format!(
                "May I take back turn {turn}, and play {change}?\nTo agree: pbm takeback <file or log> --agree\n"
            ),
        };
    }
    text
}
