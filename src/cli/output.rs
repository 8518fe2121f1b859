//! Standard output and standard error. Colour goes only to a terminal that wants it, and no write panics.

use std::io::{self, IsTerminal, Write};

use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Result, anyhow};
use serde::Serialize;
use serde_json::{Map, Value};

use super::failure::Failure;
use super::fitting::wrapped_for;
use crate::player::without_private_keys;

#[derive(Debug, Clone, Copy)]
pub struct Output {
    pub json: bool,
}

#[derive(Serialize)]
struct FailureFacts<'a> {
    #[serde(flatten)]
    details: &'a Map<String, Value>,
    error: ErrorFacts<'a>,
}

#[derive(Serialize)]
struct ErrorFacts<'a> {
    status: u8,
    kind: &'static str,
    message: &'a str,
}

/// Going through a [`Value`] sorts the keys and leaves each once: a field replaces a flattened key that comes before it.
fn json_line(facts: impl Serialize) -> Result<String> {
    Ok(format!("{}\n", serde_json::to_value(facts)?))
}

pub fn wants_colour(stream: &impl anstream::stream::RawStream) -> bool {
    AutoStream::choice(stream) != ColorChoice::Never
}

fn write_styled<S: anstream::stream::RawStream + anstream::stream::AsLockedWrite>(
    mut stream: S,
    text: &str,
) -> io::Result<()> {
    if wants_colour(&stream) {
        return AutoStream::auto(stream).write_all(text.as_bytes());
    }
    stream.write_all(anstream::adapter::strip_str(text).to_string().as_bytes())?;
    stream.flush()
}

/// A reader that has gone away wanted no more, which is no failure.
fn unless_closed(result: io::Result<()>) -> Result<()> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other.context("Cannot write to standard output"),
    }
}

impl Output {
    pub fn print(self, text: &str) -> Result<()> {
        unless_closed(write_styled(io::stdout(), text))
    }

    pub fn print_bytes(self, bytes: &[u8]) -> Result<()> {
        unless_closed(io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()))
    }

    /// Prints whichever of the two was asked for.
    pub fn report<T: Serialize>(self, json: impl FnOnce() -> T, text: impl FnOnce() -> String) -> Result<()> {
        if self.json { self.print_bytes(json_line(json())?.as_bytes()) } else { self.print(&text()) }
    }

    /// Prints what an opponent waits for. A reader that has gone away has not passed it on, so that is a failure here.
    pub fn deliver(self, text: &str) -> Result<()> {
        let written = io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush());
        written.map_err(|error| match error.kind() {
            io::ErrorKind::BrokenPipe => anyhow!("The program that pbm writes to has stopped reading."),
            _ => anyhow!("Cannot write to standard output: {error}."),
        })
    }

    /// As [`Self::report`], and fails as [`Self::deliver`] does.
    pub fn deliver_report(self, json: impl Serialize, text: &str) -> Result<()> {
        if self.json { self.deliver(&json_line(json)?) } else { self.deliver(text) }
    }

    /// Tells a person something on standard error. A script that asked for JSON is spared it.
    pub fn advise(self, text: &str) {
        if !self.json {
            tell(text.trim_end());
        }
    }

    /// Says how far some work has come. On a terminal this replaces what was said last, and empty text clears the line.
    pub fn progress(self, text: &str) {
        if io::stderr().is_terminal() {
            let _ = write!(io::stderr(), "\r{text:<20}\r");
        } else if !text.is_empty() {
            self.advise(text);
        }
    }

    pub fn warn(self, warning: &str) {
        tell(&format!("\x1b[1;33mwarning:\x1b[0m {warning}"));
    }

    pub fn failure(self, failure: &Failure) {
        let error = ErrorFacts { status: failure.status(), kind: failure.kind, message: &failure.message };
        let print = |line: String| self.print_bytes(without_private_keys(&line).as_bytes());
        let is_reported =
            self.json && json_line(FailureFacts { details: &failure.details, error }).and_then(print).is_ok();
        if !is_reported {
            tell(&format!("\x1b[1;31merror:\x1b[0m {}", failure.message));
        }
    }
}

fn tell(message: &str) {
    let message = wrapped_for(&io::stderr(), &without_private_keys(message));
    // There is nowhere left to report a failure of standard error.
    let _ = write_styled(io::stderr(), &format!("{message}\n"));
}
