//! Laying out a report that is taller than its terminal, so that what matters ends up on the screen.

use std::io::IsTerminal;

use super::report::Part;

/// These go above the board, one after another, until what is left fits.
const LEAST_NEEDED_FIRST: [Part; 7] =
    [Part::Legend, Part::Players, Part::Tip, Part::League, Part::Notebook, Part::History, Part::Panels];

/// How many lines stay in sight above the prompt, if standard output is a terminal.
pub fn lines_in_sight() -> Option<usize> {
    if !std::io::stdout().is_terminal() {
        return None;
    }
    let (_, rows) = crossterm::terminal::size().ok()?;
    usize::from(rows).checked_sub(1)
}

pub fn height_of<'a>(parts: impl IntoIterator<Item = &'a (Part, String)>) -> usize {
    parts.into_iter().map(|(_, text)| text.lines().count()).sum()
}

/// All the parts, with the board as near the end as it must be to stay within the last `lines`.
pub fn fitted(parts: &[(Part, String)], lines: usize) -> String {
    let mut raised = vec![Part::Title];
    for part in LEAST_NEEDED_FIRST {
        if height_of(parts.iter().filter(|(part, _)| !raised.contains(part))) > lines {
            raised.push(part);
        }
    }
    let (above, below): (Vec<_>, Vec<_>) = parts.iter().partition(|(part, _)| raised.contains(part));
    let paragraph = |(_, text): &&(Part, String)| text.trim_matches('\n').to_owned() + "\n\n";
    let above: String = above.iter().filter(|(_, text)| !text.trim().is_empty()).map(paragraph).collect();
    below.into_iter().fold(above, |report, (_, text)| report + text)
}
