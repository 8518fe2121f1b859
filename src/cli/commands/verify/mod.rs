mod fork;
mod two_logs;

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use anyhow::Result;
use fork::ForkReport;
use serde::Serialize;
use serde_json::{Map, Value};

use super::show::view_after;
use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::input::{LOG_HELP, read};
use crate::cli::report::{conditional_moves, player};
use crate::cli::source::text_of;
use crate::game::Side;
use crate::log::{Log, Mode, PublicKey};
use crate::notation::{counted, cut_short, excerpt};
use crate::player::{Contacts, Doubt, Verification};
use crate::referee::{ClaimChecker, Difference, Match, View};
use crate::store::shown;
use crate::transport::Delivery;

const MOST_DIFFERENCES_SHOWN: usize = 120;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(help = LOG_HELP)]
    log: OsString,
    /// A second log of the game, to see whether the two agree
    other: Option<OsString>,
    /// Check a fact, such as result=white, F6=white-king or score.red=7
    #[arg(long = "claim", value_name = "KEY=VALUE")]
    claims: Vec<String>,
    /// Check all the facts in a file, which is written as pbm verify --json prints them
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
    /// Check the game as it was after this many turns
    #[arg(long, value_name = "N")]
    at: Option<usize>,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    state: Value,
    signed_last: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    relation: Option<&'static str>,
}

pub async fn run(arguments: Arguments, context: &Context) -> Result<()> {
    let claims = arguments.claims.iter().map(|claim| parse_claim(claim)).collect::<Result<Vec<_>, _>>()?;
    let claimed_state = arguments.state.as_deref().map(|path| read_state(path, context)).transpose()?;
    let given: Vec<&OsString> = [&arguments.log].into_iter().chain(&arguments.other).collect();
    let labels: Vec<String> = (0..given.len()).map(|place| label_of(&given, place)).collect();
    let mut read = Vec::new();
    for (argument, label) in given.iter().zip(&labels) {
        read.push(read_one(argument, (given.len() > 1).then_some(label), context).await?);
    }
    let messages: Vec<&Delivery> = read.iter().collect();
    if let [one, other] = messages.iter().map(|it| it.game.log()).collect::<Vec<_>>()[..]
        && one.id_bytes() != other.id_bytes()
    {
        let [one, other] = [one, other].map(Log::short_id);
        let message = format!("These logs are of different games, {one} and {other}. Verify each alone.");
        return Err(Failure::new("different-games", message).into());
    }
    let verification = &context.player.verify(&messages).await;
    let Verification { game, verdict, explanation, doubt, .. } = verification;
    if let Some(fork) = &verification.fork {
        return Err(ForkReport { verification, fork, labels: &labels, contacts: context.contacts() }
            .failure()
            .into());
    }
    let view = view_after(arguments.at, game)?;
    if let Some(doubt) = doubt {
        context.output.warn(&warning_of(doubt, game));
    }

    let first = &read[0];
    let other = read.get(1).map(|second| &second.game).or(first.request.as_ref());
    let (relation, sentence) = other.map(|other| two_logs::relation_of(&first.game, other, verdict)).unzip();
    let mut verdicts = Vec::from_iter(sentence);
    verdicts.extend(explanation.iter().map(|request| {
        format!(
            "These logs have different moves for one turn, because one of them was a take-back request. To prove \
             that to others, send them this log:\n{request}"
        )
    }));
    if !view.is_present() {
        verdicts.push(format!("After {}: {}", counted(view.position().turns(), "turn"), view.status()));
    }
    if !claims.is_empty() || claimed_state.is_some() {
        let mut checker = ClaimChecker::new(view.clone());
        claims.iter().for_each(|(key, value)| checker.check(key, value));
        claimed_state.iter().for_each(|claimed| checker.check_state(claimed));
        if !checker.differences.is_empty() {
            return Err(false_claims(&checker.differences, &view, game).into());
        }
        let holds = if doubt.is_some() {
            "The claims are true of this log, but read the warning above."
        } else {
            "The claims hold."
        };
        verdicts.push(holds.to_owned());
    }
    let json = || Report { state: view.state(), signed_last: last_signer(game.log()).to_string(), relation };
    let text = || [summary(game, context.contacts()), verdicts].concat().join("\n") + "\n";
    context.output.report(json, text)
}

/// A file goes by its name.
fn label_of(given: &[&OsString], place: usize) -> String {
    let path = Path::new(given[place]);
    match given.len() {
        _ if path.is_file() => shown(path),
        1 => "The message".to_owned(),
        _ => format!("The {} log", ["first", "second"][place]),
    }
}

/// Of several, one that is damaged is named by its `label`.
async fn read_one(argument: &OsStr, label: Option<&String>, context: &Context) -> Result<Delivery> {
    let about_it = |text: &str| label.map_or_else(|| text.to_owned(), |label| format!("{label}: {text}"));
    let delivery = read(argument, context).await.map_err(Failure::of);
    let delivery = delivery.map_err(|failure| Failure { message: about_it(&failure.message), ..failure })?;
    delivery.warnings.iter().for_each(|warning| context.output.warn(&about_it(&warning.to_string())));
    Ok(delivery)
}

