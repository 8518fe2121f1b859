//! The words that an organiser types for a result, which no member may have as a name.

use super::ruling::Verdict;

/// The words for a result that is no member's win.
const WORDS: [(&str, Verdict); 2] = [("draw", Verdict::Drawn), ("void", Verdict::Void)];
/// The word that lifts a pairing's rulings.
pub const PLAYED: &str = "played";

pub fn verdict_of_word(word: &str) -> Option<Verdict> {
    WORDS.iter().find(|(each, _)| word.eq_ignore_ascii_case(each)).map(|(_, verdict)| *verdict)
}

pub fn is_word_for_a_result(word: &str) -> bool {
    verdict_of_word(word).is_some() || word.eq_ignore_ascii_case(PLAYED)
}
