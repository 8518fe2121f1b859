//! What a league's rulings come to together, in whatever order they came.

use std::collections::BTreeSet;

use super::roster::{Member, Pairing, Roster, check_members};
use super::ruling::{Order, Ruling, Verdict, Withdrawal};
use crate::log::PublicKey;

/// A key that plays for a member: the roster's, or a ruling's.
#[derive(Debug, Clone)]
pub struct MemberKey {
    pub member: usize,
    pub key: PublicKey,
    /// Of the ruling. `None` for the member's first key.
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
    /// `None` lifts the earlier rulings.
    pub verdict: Option<Verdict>,
}

/// A member who has come or gone.
#[derive(Debug, Clone)]
pub struct MemberChange {
    pub serial: u32,
    pub member: usize,
    /// `None` for one who was added.
    pub withdrawal: Option<Withdrawal>,
}

/// Why a ruling is left out, or is not as it should be.
#[derive(Debug, Clone, Copy)]
pub enum Fault {
    SerialTwice(u32),
    /// The ruling names a pairing or a member that the league lacks.
    OutOfRange(u32),
    /// The same, while an earlier ruling has yet to come, which may add them.
    Early(u32),
    /// It adds a member whose place, name or key is taken, or one too many.
    CannotAdd(u32),
    Unknown(u32),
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
    /// By rising serial.
    pub changes: Vec<MemberChange>,
    pub faults: Vec<Fault>,
    pub highest_serial: u32,
}

#[derive(Debug, Clone)]
pub struct Dated<T> {
    pub text: T,
    /// When it came here, in seconds since 1970.
    pub came: u64,
}

impl MemberKey {
    fn first(member: usize, key: PublicKey, came: u64) -> Self {
        Self { member, key, serial: None, started: Vec::new(), came }
    }
}

impl MemberChange {
    fn result_for(&self, pairing: Pairing) -> Option<RuledResult> {
        let side = pairing.side_of(self.member)?;
        let verdict = match self.withdrawal.as_ref()? {
            Withdrawal::VoidAll => Verdict::Void,
            Withdrawal::ForfeitAllBut(settled) if settled.contains(&pairing.number) => return None,
            Withdrawal::ForfeitAllBut(_) => Verdict::Won(side.other()),
        };
        Some(RuledResult { serial: self.serial, pairing: pairing.number, verdict: Some(verdict) })
    }
}

impl Rulings {
    /// Also gives the roster with the members who were added. `rulings` are the organiser's, each once, by serial and
    /// then by digest.
    pub fn of(roster: &Dated<Roster>, rulings: &[Dated<Ruling>]) -> (Roster, Self) {
        let Dated { text: mut roster, came } = roster.clone();
        let neighbours = rulings.windows(2).map(|pair| (pair[0].text.serial, pair[1].text.serial));
        let used_twice: BTreeSet<u32> =
            neighbours.filter(|(one, next)| one == next).map(|pair| pair.0).collect();
        let first_key = |(place, member): (usize, &Member)| MemberKey::first(place, member.key, came);
        let mut all = Self {
            keys: roster.members.iter().enumerate().map(first_key).collect(),
            results: Vec::new(),
            changes: Vec::new(),
            faults: used_twice.into_iter().map(Fault::SerialTwice).collect(),
            highest_serial: rulings.last().map_or(0, |it| it.text.serial),
        };
        let mut serials = BTreeSet::new();
        for ruling in rulings {
            serials.insert(ruling.text.serial);
            let lacks_earlier = serials.len() < ruling.text.serial as usize;
            all.take(ruling, &mut roster).unwrap_or_else(|fault| match fault {
                Fault::OutOfRange(serial) if lacks_earlier => all.faults.push(Fault::Early(serial)),
                fault => all.faults.push(fault),
            });
        }
        // A withdrawal also settles the pairings of members who come after it.
        let pairings = roster.pairings();
        let settled =
            all.changes.iter().flat_map(|change| pairings.iter().filter_map(|&it| change.result_for(it)));
        all.results.extend(settled);
        all.results.sort_by_key(|result| result.serial);
        (roster, all)
    }

    fn take(&mut self, ruling: &Dated<Ruling>, roster: &mut Roster) -> Result<(), Fault> {
        let Dated { text: Ruling { serial, order, .. }, came } = ruling;
        let (serial, came) = (*serial, *came);
        let has_pairing = |number| (1..=roster.pairings().len()).contains(&number);
        match order.clone() {
            Order::Result { pairing, verdict } if has_pairing(pairing) => {
                self.results.push(RuledResult { serial, pairing, verdict: Some(verdict) });
            }
            Order::Lift { pairing } if has_pairing(pairing) => {
                self.results.push(RuledResult { serial, pairing, verdict: None });
            }
            Order::NewKey { member, key, started } if member < roster.members.len() => {
                if let Some(holder) = self.holder_of(key).filter(|&holder| holder != member) {
                    return Err(Fault::KeyOfAnother { serial, member, holder });
                }
                self.keys.push(MemberKey { member, key, serial: Some(serial), started, came });
            }
            Order::Withdraw { key, withdrawal } => {
                let member = self.holder_of(key).ok_or(Fault::OutOfRange(serial))?;
                self.changes.push(MemberChange { serial, member, withdrawal: Some(withdrawal) });
            }
            Order::Add { place, member } if place <= roster.members.len() => {
                let key = member.key;
                let members = [&roster.members[..], &[member]].concat();
                if place < roster.members.len()
                    || self.holder_of(key).is_some()
                    || check_members(&members).is_err()
                {
                    return Err(Fault::CannotAdd(serial));
                }
                roster.members = members;
                self.keys.push(MemberKey::first(place, key, came));
                self.changes.push(MemberChange { serial, member: place, withdrawal: None });
            }
            Order::Unknown => return Err(Fault::Unknown(serial)),
            _ => return Err(Fault::OutOfRange(serial)),
        }
        Ok(())
    }

    /// Whether no ruling is left out that a newer pbm, or a missing ruling, would make count.
    pub fn are_understood(&self) -> bool {
        !self.faults.iter().any(|fault| matches!(fault, Fault::Unknown(_) | Fault::Early(_)))
    }

    pub fn has_withdrawn(&self, member: usize) -> bool {
        self.changes.iter().any(|change| change.member == member && change.withdrawal.is_some())
    }

    pub fn holder_of(&self, key: PublicKey) -> Option<usize> {
        self.keys.iter().find(|known| known.key == key).map(|known| known.member)
    }

    /// The keys whose games count for this member in this pairing, oldest first. Their first is always among them,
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
