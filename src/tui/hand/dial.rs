//! Choosing a ring and turning it. A turn is written as where the ring's top goes.

use super::{Complaint, Hand, Manner, next_of, restart};
use crate::notation::Cell;
use crate::tui::board::Highlights;
use crate::tui::command::{Binding, Command, Direction};
use crate::tui::plan::step_to;

pub struct Dial;

fn choose_ring(hand: &mut Hand, ring: u8) {
    hand.plan.release();
    hand.cursor = hand.plan.starts().into_iter().find(|top| top.row == ring).unwrap_or(hand.cursor);
}

impl Manner for Dial {
    fn begin(&self, hand: &mut Hand) {
        choose_ring(hand, hand.cursor.row);
    }

    fn keys(&self, hand: &Hand) -> Vec<Binding> {
        let mut keys = vec![
            Binding::arrows(&[Direction::Up, Direction::Down], "ring"),
            Binding::arrows(&[Direction::Left], "counter-clockwise"),
            Binding::arrows(&[Direction::Right], "clockwise"),
        ];
        keys.extend(hand.entry().map(|_| restart()));
        keys
    }

    fn act(&self, hand: &mut Hand, command: Command) -> Result<(), Complaint> {
        match command {
            Command::Cell(cell) => choose_ring(hand, cell.row),
            Command::Arrow(direction @ (Direction::Up | Direction::Down)) => {
                let next = next_of(&hand.plan.starts(), hand.cursor, direction == Direction::Down);
                choose_ring(hand, next.unwrap_or(hand.cursor).row);
            }
            Command::Arrow(direction) => {
                let (top, half_way) = (step_to(hand.cursor), hand.scene().layout.size().1 / 2);
                let mut ways = hand.plan.choices_after(&[top]).steps.into_iter();
                let way = ways.find(|way| (way.cell.column <= half_way) == (direction == Direction::Right));
                hand.plan.try_steps(&[top, way.ok_or("That ring does not turn that way.")?]);
            }
            _ => {}
        }
        Ok(())
    }

    fn advice(&self, hand: &Hand) -> String {
        match hand.entry() {
            Some(_) => "Confirm, or try another.".to_owned(),
            None => format!("Turn ring {}, or choose another.", Cell::row_name(hand.cursor.row)),
        }
    }

    fn highlights(&self, hand: &Hand) -> Highlights {
        Highlights { cursor: Some(hand.cursor), ..Highlights::default() }
    }
}
