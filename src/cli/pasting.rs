//! Reading a paste from a terminal.
//!
//! A terminal's line mode cuts a long line without a word, so it is switched off meanwhile. The keys that it would have
//! acted on are acted on here, once the terminal is as it was.

use std::io::{self, stdin};

use nix::errno::Errno;
use nix::sys::signal::{Signal, killpg};
use nix::sys::termios::{
    FlushArg, InputFlags, LocalFlags, SetArg, SpecialCharacterIndices, Termios, tcflush, tcgetattr, tcsetattr,
};
use nix::unistd::{self, getpgrp};

use super::output::Output;

const ASK_FOR_BRACKETS: &[u8] = b"\x1b[?2004h";
const NO_MORE_BRACKETS: &[u8] = b"\x1b[?2004l";
const OPENING_BRACKET: &[u8] = b"\x1b[200~";
const CLOSING_BRACKET: &[u8] = b"\x1b[201~";
const CTRL_C: u8 = 3;
const CTRL_D: u8 = 4;
const CTRL_Z: u8 = 26;
/// What Linux has made of a Ctrl-D that was pressed while line mode was still on.
const EARLY_CTRL_D: u8 = 0;
/// So many tenths of a second with no input are a pause.
const PAUSE: u8 = 1;

/// The terminal with no line mode and no echo, until this is dropped.
struct PasteMode {
    before: Termios,
}

impl PasteMode {
    fn enter() -> io::Result<Self> {
        let before = tcgetattr(stdin())?;
        let mut mode = before.clone();
        mode.local_flags -= LocalFlags::ICANON | LocalFlags::ECHO | LocalFlags::ISIG | LocalFlags::IEXTEN;
        mode.input_flags -= InputFlags::ICRNL;
        mode.control_chars[SpecialCharacterIndices::VMIN as usize] = 0;
        mode.control_chars[SpecialCharacterIndices::VTIME as usize] = PAUSE;
        tcsetattr(stdin(), SetArg::TCSANOW, &mode)?;
        tell_terminal(ASK_FOR_BRACKETS);
        Ok(Self { before })
    }

    /// Nothing, after a pause.
    fn read<'a>(&self, buffer: &'a mut [u8]) -> io::Result<&'a [u8]> {
        match unistd::read(stdin(), buffer) {
            // A terminal that has hung up gives nothing too, but has no modes any more.
            Ok(0) | Err(Errno::EINTR) => Ok(tcgetattr(stdin()).map(|_| &buffer[..0])?),
            count => Ok(&buffer[..count?]),
        }
    }
}

impl Drop for PasteMode {
    fn drop(&mut self) {
        tell_terminal(NO_MORE_BRACKETS);
        let _ = tcsetattr(stdin(), SetArg::TCSANOW, &self.before);
    }
}

/// Either output may be a pipe, so this goes to the terminal that is read. If it fails, Ctrl-D still ends a paste.
fn tell_terminal(sequence: &[u8]) {
    if std::env::var_os("TERM").is_none_or(|kind| kind != "dumb") {
        let _ = unistd::write(stdin(), sequence);
    }
}

#[derive(Default)]
struct Paste {
    text: Vec<u8>,
    is_within_brackets: bool,
    has_ended: bool,
    previous: u8,
}

impl Paste {
    /// Takes a byte, unless it is a key that asks for a signal. Within brackets such a byte is text, unless it follows a
    /// pause: there has to be a way out of a bracket that is never closed.
    fn take(&mut self, byte: u8, follows_pause: bool) -> Option<Signal> {
        let may_be_a_key = !self.is_within_brackets || follows_pause;
        match (std::mem::replace(&mut self.previous, byte), byte) {
            (_, CTRL_C) if may_be_a_key => return Some(Signal::SIGINT),
            (_, CTRL_Z) if may_be_a_key => return Some(Signal::SIGTSTP),
            (_, CTRL_D | EARLY_CTRL_D) if may_be_a_key => self.has_ended = true,
            (b'\r', b'\n') => {}
            (_, b'\r') => self.text.push(b'\n'),
            _ => self.text.push(byte),
        }
        for (bracket, opens) in [(OPENING_BRACKET, true), (CLOSING_BRACKET, false)] {
            if self.text.ends_with(bracket) {
                self.text.truncate(self.text.len() - bracket.len());
                (self.is_within_brackets, self.has_ended) = (opens, !opens);
            }
        }
        None
    }
}

/// Asks for a paste, and gives all of it. It reads on to the pause after the end, so that no part of a paste is left
/// for the next question to take as its answer, or for the shell to run.
pub fn read(output: Output) -> io::Result<Vec<u8>> {
    let mut paste = Paste::default();
    loop {
        let Some(signal) = read_until_signal(&mut paste, output)? else { return Ok(paste.text) };
        killpg(getpgrp(), signal)?;
        if signal == Signal::SIGINT {
            return Err(io::Error::other("the paste was interrupted"));
        }
    }
}

fn read_until_signal(paste: &mut Paste, output: Output) -> io::Result<Option<Signal>> {
    let mode = PasteMode::enter()?;
    output.advise("Paste the message.");
    let mut buffer = [0; 4096];
    let (mut follows_pause, mut has_told_how_to_end) = (false, false);
    loop {
        let bytes = mode.read(&mut buffer)?;
        if bytes.is_empty() && paste.has_ended {
            return Ok(None);
        }
        // After a paste that ends by itself, a Ctrl-D would close the shell. So it is named only once it is needed.
        if bytes.is_empty() && !paste.text.is_empty() && !paste.is_within_brackets && !has_told_how_to_end {
            output.advise("The text is not shown here. Once you have pasted all of it, press Ctrl-D.");
            has_told_how_to_end = true;
        }
        for &byte in bytes {
            if let Some(signal) = paste.take(byte, std::mem::take(&mut follows_pause)) {
                tcflush(stdin(), FlushArg::TCIFLUSH)?;
                return Ok(Some(signal));
            }
        }
        follows_pause = bytes.is_empty();
    }
}
