//! The one way in which anything comes into a record: a paste, an import, a backup, a synchroniser's copy, or the record
//! of a game that was put away. Which branch stands is the referee's verdict, and this only acts on it.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::GameRecord;
use crate::game::Outcome;
use crate::log::{Log, Mode, PublicKey, Relation, Seat};
use crate::referee::{Evidence, Match, Placing};
use crate::transport::{Branch, Delivery, Thread};

/// Past this many, the branches that matter least are dropped, so that an opponent cannot slow a game to a halt.
const MOST_BRANCHES: usize = 256;

/// What has come of one game.
pub struct Incoming<'a> {
    /// In their order of precedence. There is at least one.
    pub logs: Vec<&'a Match>,
    /// The mail that brought a log.
    pub threads: Vec<(&'a Match, &'a Thread)>,
    /// The other record that they are from. Unlike a message, it may hold turns that were never sent.
    pub record: Option<&'a GameRecord>,
    /// In seconds since 1970.
    pub date: u64,
}

impl<'a> Incoming<'a> {
    pub fn message(delivery: &'a Delivery, date: u64) -> Self {
        let threads = delivery.thread.iter().map(|thread| (&delivery.game, thread)).collect();
        Self { logs: delivery.logs().collect(), threads, record: None, date }
    }

    pub fn mailbox(branches: &'a [Branch], now: u64) -> Self {
        let threads = branches.iter().filter_map(|it| Some((&it.game, it.thread.as_ref()?))).collect();
        let date = branches[0].thread.as_ref().and_then(Thread::date).map_or(now, |date| date.min(now));
        Self { logs: branches.iter().flat_map(Branch::logs).collect(), threads, record: None, date }
    }

    pub fn record(record: &'a GameRecord) -> Self {
        Self {
            logs: [&record.game].into_iter().chain(record.other_branches()).collect(),
            threads: record.thread.iter().map(|thread| (&record.game, thread)).collect(),
            record: Some(record),
            date: record.updated,
        }
    }

    /// The record that a machine which has never seen the game starts from, and merges this into.
    pub fn first_record(&self) -> GameRecord {
        let first = self.logs[0];
        if self.record.is_some() || self.logs.len() == 1 {
            return GameRecord::first(first.clone(), self.date);
        }
        let (standing, verdict) = Evidence::of(self.logs.iter().copied()).judge(None);
        // The signatures cannot tell which of two unanswered turns was sent, but the mail can.
        let is_a_tie = standing.outcome().is_none()
            && standing.log().entries().len() == first.log().entries().len()
            && matches!(verdict.place(first, &standing), Placing::Forks(_));
        GameRecord::first(if is_a_tie { first.clone() } else { standing }, self.date)
    }
}

impl GameRecord {
    /// `keys` are this player's.
    pub fn merge(&mut self, incoming: &Incoming, keys: &[PublicKey]) {
        if let Some(other) = incoming.record {
            self.follow_amendment_in(other);
        }
        let known_logs: Vec<Log> =
            self.evidence.tips().iter().map(|tip| tip.log().clone()).chain(self.replaced_logs()).collect();
        let earlier_head = self.game.log().head();
        let mut held = self.game.clone();
        for log in &incoming.logs {
            self.add_to_evidence(log, &mut held, keys, incoming.record.is_some());
        }
        self.my_seat = seat_among(&held, keys);
        self.judge_holding(held);
        self.drop_needless_branches();
        if self.game.log().head() != earlier_head {
            self.note_news(&known_logs, incoming.date);
        }
        self.note_refusal_in(&incoming.logs);
        for (log, thread) in &incoming.threads {
            if !matches!(self.verdict.place(log, &self.game), Placing::Forks(_)) {
                self.thread = Thread::to_keep(self.thread.as_ref(), Some(thread), &self.game);
            }
        }
        if let Some(other) = incoming.record {
            self.fill_from(other);
        }
    }

    /// Another record may know that this one's turn was amended before it was sent.
    fn follow_amendment_in(&mut self, other: &Self) {
        if other.has_replaced(self.game.log()) && !self.has_replaced(other.game.log()) {
            let replaced = self.game.log().clone();
            self.evidence.add(&other.game);
            self.evidence.remove(&replaced);
            self.switch_to(other.game.clone(), other.updated);
        }
        let unknown: Vec<String> =
            other.replaced.iter().filter(|it| !self.replaced.contains(it)).cloned().collect();
        self.replaced.extend(unknown);
    }

