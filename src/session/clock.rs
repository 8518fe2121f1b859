//! The time left for a turn of the timed game. It is told the time, and reads none.

use std::time::Duration;

use super::screen::ClockFace;
use crate::scene::Pace;

const FIRST_SPEED: i32 = 3;
const TOP_SPEED: i32 = 9;
const SECONDS_AT_FIRST: f32 = 5.0;
/// Each level, and each step of speed, leaves this much of a turn's time.
const QUICKENING: f32 = 0.8;

#[derive(Debug, Clone, Copy)]
pub struct Clock {
    pace: Pace,
    speed: i32,
    is_paused: bool,
    /// From 1 down to 0.
    left: f32,
    /// When `left` was true, unless the clock has stood still since.
    last_read: Option<Duration>,
}

impl Clock {
    /// A full clock. `speed` is the player's, if they have chosen one.
    pub fn new(pace: Pace, speed: Option<i32>, is_paused: bool) -> Self {
        let speed = speed.unwrap_or(FIRST_SPEED).clamp(1, TOP_SPEED);
        Self { pace, speed, is_paused, left: 1.0, last_read: None }
    }

    pub fn has_begun(&self) -> bool {
        self.pace.has_begun
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    pub fn set_paused(&mut self, paused: bool) {
        self.is_paused = paused && self.has_begun();
        self.last_read = None;
    }

    /// Returns the new speed.
    pub fn change_speed(&mut self, by: i32) -> i32 {
        self.speed = (self.speed + by).clamp(1, TOP_SPEED);
        self.speed
    }

    fn seconds_a_turn(&self) -> f32 {
        SECONDS_AT_FIRST * QUICKENING.powi(self.pace.level as i32 - 1 + self.speed - FIRST_SPEED)
    }

    fn is_running(&self) -> bool {
        self.has_begun() && !self.is_paused
    }

    pub fn run_until(&mut self, now: Duration) {
        if self.is_running() {
            let elapsed = now.saturating_sub(self.last_read.unwrap_or(now));
            self.left = (self.left - elapsed.as_secs_f32() / self.seconds_a_turn()).max(0.0);
            self.last_read = Some(now);
        }
    }

    pub fn has_run_out(&self) -> bool {
        self.is_running() && self.left == 0.0
    }

    pub fn face(&self) -> ClockFace {
        ClockFace {
            left: self.left,
            seconds: self.seconds_a_turn(),
            speed: self.speed,
            running: self.is_running(),
            paused: self.is_paused,
        }
    }
}
