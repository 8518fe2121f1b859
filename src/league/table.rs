//! A league as it stands. All but [`Wait`] follows from the set of messages alone.

use std::collections::HashMap;

use super::entrant::{Entrant, Misfit};
use super::error::{Cause, LeagueError};
use super::pairing_row::{PairingRow, Wait, is_signed_by_both};
use super::roster::{Pairing, Roster};
use super::rulings::Rulings;
use super::second_games::{Progress, progress_of};
use super::shelf::{Keeping, StoredLeague};
use super::standings::{Standing, standings};
use crate::game::Side;
use crate::log::PublicKey;
use crate::player::GameSummary;

const SECONDS_A_DAY: u64 = 86_400;

/// One league, with all that its games and rulings come to.
#[derive(Debug, Clone)]
pub struct Table {
    pub(crate) roster: Roster,
    pub(super) rulings: Rulings,
    /// The league's own text, and then each ruling's.
    pub(crate) texts: Vec<String>,
    pub(crate) rows: Vec<PairingRow>,
    pub(crate) standings: Vec<Standing>,
    pub(crate) left_out: Vec<LeftOut>,
    pub(super) keeping: Keeping,
    /// The reader's.
    pub(super) own_keys: Vec<PublicKey>,
}

/// A game that has a pairing's seed, and does not count for it.
#[derive(Debug, Clone)]
pub struct LeftOut {
    pub pairing: Pairing,
    pub game_id: String,
    pub misfit: Misfit,
}

impl Table {
    /// `games` are all that the reader has, and `now` is in seconds since 1970.
    pub(super) fn of(league: &StoredLeague, games: &[GameSummary], own_keys: &[PublicKey], now: u64) -> Self {
        let (roster, rulings) = league.as_ruled();
        let mut by_seed: HashMap<[u8; 8], Vec<&GameSummary>> = HashMap::new();
        for game in games {
            by_seed.entry(game.seed).or_default().push(game);
        }
        let texts = league.statements().map(ToString::to_string).collect();
        let mut table = Self {
            roster,
            rulings,
            texts,
            rows: Vec::new(),
            standings: Vec::new(),
            left_out: Vec::new(),
            keeping: league.keeping.clone(),
            own_keys: own_keys.to_vec(),
        };
        for pairing in table.roster.pairings() {
            let entrants = by_seed.remove(&table.roster.seed_of(pairing)).unwrap_or_default();
            let fitting = table.sort_out(pairing, entrants);
            let mut row = table.row_of(pairing, fitting);
            row.wait = table.wait_of(&row, now);
            table.rows.push(row);
        }
        table.standings = standings(table.roster.members.len(), &table.rows);
        table
    }

    /// Returns the games that fit the pairing, and notes the others.
    fn sort_out(&mut self, pairing: Pairing, mut entrants: Vec<&GameSummary>) -> Vec<GameSummary> {
        entrants.sort_by_key(|game| &game.id);
        let mut fitting = Vec::new();
        for game in entrants {
            match Entrant::from(game).check(pairing, &self.roster, &self.rulings) {
                Ok(()) => fitting.push(game.clone()),
                Err(misfit) => self.left_out.push(LeftOut { pairing, game_id: game.id.clone(), misfit }),
            }
        }
        fitting
    }

    fn row_of(&self, pairing: Pairing, fitting: Vec<GameSummary>) -> PairingRow {
        let (signed, mut invitations): (Vec<_>, Vec<_>) = fitting.into_iter().partition(is_signed_by_both);
        // Nobody can go on with an invitation from a lost key, or to one.
        invitations.retain(|game| Entrant::from(game).has_newest_keys(pairing, &self.rulings));
        let progress = match &signed[..] {
            [] if !invitations.is_empty() => Progress::Invited,
            [] if self.rulings.call_started(pairing) => Progress::StartedElsewhere,
            [] => Progress::Unstarted,
            games => progress_of(games),
        };
        let games = if signed.is_empty() { invitations } else { signed };
        PairingRow { pairing, progress, games, rulings: self.rulings.results_for(pairing), wait: None }
    }

    fn wait_of(&self, row: &PairingRow, now: u64) -> Option<Wait> {
        let (side, seconds) = match row.progress {
            _ if row.verdict().is_some() => return None,
            Progress::Unstarted => {
                let [first, second] = self.rulings.newest_keys_in(row.pairing);
                (Side::First, now.saturating_sub(first.came.max(second.came)))
            }
            Progress::Invited if row.game().is_none() => {
                (Side::First, row.games.iter().map(|resigned| resigned.waited).min()?)
            }
            Progress::Invited | Progress::UnderWay => {
                let game = row.game()?;
                (game.awaited?, game.waited)
            }
            _ => return None,
        };
        let is_overdue = seconds > u64::from(self.roster.days) * SECONDS_A_DAY;
        Some(Wait { side, days: seconds / SECONDS_A_DAY, is_overdue })
    }

    /// The league's id, as 64 hex digits.
    pub fn id(&self) -> String {
        hex::encode(self.roster.id())
    }

    /// The league's name, which holds no control character.
    pub fn name(&self) -> &str {
        &self.roster.name
    }

    /// The league with all its rulings, as one line to send.
    pub fn text(&self) -> String {
        self.texts.join(",")
    }

    /// Whether every pairing is settled.
    pub(crate) fn is_over(&self) -> bool {
        self.rulings.are_understood() && self.rows.iter().all(|row| row.verdict().is_some())
    }

    /// Those in first place, once the league is over. Nobody wins with no points.
    pub(crate) fn winners(&self) -> Vec<&str> {
        let has_won = |it: &&Standing| self.is_over() && it.place == 1 && it.points() > 0.0;
        self.standings.iter().filter(has_won).map(|it| self.name_of(it.member)).collect()
    }

    pub(crate) fn has_withdrawn(&self, member: usize) -> bool {
        self.rulings.has_withdrawn(member)
    }

    /// Oldest first.
    pub(crate) fn keys_of(&self, member: usize) -> impl Iterator<Item = PublicKey> {
        self.rulings.keys.iter().filter(move |it| it.member == member).map(|it| it.key)
    }

    pub(crate) fn row(&self, number: usize) -> Result<&PairingRow, LeagueError> {
        let row = number.checked_sub(1).and_then(|index| self.rows.get(index));
        row.ok_or_else(|| Cause::NoSuchPairing { league: self.name().into(), count: self.rows.len() }.into())
    }
}
