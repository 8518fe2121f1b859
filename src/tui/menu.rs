//! The first screen: the player's unfinished games, and the games to start.

use crossterm::event::KeyCode;

use super::canvas::{Area, Canvas};
use super::column::Column;
use super::command::Command;
use super::key_bar::{Binding, KeyBar};
use super::lettering;
use super::palette::{ADVICE, FAINT, HEADING, SELECTED, STRONG};
use super::reading::Reading;
use super::request::AppRequest;
use crate::game::Rules;
use crate::session::{Direction, Press, cycled, in_menu_order};

const WIDEST: i32 = 76;
/// How many games Page Up and Page Down go by.
const PAGE: isize = 15;
/// Below the lists: a gap, the chosen game's summary, and how to open a friend's message.
const FOOT_LINES: i32 = 4;

/// One of the player's unfinished games.
pub struct Waiting {
    pub id: String,
    pub rules: &'static Rules,
    pub label: String,
    /// Otherwise it waits for the opponent.
    pub is_for_me: bool,
}

enum Line {
    Heading(String),
    /// With its index among the waiting games and then the games to start.
    Choice(usize, String),
}

pub struct Menu {
    waiting: Vec<Waiting>,
    games: Vec<&'static Rules>,
    /// The waiting games count first.
    selected: usize,
}

fn heading_for(rules: &Rules) -> &'static str {
    match (rules.classic(), rules.postal()) {
        (Some(_), _) => "Start a game: fair and short, the best to play with a friend",
        (None, None) => "More games",
        (None, Some(_)) => "The classic rules, as their authors made them",
    }
}

impl Menu {
    pub fn new(waiting: Vec<Waiting>, games: &[&'static Rules]) -> Self {
        Self { waiting, games: in_menu_order(games), selected: 0 }
    }

    pub fn keys(&self) -> KeyBar {
        let keys = vec![
            Binding::arrows(&[Direction::Up, Direction::Down], "choose", Command::Arrow)
                .also(KeyCode::PageDown, Command::TurnPage(Direction::Down))
                .also(KeyCode::PageUp, Command::TurnPage(Direction::Up)),
            Binding::new(KeyCode::Enter, "play", Command::Item(self.selected)),
            Binding::letter('s', "standings", Command::Standings),
            Binding::letter('?', "rules", Command::Rules),
            Binding::letter('q', "quit", Command::Quit).also(KeyCode::Esc, Command::Quit),
        ];
        KeyBar([Vec::new(), keys])
    }

    fn rules_at(&self, index: usize) -> Option<&'static Rules> {
        self.waiting.iter().map(|game| game.rules).chain(self.games.iter().copied()).nth(index)
    }

    pub fn act(&mut self, command: Command, press: Press) -> Option<AppRequest> {
        match command {
            Command::Arrow(direction) | Command::Scroll(direction) => {
                let count = self.waiting.len() + self.games.len();
                self.selected = cycled(self.selected, count.max(1), direction == Direction::Down);
                None
            }
            Command::TurnPage(direction) => {
                let last = (self.waiting.len() + self.games.len()).saturating_sub(1);
                let lines = PAGE * isize::from(direction.offset().0);
                self.selected = self.selected.saturating_add_signed(lines).min(last);
                None
            }
            Command::Item(index) => Some(match self.waiting.get(index) {
                Some(game) => AppRequest::OpenStored(game.id.clone()),
                None => AppRequest::NewGame(self.rules_at(index)?, press),
            }),
            Command::Standings => Some(AppRequest::Standings),
            Command::Rules => Some(AppRequest::Read(Reading::rules(self.rules_at(self.selected)?))),
            _ => None,
        }
    }

    fn game_lines(&self) -> Vec<Line> {
        let mut lines = Vec::new();
        let mut indexes = self.waiting.len()..;
        for group in self.games.chunk_by(|one, next| heading_for(one) == heading_for(next)) {
            lines.push(Line::Heading(heading_for(group[0]).to_owned()));
            let choices = group.iter().zip(&mut indexes);
            lines.extend(choices.map(|(rules, index)| Line::Choice(index, rules.title().to_owned())));
        }
        lines
    }

    fn waiting_heading(&self) -> String {
        let mine = self.waiting.iter().filter(|game| game.is_for_me).count();
        match (mine, self.waiting.len() - mine) {
            (mine, 0) => format!("Waiting for you: {mine}"),
            (0, theirs) => format!("Waiting for a reply: {theirs}"),
            (mine, theirs) => format!("Waiting for you: {mine}, and for a reply: {theirs}"),
        }
    }

    fn waiting_lines(&self) -> Vec<Line> {
        if self.waiting.is_empty() {
            return Vec::new();
        }
        let games = self.waiting.iter().enumerate();
        let mut lines = vec![Line::Heading(self.waiting_heading())];
        lines.extend(games.map(|(index, game)| Line::Choice(index, game.label.clone())));
        lines.push(Line::Heading(" ".to_owned()));
        lines
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Area) {
        let room = area.height - FOOT_LINES;
        let mut lines = self.waiting_lines();
        lines.extend(self.game_lines());
        let has_title = lines.len() as i32 + lettering::HEIGHT < room;
        let title_height = if has_title { lettering::HEIGHT + 1 } else { 0 };
        let height = title_height + room.min(lines.len() as i32) + FOOT_LINES;
        let place = area.centred(WIDEST.min(area.width), height);
        if has_title {
            lettering::draw(canvas, place, "pbm", HEADING);
        }
        let mut column =
            Column::new(Area { y: place.y + title_height, height: height - title_height, ..place });
        let chosen =
            lines.iter().position(|line| matches!(line, Line::Choice(index, _) if *index == self.selected));
        let first = (chosen.unwrap_or(0) + 1).saturating_sub(room.max(1) as usize);
        for line in lines.iter().skip(first).take(room.max(1) as usize) {
            match line {
                Line::Heading(text) => column.brief(text, HEADING, 1),
                Line::Choice(index, text) => {
                    let style = if *index == self.selected { SELECTED } else { STRONG.not_bold() };
                    column.item(text, style, Command::Item(*index));
                }
            }
        }
        match lines.len() > first + room.max(1) as usize {
            true => column.item(
                "↓ More below, with the games to start",
                FAINT,
                Command::TurnPage(Direction::Down),
            ),
            false => column.gap(),
        }
        column.say(self.rules_at(self.selected).map_or("", Rules::summary), ADVICE);
        column.say("Did a friend send you a game? Paste their message here.", FAINT);
        column.draw(canvas);
    }
}
