use std::collections::BTreeMap;
use std::fmt;

use super::{Game, Side};
use crate::notation::{either, excerpt};

/// When a game first asks for dice. Sealed dice need to know it before the game starts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Chance {
    /// Never.
    None,
    /// Not before the second turn has been played.
    Later,
    /// At the start, or perhaps after the very first turn.
    Early,
}

/// Whether one person can play a game alone.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Solo {
    /// No.
    No,
    /// Yes, with no opponent.
    ForScore,
    /// Yes, and the second side is part of the rules.
    AgainstRules,
}

/// One option that a game takes.
#[derive(Debug, Clone, Copy)]
pub struct OptionSpec {
    pub(crate) name: &'static str,
    pub(crate) default: &'static str,
    values: Values,
}

#[derive(Debug, Clone, Copy)]
enum Values {
    OneOf(&'static [&'static str]),
    Between(u32, u32),
}

impl OptionSpec {
    /// An option that takes one of `values`, which are small letters and digits. The first is the default.
    #[doc(hidden)]
    pub const fn one_of(name: &'static str, values: &'static [&'static str]) -> Self {
        Self { name, default: values[0], values: Values::OneOf(values) }
    }

    /// An option that takes a whole number from `least` to `most`.
    pub const fn number(name: &'static str, default: &'static str, least: u32, most: u32) -> Self {
        Self { name, default, values: Values::Between(least, most) }
    }

    /// The option's name.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The values to offer in a menu, the default first. A number has only its default.
    pub fn choices(&self) -> &[&'static str] {
        match self.values {
            Values::OneOf(values) => values,
            Values::Between(..) => std::slice::from_ref(&self.default),
        }
    }

    /// The value that the option has unless another is given.
    pub(crate) fn default_value(&self) -> &'static str {
        self.default
    }

    /// The least and the greatest value, if the option is a number.
    pub(crate) fn bounds(&self) -> Option<(u32, u32)> {
        match self.values {
            Values::OneOf(_) => None,
            Values::Between(least, most) => Some((least, most)),
        }
    }

    pub(crate) fn range(&self) -> String {
        match self.values {
            Values::OneOf(values) => either(values),
            Values::Between(least, most) => format!("a number from {least} to {most}"),
        }
    }

    fn canonical(&self, value: &str) -> Option<String> {
        match self.values {
            Values::OneOf(values) => {
                values.iter().find(|known| known.eq_ignore_ascii_case(value)).map(ToString::to_string)
            }
            Values::Between(least, most) => {
                value.parse().ok().filter(|n| (least..=most).contains(n)).map(|n| n.to_string())
            }
        }
    }
}

/// A game's name and everything else that is known of it before it starts.
pub struct Rules {
    pub(crate) name: &'static str,
    pub(crate) title: &'static str,
    pub(crate) sides: [&'static str; 2],
    pub(crate) start: fn(&Setup) -> Box<dyn Game>,
    pub(crate) options: &'static [OptionSpec],
    pub(crate) chance: Chance,
    pub(crate) solo: Solo,
    pub(crate) summary: &'static str,
    pub(crate) page: &'static str,
    brief: Option<&'static str>,
    postal: Option<&'static Rules>,
    classic: Option<&'static Rules>,
}

impl Rules {
    /// A two-player game with no chance and no options. `name`, for the log, is small letters and digits.
    pub const fn new(
        name: &'static str,
        title: &'static str,
        sides: [&'static str; 2],
        start: fn(&Setup) -> Box<dyn Game>,
    ) -> Self {
        Self {
            name,
            title,
            sides,
            start,
            options: &[],
            chance: Chance::None,
            solo: Solo::No,
            summary: "",
            page: "",
            brief: None,
            postal: None,
            classic: None,
        }
    }

    /// Gives the game options.
    pub const fn with_options(mut self, options: &'static [OptionSpec]) -> Self {
        self.options = options;
        self
    }

    /// Gives the game dice.
    pub const fn with_chance(mut self, chance: Chance) -> Self {
        self.chance = chance;
        self
    }

    /// Lets one person play the game.
    pub const fn with_solo(mut self, solo: Solo) -> Self {
        self.solo = solo;
        self
    }

    /// Gives the game a line for the list of games, and its page for `pbm rules`.
    pub const fn with_manual(mut self, summary: &'static str, page: &'static str) -> Self {
        self.summary = summary;
        self.page = page;
        self
    }

    /// Gives the game its rules in a few sentences, for someone who is about to make a first move.
    pub const fn with_brief(mut self, brief: &'static str) -> Self {
        self.brief = Some(brief);
        self
    }

    pub(crate) const fn with_postal(mut self, postal: &'static Rules) -> Self {
        self.postal = Some(postal);
        self
    }

    pub(crate) const fn with_classic(mut self, classic: &'static Rules) -> Self {
        self.classic = Some(classic);
        self
    }

    /// The name in a log and on the command line.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The name for people to read.
    pub fn title(&self) -> &'static str {
        self.title
    }

