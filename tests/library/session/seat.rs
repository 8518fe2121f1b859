//! One person at one screen, with a storage in memory and a clock that the test winds.

use std::time::Duration;

use pbm::game::Rules;
use pbm::log::Mode;
use pbm::notation::{Entry, Order, Turn};
use pbm::player::{Effort, MemoryStorage, OpenGame, Player, Thinking};
use pbm::referee::Invitation;
use pbm::session::{Direction, Input, Press, Session, Terms, open_message};
use pollster::block_on;
use serde_json::Value;

use crate::session::heaps::HEAPS;
use crate::session::seeded::Seeded;

pub const EFFORT: Effort = Effort::Positions(200);
/// Long enough to read a screen.
pub const A_LOOK: Duration = Duration::from_secs(1);

pub fn all_games() -> Vec<&'static Rules> {
    pbm::games::ALL.iter().copied().chain([&HEAPS]).collect()
}

pub fn person(number: u64) -> Player<MemoryStorage, Seeded> {
    let randomness = Seeded::new(number);
    Player::new(MemoryStorage::default(), randomness, &all_games())
}

pub fn invitation(rules: &'static Rules, mode: Mode) -> Invitation {
    let mut invitation = Invitation::new(rules, [7; 8]);
    invitation.mode = mode;
    invitation
}

pub fn cell(name: &str) -> Input {
    Input::Cell(name.parse().unwrap())
}

pub struct Seat {
    pub player: Player<MemoryStorage, Seeded>,
    pub session: Session,
    pub now: Duration,
}

fn open(player: &Player<MemoryStorage, Seeded>, message: &str) -> OpenGame {
    let delivery = pbm::transport::receive(message.as_bytes(), None, player.games()).unwrap();
    block_on(open_message(player, &delivery)).unwrap().game
}

impl Seat {
    pub fn starting(invitation: &Invitation) -> Self {
        Self::starting_with(invitation, false)
    }

    fn starting_with(invitation: &Invitation, is_timed: bool) -> Self {
        let player = person(1);
        let game = block_on(player.start(invitation, Thinking::new(None, EFFORT))).unwrap();
        let session = block_on(Session::open(&player, game, is_timed));
        Self { player, session, now: Duration::ZERO }
    }

    pub fn timed() -> Self {
        let mut terms = Terms::new(&pbm::games::OFLAMERON);
        terms.set(0, "timed solo");
        Self::starting_with(&terms.invitation([7; 8]), terms.is_timed())
    }

    pub fn receiving(number: u64, message: &str) -> Self {
        let player = person(number);
        let session = block_on(Session::open(&player, open(&player, message), false));
        Self { player, session, now: Duration::ZERO }
    }

    /// Two friends after these turns, which must give each a seat. Both have the newest message.
    pub fn friends(rules: &'static Rules, turns: &str) -> [Self; 2] {
        let mut turns = turns.split(' ');
        let mut first = Self::starting(&invitation(rules, Mode::TwoPlayer));
        first.play(turns.next().unwrap());
        let second = Self::receiving(2, &first.message());
        let mut seats = [first, second];
        for (number, turn) in (1..).zip(turns) {
            seats[number % 2].play(turn);
            let message = seats[number % 2].send();
            seats[1 - number % 2].receive(&message);
        }
        seats
    }

    /// Leaves the game and comes back to it, as a front end does.
    pub fn come_back(&mut self) {
        let game = open(&self.player, &self.message());
        self.session = block_on(Session::open(&self.player, game, self.session.is_timed()));
    }

    pub fn message(&self) -> String {
        format!("Your go!\n\n{}\n", self.session.game().message())
    }

    /// Hands the message over, as a Send button does.
    pub fn send(&mut self) -> String {
        block_on(self.session.note_sent(&self.player)).unwrap();
        self.message()
    }

    pub fn receive(&mut self, message: &str) {
        block_on(self.session.advance(&self.player, open(&self.player, message)));
    }

    pub fn entries(&self) -> &[String] {
        self.session.game().game().log().entries()
    }

    pub fn screen(&self) -> Value {
        serde_json::to_value(self.session.screen()).unwrap()
    }

    pub fn offers(&self, input: Input) -> bool {
        let input = serde_json::to_value(input).unwrap();
        self.screen()["buttons"].as_array().unwrap().iter().any(|button| button["input"] == input)
    }

    #[track_caller]
    pub fn reads(&self, field: &str, text: &str) {
        let shown = self.screen()[field].to_string();
        assert!(shown.contains(text), "{text:?} is not in the {field}: {shown}");
    }

    pub fn serial(&self) -> u32 {
        serde_json::from_value(self.screen()["serial"].take()).unwrap()
    }

    pub fn show(&mut self) {
        self.session.shown(self.serial(), self.now);
    }

    /// Presses a key so long after the last thing that happened, and returns whether that asked for a task.
    pub fn press_after(&mut self, wait: Duration, input: Input) -> bool {
        self.now += wait;
        self.confirms(input, Press::key(self.now));
        self.run_task()
    }

    /// Gives an input, and returns whether a task waits after it.
    pub fn confirms(&mut self, input: Input, press: Press) -> bool {
        block_on(self.session.handle(&self.player, input, press));
        self.session.has_task()
    }

    /// Returns whether there was one.
    pub fn run_task(&mut self) -> bool {
        let has_task = self.session.has_task();
        block_on(self.session.run_task(&self.player, EFFORT)).unwrap();
        has_task
    }

    /// Looks at the screen before each input, as a person does.
    pub fn press(&mut self, inputs: &[Input]) {
        for &input in inputs {
            self.show();
            self.press_after(A_LOOK, input);
        }
    }

    fn give(&mut self, order: &Order) {
        let screen = self.screen();
        match order.path() {
            None => {
                let mut words = screen["words"].as_array().unwrap().iter();
                // A pass is in no list: it is the empty turn.
                if let Some(choice) = words.find(|choice| choice["word"] == order.to_string()) {
                    self.press(&[serde_json::from_value(choice["input"].clone()).unwrap()]);
                }
            }
            Some(path) if screen["controls"] == "dial" => {
                let way = if path.end().column == 5 { Direction::Right } else { Direction::Left };
                self.press(&[Input::Cell(path.start()), Input::Arrow(way)]);
            }
            Some(path) => path.steps().iter().for_each(|step| self.press(&[Input::Cell(step.cell)])),
        }
    }

    /// Puts a turn together by pointing, and does not confirm it.
    pub fn build(&mut self, turn: &str) {
        Turn::typed(turn).unwrap().orders.iter().for_each(|order| self.give(order));
    }

    pub fn play(&mut self, turn: &str) {
        self.build(turn);
        self.press(&[Input::Confirm]);
        if turn == "pass" && !self.screen()["question"].is_null() {
            self.press(&[Input::Confirm]);
        }
    }

    /// Makes the entry that the bot advises, and checks that just that is signed.
    pub fn play_as_advised(&mut self) {
        let entry = self.player.hint(self.session.game(), Thinking::new(None, EFFORT)).unwrap();
        let index = self.entries().len();
        match &entry {
            Entry::Turn(turn) => self.play(&turn.to_string()),
            _ => self.press(&[Input::Confirm]),
        }
        assert_eq!(self.entries().get(index), Some(&entry.to_string()), "{}", self.screen());
    }
}
