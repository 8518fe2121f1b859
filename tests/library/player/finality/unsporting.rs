//! Ann is honest. Bob sends anything that he can build, and a judge reads all that either of them sends.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use pbm::game::{Outcome, Rules, Side};
use pbm::player::{ImportConflict, PlayerError};
use pbm::referee::Fork;
use pbm::transport::receive;

use super::explore::{Breach, World};
use super::forge::{Forge, Path, is_anns, joined, path};
use super::machine::{Deed, Holding, Machine, delivered, fork_of, forks_in};
use super::tiny::GAMES;
use crate::common::games::key;
use crate::common::person::Answer;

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
    judge: Machine,
    messages: Vec<String>,
    /// The logs that end in an entry whose signature Ann has given away, played or promised.
    signed_by_ann: BTreeSet<Path>,
    /// The new branch and the old move of each request that she has made or agreed to.
    anns_takebacks: BTreeSet<(Path, String)>,
    /// The logs that have been sent by either of them.
    sent: BTreeSet<Path>,
    anns_log: Path,
    anns_result: Option<Outcome>,
    /// Whether her result is a gift, from a branch that she was not playing.
    has_result_from_aside: bool,
    has_promised_an_ending: bool,
}

fn worth_to_ann(outcome: Option<Outcome>) -> u8 {
    match outcome {
        None => 0,
        Some(Outcome::Won(Side::Second)) => 1,
        Some(Outcome::Won(Side::First)) => 3,
        Some(_) => 2,
    }
}

fn goes_on(log: &[String]) -> bool {
    log.last().is_none_or(|entry| entry.starts_with("go") || entry.starts_with("step"))
}

fn refuse_accusation(forks: impl IntoIterator<Item = Fork>, breach: Breach) -> Result<(), Breach> {
    if forks.into_iter().any(|fork| fork.signer == Some(key(1).public())) { Err(breach) } else { Ok(()) }
}

fn forks_of(conflicts: &[ImportConflict]) -> impl Iterator<Item = Fork> {
    conflicts.iter().filter_map(|conflict| fork_of(&conflict.error))
}

impl Unsporting {
    /// Both have taken their seats, and then these steps follow.
    pub fn after(rules: &'static Rules, steps: &[Step]) -> Self {
        let mut world = Self {
            forge: Forge::new(rules),
            ann: Machine::with_key(1),
            judge: Machine::default(),
            messages: Vec::new(),
            signed_by_ann: BTreeSet::new(),
            anns_takebacks: BTreeSet::new(),
            sent: BTreeSet::new(),
            anns_log: Path::new(),
            anns_result: None,
            has_result_from_aside: false,
            has_promised_an_ending: false,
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
        if log == path("go,go") {
            riders.push(Rider::Resignation);
        }
        riders
    }

    fn publish(&mut self, message: String, log: Path) -> Result<(), Breach> {
        self.sent.insert(log);
        if !self.messages.contains(&message) {
            refuse_accusation(forks_of(&self.judge.import([&message])), "a judge names Ann")?;
            self.messages.push(message);
        }
        Ok(())
    }

    /// Sends what Ann's pbm gives her to send, and notes what Bob learns from it.
    fn send_for_ann(&mut self, answer: Answer) -> Result<(), Breach> {
        let Some(opened) = answer.ok().filter(|opened| opened.must_send()) else { return Ok(()) };
        let message = opened.game().to_string();
        let read = delivered(&message);
        if !read.warnings.is_empty() {
            return Err("Ann sends a rider that is dropped");
        }
        let log = read.game.log().entries().to_vec();
        self.signed_by_ann.insert(log[..log.len() - usize::from(!is_anns(log.len()))].to_vec());
        for line in read.game.lines().into_iter().filter(|_| is_anns(log.len())) {
            let whole: Path = log.iter().cloned().chain(line.iter().map(ToString::to_string)).collect();
            self.has_promised_an_ending |= !goes_on(&whole);
            self.signed_by_ann.extend((log.len()..=whole.len()).step_by(2).map(|end| whole[..end].to_vec()));
        }
        for rider in read.game.view(None).state()["riders"].as_array().unwrap() {
            let Some(entry) = rider["turn"].as_u64().map(|turn| turn as usize) else { continue };
            if is_anns(entry) || rider["kind"] == "takeback-consent" {
                self.anns_takebacks
                    .insert((log[..entry].to_vec(), rider["old"].as_str().unwrap().to_owned()));
            }
        }
        self.publish(message, log)
    }

    /// Whether Ann's branch goes through a take-back that has no consent. She knows whether it
    /// was played on, and he cannot tell.
    fn is_past_telling(&self, judges: &[String]) -> bool {
        let anns = &self.anns_log;
        let was_sent = |rider: String| self.messages.iter().any(|message| message.contains(&rider));
        let is_her_own = |(new, old): &(Path, String)| {
            is_anns(new.len()) && anns.starts_with(new) && !was_sent(self.forge.agree(new, old))
        };
        let parting = anns.iter().zip(judges).position(|(hers, his)| hers != his);
        let is_bobs = parting.is_some_and(|index| was_sent(self.forge.ask(&anns[..=index], &judges[index])));
        // No one needs to agree to their own win.
        let has_won = self.anns_result == Some(Outcome::Won(Side::First));
        let is_bobs_ending = parting.is_some_and(|index| index + 1 == judges.len() && !goes_on(judges));
        self.anns_takebacks.iter().any(is_her_own) || (is_bobs && !has_won && !is_bobs_ending)
    }

    /// The result that Ann has played to must be a judge's too, but for what `docs/security.md` lists.
    fn check_judges_result(&self, judged: &Holding, conflicts: &[ImportConflict]) -> Result<(), Breach> {
        let [has_ann_resigned, has_bob_resigned] = ["+rider/resign/0", "+rider/resign/1"]
            .map(|rider| self.messages.iter().any(|message| message.contains(rider)));
        if judged.outcome == self.anns_result
            || judged.outcome == Some(Outcome::Won(Side::First))
            || (self.has_result_from_aside && self.anns_result == Some(Outcome::Won(Side::First)))
            || (has_bob_resigned && self.has_promised_an_ending)
            || (has_ann_resigned && !has_bob_resigned && judged.outcome.is_some())
            || self.is_past_telling(&judged.entries)
        {
            return Ok(());
        }
        let has_won = self.anns_result == Some(Outcome::Won(Side::First));
        match judged.outcome {
            None if forks_of(conflicts).any(|fork| fork.signer.is_none()) => Ok(()),
            None if !has_won && !conflicts.is_empty() => Ok(()),
            None => Err("a judge loses Ann's result"),
            Some(_) if worth_to_ann(judged.outcome) < worth_to_ann(self.anns_result) => {
                Err("a judge gives Ann a worse result")
            }
            Some(_) => Err("a judge gives Ann a draw or a loss that she does not have"),
        }
    }
}

impl World for Unsporting {
    type Step = Step;

