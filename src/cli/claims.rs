//! Claims about a state, checked against the state itself.

use serde_json::{Map, Value, json};

use super::failure::Failure;
use crate::notation::{Cell, excerpt};
use crate::referee::Match;
use crate::scene::Layout;

/// Keys of `verify --json` that are about the check and not about the game.
const NOT_STATE: [&str; 2] = ["relation", "signed_last"];

pub struct Difference {
    key: String,
    claimed: Value,
    /// `None` where the state has no such key.
    actual: Option<Value>,
}

impl Difference {
    pub fn to_json(&self) -> Value {
        json!({"key": self.key, "claimed": self.claimed, "actual": self.actual})
    }

    pub fn line(&self) -> String {
        // Long enough for a whole key or id, which may differ only at its end.
        let shown = |value: &Value| crate::notation::printable(plain(value).chars().take(70));
        let actual = self
            .actual
            .as_ref()
            .map_or("there is no such key or cell".to_owned(), |actual| format!("actual {}", shown(actual)));
        format!("  {}: claimed {}, {actual}", excerpt(&self.key), shown(&self.claimed))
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

/// Reads `KEY=VALUE`.
pub fn parse(claim: &str) -> Result<(String, Value), Failure> {
    let malformed = || {
        Failure::usage(format!(
            "The claim \"{}\" is not KEY=VALUE. For example: result=white or F6=empty.",
            excerpt(claim)
        ))
    };
    let (key, value) =
        claim.split_once('=').filter(|(key, _)| !key.trim().is_empty()).ok_or_else(malformed)?;
    let structured =
        serde_json::from_str(value).ok().filter(|value: &Value| value.is_array() || value.is_object());
    Ok((key.trim().to_owned(), structured.unwrap_or_else(|| value.trim().into())))
}

pub struct Checker<'a> {
    game: &'a Match,
    state: &'a Value,
    layout: Layout,
    pub differences: Vec<Difference>,
}

impl<'a> Checker<'a> {
    pub fn new(game: &'a Match, state: &'a Value) -> Self {
        Self { game, state, layout: game.view(None).position().scene().layout, differences: Vec::new() }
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
                .layout
                .contains(cell)
                .then(|| self.state["board"].get(cell.to_string()).cloned().unwrap_or("empty".into())),
            None => key.split('.').try_fold(self.state, child).cloned(),
        };
        let holds = match (claimed, &actual) {
            (Value::Object(claimed), Some(Value::Object(actual))) => {
                claimed.iter().for_each(|(inner, value)| self.check(&format!("{key}.{inner}"), value));
                let left_out = actual.keys().filter(|cell| {
                    key == "board" && !claimed.keys().any(|named| named.eq_ignore_ascii_case(cell))
                });
                return left_out.for_each(|cell| self.check(&format!("board.{cell}"), &"empty".into()));
            }
            (Value::String(text), _) if key == "log" => {
                *text == self.game.log().to_string() || *text == self.game.packed()
            }
            (Value::Null, Some(actual)) if cell.is_some() => actual == "empty",
            (_, actual) => actual.as_ref().is_some_and(|actual| is_same(actual, claimed)),
        };
        if !holds {
            self.differences.push(Difference {
                key: cell.map_or(key.to_owned(), |cell| cell.to_string()),
                claimed: claimed.clone(),
                actual,
            });
        }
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
