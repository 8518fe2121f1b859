use std::fmt;
use std::str::FromStr;

use super::{NotationError, Order, Turn};

/// One player's message in a log.
///
/// ```
/// use pbm::notation::Entry;
///
/// assert_eq!("resign".parse(), Ok(Entry::Resign));
/// assert!(matches!("G7-F6+offer".parse(), Ok(Entry::Turn(turn)) if turn.offer));
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Entry {
    /// Takes the seat in a game that starts at random.
    Join,
    /// Publishes the sealed roll that has ended the game.
    Reveal,
    /// Gives the game up.
    Resign,
    /// Takes the draw that is on offer.
    Accept,
    /// A move.
    Turn(Turn),
}

impl Entry {
    /// What follows a turn that offers a draw.
    pub(crate) const OFFER: &str = "+offer";

    /// The entry that is this one word, unless the text is a move.
    #[inline]
    pub(crate) fn of_keyword(text: &str) -> Option<Self> {
        [Self::Join, Self::Reveal, Self::Resign, Self::Accept]
            .into_iter()
            .find(|entry| entry.keyword() == Some(text))
    }

    /// The word for any entry but a move.
    #[inline]
    pub(crate) fn keyword(&self) -> Option<&'static str> {
        match self {
            Self::Join => Some("join"),
            Self::Reveal => Some("reveal"),
            Self::Resign => Some("resign"),
            Self::Accept => Some("accept"),
            Self::Turn(_) => None,
        }
    }

    /// The entry as a turn, where a keyword is the only order.
    pub(crate) fn into_turn(self) -> Turn {
        match self {
            Self::Turn(turn) => turn,
            word => Order::word(&word.to_string()).into(),
        }
    }

    /// False for `join` and `reveal`, which only serve the dice.
    pub(crate) fn counts_as_turn(&self) -> bool {
        !matches!(self, Self::Join | Self::Reveal)
    }

    /// Whether this is a move with an offer of a draw.
    pub(crate) fn offers_draw(&self) -> bool {
        matches!(self, Self::Turn(turn) if turn.offer)
    }

    /// The orders of a move in canonical spelling, read one by one, and whether an offer follows them.
    #[inline]
    pub(crate) fn split_move(text: &str) -> (impl Iterator<Item = Result<Order, NotationError>>, bool) {
        let orders = text.strip_suffix(Self::OFFER);
        // A plain comparison is faster than `str`'s search for a character on texts this short.
        let is_joint = |sign: char| sign == '+';
        (orders.unwrap_or(text).split(is_joint).map(str::parse), orders.is_some())
    }
}

/// A turn that is nothing but the word for an entry becomes that entry.
impl From<Turn> for Entry {
    fn from(turn: Turn) -> Self {
        match turn.orders[..] {
            [Order::Word(word)] if !turn.offer => Self::of_keyword(word.as_str()).unwrap_or(Self::Turn(turn)),
            _ => Self::Turn(turn),
        }
    }
}

/// Reads the canonical spelling only. [`Turn::typed`] reads what people type.
impl FromStr for Entry {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let (orders, offer) = Self::split_move(text);
        Ok(Turn { orders: orders.collect::<Result<_, _>>()?, offer }.into())
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Turn(turn) => turn.fmt(f),
            word => f.write_str(word.keyword().unwrap_or_default()),
        }
    }
}
