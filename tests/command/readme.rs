//! The README's commands, run as they are written, and the manual's links.

use std::path::Path;

use crate::common::home::{Home, files_in, finished};

const README: &str = include_str!("../../README.md");

fn commands() -> impl Iterator<Item = &'static str> {
    let blocks = README.split("```sh").skip(1).map(|rest| rest.split("```").next().unwrap());
    blocks
        .flat_map(str::lines)
        .map(|line| line.split(" #").next().unwrap().trim())
        .filter(|line| !line.is_empty())
}

#[test]
fn the_short_game_plays_as_written() {
    let (machine, mut log, mut last) = (Home::new(), String::new(), String::new());
    for line in commands().filter(|line| line.contains("pbm ")) {
        let captured = line.strip_prefix("log=$(").and_then(|rest| rest.strip_suffix(')'));
        let words = shlex::split(&captured.unwrap_or(line).replace("$log", &log)).unwrap();
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        let (variables, command) = words.split_at(words.iter().position(|word| *word == "pbm").unwrap());
        let variables = variables.iter().map(|variable| variable.split_once('=').unwrap());
        let run = finished(machine.command(&command[1..]).envs(variables).spawn().unwrap()).expect(0, &[]);
        if captured.is_some() { log = run.log() } else { last = run.out }
    }
    assert!(last.contains("Black wins") && last.ends_with("The claims hold.\n"), "{last}");
}

#[test]
fn the_command_that_runs_pbm_reaches_the_board_and_ci_runs_the_one_that_tests_it() {
    let run = commands().find_map(|line| line.strip_prefix("cargo run --release -- ")).unwrap();
    Home::new().run(&[run]).expect(2, &["pbm play needs a terminal"]);
    let test = commands().find(|line| line.starts_with("cargo test")).unwrap();
    assert!(
        include_str!("../../.ci/run").lines().any(|line| line.strip_prefix("step \"tests\" ") == Some(test))
    );
}

#[test]
fn every_link_in_the_manual_leads_to_a_file() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = files_in(&root.join("docs")).into_keys().map(|page| root.join("docs").join(page));
    for page in docs.chain([root.join("README.md")]).filter(|page| page.extension().unwrap() == "md") {
        let text = std::fs::read_to_string(&page).unwrap();
        for target in text.split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap()) {
            let is_here = !target.is_empty() && !target.contains("://");
            assert!(!is_here || page.with_file_name(target).exists(), "{} links to {target}", page.display());
        }
    }
}
