//! The guard that a log cannot be alone: before pbm signs or shows a pending roll, it compares with the newest
//! log that it has accepted, and stores.

use anyhow::Result;

use super::desk::{Desk, now, random};
use super::failure::{Failure, Status};
use super::input::Pasted;
use super::thinking::Thinking;
use crate::log::{Log, Mode, PublicKey, Relation, SecretKey};
use crate::notation::excerpt;
use crate::referee::{Awaits, Invitation, Match};
use crate::store::{Standing, StoredGame};

/// The entry that a player asks for.
#[derive(Clone, Copy)]
pub enum Wish<'a> {
    Typed(&'a str),
    BotsChoice,
}

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub wish: Wish<'a>,
    pub amend: bool,
    pub thinking: Thinking,
}

pub struct Signed {
    pub game: Match,
    pub key: SecretKey,
    /// The same answer had been signed before.
    pub is_repeat: bool,
    pub warnings: Vec<String>,
}

/// What answering a log comes to.
pub enum Plan {
    Sign { base: Match, entry: String, warnings: Vec<String> },
    Repeat(Match),
}

impl Desk {
    /// Signs and stores a new game, with a fresh salt.
    pub fn start(&self, invitation: &Invitation, thinking: Thinking) -> Result<Signed> {
        // Terms that are refused must leave no key behind, so they are tried out first.
        Match::start(invitation, &SecretKey::from_bytes(random()?), [0; 16])?;
        let key = self.own_key()?;
        let game = with_bots_reply(Match::start(invitation, &key, random()?)?, &key, thinking)?;
        self.store()?.lock()?.save_game(StoredGame::succeeding(None, game.log(), now()))?;
        Ok(Signed { game, key, is_repeat: false, warnings: Vec::new() })
    }

    /// Compares a log with the store, and stores it if it is newer. A fork is refused.
    pub fn accept(&self, pasted: &Pasted, key: Option<PublicKey>) -> Result<(Standing, Vec<String>)> {
        let (store, log) = (self.store()?, pasted.game.log());
        let mut lock = None;
        loop {
            let stored = store.game(&log.id())?;
            let standing = self.standing(log, stored.as_ref())?;
            let mut record = match (standing, stored) {
                (Standing::Older, Some(stored)) => {
                    return Ok((standing, vec![stale_message(log, &stored.log)]));
                }
                (Standing::Same, Some(stored)) => stored,
                (_, stored) => StoredGame::succeeding(stored, log, now()),
            };
            match (&lock, record.note_thread(pasted.thread.as_ref()) || standing != Standing::Same) {
                (_, false) => {}
                // Another run may have written since, so look again under the lock.
                (None, true) => {
                    lock = Some(store.lock()?);
                    continue;
                }
                (Some(lock), true) => lock.save_game(record)?,
            }
            return Ok((standing, Vec::from_iter(unseen_entry_warning(log, standing, key))));
        }
    }

    /// The key to look at a game with. It can roll pending dice only once the log is safely stored.
    pub fn look(&self, pasted: &Pasted) -> Result<(Option<SecretKey>, Vec<String>)> {
        let game = &pasted.game;
        let key = self.key_for(game)?;
        let Some(public) = key.as_ref().map(SecretKey::public).filter(|&key| game.seat_of(key).is_some())
        else {
            return Ok((key, Vec::new()));
        };
        match self.accept(pasted, Some(public)) {
            Ok((_, warnings)) => Ok((key, warnings)),
            Err(error) if game.may_enter(public).is_ok() && game.view(None).dice_pending() => Err(error),
            Err(error) => Ok((key, vec![error.to_string()])),
        }
    }

    /// Works out what a request would do, and changes nothing.
    pub fn plan(
        &self,
        game: &Match,
        stored: Option<&StoredGame>,
        key: &SecretKey,
        request: Request,
    ) -> Result<Plan> {
        let (base, warnings) = if request.amend {
            let warning = "This replaces your last turn. Do so only if you have not sent it: two signed turns at one point look like cheating.";
            (self.amendable(game, stored, key.public())?, vec![warning.to_owned()])
        } else {
            match (self.standing(game.log(), stored)?, stored) {
                (Standing::Older, Some(stored)) => return repeat(game, stored, key, request.wish),
                (standing, _) => (
                    game.clone(),
                    Vec::from_iter(unseen_entry_warning(game.log(), standing, Some(key.public()))),
                ),
            }
        };
        base.may_enter(key.public())?;
        let entry = match request.wish {
            Wish::Typed(text) => text.to_owned(),
            Wish::BotsChoice => request.thinking.choose(&base.view(Some(key)))?,
        };
        Ok(Plan::Sign { base, entry, warnings })
    }

