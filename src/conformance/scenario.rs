use super::Violation;
use crate::game::{OptionSpec, Position, Rules, Solo};
use crate::log::{DiceKind, Mode};
use crate::referee::Invitation;

/// One way to start a game.
pub(super) struct Scenario {
    pub rules: &'static Rules,
    /// The one option that is not at its default.
    option: Option<(&'static str, String)>,
    pub solo: bool,
}

/// Every choice but the default. A number is tried at both its bounds.
fn other_values(option: &OptionSpec) -> Vec<String> {
    let mut values: Vec<String> = match option.bounds() {
        Some((least, most)) => vec![least.to_string(), most.to_string()],
        None => option.choices().iter().map(ToString::to_string).collect(),
    };
    values.retain(|value| value != option.default);
    values
}

impl Scenario {
    pub fn all_of(rules: &'static Rules) -> Vec<Self> {
        let mut options = vec![None];
        for option in rules.options {
            options.extend(other_values(option).into_iter().map(|value| Some((option.name, value))));
        }
        let modes = if rules.solo == Solo::No { &[false][..] } else { &[false, true] };
        let in_mode = |&solo| options.iter().map(move |option| Self { rules, option: option.clone(), solo });
        modes.iter().flat_map(in_mode).collect()
    }

    pub fn start(&self) -> Position {
        let options: Vec<_> = self.option.iter().map(|(name, value)| (*name, value.as_str())).collect();
        Position::new(self.rules, &options, self.solo).expect("the options are the game's own")
    }

    pub fn invitation(&self, seed: u64, dice: DiceKind) -> Invitation {
        let mut invitation = Invitation::new(self.rules, seed.to_be_bytes());
        invitation.options =
            self.option.iter().map(|(name, value)| ((*name).to_owned(), value.clone())).collect();
        invitation.mode = if self.solo { Mode::Solo } else { Mode::TwoPlayer };
        invitation.dice = Some(dice);
        invitation
    }

    /// Says where in a game of this scenario a requirement is not met.
    pub fn violation(&self, turns: &[String], requirement: String) -> Violation {
        let mut place = self.rules.name.to_owned();
        if let Some((name, value)) = &self.option {
            place += &format!(" with {name}={value}");
        }
        if self.solo {
            place += ", solo";
        }
        match turns {
            [] => place += ", at the start",
            _ => place += &format!(", after {}", turns.join(",")),
        }
        Violation { place, requirement }
    }
}
