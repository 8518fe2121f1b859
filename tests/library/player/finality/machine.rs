//! The real player on a storage that can be copied, so that a search can go back.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use pbm::game::Outcome;
use pbm::player::{
    ImportConflict, MoveSource, Notice, OpenGame, Player, PlayerError, Storage, StorageError, TurnRequest,
};
use pbm::referee::Fork;
use pbm::transport::{Collection, Delivery, receive};
use pollster::block_on;

use super::tiny::GAMES;
use crate::common::person::{Answer, Seeded, key_text};

#[derive(Clone, Default, PartialEq, Eq)]
pub struct Machine(RefCell<BTreeMap<String, Rc<[u8]>>>);

impl Storage for &Machine {
    async fn read(&self, name: &str) -> Result<Option<Vec<u8>>, StorageError> {
        Ok(self.0.borrow().get(name).map(|bytes| bytes.to_vec()))
    }

    async fn names(&self, folder: &str) -> Result<Vec<String>, StorageError> {
        let within = |name: &String| Some(name.strip_prefix(folder)?.strip_prefix('/')?.to_owned());
        Ok(self.0.borrow().keys().filter_map(within).collect())
    }

    async fn replace(&self, name: &str, _: Option<&[u8]>, new: Option<&[u8]>) -> Result<bool, StorageError> {
        match new {
            Some(bytes) => self.0.borrow_mut().insert(name.to_owned(), bytes.into()),
            None => self.0.borrow_mut().remove(name),
        };
        Ok(true)
    }
}

/// What an honest player can do of their own accord.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Deed {
    Play(&'static str),
    /// Adds a line to their last move.
    Promise(&'static str),
    Ask(&'static str),
    Agree,
    Resign,
}

/// How the one game of a store stands.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Holding {
    pub entries: Vec<String>,
    pub outcome: Option<Outcome>,
}

#[track_caller]
pub fn delivered(text: &str) -> Delivery {
    receive(text.as_bytes(), None, &GAMES).unwrap()
}

/// The forks that an answer tells of.
pub fn forks_in(answer: &Answer) -> Vec<Fork> {
    let notices = answer.iter().flat_map(OpenGame::notices);
    let obstacles = notices.filter_map(|notice| match notice {
        Notice::CannotBePlayed(error) => Some(error),
        _ => None,
    });
    obstacles.chain(answer.as_ref().err()).filter_map(fork_of).collect()
}

pub fn fork_of(error: &PlayerError) -> Option<Fork> {
    match error {
        PlayerError::Fork { fork, .. } => Some((**fork).clone()),
        _ => None,
    }
}

impl Machine {
    pub fn with_key(number: u8) -> Self {
        let machine = Self::default();
        block_on(machine.player().import_key(key_text(number).as_bytes())).unwrap();
        machine
    }

    pub fn player(&self) -> Player<&Self, Seeded> {
        Player::new(self, Seeded::new(0), &GAMES)
    }

    pub fn open(&self, text: &str) -> Answer {
        block_on(self.player().open(&delivered(text)))
    }

    pub fn import<'a>(&self, texts: impl IntoIterator<Item = &'a String>) -> Vec<ImportConflict> {
        let mut collection = Collection::new(&GAMES);
        for text in texts {
            collection.read("a message", text.as_bytes(), None).unwrap();
        }
        let report = block_on(self.player().import(&collection.finish().games)).unwrap();
        assert!(report.failures.is_empty(), "{:?}", report.failures);
        report.conflicts
    }

    pub fn stored(&self) -> Result<Delivery, PlayerError> {
        let player = self.player();
        block_on(player.stored(&block_on(player.game_ids())?[0]))
    }

    pub fn holding(&self) -> Result<Holding, PlayerError> {
        let entries = self.stored()?.game.log().entries().to_vec();
        Ok(Holding { entries, outcome: block_on(self.player().list())?.games[0].outcome })
    }

    /// The bytes of the game's record.
    pub fn record(&self) -> Vec<u8> {
        let items = self.0.borrow();
        items.iter().find(|(name, _)| name.starts_with("games/")).map(|(_, bytes)| bytes.to_vec()).unwrap()
    }

    pub fn act(&self, deed: Deed) -> Answer {
        let player = self.player();
        let stored = self.stored()?;
        let entry = |text: &str| MoveSource::Entry(text.parse().unwrap());
        match deed {
            Deed::Play(text) => block_on(player.play(&stored, &TurnRequest::new(entry(text)))),
            Deed::Promise(line) => block_on(player.promise(&stored, &[line.to_owned()])),
            Deed::Ask(text) => block_on(player.ask_takeback(&stored, &entry(text))),
            Deed::Agree => block_on(player.agree_takeback(&stored)),
            Deed::Resign => block_on(player.resign(&stored)),
        }
    }

    /// The stored log, and this player's request if that is open.
    pub fn newest_messages(&self) -> Vec<String> {
        let opened = block_on(self.player().open(&self.stored().unwrap())).unwrap();
        let request = opened.takeback().filter(|takeback| takeback.is_mine);
        [opened.game().to_string()].into_iter().chain(request.map(|it| it.request.to_string())).collect()
    }
}
