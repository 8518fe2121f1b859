//! A day's mail: reading a mailbox, and playing each game that waits.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use anyhow::Result;
use serde::Serialize;

use super::check_terminal;
use super::sitting::Sitting;
use crate::cli::commands::import::{Findings, read_new};
use crate::cli::context::Context;
use crate::cli::listing::{against, checked};
use crate::cli::sending::Sender;
use crate::cli::thinking::ThinkingFlags;
use crate::notation::counted;
use crate::player::{Change, Group, Listing};
use crate::tui::Opening;

const MOST_PROBLEMS_SHOWN: usize = 10;
/// Starts each mail of an mbox.
const SEPARATOR: &[u8] = b"From ";

#[derive(Serialize)]
struct Facts<'a, P> {
    messages: usize,
    problems: P,
    league_news: &'a [String],
    waiting: Vec<&'a str>,
}

/// A folder, or an mbox. A file with just one mail is a message to open, whether or not its game waits.
pub fn is_mailbox(path: &Path) -> bool {
    if !path.is_file() {
        return path.is_dir();
    }
    let Ok(mut file) = File::open(path).map(BufReader::new) else { return false };
    let is_empty = file.fill_buf().is_ok_and(<[u8]>::is_empty);
    let mut starts = std::iter::from_fn(|| {
        let mut start = Vec::new();
        file.by_ref()
            .take(SEPARATOR.len() as u64)
            .read_until(b'\n', &mut start)
            .ok()
            .filter(|&read| read > 0)?;
        if !start.ends_with(b"\n") {
            file.skip_until(b'\n').ok()?;
        }
        Some(start == SEPARATOR)
    });
    is_empty || (starts.next() == Some(true) && starts.any(|starts_a_mail| starts_a_mail))
}

pub async fn play(
    mailbox: &Path,
    thinking: ThinkingFlags,
    sender: Sender<'_>,
    context: &Context,
) -> Result<()> {
    let Context { player, output, .. } = context;
    sender.refuse_named_recipient()?;
    let mut findings = read_new(mailbox, context).await?;
    let mut listing = checked(player.list().await?, context);
    tell_of(&findings, &listing, context);

    let mut sitting = Sitting::new(&sender, None, context);
    if sender.sends() {
        for game in player.unsent_in(&listing).await?.iter().filter(|game| !game.lacks_my_move()) {
            // The report at the end tells of each.
            let _ = sitting.send(game).await;
        }
    }
    let ids: Vec<String> = listing.round().iter().map(|game| game.id.clone()).collect();
    let played = match check_terminal(sender.outbox().is_some()) {
        _ if ids.is_empty() => Ok(()),
        Ok(()) => sitting.play(Opening::Round(ids.clone()), thinking).await,
        Err(failure) => Err(failure.into()),
    };
    if !ids.is_empty() || !sitting.dispatch.is_empty() {
        // What was sent must be told even if the games can no longer be listed.
        listing = player.list().await.unwrap_or(listing);
    }

    let waiting: Vec<&str> = listing.round().iter().map(|game| game.id.as_str()).collect();
    let mut ending = what_is_left(waiting.len(), &listing, &sender);
    if !sender.sends() {
        // Standard output is for the logs or the mail.
        output.advise(&std::mem::take(&mut ending));
    }
    let failure = findings.failures.pop();
    findings.failures.iter().for_each(|failure| output.warn(&failure.message));
    let outcome = played.and(failure.map_or(Ok(()), |failure| Err(failure.into())));
    if outcome.is_err() && sitting.dispatch.is_empty() {
        return outcome;
    }
    let Findings { messages, problems, league_news, .. } = &findings;
    let facts = Facts { messages: *messages, problems, league_news, waiting };
    match (sitting.dispatch.report(facts, &ending, context), outcome) {
        (Err(unsent), Err(other)) => {
            output.warn(&other.to_string());
            Err(unsent)
        }
        (reported, outcome) => reported.and(outcome),
    }
}

/// What the mail has brought that no board will show.
fn tell_of(findings: &Findings, listing: &Listing, context: &Context) {
    let output = context.output;
    let has_changed = |id: &str| {
        findings
            .games
            .iter()
            .any(|game| game.id == id && matches!(game.change, Change::New | Change::Updated))
    };
    for game in listing.games.iter().filter(|game| game.status.group() == Group::Over && game.side.is_some())
    {
        if has_changed(&game.id) {
            let (title, opponent) = (game.rules.title(), against(game, context.contacts()));
            output.advise(&format!(
                "{title}, game {}, against {opponent}: {}.",
                &game.id[..8],
                game.status.label()
            ));
        }
    }
    findings.league_news.iter().for_each(|news| output.advise(news));
    for problem in findings.problems.iter().take(MOST_PROBLEMS_SHOWN) {
        output.warn(&format!("{}: {}", problem.place, problem.message));
    }
    if let Some(more @ 1..) = findings.problems.len().checked_sub(MOST_PROBLEMS_SHOWN) {
        output.warn(&format!("The mailbox has {}. pbm import lists them.", counted(more, "more problem")));
    }
}

fn what_is_left(waiting: usize, listing: &Listing, sender: &Sender) -> String {
    let mut text = match waiting {
        0 => "No game waits for your move.\n".to_owned(),
        1 => "1 game still waits for you.\n".to_owned(),
        _ => format!("{waiting} games still wait for you.\n"),
    };
    let unsent = listing.games.iter().filter(|game| game.status.group() == Group::Unsent).count();
    if unsent > 0 && !sender.sends() {
        text += &format!(
            "In {} you have something that is not sent yet. See pbm list.\n",
            counted(unsent, "game")
        );
    }
    text
}
