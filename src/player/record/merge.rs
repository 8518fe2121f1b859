//! How a record takes in logs. Which branch stands is the referee's verdict, and this only acts on it.

use std::collections::BTreeSet;

use super::GameRecord;
use crate::game::Outcome;
use crate::log::{Log, Mode, PublicKey, Relation, Seat};
use crate::notation::Entry;
use crate::player::base::error::PlayerError;
use crate::referee::{Comparison, Fate, Insider, Match, Placing, Refusal};

/// Past this many, the branches that matter least are dropped, so that an opponent cannot slow a game to a halt.
const MOST_BRANCHES: usize = 256;

/// A log, once the record has taken it in.
#[derive(Debug, Clone)]
pub struct Arrival {
    /// With every rider that the record knows, and the answers that they promise.
    pub game: Match,
    pub placing: Placing,
    /// The answers that were added to it, each with the seat that promised it.
    pub kept_promises: Vec<(Seat, Entry)>,
}

impl Arrival {
    pub fn is_newest(&self) -> bool {
        self.placing == Placing::Same
    }
}

/// The new branch of a take-back that does not stand.
#[derive(Debug, Clone, Copy)]
pub struct Request<'a> {
    pub branch: &'a Match,
    /// The entry that it would replace, counted from 1.
    pub entry: usize,
    /// Whether it waits for a decision. Once either player has gone on with the old branch, it does not.
    pub is_open: bool,
}

impl Request<'_> {
    pub fn asker(&self) -> Seat {
        self.branch.log().seat_of(self.entry - 1)
    }
}

