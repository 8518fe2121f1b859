//! The leagues and rulings that a player keeps: one item for each text, which is never changed.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::error::{Cause, LeagueError};
use super::roster::{ROSTER, Roster};
use super::ruling::{RULING, Ruling};
use super::rulings::{Dated, Rulings};
use super::signup::{SIGN_UP, SignUp};
use crate::game::Rules;
use crate::log::{Hash, Statement, StatementError};
use crate::player::{
    Damage, DamagedItem, Environment, LEAGUES, Player, PlayerError, Storage, from_json, to_json,
};

const FORMAT: u32 = 1;

pub enum Text {
    Roster(Roster),
    Ruling(Ruling),
    SignUp(SignUp),
}

impl Text {
    pub fn read(statement: Statement, games: &[&'static Rules]) -> Result<Self, LeagueError> {
        match statement.kind.as_str() {
            ROSTER => Roster::read(statement, games).map(Self::Roster),
            RULING => Ruling::read(statement).map(Self::Ruling),
            SIGN_UP => SignUp::read(&statement).map(Self::SignUp),
            _ => Err(Cause::Text(StatementError::Newer).into()),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct TextFile {
    format: u32,
    text: String,
    came: u64,
    #[serde(flatten)]
    keeping: Keeping,
}

/// What only this player knows of a league. To change it, the league's text is stored once more.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Keeping {
    /// The mailing list that it came through. It is outside text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub list: Option<String>,
    /// Where its organiser sent it from here, which may be a list.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sent_to: Option<String>,
    /// How often it has been put away or brought back, if ever.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub moves: Option<u32>,
}

impl Keeping {
    pub fn is_put_away(&self) -> bool {
        self.moves.is_some_and(|moves| moves % 2 == 1)
    }

    fn add(&mut self, other: Self) {
        self.list = self.list.take().or(other.list);
        self.sent_to = self.sent_to.take().or(other.sent_to);
        self.moves = self.moves.max(other.moves);
    }
}

pub fn item_of(statement: &Statement, came: u64, keeping: Keeping) -> Vec<u8> {
    to_json(&TextFile { format: FORMAT, text: statement.to_string(), came, keeping })
}

/// How the name of a text's item starts. A league's own text has the serial 0.
pub fn stem_of(league: Hash, serial: u32) -> String {
    format!("{LEAGUES}/{}-{serial}", hex::encode(league))
}

pub struct StoredLeague {
    pub roster: Dated<Roster>,
    /// The organiser's, each once, by serial and then by digest.
    pub rulings: Vec<Dated<Ruling>>,
    pub keeping: Keeping,
}

impl StoredLeague {
    /// The roster with every member who has been added, and what the rulings come to.
    pub fn as_ruled(&self) -> (Roster, Rulings) {
        Rulings::of(&self.roster, &self.rulings)
    }

    pub fn statements(&self) -> impl Iterator<Item = &Statement> {
        std::iter::once(&self.roster.text.statement).chain(self.rulings.iter().map(|it| &it.text.statement))
    }
}

#[derive(Default)]
pub struct Shelf {
    pub rosters: Vec<Dated<Roster>>,
    /// Anyone's, since who may rule is not known until the league has come.
    pub rulings: Vec<Dated<Ruling>>,
    /// By league.
    pub keeping: HashMap<Hash, Keeping>,
    pub damaged: Vec<PlayerError>,
}

impl Shelf {
    pub fn roster(&self, id: Hash) -> Option<&Roster> {
        self.rosters.iter().map(|it| &it.text).find(|roster| roster.id() == id)
    }

    /// When this text first came, if it is here.
    pub fn date_of(&self, statement: &Statement) -> Option<u64> {
        let rosters = self.rosters.iter().map(|it| (&it.text.statement, it.came));
        let rulings = self.rulings.iter().map(|it| (&it.text.statement, it.came));
        rosters.chain(rulings).filter(|(kept, _)| kept.digest == statement.digest).map(|(_, came)| came).min()
    }

    /// By name, and then by id.
    pub fn leagues(&self) -> Vec<StoredLeague> {
        let mut rosters = self.rosters.clone();
        rosters.sort_by_key(|it| (it.text.name.clone(), it.text.id(), it.came));
        rosters.dedup_by_key(|it| it.text.id());
        rosters
            .into_iter()
            .map(|roster| StoredLeague {
                rulings: self.rulings_of(&roster.text),
                keeping: self.keeping.get(&roster.text.id()).cloned().unwrap_or_default(),
                roster,
            })
            .collect()
    }

    fn rulings_of(&self, roster: &Roster) -> Vec<Dated<Ruling>> {
        let is_its_own = |it: &&Dated<Ruling>| {
            it.text.league == roster.id() && it.text.statement.signer == roster.organiser()
        };
        let mut rulings: Vec<_> = self.rulings.iter().filter(is_its_own).cloned().collect();
        rulings.sort_by_key(|it| (it.text.serial, it.text.statement.digest, it.came));
        rulings.dedup_by_key(|it| it.text.statement.digest);
        rulings
    }

    fn add_item(&mut self, bytes: &[u8], games: &[&'static Rules]) -> Result<(), Damage> {
        let TextFile { text, came, keeping, .. } = from_json(bytes, FORMAT)?;
        let statement = text.parse().map_err(|_| Damage::Checksum)?;
        match Text::read(statement, games) {
            Ok(Text::Roster(text)) => {
                self.keeping.entry(text.id()).or_default().add(keeping);
                self.rosters.push(Dated { text, came });
            }
            Ok(Text::Ruling(text)) => self.rulings.push(Dated { text, came }),
            // It was read when it was stored, so that was by a pbm which knows more.
            _ => return Err(Damage::Newer),
        }
        Ok(())
    }
}

impl<S: Storage, E: Environment> Player<S, E> {
    /// Reads and verifies every stored text. One that is damaged hides no other.
    pub(super) async fn shelf(&self) -> Result<Shelf, PlayerError> {
        let mut shelf = Shelf::default();
        let mut names = self.storage().names(LEAGUES).await?;
        names.sort_unstable();
        for name in names.iter().filter(|name| name.ends_with(".json")) {
            let name = format!("{LEAGUES}/{name}");
            let Some(bytes) = self.storage().read(&name).await? else { continue };
            if let Err(damage) = shelf.add_item(&bytes, self.games()) {
                shelf.damaged.push(self.damaged(&name, DamagedItem::League, damage));
            }
        }
        Ok(shelf)
    }
}
