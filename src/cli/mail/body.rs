//! What a mail says. It goes to other people, so it is made from each game as anyone may see it.

use anyhow::Result;

use crate::cli::report::{self, Style};
use crate::cli::sending::Spelling;
use crate::player::mail::Enclosure;
use crate::referee::Match;
use crate::render;
use crate::transport::letter::Picture;

#[derive(Clone, Copy)]
pub struct MailBody<'a> {
    pub note: &'a str,
    pub games: &'a [Enclosure<'a>],
    pub spelling: Spelling,
    /// The address of the web page, if the mail links to it.
    pub page: Option<&'a str>,
}

impl MailBody<'_> {
    pub fn with_boards(&self) -> String {
        self.text(|game| report::board(&game.view(None), Style::default()))
    }

    /// Short enough for a link.
    pub fn without_boards(&self) -> String {
        self.text(|game| {
            format!("{}, game {}. {}\n", game.rules().title, game.log().short_id(), game.view(None).status())
        })
    }

    pub fn pictures(&self) -> Result<Vec<Picture>> {
        let picture = |game: &Match| {
            let name = format!("{}-{}.png", game.rules().name(), game.log().short_id());
            Ok(Picture { name, png: render::png(&game.view(None).scene())? })
        };
        self.matches().map(picture).collect()
    }

    fn matches(&self) -> impl Iterator<Item = &Match> {
        self.games.iter().map(|it| it.game.game())
    }

    fn text(&self, position: impl Fn(&Match) -> String) -> String {
        let mut paragraphs = vec![self.note.to_owned()];
        for game in self.matches() {
            paragraphs.push(news(game));
            paragraphs.push(position(game) + &game.one_key_notice().unwrap_or_default());
            let link = |page| format!("To play in a browser:\n{}", self.spelling.link(page, game));
            paragraphs.extend(self.page.map(link));
        }
        paragraphs.push(match self.games {
            [_] => "Save this mail, or copy the log below, and run: pbm show <file or log>".to_owned(),
            _ => "Save this mail, and run: pbm import <file>".to_owned(),
        });
        paragraphs.extend(self.matches().map(|game| self.spelling.text(game)));
        let written = paragraphs.iter().map(|it| it.trim_end()).filter(|it| !it.is_empty());
        written.collect::<Vec<_>>().join("\n\n") + "\n"
    }
}

/// What has just happened.
fn news(game: &Match) -> String {
    let rules = game.rules();
    let view = game.view(None);
    if !game.resigned_sides().is_empty() {
        return view.status();
    }
    let Some(last) = view.recent().last().filter(|record| record.number > 0) else {
        return format!("Shall we play {}?", rules.title);
    };
    let mut text = report::record_lines(last, rules);
    let entries = game.log().entries().len();
    // A consent travels with the turn after the one that it is about.
    for takeback in [entries - 1, entries].into_iter().filter_map(|entry| game.takeback_at(entry)) {
        let turn = game.log().turns_within(takeback.entry);
        let change = format!("{} in place of {}", game.log().entries()[takeback.entry - 1], takeback.old);
        text += &match takeback.consent {
            Some(_) => format!("Turn {turn} is taken back by consent: {change}.\n"),
            None => format!(
                "May I take back turn {turn}, and play {change}?\nTo agree: pbm takeback <file or log> --agree\n"
            ),
        };
    }
    text
}
