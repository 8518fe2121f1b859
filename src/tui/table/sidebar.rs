//! The words beside the board. The most pressing come first, because a small window cuts off the rest.

use super::Table;
use crate::log::Mode;
use crate::referee::{Awaits, Record};
use crate::scene::{Ground, Layout, Scene};
use crate::tui::board::{badge, is_map};
use crate::tui::canvas::Area;
use crate::tui::column::Column;
use crate::tui::command::Command;
use crate::tui::hand::Hand;
use crate::tui::palette::{ADVICE, ALERT, FAINT, HEADING, PLAIN, SELECTED, STRONG};

/// A longer turn or note is cut short here, and is whole in the history.
const LINES_AN_EVENT: usize = 2;

impl Table {
    pub(super) fn sidebar(
        &self,
        scene: &Scene,
        notes: &[String],
        is_submitting: bool,
        area: Area,
        coloured: bool,
    ) -> Column {
        let (view, rules) = (self.view(), self.game.rules());
        let mut column = Column::new(area);
        column.say(rules.title, HEADING);
        let players = match self.game.side_of(Some(self.key.public())) {
            _ if self.mode() != Mode::TwoPlayer => format!("{}: one key signs all", self.mode().name()),
            None => "you are watching".to_owned(),
            Some(side) => format!("you are {}", rules.side_name(side)),
        };
        column.say(&players, FAINT);
        for panel in &scene.panels {
            match panel.emblem {
                Some(look) => column.entry(badge(look, coloured), &panel.text, PLAIN),
                None => column.say(&panel.text, PLAIN),
            }
        }
        column.gap();
        if is_submitting {
            column.say(if self.mode() == Mode::Bot { "The bot is thinking…" } else { "Signing…" }, STRONG);
        } else {
            column.say(&view.status(), STRONG);
            match &self.hand {
                Some(hand) => self.tell_turn(&mut column, hand, scene, notes),
                None => self.tell_next_step(&mut column),
            }
        }
        column.gap();
        self.tell_recent(&mut column, view.recent());
        column.end_overflow_with("… h shows the rest", Command::History);
        column
    }

    fn tell_turn(&self, column: &mut Column, hand: &Hand, scene: &Scene, notes: &[String]) {
        if self.timer.is_some_and(|timer| timer.paused) {
            column.say("Space starts the clock.", ADVICE);
        }
        column.say(&hand.advice(), ADVICE);
        if let Some(complaint) = &self.complaint {
            column.say(complaint, ALERT);
        }
        let words = hand.word_list();
        for (index, (name, detail)) in words.iter().enumerate() {
            column.item(name, if index == hand.word { SELECTED } else { STRONG }, Command::Item(index));
            column.item(&format!("  {detail}"), FAINT, Command::Item(index));
        }
        if words.is_empty() && (is_map(scene.layout) || matches!(scene.layout, Layout::Hexagon { .. })) {
            column.say(&describe(scene, hand), FAINT);
        }
        match hand.entry().filter(|_| !hand.plan.is_pass()) {
            Some(entry) => {
                column.brief(&format!("Not signed: {}", entry.replace('+', " ")), STRONG, LINES_AN_EVENT)
            }
            None if hand.plan.offer => column.say("Your move will offer a draw.", STRONG),
            None => {}
        }
        if !notes.is_empty() {
            column.say(&notes.join("; "), PLAIN);
        }
    }

    fn tell_next_step(&self, column: &mut Column) {
        let is_player = self.mode() == Mode::TwoPlayer && self.game.seat_of(self.key.public()).is_some();
        let advice = match self.due() {
            Some(Awaits::Join) => "You are invited. Join to take the seat.",
            Some(_) => "Only you have seen the last roll. Reveal it to finish the log.",
            None if !is_player => "",
            None if self.view().awaits().is_some() => {
                "Send the log to your friend, and paste their reply here."
            }
            None if self.copied => "Send the log to your friend.",
            None => "",
        };
        column.say(advice, ADVICE);
        if self.copied {
            column.say("The log is on your clipboard if this terminal allows that. What you signed is printed when you quit.", PLAIN);
        }
    }

    /// The newest entry comes first.
    fn tell_recent(&self, column: &mut Column, records: &[Record]) {
        for record in records.iter().rev().filter(|record| record.number > 0) {
            column.brief(&record.heading(self.game.rules()).replace('+', " "), PLAIN, LINES_AN_EVENT);
            for note in &record.story.notes {
                column.note(note, FAINT, LINES_AN_EVENT + 1);
            }
        }
    }
}

/// What lies under the cursor.
fn describe(scene: &Scene, hand: &Hand) -> String {
    let cell = hand.cursor;
    let ground = scene.ground_at(cell);
    let piece = scene.piece_at(cell).or_else(|| scene.fixtures_at(cell).next());
    let what =
        match (piece.map(|look| look.name.replace('-', " ")), scene.strengths.get(&cell), ground.cost()) {
            (Some(name), Some(strength), _) => format!("{name}, combat {}", strength.combat),
            (Some(name), None, _) => name,
            _ if ground < Ground::Grass => "empty".to_owned(),
            (None, _, Some(cost)) => format!("{}, costs {cost}", ground.name()),
            (None, _, None) => format!("{}, impassable", ground.name()),
        };
    format!("{cell}: {what}")
}
