//! Claims about a state, checked against the state itself.

use serde::Serialize;
use serde_json::{Map, Value};

use super::{Match, View};
use crate::notation::{Cell, either, excerpt};
use crate::scene::Scene;

/// Keys that a command prints beside the state, which are about that run and not about the game.
const NOT_STATE: [&str; 8] =
    ["status", "relation", "signed_last", "entry", "notices", "email", "file", "mailto"];

/// Where a claim and the state differ.
#[derive(Debug, Serialize)]
pub struct Difference {
    key: String,
    claimed: Value,
    /// `None` where the state has no such key.
    actual: Option<Value>,
    /// The words that the key can have, if the claim is none of them.
    #[serde(skip)]
    known_words: Option<Vec<&'static str>>,
}

impl Difference {
    /// Whether the claim has a key or a word that means nothing in this game.
    pub fn is_unknown(&self) -> bool {
        self.actual.is_none() || self.known_words.is_some()
    }

    pub fn line(&self) -> String {
        // Long enough for a whole key or id, which may differ only at its end.
        let shown = |value: &Value| crate::notation::printable(plain(value).chars().take(70));
        let truth = match (&self.actual, &self.known_words) {
            (None, _) => {
                "but pbm cannot check that in this game. You can claim a cell, or the result".to_owned()
            }
            (Some(Value::Null), None) if self.key == "result" => "but the game has no result yet".to_owned(),
            (Some(actual), None) => format!("but it is {}", shown(actual)),
            (Some(actual), Some(words)) => {
                format!(
                    "but it is {}. The words that you can claim here are {}",
                    shown(actual),
                    either(words)
                )
            }
        };
        format!("  {}: claimed {}, {truth}", excerpt(&self.key), shown(&self.claimed))
    }
}

/// A value as it is typed in a claim.
fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// Letter case and spaces round a value do not count, and a number is the same however it is written.
fn is_same(actual: &Value, claimed: &Value) -> bool {
    let claimed = plain(claimed);
    match actual.as_f64() {
        Some(number) => claimed.trim().parse() == Ok(number),
        None => plain(actual).eq_ignore_ascii_case(claimed.trim()),
    }
}

pub struct ClaimChecker<'a> {
    game: &'a Match,
    state: Value,
    scene: Scene,
    pub differences: Vec<Difference>,
}

impl<'a> ClaimChecker<'a> {
    /// Claims are about the game as it counts, which a move that is only asked for is no part of.
    pub fn new(view: View<'a>) -> Self {
        let view = view.game().view_that_counts(view);
        Self {
            game: view.game(),
            state: view.state(),
            scene: view.position().scene(),
            differences: Vec::new(),
        }
    }

    pub fn check_state(&mut self, claimed: &Map<String, Value>) {
        claimed
            .iter()
            .filter(|(key, _)| !NOT_STATE.contains(&key.as_str()))
            .for_each(|(key, value)| self.check(key, value));
    }

    /// Checks a cell or a dotted path. An object may leave keys out, except that a board is compared whole.
    pub fn check(&mut self, key: &str, claimed: &Value) {
        let cell = key.strip_prefix("board.").unwrap_or(key).parse::<Cell>().ok();
        let actual = match cell {
            Some(cell) => self
                .scene
                .layout
                .contains(cell)
                .then(|| self.state["board"].get(cell.to_string()).cloned().unwrap_or("empty".into())),
            None => key.split('.').try_fold(&self.state, child).cloned(),
        };
        let holds = match (claimed, &actual) {
            (Value::Object(claimed), Some(Value::Object(actual))) => {
                claimed.iter().for_each(|(inner, value)| self.check(&format!("{key}.{inner}"), value));
                let left_out = actual.keys().filter(|cell| {
                    key == "board" && !claimed.keys().any(|named| named.eq_ignore_ascii_case(cell))
                });
                return left_out.for_each(|cell| self.check(&format!("board.{cell}"), &"empty".into()));
            }
            (Value::String(text), _) if key == "log" => self.spells_the_log(text),
            (Value::String(text), _) if key == "text" => {
                text.strip_suffix(&self.game.rider_text()).is_some_and(|log| self.spells_the_log(log))
            }
            (Value::Null, Some(actual)) if cell.is_some() => actual == "empty",
            (_, actual) => actual.as_ref().is_some_and(|actual| is_same(actual, claimed)),
        };
        if !holds {
            let is_claimed = |word: &&str| word.eq_ignore_ascii_case(plain(claimed).trim());
            let words = if cell.is_some() { self.cell_words(claimed) } else { self.words_of(key) };
            self.differences.push(Difference {
                known_words: words.filter(|words| !words.iter().any(is_claimed)),
                key: cell.map_or(key.to_owned(), |cell| cell.to_string()),
                claimed: claimed.clone(),
                actual,
            });
        }
    }

    fn spells_the_log(&self, text: &str) -> bool {
        text == self.game.log().to_string() || text == self.game.packed()
    }

    /// What a cell can hold. Where pieces are numbers, any number is a claim that makes sense.
    fn cell_words(&self, claimed: &Value) -> Option<Vec<&'static str>> {
        let looks = self.scene.legend.iter().copied().chain(self.scene.pieces.iter().map(|piece| piece.look));
        let mut words: Vec<&str> = looks.map(|look| look.name).chain(["empty"]).collect();
        words.sort_unstable();
        words.dedup();
        let is_number = |word: &str| word.trim().parse::<i32>().is_ok();
        let is_plausible =
            claimed.is_null() || (is_number(&plain(claimed)) && words.iter().any(|word| is_number(word)));
        (!is_plausible).then_some(words)
    }

    /// What a key can hold, if that is one of a few words.
    fn words_of(&self, key: &str) -> Option<Vec<&'static str>> {
        let sides = self.game.rules().sides;
        Some(match key.to_ascii_lowercase().as_str() {
            "result" => [&sides[..], &["draw", "over", "null"]].concat(),
            "to_move" | "creator" => [&sides[..], &["null"]].concat(),
            "awaits" => vec!["turn", "join", "reveal", "null"],
            "mode" => vec!["two-player", "solo", "hotseat", "bot"],
            "dice" => vec!["sealed", "open", "none"],
            "dice_pending" | "draw_offered" => vec!["true", "false"],
            _ => return None,
        })
    }
}

fn child<'v>(parent: &'v Value, key: &str) -> Option<&'v Value> {
    match parent {
        Value::Object(fields) => {
            fields.iter().find(|(name, _)| name.eq_ignore_ascii_case(key)).map(|(_, value)| value)
        }
        _ => parent.get(key.parse::<usize>().ok()?),
    }
}
