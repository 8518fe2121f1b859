//! What every command works with: this machine's player, and the output.

use std::cell::{OnceCell, RefCell};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use same_file::Handle;
use serde::Serialize;

use super::failure::Failure;
use super::output::Output;
use super::remedy;
use crate::game::Rules;
use crate::notation::{either, excerpt};
use crate::player::{Contacts, Environment, Notice, Player};
use crate::store::FileStorage;

/// This machine's clock and randomness.
pub struct System;

impl Environment for System {
    fn now(&self) -> Duration {
        SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default()
    }

    fn fill_random(&self, bytes: &mut [u8]) -> Result<(), String> {
        getrandom::fill(bytes).map_err(|error| error.to_string())
    }
}

pub struct Context {
    pub player: Player<FileStorage, System>,
    pub output: Output,
    /// The files that the command has read, which it must not write over.
    pub(super) inputs: RefCell<Vec<Handle>>,
    /// What has been said before a report, which must leave it on the screen.
    pub(super) said: RefCell<String>,
    contacts: OnceCell<Contacts>,
}

impl Context {
    pub fn new(games: &[&'static Rules], output: Output) -> Self {
        let player = Player::new(FileStorage::of_this_user(), System, games);
        Self {
            player,
            output,
            inputs: RefCell::default(),
            said: RefCell::default(),
            contacts: OnceCell::new(),
        }
    }

    /// The names are a courtesy, so if they cannot be read a report warns and goes on without them.
    pub fn contacts(&self) -> &Contacts {
        self.contacts.get_or_init(|| {
            let read = pollster::block_on(self.player.contacts());
            read.inspect_err(|error| self.output.warn(&remedy::for_error(error))).unwrap_or_default()
        })
    }

    /// Tells a person each notice. A script gets the warnings here, and all of them from [`notice_facts`].
    pub fn tell<'a>(&self, notices: impl IntoIterator<Item = &'a Notice>) {
        for notice in notices {
            let text = remedy::for_notice(notice);
            if notice.is_warning() { self.output.warn(&text) } else { self.output.advise(&text) }
        }
    }

    pub fn find_rules(&self, name: &str) -> Option<&'static Rules> {
        self.player.games().iter().copied().find(|rules| rules.name().eq_ignore_ascii_case(name))
    }

    pub fn rules_named(&self, name: &str) -> Result<&'static Rules, Failure> {
        self.find_rules(name).ok_or_else(|| {
            let names = either(self.player.games().iter().map(|rules| rules.name()));
            Failure::usage(format!("There is no game \"{}\". Choose {names}.", excerpt(name)))
        })
    }
}

/// A notice or a piece of news.
#[derive(Serialize)]
pub struct Message {
    pub kind: &'static str,
    pub message: String,
}

/// The `notices` key.
pub fn notice_facts<'a>(notices: impl IntoIterator<Item = &'a Notice>) -> Vec<Message> {
    notices.into_iter().map(|it| Message { kind: it.kind(), message: remedy::for_notice(it) }).collect()
}
