//! A cursor that picks the cells of a move one by one.

use super::partial::step_to;
use super::steering::{Complaint, Steering, TurnBuilder, arrows, next_of, undo_and_restart};
use crate::notation::{Cell, Step};
use crate::scene::Layout;
use crate::session::screen::{Button, Highlights};
use crate::session::{Direction, Input};

pub struct Cursor;

/// The cell that lies that way on the screen.
fn towards(layout: Layout, cell: Cell, direction: Direction) -> Option<Cell> {
    let mut ways = match (layout, direction) {
        (Layout::Hexagon { .. }, Direction::Up) => vec![(-1, -1), (-1, 0), (0, -1)],
        (Layout::Hexagon { .. }, Direction::Down) => vec![(1, 1), (1, 0), (0, 1)],
        (Layout::Hexagon { .. }, Direction::Left) => vec![(1, 0), (0, -1)],
        (Layout::Hexagon { .. }, Direction::Right) => vec![(0, 1), (-1, 0)],
        _ => vec![direction.offset()],
    };
    // No hexagon lies straight to the side, so the cursor zigzags and keeps its height.
    if ways.len() == 2 && (cell.row + cell.column) % 2 == 1 {
        ways.reverse();
    }
    ways.into_iter().map(|(rows, columns)| cell.offset(rows, columns)).find(|&next| layout.contains(next))
}

/// Where the order under way can go on, or else where a further order of this turn can start.
fn next_cells(builder: &TurnBuilder) -> Vec<Cell> {
    let choices = builder.partial.choices();
    if choices.complete && choices.steps.is_empty() {
        return builder.partial.with_order_finished().starts();
    }
    choices.steps.iter().map(|step| step.cell).collect()
}

fn is_on_last_step(builder: &TurnBuilder) -> bool {
    builder.partial.steps().last().is_some_and(|step| step.cell == builder.cursor)
}

fn pick(builder: &mut TurnBuilder) -> Result<(), Complaint> {
    let cell = builder.cursor;
    let start = [step_to(cell)];
    if is_on_last_step(builder) {
        // A second click on a piece puts it down again.
        if builder.partial.whole_order().is_none() {
            builder.partial.undo_step();
        }
    } else if let Some(steps) = builder.partial.extended_to(cell) {
        builder.partial.set_steps(&steps);
    } else if builder.partial.with_order_finished().allows(&start) {
        builder.partial.finish_order();
        builder.partial.set_steps(&start);
    } else if let Some(steps) = builder.partial.diverted_to(cell) {
        builder.partial.set_steps(&steps);
    } else if builder.partial.allows(&start) {
        builder.partial.set_steps(&start);
    } else {
        return Err(why_not(builder, cell));
    }
    Ok(())
}

fn must_capture(builder: &TurnBuilder) -> bool {
    let starts = builder.partial.starts();
    let only_takes = |&start: &Cell| {
        let choices = builder.partial.choices_after(&[step_to(start)]);
        !choices.complete && choices.steps.iter().all(|step| step.takes)
    };
    let scene = builder.scene();
    !starts.is_empty() && starts.iter().all(|start| scene.piece_at(*start).is_some() && only_takes(start))
}

fn why_not(builder: &TurnBuilder, cell: Cell) -> Complaint {
    let is_own = builder.scene().piece_at(cell).is_some_and(|look| look.side == Some(builder.partial.side));
    let is_under_way = !builder.partial.steps().is_empty() && !builder.partial.choices().steps.is_empty();
    if is_own && must_capture(builder) {
        format!("You must capture, and the piece on {cell} cannot.")
    } else if is_own {
        format!("The piece on {cell} cannot move.")
    } else if is_under_way {
        format!("{cell} is not one of the highlighted cells.")
    } else {
        format!("No move of yours starts on {cell}.")
    }
}

fn undo(builder: &mut TurnBuilder) {
    if builder.partial.steps().is_empty() {
        builder.partial.undo_order();
    }
    builder.partial.undo_step();
    builder.cursor = builder.partial.steps().last().map_or(builder.cursor, |step| step.cell);
}

