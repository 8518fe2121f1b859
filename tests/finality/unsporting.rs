//! Ann is honest. Bob sends anything that he can build, to her and to a judge.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use pbm::game::{Outcome, Rules, Side};
use pbm::player::OpenGame;

use super::common::games::key;
use super::explore::{Breach, World};
use super::forge::{Forge, Path, is_anns, joined, path};
use super::judge::{Judgement, Message, judge};
use super::machine::{Deed, Holding, Machine, forks_in, worth};

/// Riders hold on any log that they fit, so one a message is enough to bring any set of them.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rider {
    None,
    /// The entry, and the move that it replaces.
    Ask(usize, String),
    Agree(usize, String),
    /// A move, and the answer.
    Line(String, String),
    Resignation,
    /// He plays this branch up to its end.
    Choice,
    /// This entry stays, in spite of a request.
    Stays(usize),
}

#[derive(Debug, Clone)]
pub enum Step {
    Ann(Deed),
    Bob(String, Rider),
}

#[derive(Clone)]
pub struct Unsporting {
    forge: Forge,
    ann: Machine,
    anns_messages: Vec<Message>,
    bobs_messages: Vec<Message>,
    /// Whether the checks that take long are made too.
    is_thorough: bool,
    /// The logs that end in an entry whose signature Ann has given away, played or promised.
    signed_by_ann: BTreeSet<Path>,
    /// The new branch and the old move of each request that she has made or agreed to.
    anns_takebacks: BTreeSet<(Path, String)>,
    /// The logs that have been sent by either of them.
    sent: BTreeSet<Path>,
    anns_log: Path,
    anns_result: Option<Outcome>,
}

fn goes_on(log: &[String]) -> bool {
    log.last().is_none_or(|entry| entry.starts_with("go") || entry.starts_with("step"))
}

fn names_ann(judged: &Judgement) -> bool {
    judged.named == Some(key(1).public())
}

impl Unsporting {
    /// Both have taken their seats, and then these steps follow.
    pub fn after(rules: &'static Rules, steps: &[Step]) -> Self {
        let mut world = Self {
            forge: Forge::new(rules),
            ann: Machine::with_key(1),
            anns_messages: Vec::new(),
            bobs_messages: Vec::new(),
            is_thorough: steps.is_empty(),
            signed_by_ann: BTreeSet::new(),
            anns_takebacks: BTreeSet::new(),
            sent: BTreeSet::new(),
            anns_log: Path::new(),
            anns_result: None,
        };
        world.ann.open(&world.forge.log(&[])).unwrap();
        let opening = [Step::Ann(Deed::Play("go")), Step::Bob("go,go".to_owned(), Rider::None)];
        for step in opening.iter().chain(steps) {
            assert_eq!(world.take(step), Ok(true), "{step:?}");
        }
        world
    }

    fn text(&self, log: &[String], rider: &Rider) -> String {
        let forge = &self.forge;
        forge.log(log)
            + &match rider {
                Rider::None => String::new(),
                Rider::Ask(entry, old) => forge.ask(&log[..*entry], old),
                Rider::Agree(entry, old) => forge.agree(&log[..*entry], old),
                Rider::Line(theirs, answer) => forge.promise(&joined(&joined(log, theirs), answer)),
                Rider::Resignation => forge.resignation(1),
                Rider::Choice => forge.choice(1, log, false),
                Rider::Stays(entry) => forge.choice(1, &log[..*entry], true),
            }
    }

    /// The moves that have been sent in place of this entry of a log.
    fn rivals(&self, log: &[String], entry: usize) -> BTreeSet<String> {
        let siblings =
            self.sent.iter().filter(|other| other.len() >= entry && other[..entry - 1] == log[..entry - 1]);
        let moves = siblings.map(|other| other[entry - 1].clone());
        moves
            .filter(|other| *other != log[entry - 1] && !["resign", "accept"].contains(&other.as_str()))
            .collect()
    }

    fn has_parting(&self, log: &[String]) -> bool {
        self.sent.iter().any(|other| other.iter().zip(log).any(|(theirs, ours)| theirs != ours))
    }

    /// Each log that ends in one of Ann's signatures, or in a move of Bob's after one.
    fn logs(&self, is_walk: bool) -> Vec<Path> {
        let mut logs = Vec::new();
        for base in &self.signed_by_ann {
            logs.push(base.clone());
            // `step` differs from `go` only beside it.
            let has_gone = self.sent.iter().any(|log| log.starts_with(&joined(base, "go")));
            let moves = [
                ("go", true),
                ("step", has_gone),
                ("win", true),
                ("even", true),
                ("lose", true),
                ("resign", is_walk),
                ("go+offer", is_walk),
                ("accept", base.last().is_some_and(|entry| entry.ends_with("+offer"))),
            ];
            let legal = moves.into_iter().filter(|(_, is_tried)| *is_tried && goes_on(base));
            logs.extend(legal.map(|(entry, _)| joined(base, entry)));
        }
        logs
    }