    /// Takes on what no message holds.
    fn fill_from(&mut self, other: &Self) {
        self.level = self.level.or(other.level);
        if self.game.log().head() == other.game.log().head() {
            self.answered = self.answered.take().or(other.answered.clone());
            self.answered_before = self.answered_before.take().or(other.answered_before.clone());
        }
        let is_on_my_branch =
            |entry: &usize| self.game.log().head_at(*entry) == other.game.log().head_at(*entry);
        self.refused = self.refused.max(other.refused.filter(is_on_my_branch));
    }

    /// `held` is the branch that this player is on, which only the cases here can change without a verdict.
    fn add_to_evidence(&mut self, log: &Match, held: &mut Match, keys: &[PublicKey], is_from_record: bool) {
        let parting = log.log().parting_from(held.log());
        let is_never_sent = (is_from_record || self.has_replaced(log.log()))
            && seat_among(held, keys).is_some_and(|seat| self.is_unanswered_second_turn(log, held, seat));
        let answers_replaced_turn =
            !is_never_sent && parting.is_some_and(|at| self.was_sent_after_all(log, at));
        let is_alone = held.log().header.mode != Mode::TwoPlayer;
        if parting.is_some() && !answers_replaced_turn && (is_alone || is_never_sent) {
            return held.adopt_riders(log);
        }
        self.evidence.add(log);
        if answers_replaced_turn {
            self.evidence.remove(held.log());
        }
        let is_first_answer = held.log().key_of(Seat::Guest).is_none() && log.log().holds(held.log());
        let brings_my_seat = seat_among(held, keys).is_none() && seat_among(log, keys).is_some();
        if answers_replaced_turn || is_first_answer || brings_my_seat {
            *held = log.clone();
        }
        let is_news = log.log().holds(held.log()) && log.log().head() != held.log().head();
        if is_news
            && seat_among(held, keys).is_some()
            && let Some(promised) = self.evidence.with_riders(log).as_promised()
        {
            *held = promised;
        }
    }

    /// Whether a log parts from the held one at a turn of this seat's, and nothing shows that the opponent has had it.
    fn is_unanswered_second_turn(&self, log: &Match, held: &Match, seat: Seat) -> bool {
        let Some(entry) = log.log().parting_from(held.log()).filter(|&entry| entry > 0) else { return false };
        let is_mine =
            log.log().seat_of(entry - 1) == seat && log.log().key_of(seat) == held.log().key_of(seat);
        let mut promises = self.evidence.promises().clone();
        promises.adopt(log.promises());
        is_mine
            && log.takeback_at(entry).is_none()
            && held.takeback_at(entry).is_none()
            && log.chosen_through(seat.other()) < entry
            && !promises.has_free_entry_after(log.log(), seat.other(), entry)
    }

    /// Whether a log answers a turn that was amended, and has come before any answer to the amendment.
    fn was_sent_after_all(&self, log: &Match, parting: usize) -> bool {
        let answered = self.answered.as_ref().and_then(|text| text.parse::<Log>().ok());
        answered.is_some_and(|answered| answered.entries().len() + 1 == parting)
            && self.replaced_logs().any(|replaced| log.log().relation_to(&replaced) == Relation::Extends)
    }

    /// Has the referee judge, with `held` as the branch that this player is on, and keeps the promises of what stands.
    pub fn judge_holding(&mut self, held: Match) {
        let earlier = self.game.log().clone();
        self.evidence.add(&held);
        self.adopt_verdict(&held, self.game.outcome().filter(|_| held.log().head() == earlier.head()));
        while let Some(answered) = self.with_due_promise() {
            self.evidence.add(&answered);
            self.adopt_verdict(&answered, None);
        }
        self.refused.take_if(|entry| self.game.log().head_at(*entry) != earlier.head_at(*entry));
    }

    /// For after a rider has been added to the game.
    pub fn judge_again(&mut self) {
        self.judge_holding(self.game.clone());
    }

