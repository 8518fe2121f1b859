//! A marker that slides along one row. Its path names where it starts, turns back and stops.

use std::cmp::Ordering;

use super::partial::step_to;
use super::steering::{Complaint, Steering, TurnBuilder, arrows, restart};
use crate::game::{Outcome, Position, Side, Story};
use crate::notation::{Cell, Order, Path, Step};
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

fn after(builder: &TurnBuilder, order: Order) -> Position {
    let mut position = builder.partial.start().clone();
    position.give(&order, &mut Story::unheard());
    position
}

/// The position that the path on the board leads to.
fn result(builder: &TurnBuilder) -> Option<Position> {
    builder.partial.whole_order().map(|order| after(builder, order))
}

fn is_lost_by(side: Side, position: &Position) -> bool {
    position
        .outcome()
        .is_some_and(|outcome| outcome == Outcome::Finished || outcome == Outcome::Won(side.other()))
}

pub fn stays_and_loses(builder: &TurnBuilder) -> bool {
    let stays = builder.partial.steps().len() == 1 && builder.partial.starts().len() == 1;
    let goes_on = |order: Order| after(builder, order).outcome().is_none();
    stays
        && result(builder).is_some_and(|position| is_lost_by(builder.partial.side, &position))
        && builder.partial.start().orders().into_iter().any(goes_on)
}

/// Where a marker is offered its first place: as near the middle as it comes to no harm.
fn harmless_start(builder: &TurnBuilder) -> Option<Cell> {
    let starts = builder.partial.starts();
    let middle = *starts.get(starts.len() / 2)?;
    let score =
        |position: &Position| position.game().tally().map(|it| it.counts[builder.partial.side.index()]);
    starts.into_iter().min_by_key(|&cell| {
        let next = after(builder, Path::at(cell).into());
        (next.outcome().is_some(), score(&next) < score(builder.partial.start()), cell.steps_to(middle))
    })
}

impl Steering for Slider {
    fn begin(&self, builder: &mut TurnBuilder) {
        builder.cursor = harmless_start(builder).unwrap_or(builder.cursor);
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
        if stays_and_loses(builder) {
            return "Staying here ends the game. Slide the marker away.".to_owned();
        }
        if result(builder).is_some_and(|position| position.outcome().is_some()) {
            return "This move ends the game.".to_owned();
        }
        match builder.partial.steps().len() {
            1 if builder.partial.starts().len() > 1 => "Choose where to start.",
            1 => "Slide the marker, or stay.",
            2 => "You may turn back once.",
            _ => "You have used your one turn back. Confirm, or restart.",
        }
        .to_owned()
    }

    fn highlights(&self, builder: &TurnBuilder) -> Highlights {
        let row = builder.scene().layout.cells().filter(|cell| cell.row == builder.cursor.row);
        let lit = row.filter(|&cell| cell != builder.cursor && path_to(builder, cell).is_some()).collect();
        Highlights { cursor: Some(builder.cursor), lit, ..Highlights::default() }
    }
}
