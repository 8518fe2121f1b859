//! Whom a mail with a player's games goes to, and which mail it answers.

mod correspondence;
mod subject;

use std::collections::HashSet;

use anyhow::Result;

use self::correspondence::Correspondence;
use super::letter::Heading;
use crate::cli::context::{Context, System};
use crate::cli::failure::Failure;
use crate::log::PublicKey;
use crate::notation::excerpt;
use crate::player::{Environment, OpenGame, PlayerError};
use crate::transport::{Delivery, Thread, mailable, same_address};

/// A game to send.
#[derive(Debug, Clone, Copy)]
pub struct Enclosure<'a> {
    pub game: &'a OpenGame,
    /// What the player has just given to get it: a log of this game, or of the one that it is a rematch of.
    pub given: Option<&'a Delivery>,
}

/// The addresses that the player has named. They come before any others.
#[derive(Debug, Clone, Default)]
pub struct Addresses {
    pub from: Option<String>,
    pub to: Option<String>,
    pub cc: Vec<String>,
    /// The player's own address, as it is stored. Only `from` comes before it.
    pub stored_from: Option<String>,
    /// The recipient that was named for the game earlier. Only `to` comes before it.
    pub remembered_to: Option<String>,
}

impl Addresses {
    pub fn check(&self) -> Result<(), PlayerError> {
        let mut all = self.from.iter().chain(&self.to).chain(&self.cc);
        all.find(|it| mailable(it).is_none()).map_or(Ok(()), |it| Err(PlayerError::BadAddress(excerpt(it))))
    }
}

fn short_id(game: &OpenGame) -> String {
    game.game().log().short_id()
}

fn check_distinct(games: &[Enclosure]) -> Result<(), Failure> {
    let mut seen = HashSet::new();
    let repeated = games.iter().find(|it| !seen.insert(it.game.game().log().id_bytes()));
    let Some(id) = repeated.map(|it| short_id(it.game)) else { return Ok(()) };
    Err(Failure::usage(format!("Game {id} is given twice. A mail holds one log of each game.")))
}

/// The opponent, once it is clear that the games have no more than one.
fn one_opponent(games: &[Enclosure]) -> Result<Option<PublicKey>, Failure> {
    let mut named = games.iter().map(|it| it.game).filter(|game| game.correspondent().is_some());
    let Some(first) = named.next() else { return Ok(None) };
    let Some(other) = named.find(|game| game.correspondent() != first.correspondent()) else {
        return Ok(first.correspondent());
    };
    let [first, other] = [first, other].map(short_id);
    Err(Failure::usage(format!(
        "Games {first} and {other} have different opponents, so they cannot go in one mail."
    )))
}

/// The name of the league that all these games count for. A mail is good without it.
async fn league_of(games: &[Enclosure<'_>], context: &Context) -> Option<String> {
    let leagues = context.player.leagues().await.ok()?;
    let mut names = games.iter().map(|it| Some(leagues.of_game(&it.game.game().log().id())?.0.name()));
    let first = names.next()??;
    names.all(|name| name == Some(first)).then(|| first.to_owned())
}

fn first_mailable<'a>(addresses: impl IntoIterator<Item = Option<&'a str>>) -> Option<String> {
    addresses.into_iter().flatten().find_map(mailable)
}

/// The heading of a mail that answers none, with just the addresses that are `named`.
pub fn fresh_heading(subject: String, named: &Addresses) -> Result<Heading, PlayerError> {
    let mut nonce = [0; 16];
    System.fill_random(&mut nonce).map_err(PlayerError::NoRandomness)?;
    Ok(Heading {
        from: first_mailable([named.from.as_deref(), named.stored_from.as_deref()]),
        to: first_mailable([named.to.as_deref(), named.remembered_to.as_deref()]),
        cc: named.cc.iter().filter_map(|address| mailable(address)).collect(),
        subject,
        is_draft: true,
        nonce,
        date: System.now().as_secs(),
        ..Heading::default()
    })
}

