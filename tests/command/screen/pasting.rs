use super::{USUAL, Window, assert_holds};
use crate::common::home::Home;

const CTRL_D: &str = "\x04";

fn bracketed(text: &str) -> String {
    format!("\x1b[200~{text}\x1b[201~")
}

fn first_move() -> String {
    let friend = Home::new();
    friend.log(&["apply", &friend.log(&["new", "draughtagons2"]), "H8-G7"])
}

fn asking(home: &Home, arguments: &[&str]) -> Window {
    let mut window = Window::pbm(home, arguments, USUAL);
    window.wait_for("Paste the message");
    window
}

#[test]
fn a_line_of_100_000_characters_arrives_whole_with_and_without_brackets() {
    let line = "chat ".repeat(20_000) + &first_move();
    for command in ["show", "import"] {
        for keys in [bracketed(&line), line.clone() + CTRL_D, format!("{line}\r{CTRL_D}")] {
            let home = Home::new();
            let mut window = asking(&home, &[command, "-"]);
            assert!(window.parser.lock().unwrap().screen().bracketed_paste());
            window.send(&keys);
            assert!(!window.last_screen().contains("chat"), "a paste is not echoed");
            assert_eq!(home.json(&["list"])["games"][0]["turns"], 1);
        }
    }
}

#[test]
fn ctrl_d_is_named_once_a_paste_has_come_without_brackets() {
    let (home, log) = (Home::new(), first_move());
    let mut window = asking(&home, &["show", "-"]);
    assert!(!window.text().contains("Ctrl-D"));
    window.send(&log[..50]);
    window.wait_for("press Ctrl-D");
    window.send(&(log[50..].to_owned() + CTRL_D));
    assert_holds(&window.last_screen(), &["1. white H8-G7"]);
}

#[test]
fn a_pasted_mail_is_read_with_any_line_ends_and_its_control_characters_are_text() {
    let log = first_move();
    let (start, end) = log.split_at(60);
    let mail = format!(
        "From: ann@example.org\nMIME-Version: 1.0\nContent-Transfer-Encoding: quoted-printable\n\n\
         \x03\x04\x1a\n{start}=\n{end}\n"
    );
    for line_end in ["\r", "\n", "\r\n"] {
        let home = Home::new();
        let mut window = asking(&home, &["show", "-"]);
        window.send(&bracketed(&mail.replace('\n', line_end)));
        assert_holds(&window.last_screen(), &["1. white H8-G7"]);
    }
}

#[test]
fn the_terminal_is_restored_after_an_error_and_after_ctrl_c() {
    let home = Home::new();
    let mut window = asking(&home, &["show", "-"]);
    window.send(&bracketed("See you on Friday"));
    assert_holds(&window.last_screen(), &["error:"]);

    let mut window = asking(&home, &["apply", "-", "D4-E5"]);
    window.send(&(first_move() + "\x03"));
    assert!(!window.last_screen().contains("pbm1/"));
    assert!(home.snapshot().is_empty());
}

#[test]
fn ctrl_z_gives_the_terminal_back_until_pbm_goes_on() {
    let (home, log) = (Home::new(), first_move());
    let script = "set -m; \"$0\" show -; echo suspended; read -r line; printf '\\033[2J'; fg";
    let mut window = Window::of_program(&home, "sh", &["-c", script, env!("CARGO_BIN_EXE_pbm")], USUAL);
    window.wait_for("Paste the message");
    window.send(&(log[..50].to_owned() + "\x1a"));
    window.wait_for("suspended");
    assert!(window.is_as_it_was());
    window.send("\r");
    window.wait_until(|window| !window.text().contains("suspended") && window.text().contains("Paste the"));
    window.send(&(log[50..].to_owned() + CTRL_D));
    assert_holds(&window.last_screen(), &["1. white H8-G7"]);
}

#[test]
fn what_follows_a_paste_at_once_does_not_answer_the_next_question() {
    let (laptop, phone) = (Home::with_key(1), Home::with_key(1));
    let log = laptop.log(&["new", "draughtagons"]);
    for (answer, outcome) in [("n\r", "Nothing was played"), ("y\r", "Send this log")] {
        let mut window = asking(&phone, &["apply", "-", "G7-F6"]);
        window.send(&(bracketed(&log) + "y\r"));
        window.wait_for("Play the move here?");
        window.send(answer);
        assert_holds(&window.last_screen(), &[outcome]);
    }
}
