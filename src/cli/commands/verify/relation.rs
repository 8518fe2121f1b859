//! What several logs of a game come to, in words.

use super::named;
use crate::cli::failure::Failure;
use crate::game::Outcome;
use crate::log::Relation;
use crate::player::Contacts;
use crate::referee::{Fate, Fork, ForkKind, Match, Verdict};

/// The `relation` key, and a sentence.
pub fn relation_of(first: &Match, second: &Match, verdict: &Verdict) -> (&'static str, String) {
    let [firsts, seconds] = [first, second].map(|game| game.log().turns());
    let entry = match first.log().relation_to(second.log()) {
        Relation::Forks { entry, .. } => entry,
        Relation::Extends => {
            return (
                "first-extends",
                format!("The first log extends the second, from turn {seconds} to turn {firsts}."),
            );
        }
        Relation::Older => {
            return (
                "second-extends",
                format!("The second log extends the first, from turn {firsts} to turn {seconds}."),
            );
        }
        _ => return ("same", "The two logs are the same game at the same point.".to_owned()),
    };
    let [first, second] = [(first.log(), "first"), (second.log(), "second")];
    let is_first_new = verdict.fate_of(first.0, second.0, entry).is_some();
    let ((new, new_name), (old, old_name)) = if is_first_new { (first, second) } else { (second, first) };
    let [new_move, old_move] = [new, old].map(|log| &log.entries()[entry - 1]);
    let change = format!("turn {}: {new_move} in place of {old_move}", new.turns_within(entry));
    let reason = match verdict.fate_of(new, old, entry) {
        Some(Fate::Agreed) => {
            return (
                "takeback",
                format!("Both players went along with taking back {change}. The {new_name} log stands."),
            );
        }
        Some(Fate::Overtaken) => format!("The game had ended without it, so the {old_name} log stands."),
        Some(Fate::Undecided) => format!(
            "It is undecided: the answers to it could be conditional moves that the asker has put there. The {old_name} \
             log stands until the other player agrees, with pbm takeback <log> --agree, or has answered five times."
        ),
        _ => format!("It has no consent, so the {old_name} log stands."),
    };
    ("takeback-request", format!("This is a request to take back {change}. {reason}"))
}

pub fn forked(fork: &Fork, standing: &Match, verdict: &Verdict, contacts: &Contacts) -> Failure {
    let cause = match (fork.signer, fork.cause) {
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
        (None, ForkKind::CrossedEndings) => {
            "A take-back was agreed to, and each of its branches has ended, in different ways.".to_owned()
        }
        (None, _) => "Start a new game.".to_owned(),
    };
    let rules = standing.rules();
    let result = match verdict.outcome {
        Some(Outcome::Won(side)) => format!("The game counts as won by {}.", rules.side_name(side)),
        Some(Outcome::Draw) => "The game counts as drawn.".to_owned(),
        _ => "No result counts.".to_owned(),
    };
    Failure::new(fork.kind(), format!("The logs fork: {fork}.\n{cause}\n{result}"))
        .with("relation", "fork")
        .with("entry", fork.entry)
        .with("forked_by", fork.signer.map(|key| key.to_string()))
        .with("result", verdict.outcome.map(|outcome| outcome.name(rules)))
}
