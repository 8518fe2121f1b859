//! The plain commands in a pseudo-terminal: pasting into them, and what they leave on the screen.

#![cfg(unix)]

mod fitting;
mod guide;
mod pasting;
mod wording;

use std::io::{Read, Write};
use std::sync::{Arc, Mutex};
use std::thread::{JoinHandle, sleep};
use std::time::{Duration, Instant};

use crate::common::home::Home;
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

const PATIENCE: Duration = Duration::from_secs(60);
/// Columns and rows.
const USUAL: (u16, u16) = (80, 24);

struct Window {
    parser: Arc<Mutex<vt100::Parser>>,
    painter: Option<JoinHandle<()>>,
    keyboard: Box<dyn Write + Send>,
    program: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    modes_at_start: String,
}

impl Window {
    fn pbm(home: &Home, arguments: &[&str], size: (u16, u16)) -> Self {
        Self::of_program(home, env!("CARGO_BIN_EXE_pbm"), arguments, size)
    }

    fn of_program(home: &Home, program: &str, arguments: &[&str], (columns, rows): (u16, u16)) -> Self {
        let pair =
            native_pty_system().openpty(PtySize { rows, cols: columns, ..PtySize::default() }).unwrap();
        let modes_at_start = format!("{:?}", pair.master.get_termios().unwrap());
        let mut command = CommandBuilder::new(program);
        command.args(arguments);
        command.env("PBM_HOME", home.path("store"));
        command.env("TERM", "xterm");
        command.env_remove("NO_COLOR");
        let program = pair.slave.spawn_command(command).unwrap();
        let parser = Arc::new(Mutex::new(vt100::Parser::new(
            rows.try_into().unwrap(),
            columns.try_into().unwrap(),
            0,
        )));
        let painted = Arc::clone(&parser);
        let mut output = pair.master.try_clone_reader().unwrap();
        let painter = std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = output.read(&mut bytes) {
                painted.lock().unwrap().process(&bytes[..count]);
            }
        });
        let keyboard = pair.master.take_writer().unwrap();
        Self { parser, painter: Some(painter), keyboard, program, master: pair.master, modes_at_start }
    }

    /// What is in sight. A line that the terminal has wrapped is one line here.
    fn text(&self) -> String {
        self.parser.lock().unwrap().screen().contents()
    }

    #[track_caller]
    fn wait_until(&mut self, is_done: impl Fn(&mut Self) -> bool) {
        let started = Instant::now();
        while !is_done(self) {
            assert!(started.elapsed() < PATIENCE, "still waiting, with:\n{}", self.text());
            sleep(Duration::from_millis(5));
        }
    }

    #[track_caller]
    fn wait_for(&mut self, words: &str) {
        self.wait_until(|window| window.text().contains(words));
    }

    fn send(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    fn is_as_it_was(&self) -> bool {
        format!("{:?}", self.master.get_termios().unwrap()) == self.modes_at_start
            && !self.parser.lock().unwrap().screen().bracketed_paste()
    }

    /// What is in sight once the program has ended, which must leave the terminal as it was.
    #[track_caller]
    fn last_screen(mut self) -> String {
        self.wait_until(|window| window.program.try_wait().unwrap().is_some());
        self.painter.take().unwrap().join().unwrap();
        assert!(self.is_as_it_was(), "{}", self.text());
        self.text()
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        if matches!(self.program.try_wait(), Ok(None)) {
            self.program.kill().unwrap();
        }
    }
}

fn screen_of(home: &Home, arguments: &[&str]) -> String {
    Window::pbm(home, arguments, USUAL).last_screen()
}

#[track_caller]
fn assert_holds(screen: &str, words: &[&str]) {
    for words in words {
        assert!(screen.contains(words), "no {words:?} in:\n{screen}");
    }
}
