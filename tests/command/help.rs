//! Every command's help and manual page, with its examples run as they are written.
//!
//! The commands are read from `pbm --help`, so a new one is covered. If its example needs a state or a file that is not
//! here, add it to `situations` or to `Situation::new`.

#![cfg(unix)]

use std::collections::BTreeMap;
use std::io::Read;
use std::path::PathBuf;

use crate::common::games::{bots_turn, invitation, key, played, scripted};
use crate::common::home::{Home, files_in};
use pbm::games::DRAUGHTAGONS;
use pbm::referee::Match;
use portable_pty::{CommandBuilder, PtySize, native_pty_system};

const RECOMMENDED_GAME: &str = "draughtagons2";

/// Each command's name and summary.
fn commands() -> Vec<(String, String)> {
    let help = Home::new().run(&["--help"]).expect(0, &[&format!("pbm new {RECOMMENDED_GAME}")]).out;
    let rows =
        help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands: Vec<_> = rows
        .map(|row| row.trim().split_once(' ').unwrap())
        .filter(|(name, _)| *name != "help")
        .map(|(name, summary)| (name.to_owned(), summary.trim().to_owned()))
        .collect();
    assert!(commands.len() >= 26, "{help}");
    commands
}

#[test]
fn every_command_has_its_own_summary_and_its_flags_are_in_the_manual() {
    let home = Home::new();
    let manual = include_str!("../../docs/commands.md");
    home.run(&["man", "--out", "man1"]).expect(0, &[]);
    for (command, summary) in commands() {
        let help = home.run(&[&command, "--help"]).expect(0, &[&format!("Examples:\n  pbm {command}")]).out;
        assert_eq!(help.lines().next(), Some(&*summary));
        let page = std::fs::read_to_string(home.path(&format!("man1/pbm-{command}.1"))).unwrap();
        assert!(page.contains(summary.split(['\'', '-']).next().unwrap()), "{page}");
        let flags =
            help.split([' ', '\n', ',', '.']).filter(|word| word.starts_with("--") && *word != "--help");
        flags
            .chain([&*format!("pbm {command}")])
            .for_each(|word| assert!(manual.contains(word), "docs/commands.md lacks {word}"));
    }
    home.run(&["man"]).expect(0, &[".TH pbm 1", "EXIT STATUS"]);
    for shell in ["bash", "zsh", "fish", "powershell"] {
        home.run(&["completions", shell]).expect(0, &["PBM_COMPLETE"]);
    }
}

#[test]
fn the_flags_of_apply_stand_under_headings() {
    let help = Home::new().run(&["apply", "--help"]).out;
    let groups =
        [("Your turn", "--if"), ("Sending", "--link"), ("Sending by mail", "--to"), ("The bot", "--level")];
    for (heading, flag) in groups {
        let group = help.split("\n\n").find(|group| group.starts_with(&format!("{heading}:\n")));
        assert!(group.is_some_and(|group| group.contains(flag)), "no {flag} under {heading} in:\n{help}");
    }
}

/// A player's machine, with a game at some point and the files that examples name.
struct Situation {
    log: String,
    id: String,
    files: BTreeMap<PathBuf, Vec<u8>>,
}

impl Situation {
    fn new(home: Home, player: u8, game: &Match, log: String) -> Self {
        let mail = format!("From: ann@example.org\nTo: me@example.org\nSubject: Our game\n\n{log}\n");
        for name in ["mail.eml", "Maildir/cur/1"] {
            home.write(name, &mail);
        }
        for name in ["inbox.mbox", "club.mbox"] {
            home.write(name, format!("From ann@example.org Mon Jan  1 00:00:00 2024\n{mail}"));
        }
        home.write("chat.json", serde_json::json!([{"text": log}]).to_string());
        home.write("my.key", crate::common::person::key_text(player));
        let opponent = key(3 - player).public().to_string();
        home.run(&["contact", "ann", &opponent, "--email", "ann@example.org"]).expect(0, &[]);
        home.run(&["contact", "bob", &key(player).public().to_string()]).expect(0, &[]);
        home.run(&["league", "new", "Spring", "--game", RECOMMENDED_GAME, "--players", "bob,ann"])
            .expect(0, &[]);
        home.run(&["import", "mail.eml"]).expect(0, &[]);
        home.run(&["backup", "pbm-backup.json"]).expect(0, &[]);
        Self { log, id: game.log().id(), files: files_in(&home.path("")) }
    }

    /// Runs each `pbm` of a line of shell on a copy of the machine, and gives the first complaint.
    fn run(&self, example: &str) -> Result<(), String> {
        let home = Home::new();
        self.files.iter().for_each(|(name, bytes)| home.write(name.to_str().unwrap(), bytes));
        let line = example.replace("<other log>", "LOG").replace("<log>", "LOG");
        for command in line.split(['|', '&', '>', '(', ')']).filter_map(|it| it.trim().strip_prefix("pbm ")) {
            let words = shlex::split(command).unwrap();
            let words: Vec<&str> = words.iter().map(|word| self.meaning_of(word)).collect();
            let run = home.run(&words);
            if run.err.contains("needs a terminal") {
                opens_the_board(&home, &words)?;
            } else if run.status != 0 {
                return Err(run.err);
            }
        }
        Ok(())
    }

