//! One ruling: a result for a pairing, or a new key for a member.

use super::error::{Cause, LeagueError};
use super::fields::{Fields, pairing_field};
use crate::game::Side;
use crate::log::{Hash, PublicKey, Statement};

pub const RULING: &str = "ruling";
/// A ruling's third field is an index into these, or else [`NEW_KEY`].
const VERDICTS: [Verdict; 4] =
    [Verdict::Won(Side::First), Verdict::Won(Side::Second), Verdict::Drawn, Verdict::Void];
const NEW_KEY: u8 = 4;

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
    pub fn fields(&self, league: Hash, serial: u32) -> Vec<Vec<u8>> {
        let mut fields = vec![league.to_vec(), serial.to_be_bytes().to_vec()];
        match self {
            Self::Result { pairing, verdict } => {
                let index = VERDICTS.iter().position(|each| each == verdict).expect("all are listed");
                fields.extend([vec![index as u8], pairing_field(*pairing)]);
            }
            Self::NewKey { member, key, started } => {
                fields.extend([vec![NEW_KEY], vec![*member as u8], key.to_bytes().to_vec()]);
                fields.extend(started.iter().copied().map(pairing_field));
            }
        }
        fields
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
        let member = fields.byte()?.into();
        let key = fields.key()?;
        let mut started = Vec::new();
        while !fields.is_at_end() {
            started.push(fields.pairing_number()?);
        }
        if !started.is_sorted_by(|earlier, later| earlier < later) {
            return Err("its pairings are not in rising order".to_owned());
        }
        Ok(Self::NewKey { member, key, started })
    }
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
