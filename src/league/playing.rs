//! A member's side of a league: what there is to do, starting a pairing, and which league a game belongs to.

use std::cmp::Reverse;

use super::entrant::Entrant;
use super::error::{Cause, LeagueError};
use super::pairing_row::PairingRow;
use super::second_games::Progress;
use super::shelf::{Shelf, StoredLeague};
use super::table::Table;
use crate::game::{SetupError, Side};
use crate::log::{PublicKey, Salt, SecretKey, hash, is_same_name};
use crate::notation::excerpt;
use crate::player::{
    Environment, GameSummary, Group, Listing, OpenGame, Player, PlayerError, Storage, Thinking,
    UnreadableGame,
};
use crate::referee::{Invitation, Match};

/// Every league that a player has stored.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Leagues {
    /// By name.
    pub tables: Vec<Table>,
    /// Those that have been put away, by name.
    pub put_away: Vec<Table>,
    /// The leagues and rulings that could not be read. Tell the player.
    pub damaged: Vec<PlayerError>,
    /// The games that could not be read, and so may be missing from a table.
    pub unreadable: Vec<UnreadableGame>,
}

/// A pairing that waits for this player. [`Player::play_pairing`] gives its game.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Task {
    /// The pairing's number.
    pub number: usize,
    /// The other member's name.
    pub opponent: String,
    /// What there is to do, in a word: start, play or send.
    pub verb: &'static str,
    /// The id of its game. `None` if that is yet to be started.
    pub game: Option<String>,
    /// Whether it has waited for longer than the league allows.
    pub is_overdue: bool,
}

/// What a game is to the league whose seed it has.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Place {
    /// The league's id.
    pub league: String,
    /// The league's name.
    pub name: String,
    /// The pairing's number.
    pub number: usize,
    /// Which pairing it is, or why it does not count.
    pub words: String,
}

impl Leagues {
    /// The league with this name, in any letter case, or whose id starts like this. One that has been put away
    /// is found only by its id.
    pub fn find(&self, word: &str) -> Result<&Table, LeagueError> {
        const SHORTEST_ID: usize = 4;
        let lower = word.to_lowercase();
        // Anyone can name a league after another's id, so an id comes first.
        let has_id = |table: &&Table| word.len() >= SHORTEST_ID && table.id().starts_with(&lower);
        let mut found: Vec<&Table> = self.all().filter(has_id).collect();
        let has_name = |table: &&Table| is_same_name(table.name(), word);
        if found.is_empty() {
            found = self.tables.iter().filter(has_name).collect();
        }
        match found[..] {
            [] => Err(match self.put_away.iter().find(has_name) {
                Some(table) => {
                    Cause::PutAway { name: table.name().into(), id: table.id()[..8].into() }.into()
                }
                None => Cause::NoSuchLeague(excerpt(word)).into(),
            }),
            [table] => Ok(table),
            _ => Err(several(&found)),
        }
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &Table> {
        self.tables.iter().chain(&self.put_away)
    }

    /// The league that a stored game counts for, and whether its turn is overdue there.
    pub fn of_game(&self, id: &str) -> Option<(&Table, bool)> {
        self.tables.iter().find_map(|table| {
            let row = table.rows.iter().find(|row| row.games.iter().any(|game| game.id == id))?;
            Some((table, row.is_overdue()))
        })
    }

    /// Sorts a list [by group](Listing::sort_by_group), with the overdue games first in each.
    pub fn put_overdue_first(&self, listing: &mut Listing) {
        let is_overdue =
            |game: &GameSummary| self.of_game(&game.id).is_some_and(|(_, is_overdue)| is_overdue);
        listing.games.sort_by_cached_key(|game| (game.status.group(), Reverse(is_overdue(game))));
    }
}

pub(crate) fn several(tables: &[&Table]) -> LeagueError {
    let line = |table: &&Table| {
        format!("{}  {}, signed by key {}", &table.id()[..8], table.name(), table.roster.organiser().short())
    };
    Cause::SeveralLeagues(tables.iter().map(line).collect()).into()
}

/// A salt need not be secret. With this one, a pairing has the same invitation on every device, until that is resigned.
fn salt_for(invitation: &Invitation, key: &SecretKey, row: &PairingRow) -> Result<Salt, SetupError> {
    let mut salt = Salt::default();
    loop {
        salt = *hash("pbm pairing salt", &[&invitation.seed, &salt]).first_chunk().expect("a hash is longer");
        let id = Match::start(invitation, key, salt)?.log().id();
        if row.games.iter().all(|resigned| resigned.id != id) {
            return Ok(salt);
        }
    }
}

impl OpenGame {
    /// Whether it is the game of a pairing in a stored league, whose other members need its turns too.
    pub fn is_in_league(&self) -> bool {
        self.transaction.related.is_in_league
    }
}

impl Table {
    /// The key with which the reader plays this side of a pairing.
    fn own_key_in(&self, row: &PairingRow, side: Side) -> Option<PublicKey> {
        let key = match row.game() {
            Some(game) => Entrant::from(game).keys[side.index()]?,
            None => self.rulings.newest_keys_in(row.pairing)[side.index()].key,
        };
        self.own_keys.contains(&key).then_some(key)
    }

    /// The reader's place in the roster, if they are a member.
    pub(crate) fn own_member(&self) -> Option<usize> {
        self.own_keys.iter().find_map(|&key| self.rulings.holder_of(key))
    }

    /// The reader's name in the roster, if they are a member.
    pub fn own_name(&self) -> Option<&str> {
        self.own_member().map(|member| self.name_of(member))
    }

