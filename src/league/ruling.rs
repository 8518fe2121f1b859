//! One ruling, on a pairing or on a member.

use super::error::{Cause, LeagueError};
use super::fields::{Fields, check_name, pairing_field};
use super::roster::Member;
use crate::game::Side;
use crate::log::{Hash, PublicKey, Statement};

pub const RULING: &str = "ruling";
/// A ruling's third field is an index into these, or else [`NEW_KEY`].
const VERDICTS: [Verdict; 4] =
    [Verdict::Won(Side::First), Verdict::Won(Side::Second), Verdict::Drawn, Verdict::Void];
const NEW_KEY: u8 = 4;

// These orders have the form of a new key for a place that no league has. pbm 1.2.0 keeps such a ruling, and says below
// every table that it has left it out. It would refuse any other form once, and then show its table as if it were whole.
const LIFT: u8 = 128;
const WITHDRAW_AND_VOID: u8 = 129;
const WITHDRAW_AND_FORFEIT: u8 = 130;
const ADD: u8 = 131;

/// What a pairing counts as.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Won(Side),
    Drawn,
    /// Only a ruling gives this.
    Void,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Order {
    Result {
        pairing: usize,
        verdict: Verdict,
    },
    NewKey {
        member: usize,
        key: PublicKey,
        /// The pairings that had started before it. With no clock, this is what "before" means.
        started: Vec<usize>,
    },
    /// The game counts again.
    Lift {
        pairing: usize,
    },
    Withdraw {
        key: PublicKey,
        withdrawal: Withdrawal,
    },
    /// The place is named, so that a reader who lacks an earlier ruling never gives a pairing another number.
    Add {
        place: usize,
        member: Member,
    },
    /// Of a later release.
    Unknown,
}

/// What becomes of the pairings of a member who leaves.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Withdrawal {
    VoidAll,
    /// Each goes to the opponent, but for these, which were settled.
    ForfeitAllBut(Vec<usize>),
}

#[derive(Debug, Clone)]
pub struct Ruling {
    pub statement: Statement,
    pub league: Hash,
    pub serial: u32,
    pub order: Order,
}

impl Verdict {
    pub fn half_points_for(self, side: Side) -> u32 {
        match self {
            Self::Won(winner) if winner == side => 2,
            Self::Drawn => 1,
            Self::Won(_) | Self::Void => 0,
        }
    }
}

impl Order {
    /// The fields of a ruling with this order.
    #[doc(hidden)]
    pub fn fields(&self, league: Hash, serial: u32, organiser: PublicKey) -> Vec<Vec<u8>> {
        let start = [league.to_vec(), serial.to_be_bytes().to_vec()].into_iter();
        let (place, key, numbers) = match self.clone() {
            Self::Result { pairing, verdict } => {
                let index = VERDICTS.iter().position(|each| *each == verdict).expect("all are listed");
                return start.chain([vec![index as u8], pairing_field(pairing)]).collect();
            }
            Self::NewKey { member, key, started } => (member as u8, key, started),
            Self::Lift { pairing } => (LIFT, organiser, vec![pairing]),
            Self::Withdraw { key, withdrawal: Withdrawal::VoidAll } => (WITHDRAW_AND_VOID, key, Vec::new()),
            Self::Withdraw { key, withdrawal: Withdrawal::ForfeitAllBut(settled) } => {
                (WITHDRAW_AND_FORFEIT, key, settled)
            }
            Self::Add { place, member } => {
                let name = (1..).zip(member.name.bytes()).map(|(index, byte)| index << 8 | usize::from(byte));
                (ADD, member.key, [place].into_iter().chain(name).collect())
            }
            Self::Unknown => unreachable!("it is only ever read"),
        };
        let order = [vec![NEW_KEY], vec![place], key.to_bytes().to_vec()];
        start.chain(order).chain(numbers.into_iter().map(pairing_field)).collect()
    }

    /// Whether pbm 1.2.0 leaves it out.
    pub(crate) fn is_new_to_earlier_releases(&self) -> bool {
        !matches!(self, Self::Result { .. } | Self::NewKey { .. })
    }

    fn read(fields: &mut Fields) -> Result<Self, String> {
        let what = fields.byte()?;
        if let Some(&verdict) = VERDICTS.get(usize::from(what)) {
            let pairing = fields.pairing_number()?;
            return fields.end().map(|()| Self::Result { pairing, verdict });
        }
        if what != NEW_KEY {
            return Err("it gives neither a result nor a key".to_owned());
        }
        let place = fields.byte()?;
        let key = fields.key()?;
        let mut numbers = Vec::new();
        while !fields.is_at_end() {
            numbers.push(fields.pairing_number()?);
        }
        if !numbers.is_sorted_by(|earlier, later| earlier < later) {
            return Err("its pairings are not in rising order".to_owned());
        }
        Ok(match (place, &numbers[..]) {
            (..LIFT, _) => Self::NewKey { member: place.into(), key, started: numbers },
            (LIFT, &[pairing]) => Self::Lift { pairing },
            (WITHDRAW_AND_VOID, []) => Self::Withdraw { key, withdrawal: Withdrawal::VoidAll },
            (WITHDRAW_AND_FORFEIT, _) => {
                Self::Withdraw { key, withdrawal: Withdrawal::ForfeitAllBut(numbers) }
            }
            (ADD, &[place, ref name @ ..]) => {
                name_in(name).map_or(Self::Unknown, |name| Self::Add { place, member: Member { name, key } })
            }
            _ => Self::Unknown,
        })
    }
}

/// Each number has one byte of the name, after that byte's position, which keeps the numbers rising.
fn name_in(numbers: &[usize]) -> Option<String> {
    let byte = |(index, number): (usize, &usize)| (number >> 8 == index).then_some(*number as u8);
    let name = String::from_utf8((1..).zip(numbers).map(byte).collect::<Option<_>>()?).ok()?;
    check_name(&name).is_ok().then_some(name)
}

impl Ruling {
    pub fn read(statement: Statement) -> Result<Self, LeagueError> {
        let illegal = |fault| LeagueError::from(Cause::Illegal { text: "ruling", fault });
        let mut fields = Fields::of(&statement);
        let league = fields.bytes().map_err(illegal)?;
        let serial = u32::from_be_bytes(fields.bytes().map_err(illegal)?);
        if serial == 0 {
            return Err(illegal("its serial number is 0".to_owned()));
        }
        let order = Order::read(&mut fields).map_err(illegal)?;
        Ok(Self { statement, league, serial, order })
    }
}
