//! A league in a player's words.

use crate::cli::report::WIDTH;
use crate::cli::table::{initials, table as columns};
use crate::league::{LEGEND, PairingRow, TIE_BREAK, Table, Task};

/// How much of a name heads its column.
const INITIALS: usize = 3;

pub fn whole(table: &Table) -> String {
    let has_tasks = table.own_member().is_some() && !table.is_over();
    let own_tasks = if has_tasks { tasks(table) } else { String::new() };
    paragraphs([heading(table), cross_table(table), open_pairings(table), notes(table), own_tasks])
}

/// What a mail to everyone says.
pub fn for_members(table: &Table) -> String {
    let line = |row: &PairingRow| {
        format!(
            "{}\n",
            textwrap::fill(
                &format!("{}: {}", table.title_of(row.pairing), table.present_state_of(row)),
                WIDTH
            )
        )
    };
    let overdue: String = table.rows.iter().filter(|row| row.is_overdue()).map(line).collect();
    let overdue = match overdue.is_empty() {
        true if table.is_over() => overdue,
        true => "No turn is overdue.\n".to_owned(),
        false => format!("These turns are overdue, going by the messages that have reached me:\n{overdue}"),
    };
    paragraphs([heading(table), cross_table(table), overdue, notes(table)])
}

fn paragraphs(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}

fn heading(table: &Table) -> String {
    let headline = table.headline().map(|words| format!("\n{}\n", textwrap::fill(&words, WIDTH)));
    format!("{}: {}\n{}\n{}", table.name(), table.terms(), table.provenance(), headline.unwrap_or_default())
}

fn notes(table: &Table) -> String {
    table.notes().iter().map(|note| textwrap::fill(note, WIDTH) + "\n").collect()
}

fn cross_table(table: &Table) -> String {
    let members = || table.standings.iter().map(|standing| standing.member);
    let initials = members().map(|member| initials(table.name_of(member), INITIALS));
    let heading = ["", "MEMBER", "POINTS", "TIE-BREAK"].map(str::to_owned).into_iter().chain(initials);
    let lines = table.standings.iter().map(|it| {
        let name = table.name_of(it.member).to_owned();
        let figures = [it.place.to_string(), name, it.points().to_string(), it.tie_break().to_string()];
        figures.into_iter().chain(members().map(|opponent| table.cell(it.member, opponent)))
    });
    format!("{}\n{}\n", columns(heading, lines), textwrap::fill(&format!("{LEGEND}\n{TIE_BREAK}"), WIDTH))
}

/// All but those that were simply played to their end.
fn open_pairings(table: &Table) -> String {
    let is_plain = |row: &PairingRow| row.played().is_some() && row.rulings.is_empty() && !row.is_disputed();
    if table.rows.iter().all(is_plain) {
        return "Every pairing has been played.\n".to_owned();
    }
    let line = |row: &PairingRow| {
        let [first, second] = table.roster.names_in(row.pairing).map(str::to_owned);
        let ids: Vec<&str> = row.games.iter().map(|game| &game.id[..8]).collect();
        [row.pairing.number.to_string(), first, second, ids.join(" "), table.present_state_of(row)]
    };
    columns(
        ["NO", "FIRST", "SECOND", "GAME", "STATE"],
        table.rows.iter().filter(|row| !is_plain(row)).map(line),
    )
}

pub fn tasks(table: &Table) -> String {
    if let Some(headline) = table.headline().filter(|_| table.is_over()) {
        return format!("{}: {headline}\n", table.name());
    }
    if table.own_member().is_none() {
        return format!("You are not a member of {}, or your key is on another machine.\n", table.name());
    }
    let line = |task: &Task| {
        let command = format!("pbm league play {} {}", &table.id()[..8], task.number);
        let overdue = if task.is_overdue { ", overdue" } else { "" };
        [task.number.to_string(), task.opponent.clone(), format!("{}{overdue}", task.verb), command]
    };
    match &table.tasks()[..] {
        [] => format!("You have nothing to start or answer in {}.\n", table.name()),
        tasks => columns(["NO", "AGAINST", "YOU HAVE TO", "WITH"], tasks.iter().map(line)),
    }
}
