//! A second round on a large Maildir, beside one `grep` through it.

use std::fs;
use std::path::Path;
use std::process::Stdio;

use pbm::games::DRAUGHTAGONS2;
use serde_json::Value;

use crate::games::{Noise, random_game};
use crate::processes::{command, compare, scratch, time, write};

const GAMES: usize = 8;
const TURNS: usize = 20;
const RUNS: usize = 9;
const WORDS: [&str; 8] = ["about", "the", "meeting", "on", "Friday", "please", "find", "agenda"];

struct Maildir<'a> {
    root: &'a Path,
    mails: usize,
}

impl Maildir<'_> {
    fn deliver(&mut self, folder: &str, body: &str) {
        self.mails += 1;
        let number = self.mails;
        let mail = format!(
            "Delivered-To: ann@example.org\nReceived: by mx.example.org; Mon, 2 Mar 2020 10:00:05 +0000\n\
             From: Bob <bob@example.org>\nTo: ann@example.org\nSubject: Number {number}\n\
             Date: Mon, 2 Mar 2020 10:00:00 +0000\nMessage-ID: <{number}@example.org>\n\n{body}\n"
        );
        let flags = if folder == "cur" { ":2,S" } else { "" };
        write(&self.root.join(folder), &format!("{}.M{number}P1.host{flags}", 1_583_143_200 + number), &mail);
    }
}

/// From 1 to 5 KB. Real mail is larger, which would slow only `grep`.
fn prose(noise: &mut Noise) -> String {
    let lines = 15 + noise.below(60);
    let line = |_| (0..11).map(|_| WORDS[noise.below(WORDS.len())]).collect::<Vec<_>>().join(" ") + "\n";
    (0..lines).map(line).collect()
}

/// The games are other people's, so that no turn waits and a round needs no terminal.
pub fn run(pbm: &str, other_mails: usize) {
    let scratch = scratch();
    let folder = scratch.path();
    let root = folder.join("Maildir");
    ["cur", "new", "tmp"].iter().for_each(|name| fs::create_dir_all(root.join(name)).unwrap());
    let mut maildir = Maildir { root: &root, mails: 0 };
    let mut noise = Noise::new(1);
    (0..other_mails).for_each(|_| maildir.deliver("cur", &prose(&mut noise)));
    let entries = TURNS + RUNS + 1;
    let lasting =
        (0..).map(|seed| random_game(&DRAUGHTAGONS2, seed, entries)).filter(|logs| logs.len() > entries);
    let mut games: Vec<_> = lasting.take(GAMES).map(Vec::into_iter).collect();
    let mut deliver_turns = |count| {
        for log in games.iter_mut().flat_map(|logs| logs.take(count)) {
            maildir.deliver("new", &log.to_string());
        }
    };
    deliver_turns(TURNS);

    let round = ["play", root.to_str().unwrap(), "--json"];
    let first = time(&mut command(pbm, folder, &round));
    let with_new_turns = || {
        deliver_turns(1);
        time(&mut command(pbm, folder, &round))
    };
    let grep = || {
        time(
            command("grep", folder, &["-rl", "pbm1", round[1]])
                .stdout(fs::File::create(folder.join("found")).unwrap()),
        )
    };
    println!(
        "| Beside {other_mails} other mails | `play`, ms | `grep -rl pbm1`, ms | Ratio |\n|---|---|---|---|"
    );
    compare(&format!("a round with {GAMES} new turns"), RUNS, with_new_turns, grep);
    compare("a round with nothing new", RUNS, || time(&mut command(pbm, folder, &round)), grep);

    deliver_turns(1);
    let mut measured = command("time", folder, &[&["-f", "%M", pbm], &round[..]].concat());
    let output = measured.stdout(Stdio::piped()).stderr(Stdio::piped()).output().unwrap();
    assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["messages"], GAMES);
    let kibibytes: f64 = String::from_utf8_lossy(&output.stderr).lines().last().unwrap().parse().unwrap();
    println!(
        "\nSuch a round takes {:.0} MiB at its peak. The first round took {first:.0} ms.",
        kibibytes / 1024.0
    );
}
