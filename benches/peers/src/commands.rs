//! Single commands beside `minisign -V`.

use std::fs;
use std::path::Path;
use std::process::Command;

use pbm::games::DRAUGHTAGONS;

use crate::games::{key, random_game, usual_game};
use crate::processes::{command, compare, scratch, time, write};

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

pub fn run(pbm: &str) {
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