fn warning_of(doubt: &Doubt, game: &Match) -> String {
    let id = game.log().short_id();
    let knowledge = match doubt {
        Doubt::OtherBranch(error) => format!("{error}"),
        Doubt::Disputed(fork) => {
            format!("This game is disputed, because you have seen another version of it: {fork}.")
        }
        Doubt::Ended(outcome) => {
            let result = outcome.name(game.rules());
            format!(
                "This log does not show how the game ended. In your copy of the game, the result is: {result}."
            )
        }
    };
    format!("{knowledge}\nTo see your copy: pbm show {id}")
}

/// Reads `KEY=VALUE`.
fn parse_claim(claim: &str) -> Result<(String, Value), Failure> {
    let malformed = || {
        Failure::usage(format!(
            "The claim \"{}\" is not KEY=VALUE. For example: result=white or F6=empty.",
            excerpt(claim)
        ))
    };
    let (key, value) =
        claim.split_once('=').filter(|(key, _)| !key.trim().is_empty()).ok_or_else(malformed)?;
    let structured =
        serde_json::from_str(value).ok().filter(|value: &Value| value.is_array() || value.is_object());
    Ok((key.trim().to_owned(), structured.unwrap_or_else(|| value.trim().into())))
}

fn read_state(path: &Path, context: &Context) -> Result<Map<String, Value>> {
    let malformed = |error: serde_json::Error| {
        let cause = match error.is_data() {
            true => "is not a JSON object".to_owned(),
            false => format!("is not valid JSON ({error})"),
        };
        Failure::usage(format!(
            "{} {cause}. --state takes what pbm verify --json prints, whole or in part.",
            shown(path)
        ))
    };
    Ok(serde_json::from_slice(&text_of(path, 16, context)?).map_err(malformed)?)
}

fn false_claims(differences: &[Difference], view: &View, game: &Match) -> Failure {
    let unknown = differences.iter().filter(|difference| difference.is_unknown()).count();
    let fault = match unknown {
        0 => "false",
        _ if unknown == differences.len() => "unknown to this game",
        _ => "false or unknown",
    };
    let mut lines = vec![format!(
        "The log is valid, but what is claimed is {fault}, in {}:",
        counted(differences.len(), "place")
    )];
    lines.extend(cut_short(differences.iter().map(Difference::line), MOST_DIFFERENCES_SHOWN));
    if let Some(asked) = game.only_asked_for() {
        let turn = game.log().turns_within(asked.entry);
        lines.push(format!(
            "Turn {turn} of this log is only a take-back request. The game has {} there.",
            game.in_words(&asked.old)
        ));
    } else if game.is_unsettled() {
        lines.push(view.status());
    }
    if view.dice_pending() {
        lines.push(
            "The dice for the next turn are not rolled yet, so pbm has checked the board as it is before \
             that roll."
                .to_owned(),
        );
    }
    Failure::new("false-claim", lines.join("\n"))
        .with("differences", serde_json::to_value(differences).expect("every key is a string"))
}

fn last_signer(log: &Log) -> PublicKey {
    log.entries().len().checked_sub(1).and_then(|last| log.author_of(last)).unwrap_or(log.header.creator)
}

/// The whole key, since this is where people compare it.
fn named(key: PublicKey, contacts: &Contacts) -> String {
    contacts.name_of(key).map_or(key.to_string(), |name| format!("{key} ({name})"))
}

fn summary(game: &Match, contacts: &Contacts) -> Vec<String> {
    let view = game.view(None);
    let log = game.log();
    let header = &log.header;
    let rules = game.rules();
    let turns = counted(log.turns(), "turn");
    let mut lines = vec![format!(
        "The log is valid: {}, game {}, {turns}, code {}.",
        rules.title(),
        log.short_id(),
        view.code()
    )];
    for &side in header.played_sides() {
        let is_bot = header.mode == Mode::Bot && side != header.creator_side;
        let key = game.seating().key_playing(side).filter(|_| !is_bot);
        let holder = key.map_or_else(|| player(game, side, None, contacts), |key| named(key, contacts));
        lines.push(format!("{}: {holder}", rules.side_name(side)));
    }
    lines.push(format!("Mode: {}. Dice: {}.", header.mode.name(), header.dice.name()));
    lines.extend(game.one_key_notice());
    lines.extend(game.takeback_notes());
    lines.push(view.status());
    if view.awaits().is_some() {
        lines.extend(conditional_moves(game).lines().map(str::to_owned));
    }
    for side in ending_signers(&view) {
        let signer =
            game.seating().key_playing(side).map(|key| contacts.describe_as_given(key)).unwrap_or_default();
        lines.push(format!("The ending was signed by {} ({signer}).", rules.side_name(side)));
    }
    lines
}

fn ending_signers(view: &View) -> Vec<Side> {
    let resigned = view.game().resigned_sides();
    match view.recent().last() {
        Some(last) if resigned.is_empty() && view.outcome().is_some() => vec![last.side],
        _ => resigned,
    }
}
