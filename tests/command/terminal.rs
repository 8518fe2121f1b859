//! The real binary in a pseudo-terminal: nothing is signed by input that came before its confirmation was shown.

#![cfg(unix)]

use std::io::{Read, Write};
use std::sync::{Arc, Mutex};
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::common::home::Home;
use crate::keeping::sending::{invite, mails, states, with_a_sender};
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

const ENTER: &str = "\r";
const RIGHT: &str = "\x1b[C";
const TAB: &str = "\t";
/// Longer than any confirmation must have been on the screen.
const A_LOOK: Duration = Duration::from_millis(700);
const PATIENCE: Duration = Duration::from_secs(60);

struct Terminal {
    screen: Arc<Mutex<vt100::Parser>>,
    keyboard: Box<dyn Write + Send>,
    pbm: Box<dyn Child + Send + Sync>,
    _window: Box<dyn MasterPty + Send>,
}

impl Terminal {
    fn play(home: &Home, arguments: &str) -> Self {
        Self::run(home, &format!("play {arguments}"))
    }

    fn run(home: &Home, arguments: &str) -> Self {
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_pbm"));
        command.args(arguments.split_whitespace());
        Self::start(home, command)
    }

    /// Runs a script in a shell with job control, where `$PBM` is the program.
    fn shell(home: &Home, script: &str) -> Self {
        let mut command = CommandBuilder::new("sh");
        command.args(["-m", "-c", script]);
        command.env("PBM", env!("CARGO_BIN_EXE_pbm"));
        Self::start(home, command)
    }

    fn start(home: &Home, mut command: CommandBuilder) -> Self {
        let size = PtySize { rows: 24, cols: 80, ..PtySize::default() };
        let pair = native_pty_system().openpty(size).unwrap();
        command.env("PBM_HOME", home.path("store"));
        command.env_remove("NO_COLOR");
        command.cwd(home.path(""));
        let pbm = pair.slave.spawn_command(command).unwrap();
        let [rows, columns] = [size.rows, size.cols].map(|count| count.try_into().unwrap());
        let screen = Arc::new(Mutex::new(vt100::Parser::new(rows, columns, 0)));
        let painted = Arc::clone(&screen);
        let mut output = pair.master.try_clone_reader().unwrap();
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = output.read(&mut bytes) {
                painted.lock().unwrap().process(&bytes[..count]);
            }
        });
        Self { screen, keyboard: pair.master.take_writer().unwrap(), pbm, _window: pair.master }
    }

    fn text(&self) -> String {
        self.screen.lock().unwrap().screen().rows(0, 80).collect::<Vec<_>>().join("\n")
    }

    #[track_caller]
    fn wait_for(&self, text: &str) {
        let started = Instant::now();
        while !self.text().contains(text) {
            assert!(started.elapsed() < PATIENCE, "{text:?} is not in:\n{}", self.text());
            sleep(Duration::from_millis(5));
        }
    }

    #[track_caller]
    fn look_at(&self, text: &str) {
        self.wait_for(text);
        sleep(A_LOOK);
    }

    fn send(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    fn send_paced(&mut self, keys: impl IntoIterator<Item = impl ToString>, gap_in_ms: u64) {
        for key in keys {
            self.send(&key.to_string());
            sleep(Duration::from_millis(gap_in_ms));
        }
    }

    /// Types a move and confirms it, once a friend's first move has been played out beside this text.
    fn answer(&mut self, text: &str) {
        self.wait_for(text);
        self.look_at("You are invited");
        self.send(":D4-E5\r");
        self.look_at("Not played yet");
        self.send("c");
    }

    fn status(&mut self) -> u32 {
        self.pbm.wait().unwrap().exit_code()
    }

    /// What a left click on this text sends.
    fn click_on(&self, text: &str) -> String {
        let screen = self.text();
        let (y, line) = screen.lines().enumerate().filter(|(_, line)| line.contains(text)).last().unwrap();
        let x = line[..line.find(text).unwrap()].chars().count();
        format!("\x1b[<0;{0};{1}M\x1b[<0;{0};{1}m", x + 1, y + 1)
    }

    /// Lets pbm deal with all that it was sent, and returns the entries that it has stored.
    fn quit(mut self, home: &Home) -> Vec<String> {
        sleep(A_LOOK);
        self.send("\x03");
        assert!(self.pbm.wait().unwrap().success(), "{}", self.text());
        let list = home.json(&["list"]);
        let Some(id) = list["games"][0]["id"].as_str() else { return Vec::new() };
        let log: pbm::log::Log = home.log(&["export", id]).parse().unwrap();
        log.entries().to_vec()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if matches!(self.pbm.try_wait(), Ok(None)) {
            self.pbm.kill().unwrap();
        }
    }
}

