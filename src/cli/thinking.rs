//! The flags that say how the bot plays.

use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::bot::Level;
use crate::player::{Effort, Thinking};

#[derive(Debug, Clone, Copy, Default, clap::Args)]
#[command(next_help_heading = "The bot")]
pub struct ThinkingFlags {
    /// How well the bot plays. A game remembers it [default: hard]
    #[arg(long, ignore_case = true, value_parser = level_parser())]
    pub level: Option<Level>,
    /// How long the bot thinks, in milliseconds [default: 500]
    #[arg(long, value_name = "MS")]
    think: Option<u32>,
    /// Have the bot look at this many positions instead, so that its choice is repeatable
    #[arg(long, value_name = "N", conflicts_with = "think")]
    nodes: Option<u64>,
}

fn level_parser() -> impl TypedValueParser<Value = Level> {
    PossibleValuesParser::new(Level::ALL.map(Level::name)).try_map(|name| name.parse::<Level>())
}

impl ThinkingFlags {
    /// The effort that was asked for, if any was.
    pub fn effort(self) -> Option<Effort> {
        let time = self.think.map(|milliseconds| Effort::Time(Duration::from_millis(milliseconds.into())));
        self.nodes.map(Effort::Positions).or(time)
    }
}

impl From<ThinkingFlags> for Thinking {
    fn from(flags: ThinkingFlags) -> Self {
        Self::new(flags.level, flags.effort().unwrap_or_default())
    }
}
