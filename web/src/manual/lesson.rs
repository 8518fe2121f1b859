//! What each game's part of the manual is made of.

/// A finer point of each game that has no last turn of its own.
pub const LONGEST_GAME: &str = "A game that reaches 4,000 turns is a draw.";

pub struct Lesson {
    /// The seed and options of the game that the pictures are from.
    pub seed: u64,
    pub options: &'static [(&'static str, &'static str)],
    pub steps: Vec<Example>,
    /// The rules that the steps leave out, and whose game it is.
    pub finer_points: Vec<&'static str>,
}

pub struct Example {
    pub text: &'static str,
    /// The turns that lead to the picture.
    pub after: &'static [&'static str],
    /// The turn that is drawn on it.
    pub shows: Option<&'static str>,
    /// A move that is drawn as not allowed.
    pub forbids: Option<&'static str>,
}

impl Example {
    pub fn after(after: &'static [&'static str], text: &'static str) -> Self {
        Self { text, after, shows: None, forbids: None }
    }

    /// The last of these turns, drawn on the position that the others lead to.
    pub fn showing(turns: &'static [&'static str], text: &'static str) -> Self {
        let (last, after) = turns.split_last().expect("there is a turn to show");
        Self { shows: Some(last), ..Self::after(after, text) }
    }
}
