//! The terms of a new game, beside a picture of how it might start.

use std::time::Duration;

use crossterm::event::KeyCode;

use super::board::Board;
use super::canvas::{Area, Canvas};
use super::column::{Column, beside_board};
use super::command::Command;
use super::key_bar::{Binding, KeyBar};
use super::palette::{ADVICE, ALERT, FAINT, HEADING, PLAIN, SELECTED, STRONG};
use super::reading::Reading;
use super::request::AppRequest;
use crate::session::{Clearance, Direction, Gate, Highlights, Input, Press, Terms, cycled};

pub struct NewGameScreen {
    terms: Terms,
    row: usize,
    /// Starting a game signs its invitation.
    gate: Gate,
    was_too_soon: bool,
}

impl NewGameScreen {
    /// `opened_by` is the press that asked for this screen, unless it is the first.
    pub fn new(terms: Terms, opened_by: Option<Press>) -> Self {
        Self { terms, row: 0, gate: Gate::after(opened_by), was_too_soon: false }
    }

    pub fn shown(&mut self, at: Duration) {
        self.gate.shown(self.gate.serial(), at);
    }

    pub fn hidden(&mut self) {
        self.gate.confirmation_hidden();
    }

    pub fn keys(&self) -> KeyBar {
        let task = vec![
            Binding::arrows(&[Direction::Up, Direction::Down], "choose", Command::Arrow),
            Binding::arrows(&[Direction::Left, Direction::Right], "change", Command::Arrow),
            Binding::new(KeyCode::Enter, "start", Command::Play(Input::Confirm)),
        ];
        let general = vec![
            Binding::letter('?', "rules", Command::Rules),
            Binding::letter('m', "menu", Command::Menu).also(KeyCode::Esc, Command::Menu),
            Binding::letter('q', "quit", Command::Quit),
        ];
        KeyBar([task, general])
    }

    pub fn act(&mut self, command: Command, press: Press) -> Option<AppRequest> {
        let clearance = self.gate.admit(press);
        self.was_too_soon = false;
        match command {
            Command::Play(Input::Confirm) if clearance == Clearance::Confirm => {
                return Some(AppRequest::Start(self.terms.clone()));
            }
            Command::Play(Input::Confirm) => self.was_too_soon = true,
            Command::Rules => return Some(AppRequest::Read(Reading::rules(self.terms.rules()))),
            Command::Arrow(direction @ (Direction::Up | Direction::Down)) => {
                self.row = cycled(self.row, self.terms.rows().len(), direction == Direction::Down);
            }
            Command::Arrow(direction) => self.adjust(self.row, direction),
            Command::Adjust(row, direction) => self.adjust(row, direction),
            _ => {}
        }
        None
    }

    fn adjust(&mut self, row: usize, direction: Direction) {
        self.row = row;
        self.terms.step(row, direction == Direction::Right);
        self.gate.confirmation_changed();
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Area) {
        let (board, side) = beside_board(area);
        Board { scene: &self.terms.sample(), highlights: &Highlights::default() }.draw_whole(canvas, board);
        canvas
            .hotspots
            .retain(|_, command| !matches!(command, Command::Play(Input::Cell(_)) | Command::Scroll(_)));
        let mut heading = Column::new(side);
        heading.say(self.terms.rules().title(), HEADING);
        heading.say(self.terms.rules().summary(), PLAIN);
        let mut y = heading.draw(canvas) + 1;
        for (index, term) in self.terms.rows().into_iter().enumerate() {
            let style = if index == self.row { SELECTED } else { STRONG };
            let x = canvas.text(side.x, y, &format!("{:8}", term.name), FAINT);
            let x = canvas.button(x, y, " ‹ ", style, Command::Adjust(index, Direction::Left));
            canvas.button(
                x,
                y,
                &format!("{:^12} › ", term.value),
                style,
                Command::Adjust(index, Direction::Right),
            );
            y += 2;
        }
        let mut footing = Column::new(Area { y, height: side.bottom() - y, ..side });
        if self.was_too_soon {
            footing.say(Gate::TOO_SOON, ALERT);
        }
        footing.say(&self.terms.about(), ADVICE);
        footing.draw(canvas);
    }
}
