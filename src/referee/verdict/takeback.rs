//! The rules for a fork that a request explains. The *asker* signed both entries, and the other is the *decider*.

use super::branch::Branch;
use super::judge::{Fate, Judge, worth};
use crate::log::{DiceKind, Seat};
use crate::referee::{Fork, ForkKind};

/// The two branches of one take-back.
pub(super) struct Request<'a, 'b> {
    old: &'b Branch<'a>,
    new: &'b Branch<'a>,
    entry: usize,
    asker: Seat,
    decider: Seat,
}

impl<'a, 'b> Request<'a, 'b> {
    /// If each asks to replace the other, one with a consent outweighs one without.
    pub fn between(one: &'b Branch<'a>, other: &'b Branch<'a>, entry: usize) -> Option<Self> {
        match (Self::to_replace(one, other, entry), Self::to_replace(other, one, entry)) {
            (Some(_), Some(_)) => None,
            (one_way, other_way) => one_way.or(other_way),
        }
    }

    fn to_replace(old: &'b Branch<'a>, new: &'b Branch<'a>, entry: usize) -> Option<Self> {
        let is_outweighed =
            || old.has_consent(entry) && !new.has_consent(entry) && old.asks_to_replace(new, entry);
        let asker = new.tip.log.seat_of(entry.checked_sub(1)?);
        let request = Self { old, new, entry, asker, decider: asker.other() };
        (new.asks_to_replace(old, entry) && !is_outweighed()).then_some(request)
    }

    /// Whether this is its old branch, and has given way.
    pub fn replaces(&self, branch: &Branch, judge: &Judge) -> bool {
        std::ptr::eq(self.old.tip, branch.tip) && self.fate(judge) == Fate::Agreed
    }

