//! Whole runs of the binary. Two commands are always timed turn about, so that both meet the same noise.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use pbm::games::DRAUGHTAGONS;
use pbm::referee::Match;
use tempfile::TempDir;

use crate::games::{key, longest_game, random_game, signed, usual_game};
use crate::median;

/// In memory where the system offers that, which leaves the disk sync aside.
fn scratch() -> TempDir {
    if Path::new("/dev/shm").is_dir() { TempDir::new_in("/dev/shm") } else { TempDir::new() }.unwrap()
}

fn command(program: &str, folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(program);
    command
        .args(arguments)
        .env("PBM_HOME", folder.join("home"))
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    command
}

/// In milliseconds.
fn time(command: &mut Command) -> f64 {
    let started = Instant::now();
    assert!(command.status().expect("the program is installed").success(), "{command:?}");
    started.elapsed().as_secs_f64() * 1e3
}

fn compare(label: &str, runs: usize, mut one: impl FnMut() -> f64, mut other: impl FnMut() -> f64) {
    let (ones, others): (Vec<f64>, Vec<f64>) = (0..runs).map(|_| (one(), other())).unzip();
    let (one, other) = (median(ones), median(others));
    println!("| {label} | {one:.2} | {other:.2} | {:.2} |", one / other);
}

fn write(folder: &Path, name: &str, text: &str) -> String {
    fs::write(folder.join(name), text).unwrap();
    folder.join(name).to_str().unwrap().to_owned()
}

/// `minisign -V` on this text, named by its full path so that the search of PATH is not timed.
fn minisign(folder: &Path, text: &str) -> Command {
    let on_path = std::env::split_paths(&std::env::var_os("PATH").unwrap())
        .map(|folder| folder.join("minisign"))
        .find(|path| path.is_file());
    let program = on_path.expect("minisign is installed").to_str().unwrap().to_owned();
    let [public, secret, message] =
        [("public", ""), ("secret", ""), ("log", text)].map(|(name, text)| write(folder, name, text));
    time(&mut command(&program, folder, &["-G", "-W", "-f", "-p", &public, "-s", &secret]));
    time(&mut command(&program, folder, &["-S", "-s", &secret, "-m", &message]));
    command(&program, folder, &["-V", "-p", &public, "-m", &message])
}

fn import_key(pbm: &str, folder: &Path, side: usize) {
    let secret: String = key(side).to_bytes().iter().map(|byte| format!("{byte:02x}")).collect();
    let file = write(folder, "key", &format!("pbm-secret-key-{secret}-{}", key(side).public()));
    time(&mut command(pbm, folder, &["id", "--import", &file]));
}

pub fn commands(pbm: &str) {
    println!("| Command | pbm, ms | minisign -V, ms | Ratio |\n|---|---|---|---|");
    let long =
        (0..).map(|seed| random_game(&DRAUGHTAGONS, seed, 200)).find(|logs| logs.len() == 201).unwrap();
    for (spelling, log) in [("readable", long[200].log().to_string()), ("packed", long[200].packed())] {
        let folder = scratch();
        let (mut ours, mut theirs) =
            (command(pbm, folder.path(), &["verify", &log]), minisign(folder.path(), &log));
        compare(
            &format!("`verify`, 200 turns of draughtagons, {spelling}"),
            1001,
            || time(&mut ours),
            || time(&mut theirs),
        );
    }
    for rules in pbm::games::ALL {
        let (logs, folder) = (usual_game(rules), scratch());
        let (folder, [.., answered, game, next]) = (folder.path(), &logs[..]) else { unreachable!() };
        import_key(pbm, folder, game.view(None).awaits().unwrap().1.index());
        time(&mut command(pbm, folder, &["show", &answered.to_string()]));
        let stored = folder.join(format!("home/games/{}.json", game.log().id()));
        let (before, log, entries) = (fs::read(&stored).unwrap(), game.to_string(), next.log().entries());
        let (mut ours, mut theirs) =
            (command(pbm, folder, &["apply", &log, entries.last().unwrap()]), minisign(folder, &log));
        let apply = || {
            fs::write(&stored, &before).unwrap();
            time(&mut ours)
        };
        compare(&format!("`apply`, entry {} of {}", entries.len(), rules.name()), 501, apply, || {
            time(&mut theirs)
        });
    }
}

fn mailbox(games: u64) -> String {
    let mail = |pair: &[Match]| {
        format!(
            "From a@example.org Mon Mar  2 10:00:00 2020\nFrom: a@example.org\nSubject: move\n\n{}\n> {}\n\n",
            pair[1], pair[0]
        )
    };
    (0..games)
        .flat_map(|seed| random_game(&DRAUGHTAGONS, seed, 20).windows(2).map(mail).collect::<Vec<_>>())
        .collect()
}

pub fn growth(pbm: &str) {
    println!("| Work | Ten times, ms | Once, ms | Ratio |\n|---|---|---|---|");
    let (large, small) = (scratch(), scratch());
    let (large, small) = (large.path(), small.path());

    let turns = longest_game();
    let [long, short] = [4000, 400].map(|count| signed(&turns[..count]).packed());
    let verify = |log: &str| time(&mut command(pbm, small, &["verify", log]));
    compare(
        "`verify`, 4,000 and 400 turns of draughtagons, packed",
        201,
        || verify(&long),
        || verify(&short),
    );

    let [many, few] =
        [(large, 500), (small, 50)].map(|(folder, games)| write(folder, "mbox", &mailbox(games)));
    let import = |folder: &Path, file: &str| {
        let _ = fs::remove_dir_all(folder.join("home"));
        time(&mut command(pbm, folder, &["import", file]))
    };
    compare("`import`, 10,000 and 1,000 messages", 7, || import(large, &many), || import(small, &few));
    let list = |folder| time(&mut command(pbm, folder, &["list"]));
    compare("`list`, 500 and 50 stored games", 31, || list(large), || list(small));

    let peak = Command::new("time")
        .args(["-f", "%M", pbm, "verify", &long])
        .output()
        .expect("GNU time is installed");
    println!(
        "\nPeak memory of `verify` on 4,000 turns: {} KiB",
        String::from_utf8_lossy(&peak.stderr).trim()
    );
}
