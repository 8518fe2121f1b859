//! The real player on a storage that can be copied, so that a search can go back.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use pbm::game::{Outcome, Side};
use pbm::log::PublicKey;
use pbm::player::{
    ImportConflict, MoveSource, Notice, OpenGame, Player, PlayerError, Step, Storage, StorageError, Tally,
    TurnRequest,
};
use pbm::referee::Fork;
use pbm::transport::{Collected, Collection, Delivery, receive};
use pollster::block_on;

use super::common::person::{Answer, Seeded, key_text};
use super::explore::Breach;
use super::tiny::GAMES;

/// Where a machine keeps its last backup, which is no part of its store.
const BACKUP: &str = "backup";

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
    Refuse,
    Resign,
    /// Signs the first entry, makes a backup, and amends it to the second before anything is sent.
    Amend(&'static str, &'static str),
    PutAway,
    /// Restores the last backup.
    Restore,
    /// Goes on from a new backup on a new device.
    ChangeDevice,
    Export,
}

/// The higher, the better for this side. No result at all comes last.
pub fn worth(outcome: Option<Outcome>, side: Side) -> u8 {
    match outcome {
        None => 0,
        Some(Outcome::Won(winner)) if winner == side => 3,
        Some(Outcome::Won(_)) => 1,
        Some(_) => 2,
    }
}

pub fn collected<'a>(texts: impl IntoIterator<Item = &'a String>) -> Collected {
    let mut collection = Collection::new(&GAMES);
    for text in texts {
        collection.read("a message", text.as_bytes(), None).unwrap();
    }
    collection.finish()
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
        let report = block_on(self.player().import(&collected(texts).games)).unwrap();
        assert!(report.failures.is_empty(), "{:?}", report.failures);
        report.conflicts
    }

    /// Of the one game that it has, listed or put away.
    fn id(&self) -> String {
        let items = self.0.borrow();
        let name =
            items.keys().find_map(|name| name.strip_prefix("games/").or(name.strip_prefix("forgotten/")));
        name.unwrap()[..64].to_owned()
    }

    pub fn stored(&self) -> Result<Delivery, PlayerError> {
        block_on(self.player().recall(&self.id()))
    }

    pub fn holding(&self) -> Result<Holding, PlayerError> {
        let entries = self.stored()?.game.log().entries().to_vec();
        Ok(Holding { entries, outcome: block_on(self.player().list_all())?.games[0].outcome })
    }

    /// A key's row in `pbm standings`.
    pub fn tally_of(&self, key: PublicKey) -> Tally {
        let standings = block_on(self.player().standings()).unwrap();
        standings.into_iter().find(|row| row.key == key).map(|row| row.tally).unwrap_or_default()
    }

    /// The bytes of the game's record.
    pub fn record(&self) -> Vec<u8> {
        self.0
            .borrow()
            .get(&format!("games/{}.json", self.id()))
            .map(|bytes| bytes.to_vec())
            .unwrap_or_default()
    }

    pub fn has_backup(&self) -> bool {
        self.0.borrow().contains_key(BACKUP)
    }

    /// What `pbm export` would print.
    pub fn export_of(&self, id: &str) -> Answer {
        block_on(self.player().open(&block_on(self.player().recall(id))?))
    }

    pub fn export(&self) -> Answer {
        self.export_of(&self.id())
    }

    fn back_up(&self) -> Result<(), PlayerError> {
        let backup = block_on(self.player().backup())?;
        self.0.borrow_mut().insert(BACKUP.to_owned(), backup.text.as_bytes().into());
        Ok(())
    }

    fn restore(&self) -> Result<(), PlayerError> {
        let backup = self.0.borrow().get(BACKUP).cloned();
        block_on(self.player().restore(backup.as_deref().unwrap_or_default())).map(drop)
    }

    /// Gives the game that the deed leaves to send, if any.
    pub fn act(&self, deed: Deed) -> Result<Option<OpenGame>, PlayerError> {
        let player = self.player();
        let stored = self.stored()?;
        let entry = |text: &str| MoveSource::Entry(text.parse().unwrap());
        let play = |text, amend| {
            block_on(player.play(&stored, &TurnRequest { amend, ..TurnRequest::new(entry(text)) }))
        };
        Ok(Some(match deed {
            Deed::Play(text) => play(text, false)?,
            Deed::Promise(line) => block_on(player.promise(&stored, &[line.to_owned()]))?,
            Deed::Ask(text) => block_on(player.ask_takeback(&stored, &entry(text)))?,
            Deed::Agree => block_on(player.agree_takeback(&stored))?,
            Deed::Refuse => block_on(player.refuse_takeback(&stored))?,
            Deed::Resign => block_on(player.resign(&stored))?,
            Deed::Amend(first, second) => {
                let unsent = play(first, false)?;
                self.back_up()?;
                play(second, true).unwrap_or(unsent)
            }
            Deed::Export => self.export()?,
            Deed::PutAway => return block_on(player.forget(&self.id())).map(|_| None),
            Deed::Restore => return self.restore().map(|()| None),
            Deed::ChangeDevice => {
                self.back_up()?;
                self.0.borrow_mut().retain(|name, _| name == BACKUP);
                return self.restore().map(|()| None);
            }
        }))
    }

    /// Does a deed as [`Self::act`] does, and checks that pbm refuses none that it offers. `None` if it is refused.
    pub fn attempt(&self, deed: Deed) -> Result<Option<Option<OpenGame>>, Breach> {
        let before = self.clone();
        let kept_branch = matches!(deed, Deed::PutAway | Deed::Restore | Deed::ChangeDevice | Deed::Export);
        match self.act(deed) {
            Ok(_) if kept_branch && self.holding() != before.holding() => Err("housekeeping changes a game"),
            Ok(done) => Ok(Some(done)),
            Err(PlayerError::Damaged { .. }) => Err("a record is unreadable"),
            Err(_) => {
                let step = match deed {
                    Deed::Play("go") => Step::Move,
                    Deed::Agree => Step::Agree,
                    Deed::Refuse => Step::Refuse,
                    _ => return Ok(None),
                };
                let is_offered = before.export().is_ok_and(|opened| opened.status().offers(&step));
                if is_offered { Err("pbm refuses a step that it offers") } else { Ok(None) }
            }
        }
    }

    /// The stored log, and this player's request if that is open.
    pub fn newest_messages(&self) -> Vec<String> {
        let opened = self.export().unwrap();
        let request = opened.takeback().filter(|takeback| takeback.is_mine);
        [opened.game().to_string()].into_iter().chain(request.map(|it| it.request.to_string())).collect()
    }
}
