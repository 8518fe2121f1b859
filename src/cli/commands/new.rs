use anyhow::Result;

use crate::cli::desk::{Desk, random};
use crate::cli::failure::Failure;
use crate::cli::input::game_named;
use crate::cli::output::Output;
use crate::cli::report::{Spelling, print_signed};
use crate::cli::thinking::Thinking;
use crate::game::{Rules, Side};
use crate::log::{DiceKind, Mode, PublicKey};
use crate::notation::excerpt;
use crate::referee::Invitation;

#[derive(clap::Args)]
pub struct Arguments {
    /// draughtagons, windmills, astrologic, oflameron or homebase
    game: String,
    #[command(flatten)]
    terms: Terms,
    #[command(flatten)]
    spelling: Spelling,
    #[command(flatten)]
    thinking: Thinking,
}

#[derive(clap::Args, Default, PartialEq)]
pub struct Terms {
    /// Set one of the game's options; pbm rules <game> lists them
    #[arg(short, long = "option", value_name = "KEY=VALUE")]
    options: Vec<String>,
    /// The seed of the dice, as up to 16 hex digits [default: random]
    #[arg(long, value_name = "HEX")]
    seed: Option<String>,
    /// Keep the other seat for a key or a contact, or play the bot [default: anyone may take it]
    #[arg(long, value_name = "KEY|NAME|bot", conflicts_with_all = ["solo", "hotseat"])]
    vs: Option<String>,
    /// Let the other player move first
    #[arg(long)]
    second: bool,
    /// Play alone, in Oflameron or Homebase
    #[arg(long, conflicts_with = "hotseat")]
    pub solo: bool,
    /// Play both sides on this machine
    #[arg(long)]
    hotseat: bool,
    /// Open dice can be computed ahead by anyone [default: sealed between two players]
    #[arg(long, value_parser = ["open", "sealed"])]
    dice: Option<String>,
}

impl Terms {
    pub fn invitation(&self, rules: &'static Rules, desk: &Desk) -> Result<Invitation> {
        let mut invitation = Invitation::new(rules, self.seed.as_deref().map_or_else(random, parse_seed)?);
        for option in &self.options {
            let malformed = || {
                Failure::usage(format!(
                    "The option \"{}\" is not KEY=VALUE. See pbm rules {}.",
                    excerpt(option),
                    rules.name
                ))
            };
            let (name, value) = option.split_once(['=', ':']).ok_or_else(malformed)?;
            invitation.options.push((name.trim().to_owned(), value.trim().to_owned()));
        }
        match self.vs.as_deref().map(str::trim) {
            Some(name) if name.eq_ignore_ascii_case("bot") => invitation.mode = Mode::Bot,
            Some(name) => invitation.invited = Some(invited_key(name, desk)?),
            None if self.solo => invitation.mode = Mode::Solo,
            None if self.hotseat => invitation.mode = Mode::Hotseat,
            None => {}
        }
        invitation.side = if self.second { Side::Second } else { Side::First };
        invitation.dice =
            self.dice.as_deref().map(|dice| if dice == "open" { DiceKind::Open } else { DiceKind::Sealed });
        Ok(invitation)
    }
}

fn parse_seed(text: &str) -> Result<[u8; 8]> {
    let malformed = |_| {
        Failure::usage(format!(
            "The seed \"{}\" is not up to 16 hex digits, such as 5f1c09ab77e2d340.",
            excerpt(text)
        ))
    };
    Ok(hex::FromHex::from_hex(if text.is_empty() { "?".to_owned() } else { format!("{text:0>16}") })
        .map_err(malformed)?)
}

fn invited_key(name: &str, desk: &Desk) -> Result<PublicKey> {
    let unknown = |error| {
        Failure::usage(format!(
            "\"{}\" is not bot, a contact or a key: {error}. pbm contact lists your contacts.",
            excerpt(name)
        ))
    };
    match name.parse() {
        Ok(key) => Ok(key),
        Err(error) => Ok(desk.store()?.contacts()?.key_of(name).ok_or_else(|| unknown(error))?),
    }
}

pub fn run(arguments: Arguments, desk: &Desk, output: Output) -> Result<()> {
    let invitation = arguments.terms.invitation(game_named(&arguments.game)?, desk)?;
    print_signed(&desk.start(&invitation, arguments.thinking)?, arguments.spelling, desk, output)
}