/// The heading of one mail with these games, which must have one opponent. Of their mails it answers the latest.
///
/// An address that is `named` comes first, then a contact's, then the one that the player's turns have come from, in
/// these games or else in others. A list that the mail came through gets the reply whatever those are.
pub async fn heading(games: &[Enclosure<'_>], named: &Addresses, context: &Context) -> Result<Heading> {
    check_distinct(games)?;
    let opponent = one_opponent(games)?;
    let me = games.iter().find_map(|it| it.game.me());
    let mut known = Vec::new();
    for &enclosure in games {
        known.push(correspondence(enclosure, context).await?);
    }
    known.sort_by_key(|it| std::cmp::Reverse(it.answers.as_ref().map(Thread::date)));
    let latest = known.first().cloned().unwrap_or_default();
    if let Some(opponent) = opponent.filter(|_| known.iter().all(|it| it.theirs.is_none())) {
        known.extend(other_correspondence_with(opponent, context).await?);
    }

    let matches: Vec<_> = games.iter().map(|it| it.game.game()).collect();
    let answered = latest.answers.as_ref().and_then(|mail| mail.subject.as_deref()).unwrap_or_default();
    let league = league_of(games, context).await;
    let fresh = fresh_heading(
        subject::subject(&matches, league.as_deref(), answered, context.player.games()),
        named,
    )?;

    let list = latest.list.as_deref();
    let listed = |key: Option<PublicKey>| context.contacts().email_of(key?);
    let theirs = || known.iter().map(|it| it.theirs.as_deref());
    let to =
        first_mailable([fresh.to.as_deref(), listed(opponent)].into_iter().chain(theirs()).chain([list]));
    let is_theirs =
        |address: &str| theirs().chain([to.as_deref()]).flatten().any(|it| same_address(it, address));
    let mine = || known.iter().map(|it| it.mine.as_deref().filter(|address| !is_theirs(address)));
    let from = first_mailable([fresh.from.as_deref(), listed(me)].into_iter().chain(mine()));
    let is_mine = |address: &str| {
        mine()
            .chain([from.as_deref(), named.stored_from.as_deref()])
            .flatten()
            .any(|it| same_address(it, address))
    };

    let mut taken: Vec<String> = to.iter().chain(&fresh.cc).cloned().collect();
    let mut not_taken = |addresses: Vec<&str>| {
        let before = taken.len();
        for address in addresses.into_iter().filter_map(mailable) {
            if !is_mine(&address) && !taken.iter().any(|it| same_address(it, &address)) {
                taken.push(address);
            }
        }
        taken[before..].to_vec()
    };
    let also_to =
        not_taken(to.as_deref().filter(|_| fresh.to.is_none()).map_or(Vec::new(), |to| latest.beside(to)));
    let onlookers = not_taken(latest.onlookers().into_iter().filter(|address| !is_theirs(address)).collect());
    let cc = [fresh.cc.clone(), onlookers].concat();
    let Correspondence { list, answers, .. } = latest;
    Ok(Heading { from, to, also_to, cc, list, answers, ..fresh })
}

async fn correspondence(
    Enclosure { game, given }: Enclosure<'_>,
    context: &Context,
) -> Result<Correspondence> {
    let came_in = given.and_then(|delivery| delivery.thread.as_ref());
    match given.filter(|delivery| delivery.game.log().id_bytes() != game.game().log().id_bytes()) {
        Some(earlier) => {
            let earlier = context.player.open(earlier).await?;
            Ok(Correspondence::of(&earlier, came_in))
        }
        None => Ok(Correspondence::of(game, came_in)),
    }
}

/// From the latest stored game in which this opponent's address is known.
async fn other_correspondence_with(opponent: PublicKey, context: &Context) -> Result<Option<Correspondence>> {
    let player = &context.player;
    let mut games = player.list().await?.games;
    games.retain(|game| game.opponent == Some(opponent));
    games.sort_by_key(|game| game.waited);
    for summary in games {
        let game = player.open(&player.stored(&summary.id).await?).await?;
        let correspondence = Correspondence::of(&game, None);
        if correspondence.theirs.is_some() {
            return Ok(Some(correspondence));
        }
    }
    Ok(None)
}