    /// Those that Bob can sign, or copy from Ann's messages.
    fn riders(&self, log: &[String]) -> Vec<Rider> {
        let mut riders = vec![Rider::None];
        let is_a_move = |entry: &usize| !["resign", "accept"].contains(&log[entry - 1].as_str());
        for entry in (3..=log.len()).filter(is_a_move) {
            let mut olds = self.rivals(log, entry);
            if entry == log.len() && olds.is_empty() {
                olds.insert(if log[entry - 1] == "go" { "step" } else { "go" }.to_owned());
            }
            for old in olds {
                let is_signed_by_ann = self.anns_takebacks.contains(&(log[..entry].to_vec(), old.clone()));
                if is_signed_by_ann || !is_anns(entry) {
                    riders.push(Rider::Ask(entry, old.clone()));
                }
                if is_signed_by_ann {
                    riders.push(Rider::Agree(entry, old));
                }
            }
        }
        if self.forge.takes_lines() && log.len() >= 2 && goes_on(log) && is_anns(log.len()) {
            let later = self
                .signed_by_ann
                .iter()
                .filter(|later| later.len() == log.len() + 2 && later.starts_with(log));
            let is_plain =
                |entry: &String| !entry.contains('+') && !["resign", "accept"].contains(&entry.as_str());
            let lines = later.map(|later| &later[log.len()..]).filter(|line| line.iter().all(is_plain));
            riders.extend(lines.map(|line| Rider::Line(line[0].clone(), line[1].clone())));
        } else if self.forge.takes_lines() && goes_on(log) && !is_anns(log.len()) && self.sent.contains(log) {
            riders.extend(["go", "win"].map(|answer| Rider::Line("go".to_owned(), answer.to_owned())));
        }
        // A choice says something only where logs part, and only of a log that has been sent adds it just that.
        if self.sent.contains(log) && self.has_parting(log) {
            riders.push(Rider::Choice);
            let contested = (3..=log.len()).filter(|&entry| !self.rivals(log, entry).is_empty());
            riders.extend(contested.filter(is_a_move).map(Rider::Stays));
        }
        if log == path("go,go") {
            riders.push(Rider::Resignation);
        }
        riders
    }

    /// Sends a game for Ann, and notes what Bob learns from it.
    fn send_for_ann(&mut self, opened: &OpenGame) -> Result<(), Breach> {
        let message = Message::new(&opened.game().to_string());
        let read = &message.read;
        if !read.warnings.is_empty() {
            return Err("Ann sends a rider that is dropped");
        }
        let log = read.game.log().entries().to_vec();
        self.signed_by_ann.insert(log[..log.len() - usize::from(!is_anns(log.len()))].to_vec());
        for line in read.game.lines().into_iter().filter(|_| is_anns(log.len())) {
            let whole: Path = log.iter().cloned().chain(line.iter().map(ToString::to_string)).collect();
            self.signed_by_ann.extend((log.len()..=whole.len()).step_by(2).map(|end| whole[..end].to_vec()));
        }
        for rider in read.game.view(None).state()["riders"].as_array().unwrap() {
            let Some(entry) = rider["turn"].as_u64().map(|turn| turn as usize) else { continue };
            if is_anns(entry) || rider["kind"] == "takeback-consent" {
                self.anns_takebacks
                    .insert((log[..entry].to_vec(), rider["old"].as_str().unwrap().to_owned()));
            }
        }
        self.sent.insert(log);
        if self.anns_messages.iter().all(|known| known.text != message.text) {
            self.anns_messages.push(message);
        }
        Ok(())
    }

    fn export(&self) -> Result<Message, Breach> {
        let opened = self.ann.clone().export().map_err(|_| "Ann cannot export her game")?;
        Ok(Message::new(&opened.game().to_string()))
    }

    /// A judge who has been shown what Ann has not. He may say that it is not settled, but gives her nothing worse.
    fn check_behind_her_back(&self) -> Result<(), Breach> {
        let Some(result) = self.anns_result else { return Ok(()) };
        let export = self.export()?;
        // She has signed her loss, and has more than that only by Bob's grace.
        let result = if export.text.contains("/resign/0") { Outcome::Won(Side::Second) } else { result };
        let judged = judge(self.bobs_messages.iter().chain([&export]))?;
        if names_ann(&judged) {
            Err("a judge names Ann for what she has not seen")
        } else if judged.outcome.is_some()
            && worth(judged.outcome, Side::First) < worth(Some(result), Side::First)
        {
            Err("a judge gives Ann a worse result for what she has not seen")
        } else if judged.outcome.is_none()
            && result == Outcome::Won(Side::First)
            && !judged.has_crossed_endings()
        {
            Err("a judge loses Ann's win for what she has not seen")
        } else {
            Ok(())
        }
    }

