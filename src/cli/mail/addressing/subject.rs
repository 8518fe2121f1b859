//! A mail's subject: the other person's words, and pbm's own part, which is written afresh for each mail.

use crate::game::Rules;
use crate::notation::{cut_short, printable};
use crate::referee::Match;

/// Opens the label, which runs to the next closing bracket. Earlier releases know it by `by mail (pbm `.
const LABEL_START: &str = "(pbm game";
const SEVERAL_GAMES: &str = "Games";
const MOST_GAMES_NAMED: usize = 3;

/// The subject of a mail with these games, which answers one with the subject `answered`.
pub fn subject(games: &[&Match], league: Option<&str>, answered: &str, known: &[&Rules]) -> String {
    let title = if let [only] = games { only.rules().title } else { SEVERAL_GAMES };
    let label = label(games, league);
    let own = format!("{title} by mail {label}");
    let answered = one_line(answered);
    let Some((before, after)) = round_label(&answered) else {
        let is_reply = answered.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("re:"));
        return match answered.as_str() {
            "" => own,
            _ if is_reply => format!("{answered} {label}"),
            _ => format!("Re: {answered} {label}"),
        };
    };
    let titles = known.iter().map(|rules| rules.title).chain([SEVERAL_GAMES]);
    // One title may end with another.
    let before_title = titles.filter_map(|title| before.strip_suffix(&format!("{title} by mail "))).min();
    let start = before_title.map_or_else(|| format!("{before}{label}"), |words| format!("{words}{own}"));
    one_line(&(start + &without_labels(after)))
}

fn label(games: &[&Match], league: Option<&str>) -> String {
    let game = |game: &&Match| match (game.log().short_id(), game.log().turns()) {
        (id, 0) => id,
        (id, turn) => format!("{id}, turn {turn}"),
    };
    let named = cut_short(games.iter().map(game), MOST_GAMES_NAMED).join("; ");
    let plural = if games.len() > 1 { "s" } else { "" };
    // A bracket in the name would end the label early.
    let league =
        league.map(|name| format!(", league {}", one_line(name).replace('(', "[").replace(')', "]")));
    format!("{LABEL_START}{plural} {named}{})", league.unwrap_or_default())
}

/// What stands before the first label, and after it. A subject that was cut short may end within it.
fn round_label(subject: &str) -> Option<(&str, &str)> {
    let (before, rest) = subject.split_once(LABEL_START)?;
    Some((before, rest.split_once(')').unwrap_or_default().1))
}

fn without_labels(mut text: &str) -> String {
    let mut kept = String::new();
    while let Some((before, after)) = round_label(text) {
        kept += before;
        text = after;
    }
    kept + text
}

fn one_line(text: &str) -> String {
    printable(text.split_whitespace().collect::<Vec<_>>().join(" ").chars())
}
