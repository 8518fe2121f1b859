//! The real terminal: taking it over, feeding its events to the [`App`], and giving it back.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use anyhow::Context;
use crossterm::clipboard::CopyToClipboard;
use crossterm::cursor::Show;
use crossterm::event::{
    self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture, Event,
    KeyModifiers,
};
use crossterm::execute;
use crossterm::style::Colored;
use crossterm::terminal::{
    Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use ratatui::backend::CrosstermBackend;

use super::app::App;
use super::keyboard::{Keyboard, Stamped, in_latin_layout};
use crate::player::{Environment, Storage};
use crate::session::Press;

const FRAME: Duration = Duration::from_millis(40);
const GRACE: Duration = Duration::from_secs(2);

static TERMINATED: AtomicBool = AtomicBool::new(false);
static IS_FULL_SCREEN: AtomicBool = AtomicBool::new(false);

/// Where the board is drawn. Standard output may be taken by a mail.
fn display() -> BufWriter<Box<dyn Write>> {
    BufWriter::new(if io::stdout().is_terminal() { Box::new(io::stdout()) } else { Box::new(io::stderr()) })
}

fn restore() {
    if IS_FULL_SCREEN.swap(false, Ordering::Relaxed) {
        // After a hangup there is no terminal left to restore, or to complain to.
        let _ = execute!(display(), DisableMouseCapture, DisableBracketedPaste);
        let _ = disable_raw_mode();
        let _ = execute!(display(), LeaveAlternateScreen, Show);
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
fn stamp_events(events: &Sender<Stamped>, origin: Instant, is_closed: &AtomicBool) -> io::Result<()> {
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

/// The terminal while the board has it. Dropping this gives it back.
struct FullScreen {
    canvas: ratatui::Terminal<CrosstermBackend<BufWriter<Box<dyn Write>>>>,
    keyboard: Keyboard,
    /// Tells the thread that reads events to stop.
    is_closed: Arc<AtomicBool>,
}

impl FullScreen {
    fn take_over(origin: Instant) -> io::Result<Self> {
        let canvas = ratatui::Terminal::new(CrosstermBackend::new(display()))?;
        let (sender, receiver) = mpsc::channel();
        let screen = Self { canvas, keyboard: Keyboard::new(receiver, origin), is_closed: Arc::default() };
        IS_FULL_SCREEN.store(true, Ordering::Relaxed);
        enable_raw_mode()?;
        execute!(display(), EnterAlternateScreen, Clear(ClearType::All), EnableMouseCapture)?;
        // Where this fails, as in an old Windows console, `Keyboard` tells a paste from typing.
        let _ = execute!(display(), EnableBracketedPaste);
        let is_closed = Arc::clone(&screen.is_closed);
        std::thread::spawn(move || stamp_events(&sender, origin, &is_closed));
        Ok(screen)
    }

    fn next_event(&mut self, patience: Duration) -> anyhow::Result<Option<(Event, Press)>> {
        match self.keyboard.next(patience) {
            Err(RecvTimeoutError::Disconnected) => anyhow::bail!("The terminal can no longer be read."),
            next => Ok(next.ok()),
        }
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        self.is_closed.store(true, Ordering::Relaxed);
        // Until the thread has stopped, it would take keys that are meant for whatever has the terminal next.
        while self.keyboard.next(GRACE / 4).is_ok() {}
        restore();
    }
}

fn is_suspend_key(event: &Event) -> bool {
    let key = event.as_key_event().filter(|key| key.modifiers == KeyModifiers::CONTROL);
    cfg!(unix) && key.and_then(|key| key.code.as_char()).map(in_latin_layout) == Some('z')
}

/// Stops the whole job, as the terminal itself would, and returns when the shell continues it.
fn suspend() {
    #[cfg(unix)]
    let _ = nix::sys::signal::kill(nix::unistd::Pid::from_raw(0), nix::sys::signal::Signal::SIGTSTP);
}

fn goes_on<S: Storage, E: Environment>(app: &App<S, E>) -> bool {
    !app.has_stopped() && !TERMINATED.load(Ordering::Relaxed)
}

/// The terminal, for as many turns on the full screen as one run takes.
pub struct Terminal {
    /// What the times of presses count from.
    origin: Instant,
}

impl Terminal {
    pub fn new() -> anyhow::Result<Self> {
        ctrlc::set_handler(terminate)?;
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report_panic(panic);
        }));
        Ok(Self { origin: Instant::now() })
    }

    /// Returns once the board has stopped, and the terminal is restored.
    pub fn run<S: Storage, E: Environment>(&self, app: &mut App<S, E>) -> anyhow::Result<()> {
        while goes_on(app) && self.run_until_suspended(app)? {
            app.hide_screen();
            suspend();
        }
        Ok(())
    }

    /// Returns whether the player has asked to suspend the board.
    fn run_until_suspended<S: Storage, E: Environment>(&self, app: &mut App<S, E>) -> anyhow::Result<bool> {
        let origin = self.origin;
        let mut screen = FullScreen::take_over(origin).context("The terminal cannot be used full-screen")?;
        let mut is_stale = true;
        while goes_on(app) {
            if is_stale {
                screen.canvas.draw(|frame| app.draw(frame.buffer_mut()))?;
                app.shown(origin.elapsed());
            }
            if app.has_work() {
                app.work();
                is_stale = true;
                continue;
            }
            if let Some(log) = app.take_clipboard() {
                execute!(display(), CopyToClipboard::to_clipboard_from(log))?;
            }
            is_stale = match screen.next_event(if app.is_reviewing() { Duration::ZERO } else { FRAME })? {
                Some((event, _)) if is_suspend_key(&event) => return Ok(true),
                Some((event, press)) => app.handle(event, press),
                None => false,
            };
            is_stale |= app.tick(origin.elapsed());
        }
        Ok(false)
    }
}
