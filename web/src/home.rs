//! The list of games, and those that can be started.

use pbm::game::{Position, Rules};
use pbm::player::{Contacts, GameSummary, Group, StandingsRow, Tally};
use pbm::render::thumbnail;
use pbm::scene::Scene;
use pbm::session::in_menu_order;
use serde::Serialize;

use crate::Engine;
use crate::league::{LeagueRow, mark_of};
use crate::wording::{Answer, PlainNotice, name_of, opponent_name};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Home {
    offers: Vec<Offer>,
    sections: Vec<Section>,
    leagues: Vec<LeagueRow>,
    put_away: Vec<Row>,
    notices: Vec<PlainNotice>,
    standings: Vec<Standing>,
    has_key: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Offer {
    name: &'static str,
    title: &'static str,
    summary: &'static str,
    picture: String,
    is_classic: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Section {
    heading: &'static str,
    /// Whether a long one shows only its first rows at once, since nobody waits in these games.
    may_be_folded: bool,
    rows: Vec<Row>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Row {
    id: String,
    title: &'static str,
    company: String,
    state: String,
    /// What tells it from another game with the same friend.
    detail: String,
    part: Part,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
enum Part {
    Yours,
    Theirs,
    Over,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Standing {
    name: String,
    tally: Tally,
}

pub async fn home(engine: &mut Engine) -> Answer<Home> {
    let player = &engine.player;
    // A league's own screen tells of what cannot be read.
    let (leagues, mut listing) = player.leagues_with_games().await?;
    leagues.put_overdue_first(&mut listing);
    let contacts = player.contacts().await;
    let damage = listing.unreadable.iter().map(|game| &game.error);
    let troubles = damage.chain(&listing.key_missing).chain(contacts.as_ref().err());
    let notices: Vec<PlainNotice> = troubles.cloned().map(PlainNotice::from).collect();
    let contacts = contacts.unwrap_or_default();
    // The page never speaks of a key, so it has its own words for a player with no name.
    let standing = |StandingsRow { key, is_mine, tally, .. }| {
        let name = if is_mine { "You".to_owned() } else { name_of(key, &contacts) };
        Standing { name, tally }
    };
    let (put_away, listed): (Vec<_>, Vec<_>) = listing.games.iter().partition(|game| game.is_put_away);
    let marked_row = |game: &GameSummary| {
        let mut row = row(game, &contacts);
        row.state += &mark_of(&game.id, &leagues);
        row
    };
    let section = |games: &[&GameSummary]| {
        let group = games[0].status.group();
        let rows = games.iter().copied().map(marked_row).collect();
        Section { heading: group.heading(), may_be_folded: group >= Group::Watching, rows }
    };
    Ok(Home {
        offers: in_menu_order(player.games()).into_iter().map(offer).collect(),
        sections: listed
            .chunk_by(|one, next| one.status.group() == next.status.group())
            .map(section)
            .collect(),
        leagues: leagues.tables.iter().map(LeagueRow::from).collect(),
        put_away: put_away.into_iter().map(marked_row).collect(),
        notices,
        standings: listing.standings_rows().into_iter().map(standing).collect(),
        has_key: !player.public_keys().await?.is_empty(),
    })
}

fn offer(rules: &'static Rules) -> Offer {
    Offer {
        name: rules.name(),
        title: rules.title(),
        summary: rules.summary(),
        picture: showcase(rules).map(|scene| thumbnail(&scene)).unwrap_or_default(),
        is_classic: rules.postal().is_some(),
    }
}

/// A game some turns in, since an empty board tells little of it. The moves and the rolls are arbitrary.
fn showcase(rules: &'static Rules) -> Option<Scene> {
    let mut position = Position::new(rules, &[], false).ok()?;
    let mut picks = (1..).map(|count: u32| count.wrapping_mul(2_654_435_761) >> 16);
    let mut pick = |bound: u32| picks.next().unwrap_or_default() % bound.max(1);
    position.roll(&mut pick);
    for _ in 0..8 {
        let orders = position.orders();
        let Some(order) = orders.get(pick(orders.len() as u32) as usize) else { break };
        position.play(&order.to_string()).ok()?;
        position.roll(&mut pick);
    }
    Some(position.scene())
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub fn row(game: &GameSummary, contacts: &Contacts) -> Row {
    let group = game.status.group();
    let turn = if group == Group::Over { game.turns } else { game.turns + 1 };
    Row {
        id: game.id.clone(),
        title: game.rules.title(),
        company: capitalised(
            &game.company(|key| opponent_name(key, game.opponent_address.as_deref(), contacts)),
        ),
        state: capitalised(&game.status.label()),
        detail: format!("Turn {turn} · {} ago · #{}", game.age(), &game.id[..4]),
        part: match group {
            Group::Over => Part::Over,
            _ if group.waits_for_me() => Part::Yours,
            _ => Part::Theirs,
        },
    }
}

/// A game's board as anyone may see it. It takes checking the whole game, so the list asks for each by itself.
pub async fn position(engine: &mut Engine, id: String) -> Answer<String> {
    Ok(thumbnail(&engine.player.recall(&id).await?.game.view(None).scene()))
}
