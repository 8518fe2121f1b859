use std::ffi::{OsStr, OsString};

use anyhow::Result;
use serde::Serialize;

use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::input::{collect, load};
use crate::cli::source::text_of;
use crate::cli::table::table;
use crate::game::Side;
use crate::league::{SignUp, sign_ups_in, signers_of_sign_ups};
use crate::log::PublicKey;
use crate::notation::either;
use crate::player::{Contact, Contacts, PlayerError};
use crate::referee::Match;
use crate::transport::{Collected, FindError, ReceiveError, holds_part_of_a_log};

#[derive(clap::Args)]
pub struct Arguments {
    /// The name to call them by, or their sign-up for a league. Leave it out to list your contacts
    #[arg(conflicts_with = "remove")]
    name: Option<String>,
    #[command(flatten)]
    details: Details,
    /// If you do not play in the log's game, the side whose player you mean
    #[arg(long, requires = "key")]
    side: Option<String>,
    /// Add a second key for a friend who has this name already. New games invite that key
    #[arg(long, requires = "key")]
    also: bool,
    /// Remove this name from your contacts
    #[arg(long, value_name = "NAME")]
    remove: Option<String>,
}

#[derive(clap::Args)]
#[group(id = "what_to_set", requires = "name")]
struct Details {
    /// A public key, a sign-up, or a log that your opponent has signed
    #[arg(value_name = "KEY|LOG")]
    key: Option<OsString>,
    /// Their mail address. pbm uses it in place of any that it finds in a mail
    #[arg(long, value_name = "ADDRESS")]
    email: Option<String>,
}

pub async fn run(arguments: Arguments, context: &Context) -> Result<()> {
    let player = &context.player;
    if let Some(name) = arguments.name.as_deref().map(str::trim) {
        let Details { key, email } = &arguments.details;
        if key.is_none() && (email.is_none() || holds_part_of_a_log(name.as_bytes())) {
            take_sign_ups(name, email.as_deref(), context).await?;
        } else {
            name_key(name, &arguments, context).await?;
        }
    } else if let Some(name) = &arguments.remove {
        player.remove_contact(name).await?;
    }
    list(&player.contacts().await?, context)
}

async fn take_sign_ups(source: &str, email: Option<&str>, context: &Context) -> Result<()> {
    let collected = collect(source.as_ref(), context)?;
    let signers = signers_of_sign_ups(&collected.statements);
    if signers.is_empty() {
        let usage = || {
            Failure::usage(
                "Say whom you mean. Give a name and a log that they sent, as in: pbm contact Bob <log>\nTheir public \
                 key or their sign-up for a league will do too.",
            )
        };
        return Err(damage_in(&collected).unwrap_or_else(usage).into());
    }
    if signers.len() > 1 && email.is_some() {
        return Err(Failure::usage("--email is for one person, and this holds several sign-ups.").into());
    }
    let remarks = context.player.import_sign_ups(&collected).await?.remarks;
    let (problems, news): (Vec<_>, Vec<_>) = remarks.into_iter().partition(|it| it.problem.is_some());
    news.iter().for_each(|remark| context.output.advise(&remark.message));
    if let Some(kind) = problems.first().and_then(|it| it.problem) {
        let messages: Vec<String> = problems.into_iter().map(|it| it.message).collect();
        return Err(Failure::new(kind, messages.join("\n")).into());
    }
    let contacts = context.player.contacts().await?;
    for key in signers.into_iter().filter(|_| email.is_some()) {
        if let Some(name) = contacts.name_of(key) {
            context.player.set_contact(&name, key, email).await?;
        }
    }
    Ok(())
}

async fn name_key(name: &str, arguments: &Arguments, context: &Context) -> Result<()> {
    let player = &context.player;
    Contacts::check_name(name)?;
    let before = player.contacts().await?;
    let key = match &arguments.details.key {
        Some(source) => key_in(source, arguments.side.as_deref(), context).await?,
        None => before.key_called(name).ok_or_else(|| PlayerError::NoSuchContact(name.to_owned()))?,
    };
    let email = arguments.details.email.as_deref();
    if arguments.also {
        player.add_key_of_friend(name, key, email).await?;
        context.output.advise(&format!("New games with {name} now invite the key {}.", key.short()));
    } else {
        player.set_contact(name, key, email).await?;
    }
    if before.key_of(name) != Some(before.person_of(key)) {
        let advice =
            format!("To be sure that this key is really {name}'s, ask them to run pbm id and compare.");
        context.output.advise(&advice);
    }
    Ok(())
}

