//! The verified logs of a delivery, boiled down to the tip of each branch of each game.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use super::Thread;
use crate::game::Rules;
use crate::log::{Body, Envelope, Hash, LogError};
use crate::referee::{Evidence, Match, Placing};

/// A log is first tried as an earlier state of this many tips. Few games have more than one.
const MOST_TIPS_TRIED: usize = 4;

/// A log that no other log of a [`Collection`](super::Collection) extends or replaces.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Branch {
    /// The log, with the riders of every copy.
    pub game: Match,
    /// The file, and the message or line within it, in words that are safe to print.
    pub place: String,
    /// The mail that sent it.
    pub thread: Option<Thread>,
    /// For a game's first branch, those that take-backs have replaced. A later log can bring one back.
    pub(crate) replaced: Vec<Match>,
    /// Whether a rider that came with it was damaged.
    pub(crate) has_lost_rider: bool,
}

impl Branch {
    pub(crate) fn logs(&self) -> impl Iterator<Item = &Match> {
        [&self.game].into_iter().chain(&self.replaced)
    }
}

/// A mail that holds a log.
#[derive(Debug, Clone)]
pub struct Mailing {
    pub mail: Arc<Thread>,
    /// Whether it only quotes or forwards it.
    pub is_relayed: bool,
}

impl Mailing {
    /// Of the mails that hold one log, the one that sent it comes first.
    fn precedence(&self) -> impl Ord + '_ {
        (self.is_relayed, self.mail.rank_in_sending(), self.mail.references.len(), &self.mail)
    }

    fn earlier(self, other: Self) -> Self {
        if other.precedence() < self.precedence() { other } else { self }
    }
}

/// Where a log was found.
#[derive(Debug)]
pub struct LogSource {
    pub place: String,
    pub mailing: Option<Mailing>,
    /// Whether it was seen only as a turn that has been amended, or in a mail that may never have been sent.
    pub is_withdrawn: bool,
    pub has_lost_rider: bool,
}

impl LogSource {
    pub fn seen_again(&mut self, mailing: Option<Mailing>, is_withdrawn: bool) {
        self.mailing = self.mailing.take().into_iter().chain(mailing).reduce(Mailing::earlier);
        self.is_withdrawn &= is_withdrawn;
    }
}

/// A log that has been checked.
pub struct Known {
    id: Hash,
    entries: usize,
    head: Hash,
    /// `None` if its signature alone has shown that a tip holds all of it.
    game: Option<Match>,
}

#[derive(Debug)]
struct Tip {
    game: Match,
    place: String,
    is_withdrawn: bool,
    has_lost_rider: bool,
}

#[derive(Debug, Default)]
struct Tree {
    tips: Vec<Tip>,
    /// The mail that sent each log, by its count of entries and its head.
    mailings: BTreeMap<(usize, Hash), Mailing>,
    /// The texts of the riders that have been verified.
    riders: HashSet<String>,
}

#[derive(Debug)]
pub struct Branches {
    rules: Vec<&'static Rules>,
    /// By the game's id.
    trees: HashMap<Hash, Tree>,
    work: usize,
}

