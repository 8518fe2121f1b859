use super::Side;

/// The shape that a piece is drawn with.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is what its name says")]
pub enum Figure {
    Disc,
    Crown,
    DoubleCrown,
    Sun,
    Moon,
    Knight,
    Hole,
    Marble,
    Launcher,
    LoadedLauncher,
    Basket,
    /// A tile that shows the look's symbol.
    Label,
    Marker,
    Scout,
    Soldier,
    Golem,
    Garrison,
    Base,
}

/// The colour that a piece is drawn in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is what its name says")]
pub enum Colour {
    White,
    Black,
    Red,
    Blue,
    Gold,
    Silver,
    Green,
    Purple,
}

/// One kind of piece, and how to show it.
#[derive(Debug, PartialEq, Eq)]
pub struct Look {
    pub(crate) name: &'static str,
    pub(crate) symbol: &'static str,
    pub(crate) figure: Figure,
    pub(crate) colour: Colour,
    pub(crate) side: Option<Side>,
    pub(crate) meaning: &'static str,
}

impl Look {
    /// `name` stands for the piece in a state's `board`. `symbol` is one to three ASCII characters for the text
    /// board.
    pub const fn new(name: &'static str, symbol: &'static str, figure: Figure, colour: Colour) -> Self {
        Self { name, symbol, figure, colour, side: None, meaning: name }
    }

    /// Gives the piece to a side. Pictures then tell the sides apart by shape as well as colour.
    pub const fn of(mut self, side: Side) -> Self {
        self.side = Some(side);
        self
    }

    /// The name without its side: "scout" for "red-scout".
    pub(crate) fn kind(&self) -> &'static str {
        self.name.rsplit_once('-').map_or(self.name, |(_, kind)| kind)
    }

    /// What the legend says of the piece, in place of its name.
    #[doc(hidden)]
    pub const fn meaning(mut self, meaning: &'static str) -> Self {
        self.meaning = meaning;
        self
    }
}