impl Steering for Cursor {
    fn begin(&self, _: &mut TurnBuilder) {}

    fn act(&self, builder: &mut TurnBuilder, input: Input) -> Result<(), Complaint> {
        let cursor = builder.cursor;
        match input {
            Input::Arrow(direction) => {
                builder.cursor = towards(builder.scene().layout, cursor, direction).unwrap_or(cursor);
            }
            Input::Next | Input::Previous => {
                builder.cursor =
                    next_of(&next_cells(builder), cursor, input == Input::Next).unwrap_or(cursor);
            }
            Input::Cell(cell) => {
                builder.cursor = cell;
                pick(builder)?;
            }
            Input::Pick => pick(builder)?,
            Input::Undo => undo(builder),
            Input::Cancel => builder.partial.release(),
            _ => {}
        }
        Ok(())
    }

    fn keys(&self, builder: &TurnBuilder) -> Vec<Button> {
        let mut keys = arrows(&Direction::ALL, "move");
        let is_closed = builder.partial.has_orders() && builder.partial.starts().is_empty();
        let has_arrived = is_on_last_step(builder) && builder.partial.whole_order().is_some();
        if !is_closed && !has_arrived {
            keys.push(Button::new(Input::Pick, "pick"));
        }
        if !next_cells(builder).is_empty() {
            keys.push(Button::new(Input::Next, "next choice"));
        }
        if !builder.partial.steps().is_empty() {
            keys.push(Button::new(Input::Cancel, "let go"));
        }
        keys
    }

    fn buttons(&self, builder: &TurnBuilder) -> Vec<Button> {
        let has_begun = builder.partial.has_orders() || !builder.partial.steps().is_empty();
        if has_begun { undo_and_restart() } else { Vec::new() }
    }

    fn advice(&self, builder: &TurnBuilder) -> String {
        let choices = builder.partial.choices();
        let scene = builder.scene();
        let holds_piece = |step: &Step| scene.piece_at(step.cell).is_some();
        match (builder.partial.steps(), &choices.steps[..]) {
            ([], []) if builder.must_choose_word() => "Choose from the list.",
            ([], []) if !builder.partial.has_orders() => "You have no move, so you must pass.",
            ([], [_, ..]) if must_capture(builder) => "You must capture. Pick a piece that can.",
            ([], next @ [_, ..]) if next.iter().all(holds_piece) => "Pick a piece.",
            ([], next) if next.iter().any(holds_piece) => "Pick an empty cell, or a piece to move.",
            ([], [_, ..]) => "Pick an empty cell.",
            (_, []) if !next_cells(builder).is_empty() => "Give another order, or confirm.",
            (_, []) => "Confirm, or restart.",
            _ if choices.complete => "Go on to a highlighted cell, or confirm.",
            (_, next) if next.iter().all(holds_piece) => "Pick a highlighted piece to take.",
            _ => "Pick a highlighted cell.",
        }
        .to_owned()
    }

    fn highlights(&self, builder: &TurnBuilder) -> Highlights {
        let chosen: Vec<Cell> = builder.partial.steps().iter().map(|step| step.cell).collect();
        let mut highlights = Highlights { cursor: Some(builder.cursor), ..Highlights::default() };
        if chosen.is_empty() {
            highlights.pickable = builder.partial.starts();
            highlights.must_capture = must_capture(builder);
        } else {
            highlights.lit = builder.partial.choices().steps.iter().map(|step| step.cell).collect();
            highlights.faded = builder.partial.leapt_so_far();
            let ends = builder.partial.diversions().filter_map(|steps| Some(steps.last()?.cell));
            let is_another = |cell: &Cell| !chosen.contains(cell) && !highlights.lit.contains(cell);
            highlights.other_ways = ends.filter(is_another).collect();
        }
        Highlights { chosen, ..highlights }
    }
}
