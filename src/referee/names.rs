//! The names that came with a game's messages. They prove nothing, and no verdict depends on them.

use super::Match;
use crate::log::{Mode, PublicKey, Rider, Seat, SentName};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Introduction {
    key: PublicKey,
    name: String,
    /// How many entries the log had that it came with.
    entries: usize,
}

impl Match {
    /// The key that signed last, which is the only one that a message can name.
    pub(crate) fn last_signer(&self) -> Option<PublicKey> {
        self.log.key_of(self.log.last_seat()).filter(|_| self.log.header.mode == Mode::TwoPlayer)
    }

    /// Passes over a name that is meant for another key or game. Nothing is lost with it that a player could miss.
    pub(super) fn attach_name(&mut self, sent: &SentName) {
        let Some(key) = self.last_signer() else { return };
        if self.log.sent_name(key, &sent.name) == *sent {
            self.keep_name(Introduction { key, name: sent.name.clone(), entries: self.log.entries().len() });
        }
    }

    /// Takes on the names that came with another log of this game.
    pub(super) fn adopt_names(&mut self, other: &Self) {
        for introduction in &other.riders.names {
            if Seat::BOTH.iter().any(|&seat| self.log.key_of(seat) == Some(introduction.key)) {
                self.keep_name(introduction.clone());
            }
        }
    }

    /// A key has one name: the first that came with its longest log.
    pub(crate) fn take_names_of(&mut self, other: &Self) {
        self.riders.names.clone_from(&other.riders.names);
    }

    fn keep_name(&mut self, new: Introduction) {
        match self.riders.names.iter_mut().find(|known| known.key == new.key) {
            Some(known) if known.entries < new.entries => *known = new,
            Some(_) => {}
            None => self.riders.names.push(new),
        }
    }

    /// Makes this the only name that the game has, for the key that signed last.
    pub(crate) fn set_name(&mut self, name: Option<&str>) {
        let entries = self.log.entries().len();
        let introduction =
            |(key, name): (PublicKey, &str)| Introduction { key, name: name.to_owned(), entries };
        self.riders.names = self.last_signer().zip(name).map(introduction).into_iter().collect();
    }

    /// What each key has called itself.
    pub(crate) fn names(&self) -> impl Iterator<Item = (PublicKey, &str)> {
        self.riders.names.iter().map(|it| (it.key, it.name.as_str()))
    }

    /// The rider with the name that goes with this very log, or else nothing.
    pub(super) fn name_rider_text(&self) -> String {
        let own = self.riders.names.iter().filter(|it| it.entries == self.log.entries().len());
        own.map(|it| Rider::Name(self.log.sent_name(it.key, &it.name)).to_string()).collect()
    }
}
