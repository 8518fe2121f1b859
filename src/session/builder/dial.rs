//! Choosing a ring and turning it. A turn is written as where the ring's top goes.

use super::partial::step_to;
use super::steering::{Complaint, Steering, TurnBuilder, arrows, next_of, restart};
use crate::notation::{Cell, Step};
use crate::session::screen::{Button, Highlights, RingTurn};
use crate::session::{Direction, Input};

pub struct Dial;

fn choose_ring(builder: &mut TurnBuilder, ring: u8) {
    builder.partial.release();
    let top = builder.partial.starts().into_iter().find(|top| top.row == ring);
    builder.cursor = top.unwrap_or(builder.cursor);
}

/// The steps that turn the chosen ring, if it may turn that way.
fn turning(builder: &TurnBuilder, clockwise: bool) -> Option<[Step; 2]> {
    turning_of(builder, builder.cursor, clockwise)
}

fn barred(builder: &TurnBuilder) -> Option<RingTurn> {
    let both_ways = |top| [true, false].map(|clockwise| RingTurn { top, clockwise });
    let mut turns = builder.partial.starts().into_iter().flat_map(both_ways);
    turns.find(|turn| turning_of(builder, turn.top, turn.clockwise).is_none())
}

fn turning_of(builder: &TurnBuilder, top: Cell, clockwise: bool) -> Option<[Step; 2]> {
    let top = step_to(top);
    let half_way = builder.scene().layout.size().1 / 2;
    let mut ways = builder.partial.choices_after(&[top]).steps.into_iter();
    ways.find(|way| (way.cell.column <= half_way) == clockwise).map(|way| [top, way])
}

impl Steering for Dial {
    fn begin(&self, builder: &mut TurnBuilder) {
        choose_ring(builder, builder.cursor.row);
    }

    fn act(&self, builder: &mut TurnBuilder, input: Input) -> Result<(), Complaint> {
        match input {
            Input::Cell(cell) => choose_ring(builder, cell.row),
            Input::Arrow(direction @ (Direction::Up | Direction::Down)) => {
                let next = next_of(&builder.partial.starts(), builder.cursor, direction == Direction::Down);
                choose_ring(builder, next.unwrap_or(builder.cursor).row);
            }
            Input::Arrow(direction) => {
                let ring = Cell::row_name(builder.cursor.row);
                let steps = turning(builder, direction == Direction::Right);
                builder.partial.set_steps(&steps.ok_or(format!("Ring {ring} may not turn that way now."))?);
            }
            _ => {}
        }
        Ok(())
    }

    fn keys(&self, _: &TurnBuilder) -> Vec<Button> {
        arrows(&[Direction::Up, Direction::Down], "ring")
    }

    fn buttons(&self, builder: &TurnBuilder) -> Vec<Button> {
        let mut buttons = arrows(&[Direction::Left], "counter-clockwise");
        buttons.extend(arrows(&[Direction::Right], "clockwise"));
        buttons.extend(builder.turn().map(|_| restart()));
        buttons
    }

    fn advice(&self, builder: &TurnBuilder) -> String {
        let ring = Cell::row_name(builder.cursor.row);
        match (builder.turn(), turning(builder, true), turning(builder, false)) {
            (Some(_), ..) => "Confirm, or try another.".to_owned(),
            (None, Some(_), None) => format!("Turn ring {ring} clockwise, or choose another."),
            (None, None, Some(_)) => format!("Turn ring {ring} counter-clockwise, or choose another."),
            (None, ..) => format!("Turn ring {ring}, or choose another."),
        }
    }

    fn highlights(&self, builder: &TurnBuilder) -> Highlights {
        Highlights { cursor: Some(builder.cursor), barred: barred(builder), ..Highlights::default() }
    }
}
