//! The terms of a new game, beside a picture of how it might start.

use crossterm::event::KeyCode;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::app::Request;
use super::board::{Board, Highlights};
use super::canvas::{Area, Canvas};
use super::column::{Column, beside_board};
use super::command::{Binding, Command, Direction, KeyBar};
use super::hand::cycled;
use super::page::Page;
use super::palette::{ADVICE, FAINT, HEADING, PLAIN, SELECTED, STRONG};
use crate::game::{Chance, Position, Rules, Side, Solo};
use crate::log::Mode;
use crate::referee::Invitation;
use crate::scene::Controls;

#[derive(Clone, Copy)]
struct Company {
    name: &'static str,
    about: &'static str,
    mode: Mode,
    timed: bool,
}

const fn company(name: &'static str, mode: Mode, about: &'static str) -> Company {
    Company { name, about, mode, timed: false }
}

const COMPANIES: [Company; 5] = [
    company("the bot", Mode::Bot, "The bot answers each turn at once."),
    company("a friend", Mode::TwoPlayer, "Each turn gives you a log to send by mail or chat."),
    company("hotseat", Mode::Hotseat, "Two people take turns at this keyboard."),
    company("solo", Mode::Solo, "You play alone."),
    Company {
        timed: true,
        ..company("timed solo", Mode::Solo, "You play alone, and a shrinking bar ends each turn.")
    },
];

#[derive(Clone, Copy)]
enum Row {
    Company,
    Side,
    Option(usize),
}

pub struct Setup {
    rules: &'static Rules,
    company: usize,
    side: Side,
    /// One for each of the game's options.
    values: Vec<String>,
    row: usize,
}

impl Setup {
    pub fn new(rules: &'static Rules) -> Self {
        let values = rules.options().iter().map(|option| option.choices()[0].to_owned()).collect();
        Self { rules, company: 0, side: Side::First, values, row: 0 }
    }

    /// `None` if the game does not take these values.
    fn position(&self, values: &[String]) -> Option<Position> {
        let names = self.rules.options().iter().map(|option| option.name());
        let options: Vec<_> = names.zip(values.iter().map(String::as_str)).collect();
        Position::new(self.rules, &options, COMPANIES[self.company].mode == Mode::Solo).ok()
    }

    /// How many of [`COMPANIES`] suit this game.
    fn companies(&self) -> usize {
        let slides =
            self.position(&self.values).is_some_and(|start| start.scene().controls == Controls::Slider);
        if self.rules.solo() == Solo::No { 3 } else { 4 + usize::from(slides) }
    }

    fn may_move_second(&self) -> bool {
        let mode = COMPANIES[self.company].mode;
        mode == Mode::Bot || (mode == Mode::TwoPlayer && self.rules.chance != Chance::Early)
    }

    fn rows(&self) -> Vec<Row> {
        let side = self.may_move_second().then_some(Row::Side);
        [Row::Company].into_iter().chain(side).chain((0..self.values.len()).map(Row::Option)).collect()
    }

    fn adjust(&mut self, forwards: bool) {
        match self.rows()[self.row] {
            Row::Company => self.company = cycled(self.company, self.companies(), forwards),
            Row::Side => self.side = self.side.other(),
            Row::Option(index) => {
                let (choices, mut values) = (self.rules.options()[index].choices(), self.values.clone());
                values[index] = match (choices, values[index].parse::<i64>()) {
                    ([_], Ok(number)) => (number + if forwards { 1 } else { -1 }).to_string(),
                    _ => {
                        let present = choices.iter().position(|choice| *choice == values[index]).unwrap_or(0);
                        choices[cycled(present, choices.len(), forwards)].to_owned()
                    }
                };
                if self.position(&values).is_some() {
                    self.values = values;
                }
            }
        }
    }

    fn start(&self) -> Request {
        let (company, mut invitation) = (COMPANIES[self.company], Invitation::new(self.rules, [0; 8]));
        let names = self.rules.options().iter().map(|option| option.name().to_owned());
        invitation.options = names.zip(self.values.clone()).collect();
        invitation.mode = company.mode;
        invitation.side = if self.may_move_second() { self.side } else { Side::First };
        Request::Start { invitation, timed: company.timed }
    }

    pub fn keys(&self) -> KeyBar {
        let task = vec![
            Binding::arrows(&[Direction::Up, Direction::Down], "choose"),
            Binding::arrows(&[Direction::Left, Direction::Right], "change"),
            Binding::new(KeyCode::Enter, "start", Command::Confirm),
        ];
        let general = vec![
            Binding::letter('?', "rules", Command::Rules),
            Binding::letter('m', "menu", Command::Menu).also(KeyCode::Esc, Command::Menu),
            Binding::letter('q', "quit", Command::Quit),
        ];
        KeyBar([task, general])
    }

    pub fn act(&mut self, command: Command) -> Option<Request> {
        match command {
            Command::Confirm => return Some(self.start()),
            Command::Rules => return Some(Request::Read(Page::rules(self.rules))),
            Command::Arrow(direction @ (Direction::Up | Direction::Down)) => {
                self.row = cycled(self.row, self.rows().len(), direction == Direction::Down);
            }
            Command::Arrow(direction) => self.adjust(direction == Direction::Right),
            Command::Adjust(row, direction) => {
                self.row = row;
                self.adjust(direction == Direction::Right);
            }
            _ => {}
        }
        None
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Area) {
        let (board, side) = beside_board(area);
        if let Some(mut position) = self.position(&self.values) {
            let mut sample = ChaCha8Rng::seed_from_u64(1);
            position.roll(&mut |bound| sample.next_u32() % bound);
            Board { scene: &position.scene(), highlights: &Highlights::default() }.draw_whole(canvas, board);
        }
        canvas.hotspots.retain(|_, command| !matches!(command, Command::Cell(_) | Command::Scroll(_)));
        let mut heading = Column::new(side);
        heading.say(self.rules.title, HEADING);
        heading.say(self.rules.summary, PLAIN);
        let mut y = heading.draw(canvas) + 1;
        for (index, row) in self.rows().into_iter().enumerate() {
            let (name, value) = match row {
                Row::Company => ("play", COMPANIES[self.company].name.to_owned()),
                Row::Side => (
                    "you are",
                    format!("{}, {}", self.rules.side_name(self.side), ["1st", "2nd"][self.side.index()]),
                ),
                Row::Option(option) => (self.rules.options()[option].name(), self.values[option].clone()),
            };
            let style = if index == self.row { SELECTED } else { STRONG };
            let x = canvas.text(side.x, y, &format!("{name:8}"), FAINT);
            let x = canvas.button(x, y, " ‹ ", style, Command::Adjust(index, Direction::Left));
            canvas.button(x, y, &format!("{value:^12} › "), style, Command::Adjust(index, Direction::Right));
            y += 2;
        }
        let mut footing = Column::new(Area { y, height: side.bottom() - y, ..side });
        footing.say(COMPANIES[self.company].about, ADVICE);
        footing.draw(canvas);
    }
}
