use std::fmt;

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
    /// dash or `×`.
    pub fn typed(text: &str) -> Result<Self, NotationError> {
        let malformed = || NotationError::new(text, "is not a move: write cells like C2, joined by - or x");
        let plain: String = text.chars().map(plain_sign).collect();
        let mut turn = Self::default();
        // A sign waits here for its cell. The last order can take one only until a `+` or a word.
        let (mut sign, mut open) = (None, false);
        let mut rest = plain.trim_start();
        while !rest.is_empty() {
            let (token, after) = split_token(rest);
            rest = after.trim_start();
            match (token, sign.take()) {
                ("-" | "x", None) if open => sign = Some(token == "x"),
                ("+" | ",", None) => open = false,
                (_, Some(takes)) => {
                    let step = Step { cell: token.parse().map_err(|_| malformed())?, takes };
                    let Some(Order::Path(path)) = turn.orders.last_mut() else { return Err(malformed()) };
                    path.push(step).ok_or_else(|| NotationError::new(text, "visits more than 26 cells"))?;
                }
                ("offer", None) => (turn.offer, open) = (true, false),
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

fn plain_sign(c: char) -> char {
    match c {
        '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{fe58}' | '\u{fe63}' | '\u{ff0d}' => '-',
        '×' | '✕' => 'x',
        _ => c.to_ascii_lowercase(),
    }
}

/// Splits off a cell, a word or one other character. An `x` is row X before a digit, and otherwise the sign.
fn split_token(text: &str) -> (&str, &str) {
    let letters = text.bytes().take_while(u8::is_ascii_lowercase).count();
    let digits = text[letters..].bytes().take_while(u8::is_ascii_digit).count();
    let is_sign = text.starts_with('x') && letters > 1 && digits > 0;
    match letters + digits {
        0 => text.split_at(text.chars().next().map_or(0, char::len_utf8)),
        _ if is_sign => text.split_at(1),
        length => text.split_at(length),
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