    fn steps(&self, is_walk: bool) -> Vec<(Step, usize)> {
        let mut deeds = vec![
            (Deed::Play("go"), 240),
            (Deed::Play("win"), 10),
            (Deed::Play("even"), 10),
            (Deed::Promise("go,go,go,even"), 20),
            (Deed::Ask("step"), 80),
            (Deed::Agree, 160),
            (Deed::Resign, 4),
        ];
        if is_walk {
            let lines = ["step,go,go,go,go,go,go,go", "step,lose", "go,go"];
            deeds.extend(lines.map(|line| (Deed::Promise(line), 20)));
            deeds.extend([(Deed::Play("go+offer"), 20), (Deed::Play("accept"), 20), (Deed::Ask("win"), 10)]);
        }
        let mut steps: Vec<_> = deeds.into_iter().map(|(deed, weight)| (Step::Ann(deed), weight)).collect();
        let held = &self.anns_log;
        for log in self.logs(is_walk) {
            for rider in self.riders(&log) {
                let weight = match &rider {
                    Rider::None if log == joined(held, "go") => 240,
                    Rider::Agree(..) if goes_on(&log) => 20,
                    Rider::Ask(..) if goes_on(&log) && log.len() + 1 >= held.len() => 20,
                    _ => 1,
                };
                steps.push((Step::Bob(log.join(","), rider), weight));
            }
        }
        steps
    }

    fn take(&mut self, step: &Step) -> Result<bool, Breach> {
        let answer = match step {
            Step::Ann(deed) => match self.ann.act(*deed) {
                Err(PlayerError::Damaged { .. }) => return Err("Ann's record is unreadable"),
                Err(_) => return Ok(false),
                done => done,
            },
            Step::Bob(log, rider) => {
                let message = self.text(&path(log), rider);
                let answer = self.ann.open(&message);
                refuse_accusation(forks_in(&answer), "Ann's own pbm names her")?;
                self.publish(message, path(log))?;
                answer
            }
        };
        self.send_for_ann(answer)?;
        let Holding { entries, outcome } = self.ann.holding().map_err(|_| "Ann's record is unreadable")?;
        if worth_to_ann(outcome) < worth_to_ann(self.anns_result) {
            return Err("Ann loses her result");
        }
        let is_bobs_fork = entries
            .iter()
            .zip(&self.anns_log)
            .position(|(new, old)| new != old)
            .is_some_and(|index| !is_anns(index + 1));
        self.has_result_from_aside |=
            outcome != self.anns_result && is_bobs_fork && matches!(step, Step::Bob(..));
        (self.anns_log, self.anns_result) = (entries, outcome);
        Ok(true)
    }

    fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self.ann.record(), self.judge.record(), BTreeSet::from_iter(&self.messages)).hash(&mut hasher);
        hasher.finish()
    }

    fn check(&self) -> Result<(), Breach> {
        let judged = self.judge.holding().map_err(|_| "the judge's record is unreadable")?;
        let at_once = Machine::default();
        let conflicts = at_once.import(self.messages.iter().rev());
        refuse_accusation(forks_of(&conflicts), "a judge names Ann")?;
        if at_once.holding().as_ref() != Ok(&judged) {
            return Err("two judges disagree");
        }
        let verified = receive(self.messages.join("\n").as_bytes(), None, &GAMES);
        if verified.is_ok_and(|thread| thread.game.log().entries() != judged.entries) {
            return Err("verify disagrees with a judge's store");
        }
        self.check_judges_result(&judged, &conflicts)
    }
}
