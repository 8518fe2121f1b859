use std::fmt;
use std::str::FromStr;

use super::luck::Luck;
use crate::notation::excerpt;

/// How well the bot plays. A lower level looks less far ahead, and never plays at random.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// Takes what it can get, and does not ask what you will do next.
    Easy,
    /// Mostly sees your reply, and never what follows it.
    Normal,
    /// Looks as far as its time allows.
    #[default]
    Hard,
}

impl Level {
    /// From the weakest to the strongest.
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    /// `easy`, `normal` or `hard`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Normal => "normal",
            Self::Hard => "hard",
        }
    }

    /// How many turns after its own the bot foresees this time, if there is a limit.
    pub(super) fn turns_foreseen(self, luck: &mut Luck) -> Option<u32> {
        if self == Self::Normal && luck.one_in(3) { Some(0) } else { self.most_turns_foreseen() }
    }

    pub(super) fn most_turns_foreseen(self) -> Option<u32> {
        match self {
            Self::Easy => Some(0),
            Self::Normal => Some(1),
            Self::Hard => None,
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Text that names no [`Level`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("\"{0}\" is not a level: choose easy, normal or hard")]
pub struct UnknownLevel(String);

/// Reads a level's name in any letter case.
impl FromStr for Level {
    type Err = UnknownLevel;

    fn from_str(text: &str) -> Result<Self, UnknownLevel> {
        let named = Self::ALL.into_iter().find(|level| level.name().eq_ignore_ascii_case(text));
        named.ok_or_else(|| UnknownLevel(excerpt(text)))
    }
}
