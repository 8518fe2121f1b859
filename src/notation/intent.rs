/// What someone was after who typed a word that is no move. A front end can then say how that is done.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Intent {
    /// To give the game up, as with "resing".
    Resign,
    /// To take the draw that is on offer.
    Accept,
    /// To offer a draw.
    OfferDraw,
    /// To undo a move.
    TakeBack,
    /// To play again.
    Rematch,
    /// To be advised of a move.
    Hint,
    /// To see the rules or the legal moves.
    Help,
}

impl Intent {
    /// The words that people try for each, with any space left out.
    pub(crate) const WORDS: [(Self, &[&str]); 7] = [
        (Self::Resign, &["resign", "surrender", "concede", "forfeit", "giveup", "quit"]),
        (Self::Accept, &["accept", "agree"]),
        (Self::OfferDraw, &["offer", "draw", "tie"]),
        (Self::TakeBack, &["takeback", "undo", "back", "retract", "revert"]),
        (Self::Rematch, &["rematch", "again", "restart"]),
        (Self::Hint, &["hint", "suggest", "bot"]),
        (Self::Help, &["help", "rules", "moves"]),
    ];
}

/// The meaning of the known word that `typed` is or is a slip for, if one is near enough.
pub(crate) fn nearest_word<'a, T>(typed: &str, known: impl IntoIterator<Item = (&'a str, T)>) -> Option<T> {
    let slips = |word: &str| {
        let allowed = match word.len().min(typed.len()) {
            ..=2 => 0,
            3 if word.len() == 3 => 0,
            3..=5 => 1,
            _ => 2,
        };
        let may_be_near = word.len().abs_diff(typed.len()) <= allowed;
        may_be_near.then(|| strsim::osa_distance(word, typed)).filter(|&slips| slips <= allowed)
    };
    let near = known.into_iter().filter_map(|(word, meaning)| Some((slips(word)?, meaning)));
    near.min_by_key(|(slips, _)| *slips).map(|(_, meaning)| meaning)
}
