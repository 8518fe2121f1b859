//! What a league's rulings come to together, in whatever order they came.

use std::collections::BTreeSet;

use super::roster::{Pairing, Roster};
use super::ruling::{Order, Ruling, Verdict};
use super::shelf::Dated;
use crate::log::PublicKey;

/// A key that plays for a member: the roster's, or a ruling's.
#[derive(Debug, Clone)]
pub struct MemberKey {
    pub member: usize,
    pub key: PublicKey,
    /// Of the ruling. `None` for the roster's.
    pub serial: Option<u32>,
    /// The pairings that it does not play.
    pub started: Vec<usize>,
    /// When its text came here, in seconds since 1970.
    pub came: u64,
}

#[derive(Debug, Clone, Copy)]
pub struct RuledResult {
    pub serial: u32,
    pub pairing: usize,
    pub verdict: Verdict,
}

/// Something that the organiser should not have signed.
#[derive(Debug, Clone, Copy)]
pub enum Fault {
    SerialTwice(u32),
    /// The ruling names a pairing or a member that the league lacks.
    OutOfRange(u32),
    KeyOfAnother {
        serial: u32,
        member: usize,
        holder: usize,
    },
}

#[derive(Debug, Clone)]
pub struct Rulings {
    /// Oldest first.
    pub keys: Vec<MemberKey>,
    /// By rising serial.
    results: Vec<RuledResult>,
    pub faults: Vec<Fault>,
    pub highest_serial: u32,
}

impl Rulings {
    /// `rulings` are the organiser's, each once, by serial and then by digest.
    pub fn of(roster: &Dated<Roster>, rulings: &[Dated<Ruling>]) -> Self {
        let members = &roster.text.members;
        let first_key = |member: usize| MemberKey {
            member,
            key: members[member].key,
            serial: None,
            started: Vec::new(),
            came: roster.came,
        };
        let neighbours = rulings.windows(2).map(|pair| (pair[0].text.serial, pair[1].text.serial));
        let used_twice: BTreeSet<u32> =
            neighbours.filter(|(one, next)| one == next).map(|pair| pair.0).collect();
        let mut all = Self {
            keys: (0..members.len()).map(first_key).collect(),
            results: Vec::new(),
            faults: used_twice.into_iter().map(Fault::SerialTwice).collect(),
            highest_serial: rulings.last().map_or(0, |it| it.text.serial),
        };
        let numbers = 1..=roster.text.pairings().len();
        for Dated { text: Ruling { serial, order, .. }, came } in rulings {
            let serial = *serial;
            match order.clone() {
                Order::Result { pairing, verdict } if numbers.contains(&pairing) => {
                    all.results.push(RuledResult { serial, pairing, verdict });
                }
                Order::NewKey { member, key, started } if member < members.len() => {
                    match all.holder_of(key) {
                        Some(holder) if holder != member => {
                            all.faults.push(Fault::KeyOfAnother { serial, member, holder });
                        }
                        _ => all.keys.push(MemberKey {
                            member,
                            key,
                            serial: Some(serial),
                            started,
                            came: *came,
                        }),
                    }
                }
                _ => all.faults.push(Fault::OutOfRange(serial)),
            }
        }
        all
    }

    pub fn holder_of(&self, key: PublicKey) -> Option<usize> {
        self.keys.iter().find(|known| known.key == key).map(|known| known.member)
    }

    /// The keys whose games count for this member in this pairing, oldest first. The roster's is always among them,
    /// so that a new key cannot undo a result.
    pub fn keys_in(&self, pairing: Pairing, member: usize) -> impl Iterator<Item = &MemberKey> {
        self.keys.iter().filter(move |it| it.member == member && !it.started.contains(&pairing.number))
    }

    /// The keys that a new game of this pairing is between, by side.
    pub fn newest_keys_in(&self, pairing: Pairing) -> [&MemberKey; 2] {
        pairing.members.map(|member| self.keys_in(pairing, member).last().expect("the roster gives one"))
    }

    pub fn call_started(&self, pairing: Pairing) -> bool {
        self.keys
            .iter()
            .any(|it| pairing.members.contains(&it.member) && it.started.contains(&pairing.number))
    }

    /// By rising serial.
    pub fn results_for(&self, pairing: Pairing) -> Vec<RuledResult> {
        self.results.iter().filter(|it| it.pairing == pairing.number).copied().collect()
    }
}

/// Of one pairing's rulings, the one with the highest serial. If two share that, neither stands.
pub fn standing_one(results: &[RuledResult]) -> Option<RuledResult> {
    match results {
        [.., other, last] if other.serial == last.serial => None,
        _ => results.last().copied(),
    }
}