#[test]
fn a_burst_builds_a_move_and_only_a_later_key_confirms_it() {
    let home = Home::new();
    let mut terminal = Terminal::play(&home, "homebase --solo --seed 7");
    terminal.look_at("Your base is idle");
    terminal.send(&[ENTER, RIGHT, RIGHT, "c", "c"].concat());
    terminal.look_at("too soon");
    terminal.send("c");
    terminal.wait_for("Turn 2");
    let entries = terminal.quit(&home);
    assert!(matches!(&entries[..], [turn] if turn.starts_with("golem+")), "{entries:?}");
}

#[test]
fn keys_typed_while_the_bot_thinks_are_dropped() {
    let home = Home::new();
    let mut terminal = Terminal::play(&home, "oflameron --vs bot --seed 7 --level hard --think 2500");
    terminal.look_at("Choose where to start");
    terminal.send(ENTER);
    terminal.wait_for("The bot is thinking");
    terminal.send_paced([RIGHT, ENTER, "x", "y"], 100);
    terminal.look_at("Turn 3");
    assert!(terminal.text().contains("Slide the marker, or stay"), "{}", terminal.text());
    assert_eq!(terminal.quit(&home).len(), 2);
}

#[test]
fn a_second_confirmation_does_not_pass_on_a_position_never_shown() {
    let home = Home::new();
    let mut terminal = Terminal::play(&home, "homebase --vs bot --seed 7 --think 1500");
    terminal.look_at("Your base is idle");
    terminal.send_paced([ENTER, RIGHT, RIGHT], 100);
    terminal.look_at("Not played yet");
    terminal.send_paced(["c", "c"], 150);
    terminal.look_at("Turn 3");
    assert_eq!(terminal.quit(&home).len(), 2);
}

#[test]
fn a_double_enter_or_click_signs_one_turn() {
    for (by_mouse, gap_in_ms) in [(false, 0), (false, 150), (true, 150)] {
        let home = Home::new();
        let mut terminal = Terminal::play(&home, "oflameron --solo --seed 7");
        terminal.look_at("Choose where to start");
        let press = if by_mouse { terminal.click_on("confirm") } else { ENTER.to_owned() };
        terminal.send_paced([&press, &press], gap_in_ms);
        terminal.wait_for("Turn 2");
        assert_eq!(terminal.quit(&home), ["E5"]);
    }
}

/// A busy machine can stall a held key for so long that it really is a second press. A fault fails each try.
fn assert_on_some_try(holds: impl Fn() -> bool) {
    assert!((0..5).any(|_| holds()));
}

#[test]
fn a_held_key_does_not_confirm_what_it_has_picked() {
    assert_on_some_try(|| {
        let home = Home::new();
        let mut terminal = Terminal::play(&home, "windmills --hotseat");
        terminal.look_at("Pick an empty cell");
        terminal.send(&[TAB, ENTER].concat());
        terminal.look_at("Not played yet");
        terminal.send_paced([ENTER; 30], 20);
        terminal.quit(&home).is_empty()
    });
}

