use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// One player's machine: a folder to work in, with a store that does not exist yet.
pub struct Home(TempDir);

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    /// Asserts the status, and that the words are somewhere in what was printed.
    #[track_caller]
    pub fn expect(self, status: i32, words: &[&str]) -> Self {
        assert_eq!(self.status, status, "{}{}", self.out, self.err);
        for word in words {
            assert!(
                self.out.contains(word) || self.err.contains(word),
                "no {word:?} in:\n{}{}",
                self.out,
                self.err
            );
        }
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("not JSON: {self:?}"))
    }

    /// The log, which must stand alone on one line.
    #[track_caller]
    pub fn log(self) -> String {
        let out = self.expect(0, &[]).out;
        assert!(out.starts_with("pbm1/") && out.ends_with(",end\n") && out.lines().count() == 1, "{out}");
        out.trim_end().to_owned()
    }
}

impl Home {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A home that holds `games::key(number)`.
    pub fn with_key(number: u8) -> Self {
        let home = Self::new();
        home.feed(&["id", "--import", "-"], super::person::key_text(number).as_bytes()).expect(0, &[]);
        // As if the key had been made here, and were nowhere else.
        std::fs::remove_file(home.path("store/machine.json")).unwrap();
        home
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pbm"));
        command.args(arguments).current_dir(self.0.path()).env("PBM_HOME", self.path("store"));
        command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn feed(&self, arguments: &[&str], input: &[u8]) -> Run {
        let mut child = self.command(arguments).spawn().unwrap();
        // pbm may refuse before it has read everything.
        let _ = child.stdin.take().unwrap().write_all(input);
        finished(child)
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        self.feed(arguments, b"")
    }

    #[track_caller]
    pub fn log(&self, arguments: &[&str]) -> String {
        self.run(arguments).log()
    }

    #[track_caller]
    pub fn json(&self, arguments: &[&str]) -> Value {
        self.run(&[arguments, &["--json"]].concat()).expect(0, &[]).json()
    }

    /// Asserts that a command fails as given, prints nothing on standard output and leaves the store alone.
    #[track_caller]
    pub fn refuses(&self, arguments: &[&str], status: i32, words: &[&str]) -> Run {
        let before = self.snapshot();
        let run = self.run(arguments).expect(status, words);
        assert_eq!(run.out, "");
        assert_eq!(self.snapshot(), before, "a refusal changed the store");
        run
    }

    /// As [`Self::refuses`] with status 5, for a fork. The store keeps that beside its own branch, which must still stand.
    #[track_caller]
    pub fn refuses_fork(&self, arguments: &[&str], words: &[&str]) {
        let stored_logs = || {
            let records = self.snapshot().into_iter().filter(|(path, _)| path.starts_with("games"));
            records
                .map(|(_, bytes)| serde_json::from_slice::<Value>(&bytes).unwrap()["log"].clone())
                .collect::<Vec<_>>()
        };
        let before = stored_logs();
        assert_eq!(self.run(arguments).expect(5, words).out, "");
        assert_eq!(stored_logs(), before, "a fork took the place of the stored log");
    }

    pub fn key(&self) -> String {
        self.run(&["id"]).expect(0, &[]).out.trim_end().to_owned()
    }

    /// Every file of the store, by its path within it.
    pub fn snapshot(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        files_in(&self.path("store"))
    }
}

pub fn finished(child: std::process::Child) -> Run {
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    let run = Run {
        status: output.status.code().unwrap_or(-1),
        out: text(output.stdout),
        err: text(output.stderr),
    };
    assert!(!run.err.contains("panicked"), "{}", run.err);
    run
}

pub fn files_in(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let files =
        walkdir::WalkDir::new(folder).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    files
        .map(|file| {
            (file.path().strip_prefix(folder).unwrap().to_owned(), std::fs::read(file.path()).unwrap())
        })
        .collect()
}
