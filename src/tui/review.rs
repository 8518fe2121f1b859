//! A finished game's review, as a page to read.

use super::reading::Reading;
use crate::referee::Match;
use crate::review::Review;

const GRAPH_COLUMNS: usize = 64;
const BARS: [char; 9] = ['·', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// How far the review has come, or what it has found.
pub fn page(review: &Review, game: &Match) -> Reading {
    let percent = review.percent_done();
    if percent < 100 {
        return Reading::choice("Review", &[format!("The bot is going through the game: {percent}%")], &[]);
    }
    let (rules, view) = (game.rules(), game.view(None));
    let mistakes = review.mistakes().into_iter().map(|it| {
        let played = view.position().in_words(&it.played);
        format!("Turn {}, {} {played}. {}", it.turn, rules.side_name(it.side), it.explanation)
    });
    let paragraphs: Vec<String> =
        review.has_graph().then(|| graph(review)).into_iter().chain([review.summary()]).collect();
    Reading::choice("Review", &paragraphs, &mistakes.collect::<Vec<_>>())
}

/// A row of bars for each side, as high as its advantage was.
fn graph(review: &Review) -> String {
    let advantage = review.advantage();
    let turns_a_column = advantage.len().div_ceil(GRAPH_COLUMNS);
    let (first, second) = review.poles();
    let margin = first.len().max(second.unwrap_or_default().len());
    let row = |name: &str, sign: i32| {
        let bar = |turns: &[i8]| {
            let lead = (sign * i32::from(turns[turns.len() - 1])).clamp(0, 100) as usize;
            BARS[(lead * (BARS.len() - 1) + 50) / 100]
        };
        format!("\n{name:margin$} {}", advantage.chunks(turns_a_column).map(bar).collect::<String>())
    };
    let heading = if second.is_some() { "Who was ahead" } else { "The score" };
    let rows = row(first, 1) + &second.map(|name| row(name, -1)).unwrap_or_default();
    format!("{heading}, from the first turn to the last:{rows}")
}
