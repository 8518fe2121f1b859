//! The list of games, and those that can be started.

use pbm::game::{Outcome, Position, Rules};
use pbm::log::{Mode, PublicKey};
use pbm::player::{Contacts, GameSummary, Stage, Tally};
use pbm::render::thumbnail;
use pbm::scene::Scene;
use pbm::session::in_menu_order;
use serde::Serialize;

use crate::Engine;
use crate::protocol::Answer;
use crate::wording::{PlainNotice, name_of};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Home {
    offers: Vec<Offer>,
    rows: Vec<Row>,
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
struct Row {
    id: String,
    game: &'static str,
    title: &'static str,
    opponent: String,
    state: String,
    group: Group,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
enum Group {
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
    let listing = player.list().await?;
    let contacts = player.contacts().await;
    let damage = listing.unreadable.iter().map(|game| &game.error);
    let troubles = damage.chain(&listing.key_missing).chain(contacts.as_ref().err());
    let notices: Vec<PlainNotice> = troubles.cloned().map(PlainNotice::from).collect();
    let contacts = contacts.unwrap_or_default();
    let own_keys = player.public_keys().await?;
    let standing = |(key, tally): (PublicKey, Tally)| {
        let name = if own_keys.contains(&key) { "You".to_owned() } else { name_of(key, &contacts) };
        Standing { name, tally }
    };
    Ok(Home {
        offers: in_menu_order(player.games()).into_iter().map(offer).collect(),
        rows: listing.games.iter().map(|game| row(game, &contacts)).collect(),
        notices,
        standings: listing.standings().into_iter().map(standing).collect(),
        has_key: !own_keys.is_empty(),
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

fn row(game: &GameSummary, contacts: &Contacts) -> Row {
    Row {
        id: game.id.clone(),
        game: game.rules.name(),
        title: game.rules.title(),
        opponent: company(game, contacts),
        state: state(game),
        group: match game.stage {
            Stage::YourTurn => Group::Yours,
            Stage::Over => Group::Over,
            _ => Group::Theirs,
        },
    }
}

fn company(game: &GameSummary, contacts: &Contacts) -> String {
    match (game.mode, game.side, game.opponent.or(game.invited)) {
        (Mode::Bot, ..) => "Against the bot".to_owned(),
        (Mode::Hotseat, ..) => "At one device".to_owned(),
        (Mode::Solo, ..) => "Alone".to_owned(),
        (Mode::TwoPlayer, Some(_), Some(opponent)) => format!("Against {}", name_of(opponent, contacts)),
        (Mode::TwoPlayer, Some(_), None) => "An open invitation".to_owned(),
        (Mode::TwoPlayer, None, _) => {
            let names: Vec<_> = game.players.iter().flatten().map(|&key| name_of(key, contacts)).collect();
            names.join(" against ")
        }
    }
}

fn state(game: &GameSummary) -> String {
    let side = game.side.filter(|_| game.mode != Mode::Hotseat);
    match game.outcome {
        Some(Outcome::Won(winner)) if side == Some(winner) => "You won".to_owned(),
        Some(Outcome::Won(_)) if side.is_some() => "You lost".to_owned(),
        Some(Outcome::Won(winner)) => format!("Won by {}", game.rules.side_name(winner)),
        Some(Outcome::Draw) => "Drawn".to_owned(),
        Some(Outcome::Finished) => "Over".to_owned(),
        None if game.takeback_asked_by.is_some() => "A take-back is asked for".to_owned(),
        None if game.draw_offered => format!("Turn {}, with a draw on offer", game.turns + 1),
        None => format!("Turn {}, {}", game.turns + 1, waited(game.waited)),
    }
}

fn waited(seconds: u64) -> String {
    match seconds / 3600 {
        ..2 => "played lately".to_owned(),
        hours @ ..48 => format!("waiting {hours} hours"),
        hours => format!("waiting {} days", hours / 24),
    }
}
