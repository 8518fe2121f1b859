//! How two logs stand to each other, in words.

use super::named;
use crate::cli::failure::Failure;
use crate::player::Contacts;
use crate::referee::{Comparison, Fork, ForkKind, Match};

/// Two logs that can both be honest.
pub struct Agreement {
    /// The one that stands, with the riders of both.
    pub game: Match,
    /// The `relation` key.
    pub relation: &'static str,
    pub sentence: String,
}

pub fn compare(first: &Match, second: &Match, contacts: &Contacts) -> Result<Agreement, Failure> {
    let agreement = |standing: &Match, other: &Match, relation, sentence| {
        let mut game = standing.clone();
        game.adopt_riders(other);
        Ok(Agreement { game, relation, sentence })
    };
    let firsts = first.log().turns();
    let seconds = second.log().turns();
    let change = |new: &Match, old: &Match, entry: usize| {
        let text = |game: &Match| game.log().entries()[entry - 1].clone();
        format!("turn {}: {} in place of {}", new.log().turns_within(entry), text(new), text(old))
    };
    let agreed =
        |which, change| format!("Both players agreed to take back {change}. The {which} log stands.");
    let asked = |which, change| {
        format!("This is a request to take back {change}. It has no consent, so the {which} log stands.")
    };
    match first.compare(second) {
        Comparison::Same => {
            agreement(first, second, "same", "The two logs are the same game at the same point.".to_owned())
        }
        Comparison::Extends => {
            let sentence = format!("The first log extends the second, from turn {seconds} to turn {firsts}.");
            agreement(first, second, "first-extends", sentence)
        }
        Comparison::Older => {
            let sentence = format!("The second log extends the first, from turn {firsts} to turn {seconds}.");
            agreement(second, first, "second-extends", sentence)
        }
        Comparison::Replaces { entry } => {
            agreement(first, second, "takeback", agreed("first", change(first, second, entry)))
        }
        Comparison::Replaced { entry } => {
            agreement(second, first, "takeback", agreed("second", change(second, first, entry)))
        }
        Comparison::Requests { entry } => {
            agreement(second, first, "takeback-request", asked("second", change(first, second, entry)))
        }
        Comparison::Requested { entry } => {
            agreement(first, second, "takeback-request", asked("first", change(second, first, entry)))
        }
        Comparison::Forks(fork) => Err(forked(&fork, contacts)),
        Comparison::Unrelated => {
            let [one, other] = [first, second].map(|game| game.log().short_id());
            let message = format!("These logs are of different games, {one} and {other}. Verify each alone.");
            Err(Failure::new("different-games", message))
        }
    }
}

fn forked(fork: &Fork, contacts: &Contacts) -> Failure {
    let verdict = match (fork.signer, fork.cause) {
        (Some(key), _) => format!(
            "One key signed that entry in both: {}.\nAn amended turn or an out-of-date machine can cause this too.",
            named(key, contacts)
        ),
        (None, ForkKind::SecondAnswer) => {
            "They are two answers to one invitation, which is no one's fault. Start a new game for the second."
                .to_owned()
        }
        (None, ForkKind::LateConsent) => {
            "One agrees to a take-back, but the other had gone on too far for that. Agree which of them stands."
                .to_owned()
        }
        (None, _) => "Start a new game.".to_owned(),
    };
    Failure::new(fork.kind(), format!("The logs fork: {fork}.\n{verdict}"))
        .with("relation", "fork")
        .with("entry", fork.entry)
        .with("forked_by", fork.signer.map(|key| key.to_string()))
}
