//! Both are honest, and the post delays, loses and reorders their messages.

use std::hash::{DefaultHasher, Hash, Hasher};

use pbm::game::Rules;
use pbm::referee::ForkKind;

use super::common::person::Answer;
use super::explore::{Breach, World};
use super::forge::{Forge, path};
use super::judge::{Message, judge};
use super::machine::{Deed, Machine, forks_in};

#[derive(Debug, Clone)]
pub enum Step {
    /// Player 0 is Ann.
    Does(usize, Deed),
    /// The letter with this index comes to this player.
    Gets(usize, usize),
}

#[derive(Clone)]
pub struct Honest {
    players: [Machine; 2],
    /// All that has been sent to each, and whether it has come.
    letters: [Vec<(String, bool)>; 2],
}

impl Honest {
    /// Ann has made entry 3, which Bob has seen.
    pub fn new(rules: &'static Rules) -> Self {
        let forge = Forge::new(rules);
        let mut world = Self { players: [1, 2].map(Machine::with_key), letters: Default::default() };
        world.players[0].open(&forge.log(&path("go,go"))).unwrap();
        for step in [Step::Does(0, Deed::Play("go")), Step::Gets(1, 0)] {
            assert_eq!(world.take(&step), Ok(true));
        }
        world
    }

    fn answered(&mut self, who: usize, answer: Answer) -> Result<(), Breach> {
        if forks_in(&answer).iter().any(|fork| fork.cause != ForkKind::CrossedEndings) {
            return Err("an honest player is told of a fork");
        }
        if let Some(opened) = answer.ok().filter(|opened| opened.must_send()) {
            self.post(who, opened.game().to_string());
        }
        Ok(())
    }

    fn post(&mut self, sender: usize, letter: String) {
        let letters = &mut self.letters[1 - sender];
        if letters.iter().all(|(sent, _)| *sent != letter) {
            letters.push((letter, false));
        }
    }

    /// Each sends their newest, until that brings neither any news.
    fn exchange_newest(&mut self) -> Result<(), Breach> {
        let mut exchanged = Default::default();
        loop {
            let newest = self.players.each_ref().map(Machine::newest_messages);
            if newest == exchanged {
                return Ok(());
            }
            for who in [0, 1] {
                for message in &newest[1 - who] {
                    self.letters[who].push((message.clone(), true));
                    self.answered(who, self.players[who].open(message))?;
                }
            }
            exchanged = newest;
        }
    }
}

impl World for Honest {
    type Step = Step;

    fn steps(&self, is_walk: bool) -> Vec<(Step, usize)> {
        let mut deeds = vec![
            (Deed::Play("go"), 30),
            (Deed::Play("win"), 2),
            (Deed::Promise("go,win"), 2),
            (Deed::Ask("step"), 15),
            (Deed::Agree, 20),
            (Deed::Refuse, 5),
            (Deed::Resign, 1),
        ];
        if is_walk {
            deeds.extend([Deed::Play("even"), Deed::Play("lose"), Deed::Ask("win")].map(|deed| (deed, 1)));
            deeds.extend([Deed::Amend("resign", "go"), Deed::PutAway, Deed::Restore].map(|deed| (deed, 3)));
            deeds.extend([Deed::ChangeDevice, Deed::Export, Deed::Promise("go,even")].map(|deed| (deed, 2)));
            deeds.extend(["go,go,go,go,go,go,go,go", "step,go"].map(|line| (Deed::Promise(line), 5)));
        }
        let mut steps = Vec::new();
        for who in [0, 1] {
            steps.extend(deeds.iter().map(|&(deed, weight)| (Step::Does(who, deed), weight)));
            let letters = self.letters[who].iter().enumerate();
            let weighted = letters
                .map(|(index, (_, has_come))| (Step::Gets(who, index), if *has_come { 1 } else { 15 }));
            steps.extend(weighted.filter(|(_, weight)| is_walk || *weight > 1));
        }
        steps
    }

    fn take(&mut self, step: &Step) -> Result<bool, Breach> {
        let (who, answer) = match *step {
            Step::Does(who, deed) => match self.players[who].attempt(deed)? {
                None => return Ok(false),
                Some(None) => return Ok(true),
                Some(Some(done)) => {
                    self.post(who, done.game().to_string());
                    (who, Ok(done))
                }
            },
            Step::Gets(who, index) => {
                self.letters[who][index].1 = true;
                (who, self.players[who].open(&self.letters[who][index].0))
            }
        };
        self.answered(who, answer).map(|()| true)
    }

    fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self.players.each_ref().map(Machine::record), &self.letters).hash(&mut hasher);
        hasher.finish()
    }

    fn check(&self) -> Result<(), Breach> {
        let mut world = self.clone();
        world.exchange_newest()?;
        let letters: Vec<_> =
            world.letters.iter().flatten().map(|(letter, _)| Message::new(letter)).collect();
        let judged = judge(&letters)?;
        let [anns, bobs] = world.players.each_ref().map(|player| player.holding().unwrap());
        if judged.has_crossed_endings() {
            let keep_their_own = anns.outcome.is_some() && bobs.outcome.is_some() && judged.outcome.is_none();
            if keep_their_own {
                Ok(())
            } else {
                Err("crossed endings are not each kept, and counted for nobody")
            }
        } else if judged.fork.is_some() {
            Err("a judge finds a fork")
        } else if anns != bobs {
            Err("the players have two games")
        } else if (judged.entries, judged.outcome) != (anns.entries, anns.outcome) {
            Err("a judge has another game than the players")
        } else {
            Ok(())
        }
    }
}
