//! The same work at two sizes, one ten times the other.

use std::fs;
use std::path::Path;
use std::process::Command;

use pbm::games::DRAUGHTAGONS;
use pbm::referee::Match;

use crate::games::{longest_game, random_game, signed, war_of_large_armies};
use crate::processes::{command, compare, scratch, time, write};

/// Prints a table for each kind of work, or `only` for one.
pub fn run(pbm: &str, only: Option<&str>) {
    let works = [
        ("verify", long_logs as fn(&str)),
        ("import", many_messages),
        ("thread", long_thread),
        ("list", many_games),
        ("replay", large_replay),
    ];
    for (_, measure) in works.into_iter().filter(|(name, _)| only.is_none_or(|only| only == *name)) {
        measure(pbm);
        println!();
    }
}

fn print_heading(first: &str, second: &str) {
    println!("| Work | {first}, ms | {second}, ms | Ratio |\n|---|---|---|---|");
}

/// A mail for each turn, which quotes the turn before.
fn mailbox(logs: &[Match]) -> String {
    let mail = |pair: &[Match]| {
        format!(
            "From a@example.org Mon Mar  2 10:00:00 2020\nFrom: a@example.org\nSubject: move\n\n{}\n> {}\n\n",
            pair[1], pair[0]
        )
    };
    logs.windows(2).map(mail).collect()
}

fn import_afresh(pbm: &str, folder: &Path, file: &str) -> f64 {
    let _ = fs::remove_dir_all(folder.join("home"));
    time(&mut command(pbm, folder, &["import", file]))
}

fn long_logs(pbm: &str) {
    let folder = scratch();
    let turns = longest_game();
    let [long, short] = [4000, 400].map(|count| signed(&turns[..count]).packed());
    let verify = |log: &str| time(&mut command(pbm, folder.path(), &["verify", log]));
    print_heading("Ten times", "Once");
    compare(
        "`verify`, 4,000 and 400 turns of draughtagons, packed",
        201,
        || verify(&long),
        || verify(&short),
    );
    let peak = Command::new("time").args(["-f", "%M", pbm, "verify", &long]).output();
    let peak = peak.expect("GNU time is installed").stderr;
    println!("\nPeak memory of `verify` on 4,000 turns: {} KiB", String::from_utf8_lossy(&peak).trim());
}

fn many_messages(pbm: &str) {
    let scratch = scratch();
    let folder = scratch.path();
    let [many, few] = [500, 50].map(|games| {
        let mails: String = (0..games).map(|seed| mailbox(&random_game(&DRAUGHTAGONS, seed, 20))).collect();
        write(folder, &format!("{games}.mbox"), &mails)
    });
    let import = |file: &str| import_afresh(pbm, folder, file);
    print_heading("Ten times", "Once");
    compare("`import`, 10,000 and 1,000 messages", 7, || import(&many), || import(&few));
}

/// Homebase ends after 400 turns, so that is the larger size.
fn long_thread(pbm: &str) {
    let scratch = scratch();
    let folder = scratch.path();
    let logs = war_of_large_armies(400);
    print_heading("`import`", "`verify`");
    for mails in [40, 400] {
        let file = write(folder, "mbox", &mailbox(&logs[..=mails]));
        let import = || import_afresh(pbm, folder, &file);
        let verify = || time(&mut command(pbm, folder, &["verify", &file]));
        compare(&format!("one Homebase thread of {mails} mails"), 7, import, verify);
    }
}

fn many_games(pbm: &str) {
    let logs: Vec<String> =
        (0..50_000).map(|seed| random_game(&DRAUGHTAGONS, seed, 20).last().unwrap().to_string()).collect();
    print_heading("`list`", "`grep -r`");
    for games in [500, 5000, 50_000] {
        let scratch = scratch();
        let folder = scratch.path();
        import_afresh(pbm, folder, &write(folder, "logs", &logs[..games].join("\n")));
        // It reads every file too, as noticing damage takes.
        let mut grep = command("grep", folder, &["-r", "-c", "pbm1", "home/games"]);
        grep.current_dir(folder).stdout(fs::File::create(folder.join("counts")).unwrap());
        let list = || time(&mut command(pbm, folder, &["list"]));
        compare(&format!("{games} stored games"), 9, list, || time(&mut grep));
    }
}

fn large_replay(pbm: &str) {
    let scratch = scratch();
    let folder = scratch.path();
    let page = folder.join("replay.html");
    let logs = war_of_large_armies(400);
    println!("| Replay of Homebase | Orders | Page, KB | ms |\n|---|---|---|---|");
    for turns in [40, 400] {
        let log = logs[turns].log();
        let orders: usize = log.entries().iter().map(|turn| turn.split('+').count()).sum();
        let file = write(folder, "log", &log.to_string());
        let took = time(&mut command(pbm, folder, &["show", &file, "--out", page.to_str().unwrap()]));
        println!("| {turns} turns | {orders} | {} | {took:.0} |", page.metadata().unwrap().len() / 1000);
    }
}