#[test]
fn a_paste_that_the_terminal_does_not_mark_opens_its_game() {
    let home = Home::new();
    let friend = Home::new();
    let invitation = friend.log(&["new", "draughtagons"]);
    let log = friend.log(&["apply", &invitation, "G7-F6"]);
    let mut terminal = Terminal::play(&home, "oflameron --solo");
    terminal.look_at("Choose where to start");
    terminal.send(&format!("cheers!\rNext, your go: {log}\r"));
    terminal.wait_for("1. white G7-F6");
    assert_eq!(terminal.quit(&home), [""; 0]);
}

#[test]
fn an_unmarked_paste_does_not_resign_the_game_on_the_board() {
    let home = Home::new();
    let log = home.log(&["new", "draughtagons2", "--vs", "bot"]);
    let mut terminal = Terminal::play(&home, &log);
    terminal.look_at("x resign");
    terminal.send(&format!("Next, your go: {log}\r"));
    assert_eq!(terminal.quit(&home), [""; 0]);
}

#[test]
fn a_turn_made_on_the_board_is_mailed_when_it_closes() {
    let home = Home::new();
    let friend = Home::new();
    let log = friend.log(&["apply", &friend.log(&["new", "draughtagons"]), "G7-F6"]);
    let file = home.path("reply.eml");
    let mut terminal =
        Terminal::play(&home, &format!("{log} --email --to ann@example.org --out {}", file.display()));
    terminal.look_at("You are invited");
    terminal.send(&[TAB, ENTER, TAB, ENTER].concat());
    terminal.look_at("Not played yet");
    terminal.send("c");
    terminal.wait_for("pbm writes the message");
    assert_eq!(terminal.quit(&home).len(), 2);
    assert_eq!(friend.json(&["show", file.to_str().unwrap()])["turns"], 2);
}

#[test]
fn text_that_trickles_in_as_keys_does_not_resign() {
    let home = Home::new();
    let mut terminal = Terminal::play(&home, "windmills --hotseat");
    terminal.look_at("Pick an empty cell");
    terminal.send("xy");
    terminal.look_at("Resign this game?");
    terminal.send_paced("Next, your go".chars(), 120);
    assert_eq!(terminal.quit(&home), [""; 0]);
}

#[test]
fn keys_held_in_the_menu_start_no_game() {
    assert_on_some_try(|| {
        let home = Home::new();
        let mut terminal = Terminal::play(&home, "");
        terminal.look_at("Start a game");
        terminal.send(ENTER);
        terminal.look_at("the bot");
        terminal.send_paced([ENTER; 30], 20);
        terminal.quit(&home);
        home.json(&["list"])["games"] == serde_json::json!([])
    });
}

#[test]
fn a_person_is_asked_before_signing_on_a_game_last_played_elsewhere() {
    let (laptop, phone) = (Home::with_key(1), Home::with_key(1));
    phone.run(&["show", &laptop.log(&["new", "draughtagons"])]).expect(0, &[]);
    for (answer, outcome, turns) in [("\r", "Nothing was played", 0), ("y\r", "Send this log", 1)] {
        let mut terminal = Terminal::run(&phone, "apply draughtagons G7-F6");
        terminal.wait_for("Play the move here?");
        terminal.send(answer);
        terminal.wait_for(outcome);
        assert_eq!(phone.json(&["list"])["games"][0]["turns"], turns);
    }
}

#[test]
fn ctrl_z_gives_the_shell_its_terminal_and_fg_brings_the_move_back() {
    let home = Home::new();
    let script = r#""$PBM" play draughtagons2 --hotseat; stty -a | grep -o ' icanon'; read -r line; fg"#;
    let mut terminal = Terminal::shell(&home, script);
    terminal.look_at("Turn 1");
    terminal.send(":H8-G7\r");
    terminal.wait_for("Not played yet");
    terminal.send("\x1a");
    terminal.wait_for("icanon");
    assert!(!terminal.text().contains("Not played yet"), "{}", terminal.text());
    terminal.send(ENTER);
    terminal.look_at("Not played yet: H8-G7");
    terminal.send("c");
    terminal.wait_for("Turn 2");
    assert_eq!(terminal.quit(&home), ["H8-G7"]);
}

