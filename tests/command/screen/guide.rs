//! The guide's commands, run as they are written, with the output that it shows.

use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use super::{USUAL, Window};
use crate::common::home::Home;

const GUIDE: &str = include_str!("../../../docs/guide.md");
const README: &str = include_str!("../../../README.md");
/// Alone on a line it stands for any lines, and at the end of one for the rest of it.
const ELLIPSIS: &str = "…";

struct Step<'a> {
    person: &'a str,
    command: &'a str,
    output: Vec<&'a str>,
}

/// Those of its `console` blocks, and those that a comment keeps from the reader.
fn steps_in(page: &str) -> Vec<Step<'_>> {
    let mut steps: Vec<Step> = Vec::new();
    let mut is_in_block = false;
    for line in page.lines() {
        let prompt =
            line.split_once("$ ").filter(|(person, _)| person.chars().all(|c| c.is_ascii_lowercase()));
        match prompt {
            _ if line.starts_with("```") => is_in_block = line == "```console",
            Some((person, command)) => steps.push(Step { person, command, output: Vec::new() }),
            None if is_in_block => steps.last_mut().unwrap().output.push(line),
            None => {}
        }
    }
    steps
}

/// Hides what differs from run to run: ids, keys, and a log's seed and signatures.
fn masked(line: &str) -> String {
    let mask = |word: &str| match word.split('/').collect::<Vec<_>>()[..] {
        ["pbm1", game, _, moves, ..] => format!("pbm1/{game}/{moves}"),
        _ if word.chars().filter(char::is_ascii_hexdigit).count() >= 8 => {
            word.replace(|c: char| c.is_ascii_hexdigit(), "#")
        }
        _ => word.to_owned(),
    };
    line.trim_end().split(' ').map(mask).collect::<Vec<_>>().join(" ")
}

fn fits(expected: &[&str], actual: &[&str]) -> bool {
    match (expected, actual) {
        ([ELLIPSIS, rest @ ..], _) => (0..=actual.len()).any(|skipped| fits(rest, &actual[skipped..])),
        ([shown, rest @ ..], [printed, printed_rest @ ..]) => {
            let is_same = match shown.strip_suffix(ELLIPSIS) {
                Some(start) => printed.starts_with(start),
                None => masked(shown) == masked(printed),
            };
            is_same && fits(rest, printed_rest)
        }
        _ => expected.is_empty() && actual.is_empty(),
    }
}

/// Everyone has their own key and games. They share a folder, which stands in for the post.
fn follow(page: &str) -> usize {
    let folder = Home::new();
    folder.write("bin/msmtp", "#!/bin/sh\ncat > reply.eml\n");
    std::fs::set_permissions(folder.path("bin/msmtp"), PermissionsExt::from_mode(0o755)).unwrap();
    let programs = Path::new(env!("CARGO_BIN_EXE_pbm")).parent().unwrap();
    let mut last_log = String::new();
    let steps = steps_in(page);
    for Step { person, command, output } in &steps {
        let script = format!(r#"cd "$0" && export PBM_HOME={person} PATH="$0/bin:$1:$PATH" && {command}"#);
        let arguments = ["-c", &script, &folder.path(".").display().to_string(), programs.to_str().unwrap()];
        let mut window = Window::of_program(&folder, "sh", &arguments, USUAL);
        if command.ends_with(" -") {
            window.wait_for("Paste the message");
            window.send(&format!("\x1b[200~Your turn!\r\r{last_log}\r\x1b[201~"));
        }
        let screen = window.last_screen();
        let lines: Vec<&str> = screen.trim_end().lines().collect();
        assert!(fits(output, &lines), "{person}$ {command}\n{screen}");
        if let Some(log) = lines.iter().find(|line| line.starts_with("pbm1/")) {
            last_log = (*log).to_owned();
        }
    }
    steps.len()
}

#[test]
fn each_step_of_the_guide_prints_what_the_guide_shows() {
    assert!(follow(GUIDE) > 20);
}

#[test]
fn the_board_in_the_readme_is_what_pbm_prints() {
    assert!(follow(README) > 0);
}

#[test]
fn output_that_differs_does_not_fit() {
    assert!(fits(&["game 0123abcd:", ELLIPSIS, "White…"], &["game 99ffee00:", "", "White wins."]));
    assert!(!fits(&["White wins."], &["Black wins."]));
    assert!(!fits(&["White wins."], &["White wins.", "warning"]));
    assert!(!fits(&["pbm1/windmills/0/A1/x,end"], &["pbm1/windmills/0/A2/x,end"]));
}
