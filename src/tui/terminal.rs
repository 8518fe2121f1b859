//! The real terminal: taking it over, feeding its events to the [`App`], and giving it back.

use std::io::stdout;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use anyhow::Context;
use crossterm::clipboard::CopyToClipboard;
use crossterm::cursor::Show;
use crossterm::event::{
    self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::execute;
use crossterm::style::Colored;

use super::app::App;
use super::keyboard::{Keyboard, Stamped};
use crate::player::{Environment, Storage};

const FRAME: Duration = Duration::from_millis(40);
const GRACE: Duration = Duration::from_secs(2);

static TERMINATED: AtomicBool = AtomicBool::new(false);

/// Gives the terminal back when dropped, which a panic also does.
struct TerminalGuard {
    /// Tells the thread that reads events to stop.
    is_closed: Arc<AtomicBool>,
}

impl Drop for TerminalGuard {
    fn drop(&mut self) {
        self.is_closed.store(true, Ordering::Relaxed);
        restore();
    }
}

fn restore() {
    // After a hangup there is no terminal left to restore, or to complain to.
    let _ = execute!(stdout(), DisableMouseCapture, DisableBracketedPaste, Show);
    // In a panic, ratatui's hook has left the screen, and leaving it twice would hide the message.
    if !std::thread::panicking() {
        let _ = ratatui::try_restore();
    }
}

/// Asks the loop to end, so that the signed logs get printed. It may not come round in time, if the bot is thinking.
fn terminate() {
    TERMINATED.store(true, Ordering::Relaxed);
    std::thread::sleep(GRACE);
    restore();
    std::process::exit(1);
}

/// Runs on a thread of its own, so that a key gets the time when it was pressed, however busy the board is.
fn stamp_events(events: &Sender<Stamped>, origin: Instant, is_closed: &AtomicBool) -> std::io::Result<()> {
    while !is_closed.load(Ordering::Relaxed) {
        if event::poll(FRAME)? {
            let event = event::read()?;
            if !event.is_key_release() {
                // The receiver goes only as the board closes.
                let _ = events.send((event, origin.elapsed()));
            }
        }
    }
    Ok(())
}

pub fn has_colour() -> bool {
    !Colored::ansi_color_disabled()
}

/// Returns once the terminal is restored.
pub fn run<S: Storage, E: Environment>(app: &mut App<S, E>) -> anyhow::Result<()> {
    ctrlc::set_handler(terminate)?;
    let guard = TerminalGuard { is_closed: Arc::default() };
    let mut terminal = ratatui::try_init().context("The terminal cannot be used full-screen")?;
    execute!(stdout(), EnableMouseCapture)?;
    // Where this fails, as in an old Windows console, `Keyboard` tells a paste from typing.
    let _ = execute!(stdout(), EnableBracketedPaste);

    let origin = Instant::now();
    let (sender, receiver) = mpsc::channel();
    let is_closed = Arc::clone(&guard.is_closed);
    std::thread::spawn(move || stamp_events(&sender, origin, &is_closed));
    let mut keyboard = Keyboard::new(receiver, origin);

    let mut is_stale = true;
    while !app.has_quit() && !TERMINATED.load(Ordering::Relaxed) {
        if is_stale {
            terminal.draw(|frame| app.draw(frame.buffer_mut()))?;
            app.shown(origin.elapsed());
        }
        if app.has_work() {
            app.work();
            is_stale = true;
            continue;
        }
        if let Some(log) = app.take_clipboard() {
            execute!(stdout(), CopyToClipboard::to_clipboard_from(log))?;
        }
        is_stale = match keyboard.next(FRAME) {
            Ok((event, press)) => app.handle(event, press),
            Err(RecvTimeoutError::Timeout) => false,
            Err(RecvTimeoutError::Disconnected) => anyhow::bail!("The terminal can no longer be read."),
        };
        is_stale |= app.tick(origin.elapsed());
    }
    Ok(())
}