    /// One line for a list of games.
    pub fn summary(&self) -> &'static str {
        self.summary
    }

    /// The rules in a few sentences, with no line breaks. A game that gives none has its summary here.
    pub fn brief(&self) -> &'static str {
        self.brief.unwrap_or(self.summary)
    }

    /// The whole rules, in Markdown.
    pub fn page(&self) -> &'static str {
        self.page
    }

    /// For a classic game, the shorter and fairer rules for play by message, if there are any.
    pub fn postal(&self) -> Option<&'static Rules> {
        self.postal
    }

    /// For postal rules, the classic game that they vary.
    pub fn classic(&self) -> Option<&'static Rules> {
        self.classic
    }

    /// What the game calls a side.
    pub fn side_name(&self, side: Side) -> &'static str {
        self.sides[side.index()]
    }

    /// The game's options.
    pub fn options(&self) -> &'static [OptionSpec] {
        self.options
    }

    /// Whether one person can play it.
    pub fn solo(&self) -> Solo {
        self.solo
    }
}

// A derived one would go round in circles between a classic game and its postal rules.
impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rules").field("name", &self.name).finish_non_exhaustive()
    }
}

/// A game cannot be started like that. The message says what it takes.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SetupError(pub(crate) String);

/// The checked options that a game starts with.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Setup {
    pub(crate) values: BTreeMap<&'static str, String>,
    solo: bool,
}

impl Setup {
    pub(crate) fn new<S: AsRef<str>>(
        rules: &Rules,
        given: &[(S, S)],
        solo: bool,
    ) -> Result<Self, SetupError> {
        let refuse = |message| Err(SetupError(message));
        if solo && rules.solo == Solo::No {
            return refuse(format!(
                "{} has no solo game. Play it against the bot, or as hotseat.",
                rules.title
            ));
        }
        let mut values = BTreeMap::new();
        for (name, value) in given.iter().map(|(name, value)| (name.as_ref(), value.as_ref())) {
            let Some(spec) = rules.options.iter().find(|spec| spec.name.eq_ignore_ascii_case(name)) else {
                let known = match rules.options {
                    [] => "It has none".to_owned(),
                    options => format!("It takes {}", either(options.iter().map(|spec| spec.name))),
                };
                return refuse(format!("{} has no option \"{}\". {known}.", rules.title, excerpt(name)));
            };
            let Some(value) = spec.canonical(value) else {
                return refuse(format!(
                    "The option {} takes {}, not \"{}\".",
                    spec.name,
                    spec.range(),
                    excerpt(value)
                ));
            };
            if values.insert(spec.name, value).is_some() {
                return refuse(format!("The option {} is given twice. Give it once.", spec.name));
            }
        }
        for spec in rules.options {
            values.entry(spec.name).or_insert_with(|| spec.default.to_owned());
        }
        Ok(Self { values, solo })
    }

    /// The options that a log lists: those not at their defaults, by name.
    pub(crate) fn listed(&self, rules: &Rules) -> Vec<(String, String)> {
        let is_default =
            |name, value: &str| rules.options.iter().any(|spec| spec.name == name && spec.default == value);
        self.values
            .iter()
            .filter(|(name, value)| !is_default(**name, value))
            .map(|(name, value)| ((*name).to_owned(), value.clone()))
            .collect()
    }

    /// An option's value.
    ///
    /// # Panics
    /// If the game's [`Rules`] have no such option.
    pub fn text(&self, name: &str) -> &str {
        &self.values[name]
    }

    /// An option's value as a number.
    ///
    /// # Panics
    /// If the game's [`Rules`] have no such option, or its values are not numbers.
    pub fn number(&self, name: &str) -> u32 {
        self.text(name).parse().expect("the option's values are numbers")
    }

    /// Whether one person plays alone.
    pub(crate) fn is_solo(&self) -> bool {
        self.solo
    }
}
