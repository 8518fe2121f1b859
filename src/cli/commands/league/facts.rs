//! A league as JSON. Only `overdue` and `to_do` depend on who reads it, and when.

use serde_json::{Value, json};

use crate::league::{PairingRow, Progress, Table, Task, Verdict};

pub fn facts(table: &Table) -> Value {
    let roster = &table.roster;
    let member = |place: usize| {
        let keys: Vec<String> = table.keys_of(place).map(|key| key.to_string()).collect();
        json!({"name": table.name_of(place), "keys": keys})
    };
    let standings = table.standings.iter().map(|it| {
        json!({"place": it.place, "name": table.name_of(it.member), "points": it.points(), "tie_break": it.tie_break()})
    });
    let left_out = table
        .left_out
        .iter()
        .map(|it| json!({"game": it.game_id, "number": it.pairing.number, "reason": it.misfit.reason()}));
    let overdue = |row: &PairingRow| {
        let wait = row.wait.filter(|wait| wait.is_overdue)?;
        let name = roster.names_in(row.pairing)[wait.side.index()];
        Some(json!({"number": row.pairing.number, "name": name, "days": wait.days}))
    };
    json!({
        "id": table.id(),
        "name": table.name(),
        "text": table.texts[0],
        "organiser": roster.organiser().to_string(),
        "game": roster.rules.name(),
        "options": roster.options.iter().cloned().collect::<Value>(),
        "double": roster.is_double,
        "days": roster.days,
        "members": (0..roster.members.len()).map(member).collect::<Value>(),
        "pairings": table.rows.iter().map(|row| pairing_facts(table, row)).collect::<Value>(),
        "standings": standings.collect::<Value>(),
        "left_out": left_out.collect::<Value>(),
        "notes": table.notes(),
        "overdue": table.rows.iter().filter_map(overdue).collect::<Value>(),
        "to_do": task_facts(table),
    })
}

fn pairing_facts(table: &Table, row: &PairingRow) -> Value {
    let [first, second] = table.roster.names_in(row.pairing);
    let word = |verdict| match verdict {
        Verdict::Won(side) => ["first", "second"][side.index()],
        Verdict::Drawn => "draw",
        Verdict::Void => "void",
    };
    let standing = row.standing_ruling().map(|ruling| ruling.serial);
    let rulings = row.rulings.iter().map(
        |it| json!({"serial": it.serial, "result": word(it.verdict), "stands": Some(it.serial) == standing}),
    );
    let state = match row.progress {
        _ if standing.is_some() => "ruled",
        _ if row.is_disputed() => "disputed",
        Progress::Unstarted => "unplayed",
        Progress::Invited => "invited",
        Progress::Ended(_) => "played",
        Progress::StartedElsewhere | Progress::UnderWay | Progress::TwoGames => "under-way",
    };
    json!({
        "number": row.pairing.number,
        "first": first,
        "second": second,
        "seed": hex::encode(table.roster.seed_of(row.pairing)),
        "state": state,
        "result": row.verdict().map(word),
        "played": row.played().map(word),
        "disputed": row.is_disputed(),
        "rulings": rulings.collect::<Value>(),
        "games": row.games.iter().map(|game| game.id.as_str()).collect::<Value>(),
    })
}

pub fn task_facts(table: &Table) -> Value {
    let facts = |it: &Task| json!({"number": it.number, "opponent": it.opponent, "step": it.verb, "game": it.game, "overdue": it.is_overdue});
    table.tasks().iter().map(facts).collect()
}
