//! A player on a storage in memory, who takes and gives nothing but text.

use std::cell::RefCell;
use std::time::Duration;

use pbm::player::{
    Environment, ImportReport, MemoryStorage, MoveSource, OpenGame, Player, PlayerError, Storage, Thinking,
    TurnRequest,
};
use pbm::referee::Invitation;
use pbm::transport::{Collection, Delivery, receive};
use pollster::block_on;
use rand_chacha::ChaCha20Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// A clock that stands still, and randomness that is the same in every run.
pub struct Seeded(RefCell<ChaCha20Rng>);

impl Seeded {
    pub fn new(seed: u64) -> Self {
        Self(RefCell::new(ChaCha20Rng::seed_from_u64(seed)))
    }
}

impl Environment for Seeded {
    fn now(&self) -> Duration {
        Duration::from_secs(1_800_000_000)
    }

    fn fill_random(&self, bytes: &mut [u8]) -> Result<(), String> {
        self.0.borrow_mut().fill_bytes(bytes);
        Ok(())
    }
}

pub type Answer = Result<OpenGame, PlayerError>;

pub struct Person<S = MemoryStorage> {
    pub player: Player<S, Seeded>,
}

/// `games::key(number)`, as it is exported.
pub fn key_text(number: u8) -> String {
    let key = super::games::key(number);
    format!("pbm-secret-key-{}-{}", hex::encode(key.to_bytes()), &key.public().to_string()[..16])
}

#[track_caller]
pub fn pasted(text: &str) -> Delivery {
    receive(text.as_bytes(), None, pbm::games::ALL).unwrap()
}

/// The text to send.
#[track_caller]
pub fn sent(answer: Answer) -> String {
    answer.unwrap().game().to_string()
}

/// The class of a refusal.
#[track_caller]
pub fn refusal(answer: Answer) -> &'static str {
    answer.unwrap_err().kind()
}

/// The class of each notice.
pub fn notices(opened: &OpenGame) -> Vec<&'static str> {
    opened.notices().iter().map(|notice| notice.kind()).collect()
}

/// The log without its riders, as pbm 1.0.0 reads it.
pub fn stripped(text: &str) -> String {
    text[..text.find(",end").unwrap() + ",end".len()].to_owned()
}

/// A text without the riders that say which version a player plays, which depend on who sends it.
pub fn without_choices(text: &str) -> String {
    text.split("+rider/play/").next().unwrap().trim_end().to_owned()
}

impl Person {
    /// Someone who has no key yet.
    pub fn new() -> Self {
        Self::on(MemoryStorage::default(), 0)
    }

    /// Someone who holds `games::key(number)`.
    pub fn with_key(number: u8) -> Self {
        let person = Self::on(MemoryStorage::default(), number.into());
        // As if the key had been made here, and were nowhere else.
        let stored = format!("{}\n", key_text(number));
        block_on(person.player.storage().replace("key", None, Some(stored.as_bytes()))).unwrap();
        person
    }
}

impl<S: Storage> Person<S> {
    pub fn on(storage: S, seed: u64) -> Self {
        Self { player: Player::new(storage, Seeded::new(seed), pbm::games::ALL) }
    }

    pub fn start(&self, invitation: &Invitation) -> Answer {
        block_on(self.player.start(invitation, Thinking::default()))
    }

    pub fn open(&self, text: &str) -> Answer {
        block_on(self.player.open(&pasted(text)))
    }

    pub fn play(&self, text: &str, turn: &str) -> Answer {
        self.play_if(text, turn, &[])
    }

    pub fn play_if(&self, text: &str, turn: &str, lines: &[&str]) -> Answer {
        let mut request = TurnRequest::typed(turn);
        request.lines = lines.iter().map(ToString::to_string).collect();
        block_on(self.player.play(&pasted(text), &request))
    }

    pub fn amend(&self, text: &str, turn: &str) -> Answer {
        let mut request = TurnRequest::typed(turn);
        request.amend = true;
        block_on(self.player.play(&pasted(text), &request))
    }

    pub fn promise(&self, text: &str, line: &str) -> Answer {
        block_on(self.player.promise(&pasted(text), &[line.to_owned()]))
    }

    pub fn resign(&self, text: &str) -> Answer {
        block_on(self.player.resign(&pasted(text)))
    }

    pub fn take_back(&self, text: &str, turn: &str) -> Answer {
        block_on(self.player.ask_takeback(&pasted(text), &MoveSource::Typed(turn.to_owned())))
    }

    pub fn agree(&self, text: &str) -> Answer {
        block_on(self.player.agree_takeback(&pasted(text)))
    }

    pub fn forget(&self, text: &str) -> Result<String, PlayerError> {
        block_on(self.player.forget(&pasted(text).game.log().id())).map(|forgotten| forgotten.name)
    }

    pub fn import(&self, texts: &[&str]) -> ImportReport {
        let mut collection = Collection::new(pbm::games::ALL);
        for text in texts {
            collection.read("a message", text.as_bytes(), None).unwrap();
        }
        block_on(self.player.import(&collection.finish().games)).unwrap()
    }

    /// The stored log of the game that `text` belongs to, with its riders.
    #[track_caller]
    pub fn newest(&self, text: &str) -> String {
        block_on(self.player.stored(&pasted(text).game.log().id())).unwrap().game.to_string()
    }
}

/// Two people, and each log of the game that they have played up to the last of these turns. The first is `key(1)`.
/// Neither has seen the other's last turn unless they have answered it.
pub fn table(invitation: &Invitation, turns: &[&str]) -> (Person, Person, Vec<String>) {
    let people = [Person::with_key(1), Person::with_key(2)];
    let mut logs = vec![sent(people[0].start(invitation))];
    for (index, turn) in turns.iter().enumerate() {
        logs.push(sent(people[index % 2].play(&logs[index], turn)));
    }
    let [ann, bob] = people;
    (ann, bob, logs)
}

/// Draughtagons after `G7-F6,E5xG7`, where white is to move.
pub fn opened_draughtagons() -> (Person, Person, String) {
    let (ann, bob, mut logs) =
        table(&super::games::invitation(&pbm::games::DRAUGHTAGONS, 1), &["G7-F6", "E5xG7"]);
    (ann, bob, logs.pop().unwrap())
}
