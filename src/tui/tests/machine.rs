//! One person's keys and games, in memory.

#[path = "../../../tests/library/session/seeded.rs"]
mod seeded;

use std::cell::Cell;

use pollster::block_on;
pub use seeded::Seeded;

use crate::notation::Entry;
use crate::player::{Effort, MemoryStorage, OpenGame, Player, Storage, StorageError, Thinking, TurnRequest};
use crate::referee::{Invitation, Match};

pub fn thinking() -> Thinking {
    Thinking::new(None, Effort::Positions(50))
}

#[derive(Default)]
pub struct Disk {
    items: MemoryStorage,
    /// While it is set, writing fails with this message.
    pub fault: Cell<Option<&'static str>>,
}

impl Storage for Disk {
    async fn read(&self, name: &str) -> Result<Option<Vec<u8>>, StorageError> {
        self.items.read(name).await
    }

    async fn names(&self, folder: &str) -> Result<Vec<String>, StorageError> {
        self.items.names(folder).await
    }

    async fn replace(
        &self,
        name: &str,
        old: Option<&[u8]>,
        new: Option<&[u8]>,
    ) -> Result<bool, StorageError> {
        match self.fault.get() {
            Some(fault) => Err(StorageError::new(fault)),
            None => self.items.replace(name, old, new).await,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Machine(pub &'static Player<Disk, Seeded>);

impl Machine {
    pub fn new(number: u64) -> Self {
        let randomness = Seeded::new(number);
        // The app borrows its player, and both last as long as the test.
        Self(Box::leak(Box::new(Player::new(Disk::default(), randomness, crate::games::ALL))))
    }

    pub fn after(self, invitation: &Invitation, turns: &str) -> OpenGame {
        let start = block_on(self.0.start(invitation, thinking())).unwrap();
        turns.split_whitespace().fold(start, |game, turn| self.play(&game, turn))
    }

    pub fn open(self, game: &Match) -> OpenGame {
        block_on(self.0.open(&game.clone().into())).unwrap()
    }

    pub fn play(self, game: &OpenGame, turn: &str) -> OpenGame {
        block_on(self.0.play(&game.delivery(), &TurnRequest::typed(turn))).unwrap()
    }

    pub fn advice(self, game: &OpenGame) -> Option<Entry> {
        self.0.hint(game, thinking()).ok()
    }

    /// The game that is first in the list.
    pub fn stored(self) -> Option<OpenGame> {
        let id = block_on(self.0.list()).unwrap().games.into_iter().next()?.id;
        Some(self.open(&block_on(self.0.stored(&id)).unwrap().game))
    }
}
