//! A member's side of a league: signing up, the table, and the games that wait.

use pbm::league::{LeagueError, Leagues, Table, Task};
use serde::Serialize;

use crate::Engine;
use crate::game::{self, Showing};
use crate::wording::{Answer, PlainNotice};

/// A league in the list of games.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LeagueRow {
    id: String,
    name: String,
    terms: String,
    /// That it is over and who has won, or that its table is not whole.
    headline: Option<String>,
    tasks: Vec<LeagueTask>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct LeagueTask {
    number: usize,
    opponent: String,
    verb: &'static str,
    is_overdue: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct League {
    row: LeagueRow,
    /// The league with its rulings, as a message.
    text: String,
    /// The player's name in it, if they are a member.
    member: Option<String>,
    html: String,
    notices: Vec<PlainNotice>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LeaguePlace {
    league: String,
    words: String,
}

impl From<LeagueError> for PlainNotice {
    fn from(error: LeagueError) -> Self {
        error
            .of_player()
            .map_or_else(|| Self::new(error.kind(), error.to_string()), |cause| cause.clone().into())
    }
}

impl From<&Table> for LeagueRow {
    fn from(table: &Table) -> Self {
        let task = |Task { number, opponent, verb, is_overdue, .. }| LeagueTask {
            number,
            opponent,
            verb,
            is_overdue,
        };
        Self {
            id: table.id(),
            name: table.name().to_owned(),
            terms: table.terms(),
            headline: table.headline(),
            tasks: table.tasks().into_iter().map(task).collect(),
        }
    }
}

/// What a game's row says of its league, to follow its state.
pub fn mark_of(id: &str, leagues: &Leagues) -> String {
    match leagues.of_game(id) {
        Some((table, true)) => format!(" · overdue in {}", table.name()),
        Some((table, false)) => format!(" · {}", table.name()),
        None => String::new(),
    }
}

/// To open a league that was put away brings it back.
pub async fn league(engine: &mut Engine, id: String) -> Answer<League> {
    let leagues = engine.player.leagues().await?;
    let table = leagues.find(&id)?;
    engine.player.set_league_put_away(table, false).await?;
    let damage = leagues.damaged.iter().chain(leagues.unreadable.iter().map(|game| &game.error));
    Ok(League {
        row: table.into(),
        text: table.text(),
        member: table.own_name().map(str::to_owned),
        html: table.html(),
        notices: damage.cloned().map(PlainNotice::from).collect(),
    })
}

pub async fn put_league_away(engine: &mut Engine, id: String) -> Answer<()> {
    let leagues = engine.player.leagues().await?;
    Ok(engine.player.set_league_put_away(leagues.find(&id)?, true).await?)
}

pub async fn play_pairing(engine: &mut Engine, id: String, number: usize) -> Answer<Showing> {
    let game = engine.player.play_pairing(&id, number).await?;
    game::show(engine, game.into(), false).await
}

/// What the open game is to a league.
pub async fn league_place(engine: &mut Engine) -> Answer<Option<LeaguePlace>> {
    let (view, player) = engine.open_game()?;
    let place = player.place_in_league(view.session.game().game()).await?;
    Ok(place.map(|place| LeaguePlace { league: place.league, words: place.words }))
}

pub async fn sign_up(engine: &mut Engine, name: String) -> Answer<String> {
    if !name.trim().is_empty() {
        engine.player.set_own_name(&name).await?;
    }
    Ok(engine.player.sign_up().await?)
}
