//! How long the bot may think.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::desk::random;
use super::failure::{Failure, Status};
use crate::referee::{Awaits, Refusal, View};

#[derive(Debug, Clone, Copy, Default, clap::Args)]
pub struct Thinking {
    /// How long the bot thinks, in milliseconds [default: 500]
    #[arg(long, value_name = "MS")]
    think: Option<u32>,
    /// Have the bot look at this many positions instead, so that its choice is repeatable
    #[arg(long, value_name = "N", conflicts_with = "think")]
    nodes: Option<u64>,
}

impl Thinking {
    /// The entry that the bot would make.
    pub fn choose(self, view: &View) -> Result<String> {
        let side = match view.awaits() {
            None => return Err(Refusal::GameOver(view.status()).into()),
            Some((Awaits::Turn, side)) => side,
            Some((word, _)) => return Ok(word.name().to_owned()),
        };
        let (started, time) = (Instant::now(), Duration::from_millis(self.think.unwrap_or(500).into()));
        let turn = match self.nodes {
            Some(limit) => {
                crate::bot::choose(view.position(), view.position().turns() as u64, |nodes| nodes >= limit)
            }
            None => crate::bot::choose(view.position(), u64::from_le_bytes(random()?), |_| {
                started.elapsed() >= time
            }),
        };
        let message = || {
            format!(
                "The dice are pending, and only {}'s pbm can roll them.",
                view.game().rules().side_name(side)
            )
        };
        Ok(turn.ok_or_else(|| Failure::new(Status::Refused, "not-your-turn", message()))?.to_string())
    }
}
