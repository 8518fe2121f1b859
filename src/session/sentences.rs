//! What has happened, or would, in one short sentence. The board draws the rest, and the history has the notation.

use super::Session;
use super::screen::capitalised;
use crate::game::{Deed, Side, Verb};
use crate::log::Mode;
use crate::notation::{Entry, counted};
use crate::referee::{Record, View};

#[derive(Clone, Copy)]
pub enum Tense {
    Past,
    Conditional,
}

/// How each fight of an entry came out, as a deed of the side that attacked.
fn fights_of(record: &Record) -> Vec<Deed> {
    let mut attacker = record.side;
    let fight = |&deed: &Deed| match deed.verb {
        Verb::OrderFight => {
            attacker = deed.side;
            None
        }
        Verb::LoseInFight if deed.side == attacker => Some(deed),
        Verb::LoseInFight => Some(Deed { side: attacker, verb: Verb::Take, ..deed }),
        _ => None,
    };
    record.story.deeds.iter().filter_map(fight).collect()
}

/// The deeds that the game has told of an entry, and those that any game's entries have.
pub fn deeds_of(record: &Record) -> Vec<Deed> {
    let mut deeds = record.story.deeds.clone();
    let fights = fights_of(record);
    if !fights.is_empty() {
        deeds.retain(|deed| !matches!(deed.verb, Verb::OrderFight | Verb::LoseInFight));
        deeds.extend(fights);
    }
    let deed = |verb, noun| Deed::new(record.side, verb, noun);
    match record.entry.parse() {
        Ok(Entry::Join) => deeds.push(deed(Verb::Join, "")),
        Ok(Entry::Turn(turn)) => {
            if deeds.first().is_none_or(|first| first.side != record.side) {
                let is_pass = turn.orders.iter().all(|order| order.path().is_none());
                deeds.insert(0, deed(if is_pass { Verb::Pass } else { Verb::Move }, ""));
            }
            deeds.extend(turn.offer.then(|| deed(Verb::Offer, "draw")));
        }
        _ => {}
    }
    deeds
}

/// One deed of each kind, with the counts added up.
fn summed(deeds: impl Iterator<Item = Deed>) -> Vec<Deed> {
    let mut sums: Vec<Deed> = Vec::new();
    for deed in deeds {
        match sums.iter_mut().find(|sum| (sum.verb, sum.noun) == (deed.verb, deed.noun)) {
            Some(sum) => sum.count += deed.count,
            None => sums.push(deed),
        }
    }
    sums
}

fn object_of(Deed { noun, count, .. }: Deed) -> String {
    match count {
        _ if noun.is_empty() => String::new(),
        // "A unit" has no vowel's sound.
        1 if noun.starts_with(['a', 'e', 'i', 'o']) => format!(" an {noun}"),
        1 => format!(" a {noun}"),
        _ => format!(" {}", counted(count, noun)),
    }
}

pub fn listed(items: &[String]) -> String {
    match items {
        [earlier @ .., last] if !earlier.is_empty() => format!("{} and {last}", earlier.join(", ")),
        _ => items.concat(),
    }
}

/// "moved 3 units and lost a scout and a golem"
fn predicate(deeds: impl Iterator<Item = Deed>, tense: Tense) -> String {
    let mut sums = summed(deeds);
    let verbs: Vec<Verb> = sums.iter().map(|deed| deed.verb).collect();
    sums.sort_by_key(|deed| verbs.iter().position(|&verb| verb == deed.verb));
    let clause = |alike: &[Deed]| {
        let (plain, past) = alike[0].verb.plain_and_past();
        let verb = if matches!(tense, Tense::Past) { past } else { plain };
        let objects: Vec<String> = alike.iter().map(|&deed| object_of(deed)).collect();
        verb.to_owned() + &objects.join(" and")
    };
    let clauses = listed(&sums.chunk_by(|one, next| one.verb == next.verb).map(clause).collect::<Vec<_>>());
    if matches!(tense, Tense::Past) { clauses } else { format!("would {clauses}") }
}

impl Session {
    /// The side that "you" means. At one device it means neither.
    pub(super) fn own_side(&self) -> Option<Side> {
        if self.game.mode() == Mode::Hotseat { None } else { self.game.side() }
    }

    pub(super) fn sentence(&self, deeds: &[Deed], tense: Tense) -> Option<String> {
        let first = deeds.first()?.side;
        let mut parts = Vec::new();
        for side in [first, first.other()] {
            let mut own = deeds.iter().copied().filter(|deed| deed.side == side).peekable();
            if own.peek().is_some() {
                let name = self.game.game().rules().side_name(side);
                let subject = if self.own_side() == Some(side) { "you" } else { name };
                parts.push(format!("{subject} {}", predicate(own, tense)));
            }
        }
        Some(capitalised(&parts.join("; ")) + ".")
    }

    /// How the player's own attacks came out, if the last entry answers them, and then that entry.
    pub(super) fn news(&self, view: &View) -> Option<String> {
        let aside = self.aside.clone().filter(|_| self.other_activity.is_none());
        let told = view.recent().split_last().and_then(|(last, earlier)| {
            let is_answered =
                |record: &&Record| self.own_side() == Some(record.side) && record.side != last.side;
            let mut deeds: Vec<Deed> = earlier.iter().filter(is_answered).flat_map(fights_of).collect();
            deeds.extend(deeds_of(last));
            self.sentence(&deeds, Tense::Past)
        });
        aside.into_iter().chain(told).reduce(|aside, told| format!("{aside} {told}"))
    }

    pub(super) fn passes_in_words(&self, passes: usize) -> Option<String> {
        let who =
            if self.own_side().is_some() { "You had no move, so you" } else { "A side had no move, so it" };
        match passes {
            0 => None,
            1 => Some(format!("{who} passed.")),
            _ => Some(format!("{who} passed {passes} times.")),
        }
    }
}
