//! A marker that slides along one row. Its path names where it starts, turns back and stops.

use std::cmp::Ordering;

use super::{Complaint, Hand, Manner, restart};
use crate::notation::{Cell, Step};
use crate::tui::board::Highlights;
use crate::tui::command::{Binding, Command, Direction};
use crate::tui::plan::step_to;

pub struct Slider;

fn heading(from: Step, to: Step) -> Ordering {
    from.cell.cmp(&to.cell)
}

/// The legal path that brings the marker to a cell: by going on, by turning back, or else by a shorter last leg.
fn path_to(hand: &Hand, cell: Cell) -> Option<Vec<Step>> {
    let (steps, goal) = (hand.plan.steps(), step_to(cell));
    let (&last, before) = steps.split_last()?;
    let goes_on = before.last().is_some_and(|&previous| heading(previous, last) == heading(last, goal));
    let paths = [
        (!goes_on).then(|| [steps, &[goal]].concat()),
        Some([before, &[goal]].concat()),
        (before.last() == Some(&goal)).then(|| before.to_vec()),
    ];
    paths.into_iter().flatten().find(|path| hand.plan.choices_after(path).complete)
}

impl Manner for Slider {
    fn begin(&self, hand: &mut Hand) {
        let starts = hand.plan.starts();
        hand.cursor = starts.get(starts.len() / 2).copied().unwrap_or(hand.cursor);
        hand.plan.try_steps(&[step_to(hand.cursor)]);
    }

    fn keys(&self, hand: &Hand) -> Vec<Binding> {
        let mut keys = vec![Binding::arrows(&[Direction::Left, Direction::Right], "slide")];
        keys.extend((hand.plan.steps().len() > 1).then(restart));
        keys
    }

    fn act(&self, hand: &mut Hand, command: Command) -> Result<(), Complaint> {
        let cell = match command {
            Command::Arrow(direction) => direction.beside(hand.cursor),
            Command::Cell(cell) => Cell::new(hand.cursor.row, cell.column),
            _ => return Ok(()),
        };
        if cell != hand.cursor && hand.scene().layout.contains(cell) {
            let path = path_to(hand, cell).ok_or(format!("The game would end before {cell}."))?;
            hand.plan.try_steps(&path);
            hand.cursor = cell;
        }
        Ok(())
    }

    fn advice(&self, hand: &Hand) -> String {
        let mut position = hand.plan.position().clone();
        let ends =
            hand.entry().is_some_and(|entry| position.play(&entry).is_ok()) && position.outcome().is_some();
        match hand.plan.steps().len() {
            _ if ends => "This move ends the game.",
            _ if hand.plan.starts().len() > 1 => "Choose where to start.",
            1 => "Slide the marker, or stay.",
            2 => "You may turn back once.",
            _ => "You have turned back.",
        }
        .to_owned()
    }

    fn highlights(&self, hand: &Hand) -> Highlights {
        let row = hand.scene().layout.cells().filter(|cell| cell.row == hand.cursor.row);
        let destinations = row.filter(|&cell| cell != hand.cursor && path_to(hand, cell).is_some()).collect();
        Highlights { cursor: Some(hand.cursor), destinations, ..Highlights::default() }
    }
}