    /// Signs an entry. It is on the disk when this returns, and a refusal has changed nothing.
    pub fn sign(&self, pasted: &Pasted, request: Request) -> Result<Signed> {
        let (store, id) = (self.store()?, pasted.game.log().id());
        loop {
            let (known_key, stored) = (self.key_for(&pasted.game)?, store.game(&id)?);
            let key = known_key.clone().map_or_else(|| random().map(SecretKey::from_bytes), Ok)?;
            let (base, entry, warnings) = match self.plan(&pasted.game, stored.as_ref(), &key, request)? {
                Plan::Repeat(game) => return Ok(Signed { game, key, is_repeat: true, warnings: Vec::new() }),
                Plan::Sign { base, entry, warnings } => (base, entry, warnings),
            };
            let game = with_bots_reply(base.play(&key, &entry, random()?)?, &key, request.thinking)?;

            // The turn was worked out without the lock. If another run has written since, it is thrown away unseen.
            let lock = store.lock()?;
            let current = store.game(&id)?;
            if current.as_ref().map(|game| &game.log) != stored.as_ref().map(|game| &game.log)
                || (known_key.is_none() && store.key()?.is_some())
            {
                continue;
            }
            if known_key.is_none() {
                lock.set_key(&key)?;
            }
            let replaced = current
                .iter()
                .filter(|_| request.amend)
                .flat_map(|old| old.replaced.iter().cloned().chain([old.log.to_string()]))
                .collect();
            let mut record = StoredGame {
                answered: Some(base.log().to_string()),
                replaced,
                ..StoredGame::succeeding(current, game.log(), now())
            };
            record.note_thread(pasted.thread.as_ref());
            lock.save_game(record)?;
            return Ok(Signed { game, key, is_repeat: false, warnings });
        }
    }

    fn standing(&self, log: &Log, stored: Option<&StoredGame>) -> Result<Standing> {
        match (Standing::of(log, stored), stored) {
            (Standing::Forks { entry }, Some(stored)) => {
                // Damage on this disk must not pass for a fork.
                let store = self.store()?;
                stored.log.check_signatures().map_err(|error| store.damaged_game(&log.id(), &error))?;
                Err(fork(log, &stored.log, entry).into())
            }
            (standing, _) => Ok(standing),
        }
    }

    /// The log that this player's last turn answered.
    fn amendable(&self, given: &Match, stored: Option<&StoredGame>, key: PublicKey) -> Result<Match> {
        let nothing = |why: &str| {
            Failure::new(Status::Refused, "nothing-to-amend", format!("There is no turn to amend: {why}"))
        };
        let stored =
            stored.ok_or_else(|| nothing("this machine has signed none in this game. Leave out --amend."))?;
        let (log, count) = (&stored.log, stored.log.entries().len());
        let standing = self.standing(given.log(), Some(stored))?;
        let last_is_mine = count > 0 && log.author_of(count - 1) == Some(key);
        let is_bots = log.header.mode == Mode::Bot
            && count > 0
            && (count % 2 == 1) == (log.header.creator_side.index() == 1);
        match (standing, &stored.answered) {
            (Standing::Older, _) if last_is_mine && !is_bots && given.log().entries().len() + 1 == count => {
                Ok(given.clone())
            }
            (Standing::Same, Some(answered)) if !is_bots => Ok(Match::verify(answered)?),
            (Standing::Same, None) if last_is_mine && !is_bots => {
                Err(nothing("this machine lacks the log that you answered. Paste that one.").into())
            }
            _ if !has_signed_since(given.log(), 0, key) && !has_signed_since(log, 0, key) => {
                Err(nothing("you have played none yet. Leave out --amend.").into())
            }
            _ => {
                let message = format!(
                    "That turn has been answered, so it cannot be amended. Go on with pbm show {}.",
                    log.short_id()
                );
                Err(Failure::new(Status::Stale, "stale", message).into())
            }
        }
    }
}

