//! Cells, orders, turns and entries as text. Nothing here knows a game.
//!
//! ```
//! use pbm::notation::{Cell, Order, Turn};
//!
//! let order: Order = "F6xD4xD2".parse()?;
//! assert_eq!(order.path().unwrap().start(), Cell::new(6, 6));
//!
//! // People may type loosely. A log holds the canonical spelling.
//! assert_eq!(Turn::typed("scout c3 – c9 d4×d5")?.to_string(), "scout+C3-C9+D4xD5");
//! # Ok::<(), pbm::notation::NotationError>(())
//! ```

mod cell;
mod entry;
mod intent;
mod loose;
mod order;
mod turn;

pub use cell::Cell;
pub use entry::Entry;
pub use intent::Intent;
pub(crate) use intent::nearest_word;
pub(crate) use loose::{Joint, LooseTurn, Mention, Token};
pub use order::{Order, Path, Step, Word};
pub use turn::Turn;

/// Text that is no move in any game.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("\"{text}\" {problem}")]
pub struct NotationError {
    text: String,
    problem: &'static str,
}

impl NotationError {
    #[cold]
    fn new(text: &str, problem: &'static str) -> Self {
        Self { text: excerpt(text), problem }
    }

    pub(crate) fn no_move(text: &str) -> Self {
        Self::new(text, "is not a move: write cells like C2, joined by - or x")
    }
}

/// Outside text, cut short and made safe to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    let mut shown = printable(text.chars().take(LONGEST));
    if text.chars().nth(LONGEST).is_some() {
        shown.push_str("...");
    }
    shown
}

/// Replaces every character that could steer a terminal, end a mail header or reorder a line.
pub(crate) fn printable(text: impl Iterator<Item = char>) -> String {
    let steers = |c: char| {
        c.is_control()
            || matches!(c, '\u{061c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.map(|c| if steers(c) { '?' } else { c }).collect()
}

/// Joins the items as a sentence would: "F6, F7 or G6".
pub(crate) fn either<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    const MOST: usize = 12;
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    if items.len() > MOST {
        let rest = items.split_off(MOST - 1).len();
        items.push(format!("{rest} more"));
    }
    match items.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, others)) => format!("{} or {last}", others.join(", ")),
        None => String::new(),
    }
}

/// The first `most` items, and then "and 3 more" if any are left out.
pub(crate) fn cut_short(items: impl ExactSizeIterator<Item = String>, most: usize) -> Vec<String> {
    let left_out = items.len().saturating_sub(most);
    items.take(most).chain((left_out > 0).then(|| format!("and {left_out} more"))).collect()
}

/// A number with its noun: "1 turn", "2 turns".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {}", plural(noun, count))
}

/// The noun as it stands after this count.
pub(crate) fn plural(noun: &str, count: usize) -> String {
    format!("{noun}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests;
