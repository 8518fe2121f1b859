//! The real terminal: taking it over, feeding its events to the [`App`], and giving it back.

use std::io::stdout;
use std::sync::atomic::{AtomicBool, Ordering};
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
use super::{Host, Opening};

const FRAME: Duration = Duration::from_millis(40);
const GRACE: Duration = Duration::from_secs(2);

static TERMINATED: AtomicBool = AtomicBool::new(false);

/// Gives the terminal back when dropped, which a panic also does.
struct Loan;

impl Drop for Loan {
    fn drop(&mut self) {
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

/// Asks the loop to end, so that the signed logs get printed. It may never come round again: once the window has
/// been closed, crossterm's `poll` reads the dead terminal for ever.
fn terminate() {
    TERMINATED.store(true, Ordering::Relaxed);
    std::thread::sleep(GRACE);
    restore();
    std::process::exit(1);
}

pub fn run(host: &mut dyn Host, opening: Opening) -> anyhow::Result<()> {
    ctrlc::set_handler(terminate)?;
    let mut app = App::new(host, opening, !Colored::ansi_color_disabled());
    let _loan = Loan;
    let mut terminal = ratatui::try_init().context("The terminal cannot be used full-screen")?;
    // Unbracketed, a pasted log would be taken for key presses.
    execute!(stdout(), EnableMouseCapture, EnableBracketedPaste)?;

    let (mut last_tick, mut is_stale) = (Instant::now(), true);
    while !app.has_quit() && !TERMINATED.load(Ordering::Relaxed) {
        if is_stale {
            terminal.draw(|frame| app.draw(frame.buffer_mut()))?;
        }
        if app.work() {
            (last_tick, is_stale) = (Instant::now(), true);
            continue;
        }
        if let Some(log) = app.take_clipboard() {
            execute!(stdout(), CopyToClipboard::to_clipboard_from(log))?;
        }
        is_stale = event::poll(FRAME)? && app.handle(event::read()?);
        is_stale |= app.tick(std::mem::replace(&mut last_tick, Instant::now()).elapsed());
    }
    Ok(())
}
