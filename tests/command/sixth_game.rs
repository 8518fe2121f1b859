//! A game from outside the crate gets the whole command line, and `docs/adding-a-game.md` stays true.
//! The example's own test runs the conformance suite.

use std::path::PathBuf;
use std::process::{Command, Output};
use std::sync::LazyLock;

use serde_json::Value;
use tempfile::TempDir;

/// Cargo tells a test where the binaries are, but not where the examples are.
static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--example", "sixth_game", "--message-format", "json"]);
    let messages = printed(cargo.current_dir(env!("CARGO_MANIFEST_DIR")).output().unwrap());
    let executable = |line| Some(serde_json::from_str::<Value>(line).ok()?["executable"].as_str()?.into());
    messages.lines().rev().find_map(executable).unwrap()
});

#[track_caller]
fn printed(output: Output) -> String {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
fn run(home: &TempDir, arguments: &[&str]) -> String {
    printed(Command::new(&*PROGRAM).args(arguments).env("PBM_HOME", home.path()).output().unwrap())
}

#[track_caller]
fn json(home: &TempDir, arguments: &[&str]) -> Value {
    serde_json::from_str(&run(home, &[arguments, &["--json"]].concat())).unwrap()
}

/// A log as it comes back in a reply.
fn quoted(log: &str) -> String {
    let (first_line, second_line) = log.split_at(log.len() / 2);
    format!("Your go!\n\n> {first_line}\n> {second_line}\n")
}

#[test]
fn two_homes_play_it_to_its_end_through_quoted_messages() {
    let homes = [(); 2].map(|()| TempDir::new().unwrap());
    let mut log = run(&homes[0], &["new", "sprint", "-o", "length=8"]);
    let state = loop {
        let state = json(&homes[0], &["show", &quoted(&log)]);
        let home = &homes[usize::from(state["to_move"] == "green")];
        log = match state["awaits"].as_str() {
            None => break state,
            Some("turn") => run(home, &["apply", &quoted(&log), "--bot", "--nodes", "200"]),
            Some(entry) => run(home, &["apply", &quoted(&log), entry]),
        };
    };
    assert_eq!(state["game"], "sprint");
    assert_eq!(state["dice"], "sealed");
    let board = state["board"].as_object().unwrap();
    let winners_at_home =
        board.iter().filter(|(cell, side)| cell.ends_with('8') && **side == state["result"]);
    assert_eq!(winners_at_home.count(), 3);
    assert!(run(&homes[0], &["show", &log]).contains("all three runners are home"));
    assert_eq!(json(&homes[1], &["list"])["games"][0]["game"], "sprint");

    let unknown = pbm::referee::Match::verify(log.trim_end());
    assert!(matches!(unknown, Err(pbm::log::LogError::Newer(_))), "pbm itself does not know the game");
}

#[test]
fn its_rules_stand_beside_those_of_the_other_games() {
    let home = TempDir::new().unwrap();
    let list = run(&home, &["rules"]);
    assert!(list.contains("Race three runners home") && list.contains("windmills2"), "{list}");
    assert!(run(&home, &["rules", "sprint"]).contains("sends it back to the start"));
}

#[cfg(unix)]
#[test]
fn it_has_the_full_screen_board() {
    use std::io::Read;
    use std::sync::mpsc;
    use std::time::Duration;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    let home = TempDir::new().unwrap();
    let terminal = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut command = CommandBuilder::new(&*PROGRAM);
    command.args(["play", "sprint", "--vs", "bot"]);
    command.env("PBM_HOME", home.path());
    let mut program = terminal.slave.spawn_command(command).unwrap();
    let mut output = terminal.master.try_clone_reader().unwrap();
    let (sender, screens) = mpsc::channel();
    std::thread::spawn(move || {
        let mut parser = vt100::Parser::default();
        let mut bytes = [0; 4096];
        while let Ok(count @ 1..) = output.read(&mut bytes) {
            parser.process(&bytes[..count]);
            sender.send(parser.screen().contents()).ok();
        }
    });
    let mut screens = std::iter::from_fn(|| screens.recv_timeout(Duration::from_secs(60)).ok());
    let has_shown_the_game =
        screens.any(|screen| screen.contains("Sprint") && screen.contains("the die shows"));
    program.kill().unwrap();
    assert!(has_shown_the_game);
}

#[test]
fn the_code_on_the_page_is_the_examples() {
    let squeezed = |code: &str| code.split_whitespace().collect::<Vec<_>>().join(" ");
    let example = squeezed(include_str!("../../examples/sixth_game.rs"));
    let excerpts: Vec<&str> = include_str!("../../docs/adding-a-game.md").split("```rust").skip(1).collect();
    assert!(excerpts.len() >= 5);
    for excerpt in excerpts {
        let code = excerpt.split("```").next().unwrap();
        assert!(example.contains(&squeezed(code)), "not in the example:{code}");
    }
}
