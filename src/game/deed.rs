//! What a turn came to, with no cell named: the stuff of "White took 2 pieces and crowned a man".

use super::Side;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Verb {
    Move,
    Place,
    Stay,
    Pass,
    Join,
    Take,
    Crown,
    Upgrade,
    Turn,
    Score,
    Gain,
    Lose,
    /// To the dice of a fight, which a player may first see a turn after ordering it.
    LoseInFight,
    Order,
    /// An order that dice will settle.
    OrderFight,
    Offer,
}

impl Verb {
    pub fn plain_and_past(self) -> (&'static str, &'static str) {
        match self {
            Self::Move => ("move", "moved"),
            Self::Place => ("place", "placed"),
            Self::Stay => ("stay", "stayed"),
            Self::Pass => ("pass", "passed"),
            Self::Join => ("join", "joined"),
            Self::Take => ("take", "took"),
            Self::Crown => ("crown", "crowned"),
            Self::Upgrade => ("upgrade", "upgraded"),
            Self::Turn => ("turn", "turned"),
            Self::Score => ("score", "scored"),
            Self::Gain => ("gain", "gained"),
            Self::Lose | Self::LoseInFight => ("lose", "lost"),
            Self::Order | Self::OrderFight => ("order", "ordered"),
            Self::Offer => ("offer", "offered"),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Deed {
    pub side: Side,
    pub verb: Verb,
    /// In the singular, or empty for a verb that stands alone.
    pub noun: &'static str,
    pub count: usize,
}

impl Deed {
    pub fn new(side: Side, verb: Verb, noun: &'static str) -> Self {
        Self { side, verb, noun, count: 1 }
    }
}
