use crate::notation::Cell;
use crate::scene::{Colour, Figure, Look, Side};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Scout,
    Soldier,
    Golem,
    Garrison,
}

/// By side, then by kind, with the base last.
pub static LOOKS: [&Look; 10] = [
    &Look::new("red-scout", "S", Figure::Scout, Colour::Red).of(Side::First).meaning("red scout"),
    &Look::new("red-soldier", "I", Figure::Soldier, Colour::Red).of(Side::First).meaning("soldier"),
    &Look::new("red-golem", "G", Figure::Golem, Colour::Red).of(Side::First).meaning("golem"),
    &Look::new("red-garrison", "T", Figure::Garrison, Colour::Red).of(Side::First).meaning("garrison"),
    &Look::new("red-base", "H", Figure::Base, Colour::Red).of(Side::First).meaning("base"),
    &Look::new("blue-scout", "s", Figure::Scout, Colour::Blue).of(Side::Second).meaning("blue scout"),
    &Look::new("blue-soldier", "i", Figure::Soldier, Colour::Blue).of(Side::Second).meaning("soldier"),
    &Look::new("blue-golem", "g", Figure::Golem, Colour::Blue).of(Side::Second).meaning("golem"),
    &Look::new("blue-garrison", "t", Figure::Garrison, Colour::Blue).of(Side::Second).meaning("garrison"),
    &Look::new("blue-base", "h", Figure::Base, Colour::Blue).of(Side::Second).meaning("base"),
];

pub fn base_look(side: Side) -> &'static Look {
    LOOKS[5 * side.index() + 4]
}

impl Kind {
    pub const BUILT: [Self; 3] = [Self::Scout, Self::Soldier, Self::Golem];

    pub fn of_letter(letter: u8) -> Option<Self> {
        let mut kinds = Self::BUILT.into_iter().chain([Self::Garrison]);
        kinds.find(|kind| LOOKS[*kind as usize].symbol.as_bytes() == [letter.to_ascii_uppercase()])
    }

    pub fn name(self) -> &'static str {
        ["scout", "soldier", "golem", "garrison"][self as usize]
    }

    pub fn movement(self) -> u8 {
        [6, 4, 3, 0][self as usize]
    }

    pub fn combat(self) -> u8 {
        [2, 4, 6, 5][self as usize]
    }

    /// How many soldiers a unit can expect to destroy before it falls. Two units' odds are close to this ratio.
    pub fn might(self) -> f32 {
        [0.2, 1.0, 4.3, 2.1][self as usize]
    }

    /// About the chance of winning a combat against this much might.
    pub fn chance_against(self, might: f32) -> f32 {
        self.might() / (self.might() + might)
    }

    pub fn built_by(word: &str) -> Option<Self> {
        Self::BUILT.into_iter().find(|kind| kind.name() == word)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Unit {
    pub side: Side,
    pub kind: Kind,
    pub cell: Cell,
    /// Whether it has had its order this turn.
    pub ordered: bool,
}

impl Unit {
    pub fn new(side: Side, kind: Kind, cell: Cell) -> Self {
        Self { side, kind, cell, ordered: false }
    }

    pub fn look(&self) -> &'static Look {
        LOOKS[5 * self.side.index() + self.kind as usize]
    }
}
