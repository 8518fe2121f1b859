//! Taking in the leagues, rulings and sign-ups of a paste or a mailbox.

use std::collections::HashSet;

use super::error::Cause;
use super::remark::Remark;
use super::roster::Roster;
use super::ruling::Ruling;
use super::rulings::Dated;
use super::shelf::{Keeping, Shelf, Text, item_of, stem_of};
use super::signup::{SIGN_UP, sign_ups_in};
use crate::log::Statement;
use crate::player::{Environment, ImportReport, Player, PlayerError, Storage};
use crate::transport::{Branch, Collected, Delivery, FoundStatement};

/// What taking in has done.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct LeagueImport {
    /// The id of each stored league that a text was of, sorted.
    pub leagues: Vec<String>,
    /// One for each text. Tell the player.
    pub remarks: Vec<Remark>,
}

impl<S: Storage, E: Environment> Player<S, E> {
    /// Stores the leagues and rulings that a [`Collection`](crate::transport::Collection) has found, and makes
    /// contacts of its sign-ups. Its games are left to [`Self::import`].
    pub async fn import_leagues(&self, collected: &Collected) -> Result<LeagueImport, PlayerError> {
        self.import_statements(&collected.statements).await
    }

    /// The same for the texts that came with a game.
    pub(crate) async fn import_leagues_beside(
        &self,
        delivery: &Delivery,
    ) -> Result<LeagueImport, PlayerError> {
        self.import_statements(&delivery.statements).await
    }

    /// Stores the leagues and rulings of a collection with the games that have their seeds, and nothing else.
    pub(crate) async fn import_leagues_with_games(
        &self,
        collected: &Collected,
    ) -> Result<(LeagueImport, ImportReport), PlayerError> {
        let mut statements = collected.statements.clone();
        statements.retain(|it| it.statement.kind != SIGN_UP);
        let import = self.import_statements(&statements).await?;
        let mut seeds = HashSet::new();
        for (roster, _) in self.shelf().await?.leagues().iter().map(|league| league.as_ruled()) {
            seeds.extend(roster.pairings().into_iter().map(|pairing| roster.seed_of(pairing)));
        }
        let has_seed =
            |branches: &&Vec<Branch>| branches.iter().any(|it| seeds.contains(&it.game.log().header.seed));
        let games: Vec<_> = collected.games.iter().filter(has_seed).cloned().collect();
        Ok((import, self.import(&games).await?))
    }

    /// Makes contacts of the sign-ups of a collection, and stores nothing else.
    pub(crate) async fn import_sign_ups(&self, collected: &Collected) -> Result<LeagueImport, PlayerError> {
        let mut statements = collected.statements.clone();
        statements.retain(|it| it.statement.kind == SIGN_UP);
        self.import_statements(&statements).await
    }

    async fn import_statements(&self, found: &[FoundStatement]) -> Result<LeagueImport, PlayerError> {
        let mut import = LeagueImport::default();
        if found.is_empty() {
            return Ok(import);
        }
        let mut texts: Vec<_> =
            found.iter().map(|it| (Text::read(it.statement.clone(), self.games()), it)).collect();
        // A ruling is judged by its league, so that comes first.
        texts.sort_by_key(|(text, found)| match text {
            Ok(Text::Roster(_)) => None,
            Ok(Text::Ruling(ruling)) => Some((ruling.serial, None)),
            _ => Some((0, found.date)),
        });
        let sign_ups = sign_ups_in(found);
        let mut shelf = self.shelf().await?;
        let mut touched = Vec::new();
        for (text, FoundStatement { place, date, route, .. }) in texts {
            let came = date.map_or(self.now(), |date| date.min(self.now()));
            let remark = match text {
                Ok(Text::Roster(text)) => {
                    touched.push(text.id());
                    self.take_roster(Dated { text, came }, route.list.clone(), &mut shelf).await?
                }
                Ok(Text::Ruling(text)) => {
                    touched.push(text.league);
                    self.take_ruling(Dated { text, came }, &shelf).await?
                }
                Ok(Text::SignUp(sign_up)) => {
                    self.take_sign_up(&sign_up, route.sender.as_deref(), &sign_ups).await?
                }
                Err(error) => Remark::refusal(error),
            };
            import.remarks.push(Remark { place: place.clone(), ..remark });
        }
        import.leagues =
            touched.into_iter().filter(|&id| shelf.roster(id).is_some()).map(hex::encode).collect();
        import.leagues.sort_unstable();
        import.leagues.dedup();
        self.hear_members_of(&import.leagues).await?;
        self.note_leagues().await?;
        Ok(import)
    }

    async fn take_roster(
        &self,
        roster: Dated<Roster>,
        list: Option<String>,
        shelf: &mut Shelf,
    ) -> Result<Remark, PlayerError> {
        let Roster { statement, name, members, rules, .. } = &roster.text;
        let kept = shelf.keeping.get(&roster.text.id()).cloned().unwrap_or_default();
        let new_list = list.filter(|_| kept.list.is_none());
        let change =
            self.shelve(statement, stem_of(roster.text.id(), 0), roster.came, new_list, shelf).await?;
        let change = if kept.is_put_away() { "stays put away" } else { change };
        let message = format!("The league {name}, {} for {} members, {change}.", rules.name(), members.len());
        shelf.rosters.push(roster);
        Ok(Remark::news(message))
    }

    async fn take_ruling(&self, ruling: Dated<Ruling>, shelf: &Shelf) -> Result<Remark, PlayerError> {
        let Ruling { statement, league, serial, .. } = &ruling.text;
        let roster = shelf.roster(*league);
        if let Some(roster) = roster.filter(|roster| roster.organiser() != statement.signer) {
            let cause =
                Cause::NotByOrganiser { league: roster.name.clone(), signer: statement.signer.short() };
            return Ok(Remark::refusal(cause.into()));
        }
        let change = self.shelve(statement, stem_of(*league, *serial), ruling.came, None, shelf).await?;
        Ok(match roster {
            Some(roster) => Remark::news(format!("Ruling {serial} of {} {change}.", roster.name)),
            None => Remark::problem(
                "no-league",
                format!(
                    "This ruling is for the league {}, which you do not have. pbm keeps the ruling until you open \
                     that league.",
                    hex::encode(&league[..4])
                ),
            ),
        })
    }

    /// Stores a text, unless it is here with a date as early and brings no list. Returns the words for what happened.
    async fn shelve(
        &self,
        statement: &Statement,
        stem: String,
        came: u64,
        list: Option<String>,
        shelf: &Shelf,
    ) -> Result<&'static str, PlayerError> {
        let known_since = shelf.date_of(statement);
        if list.is_some() || known_since.is_none_or(|since| came < since) {
            self.keep_aside(
                &stem,
                ".json",
                &item_of(statement, came, Keeping { list, ..Keeping::default() }),
            )
            .await?;
        }
        Ok(if known_since.is_none() { "is stored" } else { "was here already" })
    }
}