#[derive(Serialize)]
struct Facts {
    contacts: Vec<ContactFacts>,
}

#[derive(Serialize)]
struct ContactFacts {
    name: String,
    key: String,
    email: Option<String>,
    other_keys: Vec<String>,
}

fn list(contacts: &Contacts, context: &Context) -> Result<()> {
    let all = contacts.all();
    let other_keys = |it: &Contact| contacts.other_keys_of(it.key).into_iter().map(|key| key.to_string());
    let facts = |it: &Contact| ContactFacts {
        name: it.name.clone(),
        key: it.key.to_string(),
        email: it.email.clone(),
        other_keys: other_keys(it).collect(),
    };
    let rows = |it: &Contact| {
        let first = [it.name.clone(), it.key.to_string(), it.email.clone().unwrap_or_default()];
        let further = other_keys(it).map(|key| [String::new(), key, String::new()]);
        std::iter::once(first).chain(further).collect::<Vec<_>>()
    };
    context.output.report(
        || Facts { contacts: all.iter().map(facts).collect() },
        || match all.is_empty() {
            true => "You have no contacts. To name an opponent: pbm contact NAME <log>\n".to_owned(),
            false => table(["NAME", "KEY", "EMAIL"], all.iter().flat_map(rows)),
        },
    )
}

pub async fn key_in(source: &OsStr, side: Option<&str>, context: &Context) -> Result<PublicKey> {
    let text = source.to_str().unwrap_or_default().trim();
    let digits = text.trim_start_matches("key ");
    if digits.len() >= 8 && digits.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        match context.player.find_player(text).await {
            // The advice to compare the key says all that a doubt about it would.
            Ok((key, _)) => return Ok(key),
            // An id and a key look alike, and an id stands for its log.
            Err(PlayerError::GameIsNoPlayer(_)) => {}
            Err(error) => return Err(error.into()),
        }
    }
    // Standard input can be read only once, and may hold either.
    let text = if source == "-" {
        Some(String::from_utf8_lossy(&text_of("-".as_ref(), 256, context)?).into_owned())
    } else {
        None
    };
    let source = text.as_deref().map_or(source, OsStr::new);
    let game = match load(source, context).await {
        Err(error) if matches!(error.downcast_ref(), Some(ReceiveError::Find(FindError::League))) => {
            return key_of_sign_up(source, context).await;
        }
        delivery => delivery?.game,
    };
    Ok(opponent_in(&game, side, &context.player.public_keys().await?)?)
}

fn damage_in(collected: &Collected) -> Option<Failure> {
    collected.problems.iter().map(|it| Failure::new(it.kind(), it.to_string())).find(Failure::has_status)
}

/// The name in it is noted, since a league lists a member by that.
async fn key_of_sign_up(source: &OsStr, context: &Context) -> Result<PublicKey> {
    let collected = collect(source, context)?;
    match (&Vec::from_iter(signers_of_sign_ups(&collected.statements))[..], damage_in(&collected)) {
        ([key], _) => {
            if let Some(SignUp { name, .. }) = sign_ups_in(&collected.statements).pop() {
                let address = collected.statements.iter().find_map(|it| it.route.sender.as_deref());
                context.player.note_sign_up(*key, &name, address).await?;
            }
            Ok(*key)
        }
        ([], Some(damage)) => Err(damage.into()),
        _ => Err(Failure::usage("Give the sign-up of just one key.").into()),
    }
}

fn opponent_in(game: &Match, side: Option<&str>, own_keys: &[PublicKey]) -> Result<PublicKey, Failure> {
    let rules = game.rules();
    let is_meant = |each: &Side| side.is_none_or(|side| side.eq_ignore_ascii_case(rules.side_name(*each)));
    let sides = Side::BOTH.into_iter().filter(is_meant);
    let mut keys: Vec<PublicKey> = sides.filter_map(|side| game.seating().key_playing(side)).collect();
    keys.retain(|key| side.is_some() || !own_keys.contains(key));
    keys.dedup();
    match keys[..] {
        [key] => Ok(key),
        [] if side.is_none() => {
            Err(Failure::usage("No one but you has signed this log. Use one that your opponent sent."))
        }
        _ => Err(Failure::usage(format!(
            "Say whose key you mean with --side {}. That side must have signed.",
            either(rules.sides)
        ))),
    }
}
