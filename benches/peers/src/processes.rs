//! Whole runs of a program. Two commands are always timed turn about, so that both meet the same noise.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use tempfile::TempDir;

use crate::median;

/// In memory where the system offers that, which leaves the disk sync aside.
pub fn scratch() -> TempDir {
    if Path::new("/dev/shm").is_dir() { TempDir::new_in("/dev/shm") } else { TempDir::new() }.unwrap()
}

pub fn command(program: &str, folder: &Path, arguments: &[&str]) -> Command {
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
pub fn time(command: &mut Command) -> f64 {
    let started = Instant::now();
    assert!(command.status().expect("the program is installed").success(), "{command:?}");
    started.elapsed().as_secs_f64() * 1e3
}

pub fn compare(label: &str, runs: usize, mut one: impl FnMut() -> f64, mut other: impl FnMut() -> f64) {
    let (ones, others): (Vec<f64>, Vec<f64>) = (0..runs).map(|_| (one(), other())).unzip();
    let (one, other) = (median(ones), median(others));
    println!("| {label} | {one:.2} | {other:.2} | {:.2} |", one / other);
}

pub fn write(folder: &Path, name: &str, text: &str) -> String {
    fs::write(folder.join(name), text).unwrap();
    folder.join(name).to_str().unwrap().to_owned()
}
