//! How two logs that can both be honest stand to each other, in words.

use std::cmp::Ordering;

use crate::log::Relation;
use crate::referee::{Fate, Match, Verdict};

/// The `relation` key, and a sentence.
pub fn relation_of(first: &Match, second: &Match, verdict: &Verdict) -> (&'static str, String) {
    let [firsts, seconds] = [first, second].map(|game| game.log().turns());
    let relation = match first.log().relation_to(second.log()) {
        // The same first move, from two devices.
        Relation::Forks { entry, .. } if first.log().repeats_seat_entry_of(second.log(), entry) => {
            match first.log().entries().len().cmp(&second.log().entries().len()) {
                Ordering::Greater => Relation::Extends,
                Ordering::Less => Relation::Older,
                Ordering::Equal => Relation::Same,
            }
        }
        relation => relation,
    };
    let entry = match relation {
        Relation::Forks { entry, .. } => entry,
        Relation::Extends => {
            return (
                "first-extends",
                format!(
                    "The two logs agree. The first is newer: it goes on from turn {seconds} to turn {firsts}."
                ),
            );
        }
        Relation::Older => {
            return (
                "second-extends",
                format!(
                    "The two logs agree. The second is newer: it goes on from turn {firsts} to turn {seconds}."
                ),
            );
        }
        _ => return ("same", "The two logs are the same game at the same point.".to_owned()),
    };
    let game = first;
    let [first, second] = [(first.log(), "first"), (second.log(), "second")];
    let is_first_new = verdict.fate_of(first.0, second.0, entry).is_some();
    let ((new, new_name), (old, old_name)) = if is_first_new { (first, second) } else { (second, first) };
    let [new_move, old_move] = [new, old].map(|log| game.in_words(&log.entries()[entry - 1]));
    let change = format!("turn {}: {new_move} in place of {old_move}", new.turns_within(entry));
    let reason = match verdict.fate_of(new, old, entry) {
        Some(Fate::Agreed) => {
            return (
                "takeback",
                format!("Both players went along with taking back {change}. The {new_name} log counts."),
            );
        }
        Some(Fate::Overtaken) => format!("The game had ended without it, so the {old_name} log counts."),
        Some(Fate::Undecided) => {
            "pbm cannot tell whether the other player agreed. Ask them to open the request \
             with pbm show, and to \
             send you what pbm export prints."
                .to_owned()
        }
        _ => format!("It has not been agreed to, so the {old_name} log counts."),
    };
    ("takeback-request", format!("This is a request to take back {change}. {reason}"))
}
