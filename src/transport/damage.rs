//! What a damaged log beside a whole one means.

use crate::log::Log;
use crate::notation::Order;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Age {
    /// It shows all its turns, and the whole log has every one of them.
    NotNewer,
    Unknown,
    /// It shows more turns than the whole log has.
    Newer,
}

/// How the damaged text stands to `whole`, which is written out readably as `whole_text`.
pub fn age(damaged: &str, whole: &Log, whole_text: &str) -> Age {
    let ours: Vec<&str> = whole_text.splitn(5, '/').collect();
    let theirs: Vec<&str> = damaged.splitn(5, '/').collect();
    let Some(&field) = theirs.get(3) else { return Age::Unknown };
    let count = whole.entries().len();
    // Where the end is there, what is missing came out of the middle, and may have been the newest turns.
    let is_complete = theirs.len() == 5 && theirs[..3] == ours[..3] && !damaged.ends_with(",end");
    if let Some(rest) = field.strip_prefix("packed:") {
        let digits = &rest[..rest.bytes().take_while(u8::is_ascii_digit).count()];
        return match digits.parse::<usize>() {
            Ok(claimed) if claimed > count => Age::Newer,
            Ok(_) if is_complete => Age::NotNewer,
            _ => Age::Unknown,
        };
    }
    let continues =
        |long: &str, short: &str| long.strip_prefix(short).is_some_and(|rest| rest.starts_with(','));
    let is_entry = |entry: &&str| {
        !entry.starts_with("new")
            && entry.split('+').next().is_some_and(|order| order.parse::<Order>().is_ok())
    };
    let turns_shown = field.split(',').take_while(is_entry).take(count + 1).count();
    if continues(field, ours[3]) || turns_shown > count {
        Age::Newer
    } else if is_complete && (field == "new" || field == ours[3] || continues(ours[3], field)) {
        Age::NotNewer
    } else {
        Age::Unknown
    }
}
