//! The first screen: the games that wait for the player, and the games to start.

use crossterm::event::KeyCode;

use super::app::Request;
use super::canvas::{Area, Canvas};
use super::column::Column;
use super::command::{Binding, Command, Direction, KeyBar};
use super::hand::cycled;
use super::lettering;
use super::page::Page;
use super::palette::{ADVICE, FAINT, HEADING, SELECTED, STRONG};
use crate::game::Rules;
use crate::games;
use crate::referee::Match;

const WIDEST: i32 = 76;
/// The lines that are not the waiting games': the title, and the games to start with their headings.
const OTHER_LINES: i32 = lettering::HEIGHT + 13;

pub struct Menu {
    waiting: Vec<(String, Match)>,
    /// The waiting games count first.
    selected: usize,
}

impl Menu {
    pub fn new(waiting: Vec<(String, Match)>) -> Self {
        Self { waiting, selected: 0 }
    }

    pub fn keys(&self) -> KeyBar {
        let keys = vec![
            Binding::arrows(&[Direction::Up, Direction::Down], "choose"),
            Binding::new(KeyCode::Enter, "play", Command::Item(self.selected)),
            Binding::letter('?', "rules", Command::Rules),
            Binding::letter('q', "quit", Command::Quit).also(KeyCode::Esc, Command::Quit),
        ];
        KeyBar([Vec::new(), keys])
    }

    fn rules_at(&self, index: usize) -> &'static Rules {
        self.waiting
            .get(index)
            .map_or_else(|| games::ALL[index - self.waiting.len()], |(_, game)| game.rules())
    }

    pub fn act(&mut self, command: Command) -> Option<Request> {
        match command {
            Command::Arrow(direction) | Command::Scroll(direction) => {
                let count = self.waiting.len() + games::ALL.len();
                self.selected = cycled(self.selected, count, direction == Direction::Down);
                None
            }
            Command::Item(index) => Some(match self.waiting.get(index) {
                Some((_, game)) => Request::Open { game: Box::new(game.clone()), timed: false },
                None => Request::Setup(self.rules_at(index)),
            }),
            Command::Rules => Some(Request::Read(Page::rules(self.rules_at(self.selected)))),
            _ => None,
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Area) {
        let room = (area.height - OTHER_LINES).max(1) as usize;
        let shown = self.waiting.len().min(room);
        let place = area.centred(WIDEST.min(area.width), (OTHER_LINES + shown as i32).min(area.height));
        let title_height = if area.height > OTHER_LINES { lettering::HEIGHT + 1 } else { 0 };
        if title_height > 0 {
            lettering::draw(canvas, place, "pbm", HEADING);
        }
        let mut column =
            Column::new(Area { y: place.y + title_height, height: place.height - title_height, ..place });
        let style = |index| if index == self.selected { SELECTED } else { STRONG.not_bold() };
        if shown > 0 {
            column.say(&format!("Waiting for you: {}", self.waiting.len()), HEADING);
            let first = (self.selected + 1).min(self.waiting.len()).saturating_sub(shown);
            for (index, (label, _)) in self.waiting.iter().enumerate().skip(first).take(shown) {
                column.item(label, style(index), Command::Item(index));
            }
            column.gap();
        }
        column.say("Start a game", HEADING);
        for (index, rules) in (self.waiting.len()..).zip(games::ALL) {
            column.item(rules.title, style(index), Command::Item(index));
        }
        column.gap();
        column.say(self.rules_at(self.selected).summary, ADVICE);
        column.gap();
        column.say("Did a friend send you a log? Paste it here.", FAINT);
        column.draw(canvas);
    }
}
