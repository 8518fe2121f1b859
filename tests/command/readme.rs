//! The README's commands, run as they are written, and the manual's links.

use std::path::Path;

use crate::common::home::{Home, files_in};

const README: &str = include_str!("../../README.md");

fn commands() -> impl Iterator<Item = &'static str> {
    let blocks = README.split("```sh").skip(1).map(|rest| rest.split("```").next().unwrap());
    blocks
        .flat_map(str::lines)
        .map(|line| line.split(" #").next().unwrap().trim())
        .filter(|line| !line.is_empty())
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

/// The anchors that GitHub gives a page's headings.
fn anchors_in(page: &str) -> impl Iterator<Item = String> {
    let is_kept = |c: &char| c.is_alphanumeric() || " -_".contains(*c);
    let headings =
        page.lines().filter(|line| line.starts_with('#')).map(|line| line.trim_start_matches(['#', ' ']));
    headings.map(move |it| it.chars().filter(is_kept).collect::<String>().to_lowercase().replace(' ', "-"))
}

#[test]
fn every_link_in_the_manual_leads_to_a_file_and_a_heading() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = files_in(&root.join("docs")).into_keys().map(|page| root.join("docs").join(page));
    let mut broken = Vec::new();
    for page in docs.chain([root.join("README.md")]).filter(|page| page.extension().unwrap() == "md") {
        let text = std::fs::read_to_string(&page).unwrap();
        for link in text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap()) {
            let (name, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if name.is_empty() { page.clone() } else { page.with_file_name(name) };
            let has_heading =
                || anchors_in(&std::fs::read_to_string(&target).unwrap()).any(|it| it == anchor);
            if !(link.contains("://") || target.exists() && (anchor.is_empty() || has_heading())) {
                broken.push(format!("{} links to {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}
