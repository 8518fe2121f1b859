//! The rules for a fork that a request explains. The *asker* signed both entries, and the other is the *decider*.

use super::branch::Branch;
use super::{Judge, worth};
use crate::log::{DiceKind, MOST_ANSWERS, Seat};
use crate::referee::{Fork, ForkKind, Match};

/// What has become of a request.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fate {
    /// Nothing shows that the decider has taken it up, so the old branch stands.
    Asked,
    /// The decider's answers to it may be conditional moves that the asker has put there. The old branch stands.
    Undecided,
    /// The decider has consented, or has played on it. The new branch stands.
    Agreed,
    /// The old branch had ended, and stands.
    Overtaken,
    /// The consent came too late, or two endings have crossed.
    Disputed(ForkKind),
}

impl<'a> Judge<'a> {
    /// `None` unless these are the old and the new branch of one take-back.
    pub(super) fn rule_on_takeback(&mut self, branches: &[Branch<'a>], entry: usize) -> Option<Branch<'a>> {
        let [one, other] = branches else { return None };
        let claim = |new: &Branch, old| new.asks_to_replace(old, entry).then(|| new.has_consent(entry));
        let (old, new) = match claim(one, other).cmp(&claim(other, one)) {
            std::cmp::Ordering::Less => (one, other),
            std::cmp::Ordering::Greater => (other, one),
            std::cmp::Ordering::Equal => return None,
        };
        let fate = self.fate_of(old, new, entry);
        if fate != Fate::Agreed && is_an_ending_after_the_fact(old, new, entry) {
            return None;
        }
        let heads = [new, old].map(|branch| branch.tip.log.head_at(entry).copied());
        self.verdict.fates.insert((heads[0]?, heads[1]?), fate);

        let Fate::Disputed(cause) = fate else {
            return Some(if fate == Fate::Agreed { new } else { old }.clone());
        };
        self.verdict.note_dispute(Fork::blameless(cause, new.tip, old.tip, entry));
        let standing = if has_asker_gone_on(new, entry) { new } else { old };
        let outcome = if have_two_endings(old, new) { None } else { standing.outcome };
        Some(Branch { outcome, ..standing.clone() })
    }

    pub(super) fn fate_of(&self, old: &Branch, new: &Branch, entry: usize) -> Fate {
        let decider = new.tip.log.seat_of(entry - 1).other();
        let is_in_time = old.tip.can_still_be_replaced_at(entry);
        if !self.is_accepted(old, new, entry) {
            let is_doubtful = new.has_entry_after(decider, entry)
                && !self.has_played_on(decider, old, entry)
                && old.outcome.is_none();
            return if is_doubtful { Fate::Undecided } else { Fate::Asked };
        }
        if old.outcome.is_some() && !has_asker_gone_on(new, entry) {
            fate_after_ending(old, new, entry, decider)
        } else if is_in_time {
            Fate::Agreed
        } else {
            Fate::Disputed(ForkKind::LateConsent)
        }
    }

    fn is_accepted(&self, old: &Branch, new: &Branch, entry: usize) -> bool {
        let decider = new.tip.log.seat_of(entry - 1).other();
        // Otherwise a loser could put a win in doubt by "asking" for the move that he really played.
        let is_deciders_win =
            new.tip.is_complete() && new.is_won_by(decider) && !old.has_surely_played_after(decider, entry);
        let is_taken_up = self.has_played_on(decider, new, entry)
            && (old.tip.can_still_be_replaced_at(entry) || self.holder_of(new, entry).is_some());
        new.has_consent(entry)
            || new.has_surely_played_after(decider, entry)
            || is_taken_up
            || is_deciders_win
    }
}

/// For a request that has been accepted, where the old branch has ended and the asker has not gone on.
fn fate_after_ending(old: &Branch, new: &Branch, entry: usize, decider: Seat) -> Fate {
    if !have_two_endings(old, new) {
        let is_just_resigned = old.own_ending().is_none() && old.outcome == new.outcome;
        let holds_on_the_new = is_just_resigned && old.tip.may_agree_to_takeback_of(entry);
        return if holds_on_the_new { Fate::Agreed } else { Fate::Overtaken };
    }
    // The decider may have answered the old move before they agreed, but not with the last entry of the game.
    let knew_the_ending = old.has_surely_played_after(decider, (entry + 1).min(old.entries() - 1));
    let asker = old.tip.log.side_of(decider.other());
    if !knew_the_ending && old.tip.can_still_be_replaced_at(entry) {
        Fate::Disputed(ForkKind::CrossedEndings)
    } else if worth(new.outcome, asker) > worth(old.outcome, asker) {
        Fate::Agreed
    } else {
        Fate::Overtaken
    }
}

/// No honest player asks to take back a move that has ended the game. If the other move has been played, the ending may
/// have been signed since, and a request must not make it count where a plain fork would not.
fn is_an_ending_after_the_fact(old: &Branch, new: &Branch, entry: usize) -> bool {
    let decider = new.tip.log.seat_of(entry - 1).other();
    let is_taken_up = new.has_entry_after(decider, entry) || new.has_consent(entry);
    let is_another_ending = new.tip.is_complete() && !old.is_won_by(decider);
    old.entries() == entry && old.tip.is_complete() && (is_taken_up || is_another_ending)
}

fn has_asker_gone_on(new: &Branch, entry: usize) -> bool {
    new.has_entry_after(new.tip.log.seat_of(entry - 1), entry)
}

fn have_two_endings(one: &Branch, other: &Branch) -> bool {
    one.own_ending().zip(other.own_ending()).is_some_and(|(one, other)| one != other)
}

/// How far an old branch may have gone. With sealed dice it is nowhere, because an answer gives rolls away.
impl Match {
    fn is_within(&self, entry: usize, entries_after: usize) -> bool {
        let allowed = if self.log.header.dice == DiceKind::Sealed { 0 } else { entries_after };
        self.log.entries().len() <= entry + allowed
    }

    /// Whether the decider can have consented honestly. Without a bound they could keep a request, and consent once
    /// they were losing. It allows for their answer, a whole line that it carried, and the asker's move after that.
    fn can_still_be_replaced_at(&self, entry: usize) -> bool {
        self.is_within(entry, 2 * MOST_ANSWERS + 2)
    }

    /// Whether the decider, who holds this log, has answered no later turn.
    pub(crate) fn may_agree_to_takeback_of(&self, entry: usize) -> bool {
        self.is_within(entry, 2)
    }

    /// Whether a request still waits for a decision: the game goes on, and the asker has not.
    pub(crate) fn is_open_to_takeback_of(&self, entry: usize) -> bool {
        self.to_move().is_some() && self.is_within(entry, 1)
    }
}
