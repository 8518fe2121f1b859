//! The shrinking bar of the timed game. It is told how much time has passed, and reads no clock.

use std::time::Duration;

use ratatui::style::Style;

use super::canvas::{Area, Canvas};
use super::palette::{AMBER, FAINT, GREEN, PLAIN, RED};

const FIRST_SPEED: i32 = 3;
const TOP_SPEED: i32 = 9;
const SECONDS_AT_FIRST: f32 = 5.0;
/// Each level, and each step of speed, leaves this much of a turn's time.
const QUICKENING: f32 = 0.8;

#[derive(Debug, Clone, Copy)]
pub struct Timer {
    pub paused: bool,
    speed: i32,
    level: i32,
    /// From 1 down to 0.
    left: f32,
}

impl Timer {
    /// Paused, so that the player can first look at the field.
    pub fn new() -> Self {
        Self { paused: true, speed: FIRST_SPEED, level: 1, left: 1.0 }
    }

    pub fn refill(&mut self, level: i32) {
        (self.level, self.left) = (level, 1.0);
    }

    pub fn change_speed(&mut self, by: i32) {
        self.speed = (self.speed + by).clamp(1, TOP_SPEED);
    }

    fn seconds_a_turn(&self) -> f32 {
        SECONDS_AT_FIRST * QUICKENING.powi(self.level - 1 + self.speed - FIRST_SPEED)
    }

    /// Returns whether the bar has run out.
    pub fn run(&mut self, elapsed: Duration) -> bool {
        self.left = (self.left - elapsed.as_secs_f32() / self.seconds_a_turn()).max(0.0);
        self.left == 0.0
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Area) {
        let width = area.width.max(0) as usize;
        let colour = match self.left {
            ..0.25 => RED,
            ..0.5 => AMBER,
            _ => GREEN,
        };
        let bar = "█".repeat((self.left * width as f32).ceil() as usize);
        canvas.text(area.x, area.y, &"░".repeat(width), FAINT);
        canvas.text(area.x, area.y, &bar, Style::new().fg(colour));
        let state = if self.paused { ", paused" } else { "" };
        let pace = format!("speed {}: {:.1} seconds a turn{state}", self.speed, self.seconds_a_turn());
        canvas.text(area.x, area.y + 1, &pace, PLAIN);
    }
}
