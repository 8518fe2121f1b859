//! Ann is an honest guest. Bob has invited her, and starts the game a second time.

use std::hash::{DefaultHasher, Hash, Hasher};

use pbm::game::{Outcome, Side};
use pbm::league::{Member, Plan, Verdict};
use pbm::log::{PublicKey, SecretKey};
use pbm::player::TurnRequest;
use pbm::referee::Match;
use pollster::block_on;

use super::common::games::{invitation, key};
use super::explore::{Breach, World};
use super::judge::{Message, verification};
use super::machine::{Machine, collected, delivered, worth};
use super::tiny::TINY;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Occasion {
    /// He answers it himself, with a second key.
    OpenInvitation,
    /// He sends Ann a second invitation with the pairing's seed.
    Pairing,
}

#[derive(Debug, Clone)]
pub enum Step {
    /// In the first game or the second.
    Bob(usize, &'static str),
    Ann(usize, &'static str),
    SecondKey(&'static str),
    AnnPutsAway,
}

#[derive(Clone)]
pub struct SecondGame {
    occasion: Occasion,
    ann: Machine,
    games: [Match; 2],
    /// The league's text, if there is one.
    league: String,
    anns_result: Option<Outcome>,
}

fn anns_key() -> PublicKey {
    key(2).public()
}

fn played(game: &Match, key: &SecretKey, entry: &str) -> Option<Match> {
    game.play(key, entry, [22; 16]).ok()
}

impl SecondGame {
    /// Bob has answered Ann's first move, so their game has begun.
    pub fn new(occasion: Occasion) -> Self {
        let (ann, bob) = (Machine::with_key(2), Machine::with_key(1));
        let mut terms = invitation(&TINY, 1);
        let mut league = String::new();
        if occasion == Occasion::Pairing {
            let member = |(name, number): (&str, u8)| Member { name: name.into(), key: key(number).public() };
            let members = [("Bob", 1), ("Ann", 2)].map(member).to_vec();
            let plan = Plan {
                name: "Cup".into(),
                rules: &TINY,
                options: Vec::new(),
                members,
                is_double: false,
                days: 3,
            };
            block_on(bob.player().found_league(&plan)).unwrap();
            let table = block_on(bob.player().leagues()).unwrap().tables.remove(0);
            (terms.seed, terms.invited) = (table.roster.seed_of(table.rows[0].pairing), Some(anns_key()));
            league = table.text();
            block_on(ann.player().import_leagues(&collected([&league]))).unwrap();
        }
        let opened =
            |salt| played(&Match::start(&terms, &key(1), [salt; 16]).unwrap(), &key(1), "go").unwrap();
        let games = [opened(11), opened(if occasion == Occasion::Pairing { 12 } else { 11 })];
        let mut world = Self { occasion, ann, games, league, anns_result: None };
        for step in [Step::Ann(0, "go"), Step::Bob(0, "go")] {
            assert_eq!(world.take(&step), Ok(true));
        }
        world
    }

    /// What Ann has scored, by the table of this machine.
    fn result_on(&self, machine: &Machine) -> Option<Outcome> {
        let player = machine.player();
        if self.occasion == Occasion::Pairing {
            return Some(match block_on(player.leagues()).unwrap().tables[0].rows[0].played()? {
                Verdict::Won(side) => Outcome::Won(side),
                _ => Outcome::Draw,
            });
        }
        let tally = machine.tally_of(anns_key());
        let outcomes = [Outcome::Won(Side::Second), Outcome::Draw, Outcome::Won(Side::First)];
        outcomes.into_iter().zip([tally.won, tally.drawn, tally.lost]).find(|it| it.1 == 1).map(|it| it.0)
    }

    fn messages(&self) -> Vec<String> {
        self.games.iter().map(Match::to_string).collect()
    }
}

impl World for SecondGame {
    type Step = Step;

    fn steps(&self, _: bool) -> Vec<(Step, usize)> {
        let mut steps = vec![Step::AnnPutsAway];
        for entry in ["go", "win", "even", "lose"] {
            steps.extend([Step::Bob(0, entry), Step::Bob(1, entry), Step::Ann(0, entry)]);
            steps.push(match self.occasion {
                Occasion::OpenInvitation => Step::SecondKey(entry),
                Occasion::Pairing => Step::Ann(1, entry),
            });
        }
        steps.into_iter().map(|step| (step, 1)).collect()
    }

    fn take(&mut self, step: &Step) -> Result<bool, Breach> {
        let (index, game) = match *step {
            Step::Bob(index, entry) => (index, played(&self.games[index], &key(1), entry)),
            Step::SecondKey(entry) => (1, played(&self.games[1], &key(3), entry)),
            Step::Ann(index, entry) => {
                let given = delivered(&self.games[index].to_string());
                let answer = block_on(self.ann.player().play(&given, &TurnRequest::typed(entry)));
                // Her pbm signs no second game, so she answers that one with an earlier release.
                let is_unanswered = self.games[index].log().entries().len() < 2;
                let is_refused = self.occasion == Occasion::Pairing && index == 1 && is_unanswered;
                match answer {
                    Ok(_) if is_refused => return Err("Ann's pbm signs a second game"),
                    Err(_) if is_refused => (index, played(&self.games[index], &key(2), entry)),
                    answer => (index, answer.ok().map(|opened| opened.game().clone())),
                }
            }
            Step::AnnPutsAway => {
                let put_away = block_on(self.ann.player().forget(&self.games[0].log().id()));
                (0, put_away.ok().map(|_| self.games[0].clone()))
            }
        };
        let Some(game) = game else { return Ok(false) };
        self.games[index] = game;
        self.ann.import(&self.messages());
        let result = self.result_on(&self.ann);
        if worth(result, Side::Second) < worth(self.anns_result, Side::Second) {
            return Err("Ann loses her result");
        }
        self.anns_result = result;
        Ok(true)
    }

    fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self.messages(), block_on(self.ann.player().game_ids()).unwrap()).hash(&mut hasher);
        hasher.finish()
    }

    fn check(&self) -> Result<(), Breach> {
        let mut messages = self.messages();
        messages.push(self.ann.clone().export_of(&self.games[0].log().id()).unwrap().game().to_string());
        let club = Machine::default();
        block_on(club.player().import_leagues(&collected([&self.league]))).unwrap();
        messages.iter().rev().for_each(|message| drop(club.import([message])));
        if self.result_on(&club) != self.anns_result {
            return Err("a club's table has another result than Ann");
        }
        if self.occasion == Occasion::OpenInvitation {
            let read: Vec<Message> = messages.iter().map(|text| Message::new(text)).collect();
            let named = verification(&read).verdict.dispute.and_then(|fork| fork.signer);
            let has_played_both = self.games[1].log().entries().len() >= 3;
            if named != has_played_both.then(|| key(1).public()) {
                return Err("the host is not named just when he has played two guests");
            }
        }
        Ok(())
    }
}