    /// Notes its fate, and gives the branch that stands.
    pub fn rule(&self, judge: &mut Judge) -> Branch<'a> {
        let Self { old, new, entry, .. } = *self;
        let fate = self.fate(judge);
        let [new_head, old_head] = [new, old].map(|it| *it.tip.log.head_at(entry).expect("they part here"));
        judge.fates.insert((new_head, old_head), fate);
        self.standing(fate, judge)
    }

    fn standing(&self, fate: Fate, judge: &Judge) -> Branch<'a> {
        let Self { old, new, entry, asker, decider } = *self;
        let new_stands = match fate {
            Fate::Agreed => true,
            Fate::Undecided => {
                judge.has_chosen(asker, new, entry)
                    || (judge.is_insider(asker) && !old.has_entry_after(decider, entry))
            }
            Fate::Disputed(ForkKind::LateConsent) => {
                // Where no result hangs on it, a player stays with the branch that they are playing.
                let is_played = judge.is_insider(decider) && judge.has_chosen(decider, new, entry);
                self.has_asker_gone_on(judge) || (is_played && new.ending().is_none())
            }
            _ => false,
        };
        let standing = if new_stands { new } else { old }.clone();
        let Fate::Disputed(cause) = fate else { return standing };
        let counts = standing.counts && cause != ForkKind::CrossedEndings && !old.is_given_up_by(asker);
        Branch { counts, ..standing }.disputed_by(Fork::blameless(cause, new.tip, old.tip, entry))
    }

    fn fate(&self, judge: &Judge) -> Fate {
        let Self { old, new, entry, asker, decider } = *self;
        let is_accepted = new.has_consent(entry)
            || new.tips.iter().any(|tip| tip.shows_acceptance(entry, judge.chosen_through(decider, tip)));
        let has_two_faults =
            new.has_consent(entry) && self.has_decider_gone_on(judge) && new.ending().is_some();
        if old.is_given_up_by(asker) && !(has_two_faults && self.has_asker_gone_on(judge)) {
            if is_accepted { Fate::Overtaken } else { Fate::Asked }
        } else if new.is_given_up_by(asker) {
            Fate::Agreed
        } else if !is_accepted {
            self.fate_without_acceptance(judge)
        } else if self.has_asker_gone_on(judge) {
            self.fate_once_the_asker_has_gone_on(judge)
        } else if self.has_old_ending(judge) {
            self.fate_after_an_old_ending(judge)
        } else {
            self.fate_while_the_old_branch_goes_on(judge)
        }
    }

    fn fate_without_acceptance(&self, judge: &Judge) -> Fate {
        let Self { old, new, entry, decider, .. } = *self;
        // Otherwise a loser could put a win in doubt by "asking" for the move that he really played.
        if new.is_won_by(decider) && (self.has_asker_gone_on(judge) || !old.has_entry_after(decider, entry)) {
            return Fate::Agreed;
        }
        let is_doubtful = judge.has_answered(decider, new, entry)
            && !judge.has_chosen(decider, old, entry)
            && old.outcome().is_none();
        if is_doubtful { Fate::Undecided } else { Fate::Asked }
    }

    /// An honest asker never goes back. An honest decider does so only to an ending that the asker has signed.
    fn fate_once_the_asker_has_gone_on(&self, judge: &Judge) -> Fate {
        if self.is_old_ending_the_askers(judge) && judge.has_chosen_ending(self.decider, self.old) {
            Fate::Overtaken
        } else if self.has_decider_gone_on(judge) {
            Fate::Disputed(ForkKind::LateConsent)
        } else {
            Fate::Agreed
        }
    }

    fn fate_after_an_old_ending(&self, judge: &Judge) -> Fate {
        let Self { old, new, asker, decider, .. } = *self;
        let worth = |branch: &Branch| worth(branch.ending(), branch.tip.log.side_of(decider));
        if worth(new) <= worth(old) || self.has_decider_gone_on(judge) {
            Fate::Overtaken
        } else if new.is_ended_by(asker) {
            Fate::Agreed
        } else {
            Fate::Disputed(ForkKind::CrossedEndings)
        }
    }

    fn fate_while_the_old_branch_goes_on(&self, judge: &Judge) -> Fate {
        let Self { old, new, entry, asker, .. } = *self;
        let is_answered_again = old.entries() >= entry + 3;
        let has_asker_stayed = judge.has_chosen(asker, old, entry + 3) && new.ending().is_none();
        if is_answered_again && old.ending().is_none() && old.outcome().is_some() && new.ending().is_none() {
            Fate::Overtaken
        } else if has_asker_stayed || self.has_decider_gone_on(judge) {
            Fate::Disputed(ForkKind::LateConsent)
        } else {
            Fate::Agreed
        }
    }

    fn has_asker_gone_on(&self, judge: &Judge) -> bool {
        self.new.has_entry_after(self.asker, self.entry) || judge.has_chosen(self.asker, self.new, self.entry)
    }

    /// Whether the decider has done something in the old branch after which no honest player agrees. With sealed dice
    /// that is any answer, because it gives rolls away.
    fn has_decider_gone_on(&self, judge: &Judge) -> bool {
        let Self { old, entry, decider, .. } = *self;
        let answers_allowed = usize::from(old.tip.log.header.dice != DiceKind::Sealed);
        old.says_it_stays(decider, entry)
            || judge.has_chosen(decider, old, entry + 3)
            || old.has_surely_played_after(decider, entry + answers_allowed)
            || old.is_ended_by(decider) && !self.could_old_ending_be_promised()
    }

    fn is_old_ending_the_askers(&self, judge: &Judge) -> bool {
        self.old.is_ended_by(self.asker) || judge.has_chosen_ending(self.asker, self.old)
    }

    /// The asker can add a promised win of the decider's at any time, so alone it shows nothing.
    fn has_old_ending(&self, judge: &Judge) -> bool {
        self.is_old_ending_the_askers(judge)
            || self.old.ending().is_some() && !self.could_old_ending_be_promised()
    }

    fn could_old_ending_be_promised(&self) -> bool {
        self.old.is_won_by(self.decider) && self.old.tip.could_be_promised(self.old.entries() - 1)
    }
}

impl<'a> Judge<'a> {
    /// Whoever has signed several versions can show a judge just one of them. So an ending that would stand beside
    /// this unfinished branch alone stands here too, or its player's export could not bring that judge to their result.
    pub fn with_any_ending_beside(
        &mut self,
        standing: Branch<'a>,
        branches: &[Branch<'a>],
        entry: usize,
    ) -> Branch<'a> {
        if standing.tip.is_complete() || entry == 0 {
            return standing;
        }
        let others =
            branches.iter().filter(|it| it.tip.log.head_at(entry) != standing.tip.log.head_at(entry));
        let mut endings: Vec<Branch> = Vec::new();
        for other in others {
            let complete = other.tips.iter().filter(|tip| tip.is_complete());
            endings.extend(complete.map(|&tip| Branch {
                tip,
                counts: self.could_count(tip),
                ..other.clone()
            }));
        }
        let decider = standing.tip.log.side_of(standing.tip.log.seat_of(entry - 1).other());
        endings.sort_by_key(|ending| std::cmp::Reverse(worth(ending.ending(), decider)));
        for ending in &endings {
            let either_way = [(ending, &standing), (&standing, ending)];
            let mut requests =
                either_way.into_iter().filter_map(|(old, new)| Request::to_replace(old, new, entry));
            if let Some(request) = requests.find(|it| it.standing(it.fate(self), self).ending().is_some()) {
                let ruled = request.rule(self);
                let was_a_fork = standing.dispute.iter().filter(|fork| fork.entry == entry);
                return was_a_fork.cloned().fold(ruled, Branch::disputed_by);
            }
        }
        standing
    }
}
