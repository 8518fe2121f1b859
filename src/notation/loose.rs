//! The pieces of a move as people really write it. What they add up to depends on the position.

use super::{Cell, NotationError};

const TAKING_WORDS: [&str; 9] =
    ["x", "take", "takes", "capture", "captures", "attack", "attacks", "remove", "removes"];
const FILLER_WORDS: [&str; 8] = ["and", "then", "from", "move", "place", "build", "turn", "ring"];
/// Like a space, these may stand between two cells or two orders, or round the whole turn.
const PUNCTUATION: &str = ",;.!()[]\"'`\u{2018}\u{2019}\u{201c}\u{201d}\u{ab}\u{bb}\u{2026}";

/// What stands between two mentions.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Joint {
    /// A space, punctuation or nothing at all: perhaps a step, and perhaps a new order.
    Open,
    /// A dash, an arrow or "to".
    Step,
    /// An `x` or "takes".
    Taking,
    /// A `+`.
    NewOrder,
}

/// A cell or a word that a typed turn names.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Mention {
    Cell(Cell),
    /// In the letter case in which it was typed.
    Word(String),
}

/// A mention, and what leads to it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Token {
    pub joint: Joint,
    pub mention: Mention,
}

/// A typed turn, cut up.
#[derive(Debug, Default)]
pub(crate) struct LooseTurn {
    pub tokens: Vec<Token>,
    pub offer: bool,
}

enum Symbol {
    Joint(Joint),
    Mention(Mention),
    Offer,
}

impl LooseTurn {
    /// `games_words` are orders in this game, and so are never taken for a sign or passed over.
    pub fn read(text: &str, games_words: &[String]) -> Result<Self, NotationError> {
        let malformed = || NotationError::no_move(text);
        let plain: String = text.chars().filter(|&c| !is_invisible(c)).map(plain_character).collect();
        let mut turn = Self::default();
        let mut joint = Joint::Open;
        let mut previous = "";
        let mut rest = without_move_number(&plain);
        while !rest.is_empty() {
            let (piece, after) = split_piece(rest);
            rest = after;
            match symbol(piece, previous, games_words)?.ok_or_else(malformed)? {
                Symbol::Joint(sign) => joint = joint.max(sign),
                Symbol::Offer => turn.offer = true,
                Symbol::Mention(mention) => {
                    let token = Token { joint: std::mem::replace(&mut joint, Joint::Open), mention };
                    if !token.may_follow(turn.tokens.last()) {
                        return Err(malformed());
                    }
                    turn.tokens.push(token);
                }
            }
            if !piece.trim().is_empty() {
                previous = piece;
            }
        }
        let ends_on_a_sign = matches!(joint, Joint::Step | Joint::Taking);
        if ends_on_a_sign || (turn.tokens.is_empty() && !turn.offer) { Err(malformed()) } else { Ok(turn) }
    }
}

impl Token {
    /// Whether a sign binds this to the mention before it, so that no order ends between them.
    pub fn is_bound(&self) -> bool {
        matches!(self.joint, Joint::Step | Joint::Taking)
    }

    /// A sign joins two cells. A dash may also join two words, as in "counter-clockwise".
    fn may_follow(&self, previous: Option<&Self>) -> bool {
        match (previous.map(|token| &token.mention), &self.mention) {
            (Some(Mention::Cell(_)), Mention::Cell(_)) => true,
            (Some(Mention::Word(_)), Mention::Word(_)) => self.joint != Joint::Taking,
            _ => !self.is_bound(),
        }
    }
}

/// What one piece of text stands for, if anything. `previous` is the last piece that was no space.
fn symbol(piece: &str, previous: &str, games_words: &[String]) -> Result<Option<Symbol>, NotationError> {
    let ends_in_digit = |text: &str| text.ends_with(|c: char| c.is_ascii_digit());
    let follows = |word: &str| previous.eq_ignore_ascii_case(word);
    let small = piece.to_ascii_lowercase();
    Ok(Some(match small.as_str() {
        _ if games_words.contains(&small) => Symbol::Mention(Mention::Word(piece.to_owned())),
        _ if ends_in_digit(piece) => Symbol::Mention(Mention::Cell(piece.parse()?)),
        "offer" => Symbol::Offer,
        "draw" if follows("offer") || follows("accept") => Symbol::Joint(Joint::Open),
        // After a move it is a comment. After "resign" it is a question, which must not be taken for the deed.
        "?" if ends_in_digit(previous) || follows("!") => Symbol::Joint(Joint::Open),
        "+" => Symbol::Joint(Joint::NewOrder),
        "to" | "-" | ">" | "=" | "_" | "/" => Symbol::Joint(Joint::Step),
        ":" | "*" => Symbol::Joint(Joint::Taking),
        word if TAKING_WORDS.contains(&word) => Symbol::Joint(Joint::Taking),
        word if FILLER_WORDS.contains(&word) => Symbol::Joint(Joint::Open),
        sign if sign.trim().is_empty() || PUNCTUATION.contains(sign) => Symbol::Joint(Joint::Open),
        word if word.bytes().all(|byte| byte.is_ascii_lowercase()) => {
            Symbol::Mention(Mention::Word(piece.to_owned()))
        }
        _ => return Ok(None),
    }))
}

/// Splits off a cell, a word or one other character. An `x` is row X before a digit, and otherwise the sign.
pub(super) fn split_piece(text: &str) -> (&str, &str) {
    let letters = text.bytes().take_while(u8::is_ascii_alphabetic).count();
    let digits = text[letters..].bytes().take_while(u8::is_ascii_digit).count();
    let leads_to_cell =
        |sign: &&str| letters > sign.len() && digits > 0 && text[..sign.len()].eq_ignore_ascii_case(sign);
    match ["x", "to"].into_iter().find(leads_to_cell) {
        Some(sign) => text.split_at(sign.len()),
        None if letters + digits == 0 => text.split_at(text.chars().next().map_or(0, char::len_utf8)),
        None => text.split_at(letters + digits),
    }
}

/// Drops the "12." of a move that was copied from a list.
fn without_move_number(text: &str) -> &str {
    let text = text.trim_start();
    let after_digits = text.trim_start_matches(|c: char| c.is_ascii_digit());
    if after_digits.starts_with(['.', ')']) { after_digits } else { text }
}

fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0f}' | '\u{feff}')
}

fn plain_character(c: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = 0xfee0;
    match c {
        '\u{2192}' | '\u{21d2}' | '\u{2794}' | '\u{279c}' | '\u{27a1}' | '\u{27f6}' => '>',
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(c) - FULL_WIDTH_OFFSET).unwrap_or(c),
        _ => plain_sign(c),
    }
}

pub(super) fn plain_sign(c: char) -> char {
    match c {
        '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{fe58}' | '\u{fe63}' | '\u{ff0d}' => '-',
        '×' | '✕' => 'x',
        _ => c,
    }
}
