//! The table of a double round robin of 16, beside the import of its final logs.

use std::fs;
use std::path::Path;
use std::process::Stdio;

use pbm::games::DRAUGHTAGONS2;
use pbm::referee::{Invitation, Match};
use serde_json::Value;

use crate::games::{Noise, key};
use crate::processes::{command, compare, scratch, time, write};

const MEMBERS: usize = 16;

fn json(pbm: &str, folder: &Path, arguments: &[&str]) -> Value {
    let output = command(pbm, folder, arguments).arg("--json").stdout(Stdio::piped()).output().unwrap();
    serde_json::from_slice(&output.stdout).unwrap()
}

/// Each member is named `m` and the number of their key.
fn new_league(pbm: &str, folder: &Path) -> Value {
    let names: Vec<String> = (0..MEMBERS).map(|member| format!("m{member}")).collect();
    for (member, name) in names.iter().enumerate() {
        time(&mut command(pbm, folder, &["contact", name, &key(member).public().to_string()]));
    }
    let players = names.join(",");
    json(
        pbm,
        folder,
        &["league", "new", "Club", "--game", "draughtagons2", "--double", "--players", &players],
    )
}

/// A game of random moves, played to its end.
fn final_log(pairing: &Value) -> String {
    let text = |name| pairing[name].as_str().unwrap();
    let keys = ["first", "second"].map(|side| key(text(side)[1..].parse().unwrap()));
    let seed = u64::from_str_radix(text("seed"), 16).unwrap();
    let mut invitation = Invitation::new(&DRAUGHTAGONS2, seed.to_be_bytes());
    invitation.invited = Some(keys[1].public());
    let mut noise = Noise::new(seed);
    let mut game = Match::start(&invitation, &keys[0], [0; 16]).unwrap();
    while let Some((_, side)) = game.view(None).awaits() {
        let turn = noise.turn(game.view(None).position());
        game = game.play(&keys[side.index()], &turn, [1; 16]).unwrap();
    }
    format!("{game}\n")
}

pub fn run(pbm: &str) {
    let scratch = scratch();
    let folder = scratch.path();
    let league = new_league(pbm, folder);
    let logs: String = league["pairings"].as_array().unwrap().iter().map(final_log).collect();
    let only_logs = write(folder, "logs", &logs);
    let everything = write(folder, "everything", &format!("{}\n{logs}", league["text"].as_str().unwrap()));

    let table = json(pbm, folder, &["league", "show", &everything]);
    let played = table["pairings"].as_array().unwrap().iter().filter(|pairing| pairing["state"] == "played");
    assert_eq!(played.count(), MEMBERS * (MEMBERS - 1));

    let empty = crate::processes::scratch();
    let afresh = |arguments: &[&str]| {
        let _ = fs::remove_dir_all(empty.path().join("home"));
        time(&mut command(pbm, empty.path(), arguments))
    };
    let import = || afresh(&["import", &only_logs]);
    let stored = || time(&mut command(pbm, folder, &["league", "show", "Club"]));
    let without_summaries = || {
        let _ = fs::remove_file(folder.join("home/summaries"));
        stored()
    };
    println!("| The games are | `league show`, ms | `import`, ms | Ratio |\n|---|---|---|---|");
    compare("stored", 15, stored, import);
    compare("stored, and all verified again", 15, without_summaries, import);
    compare("in a file, and the store is empty", 15, || afresh(&["league", "show", &everything]), import);
}
