//! Commands that pbm does not have, but that people expect, and what to type for each.

use std::ffi::OsString;

use clap::error::{ContextKind, ContextValue};

type Guesses = [(&'static [&'static str], &'static str)];

const GUESSES: &Guesses = &[
    (&["move", "turn", "go", "reply", "answer"], "To make a move: pbm apply <log> <move>"),
    (&["status", "games", "ls", "inbox"], "To see where your games stand: pbm list"),
    (&["board", "view", "open", "paste", "read", "load"], "To see a game: pbm show <log>"),
    (
        &["undo", "back", "retract", "revert", "amend"],
        "To change a move that you have not sent: pbm apply <log> --amend <move>\n\
         To ask your opponent to let you change one: pbm takeback <log> <move>",
    ),
    (&["start", "create", "init", "invite", "challenge"], "To start a game: pbm new <game>"),
    (
        &["accept"],
        "To accept an invitation: pbm join <log>\nTo accept a draw: pbm apply <log> accept\n\
         To agree to a take-back: pbm takeback <log> --agree",
    ),
    (&["draw", "offer"], "To offer a draw with your move: pbm apply <log> <move> offer"),
    (&["quit", "surrender", "concede", "forfeit"], "To give a game up: pbm resign <log>"),
    (&["delete", "remove", "rm", "archive", "decline"], "To put a game away: pbm forget <log>"),
    (&["send", "share", "mail", "email"], "To print a game's log: pbm export <log>\nAdd --email for a mail."),
    (&["log"], "To list a game's turns: pbm history <log>\nTo print its log: pbm export <log>"),
    (&["check", "validate"], "To check a log: pbm verify <log>"),
    (&["replay"], "To watch a game again: pbm show <log> --out replay.html"),
    (&["analyse", "analyze"], "To go through a finished game: pbm review <log>"),
    (
        &["name", "whoami", "key", "login"],
        "To see your key: pbm id\nTo choose your name: pbm id --name <name>",
    ),
    (&["friend", "friends", "contacts"], "To name your friends, or list them: pbm contact"),
    (&["version"], "To see the version: pbm --version"),
];

const LEAGUE_GUESSES: &Guesses = &[
    (
        &["join", "signup", "sign-up", "register", "enter"],
        "To sign up, send the organiser what this prints: pbm id --name <name>\n\
         Once they have sent you the league: pbm league play <league>",
    ),
    (&["create", "init"], "To organise a league: pbm league new <name> --game <game> --players <names>"),
    (
        &["start"],
        "To start your games: pbm league play <league>\nTo organise a league: pbm league new --help",
    ),
    (&["status", "table", "standings", "list", "view"], "To see the table: pbm league show <league>"),
];

/// What to say in place of the parser's error, if that is about one of the guesses.
pub fn answer_to(error: &clap::Error, words: &[OsString]) -> Option<String> {
    let ContextValue::String(typed) = error.get(ContextKind::InvalidSubcommand)? else { return None };
    let is_in_league = words.iter().take_while(|word| *word != typed.as_str()).any(|word| word == "league");
    let (command, guesses) = if is_in_league { ("pbm league", LEAGUE_GUESSES) } else { ("pbm", GUESSES) };
    let guess = typed.to_ascii_lowercase();
    let (_, advice) = guesses.iter().find(|(names, _)| names.contains(&guess.as_str()))?;
    Some(format!("There is no command \"{command} {guess}\".\n{advice}"))
}
