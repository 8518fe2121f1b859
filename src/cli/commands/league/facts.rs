//! A league as JSON. Only `overdue` and `to_do` depend on who reads it, and when.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::league::{PairingRow, Progress, Table, Task, Verdict};

#[derive(Serialize)]
pub struct LeagueFacts<'a> {
    id: String,
    name: &'a str,
    text: &'a str,
    organiser: String,
    game: &'static str,
    options: BTreeMap<String, String>,
    double: bool,
    days: u8,
    members: Vec<Member<'a>>,
    pairings: Vec<Pairing<'a>>,
    standings: Vec<Standing<'a>>,
    over: bool,
    winners: Vec<&'a str>,
    withdrawn: Vec<&'a str>,
    left_out: Vec<LeftOut<'a>>,
    notes: Vec<String>,
    overdue: Vec<Overdue<'a>>,
    to_do: Vec<ToDo>,
}

#[derive(Serialize)]
struct Member<'a> {
    name: &'a str,
    keys: Vec<String>,
}

#[derive(Serialize)]
struct Pairing<'a> {
    number: usize,
    first: &'a str,
    second: &'a str,
    seed: String,
    state: &'static str,
    result: Option<&'static str>,
    played: Option<&'static str>,
    disputed: bool,
    rulings: Vec<Ruling>,
    games: Vec<&'a str>,
}

#[derive(Serialize)]
struct Ruling {
    serial: u32,
    result: &'static str,
    stands: bool,
}

#[derive(Serialize)]
struct Standing<'a> {
    place: usize,
    name: &'a str,
    points: f64,
    tie_break: f64,
}

#[derive(Serialize)]
struct LeftOut<'a> {
    game: &'a str,
    number: usize,
    reason: &'static str,
}

#[derive(Serialize)]
struct Overdue<'a> {
    number: usize,
    name: &'a str,
    days: u64,
}

#[derive(Serialize)]
pub struct ToDo {
    number: usize,
    opponent: String,
    step: &'static str,
    game: Option<String>,
    overdue: bool,
}

pub fn facts(table: &Table) -> LeagueFacts<'_> {
    let roster = &table.roster;
    let member = |place| Member {
        name: table.name_of(place),
        keys: table.keys_of(place).map(|key| key.to_string()).collect(),
    };
    let standings = table.standings.iter().map(|it| Standing {
        place: it.place,
        name: table.name_of(it.member),
        points: it.points(),
        tie_break: it.tie_break(),
    });
    let left_out = table.left_out.iter().map(|it| LeftOut {
        game: &it.game_id,
        number: it.pairing.number,
        reason: it.misfit.reason(),
    });
    let overdue = |row: &PairingRow| {
        let wait = row.wait.filter(|wait| wait.is_overdue)?;
        let name = roster.names_in(row.pairing)[wait.side.index()];
        Some(Overdue { number: row.pairing.number, name, days: wait.days })
    };
    LeagueFacts {
        id: table.id(),
        name: table.name(),
        text: &table.texts[0],
        organiser: roster.organiser().to_string(),
        game: roster.rules.name(),
        options: roster.options.iter().cloned().collect(),
        double: roster.is_double,
        days: roster.days,
        members: (0..roster.members.len()).map(member).collect(),
        pairings: table.rows.iter().map(|row| pairing_facts(table, row)).collect(),
        standings: standings.collect(),
        over: table.is_over(),
        winners: table.winners(),
        withdrawn: (0..roster.members.len())
            .filter(|&it| table.has_withdrawn(it))
            .map(|it| table.name_of(it))
            .collect(),
        left_out: left_out.collect(),
        notes: table.notes(),
        overdue: table.rows.iter().filter_map(overdue).collect(),
        to_do: task_facts(table),
    }
}

fn pairing_facts<'a>(table: &'a Table, row: &'a PairingRow) -> Pairing<'a> {
    let [first, second] = table.roster.names_in(row.pairing);
    let word = |verdict| match verdict {
        Verdict::Won(side) => ["first", "second"][side.index()],
        Verdict::Drawn => "draw",
        Verdict::Void => "void",
    };
    let standing = row.standing_serial();
    let rulings = row.rulings.iter().map(|it| Ruling {
        serial: it.serial,
        result: it.verdict.map_or("played", word),
        stands: Some(it.serial) == standing,
    });
    let state = match row.progress {
        _ if row.ruled().is_some() => "ruled",
        _ if row.is_disputed() => "disputed",
        Progress::Unstarted => "unplayed",
        Progress::Invited => "invited",
        Progress::Ended(_) => "played",
        Progress::StartedElsewhere | Progress::UnderWay => "under-way",
    };
    Pairing {
        number: row.pairing.number,
        first,
        second,
        seed: hex::encode(table.roster.seed_of(row.pairing)),
        state,
        result: row.verdict().map(word),
        played: row.played().map(word),
        disputed: row.is_disputed(),
        rulings: rulings.collect(),
        games: row.games.iter().map(|game| game.id.as_str()).collect(),
    }
}

pub fn task_facts(table: &Table) -> Vec<ToDo> {
    let facts = |Task { number, opponent, verb, game, is_overdue }| ToDo {
        number,
        opponent,
        step: verb,
        game,
        overdue: is_overdue,
    };
    table.tasks().into_iter().map(facts).collect()
}
