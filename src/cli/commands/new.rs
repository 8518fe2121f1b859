use anyhow::Result;

use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::sending::SendingFlags;
use crate::cli::thinking::ThinkingFlags;
use crate::game::{Rules, Side};
use crate::log::{DiceKind, Mode};
use crate::notation::excerpt;
use crate::referee::Invitation;

#[derive(clap::Args)]
pub struct Arguments {
    /// Such as draughtagons2, windmills2, astrologic2, oflameron2 or homebase2; pbm rules lists them all
    game: String,
    #[command(flatten)]
    terms: TermFlags,
    #[command(flatten)]
    sending: SendingFlags,
    #[command(flatten)]
    thinking: ThinkingFlags,
}

#[derive(clap::Args, Default, PartialEq)]
pub struct TermFlags {
    /// Set one of the game's options; pbm rules <game> lists them
    #[arg(short, long = "option", value_name = "KEY=VALUE")]
    options: Vec<String>,
    /// The seed of the dice, as up to 16 hex digits [default: random]
    #[arg(long, value_name = "HEX")]
    seed: Option<String>,
    /// Invite only this contact or key, or play the bot [default: whoever answers first]
    #[arg(long, value_name = "KEY|NAME|bot", conflicts_with_all = ["solo", "hotseat"])]
    vs: Option<String>,
    /// Let the other player move first
    #[arg(long)]
    second: bool,
    /// Play alone, in classic Oflameron or classic Homebase
    #[arg(long, conflicts_with = "hotseat")]
    solo: bool,
    /// Play both sides on this machine
    #[arg(long)]
    hotseat: bool,
    /// Nobody can foresee sealed dice. Anyone can work open dice out in advance [default: sealed between two players]
    #[arg(long, value_parser = ["open", "sealed"])]
    dice: Option<String>,
}

impl TermFlags {
    pub async fn invitation(&self, rules: &'static Rules, context: &Context) -> Result<Invitation> {
        let seed = match &self.seed {
            Some(text) => parse_seed(text)?,
            None => context.player.fresh_seed()?,
        };
        let mut invitation = Invitation::new(rules, seed);
        invitation.options =
            self.options.iter().map(|option| parse_option(option, rules)).collect::<Result<_, _>>()?;
        match self.vs.as_deref().map(str::trim) {
            Some(name) if name.eq_ignore_ascii_case("bot") => invitation.mode = Mode::Bot,
            Some(name) => {
                let (key, doubt) = context.player.find_player(name).await?;
                context.tell(&doubt);
                invitation.invited = Some(key);
            }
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

pub fn parse_option(text: &str, rules: &Rules) -> Result<(String, String), Failure> {
    let malformed = || {
        Failure::usage(format!(
            "The option \"{}\" is not KEY=VALUE. See pbm rules {}.",
            excerpt(text),
            rules.name()
        ))
    };
    let (name, value) = text.split_once(['=', ':']).ok_or_else(malformed)?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}

fn parse_seed(text: &str) -> Result<[u8; 8], Failure> {
    let seed = hex::FromHex::from_hex(format!("{text:0>16}")).ok().filter(|_| !text.is_empty());
    seed.ok_or_else(|| {
        let text = excerpt(text);
        Failure::usage(format!("The seed \"{text}\" is not up to 16 hex digits, such as 5f1c09ab77e2d340."))
    })
}

pub async fn run(arguments: Arguments, context: &Context) -> Result<()> {
    let rules = context.rules_named(&arguments.game)?;
    let invitation = arguments.terms.invitation(rules, context).await?;
    let sender = arguments.sending.sender(None, context).await?;
    let started = context.player.start(&invitation, arguments.thinking.into()).await?;
    if let Some(postal) = rules.postal() {
        let name = postal.name();
        let advice = format!("These are the classic rules. For a shorter and fairer game: pbm new {name}\n");
        context.output.advise(&advice);
        *context.said.borrow_mut() += &advice;
    }
    sender.hand_over(&started, context).await
}