    /// What the reader has to start, answer or send, the longest waiting first.
    pub fn tasks(&self) -> Vec<Task> {
        let mut waiting: Vec<_> =
            self.rows.iter().filter_map(|row| Some((self.task_in(row)?, row.wait))).collect();
        waiting.sort_by_key(|(task, wait)| Reverse((task.is_overdue, wait.map(|wait| wait.days))));
        waiting.into_iter().map(|(task, _)| task).collect()
    }

    fn task_in(&self, row: &PairingRow) -> Option<Task> {
        let side = Side::BOTH.into_iter().find(|&side| self.own_key_in(row, side).is_some())?;
        let is_awaited = row.wait.is_some_and(|wait| wait.side == side);
        let verb = match row.game().map(|game| game.status.group()) {
            _ if row.ruled().is_some() => return None,
            None if is_awaited => "start",
            Some(Group::Unsent) => "send",
            Some(group) if is_awaited || group == Group::Yours => "play",
            _ => return None,
        };
        Some(Task {
            number: row.pairing.number,
            opponent: self.roster.names_in(row.pairing)[side.other().index()].to_owned(),
            verb,
            game: row.game().map(|game| game.id.clone()),
            is_overdue: row.is_overdue(),
        })
    }
}

impl<S: Storage, E: Environment> Player<S, E> {
    /// The table of each stored league. A game that has been put away counts like any other.
    pub async fn leagues(&self) -> Result<Leagues, PlayerError> {
        let shelf = self.shelf().await?;
        if shelf.rosters.is_empty() {
            return Ok(Leagues { damaged: shelf.damaged, ..Leagues::default() });
        }
        self.leagues_on(shelf, &self.list_for_leagues().await?).await
    }

    /// The same, with the result of [`Self::list_all`] that they rest on.
    pub async fn leagues_with_games(&self) -> Result<(Leagues, Listing), PlayerError> {
        let listing = self.list_for_leagues().await?;
        let shelf = self.shelf().await.unwrap_or_default();
        Ok((self.leagues_on(shelf, &listing).await?, listing))
    }

    /// An earlier release or a backup may have brought rulings. A store that cannot be written still gives its tables.
    async fn list_for_leagues(&self) -> Result<Listing, PlayerError> {
        let _ = self.note_leagues().await;
        self.list_all().await
    }

    async fn leagues_on(&self, shelf: Shelf, listing: &Listing) -> Result<Leagues, PlayerError> {
        let own_keys = self.public_keys().await?;
        let table_of = |league| Table::of(&league, &listing.games, &own_keys, self.now());
        let (put_away, tables) =
            shelf.leagues().into_iter().map(table_of).partition(|it: &Table| it.keeping.is_put_away());
        Ok(Leagues { tables, put_away, damaged: shelf.damaged, unreadable: listing.unreadable.clone() })
    }

    /// What a game, stored or not, is to a stored league. `None` for a friendly game.
    pub async fn place_in_league(&self, game: &Match) -> Result<Option<Place>, PlayerError> {
        let entrant = Entrant::from(game);
        // Most games have no league, and must not wait for a list of all others.
        let pairing_in = |league: &StoredLeague| {
            let (roster, _) = league.as_ruled();
            let pairing = roster.pairings().into_iter().find(|&it| roster.seed_of(it) == entrant.seed)?;
            Some((hex::encode(roster.id()), pairing.number))
        };
        let Some((league, number)) = self.shelf().await?.leagues().iter().find_map(pairing_in) else {
            return Ok(None);
        };
        let leagues = self.leagues().await?;
        let Ok(table) = leagues.find(&league) else { return Ok(None) };
        let words = table.place_of_game(&table.rows[number - 1], &entrant, &game.log().id());
        Ok(Some(Place { league, name: table.name().to_owned(), number, words }))
    }

    /// Gives the game of one of this player's pairings, and starts it if that is for them to do. It never starts a
    /// second one. `league` is as for [`Leagues::find`].
    pub async fn play_pairing(&self, league: &str, number: usize) -> Result<OpenGame, LeagueError> {
        let leagues = self.leagues().await?;
        let table = leagues.find(league)?;
        let row = table.row(number)?;
        let pairing = table.title_of(row.pairing);
        if !table.own_member().is_some_and(|member| row.pairing.members.contains(&member)) {
            return Err(Cause::NotYours { pairing }.into());
        }
        let [first, second] = table.rulings.newest_keys_in(row.pairing);
        let refusal = match (row.progress, row.game()) {
            (_, Some(game)) => return Ok(self.open(&self.recall(&game.id).await?).await?),
            _ if row.verdict().is_some() => Cause::Ruled { pairing },
            (Progress::StartedElsewhere, _) => Cause::StartedElsewhere { pairing },
            _ if table.own_member() != Some(first.member) => {
                Cause::TheirStart { pairing, first: table.name_of(first.member).to_owned() }
            }
            _ => {
                let key = self.secret_key_of(first.key).await?.ok_or(Cause::NotYours { pairing })?;
                let mut invitation = Invitation::new(table.roster.rules, table.roster.seed_of(row.pairing));
                invitation.options = table.roster.options.clone();
                invitation.invited = Some(second.key);
                let salt = salt_for(&invitation, &key, row).map_err(PlayerError::from)?;
                return Ok(self.start_salted(&key, &invitation, salt, Thinking::default()).await?);
            }
        };
        Err(refusal.into())
    }

    /// Has the members of these leagues go by their names, where the player has given them none.
    pub(super) async fn hear_members_of(&self, ids: &[String]) -> Result<(), PlayerError> {
        for league in self.shelf().await?.leagues() {
            let (roster, rulings) = league.as_ruled();
            if ids.contains(&hex::encode(roster.id())) {
                self.hear_names(
                    rulings.keys.iter().map(|it| (it.key, roster.members[it.member].name.as_str())),
                )
                .await;
            }
        }
        Ok(())
    }
}
