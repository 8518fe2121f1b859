//! What a `<log>` argument stands for.

use std::ffi::{OsStr, OsString};
use std::io::{Cursor, IsTerminal, stderr, stdin};
use std::path::Path;

use anyhow::Result;

use super::context::Context;
use super::failure::Failure;
use super::leagues::checked_leagues;
use super::listing;
use super::source::{Source, failed_in, is_standard_stream, may_be_a_name};
use crate::log::LogError;
use crate::notation::excerpt;
use crate::player::{GameSummary, OpenGame, PlayerError};
use crate::transport::{
    Collected, Collection, Delivery, ReceiveError, count_whole_logs, holds_part_of_a_log, receive_with_forks,
};

pub const LOG_HELP: &str = "The log, a file or message that holds it, or - to paste it. For a game on your list, give its id, the game's \
     name or your opponent's name";

/// The verified game. The store has not been told of it.
pub async fn load(argument: &OsStr, context: &Context) -> Result<Delivery> {
    let delivery = read(argument, context).await?;
    for warning in &delivery.warnings {
        context.output.warn(&warning.to_string());
        *context.said.borrow_mut() += &format!("warning: {warning}\n");
    }
    Ok(delivery.without_fork().map_err(ReceiveError::from)?)
}

/// As [`load`], with every version of the game, and with its warnings not yet told.
pub async fn read(argument: &OsStr, context: &Context) -> Result<Delivery> {
    if let Some(id) = stored_id(argument, context).await? {
        return Ok(context.player.stored(&id).await?);
    }
    let source = source_of(argument, context)?;
    let delivery = receive_with_forks(source.reader, source.length, context.player.games());
    delivery.map_err(|error| failed_in(Path::new(argument), error))
}

/// The file that an argument names, or else the argument itself.
pub fn source_of(argument: &OsStr, context: &Context) -> Result<Source> {
    let path = Path::new(argument);
    let bytes = argument.as_encoded_bytes();
    let is_file = is_standard_stream(path)
        || path.is_file()
        || (looks_like_a_path(path) && !holds_part_of_a_log(bytes));
    if is_file {
        return Source::open_protected(path, context);
    }
    Ok(Source { reader: Box::new(Cursor::new(bytes.to_vec())), length: None })
}

/// Every game and every text of a league that an argument holds.
pub fn collect(argument: &OsStr, context: &Context) -> Result<Collected> {
    let source = source_of(argument, context)?;
    let mut collection = Collection::new(context.player.games());
    collection
        .read("", source.reader, source.length)
        .map_err(|error| failed_in(Path::new(argument), error))?;
    Ok(collection.finish())
}

/// As [`load`], for a command that signs. A person at a terminal is first asked what only they can know.
pub async fn load_to_sign(argument: &OsStr, context: &Context) -> Result<Delivery> {
    let delivery = load(argument, context).await?;
    let can_be_asked = stdin().is_terminal() && stderr().is_terminal() && !context.output.json;
    if can_be_asked && let Some(doubt) = context.player.open(&delivery).await?.doubt_before_signing() {
        context.output.advise(&format!("{doubt}\nPlay the move here? [y/N]"));
        let mut answer = String::new();
        stdin().read_line(&mut answer)?;
        if !["y", "yes"].contains(&answer.trim().to_lowercase().as_str()) {
            let message =
                "Nothing was played. Open the game's newest message, or give your mail to pbm import.";
            return Err(Failure::new("stale", message).into());
        }
    }
    Ok(delivery)
}

/// The game as this player may see it, with all that they should know told.
pub async fn open(argument: &OsStr, context: &Context) -> Result<OpenGame> {
    let opened = context.player.open(&load(argument, context).await?).await?;
    context.tell(opened.notices());
    Ok(opened)
}

/// A word like `reply.eml` was meant as a file, even if there is none.
fn looks_like_a_path(path: &Path) -> bool {
    let text = path.to_string_lossy();
    let is_extension = |end: &str| (1..=5).contains(&end.len()) && end.chars().all(char::is_alphanumeric);
    let has_extension = path.extension().and_then(OsStr::to_str).is_some_and(is_extension);
    let is_file_name = has_extension && !text.contains('\n');
    let has_folder = text.contains(std::path::is_separator) && !text.contains(char::is_whitespace);
    path.exists() || (text.len() < 1000 && (is_file_name || has_folder))
}

/// The id of the stored game that an argument names, unless it is a file or a paste.
pub async fn stored_id(argument: &OsStr, context: &Context) -> Result<Option<String>> {
    let Some(word) = may_be_a_name(argument) else { return Ok(None) };
    if !word.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        return id_by_name(word, context).await;
    }
    // A name such as Ada is hex digits too.
    match context.player.find_game(word).await {
        Err(missing @ PlayerError::NoSuchGame(_)) => {
            Ok(Some(id_by_name(word, context).await?.ok_or(missing)?))
        }
        found => Ok(Some(found?)),
    }
}

async fn id_by_name(word: &str, context: &Context) -> Result<Option<String>> {
    let Some(games) = context.player.games_called(word, context.contacts()).await? else { return Ok(None) };
    let name = excerpt(word);
    match &games[..] {
        [game] => Ok(Some(game.id.clone())),
        [] => {
            let how =
                if context.find_rules(word).is_some() { name.clone() } else { format!("<game> --vs {name}") };
            let message = format!("You have no stored game for \"{name}\". Start one with: pbm new {how}");
            Err(Failure::new(LogError::NotFound.kind(), message).into())
        }
        _ => {
            Err(several(&format!("\"{name}\" could be any of these games. Give its id."), &games, context)
                .await)
        }
    }
}

async fn several(question: &str, games: &[GameSummary], context: &Context) -> anyhow::Error {
    let table = listing::table_of(games, context.contacts(), &checked_leagues(context).await);
    Failure::new("several-games", format!("{question}\n{}", table.trim_end())).into()
}

/// In place of a name that fits several games, the id of the one in which the player can move, or amend their move. Any
/// other argument is given back.
pub async fn game_to_move_in(argument: OsString, amends: bool, context: &Context) -> Result<OsString> {
    let Some(word) = may_be_a_name(&argument) else { return Ok(argument) };
    let called = context.player.games_called(word, context.contacts()).await?;
    let Some(mut games) = called.filter(|games| games.len() > 1) else { return Ok(argument) };
    // As everywhere, the start of an id goes before a name that is hex digits too.
    let is_hex = word.bytes().all(|byte| byte.is_ascii_hexdigit());
    if is_hex && !matches!(context.player.find_game(word).await, Err(PlayerError::NoSuchGame(_))) {
        return Ok(argument);
    }
    games.retain(|game| game.takes_my_move(amends));
    match &games[..] {
        [] => Ok(argument),
        [game] => Ok(game.id.clone().into()),
        _ => {
            let question =
                format!("\"{}\" could be any of these games that wait for you. Give its id.", excerpt(word));
            Err(several(&question, &games, context).await)
        }
    }
}

/// Whether the arguments together hold more whole logs than they do one by one.
pub fn holds_split_log(arguments: &[OsString]) -> bool {
    let pieces: Vec<&[u8]> = arguments.iter().map(|argument| argument.as_encoded_bytes()).collect();
    count_whole_logs(&pieces.join(&b' ')) > pieces.iter().map(|piece| count_whole_logs(piece)).sum()
}