impl Branches {
    pub fn new(games: &[&'static Rules]) -> Self {
        Self { rules: games.to_vec(), trees: HashMap::new(), work: 0 }
    }

    /// How many characters and entries have been replayed. The first log is free, however long.
    pub fn work(&self) -> usize {
        self.work
    }

    pub fn check(&mut self, text: &str) -> Result<Known, LogError> {
        let envelope = Envelope::parse(text)?;
        if let Some(known) = self.within_a_tip(&envelope) {
            return Ok(known);
        }
        self.work += if self.work == 0 { 1 } else { text.len() + envelope.count() };
        self.verify(text)
    }

    /// The same for a guess, whose work the guesser counts.
    pub fn check_guess(&self, text: &str) -> Result<Known, LogError> {
        self.within_a_tip(&Envelope::parse(text)?).map_or_else(|| self.verify(text), Ok)
    }

    fn verify(&self, text: &str) -> Result<Known, LogError> {
        let game = Match::verify_among(text, &self.rules)?;
        let log = game.log();
        Ok(Known { id: *log.id_bytes(), entries: log.entries().len(), head: log.head(), game: Some(game) })
    }

    fn within_a_tip(&self, envelope: &Envelope) -> Option<Known> {
        let id = envelope.header.id();
        let tips = self.trees.get(&id)?.tips.iter().take(MOST_TIPS_TRIED);
        let log = tips.map(|tip| tip.game.log()).find(|log| {
            let shows_other_turns = matches!(&envelope.body,
                Body::Readable(entries) if entries.iter().zip(log.entries()).any(|(one, other)| one != other));
            !shows_other_turns && envelope.is_signed_along(log)
        })?;
        Some(Known { id, entries: envelope.count(), head: *log.head_at(envelope.count())?, game: None })
    }

    /// The game of a known log, which its riders are checked against.
    pub fn replayed<'a>(&mut self, known: &'a mut Known, text: &str) -> Result<&'a mut Match, LogError> {
        let game = match known.game.take() {
            Some(game) => game,
            None => {
                // Only a player can have signed it, so it weighs less than a stranger's text.
                self.work += (text.len() + known.entries) / 16;
                Match::verify_among(text, &self.rules)?
            }
        };
        Ok(known.game.insert(game))
    }

    pub fn has_rider(&self, known: &Known, rider: &str) -> bool {
        self.trees.get(&known.id).is_some_and(|tree| tree.riders.contains(rider))
    }

    pub fn note_riders(&mut self, known: &Known, riders: Vec<String>) {
        self.trees.entry(known.id).or_default().riders.extend(riders);
    }

    pub fn add(&mut self, known: Known, source: LogSource) {
        let tree = self.trees.entry(known.id).or_default();
        if let Some(mailing) = source.mailing {
            let state = (known.entries, known.head);
            let other = tree.mailings.remove(&state);
            tree.mailings.insert(state, other.into_iter().fold(mailing, Mailing::earlier));
        }
        if let Some(game) = known.game {
            let LogSource { place, is_withdrawn, has_lost_rider, .. } = source;
            tree.add(Tip { game, place, is_withdrawn, has_lost_rider });
        }
        for tip in tree.tips.iter_mut().filter(|tip| tip.game.log().head() == known.head) {
            tip.is_withdrawn &= source.is_withdrawn;
        }
    }

    /// The branches of each game, by its id.
    pub fn finish(self) -> Vec<Vec<Branch>> {
        let by_id: BTreeMap<Hash, Tree> = self.trees.into_iter().collect();
        by_id.into_values().map(Tree::finish).collect()
    }
}

impl Tree {
    fn add(&mut self, mut new: Tip) {
        let mut is_within_a_tip = false;
        self.tips.retain_mut(|tip| {
            if tip.game.log().holds(new.game.log()) {
                tip.game.adopt_riders(&new.game);
                is_within_a_tip = true;
            } else if new.game.log().holds(tip.game.log()) {
                new.game.adopt_riders(&tip.game);
                return false;
            }
            true
        });
        if !is_within_a_tip {
            self.tips.push(new);
        }
    }

    /// Shares the riders among the tips, and takes out those that a take-back has replaced.
    fn take_replaced(&mut self) -> Vec<Match> {
        if self.tips.len() == 1 || self.tips.iter().all(|tip| tip.game.rider_text().is_empty()) {
            return Vec::new();
        }
        let evidence = Evidence::of(self.tips.iter().map(|tip| &tip.game));
        let (standing, verdict) = evidence.judge(None);
        self.tips.iter_mut().for_each(|tip| tip.game = evidence.with_riders(&tip.game));
        let is_replaced =
            |tip: &mut Tip| matches!(verdict.place(&tip.game, &standing), Placing::TakenBack { .. });
        self.tips.extract_if(.., is_replaced).map(|tip| tip.game).collect()
    }

    fn finish(mut self) -> Vec<Branch> {
        let mut replaced = self.take_replaced();
        let mut tips = std::mem::take(&mut self.tips);
        tips.sort_by_cached_key(|tip| {
            let log = tip.game.log();
            let mailing = self.mailings.get(&(log.entries().len(), log.head()));
            let sent = mailing.and_then(|mailing| mailing.mail.time()).unwrap_or((u64::MAX, 0));
            (Reverse(log.entries().len()), tip.is_withdrawn, sent, log.to_string())
        });
        let branch = |tip: Tip| Branch {
            thread: self.thread_of(&tip.game),
            game: tip.game,
            place: tip.place,
            has_lost_rider: tip.has_lost_rider,
            replaced: std::mem::take(&mut replaced),
        };
        tips.into_iter().map(branch).collect()
    }

    /// What a player would have kept who had read each mail of the branch in its turn.
    fn thread_of(&self, game: &Match) -> Option<Thread> {
        let log = game.log();
        (0..=log.entries().len()).fold(None, |kept, entries| {
            let Some(mailing) = log.head_at(entries).and_then(|head| self.mailings.get(&(entries, *head)))
            else {
                return kept;
            };
            let arrived = mailing.mail.holding(log, entries, mailing.is_relayed);
            Thread::to_keep(kept.as_ref(), Some(&arrived), game)
        })
    }
}