    /// Only a player adds a promised answer, so that what a judge holds depends on the messages alone.
    fn with_due_promise(&self) -> Option<Match> {
        // The answer could end the game, and so undo the resignation of the player who has just moved.
        let has_mover_resigned = self.game.resigners().any(|seat| seat == self.game.log().last_seat());
        let is_due =
            self.my_seat.is_some() && !has_mover_resigned && self.game.undecided_takeback().is_none();
        if is_due { self.game.with_promised_answer() } else { None }
    }

    fn drop_needless_branches(&mut self) {
        let is_mine = |seat| self.my_seat == Some(seat);
        let is_lost =
            |seat: Seat| self.game.outcome() == Some(Outcome::Won(self.game.log().side_of(seat).other()));
        let is_needless = |tip: &&Match| match self.verdict.place(tip, &self.game) {
            // The same first move from the guest's other device.
            Placing::Same | Placing::Older => true,
            // It may have been amended on another machine. If it was sent, its answer will bring it back. In a lost game
            // no answer will come, and it can cost nothing, so there it stays and the player sees what a judge sees.
            Placing::Forks(fork) => {
                let seat = tip.log().last_seat();
                let is_my_turn =
                    is_mine(seat) && fork.signer.is_some() && fork.entry == tip.log().entries().len();
                is_my_turn && !is_lost(seat) && !tip.is_complete() && tip.undecided_takeback().is_none()
            }
            _ => false,
        };
        let (mut needless, mut others): (Vec<&Match>, Vec<&Match>) =
            self.other_branches().partition(is_needless);
        // One branch of each request of this player's stays whatever comes, since their export has to explain it.
        let mut own_requests = BTreeSet::new();
        others.retain(|tip| !self.own_request_in(tip).is_some_and(|entry| own_requests.insert(entry)));
        others.sort_by_key(|tip| Reverse((tip.is_complete(), tip.log().entries().len())));
        needless.extend(others.iter().skip(MOST_BRANCHES));
        let needless: Vec<Log> = needless.into_iter().map(|tip| tip.log().clone()).collect();
        if !needless.is_empty() {
            needless.iter().for_each(|log| self.evidence.remove(log));
            self.judge_again();
        }
    }

    /// The stored log has changed, by entries that none of `known_logs` has.
    fn note_news(&mut self, known_logs: &[Log], now: u64) {
        let log = self.game.log();
        let shared = known_logs.iter().map(|known| log.entries_shared_with(known)).max().unwrap_or(0);
        let unpromised =
            (shared..log.entries().len()).filter(|&index| self.game.promise_for(index).is_none());
        self.signed_elsewhere.extend(unpromised.map(|index| log.seat_of(index)));
        self.close_last_turn();
        self.updated = now;
    }

    /// Only the decider's own pbm can say that they have refused, so anyone else's word for that is passed over.
    fn note_refusal_in(&mut self, logs: &[&Match]) {
        let refusals = logs
            .iter()
            .filter(|log| log.log().head() == self.game.log().head())
            .filter_map(|log| log.refusal());
        let is_for_me = |entry: &usize| {
            self.my_seat != Some(self.game.log().last_seat()) && self.requests().any(|it| it.entry == *entry)
        };
        self.refused = self.refused.max(refusals.filter(is_for_me).max());
    }

    /// Goes on from another branch of a fork, by this player's choice.
    pub fn switch_to(&mut self, branch: Match, now: u64) {
        let left = self.game.log().clone();
        if left.header.mode != Mode::TwoPlayer {
            self.evidence.remove(&left);
        }
        self.judge_holding(branch);
        self.drop_needless_branches();
        self.note_news(&[left], now);
        self.answered_before = None;
    }

    fn replaced_logs(&self) -> impl Iterator<Item = Log> {
        self.replaced.iter().flat_map(|text| text.parse())
    }

    pub fn has_replaced(&self, log: &Log) -> bool {
        self.replaced_logs().any(|replaced| log.relation_to(&replaced) == Relation::Same)
    }
}

fn seat_among(game: &Match, keys: &[PublicKey]) -> Option<Seat> {
    game.seat_of(game.seating().choose_seated_key(keys, game.to_move())?)
}