#[test]
fn a_round_plays_the_oldest_game_first_and_tells_what_was_not_sent() {
    let ann = with_a_sender();
    let mut mbox = String::new();
    for (friend, day) in [("bob", 2), ("cat", 1)] {
        invite(&ann, friend, "mail.eml");
        let mail = std::fs::read_to_string(ann.path("mail.eml")).unwrap();
        let date = mail.lines().find(|line| line.starts_with("Date:")).unwrap();
        let dated = mail.replace(date, &format!("Date: {day} Jun 2026 12:00:00 +0000"));
        mbox += &format!("From {friend}@example.org Mon Jun  {day} 12:00:00 2026\n{dated}\n");
    }
    ann.write("inbox", mbox);
    let mut terminal = Terminal::play(&ann, "inbox --send");
    terminal.answer("more to come");
    terminal.wait_for("cat@example.org");
    ann.write("down", "");
    terminal.answer("last game");
    assert_eq!(terminal.status(), 6);
    for words in ["Sent 1 mail", "to cat@example.org", "Could not send 1 mail", "the server is down"] {
        terminal.wait_for(words);
    }
    assert_eq!((mails(&ann).len(), states(&ann)), (1, vec!["unsent".into(), "their-turn".into()]));
}

#[test]
fn one_file_takes_one_opponents_mail_and_the_other_turn_stays_unsent() {
    let ann = Home::new();
    invite(&ann, "bob", "inbox/bob.eml");
    invite(&ann, "cat", "inbox/cat.eml");
    let mut terminal = Terminal::play(&ann, "inbox --email --out reply.eml");
    terminal.answer("more to come");
    terminal.answer("last game");
    assert_eq!(terminal.status(), 2);
    terminal.wait_for("pbm export");
    assert_eq!(states(&ann), ["unsent", "their-turn"]);
    let mailed = Home::new().json(&["show", ann.path("reply.eml").to_str().unwrap()]);
    assert_eq!(mailed["id"], ann.json(&["list"])["games"][1]["id"]);
}

#[test]
fn a_mail_is_piped_in_and_its_answer_out_with_the_board_on_the_terminal() {
    let ann = Home::new();
    invite(&ann, "bob", "bob.eml");
    let mut terminal = Terminal::shell(&ann, r#"cat bob.eml | "$PBM" play - --email | cat > reply.eml"#);
    terminal.answer("Turn 2");
    terminal.wait_for("pbm writes the message");
    terminal.send("q");
    assert_eq!(terminal.status(), 0);
    let reply = std::fs::read_to_string(ann.path("reply.eml")).unwrap();
    assert!(
        reply.starts_with("Subject:") && !reply.contains('\x1b') && !reply.contains("X-Unsent"),
        "{reply}"
    );
    assert_eq!(Home::new().json(&["show", &reply])["turns"], 2);
}

#[test]
fn opening_a_game_whose_mail_has_failed_sends_it() {
    let ann = with_a_sender();
    invite(&ann, "bob", "bob.eml");
    ann.write("down", "");
    ann.run(&["apply", "bob.eml", "D4-E5", "--send"]).expect(6, &[]);
    std::fs::remove_file(ann.path("down")).unwrap();
    let id = ann.json(&["list"])["games"][0]["id"].clone();
    let mut terminal = Terminal::play(&ann, &format!("{} --send", id.as_str().unwrap()));
    terminal.wait_for("bob@example.org");
    terminal.send("\x03");
    assert_eq!(terminal.status(), 0);
    assert_eq!((mails(&ann).len(), states(&ann)), (1, vec!["their-turn".into()]));
}
