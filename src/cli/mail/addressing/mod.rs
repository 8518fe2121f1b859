//! Whom a mail with a player's games goes to, and which mail it answers.

mod subject;

use std::collections::HashSet;

use anyhow::Result;

use super::letter::Heading;
use crate::cli::context::{Context, System};
use crate::cli::failure::Failure;
use crate::log::PublicKey;
use crate::notation::excerpt;
use crate::player::{Environment, OpenGame, PlayerError};
use crate::transport::{Delivery, Thread, is_plain_address, same_address};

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
        all.find(|it| !is_plain_address(it)).map_or(Ok(()), |it| Err(PlayerError::BadAddress(excerpt(it))))
    }
}

/// What the mail of one game says of its players.
#[derive(Debug, Clone, Default)]
struct Correspondence {
    mine: Option<String>,
    theirs: Option<String>,
    list: Option<String>,
    answers: Option<Thread>,
}

/// The list that a mail went through. One that does not name itself is known by taking the replies to what it was sent.
fn list_of(mail: &Thread) -> Option<String> {
    let taking_replies = mail.only_addressee().filter(|address| mail.is_from(address));
    mail.list.clone().or(taking_replies).filter(|list| is_plain_address(list))
}

impl Correspondence {
    fn of(game: &OpenGame, came_in: Option<&Thread>) -> Self {
        let Some(kept) = game.thread().or(came_in) else { return Self::default() };
        let log = game.game().log();
        let seat = game.my_seat();
        let theirs = match seat {
            Some(seat) => kept.address_of(seat.other(), log),
            // Someone who only watches answers whoever wrote.
            None => came_in.unwrap_or(kept).from.as_deref(),
        };
        let is_theirs = |mail: &Thread| theirs.is_some_and(|address| mail.is_from(address));
        // A consent or a resignation brings no newer log, and is still the mail to answer.
        let mail = came_in.filter(|mail| seat.is_none() || is_theirs(mail)).unwrap_or(kept);
        let list = list_of(mail);
        let is_person = |address: &String| !list.as_ref().is_some_and(|list| same_address(list, address));
        let theirs = theirs.map(str::to_owned);
        let known = seat.and_then(|seat| kept.address_of(seat, log)).map(str::to_owned);
        let is_my_own = known.as_ref().is_some_and(|address| mail.is_from(address));
        // On a list people answer anyone. Only pbm is sure to address the opponent, and it puts the list in a copy.
        let names_a_player = match &list {
            Some(list) => mail.is_by_pbm() && mail.cc.iter().any(|copied| same_address(copied, list)),
            None => true,
        };
        let addressee = if names_a_player { mail.only_addressee() } else { None };
        let (mine, theirs) = if seat.is_some() && is_theirs(mail) {
            (addressee.or(known.filter(|address| list.is_some() || mail.was_sent_to(address))), theirs)
        } else if is_my_own {
            (known, theirs.or(addressee))
        } else {
            (known.or(addressee.filter(|_| mail.cc.is_empty())), theirs)
        };
        Self {
            mine: mine.filter(is_person),
            theirs: theirs.filter(is_person),
            answers: Some(mail.clone()),
            list,
        }
    }

    /// Who else gets the reply: the list, and those who got the mail.
    fn onlookers(&self) -> Vec<&str> {
        let Some(mail) = &self.answers else { return Vec::new() };
        let list = self.list.as_deref();
        // The mail was then addressed to another name of the list, which would get the reply twice.
        let went_to_an_alias = list.is_some_and(|list| !mail.was_sent_to(list));
        let recipients = mail.recipients().skip(usize::from(went_to_an_alias && mail.to.is_some()));
        recipients.chain(list).filter(|address| is_plain_address(address)).collect()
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

fn first_plain<'a>(addresses: impl IntoIterator<Item = Option<&'a str>>) -> Option<String> {
    addresses.into_iter().flatten().find(|address| is_plain_address(address)).map(str::to_owned)
}

/// The heading of a mail that answers none, with just the addresses that are `named`.
pub fn fresh_heading(subject: String, named: &Addresses) -> Result<Heading, PlayerError> {
    let mut nonce = [0; 16];
    System.fill_random(&mut nonce).map_err(PlayerError::NoRandomness)?;
    Ok(Heading {
        from: first_plain([named.from.as_deref(), named.stored_from.as_deref()]),
        to: first_plain([named.to.as_deref(), named.remembered_to.as_deref()]),
        cc: named.cc.clone(),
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
    let to = first_plain([fresh.to.as_deref(), listed(opponent)].into_iter().chain(theirs()).chain([list]));
    let is_theirs =
        |address: &str| theirs().chain([to.as_deref()]).flatten().any(|it| same_address(it, address));
    let mine = || known.iter().map(|it| it.mine.as_deref().filter(|address| !is_theirs(address)));
    let from = first_plain([fresh.from.as_deref(), listed(me)].into_iter().chain(mine()));
    let is_mine = |address: &str| {
        mine()
            .chain([from.as_deref(), named.stored_from.as_deref()])
            .flatten()
            .any(|it| same_address(it, address))
    };

    let mut cc = named.cc.clone();
    for address in latest.onlookers() {
        if !is_mine(address) && !is_theirs(address) && !cc.iter().any(|it| same_address(it, address)) {
            cc.push(address.to_owned());
        }
    }
    let Correspondence { list, answers, .. } = latest;
    Ok(Heading { from, to, cc, list, answers, ..fresh })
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
