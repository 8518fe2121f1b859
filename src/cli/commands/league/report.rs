//! A league in a player's words.

use crate::cli::report::WIDTH;
use crate::cli::table::{initials, table as columns};
use crate::league::{LEGEND, PairingRow, Table, Task};

/// How much of a name heads its column.
const INITIALS: usize = 3;

pub fn whole(table: &Table) -> String {
    let heading = format!("{}: {}\n{}\n", table.name(), table.terms(), table.provenance());
    let notes: String = table.notes().iter().map(|note| textwrap::fill(note, WIDTH) + "\n").collect();
    let own_tasks = if table.own_member().is_some() { tasks(table) } else { String::new() };
    let mut parts = vec![heading, cross_table(table), open_pairings(table), notes, own_tasks];
    parts.retain(|part| !part.is_empty());
    parts.join("\n")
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
    format!("{}{}\n", columns(heading, lines), textwrap::fill(LEGEND, WIDTH))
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
    if table.own_member().is_none() {
        return format!("No key of yours is a member of {}.\n", table.name());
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
