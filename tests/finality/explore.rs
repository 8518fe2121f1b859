//! The two ways through a world: every sequence of steps to a depth, and long walks.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Debug;

use super::common::games::Chooser;

/// A promise that does not hold, in words that are the same for each case of it.
pub type Breach = &'static str;

pub trait World: Clone {
    type Step: Debug + Clone;

    /// Each with how likely a walk is to take it. `is_walk` adds steps that would make a whole search too wide.
    fn steps(&self, is_walk: bool) -> Vec<(Self::Step, usize)>;

    /// Whether the step could be taken.
    fn take(&mut self, step: &Self::Step) -> Result<bool, Breach>;

    /// Equal for worlds that have the same future.
    fn fingerprint(&self) -> u64;

    /// The checks that need only be made once for each fingerprint.
    fn check(&self) -> Result<(), Breach>;
}

#[derive(Default)]
pub struct Findings {
    pub states: usize,
    /// The shortest way to each.
    breaches: BTreeMap<Breach, Vec<String>>,
}

impl Findings {
    fn note(&mut self, breach: Breach, story: &[String]) {
        let known = self.breaches.entry(breach).or_insert_with(|| story.to_vec());
        if story.len() < known.len() {
            *known = story.to_vec();
        }
    }

    /// A search that reaches fewer states has been refused steps that it should have taken.
    #[track_caller]
    pub fn expect_none(&self, least_states: usize) {
        let told =
            self.breaches.iter().map(|(breach, story)| format!("{breach}:\n  {}\n", story.join("\n  ")));
        assert!(self.breaches.is_empty(), "in {} states:\n{}", self.states, told.collect::<String>());
        assert!(self.states >= least_states, "only {} states were reached", self.states);
        println!("{} states", self.states);
    }
}

pub fn search<W: World>(start: &W, depth: usize) -> Findings {
    let mut findings = Findings::default();
    descend(start, depth, &mut Vec::new(), &mut HashMap::new(), &mut findings);
    findings
}

/// `seen` has the depth that was left at each state.
fn descend<W: World>(
    world: &W,
    depth: usize,
    story: &mut Vec<String>,
    seen: &mut HashMap<u64, usize>,
    findings: &mut Findings,
) {
    let Some(depth) = depth.checked_sub(1) else { return };
    for (step, _) in world.steps(false) {
        let mut next = world.clone();
        story.push(format!("{step:?}"));
        match next.take(&step) {
            Ok(false) => {}
            Err(breach) => findings.note(breach, story),
            Ok(true) => {
                let earlier = seen.get(&next.fingerprint()).copied();
                if earlier.is_none() {
                    findings.states += 1;
                    next.check().unwrap_or_else(|breach| findings.note(breach, story));
                }
                if earlier.is_none_or(|left| left < depth) {
                    seen.insert(next.fingerprint(), depth);
                    descend(&next, depth, story, seen, findings);
                }
            }
        }
        story.pop();
    }
}

pub fn walk<W: World>(start: &W, seeds: u64, length: usize) -> Findings {
    let mut findings = Findings::default();
    for seed in 0..seeds {
        let mut chooser = Chooser::new(seed);
        let mut world = start.clone();
        let mut story = Vec::new();
        for _ in 0..length {
            let steps = world.steps(true);
            let weighted: Vec<_> = steps.iter().flat_map(|(step, weight)| vec![step; *weight]).collect();
            let step = weighted[chooser.below(weighted.len())];
            let taken = world.take(step);
            if taken == Ok(false) {
                continue;
            }
            story.push(format!("{step:?}"));
            findings.states += 1;
            if let Err(breach) = taken.and_then(|_| world.check()) {
                findings.note(breach, &story);
                break;
            }
        }
    }
    findings
}
