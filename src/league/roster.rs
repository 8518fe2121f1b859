//! A league's own text, and the pairings that follow from it.

use super::error::{Cause, LeagueError};
use super::fields::Fields;
use crate::game::{Rules, Setup, Side};
use crate::log::{Hash, PublicKey, Statement, hash, is_same_name, parse_game};
use crate::notation::excerpt;

pub const ROSTER: &str = "roster";
pub const MOST_MEMBERS: usize = 32;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Member {
    pub name: String,
    pub key: PublicKey,
}

#[derive(Debug, Clone)]
pub struct Roster {
    pub statement: Statement,
    pub name: String,
    pub rules: &'static Rules,
    /// The game and its options, as a log's second field has them.
    pub game_field: String,
    pub options: Vec<(String, String)>,
    pub is_double: bool,
    /// For one turn.
    pub days: u8,
    /// Those of its own text, and then any that rulings have added.
    pub members: Vec<Member>,
    /// How many its own text has.
    founders: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Pairing {
    /// Counted from 1.
    pub number: usize,
    /// Their places in the roster, by the side that they play.
    pub members: [usize; 2],
}

pub fn check_members(members: &[Member]) -> Result<(), String> {
    if !(2..=MOST_MEMBERS).contains(&members.len()) {
        return Err(format!("a league has 2 to {MOST_MEMBERS} members, and this has {}", members.len()));
    }
    for (index, Member { name, key }) in members.iter().enumerate() {
        for earlier in &members[..index] {
            if earlier.name.eq_ignore_ascii_case(name) {
                return Err(format!("{name} is a member twice"));
            }
            if earlier.key == *key {
                return Err(format!("one key is a member twice, as {} and as {name}", earlier.name));
            }
        }
    }
    Ok(())
}

fn illegal(fault: String) -> LeagueError {
    Cause::Illegal { text: "league", fault }.into()
}

impl Pairing {
    pub fn side_of(self, member: usize) -> Option<Side> {
        Side::BOTH.into_iter().find(|side| self.members[side.index()] == member)
    }
}

impl Roster {
    pub fn read(statement: Statement, games: &[&'static Rules]) -> Result<Self, LeagueError> {
        let mut fields = Fields::of(&statement);
        let _salt: [u8; 16] = fields.bytes().map_err(illegal)?;
        let name = fields.name().map_err(illegal)?;
        let game_field = fields.text().map_err(illegal)?.to_owned();
        let (game, options) = parse_game(&game_field).ok_or_else(|| illegal("its game is garbled".into()))?;
        let is_double = match fields.byte().map_err(illegal)? {
            cycles @ (1 | 2) => cycles == 2,
            _ => return Err(illegal("it is neither a single nor a double round robin".into())),
        };
        let days = fields.byte().map_err(illegal)?;
        if days == 0 {
            return Err(illegal("it gives no day for a turn".into()));
        }
        let members = read_members(&mut fields).map_err(illegal)?;
        let Some(&rules) = games.iter().find(|rules| rules.name() == game) else {
            return Err(Cause::UnknownGame { league: name, game: excerpt(&game) }.into());
        };
        if !Setup::new(rules, &options, false).is_ok_and(|setup| setup.listed(rules) == options) {
            return Err(illegal("its options are not the game's, in their one spelling".into()));
        }
        Ok(Self {
            statement,
            name,
            rules,
            game_field,
            options,
            is_double,
            days,
            founders: members.len(),
            members,
        })
    }

    pub fn id(&self) -> Hash {
        self.statement.digest
    }

    pub fn organiser(&self) -> PublicKey {
        self.statement.signer
    }

    /// Those of a member who was added come after all earlier ones, which so keep their numbers.
    pub fn pairings(&self) -> Vec<Pairing> {
        let count = self.founders;
        let mut all = self.sides_of((0..count).flat_map(|low| (low + 1..count).map(move |high| (low, high))));
        for late in count..self.members.len() {
            all.extend(self.sides_of((0..late).map(|low| (low, late))));
        }
        all.into_iter().zip(1..).map(|(members, number)| Pairing { number, members }).collect()
    }

    /// Moving first goes by the parity of the two places, so nobody has one side twice more than the other.
    fn sides_of(&self, pairs: impl Iterator<Item = (usize, usize)> + Clone) -> Vec<[usize; 2]> {
        let first_cycle =
            pairs.map(|(low, high)| if (low + high) % 2 == 1 { [low, high] } else { [high, low] });
        let second_cycle = self.is_double.then(|| first_cycle.clone().map(|[first, second]| [second, first]));
        first_cycle.chain(second_cycle.into_iter().flatten()).collect()
    }

    pub fn seed_of(&self, pairing: Pairing) -> [u8; 8] {
        let whole = hash("pbm1 seed", &[&self.id(), &(pairing.number as u32).to_be_bytes()]);
        std::array::from_fn(|index| whole[index])
    }

    pub fn names_in(&self, pairing: Pairing) -> [&str; 2] {
        pairing.members.map(|member| self.members[member].name.as_str())
    }

    /// The place of the member with this name, in any letter case.
    pub fn member_called(&self, name: &str) -> Result<usize, LeagueError> {
        let names = || self.members.iter().map(|member| &member.name);
        let exact = names().position(|each| each == name);
        let place = exact.or_else(|| names().position(|each| is_same_name(each, name)));
        place.ok_or_else(|| Cause::NoSuchMember { league: self.name.clone(), name: excerpt(name) }.into())
    }
}

fn read_members(fields: &mut Fields) -> Result<Vec<Member>, String> {
    let mut members = Vec::new();
    while !fields.is_at_end() {
        members.push(Member { name: fields.name()?, key: fields.key()? });
    }
    check_members(&members).map(|()| members)
}