/// In a game against the bot, adds its turn if it is to move.
fn with_bots_reply(game: Match, key: &SecretKey, thinking: Thinking) -> Result<Match> {
    let header = &game.log().header;
    if header.mode != Mode::Bot
        || game.view(None).awaits() != Some((Awaits::Turn, header.creator_side.other()))
    {
        return Ok(game);
    }
    Ok(game.play(key, &thinking.choose(&game.view(None))?, random()?)?)
}

/// For a log that is older than the stored one: the stored answer, if this asks for just that again.
fn repeat(game: &Match, stored: &StoredGame, key: &SecretKey, wish: Wish) -> Result<Plan> {
    let (log, count) = (game.log(), game.log().entries().len());
    let was_answered =
        |text: &String| text.parse().is_ok_and(|answered| log.relation_to(&answered) == Relation::Same);
    let is_mine = stored.log.author_of(count) == Some(key.public());
    if !(is_mine
        && (stored.log.entries().len() == count + 1 || stored.answered.as_ref().is_some_and(was_answered)))
    {
        return Err(Failure::new(Status::Stale, "stale", stale_message(log, &stored.log)).into());
    }
    let answer = &stored.log.entries()[count];
    if matches!(wish, Wish::Typed(text) if !game.draft(key, text).is_ok_and(|draft| draft.entry() == answer))
    {
        let (turns, newest, id) = (log.turns(), stored.log.turns(), log.short_id());
        let message = format!(
            "You have already answered this log, which ends at turn {turns}, with {}; the game is at turn {newest}.\n\
             To send that again: pbm export {id}\nIf you have not sent it, --amend replaces it.",
            excerpt(answer)
        );
        return Err(Failure::new(Status::Stale, "stale", message).into());
    }
    Ok(Plan::Repeat(Match::verify(&stored.log.to_string())?))
}

fn stale_message(log: &Log, stored: &Log) -> String {
    let (turns, newest, id) = (log.turns(), stored.turns(), log.short_id());
    format!(
        "This log is old: it ends at turn {turns}, and this machine has the game at turn {newest}. See the newest with pbm show {id}."
    )
}

/// Where two logs of one game part, in words.
pub fn parting(one: &Log, other: &Log, entry: usize) -> String {
    let Some(index) = entry.checked_sub(1) else { return "their invitations differ".to_owned() };
    let text = |log: &Log| log.entries().get(index).map_or(String::new(), |entry| excerpt(entry));
    let turn = one.turns_within(entry);
    let turn = if turn == entry || turn == 0 { String::new() } else { format!(" (turn {turn})") };
    format!("entry {entry}{turn} is {} in one and {} in the other", text(one), text(other))
}

fn fork(log: &Log, stored: &Log, entry: usize) -> Failure {
    let id = log.short_id();
    if entry > 0 && log.takes_seat(entry - 1) {
        let message = format!(
            "This is a second answer to an invitation that has been answered: {}. One invitation is one game, so start a new game for it.",
            parting(log, stored, entry)
        );
        return Failure::new(Status::Stale, "second-answer", message).with("entry", entry);
    }
    let message = format!(
        "This log branches off from the one stored here: {}.\nCompare them with: pbm verify {id} <log>\n\
         If you both agree to go on from this one, first run: pbm forget {id}",
        parting(log, stored, entry)
    );
    Failure::new(Status::Stale, "fork", message).with("entry", entry)
}

fn has_signed_since(log: &Log, known: usize, key: PublicKey) -> bool {
    (known..log.entries().len()).any(|index| log.author_of(index) == Some(key))
}

pub fn unseen_entry_warning(log: &Log, standing: Standing, key: Option<PublicKey>) -> Option<String> {
    let warning = "This log holds a turn of yours that this machine has not seen, so pbm cannot tell whether the log is old. \
                   Make sure that it is the newest, and play each game from one machine.";
    let is_unseen = matches!((standing, key), (Standing::Newer { known }, Some(key)) if has_signed_since(log, known, key));
    is_unseen.then(|| warning.to_owned())
}