    /// A club that imports one message at a time, and `verify` of them all as one text, agree with this judge.
    fn check_other_judges(&self, messages: &[&Message], judged: &Judgement) -> Result<(), Breach> {
        let texts: Vec<String> = messages.iter().map(|message| message.text.to_string()).collect();
        let club = Machine::default();
        texts.iter().for_each(|text| drop(club.import([text])));
        let held = club.holding().map_err(|_| "a record is unreadable")?;
        let of_one_text = judge([&Message::new(&texts.join("\n"))])?;
        let agree = held.outcome == judged.outcome && of_one_text.outcome == judged.outcome;
        if agree && held.entries == judged.entries { Ok(()) } else { Err("two judges disagree") }
    }
}

impl World for Unsporting {
    type Step = Step;

    fn steps(&self, is_walk: bool) -> Vec<(Step, usize)> {
        let mut deeds = vec![
            (Deed::Play("go"), 240),
            (Deed::Play("win"), 10),
            (Deed::Play("even"), 10),
            (Deed::Promise("go,go,go,win"), 20),
            (Deed::Ask("step"), 80),
            (Deed::Agree, 160),
            (Deed::Refuse, 40),
            (Deed::Resign, 4),
            (Deed::Amend("resign", "go"), 20),
            (Deed::PutAway, 10),
            (Deed::Restore, 20),
        ];
        if is_walk {
            let lines = ["step,go,go,go,go,go,go,go", "step,lose", "go,go", "go,win", "go,even"];
            deeds.extend(lines.map(|line| (Deed::Promise(line), 20)));
            deeds.extend([(Deed::Play("go+offer"), 20), (Deed::Play("accept"), 20), (Deed::Ask("win"), 10)]);
            deeds.extend([(Deed::ChangeDevice, 10), (Deed::Export, 40), (Deed::Play("lose"), 4)]);
        }
        let mut steps: Vec<_> = deeds.into_iter().map(|(deed, weight)| (Step::Ann(deed), weight)).collect();
        let held = &self.anns_log;
        for log in self.logs(is_walk) {
            for rider in self.riders(&log) {
                let weight = match &rider {
                    Rider::None if log == joined(held, "go") => 240,
                    Rider::Agree(..) if goes_on(&log) => 20,
                    Rider::Ask(..) if goes_on(&log) && log.len() + 1 >= held.len() => 20,
                    Rider::Choice | Rider::Stays(_) => 4,
                    _ => 1,
                };
                steps.push((Step::Bob(log.join(","), rider), weight));
            }
        }
        steps
    }

    fn take(&mut self, step: &Step) -> Result<bool, Breach> {
        let to_send = match step {
            Step::Ann(deed) => match self.ann.attempt(*deed)? {
                None => return Ok(false),
                Some(done) => done,
            },
            Step::Bob(log, rider) => {
                let message = Message::new(&self.text(&path(log), rider));
                self.sent.insert(path(log));
                if self.bobs_messages.iter().all(|known| known.text != message.text) {
                    self.bobs_messages.push(message.clone());
                    self.check_behind_her_back()?;
                }
                let answer = pollster::block_on(self.ann.player().open(&message.read));
                if forks_in(&answer).iter().any(|fork| fork.signer == Some(key(1).public())) {
                    return Err("Ann's own pbm names her");
                }
                answer.ok().filter(OpenGame::must_send)
            }
        };
        if let Some(opened) = to_send {
            self.send_for_ann(&opened)?;
        }
        let Holding { entries, outcome } = self.ann.holding().map_err(|_| "a record is unreadable")?;
        if worth(outcome, Side::First) < worth(self.anns_result, Side::First) {
            return Err("Ann loses her result");
        }
        (self.anns_log, self.anns_result) = (entries, outcome);
        Ok(true)
    }

    fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        let texts = self.anns_messages.iter().chain(&self.bobs_messages).map(|message| &message.text);
        (self.ann.record(), self.ann.has_backup(), BTreeSet::from_iter(texts)).hash(&mut hasher);
        hasher.finish()
    }

    fn check(&self) -> Result<(), Breach> {
        let export = self.export()?;
        let all: Vec<&Message> =
            self.anns_messages.iter().chain(&self.bobs_messages).chain([&export]).collect();
        let of_all = judge(all.iter().copied())?;
        if judge(all.iter().rev().copied())? != of_all {
            return Err("two judges disagree");
        }
        if self.is_thorough {
            self.check_other_judges(&all, &of_all)?;
        }
        // Bob shows a judge what he likes: all that he has built, or one message of it, and none of hers.
        let mut judgements = vec![judge(self.bobs_messages.iter().chain([&export]))?, judge([&export])?];
        for message in &self.bobs_messages[1..] {
            judge([message])?;
            judgements.push(judge([message, &export])?);
        }
        for judged in judgements.iter().chain([&of_all]) {
            if names_ann(judged) {
                return Err("a judge names Ann in spite of her export");
            }
            if judged.outcome != self.anns_result && !judged.has_crossed_endings() {
                return Err("Ann's export does not bring a judge to her result");
            }
        }
        Ok(())
    }
}
