use serde_json::Value;

use crate::common::games::key;
use crate::common::home::Home;

pub const NAMES: [&str; 3] = ["ann", "bob", "cat"];

/// The league Spring, which only its organiser has stored. Its pairings are ann-bob, cat-ann and bob-cat.
pub struct Club {
    pub organiser: Home,
    pub members: [Home; 3],
    pub text: String,
}

pub fn public(number: u8) -> String {
    key(number).public().to_string()
}

/// Someone who has these names as contacts, for the keys from 1 on.
pub fn organiser_of(names: &[&str]) -> Home {
    let organiser = Home::with_key(99);
    for (name, number) in names.iter().zip(1..) {
        organiser.run(&["contact", name, &public(number)]).expect(0, &[]);
    }
    organiser
}

/// The one line that a command prints.
#[track_caller]
pub fn line(home: &Home, arguments: &[&str]) -> String {
    let out = home.run(arguments).expect(0, &[]).out;
    assert_eq!(out.lines().count(), 1, "{out}");
    out.trim_end().to_owned()
}

#[track_caller]
pub fn import(home: &Home, texts: &[&str]) {
    home.feed(&["import", "-"], texts.join("\n").as_bytes()).expect(0, &[]);
}

/// What every reader of the same messages must agree on.
#[track_caller]
pub fn table(home: &Home, league: &str) -> Value {
    let mut table = home.json(&["league", "show", league]);
    table.as_object_mut().unwrap().retain(|key, _| !["overdue", "to_do"].contains(&key.as_str()));
    table
}

impl Club {
    pub fn new() -> Self {
        Self::playing(&["--game", "draughtagons2"])
    }

    pub fn playing(terms: &[&str]) -> Self {
        let organiser = organiser_of(&NAMES);
        let text =
            line(&organiser, &[&["league", "new", "Spring", "--players", "ann,bob,cat"], terms].concat());
        Self { organiser, members: [1, 2, 3].map(Home::with_key), text }
    }

    /// The first mover's message with their first move.
    pub fn open(&self, first: &Home, number: &str) -> String {
        let invitation = line(first, &["league", "play", &self.text, number]);
        line(first, &["apply", &invitation, "H8-G7"])
    }

    /// The last message of a game that the first mover wins.
    pub fn win(&self, first: &Home, second: &Home, number: &str) -> String {
        line(second, &["apply", &self.open(first, number), "resign"])
    }

    pub fn rule(&self, words: &[&str]) -> String {
        line(&self.organiser, &[&["league", "rule", "Spring"], words].concat())
    }
}
