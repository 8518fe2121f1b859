//! Reading a file, or standard input for `-`.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::{Result, anyhow};
use same_file::Handle;

use super::context::Context;
use super::failure::Failure;
#[cfg(unix)]
use super::pasting::read as read_paste;
use crate::store::shown;
use crate::transport::{ReceiveError, decoded};

pub struct Source {
    pub reader: Box<dyn Read>,
    pub length: Option<u64>,
}

pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

impl Source {
    pub fn open(path: &Path, context: &Context) -> Result<Self> {
        if is_standard_stream(path) {
            if io::stdin().is_terminal() {
                let paste =
                    read_paste(context.output).map_err(|error| anyhow!("Cannot read the paste: {error}."))?;
                return Ok(Self { reader: Box::new(io::Cursor::new(paste)), length: None });
            }
            return Ok(Self { reader: Box::new(io::stdin().lock()), length: None });
        }
        if path.is_dir() {
            return Err(anyhow!("{} is a folder. To read the mail in it, use pbm import.", shown(path)));
        }
        let file = File::open(path).map_err(|error| cannot_read(path, &error))?;
        let length = file.metadata().map_err(|error| cannot_read(path, &error))?.len();
        Ok(Self { reader: Box::new(file), length: Some(length) })
    }

    /// For a command that may write a file too, which is then never this one.
    pub fn open_protected(path: &Path, context: &Context) -> Result<Self> {
        let source = Self::open(path, context)?;
        // To open a pipe again would wait for another writer.
        let handle = match is_standard_stream(path) {
            true => Handle::stdin().ok(),
            false => path.is_file().then(|| Handle::from_path(path).ok()).flatten(),
        };
        context.inputs.borrow_mut().extend(handle);
        Ok(source)
    }
}

/// A console tells of the end only once, so all is read before anything looks at it.
#[cfg(not(unix))]
fn read_paste(output: super::output::Output) -> io::Result<Vec<u8>> {
    output.advise("Paste the message, then press Enter, Ctrl-Z and Enter.");
    let mut paste = Vec::new();
    io::stdin().read_to_end(&mut paste).map(|_| paste)
}

pub fn cannot_read(path: &Path, cause: &dyn std::fmt::Display) -> anyhow::Error {
    anyhow!("Cannot read {}: {cause}. Check the name and the permissions.", shown(path))
}

/// Names the file in an error that came from the system.
pub fn failed_in(path: &Path, error: ReceiveError) -> anyhow::Error {
    match error {
        ReceiveError::Io(cause) => cannot_read(path, &cause),
        other => other.into(),
    }
}

/// A whole file as text, if it is within this many MiB.
pub fn text_of(path: &Path, most_mebibytes: u64, context: &Context) -> Result<Vec<u8>> {
    let limit = most_mebibytes << 20;
    let too_long = || {
        let name = shown(path);
        Failure::usage(format!(
            "{name} is longer than the limit of {most_mebibytes} MiB. Is it the right file?"
        ))
    };
    let source = Source::open(path, context)?;
    let mut text = Vec::new();
    decoded(source.reader)
        .take(limit + 1)
        .read_to_end(&mut text)
        .map_err(|error| cannot_read(path, &error))?;
    if text.len() as u64 > limit { Err(too_long().into()) } else { Ok(text) }
}

/// No contact has a longer name, in bytes.
const LONGEST_NAME: usize = 160;

/// An argument as a word, unless it is a file or too long for a name.
pub fn may_be_a_name(argument: &OsStr) -> Option<&str> {
    let word = argument.to_str()?.trim();
    let path = Path::new(word);
    let is_file = is_standard_stream(path) || path.is_file();
    ((1..=LONGEST_NAME).contains(&word.len()) && !is_file).then_some(word)
}
