use std::ffi::{OsStr, OsString};

use anyhow::Result;
use serde_json::{Value, json};

use super::list::table;
use crate::cli::desk::Desk;
use crate::cli::failure::Failure;
use crate::cli::input::load;
use crate::cli::output::Output;
use crate::game::Side;
use crate::log::PublicKey;
use crate::notation::{either, excerpt, printable};

const LONGEST_NAME: usize = 40;

#[derive(clap::Args)]
pub struct Arguments {
    /// The name to give. With none, the contacts are listed
    #[arg(requires = "key", conflicts_with = "remove")]
    name: Option<String>,
    /// A public key, or a log that your opponent has signed
    #[arg(value_name = "KEY|LOG")]
    key: Option<OsString>,
    /// In a log between two other people, the side whose key to name
    #[arg(long, requires = "key")]
    side: Option<String>,
    /// Drop this name
    #[arg(long, value_name = "NAME")]
    remove: Option<String>,
}

pub fn run(arguments: Arguments, desk: &Desk, output: Output) -> Result<()> {
    let store = desk.store()?;
    if let (Some(name), Some(source)) = (arguments.name.as_deref().map(str::trim), &arguments.key) {
        check_name(name)?;
        let key = key_in(source, arguments.side.as_deref(), desk, output)?;
        let lock = store.lock()?;
        let mut contacts = store.contacts()?;
        if let Some(other) = contacts.key_of(name).filter(|other| *other != key) {
            let message = format!(
                "{name} already stands for key {}. Choose another name, or drop it with pbm contact --remove.",
                other.short()
            );
            return Err(Failure::usage(message).into());
        }
        contacts.set(key, name);
        lock.save_contacts(contacts)?;
        output.advise(&format!(
            "A key is not a person until you have compared it: ask {name} to read out pbm id."
        ));
    } else if let Some(name) = &arguments.remove {
        let unknown =
            || Failure::usage(format!("There is no contact \"{}\". pbm contact lists them.", excerpt(name)));
        let key = store.contacts()?.key_of(name).ok_or_else(unknown)?;
        let lock = store.lock()?;
        let mut contacts = store.contacts()?;
        contacts.remove(key);
        lock.save_contacts(contacts)?;
    }
    let all = store.contacts()?.all();
    output.report(
        || json!({"contacts": all.iter().map(|(name, key)| json!({"name": name, "key": key.to_string()})).collect::<Value>()}),
        || match all.len() {
            0 => "You have no contacts. To name an opponent: pbm contact NAME <log>\n".to_owned(),
            _ => table(["NAME", "KEY"], all.iter().map(|(name, key)| [name.clone(), key.to_string()])),
        },
    )
}

fn check_name(name: &str) -> Result<(), Failure> {
    let fault = match name.chars().count() {
        0 => "it is empty",
        length if length > LONGEST_NAME => {
            "it is longer than 40 characters. The name comes first, then the key or log"
        }
        _ if printable(name.chars()) != name => "it holds a control character",
        _ if ["bot", "you"].iter().any(|word| name.eq_ignore_ascii_case(word)) => "pbm uses that word itself",
        _ => return Ok(()),
    };
    Err(Failure::usage(format!("\"{}\" cannot be a name: {fault}.", excerpt(name))))
}

fn key_in(source: &OsStr, side: Option<&str>, desk: &Desk, output: Output) -> Result<PublicKey> {
    let text = source.to_str().unwrap_or_default().trim();
    // A whole id and a key look alike.
    if text.len() == 64
        && text.bytes().all(|byte| byte.is_ascii_hexdigit())
        && !desk.store()?.has_game(&text.to_lowercase())
    {
        return Ok(text
            .parse()
            .map_err(|error| Failure::usage(format!("That is not a valid key: {error}.")))?);
    }
    let game = load(source, desk, output)?.game;
    let (log, rules, own) = (game.log(), game.rules(), desk.keys()?);
    let sides = Side::BOTH
        .into_iter()
        .filter(|&each| side.is_none_or(|side| side.eq_ignore_ascii_case(rules.side_name(each))));
    let mut keys: Vec<PublicKey> = sides.filter_map(|side| log.key_of(log.seat_playing(side))).collect();
    keys.retain(|key| side.is_some() || own.iter().all(|own| own.public() != *key));
    keys.dedup();
    match keys[..] {
        [key] => Ok(key),
        [] if side.is_none() => {
            Err(Failure::usage("No one but you has signed this log. Use one that your opponent sent.").into())
        }
        _ => Err(Failure::usage(format!(
            "Say whose key you mean with --side {}. That side must have signed.",
            either(rules.sides)
        ))
        .into()),
    }
}
