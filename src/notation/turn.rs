use std::fmt;

use super::loose::{plain_sign, split_piece};
use super::{NotationError, Order, Path, Step, Word};

/// One player's orders, in the order given, and perhaps an offer of a draw.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Turn {
    /// The orders. `resign` and `accept` are words here, like any other.
    pub orders: Vec<Order>,
    /// Whether `+offer` follows them.
    pub offer: bool,
}

impl Turn {
    /// Reads a turn as a person types it: any letter case, spaces for `+`, spaces round the signs, a Unicode
    /// dash or `×`. [`Position::resolve`](crate::game::Position::resolve) also reads what takes a position to
    /// understand, such as `g7 f6`.
    pub fn typed(text: &str) -> Result<Self, NotationError> {
        let malformed = || NotationError::no_move(text);
        let plain: String = text.chars().map(|c| plain_sign(c).to_ascii_lowercase()).collect();
        let mut turn = Self::default();
        // Whether the sign that waits for its cell is an `x`.
        let mut sign = None;
        // The last order can take a sign only until a `+` or a word.
        let mut open = false;
        let mut rest = plain.trim_start();
        while !rest.is_empty() {
            let (token, after) = split_piece(rest);
            rest = after.trim_start();
            match (token, sign.take()) {
                ("-" | "x", None) if open => sign = Some(token == "x"),
                ("+" | ",", None) => open = false,
                (_, Some(takes)) => {
                    let step = Step { cell: token.parse().map_err(|_| malformed())?, takes };
                    let Some(Order::Path(path)) = turn.orders.last_mut() else { return Err(malformed()) };
                    path.push(step).ok_or_else(|| NotationError::new(text, "visits more than 26 cells"))?;
                }
                ("offer", None) => {
                    turn.offer = true;
                    open = false;
                }
                (_, None) if token.ends_with(|c: char| c.is_ascii_digit()) => {
                    turn.orders.push(Path::at(token.parse()?).into());
                    open = true;
                }
                (_, None) => {
                    turn.orders.push(Order::Word(Word::new(token).ok_or_else(malformed)?));
                    open = false;
                }
            }
        }
        if sign.is_some() || turn == Self::default() { Err(malformed()) } else { Ok(turn) }
    }
}

impl From<Order> for Turn {
    fn from(order: Order) -> Self {
        Self { orders: vec![order], offer: false }
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, order) in self.orders.iter().enumerate() {
            write!(f, "{}{order}", if index == 0 { "" } else { "+" })?;
        }
        f.write_str(if self.offer { "+offer" } else { "" })
    }
}
