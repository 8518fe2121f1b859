//! A marker that slides along one row. Its path names where it starts, turns back and stops.

use std::cmp::Ordering;

use super::partial::step_to;
use super::steering::{Complaint, Steering, TurnBuilder, arrows, restart};
use crate::notation::{Cell, Step};
use crate::session::screen::{Button, Highlights};
use crate::session::{Direction, Input};

pub struct Slider;

fn heading(from: Step, to: Step) -> Ordering {
    from.cell.cmp(&to.cell)
}

/// The legal path that brings the marker to a cell: by going on, by turning back, or else by a shorter last leg.
fn path_to(builder: &TurnBuilder, cell: Cell) -> Option<Vec<Step>> {
    let steps = builder.partial.steps();
    let goal = step_to(cell);
    let (&last, before) = steps.split_last()?;
    let goes_on = before.last().is_some_and(|&previous| heading(previous, last) == heading(last, goal));
    let paths = [
        (!goes_on).then(|| [steps, &[goal]].concat()),
        Some([before, &[goal]].concat()),
        (before.last() == Some(&goal)).then(|| before.to_vec()),
    ];
    paths.into_iter().flatten().find(|path| builder.partial.choices_after(path).complete)
}

fn why_not(builder: &TurnBuilder, cell: Cell) -> Complaint {
    match *builder.partial.steps() {
        [_, turn, stop] if heading(turn, step_to(cell)) != heading(turn, stop) => {
            "You may turn back only once.".to_owned()
        }
        _ => format!("The game would end before {cell}."),
    }
}

fn ends_the_game(builder: &TurnBuilder) -> bool {
    let mut position = builder.partial.start().clone();
    let played = builder.turn().map(|turn| position.play(&turn.to_string()));
    played == Some(Ok(())) && position.outcome().is_some()
}

impl Steering for Slider {
    fn begin(&self, builder: &mut TurnBuilder) {
        let starts = builder.partial.starts();
        builder.cursor = starts.get(starts.len() / 2).copied().unwrap_or(builder.cursor);
        builder.partial.set_steps(&[step_to(builder.cursor)]);
    }

    fn act(&self, builder: &mut TurnBuilder, input: Input) -> Result<(), Complaint> {
        let cell = match input {
            Input::Arrow(direction @ (Direction::Left | Direction::Right)) => {
                direction.beside(builder.cursor)
            }
            Input::Cell(cell) => Cell::new(builder.cursor.row, cell.column),
            _ => return Ok(()),
        };
        if cell != builder.cursor && builder.scene().layout.contains(cell) {
            let path = path_to(builder, cell).ok_or_else(|| why_not(builder, cell))?;
            builder.partial.set_steps(&path);
            builder.cursor = cell;
        }
        Ok(())
    }

    fn keys(&self, _: &TurnBuilder) -> Vec<Button> {
        arrows(&[Direction::Left, Direction::Right], "slide")
    }

    fn buttons(&self, builder: &TurnBuilder) -> Vec<Button> {
        if builder.partial.steps().len() > 1 { vec![restart()] } else { Vec::new() }
    }

    fn advice(&self, builder: &TurnBuilder) -> String {
        if ends_the_game(builder) {
            return "This move ends the game.".to_owned();
        }
        match builder.partial.steps().len() {
            1 if builder.partial.starts().len() > 1 => "Choose where to start.",
            1 => "Slide the marker, or stay.",
            2 => "You may turn back once.",
            _ => "You have turned back.",
        }
        .to_owned()
    }

    fn highlights(&self, builder: &TurnBuilder) -> Highlights {
        let row = builder.scene().layout.cells().filter(|cell| cell.row == builder.cursor.row);
        let lit = row.filter(|&cell| cell != builder.cursor && path_to(builder, cell).is_some()).collect();
        Highlights { cursor: Some(builder.cursor), lit, ..Highlights::default() }
    }
}
