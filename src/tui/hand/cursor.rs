//! A cursor that picks the cells of a move one by one.

use crossterm::event::KeyCode;

use super::{Complaint, Hand, Manner, next_of, restart, tab, undo};
use crate::notation::{Cell, Step};
use crate::scene::Layout;
use crate::tui::board::Highlights;
use crate::tui::command::{Binding, Command, Direction};
use crate::tui::plan::step_to;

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

fn next_cells(hand: &Hand) -> Vec<Cell> {
    hand.plan.choices().steps.iter().map(|step| step.cell).collect()
}

fn is_on_last_step(hand: &Hand) -> bool {
    hand.plan.steps().last().is_some_and(|step| step.cell == hand.cursor)
}

fn pick(hand: &mut Hand) -> Result<(), Complaint> {
    let cell = hand.cursor;
    if is_on_last_step(hand) {
        // A second click on a piece puts it down again.
        if hand.entry().is_none() {
            hand.plan.undo_step();
        }
        return Ok(());
    }
    if hand.plan.extend(cell) || hand.plan.try_steps(&[step_to(cell)]) {
        return Ok(());
    }
    Err(match hand.scene().piece_at(cell) {
        Some(look) if look.side == Some(hand.plan.side) => format!("The piece on {cell} cannot move."),
        _ if !hand.plan.steps().is_empty() && !next_cells(hand).is_empty() => {
            format!("{cell} is not one of the lit cells.")
        }
        _ => format!("No move of yours starts on {cell}."),
    })
}

impl Manner for Cursor {
    fn begin(&self, _: &mut Hand) {}

    fn keys(&self, hand: &Hand) -> Vec<Binding> {
        let mut keys = vec![Binding::arrows(&Direction::ALL, "move")];
        if !(is_on_last_step(hand) && hand.entry().is_some()) {
            keys.push(
                Binding::new(KeyCode::Enter, "pick", Command::Pick).also(KeyCode::Char(' '), Command::Pick),
            );
        }
        if !next_cells(hand).is_empty() {
            keys.push(tab("next choice"));
        }
        if !hand.plan.steps().is_empty() {
            keys.extend([undo(), restart().also(KeyCode::Esc, Command::Restart)]);
        }
        keys
    }

    fn act(&self, hand: &mut Hand, command: Command) -> Result<(), Complaint> {
        let moved = match command {
            Command::Arrow(direction) => towards(hand.scene().layout, hand.cursor, direction),
            Command::Next | Command::Previous => {
                next_of(&next_cells(hand), hand.cursor, command == Command::Next)
            }
            Command::Cell(cell) => Some(cell),
            Command::Undo => {
                hand.plan.undo_step();
                hand.plan.steps().last().map(|step| step.cell)
            }
            _ => None,
        };
        hand.cursor = moved.unwrap_or(hand.cursor);
        if matches!(command, Command::Pick | Command::Cell(_)) { pick(hand) } else { Ok(()) }
    }

    fn advice(&self, hand: &Hand) -> String {
        let (choices, scene) = (hand.plan.choices(), hand.scene());
        let holds_piece = |step: &Step| scene.piece_at(step.cell).is_some();
        match (hand.plan.steps(), &choices.steps[..]) {
            ([], []) => "You have no move, so you must pass.",
            ([], next) if next.iter().all(holds_piece) => "Pick a piece.",
            ([], next) if next.iter().any(holds_piece) => "Pick an empty cell, or a piece to move.",
            ([], _) => "Pick an empty cell.",
            (_, []) => "Confirm, or restart.",
            _ if choices.complete => "Go on to a lit cell, or confirm.",
            (_, next) if next.iter().all(holds_piece) => "Pick a lit piece to take.",
            _ => "Pick a lit cell.",
        }
        .to_owned()
    }

    fn highlights(&self, hand: &Hand) -> Highlights {
        let chosen: Vec<Cell> = hand.plan.steps().iter().map(|step| step.cell).collect();
        let destinations = if chosen.is_empty() { Vec::new() } else { next_cells(hand) };
        Highlights { cursor: Some(hand.cursor), chosen, destinations, ready: Vec::new() }
    }
}