impl GameRecord {
    /// Takes in logs that have come from elsewhere, all at once. `keys` are this player's.
    pub fn take<'a>(&mut self, logs: impl IntoIterator<Item = &'a Match>, keys: &[PublicKey], now: u64) {
        let known_logs: Vec<Log> =
            self.evidence.tips().iter().map(|tip| tip.log().clone()).chain(self.replaced_logs()).collect();
        let known_requests: BTreeSet<usize> = self.requests().map(|request| request.entry).collect();
        let earlier_head = self.game.log().head();

        let mut held = self.game.clone();
        for log in logs {
            self.add_to_evidence(log, &mut held, keys);
        }
        self.my_seat = seat_among(&held, keys);
        self.judge_holding(held);
        if self.drop_needless_branches() {
            self.judge_again();
        }

        if self.game.log().head() != earlier_head {
            self.note_news(&known_logs, now);
        }
        let new_requests = self.requests().map(|it| it.entry).filter(|entry| !known_requests.contains(entry));
        self.open_requests.extend(new_requests.collect::<Vec<_>>());
    }

    /// `held` is the branch that this player is on, which only the cases here can change without a verdict.
    fn add_to_evidence(&mut self, log: &Match, held: &mut Match, keys: &[PublicKey]) {
        let parts = log.log().parting_from(held.log()).is_some();
        let is_alone = held.log().header.mode != Mode::TwoPlayer;
        let answers_replaced_turn = parts && self.is_answer_to_replaced_turn(log.log());
        if parts && !answers_replaced_turn && (is_alone || self.has_replaced(log.log())) {
            return held.adopt_riders(log);
        }
        self.evidence.add(log);
        if answers_replaced_turn {
            // So that was the turn that was sent.
            self.evidence.remove(held.log());
            self.replaced.clear();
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

    /// Has the referee judge, with `held` as the branch that this player is on, and keeps the promises of what stands.
    pub fn judge_holding(&mut self, held: Match) {
        let earlier_head = self.game.log().head();
        self.evidence.add(&held);
        self.adopt_verdict(&held, self.verdict.outcome.is_some() && held.log().head() == earlier_head);
        while let Some(answered) = self.with_due_promise() {
            self.evidence.add(&answered);
            self.adopt_verdict(&answered, self.verdict.outcome.is_some());
        }
        if self.game.log().head() != earlier_head {
            self.open_requests.clear();
        }
    }

    /// For after a rider has been added to the game.
    pub fn judge_again(&mut self) {
        self.judge_holding(self.game.clone());
    }

    pub fn adopt_verdict(&mut self, held: &Match, has_result: bool) {
        let insider = self.my_seat.map(|seat| Insider { seat, held, has_result });
        (self.game, self.verdict) = self.evidence.judge(insider);
    }

    /// Only a player adds a promised answer, so that what a judge holds depends on the messages alone.
    fn with_due_promise(&self) -> Option<Match> {
        // The answer could end the game, and so undo the resignation of the player who has just moved.
        let has_mover_resigned = self.game.resigners().any(|seat| seat == self.game.log().last_seat());
        let is_due =
            self.my_seat.is_some() && !has_mover_resigned && self.game.undecided_takeback().is_none();
        if is_due { self.game.with_promised_answer() } else { None }
    }

    /// Tells whether there were any.
    fn drop_needless_branches(&mut self) -> bool {
        let is_mine = |seat| self.my_seat == Some(seat);
        let is_won_against =
            |seat: Seat| self.verdict.outcome == Some(Outcome::Won(self.game.log().side_of(seat).other()));
        // It may have been amended long ago, and never sent. If it was sent, its answer will bring it back. In a lost
        // game no answer will come, and it can cost nothing, so there it stays and the player sees what a judge sees.
        let is_my_stray_turn = |tip: &Match| {
            let log = tip.log();
            let forks_at_its_end = matches!(self.verdict.place(tip, &self.game),
                Placing::Forks(fork) if fork.entry == log.entries().len() && fork.signer.is_some());
            is_mine(log.last_seat())
                && !is_won_against(log.last_seat())
                && forks_at_its_end
                && !tip.is_complete()
                && tip.undecided_takeback().is_none()
        };
        let (mut needless, mut others): (Vec<&Match>, Vec<&Match>) =
            self.other_branches().partition(|tip| is_my_stray_turn(tip));
        if others.len() > MOST_BRANCHES {
            others.sort_by_cached_key(|tip| {
                let is_my_takeback = tip.takebacks().any(|it| is_mine(tip.log().seat_of(it.entry - 1)));
                std::cmp::Reverse((is_my_takeback, tip.is_complete(), tip.log().entries().len()))
            });
            needless.extend(others.drain(MOST_BRANCHES..));
        }
        let needless: Vec<Log> = needless.into_iter().map(|tip| tip.log().clone()).collect();
        needless.iter().for_each(|log| self.evidence.remove(log));
        !needless.is_empty()
    }

    /// The stored log has changed, by entries that none of `known_logs` has.
    fn note_news(&mut self, known_logs: &[Log], now: u64) {
        let log = self.game.log();
        let shared = known_logs.iter().map(|known| shared_entries(log, known)).max().unwrap_or(0);
        let unpromised =
            (shared..log.entries().len()).filter(|&index| self.game.promise_for(index).is_none());
        self.signed_elsewhere.extend(unpromised.map(|index| log.seat_of(index)));
        self.close_last_turn();
        self.updated = now;
    }

    /// Where a log stands that the record has taken in.
    pub fn arrival(&self, log: &Match) -> Arrival {
        let mut game = self.evidence.with_riders(log);
        let mut kept_promises = Vec::new();
        let is_played = |answered: &Match| self.my_seat.is_some() && self.game.log().holds(answered.log());
        while let Some(answered) = game.with_promised_answer().filter(is_played) {
            let last = answered.log().entries().len() - 1;
            kept_promises
                .extend(answered.log().entry(last).map(|answer| (answered.log().last_seat(), answer)));
            game = self.evidence.with_riders(&answered);
        }
        Arrival { placing: self.verdict.place(&game, &self.game), game, kept_promises }
    }

    /// The tip of each branch that does not stand: forks, other answers, and both kinds of a take-back's losers.
    pub fn other_branches(&self) -> impl DoubleEndedIterator<Item = &Match> {
        self.evidence.tips().iter().filter(|tip| tip.log().head() != self.game.log().head())
    }

    /// Every request to replace an entry of the stored log, by rising entry. A refused one is kept for good.
    pub fn requests(&self) -> impl DoubleEndedIterator<Item = Request<'_>> {
        let request = |branch| match self.verdict.place(branch, &self.game) {
            Placing::Request { entry, .. } => {
                let is_untouched = self.my_seat.is_none() || self.open_requests.contains(&entry);
                Some(Request {
                    branch,
                    entry,
                    is_open: is_untouched && self.game.is_open_to_takeback_of(entry),
                })
            }
            _ => None,
        };
        let mut requests: Vec<Request> = self.other_branches().filter_map(request).collect();
        requests.sort_by_key(|request| request.entry);
        requests.into_iter()
    }

    /// Where this player has signed two entries, and the opponent has answered the one that is not stored: that branch,
    /// and the entry's number.
    pub fn branch_answered_elsewhere(&self) -> Option<(&Match, usize)> {
        let seat = self.my_seat.filter(|_| self.verdict.outcome.is_none())?;
        let log = self.game.log();
        let answered_fork = |branch| {
            let Placing::Forks(fork) = self.verdict.place(branch, &self.game) else { return None };
            let index = fork.entry.checked_sub(1)?;
            let is_mine = log.seat_of(index) == seat && branch.log().author_of(index) == log.author_of(index);
            let is_answered = |log: &Log| log.has_entry_after(seat.other(), fork.entry);
            (is_mine && is_answered(branch.log()) && !is_answered(log)).then_some((branch, fork.entry))
        };
        self.other_branches().filter_map(answered_fork).max_by_key(|(branch, _)| branch.log().entries().len())
    }

    /// Goes on from another branch of a fork, by this player's choice.
    pub fn switch_to(&mut self, branch: Match, now: u64) {
        let left = self.game.log().clone();
        if left.header.mode != Mode::TwoPlayer {
            self.evidence.remove(&left);
        }
        self.judge_holding(branch);
        if self.drop_needless_branches() {
            self.judge_again();
        }
        self.note_news(&[left], now);
        self.answered_before = None;
    }

    fn replaced_logs(&self) -> impl Iterator<Item = Log> {
        self.replaced.iter().flat_map(|text| text.parse())
    }

    pub fn is_answer_to_replaced_turn(&self, log: &Log) -> bool {
        self.replaced_logs().any(|replaced| log.relation_to(&replaced) == Relation::Extends)
    }

    pub fn has_replaced(&self, log: &Log) -> bool {
        self.replaced_logs().any(|replaced| log.relation_to(&replaced) == Relation::Same)
    }

    /// Why nothing can be played on a log that has arrived, if that is so.
    pub fn obstacle(&self, arrival: &Arrival) -> Option<PlayerError> {
        let log = arrival.game.log();
        let id = log.short_id();
        if self.verdict.seat_taken_by.is_some() {
            return Some(PlayerError::SeatTaken { id });
        }
        let undecided = |entry: usize| PlayerError::TakebackUndecided {
            id: log.short_id(),
            turn: log.turns_within(entry),
            old: arrival.game.takeback_at(entry).map(|takeback| takeback.old.to_string()).unwrap_or_default(),
            new: log.entries()[entry - 1].clone(),
        };
        let goes_on = self.verdict.outcome.is_none();
        Some(match arrival.placing {
            Placing::Same => undecided(arrival.game.undecided_takeback().filter(|_| goes_on)?.entry),
            Placing::Older => PlayerError::Stale { id, turns: log.turns(), newest: self.game.log().turns() },
            Placing::PastTheEnd => Refusal::GameOver(self.game.view(None).status()).into(),
            Placing::TakenBack { entry } => PlayerError::TakenBack { id, turn: log.turns_within(entry) },
            Placing::Request { entry, fate: Fate::Undecided } => {
                PlayerError::TakebackInDoubt { id, turn: log.turns_within(entry) }
            }
            Placing::Request { entry, .. } if goes_on && self.game.may_agree_to_takeback_of(entry) => {
                undecided(entry)
            }
            Placing::Request { entry, .. } => {
                PlayerError::TakebackLapsed { id, turn: log.turns_within(entry), has_ended: !goes_on }
            }
            Placing::Forks(ref fork) => PlayerError::Fork { id, fork: Box::new(fork.clone()) },
        })
    }
}

fn seat_among(game: &Match, keys: &[PublicKey]) -> Option<Seat> {
    game.seat_of(game.seating().choose_seated_key(keys, game.to_move())?)
}

/// How many entries two logs of one game have in common.
fn shared_entries(one: &Log, other: &Log) -> usize {
    match one.parting_from(other) {
        Some(entry) => entry.saturating_sub(1),
        None => one.entries().len().min(other.entries().len()),
    }
}

impl GameRecord {
    /// Takes on what forgotten records of the game hold. A rider stands whichever branch the players have gone on from,
    /// but a fork that they have left behind stays there.
    pub(crate) fn remember(&mut self, others: &[Self], keys: &[PublicKey]) {
        for other in others {
            let logs = || other.other_branches().chain([&other.game]);
            logs().for_each(|log| self.game.adopt_riders(log));
            let fits = |log: &&Match| !matches!(log.compare(&self.game), Comparison::Forks(_));
            let fitting: Vec<&Match> = logs().filter(fits).collect();
            self.take(fitting, keys, other.updated);
        }
    }
}
