//! What a `<log>` argument stands for.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::{Result, anyhow};

use super::desk::Desk;
use super::failure::{Failure, Status};
use super::output::Output;
use crate::game::Rules;
use crate::log::LogError;
use crate::notation::{either, excerpt};
use crate::referee::Match;
use crate::store::shown;
use crate::transport::inbox::{self, BREAK, Message};
use crate::transport::reply::Thread;
use crate::transport::{self, FindError, MAX_PASTE_BYTES, Shape, holds_part_of_a_log};

pub const LOG_HELP: &str =
    "The log, any text or file that holds it, - for standard input, or the start of a game's id";

/// A verified game, and the mail that it came in.
pub struct Pasted {
    pub game: Match,
    pub thread: Option<Thread>,
}

impl From<Match> for Pasted {
    fn from(game: Match) -> Self {
        Self { game, thread: None }
    }
}

pub fn load(argument: &OsStr, desk: &Desk, output: Output) -> Result<Pasted> {
    if let Some(id) = stored_id(argument, desk)? {
        let (_, game) = desk.store()?.verified_game(&id)?.ok_or_else(|| no_such_game(&id))?;
        return Ok(game.into());
    }
    let (path, bytes) = (Path::new(argument), argument.as_encoded_bytes());
    let (mut text, mut thread) = (Vec::new(), None);
    let mut gather = |message: Message| {
        if text.len() <= MAX_PASTE_BYTES {
            // Of several messages, no one is the one to reply to.
            thread = message.thread.filter(|_| text.is_empty());
            text.extend(if text.is_empty() { &[] } else { BREAK });
            text.extend(message.text);
        }
    };
    if argument == "-" || path.is_file() || (looks_like_a_path(path) && !holds_part_of_a_log(bytes)) {
        each_message(path, output, &mut gather)?;
    } else {
        inbox::each_message(bytes, None, &mut gather)?;
    }
    let found = transport::find(&text)?;
    if let Some(doubt) = found.doubt {
        output.warn(&format!("This text also holds a damaged log, which may be newer than the whole one that pbm is using. {doubt}"));
    }
    Ok(Pasted {
        thread: thread.map(|thread| Thread { entries: found.game.log().entries().len(), ..thread }),
        game: found.game,
    })
}

/// A word like `reply.eml` was meant as a file, even if there is none.
fn looks_like_a_path(path: &Path) -> bool {
    let text = path.to_string_lossy();
    let has_extension = path
        .extension()
        .and_then(OsStr::to_str)
        .is_some_and(|end| (1..=5).contains(&end.len()) && end.chars().all(char::is_alphanumeric));
    let is_one_word = !text.contains(char::is_whitespace);
    path.exists()
        || (text.len() < 1000
            && (has_extension && !text.contains('\n')
                || is_one_word && text.contains(std::path::is_separator)))
}

/// Reads a file, or standard input for `-`.
pub fn each_message(path: &Path, output: Output, visit: &mut dyn FnMut(Message)) -> Result<()> {
    let read = if path == "-" {
        if io::stdin().is_terminal() {
            output.advise(&format!(
                "Paste the message, then press Enter and {}.",
                if cfg!(windows) { "Ctrl-Z, Enter" } else { "Ctrl-D" }
            ));
        }
        inbox::each_message(io::stdin().lock(), None, visit)
    } else {
        File::open(path).and_then(|file| inbox::each_message(&file, Some(file.metadata()?.len()), visit))
    };
    read.map_err(|error| match error.kind() {
        io::ErrorKind::FileTooLarge => FindError::TooLarge.into(),
        io::ErrorKind::IsADirectory => {
            anyhow!("{} is a folder. To read the mail in it, use pbm import.", shown(path))
        }
        _ => cannot_read(path, &error),
    })
}

pub fn cannot_read(path: &Path, error: &dyn std::fmt::Display) -> anyhow::Error {
    anyhow!("Cannot read {}: {error}. Check the name and the permissions.", shown(path))
}

/// The text of a small file, or of standard input for `-`.
pub fn small_file(path: &Path) -> Result<Vec<u8>> {
    const LIMIT: u64 = 16 << 20;
    let source: io::Result<Box<dyn Read>> = if path == "-" {
        Ok(Box::new(io::stdin()))
    } else {
        File::open(path).map(|file| Box::new(file) as _)
    };
    let mut text = Vec::new();
    source
        .and_then(|source| inbox::decoded(source).take(LIMIT + 1).read_to_end(&mut text))
        .map_err(|error| cannot_read(path, &error))?;
    if text.len() as u64 > LIMIT {
        return Err(Failure::usage(format!(
            "{} is longer than the limit of 16 MiB. Is it the right file?",
            shown(path)
        ))
        .into());
    }
    Ok(text)
}

pub fn write_file(path: &Path, bytes: &[u8]) -> Result<()> {
    std::fs::write(path, bytes).map_err(|error| {
        anyhow!("Cannot write {}: {error}. Check the folder and the permissions.", shown(path))
    })
}

pub fn no_such_game(start: &str) -> Failure {
    let message =
        format!("No stored game has an id that starts with {start}. See pbm list, or paste the log itself.");
    Failure::new(Status::BadLog, LogError::NotFound.kind(), message)
}

/// The id that an argument is the start of, if it is hex digits and no file.
pub fn stored_id(argument: &OsStr, desk: &Desk) -> Result<Option<String>> {
    let is_hex =
        |text: &&str| (1..=64).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_hexdigit());
    let Some(start) =
        argument.to_str().map(str::trim).filter(is_hex).filter(|text| !Path::new(text).is_file())
    else {
        return Ok(None);
    };
    let (start, mut ids) = (start.to_ascii_lowercase(), desk.store()?.game_ids()?);
    ids.retain(|id| id.starts_with(&start));
    match ids.len() {
        0 => Err(no_such_game(&start).into()),
        1 => Ok(ids.pop()),
        _ => Err(Failure::usage(format!(
            "{start} could be {}. Give more of the id.",
            either(ids.iter().map(|id| &id[..12]))
        ))
        .into()),
    }
}

/// Whether the arguments together hold more whole logs than they do one by one.
pub fn holds_split_log(arguments: &[OsString]) -> bool {
    let count = |text: &[u8]| {
        let mut count = 0;
        transport::scan(text, |candidate| {
            count += usize::from(candidate.shape == Shape::Whole && candidate.text.matches('/').count() >= 4)
        });
        count
    };
    let pieces: Vec<&[u8]> = arguments.iter().map(|argument| argument.as_encoded_bytes()).collect();
    count(&pieces.join(&b' ')) > pieces.iter().map(|piece| count(piece)).sum()
}

pub fn game_named(name: &str) -> Result<&'static Rules, Failure> {
    crate::games::named(&name.to_lowercase()).ok_or_else(|| {
        let names = either(crate::games::ALL.iter().map(|rules| rules.name));
        Failure::usage(format!("There is no game \"{}\". Choose {names}.", excerpt(name)))
    })
}
