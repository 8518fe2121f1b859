use std::ffi::OsString;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::{Map, Value};

use crate::cli::claims::{self, Checker, Difference};
use crate::cli::desk::Desk;
use crate::cli::failure::{Failure, Status};
use crate::cli::input::{LOG_HELP, load, small_file};
use crate::cli::output::Output;
use crate::cli::report::player;
use crate::cli::signing::parting;
use crate::log::{Log, Mode, PublicKey, Relation};
use crate::notation::counted;
use crate::referee::{Match, View};
use crate::store::shown;

const MOST_DIFFERENCES_SHOWN: usize = 120;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(help = LOG_HELP)]
    log: OsString,
    /// A second log of the game, to see whether one extends the other or they fork
    other: Option<OsString>,
    /// Check a cell or a dotted path into the state, such as F6=white-king or score.red=7
    #[arg(long = "claim", value_name = "KEY=VALUE")]
    claims: Vec<String>,
    /// Check a state in JSON, whole or in part
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
}

pub fn run(arguments: Arguments, desk: &Desk, output: Output) -> Result<()> {
    let claims = arguments.claims.iter().map(|claim| claims::parse(claim)).collect::<Result<Vec<_>, _>>()?;
    let claimed_state = arguments.state.as_deref().map(read_state).transpose()?;
    let mut game = load(&arguments.log, desk, output)?.game;
    let mut relation = None;
    if let Some(other) = &arguments.other {
        let other = load(other, desk, output)?.game;
        relation = Some(compare(game.log(), other.log(), desk)?);
        game = if other.log().entries().len() > game.log().entries().len() { other } else { game };
    }
    let (view, has_claims) = (game.view(None), !claims.is_empty() || claimed_state.is_some());
    if has_claims {
        let state = view.state();
        let mut checker = Checker::new(&game, &state);
        claims.iter().for_each(|(key, value)| checker.check(key, value));
        claimed_state.inspect(|claimed| checker.check_state(claimed));
        if !checker.differences.is_empty() {
            return Err(false_claims(&checker.differences, &view).into());
        }
    }
    let json = || {
        let mut state = view.state();
        state["signed_last"] = last_signer(game.log()).to_string().into();
        relation.as_ref().inspect(|(name, _)| state["relation"] = (*name).into());
        state
    };
    let verdicts = relation
        .iter()
        .map(|(_, sentence)| sentence.as_str())
        .chain(has_claims.then_some("The claims hold."));
    output.report(json, || verdicts.fold(summary(&view, desk), |text, verdict| text + verdict + "\n"))
}

fn read_state(path: &Path) -> Result<Map<String, Value>> {
    let malformed = |error: serde_json::Error| {
        let cause = if error.is_data() {
            "is not a JSON object".to_owned()
        } else {
            format!("is not valid JSON ({error})")
        };
        Failure::usage(format!(
            "{} {cause}. --state takes what pbm verify --json prints, whole or in part.",
            shown(path)
        ))
    };
    Ok(serde_json::from_slice(&small_file(path)?).map_err(malformed)?)
}

fn compare(first: &Log, second: &Log, desk: &Desk) -> Result<(&'static str, String), Failure> {
    let (ours, theirs) = (first.turns(), second.turns());
    let (entry, signer) = match first.relation_to(second) {
        Relation::Same => {
            return Ok(("same", "The two logs are the same game at the same point.".to_owned()));
        }
        Relation::Extends => {
            return Ok((
                "first-extends",
                format!("The first log extends the second, from turn {theirs} to turn {ours}."),
            ));
        }
        Relation::Older => {
            return Ok((
                "second-extends",
                format!("The second log extends the first, from turn {ours} to turn {theirs}."),
            ));
        }
        Relation::Unrelated => {
            let (one, other) = (first.short_id(), second.short_id());
            return Err(Failure::new(
                Status::Usage,
                "different-games",
                format!("These logs are of different games, {one} and {other}. Verify each alone."),
            ));
        }
        Relation::Forks { entry, signer } => (entry, signer),
    };
    let verdict = match signer {
        Some(key) => format!("One key signed that entry in both: {}.\nAn amended turn or an out-of-date machine can cause this too.", named(key, desk)),
        None if entry == 0 => "Start a new game.".to_owned(),
        None => "They are two answers to one invitation, which is no one's fault. Start a new game for the second.".to_owned(),
    };
    let kind = if signer.is_none() && entry > 0 { "second-answer" } else { "fork" };
    let failure = Failure::new(
        Status::Stale,
        kind,
        format!("The logs fork: {}.\n{verdict}", parting(first, second, entry)),
    );
    Err(failure
        .with("relation", "fork")
        .with("entry", entry)
        .with("forked_by", signer.map(|key| key.to_string())))
}

fn false_claims(differences: &[Difference], view: &View) -> Failure {
    let mut message = format!(
        "The log is valid, but what is claimed is false, in {}:",
        counted(differences.len(), "place")
    );
    differences
        .iter()
        .take(MOST_DIFFERENCES_SHOWN)
        .for_each(|difference| message.extend(["\n", &difference.line()]));
    if view.dice_pending() {
        message.push_str("\nA roll is pending, and the public state is the one before it.");
    }
    Failure::new(Status::FalseClaim, "false-claim", message)
        .with("differences", differences.iter().map(Difference::to_json).collect::<Value>())
}

fn last_signer(log: &Log) -> PublicKey {
    log.entries().len().checked_sub(1).and_then(|last| log.author_of(last)).unwrap_or(log.header.creator)
}

/// The whole key, since this is where people compare it.
fn named(key: PublicKey, desk: &Desk) -> String {
    desk.name_of(key).map_or(key.to_string(), |name| format!("{key} ({name})"))
}

fn summary(view: &View, desk: &Desk) -> String {
    let game: &Match = view.game();
    let (log, rules, header) = (game.log(), game.rules(), &game.log().header);
    let mut text = format!(
        "The log is valid: {}, game {}, {}, code {}.\n",
        rules.title,
        log.short_id(),
        counted(log.turns(), "turn"),
        view.code()
    );
    for &side in header.played_sides() {
        let key = log
            .key_of(log.seat_playing(side))
            .filter(|_| header.mode != Mode::Bot || side == header.creator_side);
        let _ = writeln!(
            text,
            "{}: {}",
            rules.side_name(side),
            key.map_or_else(|| player(game, side, None, desk), |key| named(key, desk))
        );
    }
    let _ = writeln!(text, "Mode: {}. Dice: {}.", header.mode.name(), header.dice.name());
    game.one_key_notice().inspect(|notice| text.extend([notice, "\n"]));
    let _ = writeln!(text, "{}", view.status());
    if let (None, Some(last)) = (view.awaits(), view.recent().last()) {
        let _ = writeln!(
            text,
            "The ending was signed by {} ({}).",
            rules.side_name(last.side),
            desk.describe(last_signer(log))
        );
    }
    text
}
