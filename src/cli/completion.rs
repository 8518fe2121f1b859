//! Answering a shell that asks how a command line could go on.

use std::ffi::OsStr;

use clap::{Arg, CommandFactory};
use clap_complete::engine::{ArgValueCompleter, CompletionCandidate, PathCompleter, ValueCompleter};

use super::context::Context;
use super::listing::against;
use super::output::Output;
use crate::game::Rules;

/// The script of `pbm completions` runs pbm with this set to the shell's name.
pub const VARIABLE: &str = "PBM_COMPLETE";

#[derive(Clone, Copy)]
enum Offer {
    Rules,
    StoredGames,
    Contacts,
    Files,
    Bot,
}

fn offers_for(argument: &Arg) -> &'static [Offer] {
    match argument.get_id().as_str() {
        "game" => &[Offer::Rules],
        "log" | "logs" | "other" | "key" => &[Offer::StoredGames, Offer::Contacts, Offer::Files],
        "what" => &[Offer::StoredGames, Offer::Contacts, Offer::Rules, Offer::Files],
        "vs" => &[Offer::Contacts, Offer::Bot],
        "name" | "remove" => &[Offer::Contacts],
        _ => &[],
    }
}

/// A shell cannot show an error, so a store that cannot be read offers nothing.
async fn candidates(offer: Offer, typed: &OsStr, context: &Context) -> Vec<CompletionCandidate> {
    let described = |word: &str, help: String| CompletionCandidate::new(word).help(Some(help.into()));
    let contacts = context.player.contacts().await.unwrap_or_default();
    let mut candidates: Vec<CompletionCandidate> = match offer {
        Offer::Files => return PathCompleter::any().complete(typed),
        Offer::Bot => vec!["bot".into()],
        Offer::Rules => context
            .player
            .games()
            .iter()
            .map(|rules| described(rules.name(), rules.summary().to_owned()))
            .collect(),
        Offer::Contacts => {
            // Some shells would run the signs in a name, or split it at a space.
            let is_plain = |name: &String| name.chars().all(|c| c.is_alphanumeric() || "-_.@".contains(c));
            contacts.all().into_iter().map(|contact| contact.name).filter(is_plain).map(Into::into).collect()
        }
        Offer::StoredGames => {
            let games = context.player.list().await.map(|listing| listing.games).unwrap_or_default();
            let help = |game| format!("{}, {}", against(game, &contacts), game.status.label());
            games
                .iter()
                .map(|game| described(&game.id[..8], format!("{}, {}", game.rules.name(), help(game))))
                .collect()
        }
    };
    candidates
        .retain(|candidate| candidate.get_value().as_encoded_bytes().starts_with(typed.as_encoded_bytes()));
    candidates
}

fn with_completer(argument: Arg, games: &[&'static Rules]) -> Arg {
    let offers = offers_for(&argument);
    if offers.is_empty() {
        return argument;
    }
    let games = games.to_vec();
    argument.add(ArgValueCompleter::new(move |typed: &OsStr| {
        let context = Context::new(&games, Output { json: false });
        offers.iter().flat_map(|&offer| pollster::block_on(candidates(offer, typed, &context))).collect()
    }))
}

/// If a shell is asking, this answers it and ends the process.
pub fn answer_shell_if_it_asks(games: &[&'static Rules]) {
    let command = || {
        let mut command = super::Arguments::command();
        // A subcommand has no flags until it is built.
        command.build();
        command.mut_subcommands(|each| each.mut_args(|argument| with_completer(argument, games)))
    };
    clap_complete::CompleteEnv::with_factory(command).var(VARIABLE).complete();
}
