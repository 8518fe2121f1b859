//! What a cell of the field can hold, and how often each is dealt.

use crate::game::Dice;
use crate::scene::{Colour, Figure, Look};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    /// A number, which `signs:inverted` subtracts.
    Number(i32),
    Add(i32),
    Zero,
    End,
}

/// An index into [`TILES`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Tile(pub u8);

const fn label(name: &'static str, colour: Colour) -> Look {
    Look::new(name, name, Figure::Label, colour)
}

/// A number as it looks with plain signs, then with inverted ones: what adds is green.
const fn number(value: i32, name: &'static str) -> (Effect, [Look; 2]) {
    let (plain, inverted) =
        if value > 0 { (Colour::Green, Colour::Red) } else { (Colour::Red, Colour::Green) };
    (Effect::Number(value), [label(name, plain), label(name, inverted)])
}

const fn letter(
    effect: Effect,
    name: &'static str,
    colour: Colour,
    meaning: &'static str,
) -> (Effect, [Look; 2]) {
    (effect, [label(name, colour).meaning(meaning), label(name, colour)])
}

/// In the order that dealing counts through them, which the format fixes.
pub static TILES: [(Effect, [Look; 2]); 15] = [
    number(1, "1"),
    number(5, "5"),
    number(10, "10"),
    number(15, "15"),
    number(25, "25"),
    number(-1, "-1"),
    number(-5, "-5"),
    number(-10, "-10"),
    number(-15, "-15"),
    number(-25, "-25"),
    letter(Effect::Add(100), "P", Colour::Gold, "adds 100"),
    letter(Effect::Add(-200), "B", Colour::Black, "takes 200"),
    letter(Effect::Zero, "Z", Colour::Purple, "sets you to 0"),
    letter(Effect::Add(500), "T", Colour::Blue, "adds 500"),
    letter(Effect::End, "END", Colour::White, "ends the game"),
];

impl Tile {
    pub fn look(self, inverted: bool) -> &'static Look {
        &TILES[usize::from(self.0)].1[usize::from(inverted)]
    }

    fn effect(self, inverted: bool) -> Effect {
        match TILES[usize::from(self.0)].0 {
            Effect::Number(value) if inverted => Effect::Number(-value),
            effect => effect,
        }
    }

    /// The score after collecting this, or `None` for END.
    pub fn score_after(self, score: i32, inverted: bool) -> Option<i32> {
        match self.effect(inverted) {
            Effect::Number(gain) | Effect::Add(gain) => Some(score + gain),
            Effect::Zero => Some(0),
            Effect::End => None,
        }
    }

    /// Its weight out of 100.
    fn weight(self, level: u32, inverted: bool, may_end: bool) -> u32 {
        match self.effect(inverted) {
            Effect::Number(1) => 11 - level + u32::from(!may_end),
            Effect::Number(2..) => 11 - level,
            Effect::Number(_) => 6 + level,
            Effect::Add(500) => 1,
            Effect::Add(_) => 5,
            Effect::Zero => 3,
            Effect::End => u32::from(may_end),
        }
    }

    pub fn deal(dice: &mut dyn Dice, level: u32, inverted: bool, may_end: bool) -> Self {
        let roll = dice.below(100);
        let mut total = 0;
        let reaches_roll = |tile: &Self| {
            total += tile.weight(level, inverted, may_end);
            roll < total
        };
        (0..TILES.len() as u8).map(Self).find(reaches_roll).expect("the weights add up to 100")
    }
}