    fn meaning_of<'a>(&'a self, word: &'a str) -> &'a str {
        match word {
            "LOG" => &self.log,
            "3fa9" => &self.id[..4],
            _ => word,
        }
    }
}

fn opens_the_board(home: &Home, words: &[&str]) -> Result<(), String> {
    const ALTERNATE_SCREEN: &str = "\x1b[?1049h";
    let terminal = native_pty_system().openpty(PtySize { rows: 24, cols: 80, ..PtySize::default() }).unwrap();
    let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_pbm"));
    command.args(words);
    command.cwd(home.path(""));
    command.env("PBM_HOME", home.path("store"));
    let mut pbm = terminal.slave.spawn_command(command).unwrap();
    drop(terminal.slave);
    let (mut output, mut shown, mut bytes) =
        (terminal.master.try_clone_reader().unwrap(), String::new(), [0; 4096]);
    while let Ok(count @ 1..) = output.read(&mut bytes) {
        shown += &String::from_utf8_lossy(&bytes[..count]);
        if shown.contains(ALTERNATE_SCREEN) {
            pbm.kill().unwrap();
            return Ok(());
        }
    }
    Err(shown)
}

/// The points of a game that an example may be meant for.
fn situations(name: &str) -> Vec<Situation> {
    let invitation = invitation(pbm::games::named(name).unwrap(), 1);
    let at = |player, game: &Match| Situation::new(Home::with_key(player), player, game, game.to_string());
    if name != RECOMMENDED_GAME {
        return vec![at(1, &scripted(&invitation, &[])[0])];
    }
    let opening = scripted(&invitation, &["H8-G7", "D4-E5", "I9-H8"]);
    let long_game = played(&invitation, 11, bots_turn).pop().unwrap();
    let resigned = long_game.play(&key(2), "resign", [22; 16]).unwrap();
    let [before_my_turn, after_my_turn] = [2, 3].map(|turns| opening[turns].to_string());
    let has_moved = || {
        let home = Home::with_key(1);
        home.log(&["apply", &before_my_turn, "I9-H8"]);
        home
    };
    let request = has_moved().run(&["takeback", &after_my_turn, "H9-G8"]).expect(0, &[]).out;
    vec![
        at(1, &opening[0]),
        at(2, &opening[1]),
        Situation::new(has_moved(), 1, &opening[3], after_my_turn),
        at(1, &resigned),
        Situation::new(Home::with_key(2), 2, &opening[3], request),
    ]
}

#[test]
fn every_example_works_in_the_game_that_pbm_recommends() {
    let mut by_game = BTreeMap::new();
    for (command, _) in commands() {
        let help = Home::new().run(&[&command, "--help"]).out;
        for line in help.split_once("Examples:\n").unwrap().1.lines() {
            let (example, remark) = line.split_once(" # ").unwrap_or((line, ""));
            let named_game = remark.strip_prefix("in ").filter(|name| pbm::games::named(name).is_some());
            let game = named_game.unwrap_or(RECOMMENDED_GAME);
            let situations = by_game.entry(game.to_owned()).or_insert_with(|| situations(game));
            let complaints: Option<Vec<String>> = situations.iter().map(|it| it.run(example).err()).collect();
            assert!(complaints.is_none(), "{line} never works:\n{}", complaints.unwrap().concat());
        }
    }
}

#[test]
fn a_dry_run_shows_the_lines_that_it_would_sign() {
    let (bob, opening) = (Home::with_key(2), scripted(&invitation(&DRAUGHTAGONS, 1), &["G7-F6"]));
    let log = opening[1].to_string();
    let turn = ["apply", &log, "E5xG7", "--if", "h8 f6, d4 e5"];
    let dry_run = [&turn[..], &["--dry-run"]].concat();
    let before = bob.snapshot();
    bob.run(&dry_run).expect(0, &["if H8xF6 then D4-E5", "nothing was played"]);
    let rehearsed = bob.json(&dry_run);
    assert_eq!(bob.snapshot(), before);
    assert_eq!(rehearsed["riders"][0]["turns"][1], "D4-E5");
    assert_eq!(rehearsed["riders"], bob.json(&turn)["riders"]);
}

#[test]
fn a_list_that_is_cut_short_says_how_many_more_there_are() {
    let home = Home::with_key(1);
    let game = |seed| scripted(&invitation(&DRAUGHTAGONS, seed), &["G7-F6", "E5xG7"])[2].to_string();
    let logs: Vec<String> = (0..13).map(game).collect();
    home.write("games.txt", logs.join("\n"));
    home.run(&["show", "games.txt"]).expect(3, &["several games", "and 5 more"]);
    home.run(&["import", "games.txt"]).expect(0, &[]);
    home.run(&[]).expect(0, &["and 3 more"]);
    let five = logs[..5].iter().map(String::as_str);
    let mail = home
        .json(&["export", "--mailto", "--to", "a@example.org"].into_iter().chain(five).collect::<Vec<_>>());
    assert!(mail["subject"].as_str().unwrap().contains("and 2 more"), "{mail}");
    let claims: Vec<String> = (0..127).map(|number| format!("--claim=key{number}=1")).collect();
    let verify = ["verify", &logs[0]].into_iter().chain(claims.iter().map(String::as_str));
    home.run(&verify.collect::<Vec<_>>()).expect(1, &["and 7 more"]);
}
